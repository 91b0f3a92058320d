//! The events that the simulation raises itself.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Control, Data, Name, ObjectId, PlayerId, Simulation, WorldId};

/// Two bodies meet. A handler gets each pair once, and each object's behaviours get it with their
/// own object as `object`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Collision {
    /// One of the two.
    pub object: ObjectId,
    /// The other. On [`Stage::Exit`] it may have been destroyed.
    pub other: ObjectId,
    /// Whether they have just met, are still together, or have parted.
    pub stage: Stage,
    /// Points from `other` to `object`, and has length 1: `[0, -1]` when standing on it.
    pub normal: Vec2,
    /// Whether it was `object` that moved into `other`.
    pub moved: bool,
}

impl Collision {
    /// As an object with this tag sees it, if either has it.
    pub fn with_tag(self, sim: &Simulation, tag: &str) -> Option<Self> {
        [self, self.reversed()]
            .into_iter()
            .find(|side| sim.has_tag(side.object, tag))
    }

    /// As the other object sees it.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self {
            object: self.other,
            other: self.object,
            normal: -self.normal,
            moved: !self.moved,
            ..self
        }
    }
}

/// How far a [`Collision`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// The first tick of it.
    Enter,
    /// Each later tick.
    Stay,
    /// It is over.
    Exit,
}

/// A player is in this tick's inputs, and was not in the last one's or the game has restarted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joined(pub PlayerId);

/// A player is no longer in the inputs. Handlers can still read their [`PlayerState`](super::PlayerState).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Left(pub PlayerId);

/// Why a player over a network has [`Joined`] or [`Left`]. It follows that event, in the same tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Presence {
    /// Who.
    pub player: PlayerId,
    /// What happened.
    pub change: PresenceChange,
}

/// What a [`Presence`] tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PresenceChange {
    /// They are here for the first time.
    Arrived,
    /// They are back, as the player that they were. If they are back before they were missed,
    /// they neither leave nor join.
    Returned,
    /// They said that they were going.
    Quit,
    /// Nothing has been heard of them for too long.
    TimedOut,
    /// The host turned them out.
    Dropped,
}

/// A world has become the active one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldEntered(pub WorldId);

/// A world is no longer the active one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WorldExited(pub WorldId);

/// The game was paused (`true`) or resumed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Paused(pub bool);

/// Raise this to have an object die. With a [`Respawn`](super::Respawn) behaviour it comes back;
/// otherwise it is destroyed once the handlers have run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Died(pub ObjectId);

/// An object that died is back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Respawned(pub ObjectId);

/// An object's lifetime or range has run out. It is destroyed once the handlers have run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Expired(pub ObjectId);

/// A [clickable](super::Object::clickable) object was pressed and let go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Clicked {
    /// What.
    pub object: ObjectId,
    /// By whom.
    pub player: PlayerId,
}

/// A player's input differs from the last tick's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct InputEvent {
    /// Whose.
    pub player: PlayerId,
    /// How.
    pub change: InputChange,
}

/// What an [`InputEvent`] tells. Positions are in the active world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum InputChange {
    /// A key or button went down.
    Pressed(Control),
    /// A key or button went up.
    Released(Control),
    /// The first control of a named action went down.
    Began(Name),
    /// The last one went up.
    Ended(Name),
    /// A character was typed.
    Typed(char),
    /// The wheel turned, by notches: positive is to the right and down.
    Wheel(Vec2),
    /// The mouse (0) entered the window, or a finger touched the screen.
    Entered(u32, Vec2),
    /// The mouse or a finger moved.
    Moved(u32, Vec2),
    /// The mouse left the window, or a finger was lifted.
    Exited(u32, Vec2),
}

macro_rules! built_in {
    ($($event:ident: $name:literal,)*) => {
        $(impl Data for $event {
            const NAME: &str = $name;
        })*

        pub(super) fn declare(game: super::Game) -> super::Game {
            game$(.data::<$event>())*
        }
    };
}

built_in! {
    Collision: "collision",
    Joined: "joined",
    Left: "left",
    Presence: "presence",
    WorldEntered: "world_entered",
    WorldExited: "world_exited",
    Paused: "paused",
    Died: "died",
    Respawned: "respawned",
    Expired: "expired",
    Clicked: "clicked",
    InputEvent: "input",
}
