//! The places that objects are in.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Area, Camera, Name, TimelineId};
use crate::color::Color;
use crate::geometry::Pair;

/// A handle to a [`World`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WorldId(pub(crate) u16);

impl Default for WorldId {
    fn default() -> Self {
        Self::MAIN
    }
}

impl WorldId {
    /// What is drawn over the active world, in screen pixels. It runs while the game is paused.
    pub const OVERLAY: Self = Self(0);
    /// The world that a game starts with, which has the size of the screen.
    pub const MAIN: Self = Self(1);

    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A place for objects. One world is active, and the others are paused.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct World {
    /// What it can be found by.
    pub name: Name,
    /// What moving objects and the camera keep within. With `None` it has no end.
    pub bounds: Option<Area>,
    /// The colour under everything.
    pub background: Color,
    /// Where it is seen from.
    pub camera: Camera,
    /// The name of a sound that loops while it is active.
    pub music: Option<Name>,
    pub(crate) keeps_running: bool,
}

/// A world, with what the simulation keeps about it. That is apart, so that the world can be
/// replaced whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Realm {
    pub world: World,
    pub timeline: TimelineId,
    pub gravity: Vec2,
    pub terrain: Option<Name>,
    /// In how many ticks it has run.
    #[serde(default)]
    pub ticks: u64,
}

impl Realm {
    pub fn new(world: World, timeline: TimelineId) -> Self {
        Self {
            world,
            timeline,
            gravity: Vec2::ZERO,
            terrain: None,
            ticks: 0,
        }
    }
}

impl Default for World {
    fn default() -> Self {
        Self {
            name: Name::default(),
            bounds: None,
            background: Color::BLACK,
            camera: Camera::default(),
            music: None,
            keeps_running: false,
        }
    }
}

impl World {
    /// A black world whose bounds reach from the origin to `size`.
    pub fn new(name: impl Into<Name>, size: impl Pair) -> Self {
        let bounds = Area::new(Vec2::ZERO, size);
        let mut world = Self {
            name: name.into(),
            bounds: Some(bounds),
            ..Self::default()
        };
        world.camera.position = bounds.centre();
        world
    }

    /// Sets the colour under everything.
    #[must_use]
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// Has it run while another world is active.
    #[must_use]
    pub fn keeps_running(self) -> Self {
        Self {
            keeps_running: true,
            ..self
        }
    }
}
