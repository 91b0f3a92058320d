//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use super::path::key_path;

/// A scene file, update or level that cannot be used, or a frame that cannot be written. It prints
/// as `board.json:12:7: children[2].color: the cause`, with as much of that as is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub file: Option<PathBuf>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// The column, in characters counted from 1.
    pub column: Option<usize>,
    /// The keys that lead to the place, such as `children[2].color`. It may be empty.
    pub key_path: String,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self {
            cause: cause.to_string(),
            ..Self::default()
        }
    }

    /// Names the file that it is about.
    #[must_use]
    pub fn in_file(self, file: impl AsRef<Path>) -> Self {
        Self {
            file: Some(file.as_ref().into()),
            ..self
        }
    }

    /// Says which line of its file an update was.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| file.display().to_string());
        let numbers = [self.line, self.column].map(|number| Some(number?.to_string()));
        let place: Vec<_> = [file].into_iter().chain(numbers).flatten().collect();
        for part in [&place.join(":"), &self.key_path] {
            if !part.is_empty() {
                write!(f, "{part}: ")?;
            }
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FileError {}

/// An error at a byte of some text. Its line, column and key path are worked out only if needed.
#[derive(Debug)]
pub(crate) struct Fault {
    pub offset: usize,
    /// The rest of the key path, for a fault inside the value whose key is at `offset`.
    pub within: String,
    pub cause: String,
}

impl Fault {
    pub fn new(offset: usize, cause: impl fmt::Display) -> Self {
        Self {
            offset,
            within: String::new(),
            cause: cause.to_string(),
        }
    }

    /// `json` is `text` with its comments blanked, so both have the same offsets.
    pub fn locate(self, text: &str, json: &str) -> FileError {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        FileError {
            file: None,
            line: Some(before.matches('\n').count() + 1),
            column: Some(last_line.chars().count() + 1),
            key_path: key_path(json, self.offset) + &self.within,
            cause: self.cause,
        }
    }
}
