//! Pacing an e-paper panel, which is slow, wears, and keeps ghosts of partial refreshes.

use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use super::signal::Signal;
use super::{Display, DisplayError, InputSender, Readiness};
use crate::damage::Transport;
use crate::frame::{ConsumerId, Frame};
use crate::geometry::Rect;
use crate::input::Event;
use crate::render::{Format, Viewport};

/// How often a busy panel is asked whether it has finished.
const BUSY_POLL: Duration = Duration::from_millis(20);

/// How an e-paper panel is to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refresh {
    /// All of it, with the slow waveform that clears ghosts.
    Full,
    /// Only the sections, with the quick one.
    Partial,
}

/// A driver of an e-paper panel.
pub trait EPaperDriver {
    /// Its size in pixels.
    fn size(&self) -> [u32; 2];

    /// The format in which it wants its pixels.
    fn format(&self) -> Format;

    /// Sends `sections` of the viewport and starts a refresh. A full one has one section, which is
    /// the whole panel.
    ///
    /// # Errors
    /// If the panel cannot be written to.
    fn refresh(
        &mut self,
        refresh: Refresh,
        viewport: Viewport<'_>,
        sections: &[Rect],
    ) -> Result<(), DisplayError>;

    /// Whether the last refresh is still going on. A driver that blocks until it ends never is.
    fn is_busy(&mut self) -> bool {
        false
    }

    /// How it wants its sections. By default there is one, and none if no byte has changed.
    fn transport(&self) -> Transport {
        Transport::new().max_sections(1).trim()
    }
}

/// Says when an e-paper panel may refresh, and how. It reads no clock: times are durations since
/// any fixed moment.
///
/// The first refresh is full, and so is the one after a failure. While one may not start, changes
/// pile up in the frame and later go as one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RefreshPolicy {
    min_interval: Duration,
    max_partials: u32,
    last: Option<Duration>,
    partials_left: u32,
    /// Whether a full refresh is due even if nothing has changed.
    owes_full: bool,
}

impl RefreshPolicy {
    /// Refreshes start at least `min_interval` apart, and a full one follows `max_partials` partial
    /// ones. Give 0 for a panel that has only full refreshes.
    pub fn new(min_interval: Duration, max_partials: u32) -> Self {
        Self {
            min_interval,
            max_partials,
            last: None,
            partials_left: 0,
            owes_full: false,
        }
    }

    /// The earliest time at which the next refresh may start.
    pub fn ready_at(&self) -> Duration {
        self.last.map_or(Duration::ZERO, |last| {
            last.saturating_add(self.min_interval)
        })
    }

    /// Asks for a full refresh as soon as one may start, changed or not: once a day, for example.
    pub fn request_full(&mut self) {
        self.owes_full = true;
    }

    /// Refreshes the panel with a consumer's sections, if there are any and the time has come, and
    /// tells how. For loops of your own; a [`Player`](super::Player) takes an [`EPaper`].
    ///
    /// # Errors
    /// What the driver returns. The sections then stay pending.
    pub fn send(
        &mut self,
        now: Duration,
        frame: &mut Frame,
        consumer: ConsumerId,
        driver: &mut impl EPaperDriver,
    ) -> Result<Option<Refresh>, DisplayError> {
        if !self.allows(now, driver) {
            return Ok(None);
        }
        let mut done = None;
        frame.send(consumer, |viewport, sections| {
            (self.refresh(now, driver, viewport, sections)).map(|refresh| done = Some(refresh))
        })?;
        if self.owes_full {
            done = Some(self.refresh(now, driver, frame.viewport(), &[])?);
        }
        Ok(done)
    }

    fn allows(&self, now: Duration, driver: &mut impl EPaperDriver) -> bool {
        now >= self.ready_at() && !driver.is_busy()
    }

    fn refresh(
        &mut self,
        now: Duration,
        driver: &mut impl EPaperDriver,
        viewport: Viewport<'_>,
        sections: &[Rect],
    ) -> Result<Refresh, DisplayError> {
        let whole = [viewport.area()];
        let (refresh, sections, left) = match self.partials_left.checked_sub(1) {
            Some(left) if !self.owes_full => (Refresh::Partial, sections, left),
            _ => (Refresh::Full, &whole[..], self.max_partials),
        };
        let result = driver.refresh(refresh, viewport, sections);
        (self.last, self.partials_left, self.owes_full) = (Some(now), left, result.is_err());
        result.map(|()| refresh)
    }
}

/// An e-paper panel as a [`Display`], paced in real time.
#[derive(Debug)]
pub struct EPaper<D> {
    /// The panel.
    pub driver: D,
    /// Its pace.
    pub policy: RefreshPolicy,
    start: Instant,
    /// Whether the caller was last told that it is busy.
    refused: bool,
    signal: Arc<Signal>,
}

impl<D: EPaperDriver> EPaper<D> {
    /// Joins a driver to a policy that has not been used yet.
    pub fn new(driver: D, policy: RefreshPolicy) -> Self {
        Self {
            driver,
            policy,
            start: Instant::now(),
            refused: false,
            signal: Arc::default(),
        }
    }

    /// A way to give it input.
    pub fn input_sender(&self) -> InputSender {
        InputSender(self.signal.clone())
    }
}

impl<D: EPaperDriver> Display for EPaper<D> {
    fn size(&self) -> [u32; 2] {
        self.driver.size()
    }

    fn present(&mut self, viewport: Viewport<'_>, sections: &[Rect]) -> Result<(), DisplayError> {
        let now = self.start.elapsed();
        (self
            .policy
            .refresh(now, &mut self.driver, viewport, sections))
        .map(drop)
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        let deadline = self
            .start
            .elapsed()
            .saturating_add(timeout.unwrap_or(Duration::MAX));
        loop {
            let now = self.start.elapsed();
            let mut until = deadline;
            if self.refused || self.policy.owes_full {
                if self.policy.allows(now, &mut self.driver) {
                    self.refused = false;
                    return Ok(());
                }
                until = until.min(self.policy.ready_at().max(now + BUSY_POLL));
            }
            if self.signal.wait(Some(until.saturating_sub(now)), events) || until == deadline {
                return Ok(());
            }
        }
    }

    fn waker(&self) -> Waker {
        self.signal.clone().into()
    }

    fn format(&self) -> Format {
        self.driver.format()
    }

    fn transport(&self) -> Transport {
        self.driver.transport()
    }

    fn readiness(&mut self) -> Readiness {
        self.refused = !self.policy.allows(self.start.elapsed(), &mut self.driver);
        match (self.refused, self.policy.owes_full) {
            (true, _) => Readiness::Busy,
            (false, true) => Readiness::Eager,
            (false, false) => Readiness::Ready,
        }
    }
}
