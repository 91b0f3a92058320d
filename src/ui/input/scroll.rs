//! Lists that scroll.

use std::time::Duration;

use glam::{UVec2, Vec2};

use crate::scene::{Compound, Id, NodeId, Scene};
use crate::ui::{Easing, Kind, Property, Tween, Ui};

/// How far one notch of a wheel scrolls.
const NOTCH: f32 = 56.0;
/// In pixels a second: a slower stroke just stops, and a faster one counts as the fastest.
const FLING_SPEEDS: [f32; 2] = [80.0, 8000.0];
/// A list that has less than this left to coast is as good as still, so a tap on it counts.
const NEARLY_STILL: f32 = 4.0;

/// Makes a compound a list: it scrolls by touch and wheel, and stays within its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scroll {
    /// Whether it scrolls across, and down.
    pub axes: [bool; 2],
    /// Whether it coasts on after a stroke. Turn this off on slow panels.
    pub momentum: bool,
    /// A node outside the list that shows how far it has scrolled. It is sized and moved along its
    /// own parent, and hidden while all of the content fits.
    pub thumb: Option<NodeId>,
}

impl Default for Scroll {
    fn default() -> Self {
        Self {
            axes: [false, true],
            momentum: true,
            thumb: None,
        }
    }
}

impl Scroll {
    /// Up and down, with momentum.
    pub fn vertical() -> Self {
        Self::default()
    }

    /// Left and right, with momentum.
    pub fn horizontal() -> Self {
        Self {
            axes: [true, false],
            ..Self::default()
        }
    }

    /// Every way, with momentum.
    pub fn both() -> Self {
        Self {
            axes: [true; 2],
            ..Self::default()
        }
    }

    /// Sets whether it coasts on after a stroke.
    #[must_use]
    pub fn momentum(self, momentum: bool) -> Self {
        Self { momentum, ..self }
    }

    /// Sets the node that shows how far it has scrolled.
    #[must_use]
    pub fn thumb(self, thumb: impl Into<NodeId>) -> Self {
        Self {
            thumb: Some(thumb.into()),
            ..self
        }
    }
}

pub(in crate::ui) struct List {
    settings: Scroll,
    /// The offset that was last reported.
    offset: Vec2,
}

impl Ui {
    /// Makes a compound a list, in place of any marquee, or with `None` takes that off.
    pub fn set_scroll(
        &mut self,
        scene: &mut Scene,
        node: Id<Compound>,
        scroll: impl Into<Option<Scroll>>,
    ) {
        match scroll.into().filter(|_| scene.contains(node)) {
            Some(settings) => {
                self.set_marquee(scene, node, None);
                let offset = offset_of(scene, node.into());
                let list = self
                    .input
                    .lists
                    .entry(node.into())
                    .or_insert(List { settings, offset });
                list.settings = settings;
                self.layouts.set_scrolls(scene, node.into(), settings.axes);
            }
            None if self.input.lists.remove(&node.into()).is_some() => {
                self.layouts.set_scrolls(scene, node.into(), [false; 2]);
            }
            None => {}
        }
    }

    /// The greatest offset of a list, as last laid out.
    pub fn scroll_range(&mut self, scene: &mut Scene, node: impl Into<NodeId>) -> Option<Vec2> {
        let node = node.into();
        self.input.lists.get(&node)?;
        self.layouts.scroll_range(scene, node)
    }

    /// Keeps a list within its content, moves its thumb, and reports a new offset.
    pub(in crate::ui) fn follow_list(&mut self, scene: &mut Scene, node: NodeId) {
        let Some(range) = self.scroll_range(scene, node) else {
            return;
        };
        let offset = offset_of(scene, node).clamp(Vec2::ZERO, range);
        Property::Scroll.write(scene, &mut self.layouts, node, offset.into());
        self.motions.accept(scene, node);
        let Some(list) = self.input.lists.get_mut(&node) else {
            return;
        };
        let Scroll { axes, thumb, .. } = list.settings;
        if std::mem::replace(&mut list.offset, offset) != offset {
            // Only the latest offset matters, and nobody may be collecting events.
            self.events
                .retain(|event| event.node != node || !matches!(event.kind, Kind::Scrolled(_)));
            self.emit(node, Kind::Scrolled(offset));
        }
        if let Some(thumb) = thumb {
            let (axis, [view, _]) = (
                usize::from(axes[1]),
                self.layouts.view_and_content(scene, node),
            );
            place_thumb(scene, thumb, axis, view[axis], range[axis], offset[axis]);
        }
    }

