//! What players do, as the state of their controls in each tick.

mod controls;
mod queue;

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use self::controls::Actions;
pub use self::controls::{Binding, Controls};
pub use self::queue::InputQueue;
use super::{Camera, Message, Name, ObjectId};
use crate::geometry::{Pair, tame, tame_point};
use crate::input::{Button, Key};
use crate::limits::MAX_SIDE;

/// Which player. A game for one has only [`PlayerId::FIRST`].
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct PlayerId(pub u16);

impl PlayerId {
    /// The player at this machine, or the one who hosts.
    pub const FIRST: Self = Self(0);
}

/// Someone who takes part.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct PlayerState {
    /// The object that they steer. Over a network it is predicted, and the others interpolated.
    pub avatar: Option<ObjectId>,
    /// What they see the active world through, instead of its own camera.
    pub camera: Option<Camera>,
    pub(crate) input: Input,
    pub(crate) previous: Input,
    /// The clickable object that their press began on.
    pub(crate) pressing: Option<ObjectId>,
    /// What they hold down, but which counts as up until they let go.
    pub(crate) consumed: Vec<Control>,
}

/// Something that can be held down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    /// A key.
    Key(Key),
    /// A button of the mouse. A finger holds [`Button::Primary`].
    Button(Button),
}

impl From<Key> for Control {
    fn from(key: Key) -> Self {
        Self::Key(key)
    }
}

impl From<Button> for Control {
    fn from(button: Button) -> Self {
        Self::Button(button)
    }
}

/// The key of a letter in either case, a digit, a punctuation mark or the space.
impl From<char> for Control {
    fn from(character: char) -> Self {
        Self::Key(match character {
            ' ' => Key::Space,
            _ => Key::Char(character.to_ascii_lowercase()),
        })
    }
}

/// One player's controls in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Input {
    /// What is down.
    #[serde(deserialize_with = "crate::game::data::short_list")]
    pub held: SmallVec<[Control; 4]>,
    /// The mouse (0) if it is over the window, and each finger, in the overlay's coordinates.
    #[serde(deserialize_with = "crate::game::data::short_list")]
    pub pointers: SmallVec<[(u32, Vec2); 1]>,
    /// What was typed since the last tick.
    pub typed: Name,
    /// How far the [wheel](crate::Event::Wheel) turned since the last tick.
    pub wheel: Vec2,
    /// The size of their screen, if it is not the game's own.
    pub screen: Option<[u32; 2]>,
}

impl Input {
    /// The most controls, pointers and typed characters that count in one tick.
    pub const MAX_EACH: usize = 16;

    /// With these controls down.
    pub fn holding(controls: impl IntoIterator<Item = impl Into<Control>>) -> Self {
        Self {
            held: controls.into_iter().map(Into::into).collect(),
            ..Self::default()
        }
    }

    /// With the mouse at a point of the screen.
    #[must_use]
    pub fn pointing(mut self, point: impl Pair) -> Self {
        self.pointers.retain(|(id, _)| *id != 0);
        self.pointers.insert(0, (0, point.to_vec2()));
        self
    }

    /// What the next tick's input is if the player does nothing: the best guess at a late one.
    #[must_use]
    pub fn continued(&self) -> Self {
        Self {
            typed: Name::default(),
            wheel: Vec2::ZERO,
            ..self.clone()
        }
    }

    /// Within the limits, since it may come from anywhere.
    pub(crate) fn tamed(&self) -> Self {
        let pointers = self.pointers.iter().take(Self::MAX_EACH);
        Self {
            held: self.held.iter().copied().take(Self::MAX_EACH).collect(),
            pointers: pointers
                .map(|(id, point)| (*id, tame_point(*point)))
                .collect(),
            typed: self.typed.chars().take(Self::MAX_EACH).collect(),
            wheel: self.wheel.map(|notches| tame(notches, 1024.0)),
            screen: self
                .screen
                .map(|size| size.map(|side| side.clamp(1, MAX_SIDE))),
        }
    }
}

/// All that reaches a simulation from outside in one tick.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Inputs {
    /// Everyone who takes part. Whoever is new here joins, and whoever is missing leaves.
    pub players: BTreeMap<PlayerId, Input>,
    /// Events to raise at the start of the tick.
    pub events: Vec<Message>,
}

/// The input of the only player.
impl From<Input> for Inputs {
    fn from(input: Input) -> Self {
        Self::from_iter([(PlayerId::FIRST, input)])
    }
}

impl FromIterator<(PlayerId, Input)> for Inputs {
    fn from_iter<I: IntoIterator<Item = (PlayerId, Input)>>(players: I) -> Self {
        Self {
            players: players.into_iter().collect(),
            events: Vec::new(),
        }
    }
}
