//! Fixed-interval updates with catch-up. Time is passed in; no clock is read here.

use std::time::Duration;

/// One update.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How many updates came before it.
    pub index: u64,
    /// The time that it stands for.
    pub interval: Duration,
    /// The time of the tick that runs it, as the host gave it.
    pub now: Duration,
}

/// What one tick owes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Due {
    /// How many updates to run.
    pub updates: u32,
    /// Time that was beyond the cap on catching up, and is forgotten.
    pub dropped: Duration,
}

/// Says how many updates are due: one for each whole interval that has passed.
///
/// Times are durations since any fixed moment, such as `start.elapsed()`. The remainder is kept
/// exactly, so there is no drift. Time that goes backwards counts as none.
///
/// ```
/// use std::time::Duration;
///
/// let mut clock = repaint::Clock::per_second(10);
/// clock.advance(Duration::ZERO);
/// assert_eq!(clock.advance(Duration::from_millis(250)).updates, 2);
/// assert_eq!(clock.next_deadline(), Some(Duration::from_millis(300)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    /// There are `updates` in `span` nanoseconds.
    span: u128,
    updates: u128,
    max_catch_up: u32,
    /// The time of the last tick, unless time is not being counted.
    last: Option<Duration>,
    /// Nanoseconds not yet spent, times `updates`.
    remainder: u128,
    paused: bool,
    steps: u64,
}

impl Default for Clock {
    /// 60 updates a second.
    fn default() -> Self {
        Self::per_second(60)
    }
}

impl Clock {
    /// A clock with this many updates a second, and at least one.
    pub fn per_second(updates: u32) -> Self {
        Self {
            updates: updates.max(1).into(),
            ..Self::every(Duration::from_secs(1))
        }
    }

    /// A clock with one update in each `interval`.
    pub fn every(interval: Duration) -> Self {
        let span = interval.as_nanos().clamp(1, u64::MAX.into());
        Self {
            span,
            updates: 1,
            max_catch_up: 5,
            last: None,
            remainder: 0,
            paused: false,
            steps: 0,
        }
    }

    /// Takes the rate of `other`, keeping the count of updates and the progress to the next.
    pub fn set_rate(&mut self, other: &Self) {
        self.remainder = self.remainder * other.span / self.span;
        (self.span, self.updates) = (other.span, other.updates);
    }

    /// Sets the most updates that one tick runs. The default is 5.
    pub fn set_max_catch_up(&mut self, updates: u32) {
        self.max_catch_up = updates.max(1);
    }

    /// The time between updates, to the nanosecond below.
    pub fn interval(&self) -> Duration {
        self.duration(self.span)
    }

    /// Stops or starts the counting of time. Time spent paused is not owed afterwards.
    pub fn set_paused(&mut self, paused: bool) {
        if paused != self.paused {
            (self.paused, self.last) = (paused, None);
        }
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// Forgets the time since the last tick, as after a deliberate sleep.
    pub fn restart(&mut self) {
        (self.last, self.remainder) = (None, 0);
    }

    /// Takes in the time since the last call. The first call only starts the count.
    pub fn advance(&mut self, now: Duration) -> Due {
        if self.paused {
            return Due::default();
        }
        let passed = now.saturating_sub(self.last.replace(now).unwrap_or(now));
        self.remainder += passed.as_nanos() * self.updates;
        if self.remainder < self.span {
            return Due::default();
        }
        let owed = self.remainder / self.span;
        self.remainder -= owed * self.span;
        let updates = owed.min(self.max_catch_up.into());
        Due {
            updates: updates as u32,
            dropped: self.duration((owed - updates) * self.span),
        }
    }

    /// Counts one update as run.
    pub fn step(&mut self, now: Duration) -> Step {
        self.steps += 1;
        Step {
            index: self.steps - 1,
            interval: self.interval(),
            now,
        }
    }

    /// How far it is from the last update to the next, from 0 to 1, for interpolating.
    pub fn fraction(&self) -> f32 {
        (self.remainder as f64 / self.span as f64) as f32
    }

    /// When the next update is due: zero if the count has yet to start, and `None` while paused.
    pub fn next_deadline(&self) -> Option<Duration> {
        let wait = Duration::from_nanos((self.span - self.remainder).div_ceil(self.updates) as u64);
        (!self.paused).then(|| {
            self.last
                .map_or(Duration::ZERO, |last| last.saturating_add(wait))
        })
    }

    fn duration(&self, scaled: u128) -> Duration {
        Duration::from_nanos((scaled / self.updates).try_into().unwrap_or(u64::MAX))
    }
}
