//! A loose grid of several levels, for finding what is near.
//!
//! Each entry is in one cell: that of its top left corner, on the finest level whose cells are at
//! least twice its size. A search reaches up and left by the largest entry of each level. Only
//! chunks of 4x4 cells that hold something exist, so space that is empty or far away costs nothing.
//! The order of the results depends on history, so callers must not.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use crate::game::{Area, Body, Solidity};

const NONE: u32 = u32::MAX;
const FINEST_SHIFT: u32 = 2;

/// What is needed of a body to tell whether it meets another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Traits {
    pub planes: u16,
    pub meets: u16,
    pub blocks: bool,
    pub fixed: bool,
    pub one_way: bool,
    /// Whether its hitbox is just its bounds.
    pub plain: bool,
}

impl Traits {
    pub fn of(body: Option<&Body>, plain: bool) -> Self {
        body.map_or(
            Self {
                plain,
                ..Self::default()
            },
            |body| Self {
                planes: body.planes,
                meets: if body.solidity == Solidity::Ghost {
                    0
                } else {
                    body.meets
                },
                blocks: body.solidity == Solidity::Blocking,
                fixed: body.fixed,
                one_way: body.one_way,
                plain,
            },
        )
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.meets & other.planes != 0)
            & (other.meets & self.planes != 0)
            & !(self.fixed & other.fixed)
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(crate) struct Entry {
    pub bounds: Area,
    pub traits: Traits,
    next: u32,
    previous: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Address {
    space: u16,
    shift: u16,
    cell: IVec2,
}

#[derive(Clone, Debug)]
struct Level {
    shift: u16,
    /// The first entry of each cell.
    chunks: FxHashMap<[i32; 2], [u32; 16]>,
    /// At least the size of every entry.
    reach: Vec2,
}

/// Entries by index, in any number of separate spaces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    entries: Vec<Entry>,
    addresses: Vec<Option<Address>>,
    spaces: Vec<Vec<Level>>,
}

impl Grid {
    #[inline]
    pub fn entry(&self, index: usize) -> &Entry {
        &self.entries[index]
    }

    /// Adds an entry, or changes it.
    pub fn set(&mut self, index: usize, space: usize, bounds: Area, traits: Traits) {
        if index >= self.entries.len() {
            self.entries.resize(index + 1, Entry::default());
            self.addresses.resize(index + 1, None);
        }
        if space >= self.spaces.len() {
            self.spaces.resize(space + 1, Vec::new());
        }
        let side = (bounds.size().max_element() as u32).clamp(1, 1 << 28);
        let shift = (side.next_power_of_two().ilog2() + 1).max(FINEST_SHIFT) as u16;
        let address = Address {
            space: space as u16,
            shift,
            cell: cell_of(bounds.min, shift),
        };
        (self.entries[index].bounds, self.entries[index].traits) = (bounds, traits);
        if self.addresses[index] != Some(address) {
            self.remove(index);
            self.link(index, address);
        }
        // Moving it may round its size up.
        let level = level_of(&mut self.spaces, address);
        level.reach = level.reach.max(bounds.size() + 0.25);
    }

    /// Moves an entry that keeps its size.
    #[inline]
    pub fn shift(&mut self, index: usize, bounds: Area) {
        self.entries[index].bounds = bounds;
        let Some(address) = self.addresses[index] else {
            return;
        };
        let cell = cell_of(bounds.min, address.shift);
        if cell != address.cell {
            self.unlink(index, address);
            self.link(index, Address { cell, ..address });
        }
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(address) = self.addresses.get_mut(index).and_then(Option::take) {
            self.unlink(index, address);
            self.spaces[usize::from(address.space)].retain(|level| !level.chunks.is_empty());
        }
    }

    /// Gives `found` each entry that overlaps or touches `area`.
    #[inline]
    pub fn search(&self, space: usize, area: Area, mut found: impl FnMut(usize, &Entry)) {
        for level in self.spaces.get(space).into_iter().flatten() {
            let [first, last] =
                [area.min - level.reach, area.max].map(|point| cell_of(point, level.shift));
            let mut walk = |chunk: IVec2, heads: &[u32; 16]| {
                let from = (first - chunk * 4).max(IVec2::ZERO);
                let to = (last - chunk * 4).min(IVec2::splat(3)) + 1;
                for y in from.y..to.y {
                    for x in from.x..to.x {
                        let mut index = heads[(y * 4 + x) as usize % 16];
                        while let Some(entry) = self.entries.get(index as usize) {
                            if entry.bounds.intersects(area) {
                                found(index as usize, entry);
                            }
                            index = entry.next;
                        }
                    }
                }
            };
            let (from, to): (IVec2, IVec2) = (first >> 2, last >> 2);
            if (to - from + 1).as_i64vec2().element_product() > level.chunks.len() as i64 {
                level
                    .chunks
                    .iter()
                    .for_each(|(chunk, heads)| walk((*chunk).into(), heads));
                continue;
            }
            for y in from.y..to.y + 1 {
                for x in from.x..to.x + 1 {
                    if let Some(heads) = level.chunks.get(&[x, y]) {
                        walk(IVec2::new(x, y), heads);
                    }
                }
            }
        }
    }

    fn link(&mut self, index: usize, address: Address) {
        let (chunk, cell) = split(address.cell);
        let chunks = &mut level_of(&mut self.spaces, address).chunks;
        let head = &mut chunks.entry(chunk).or_insert([NONE; 16])[cell];
        let next = std::mem::replace(head, index as u32);
        (self.entries[index].previous, self.entries[index].next) = (NONE, next);
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = index as u32;
        }
        self.addresses[index] = Some(address);
    }

    fn unlink(&mut self, index: usize, address: Address) {
        let Entry { previous, next, .. } = self.entries[index];
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = previous;
        }
        if let Some(previous) = self.entries.get_mut(previous as usize) {
            previous.next = next;
            return;
        }
        let (chunk, cell) = split(address.cell);
        let chunks = &mut level_of(&mut self.spaces, address).chunks;
        if let Some(heads) = chunks.get_mut(&chunk) {
            heads[cell] = next;
            if *heads == [NONE; 16] {
                chunks.remove(&chunk);
            }
        }
    }
}

fn level_of(spaces: &mut [Vec<Level>], Address { space, shift, .. }: Address) -> &mut Level {
    let levels = &mut spaces[usize::from(space)];
    let place = levels
        .iter()
        .position(|level| level.shift == shift)
        .unwrap_or_else(|| {
            levels.push(Level {
                shift,
                chunks: FxHashMap::default(),
                reach: Vec2::ZERO,
            });
            levels.len() - 1
        });
    &mut levels[place]
}

/// Rounding towards zero is quicker than rounding down, and keeps the order, which is all that
/// matters here.
#[inline]
fn cell_of(point: Vec2, shift: u16) -> IVec2 {
    point.as_ivec2() >> shift
}

/// A cell's chunk, and its place there.
fn split(cell: IVec2) -> ([i32; 2], usize) {
    (
        [cell.x >> 2, cell.y >> 2],
        ((cell.y & 3) * 4 + (cell.x & 3)) as usize,
    )
}
