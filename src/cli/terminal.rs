//! Standard output and standard error. Neither panics when it is closed.

use std::io;
use std::sync::OnceLock;

use repaint::options::terminal::divert_errors;
pub use repaint::options::terminal::{exit_status, print, show_warnings};

use super::outlet::Outlet;

/// Where errors go once they may not wait.
static ERRORS: OnceLock<Outlet> = OnceLock::new();

/// From now on, a standard error that nobody reads holds nothing up.
pub fn stop_waiting_for_errors() -> io::Result<()> {
    let outlet = Outlet::new(io::stderr(), |count| {
        format!("warning: {count} messages were dropped")
    })?;
    let outlet = ERRORS.get_or_init(|| outlet);
    divert_errors(|line| outlet.send(line));
    Ok(())
}

/// Gives the reader of standard error a moment to take what is waiting.
pub fn flush_errors() {
    if let Some(outlet) = ERRORS.get() {
        outlet.flush(Outlet::patience());
    }
}
