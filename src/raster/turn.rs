//! Kernels that rotate and mirror a block of pixels.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u32x4};

use super::{Block, Kernels};
use crate::color::Pixel;
use crate::image::Texels;

impl Kernels {
    /// Fills `block` with `source`, whose axes are swapped if `transpose`, and which is then
    /// mirrored along each axis that `flip` names.
    pub fn turn(
        self,
        block: Block<'_>,
        source: Texels<'_, Pixel>,
        transpose: bool,
        flip: [bool; 2],
    ) {
        dispatch!(self.0, simd => turn(simd, block, source, transpose, flip));
    }
}

#[inline(always)]
fn turn<S: Simd>(
    simd: S,
    mut block: Block<'_>,
    source: Texels<'_, Pixel>,
    transpose: bool,
    flip: [bool; 2],
) {
    let size = block.size;
    // Where a run of `length` pixels that starts at `start` on one of the block's axes comes from.
    let from = |axis: usize, start: usize, length: usize| {
        if flip[axis] {
            size[axis] - start - length
        } else {
            start
        }
    };
    if size[0] < 4 || size[1] < 4 {
        for y in 0..size[1] {
            for (x, pixel) in block.row(y).iter_mut().enumerate() {
                let (x, y) = (from(0, x, 1), from(1, y, 1));
                *pixel = if transpose {
                    source.row(x)[y]
                } else {
                    source.row(y)[x]
                };
            }
        }
        return;
    }
    // Squares of four; the last on each axis overlaps its neighbour.
    let starts =
        |axis: usize| (0..size[axis].div_ceil(4)).map(move |index| (index * 4).min(size[axis] - 4));
    for y in starts(1) {
        for x in starts(0) {
            let (across, down) = (from(0, x, 4), from(1, y, 4));
            let corner = if transpose {
                across * source.stride + down
            } else {
                down * source.stride + across
            };
            let load = |row: usize| {
                u32x4::from_slice(simd, &source.values[corner + row * source.stride..][..4])
            };
            let mut rows = [load(0), load(1), load(2), load(3)];
            if transpose {
                let ((a, b), (c, d)) = (rows[0].interleave(rows[2]), rows[1].interleave(rows[3]));
                ((rows[0], rows[1]), (rows[2], rows[3])) = (a.interleave(c), b.interleave(d));
            }
            for (index, row) in rows.into_iter().enumerate() {
                let start = (y + if flip[1] { 3 - index } else { index }) * block.stride + x;
                if flip[0] { row.reverse() } else { row }
                    .store_slice(&mut block.pixels[start..][..4]);
            }
        }
    }
}
