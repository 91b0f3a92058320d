//! Why a map did not load.

use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A map that is missing, damaged, past a [limit](super::limits), or that uses something which is
/// not supported.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct MapError {
    /// The file at fault: the map, or one that it names.
    pub path: PathBuf,
    /// The line, counted from 1, where one is known.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl MapError {
    pub(super) fn new(path: &Path, line: Option<usize>, cause: impl Display) -> Self {
        Self {
            path: path.into(),
            line,
            cause: cause.to_string(),
        }
    }
}
