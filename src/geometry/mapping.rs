//! From a node's coordinates to the screen's.

use glam::{DAffine2, DVec2, IVec2};

use super::{Rect, ceil, floor};

/// Beyond this factor, in either direction, `f64` no longer places pixels reliably.
const MOST_MAGNIFICATION: f64 = 65_536.0;

/// A *warp* (any rotation or scale) followed by a whole-pixel offset.
///
/// Offsets above the first warped ancestor never enter the floating-point part, so scrolling moves
/// warped content without changing a bit of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mapping {
    pub offset: IVec2,
    pub warp: Option<DAffine2>,
}

impl Mapping {
    /// The mapping of a child whose own mapping into these coordinates is `inner`.
    #[inline]
    pub fn then(&self, inner: &Self) -> Self {
        let Some(outer) = self.warp else {
            return Self {
                offset: self.offset + inner.offset,
                warp: inner.warp,
            };
        };
        let moved = outer * DAffine2::from_translation(inner.offset.as_dvec2());
        Self {
            offset: self.offset,
            warp: Some(inner.warp.map_or(moved, |warp| moved * warp)),
        }
    }

    #[inline]
    pub fn translated(&self, offset: IVec2) -> Self {
        self.then(&Self { offset, warp: None })
    }

    /// False where the scale is so extreme that nothing is drawn.
    #[inline]
    pub fn is_drawable(&self) -> bool {
        self.warp.is_none_or(|warp| {
            let largest = |warp: DAffine2| {
                warp.matrix2
                    .to_cols_array()
                    .map(f64::abs)
                    .iter()
                    .sum::<f64>()
            };
            warp.matrix2.determinant() != 0.0
                && largest(warp) < MOST_MAGNIFICATION
                && largest(warp.inverse()) < MOST_MAGNIFICATION
        })
    }

    /// Every pixel that `local` touches.
    #[inline]
    pub fn bounds(&self, local: Rect) -> Rect {
        match &self.warp {
            None => local.translated(self.offset),
            Some(warp) => warp_bounds(warp, local).translated(self.offset),
        }
    }

    /// Every local pixel that may touch `screen`.
    #[inline]
    pub fn local_bounds(&self, screen: Rect) -> Rect {
        let unshifted = screen.translated(-self.offset);
        match &self.warp {
            None => unshifted,
            // The margin absorbs rounding in the inverse.
            Some(warp) => warp_bounds(&warp.inverse(), unshifted.inflated(1)),
        }
    }

    pub fn to_local(self, screen: DVec2) -> DVec2 {
        let unshifted = screen - self.offset.as_dvec2();
        self.warp
            .map_or(unshifted, |warp| warp.inverse().transform_point2(unshifted))
    }

    /// How many screen pixels a unit along each local axis spans.
    pub fn magnification(&self) -> DVec2 {
        self.warp.map_or(DVec2::ONE, |warp| {
            DVec2::new(warp.x_axis.length(), warp.y_axis.length())
        })
    }
}

/// The whole pixels around `rect` after `warp`.
pub(crate) fn warp_bounds(warp: &DAffine2, rect: Rect) -> Rect {
    if rect.is_empty() {
        return Rect::EMPTY;
    }
    let across = [rect.left, rect.right].map(|x| warp.x_axis * f64::from(x));
    let down = [rect.top, rect.bottom].map(|y| warp.y_axis * f64::from(y));
    let min = across[0].min(across[1]) + down[0].min(down[1]) + warp.translation;
    let max = across[0].max(across[1]) + down[0].max(down[1]) + warp.translation;
    Rect::from_edges(floor(min.x), floor(min.y), ceil(max.x), ceil(max.y))
}
