//! Content that is too long for its compound, moving through it.

use std::time::Duration;

use crate::geometry::tame;

/// Moves the content of a compound through it, for as long as it does not fit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Marquee {
    /// In pixels a second.
    pub speed: f32,
    /// How long it rests at the start, and at the far end if it goes back and forth.
    pub pause: Duration,
    /// Whether it turns back at the end. If not, it runs out and comes in again from the far side.
    pub back_and_forth: bool,
    /// Whether it moves up, instead of to the left.
    pub vertical: bool,
}

impl Default for Marquee {
    /// To the left and round again, at 60 pixels a second, after 1.5 seconds.
    fn default() -> Self {
        Self {
            speed: 60.0,
            pause: Duration::from_millis(1500),
            back_and_forth: false,
            vertical: false,
        }
    }
}

impl Marquee {
    /// The default.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the speed, in pixels a second.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets how long it rests.
    #[must_use]
    pub fn pause(self, pause: Duration) -> Self {
        Self { pause, ..self }
    }

    /// Has it turn back at the end.
    #[must_use]
    pub fn back_and_forth(self) -> Self {
        Self {
            back_and_forth: true,
            ..self
        }
    }

    /// Has it move up.
    #[must_use]
    pub fn vertical(self) -> Self {
        Self {
            vertical: true,
            ..self
        }
    }

    /// The offset after `elapsed`, and the time until it moves by a pixel, if it ever does.
    pub(super) fn offset(
        &self,
        elapsed: Duration,
        view: f32,
        content: f32,
    ) -> (f32, Option<Duration>) {
        let speed = f64::from(tame(self.speed, 1e6));
        let (view, content) = (view as u128, content as u128);
        if content <= view || speed < 1e-3 {
            return (0.0, None);
        }
        // Whole nanoseconds for each pixel, so that months of running lose nothing.
        let (step, pause) = ((1e9 / speed) as u128, self.pause.as_nanos());
        let pixels = if self.back_and_forth {
            content - view
        } else {
            content + view
        };
        let leg = pause + pixels * step;
        let within = elapsed.as_nanos() % leg;
        let moved = within.saturating_sub(pause) / step;
        let holds = (pause + (moved + 1) * step - within).min(Duration::MAX.as_nanos());
        let offset = match self.back_and_forth {
            true if elapsed.as_nanos() / leg % 2 == 1 => (pixels - moved) as f32,
            false if moved > content => -((pixels - moved) as f32),
            _ => moved as f32,
        };
        (offset, Some(Duration::from_nanos_u128(holds)))
    }
}
