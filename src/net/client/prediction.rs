//! Running ahead of the host, by the inputs that it has yet to apply.

use std::collections::VecDeque;

use glam::Vec2;

use crate::game::{Input, Inputs, ObjectId, PlayerId, Simulation, Trail};
use crate::net::delta::Version;
use crate::net::hearing::Hearing;
use crate::net::protocol::{Controls, REPEATED_INPUTS};

/// Each update runs the pending ticks again, so there is a limit to them.
const MAX_PENDING: usize = 120;

pub(super) struct Prediction {
    pub sim: Simulation,
    trail: Trail,
    /// The inputs after the one numbered `applied`.
    pending: VecDeque<Input>,
    applied: u32,
    /// Everyone else is taken to go on as they were.
    inputs: Inputs,
}

impl Prediction {
    pub fn new(sim: Simulation) -> Self {
        Self {
            sim,
            trail: Trail::default(),
            pending: VecDeque::new(),
            applied: 0,
            inputs: Inputs::default(),
        }
    }

    /// Numbers inputs afresh, for a new call.
    pub fn forget(&mut self) {
        self.pending.clear();
        self.applied = 0;
    }

    /// How many ticks it is ahead.
    pub fn lead(&self) -> usize {
        self.pending.len()
    }

    /// Starts again from the host's state, which has had the inputs up to `applied`. Tells how far
    /// that moves the player's avatar, if the host has them in the game.
    pub fn correct(
        &mut self,
        confirmed: &Simulation,
        applied: u32,
        player: PlayerId,
        hearing: &mut Hearing,
    ) -> Option<Vec2> {
        let before = avatar_of(&self.sim, player).filter(|_| self.applied > 0);
        let done = (applied.saturating_sub(self.applied) as usize).min(self.pending.len());
        self.pending.drain(..done);
        self.applied += done as u32;
        self.sim.follow(confirmed, &mut self.trail);
        let going_on = |id| (id, confirmed.input_of(id).raw().continued());
        self.inputs = confirmed.players().map(going_on).collect();
        hearing.rewind();
        for place in 0..self.pending.len() {
            self.run(player, self.pending[place].clone());
            hearing.foresee(&self.sim, false);
        }
        Some(avatar_of(&self.sim, player)?.1 - before?.1)
    }

    /// Runs a new tick, unless it is too far ahead.
    pub fn advance(&mut self, player: PlayerId, input: &Input, hearing: &mut Hearing) -> bool {
        let has_room = self.pending.len() < MAX_PENDING;
        if has_room {
            self.pending.push_back(input.tamed());
            self.run(player, input.clone());
            hearing.foresee(&self.sim, true);
        }
        has_room
    }

    /// What to tell the host.
    pub fn controls(&self, version: Version) -> Controls {
        let skipped = self.pending.len().saturating_sub(REPEATED_INPUTS);
        let mut runs: Vec<(Input, u8)> = Vec::new();
        for input in self.pending.range(skipped..) {
            match runs.last_mut() {
                Some((last, times)) if last == input => *times += 1,
                _ => runs.push((input.clone(), 1)),
            }
        }
        Controls {
            version,
            first: self.applied + skipped as u32 + 1,
            runs,
        }
    }

    fn run(&mut self, player: PlayerId, input: Input) {
        self.inputs.players.insert(player, input);
        // A guess may fail where the real tick does not. If that fails, the host says so.
        _ = self.sim.step(&self.inputs);
    }
}

/// A player's avatar, and its position.
pub(super) fn avatar_of(sim: &Simulation, player: PlayerId) -> Option<(ObjectId, Vec2)> {
    let id = sim.player(player)?.avatar?;
    Some((id, sim.get(id)?.position))
}
