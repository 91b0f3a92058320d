//! When a recording gets another keyframe, from which seeking can start.

use super::container::Packer;
use super::records::Keyframe;
use crate::game::Simulation;
use crate::limits::MAX_RECORDING_BYTES;

/// Keyframes are at least this many seconds apart.
const MIN_SECONDS: u64 = 20;

/// One is due once the inputs since the last have taken this many times that one's bytes.
const INPUTS_PER_KEYFRAME: usize = 4;

/// In a large game they may never, so it is also due after this much work for each slot. A seek
/// then costs no more than this many ticks in which everything moves.
const WORK_PER_SLOT: u64 = 4000;

/// What has happened since the last keyframe. By default no other is ever due.
#[derive(Default)]
pub(super) struct Spacing {
    ticks: u64,
    work: u64,
    /// The size of the file at which the next is due.
    due_at: usize,
    /// The size of the content from which there is no room for it.
    full_at: usize,
}

impl Spacing {
    /// `before` is the size that the file had without this keyframe.
    pub fn after(keyframe: &Keyframe, before: usize, packer: &Packer) -> Self {
        let size = packer.bytes().len();
        Self {
            due_at: size + (size - before) * INPUTS_PER_KEYFRAME,
            // Inputs matter more, so half of the limit is left to them.
            full_at: (MAX_RECORDING_BYTES / 2).saturating_sub(keyframe.state_bytes()),
            ..Self::default()
        }
    }

    pub fn count_tick(&mut self, sim: &Simulation) {
        self.ticks += 1;
        self.work += sim.work().moved.max(sim.work().hooks);
    }

    pub fn is_due(&self, sim: &Simulation, packer: &Packer) -> bool {
        let slots = sim.state.objects.slots().len() as u64;
        self.ticks >= MIN_SECONDS * u64::from(sim.tick_rate())
            && packer.unpacked() < self.full_at
            && (packer.bytes().len() >= self.due_at || self.work > slots * WORK_PER_SLOT)
    }
}
