//! The state in parts, so that one simulation can be made like another at the cost of what differs.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use glam::Vec2;

use super::snapshot::roll_bytes;
use super::{Bookmark, Simulation, State};
use crate::game::allowance::Allowance;
use crate::game::data::{decode_within, encode};
use crate::game::slots::Slot;
use crate::game::{Game, GameError, Object, PlayerId, Random};
use crate::limits::{MAX_OBJECTS, MAX_STATE_MEMORY};

/// A piece of the state that is written as bytes on its own. No bytes stand for no such piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Part {
    /// What is shared but the players, and the number of slots.
    Head,
    Player(PlayerId),
    Slot(usize),
}

impl Part {
    const FIRST_SLOT: u32 = 1 + (1 << u16::BITS);

    /// Numbers are in the order of the parts.
    pub fn number(self) -> u32 {
        match self {
            Self::Head => 0,
            Self::Player(player) => 1 + u32::from(player.0),
            Self::Slot(index) => Self::FIRST_SLOT + index as u32,
        }
    }

    pub fn numbered(number: u32) -> Self {
        match number {
            0 => Self::Head,
            Self::FIRST_SLOT.. => Self::Slot((number - Self::FIRST_SLOT) as usize),
            _ => Self::Player(PlayerId((number - 1) as u16)),
        }
    }

    /// Bytes that a new part of this kind has much in common with.
    pub fn blank(self) -> &'static [u8] {
        static SLOT: LazyLock<Vec<u8>> = LazyLock::new(|| {
            let slot = Slot {
                generation: 0,
                value: Some(Object::new()),
            };
            encode(&slot).unwrap_or_default()
        });
        match self {
            Self::Slot(_) => &SLOT,
            Self::Head | Self::Player(_) => &[],
        }
    }
}

/// The memory that each part of a state took when it was read, so that many updates together are
/// held to the same limit as one.
#[derive(Debug, Default)]
pub(crate) struct Footprint {
    parts: BTreeMap<Part, usize>,
    total: usize,
}

impl Footprint {
    /// Reads a part in place of an earlier one, within what the others leave.
    fn replace(
        &mut self,
        part: Part,
        read: impl FnOnce(&Allowance) -> Result<(), GameError>,
    ) -> Result<(), GameError> {
        self.total -= self.parts.remove(&part).unwrap_or(0);
        let allowance = self.rest();
        read(&allowance)?;
        let taken = MAX_STATE_MEMORY - self.total - allowance.left()?;
        self.parts.extend((taken > 0).then_some((part, taken)));
        self.total += taken;
        Ok(())
    }

    fn rest(&self) -> Allowance {
        Allowance::new(MAX_STATE_MEMORY - self.total)
    }
}

/// How far a simulation and the one that it [follows](Simulation::follow) had got when they were
/// last alike.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    leader: Bookmark,
    own: Bookmark,
}

impl Simulation {
    /// One in which the setup has not run, for parts to be put in.
    pub(crate) fn blank(game: &Game) -> Self {
        Self::of(Arc::new(game.clone()), State::new(game, Random::default()))
    }

    /// How many slots there are, used or not.
    pub(crate) fn slot_count(&self) -> usize {
        self.state.objects.slots().len()
    }

    /// The head, every player, and the slots that may have changed since the bookmark.
    pub(crate) fn pack_parts(
        &self,
        bookmark: &mut Bookmark,
    ) -> Result<Vec<(Part, Vec<u8>)>, GameError> {
        let changed = self.changed_slots(bookmark);
        let changed = changed.unwrap_or_else(|| (0..self.slot_count()).collect());
        let objects = changed
            .iter()
            .filter_map(|index| self.state.objects.at(*index));
        self.game.check_declared(&self.state.shared, objects)?;

        let mut shared = self.state.shared.clone();
        let players = std::mem::take(&mut shared.players);
        let mut parts = vec![(Part::Head, encode(&(shared, self.slot_count()))?)];
        for (id, player) in players {
            parts.push((Part::Player(id), encode(&player)?));
        }
        for index in changed {
            if let Some(slot) = self.state.objects.slots().get(index) {
                parts.push((Part::Slot(index), encode(slot)?));
            }
        }
        Ok(parts)
    }

