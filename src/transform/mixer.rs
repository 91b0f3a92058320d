//! Dithering to any palette.
//!
//! Each point of a lattice over the colour cube has a *mix*: 32 palette colours whose mean is as
//! near to it as they can get, from dark to light. A threshold's low three bits choose one of the
//! points around a colour, and its high five choose from that point's mix. A mix is worked out when
//! it is first needed, from the point alone, so results never depend on history.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::adjust::{OPAQUE, channels, luma, opaque, straight};
use super::dither::Pattern;
use crate::color::{Color, Palette, Pixel};

const MIX: usize = 32;
/// Lattice points along each axis, 8 apart.
const POINTS: usize = 33;
const CUBES: usize = 1 << 15;

/// A palette with the tables for dithering to it, which take 1.3 MiB once it dithers.
pub(super) struct Mixer {
    pub palette: Palette,
    pixels: [Pixel; 256],
    has_transparent: bool,
    /// The colours that are never dithered, and what each is shown as.
    exact: FxHashMap<Pixel, Pixel>,
    /// A bit for each [`cube`] that holds one of them, which spares most pixels the look-up.
    occupied: [u64; CUBES / 64],
    mixes: OnceLock<Box<[OnceLock<[u8; MIX]>]>>,
}

impl Mixer {
    pub fn new(palette: Palette) -> Self {
        let colors = palette.colors();
        let pixels = std::array::from_fn(|index| colors.get(index).map_or(0, |c| c.to_pixel()));
        let (mut exact, mut occupied) = (FxHashMap::default(), [0; CUBES / 64]);
        for (color, index) in palette.exact_colors() {
            let pixel = color.to_pixel();
            exact.entry(pixel).or_insert(pixels[usize::from(index)]);
            occupied[cube(pixel) / 64] |= 1 << (cube(pixel) % 64);
        }
        Self {
            has_transparent: colors.contains(&Color::TRANSPARENT),
            pixels,
            exact,
            occupied,
            mixes: OnceLock::new(),
            palette,
        }
    }

    /// What an opaque pixel is shown as, if the palette has it.
    #[inline(always)]
    pub fn exact(&self, pixel: Pixel) -> Option<Pixel> {
        if self.occupied[cube(pixel) / 64] >> (cube(pixel) % 64) & 1 == 0 {
            return None;
        }
        self.exact.get(&pixel).copied()
    }

    /// The palette's nearest to an opaque pixel.
    pub fn nearest(&self, pixel: Pixel) -> Pixel {
        self.pixels[usize::from(self.palette.nearest(Color::from_pixel(pixel)))]
    }

    pub fn dither(&self, row: &mut [Pixel], x: i32, y: i32, pattern: &Pattern) {
        let mixes = self.mixes();
        // The last pixel that needed no dithering, since interfaces are mostly runs of those.
        let mut run = None;
        pattern.apply(row, x, y, |pixel, threshold| {
            if let Some((_, shown)) = run.filter(|&(last, _)| last == pixel) {
                return shown;
            }
            let solid = match self.has_transparent && pixel < OPAQUE {
                true if pixel >> 24 < 128 => return 0,
                true => straight(pixel),
                false => pixel | OPAQUE,
            };
            if let Some(shown) = self.exact(solid) {
                run = Some((pixel, shown));
                return shown;
            }
            let mix = self.mix_at(mixes, point(solid, threshold % 8));
            self.pixels[usize::from(mix[threshold as usize / 8 % MIX])]
        });
    }

    /// An opaque pixel, moved to where a mix can reach it.
    pub fn reachable(&self, pixel: Pixel) -> Pixel {
        // What a mix of 32 can miss by, for a colour that is within reach.
        const SLACK: i32 = 8;
        let point = point(pixel, 4);
        let mix = self.mix_at(self.mixes(), point);
        let mut sums = [0; 3];
        for &index in mix {
            let color = channels(self.pixels[usize::from(index)]);
            sums = [0, 1, 2].map(|axis| sums[axis] + color[axis] as i32);
        }
        opaque([0, 1, 2].map(|axis| {
            let miss = sums[axis] / MIX as i32 - color_of(point)[axis];
            let moved = channels(pixel)[axis] as i32 + miss - miss.clamp(-SLACK, SLACK);
            moved.clamp(0, 255) as u32
        }))
    }

    fn mixes(&self) -> &[OnceLock<[u8; MIX]>] {
        let blank = || (0..POINTS.pow(3)).map(|_| OnceLock::new()).collect();
        self.mixes.get_or_init(blank)
    }

    #[inline(always)]
    fn mix_at<'a>(&self, mixes: &'a [OnceLock<[u8; MIX]>], point: [usize; 3]) -> &'a [u8; MIX] {
        mixes[(point[0] * POINTS + point[1]) * POINTS + point[2]].get_or_init(|| self.mix(point))
    }

    /// Each colour is chosen to make up for the error of those before it.
    #[cold]
    fn mix(&self, point: [usize; 3]) -> [u8; MIX] {
        let goal = color_of(point);
        let mut wanted = goal;
        let mut mix = [0; MIX].map(|_| {
            let possible = opaque(wanted.map(|value| value.clamp(0, 255) as u32));
            let index = self.palette.nearest(Color::from_pixel(possible));
            let got = channels(self.pixels[usize::from(index)]);
            wanted = [0, 1, 2].map(|axis| wanted[axis] + goal[axis] - got[axis] as i32);
            index
        });
        mix.sort_unstable_by_key(|&index| (luma(self.pixels[usize::from(index)]), index));
        mix
    }
}

/// A lattice point beside a pixel. The higher the `rounding`, from 0 to 7, the sooner the upper one.
#[inline(always)]
fn point(pixel: Pixel, rounding: u32) -> [usize; 3] {
    // Stretched to 256, so that the cube's faces lie on the lattice.
    let step = |value: u32| ((value + (value >> 7) + rounding) / 8) as usize;
    let [r, g, b] = channels(pixel);
    [step(r), step(g), step(b)]
}

fn color_of(point: [usize; 3]) -> [i32; 3] {
    point.map(|step| (step * 255 + 16) as i32 / 32)
}

/// Which of the colour cube's 32x32x32 parts holds a pixel.
#[inline(always)]
fn cube(pixel: Pixel) -> usize {
    (pixel >> 9 & 0x7c00 | pixel >> 6 & 0x3e0 | pixel >> 3 & 0x1f) as usize
}
