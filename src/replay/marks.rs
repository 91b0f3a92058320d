//! States that a replay has passed, kept so that going back is quick.

use std::collections::BTreeMap;

use crate::game::{Simulation, Snapshot};

/// About how much memory they may take.
const BUDGET: usize = 64 << 20;

/// The least that a state is taken to hold.
const OVERHEAD: usize = 16 << 10;

pub(super) struct Marks {
    /// By position, each with its size.
    kept: BTreeMap<u64, (Snapshot, usize)>,
    bytes: usize,
    /// The fewest ticks between two.
    spacing: u64,
    /// Where one last proved too large, so that it is not weighed again at once.
    refused: Option<u64>,
}

impl Marks {
    pub fn new(spacing: u64) -> Self {
        Self {
            kept: BTreeMap::new(),
            bytes: 0,
            spacing,
            refused: None,
        }
    }

    /// Keeps the state, unless another is near. When they take too much, every other one goes.
    pub fn offer(&mut self, position: u64, sim: &Simulation) {
        let slots = OVERHEAD + size_of_val(sim.state.objects.slots());
        let near = position.saturating_sub(self.spacing - 1)..position.saturating_add(self.spacing);
        if slots > BUDGET / 4
            || self.refused.is_some_and(|refused| near.contains(&refused))
            || self.kept.range(near).next().is_some()
        {
            return;
        }
        // Its bytes stand in for all that objects and globals hold elsewhere.
        let size = sim
            .to_bytes()
            .map_or(usize::MAX, |bytes| slots + bytes.len());
        if size > BUDGET / 4 {
            return self.refused = Some(position);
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
