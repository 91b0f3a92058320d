//! Ellipses and circles.

use glam::{DVec2, Vec2};

use super::brush::Brush;
use super::field::{Field, max, norm, trace, unit};
use super::options::options;
use super::style::Border;
use super::{Paint, RoundedRect, extent};
use crate::geometry::{Rect, ceil};
use crate::raster::Canvas;
use crate::scene::Component;

/// The ellipse that fills its node: a circle, if that is square.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::shape::Ellipse;
///
/// let lamp = Ellipse::new(Color::GREEN).border(2.0, Color::WHITE).size([24, 24]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Ellipse {
    fill: Paint,
    border: Border,
    antialias: bool,
}

impl Ellipse {
    /// With no border.
    pub fn new(fill: impl Into<Paint>) -> Self {
        Self {
            fill: fill.into(),
            border: Border::NONE,
            antialias: true,
        }
    }

    /// What it is filled with.
    pub fn fill_paint(&self) -> &Paint {
        &self.fill
    }
}

options! { Ellipse:
    /// Sets what it is filled with.
    fill, set_fill(paint: impl Into<Paint>) => paint.into();
    /// Draws a line just inside the edge. A width of 0 takes it away.
    border, set_border(width: f32, paint: impl Into<Paint>) => Border::new(width, paint);
    /// Sets whether edges are smooth, as they are at first.
    antialias, set_antialias(on: bool) => on;
}

impl Component for Ellipse {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let size = canvas.size();
        if size[0] == size[1] {
            // A circle is all corners, and so can share their masks.
            return RoundedRect::new(self.fill.clone())
                .radius(f32::MAX)
                .border(self.border.width, self.border.paint.clone())
                .antialias(self.antialias)
                .paint(canvas);
        }
        for (paint, profile) in self.border.around(&self.fill) {
            if let Some(mut brush) = Brush::new(canvas, paint) {
                trace(
                    &mut brush,
                    &Oval(extent(size) / 2.0),
                    profile,
                    self.antialias,
                );
            }
        }
    }

    fn opaque(&self, size: [u32; 2]) -> Rect {
        if !self.fill.is_opaque() {
            return Rect::EMPTY;
        }
        // The largest rectangle inside, less the pixels that the edge touches.
        let margin = extent(size) * (1.0 - std::f64::consts::FRAC_1_SQRT_2) / 2.0;
        let ([x, y], rect) = (margin.to_array().map(ceil), Rect::from_size(size));
        Rect::from_edges(x, y, rect.right - x, rect.bottom - y)
    }

    fn overlaps_itself(&self) -> bool {
        self.border.around(&self.fill).count() > 1
    }

    fn is_hit(&self, point: Vec2, size: [u32; 2]) -> bool {
        Oval(extent(size) / 2.0).contains(point.as_dvec2())
    }
}

/// An ellipse with these radii, which touches both axes.
struct Oval(DVec2);

impl Oval {
    #[inline(always)]
    fn contains(&self, point: DVec2) -> bool {
        (point / self.0 - 1.0).length_squared() <= 1.0
    }

    /// From a guess at the nearest point of the edge, as a direction on the unit circle, to a
    /// better one: where `point` is nearest to the circle that best fits the edge at the guess.
    #[inline(always)]
    fn refine(&self, point: DVec2, guess: DVec2) -> DVec2 {
        let radii = self.0;
        let excess = radii.x * radii.x - radii.y * radii.y;
        let centre = DVec2::new(excess, -excess) / radii * guess * guess * guess;
        let (to_edge, to_point) = (radii * guess - centre, point - centre);
        let ratio = (to_edge.length_squared() / max(to_point.length_squared(), 1e-30)).sqrt();
        let next = (centre + to_point * ratio) / radii;
        let next = DVec2::new(unit(next.x), unit(next.y)) + 1e-30;
        next / norm(next)
    }
}

impl Field for Oval {
    #[inline(always)]
    fn distance(&self, point: DVec2, _reach: f64) -> f64 {
        let from_centre = (point - self.0).abs();
        let mut nearest = DVec2::splat(std::f64::consts::FRAC_1_SQRT_2);
        for _ in 0..5 {
            nearest = self.refine(from_centre, nearest);
        }
        // Measured along the normal there, so that what is left of the error hardly counts.
        let normal = nearest / self.0;
        (from_centre - nearest * self.0).dot(normal) / norm(normal)
    }
}
