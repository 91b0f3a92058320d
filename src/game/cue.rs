//! What a tick asks of the speakers.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Name, WorldId};

/// A request for sound. It is no part of the state: only the cues of live ticks are played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cue {
    /// The name of the sound among the assets.
    pub sound: Name,
    /// What to do.
    pub action: CueAction,
    /// The world with which the sound pauses.
    pub world: WorldId,
    /// Where in that world it comes from, unless it is heard alike everywhere.
    pub position: Option<Vec2>,
}

/// What can be done with a sound. All but the first two act on every copy of it that is playing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum CueAction {
    /// Play a copy once, at this volume.
    Play(f32),
    /// Play a copy until it is stopped, at this volume.
    Loop(f32),
    /// Hold it where it is.
    Pause,
    /// Go on from there.
    Resume,
    /// Go back to its start.
    Restart,
    /// End it.
    Stop,
    /// Set its volume.
    Volume(f32),
}
