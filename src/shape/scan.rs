//! Filling closed outlines by the area that they cover in each pixel.
//!
//! Every edge adds, to each pixel of the rows that it crosses, the signed share of that pixel which
//! lies to its right. The shares are whole numbers that depend only on the edge and the pixel, so
//! their sum is the same under any clip, and a run of edges wholly to the left counts as just the
//! rise from its first point to its last.

use glam::{DAffine2, DVec2};

use super::brush::{Brush, RUN, runs};
use super::chain::{Chain, Visitor};
use crate::geometry::{Rect, ceil, floor};

/// Heights are whole numbers of these parts of a pixel, and so are areas.
const ONE: i64 = 1 << 12;
const ROWS: usize = 16;
/// Runs of one coverage shorter than this go through the mask with their neighbours.
const SHORTEST_FILL: usize = 16;

/// The edges around an area.
#[derive(Clone, Copy)]
pub(super) enum Outline<'a> {
    /// A chain, and an edge from its last point to its first.
    Closed(&'a Chain),
    /// A chain, and back along its shadow on the level line at this `y`. That is taken edge by
    /// edge, so that adding a point moves no edge that was there.
    Under(&'a Chain, f64),
}

impl Outline<'_> {
    fn walk(self, visitor: &mut impl Visitor) {
        let (Self::Closed(chain) | Self::Under(chain, _)) = self;
        let [first, .., last] = *chain.points() else {
            return;
        };
        let (first, last) = (first.as_dvec2(), last.as_dvec2());
        chain.walk(visitor);
        match self {
            Self::Closed(_) => visitor.edge(last, first),
            Self::Under(_, y) => {
                visitor.edge(last, last.with_y(y));
                chain.walk(&mut Flattened(visitor, y));
                visitor.edge(first.with_y(y), first);
            }
        }
    }

    /// Whether it winds around `point`.
    pub fn contains(self, point: DVec2) -> bool {
        let mut winding = Winding(point, 0);
        self.walk(&mut winding);
        winding.1 != 0
    }

    /// Paints what shows of the inside. `warp` takes the points to the device.
    pub fn fill(self, brush: &mut Brush<'_>, warp: DAffine2, antialias: bool) {
        let area = brush.area();
        for top in (area.top..area.bottom).step_by(ROWS) {
            let bottom = area.bottom.min(top + ROWS as i32);
            for area in runs(Rect {
                top,
                bottom,
                ..area
            }) {
                let mut tile = Tile {
                    area,
                    warp,
                    antialias,
                    steps: [[0; RUN]; ROWS],
                    ends: [1; ROWS],
                };
                self.walk(&mut tile);
                tile.paint(brush);
            }
        }
    }
}

/// Passes on each edge backwards, and moved to a level line.
struct Flattened<'a, V>(&'a mut V, f64);

impl<V: Visitor> Visitor for Flattened<'_, V> {
    fn enters(&mut self, bounds: [DVec2; 2], [first, last]: [DVec2; 2]) -> bool {
        let flatten = |point: DVec2| point.with_y(self.1);
        self.0
            .enters(bounds.map(flatten), [last, first].map(flatten))
    }

    fn edge(&mut self, from: DVec2, to: DVec2) {
        self.0.edge(to.with_y(self.1), from.with_y(self.1));
    }
}

/// Counts the edges that pass to the left of a point, downwards less upwards.
struct Winding(DVec2, i32);

impl Visitor for Winding {
    fn enters(&mut self, [min, max]: [DVec2; 2], _: [DVec2; 2]) -> bool {
        (min.y..=max.y).contains(&self.0.y) && min.x <= self.0.x
    }

    fn edge(&mut self, from: DVec2, to: DVec2) {
        let crossing = i32::from(to.y > self.0.y) - i32::from(from.y > self.0.y);
        if (to - from).perp_dot(self.0 - from) * f64::from(crossing) <= 0.0 {
            self.1 += crossing;
        }
    }
}

struct Tile {
    area: Rect,
    warp: DAffine2,
    antialias: bool,
    /// How much more of each pixel is covered than of the one to its left.
    steps: [[i32; RUN]; ROWS],
    /// In each row, where the steps that may not be zero end.
    ends: [usize; ROWS],
}

impl Tile {
    /// A point on the device, with its height as a whole number.
    #[inline]
    fn place(&self, point: DVec2) -> (f64, i64) {
        let DVec2 { x, y } = self.warp.transform_point2(point);
        (x, (y * ONE as f64) as i64)
    }

