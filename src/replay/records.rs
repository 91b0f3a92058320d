//! The content of a file: records, each a tag, a length and MessagePack with field names.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Fault;
use crate::game::{Game, GameError, Name, Simulation, Snapshot, decode, encode};
use crate::limits::MAX_STATE_MEMORY;

/// A [`Title`]. It comes first.
pub(super) const TITLE: u8 = b'T';
/// A [`Keyframe`]. One comes second.
pub(super) const KEYFRAME: u8 = b'K';
/// A [`Stretch`](super::stretch::Stretch).
pub(super) const STRETCH: u8 = b'S';
/// Nothing. It comes last, unless the file was cut off.
pub(super) const END: u8 = b'E';

/// A record, as it is written.
pub(super) fn record(tag: u8, value: &impl Serialize) -> Result<Vec<u8>, GameError> {
    let body = encode(value)?;
    Ok([&[tag][..], &(body.len() as u32).to_le_bytes(), &body].concat())
}

/// The records that have yet to be read.
pub(super) struct Records<'a>(pub &'a [u8]);

impl<'a> Records<'a> {
    /// The next one's tag and body, if it is whole.
    pub fn take(&mut self) -> Option<(u8, &'a [u8])> {
        let ([tag, length @ ..], rest) = self.0.split_first_chunk::<5>()?;
        let (body, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
        self.0 = rest;
        Some((*tag, body))
    }

    /// The next one, which must have this tag.
    pub fn expect<T: DeserializeOwned>(&mut self, tag: u8) -> Result<T, String> {
        match self.take() {
            Some((found, body)) if found == tag => parse(body),
            Some(_) => Err("a record is out of place".into()),
            None => Err("it is cut off".into()),
        }
    }
}

pub(super) fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, String> {
    decode(body).map_err(|error| match error {
        GameError::Damaged(cause) => cause,
        other => other.to_string(),
    })
}

/// What a file belongs to.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Title {
    pub game: Name,
    pub level: Name,
}

impl Title {
    pub fn of(game: &Game) -> Self {
        Self {
            game: game.name().into(),
            level: game.level_name().into(),
        }
    }

    pub fn check(&self, game: &Game) -> Result<(), Fault> {
        if self.game != game.name() {
            let (found, expected) = (self.game.to_string(), game.name().into());
            return Err(Fault::OtherGame { found, expected });
        }
        if self.level != game.level_name() {
            let (found, expected) = (self.level.to_string(), game.level_name().into());
            return Err(Fault::OtherLevel { found, expected });
        }
        Ok(())
    }
}

/// A whole state.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Keyframe {
    pub tick: u64,
    /// Whether the ticks before it lead elsewhere, as when a saved game was loaded.
    pub jump: bool,
    /// Its [`Digest::whole`](crate::game::Digest::whole), in a recording.
    pub digest: Option<u32>,
    #[serde(with = "serde_bytes")]
    state: Vec<u8>,
}

impl Keyframe {
    pub fn of(sim: &Simulation) -> Result<Self, Fault> {
        let state = sim
            .to_bytes()
            .map_err(|error| Fault::Game(sim.tick(), error))?;
        Ok(Self {
            tick: sim.tick(),
            jump: false,
            digest: None,
            state,
        })
    }

    /// Reads a large state back, so that one past the limit on memory is not found out too late.
    pub fn readable(self, game: &Game) -> Result<Self, Fault> {
        if self.state.len() > MAX_STATE_MEMORY / 64 {
            self.resume(game)?;
        }
        Ok(self)
    }

    pub fn state_bytes(&self) -> usize {
        self.state.len()
    }

    pub fn resume(&self, game: &Game) -> Result<Simulation, Fault> {
        let resumed = Snapshot::from_bytes(&self.state).and_then(|state| game.resume(state));
        resumed.map_err(|error| Fault::Game(self.tick, error))
    }
}
