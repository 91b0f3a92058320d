//! Finding and opening device files, with messages that say what to do.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

/// The entries of `folder` whose names start with `prefix`, with `event2` before `event10`.
pub fn list(folder: &str, prefix: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut paths: Vec<_> = entries
        .filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix))
        .map(|entry| entry.path())
        .collect();
    paths.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
    paths
}

/// Opens a device so that it never blocks, nor becomes the controlling terminal.
pub fn open(path: &Path, access: OFlags) -> io::Result<File> {
    let flags = access | OFlags::CLOEXEC | OFlags::NONBLOCK | OFlags::NOCTTY;
    Ok(rustix::fs::open(path, flags, Mode::empty())?.into())
}

/// Says why a device that belongs to `group` cannot be used.
pub fn explain(path: &Path, group: &str, error: &io::Error) -> String {
    let path = path.display();
    match error.kind() {
        io::ErrorKind::PermissionDenied => format!(
            "{path}: permission denied; run `sudo usermod -aG {group} $USER` and log in again"
        ),
        io::ErrorKind::NotFound => {
            format!("{path} does not exist; check the name, and that its driver is loaded")
        }
        _ => format!("{path}: {error}"),
    }
}

/// Gives the first of the screen devices that `attach` accepts, or else every cause.
pub fn first<T>(paths: &[PathBuf], attach: impl Fn(File) -> io::Result<T>) -> Result<T, String> {
    let mut causes = Vec::new();
    for path in paths {
        match open(path, OFlags::RDWR).and_then(&attach) {
            Ok(attached) => return Ok(attached),
            Err(error) => causes.push(explain(path, "video", &error)),
        }
    }
    Err(causes.join("; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_permission_names_the_group_to_join() {
        let denied = io::ErrorKind::PermissionDenied.into();
        let message = explain("/dev/fb0".as_ref(), "video", &denied);
        assert!(message.starts_with("/dev/fb0") && message.contains("usermod -aG video"));
    }
}
