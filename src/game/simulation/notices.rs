//! Events, and calls of hooks. Each waits until the hook or system that caused it has returned,
//! so that no user's code runs inside another's.

use glam::Vec2;

use super::Simulation;
use crate::game::behaviour::{Attached, Hook};
use crate::game::{
    Clicked, Collision, Context, Data, Died, Expired, Ground, Message, Name, ObjectId, Respawned,
    Stage,
};

/// How many times in a row notices may cause further notices.
const MAX_ROUNDS: usize = 1024;
/// How many may wait at once.
const MAX_WAITING: usize = 1 << 23;

#[derive(Clone, Debug)]
pub(super) enum Notice {
    Attached(ObjectId, Name),
    Detach(ObjectId, Name),
    Replaced(ObjectId, Attached),
    EnteredWorld(ObjectId),
    Collision(Collision),
    Border(ObjectId, Vec2),
    Terrain(ObjectId, Ground),
    AnimationEnded(ObjectId, Name),
    Paused(ObjectId, bool),
    Event(Option<ObjectId>, Message),
    Destroy(ObjectId),
    Remove(ObjectId),
}

impl Simulation {
    /// Raises an event. Its handlers run as soon as the current hook, handler or system returns.
    pub fn raise(&mut self, event: impl Into<Message>) {
        self.notify(Notice::Event(None, event.into()));
    }

    /// Raises an event that also goes, first, to an object's behaviours. If the object is gone, so
    /// is the event.
    pub fn send(&mut self, to: ObjectId, event: impl Into<Message>) {
        self.notify(Notice::Event(Some(to), event.into()));
    }

    /// From a handler: delivers an event, and all that follows from it, ahead of whatever waits.
    /// What goes wrong meanwhile is the caller's to report, and does not fail the tick.
    #[cfg(feature = "script")]
    pub(crate) fn try_event(
        &mut self,
        target: Option<ObjectId>,
        event: Message,
    ) -> Result<(), crate::game::GameError> {
        let (waiting, round) = (std::mem::take(&mut self.notices), self.round);
        let earlier = self.fault.take();
        self.deliver_event(target, event);
        self.deliver();
        (self.notices, self.round) = (waiting, round);
        std::mem::replace(&mut self.fault, earlier).map_or(Ok(()), Err)
    }

    pub(super) fn notify(&mut self, notice: Notice) {
        self.notices.push_back(notice);
        self.deliver_if_idle();
    }

    /// Between ticks nothing waits, since a snapshot would lose it.
    pub(super) fn deliver_if_idle(&mut self) {
        if !std::mem::replace(&mut self.busy, true) {
            self.deliver();
            self.busy = false;
        }
    }

    pub(super) fn deliver(&mut self) {
        while !self.notices.is_empty() {
            self.round += 1;
            if self.round > MAX_ROUNDS || self.notices.len() > MAX_WAITING {
                self.abandon_notices();
            }
            for _ in 0..self.notices.len() {
                if let Some(notice) = self.notices.pop_front() {
                    self.carry_out(notice);
                }
            }
        }
        self.round = 0;
        self.settle();
    }

    /// Calls one hook of each of an object's behaviours.
    pub(super) fn call(&mut self, id: ObjectId, hook: Hook<'_>) {
        let count = self.get(id).map_or(0, |object| object.behaviours.len());
        (0..count).for_each(|place| self.call_one(id, place, hook));
    }

    fn call_one(&mut self, id: ObjectId, place: usize, hook: Hook<'_>) {
        let behaviours = &mut self.state.object_mut(id.index()).behaviours;
        let wanted = behaviours
            .get_mut(place)
            .filter(|own| hook.duty().is_none_or(|duty| own.has(duty)));
        let Some(mut value) = wanted.and_then(|own| own.value.take()) else {
            return;
        };
        let mut cx = Context::new(self, id);
        value.call(&mut cx, hook);
        let left_out = cx.left_out;
        self.work.hooks += 1;
        self.changes.mark(id.index());
        // It may have been replaced meanwhile.
        let behaviours = &mut self.state.object_mut(id.index()).behaviours;
        let Some(own) = behaviours.get_mut(place).filter(|own| own.value.is_none()) else {
            return;
        };
        own.value = Some(value);
        if let Some(duty) = hook.duty().filter(|_| left_out == Some(&own.name)) {
            own.relieve_of(duty);
            self.enrol(id.index());
        }
    }

