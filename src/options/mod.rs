//! What the `repaint` command and games share on the command line, for any program to flatten
//! into its own [`clap`] arguments.

mod render;
mod screen;
pub mod terminal;

pub use clap;

pub use self::render::{RenderOptions, frame_file};
pub use self::screen::{Fit, ScreenOptions};

/// Options that parse, but cannot be followed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OptionsError {
    /// They make no sense, alone or together.
    #[error("{0}")]
    Usage(String),
    /// A file that they name is bad, or the system has refused something.
    #[error("{0}")]
    Failed(String),
}

impl OptionsError {
    fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}
