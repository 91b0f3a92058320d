//! The file that a recording goes to as it grows.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::image::replace_file;

pub(super) struct Destination {
    pub path: PathBuf,
    /// With `None`, an older file is still there.
    file: Option<File>,
    written: usize,
}

impl Destination {
    /// Finds out now whether it can be written, but leaves a file that is there as it is.
    pub fn open(path: &Path) -> io::Result<Self> {
        let file = File::options().append(true).create(true).open(path)?;
        let found = file.metadata()?;
        let is_taken = found.is_file() && found.len() > 0;
        if is_taken && let Some(folder) = fs::canonicalize(path)?.parent() {
            tempfile::tempfile_in(folder)?;
        }
        Ok(Self {
            path: path.into(),
            file: (!is_taken).then_some(file),
            written: 0,
        })
    }

    /// Whether the next write does away with an older file.
    pub fn would_replace(&self) -> bool {
        self.file.is_none()
    }

    /// Writes what it lacks of `bytes`, which are the whole recording so far.
    pub fn catch_up(&mut self, bytes: &[u8]) -> io::Result<()> {
        let Some(file) = &mut self.file else {
            replace_file(&self.path, bytes)?;
            self.file = Some(File::options().append(true).open(&self.path)?);
            self.written = bytes.len();
            return Ok(());
        };
        // Counted piece by piece, so that it can go on from there once a full disk has room again.
        while self.written < bytes.len() {
            match file.write(&bytes[self.written..]) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Ok(count) => self.written += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}
