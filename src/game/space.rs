//! Areas, angles and poses, in fractions of a pixel. X runs right, Y down, and angles clockwise.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::geometry::{Pair, Rect};

/// The vector of length 1 at an angle in degrees: 0 is right, and 90 is down. Quarter turns are
/// exact, and every result is the same on every platform.
pub fn direction(degrees: f32) -> Vec2 {
    match degrees.rem_euclid(360.0) {
        0.0 => Vec2::X,
        90.0 => Vec2::Y,
        180.0 => Vec2::NEG_X,
        270.0 => Vec2::NEG_Y,
        degrees => {
            let (sin, cos) = libm::sincosf(degrees.to_radians());
            Vec2::new(cos, sin)
        }
    }
}

/// The angle of a vector, from -180 to 180 degrees. It undoes [`direction`].
pub fn angle(vector: impl Pair) -> f32 {
    let vector = vector.to_vec2();
    libm::atan2f(vector.y, vector.x).to_degrees()
}

/// An upright rectangle in a world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Area {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Area {
    /// From its top left corner and its size.
    pub fn new(corner: impl Pair, size: impl Pair) -> Self {
        let corner = corner.to_vec2();
        Self::between(corner, corner + size.to_vec2())
    }

    /// From its centre and its size.
    #[inline]
    pub fn around(centre: impl Pair, size: impl Pair) -> Self {
        let (centre, half) = (centre.to_vec2(), size.to_vec2().abs() / 2.0);
        Self {
            min: centre - half,
            max: centre + half,
        }
    }

    /// From any two opposite corners.
    #[inline]
    pub fn between(a: impl Pair, b: impl Pair) -> Self {
        let (a, b) = (a.to_vec2(), b.to_vec2());
        Self {
            min: a.min(b),
            max: a.max(b),
        }
    }

    /// Its width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Its middle.
    #[inline]
    pub fn centre(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Whether the point is inside it or on its edge.
    #[inline]
    pub fn contains(self, point: impl Pair) -> bool {
        let point = point.to_vec2();
        self.intersects(Self {
            min: point,
            max: point,
        })
    }

    /// Whether the two overlap or touch.
    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        // Without short cuts, since which test fails cannot be predicted.
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    /// The least area that holds both.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// Moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: Vec2) -> Self {
        Self {
            min: self.min + offset,
            max: self.max + offset,
        }
    }

    /// Grown by `margin` on every side.
    #[inline]
    #[must_use]
    pub fn inflated(self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// Its corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [
            self.min,
            self.min.with_x(self.max.x),
            self.max,
            self.min.with_y(self.max.y),
        ]
    }

    /// The place nearest to `centre` at which a box of `size` is inside it. One that is too large
    /// is centred.
    pub(crate) fn confine(self, centre: Vec2, size: Vec2) -> Vec2 {
        let half = size.min(self.size()) / 2.0;
        centre.max(self.min + half).min(self.max - half)
    }

    /// The least area that holds the points, or the origin if there are none.
    pub(crate) fn holding(points: impl IntoIterator<Item = Vec2>) -> Self {
        let dots = points.into_iter().map(|point| Self::between(point, point));
        dots.reduce(Self::union).unwrap_or_default()
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::new(rect.origin(), rect.size())
    }
}

/// Where something stands: it is scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where its origin is.
    pub position: Vec2,
    /// Degrees clockwise.
    pub rotation: f32,
    /// A factor for each axis.
    pub scale: Vec2,
}

impl Pose {
    /// At the origin, and neither turned nor scaled.
    pub const IDENTITY: Self = Self {
        position: Vec2::ZERO,
        rotation: 0.0,
        scale: Vec2::ONE,
    };

    /// Where a point of its own coordinates is.
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.position + self.turn(point)
    }

    /// The pose of something that has `inner` as its pose within this one.
    #[must_use]
    pub fn then(&self, inner: Self) -> Self {
        let mirrored = self.scale.x * self.scale.y < 0.0;
        Self {
            position: self.apply(inner.position),
            rotation: self.rotation
                + if mirrored {
                    -inner.rotation
                } else {
                    inner.rotation
                },
            scale: self.scale * inner.scale,
        }
    }

    /// The pose within this one of something that stands at `outer`. It undoes [`Self::then`].
    #[must_use]
    pub(crate) fn undo(&self, outer: Self) -> Self {
        let turn = outer.rotation - self.rotation;
        Self {
            position: direction(-self.rotation).rotate(outer.position - self.position) / self.scale,
            rotation: if self.scale.x * self.scale.y < 0.0 {
                -turn
            } else {
                turn
            },
            scale: outer.scale / self.scale,
        }
    }

    /// Scales and turns a vector, without moving it.
    pub(crate) fn turn(&self, vector: Vec2) -> Vec2 {
        if self.rotation == 0.0 {
            vector * self.scale
        } else {
            direction(self.rotation).rotate(vector * self.scale)
        }
    }
}
