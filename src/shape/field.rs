//! Drawing a shape from each point's distance to its edge.
//!
//! The device is cut into square cells on a fixed grid. The distance at a cell's middle tells
//! whether all of it is outside, all inside, or to be quartered; only the smallest cells along an
//! edge are worked out pixel by pixel. So the cost follows the visible edge, and no path is
//! flattened or clipped.

use fearless_simd::dispatch;
use glam::{DAffine2, DMat2, DVec2};

use super::brush::{Brush, centre};
use crate::geometry::Rect;
use crate::image::Mask;

const LARGEST_CELL: i32 = 64;
const CELL: usize = 8;
/// The pixels of the smallest cell.
const BATCH: usize = CELL * CELL;

/// A shape, in its node's coordinates.
pub(super) trait Field {
    /// How far `point` is outside the edge; negative inside. It must change no faster than the
    /// point moves. A distance beyond `reach` need only be beyond it.
    fn distance(&self, point: DVec2, reach: f64) -> f64;

    /// A mask from the origin that already holds the coverage within `spread` of `point`.
    fn known(&self, _point: DVec2, _spread: f64) -> Option<&Mask> {
        None
    }

    /// The distances of a cell's points, row by row. A pixel spans at most `reach`.
    #[inline(always)]
    fn distances(&self, xs: &[f64], ys: &[f64], reach: f64, distances: &mut [f64]) {
        measure_each(
            xs,
            ys,
            distances,
            #[inline(always)]
            |point| self.distance(point, reach),
        );
    }
}

#[inline(always)]
pub(super) fn measure_each(
    xs: &[f64],
    ys: &[f64],
    distances: &mut [f64],
    measure: impl Fn(DVec2) -> f64,
) {
    for ((distance, &x), &y) in distances.iter_mut().zip(xs).zip(ys) {
        *distance = measure(DVec2::new(x, y));
    }
}

/// How a distance becomes coverage.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Profile {
    /// From the edge to this far inside.
    Band(f64),
    /// What an opaque band of this width encloses. It runs on under the band just so far that
    /// neither a gap nor a fringe shows.
    Within(f64),
    /// Fading over `reach` on each side of the edge, for a shape of this `size`.
    Blur { reach: f64, size: DVec2 },
}

impl Profile {
    pub const WHOLE: Self = Self::Band(f64::INFINITY);

    /// Whether all points within `spread` of one at `distance` are covered, if they are alike.
    #[inline]
    fn covers(self, distance: f64, spread: f64) -> Option<bool> {
        let inside = |distance: f64, spread| (distance.abs() > spread).then_some(distance < 0.0);
        match self {
            Self::Band(width) => match (inside(distance, spread), inside(distance + width, spread))
            {
                (Some(false), _) | (_, Some(true)) => Some(false),
                (Some(true), Some(false)) => Some(true),
                _ => None,
            },
            Self::Within(width) => inside(distance + width, spread),
            Self::Blur { reach, .. } => inside(distance, spread + reach),
        }
    }
}

/// Hard edges are sampled a hair off the pixel's middle, so that an edge through it has a side.
const ONE_SAMPLE: [DVec2; 1] = [DVec2::new(1.0 / 256.0, 1.0 / 1024.0)];
/// Sixteen samples, no two in one row or column.
const MANY_SAMPLES: [DVec2; 16] = {
    let (mut samples, mut at) = ([DVec2::ZERO; 16], 0);
    while at < 16 {
        let (x, y) = (at as f64, (at % 4 * 4 + 3 - at / 4) as f64);
        samples[at] = DVec2::new((x - 7.5) / 16.0, (y - 7.5) / 16.0);
        at += 1;
    }
    samples
};

/// Works out one field's coverage of device pixels.
pub(super) struct Tracer<'a, F> {
    field: &'a F,
    profile: Profile,
    inverse: DAffine2,
    /// The most that one device pixel spans in the node's units.
    pixel: f64,
    samples: &'static [DVec2],
    /// A sample's coverage is `bias - distance * sharpness`, within 0 to 1.
    bias: f64,
    sharpness: f64,
}

