//! A line of some width along a chain, with round joins and ends.

use glam::DVec2;

use super::brush::Brush;
use super::chain::{Chain, Visitor};
use super::field::{Field, Profile, min, trace, unit};
use super::style::Border;
use crate::raster::Canvas;

pub(super) struct Stroke<'a> {
    chain: &'a Chain,
    /// Whether an edge leads from the last point back to the first.
    is_closed: bool,
    line: &'a Border,
}

impl<'a> Stroke<'a> {
    pub fn new(chain: &'a Chain, is_closed: bool, line: &'a Border) -> Self {
        Self {
            chain,
            is_closed,
            line,
        }
    }

    pub fn paint(&self, canvas: &mut Canvas<'_>, antialias: bool) {
        if let Some(mut brush) = Brush::new(canvas, &self.line.paint) {
            trace(
                &mut brush,
                self,
                Profile::Band(self.line.width.into()),
                antialias,
            );
        }
    }

    pub fn contains(&self, point: DVec2) -> bool {
        self.line.width > 0.0 && self.distance(point, 1.0) <= 0.0
    }

    fn half_width(&self) -> f64 {
        f64::from(self.line.width) / 2.0
    }

    #[inline(always)]
    fn walk(&self, visitor: &mut impl Visitor) {
        self.chain.walk(visitor);
        if let ([first, .., last], true) = (self.chain.points(), self.is_closed) {
            visitor.edge(last.as_dvec2(), first.as_dvec2());
        }
    }
}

impl Field for Stroke<'_> {
    fn distance(&self, point: DVec2, reach: f64) -> f64 {
        let mut distance = [0.0];
        self.distances(&[point.x], &[point.y], reach, &mut distance);
        distance[0]
    }

    #[inline(always)]
    fn distances(&self, xs: &[f64], ys: &[f64], reach: f64, distances: &mut [f64]) {
        let points = xs.iter().zip(ys).map(|(&x, &y)| DVec2::new(x, y));
        let grow = |[min, max]: [DVec2; 2], point| [min.min(point), max.max(point)];
        let margin = self.half_width() + reach * 1.01;
        let [min, max] = points.fold([DVec2::MAX, DVec2::MIN], grow);
        distances.fill(f64::MAX);
        self.walk(&mut Nearest {
            xs,
            ys,
            near: [min - margin, max + margin],
            squares: distances,
        });
        for distance in distances {
            *distance = distance.sqrt() - self.half_width();
        }
    }
}

/// Finds each point's least squared distance to the edges that meet a box.
struct Nearest<'a> {
    xs: &'a [f64],
    ys: &'a [f64],
    near: [DVec2; 2],
    squares: &'a mut [f64],
}

impl Nearest<'_> {
    #[inline]
    fn meets(&self, [min, max]: [DVec2; 2]) -> bool {
        (min.cmple(self.near[1]) & max.cmpge(self.near[0])).all()
    }
}

impl Visitor for Nearest<'_> {
    fn enters(&mut self, bounds: [DVec2; 2], _: [DVec2; 2]) -> bool {
        self.meets(bounds)
    }

    #[inline(always)]
    fn edge(&mut self, from: DVec2, to: DVec2) {
        if !self.meets([from.min(to), from.max(to)]) {
            return;
        }
        let edge = to - from;
        let towards = edge / edge.length_squared().max(f64::MIN_POSITIVE);
        for ((square, &x), &y) in self.squares.iter_mut().zip(self.xs).zip(self.ys) {
            let point = DVec2::new(x, y) - from;
            *square = min(
                *square,
                (point - edge * unit(point.dot(towards))).length_squared(),
            );
        }
    }
}
