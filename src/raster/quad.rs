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

    /// Whether its edges run along the screen's, unturned.
    pub(super) fn is_level(&self) -> bool {
        self.inverse.x_axis.y == 0.0 && self.inverse.y_axis.x == 0.0
    }

    /// The spans within `clip`, from the top.
    #[inline]
    pub(super) fn spans(&self, clip: Rect) -> impl Iterator<Item = Span> {
        let clip = clip.intersection(self.bounds);
        let fixed = self.is_level().then(|| self.slab(0, self.bounds.top));
        (clip.top..clip.bottom).filter_map(move |y| {
            let (across, down) = (fixed.unwrap_or_else(|| self.slab(0, y)), self.slab(1, y));
            let anchor = across[0].max(down[0]).max(self.bounds.left);
            let touched = anchor.max(clip.left)..across[1].min(down[1]).min(clip.right);
            if touched.is_empty() {
                return None;
            }
            let start = across[2].max(down[2]).clamp(touched.start, touched.end);
            let solid = start..across[3].min(down[3]).clamp(start, touched.end);
            Some(Span {
                y,
                anchor,
                touched,
                solid,
            })
        })
    }

    /// Where row `y` starts and stops touching one slab, and being wholly within it.
    #[inline(always)]
    fn slab(&self, axis: usize, y: i32) -> [i32; 4] {
        let base = self.inverse.y_axis[axis] * (f64::from(y - self.offset.y) + 0.5)
            + self.inverse.translation[axis];
        let (min, max, run) = (self.min[axis] - base, self.max[axis] - base, self.run[axis]);
        let columns = |margin: f64| {
            let (low, high) = (min - margin, max + margin);
            if run.is_infinite() {
                return if (low..high).contains(&0.0) {
                    [i32::MIN, i32::MAX]
                } else {
                    [0, 0]
                };
            }
            let ends = if run > 0.0 { [low, high] } else { [high, low] };
            [
                ceil(ends[0] * run - 0.5) + self.offset.x,
                ceil(ends[1] * run - 0.5) + self.offset.x,
            ]
        };
        let outer = columns(self.blur[axis]);
        let inner = if self.blur[axis] == 0.0 {
            outer
        } else {
            columns(-self.blur[axis])
        };
        [outer[0], outer[1], inner[0], inner[1]]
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
