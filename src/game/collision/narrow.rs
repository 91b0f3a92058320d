//! Whether, and when, two hitboxes meet.
//!
//! Shapes that overlap by less than `SKIN` only touch. That absorbs rounding, and is why nothing
//! catches on the seams of a tiled floor. Shapes that overlap by more are inside one another, and
//! are free to move until they have parted.

use glam::Vec2;
use parry2d::math::Pose as Frame;
use parry2d::query::{self, Ray, ShapeCastOptions};
use parry2d::shape::Ball;

use super::hitbox::{Form, Hitbox, Outline, Part};
use crate::game::Area;

pub(crate) const SKIN: f32 = 1.0 / 8.0;

/// A hitbox somewhere in a world.
#[derive(Clone, Copy)]
pub(crate) struct Placed<'a> {
    pub bounds: Area,
    pub outline: Outline,
    /// It is needed only for an outline of parts.
    pub hitbox: Option<&'a Hitbox>,
}

/// Where a moving shape first meets another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Impact {
    /// The share of the move that can be made.
    pub share: f32,
    /// What impacts are ordered by. One that only clips a corner comes a little later than it is.
    pub rank: f32,
    /// Points out of the other shape.
    pub normal: Vec2,
    /// How far it has sunk in, and must be lifted.
    pub sunk: f32,
}

impl Impact {
    #[inline]
    pub fn at(share: f32, normal: Vec2) -> Self {
        Self {
            share,
            rank: share,
            normal,
            sunk: 0.0,
        }
    }
}

impl<'a> Placed<'a> {
    #[inline]
    pub fn new(hitbox: &'a Hitbox, position: Vec2) -> Self {
        Self {
            bounds: hitbox.bounds.translated(position),
            outline: hitbox.outline,
            hitbox: Some(hitbox),
        }
    }

    pub fn filling(bounds: Area) -> Self {
        Self {
            bounds,
            outline: Outline::Box,
            hitbox: None,
        }
    }

    /// When, on moving by `delta`, it meets `other`, unless it does not or is inside it already.
    #[inline]
    pub fn sweep(self, delta: Vec2, other: Placed<'_>) -> Option<Impact> {
        match (self.outline, other.outline) {
            (Outline::Box, Outline::Box) => sweep_boxes(self.bounds, delta, other.bounds),
            (Outline::Circle, Outline::Circle) => sweep_circles(self.bounds, delta, other.bounds),
            _ => self.sweep_by_parts(delta, other),
        }
    }

    fn sweep_by_parts(self, delta: Vec2, other: Placed<'_>) -> Option<Impact> {
        let mut first: Option<Impact> = None;
        self.each_pair(other, |own, offset, other| {
            let impact = sweep_parts(own, delta, offset, other);
            if impact.is_some_and(|impact| first.is_none_or(|first| impact.rank < first.rank)) {
                first = impact;
            }
        });
        first
    }

    /// If it touches or overlaps `other`: the way out, and how deep it is in.
    #[inline]
    pub fn touch(self, other: Placed<'_>) -> Option<(Vec2, f32)> {
        match (self.outline, other.outline) {
            (Outline::Box, Outline::Box) => touch_boxes(self.bounds, other.bounds),
            (Outline::Circle, Outline::Circle) => touch_circles(self.bounds, other.bounds),
            _ => self.touch_by_parts(other),
        }
    }

    fn touch_by_parts(self, other: Placed<'_>) -> Option<(Vec2, f32)> {
        let mut deepest: Option<(Vec2, f32)> = None;
        if self.bounds.inflated(SKIN).intersects(other.bounds) {
            self.each_pair(other, |own, offset, other| {
                let touch = touch_parts(own, offset, other, SKIN);
                if touch.is_some_and(|touch| deepest.is_none_or(|deepest| touch.1 > deepest.1)) {
                    deepest = touch;
                }
            });
        }
        deepest
    }

    /// Whether it overlaps `other`, or is exactly against it.
    pub fn intersects(self, other: Placed<'_>) -> bool {
        if (self.outline, other.outline) == (Outline::Box, Outline::Box) {
            return self.bounds.intersects(other.bounds);
        }
        let mut found = false;
        self.each_pair(other, |own, offset, other| {
            let test = query::intersection_test(
                &Frame::IDENTITY,
                own.shape(),
                &Frame::from_translation(offset),
                other.shape(),
            );
            found |= test.is_ok_and(|test| test.intersecting);
        });
        found
    }

