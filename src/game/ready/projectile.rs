//! Things that are shot.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::game::{
    Behaviour, Body, Border, Collision, Context, Expired, Object, ObjectId, Shape, Solidity, Stage,
    Steering,
};
use crate::geometry::Pair;

/// Flies the way that its object faces, until it hits a blocking body, leaves the world or
/// [expires](Expired), at its range or at the end of its object's [time](Object::lasting).
///
/// ```
/// # use repaint::game::prelude::*;
/// let shot = Object::circle(2.0, Color::YELLOW)
///     .at([10, 10])
///     .launched([200, 10], Projectile::new(600.0).range(300.0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Projectile {
    /// Pixels a second.
    pub speed: f32,
    /// How far from its start it expires.
    pub range: Option<f32>,
    /// Whom it passes through.
    pub shooter: Option<ObjectId>,
    /// Whether it passes through everything.
    pub pierces: bool,
    start: Vec2,
}

impl Projectile {
    /// With no range.
    pub fn new(speed: f32) -> Self {
        Self {
            speed,
            ..Self::default()
        }
    }

    /// Has it expire this far from its start.
    #[must_use]
    pub fn range(self, pixels: f32) -> Self {
        Self {
            range: Some(pixels),
            ..self
        }
    }

    /// Has it pass through the one who shot it.
    #[must_use]
    pub fn shooter(self, shooter: ObjectId) -> Self {
        Self {
            shooter: Some(shooter),
            ..self
        }
    }

    /// Has it pass through everything.
    #[must_use]
    pub fn piercing(self) -> Self {
        Self {
            pierces: true,
            ..self
        }
    }
}

impl Behaviour for Projectile {
    const NAME: &str = "projectile";

    fn attached(&mut self, cx: &mut Context<'_>) {
        let me = cx.me_mut();
        self.start = me.position;
        (me.velocity, me.motion.steering) = (Vec2::X, Steering::Facing(self.speed));
    }

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        if self
            .range
            .is_some_and(|range| cx.me().position.distance(self.start) >= range)
        {
            let id = cx.id();
            cx.raise(Expired(id));
        }
    }

    fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
        let body = cx
            .get(collision.other)
            .and_then(|other| other.body.as_ref());
        let blocks = body.is_some_and(|body| body.solidity == Solidity::Blocking);
        if collision.stage == Stage::Enter
            && blocks
            && !self.pierces
            && self.shooter != Some(collision.other)
        {
            cx.destroy_me();
        }
    }
}

impl Object {
    /// Makes it a projectile that flies from its position, past `target`, and over any terrain.
    /// Unless it has a body, it gets an overlapping circle.
    #[must_use]
    pub fn launched(mut self, target: impl Pair, projectile: Projectile) -> Self {
        self.look_at(target);
        self.body.get_or_insert(Body::overlapping(Shape::FitCircle));
        self.border(Border::Destroy).flying().with(projectile)
    }
}
