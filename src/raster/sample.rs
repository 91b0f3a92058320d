//! Kernels that read a picture along a line.
//!
//! Positions are 32.32 fixed point, stepped exactly from an anchor that does not depend on the
//! clip. They are clamped to the source, so neighbours in a sprite sheet never bleed in.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x8, u64x4};
use glam::DVec2;

use super::lanes::{Channels, LANES, Pixels, Texel, lerp};
use super::{Filter, Kernels};
use crate::color::Pixel;
use crate::image::Texels;

/// Pixels are sampled this many at a time, in passes that each vectorise.
const BATCH: usize = 64;
const ONE: i64 = 1 << 32;

/// Rows that a canvas reuses from one draw to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(super) samples: Vec<Pixel>,
    pub(super) stretcher: Stretcher,
    /// Masks that shapes share, by all that their values depend on.
    #[cfg(feature = "shapes")]
    pub masks: super::Recent<[u32; 7], std::sync::Arc<crate::image::Mask>, { 1 << 20 }>,
}

/// Evenly spaced positions in a source.
#[derive(Clone, Copy)]
pub(super) struct Line {
    start: [i64; 2],
    step: [i64; 2],
}

impl Line {
    /// The line through `anchor`, starting `skipped` steps after it.
    #[inline]
    pub fn new(anchor: DVec2, step: DVec2, skipped: i32) -> Self {
        let fixed = |point: DVec2| point.to_array().map(|value| (value * ONE as f64) as i64);
        Self {
            start: fixed(anchor),
            step: fixed(step),
        }
        .skip(skipped.into())
    }

    #[inline(always)]
    fn skip(self, steps: i64) -> Self {
        let start =
            [0, 1].map(|axis| self.start[axis].wrapping_add(self.step[axis].wrapping_mul(steps)));
        Self { start, ..self }
    }

    /// The whole position after `steps`.
    #[inline]
    pub fn whole(self, steps: usize) -> [i32; 2] {
        self.skip(steps as i64)
            .start
            .map(|position| (position >> 32) as i32)
    }

    /// One coordinate of the next positions in 24.8 fixed point, within `0..=last`.
    #[inline(always)]
    fn coordinates<S: Simd>(self, simd: S, axis: usize, last: usize) -> Coordinates<S> {
        let step = self.step[axis] as u64;
        let first = u64x4::from_fn(simd, |lane| {
            (self.start[axis] as u64).wrapping_add(step.wrapping_mul(lane as u64))
        });
        Coordinates {
            next: [first, first + step.wrapping_mul(4)],
            step: step.wrapping_mul(LANES as u64),
            last: (last << 8) as i32,
        }
    }
}

struct Coordinates<S: Simd> {
    next: [u64x4<S>; 2],
    step: u64,
    last: i32,
}

impl<S: Simd> Coordinates<S> {
    #[inline(always)]
    fn next(&mut self) -> u32x8<S> {
        let [low, high] = self.next;
        self.next = [low + self.step, high + self.step];
        (low >> 24)
            .narrow(high >> 24)
            .cast_signed()
            .max(0)
            .min(self.last)
            .cast_unsigned()
    }
}

impl Kernels {
    /// Fills `out` with samples of `source` along `line`, whose positions are of texel corners.
    pub(super) fn sample<T: Texel>(
        self,
        source: Texels<'_, T>,
        filter: Filter,
        mut line: Line,
        out: &mut [Pixel],
        level: Option<&mut Stretcher>,
    ) {
        if filter == Filter::Bilinear {
            // Texel centres lie at halves; the rest rounds the position to 8 bits.
            line.start = line
                .start
                .map(|position| position.wrapping_sub(ONE / 2 - ONE / 512));
        }
        match (level, filter) {
            (Some(stretcher), _) => {
                dispatch!(self.0, simd => stretcher.sample(simd, source, filter, line, out))
            }
            (None, Filter::Nearest) => dispatch!(self.0, simd => nearest(simd, source, line, out)),
            (None, Filter::Bilinear) => {
                dispatch!(self.0, simd => bilinear(simd, source, line, out))
            }
        }
    }
}

/// The fraction of each 24.8 coordinate, as a weight for both channels of its pixel.
#[inline(always)]
fn weights<S: Simd>(coordinates: u32x8<S>) -> Channels<S> {
    let fraction = coordinates & 0xff;
    (fraction | (fraction << 16)).bitcast()
}

/// A texel and its right-hand neighbour.
#[inline(always)]
fn pair<T: Texel>(values: &[T], index: u32) -> [Pixel; 2] {
    let pair = &values[index as usize..index as usize + 2];
    [pair[0].pixel(), pair[1].pixel()]
}

/// The left and the right pixels of the `chunk`th eight pairs.
#[inline(always)]
fn unzip<S: Simd>(simd: S, pairs: &[[Pixel; 2]; BATCH], chunk: usize) -> (Pixels<S>, Pixels<S>) {
    let halves = pairs.as_flattened().as_chunks::<LANES>().0;
    Pixel::load(simd, &halves[chunk * 2]).deinterleave(Pixel::load(simd, &halves[chunk * 2 + 1]))
}

/// Stores the `chunk`th eight pixels of a batch, or as many as it has room for.
#[inline(always)]
fn store<S: Simd>(pixels: Pixels<S>, batch: &mut [Pixel], chunk: usize) {
    let rest = &mut batch[chunk * LANES..];
    match rest.first_chunk_mut() {
        Some(whole) => pixels.store_array(whole),
        None => rest.copy_from_slice(&pixels.as_slice()[..rest.len()]),
    }
}

