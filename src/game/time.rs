//! Timelines, and the events that wait on them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::slots::{Key, Slots};
use super::{Message, ObjectId};
use crate::geometry::tame;

/// Time is counted in these parts of a second, into which every usual tick rate divides.
const FLICKS: f64 = 705_600_000.0;

/// Sums of ticks fall short of whole durations by less than these seconds, which must not cost a tick.
pub(super) const SLACK: f32 = 1e-4;

const MAX_RATE: f32 = 1024.0;

/// An event, and the object that it is for.
pub(crate) type Waiting = (Option<ObjectId>, Message);

pub(crate) fn flicks(seconds: f32) -> u64 {
    // As an `f32`, 0.3 is a little more than 0.3, which must not cost a whole tick.
    (f64::from(seconds) * (1.0 - f64::from(f32::EPSILON)) * FLICKS) as u64
}

/// A handle to a [`Timeline`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct TimelineId(pub(crate) Key);

impl TimelineId {
    /// The root. It runs on while the game is paused, and the overlay is anchored to it.
    pub const REAL: Self = Self(0);
    /// What the game's pause stops, and what every world is anchored to.
    pub const GAME: Self = Self(1);
}

/// A handle to a scheduled event, with which it can be cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Timer {
    pub(crate) timeline: TimelineId,
    pub(crate) turn: (u64, u64),
}

/// Time that runs at some rate of its anchor's, and stops when its anchor does.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timeline {
    /// How fast it runs against its anchor, from 0 to 1,024.
    pub scale: f32,
    /// Whether it is stopped.
    pub paused: bool,
    pub(crate) anchor: Option<TimelineId>,
    /// Whether it is stopped because its world is inactive, or the game paused.
    pub(crate) held: bool,
    /// The object with which it is removed.
    pub(crate) owner: Option<ObjectId>,
    /// Whether another has ever been anchored to it.
    pub(crate) followed: bool,
    now: u64,
    /// By when they are due, and then by when they were scheduled.
    pub(crate) waiting: BTreeMap<(u64, u64), Waiting>,
}

impl Timeline {
    pub(crate) fn new(anchor: Option<TimelineId>) -> Self {
        Self {
            scale: 1.0,
            paused: false,
            anchor,
            held: false,
            owner: None,
            followed: false,
            now: 0,
            waiting: BTreeMap::new(),
        }
    }

    /// The seconds that have passed on it.
    pub fn now(&self) -> f64 {
        self.now as f64 / FLICKS
    }

    /// The timeline that it follows, unless it is the root.
    pub fn anchor(&self) -> Option<TimelineId> {
        self.anchor
    }

    /// Has an event wait for `delay` flicks, and gives its place in the queue.
    pub(crate) fn enqueue(
        &mut self,
        delay: u64,
        turn: u64,
        target: Option<ObjectId>,
        event: Message,
    ) -> (u64, u64) {
        let place = (self.now.saturating_add(delay.max(1)), turn);
        self.waiting.insert(place, (target, event));
        place
    }

    /// Takes out the events for an object, or those of one name, each with the flicks that it has
    /// left and its turn.
    pub(crate) fn withdraw(
        &mut self,
        id: ObjectId,
        name: Option<&str>,
    ) -> Vec<(u64, u64, Message)> {
        let taken = self.waiting.extract_if(.., |_, (target, event)| {
            *target == Some(id) && name.is_none_or(|name| name == event.name())
        });
        taken
            .map(|((due, turn), (_, event))| (due.saturating_sub(self.now), turn, event))
            .collect()
    }

    fn own_rate(&self) -> f32 {
        if self.paused || self.held || self.scale <= 0.0 {
            0.0
        } else {
            tame(self.scale, MAX_RATE)
        }
    }
}

impl Slots<Timeline> {
    /// The timeline and those that it is anchored to, from the nearest.
    pub fn chain(&self, id: TimelineId) -> impl Iterator<Item = &Timeline> {
        std::iter::successors(self.get(id.0), |timeline| self.get(timeline.anchor?.0))
    }

    /// How fast a timeline runs against the root.
    pub fn rate(&self, id: TimelineId) -> f32 {
        self.chain(id).fold(1.0, |rate, timeline| {
            tame(rate * timeline.own_rate(), MAX_RATE)
        })
    }

    /// Lets one tick pass, and gives the events that it makes due, with their turns.
    pub fn advance(&mut self, tick_rate: u32) -> Vec<(u64, Waiting)> {
        let mut due = Vec::new();
        for index in 0..self.slots().len() {
            let rate = self.rate(TimelineId(self.key_at(index)));
            let Some(timeline) = self.at_mut(index) else {
                continue;
            };
            let passed = (FLICKS / f64::from(tick_rate) * f64::from(rate)).ceil() as u64;
            timeline.now = timeline.now.saturating_add(passed);
            while let Some(first) = timeline.waiting.first_entry()
                && first.key().0 <= timeline.now
            {
                due.push((first.key().1, first.remove()));
            }
        }
        due
    }
}
