//! Deadlines. Unlike countdowns they do not change from tick to tick, so they cost a network nothing.

use serde::{Deserialize, Serialize};

use crate::game::Simulation;

/// The usual tick rates all divide into this.
const PARTS_OF_A_SECOND: f64 = 1200.0;

/// A moment in the active world. It stands still while the game is paused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Time(u64);

impl Time {
    pub fn now(sim: &Simulation) -> Self {
        Self::default().after(sim.now())
    }

    pub fn after(self, seconds: impl Into<f64>) -> Self {
        let parts = (seconds.into() * PARTS_OF_A_SECOND).round();
        Self(self.0.saturating_add(parts as u64))
    }

    /// In seconds, and never negative.
    pub fn since(self, earlier: Self) -> f64 {
        self.0.saturating_sub(earlier.0) as f64 / PARTS_OF_A_SECOND
    }
}

/// The seconds that this tick stands for in the active world.
pub(super) fn tick_length(sim: &Simulation) -> f32 {
    sim.dt() * sim.rate(sim.world_timeline(sim.active_world()))
}
