//! The one queue through which other threads reach the loop.

use std::path::PathBuf;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use repaint::ui::file::{FileError, Line};

use crate::cli::outlet::Outlet;

/// Once this many bytes wait, senders do too. That holds back a feeder that is too fast, and bounds
/// how long the loop goes without looking at its input.
const BUDGET: usize = 128 << 10;

/// Who sent a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Client {
    Stdin,
    Socket(u64),
}

pub enum Message {
    Joined(Client, Outlet),
    Line(Client, Result<Line, FileError>),
    Left(Client),
    /// A file in a watched folder was written.
    Saved(PathBuf),
    Screenshot,
    Quit,
}

#[derive(Default)]
pub struct Inbox {
    queue: Mutex<Queue>,
    emptied: Condvar,
}

#[derive(Default)]
struct Queue {
    messages: Vec<Message>,
    bytes: usize,
    waker: Option<Waker>,
}

impl Inbox {
    pub fn set_waker(&self, waker: Waker) {
        // For whatever is waiting already.
        self.lock().waker.insert(waker).wake_by_ref();
    }

    /// Waits for room, except to say [`Message::Quit`].
    pub fn send(&self, message: Message) {
        let is_urgent = matches!(message, Message::Quit);
        let is_full = |queue: &mut Queue| queue.bytes > BUDGET && !is_urgent;
        let queue = self.emptied.wait_while(self.lock(), is_full);
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        queue.bytes += size_of::<Message>();
        if let Message::Line(_, Ok(line)) = &message {
            queue.bytes += line.text.len();
        }
        queue.messages.push(message);
        if let Some(waker) = queue.waker.as_ref().filter(|_| queue.messages.len() == 1) {
            waker.wake_by_ref();
        }
    }

    /// Sends each line that `reader` gives, until it ends.
    pub fn relay(&self, client: Client, reader: impl std::io::Read) {
        for line in repaint::ui::file::Lines::new(reader) {
            self.send(Message::Line(client, line));
        }
        self.send(Message::Left(client));
    }

    /// All that has been sent since the last time.
    pub fn take(&self) -> Vec<Message> {
        let mut queue = self.lock();
        queue.bytes = 0;
        self.emptied.notify_all();
        std::mem::take(&mut queue.messages)
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
