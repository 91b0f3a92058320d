//! Arithmetic on eight pixels at once, and the loop that runs it along a row of any length.

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x32, u16x16, u32x4, u32x8, u64x4};

use super::Block;
use super::native::divide_by_255;
use crate::color::Pixel;
use crate::image::Texels;

pub(super) type Pixels<S> = u32x8<S>;
/// Two channels of each of eight pixels, with room to multiply.
pub(super) type Channels<S> = u16x16<S>;

pub(super) const LANES: usize = 8;

/// An instruction set for the pixel kernels. All give the same bits; the default is the fastest.
#[derive(Clone, Copy, Debug)]
pub struct SimdLevel(pub(crate) Level);

impl SimdLevel {
    /// Every level that this processor runs, the fastest first.
    pub fn available() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.as_avx512().map(Level::Avx512),
            best.as_avx2().map(Level::Avx2),
            best.as_sse4_2().map(Level::Sse4_2),
            Some(Level::baseline()),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best)];
        levels.into_iter().flatten().map(Self).collect()
    }
}

impl Default for SimdLevel {
    fn default() -> Self {
        Self(Level::new())
    }
}

/// A source value: a pixel, or a coverage that stands for white with that alpha.
pub(crate) trait Texel: Copy + Default {
    fn pixel(self) -> Pixel;
    fn load<S: Simd>(simd: S, values: &[Self; LANES]) -> Pixels<S>;
    fn load_halves<S: Simd>(simd: S, low: &[Self; 4], high: &[Self; 4]) -> Pixels<S>;
}

impl Texel for Pixel {
    #[inline(always)]
    fn pixel(self) -> Pixel {
        self
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, values: &[Self; LANES]) -> Pixels<S> {
        Pixels::load_array_ref(simd, values)
    }

    #[inline(always)]
    fn load_halves<S: Simd>(simd: S, low: &[Self; 4], high: &[Self; 4]) -> Pixels<S> {
        u32x4::load_array_ref(simd, low).combine(u32x4::load_array_ref(simd, high))
    }
}

impl Texel for u8 {
    #[inline(always)]
    fn pixel(self) -> Pixel {
        u32::from(self) * 0x0101_0101
    }

    #[inline(always)]
    fn load<S: Simd>(simd: S, values: &[Self; LANES]) -> Pixels<S> {
        let bytes: u8x32<S> = u64x4::splat(simd, u64::from_le_bytes(*values)).bitcast();
        bytes
            .swizzle_dyn_within_blocks(u8x32::from_fn(simd, |byte| byte as u8 / 4))
            .bitcast()
    }

    #[inline(always)]
    fn load_halves<S: Simd>(simd: S, low: &[Self; 4], high: &[Self; 4]) -> Pixels<S> {
        let both = u64::from(u32::from_le_bytes(*low)) | u64::from(u32::from_le_bytes(*high)) << 32;
        Self::load(simd, &both.to_le_bytes())
    }
}

/// Blue and red, then green and alpha.
#[inline(always)]
pub(super) fn split<S: Simd>(pixels: Pixels<S>) -> [Channels<S>; 2] {
    let words: Channels<S> = pixels.bitcast();
    [words & 0xff, words >> 8]
}

/// Undoes [`split`] on products of two bytes, dividing each by 255 with correct rounding.
#[inline(always)]
pub(super) fn join_products<S: Simd>(even: Channels<S>, odd: Channels<S>) -> Pixels<S> {
    (divide_by_255(even) | (divide_by_255(odd) << 8)).bitcast()
}

/// Each pixel's alpha, in both of its channels.
#[inline(always)]
pub(super) fn alphas<S: Simd>(pixels: Pixels<S>) -> Channels<S> {
    let alpha = pixels >> 24;
    (alpha | (alpha << 16)).bitcast()
}

#[inline(always)]
pub(super) fn scale<S: Simd>(pixels: Pixels<S>, factor: Channels<S>) -> Pixels<S> {
    let [even, odd] = split(pixels);
    join_products(even * factor, odd * factor)
}

