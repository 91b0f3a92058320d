//! Filled outlines of straight edges.

use glam::Vec2;

use super::brush::Brush;
use super::chain::box_of;
use super::options::{options, point_setters};
use super::points::{Points, size_around};
use super::scan::Outline;
use super::stroke::Stroke;
use super::style::Border;
use super::{Paint, warp_of};
use crate::geometry::{Pair, Rect};
use crate::raster::Canvas;
use crate::scene::{Component, Prepare};

/// The area that a closed line through points winds around, however many times.
///
/// Its points and size are as a [`Polyline`](super::Polyline)'s. Changing the points repaints only
/// the box around those that differ and their neighbours.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::shape::Polygon;
///
/// let arrow = Polygon::new([[0, 0], [20, 10], [0, 20]], Color::YELLOW).at([100, 40]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Polygon {
    points: Points,
    fill: Paint,
    stroke: Border,
    antialias: bool,
}

impl Polygon {
    /// With no line along its edge.
    pub fn new(points: impl IntoIterator<Item = impl Pair>, fill: impl Into<Paint>) -> Self {
        Self {
            points: Points::new(points),
            fill: fill.into(),
            stroke: Border::NONE,
            antialias: true,
        }
    }

    fn line_along(&self) -> Stroke<'_> {
        Stroke::new(&self.points.shown, true, &self.stroke)
    }
}

impl Polygon {
    /// What it is filled with.
    pub fn fill_paint(&self) -> &Paint {
        &self.fill
    }
}

options! { Polygon:
    /// Sets what it is filled with.
    fill, set_fill(paint: impl Into<Paint>) => paint.into();
    /// Draws a line centred on the edge, with round joins. A width of 0 takes it away.
    stroke, set_stroke(width: f32, paint: impl Into<Paint>) => Border::new(width, paint);
    /// Sets whether edges are smooth, as they are at first.
    antialias, set_antialias(on: bool) => on;
}

point_setters!(Polygon);

impl Component for Polygon {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let warp = warp_of(canvas);
        if let Some(mut brush) = Brush::new(canvas, &self.fill) {
            Outline::Closed(&self.points.shown).fill(&mut brush, warp, self.antialias);
        }
        self.line_along().paint(canvas, self.antialias);
    }

    fn prepare(&mut self, context: &mut Prepare<'_>) {
        let (size, ink) = (self.resolve_size(context.size()), self.ink([0; 2]));
        let ends = [self.points.shown.points(), self.points.get()]
            .map(|points| [points.first().copied(), points.last().copied()]);
        self.points.show(|runs, reaches_end| {
            // Then the closing edge has moved too.
            let ends = ends.into_iter().flatten().flatten().filter(|_| reaches_end);
            let points = runs.into_iter().flatten().copied().chain(ends);
            context.mark_dirty(box_of(points, self.stroke.reach()));
        });
        let has_gradient = self.fill.is_gradient() || self.stroke.paint.is_gradient();
        if has_gradient && self.resolve_size(context.size()) != size {
            context.mark_dirty(ink.union(self.ink([0; 2])));
        }
    }

    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        let half_width = f64::from(self.stroke.width) / 2.0;
        given.unwrap_or_else(|| size_around(self.points.shown.ink(half_width)))
    }

    fn ink(&self, _size: [u32; 2]) -> Rect {
        self.points.shown.ink(self.stroke.reach())
    }

    fn overlaps_itself(&self) -> bool {
        self.stroke.width > 0.0
    }

    fn is_hit(&self, point: Vec2, _size: [u32; 2]) -> bool {
        let point = point.as_dvec2();
        Outline::Closed(&self.points.shown).contains(point) || self.line_along().contains(point)
    }
}
