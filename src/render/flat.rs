//! Painting the flat colours at the back of a piece a row at a time.
//!
//! Backgrounds, panels and cards make runs of equal rows. Painting one row of each run and copying
//! it writes every pixel once, however deep they lie.

use super::gather::{Item, Step};
use crate::geometry::Rect;
use crate::raster::{Kernels, Surface};

/// A set of a draw list's items, by position.
pub(super) type Items = u128;

/// Smaller pieces stay in the first-level cache, where painting twice is cheap.
const FEWEST_PIXELS: u64 = 8192;

/// If it pays, paints the fills that have only other such fills behind them, and returns those.
/// Rows that they leave uncovered are cleared. Otherwise it paints nothing.
pub(super) fn paint_flat_base(
    kernels: Kernels,
    items: &[Item],
    surface: &mut Surface<'_>,
) -> Items {
    let area = surface.area;
    if area.area() < FEWEST_PIXELS
        || !(2..=Items::BITS as usize).contains(&items.len())
        || area.height() > Items::BITS as i32
    {
        return 0;
    }
    let (mut base, mut pixels): (Items, u64) = (0, 0);
    // A bit for each row that may differ from the one above.
    let mut changes: Items = 1;
    let (mut others, mut other_count) = ([Rect::EMPTY; Items::BITS as usize], 0);
    let mut end = items.len();
    while let Some(position) = end.checked_sub(1) {
        let Item { area: rect, step } = items[position];
        end = match step {
            Step::Fade { first, .. } | Step::Clip { first, .. } => first as usize,
            _ => position,
        };
        if matches!(step, Step::Fill(_))
            && !others[..other_count]
                .iter()
                .any(|other| other.intersects(rect))
        {
            base |= 1 << position;
            pixels += rect.area();
            let row = |y: i32| Items::checked_shl(1, (y - area.top) as u32).unwrap_or(0);
            changes |= row(rect.top) | row(rect.bottom);
        } else {
            others[other_count] = rect;
            other_count += 1;
        }
    }
    if pixels < area.area() * 3 / 2 || changes.count_ones() * 4 > area.height() as u32 {
        return 0;
    }

    let mut top = area.top;
    while top < area.bottom {
        let later_changes = changes >> (top - area.top) >> 1;
        let run = area.between(top, top + 1 + later_changes.trailing_zeros() as i32);
        let line = run.between(top, top + 1);
        kernels.clear(surface.block(line), 0);
        for (_, item) in items
            .iter()
            .enumerate()
            .rev()
            .filter(|(position, _)| base >> position & 1 == 1)
        {
            if let (Step::Fill(pixel), true) = (item.step, item.area.intersects(line)) {
                kernels.fill(surface.block(item.area.intersection(line)), pixel);
            }
        }
        kernels.repeat_first_row(surface.block(run));
        top = run.bottom;
    }
    base
}
