//! Ways of moving.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::game::object::within_world;
use crate::game::time::SLACK;
use crate::game::{Behaviour, Context, Object, Steering};
use crate::geometry::Pair;

/// Sets its object's velocity from a list of steps and pauses.
///
/// The steps go by the clock. An object that is held up, pushed aside or slowed heads for where it
/// should be by now, no faster than the step allows, so a patrol keeps to its beat. Setting its
/// position moves the whole route, and so does falling.
///
/// ```
/// let patrol = repaint::game::Pattern::new().step([40, 0], 2.0).pause(1.0).step([-40, 0], 2.0);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pattern {
    /// Each one's velocity and seconds.
    steps: Vec<(Vec2, f32)>,
    once: bool,
    current: usize,
    elapsed: f32,
    /// From where its object is to where it should be.
    lag: Vec2,
    /// How far the object should go in the tick that is under way.
    due: Option<Vec2>,
}

impl Pattern {
    /// With no steps. It starts again after its last.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `seconds` at `velocity`.
    #[must_use]
    pub fn step(mut self, velocity: impl Pair, seconds: f32) -> Self {
        self.steps
            .push((within_world(velocity.to_vec2()), seconds.max(0.0)));
        self
    }

    /// Adds `seconds` of standing still.
    #[must_use]
    pub fn pause(self, seconds: f32) -> Self {
        self.step(Vec2::ZERO, seconds)
    }

    /// Has it stop, and detach itself, after its last step.
    #[must_use]
    pub fn once(self) -> Self {
        Self { once: true, ..self }
    }
}

impl Behaviour for Pattern {
    const NAME: &str = "pattern";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        let Some(&(velocity, seconds)) = self.steps.get(self.current) else {
            cx.set_velocity(id, Vec2::ZERO);
            return cx.detach::<Self>(id);
        };
        // The last tick of a step is cut short, so that a round trip ends where it began.
        let (dt, left) = (cx.dt(), seconds - self.elapsed);
        let planned = if left < dt - SLACK {
            velocity * (left / dt)
        } else {
            velocity
        };
        self.due = Some(planned * dt);
        let wanted = planned + self.lag / dt;
        cx.set_velocity(id, wanted.clamp_length_max(velocity.length()));
        self.elapsed += dt;
        if left <= dt + SLACK {
            (self.current, self.elapsed) = (self.current + 1, 0.0);
            if !self.once {
                self.current %= self.steps.len();
            }
        }
    }

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let me = cx.me();
        // With other steering, the steps give no distances to keep to.
        let Some(due) = self
            .due
            .take()
            .filter(|_| me.motion.steering == Steering::Raw)
        else {
            return;
        };
        let down = (cx.gravity(me.world()) * me.motion.gravity).normalize_or_zero();
        let lost = due - cx.travel_of(cx.id().index());
        self.lag += lost - down * lost.dot(down);
    }
}

/// A short burst of movement, on top of its object's velocity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dash {
    /// Pixels a second.
    pub speed: f32,
    /// How many seconds it lasts.
    pub duration: f32,
    /// How many seconds must pass between the end of one and the next.
    pub cooldown: f32,
    /// The last one's direction and age, until the cooldown is over.
    last: Option<(Vec2, f32)>,
}

impl Dash {
    /// One that is ready.
    pub fn new(speed: f32, duration: f32, cooldown: f32) -> Self {
        Self {
            speed,
            duration,
            cooldown,
            last: None,
        }
    }

    /// Dashes in a direction if it is ready, and tells whether it was.
    pub fn start(&mut self, direction: impl Pair) -> bool {
        let direction = direction
            .to_vec2()
            .try_normalize()
            .filter(|_| self.last.is_none());
        self.last = direction.map(|direction| (direction, 0.0)).or(self.last);
        direction.is_some()
    }

    /// Whether one is under way.
    pub fn is_dashing(&self) -> bool {
        self.last
            .is_some_and(|(_, age)| age < self.duration - SLACK)
    }
}

impl Behaviour for Dash {
    const NAME: &str = "dash";

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let Some((direction, age)) = self.last else {
            return;
        };
        let (id, dt) = (cx.id(), cx.dt());
        if self.is_dashing() {
            cx.move_by(id, direction * self.speed * dt.min(self.duration - age));
        }
        self.last = Some((direction, age + dt))
            .filter(|(_, age)| *age < self.duration + self.cooldown - SLACK);
    }
}

/// Keeps its object this many pixels inside its world's bounds, however it got out: by being
/// placed, turned or scaled, or because the bounds shrank. At the end of each tick it is put back
/// at the nearest place, whatever is there, and [hits the border](Behaviour::hit_border).
///
/// [`Border::Block`](crate::game::Border::Block), the default, is enough for what only moves by
/// its velocity. Neither does anything to a child.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Confined(pub f32);

impl Behaviour for Confined {
    const NAME: &str = "confined";

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        cx.confine(id, self.0);
    }
}

impl Object {
    /// Keeps it `margin` pixels inside its world's bounds. See [`Confined`].
    #[must_use]
    pub fn confined(self, margin: f32) -> Self {
        self.with(Confined(margin))
    }
}
