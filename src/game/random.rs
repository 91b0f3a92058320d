//! Seeded random numbers.

use std::ops::Range;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::space::direction;

/// A seeded generator, whose numbers are the same on every platform and in every release.
///
/// ```
/// let mut random = repaint::game::Random::new(7);
/// assert!((10.0..20.0).contains(&random.range(10.0..20.0)));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Random {
    seed: u64,
    drawn: u64,
}

impl Random {
    /// Starts the sequence that belongs to `seed`.
    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    /// Another generator, which depends on this one's state and on `key`.
    #[must_use]
    pub fn fork(&self, key: u64) -> Self {
        Self::new(xxh3_64_with_seed(&key.to_le_bytes(), self.clone().bits()))
    }

    /// The next 64 bits.
    pub fn bits(&mut self) -> u64 {
        self.drawn = self.drawn.wrapping_add(1);
        xxh3_64_with_seed(
            &(u128::from(self.seed) << 64 | u128::from(self.drawn)).to_le_bytes(),
            0,
        )
    }

    /// A number from 0 up to, but not including, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 40) as f32 / (1 << 24) as f32
    }

    /// A number in `range`.
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.unit()
    }

    /// A whole number in `0..bound`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u32
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f32) -> bool {
        self.unit() < probability
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u32) as usize)
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        direction(self.range(0.0..360.0))
    }
}