    fn carry_out(&mut self, notice: Notice) {
        let place_of = |sim: &Self, id, name: &Name| {
            sim.get(id)?
                .behaviours
                .iter()
                .position(|own| own.name == *name)
        };
        match notice {
            Notice::Attached(id, name) => {
                if let Some(place) = place_of(self, id, &name) {
                    self.call_one(id, place, Hook::Attached);
                }
            }
            Notice::Detach(id, name) => {
                if let Some(place) =
                    place_of(self, id, &name).filter(|place| self[id].behaviours[*place].leaving)
                {
                    self.call_one(id, place, Hook::Detached);
                    self.edit(id.index())
                        .behaviours
                        .retain(|own| own.name != name || !own.leaving);
                }
            }
            Notice::Replaced(id, old) => {
                if let Some(mut old) = old.value.filter(|_| self.get(id).is_some()) {
                    old.call(&mut Context::new(self, id), Hook::Detached);
                }
            }
            Notice::Destroy(id) => self.destroy(id),
            Notice::EnteredWorld(id) => self.call_if_alive(id, Hook::EnteredWorld),
            Notice::Collision(collision) => self.deliver_collision(collision),
            Notice::Border(id, normal) => self.call_if_alive(id, Hook::HitBorder(normal)),
            Notice::Terrain(id, ground) => self.call_if_alive(id, Hook::TerrainChanged(&ground)),
            Notice::AnimationEnded(id, name) => self.call_if_alive(id, Hook::AnimationEnded(&name)),
            Notice::Paused(id, paused) => self.call_if_alive(id, Hook::Paused(paused)),
            Notice::Event(target, event) => self.deliver_event(target, event),
            Notice::Remove(id) => {
                self.call(id, Hook::Detached);
                self.remove(id);
            }
        }
    }

    fn call_if_alive(&mut self, id: ObjectId, hook: Hook<'_>) {
        if self.is_alive(id) {
            self.call(id, hook);
        }
    }

    fn deliver_event(&mut self, target: Option<ObjectId>, mut event: Message) {
        // An event from outside arrives as bytes.
        if let Err(error) = self.game.unpack_data(&mut event) {
            self.fault.get_or_insert(error);
            return;
        }
        if let Some(target) = target.or_else(|| subject_of(&event)) {
            if !self.is_alive(target) {
                return;
            }
            self.call(target, Hook::Received(&event));
        }
        self.run_handlers(&event);
    }

    fn deliver_collision(&mut self, collision: Collision) {
        let alive = [collision.object, collision.other].map(|id| self.is_alive(id));
        // A shot that the first thing in its path has destroyed does not hit the second.
        if collision.stage != Stage::Exit && alive != [true; 2] {
            if collision.stage == Stage::Enter {
                self.unlink(collision.object, collision.other);
            }
            return;
        }
        for (side, alive) in [collision, collision.reversed()].iter().zip(alive) {
            if alive {
                self.call(side.object, Hook::Collided(side));
            }
        }
        if self.hears_collisions {
            self.run_handlers(&collision.into());
        }
    }

    fn run_handlers(&mut self, event: &Message) {
        for handler in &self.game.clone().handlers {
            if handler.event.is_none_or(|name| name == event.name())
                && self.is_enabled(handler.plugin)
            {
                (handler.run)(self, event);
            }
        }
    }

    fn abandon_notices(&mut self) {
        let culprit = self.notices.iter().find_map(|notice| match notice {
            Notice::Event(_, event) => Some(event.name()),
            Notice::Collision(_) => Some(Collision::NAME),
            _ => None,
        });
        let culprit = culprit.map_or(String::new(), |name| format!(", such as {name:?}"));
        self.exceed(format!(
            "events and hooks went on causing one another without end{culprit}"
        ));
        for notice in std::mem::take(&mut self.notices) {
            if let Notice::Remove(id) = notice {
                self.remove(id);
            }
        }
        self.notices.clear();
        self.settle();
    }
}

/// The object that a built-in event is about.
fn subject_of(event: &Message) -> Option<ObjectId> {
    (event.get().map(|event: &Died| event.0))
        .or_else(|| event.get().map(|event: &Respawned| event.0))
        .or_else(|| event.get().map(|event: &Expired| event.0))
        .or_else(|| event.get().map(|event: &Clicked| event.object))
}
