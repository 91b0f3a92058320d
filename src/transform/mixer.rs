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

/// A palette with the tables for dithering to it, which take 1.3 MiB once a pattern is used.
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
        let blank = || (0..POINTS.pow(3)).map(|_| OnceLock::new()).collect();
        let mixes = self.mixes.get_or_init(blank);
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
            // Stretched to 256, so that the cube's faces lie on the lattice.
            let step = |value: u32| ((value + (value >> 7) + threshold % 8) / 8) as usize;
            let [r, g, b] = channels(solid);
            let point = [step(r), step(g), step(b)];
            let mix = mixes[(point[0] * POINTS + point[1]) * POINTS + point[2]]
                .get_or_init(|| self.mix(point));
            self.pixels[usize::from(mix[threshold as usize / 8 % MIX])]
        });
    }

    /// Each colour is chosen to make up for the error of those before it.
    #[cold]
    fn mix(&self, point: [usize; 3]) -> [u8; MIX] {
        let goal = point.map(|step| (step * 255 + 16) as i32 / 32);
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

/// Which of the colour cube's 32x32x32 parts holds a pixel.
#[inline(always)]
fn cube(pixel: Pixel) -> usize {
    (pixel >> 9 & 0x7c00 | pixel >> 6 & 0x3e0 | pixel >> 3 & 0x1f) as usize
}
