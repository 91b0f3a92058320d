//! The tick rate, timelines and scheduled events.

use super::Simulation;
use crate::game::time::{Waiting, flicks};
use crate::game::{Data, Message, Object, ObjectId, Timeline, TimelineId, Timer, WorldId};
use crate::limits::{MAX_ANCESTORS, MAX_OBJECTS, MAX_TICK_RATE};

impl Simulation {
    /// How many ticks have begun. It is 0 during the setup, and 1 during the first tick.
    pub fn tick(&self) -> u64 {
        self.state.shared.tick
    }

    /// How many ticks make a second.
    pub fn tick_rate(&self) -> u32 {
        self.state.shared.tick_rate
    }

    /// Changes how many ticks make a second. Speeds and delays, which are in seconds, keep their meaning.
    pub fn set_tick_rate(&mut self, ticks: u32) {
        self.state.shared.tick_rate = ticks.clamp(1, MAX_TICK_RATE);
    }

    /// The seconds that a tick stands for, at a scale of 1.
    pub fn dt(&self) -> f32 {
        1.0 / self.tick_rate() as f32
    }

    /// The seconds that have passed in the active world.
    pub fn now(&self) -> f64 {
        self.timeline(self.world_timeline(self.active_world()))
            .map_or(0.0, Timeline::now)
    }

    /// In how many ticks an object's world has [run](Self::is_running) since it was spawned, this
    /// one included. The count goes with it to another world.
    pub fn age(&self, id: ObjectId) -> Option<u64> {
        let links = &self.get(id)?.links;
        Some(self.realm(links.world).ticks.wrapping_sub(links.born))
    }

    /// Adds a timeline that follows `anchor`.
    pub fn add_timeline(&mut self, anchor: TimelineId) -> TimelineId {
        let timelines = &mut self.state.shared.timelines;
        timelines
            .get_mut(anchor.0)
            .into_iter()
            .for_each(|anchor| anchor.followed = true);
        let fits = timelines.chain(anchor).count() < MAX_ANCESTORS;
        let added = fits
            .then(|| timelines.insert(Timeline::new(Some(anchor))))
            .flatten();
        added.map(TimelineId).unwrap_or_else(|| {
            self.exceed(format!("a game may have at most {MAX_OBJECTS} timelines, anchored at most {MAX_ANCESTORS} deep"));
            anchor
        })
    }

    /// Removes a timeline that was added, with the events that wait on it. What followed it follows its anchor.
    pub fn remove_timeline(&mut self, id: TimelineId) {
        let shared = &mut self.state.shared;
        if id <= TimelineId::GAME || shared.worlds.iter().any(|world| world.timeline == id) {
            return;
        }
        let Some(removed) = shared.timelines.remove(id.0) else {
            return;
        };
        removed
            .waiting
            .keys()
            .for_each(|(_, turn)| _ = shared.rehomed.remove(turn));
        if removed.followed {
            let followers = shared
                .timelines
                .values_mut()
                .filter(|timeline| timeline.anchor == Some(id));
            followers.for_each(|timeline| timeline.anchor = removed.anchor);
        }
    }

    /// A timeline, unless it has been removed.
    pub fn timeline(&self, id: TimelineId) -> Option<&Timeline> {
        self.state.shared.timelines.get(id.0)
    }

    /// For pausing or scaling a timeline.
    pub fn timeline_mut(&mut self, id: TimelineId) -> Option<&mut Timeline> {
        self.state.shared.timelines.get_mut(id.0)
    }

    /// An object's own timeline, which is made now if it has none, and is removed with it.
    pub fn own_timeline(&mut self, id: ObjectId) -> Option<&mut Timeline> {
        let before = self.timeline_of(self.get(id)?);
        let mut timeline = before;
        if self.timeline(timeline)?.owner != Some(id) {
            timeline = Some(self.add_timeline(timeline)).filter(|added| *added != timeline)?;
            self.timeline_mut(timeline)?.owner = Some(id);
            self[id].timeline = Some(timeline);
            self.rehome_events(id, before);
        }
        self.timeline_mut(timeline)
    }

    /// How fast a timeline runs in all: its own scale times its anchors', or 0 if any is stopped.
    pub fn rate(&self, timeline: TimelineId) -> f32 {
        self.state.shared.timelines.rate(timeline)
    }

