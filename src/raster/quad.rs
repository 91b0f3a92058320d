//! Which pixels a rotated or scaled rectangle covers, and how much.
//!
//! The rectangle is two slabs, one for each of its axes. A pixel's coverage is the product of its
//! overlap with each, which is the exact area while the edges are upright.

use std::ops::Range;

use glam::{DAffine2, DVec2, IVec2};

use crate::color::{self, Pixel};
use crate::geometry::{Mapping, Rect, ceil, warp_bounds};

pub(crate) struct Quad {
    /// From the screen, less `offset`, to the rectangle's coordinates.
    inverse: DAffine2,
    offset: IVec2,
    min: DVec2,
    max: DVec2,
    /// Half a screen pixel in the rectangle's units, across each slab. Zero for hard edges.
    blur: DVec2,
    /// Screen pixels for each unit of the rectangle, across each slab and along a row.
    sharpness: DVec2,
    run: DVec2,
    bounds: Rect,
}

/// The part of one row that a quad touches.
pub(super) struct Span {
    pub y: i32,
    /// Where it starts before clipping, which is where sample positions are counted from.
    pub anchor: i32,
    pub touched: Range<i32>,
    /// The wholly covered part of `touched`.
    pub solid: Range<i32>,
}

impl Quad {
    pub fn new(mapping: &Mapping, rect: Rect, smooth: bool) -> Self {
        let warp = mapping.warp.unwrap_or(DAffine2::IDENTITY);
        let inverse = warp.inverse();
        let gradient = DVec2::new(
            inverse.matrix2.row(0).length(),
            inverse.matrix2.row(1).length(),
        );
        Self {
            inverse,
            offset: mapping.offset,
            min: rect.origin().as_dvec2(),
            max: DVec2::new(rect.right.into(), rect.bottom.into()),
            blur: if smooth && mapping.warp.is_some() {
                gradient / 2.0
            } else {
                DVec2::ZERO
            },
            sharpness: gradient.recip(),
            run: inverse.x_axis.recip(),
            bounds: warp_bounds(&warp, rect).translated(mapping.offset),
        }
    }

    /// The centre of a screen pixel, in the rectangle's coordinates.
    #[inline]
    pub fn local(&self, x: i32, y: i32) -> DVec2 {
        self.inverse
            .transform_point2((IVec2::new(x, y) - self.offset).as_dvec2() + 0.5)
    }

    /// How the local position changes from one pixel of a row to the next.
    pub(super) fn step(&self) -> DVec2 {
        self.inverse.x_axis
    }

    /// The spans within `clip`, from the top.
    pub(super) fn spans(&self, clip: Rect) -> impl Iterator<Item = Span> {
        let clip = clip.intersection(self.bounds);
        (clip.top..clip.bottom).filter_map(move |y| {
            let outer = self.columns(y, self.blur);
            let touched = outer.start.max(clip.left)..outer.end.min(clip.right);
            if touched.is_empty() {
                return None;
            }
            let inner = if self.blur == DVec2::ZERO {
                outer.clone()
            } else {
                self.columns(y, -self.blur)
            };
            let start = inner.start.clamp(touched.start, touched.end);
            let solid = start..inner.end.clamp(start, touched.end);
            Some(Span {
                y,
                anchor: outer.start.max(self.bounds.left),
                touched,
                solid,
            })
        })
    }

    /// The columns of row `y` whose centres lie in the rectangle grown by `margin`.
    #[inline]
    fn columns(&self, y: i32, margin: DVec2) -> Range<i32> {
        let base =
            self.inverse.y_axis * (f64::from(y - self.offset.y) + 0.5) + self.inverse.translation;
        let (low, high) = (self.min - margin - base, self.max + margin - base);
        let (mut start, mut end) = (f64::NEG_INFINITY, f64::INFINITY);
        for axis in 0..2 {
            let along_row = self.run[axis].is_infinite();
            if low[axis] > high[axis] || (along_row && !(low[axis]..high[axis]).contains(&0.0)) {
                return 0..0;
            }
            if !along_row {
                let (a, b) = (low[axis] * self.run[axis], high[axis] * self.run[axis]);
                start = start.max(a.min(b));
                end = end.min(a.max(b));
            }
        }
        ceil(start - 0.5) + self.offset.x..ceil(end - 0.5) + self.offset.x
    }

    #[inline]
    pub(super) fn coverage(&self, x: i32, y: i32) -> u8 {
        let point = self.local(x, y);
        let inside =
            |distance: DVec2| (distance * self.sharpness + 0.5).clamp(DVec2::ZERO, DVec2::ONE);
        let overlap = (inside(point - self.min) + inside(self.max - point) - 1.0).max(DVec2::ZERO);
        (overlap.x * overlap.y * 255.0 + 0.5) as u8
    }

    /// Fades the partly covered pixels of `row`, which stands for `span.touched`.
    #[inline]
    pub(super) fn fade_edges(&self, span: &Span, row: &mut [Pixel]) {
        for x in span.edges() {
            let pixel = &mut row[(x - span.touched.start) as usize];
            *pixel = color::scale(*pixel, self.coverage(x, span.y));
        }
    }

    /// Whether every pixel of `area` is well inside.
    pub(super) fn contains(&self, area: Rect) -> bool {
        let (min, max) = (self.min + self.blur * 2.0, self.max - self.blur * 2.0);
        [area.left, area.right - 1].into_iter().all(|x| {
            let corners = [area.top, area.bottom - 1].map(|y| self.local(x, y));
            corners
                .iter()
                .all(|point| point.cmpge(min).all() && point.cmple(max).all())
        })
    }
}

impl Span {
    /// The partly covered columns.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = i32> {
        (self.touched.start..self.solid.start).chain(self.solid.end..self.touched.end)
    }
}
