//! Hashes of the state that cost what has changed, and not what exists.
//!
//! Each is a sum over the objects, so one object's part can be taken out and put back.

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Bookmark, Simulation};

/// Follows a simulation from tick to tick. Given another, it starts afresh.
#[derive(Default)]
pub(crate) struct Digest {
    #[cfg(feature = "replay")]
    outline: Sum,
    whole: Sum,
}

impl Digest {
    /// Of the tick, the random numbers, the outcome and each object's place and velocity. This is
    /// part of a recording's format, so it holds even when the state has gained fields.
    #[cfg(feature = "replay")]
    pub fn outline(&mut self, sim: &Simulation) -> u8 {
        let objects = self.outline.update(sim, |index| {
            sim.state.objects.at(index).map_or(0, |object| {
                let numbers = [object.position.to_array(), object.velocity.to_array()];
                xxh3_64_with_seed(bytemuck::bytes_of(&numbers), index as u64)
            })
        });
        let random = sim.state.shared.random.clone().bits();
        let parts = [sim.tick(), random, sim.outcome() as u64];
        xxh3_64_with_seed(bytemuck::bytes_of(&parts), objects) as u8
    }

    /// Of all the state.
    pub fn whole(&mut self, sim: &Simulation) -> u32 {
        let (slots, mut bytes) = (sim.state.objects.slots(), Vec::new());
        let objects = self
            .whole
            .update(sim, |index| hash(&slots[index], index as u64, &mut bytes));
        hash(&sim.state.shared, objects, &mut bytes) as u32
    }
}

fn hash(value: &impl Serialize, seed: u64, bytes: &mut Vec<u8>) -> u64 {
    bytes.clear();
    // What cannot be written fails in the same place each time.
    _ = rmp_serde::encode::write(bytes, value);
    xxh3_64_with_seed(bytes, seed)
}

#[derive(Default)]
struct Sum {
    bookmark: Bookmark,
    parts: Vec<u64>,
    total: u64,
}

impl Sum {
    fn update(&mut self, sim: &Simulation, mut part_of: impl FnMut(usize) -> u64) -> u64 {
        let slots = sim.state.objects.slots().len();
        let changed = sim.changes.since(&mut self.bookmark);
        if changed.is_none() {
            self.parts.clear();
            self.total = 0;
        }
        let known = self.parts.len().min(slots);
        let cut_off = self.parts.drain(known..);
        self.total = cut_off.fold(self.total, u64::wrapping_sub);
        self.parts.resize(slots, 0);
        let changed = changed
            .into_iter()
            .flatten()
            .chain(sim.unsettled().iter().copied());
        for index in changed.filter(|index| *index < known).chain(known..slots) {
            let old = std::mem::replace(&mut self.parts[index], part_of(index));
            self.total = self.total.wrapping_sub(old).wrapping_add(self.parts[index]);
        }
        self.total
    }
}