    /// Raises an event after `seconds` in the active world.
    pub fn raise_after(&mut self, seconds: f32, event: impl Into<Message>) -> Timer {
        self.schedule(self.world_timeline(self.active_world()), seconds, event)
    }

    /// Raises an event at the start of the first later tick at which `seconds` have passed on a timeline.
    pub fn schedule(
        &mut self,
        timeline: TimelineId,
        seconds: f32,
        event: impl Into<Message>,
    ) -> Timer {
        self.wait(timeline, seconds, None, event.into())
    }

    /// [Sends](Self::send) an object an event after `seconds` on its timeline.
    pub fn send_after(&mut self, to: ObjectId, seconds: f32, event: impl Into<Message>) -> Timer {
        let timeline = self
            .get(to)
            .map_or(TimelineId::GAME, |object| self.timeline_of(object));
        self.wait(timeline, seconds, Some(to), event.into())
    }

    /// Cancels a scheduled event, and tells whether it was still waiting.
    pub fn cancel(&mut self, timer: Timer) -> bool {
        let timer = self
            .state
            .shared
            .rehomed
            .remove(&timer.turn.1)
            .unwrap_or(timer);
        self.timeline_mut(timer.timeline)
            .is_some_and(|timeline| timeline.waiting.remove(&timer.turn).is_some())
    }

    /// Cancels every event of one type that waits to be sent to an object.
    pub fn cancel_all<E: Data>(&mut self, id: ObjectId) {
        let timeline = self.get(id).map(|object| self.timeline_of(object));
        let Some(timeline) = timeline.and_then(|timeline| self.timeline_mut(timeline)) else {
            return;
        };
        for (_, turn, _) in timeline.withdraw(id, Some(E::NAME)) {
            self.state.shared.rehomed.remove(&turn);
        }
    }

    /// The seconds that this tick stands for on an object's timeline.
    pub(crate) fn seconds_for(&self, object: &Object) -> f32 {
        self.dt() * self.rate(self.timeline_of(object))
    }

    #[inline]
    pub(super) fn timeline_of(&self, object: &Object) -> TimelineId {
        let own = object.timeline.filter(|own| self.timeline(*own).is_some());
        own.unwrap_or(self.world_timeline(object.world()))
    }

    /// Moves the events that wait for an object on the timeline that it had to the one that it has.
    pub(super) fn rehome_events(&mut self, id: ObjectId, from: TimelineId) {
        let timeline = self.timeline_of(&self[id]);
        let shared = &mut self.state.shared;
        let Some(old) = shared
            .timelines
            .get_mut(from.0)
            .filter(|_| from != timeline)
        else {
            return;
        };
        for (left, turn, event) in old.withdraw(id, None) {
            if let Some(new) = shared.timelines.get_mut(timeline.0) {
                shared.rehomed.insert(
                    turn,
                    Timer {
                        timeline,
                        turn: new.enqueue(left, turn, Some(id), event),
                    },
                );
            }
        }
    }

    /// Lets a tick pass, and gives the events that are due, in the order of their scheduling.
    pub(super) fn advance_time(&mut self) -> Vec<Waiting> {
        let shared = &mut self.state.shared;
        shared.tick = shared.tick.wrapping_add(1);
        let mut due = shared.timelines.advance(shared.tick_rate);
        due.sort_by_key(|(turn, _)| *turn);
        due.iter()
            .for_each(|(turn, _)| _ = shared.rehomed.remove(turn));
        due.into_iter().map(|(_, event)| event).collect()
    }

    /// Adds a tick to the age of each running world, and so to that of its objects.
    pub(super) fn age_worlds(&mut self) {
        for index in 0..self.state.shared.worlds.len() {
            let runs = self.state.is_running(WorldId(index as u16));
            let realm = &mut self.state.shared.worlds[index];
            realm.ticks = realm.ticks.wrapping_add(runs.into());
        }
    }

    fn wait(
        &mut self,
        timeline: TimelineId,
        seconds: f32,
        target: Option<ObjectId>,
        event: Message,
    ) -> Timer {
        let shared = &mut self.state.shared;
        shared.turns = shared.turns.wrapping_add(1);
        let mut turn = (0, shared.turns);
        if let Some(timeline) = shared.timelines.get_mut(timeline.0) {
            turn = timeline.enqueue(flicks(seconds), shared.turns, target, event);
        }
        Timer { timeline, turn }
    }
}
