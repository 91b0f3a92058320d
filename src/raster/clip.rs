//! Clips with soft edges: rotated, scaled or rounded ones.
//!
//! Content is painted straight onto the surface, and what was there before is then put back in
//! proportion to how far each pixel lies outside. A pixel that is wholly inside is untouched by
//! this, so a piece of the screen that meets no edge can skip it and still give the same bits.

use glam::DVec2;

use super::{Quad, Surface};
use crate::color;
use crate::geometry::{Mapping, Rect};

pub(crate) struct Clip {
    quad: Quad,
    mapping: Mapping,
    rect: Rect,
    radius: i32,
}

impl Clip {
    pub fn new(mapping: &Mapping, rect: Rect, radius: u32) -> Self {
        Self {
            quad: Quad::new(mapping, rect, true),
            mapping: *mapping,
            rect,
            radius: radius as i32,
        }
    }

    /// Whether it leaves every pixel of `area` as it is.
    pub fn spares(&self, area: Rect) -> bool {
        self.quad.contains(area) && !self.meets_corner(area)
    }

    fn meets_corner(&self, area: Rect) -> bool {
        let (local, core) = (self.mapping.local_bounds(area), self.rect);
        let beyond = |start: i32, end: i32, low: i32, high: i32| {
            start < low + self.radius || end > high - self.radius
        };
        self.radius > 0
            && beyond(local.left, local.right, core.left, core.right)
            && beyond(local.top, local.bottom, core.top, core.bottom)
    }

    /// Puts `before` back on `surface` outside the clip. Both stand for the same area.
    pub fn restore(&self, surface: &mut Surface<'_>, before: &mut Surface<'_>) {
        const RUN: i32 = 16;
        let area = surface.area;
        let sharpness = self.mapping.magnification().min_element();
        let mut spans = self.quad.spans(area).peekable();
        for y in area.top..area.bottom {
            let Some(span) = spans.next_if(|span| span.y == y) else {
                surface.row(y).copy_from_slice(before.row(y));
                continue;
            };
            for (left, right) in [
                (area.left, span.touched.start),
                (span.touched.end, area.right),
            ] {
                surface
                    .span(y, left, right)
                    .copy_from_slice(before.span(y, left, right));
            }
            let mut mix = |x: i32, coverage: u8| {
                let coverage =
                    color::scale(coverage.into(), self.corner_coverage(x, y, sharpness)) as u8;
                let (pixel, old) = (
                    &mut surface.span(y, x, x + 1)[0],
                    before.span(y, x, x + 1)[0],
                );
                *pixel = color::scale(*pixel, coverage) + color::scale(old, !coverage);
            };
            span.edges().for_each(|x| mix(x, self.quad.coverage(x, y)));
            let solid = Rect::from_edges(span.solid.start, y, span.solid.end, y + 1);
            if self.meets_corner(solid) {
                let runs = span
                    .solid
                    .clone()
                    .step_by(RUN as usize)
                    .map(|x| Rect::new(x, y, RUN, 1).intersection(solid));
                for run in runs.filter(|&run| self.meets_corner(run)) {
                    (run.left..run.right).for_each(|x| mix(x, 255));
                }
            }
        }
    }

    #[inline]
    fn corner_coverage(&self, x: i32, y: i32, sharpness: f64) -> u8 {
        let half = glam::UVec2::from(self.rect.size()).as_dvec2() / 2.0;
        let radius = f64::from(self.radius);
        let from_centre = (self.quad.local(x, y) - half).abs() - half + radius;
        if self.radius == 0 || from_centre.cmple(DVec2::ZERO).any() {
            return 255;
        }
        (((radius - from_centre.length()) * sharpness + 0.5).clamp(0.0, 1.0) * 255.0 + 0.5) as u8
    }
}
