//! Box-filtered copies of a picture's regions, so that shrinking it does not skip pixels.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{Picture, Texels};
use crate::color::Pixel;
use crate::geometry::Rect;

/// What a copy costs beyond its pixels, counted in pixels.
const OVERHEAD: usize = 64;

/// The copies made so far. Together they take at most about the memory of the picture itself.
#[derive(Default)]
pub(super) struct Reductions(Mutex<Copies>);

#[derive(Default)]
struct Copies {
    by_key: FxHashMap<(Rect, [u32; 2]), Picture>,
    cost: usize,
}

impl Reductions {
    fn lock(&self) -> MutexGuard<'_, Copies> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, source: Texels<'_, Pixel>, region: Rect, halvings: [u32; 2]) -> Picture {
        let mut copies = self.lock();
        if let Some(copy) = copies.by_key.get(&(region, halvings)) {
            return copy.clone();
        }
        let size = [0, 1].map(|axis| region.size()[axis].div_ceil(1 << halvings[axis]));
        let mut pixels = vec![0; size[0] as usize * size[1] as usize];
        for (y, row) in pixels.chunks_mut(size[0] as usize).enumerate() {
            average_row(source.part(region), halvings, [0, y], row);
        }
        let cost = pixels.len() + OVERHEAD;
        if copies.cost + cost > source.values.len() + 16 * OVERHEAD {
            *copies = Copies::default();
        }
        let copy = Picture::from_valid(size, pixels);
        copies.cost += cost;
        copies.by_key.insert((region, halvings), copy.clone());
        copy
    }

    /// Brings the copies up to date after `changed` was rewritten.
    pub fn refresh(&self, source: Texels<'_, Pixel>, changed: Rect) {
        for (&(region, halvings), copy) in &mut self.lock().by_key {
            if !changed.intersects(region) {
                continue;
            }
            let [x, y] = halvings;
            let part = changed
                .intersection(region)
                .translated(-region.origin())
                .aligned([1 << x, 1 << y]);
            let boxes = Rect::from_edges(
                part.left >> x,
                part.top >> y,
                part.right >> x,
                part.bottom >> y,
            );
            copy.update(boxes, |y, row| {
                average_row(
                    source.part(region),
                    halvings,
                    [boxes.left as usize, y as usize],
                    row,
                );
            });
        }
    }
}

/// A clone is about to be changed, so it starts afresh.
impl Clone for Reductions {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Fills `out` with the averages of a row of boxes, starting with the box at `first`.
fn average_row(
    source: Texels<'_, Pixel>,
    halvings: [u32; 2],
    first: [usize; 2],
    out: &mut [Pixel],
) {
    let span = |axis: usize, index: usize| {
        index << halvings[axis]..((index + 1) << halvings[axis]).min(source.size[axis])
    };
    let rows = span(1, first[1]);
    for (average, index) in out.iter_mut().zip(first[0]..) {
        let columns = span(0, index);
        let mut sums = [0u64; 4];
        for y in rows.clone() {
            for pixel in &source.row(y)[columns.clone()] {
                for (sum, channel) in sums.iter_mut().zip(pixel.to_le_bytes()) {
                    *sum += u64::from(channel);
                }
            }
        }
        let count = (rows.len() * columns.len()) as u64;
        let mean = |sum: u64| match count.is_power_of_two() {
            true => (sum + count / 2) >> count.trailing_zeros(),
            false => (sum + count / 2) / count,
        };
        *average = u32::from_le_bytes(sums.map(|sum| mean(sum) as u8));
    }
}
