//! Writing lines to a reader who may be slow, without ever waiting for them.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

/// How many bytes may wait for the reader. Lines beyond are dropped, and counted.
const BACKLOG: usize = 1 << 20;

/// The near end of a thread that writes. When this is dropped, the thread writes what is waiting
/// and then drops its writer.
pub struct Outlet(Arc<Shared>);

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    waiting: String,
    dropped: u64,
    writing: bool,
    closed: bool,
}

impl Outlet {
    /// `notice` makes the line that stands for a number of dropped ones.
    pub fn new(writer: impl Write + Send + 'static, notice: fn(u64) -> String) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let far = shared.clone();
        thread::Builder::new().spawn(move || far.write_all(writer, notice))?;
        Ok(Self(shared))
    }

    pub fn send(&self, line: &str) {
        let mut state = self.0.lock();
        if state.waiting.len() > BACKLOG {
            state.dropped += 1;
        } else {
            state.waiting.extend([line, "\n"]);
            self.0.changed.notify_all();
        }
    }

    /// How long readers are waited for at exit.
    pub fn patience() -> Instant {
        Instant::now() + Duration::from_secs(1)
    }

    /// Gives the reader until `deadline` to take what is waiting.
    pub fn flush(&self, deadline: Instant) {
        let patience = deadline.saturating_duration_since(Instant::now());
        let is_busy = |state: &mut State| state.writing || !state.waiting.is_empty();
        drop((self.0.changed).wait_timeout_while(self.0.lock(), patience, is_busy));
    }
}

impl Drop for Outlet {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.changed.notify_all();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_all(&self, mut writer: impl Write, notice: fn(u64) -> String) {
        loop {
            let is_idle = |state: &mut State| state.waiting.is_empty() && !state.closed;
            let state = self.changed.wait_while(self.lock(), is_idle);
            let mut state = state.unwrap_or_else(PoisonError::into_inner);
            let mut text = std::mem::take(&mut state.waiting);
            if text.is_empty() {
                return;
            }
            if state.dropped > 0 {
                text += &(notice(std::mem::take(&mut state.dropped)) + "\n");
            }
            state.writing = true;
            drop(state);
            // A reader that has left misses the lines, which is all that it can want.
            let _ = (writer.write_all(text.as_bytes())).and_then(|()| writer.flush());
            self.lock().writing = false;
            self.changed.notify_all();
        }
    }
}