    /// Where the line from `from`, along `delta`, first is inside it.
    pub fn ray(self, from: Vec2, delta: Vec2) -> Option<Impact> {
        let mut first: Option<Impact> = None;
        self.each_part(|centre, part| {
            let hit = part.shape().cast_local_ray_and_get_normal(
                &Ray::new(from - centre, delta),
                1.0,
                true,
            );
            if let Some(hit) =
                hit.filter(|hit| first.is_none_or(|first| hit.time_of_impact < first.share))
            {
                first = Some(Impact::at(hit.time_of_impact, hit.normal));
            }
        });
        first
    }

    pub(super) fn each_part(self, mut visit: impl FnMut(Vec2, &Part)) {
        let Some(hitbox) = self.hitbox.filter(|_| self.outline == Outline::Parts) else {
            let mut part = Part::filling(self.bounds);
            if self.outline == Outline::Circle {
                part.form = Form::Circle(Ball::new(self.bounds.size().x / 2.0));
            }
            return visit(part.centre, &part);
        };
        let origin = self.bounds.min - hitbox.bounds.min;
        hitbox
            .parts
            .iter()
            .for_each(|part| visit(origin + part.centre, part));
    }

    /// Gives each part of this, with each of the other's and its offset from the first.
    fn each_pair(self, other: Placed<'_>, mut visit: impl FnMut(&Part, Vec2, &Part)) {
        self.each_part(|here, own| other.each_part(|there, other| visit(own, there - here, other)));
    }
}

#[inline]
fn sweep_boxes(own: Area, delta: Vec2, other: Area) -> Option<Impact> {
    // For each axis, the shares of the move between which the two overlap along it.
    let span = |axis: usize| {
        let (low, high) = (
            other.min[axis] - own.max[axis],
            other.max[axis] - own.min[axis],
        );
        let (near, far) = if delta[axis] < 0.0 {
            (-high, -low)
        } else {
            (low, high)
        };
        let speed = delta[axis].abs();
        match near < -SKIN {
            _ if far <= SKIN => None,
            true => Some((-1.0, (far - SKIN) / speed)),
            false if speed == 0.0 || near > speed => None,
            false => Some((
                if near > 0.0 { near / speed } else { 0.0 },
                (far - SKIN) / speed,
            )),
        }
    };
    let (x, y) = (span(0)?, span(1)?);
    let (mut axis, share, sooner) = if x.0 > y.0 {
        (0, x.0, y.0)
    } else {
        (1, y.0, x.0)
    };
    if share < 0.0 || share >= x.1 || share >= y.1 {
        return None;
    }
    let mut rank = share;
    if sooner >= 0.0 && (share - sooner) * delta[1 - axis].abs() <= SKIN / 2.0 {
        // Corner to corner: a face beside it goes first, and otherwise the slower axis gives way.
        axis = usize::from(delta.y.abs() <= delta.x.abs());
        rank += SKIN / 4.0 / delta.abs().max_element();
    }
    let mut normal = Vec2::ZERO;
    normal[axis] = -delta[axis].signum();
    Some(Impact {
        rank,
        ..Impact::at(share, normal)
    })
}

#[inline]
fn touch_boxes(own: Area, other: Area) -> Option<(Vec2, f32)> {
    let (before, after) = (own.max - other.min, other.max - own.min);
    let depth = before.min(after);
    // Corners that meet do not touch.
    if depth.min_element() < -SKIN || depth.max_element() <= SKIN {
        return None;
    }
    let axis = usize::from(depth.y <= depth.x);
    let mut normal = Vec2::ZERO;
    normal[axis] = if before[axis] < after[axis] {
        -1.0
    } else {
        1.0
    };
    Some((normal, depth[axis]))
}

/// From the centre of the circle in `other` to that in `own`, and the sum of their radii.
#[inline]
fn circles(own: Area, other: Area) -> (Vec2, f32) {
    let (size, other_size) = (own.size(), other.size());
    (
        own.min - other.min + (size - other_size) / 2.0,
        (size.x + other_size.x) / 2.0,
    )
}

