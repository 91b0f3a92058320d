//! One tick.

use super::index::Roll;
use super::notices::Notice;
use super::{Simulation, State, Work};
use crate::game::behaviour::Hook;
use crate::game::{GameError, Inputs, Joined, Look, ObjectId, Phase, PlayerState, Sprite, WorldId};
use crate::image::Animation;

impl Simulation {
    /// Runs one tick. In order:
    ///
    /// 1. Input is taken in, time passes, and the events that are due are raised.
    /// 2. The systems of [`Phase::Always`] and [`Phase::PreTick`] run, and each `pre_tick` hook.
    /// 3. The `tick` hooks run in parallel.
    /// 4. Objects move, one after another, and collisions are delivered.
    /// 5. Each `post_tick` hook runs, and the systems of [`Phase::PostTick`].
    /// 6. Animations and cameras advance.
    ///
    /// # Errors
    /// If an asset is missing or damaged, a limit is passed, or the game calls [`Self::fail`]. The
    /// tick has then run as far as it could, and the simulation can go on.
    pub fn step(&mut self, inputs: &Inputs) -> Result<(), GameError> {
        if std::mem::replace(&mut self.busy, true) {
            return Err(GameError::Failed(
                "a tick cannot be run during a tick".into(),
            ));
        }
        self.settle();
        self.work = Work::default();
        self.cues.clear();
        if !self.is_paused() {
            self.debug_lines.clear();
        }
        let due = self.advance_time();
        let together = self.standing_pairs();

        self.take_in(inputs);
        self.notices.extend(
            due.into_iter()
                .map(|(target, event)| Notice::Event(target, event)),
        );
        self.deliver();
        self.run_systems(Phase::Always);
        self.run_systems(Phase::PreTick);
        self.age_worlds();
        self.run_hooks(Roll::PreTick, Hook::PreTick);
        self.run_parallel_phase();
        self.move_objects();
        self.tell_of_standing(together);
        self.deliver();
        self.run_hooks(Roll::PostTick, Hook::PostTick);
        self.run_systems(Phase::PostTick);
        self.advance_animations();

        self.busy = false;
        if self.restarting {
            self.restart();
        }
        self.advance_cameras();
        self.take_fault()
    }

    /// Starts the game afresh, at the end of this tick if one is running. Only the count of ticks,
    /// the random numbers, the players' inputs and [persistent](crate::game::Game::persistent) globals
    /// carry on. Each player joins again. Handles from before may then reach other objects.
    pub fn restart(&mut self) {
        self.restarting = self.busy;
        if self.busy {
            return;
        }
        let old = &self.state.shared;
        let mut state = State::new(&self.game, old.random.clone());
        state.shared.tick = old.tick;
        let persistent = self.game.persistent.iter();
        state.shared.globals = persistent
            .filter_map(|name| old.globals.get_key_value(*name))
            .map(|(name, value)| (name.clone(), value.clone()))
            .collect();
        let returning = |player: &PlayerState| PlayerState {
            input: player.input.clone(),
            previous: player.input.clone(),
            consumed: player.consumed.clone(),
            ..PlayerState::default()
        };
        state.shared.players = old
            .players
            .iter()
            .map(|(id, player)| (*id, returning(player)))
            .collect();
        let (threads, cues, fault) = (
            self.threads.clone(),
            std::mem::take(&mut self.cues),
            self.fault.take(),
        );
        *self = Self {
            threads,
            cues,
            fault,
            ..Self::of(self.game.clone(), state)
        };
        self.set_up();
    }

    pub(super) fn set_up(&mut self) {
        self.busy = true;
        for setup in &self.game.clone().setups {
            setup(self);
            self.deliver();
        }
        self.players()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|player| self.raise(Joined(player)));
        self.deliver();
        self.aim_cameras();
        (self.busy, self.restarting) = (false, false);
    }

    /// The objects on a roll in each running world, in order.
    pub(super) fn roll_call(&mut self, roll: Roll) -> Vec<ObjectId> {
        self.settle();
        let mut called = Vec::new();
        for world in 0..self.index.worlds.len() {
            if self.state.is_running(WorldId(world as u16)) {
                called.extend(
                    self.index
                        .members(world, roll)
                        .map(|index| self.state.id_at(index)),
                );
            }
        }
        called
    }

    /// Whether an object is still there, and its time still passes.
    pub(super) fn takes_part(&self, id: ObjectId) -> bool {
        self.get(id).is_some_and(|object| {
            !object.links.doomed && !object.paused && self.seconds_for(object) > 0.0
        })
    }

    fn run_systems(&mut self, phase: Phase) {
        for system in self
            .game
            .clone()
            .systems
            .iter()
            .filter(|system| system.phase == phase)
        {
            if self.is_enabled(system.plugin) && (phase == Phase::Always || !self.is_paused()) {
                (system.run)(self);
                self.deliver();
            }
        }
    }

    fn run_hooks(&mut self, roll: Roll, hook: Hook<'_>) {
        for id in self.roll_call(roll) {
            if self.takes_part(id) {
                self.call(id, hook);
                self.deliver();
            }
        }
    }

    fn advance_animations(&mut self) {
        for id in self.roll_call(Roll::Animating) {
            let seconds = self.seconds_for(self.state.object(id.index()));
            let look = &mut self.state.object_mut(id.index()).look;
            let Look::Sprite(Sprite {
                asset,
                playback: Some(playback),
                ..
            }) = look
            else {
                continue;
            };
            // A missing one was reported when it was set.
            let Ok(animation) = self.game.assets().get::<Animation>(asset) else {
                continue;
            };
            if seconds > 0.0 && playback.advance(seconds, animation.duration().as_secs_f32()) {
                self.notices
                    .push_back(Notice::AnimationEnded(id, asset.clone()));
                self.index
                    .set_member(id.index(), Roll::Animating, !playback.paused);
            }
            self.work.animated += 1;
            self.changes.mark(id.index());
        }
        self.deliver();
    }
}
