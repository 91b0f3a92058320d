//! A loose grid of several levels, for finding what is near.
//!
//! Each entry is in one cell: that of its top left corner, on the finest level whose cells are at
//! least twice its size. A search reaches up and left by the largest entry of each level. Only
//! chunks of 4x4 cells that hold something exist, so space that is empty or far away costs nothing.
//! A cell keeps its entries' bounds side by side in blocks, each of which is tested at once.
//! The order of the results depends on history, so callers must not.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::Outline;
use crate::game::{Area, Body, Solidity};

const NONE: u32 = u32::MAX;
const FINEST_SHIFT: u32 = 2;
const LANES: usize = 5;

/// What is needed of a body to tell whether it meets another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Traits {
    pub planes: u16,
    pub meets: u16,
    pub blocks: bool,
    pub fixed: bool,
    pub one_way: bool,
    pub outline: Outline,
}

impl Traits {
    pub fn of(body: Option<&Body>, outline: Outline) -> Self {
        body.map_or(
            Self {
                outline,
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
                outline,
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

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub index: usize,
    pub bounds: Area,
    pub traits: Traits,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Address {
    space: u16,
    shift: u16,
    cell: IVec2,
}

/// Where an entry is kept.
#[derive(Clone, Copy, Debug)]
struct Seat {
    address: Address,
    block: u32,
    lane: u32,
}

/// Some of a cell's entries. A free lane has NaN for its bounds, which meet nothing.
#[derive(Clone, Copy, Debug)]
#[repr(align(128))]
struct Block {
    /// The lefts, tops, rights and bottoms.
    edges: [[f32; LANES]; 4],
    indices: [u32; LANES],
    next: u32,
}

impl Block {
    const EMPTY: Self = Self {
        edges: [[f32::NAN; LANES]; 4],
        indices: [NONE; LANES],
        next: NONE,
    };

    #[inline]
    fn bounds(&self, lane: usize) -> Area {
        let [left, top, right, bottom] = &self.edges;
        Area {
            min: Vec2::new(left[lane], top[lane]),
            max: Vec2::new(right[lane], bottom[lane]),
        }
    }

    #[inline]
    fn set_bounds(&mut self, lane: usize, Area { min, max }: Area) {
        for (edges, edge) in self.edges.iter_mut().zip([min.x, min.y, max.x, max.y]) {
            edges[lane] = edge;
        }
    }

    /// A bit for each lane that meets `area`.
    #[inline]
    fn meeting(&self, area: Area) -> u32 {
        (0..LANES).fold(0, |lanes, lane| {
            lanes | u32::from(self.bounds(lane).intersects(area)) << lane
        })
    }
}

#[derive(Clone, Debug)]
struct Level {
    shift: u16,
    /// The first block of each cell.
    chunks: FxHashMap<[i32; 2], [u32; 16]>,
    /// At least the size of every entry.
    reach: Vec2,
}

impl Level {
    /// The first blocks of the cells at the corners of a span, each once.
    #[inline]
    fn corner_heads(&self, first: IVec2, last: IVec2) -> [u32; 4] {
        let cells = [first, first.with_x(last.x), first.with_y(last.y), last];
        let wanted = [
            true,
            first.x != last.x,
            first.y != last.y,
            first.cmpne(last).all(),
        ];
        std::array::from_fn(|corner| {
            let (chunk, cell) = split(cells[corner]);
            let head = self.chunks.get(&chunk).map_or(NONE, |heads| heads[cell]);
            if wanted[corner] { head } else { NONE }
        })
    }

    /// The first and last cells that may hold something in `area`.
    #[inline]
    fn span(&self, area: Area) -> [IVec2; 2] {
        [area.min - self.reach, area.max].map(|point| cell_of(point, self.shift))
    }
}

/// Entries by index, in any number of separate spaces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Grid {
    traits: Vec<Traits>,
    seats: Vec<Option<Seat>>,
    blocks: Vec<Block>,
    free_blocks: Vec<u32>,
    spaces: Vec<Vec<Level>>,
}

impl Grid {
    #[inline]
    pub fn traits(&self, index: usize) -> Traits {
        self.traits[index]
    }

    pub fn bounds(&self, index: usize) -> Option<Area> {
        self.seats[index].map(|seat| self.blocks[seat.block as usize].bounds(seat.lane as usize))
    }

    /// Adds an entry, or changes it.
    pub fn set(&mut self, index: usize, space: usize, bounds: Area, traits: Traits) {
        if index >= self.seats.len() {
            self.traits.resize(index + 1, Traits::default());
            self.seats.resize(index + 1, None);
        }
        if space >= self.spaces.len() {
            self.spaces.resize(space + 1, Vec::new());
        }
        let side = (bounds.size().max_element().ceil() as u32).clamp(1, 1 << 28);
        let shift = (side.next_power_of_two().ilog2() + 1).max(FINEST_SHIFT) as u16;
        let address = Address {
            space: space as u16,
            shift,
            cell: cell_of(bounds.min, shift),
        };
        self.traits[index] = traits;
        if self.seats[index].is_none_or(|seat| seat.address != address) {
            self.remove(index);
            self.seat(index, address);
        }
        self.shift(index, bounds);
        // Moving it may round its size up.
        let level = level_of(&mut self.spaces, address);
        level.reach = level.reach.max(bounds.size() + 0.25);
    }

    /// Moves an entry that keeps its size.
    #[inline]
    pub fn shift(&mut self, index: usize, bounds: Area) {
        let Some(mut seat) = self.seats[index] else {
            return;
        };
        let cell = cell_of(bounds.min, seat.address.shift);
        if cell != seat.address.cell {
            self.vacate(seat);
            seat = self.seat(
                index,
                Address {
                    cell,
                    ..seat.address
                },
            );
        }
        self.blocks[seat.block as usize].set_bounds(seat.lane as usize, bounds);
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(seat) = self.seats.get_mut(index).and_then(Option::take) {
            self.vacate(seat);
            self.spaces[usize::from(seat.address.space)].retain(|level| !level.chunks.is_empty());
        }
    }

    /// Gives `found` each entry that overlaps or touches `area`.
    #[inline]
    pub fn search(&self, space: usize, area: Area, mut found: impl FnMut(Entry)) {
        self.each_cell(space, area, |mut next| {
            while let Some(block) = self.blocks.get(next as usize) {
                let mut lanes = block.meeting(area);
                while lanes != 0 {
                    let lane = lanes.trailing_zeros() as usize;
                    let index = block.indices[lane] as usize;
                    found(Entry {
                        index,
                        bounds: block.bounds(lane),
                        traits: self.traits[index],
                    });
                    lanes &= lanes - 1;
                }
                next = block.next;
            }
        });
    }

    /// Reads blocks, only to have them in the cache. These reads do not wait for one another, as
    /// they would behind the branches of a search.
    #[inline]
    fn fetch(&self, blocks: &[u32]) {
        let read = |block: &u32| self.blocks.get(*block as usize).unwrap_or(&Block::EMPTY);
        std::hint::black_box(blocks.iter().map(read).fold(0, |sum, block| {
            sum ^ block.next ^ block.edges[0][0].to_bits()
        }));
    }

    /// Gives the first block of each cell that may hold something in `area`.
    #[inline]
    fn each_cell(&self, space: usize, area: Area, mut visit: impl FnMut(u32)) {
        for level in self.spaces.get(space).into_iter().flatten() {
            let [first, last] = level.span(area);
            let (from, to): (IVec2, IVec2) = (first >> 2, last >> 2);
            if (last - first).max_element() <= 1 {
                // The usual case.
                let heads = level.corner_heads(first, last);
                self.fetch(&heads);
                heads.into_iter().for_each(&mut visit);
                continue;
            }
            let mut walk = |chunk: IVec2, heads: &[u32; 16]| {
                let from = (first - chunk * 4).max(IVec2::ZERO);
                let to = (last - chunk * 4).min(IVec2::splat(3)) + 1;
                for y in from.y..to.y {
                    (from.x..to.x).for_each(|x| visit(heads[(y * 4 + x) as usize]));
                }
            };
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

    /// Finds an entry a lane in a cell.
    fn seat(&mut self, index: usize, address: Address) -> Seat {
        let (chunk, cell) = split(address.cell);
        let chunks = &mut level_of(&mut self.spaces, address).chunks;
        let head = &mut chunks.entry(chunk).or_insert([NONE; 16])[cell];
        let chain = std::iter::successors(Some(*head), |block| {
            Some(self.blocks.get(*block as usize)?.next)
        });
        // A pile is not searched to its end for a gap.
        let gap = chain.take(4).find_map(|block| {
            let indices = self.blocks.get(block as usize)?.indices;
            Some((block, indices.iter().position(|index| *index == NONE)?))
        });
        let (block, lane) = gap.unwrap_or_else(|| {
            let block = self.free_blocks.pop().unwrap_or_else(|| {
                self.blocks.push(Block::EMPTY);
                self.blocks.len() as u32 - 1
            });
            self.blocks[block as usize].next = std::mem::replace(head, block);
            (block, 0)
        });
        self.blocks[block as usize].indices[lane] = index as u32;
        *self.seats[index].insert(Seat {
            address,
            block,
            lane: lane as u32,
        })
    }

    fn vacate(&mut self, seat: Seat) {
        let block = &mut self.blocks[seat.block as usize];
        block.indices[seat.lane as usize] = NONE;
        block.set_bounds(seat.lane as usize, Block::EMPTY.bounds(0));
        if block.indices != Block::EMPTY.indices {
            return;
        }
        let after = block.next;
        self.free_blocks.push(seat.block);
        let (chunk, cell) = split(seat.address.cell);
        let chunks = &mut level_of(&mut self.spaces, seat.address).chunks;
        let Some(heads) = chunks.get_mut(&chunk) else {
            return;
        };
        let mut link = &mut heads[cell];
        while *link != seat.block {
            let block = *link as usize;
            link = &mut self.blocks[block].next;
        }
        *link = after;
        if *heads == [NONE; 16] {
            chunks.remove(&chunk);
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
