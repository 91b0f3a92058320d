//! The things that a level is made of.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

/// One thing in a level.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Element {
    /// Its top left corner, in tiles.
    pub at: Vec2,
    /// Its width and height, in tiles.
    pub size: Vec2,
    /// A tag for its object, by which a game or script finds it. Errors use it too.
    pub name: Option<String>,
    /// The sheet of [`Art`](crate::platformer::Art) to show in place of the usual one.
    pub look: Option<String>,
    /// Which of a platform's sides a grapple holds on.
    pub grapple_sides: Sides,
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
        #[serde(default)]
        attached: bool,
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
    Checkpoint {},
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
            | Self::SwitchablePlatform { ids, .. }
            | Self::Trap { ids, .. }
            | Self::Spawner { ids, .. }
            | Self::Water { ids, .. }
            | Self::Scripted { ids, .. } => ids,
            _ => &[],
        }
    }

    /// The activation ids that it signals.
    pub fn signals(&self) -> &[String] {
        match self {
            Self::Button { ids, .. } | Self::Trigger { ids, .. } => ids,
            _ => &[],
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

/// A set of the sides of a rectangle: left 8, top 4, right 2 and bottom 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub struct Sides(u8);

#[allow(missing_docs)]
impl Sides {
    pub const NONE: Self = Self(0);
    pub const LEFT: Self = Self(8);
    pub const TOP: Self = Self(4);
    pub const RIGHT: Self = Self(2);
    pub const BOTTOM: Self = Self(1);
    pub const ALL: Self = Self(15);
}

impl Sides {
    /// Whether it has the side that faces along `normal`.
    pub fn faces(self, normal: Vec2) -> bool {
        let side = match normal.x.abs() > normal.y.abs() {
            true if normal.x < 0.0 => Self::LEFT,
            true => Self::RIGHT,
            false if normal.y < 0.0 => Self::TOP,
            false => Self::BOTTOM,
        };
        self.0 & side.0 != 0
    }

    /// The sides of a cell beyond which nothing is `filled`.
    pub(in crate::platformer) fn exposed(
        [x, y]: [i32; 2],
        filled: impl Fn([i32; 2]) -> bool,
    ) -> Self {
        let neighbours = [[x - 1, y], [x, y - 1], [x + 1, y], [x, y + 1]];
        Self((neighbours.into_iter()).fold(0, |bits, cell| bits << 1 | u8::from(!filled(cell))))
    }
}

impl std::ops::BitOr for Sides {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl From<Sides> for u8 {
    fn from(sides: Sides) -> Self {
        sides.0
    }
}

impl TryFrom<u8> for Sides {
    type Error = &'static str;

    fn try_from(bits: u8) -> Result<Self, Self::Error> {
        let cause = "this must be 0 to 15: the sum of left 8, top 4, right 2 and bottom 1";
        (bits <= 15).then_some(Self(bits)).ok_or(cause)
    }
}

/// What something is mounted on. In a file it is a `rotation` of 0, 90, 180 or 270.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "f32", into = "f32")]
pub enum Turn {
    /// 0: it points up.
    #[default]
    Floor,
    /// 90: it points left.
    RightWall,
    /// 180: it points down.
    Roof,
    /// 270: it points right.
    LeftWall,
}

impl Turn {
    pub(in crate::platformer) const ALL: [Self; 4] =
        [Self::Floor, Self::RightWall, Self::Roof, Self::LeftWall];

    /// The way that it points.
    pub fn direction(self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::NEG_X, Vec2::Y, Vec2::X][self as usize]
    }
}

impl From<Turn> for f32 {
    fn from(turn: Turn) -> Self {
        f32::from(turn as u8) * 90.0
    }
}

impl TryFrom<f32> for Turn {
    type Error = &'static str;

    fn try_from(degrees: f32) -> Result<Self, Self::Error> {
        let turn = (Self::ALL.into_iter()).find(|&turn| f32::from(turn) == degrees);
        turn.ok_or("this must be 0 (floor), 90 (right wall), 180 (roof) or 270 (left wall)")
    }
}

/// What a signal asks of those that answer it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// To take the opposite of their state.
    #[default]
    Toggle,
    /// To be active.
    On,
    /// To be inactive.
    Off,
}

/// How a trap or spawner takes a signal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// It does as it is asked.
    #[default]
    Normal,
    /// It takes the opposite of its state, whatever it is asked.
    Toggle,
}
