//! How an object's velocity moves it.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::game::{Area, Ground};

/// What a velocity means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Steering {
    /// Pixels a second.
    #[default]
    Raw,
    /// Only a direction, which it follows at this speed.
    Speed(f32),
    /// Likewise, but X is the way that it faces, and Y is to its right.
    Facing(f32),
}

/// What a moving object does at its world's bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Border {
    /// They block it as a wall would.
    #[default]
    Block,
    /// It comes back in at the other side.
    Wrap,
    /// It is destroyed once its position is outside.
    Destroy,
    /// It goes on.
    Pass,
}

/// What acts on an object in each tick, besides its velocity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Motion {
    /// What its velocity means.
    pub steering: Steering,
    /// What is added to its velocity in a second.
    pub acceleration: Vec2,
    /// How much of its world's gravity it feels. By default none.
    pub gravity: f32,
    /// The share of its velocity that it loses in a second, as a rate. It then comes to rest.
    pub drag: f32,
    /// The greatest length of its velocity.
    pub top_speed: Option<f32>,
    /// Degrees a second, clockwise.
    pub spin: f32,
    /// What it does at its world's bounds.
    pub border: Border,
    /// How terrain affects it, if not in the usual way.
    pub footing: Option<Box<Footing>>,
}

/// How terrain affects one object.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Footing {
    /// Factors of its speed, in place of the terrain's own. Below 0.01, it cannot enter.
    pub speeds: Vec<(Ground, f32)>,
    /// Points beside its position that must also stay off impassable ground.
    pub probes: Vec<Vec2>,
    /// Whether the corners of its bounds are probes too.
    pub probes_corners: bool,
    /// Whether terrain does nothing to it, as when it flies.
    pub ignores: bool,
}

impl Footing {
    pub(crate) fn speed_on(&self, (ground, usual): (&Ground, f32)) -> f32 {
        let own = self.speeds.iter().rfind(|(kind, _)| kind == ground);
        own.map_or(usual, |(_, speed)| *speed)
    }

    /// The offsets that are checked, for an object with these bounds about its position.
    pub(crate) fn points(&self, bounds: Area) -> impl Iterator<Item = Vec2> {
        let corners = bounds.corners().into_iter().filter(|_| self.probes_corners);
        [Vec2::ZERO]
            .into_iter()
            .chain(self.probes.iter().copied())
            .chain(corners)
    }
}
