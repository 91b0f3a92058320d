//! The yardstick for painted pixels: the union of the changed items' old and new bounds.

use crate::workload::{Change, Item, SCREEN, Workload};

/// Adds up that union over the first `frames` frames.
pub fn changed_pixels(workload: &Workload, frames: usize) -> u64 {
    let mut items = workload.items.clone();
    let mut script = workload.script();
    let mut changes = Vec::new();
    let mut covered = vec![false; (SCREEN[0] * SCREEN[1]) as usize];
    let mut total = 0;
    for _ in 0..frames {
        script.next_frame(&mut changes);
        covered.fill(false);
        for &change in &changes {
            match change {
                Change::Move { item, position } => {
                    cover(&mut covered, &items, item);
                    items[item].position = position;
                    cover(&mut covered, &items, item);
                }
                Change::SetText { item, .. }
                | Change::SetColor { item, .. }
                | Change::SetGauge { item, .. }
                | Change::Scroll { item, .. } => cover(&mut covered, &items, item),
                Change::RepaintAll => covered.fill(true),
            }
        }
        total += covered.iter().filter(|&&pixel| pixel).count() as u64;
    }
    total
}

/// Marks an item's bounds. Items that change lie wholly on the screen, and in no scrolled view.
fn cover(covered: &mut [bool], items: &[Item], item: usize) {
    let lineage = std::iter::successors(Some(item), |&index| items[index].parent);
    let [left, top] = lineage.fold([0, 0], |[x, y], index| {
        [x + items[index].position[0], y + items[index].position[1]]
    });
    let [width, height] = items[item].size.map(|extent| extent as usize);
    let rows = covered.chunks_mut(SCREEN[0] as usize);
    for row in rows.skip(top as usize).take(height) {
        row[left as usize..][..width].fill(true);
    }
}