/// Source-over. No channel exceeds its alpha, so the sum cannot carry.
#[inline(always)]
pub(super) fn over<S: Simd>(source: Pixels<S>, under: Pixels<S>) -> Pixels<S> {
    source + scale(under, alphas(!source))
}

/// From `a` to `b` by `weight / 256`.
#[inline(always)]
pub(super) fn lerp<S: Simd>(a: Pixels<S>, b: Pixels<S>, weight: Channels<S>) -> Pixels<S> {
    let ([a_even, a_odd], [b_even, b_odd]) = (split(a), split(b));
    let even = (a_even << 8) + (b_even - a_even) * weight + 128;
    let odd = (a_odd << 8) + (b_odd - a_odd) * weight + 128;
    ((even >> 8) | (odd & 0xff00)).bitcast()
}

/// Sets each pixel of `row` to `op(source, pixel)`.
///
/// A ragged end is one more vector that overlaps its neighbour. It is computed before anything is
/// stored, so the overlap is not blended twice.
#[inline(always)]
pub(super) fn zip_row<S: Simd, T: Texel>(
    simd: S,
    row: &mut [Pixel],
    source: &[T],
    op: impl Fn(Pixels<S>, Pixels<S>) -> Pixels<S>,
) {
    let length = row.len();
    let source = &source[..length];
    if let (Some(end), Some(source_end)) = (row.last_chunk::<LANES>(), source.last_chunk()) {
        let end = op(T::load(simd, source_end), Pixel::load(simd, end));
        let chunks = row[..length - 1].as_chunks_mut::<LANES>().0;
        for (chunk, source) in chunks.iter_mut().zip(source.as_chunks().0) {
            op(T::load(simd, source), Pixel::load(simd, chunk)).store_array(chunk);
        }
        end.store_slice(&mut row[length - LANES..]);
    } else if length >= 4 {
        let (low, high) = op(load_ends(simd, source), load_ends(simd, row)).split();
        low.store_slice(&mut row[..4]);
        high.store_slice(&mut row[length - 4..]);
    } else if length > 0 {
        let [a, b, c] = [0, length / 2, length - 1];
        let (sources, pixels) = (
            [source[a], source[b], source[c], source[c]],
            [row[a], row[b], row[c], row[c]],
        );
        let result = op(
            T::load_halves(simd, &sources, &sources),
            Pixel::load_halves(simd, &pixels, &pixels),
        );
        [row[a], row[b], row[c]] = [result[0], result[1], result[2]];
    }
}

/// [`zip_row`] on every row. Telling the compiler the range of the width leaves it straight-line
/// code for glyphs and small sprites.
#[inline(always)]
pub(super) fn zip_block<S: Simd, T: Texel>(
    simd: S,
    mut block: Block<'_>,
    source: Texels<'_, T>,
    op: impl Fn(Pixels<S>, Pixels<S>) -> Pixels<S>,
) {
    let [width, height] = block.size;
    macro_rules! each_row {
        ($($widths:pat),*) => {
            match width {
                $($widths => for y in 0..height {
                    zip_row(simd, block.row(y), &source.values[y * source.stride..][..width], #[inline(always)] |a, b| op(a, b));
                })*
            }
        };
    }
    each_row!(0..8, 8, 9..=16, 17..=24, 25..=32, _);
}

/// The first four and the last four of at least four values.
#[inline(always)]
fn load_ends<S: Simd, T: Texel>(simd: S, values: &[T]) -> Pixels<S> {
    match (values.first_chunk(), values.last_chunk()) {
        (Some(low), Some(high)) => T::load_halves(simd, low, high),
        _ => unreachable!("the caller checked the length"),
    }
}

/// Sets each pixel of `row` to `op(pixel)`.
#[inline(always)]
pub(super) fn map_row<S: Simd>(simd: S, row: &mut [Pixel], op: impl Fn(Pixels<S>) -> Pixels<S>) {
    const PART: usize = 2048;
    static UNUSED: [u8; PART] = [0; PART];
    for part in row.chunks_mut(PART) {
        zip_row(
            simd,
            part,
            &UNUSED,
            #[inline(always)]
            |_, pixels| op(pixels),
        );
    }
}
