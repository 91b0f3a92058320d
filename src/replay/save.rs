//! Saved games.

use std::fmt;
use std::path::{Path, PathBuf};

use super::container::{Kind, Packer, unpack};
use super::records::{KEYFRAME, Keyframe, Records, TITLE, Title, record};
use super::{Fault, ReplayError};
use crate::game::{Game, Simulation};
use crate::image::replace_file;

/// The whole state of a game, with the name of the game and of its level.
///
/// ```no_run
/// # use repaint::{game::Game, replay::Save};
/// # let game = Game::new("drift", [320, 240]);
/// # let sim = game.start(0)?;
/// Save::of(&sim)?.write("drift.save")?;
/// let loaded = Save::open("drift.save")?.resume(&game)?;
/// assert_eq!(loaded.hash(), sim.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Save {
    file: Option<PathBuf>,
    title: Title,
    keyframe: Keyframe,
}

impl Save {
    /// Takes the present state.
    ///
    /// # Errors
    /// If it holds a type that the game has not declared, or is too large to be read back.
    pub fn of(sim: &Simulation) -> Result<Self, ReplayError> {
        Ok(Self {
            file: None,
            title: Title::of(sim.game()),
            keyframe: Keyframe::of(sim)?.readable(sim.game())?,
        })
    }

    /// Reads a file.
    ///
    /// # Errors
    /// If it cannot be read, is no saved game, is too new or too large, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let path = path.as_ref();
        let read = Kind::SAVE.read(path).and_then(|bytes| Self::parse(&bytes));
        Ok(Self {
            file: Some(path.into()),
            ..read.map_err(|fault| fault.in_file(Some(path)))?
        })
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        Ok(Self::parse(bytes)?)
    }

    /// The bytes of its file.
    ///
    /// # Errors
    /// If it is too large.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ReplayError> {
        let mut packer = Packer::new(Kind::SAVE);
        for record in [record(TITLE, &self.title), record(KEYFRAME, &self.keyframe)] {
            packer.add(&record.map_err(|error| Fault::Game(self.tick(), error))?)?;
        }
        Ok(packer.bytes().to_vec())
    }

    /// Writes a file.
    ///
    /// # Errors
    /// If it is too large, or cannot be written. An existing file is then left as it was.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), ReplayError> {
        let path = path.as_ref();
        let bytes = self
            .to_bytes()
            .map_err(|error| error.fault.in_file(Some(path)))?;
        replace_file(path, &bytes).map_err(|error| Fault::Write(error.kind()).in_file(Some(path)))
    }

    /// A simulation that goes on from it.
    ///
    /// # Errors
    /// If it is of another game or level, or as for [`Game::resume`].
    pub fn resume(&self, game: &Game) -> Result<Simulation, ReplayError> {
        let resumed = self
            .title
            .check(game)
            .and_then(|()| self.keyframe.resume(game));
        resumed.map_err(|fault| fault.in_file(self.file.as_deref()))
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.title.game
    }

    /// The name of its level.
    pub fn level(&self) -> &str {
        &self.title.level
    }

    /// How many ticks had run.
    pub fn tick(&self) -> u64 {
        self.keyframe.tick
    }

    fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        let unpacked = unpack(Kind::SAVE, bytes)?;
        if let Some(cause) = unpacked.damage {
            return Err(Fault::damaged(None, cause));
        }
        let mut records = Records(&unpacked.content);
        let damaged = |cause| Fault::damaged(None, cause);
        Ok(Self {
            file: None,
            title: records.expect(TITLE).map_err(damaged)?,
            keyframe: records.expect(KEYFRAME).map_err(damaged)?,
        })
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save")
            .field("title", &self.title)
            .field("tick", &self.tick())
            .finish_non_exhaustive()
    }
}
