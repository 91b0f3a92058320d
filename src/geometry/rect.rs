//! Rectangles of whole pixels.

use std::fmt;

use glam::IVec2;

/// A rectangle of whole pixels. `left` and `top` are inside it; `right` and `bottom` are not.
///
/// ```
/// use repaint::Rect;
///
/// let overlap = Rect::new(0, 0, 10, 10).intersection(Rect::new(6, 8, 10, 10));
/// assert_eq!(overlap.to_array(), [6, 8, 4, 2]);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The first column.
    pub left: i32,
    /// The first row.
    pub top: i32,
    /// The column after the last.
    pub right: i32,
    /// The row after the last.
    pub bottom: i32,
}

impl Rect {
    /// No pixels.
    pub const EMPTY: Self = Self::from_edges(0, 0, 0, 0);

    /// Nothing is drawn farther than this from an origin, so sums of three coordinates fit `i32`.
    pub(crate) const FAR: i32 = 1 << 29;
    pub(crate) const EVERYTHING: Self =
        Self::from_edges(-Self::FAR, -Self::FAR, Self::FAR, Self::FAR);

    /// From the top left corner and a size.
    #[inline]
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self::from_edges(x, y, x.saturating_add(width), y.saturating_add(height))
    }

    /// From the four edges.
    #[inline]
    pub const fn from_edges(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    /// A rectangle of this size at the origin.
    #[inline]
    pub fn from_size(size: [u32; 2]) -> Self {
        let [width, height] = size.map(|side| side.min(Self::FAR as u32) as i32);
        Self::from_edges(0, 0, width, height)
    }

    /// The number of columns; never negative.
    #[inline]
    pub fn width(self) -> i32 {
        self.right.saturating_sub(self.left).max(0)
    }

    /// The number of rows; never negative.
    #[inline]
    pub fn height(self) -> i32 {
        self.bottom.saturating_sub(self.top).max(0)
    }

    /// `[width, height]`.
    #[inline]
    pub fn size(self) -> [u32; 2] {
        [self.width() as u32, self.height() as u32]
    }

    /// The top left corner.
    #[inline]
    pub fn origin(self) -> IVec2 {
        IVec2::new(self.left, self.top)
    }

    /// The number of pixels.
    #[inline]
    pub fn area(self) -> u64 {
        self.width() as u64 * self.height() as u64
    }

    /// `[x, y, width, height]`.
    pub fn to_array(self) -> [i32; 4] {
        [self.left, self.top, self.width(), self.height()]
    }

    /// Whether it holds no pixel.
    #[inline]
    pub fn is_empty(self) -> bool {
        (self.left >= self.right) | (self.top >= self.bottom)
    }

    /// The pixels in both.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Whether any pixel is in both.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The smallest rectangle that holds the pixels of both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Whether `other` lies within these edges.
    #[inline]
    pub fn contains(self, other: Self) -> bool {
        (self.left <= other.left)
            & (self.top <= other.top)
            & (self.right >= other.right)
            & (self.bottom >= other.bottom)
    }

    /// Whether the pixel at `[x, y]` is inside.
    #[inline]
    pub fn contains_point(self, [x, y]: [i32; 2]) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }

    /// Moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: impl Into<IVec2>) -> Self {
        let IVec2 { x, y } = offset.into();
        Self {
            left: self.left.wrapping_add(x),
            top: self.top.wrapping_add(y),
            right: self.right.wrapping_add(x),
            bottom: self.bottom.wrapping_add(y),
        }
    }

    /// Grown by `margin` on every side, or shrunk if that is negative. Empty stays empty.
    #[inline]
    #[must_use]
    pub fn inflated(self, margin: i32) -> Self {
        if self.is_empty() {
            return Self::EMPTY;
        }
        Self {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: self.right.saturating_add(margin),
            bottom: self.bottom.saturating_add(margin),
        }
    }

    /// Within [`Self::EVERYTHING`], so that it can be translated safely.
    #[inline]
    pub(crate) fn tamed(self) -> Self {
        let near = self.intersection(Self::EVERYTHING);
        if near.is_empty() { Self::EMPTY } else { near }
    }

    /// Grown until every edge is a multiple of the step on its axis.
    #[inline]
    pub(crate) fn aligned(self, [x, y]: [i32; 2]) -> Self {
        if x == 1 && y == 1 {
            return self;
        }
        Self {
            left: self.left - self.left.rem_euclid(x),
            top: self.top - self.top.rem_euclid(y),
            right: self.right + (-self.right).rem_euclid(x),
            bottom: self.bottom + (-self.bottom).rem_euclid(y),
        }
    }

    /// The part between two rows.
    #[inline]
    pub(crate) fn between(self, top: i32, bottom: i32) -> Self {
        Self {
            top: self.top.max(top),
            bottom: self.bottom.min(bottom),
            ..self
        }
    }

    /// Cut into strips of at most `rows` rows, from the top.
    #[inline]
    pub(crate) fn strips(self, rows: i32) -> impl Iterator<Item = Self> {
        let mut rest = self;
        std::iter::from_fn(move || {
            let strip = rest.between(rest.top, rest.top + rows);
            rest.top = strip.bottom;
            (!strip.is_empty()).then_some(strip)
        })
    }

    /// What lies outside `hole`, as four disjoint rectangles that may be empty.
    pub(crate) fn without(self, hole: Self) -> [Self; 4] {
        let hole = hole.intersection(self);
        if hole.is_empty() {
            return [self, Self::EMPTY, Self::EMPTY, Self::EMPTY];
        }
        [
            Self {
                bottom: hole.top,
                ..self
            },
            Self {
                left: self.left,
                right: hole.left,
                ..hole
            },
            Self {
                left: hole.right,
                right: self.right,
                ..hole
            },
            Self {
                top: hole.bottom,
                ..self
            },
        ]
    }
}

impl From<[i32; 4]> for Rect {
    /// From `[x, y, width, height]`.
    fn from([x, y, width, height]: [i32; 4]) -> Self {
        Self::new(x, y, width, height)
    }
}

impl fmt::Debug for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rect{:?}", self.to_array())
    }
}
