//! Standard output, standard error and the exit status. Nothing here panics on a closed stream.

use std::error::Error;
use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;
use std::sync::OnceLock;

use log::{Level, LevelFilter, Log, Metadata, Record};

use super::OptionsError;

type Sink = Box<dyn Fn(&str) + Send + Sync>;

/// Like the logger that it serves, this belongs to the whole process.
static DIVERSION: OnceLock<Sink> = OnceLock::new();

/// Prints a line. A reader that has left, as `head` does, is no error.
///
/// # Errors
/// If standard output fails in any other way.
pub fn print(line: impl Display) -> Result<(), Box<dyn Error>> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Sends the library's warnings and errors to standard error, unless the program has a logger.
pub fn show_warnings() {
    if log::set_logger(&Warnings).is_ok() {
        log::set_max_level(LevelFilter::Warn);
    }
}

/// Hands `sink` each later line for standard error instead. Only the first call counts.
pub fn divert_errors(sink: impl Fn(&str) + Send + Sync + 'static) {
    DIVERSION.get_or_init(|| Box::new(sink));
}

/// Reports any error, and gives 0 for none, 2 for [`OptionsError::Usage`] and 1 for another.
pub fn exit_status(result: Result<(), Box<dyn Error>>) -> ExitCode {
    let Err(error) = result else {
        return ExitCode::SUCCESS;
    };
    complain(format!("error: {error}"));
    match error.downcast_ref() {
        Some(OptionsError::Usage(_)) => ExitCode::from(2),
        _ => ExitCode::FAILURE,
    }
}

fn complain(line: String) {
    match DIVERSION.get() {
        Some(sink) => sink(&line),
        // There is nowhere left to report a failure to.
        None => drop(io::stderr().write_all((line + "\n").as_bytes())),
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
            complain(format!("{label}: {}", record.args()));
        }
    }

    fn flush(&self) {}
}
