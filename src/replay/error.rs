//! What can be wrong with a recording or a saved game.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::game::GameError;

/// A [`Fault`], and the file that it is about.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub struct ReplayError {
    /// The file, if there is one.
    pub file: Option<PathBuf>,
    /// What is wrong.
    pub fault: Fault,
}

/// What is wrong. A tick is the game's own count, as [`Simulation::tick`] gives it.
///
/// [`Simulation::tick`]: crate::game::Simulation::tick
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The file cannot be read.
    #[error("cannot be read: {0}")]
    Read(io::ErrorKind),
    /// The file cannot be written.
    #[error("cannot be written: {0}")]
    Write(io::ErrorKind),
    /// It is some other kind of file than the one named here.
    #[error("not a {0}")]
    WrongKind(&'static str),
    /// It has a version that only a later release can read.
    #[error("its format is version {0}, which needs a later release")]
    TooNew(u8),
    /// It is past [`MAX_RECORDING_BYTES`](crate::limits::MAX_RECORDING_BYTES), or one second's
    /// inputs are past a sixteenth of that.
    #[error("too large for a recording or a saved game")]
    TooLarge,
    /// Its bytes are not as they were written.
    #[error("damaged {}: {cause}", after.map_or("at its start".into(), |tick| format!("after tick {tick}")))]
    Damaged {
        /// The last tick that is whole, if any is.
        after: Option<u64>,
        /// How it shows.
        cause: String,
    },
    /// It is of another game.
    #[error("it is of the game {found:?}, not {expected:?}")]
    OtherGame {
        /// The file's.
        found: String,
        /// The one that is running.
        expected: String,
    },
    /// It is of another level.
    #[error("it is of the level {found:?}, not {expected:?}")]
    OtherLevel {
        /// The file's.
        found: String,
        /// The one that is running.
        expected: String,
    },
    /// The game does not do what it did when it was recorded.
    #[error(
        "the game diverges from the recording at tick {0}: its rules or assets have changed, or it is not deterministic"
    )]
    Diverged(u64),
    /// A recorder was given this tick, and not the one before it.
    #[error("tick {0} does not follow the last one recorded")]
    OutOfStep(u64),
    /// The game failed in a tick, or its state cannot be stored or restored.
    #[error("tick {0}: {1}")]
    Game(u64, GameError),
    /// A picture cannot be made of it.
    #[error("cannot be exported: {0}")]
    Export(String),
}

impl Fault {
    pub(super) fn damaged(after: Option<u64>, cause: impl ToString) -> Self {
        Self::Damaged {
            after,
            cause: cause.to_string(),
        }
    }

    pub(super) fn in_file(self, file: Option<&Path>) -> ReplayError {
        ReplayError {
            file: file.map(Path::to_owned),
            fault: self,
        }
    }
}

impl From<Fault> for ReplayError {
    fn from(fault: Fault) -> Self {
        fault.in_file(None)
    }
}

impl fmt::Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        self.fault.fmt(f)
    }
}
