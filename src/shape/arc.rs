//! Parts of a ring: gauges, spinners and pie slices.

use std::sync;

use glam::{DAffine2, DVec2, Vec2};

use super::brush::Brush;
use super::field::{Field, Profile, Tracer, max, measure_each, min, norm, trace};
use super::masks::{MaskKey, shared_mask};
use super::options::options;
use super::{Paint, angle, around, direction, extent, length};
use crate::geometry::{Rect, tame};
use crate::image::Mask;
use crate::raster::Canvas;
use crate::scene::{Component, Edit, Prepare};

/// The most pixels of a ring that are worth keeping.
const LARGEST_MASK: u64 = 512 * 512;

/// Part of the largest ring that fits its node. With a [value](Self::value) it is a gauge.
///
/// Angles are in degrees clockwise from the top. Changing the value or the angles repaints only
/// what lies between the old ends and the new.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::shape::Arc;
///
/// let gauge = Arc::new(12.0, Color::GREEN)
///     .angles(-135.0, 270.0)
///     .track(Color::hex(0x303030))
///     .round_caps(true)
///     .value(0.4);
/// let mut scene = Scene::new([120, 120], Color::BLACK);
/// let gauge = scene.add(scene.root(), gauge.size([120, 120]));
/// scene.edit(gauge).set_value(0.45);
/// ```
#[derive(Clone, Debug)]
pub struct Arc {
    thickness: f32,
    fill: Paint,
    track: Paint,
    round_caps: bool,
    antialias: bool,
    dial: Dial,
    /// As of the last `prepare`.
    shown: Dial,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Dial {
    start: f32,
    sweep: f32,
    value: f32,
}

impl Dial {
    fn with_angles(self, start: f32, sweep: f32) -> Self {
        let (start, sweep) = (angle(start), tame(sweep, 360.0));
        Self {
            start,
            sweep,
            ..self
        }
    }

    fn with_value(self, value: f32) -> Self {
        let value = tame(value, 1.0).max(0.0);
        Self { value, ..self }
    }

    /// The angles between which the track and the filled part lie, the lesser first.
    fn spans(self) -> [[f64; 2]; 2] {
        [1.0, self.value].map(|share| {
            let start = f64::from(self.start);
            let end = start + f64::from(self.sweep) * f64::from(share);
            [start.min(end), start.max(end)]
        })
    }
}

impl Arc {
    /// A whole ring, `thickness` wide. A thickness of its radius or more makes a disc or a slice.
    pub fn new(thickness: f32, fill: impl Into<Paint>) -> Self {
        let dial = Dial {
            start: 0.0,
            sweep: 360.0,
            value: 1.0,
        };
        Self {
            thickness: length(thickness),
            fill: fill.into(),
            track: Paint::NONE,
            round_caps: false,
            antialias: true,
            dial,
            shown: dial,
        }
    }

    /// Sets where it starts, and how far round it goes: anticlockwise if that is negative.
    #[must_use]
    pub fn angles(mut self, start: f32, sweep: f32) -> Self {
        self.dial = self.dial.with_angles(start, sweep);
        self
    }

    /// Sets how much of the sweep is filled, from 0 to 1.
    #[must_use]
    pub fn value(mut self, value: f32) -> Self {
        self.dial = self.dial.with_value(value);
        self
    }

    /// How much of the sweep is filled.
    pub fn filled(&self) -> f32 {
        self.dial.value
    }

    fn ring(&self, size: [u32; 2]) -> Ring {
        let centre = extent(size) / 2.0;
        let outer = centre.min_element();
        let half_width = f64::from(self.thickness).min(outer) / 2.0;
        Ring {
            centre,
            radius: outer - half_width,
            half_width,
        }
    }

    /// The track and the filled part, where they show.
    fn sectors(&self, size: [u32; 2]) -> impl Iterator<Item = (&Paint, Sector)> {
        let ring = self.ring(size);
        let layers = [&self.track, &self.fill].into_iter().zip(self.dial.spans());
        layers
            .filter(move |(paint, [from, to])| {
                from < to && ring.half_width > 0.0 && !paint.is_clear()
            })
            .map(move |(paint, span)| (paint, Sector::new(ring, span, self.round_caps)))
    }

