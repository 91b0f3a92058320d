//! Sleeping until woken, and the display that does nothing else.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::task::{Wake, Waker};
use std::time::Duration;

use super::{Display, DisplayError};
use crate::geometry::Rect;
use crate::input::Event;
use crate::render::Viewport;

#[derive(Debug, Default)]
pub(super) struct Signal {
    raised: Mutex<bool>,
    changed: Condvar,
}

impl Signal {
    /// Sleeps until it is raised or the timeout passes. Lowers it, and tells whether it was raised.
    pub fn wait(&self, timeout: Option<Duration>) -> bool {
        let raised = self.raised.lock().unwrap_or_else(PoisonError::into_inner);
        let waited =
            self.changed
                .wait_timeout_while(raised, timeout.unwrap_or(Duration::MAX), |raised| !*raised);
        std::mem::take(&mut waited.unwrap_or_else(PoisonError::into_inner).0)
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        *self.raised.lock().unwrap_or_else(PoisonError::into_inner) = true;
        self.changed.notify_one();
    }
}

/// A display with no screen and no input, for tests and servers.
#[derive(Debug)]
pub struct Headless {
    size: [u32; 2],
    signal: Arc<Signal>,
}

impl Headless {
    /// One of this size.
    pub fn new(size: [u32; 2]) -> Self {
        Self {
            size,
            signal: Arc::default(),
        }
    }
}

impl Display for Headless {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn present(&mut self, _viewport: Viewport<'_>, _sections: &[Rect]) -> Result<(), DisplayError> {
        Ok(())
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        _events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        self.signal.wait(timeout);
        Ok(())
    }

    fn waker(&self) -> Waker {
        self.signal.clone().into()
    }
}
