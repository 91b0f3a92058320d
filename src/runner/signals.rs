//! Ending cleanly when the process is asked to.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Waker;

use signal_hook::consts::{SIGINT, SIGTERM};

/// Catches SIGINT and SIGTERM.
pub(super) struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// `waker` ends the loop's sleep.
    pub fn catch(waker: Waker) -> io::Result<Self> {
        let asked = Arc::new(AtomicBool::new(false));
        relay(asked.clone(), waker)?;
        Ok(Self(asked))
    }

    pub fn is_asked(&self) -> bool {
        self.0.load(Ordering::SeqCst)
    }
}

#[cfg(unix)]
fn relay(asked: Arc<AtomicBool>, waker: Waker) -> io::Result<()> {
    use std::time::{Duration, Instant};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM])?;
    let relay = move || {
        let mut first = None;
        for signal in &mut signals {
            // A game that hangs can still be ended. Two signals at once are only one request.
            if first.get_or_insert_with(Instant::now).elapsed() > Duration::from_secs(1) {
                _ = signal_hook::low_level::emulate_default_handler(signal);
            }
            asked.store(true, Ordering::SeqCst);
            waker.wake_by_ref();
        }
    };
    std::thread::Builder::new().spawn(relay).map(drop)
}

/// The only display here is a window that is polled, so the loop never sleeps for long.
#[cfg(not(unix))]
fn relay(asked: Arc<AtomicBool>, _waker: Waker) -> io::Result<()> {
    let catch = |signal| signal_hook::flag::register(signal, asked.clone()).map(drop);
    [SIGINT, SIGTERM].into_iter().try_for_each(catch)
}
