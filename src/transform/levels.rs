//! Evenly spaced greys and RGB565, which need arithmetic and no search.

use fearless_simd::{Level, dispatch};

use super::adjust::{GRAY, OPAQUE, channels, luma, opaque};
use super::dither::{Pattern, SIDE};
use crate::color::Pixel;

/// The threshold that rounds to the nearest level.
const MIDDLE: u32 = 127;

/// The colours of a format with few bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Levels {
    /// Greys from 0 to this highest level, which divides 255.
    Gray(u8),
    Rgb565,
}

impl Levels {
    /// What a pixel asks for: its grey, if there are only greys.
    pub fn aim(self, pixel: Pixel) -> Pixel {
        match self {
            Self::Gray(_) => opaque([luma(pixel); 3]),
            Self::Rgb565 => pixel,
        }
    }

    pub fn nearest(self, pixel: Pixel) -> Pixel {
        match self {
            Self::Gray(top) => gray(pixel, top.into(), 255 / u32::from(top), MIDDLE),
            Self::Rgb565 => rgb565(pixel, MIDDLE),
        }
    }

    pub fn transform(self, row: &mut [Pixel], x: i32, y: i32, pattern: Option<&Pattern>) {
        match self {
            Self::Gray(top) => {
                let step = 255 / u32::from(top);
                dispatch!(Level::new(), _ => run(
                    row,
                    [x, y],
                    pattern,
                    #[inline(always)]
                    |pixel, threshold| gray(pixel, top.into(), step, threshold),
                ));
            }
            Self::Rgb565 => dispatch!(Level::new(), _ => run(row, [x, y], pattern, rgb565)),
        }
    }
}

#[inline(always)]
fn run(
    row: &mut [Pixel],
    [x, y]: [i32; 2],
    pattern: Option<&Pattern>,
    map: impl Fn(Pixel, u32) -> Pixel,
) {
    match pattern {
        Some(pattern) => {
            for part in row.chunks_mut(SIDE) {
                for (pixel, &threshold) in part.iter_mut().zip(pattern.thresholds(x, y)) {
                    *pixel = map(*pixel, threshold.into());
                }
            }
        }
        None => {
            for pixel in row {
                *pixel = map(*pixel, MIDDLE);
            }
        }
    }
}

/// One of the two levels around `value`, the upper one for as many thresholds as it is near.
#[inline(always)]
fn level(value: u32, top: u32, threshold: u32) -> u32 {
    // With thresholds up to 254, a value that is on a level stays there.
    let sum = value * top + threshold - (threshold >> 7);
    // This divides by 255.
    (sum + 1 + (sum >> 8)) >> 8
}

#[inline(always)]
fn gray(pixel: Pixel, top: u32, step: u32, threshold: u32) -> Pixel {
    OPAQUE | (level(luma(pixel), top, threshold) * step * GRAY)
}

#[inline(always)]
fn rgb565(pixel: Pixel, threshold: u32) -> Pixel {
    let [r, g, b] = channels(pixel);
    opaque([
        channel::<5>(r, threshold),
        channel::<6>(g, threshold),
        channel::<5>(b, threshold),
    ])
}

#[inline(always)]
fn channel<const BITS: u32>(value: u32, threshold: u32) -> u32 {
    // Some widen a level by rounding, as viewports do, and some by repeating its bits. A value that
    // comes of either is on that level.
    let (factor, half) = if BITS == 5 { (2106, 128) } else { (1036, 132) };
    let rounded = |level: u32| (level * factor + half) >> 8;
    let cut = value >> (8 - BITS);
    let repeated = cut << (8 - BITS) | cut >> (2 * BITS - 8);
    let on_level = (value == repeated) | (value == rounded(cut));
    rounded(if on_level {
        cut
    } else {
        level(value, (1 << BITS) - 1, threshold)
    })
}