    /// The coverage of the whole ring, which gauges of one size share, if enough of it is being
    /// painted to repay making it. It holds the very bits that would be worked out without it.
    fn whole_ring(&self, canvas: &mut Canvas<'_>) -> Option<sync::Arc<Mask>> {
        let size = canvas.size();
        let pixels = Rect::from_size(size).area();
        if !canvas.is_upright() || pixels > LARGEST_MASK || canvas.visible().area() < pixels / 8 {
            return None;
        }
        let key = MaskKey::Ring {
            size,
            thickness: self.thickness.to_bits(),
            round_caps: self.round_caps,
            antialias: self.antialias,
        };
        Some(shared_mask(canvas, key, || {
            let ring = self.ring(size);
            let sector = Sector::new(ring, [0.0, 360.0], self.round_caps);
            Tracer::new(&sector, ring.band(), DAffine2::IDENTITY, self.antialias).mask(size)
        }))
    }

    /// Marks the ring from one angle to another, in pieces so that their boxes stay close to it.
    fn mark_between(&self, context: &mut Prepare<'_>, a: f64, b: f64) {
        const PIECE: f64 = 15.0;
        let ring = self.ring(self.resolve_size(context.size()));
        let (mut from, to) = (a.min(b), a.max(b).min(a.min(b) + 360.0));
        // No piece passes a multiple of 90 degrees, so its ends are its extremes.
        while from < to {
            let next = ((libm::floor(from / PIECE + 1e-9) + 1.0) * PIECE).min(to);
            let (across, margin) = if self.round_caps {
                (0.0, ring.half_width)
            } else {
                (ring.half_width, 0.0)
            };
            let corners = [from, next].map(direction).map(|direction| {
                [-across, across].map(|out| ring.centre + direction * (ring.radius + out))
            });
            context.mark_dirty(around(corners.as_flattened(), margin + 0.5));
            from = next;
        }
    }
}

impl Arc {
    /// What it is filled with.
    pub fn fill_paint(&self) -> &Paint {
        &self.fill
    }
}

options! { Arc:
    /// Sets the width of the ring.
    thickness, set_thickness(thickness: f32) => length(thickness);
    /// Sets the paint of the filled part.
    fill, set_fill(paint: impl Into<Paint>) => paint.into();
    /// Sets the paint of the whole sweep, beneath the filled part.
    track, set_track(paint: impl Into<Paint>) => paint.into();
    /// Sets whether the ends are round, and so reach beyond the angles. At first they are cut square.
    round_caps, set_round_caps(round: bool) => round;
    /// Sets whether edges are smooth, as they are at first.
    antialias, set_antialias(on: bool) => on;
}

impl Edit<'_, Arc> {
    /// See [`Arc::angles`].
    pub fn set_angles(&mut self, start: f32, sweep: f32) {
        self.turn(|dial| dial.with_angles(start, sweep));
    }

    /// See [`Arc::value`].
    pub fn set_value(&mut self, value: f32) {
        self.turn(|dial| dial.with_value(value));
    }

    fn turn(&mut self, change: impl Fn(Dial) -> Dial) {
        if self
            .component()
            .is_some_and(|arc| change(arc.dial) != arc.dial)
        {
            self.update_part(Rect::EMPTY, |arc| arc.dial = change(arc.dial));
        }
    }
}

impl PartialEq for Arc {
    fn eq(&self, other: &Self) -> bool {
        let plain = |arc: &Self| (arc.thickness, arc.round_caps, arc.antialias, arc.dial);
        plain(self) == plain(other) && (&self.fill, &self.track) == (&other.fill, &other.track)
    }
}

impl Component for Arc {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let whole = self.whole_ring(canvas);
        for (paint, mut sector) in self.sectors(canvas.size()) {
            if let Some(mut brush) = Brush::new(canvas, paint) {
                sector.whole.clone_from(&whole);
                trace(&mut brush, &sector, sector.ring.band(), self.antialias);
            }
        }
    }

    fn prepare(&mut self, context: &mut Prepare<'_>) {
        let spans = self.shown.spans().into_iter().zip(self.dial.spans());
        for ((old, new), paint) in spans.zip([&self.track, &self.fill]) {
            if !paint.is_clear() {
                self.mark_between(context, old[0], new[0]);
                self.mark_between(context, old[1], new[1]);
            }
        }
        self.shown = self.dial;
    }

    fn overlaps_itself(&self) -> bool {
        !self.track.is_clear()
    }

    fn is_hit(&self, point: Vec2, size: [u32; 2]) -> bool {
        self.sectors(size)
            .any(|(_, sector)| sector.distance(point.as_dvec2(), 1.0) <= 0.0)
    }
}

