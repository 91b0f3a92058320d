//! Seeded numbers for the scenes.

use super::{Caption, Rgb, SCREEN};

/// A small seeded generator (SplitMix64), for benchmark inputs that must never vary.
#[derive(Clone, Debug)]
pub struct Random(u64);

impl Random {
    /// Starts the sequence that belongs to `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The next number in `0..bound`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: u32) -> u32 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mut bits = self.0;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        bits ^= bits >> 31;
        (((bits >> 32) * u64::from(bound)) >> 32) as u32
    }

    /// The next colour.
    pub fn color(&mut self) -> Rgb {
        std::array::from_fn(|_| self.below(256) as u8)
    }

    /// A place where a square of this side lies wholly on the screen.
    pub(super) fn position(&mut self, side: u32) -> [i32; 2] {
        SCREEN.map(|extent| self.below(extent - side + 1) as i32)
    }

    pub(super) fn speed(&mut self) -> i32 {
        [-3, -2, -1, 1, 2, 3][self.below(6) as usize]
    }

    /// A value such as `4821.7`.
    pub(super) fn reading(&mut self) -> Caption {
        let tenths = self.below(100_000);
        Caption::new(format_args!("{}.{}", tenths / 10, tenths % 10))
    }
}