    /// Adds an edge between two placed points.
    fn add(&mut self, from: (f64, i64), to: (f64, i64)) {
        let (sign, top, bottom) = if from.1 < to.1 {
            (1, from, to)
        } else {
            (-1, to, from)
        };
        let start = top.1.max(i64::from(self.area.top) * ONE);
        let end = bottom.1.min(i64::from(self.area.bottom) * ONE);
        if start >= end || top.0.min(bottom.0) > f64::from(self.area.right + 1) {
            return;
        }
        let slope = (bottom.0 - top.0) / (bottom.1 - top.1) as f64;
        let x_at = |y: i64| top.0 + (y - top.1) as f64 * slope;
        for y in start.div_euclid(ONE)..=(end - 1).div_euclid(ONE) {
            let (high, low) = (start.max(y * ONE), end.min((y + 1) * ONE));
            let (row, middle) = ((y - i64::from(self.area.top)) as usize, y * ONE + ONE / 2);
            if self.antialias {
                self.add_slant(row, x_at(high), x_at(low), sign * (low - high) as i32);
            } else if (high..low).contains(&middle) {
                let x = f64::from(ceil(x_at(middle) - 0.5));
                self.add_slant(row, x, x, sign * ONE as i32);
            }
        }
    }

    /// Adds the part of an edge that lies in one row, from `a` to `b` across and `height` high.
    #[inline]
    fn add_slant(&mut self, row: usize, a: f64, b: f64, height: i32) {
        let (left, right) = (a.min(b), a.max(b));
        // The mean over the slant of how far the pixel's right side is past it, at most 1.
        let share = |x: i32| {
            let (near, far) = (f64::from(x), f64::from(x + 1));
            let (from, to) = (left.max(near), right.min(far));
            let within = far - (from + to) / 2.0;
            match () {
                _ if right <= near => 1.0,
                _ if left == right => within,
                _ => (from - left + (to - from) * within) / (right - left),
            }
        };
        let first = floor(left).max(self.area.left);
        let last = ceil(right).max(first).min(self.area.right - 1);
        let mut covered = 0;
        for x in first..=last {
            let (column, now) = ((x - self.area.left) as usize, share(x) * f64::from(height));
            let step = &mut self.steps[row][column];
            *step = step.wrapping_add(now as i32 - covered);
            (covered, self.ends[row]) = (now as i32, self.ends[row].max(column + 1));
        }
    }

    fn paint(&self, brush: &mut Brush<'_>) {
        let (area, mut coverage) = (self.area, [0u8; RUN]);
        for ((y, steps), &end) in (area.top..area.bottom).zip(&self.steps).zip(&self.ends) {
            let mut sum = 0i32;
            for (coverage, step) in coverage.iter_mut().zip(&steps[..end]) {
                sum = sum.wrapping_add(*step);
                *coverage = ((i64::from(sum).abs().min(ONE) * 255 + ONE / 2) / ONE) as u8;
            }
            let (rest, mut end) = (coverage[end - 1], end);
            let width = area.width() as usize;
            if width - end < SHORTEST_FILL || !matches!(rest, 0 | 255) {
                coverage[end..width].fill(rest);
                end = width;
            }
            let split = area.left + end as i32;
            if coverage[..end].iter().any(|&coverage| coverage > 0) {
                brush.masked(Rect::from_edges(area.left, y, split, y + 1), &coverage, 0);
            }
            if rest == 255 && end < width {
                brush.solid(Rect::from_edges(split, y, area.right, y + 1));
            }
        }
    }
}

impl Visitor for Tile {
    fn enters(&mut self, [min, max]: [DVec2; 2], [first, last]: [DVec2; 2]) -> bool {
        let middle = self.warp.transform_point2((min + max) / 2.0);
        // With a pixel to spare, for rounding.
        let reach = self.warp.matrix2.abs() * (max - min) / 2.0 + 1.0;
        let (min, max, area) = (middle - reach, middle + reach, self.area);
        if max.y < area.top.into() || min.y > area.bottom.into() || min.x > area.right.into() {
            return false;
        }
        if max.x >= area.left.into() {
            return true;
        }
        let to_the_left = |point| (f64::from(area.left), self.place(point).1);
        self.add(to_the_left(first), to_the_left(last));
        false
    }

    fn edge(&mut self, from: DVec2, to: DVec2) {
        self.add(self.place(from), self.place(to));
    }
}
