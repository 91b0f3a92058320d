//! What an object collides as.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::geometry::Pair;

/// An outline. It turns and scales with its object, about the object's position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// The box of whatever the object shows.
    #[default]
    Fit,
    /// A circle as wide as whatever the object shows.
    FitCircle,
    /// A box of this size.
    Box(Vec2),
    /// A circle of this radius.
    Circle(f32),
    /// The convex hull of these points.
    Polygon(Vec<Vec2>),
    /// Several shapes, each at an offset.
    Compound(Vec<(Vec2, Shape)>),
}

impl Shape {
    /// A box of this size.
    pub fn rect(size: impl Pair) -> Self {
        Self::Box(size.to_vec2())
    }

    /// The convex hull of these points.
    pub fn polygon(points: impl IntoIterator<Item = impl Pair>) -> Self {
        Self::Polygon(points.into_iter().map(Pair::to_vec2).collect())
    }

    /// The same shape, off centre.
    #[must_use]
    pub fn offset(self, offset: impl Pair) -> Self {
        Self::Compound(vec![(offset.to_vec2(), self)])
    }
}

/// How a body takes part in collisions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Solidity {
    /// Not at all: only queries find it.
    Ghost,
    /// It passes through others, with events.
    Overlapping,
    /// It stops, and is stopped by, other blocking bodies.
    #[default]
    Blocking,
}

/// What a moving body does when it is blocked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    /// It goes on along the surface.
    #[default]
    Slide,
    /// It stays where it hit.
    Stop,
    /// It is reflected, and keeps its speed.
    Bounce,
}

/// An object's hitbox, and how it collides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Body {
    /// Its outline.
    pub shape: Shape,
    /// Whether it blocks, overlaps or neither.
    pub solidity: Solidity,
    /// What it does when it is blocked.
    pub response: Response,
    /// A bit for each plane that it is on. By default it is on the first.
    pub planes: u16,
    /// A bit for each plane whose bodies it collides with. Both must agree. By default, all of its own.
    pub meets: u16,
    /// Whether it is part of the level: nothing stops it, and it ignores other fixed bodies.
    pub fixed: bool,
    /// Whether it blocks only what comes down on it, as a ledge does.
    pub one_way: bool,
}

impl Default for Body {
    fn default() -> Self {
        Self::blocking(Shape::Fit)
    }
}

impl Body {
    /// A body that blocks, and slides when blocked.
    pub fn blocking(shape: Shape) -> Self {
        Self {
            shape,
            solidity: Solidity::Blocking,
            response: Response::Slide,
            planes: 1,
            meets: 1,
            fixed: false,
            one_way: false,
        }
    }

    /// A body that passes through others, with events.
    pub fn overlapping(shape: Shape) -> Self {
        Self {
            solidity: Solidity::Overlapping,
            ..Self::blocking(shape)
        }
    }

    /// A body that only queries find.
    pub fn ghost(shape: Shape) -> Self {
        Self {
            solidity: Solidity::Ghost,
            ..Self::blocking(shape)
        }
    }

    /// Sets what it does when it is blocked.
    #[must_use]
    pub fn response(self, response: Response) -> Self {
        Self { response, ..self }
    }

    /// Puts it on one of the 16 planes alone, where it meets only what is on that plane too.
    #[must_use]
    pub fn plane(self, plane: u8) -> Self {
        let bit = 1 << plane.min(15);
        self.planes(bit, bit)
    }

    /// Sets the planes that it is on, and those that it meets.
    #[must_use]
    pub fn planes(self, planes: u16, meets: u16) -> Self {
        Self {
            planes,
            meets,
            ..self
        }
    }

    /// Makes it part of the level.
    #[must_use]
    pub fn fixed(self) -> Self {
        Self {
            fixed: true,
            ..self
        }
    }

    /// Makes it block only what comes down on it.
    #[must_use]
    pub fn one_way(self) -> Self {
        Self {
            one_way: true,
            ..self
        }
    }
}

/// A body that an object overlaps or has just crossed, or that blocks and touches it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Contact {
    /// Whose.
    pub other: super::ObjectId,
    /// Points from the other body to this one, and has length 1.
    pub normal: Vec2,
    /// Whether this one moved into the other.
    pub moved: bool,
    /// Whether this object has found it since contacts were last settled.
    pub(crate) seen: bool,
}
