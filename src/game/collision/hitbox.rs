//! A shape as it stands: scaled, turned, and cut into convex parts.

use glam::Vec2;
use parry2d::shape::{Ball, ConvexPolygon, Cuboid};

use super::Placed;
use crate::game::object::within_world;
use crate::game::{Area, Pose, Shape};

#[derive(Clone, Debug)]
pub(super) enum Form {
    Box(Cuboid),
    Circle(Ball),
    Polygon(Box<ConvexPolygon>),
}

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub centre: Vec2,
    pub form: Form,
}

impl Part {
    pub fn filling(area: Area) -> Self {
        Self {
            centre: area.centre(),
            form: Form::Box(Cuboid::new(area.size() / 2.0)),
        }
    }

    pub fn shape(&self) -> &dyn parry2d::shape::Shape {
        match &self.form {
            Form::Box(cuboid) => cuboid,
            Form::Circle(ball) => ball,
            Form::Polygon(polygon) => &**polygon,
        }
    }

    pub fn bounds(&self) -> Area {
        let aabb = self.shape().compute_local_aabb();
        Area {
            min: aabb.mins,
            max: aabb.maxs,
        }
        .translated(self.centre)
    }

    /// The outward normals of its straight sides.
    pub fn faces(&self) -> impl Iterator<Item = Vec2> {
        let faces = match &self.form {
            Form::Box(_) => &[Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X],
            Form::Circle(_) => &[][..],
            Form::Polygon(polygon) => polygon.normals(),
        };
        faces.iter().copied()
    }

    /// How far it reaches from its centre, along a vector of length 1.
    pub fn reach(&self, along: Vec2) -> f32 {
        match &self.form {
            Form::Box(cuboid) => cuboid.half_extents.dot(along.abs()),
            Form::Circle(ball) => ball.radius,
            Form::Polygon(polygon) => polygon
                .points()
                .iter()
                .map(|point| point.dot(along))
                .fold(f32::MIN, f32::max),
        }
    }
}

/// What fills a hitbox's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Outline {
    #[default]
    Box,
    Circle,
    Parts,
}

/// In the world's directions, about its object's position.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hitbox {
    /// They hold the origin too, so that a search by position finds it.
    pub bounds: Area,
    pub outline: Outline,
    /// There are none unless the outline says so.
    pub(super) parts: Box<[Part]>,
}

impl Hitbox {
    /// `look` is the box that the fitting shapes take, before the pose. The pose's position is ignored.
    pub fn new(shape: &Shape, look: Area, pose: &Pose) -> Self {
        let mut parts = smallvec::SmallVec::<[Part; 1]>::new();
        cut(shape, Vec2::ZERO, look, pose, &mut |part| parts.push(part));
        let tight = parts
            .iter()
            .map(Part::bounds)
            .reduce(Area::union)
            .unwrap_or_default();
        let bounds = tight.union(Area::default());
        let outline = match *parts {
            [
                Part {
                    form: Form::Box(_), ..
                },
            ] if bounds == tight => Outline::Box,
            [
                Part {
                    form: Form::Circle(_),
                    ..
                },
            ] if bounds == tight => Outline::Circle,
            _ => Outline::Parts,
        };
        let parts = if outline == Outline::Parts {
            parts.into_boxed_slice()
        } else {
            Box::default()
        };
        Self {
            bounds,
            outline,
            parts,
        }
    }

    /// Its bounds, without regard to the origin.
    pub fn tight_bounds(&self) -> Area {
        self.parts
            .iter()
            .map(Part::bounds)
            .reduce(Area::union)
            .unwrap_or(self.bounds)
    }

    /// The corners of each part, with a circle as many-sided.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        let outline = |part: &Part| match &part.form {
            Form::Box(_) => part.bounds().corners().into(),
            Form::Circle(ball) => (0..24u8)
                .map(|step| {
                    part.centre + crate::game::direction(f32::from(step) * 15.0) * ball.radius
                })
                .collect(),
            Form::Polygon(polygon) => polygon
                .points()
                .iter()
                .map(|point| part.centre + *point)
                .collect(),
        };
        let mut outlines = Vec::new();
        Placed::new(self, Vec2::ZERO).each_part(|_, part| outlines.push(outline(part)));
        outlines
    }
}

fn cut(shape: &Shape, offset: Vec2, look: Area, pose: &Pose, add: &mut impl FnMut(Part)) {
    let place = |point: Vec2| within_world(pose.turn(point + offset));
    let rectangle = |area: Area| {
        if pose.rotation % 90.0 == 0.0 {
            Part::filling(Area::between(place(area.min), place(area.max)))
        } else {
            hull(area.corners().map(place).into())
        }
    };
    let circle = |centre: Vec2, radius: f32| {
        let radius = within_world(pose.scale * radius).abs().max_element();
        Part {
            centre: place(centre),
            form: Form::Circle(Ball::new(radius)),
        }
    };
    match shape {
        Shape::Fit => add(rectangle(look)),
        Shape::FitCircle => add(circle(look.centre(), look.size().x / 2.0)),
        Shape::Box(size) => add(rectangle(Area::around(Vec2::ZERO, *size))),
        Shape::Circle(radius) => add(circle(Vec2::ZERO, *radius)),
        Shape::Polygon(points) => add(hull(points.iter().copied().map(place).collect())),
        Shape::Compound(shapes) => shapes
            .iter()
            .for_each(|(own, shape)| cut(shape, offset + *own, look, pose, add)),
    }
}

/// Points that lie on a line have no hull, so each is first made a speck.
fn hull(points: Vec<Vec2>) -> Part {
    let bounds = Area::holding(points.iter().copied());
    let centre = bounds.centre();
    let points: Vec<_> = points.iter().map(|point| *point - centre).collect();
    let farthest = points
        .iter()
        .copied()
        .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
    let across = farthest
        .and_then(Vec2::try_normalize)
        .unwrap_or(Vec2::X)
        .perp();
    let speck = super::SKIN * 2.0;
    let flat = points
        .iter()
        .all(|point| point.dot(across).abs() < speck / 2.0);
    let points = if flat {
        points
            .iter()
            .flat_map(|point| Area::around(*point, [speck; 2]).corners())
            .collect()
    } else {
        points
    };
    let polygon = (points.len() >= 3)
        .then(|| ConvexPolygon::from_convex_hull(&points))
        .flatten();
    polygon.map_or(Part::filling(bounds), |polygon| Part {
        centre,
        form: Form::Polygon(Box::new(polygon)),
    })
}
