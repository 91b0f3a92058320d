//! Kernels that fill, copy and blend blocks of pixels.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};

use super::lanes::{
    Channels, LANES, Pixels, join_products, map_row, over, scale, split, zip_block, zip_row,
};
use super::native::{divide_by_255, prefetch};
use super::{Block, SimdLevel};
use crate::color::{Color, Pixel};
use crate::image::Texels;

/// Sources are checked for being wholly clear or opaque in runs of this many pixels.
const RUN: usize = 64;
/// After this many pixels of a row, the processor sees that the rest are wanted.
const ROW_START: usize = 128;

/// The kernels at one instruction set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kernels(pub Level);

impl From<SimdLevel> for Kernels {
    fn from(level: SimdLevel) -> Self {
        Self(level.0)
    }
}

impl Kernels {
    /// Replaces every pixel.
    #[inline]
    pub fn clear(self, block: Block<'_>, pixel: Pixel) {
        dispatch!(self.0, simd => clear(simd, block, pixel));
    }

    /// Blends `pixel` over every pixel.
    #[inline]
    pub fn fill(self, block: Block<'_>, pixel: Pixel) {
        match pixel >> 24 {
            0 => {}
            255 => self.clear(block, pixel),
            _ => dispatch!(self.0, simd => veil(simd, block, pixel)),
        }
    }

    /// Replaces the pixels with the source's.
    pub fn copy(self, block: Block<'_>, source: Texels<'_, Pixel>) {
        dispatch!(self.0, simd => copy(simd, block, source));
    }

    /// Makes every row the same as the first.
    pub fn repeat_first_row(self, block: Block<'_>) {
        let Block {
            pixels,
            stride,
            size: [width, height],
        } = block;
        if height > 1 {
            let (values, pixels) = pixels.split_at_mut(stride);
            let size = [width, height - 1];
            self.copy(
                Block {
                    pixels,
                    stride,
                    size,
                },
                Texels {
                    values,
                    stride: 0,
                    size,
                },
            );
        }
    }

    /// Blends the source over the pixels.
    pub fn over(self, block: Block<'_>, source: Texels<'_, Pixel>) {
        dispatch!(self.0, simd => blend(simd, block, source));
    }

    /// Blends the source, with each channel multiplied by `tint`'s, over the pixels.
    #[inline]
    pub fn over_tinted(self, block: Block<'_>, source: Texels<'_, Pixel>, tint: Pixel) {
        if tint == Pixel::MAX {
            return self.over(block, source);
        }
        dispatch!(self.0, simd => blend_tinted(simd, block, source, tint));
    }

    /// Blends `color` over the pixels through a mask.
    #[inline]
    pub fn mask(self, block: Block<'_>, coverage: Texels<'_, u8>, color: Color) {
        dispatch!(self.0, simd => mask(simd, block, coverage, color));
    }
}

#[inline(always)]
fn clear<S: Simd>(simd: S, mut block: Block<'_>, pixel: Pixel) {
    let pixels = Pixels::splat(simd, pixel);
    let [width, height] = block.size;
    // Narrow blocks take the same overlapping stores on every row, with no loop to mispredict.
    match width {
        0 => {}
        1..4 => (0..height).for_each(|y| {
            let row = block.row(y);
            (row[0], row[width / 2], row[width - 1]) = (pixel, pixel, pixel);
        }),
        4..LANES => (0..height).for_each(|y| {
            let row = block.row(y);
            row[..4].fill(pixel);
            row[width - 4..].fill(pixel);
        }),
        LANES..=32 => {
            let last = width - LANES;
            for y in 0..height {
                let row = block.row(y);
                for start in [0, last.min(LANES), last.min(2 * LANES), last] {
                    pixels.store_slice(&mut row[start..][..LANES]);
                }
            }
        }
        _ => {
            for y in 0..height {
                let row = block.row(y);
                pixels.store_slice(&mut row[..LANES]);
                let aligned = row.as_ptr().addr().wrapping_neg() / 4 % LANES;
                let (pairs, rest) = row[aligned..].as_chunks_mut::<{ 2 * LANES }>();
                for pair in pairs {
                    pixels.combine(pixels).store_array(pair);
                }
                if let Some(chunk) = rest.first_chunk_mut() {
                    pixels.store_array(chunk);
                }
                pixels.store_slice(&mut row[width - LANES..]);
            }
        }
    }
}

#[inline(always)]
fn veil<S: Simd>(simd: S, mut block: Block<'_>, pixel: Pixel) {
    let source = Pixels::splat(simd, pixel);
    let rest = Channels::splat(simd, (!pixel >> 24) as u16);
    for y in 0..block.size[1] {
        map_row(
            simd,
            block.row(y),
            #[inline(always)]
            |under| source + scale(under, rest),
        );
    }
}

#[inline(always)]
fn copy<S: Simd>(simd: S, mut block: Block<'_>, source: Texels<'_, Pixel>) {
    let [width, height] = block.size;
    if width < 32 {
        return zip_block(
            simd,
            block,
            source,
            #[inline(always)]
            |source, _| source,
        );
    }
    // A copy is mostly the first to touch its rows, and would wait for each in turn.
    let ahead = if width < ROW_START { 8 } else { 2 };
    for y in 0..height + ahead {
        if y < height {
            prefetch(
                simd.level(),
                source.values,
                y * source.stride,
                width.min(ROW_START),
            );
            prefetch(
                simd.level(),
                block.pixels,
                y * block.stride,
                width.min(ROW_START),
            );
        }
        if let Some(y) = y.checked_sub(ahead) {
            zip_row(
                simd,
                block.row(y),
                source.row(y),
                #[inline(always)]
                |source, _| source,
            );
        }
    }
}

