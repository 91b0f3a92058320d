//! What people do to a display.

use glam::Vec2;

use crate::geometry::Pair;

/// One thing that happened. A display gives positions in its own pixels, and
/// [`Frame::to_scene`](crate::Frame::to_scene) turns them into the scene's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A mouse or a finger moved, pressed or let go.
    Pointer(Pointer),
    /// A wheel turned, by notches. On every display, positive is to the right and down: the way
    /// that a view scrolls on through a page, as when the wheel's top is pulled towards the user.
    /// A touchpad may give fractions, and a window on Windows gives nothing sideways.
    Wheel {
        /// Where the pointer is.
        position: Vec2,
        /// How far it turned.
        delta: Vec2,
    },
    /// A key went down or up. Holding it sends no more of these.
    Key {
        /// Which.
        key: Key,
        /// Whether it went down.
        pressed: bool,
    },
    /// A character was typed.
    Text(char),
    /// The display has a new size.
    Resized([u32; 2]),
    /// The window was closed, or the process was asked to end.
    Quit,
}

/// What a mouse or one finger did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    /// 0 for the mouse; fingers have higher numbers, each its own while it is down.
    pub id: u32,
    /// Where.
    pub position: Vec2,
    /// What.
    pub action: Action,
}

/// What a pointer can do. A finger presses [`Button::Primary`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// It moved, pressed or not.
    Move,
    /// It pressed.
    Press(Button),
    /// It let go.
    Release(Button),
    /// It is gone without letting go, as when its device is unplugged.
    Cancel,
}

/// A button of a mouse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "game",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Button {
    /// Usually the left.
    Primary,
    /// Usually the right.
    Secondary,
    /// Usually the wheel.
    Middle,
}

/// A key, whatever modifiers are held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
#[cfg_attr(
    feature = "game",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub enum Key {
    /// A letter in lower case, a digit or a punctuation mark.
    Char(char),
    /// `F(1)` to `F(15)`.
    F(u8),
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Insert,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Shift,
    Control,
    Alt,
    Super,
}

impl Event {
    /// What the mouse (`id` 0) or a finger did.
    pub fn pointer(id: u32, position: impl Pair, action: Action) -> Self {
        Self::Pointer(Pointer {
            id,
            position: position.to_vec2(),
            action,
        })
    }

    /// The same event with its position, if it has one, passed through `map`.
    #[must_use]
    pub fn map_position(mut self, map: impl FnOnce(Vec2) -> Vec2) -> Self {
        if let Self::Pointer(Pointer { position, .. }) | Self::Wheel { position, .. } = &mut self {
            *position = map(*position);
        }
        self
    }

    /// Whether this is `key` going down.
    pub fn is_press(&self, key: Key) -> bool {
        *self == Self::Key { key, pressed: true }
    }
}