impl<'a, F: Field> Tracer<'a, F> {
    pub fn new(field: &'a F, profile: Profile, inverse: DAffine2, antialias: bool) -> Self {
        let [least, pixel] = stretches(inverse.matrix2);
        // Under an uneven scale a distance says too little about a pixel, so samples are counted.
        let is_even = pixel < least * 1.05 || matches!(profile, Profile::Blur { .. });
        let (samples, bias, sharpness): (&[DVec2], _, _) = match (antialias, is_even) {
            (true, true) => (&[DVec2::ZERO], 0.5, pixel.recip()),
            (true, false) => (&MANY_SAMPLES, 0.0, 1e100),
            (false, _) => (&ONE_SAMPLE, 0.0, 1e100),
        };
        Self {
            field,
            profile,
            inverse,
            pixel,
            samples,
            bias,
            sharpness,
        }
    }

    /// The coverage from the origin to `size`.
    pub fn mask(&self, size: [u32; 2]) -> Mask {
        let (bounds, width) = (Rect::from_size(size), size[0] as usize);
        let mut values = vec![0; bounds.area() as usize + 1];
        for cell in cells(bounds, CELL as i32) {
            let area = cell.intersection(bounds);
            let (middle, spread) = self.circle_around(cell);
            let coverage = match self
                .profile
                .covers(self.field.distance(middle, spread), spread)
            {
                Some(false) => continue,
                _ => self.cover(cell),
            };
            let columns = area.width() as usize;
            for (y, row) in (area.top..area.bottom).zip(coverage.chunks(CELL)) {
                let start = y as usize * width + area.left as usize;
                values[start..][..columns].copy_from_slice(&row[..columns]);
            }
        }
        Mask::new(size, values)
    }

    /// The middle of a cell in the node's coordinates, and a little over half its diagonal.
    #[inline]
    fn circle_around(&self, cell: Rect) -> (DVec2, f64) {
        let middle = (cell.origin() + cell.width() / 2).as_dvec2();
        let spread = f64::from(cell.width()) * 0.71 * self.pixel;
        (self.inverse.transform_point2(middle), spread)
    }

    fn visit(&self, brush: &mut Brush<'_>, cell: Rect) {
        let area = cell.intersection(brush.area());
        if area.is_empty() {
            return;
        }
        let (side, half) = (cell.width(), cell.width() / 2);
        let (middle, spread) = self.circle_around(cell);
        let covers = self
            .profile
            .covers(self.field.distance(middle, spread), spread);
        if covers.is_none()
            && side <= 2 * CELL as i32
            && let Some(mask) = self.field.known(middle, spread)
            && mask.bounds().contains(area)
        {
            let coverage = mask.texels().part(area);
            return brush.masked(area, coverage.values, coverage.stride);
        }
        match covers {
            Some(false) => {}
            Some(true) => brush.solid(area),
            None if side == CELL as i32 => {
                let rows = Rect::from_edges(cell.left, area.top, cell.right, area.bottom);
                let coverage = dispatch!(brush.kernels.0, _ => self.cover(rows));
                brush.masked(area, &coverage[(area.left - cell.left) as usize..], CELL);
            }
            None => {
                for [x, y] in [[0, 0], [half, 0], [0, half], [half, half]] {
                    self.visit(brush, Rect::new(cell.left + x, cell.top + y, half, half));
                }
            }
        }
    }

    /// The coverage of some `rows` of a smallest cell. The loops are plain so that they vectorise.
    #[inline(always)]
    fn cover(&self, rows: Rect) -> [u8; BATCH] {
        let count = (rows.height() as usize).min(CELL) * CELL;
        let ramp = |distance: f64| unit(self.bias - distance * self.sharpness);
        let mut coverage = [0; BATCH];
        // The usual case needs no sums.
        if let (&[sample], Profile::Band(width)) = (self.samples, self.profile) {
            let distances = self.sample(rows, count, sample);
            for (coverage, &distance) in coverage.iter_mut().zip(&distances[..count]) {
                *coverage = byte(ramp(distance) - ramp(distance + width));
            }
            return coverage;
        }
        let (mut outer, mut inner) = ([0.0; BATCH], [0.0; BATCH]);
        for &sample in self.samples {
            let distances = self.sample(rows, count, sample);
            let sums = outer.iter_mut().zip(&mut inner).zip(&distances[..count]);
            match self.profile {
                Profile::Band(width) | Profile::Within(width) => {
                    for ((outer, inner), distance) in sums {
                        *outer += ramp(*distance);
                        *inner += ramp(distance + width);
                    }
                }
                Profile::Blur { reach, size } => {
                    // A shape thinner than the blur never gets to full strength.
                    let peak = 2.0 * blurred(-size.max_element() / 2.0 / reach) - 1.0;
                    for ((outer, inner), distance) in sums {
                        *outer += peak * blurred(distance / reach);
                        *inner += peak * blurred((distance + size.min_element()) / reach);
                    }
                }
            }
        }
        let samples = self.samples.len() as f64;
        let sums = coverage[..count].iter_mut().zip(outer.iter().zip(&inner));
        if let Profile::Within(_) = self.profile {
            for (coverage, (outer, inner)) in sums {
                *coverage = byte(inner / (samples - outer + inner + 1e-12));
            }
        } else {
            let share = samples.recip();
            for (coverage, (outer, inner)) in sums {
                *coverage = byte((outer - inner) * share);
            }
        }
        coverage
    }

