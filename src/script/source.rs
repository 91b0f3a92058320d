//! A script's text, and what can be wrong with it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{engine, limits};
use crate::game::{Data, Name};

/// A file of JavaScript.
///
/// As a [`Plugin`](crate::game::Plugin) it is part of a game from the start. As an event in
/// [`Inputs::events`](crate::game::Inputs::events) it joins a running game, or takes the place of
/// the script of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    name: Name,
    source: Arc<str>,
}

impl Data for Script {
    const NAME: &str = "script.load";
}

/// Why a script cannot be read, or has stopped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}{}: {cause}", .line.map(|line| format!(":{line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct ScriptError {
    /// The script's name, or the path of a file that cannot be used.
    pub file: String,
    /// Where in it, from 1.
    pub line: Option<u32>,
    /// What is wrong.
    pub cause: String,
}

impl ScriptError {
    pub(super) fn new(file: impl ToString, line: Option<u32>, cause: impl ToString) -> Self {
        Self {
            file: file.to_string(),
            line,
            cause: cause.to_string(),
        }
    }
}

impl Script {
    /// A script whose messages call it `name`.
    pub fn new(name: impl Into<Name>, source: &str) -> Self {
        // The text is part of the state, which must not depend on how the file was saved.
        let source = source.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self {
            name: name.into(),
            source: source.replace('\r', "\n").into(),
        }
    }

    /// Reads a file in UTF-8, or in UTF-16 with a byte order mark. Its name is the file's, without
    /// the folder.
    ///
    /// # Errors
    /// If it cannot be read, is larger than 1 MiB, or has a syntax error. None of it is run.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ScriptError> {
        let path = path.as_ref();
        let fault = |line, cause: String| ScriptError::new(path.display(), line, cause);
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| {
                file.take(limits::SOURCE_BYTES as u64 + 1)
                    .read_to_end(&mut bytes)
            })
            .map_err(|error| fault(None, error.to_string()))?;
        check_length(bytes.len()).map_err(|cause| fault(None, cause))?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        if malformed {
            let before = text
                .split(char::REPLACEMENT_CHARACTER)
                .next()
                .unwrap_or_default();
            let line = before.matches('\n').count() as u32 + 1;
            return Err(fault(
                Some(line),
                "this is not valid text: save it as UTF-8".into(),
            ));
        }
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let script = Self::new(name, &text);
        engine::checked_code(&script).map_err(|error| fault(error.line, error.cause))?;
        Ok(script)
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text.
    pub fn source(&self) -> &str {
        &self.source
    }
}

pub(super) fn check_length(bytes: usize) -> Result<(), String> {
    if bytes > limits::SOURCE_BYTES {
        return Err(format!(
            "a script may have at most {} bytes",
            limits::SOURCE_BYTES
        ));
    }
    Ok(())
}
