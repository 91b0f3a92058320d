//! The things that a level is made of.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Mode, Order, Sides, Turn};

/// One thing in a level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Element {
    /// Its top left corner, in tiles.
    pub at: Vec2,
    /// Its width and height, in tiles.
    pub size: Vec2,
    /// The name of its object, by which a game or script finds it. Errors use it too.
    pub name: Option<String>,
    /// The sheet of [`Art`](crate::platformer::Art) to show in place of the usual one.
    pub look: Option<String>,
    /// Which of a platform's sides a grapple holds on.
    pub grapple_sides: Sides,
    /// Whether it moves, goes and returns with the platform at its base.
    pub attached: bool,
    /// What it is.
    pub kind: Kind,
}

impl Element {
    /// An element with no name, the usual look and no hold for a grapple.
    pub fn new(kind: Kind, at: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        Self {
            at: at.into(),
            size: size.into(),
            name: None,
            look: None,
            grapple_sides: Sides::NONE,
            attached: false,
            kind,
        }
    }
}

/// The `type` of an element, with the keys that go with it. `docs/platformer.md` gives each key's
/// meaning and default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Kind {
    /// Solid ground or wall, drawn like the terrain.
    Floor {},
    /// A solid platform.
    Platform {},
    /// A platform to jump up through and drop down through.
    Ledge {},
    /// Goes to and fro in a straight line while it is active, and carries what stands on it.
    MovingPlatform {
        to: Vec2,
        #[serde(default = "tenths::<30>")]
        speed: f32,
        #[serde(default = "tenths::<5>")]
        wait: f32,
        #[serde(default)]
        offset: f32,
        #[serde(default)]
        ids: Vec<String>,
        #[serde(default = "yes")]
        active: bool,
    },
    /// Gives way after a hero touches it, and comes back.
    CrumblingPlatform {
        #[serde(default = "tenths::<4>")]
        delay: f32,
        #[serde(default = "tenths::<3>")]
        crumble_time: f32,
        #[serde(default = "tenths::<25>")]
        respawn_time: f32,
        #[serde(default)]
        ids: Vec<String>,
    },
    /// Is there only while it is active.
    SwitchablePlatform {
        #[serde(default)]
        ids: Vec<String>,
        #[serde(default = "yes")]
        active: bool,
    },
    /// Heroes slide on it, and a grapple slips off it.
    SlipperyPlatform {
        #[serde(default = "tenths::<9>")]
        slipperiness: f32,
        #[serde(default = "tenths::<15>")]
        max_grapple_time: f32,
    },
    /// A cluster of spikes, one for each tile.
    Spikes {
        #[serde(default)]
        rotation: Turn,
    },
    /// Fires spiky balls while it is active. It is harmless itself.
    Trap {
        #[serde(default)]
        rotation: Turn,
        #[serde(default = "tenths::<20>")]
        interval: f32,
        #[serde(default)]
        offset: f32,
        #[serde(default = "tenths::<60>")]
        speed: f32,
        #[serde(default)]
        ids: Vec<String>,
        #[serde(default = "yes")]
        active: bool,
        #[serde(default = "toggle")]
        mode: Mode,
    },
    /// Makes things, picked at random from a list: at an interval, or one for each signal.
    Spawner {
        spawn: Vec<String>,
        #[serde(default)]
        interval: Option<f32>,
        #[serde(default)]
        max: Option<u32>,
        #[serde(default)]
        rotation: Turn,
        #[serde(default)]
        ids: Vec<String>,
        #[serde(default = "yes")]
        active: bool,
        #[serde(default)]
        mode: Mode,
    },
    /// Rises while it is active.
    Water {
        #[serde(default = "tenths::<5>")]
        speed: f32,
        #[serde(default)]
        top: f32,
        #[serde(default = "tenths::<60>")]
        safe_distance: f32,
        #[serde(default)]
        ids: Vec<String>,
        #[serde(default = "yes")]
        active: bool,
    },
    /// Signals its ids when an arrow hits it.
    Button {
        ids: Vec<String>,
        #[serde(default)]
        sends: Order,
        #[serde(default)]
        rotation: Turn,
    },
    /// An unseen area that signals its ids when a hero enters it.
    Trigger {
        ids: Vec<String>,
        #[serde(default)]
        sends: Order,
        #[serde(default = "yes")]
        once: bool,
    },
    /// Where heroes come back, once one of them has reached it.
    Checkpoint {
        #[serde(default)]
        ids: Vec<String>,
        #[serde(default)]
        active: bool,
    },
    /// Something to pick up.
    Item {
        item: String,
        #[serde(default = "one")]
        quantity: u32,
    },
    /// An enemy that walks, and turns at walls and edges.
    Crawler {},
    /// An enemy that flies about its place.
    Bat {},
    /// Words that show while a hero is near.
    Sign { text: String },
    /// Leads to the level called `next`.
    Exit { next: String },
    /// Wins the game.
    Goal {},
    /// An object that does nothing by itself, for a script or the game's own code to drive.
    Scripted {
        script: String,
        #[serde(default)]
        solid: bool,
        #[serde(default)]
        ids: Vec<String>,
        #[serde(default)]
        properties: BTreeMap<String, serde_json::Value>,
    },
}

fn tenths<const TENTHS: u16>() -> f32 {
    f32::from(TENTHS) / 10.0
}

fn one() -> u32 {
    1
}

fn yes() -> bool {
    true
}

fn toggle() -> Mode {
    Mode::Toggle
}

impl Kind {
    /// The activation ids that it answers.
    pub fn answers(&self) -> &[String] {
        match self {
            Self::MovingPlatform { ids, .. }
            | Self::CrumblingPlatform { ids, .. }
            | Self::SwitchablePlatform { ids, .. }
            | Self::Checkpoint { ids, .. }
            | Self::Trap { ids, .. }
            | Self::Spawner { ids, .. }
            | Self::Water { ids, .. }
            | Self::Scripted { ids, .. } => ids,
            _ => &[],
        }
    }

    /// What it is mounted on, if it is of a type that can be turned.
    pub(in crate::platformer) fn rotation(&self) -> Option<Turn> {
        match *self {
            Self::Spikes { rotation }
            | Self::Trap { rotation, .. }
            | Self::Spawner { rotation, .. }
            | Self::Button { rotation, .. } => Some(rotation),
            _ => None,
        }
    }

    /// Whether heroes can stand on it.
    pub fn is_platform(&self) -> bool {
        matches!(
            self,
            Self::Floor {}
                | Self::Platform {}
                | Self::Ledge {}
                | Self::MovingPlatform { .. }
                | Self::CrumblingPlatform { .. }
                | Self::SwitchablePlatform { .. }
                | Self::SlipperyPlatform { .. }
                | Self::Scripted { solid: true, .. }
        )
    }
}
