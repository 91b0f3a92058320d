//! States that a replay has passed, kept so that going back is quick.

use std::collections::BTreeMap;

use crate::game::{Object, Simulation, Snapshot};

/// About how much memory they may take.
const BUDGET: usize = 64 << 20;

/// What a state is taken to hold besides its objects' own bytes.
const OVERHEAD: usize = 16 << 10;

pub(super) struct Marks {
    /// By position, each with its size.
    kept: BTreeMap<u64, (Snapshot, usize)>,
    bytes: usize,
    /// The fewest ticks between two.
    spacing: u64,
}

impl Marks {
    pub fn new(spacing: u64) -> Self {
        Self {
            kept: BTreeMap::new(),
            bytes: 0,
            spacing,
        }
    }

    /// Keeps the state, unless another is near. When they take too much, every other one goes.
    pub fn offer(&mut self, position: u64, sim: &Simulation) {
        let size = OVERHEAD + sim.state.objects.slots().len() * 2 * size_of::<Object>();
        let near = position.saturating_sub(self.spacing - 1)..position.saturating_add(self.spacing);
        if size > BUDGET / 4 || self.kept.range(near).next().is_some() {
            return;
        }
        self.kept.insert(position, (sim.snapshot(), size));
        self.bytes += size;
        while self.bytes > BUDGET {
            let mut keep = false;
            self.kept.retain(|_, _| {
                keep = !keep;
                keep
            });
            self.bytes = self.kept.values().map(|(_, size)| size).sum();
            self.spacing = self.spacing.saturating_mul(2);
        }
    }

    /// The last one at or before a position.
    pub fn before(&self, position: u64) -> Option<(u64, &Snapshot)> {
        let (position, (snapshot, _)) = self.kept.range(..=position).next_back()?;
        Some((*position, snapshot))
    }
}
