//! Standard output and standard error. Neither panics when it is closed.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::OnceLock;

use log::{Level, LevelFilter, Log, Metadata, Record};

use super::Result;
use super::outlet::Outlet;

/// Where errors go once they may not wait.
static ERRORS: OnceLock<Outlet> = OnceLock::new();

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

/// From now on, a standard error that nobody reads holds nothing up.
pub fn stop_waiting_for_errors() -> io::Result<()> {
    let outlet = Outlet::new(io::stderr(), |count| {
        format!("warning: {count} messages were dropped")
    })?;
    ERRORS.get_or_init(|| outlet);
    Ok(())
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
            let line = format!("{label}: {}", record.args());
            match ERRORS.get() {
                Some(outlet) => outlet.send(&line),
                // There is nowhere left to report a failure to.
                None => drop(io::stderr().write_all((line + "\n").as_bytes())),
            }
        }
    }

    fn flush(&self) {
        if let Some(outlet) = ERRORS.get() {
            outlet.flush(Outlet::patience());
        }
    }
}
