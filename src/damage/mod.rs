//! From changes to sections: what each buffer lacks, and what each consumer has yet to be sent.

mod history;
mod merge;

pub use self::history::BufferAge;
pub(crate) use self::history::History;
use self::merge::Merger;
use crate::geometry::{Rect, Region};
use crate::limits::{MAX_SIDE, clamp_size};

/// How one consumer wants its sections. They are always disjoint and within the screen.
///
/// ```
/// use repaint::Transport;
///
/// // An SPI panel, on which opening a window takes as long as sending 200 pixels.
/// let spi = Transport::new().section_cost(200).trim();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transport {
    align: [i32; 2],
    max_sections: usize,
    section_cost: u32,
    tile: Option<[i32; 2]>,
    trim: bool,
}

impl Default for Transport {
    fn default() -> Self {
        Self {
            align: [1, 1],
            max_sections: usize::MAX,
            section_cost: 0,
            tile: None,
            trim: false,
        }
    }
}

impl Transport {
    /// Tight sections, however many.
    pub fn new() -> Self {
        Self::default()
    }

    /// Puts every edge on a multiple of these steps, or on the edge of the screen.
    #[must_use]
    pub fn align(self, steps: [u32; 2]) -> Self {
        Self {
            align: steps.map(usable_side),
            ..self
        }
    }

    /// Merges sections until there are at most `count`.
    #[must_use]
    pub fn max_sections(self, count: usize) -> Self {
        Self {
            max_sections: count.max(1),
            ..self
        }
    }

    /// Merges sections where that is cheaper, given that each costs as much as `pixels` more.
    #[must_use]
    pub fn section_cost(self, pixels: u32) -> Self {
        Self {
            section_cost: pixels,
            ..self
        }
    }

    /// Gives one section within each changed tile of this size. Count and cost then do not apply.
    #[must_use]
    pub fn tiles(self, size: [u32; 2]) -> Self {
        Self {
            tile: Some(size.map(usable_side)),
            ..self
        }
    }

    /// Leaves out what is the same, in the final bytes, as what this consumer was last sent. A
    /// [`Frame`](crate::Frame) does this with a copy of the framebuffer.
    #[must_use]
    pub fn trim(self) -> Self {
        Self { trim: true, ..self }
    }

    pub(crate) fn trims(&self) -> bool {
        self.trim
    }

    /// Also aligned to `steps`, which are 1 or powers of two.
    pub(crate) fn also_aligned(self, steps: [i32; 2]) -> Self {
        let multiple =
            |own: i32, step: i32| own << step.trailing_zeros().saturating_sub(own.trailing_zeros());
        Self {
            align: [0, 1].map(|axis| multiple(self.align[axis], steps[axis])),
            ..self
        }
    }
}

fn usable_side(side: u32) -> i32 {
    side.clamp(1, MAX_SIDE) as i32
}

/// What one consumer has yet to be sent. A [`Frame`](crate::Frame) keeps these for you; use them
/// directly when you render into your own memory.
///
/// ```
/// use repaint::{Damage, Rect, Transport};
///
/// let mut damage = Damage::new([128, 64], Transport::new().align([8, 1]));
/// damage.add(Rect::new(3, 0, 7, 1));
/// assert_eq!(damage.sections(), [Rect::new(0, 0, 16, 1)]);
/// damage.clear(); // Only once the transfer has succeeded.
/// ```
#[derive(Debug)]
pub struct Damage {
    pending: Region,
    transport: Transport,
    sections: Vec<Rect>,
    merger: Merger,
}

impl Damage {
    /// Nothing pending, on a screen of `size`.
    pub fn new(size: [u32; 2], transport: Transport) -> Self {
        let pending = Region::new(clamp_size(size));
        Self {
            pending,
            transport,
            sections: Vec::with_capacity(256),
            merger: Merger::default(),
        }
    }

    /// Adds what a frame reported.
    #[inline]
    pub fn add(&mut self, area: Rect) {
        self.pending.add(area);
    }

    /// Whether nothing is pending.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.pending.is_empty()
    }

    /// Forgets what is pending.
    pub fn clear(&mut self) {
        self.pending.clear();
    }

    /// What is pending, as the transport wants it. It stays pending until it is cleared.
    pub fn sections(&mut self) -> &[Rect] {
        let Transport {
            align,
            max_sections,
            section_cost,
            tile,
            ..
        } = self.transport;
        let bounds = self.pending.bounds();
        self.pending.rects(0, &mut self.sections);
        for section in &mut self.sections {
            *section = section.aligned(align).intersection(bounds);
        }
        if let Some(tile) = tile {
            self.merger.cut_into_tiles(&mut self.sections, tile);
        } else if align != [1, 1] || section_cost > 0 || self.sections.len() > max_sections {
            self.merger
                .merge(&mut self.sections, section_cost.into(), max_sections);
        }
        &self.sections
    }

    /// Replaces what is pending with the parts that `keep` passes on from each rectangle.
    pub(crate) fn narrow(&mut self, mut keep: impl FnMut(Rect, &mut dyn FnMut(Rect))) {
        self.pending.rects(0, &mut self.sections);
        self.pending.clear();
        for &section in &self.sections {
            keep(section, &mut |part| self.pending.add(part));
        }
    }
}
