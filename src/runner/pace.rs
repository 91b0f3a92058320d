//! When ticks and frames are due in real time.

use std::time::Duration;

use crate::clock::Clock;

/// Speeds go from 2 to the power of minus this, to 2 to the power of this.
const GEARS: i32 = 3;

pub(super) struct Pace {
    pub clock: Clock,
    /// The speed, as a power of 2.
    gear: i32,
    frame_interval: Duration,
    next_frame: Duration,
}

impl Pace {
    /// The most lost time that is made up for, at any rate.
    pub const LONGEST_STALL: Duration = Duration::from_millis(250);

    pub fn new(fps: u32) -> Self {
        Self {
            clock: Clock::default(),
            gear: 0,
            frame_interval: Duration::from_secs(1) / fps.max(1),
            next_frame: Duration::ZERO,
        }
    }

    pub fn speed(&self) -> f32 {
        (1 << (GEARS + self.gear)) as f32 / (1 << GEARS) as f32
    }

    /// Doubles the speed so many times.
    pub fn shift(&mut self, gears: i32) {
        self.gear = (self.gear + gears).clamp(-GEARS, GEARS);
    }

    /// Back to the usual speed.
    pub fn reset_speed(&mut self) {
        self.gear = 0;
    }

    /// How many ticks are to run now.
    pub fn ticks_due(&mut self, tick_rate: u32, now: Duration) -> u32 {
        let ticks = tick_rate << self.gear.max(0);
        self.clock.set_rate(&match self.gear {
            0.. => Clock::per_second(ticks),
            _ => Clock::every(Duration::from_secs(1 << -self.gear) / tick_rate),
        });
        self.clock
            .set_max_catch_up(((Self::LONGEST_STALL * ticks).as_secs() as u32).max(2));
        self.clock.advance(now).updates
    }

    /// The earliest time for another frame.
    pub fn next_frame(&self) -> Duration {
        self.next_frame
    }

    /// Counted from when the frame was due, so that steady frames keep their rate.
    pub fn count_frame(&mut self, now: Duration) {
        self.next_frame = (self.next_frame + self.frame_interval).max(now);
    }
}