#[inline]
fn sweep_circles(own: Area, delta: Vec2, other: Area) -> Option<Impact> {
    let (apart, radii) = circles(own, other);
    let (squared, closing) = (delta.length_squared(), -apart.dot(delta));
    let (aside, least) = (apart.perp_dot(delta), radii - SKIN / 2.0);
    let miss = aside * aside / squared;
    if closing <= 0.0 || miss >= least * least {
        return None;
    }
    let depth = radii - apart.length();
    let share = closing / squared - ((radii * radii - miss) / squared).sqrt();
    let (share, sunk) = if depth > 0.0 {
        (0.0, depth)
    } else {
        (share.abs(), 0.0)
    };
    let normal = (apart + delta * share)
        .try_normalize()
        .filter(|_| depth <= SKIN && share <= 1.0)?;
    Some(Impact {
        sunk,
        ..Impact::at(share, normal)
    })
}

#[inline]
fn touch_circles(own: Area, other: Area) -> Option<(Vec2, f32)> {
    let (apart, radii) = circles(own, other);
    let depth = radii - apart.length();
    (depth >= -SKIN).then(|| (apart.normalize_or(Vec2::NEG_Y), depth))
}

fn touch_parts(own: &Part, offset: Vec2, other: &Part, within: f32) -> Option<(Vec2, f32)> {
    if let (Form::Box(_), Form::Box(_)) = (&own.form, &other.form) {
        return touch_boxes(
            own.bounds().translated(-own.centre),
            other.bounds().translated(offset - other.centre),
        );
    }
    let there = Frame::from_translation(offset);
    let contact =
        query::contact(&Frame::IDENTITY, own.shape(), &there, other.shape(), within).ok()??;
    Some((contact.normal2.try_normalize()?, -contact.dist)).filter(|(_, depth)| depth.is_finite())
}

fn sweep_parts(own: &Part, delta: Vec2, offset: Vec2, other: &Part) -> Option<Impact> {
    if let (Form::Box(_), Form::Box(_)) = (&own.form, &other.form) {
        return sweep_boxes(
            own.bounds().translated(-own.centre),
            delta,
            other.bounds().translated(offset - other.centre),
        );
    }
    let length = delta.length();
    let along = delta.try_normalize()?;
    let gap = |way: Vec2| offset.dot(way) - own.reach(way) - other.reach(-way);
    // What passes by, or only grazes, does not meet.
    if gap(along) > length || gap(along.perp()) > -SKIN / 2.0 || gap(-along.perp()) > -SKIN / 2.0 {
        return None;
    }
    let mut impact = match touch_parts(own, offset, other, SKIN / 2.0) {
        Some((_, depth)) if depth > SKIN => return None,
        // The nearest goes first.
        Some((normal, depth)) => Impact {
            share: 0.0,
            rank: -depth / length,
            normal,
            sunk: depth,
        },
        None => cast_parts(own, delta, offset, other)?,
    };
    // What is all but clear of a face meets that face, and not its corner, which may be a seam.
    let depths = other
        .faces()
        .map(|face| (face, (delta * impact.share).dot(-face) - gap(-face)));
    let shallowest = depths.min_by(|a, b| a.1.total_cmp(&b.1));
    if let Some((face, depth)) = shallowest.filter(|(_, depth)| *depth < SKIN * 0.75) {
        (impact.normal, impact.sunk) = (face, depth);
    }
    impact.sunk = if impact.sunk > 0.0 { impact.sunk } else { 0.0 };
    (along.dot(impact.normal) < -1e-4).then_some(impact)
}

fn cast_parts(own: &Part, delta: Vec2, offset: Vec2, other: &Part) -> Option<Impact> {
    let there = Frame::from_translation(offset);
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let hit = query::cast_shapes(
        &Frame::IDENTITY,
        delta,
        own.shape(),
        &there,
        Vec2::ZERO,
        other.shape(),
        options,
    )
    .ok()??;
    // A cast's normal is rough. The contact of shapes that are just apart has a true one.
    let back = SKIN / 4.0 / delta.length();
    let share = if hit.time_of_impact > back {
        hit.time_of_impact - back
    } else {
        0.0
    };
    let normal = touch_parts(own, offset - delta * share, other, SKIN).map(|(normal, _)| normal);
    let normal = normal
        .or(hit.normal2.try_normalize())
        .unwrap_or(-delta.normalize());
    Some(Impact {
        rank: hit.time_of_impact,
        ..Impact::at(share, normal)
    })
}
