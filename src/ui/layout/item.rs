//! How one node is sized and placed.

use glam::Vec2;

use super::{Alignment, Sides};
use crate::geometry::Pair;

/// How a node is sized and placed in its parent. A child of a [`Layout`](super::Layout) that has
/// none gets the default.
///
/// Pairs are `[across, down]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Where a side is `Auto`, the node's own size counts, unless that is zero or it has none.
    pub size: [Length; 2],
    /// The least size.
    pub min_size: [Length; 2],
    /// The greatest size.
    pub max_size: [Length; 2],
    /// Width over height, for a node that is given only one of them.
    pub aspect: Option<f32>,
    /// Its share of the room that the others leave in a row or column.
    pub grow: f32,
    /// How readily it gives way when there is too little room. With `None`, only lists give way,
    /// and text and compounds without a width in a row.
    pub shrink: Option<f32>,
    /// In place of the parent's [`align`](super::Layout#structfield.align).
    pub align: Option<Alignment>,
    /// Where it sits across its cell in a grid.
    pub justify: Alignment,
    /// The room left outside its edges.
    pub margin: Sides,
    /// Takes it out of its parent's layout, and pins it to the parent's box instead.
    pub anchor: Option<Anchor>,
    /// Its column and row in a grid, from zero. With `None`, the next that is free.
    pub cell: [Option<u16>; 2],
    /// How many columns and rows of a grid it covers. Zero counts as one.
    pub span: [u16; 2],
    /// Shifts it from its place, and moves nothing else.
    pub offset: Vec2,
    /// Whether a compound clips its children even though its size comes from layout.
    pub clip: bool,
}

impl Item {
    /// As large as its own size or its content.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stretched over its parent, as a background is.
    pub fn fill() -> Self {
        Self::new().anchor(Anchor::Fill)
    }

    /// Sets the width, in pixels or as a [`Length`].
    #[must_use]
    pub fn width(mut self, width: impl Into<Length>) -> Self {
        self.size[0] = width.into();
        self
    }

    /// Sets the height, in pixels or as a [`Length`].
    #[must_use]
    pub fn height(mut self, height: impl Into<Length>) -> Self {
        self.size[1] = height.into();
        self
    }

    /// Sets the least size.
    #[must_use]
    pub fn min_size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        Self {
            min_size: [width.into(), height.into()],
            ..self
        }
    }

    /// Sets the greatest size.
    #[must_use]
    pub fn max_size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        Self {
            max_size: [width.into(), height.into()],
            ..self
        }
    }

    /// Sets width over height.
    #[must_use]
    pub fn aspect(self, ratio: f32) -> Self {
        Self {
            aspect: Some(ratio),
            ..self
        }
    }

    /// Gives it a share of the room that the others leave.
    #[must_use]
    pub fn grow(self, grow: f32) -> Self {
        Self { grow, ..self }
    }

    /// Sets how readily it gives way.
    #[must_use]
    pub fn shrink(self, shrink: f32) -> Self {
        Self {
            shrink: Some(shrink),
            ..self
        }
    }

    /// Sets where it sits across its row or column, or down its cell.
    #[must_use]
    pub fn align(self, align: Alignment) -> Self {
        Self {
            align: Some(align),
            ..self
        }
    }

    /// Sets where it sits across its cell in a grid.
    #[must_use]
    pub fn justify(self, justify: Alignment) -> Self {
        Self { justify, ..self }
    }

    /// Sets the room outside the edges: one number, `[across, down]`, or [`Sides`].
    #[must_use]
    pub fn margin(self, margin: impl Into<Sides>) -> Self {
        Self {
            margin: margin.into(),
            ..self
        }
    }

    /// Pins it to its parent's box.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self {
            anchor: Some(anchor),
            ..self
        }
    }

    /// Puts it in this cell of a grid, counting from zero.
    #[must_use]
    pub fn cell(self, column: u16, row: u16) -> Self {
        Self {
            cell: [Some(column), Some(row)],
            ..self
        }
    }

    /// Has it cover several cells of a grid.
    #[must_use]
    pub fn span(self, columns: u16, rows: u16) -> Self {
        Self {
            span: [columns, rows],
            ..self
        }
    }

    /// Shifts it from its place.
    #[must_use]
    pub fn offset(self, offset: impl Pair) -> Self {
        Self {
            offset: offset.to_vec2(),
            ..self
        }
    }

    /// Has a compound clip its children.
    #[must_use]
    pub fn clip(self) -> Self {
        Self { clip: true, ..self }
    }
}

/// A width or height. A number converts into pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Length {
    /// Not given.
    #[default]
    Auto,
    /// Fixed.
    Pixels(f32),
    /// Of the parent within its padding, where 100 is all of it. For an anchored node, of the
    /// parent less the node's margin.
    Percent(f32),
}

impl From<f32> for Length {
    fn from(pixels: f32) -> Self {
        Self::Pixels(pixels)
    }
}

impl From<i32> for Length {
    fn from(pixels: i32) -> Self {
        Self::Pixels(pixels as f32)
    }
}

/// Where a node is pinned in its parent's box, inside its own margin. The parent's padding does
/// not count, and the parent needs a size but no layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Anchor {
    /// Stretched over all of it, on each axis for which its [`Item`] has no size.
    Fill,
    /// Left at its own position.
    Free,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Anchor {
    /// How much of the spare room goes before the node, unless it is free.
    pub(super) fn lead(self) -> Option<Vec2> {
        Some(Vec2::from(match self {
            Self::Free => return None,
            Self::TopLeft | Self::Fill => [0.0, 0.0],
            Self::Top => [0.5, 0.0],
            Self::TopRight => [1.0, 0.0],
            Self::Left => [0.0, 0.5],
            Self::Center => [0.5, 0.5],
            Self::Right => [1.0, 0.5],
            Self::BottomLeft => [0.0, 1.0],
            Self::Bottom => [0.5, 1.0],
            Self::BottomRight => [1.0, 1.0],
        }))
    }
}