#[inline(always)]
fn blend<S: Simd>(simd: S, mut block: Block<'_>, source: Texels<'_, Pixel>) {
    if block.size[0] < RUN {
        return zip_block(
            simd,
            block,
            source,
            #[inline(always)]
            |source, under| over(source, under),
        );
    }
    for y in 0..block.size[1] {
        let (runs, rest) = block.row(y).as_chunks_mut::<RUN>();
        let (source_runs, source_rest) = source.row(y).as_chunks::<RUN>();
        for (run, source) in runs.iter_mut().zip(source_runs) {
            // The first pixel spares most runs the scan.
            match source[0] >> 24 {
                0 if source.iter().fold(0, |any, pixel| any | pixel) == 0 => {}
                255 if source.iter().fold(!0, |all, pixel| all & pixel) >> 24 == 255 => {
                    *run = *source
                }
                _ => zip_row(
                    simd,
                    run,
                    source,
                    #[inline(always)]
                    |source, under| over(source, under),
                ),
            }
        }
        zip_row(
            simd,
            rest,
            source_rest,
            #[inline(always)]
            |source, under| over(source, under),
        );
    }
}

#[inline(always)]
fn blend_tinted<S: Simd>(simd: S, block: Block<'_>, source: Texels<'_, Pixel>, tint: Pixel) {
    let [tint_even, tint_odd] = split(Pixels::splat(simd, tint));
    zip_block(
        simd,
        block,
        source,
        #[inline(always)]
        |source, under| {
            let [even, odd] = split(source);
            over(join_products(even * tint_even, odd * tint_odd), under)
        },
    );
}

#[inline(always)]
fn mask<S: Simd>(simd: S, block: Block<'_>, coverage: Texels<'_, u8>, color: Color) {
    if color.a == 255 {
        mix(
            simd,
            block,
            coverage,
            color,
            #[inline(always)]
            |coverage| coverage,
        );
    } else {
        let alpha = Channels::splat(simd, color.a.into());
        mix(
            simd,
            block,
            coverage,
            color,
            #[inline(always)]
            |coverage| divide_by_255(coverage * alpha),
        );
    }
}

/// Moves each pixel towards the opaque `color` by `weigh(coverage) / 255`, rounding once.
#[inline(always)]
fn mix<S: Simd>(
    simd: S,
    block: Block<'_>,
    coverage: Texels<'_, u8>,
    color: Color,
    weigh: impl Fn(Channels<S>) -> Channels<S>,
) {
    let [color_even, color_odd] = split(Pixels::splat(simd, color.with_alpha(255).to_pixel()));
    zip_block(
        simd,
        block,
        coverage,
        #[inline(always)]
        |coverage, under| {
            let weight = weigh(split(coverage)[0]);
            let rest = weight ^ 255;
            let [even, odd] = split(under);
            join_products(
                color_even * weight + even * rest,
                color_odd * weight + odd * rest,
            )
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::color;
    use crate::raster::lanes::Texel;

    fn texels<T>(values: &[T]) -> Texels<'_, T> {
        Texels {
            values,
            stride: 0,
            size: [values.len(), 1],
        }
    }

    #[test]
    fn kernels_match_scalar_arithmetic_at_every_length_and_level() {
        let mut random = fastrand::Rng::with_seed(7);
        let over = |source: Pixel, under| source + color::scale(under, (!source >> 24) as u8);
        for kernels in SimdLevel::available().into_iter().map(Kernels::from) {
            for length in (1..20).chain([63, 64, 65, 127, 130, 200, 2049]) {
                let mut pixel = || {
                    Color::hex(random.u32(..))
                        .with_alpha(random.u8(..))
                        .to_pixel()
                };
                let under: Vec<Pixel> = (0..length).map(|_| pixel()).collect();
                let source: Vec<Pixel> = (0..length).map(|_| pixel()).collect();
                let coverage: Vec<u8> = source.iter().map(|pixel| (pixel >> 24) as u8).collect();
                let check = |run: &dyn Fn(Block<'_>), expected: &dyn Fn(usize) -> Pixel| {
                    let mut row = under.clone();
                    run(Block::from_row(&mut row));
                    assert_eq!(
                        row,
                        (0..length).map(expected).collect::<Vec<_>>(),
                        "{kernels:?}"
                    );
                };
                check(&|block| kernels.clear(block, source[0]), &|_| source[0]);
                check(&|block| kernels.fill(block, source[0]), &|x| {
                    over(source[0], under[x])
                });
                check(&|block| kernels.copy(block, texels(&source)), &|x| {
                    source[x]
                });
                check(&|block| kernels.over(block, texels(&source)), &|x| {
                    over(source[x], under[x])
                });
                check(
                    &|block| kernels.over_tinted(block, texels(&source), 0x8080_8080),
                    &|x| over(color::scale(source[x], 0x80), under[x]),
                );
                check(
                    &|block| kernels.mask(block, texels(&coverage), Color::WHITE),
                    &|x| over(coverage[x].pixel(), under[x]),
                );
            }
        }
    }
}
