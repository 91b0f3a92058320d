//! The values that keys of several types of element take.

use glam::Vec2;
use serde::{Deserialize, Serialize};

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
