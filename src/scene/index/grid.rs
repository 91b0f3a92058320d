//! A loose grid with several cell sizes.
//!
//! An entry goes on the level whose cells are at least its size, chosen for each axis so that long
//! thin nodes get long thin cells, and there into the cell of its top left corner. All cells' lists
//! share one slab, so moving nodes allocates nothing.

use rustc_hash::FxHashMap;

use super::{Entry, Kind, Search};
use crate::geometry::Rect;

/// The smallest cells are 64 pixels wide, and each level's are four times the last's.
const SMALLEST_SHIFT: u32 = 6;
/// An edit that would shift more entries than this is put off, once the batch's allowance is gone.
const CHEAP_SHIFT: usize = 128;

#[derive(Default)]
pub(super) struct Grid {
    levels: Vec<Level>,
    cells: FxHashMap<u64, Cell>,
    slab: Vec<Entry>,
    len: usize,
    /// The most entries that memory has been set aside for.
    provided: usize,
    /// Cells with edits that were put off.
    untidy: Vec<u64>,
    /// Entries shifted by dear edits in this batch.
    shifted: usize,
}

struct Level {
    shifts: [u32; 2],
    count: usize,
    /// The largest width and height, and the box of the top left corners, since it was empty.
    reach: [i32; 2],
    corners: Rect,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    start: u32,
    len: u32,
    capacity: u32,
    /// While the cell is untidy: how many entries at its start are in order.
    sorted: Option<u32>,
}

impl Cell {
    #[inline]
    fn range(&self) -> std::ops::Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

#[inline]
fn shifts_of(bounds: Rect) -> [u32; 2] {
    let shift = |side: i32| ((side - 1) | 63).ilog2().div_ceil(2) * 2;
    debug_assert_eq!(shift(1), SMALLEST_SHIFT);
    [
        shift(bounds.right - bounds.left),
        shift(bounds.bottom - bounds.top),
    ]
}

#[inline]
fn cell_key(shifts: [u32; 2], column: i32, row: i32) -> u64 {
    let field = |value: i32| u64::from(value as u32 & 0x3ff_ffff);
    u64::from(shifts[0]) << 58 | u64::from(shifts[1]) << 52 | field(row) << 26 | field(column)
}

#[inline]
fn key_of(bounds: Rect) -> u64 {
    let shifts = shifts_of(bounds);
    cell_key(shifts, bounds.left >> shifts[0], bounds.top >> shifts[1])
}

/// The room that a list gets when the slab is packed.
fn roomy(len: u32) -> u32 {
    len + len / 4 + 1
}

impl Grid {
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn replace(&mut self, old: Option<&Entry>, new: Option<&Entry>) {
        if let Some(old) = old {
            let key = key_of(old.bounds);
            let position = self.position(key, old);
            if let Some(new) = new.filter(|new| new.key == old.key && key_of(new.bounds) == key) {
                self.level(new.bounds).include(new.bounds);
                self.slab[position] = *new;
                return;
            }
            self.level(old.bounds).count -= 1;
            self.remove(key, position);
        }
        if let Some(new) = new {
            let level = self.level(new.bounds);
            if level.count == 0 {
                (level.reach, level.corners) = ([0; 2], Rect::EMPTY);
            }
            level.count += 1;
            level.include(new.bounds);
            self.insert(new);
        }
    }

    #[inline]
    fn level(&mut self, bounds: Rect) -> &mut Level {
        let shifts = shifts_of(bounds);
        let position = self
            .levels
            .iter()
            .position(|level| level.shifts == shifts)
            .unwrap_or_else(|| {
                self.levels.push(Level {
                    shifts,
                    count: 0,
                    reach: [0; 2],
                    corners: Rect::EMPTY,
                });
                self.levels.len() - 1
            });
        &mut self.levels[position]
    }

    /// Where in the slab an entry is.
    #[inline]
    fn position(&self, key: u64, wanted: &Entry) -> usize {
        let cell = self.cells[&key];
        let list = &self.slab[cell.range()];
        let sorted = cell.sorted.unwrap_or(cell.len) as usize;
        let is_it = |entry: &Entry| entry.node() == wanted.node() && entry.kind() != Kind::Gone;
        let guess = list[..sorted].partition_point(|entry| entry.order() < wanted.order());
        let found = if list.get(guess).is_some_and(is_it) {
            Some(guess)
        } else {
            list.iter().rposition(is_it)
        };
        cell.start as usize + found.expect("a shown node is in its parent's index")
    }

