//! Signals, as something to poll.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
use signal_hook::iterator::backend::SignalDelivery;
use signal_hook::iterator::exfiltrator::SignalOnly;

use super::console::{ACQUIRE, RELEASE};

const ENDING: [i32; 3] = [SIGTERM, SIGINT, SIGHUP];

/// How many screens are open, and the flag that has a signal end the process when none is. A
/// handler cannot be taken out again, and belongs to the whole process, so this does too.
static OPEN: Mutex<Option<(usize, Arc<AtomicBool>)>> = Mutex::new(None);

/// Catches the signals that end a process or switch consoles, for as long as it lives.
pub struct Signals(SignalDelivery<UnixStream, SignalOnly>);

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        let (ignored, caught) = (signals_in("SigIgn:"), signals_in("SigCgt:"));
        // What is ignored, as under nohup, stays so.
        let ending = ENDING.into_iter().filter(|&signal| !ignored(signal));
        let (count, fatal) = open.get_or_insert_default();
        fatal.store(*count == 0, Ordering::SeqCst);
        for signal in ending.clone().filter(|&signal| !caught(signal)) {
            signal_hook::flag::register_conditional_default(signal, fatal.clone())?;
        }
        let (read, write) = UnixStream::pair()?;
        let delivery =
            SignalDelivery::with_pipe(read, write, SignalOnly, ending.chain([RELEASE, ACQUIRE]))?;
        *count += 1;
        fatal.store(false, Ordering::SeqCst);
        Ok(Self(delivery))
    }

    pub fn pending(&mut self) -> impl Iterator<Item = i32> + use<> {
        self.0.pending()
    }
}

impl AsFd for Signals {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.get_read().as_fd()
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        if let Some((count, fatal)) = &mut *OPEN.lock().unwrap_or_else(PoisonError::into_inner) {
            *count -= 1;
            fatal.store(*count == 0, Ordering::SeqCst);
        }
    }
}

/// Tells which signals are in one of the sets that the kernel lists for this process.
fn signals_in(field: &str) -> impl Fn(i32) -> bool + use<> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let digits = status.lines().find_map(|line| line.strip_prefix(field));
    let set = digits.and_then(|digits| u128::from_str_radix(digits.trim(), 16).ok());
    move |signal| set.is_some_and(|set| set >> (signal - 1) & 1 == 1)
}
