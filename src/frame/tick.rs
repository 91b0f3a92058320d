//! Running a frame's updates.

use std::time::Duration;

use super::Frame;
use crate::clock::{Clock, Step};
use crate::scene::Scene;

/// What an update asks for. `()` and `true` mean [`Render`](Self::Render), and `false` means
/// [`Skip`](Self::Skip).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    /// Render what has changed.
    Render,
    /// Do not render for this update. Its changes wait for the next frame.
    Skip,
    /// Render, and run no more updates until [`Frame::wake`]. The time between is not owed.
    Rest,
    /// Like `Rest`, but also wake at this time.
    RestUntil(Duration),
    /// Like `Rest`, and [`Player::run`](crate::Player::run) returns.
    Quit,
}

impl From<()> for Flow {
    fn from((): ()) -> Self {
        Self::Render
    }
}

impl From<bool> for Flow {
    fn from(render: bool) -> Self {
        if render { Self::Render } else { Self::Skip }
    }
}

/// What one tick did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tick {
    /// How many updates it ran.
    pub updates: u32,
    /// Time that was beyond the cap on catching up, and is forgotten.
    pub dropped: Duration,
    /// Whether it rendered any section.
    pub rendered: bool,
}

/// No updates run until this time, if there is one.
#[derive(Clone, Copy)]
pub(super) struct Rest(Option<Duration>);

impl Frame {
    /// Runs `update` once for each whole interval that has passed, up to the clock's cap, and then
    /// renders if any of them asked for it. Call it as often or as seldom as you like.
    ///
    /// `now` is the time since any fixed moment. The first tick starts the clock and renders.
    pub fn tick<F: Into<Flow>>(
        &mut self,
        now: Duration,
        update: impl FnMut(&mut Scene, Step) -> F,
    ) -> Tick {
        self.run(now, false, update)
    }

    /// Like [`Self::tick`], but runs at least one update, even while paused or resting.
    pub fn force_tick<F: Into<Flow>>(
        &mut self,
        now: Duration,
        update: impl FnMut(&mut Scene, Step) -> F,
    ) -> Tick {
        self.run(now, true, update)
    }

    /// Ends a [rest](Flow::Rest), so that the next tick runs an update at once.
    pub fn wake(&mut self) {
        if let Some(rest) = &mut self.rest {
            *rest = Rest(Some(Duration::ZERO));
        }
    }

    /// When to tick next, which may be in the past. `None` means that nothing is needed until
    /// input comes.
    pub fn next_deadline(&self) -> Option<Duration> {
        match self.rest {
            _ if self.touched => Some(Duration::ZERO),
            Some(Rest(until)) if !self.clock.is_paused() => until,
            _ => self.clock.next_deadline(),
        }
    }

    /// Stops updates. Time spent paused is not owed afterwards.
    pub fn pause(&mut self) {
        self.clock.set_paused(true);
    }

    /// Undoes [`Self::pause`].
    pub fn resume(&mut self) {
        self.clock.set_paused(false);
    }

    /// The clock.
    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    /// For changing the rate or the cap on catching up.
    pub fn clock_mut(&mut self) -> &mut Clock {
        &mut self.clock
    }

    fn run<F: Into<Flow>>(
        &mut self,
        now: Duration,
        mut forced: bool,
        mut update: impl FnMut(&mut Scene, Step) -> F,
    ) -> Tick {
        if let Some(Rest(until)) = self.rest {
            forced |= until.is_some_and(|until| until <= now) && !self.clock.is_paused();
            self.clock.restart();
        }
        let due = self.clock.advance(now);
        let mut tick = Tick {
            dropped: due.dropped,
            ..Tick::default()
        };
        let mut render = self.touched;
        while tick.updates < due.updates.max(forced.into()) {
            tick.updates += 1;
            let flow = update(&mut self.scene, self.clock.step(now)).into();
            render |= flow != Flow::Skip;
            self.rest = match flow {
                Flow::Render | Flow::Skip => None,
                Flow::Rest | Flow::Quit => Some(Rest(None)),
                Flow::RestUntil(time) => Some(Rest(Some(time))),
            };
            if self.rest.is_some() {
                break;
            }
        }
        if render {
            self.touched = false;
            tick.rendered = self
                .render()
                .inspect_err(|error| log::error!("the frame was not rendered: {error}"))
                == Ok(true);
        }
        tick
    }
}
