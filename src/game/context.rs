//! What a behaviour's hooks are given.

use std::fmt;
use std::ops::{Deref, DerefMut};

use glam::Vec2;

use super::{CueAction, Message, Name, Object, ObjectId, Query, Random, Simulation, Timer};
use crate::geometry::Pair;

/// The whole [`Simulation`], seen from one object.
#[derive(Debug)]
pub struct Context<'a> {
    pub(super) sim: &'a mut Simulation,
    pub(super) id: ObjectId,
    /// Set by a hook that the behaviour of this name has left out.
    pub(super) left_out: Option<&'static str>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(sim: &'a mut Simulation, id: ObjectId) -> Self {
        Self {
            sim,
            id,
            left_out: None,
        }
    }

    /// The object's handle.
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// The object, even if it has just been destroyed.
    pub fn me(&self) -> &Object {
        self.sim.state.object(self.id.index())
    }

    /// For changing the object. This wakes it, so use [`Self::me`] to read.
    pub fn me_mut(&mut self) -> &mut Object {
        self.sim.edit(self.id.index())
    }

    /// The seconds that this tick stands for on the object's timeline.
    pub fn dt(&self) -> f32 {
        self.sim.seconds_for(self.me())
    }

    /// Adds an object to this one's world.
    pub fn spawn(&mut self, object: Object) -> ObjectId {
        self.sim.spawn_in(self.me().world(), object)
    }

    /// Begins a search of the object's world, which leaves the object out.
    pub fn query(&self) -> Query<'_> {
        self.sim.query().world(self.me().world()).except(self.id)
    }

    /// Destroys the object.
    pub fn destroy_me(&mut self) {
        self.sim.destroy(self.id);
    }

    /// Sends the object an event after `seconds` on its timeline.
    pub fn remind(&mut self, seconds: f32, event: impl Into<Message>) -> Timer {
        self.sim.send_after(self.id, seconds, event)
    }

    /// Plays a sound once. It pauses with the object's world.
    pub fn play(&mut self, sound: impl Into<Name>) {
        self.sim.cue(self.me().world(), sound, CueAction::Play(1.0));
    }
}

impl Deref for Context<'_> {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        self.sim
    }
}

impl DerefMut for Context<'_> {
    fn deref_mut(&mut self) -> &mut Simulation {
        self.sim
    }
}

pub(super) enum Command {
    Velocity(Vec2),
    Other(Box<dyn FnOnce(&mut Context<'_>) + Send>),
}

/// The [`Simulation`] as it stood when the parallel phase began, seen from one object. Changes
/// are put off until the phase is over, and then made in the order of the objects.
pub struct Glance<'a> {
    pub(super) sim: &'a Simulation,
    pub(super) id: ObjectId,
    pub(super) commands: &'a mut Vec<(ObjectId, Command)>,
    pub(super) random: Option<Random>,
    pub(super) left_out: Option<&'static str>,
}

impl<'a> Glance<'a> {
    /// The object's handle.
    pub fn id(&self) -> ObjectId {
        self.id
    }

    /// The object.
    pub fn me(&self) -> &'a Object {
        self.sim.state.object(self.id.index())
    }

    /// The seconds that this tick stands for on the object's timeline.
    pub fn dt(&self) -> f32 {
        self.sim.seconds_for(self.me())
    }

    /// Begins a search of the object's world, which leaves the object out.
    pub fn query(&self) -> Query<'a> {
        self.sim.query().world(self.me().world()).except(self.id)
    }

    /// Random numbers that belong to this object and this tick.
    pub fn random(&mut self) -> &mut Random {
        let state = &self.sim.state.shared;
        self.random
            .get_or_insert_with(|| state.random.fork(state.tick).fork(self.id.0))
    }

    /// Sets the object's velocity, in time for this tick's movement.
    pub fn set_velocity(&mut self, velocity: impl Pair) {
        self.commands
            .push((self.id, Command::Velocity(velocity.to_vec2())));
    }

    /// Makes any change, unless the object has been destroyed by then.
    pub fn defer(&mut self, change: impl FnOnce(&mut Context<'_>) + Send + 'static) {
        self.commands
            .push((self.id, Command::Other(Box::new(change))));
    }
}

impl Deref for Glance<'_> {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        self.sim
    }
}

impl fmt::Debug for Glance<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Glance")
            .field("id", &self.id)
            .finish_non_exhaustive()
    }
}
