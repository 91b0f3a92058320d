//! Lines through points: rules, needles and charts.

use glam::Vec2;

use super::brush::Brush;
use super::chain::box_of;
use super::options::{options, point_setters};
use super::points::{Points, size_around};
use super::scan::Outline;
use super::stroke::Stroke;
use super::style::Border;
use super::{Paint, warp_of};
use crate::geometry::{Pair, Rect, tame_point};
use crate::raster::Canvas;
use crate::scene::{Component, Prepare};

/// A line through points, with round joins and ends. With an [area](Self::area) it is an area chart.
///
/// The points are in the node's coordinates, where whole numbers are the corners of pixels. It is
/// drawn wherever they lie; the node's size is what gradients span and where it can be hit, and
/// if it is not given it reaches to the farthest point. Changing the points repaints only the
/// edges from the first that differs to the last.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::shape::Polyline;
///
/// let chart = Polyline::new([[0, 80], [20, 35], [40, 50]], 2.0, Color::GREEN)
///     .area(100.0, Color::GREEN.with_alpha(60));
/// let mut scene = Scene::new([320, 100], Color::BLACK);
/// let chart = scene.add(scene.root(), chart.size([320, 100]));
/// scene.edit(chart).push_point([60, 20]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Polyline {
    pub(super) points: Points,
    stroke: Border,
    area: Option<(f32, Paint)>,
    antialias: bool,
}

impl Polyline {
    /// A line `width` wide. With fewer than two points it draws nothing.
    pub fn new(
        points: impl IntoIterator<Item = impl Pair>,
        width: f32,
        paint: impl Into<Paint>,
    ) -> Self {
        Self {
            points: Points::new(points),
            stroke: Border::new(width, paint),
            area: None,
            antialias: true,
        }
    }

    /// One straight line.
    pub fn line(from: impl Pair, to: impl Pair, width: f32, paint: impl Into<Paint>) -> Self {
        Self::new([from.to_vec2(), to.to_vec2()], width, paint)
    }

    fn line_along(&self) -> Stroke<'_> {
        Stroke::new(&self.points.shown, false, &self.stroke)
    }

    fn outline(&self) -> Option<(Outline<'_>, &Paint)> {
        let (baseline, paint) = self.area.as_ref()?;
        Some((
            Outline::Under(&self.points.shown, (*baseline).into()),
            paint,
        ))
    }

    fn has_gradient(&self) -> bool {
        let area = self.area.iter().map(|(_, paint)| paint);
        area.chain([&self.stroke.paint]).any(Paint::is_gradient)
    }
}

/// All that a line through `points` draws on, with its area down to `baseline` if it has one.
fn reach(points: &[Vec2], stroke: &Border, baseline: Option<f32>) -> Rect {
    let feet = baseline
        .into_iter()
        .flat_map(|y| points.iter().map(move |point| point.with_y(y)));
    box_of(points.iter().copied(), stroke.reach()).union(box_of(feet, 0.5))
}

fn area(baseline: f32, paint: Paint) -> Option<(f32, Paint)> {
    (!paint.is_clear()).then(|| (tame_point([0.0, baseline]).y, paint))
}

impl Polyline {
    /// The width and paint of the line.
    pub fn stroke_style(&self) -> (f32, &Paint) {
        (self.stroke.width, &self.stroke.paint)
    }
}

options! { Polyline:
    /// Sets the width and paint of the line.
    stroke, set_stroke(width: f32, paint: impl Into<Paint>) => Border::new(width, paint);
    /// Fills between the line and the level line at `y = baseline`. A clear paint takes that away.
    area, set_area(baseline: f32, paint: impl Into<Paint>) => area(baseline, paint.into());
    /// Sets whether edges are smooth, as they are at first.
    antialias, set_antialias(on: bool) => on;
}

point_setters!(Polyline);

impl Component for Polyline {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let warp = warp_of(canvas);
        if let Some((outline, paint)) = self.outline()
            && let Some(mut brush) = Brush::new(canvas, paint)
        {
            outline.fill(&mut brush, warp, self.antialias);
        }
        self.line_along().paint(canvas, self.antialias);
    }

    fn prepare(&mut self, context: &mut Prepare<'_>) {
        /// Edges for each damaged box: few enough that the boxes follow the line.
        const PIECE: usize = 8;
        let (size, ink) = (self.resolve_size(context.size()), self.ink([0; 2]));
        let baseline = self.area.as_ref().map(|area| area.0);
        self.points.show(|runs, _| {
            for run in runs {
                for start in (0..run.len().saturating_sub(1)).step_by(PIECE) {
                    let piece = &run[start..run.len().min(start + PIECE + 1)];
                    context.mark_dirty(reach(piece, &self.stroke, baseline));
                }
            }
        });
        if self.has_gradient() && self.resolve_size(context.size()) != size {
            context.mark_dirty(ink.union(self.ink([0; 2])));
        }
    }

    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        given.unwrap_or_else(|| size_around(self.ink([0; 2])))
    }

    fn ink(&self, _size: [u32; 2]) -> Rect {
        let baseline = self.area.as_ref().map(|area| area.0);
        let bounds = self.points.shown.bounds();
        bounds.map_or(Rect::EMPTY, |corners| {
            reach(&corners, &self.stroke, baseline)
        })
    }

    fn overlaps_itself(&self) -> bool {
        self.area.is_some()
    }

    fn is_hit(&self, point: Vec2, _size: [u32; 2]) -> bool {
        let is_within = |(outline, _): (Outline<'_>, _)| outline.contains(point.as_dvec2());
        self.line_along().contains(point.as_dvec2()) || self.outline().is_some_and(is_within)
    }
}