    /// Whether to shift `count` entries of a cell now. If not, the cell becomes untidy, so that
    /// many edits of one crowded cell cost one sort.
    #[inline]
    fn may_shift(
        cell: &mut Cell,
        key: u64,
        count: usize,
        shifted: &mut usize,
        untidy: &mut Vec<u64>,
    ) -> bool {
        if cell.sorted.is_none() && count > CHEAP_SHIFT {
            *shifted += count;
            if *shifted > 32 * cell.len as usize {
                cell.sorted = Some(cell.len);
                untidy.push(key);
            }
        }
        cell.sorted.is_none()
    }

    fn remove(&mut self, key: u64, position: usize) {
        self.len -= 1;
        let cell = self.cells.get_mut(&key).expect("the entry was found in it");
        let behind = position + 1..cell.range().end;
        if Self::may_shift(cell, key, behind.len(), &mut self.shifted, &mut self.untidy) {
            self.slab.copy_within(behind, position);
            cell.len -= 1;
        } else {
            let entry = &mut self.slab[position];
            *entry = Entry::new(entry.node(), Kind::Gone, entry.bounds, entry.key, 0);
        }
    }

    fn insert(&mut self, entry: &Entry) {
        self.len += 1;
        let key = key_of(entry.bounds);
        let cell = match self.cells.get_mut(&key) {
            Some(cell) if cell.len < cell.capacity => cell,
            _ => {
                self.enlarge(key, entry);
                self.cells.get_mut(&key).expect("it was just given room")
            }
        };
        let mut position = cell.range().end;
        let list = &self.slab[cell.range()];
        if cell.sorted.is_none() && list.last().is_some_and(|last| last.order() > entry.order()) {
            let in_front = cell.start as usize
                + list.partition_point(|other| other.order() < entry.order())
                ..position;
            if Self::may_shift(
                cell,
                key,
                in_front.len(),
                &mut self.shifted,
                &mut self.untidy,
            ) {
                position = in_front.start;
                self.slab.copy_within(in_front, position + 1);
            }
        }
        self.slab[position] = *entry;
        cell.len += 1;
    }

    /// Moves a cell, which may be new, to a larger place at the end of the slab.
    fn enlarge(&mut self, key: u64, filler: &Entry) {
        let len = self.cells.get(&key).map_or(0, |cell| cell.len);
        let capacity = len + len / 2 + 2;
        let map_is_full = len == 0 && self.cells.len() == self.cells.capacity();
        if map_is_full || self.slab.len() + capacity as usize > self.slab.capacity() {
            self.pack();
            // Packing again is dear, so it must be a while off.
            let wanted = self.slab.len() / 8 + capacity as usize;
            if self.slab.capacity() - self.slab.len() < wanted {
                self.slab.reserve_exact(wanted * 4 + 64);
            }
            self.cells.reserve(self.cells.len() / 4 + 1);
        }
        let cell = self.cells.entry(key).or_default();
        let start = self.slab.len();
        self.slab.extend_from_within(cell.range());
        self.slab.resize(start + capacity as usize, *filler);
        (cell.start, cell.capacity) = (start as u32, capacity);
    }

    /// Drops empty cells and closes the gaps in the slab, in place.
    fn pack(&mut self) {
        self.cells.retain(|_, cell| cell.len > 0);
        let (mut from, mut to) = (0, 0);
        while from < self.slab.len() {
            // A list's first entry leads to its cell; anything else here is left over.
            match self.cells.get_mut(&key_of(self.slab[from].bounds)) {
                Some(cell) if cell.start as usize == from => {
                    self.slab.copy_within(cell.range(), to);
                    from += cell.capacity as usize;
                    (cell.start, cell.capacity) = (to as u32, cell.capacity.min(roomy(cell.len)));
                    to += cell.capacity as usize;
                }
                _ => from += 1,
            }
        }
        self.slab.truncate(to);
    }

