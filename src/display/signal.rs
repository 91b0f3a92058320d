//! Sleeping until another thread calls, and the display that does nothing else.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Wake, Waker};
use std::time::Duration;

use super::{Display, DisplayError};
use crate::geometry::Rect;
use crate::input::Event;
use crate::render::Viewport;

const MAX_WAITING: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Signal {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct State {
    raised: bool,
    input: Vec<Event>,
}

impl Signal {
    /// Sleeps until it is raised or the timeout passes, and appends the input that was sent.
    /// Lowers it, and tells whether it was raised.
    pub fn wait(&self, timeout: Option<Duration>, events: &mut Vec<Event>) -> bool {
        let timeout = timeout.unwrap_or(Duration::MAX);
        let waited = (self.changed).wait_timeout_while(self.lock(), timeout, |state| !state.raised);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        events.append(&mut state.input);
        std::mem::take(&mut state.raised)
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Wake for Signal {
    fn wake(self: Arc<Self>) {
        self.lock().raised = true;
        self.changed.notify_one();
    }
}

/// Gives input to a display that has none of its own, from any thread: a touch controller beside an
/// SPI panel, the buttons of an e-paper reader, or a test.
///
/// ```
/// use repaint::prelude::*;
///
/// let display = repaint::Headless::new([320, 240]);
/// let input = display.input_sender();
/// std::thread::spawn(move || input.send(Event::Quit));
/// let scene = Scene::new([320, 240], Color::BLACK);
/// Player::new(Frame::new(scene), display)?.run(|_, _, _| Flow::Rest)?;
/// # Ok::<(), repaint::DisplayError>(())
/// ```
#[derive(Clone, Debug)]
pub struct InputSender(pub(super) Arc<Signal>);

impl InputSender {
    /// Ends the display's wait with `event`, whose position is in the display's pixels. Tells
    /// whether it was taken, which it is not while 4,096 others are waiting.
    pub fn send(&self, event: Event) -> bool {
        let mut state = self.0.lock();
        let has_room = state.input.len() < MAX_WAITING;
        state.input.extend(has_room.then_some(event));
        state.raised = true;
        self.0.changed.notify_one();
        has_room
    }
}

/// A display with no screen, for tests and servers.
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

    /// A way to give it input.
    pub fn input_sender(&self) -> InputSender {
        InputSender(self.signal.clone())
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
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        self.signal.wait(timeout, events);
        Ok(())
    }

    fn waker(&self) -> Waker {
        self.signal.clone().into()
    }
}
