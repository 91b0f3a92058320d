//! Writing a frame to a file.

use std::path::Path;

use super::FileError;
use crate::Viewport;

/// Writes a frame: its own bytes with no padding if `path` ends in `.raw`, and otherwise a PNG. An
/// existing file is replaced whole or not at all.
///
/// # Errors
/// If the file cannot be written.
pub fn write_frame(viewport: Viewport<'_>, path: impl AsRef<Path>) -> Result<(), FileError> {
    let path = path.as_ref();
    viewport.save(path).map_err(|cause| {
        // The system's own message names the temporary file.
        FileError::new(format!("cannot be written: {}", cause.kind())).in_file(path)
    })
}