#[derive(Clone, Copy)]
struct Ring {
    centre: DVec2,
    /// Of the circle midway between its edges.
    radius: f64,
    half_width: f64,
}

impl Ring {
    fn band(self) -> Profile {
        Profile::Band(2.0 * self.half_width)
    }
}

/// A ring between two directions. Moving one end changes no bit of a distance that the other end,
/// or the ring, decides.
struct Sector {
    ring: Ring,
    ends: [DVec2; 2],
    /// Whether it goes more than half way round, and all the way.
    is_wide: bool,
    is_whole: bool,
    is_round: bool,
    /// The radius of the hole; far below zero if there is none, so that a disc's centre is no edge.
    hole: f64,
    /// The coverage of all of the ring.
    whole: Option<sync::Arc<Mask>>,
}

impl Sector {
    fn new(ring: Ring, [from, to]: [f64; 2], is_round: bool) -> Self {
        let hole = ring.radius - ring.half_width;
        Self {
            ring,
            ends: [from, to].map(direction),
            is_wide: to - from > 180.0,
            is_whole: to - from >= 360.0 - 1e-9,
            is_round,
            hole: if hole > 0.0 || is_round {
                hole
            } else {
                f64::MIN
            },
            whole: None,
        }
    }
}

impl Sector {
    // These take points from the centre.
    #[inline(always)]
    fn beyond_ring(&self, point: DVec2) -> f64 {
        let out = norm(point);
        max(
            out - (self.ring.radius + self.ring.half_width),
            self.hole - out,
        )
    }

    #[inline(always)]
    fn is_between_ends(&self, point: DVec2) -> bool {
        let [from, to] = self.ends;
        let (past, before) = (from.perp_dot(point) >= 0.0, point.perp_dot(to) >= 0.0);
        self.is_whole | (past & before) | (self.is_wide & (past | before))
    }

    #[inline(always)]
    fn beyond_wedge(&self, point: DVec2) -> f64 {
        let out = norm(point);
        let to_ray = |end: DVec2| {
            if end.dot(point) > 0.0 {
                end.perp_dot(point).abs()
            } else {
                out
            }
        };
        let to_rays = min(to_ray(self.ends[0]), to_ray(self.ends[1]));
        let signed = if self.is_between_ends(point) {
            -to_rays
        } else {
            to_rays
        };
        if self.is_whole { f64::MIN } else { signed }
    }
}

impl Field for Sector {
    #[inline(always)]
    fn distance(&self, point: DVec2, _reach: f64) -> f64 {
        let (ring, point) = (self.ring, point - self.ring.centre);
        let to_ring = self.beyond_ring(point);
        if !self.is_round {
            return max(to_ring, self.beyond_wedge(point));
        }
        let to_cap = |end: DVec2| (point - end * ring.radius).length_squared();
        let to_caps = min(to_cap(self.ends[0]), to_cap(self.ends[1])).sqrt() - ring.half_width;
        if self.is_between_ends(point) {
            to_ring
        } else {
            to_caps
        }
    }

    fn known(&self, point: DVec2, spread: f64) -> Option<&Mask> {
        let is_clear_of_ends = || self.beyond_wedge(point - self.ring.centre) < -spread - 2.0;
        self.whole.as_deref().filter(|_| is_clear_of_ends())
    }

    #[inline(always)]
    fn distances(&self, xs: &[f64], ys: &[f64], reach: f64, distances: &mut [f64]) {
        let (centre, last) = (self.ring.centre, xs.len() - 1);
        let middle = DVec2::new(xs[0] + xs[last], ys[0] + ys[last]) / 2.0;
        // A cell reaches 5 pixels from its middle. Most are well clear of both ends.
        if self.beyond_wedge(middle - centre) < -7.0 * reach {
            measure_each(
                xs,
                ys,
                distances,
                #[inline(always)]
                |point| self.beyond_ring(point - centre),
            );
        } else {
            measure_each(
                xs,
                ys,
                distances,
                #[inline(always)]
                |point| self.distance(point, reach),
            );
        }
    }
}
