//! What a compound node holds, and the coordinates that it gives its children.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;

use super::index::Index;
use super::node::NONE;
use super::{Compound, Properties};
use crate::geometry::{Mapping, Rect, snap};

/// A compound with its children.
pub struct Group {
    pub(super) compound: Compound,
    pub(super) first: u32,
    pub(super) last: u32,
    /// At least the most compounds on a path down from this one, itself included.
    pub(super) height: usize,
    pub(crate) index: Index,
    /// How the last commit showed it.
    pub(crate) look: Look,
    pub(super) overlap: Overlap,
}

impl Group {
    pub(super) fn new(compound: Compound) -> Self {
        Self {
            compound,
            first: NONE,
            last: NONE,
            height: 1,
            index: Index::default(),
            look: Look::default(),
            overlap: Overlap::default(),
        }
    }
}

/// Whether a sibling that might hide a compound overlaps it, remembered for as long as their
/// index stays the same. It spares changes within a still layout the search for a cover.
#[derive(Default)]
pub(super) struct Overlap(AtomicU64);

impl Overlap {
    #[inline]
    pub fn is_overlapped(&self, siblings: &Index, bounds: Rect, key: u64) -> bool {
        let (known, stamp) = (self.0.load(Relaxed), siblings.version() << 2);
        if known & !3 != stamp {
            // In an index that changes with every frame, finding out would be wasted.
            self.0.store(stamp, Relaxed);
            return true;
        }
        if known & 2 == 0 {
            let mut overlapped = false;
            siblings.search(bounds, key + 1, |entry| {
                overlapped |= entry.may_cover();
                if overlapped { u64::MAX } else { 0 }
            });
            self.0.store(stamp | 2 | u64::from(overlapped), Relaxed);
            return overlapped;
        }
        known & 1 == 1
    }
}

/// How a compound presents its children.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Look {
    /// From its own coordinates to its parent's.
    pub mapping: Mapping,
    pub scroll: IVec2,
    pub size: [u32; 2],
    /// In its own coordinates.
    pub clip: Option<Rect>,
    pub corner_radius: u32,
    pub alpha: u8,
}

impl Look {
    pub(super) fn new(compound: &Compound, properties: &Properties) -> Self {
        let size = properties.size().unwrap_or_default();
        Self {
            mapping: properties.mapping(size),
            scroll: snap(compound.scroll_offset()),
            size,
            clip: properties
                .size()
                .filter(|_| compound.clips())
                .map(Rect::from_size),
            corner_radius: compound.radius().min(size[0].min(size[1]) / 2),
            alpha: properties.alpha(),
        }
    }

    /// Whether its children's pixels arrive as they are: not faded, warped or rounded off.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.alpha == 255 && self.mapping.warp.is_none() && self.corner_radius == 0
    }
}

/// The coordinates of one compound's children, and the part of the screen in which they show.
///
/// Marking damage, painting and hit testing all reach the screen through this, so they agree.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub mapping: Mapping,
    pub clip: Rect,
}

impl Space {
    /// The screen itself, as far as `clip`.
    #[inline]
    pub fn screen(clip: Rect) -> Self {
        Self {
            mapping: Mapping::default(),
            clip,
        }
    }

    #[inline]
    pub fn is_upright(&self) -> bool {
        self.mapping.warp.is_none()
    }

    /// The pixels in which something with these bounds may show.
    #[inline]
    pub fn on_screen(&self, bounds: Rect) -> Rect {
        self.mapping.bounds(bounds).intersection(self.clip)
    }

    /// Where to look in the index for what may show.
    #[inline]
    pub fn query(&self) -> Rect {
        self.mapping.local_bounds(self.clip)
    }

    /// The space within a child compound that has these bounds, unless nothing of it shows.
    #[inline]
    pub fn enter(&self, look: &Look, bounds: Rect) -> Option<Self> {
        // Under a warp, the margin keeps rounding from cutting a child's edge by a pixel.
        let reach = if self.is_upright() {
            self.mapping.bounds(bounds)
        } else {
            self.mapping.bounds(bounds).inflated(1)
        };
        let clip = reach.intersection(self.clip);
        if clip.is_empty() {
            return None;
        }
        let mapping = self.mapping.then(&look.mapping).translated(-look.scroll);
        mapping.is_drawable().then_some(Self { mapping, clip })
    }
}
