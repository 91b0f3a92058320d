//! One compound's children by place, in the compound's own coordinates.
//!
//! A few children are one list; more go in a [`Grid`] of lists. Every list is sorted from back to
//! front, so a search that has found something opaque never looks behind it.

mod grid;

use self::grid::Grid;
use crate::color::Pixel;
use crate::geometry::Rect;

/// The most children that are kept in one list.
const FEW: usize = 24;
const KIND_SHIFT: u32 = 29;

/// What painting needs to know of a node before it looks at it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An upright colour: the entry holds its pixel.
    Solid,
    /// Any other colour, or a component with no opaque part.
    Drawn,
    /// A component with an opaque part.
    Covering,
    Compound,
    Empty,
    /// A removed entry that its list has yet to close up.
    Gone,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub bounds: Rect,
    /// Higher is in front.
    pub key: u64,
    node_and_kind: u32,
    pub pixel: Pixel,
}

impl Entry {
    #[inline]
    pub(super) fn new(node: u32, kind: Kind, bounds: Rect, key: u64, pixel: Pixel) -> Self {
        Self {
            bounds,
            key,
            node_and_kind: node | (kind as u32) << KIND_SHIFT,
            pixel,
        }
    }

    #[inline]
    pub fn node(&self) -> u32 {
        self.node_and_kind & ((1 << KIND_SHIFT) - 1)
    }

    #[inline]
    pub fn kind(&self) -> Kind {
        match self.node_and_kind >> KIND_SHIFT {
            0 => Kind::Solid,
            1 => Kind::Drawn,
            2 => Kind::Covering,
            3 => Kind::Compound,
            4 => Kind::Empty,
            _ => Kind::Gone,
        }
    }

    /// Only solid entries have a pixel.
    #[inline]
    pub fn is_opaque_solid(&self) -> bool {
        self.pixel >> 24 == 255
    }

    /// Whether it might hide something.
    #[inline]
    pub fn may_cover(&self) -> bool {
        self.is_opaque_solid() || matches!(self.kind(), Kind::Covering | Kind::Compound)
    }

    /// Keys can be equal for a moment while siblings are renumbered.
    #[inline]
    fn order(&self) -> (u64, u32) {
        (self.key, self.node())
    }
}

#[derive(Default)]
pub(crate) struct Index {
    /// All the entries, until there is a grid.
    list: Vec<Entry>,
    grid: Option<Box<Grid>>,
    /// Holds every entry's bounds, and maybe more.
    extent: Rect,
    /// No entry in front of this key can hide anything.
    front_cover: u64,
    /// Entries removed or moved since `extent` and `front_cover` were exact.
    drift: usize,
    /// Whether [`Self::settle`] has been asked for.
    unsettled: bool,
    /// How often it has been settled.
    version: u64,
}

impl Index {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.grid
            .as_ref()
            .map_or(self.list.len(), |grid| grid.len())
    }

    #[inline]
    pub(super) fn version(&self) -> u64 {
        self.version
    }

    pub(super) fn extent(&self) -> Rect {
        self.extent
    }

    /// Whether anything in front of `key` might hide something.
    #[inline]
    pub(super) fn may_cover(&self, key: u64) -> bool {
        self.front_cover > key
    }

    /// Takes out the entry like `old` and puts in `new`. Returns true for the first change since
    /// the index was settled; it cannot be searched until it has been settled again.
    #[inline]
    pub(super) fn replace(&mut self, old: Option<&Entry>, new: Option<&Entry>) -> bool {
        if let Some(new) = new {
            self.extent = self.extent.union(new.bounds);
            if new.may_cover() {
                self.front_cover = self.front_cover.max(new.key);
            }
        }
        self.drift += usize::from(old.is_some());
        match &mut self.grid {
            Some(grid) => grid.replace(old, new),
            None => self.replace_in_list(old, new),
        }
        !std::mem::replace(&mut self.unsettled, true)
    }

    fn replace_in_list(&mut self, old: Option<&Entry>, new: Option<&Entry>) {
        let position = old.and_then(|old| {
            self.list
                .iter()
                .position(|entry| entry.node() == old.node())
        });
        if let Some(position) = position {
            if let Some(new) = new.filter(|new| new.key == self.list[position].key) {
                self.list[position] = *new;
                return;
            }
            self.list.remove(position);
        }
        if let Some(new) = new {
            self.list.insert(
                self.list
                    .partition_point(|entry| entry.order() < new.order()),
                *new,
            );
        }
        if self.list.len() > FEW {
            let grid = self.grid.insert(Box::default());
            std::mem::take(&mut self.list)
                .iter()
                .for_each(|entry| grid.replace(None, Some(entry)));
        }
    }

    /// Finishes a batch of changes. The extent is measured again once enough entries have moved to
    /// pay for that.
    pub(super) fn settle(&mut self) {
        self.unsettled = false;
        self.version += 1;
        if let Some(grid) = &mut self.grid {
            grid.settle();
        }
        if self.drift > 0 && (self.grid.is_none() || self.drift > 8 * self.len()) {
            let (mut extent, mut front_cover) = (Rect::EMPTY, 0);
            self.search(Rect::EVERYTHING, 0, |entry| {
                extent = extent.union(entry.bounds);
                front_cover = front_cover.max(if entry.may_cover() { entry.key } else { 0 });
                0
            });
            (self.extent, self.front_cover, self.drift) = (extent, front_cover, 0);
        }
    }

    /// Calls `visit` with the entries that touch `area` and whose key is at least `floor`, in no
    /// order. What `visit` returns raises the floor. Returns how many entries were looked at.
    #[inline]
    pub fn search(&self, area: Rect, floor: u64, visit: impl FnMut(&Entry) -> u64) -> u64 {
        // An entry touches an area if it starts before the area ends and ends after it starts.
        self.find(
            Rect::from_edges(area.right - 1, area.bottom - 1, area.left + 1, area.top + 1),
            floor,
            visit,
        )
    }

    /// Like [`Self::search`], for entries that contain `core`, whose edges may be crossed.
    #[inline]
    pub(super) fn find(&self, core: Rect, floor: u64, visit: impl FnMut(&Entry) -> u64) -> u64 {
        let mut search = Search {
            core,
            floor,
            visit,
            looked_at: 0,
        };
        match &self.grid {
            Some(grid) => grid.search(&mut search),
            None => search.list(&self.list),
        }
        search.looked_at
    }
}

struct Search<F> {
    core: Rect,
    floor: u64,
    visit: F,
    looked_at: u64,
}

impl<F: FnMut(&Entry) -> u64> Search<F> {
    #[inline]
    fn list(&mut self, entries: &[Entry]) {
        for batch in entries.rchunks(64) {
            if batch[batch.len() - 1].key < self.floor {
                return;
            }
            self.looked_at += batch.len() as u64;
            // Testing without branching first is quicker, since the outcomes are unpredictable.
            let mut hits = batch.iter().fold(0u64, |hits, entry| {
                hits << 1 | u64::from(entry.bounds.contains(self.core))
            });
            while hits != 0 {
                let entry = &batch[batch.len() - 1 - hits.trailing_zeros() as usize];
                hits &= hits - 1;
                if entry.key < self.floor {
                    return;
                }
                self.floor = self.floor.max((self.visit)(entry));
            }
        }
    }
}
