//! Standard output and standard error. Neither panics when it is closed.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use log::{Level, LevelFilter, Log, Metadata, Record};

use super::Result;

/// Prints a line. A reader that has left, as `head` does, is no error.
pub fn print(line: impl Display) -> Result {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Sends the library's warnings and errors to standard error.
pub fn show_warnings() {
    if log::set_logger(&Warnings).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

struct Warnings;

impl Log for Warnings {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn && metadata.target().starts_with("repaint")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            let label = match record.level() {
                Level::Error => "error",
                _ => "warning",
            };
            // There is nowhere left to report a failure to.
            let _ = io::stderr().write_all(format!("{label}: {}\n", record.args()).as_bytes());
        }
    }

    fn flush(&self) {}
}
