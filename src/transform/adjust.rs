//! The adjustments that are linear in premultiplied values, and what the others share.

use fearless_simd::{Level, dispatch};

use super::Transformer;
use crate::color::{Color, LUMA_WEIGHTS, Pixel};

pub(super) const OPAQUE: Pixel = 0xff00_0000;
/// Times a value, this puts it in red, green and blue.
pub(super) const GRAY: u32 = 0x01_0101;

/// Replaces each colour with the grey that the grey formats would store. Alpha is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Grayscale;

impl Transformer for Grayscale {
    fn transform(&self, row: &mut [Pixel], _x: i32, _y: i32) {
        dispatch!(Level::new(), _ => {
            for pixel in row {
                *pixel = (*pixel & OPAQUE) | luma(*pixel).wrapping_mul(GRAY);
            }
        });
    }

    fn depends_on_position(&self) -> bool {
        false
    }
}

/// Replaces each colour with its negative. Alpha is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Invert;

impl Transformer for Invert {
    fn transform(&self, row: &mut [Pixel], _x: i32, _y: i32) {
        dispatch!(Level::new(), _ => {
            for pixel in row {
                // No channel exceeds alpha, so nothing borrows.
                let white = (*pixel >> 24).wrapping_mul(0x0101_0101);
                *pixel = white.wrapping_sub(*pixel & !OPAQUE);
            }
        });
    }

    fn depends_on_position(&self) -> bool {
        false
    }
}

/// Red, green and blue.
#[inline(always)]
pub(super) fn channels(pixel: Pixel) -> [u32; 3] {
    [pixel >> 16 & 0xff, pixel >> 8 & 0xff, pixel & 0xff]
}

/// Undoes [`channels`].
#[inline(always)]
pub(super) fn opaque([r, g, b]: [u32; 3]) -> Pixel {
    OPAQUE | r << 16 | g << 8 | b
}

/// The grey of a pixel as it looks over black.
#[inline(always)]
pub(super) fn luma(pixel: Pixel) -> u32 {
    let [r, g, b] = channels(pixel);
    let [red, green, blue] = LUMA_WEIGHTS.map(u32::from);
    (r * red + g * green + b * blue + 128) >> 8
}

/// A pixel's colour without its alpha.
#[inline]
pub(super) fn straight(pixel: Pixel) -> Pixel {
    Color::from_pixel(pixel).with_alpha(255).to_pixel()
}

/// Applies a map of opaque pixels to the straight colour of each pixel, and keeps its alpha.
#[inline(always)]
pub(super) fn map_straight(row: &mut [Pixel], map: impl Fn(Pixel) -> Pixel) {
    const CHUNK: usize = 16;
    let any_alpha = |pixel: Pixel| match (pixel >> 24) as u8 {
        255 => map(pixel),
        alpha => crate::color::scale(map(straight(pixel)), alpha),
    };
    let (chunks, rest) = row.as_chunks_mut::<CHUNK>();
    for chunk in chunks {
        let all = chunk.iter().fold(!0, |all, pixel| all & pixel);
        let any = chunk.iter().fold(0, |any, pixel| any | pixel);
        if all == any {
            // Interfaces are mostly runs of one colour.
            *chunk = [any_alpha(all); CHUNK];
        } else if all >= OPAQUE {
            chunk.iter_mut().for_each(|pixel| *pixel = map(*pixel));
        } else {
            *chunk = chunk.map(any_alpha);
        }
    }
    for pixel in rest {
        *pixel = any_alpha(*pixel);
    }
}