    #[inline(always)]
    fn sample(&self, rows: Rect, count: usize, offset: DVec2) -> [f64; BATCH] {
        let [mut xs, mut ys, mut distances] = [[0.0; BATCH]; 3];
        let (across, down) = (self.inverse.x_axis, self.inverse.y_axis);
        let corner = centre(rows.left, rows.top) + offset;
        for row in 0..count / CELL {
            let start = down * (corner.y + row as f64) + self.inverse.translation;
            for column in 0..CELL {
                let x = corner.x + column as f64;
                xs[row * CELL + column] = start.x + across.x * x;
                ys[row * CELL + column] = start.y + across.y * x;
            }
        }
        let (xs, ys) = (&xs[..count], &ys[..count]);
        self.field
            .distances(xs, ys, self.pixel, &mut distances[..count]);
        distances
    }
}

/// Paints what shows of a field.
pub(super) fn trace(brush: &mut Brush<'_>, field: &impl Field, profile: Profile, antialias: bool) {
    let tracer = Tracer::new(field, profile, brush.inverse, antialias);
    for cell in cells(brush.area(), LARGEST_CELL) {
        tracer.visit(brush, cell);
    }
}

/// The squares of a grid from the origin that touch `area`.
fn cells(area: Rect, side: i32) -> impl Iterator<Item = Rect> {
    let area = area.aligned([side; 2]);
    let steps = move |start, end| (start..end).step_by(side as usize);
    let row = move |y| steps(area.left, area.right).map(move |x| Rect::new(x, y, side, side));
    steps(area.top, area.bottom).flat_map(row)
}

/// The least and the most that `matrix` lengthens anything by.
fn stretches(matrix: DMat2) -> [f64; 2] {
    let [a, b, c, d] = matrix.to_cols_array();
    let [turn, skew] = [DVec2::new(a + d, b - c), DVec2::new(a - d, b + c)].map(DVec2::length);
    [(turn - skew).abs() / 2.0, (turn + skew) / 2.0]
}

/// The length of `vector`. glam's own goes through `libm` once any crate asks for that, as parry
/// does, and is then several times slower in a loop that could be vectorised.
#[inline(always)]
pub(super) fn norm(vector: DVec2) -> f64 {
    vector.length_squared().sqrt()
}

/// The greater, without the care for NaN that keeps `f64::max` from being one instruction.
#[inline(always)]
pub(super) fn max(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

/// The counterpart of [`max`].
#[inline(always)]
pub(super) fn min(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// Within 0 to 1.
#[inline(always)]
pub(super) fn unit(value: f64) -> f64 {
    min(max(value, 0.0), 1.0)
}

/// From 0 to 1 into 0 to 255. Adding 2^52 leaves the nearest whole number in the low bits.
#[inline(always)]
fn byte(value: f64) -> u8 {
    (value * 255.0 + (1u64 << 52) as f64).to_bits() as u8
}

/// A blurred straight edge, from 1 at a distance of -1 to 0 at 1. It is within 2% of a Gaussian
/// blur's, and unlike that it ends.
#[inline(always)]
fn blurred(distance: f64) -> f64 {
    let t = unit(0.5 - distance * 0.5);
    t * t * t * (t * (t * 6.0 - 15.0) + 10.0)
}