    pub fn settle(&mut self) {
        self.shifted = 0;
        for key in self.untidy.drain(..) {
            let cell = self
                .cells
                .get_mut(&key)
                .expect("an untidy cell is not empty");
            let list = &mut self.slab[cell.range()];
            list.sort_unstable_by_key(|entry| (entry.kind() == Kind::Gone, entry.order()));
            cell.len = list.partition_point(|entry| entry.kind() != Kind::Gone) as u32;
            cell.sorted = None;
        }
        // Memory is set aside when nodes are added, so that moving them later needs none.
        if self.len > self.provided {
            self.provided = self.len + self.len / 16;
            let cells = self.provided.min(self.cells.len() * 2) + 16;
            let entries = (self.provided * 5 / 4 + cells) * 9 / 8 + 64;
            self.cells
                .reserve((cells * 5 / 4).saturating_sub(self.cells.len()));
            self.slab
                .reserve_exact(entries.saturating_sub(self.slab.len()));
        }
    }

    #[inline]
    pub fn search(&self, search: &mut Search<impl FnMut(&Entry) -> u64>) {
        let core = search.core;
        for level in self.levels.iter().filter(|level| level.count > 0) {
            // Where the corner of an entry that contains the core can be.
            let corners = Rect::from_edges(
                core.right - level.reach[0],
                core.bottom - level.reach[1],
                core.left + 1,
                core.top + 1,
            )
            .intersection(level.corners);
            if corners.is_empty() {
                continue;
            }
            let [x, y] = level.shifts;
            let cells = Rect::from_edges(
                corners.left >> x,
                corners.top >> y,
                ((corners.right - 1) >> x) + 1,
                ((corners.bottom - 1) >> y) + 1,
            );
            if cells.area() > self.cells.len() as u64 {
                let on_level = |key: u64| key >> 52 == cell_key(level.shifts, 0, 0) >> 52;
                for (_, cell) in self.cells.iter().filter(|(key, _)| on_level(**key)) {
                    search.list(&self.slab[cell.range()]);
                }
                continue;
            }
            for row in cells.top..cells.bottom {
                for column in cells.left..cells.right {
                    if let Some(cell) = self.cells.get(&cell_key(level.shifts, column, row)) {
                        search.list(&self.slab[cell.range()]);
                    }
                }
            }
        }
    }
}

impl Level {
    #[inline]
    fn include(&mut self, bounds: Rect) {
        self.reach = [
            self.reach[0].max(bounds.right - bounds.left),
            self.reach[1].max(bounds.bottom - bounds.top),
        ];
        self.corners = self.corners.union(Rect::from_edges(
            bounds.left,
            bounds.top,
            bounds.left + 1,
            bounds.top + 1,
        ));
    }
}

#[cfg(test)]
mod tests {
    use super::super::Index;
    use super::*;

    #[test]
    fn searches_find_what_a_plain_scan_finds_through_any_edits() {
        let mut random = fastrand::Rng::with_seed(3);
        for spread in [10, 600, 100_000] {
            let mut index = Index::default();
            let mut model: Vec<Option<Entry>> = vec![None; 900];
            let rect = |random: &mut fastrand::Rng| {
                let [width, height] = [(); 2].map(|()| {
                    if random.u8(..) < 30 {
                        random.i32(1..3000)
                    } else {
                        random.i32(1..40)
                    }
                });
                Rect::new(
                    random.i32(-spread..spread),
                    random.i32(-spread..spread),
                    width,
                    height,
                )
            };
            for _ in 0..60 {
                for _ in 0..random.usize(1..1200) {
                    let node = random.usize(..model.len());
                    let key = model[node]
                        .filter(|_| random.bool())
                        .map_or(random.u64(..5000), |old| old.key);
                    let new = (random.u8(..) < 220)
                        .then(|| Entry::new(node as u32, Kind::Drawn, rect(&mut random), key, 0));
                    index.replace(model[node].as_ref(), new.as_ref());
                    model[node] = new;
                }
                index.settle();
                let (area, floor) = (rect(&mut random).inflated(spread / 3), random.u64(..3000));
                let mut found = Vec::new();
                index.search(area, floor, |entry| {
                    found.push(*entry);
                    0
                });
                found.sort_by_key(Entry::node);
                let wanted = model
                    .iter()
                    .flatten()
                    .filter(|entry| entry.bounds.intersects(area) && entry.key >= floor);
                assert_eq!(found, wanted.copied().collect::<Vec<_>>());
                assert!(
                    model
                        .iter()
                        .flatten()
                        .all(|entry| index.extent().contains(entry.bounds))
                );
            }
        }
    }
}
