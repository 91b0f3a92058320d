//! What a `Ui` reports.

use glam::Vec2;

use super::Property;
use crate::input::Key;
use crate::scene::NodeId;

/// Something that happened to a node.
#[derive(Clone, Debug, PartialEq)]
pub struct UiEvent {
    /// The node that listens, or the list, page, field or animated node.
    pub node: NodeId,
    /// What happened.
    pub kind: Kind,
}

impl UiEvent {
    /// Whether this is a tap on `node`.
    pub fn is_tap(&self, node: impl Into<NodeId>) -> bool {
        self.node == node.into() && matches!(self.kind, Kind::Tap(_))
    }
}

/// What can happen to a node. Every `Press` is followed by one `Release` or one `Cancel`, unless
/// the node is removed first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Kind {
    /// A finger or the primary button went down on it.
    Press(Touch),
    /// That pointer let go, wherever it was.
    Release(Touch),
    /// It let go over the node. This follows the `Release`.
    Tap(Touch),
    /// The press became a drag or a scroll, or its pointer was lost.
    Cancel(Touch),
    /// A pointer that went down on it is moving.
    Drag {
        /// Where it is now.
        touch: Touch,
        /// How far it moved since the last such event, in the coordinates of the node's parent.
        delta: Vec2,
        /// Whether this is the first or the last.
        phase: Phase,
    },
    /// The mouse came over it (`true`), or left it.
    Hover(bool),
    /// A wheel turned over it.
    Wheel {
        /// Where.
        touch: Touch,
        /// In notches, positive to the right and down.
        delta: Vec2,
    },
    /// A key went down or up, and no text field took it.
    Key {
        /// Which.
        key: Key,
        /// Whether it went down.
        pressed: bool,
    },
    /// A character was typed, and no text field took it.
    Typed(char),
    /// It gained the focus (`true`), or lost it.
    Focus(bool),
    /// A list has this new offset, for whatever reason.
    Scrolled(Vec2),
    /// The page now shows.
    PageShown {
        /// Whether it is the home page, come back for lack of input.
        idle: bool,
    },
    /// Typing changed a field's text to this.
    TextChanged(String),
    /// Enter was pressed in a field with this text.
    Submitted(String),
    /// A tween ran to its end. One that is taken over or stopped reports nothing.
    TweenFinished(Property),
    /// An animation reached the frame on which it stays.
    AnimationFinished,
}

/// Where a pointer is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// 0 for the mouse; fingers have higher numbers.
    pub pointer: u32,
    /// In the scene's coordinates.
    pub position: Vec2,
    /// In the coordinates of the node that gets the event.
    pub local: Vec2,
    /// What the pointer went down on: that node, or one within it.
    pub target: NodeId,
}

/// A part of a drag.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// The pointer has moved too far for a tap.
    Start,
    /// It moved again.
    Move,
    /// It let go, or was lost.
    End,
}
