//! Whether, and where, a player sees an object. Drawing and clicking both go by this.

use glam::Vec2;

use super::Simulation;
use super::index::Mark;
use crate::game::{Area, Lens, Object, ObjectId, PlayerId, WorldId};
use crate::limits::MAX_LAYER;

/// What an object's own settings and its ancestors' come to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Appearance {
    pub shown: bool,
    pub z: i32,
    pub opacity: f32,
    /// How far parallax moves it from its place in the world, if it has any.
    pub shift: Option<Vec2>,
}

impl Simulation {
    /// Whether any of an object's bounds are in a player's view, be it visible or not.
    pub fn is_on_screen(&self, id: ObjectId, player: PlayerId) -> bool {
        let Some((object, bounds)) = self.get(id).zip(self.bounds(id)) else {
            return false;
        };
        let lens = self.lens(player);
        let shift = self.appearance(object, player, lens).shift;
        self.seen_of(object.world(), lens)
            .is_some_and(|seen| seen.intersects(bounds.translated(shift.unwrap_or_default())))
    }

    /// The frontmost clickable object under a player's pointer. A game can leave its own use of
    /// the mouse aside while there is one.
    pub fn clickable_under(&self, player: PlayerId) -> Option<ObjectId> {
        let input = self.input_of(player);
        let on_overlay = self.clickable_at(player, WorldId::OVERLAY, input.screen_pointer()?);
        on_overlay.or_else(|| {
            let point = input.pointer().filter(|_| !self.is_paused())?;
            self.clickable_at(player, self.active_world(), point)
        })
    }

    pub(crate) fn appearance(&self, object: &Object, viewer: PlayerId, lens: Lens) -> Appearance {
        let (mut shown, mut z, mut opacity, mut parallax) = (true, 0i32, 1.0, Vec2::ONE);
        let ancestors = self.state.ancestors(object).map(|(_, parent)| parent);
        for own in std::iter::once(object).chain(ancestors) {
            shown &= own.visible && own.viewer.is_none_or(|only| only == viewer);
            z += own.z.clamp(-MAX_LAYER, MAX_LAYER);
            opacity *= own.opacity;
            parallax *= own.parallax;
        }
        let is_distant = parallax != Vec2::ONE && object.world() != WorldId::OVERLAY;
        Appearance {
            shown,
            z: z.clamp(-MAX_LAYER, MAX_LAYER),
            opacity,
            shift: is_distant.then(|| lens.field_of_view().centre() * (1.0 - parallax)),
        }
    }

    /// The part of a world that is on the screen, if any is.
    pub(crate) fn seen_of(&self, world: WorldId, lens: Lens) -> Option<Area> {
        if world == WorldId::OVERLAY {
            Some(Area::new(-lens.origin, lens.screen))
        } else {
            (world == self.active_world()).then(|| lens.field_of_view())
        }
    }

    fn clickable_at(&self, player: PlayerId, world: WorldId, point: Vec2) -> Option<ObjectId> {
        let (lens, query) = (self.lens(player), self.query().world(world));
        // What has parallax is not seen where a search would find it.
        let mut candidates = Vec::from_iter(query.at(point).iter().map(|id| id.index()));
        for id in self.marked(&Mark::Parallax) {
            self.state.family(id.index(), &mut candidates);
        }
        let under = candidates.into_iter().filter_map(|index| {
            let object = Some(self.state.object(index)).filter(|object| object.clickable)?;
            let seen = self.appearance(object, player, lens);
            let found = query.at(point - seen.shift.unwrap_or_default());
            (seen.shown && found.contains(&self.state.id_at(index))).then_some((seen.z, index))
        });
        under.max().map(|(_, index)| self.state.id_at(index))
    }
}
