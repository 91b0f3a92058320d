//! Dithering to any palette.
//!
//! Each point of a lattice over the colour cube has a *mix*: 32 palette colours whose mean is as
//! near to it as they can get, from dark to light. A threshold's low three bits choose one of the
//! points around a colour, and its high five choose from that point's mix. A mix is worked out when
//! it is first needed, from the point alone, so results never depend on history.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::adjust::{OPAQUE, channels, luma, opaque, straight};
use super::dither::{Pattern, SIDE};
use crate::color::{Color, Palette, Pixel};

const MIX: usize = 32;
/// Lattice points along each axis, 8 apart.
const POINTS: u32 = 33;
const CUBES: usize = 1 << 15;

/// A palette with the tables for dithering to it, which take 1.3 MiB once it dithers.
pub(super) struct Mixer {
    pub palette: Palette,
    pixels: [Pixel; 256],
    has_transparent: bool,
    /// The colours that are never dithered, and what each is shown as.
    exact: FxHashMap<Pixel, Pixel>,
    /// Whether each [`cube`] holds one of them, which spares most pixels the look-up.
    occupied: [bool; CUBES],
    mixes: OnceLock<Box<[OnceLock<[u8; MIX]>]>>,
}

impl Mixer {
    pub fn new(palette: Palette) -> Self {
        let colors = palette.colors();
        let pixels = std::array::from_fn(|index| colors.get(index).map_or(0, |c| c.to_pixel()));
        let (mut exact, mut occupied) = (FxHashMap::default(), [false; CUBES]);
        for (color, index) in palette.exact_colors() {
            let pixel = color.to_pixel();
            exact.entry(pixel).or_insert(pixels[usize::from(index)]);
            occupied[cube(pixel) as usize] = true;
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
        self.exact_in(cube(pixel), pixel)
    }

    #[inline(always)]
    fn exact_in(&self, cube: u32, pixel: Pixel) -> Option<Pixel> {
        let occupied = self.occupied[cube as usize % CUBES];
        occupied.then(|| self.exact.get(&pixel).copied()).flatten()
    }

    /// The palette's nearest to an opaque pixel.
    pub fn nearest(&self, pixel: Pixel) -> Pixel {
        self.pixels[usize::from(self.palette.nearest(Color::from_pixel(pixel)))]
    }

    pub fn dither(&self, row: &mut [Pixel], x: i32, y: i32, pattern: &Pattern) {
        let thresholds = pattern.thresholds(x, y);
        dispatch!(Level::new(), _ => {
            for part in row.chunks_mut(SIDE) {
                self.dither_part(part, thresholds);
            }
        });
    }

    #[inline(always)]
    fn dither_part(&self, part: &mut [Pixel], thresholds: &[u8]) {
        let all = part.iter().fold(!0, |all, pixel| all & pixel);
        let any = part.iter().fold(0, |any, pixel| any | pixel);
        // Interfaces are mostly runs of one colour that needs no dithering.
        if let Some(shown) = (all == any).then(|| self.exact(all)).flatten() {
            return part.fill(shown);
        }
        if self.has_transparent && all < OPAQUE {
            for pixel in part.iter_mut() {
                *pixel = if *pixel >> 24 < 128 {
                    0
                } else {
                    straight(*pixel)
                };
            }
        } else {
            part.iter_mut().for_each(|pixel| *pixel |= OPAQUE);
        }

        // The arithmetic comes first, where it vectorises, and then the look-ups.
        let (mut points, mut cubes) = ([0; SIDE], [0; SIDE]);
        let places = points.iter_mut().zip(&mut cubes);
        for (((point, own), &pixel), &threshold) in places.zip(&*part).zip(thresholds) {
            (*point, *own) = (point_near(pixel, u32::from(threshold) % 8), cube(pixel));
        }
        let (mixes, places) = (self.mixes(), points.iter().zip(&cubes));
        for (((&point, &cube), pixel), &threshold) in places.zip(part).zip(thresholds) {
            if *pixel != 0 {
                *pixel = self.exact_in(cube, *pixel).unwrap_or_else(|| {
                    let mix = mixes[point as usize].get_or_init(|| self.mix(point));
                    self.pixels[usize::from(mix[usize::from(threshold / 8)])]
                });
            }
        }
    }

    /// An opaque pixel, moved to where a mix can reach it.
    pub fn reachable(&self, pixel: Pixel) -> Pixel {
        // What a mix of 32 can miss by, for a colour that is within reach.
        const SLACK: i32 = 8;
        let point = point_near(pixel, 4);
        let mix = self.mixes()[point as usize].get_or_init(|| self.mix(point));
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

    /// Each colour is chosen to make up for the error of those before it.
    #[cold]
    fn mix(&self, point: u32) -> [u8; MIX] {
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
fn point_near(pixel: Pixel, rounding: u32) -> u32 {
    // Stretched to 256, so that the cube's faces lie on the lattice.
    let step = |value: u32| (value + (value >> 7) + rounding) / 8;
    let [r, g, b] = channels(pixel);
    (step(r) * POINTS + step(g)) * POINTS + step(b)
}

fn color_of(point: u32) -> [i32; 3] {
    let steps = [
        point / POINTS / POINTS,
        point / POINTS % POINTS,
        point % POINTS,
    ];
    steps.map(|step| (step * 255 + 16) as i32 / 32)
}

/// Which of the colour cube's 32x32x32 parts holds a pixel.
#[inline(always)]
fn cube(pixel: Pixel) -> u32 {
    pixel >> 9 & 0x7c00 | pixel >> 6 & 0x3e0 | pixel >> 3 & 0x1f
}
