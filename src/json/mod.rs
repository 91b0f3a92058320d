//! JSON as people write it, with comments and trailing commas, and errors that say where they are.
//! Scene files and levels are both read through this.

mod error;
mod path;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde_json::error::Category;

pub(crate) use self::error::Fault;
pub use self::error::FileError;
pub(crate) use crate::wording::{reworded, shortened, unknown};

pub(crate) const NOT_UNICODE: &str = "this is not Unicode text: save it as UTF-8";

/// Text, and the same with its comments and trailing commas blanked.
#[derive(Clone, Debug)]
pub(crate) struct Json {
    text: String,
    plain: String,
}

impl Json {
    pub fn new(text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut plain = text.clone();
        if json_strip_comments::strip(&mut plain).is_err() {
            // It blanked a stray slash and stopped there. The parser will name that place.
            let stop = plain.bytes().zip(text.bytes()).rposition(|(a, b)| a != b);
            plain.truncate(plain.floor_char_boundary(stop.unwrap_or(0)));
            plain.push('/');
        }
        Self { text, plain }
    }

    pub fn locate(&self, fault: Fault) -> FileError {
        fault.locate(&self.text, &self.plain)
    }

    /// What a strict parser can read.
    pub fn plain(&self) -> &str {
        &self.plain
    }

    /// A parser's error about [`Self::plain`].
    pub fn fault(&self, error: &serde_json::Error) -> Fault {
        let message = error.to_string();
        let suffix = format!(" at line {} column {}", error.line(), error.column());
        let message = message.strip_suffix(&suffix).unwrap_or(&message);
        let lines = self.plain.split_inclusive('\n');
        let line_start: usize = (lines.take(error.line().saturating_sub(1)).map(str::len)).sum();
        let offset = line_start + error.column().saturating_sub(1);
        match error.classify() {
            Category::Data => Fault::new(offset, reworded(message)),
            _ if self.plain.trim().is_empty() => Fault::new(0, "there is no JSON here"),
            Category::Eof => Fault::new(offset, format!("the JSON is cut short: {message}")),
            _ => Fault::new(offset, format!("this is not valid JSON: {message}")),
        }
    }

    /// Gives an error the line and column of its key path, or of as much of it as there is.
    #[cfg(feature = "platformer")]
    pub fn place(&self, error: FileError) -> FileError {
        let offset = path::offset_of(&self.plain, &error.key_path);
        let FileError { line, column, .. } = self.locate(Fault::new(offset, ""));
        FileError {
            line,
            column,
            ..error
        }
    }
}

/// Reads UTF-8, or UTF-16 with a byte order mark, of at most `limit` bytes.
pub(crate) fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        // A pipe has no length, so the reading is bounded as well.
        if file.metadata()?.len() <= limit
            && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit
        {
            return Ok(bytes);
        }
        let cause = format!("the file is larger than {} MiB", limit >> 20);
        Err(io::Error::other(cause))
    };
    let bytes = read().map_err(FileError::new)?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    if malformed {
        let line = text.lines().position(|line| line.contains('\u{fffd}'));
        return Err(FileError::new(NOT_UNICODE).on_line(line.unwrap_or(0) + 1));
    }
    Ok(text.into_owned())
}