#[inline(always)]
fn nearest<S: Simd, T: Texel>(simd: S, source: Texels<'_, T>, line: Line, out: &mut [Pixel]) {
    let mut xs = line.coordinates(simd, 0, source.size[0] - 1);
    let mut ys = line.coordinates(simd, 1, source.size[1] - 1);
    for chunk in out.chunks_mut(LANES) {
        let indices = (ys.next() >> 8) * source.stride as u32 + (xs.next() >> 8);
        for (pixel, index) in chunk.iter_mut().zip(indices.to_array()) {
            *pixel = source.values[index as usize].pixel();
        }
    }
}

#[inline(always)]
fn bilinear<S: Simd, T: Texel>(simd: S, source: Texels<'_, T>, line: Line, out: &mut [Pixel]) {
    let last_row = source.size[1] - 1;
    let mut xs = line.coordinates(simd, 0, source.size[0] - 1);
    let mut ys = line.coordinates(simd, 1, last_row);
    let mut fractions = [[Channels::splat(simd, 0); 2]; BATCH / LANES];
    let (mut upper, mut lower) = ([[0; 2]; BATCH], [[0; 2]; BATCH]);
    for batch in out.chunks_mut(BATCH) {
        let chunks = batch.len().div_ceil(LANES);
        for (chunk, fractions) in fractions.iter_mut().enumerate().take(chunks) {
            let (x, y) = (xs.next(), ys.next());
            *fractions = [weights(x), weights(y)];
            let above = (y >> 8) * source.stride as u32 + (x >> 8);
            let below = ((y >> 8) + 1).min(last_row as u32) * source.stride as u32 + (x >> 8);
            for lane in 0..LANES {
                upper[chunk * LANES + lane] = pair(source.values, above[lane]);
                lower[chunk * LANES + lane] = pair(source.values, below[lane]);
            }
        }
        for (chunk, &[across, down]) in fractions.iter().enumerate().take(chunks) {
            let (upper, lower) = (unzip(simd, &upper, chunk), unzip(simd, &lower, chunk));
            let (left, right) = (lerp(upper.0, lower.0, down), lerp(upper.1, lower.1, down));
            store(lerp(left, right, across), batch, chunk);
        }
    }
}

/// Sampling for a draw whose rows all read the same columns. Those are worked out once, and each
/// row of the source is stretched once, however many rows of the screen show it.
#[derive(Default)]
pub(super) struct Stretcher {
    /// The 24.8 column of each sample.
    columns: Vec<[u32; LANES]>,
    /// The last even and the last odd row of the source, stretched.
    rows: [(Option<usize>, Vec<Pixel>); 2],
}

impl Stretcher {
    /// Forgets the last draw.
    pub fn reset(&mut self) {
        self.columns.clear();
        self.rows.iter_mut().for_each(|row| row.0 = None);
    }

    #[inline(always)]
    fn sample<S: Simd, T: Texel>(
        &mut self,
        simd: S,
        source: Texels<'_, T>,
        filter: Filter,
        line: Line,
        out: &mut [Pixel],
    ) {
        if self.columns.is_empty() {
            let mut xs = line.coordinates(simd, 0, source.size[0] - 1);
            for _ in 0..out.len().div_ceil(LANES) {
                self.columns.push(xs.next().to_array());
            }
        }
        let y = line.coordinates(simd, 1, source.size[1] - 1).next();
        let (upper, down) = (y[0] as usize >> 8, weights(y));
        let lower = upper + usize::from(filter == Filter::Bilinear && y[0] & 0xff > 0);
        for row in upper..=lower {
            let (held, pixels) = &mut self.rows[row % 2];
            if held.replace(row) != Some(row) {
                pixels.resize(self.columns.len() * LANES, 0);
                stretch_row(
                    simd,
                    &source.values[row * source.stride..],
                    filter,
                    &self.columns,
                    pixels,
                );
            }
        }
        let [uppers, lowers] =
            [upper, lower].map(|row| self.rows[row % 2].1.as_chunks::<LANES>().0);
        for (chunk, (above, below)) in uppers.iter().zip(lowers).enumerate() {
            let (above, below) = (Pixel::load(simd, above), Pixel::load(simd, below));
            store(
                if lower > upper {
                    lerp(above, below, down)
                } else {
                    above
                },
                out,
                chunk,
            );
        }
    }
}

#[inline(always)]
fn stretch_row<S: Simd, T: Texel>(
    simd: S,
    row: &[T],
    filter: Filter,
    columns: &[[u32; LANES]],
    out: &mut [Pixel],
) {
    if filter == Filter::Nearest {
        for (pixel, column) in out.iter_mut().zip(columns.as_flattened()) {
            *pixel = row[*column as usize >> 8].pixel();
        }
        return;
    }
    let mut pairs = [[0; 2]; BATCH];
    for (batch, columns) in out.chunks_mut(BATCH).zip(columns.chunks(BATCH / LANES)) {
        for (pairs, columns) in pairs.as_chunks_mut::<LANES>().0.iter_mut().zip(columns) {
            for lane in 0..LANES {
                pairs[lane] = pair(row, columns[lane] >> 8);
            }
        }
        for (chunk, (pixels, columns)) in
            batch.as_chunks_mut().0.iter_mut().zip(columns).enumerate()
        {
            let (left, right) = unzip(simd, &pairs, chunk);
            lerp(left, right, weights(Pixel::load(simd, columns))).store_array(pixels);
        }
    }
}