    /// Takes in parts that may be damaged, each at most once. If they are, nothing changes.
    pub(crate) fn unpack_parts<'a>(
        &mut self,
        parts: impl Iterator<Item = (Part, &'a [u8])>,
        footprint: &mut Footprint,
    ) -> Result<(), GameError> {
        self.settle();
        let (mut shared, mut count) = (self.state.shared.clone(), self.slot_count());
        let mut players = std::mem::take(&mut shared.players);
        let mut slots: Vec<(usize, Slot<Object>)> = Vec::new();
        for (part, bytes) in parts {
            footprint.replace(part, |allowance| {
                match part {
                    Part::Head => {
                        (shared, count) = decode_within(bytes, allowance)?;
                        self.game.unpack_shared(&mut shared, allowance)?;
                    }
                    Part::Player(id) if bytes.is_empty() => _ = players.remove(&id),
                    Part::Player(id) => _ = players.insert(id, decode_within(bytes, allowance)?),
                    Part::Slot(_) if bytes.is_empty() => {}
                    Part::Slot(index) => {
                        let mut slot: Slot<Object> = decode_within(bytes, allowance)?;
                        if let Some(object) = &mut slot.value {
                            self.game.unpack_object(object, allowance)?;
                        }
                        slots.push((index, slot));
                    }
                }
                Ok(())
            })?;
        }
        shared.players = players;
        if count > MAX_OBJECTS.min(self.slot_count() + slots.len())
            || slots.iter().any(|(index, _)| *index >= count)
        {
            return Err(GameError::damaged("its objects do not match their count"));
        }
        footprint.rest().spend(roll_bytes(&shared, count))?;

        let count_before = self.slot_count();
        // The loss of a world can strand objects that have not changed.
        let indices: Vec<_> = if shared.worlds.len() < self.state.shared.worlds.len() {
            (0..count).collect()
        } else {
            slots.iter().map(|(index, _)| *index).collect()
        };
        let shared_before = std::mem::replace(&mut self.state.shared, shared);
        let displaced = self.state.objects.overwrite(count, slots);
        if let Err(cause) = self.state.check(indices.iter().copied()) {
            self.state.shared = shared_before;
            self.state.objects.overwrite(count_before, displaced);
            return Err(GameError::damaged(cause));
        }
        self.reindex(&indices, count_before);
        self.take_fault()
    }

    /// Takes on the state of `leader`, copying only what has changed in either since it last did.
    pub(crate) fn follow(&mut self, leader: &Self, trail: &mut Trail) {
        self.settle();
        let (count_before, count) = (self.slot_count(), leader.slot_count());
        let mut indices = match (
            leader.changed_slots(&mut trail.leader),
            self.changed_slots(&mut trail.own),
        ) {
            (Some(theirs), Some(own)) => [theirs, own].concat(),
            _ => (0..count).collect(),
        };
        indices.retain(|index| *index < count);
        indices.sort_unstable();
        indices.dedup();
        let copy = |index: &usize| (*index, leader.state.objects.slots()[*index].clone());
        self.state
            .objects
            .overwrite(count, indices.iter().map(copy).collect());
        self.state.shared.clone_from(&leader.state.shared);
        self.reindex(&indices, count_before);
        for index in indices {
            self.set_travel(index, leader.travel_of(index));
        }
        // The leader has reported any missing asset.
        self.fault = None;
        _ = self.changes.since(&mut trail.own);
    }

    /// Says how far an object glided in the last tick, for a view to show it between ticks.
    pub(crate) fn set_travel(&mut self, index: usize, travel: Vec2) {
        let tick = self.tick();
        if let Some(record) = self.index.records.get_mut(index) {
            (record.travel, record.travelled) = (travel, tick);
        }
    }

    /// In order. `None` if any may have changed.
    fn changed_slots(&self, bookmark: &mut Bookmark) -> Option<Vec<usize>> {
        let mut changed: Vec<_> = self.changes.since(bookmark)?.collect();
        changed.extend(self.unsettled());
        changed.sort_unstable();
        changed.dedup();
        Some(changed)
    }

    /// Brings the index up to date with slots that have been overwritten or cut off.
    fn reindex(&mut self, indices: &[usize], count_before: usize) {
        if self.state.shared.worlds.len() < self.index.worlds.len() {
            let fresh = Self::of(self.game.clone(), self.state.clone());
            *self = Self {
                threads: self.threads.clone(),
                ..fresh
            };
            return;
        }
        (0..self.state.shared.worlds.len()).for_each(|world| self.index_world(world));
        for index in indices
            .iter()
            .copied()
            .chain(self.slot_count()..count_before)
        {
            if self.state.objects.at(index).is_some() {
                self.enter(index);
                continue;
            }
            if index < self.index.records.len() {
                self.index.remove(index);
            }
            self.changes.mark(index);
        }
    }
}
