//! The component that holds other nodes.

use glam::Vec2;

use crate::geometry::{Pair, tame_point};
use crate::scene::Edit;
use crate::scene::node::{ALTERED, MOVED};

/// Holds children, whose positions are relative to it. With a size, it clips them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Compound {
    scroll: Vec2,
    corner_radius: u32,
    overflow: bool,
}

impl Compound {
    /// With no scroll offset and square corners.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets what is subtracted from the children's positions. It snaps to whole pixels.
    #[must_use]
    pub fn scroll(self, offset: impl Pair) -> Self {
        Self {
            scroll: tame_point(offset),
            ..self
        }
    }

    /// Rounds the corners of the clip.
    #[must_use]
    pub fn corner_radius(self, radius: u32) -> Self {
        Self {
            corner_radius: radius,
            ..self
        }
    }

    /// Lets the children show beyond its size, which then only says where it is hit and what it
    /// turns about. Rounded corners clip all the same.
    #[must_use]
    pub fn overflow(self, overflow: bool) -> Self {
        Self { overflow, ..self }
    }

    /// Whether it clips its children when it has a size.
    pub fn clips(&self) -> bool {
        !self.overflow || self.corner_radius > 0
    }

    /// What is subtracted from the children's positions.
    pub fn scroll_offset(&self) -> Vec2 {
        self.scroll
    }

    /// The radius of the clip's corners.
    pub fn radius(&self) -> u32 {
        self.corner_radius
    }
}

impl Edit<'_, Compound> {
    /// See [`Compound::scroll`].
    pub fn set_scroll(&mut self, offset: impl Pair) {
        self.assign(MOVED, |compound| &mut compound.scroll, tame_point(offset));
    }

    /// See [`Compound::overflow`].
    pub fn set_overflow(&mut self, overflow: bool) {
        self.assign(ALTERED, |compound| &mut compound.overflow, overflow);
    }

    /// See [`Compound::corner_radius`].
    pub fn set_corner_radius(&mut self, radius: u32) {
        self.assign(ALTERED, |compound| &mut compound.corner_radius, radius);
    }
}
