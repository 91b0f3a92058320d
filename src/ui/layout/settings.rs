//! How a compound arranges its children.

use glam::Vec2;

use crate::geometry::Pair;

/// How a compound arranges its children. Hidden and [anchored](super::Item::anchor) ones take no room.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Layout {
    /// In a row, a column or a grid.
    pub direction: Direction,
    /// A grid's columns. With none, there is one.
    pub columns: Vec<Track>,
    /// A grid's rows. Further rows are like the last; with none, each fits its content.
    pub rows: Vec<Track>,
    /// The room left inside its edges.
    pub padding: Sides,
    /// The room between children, across and down.
    pub gap: Vec2,
    /// Where children sit across a row or column, or down their cells in a grid.
    pub align: Alignment,
    /// Where spare room goes along a row or column, or across a grid.
    pub justify: Justify,
    /// Whether children that do not fit start another row or column.
    pub wrap: bool,
}

impl Layout {
    /// Left to right.
    pub fn row() -> Self {
        Self {
            direction: Direction::Row,
            ..Self::default()
        }
    }

    /// Top to bottom.
    pub fn column() -> Self {
        Self::default()
    }

    /// Row by row, in these columns.
    pub fn grid(columns: impl IntoIterator<Item = Track>) -> Self {
        Self {
            direction: Direction::Grid,
            columns: columns.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Sets a grid's rows.
    #[must_use]
    pub fn rows(self, rows: impl IntoIterator<Item = Track>) -> Self {
        Self {
            rows: rows.into_iter().collect(),
            ..self
        }
    }

    /// Sets the room inside the edges: one number, `[across, down]`, or [`Sides`].
    #[must_use]
    pub fn padding(self, padding: impl Into<Sides>) -> Self {
        Self {
            padding: padding.into(),
            ..self
        }
    }

    /// Sets the room between children, both ways.
    #[must_use]
    pub fn gap(self, pixels: u32) -> Self {
        self.gap_xy([pixels; 2])
    }

    /// Sets the room between children, across and down.
    #[must_use]
    pub fn gap_xy(self, gap: impl Pair) -> Self {
        Self {
            gap: gap.to_vec2(),
            ..self
        }
    }

    /// Sets where children sit across the direction.
    #[must_use]
    pub fn align(self, align: Alignment) -> Self {
        Self { align, ..self }
    }

    /// Sets where spare room goes along the direction.
    #[must_use]
    pub fn justify(self, justify: Justify) -> Self {
        Self { justify, ..self }
    }

    /// Puts the children in the middle, both ways.
    #[must_use]
    pub fn centered(self) -> Self {
        self.align(Alignment::Center).justify(Justify::Center)
    }

    /// Lets children that do not fit start another row or column.
    #[must_use]
    pub fn wrap(self) -> Self {
        Self { wrap: true, ..self }
    }
}

/// The way in which children follow each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Left to right.
    Row,
    /// Top to bottom.
    #[default]
    Column,
    /// Row by row.
    Grid,
}

/// The width of a grid's column, or the height of its row.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Track {
    /// As its content needs.
    #[default]
    Auto,
    /// Fixed.
    Pixels(f32),
    /// Of the grid, where 100 is all of it.
    Percent(f32),
    /// This many shares of what the other tracks leave.
    Share(f32),
}

/// Where a child sits in the room that it has on one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Alignment {
    /// It fills the room, unless it has a size on that axis or is a picture.
    #[default]
    Stretch,
    /// At the left or top.
    Start,
    /// In the middle.
    Center,
    /// At the right or bottom.
    End,
}

/// Where the room goes that the children leave.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Justify {
    /// After them.
    #[default]
    Start,
    /// Half before and half after.
    Center,
    /// Before them.
    End,
    /// Between them.
    SpaceBetween,
    /// Equally on both sides of each.
    SpaceAround,
    /// Equally between them and at the ends.
    SpaceEvenly,
}

/// Pixels on each side of a box. One number gives all four, and a pair gives `[across, down]`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Sides {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl From<[f32; 2]> for Sides {
    fn from([across, down]: [f32; 2]) -> Self {
        Self {
            left: across,
            top: down,
            right: across,
            bottom: down,
        }
    }
}

impl From<[i32; 2]> for Sides {
    fn from(pair: [i32; 2]) -> Self {
        pair.map(|side| side as f32).into()
    }
}

impl From<f32> for Sides {
    fn from(all: f32) -> Self {
        [all; 2].into()
    }
}

impl From<i32> for Sides {
    fn from(all: i32) -> Self {
        [all; 2].into()
    }
}
