//! The threshold patterns that tile the screen.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

/// The width and height of a pattern.
pub(super) const SIDE: usize = 64;
const CELLS: usize = SIDE * SIDE;

/// How a [`Quantizer`](super::Quantizer) mixes the colours that it lacks.
///
/// The patterns are anchored to the screen, so a repainted patch meets its surroundings without a
/// seam. For the same reason scrolling has to repaint, and cannot copy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dither {
    /// It does not: every pixel takes the nearest colour.
    #[default]
    None,
    /// In a regular cross-hatch (a 16x16 Bayer matrix), which suits flat areas.
    Ordered,
    /// In an even grain with no visible pattern, which suits photographs and gradients.
    BlueNoise,
}

impl Dither {
    /// Every kind.
    pub const ALL: [Self; 3] = [Self::None, Self::Ordered, Self::BlueNoise];

    pub(super) fn pattern(self) -> Option<&'static Pattern> {
        static ORDERED: LazyLock<Pattern> = LazyLock::new(|| Pattern::from_fn(bayer));
        static BLUE_NOISE: LazyLock<Pattern> = LazyLock::new(|| {
            let ranks = void_and_cluster();
            Pattern::from_fn(|x, y| (ranks[y * SIDE + x] * 256 / CELLS) as u8)
        });
        match self {
            Self::None => None,
            Self::Ordered => Some(&ORDERED),
            Self::BlueNoise => Some(&BLUE_NOISE),
        }
    }
}

/// The name that [`FromStr`] and the command line take.
impl fmt::Display for Dither {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Ordered => "ordered",
            Self::BlueNoise => "blue-noise",
        })
    }
}

/// Text that names no dither.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a dither: use none, ordered or blue-noise")]
pub struct ParseDitherError(String);

impl FromStr for Dither {
    type Err = ParseDitherError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let named = |dither: &Self| dither.to_string().eq_ignore_ascii_case(name.trim());
        let known = Self::ALL.into_iter().find(named);
        known.ok_or_else(|| ParseDitherError(name.into()))
    }
}

/// A tile in which each threshold from 0 to 255 is equally common. Each row is held twice over, so
/// that a tile's width can be read from any column.
pub(super) struct Pattern([[u8; 2 * SIDE]; SIDE]);

impl Pattern {
    fn from_fn(threshold: impl Fn(usize, usize) -> u8) -> Self {
        Self(std::array::from_fn(|y| {
            std::array::from_fn(|x| threshold(x % SIDE, y))
        }))
    }

    /// The thresholds from `x, y` rightwards, which then repeat.
    #[inline(always)]
    pub fn thresholds(&self, x: i32, y: i32) -> &[u8] {
        &self.0[y as usize % SIDE][x as usize % SIDE..][..SIDE]
    }
}

/// The lowest bits of a position give the highest bits of its threshold.
fn bayer(x: usize, y: usize) -> u8 {
    let pair = |bit: usize| ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    (0..4).fold(0, |threshold, bit| threshold << 2 | pair(bit)) as u8
}

/// The order in which dots fill a tile as evenly as they can, by Ulichney's method (1993).
fn void_and_cluster() -> Vec<usize> {
    const SEEDS: usize = CELLS / 10;
    let mut dots = Dots::new();
    let mut random = 1u32;
    for _ in 0..SEEDS {
        let free = std::iter::repeat_with(|| {
            random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (random >> 20) as usize
        })
        .find(|&cell| dots.crowding[cell] < Dots::TAKEN);
        dots.change(free.unwrap_or_default(), 1);
    }
    while dots.thin() != dots.fill() {}

    let mut ranks = vec![0; CELLS];
    let mut fewer = dots.clone();
    for rank in (0..SEEDS).rev() {
        ranks[fewer.thin()] = rank;
    }
    for rank in SEEDS..CELLS {
        ranks[dots.fill()] = rank;
    }
    ranks
}

/// Dots on a tile that wraps around.
#[derive(Clone)]
struct Dots {
    /// The dots, blurred. A cell that holds one has [`Self::TAKEN`] more.
    crowding: Vec<i32>,
    /// One axis of the blur.
    bell: [i32; 2 * Self::REACH + 1],
}

impl Dots {
    const TAKEN: i32 = 1 << 30;
    const REACH: usize = 7;

    fn new() -> Self {
        const SIGMA: f64 = 1.7;
        let bell = std::array::from_fn(|step| {
            let distance = (step as f64 - Self::REACH as f64) / SIGMA;
            (libm::exp(-distance * distance / 2.0) * 6000.0) as i32
        });
        Self {
            crowding: vec![0; CELLS],
            bell,
        }
    }

    /// Adds a dot with a `sign` of 1, or removes it with -1. Returns the cell.
    fn change(&mut self, cell: usize, sign: i32) -> usize {
        let [left, top] = [cell % SIDE, cell / SIDE].map(|centre| centre + SIDE - Self::REACH);
        for (down, y) in self.bell.iter().zip(top..) {
            for (across, x) in self.bell.iter().zip(left..) {
                self.crowding[y % SIDE * SIDE + x % SIDE] += sign * down * across;
            }
        }
        self.crowding[cell] += sign * Self::TAKEN;
        cell
    }

    /// Removes the most crowded dot.
    fn thin(&mut self) -> usize {
        let most = self.crowding.iter().copied().fold(i32::MIN, i32::max);
        self.change(self.first_with(most), -1)
    }

    /// Puts a dot in the largest void.
    fn fill(&mut self) -> usize {
        let least = self.crowding.iter().copied().fold(i32::MAX, i32::min);
        self.change(self.first_with(least), 1)
    }

    fn first_with(&self, crowding: i32) -> usize {
        let found = self.crowding.iter().position(|&own| own == crowding);
        found.unwrap_or_default()
    }
}
