//! What is worked out from the state so that a tick costs what moves. It affects no result, and is
//! rebuilt when a snapshot is restored.
//!
//! Users change an object through a plain `&mut`, so it is *unsettled* first and entered again
//! before anything else is. Until then, searches look at the object itself.

use std::collections::BTreeSet;

use fixedbitset::FixedBitSet;
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::Simulation;
use crate::game::behaviour::Duty;
use crate::game::collision::{Entry, Grid, Hitbox, Placed, Traits};
use crate::game::object::{Links, within_world};
use crate::game::{Area, AssetError, Name, Object, Shape, Solidity, Terrain, WorldId};

/// The objects of a world for which something is done in each tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Roll {
    PreTick,
    Tick,
    PostTick,
    Awake,
    Animating,
    /// Those with contacts that someone wants to hear of in every tick.
    Touching,
}

/// What an object can be found by.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Mark {
    Name(Name),
    Tag(Name),
    Behaviour(Name),
    Parallax,
}

impl Mark {
    pub fn all_of(object: &Object) -> impl Iterator<Item = Self> {
        let alive = !object.links.doomed;
        let name = (!object.name.is_empty()).then(|| Self::Name(object.name.clone()));
        let tags = object.tags.iter().cloned().map(Self::Tag);
        let behaviours = object
            .behaviours
            .iter()
            .map(|own| Self::Behaviour(own.name.clone()));
        name.into_iter()
            .chain(tags)
            .chain(behaviours)
            .chain((object.parallax != Vec2::ONE).then_some(Self::Parallax))
            .filter(move |_| alive)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct WorldIndex {
    rolls: [FixedBitSet; 6],
    pub terrain: Option<Terrain>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Record {
    pub hitbox: Hitbox,
    /// How far it glided in the tick `travelled`.
    pub travel: Vec2,
    pub travelled: u64,
    pub world: WorldId,
    /// Whether it has a parent or children.
    pub related: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    pub grid: Grid,
    pub records: Vec<Record>,
    pub worlds: Vec<WorldIndex>,
    marks: Vec<Box<[Mark]>>,
    pub marked: FxHashMap<Mark, BTreeSet<usize>>,
    /// The object that was last handed out for changing, and its descendants.
    pub unsettled: Vec<usize>,
    /// Its links, which are put back if the whole object has been replaced.
    lent: Links,
}

impl Index {
    /// Bodies that collide are kept apart from everything else.
    #[inline]
    pub fn space(world: WorldId, collides: bool) -> usize {
        world.index() * 2 + usize::from(collides)
    }

    #[inline]
    pub fn placed(&self, entry: &Entry) -> Placed<'_> {
        Placed {
            bounds: entry.bounds,
            outline: entry.traits.outline,
            hitbox: Some(&self.records[entry.index].hitbox),
        }
    }

    pub fn members(&self, world: usize, roll: Roll) -> impl Iterator<Item = usize> {
        self.worlds[world].rolls[roll as usize].ones()
    }

    #[inline]
    pub fn set_member(&mut self, index: usize, roll: Roll, member: bool) {
        let set = &mut self.worlds[self.records[index].world.index()].rolls[roll as usize];
        if member {
            set.grow_and_insert(index);
        } else if index < set.len() {
            set.remove(index);
        }
    }

    pub fn remove(&mut self, index: usize) {
        self.grid.remove(index);
        self.leave_rolls(index);
        self.set_marks(index, Box::default());
        self.records[index] = Record::default();
    }

    fn leave_rolls(&mut self, index: usize) {
        let rolls = &mut self.worlds[self.records[index].world.index()].rolls;
        rolls
            .iter_mut()
            .filter(|set| index < set.len())
            .for_each(|set| set.remove(index));
    }

    fn set_marks(&mut self, index: usize, marks: Box<[Mark]>) {
        for old in std::mem::take(&mut self.marks[index]) {
            let Some(set) = self.marked.get_mut(&old) else {
                continue;
            };
            set.remove(&index);
            if set.is_empty() {
                self.marked.remove(&old);
            }
        }
        for mark in &marks {
            self.marked.entry(mark.clone()).or_default().insert(index);
        }
        self.marks[index] = marks;
    }
}

impl Simulation {
    /// Hands out an object for changing.
    pub(crate) fn edit(&mut self, index: usize) -> &mut Object {
        // One that was replaced whole needs its links back, or changes to them would be lost.
        if self.index.unsettled.first() != Some(&index)
            || self.state.object(index).links.loan != self.index.lent.loan
        {
            self.settle();
            let mut family = std::mem::take(&mut self.index.unsettled);
            self.state.family(index, &mut family);
            for &member in &family {
                self.state.object_mut(member).links.awake = true;
                // What rests on it may have lost its support.
                for contact in 0..self.state.object(member).links.contacts.len() {
                    self.wake(self.state.object(member).links.contacts[contact].other);
                }
            }
            self.index.unsettled = family;
            let links = &mut self.state.object_mut(index).links;
            links.loan = self.index.lent.loan + 1;
            self.index.lent.clone_from(links);
        }
        self.changes.mark(index);
        self.state.object_mut(index)
    }

    /// The objects that may have changed since they were last marked as changed.
    pub(crate) fn unsettled(&self) -> &[usize] {
        &self.index.unsettled
    }

    /// Brings the index up to date.
    #[inline]
    pub(super) fn settle(&mut self) {
        if let Some(&index) = self.index.unsettled.first() {
            let links = &mut self.state.object_mut(index).links;
            if links.loan != self.index.lent.loan {
                links.clone_from(&self.index.lent);
            }
            let mut family = std::mem::take(&mut self.index.unsettled);
            family.drain(..).for_each(|member| self.enter(member));
            self.index.unsettled = family;
        }
    }

    /// Has the next tick move an object and check its contacts, if that could change anything.
    pub(super) fn wake(&mut self, id: crate::game::ObjectId) {
        let Some(object) = self.state.objects.get_mut(id.0) else {
            return;
        };
        let driven = object.motion.gravity != 0.0 || object.motion.acceleration != Vec2::ZERO;
        if driven && !object.links.awake {
            object.links.awake = true;
            self.index
                .set_member(id.index(), Roll::Awake, !object.paused);
            self.changes.mark(id.index());
        }
    }

    /// Works everything out again for one object.
    pub(super) fn enter(&mut self, index: usize) {
        self.work.indexed += 1;
        self.changes.mark(index);
        self.state.object_mut(index).tame();
        if index >= self.index.records.len() {
            self.index.records.resize(index + 1, Record::default());
            self.index.marks.resize(index + 1, Box::default());
        }
        let (hitbox, position) = self
            .hitbox_of(self.state.object(index))
            .unwrap_or_else(|error| {
                self.fault.get_or_insert(error.into());
                (Hitbox::default(), self.state.object(index).position)
            });
        let object = self.state.object(index);
        if object.links.doomed {
            self.index.grid.remove(index);
        } else {
            let traits = Traits::of(object.body.as_ref(), hitbox.outline);
            let collides = object
                .body
                .as_ref()
                .is_some_and(|body| body.solidity != Solidity::Ghost);
            let space = Index::space(object.world(), collides);
            self.index
                .grid
                .set(index, space, hitbox.bounds.translated(position), traits);
        }
        if !Mark::all_of(object).eq(self.index.marks[index].iter().cloned()) {
            self.index.set_marks(index, Mark::all_of(object).collect());
        }
        if self.index.records[index].world != object.world() {
            self.index.leave_rolls(index);
        }
        let record = &mut self.index.records[index];
        (record.hitbox, record.world) = (hitbox, object.world());
        record.related = object.parent().is_some() || !object.children().is_empty();
        self.enrol(index);
    }

    /// Puts an object on the rolls that it belongs on, and takes it off the others.
    pub(super) fn enrol(&mut self, index: usize) {
        let object = self.state.object(index);
        let has = |duty| {
            object
                .behaviours
                .iter()
                .any(|behaviour| behaviour.has(duty))
        };
        let touching =
            !object.links.contacts.is_empty() && (self.hears_collisions || has(Duty::Collided));
        for (roll, member) in [
            (Roll::PreTick, has(Duty::PreTick)),
            (Roll::Tick, has(Duty::Tick)),
            (Roll::PostTick, has(Duty::PostTick)),
            (Roll::Awake, object.links.awake),
            (Roll::Animating, object.is_animating()),
            (Roll::Touching, touching),
        ] {
            self.index.set_member(index, roll, member && !object.paused);
        }
    }

    /// An object's body, or else the box of its look, and where that is in its world.
    pub(super) fn hitbox_of(&self, object: &Object) -> Result<(Hitbox, Vec2), AssetError> {
        let size = object.look.size(self.game.assets())?;
        let look = Area::new(-size * object.anchor, size);
        let shape = object.body.as_ref().map_or(&Shape::Fit, |body| &body.shape);
        let pose = self.state.pose(object);
        Ok((Hitbox::new(shape, look, &pose), within_world(pose.position)))
    }
}