    pub(super) fn is_coasting(&self, scene: &Scene, node: NodeId) -> bool {
        self.motions
            .running(node, Property::Scroll)
            .is_some_and(|(tween, quiet)| {
                quiet && tween.to.pair().distance(offset_of(scene, node)) > NEARLY_STILL
            })
    }

    /// Stops a list and moves it as far as it can go. Tells whether it moved.
    pub(super) fn scroll_by(&mut self, scene: &mut Scene, node: NodeId, by: Vec2) -> bool {
        let Some(range) = self.scroll_range(scene, node) else {
            return false;
        };
        self.motions.stop(node, Property::Scroll);
        let before = offset_of(scene, node);
        let offset = (before + by).clamp(Vec2::ZERO, range);
        Property::Scroll.write(scene, &mut self.layouts, node, offset.into());
        offset != before
    }

    pub(super) fn scroll_by_wheel(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        notches: Vec2,
    ) -> bool {
        let notches = match self.input.lists.get(&node).map(|list| list.settings.axes) {
            // Most wheels turn only one way.
            Some([true, false]) => Vec2::new(notches.x + notches.y, 0.0),
            _ => notches,
        };
        self.scroll_by(scene, node, notches * NOTCH)
    }

    /// Lets a list coast from `velocity`. Near an end it brakes harder, and still stops gently.
    pub(super) fn fling(&mut self, scene: &mut Scene, node: NodeId, velocity: Vec2) {
        let coasts = self
            .input
            .lists
            .get(&node)
            .is_some_and(|list| list.settings.momentum);
        let Some(range) = self.scroll_range(scene, node).filter(|_| coasts) else {
            return;
        };
        let velocity = Vec2::select(range.cmpgt(Vec2::ZERO), velocity, Vec2::ZERO)
            .clamp_length_max(FLING_SPEEDS[1]);
        let speed = velocity.length();
        if speed >= FLING_SPEEDS[0] {
            // This easing sets off at three times its mean speed.
            let seconds = 0.6 + speed / 4000.0;
            let from = offset_of(scene, node);
            let to = (from + velocity * seconds / 3.0).clamp(Vec2::ZERO, range);
            let duration = Duration::from_secs_f32(3.0 * from.distance(to) / speed);
            let tween = Tween::scroll(to).duration(duration).easing(Easing::Out);
            self.motions.tween(scene, node, tween, true);
        }
    }
}

fn offset_of(scene: &Scene, node: NodeId) -> Vec2 {
    Property::Scroll
        .observe(scene, node)
        .map_or(Vec2::ZERO, |offset| offset.pair())
}

fn place_thumb(scene: &mut Scene, thumb: NodeId, axis: usize, view: f32, range: f32, offset: f32) {
    let Some((own, parent)) = scene.properties(thumb).copied().zip(scene.parent(thumb)) else {
        return;
    };
    let track = scene.properties(parent).and_then(|parent| parent.size());
    let track = track.map_or(view, |size| size[axis] as f32);
    let mut edit = scene.edit(thumb);
    edit.set_visible(range > 0.0);
    if range > 0.0 {
        let (mut position, mut size) = (
            own.position(),
            UVec2::from(own.size().unwrap_or([4; 2])).as_vec2(),
        );
        size[axis] = (track * view / (view + range)).max(24.0).min(track).floor();
        position[axis] = (track - size[axis]) * offset / range;
        edit.set_size(size);
        edit.set_position(position);
    }
}
