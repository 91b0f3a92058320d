//! A deterministic 2D simulation, shown through a [`Scene`](crate::Scene).
//!
//! A [`Game`] holds the rules, and a [`Simulation`] the state: plain data that can be cloned,
//! hashed and stored. Each [tick](Simulation::step) depends only on the state before it and on its
//! [`Inputs`], on any platform and any number of threads. A [`View`] writes what changed to a scene.

// Values.
pub(crate) mod allowance;
mod assets;
mod cue;
pub(crate) mod data;
mod error;
mod random;
mod slots;
mod space;

// What the state is made of.
pub(crate) mod behaviour;
mod camera;
mod events;
mod input;
mod object;
mod terrain;
mod time;
mod world;

// What runs it.
mod collision;
mod context;
mod rules;
mod simulation;

// What is built on that.
mod particles;
mod placeholder;
mod ready;
mod screens;
mod soundtrack;
mod view;

/// A short piece of text that is cheap to clone, such as a tag or the name of an asset.
pub type Name = smol_str::SmolStr;

pub use serde;

pub use self::assets::{Asset, AssetError, Assets, Scenery};
pub use self::behaviour::Behaviour;
pub use self::camera::{Camera, Lens};
pub use self::context::{Context, Glance};
pub use self::cue::{Cue, CueAction};
#[cfg(any(feature = "replay", feature = "net"))]
pub(crate) use self::data::decode;
#[cfg(feature = "replay")]
pub(crate) use self::data::encode;
pub use self::data::{Data, Message};
pub use self::error::GameError;
pub use self::events::*;
pub use self::input::{
    Binding, Control, Controls, Input, InputQueue, Inputs, PlayerId, PlayerState,
};
pub use self::object::{
    Body, Border, Contact, Footing, Label, Look, Motion, Object, ObjectId, Playback, Response,
    Shape, Solidity, Sprite, Steering,
};
pub use self::particles::Particles;
pub use self::placeholder::{Character, Gait, Texture};
pub use self::random::Random;
pub use self::ready::{Confined, Dash, Lifetime, Once, Pattern, Portal, Projectile, Respawn};
pub use self::rules::{Game, Phase, Pilot, Plugin};
pub use self::screens::{Lives, Score, Screen, Screens};
#[cfg(any(feature = "replay", feature = "net"))]
pub(crate) use self::simulation::Digest;
#[cfg(feature = "net")]
pub(crate) use self::simulation::{Bookmark, Footprint, Part, Trail};
pub use self::simulation::{Hit, Outcome, Query, Simulation, Snapshot, Work};
pub use self::soundtrack::Soundtrack;
pub use self::space::{Area, Pose, angle, direction};
pub use self::terrain::{Ground, Terrain};
pub use self::time::{Timeline, TimelineId, Timer};
pub use self::view::{DebugView, Drawable, Moment, Sketch, View};
pub use self::world::{World, WorldId};

/// What most games need: `use repaint::game::prelude::*;`.
pub mod prelude {
    pub use serde::{Deserialize, Serialize};

    pub use super::*;
    pub use crate::{Animation, Button, Color, Key, Picture, Place, Text, Vec2};
}
