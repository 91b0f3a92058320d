//! Times contestants in short alternating turns, so that a noisy moment costs them all alike.

use std::time::{Duration, Instant};

use crate::Result;

const ROUNDS: usize = 20;
const TURN: Duration = Duration::from_millis(25);
const WARM_UP: Duration = Duration::from_millis(30);

/// Reading the clock takes some tens of nanoseconds, which is about 1% of this.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(3);
const LARGEST_BATCH: usize = 4096;

/// A contestant too slow for its turns stops after this long, once it has `FEWEST_SAMPLES`.
const ALLOWANCE: Duration = Duration::from_millis(1500);
const FEWEST_SAMPLES: usize = 3;

/// Something to time.
pub trait Trial {
    /// Does the work `repeats` times, and returns how long the part that counts took in all.
    fn sample(&mut self, repeats: usize) -> Result<Duration>;
}

/// Microseconds for one repeat. Where repeats were batched, a sample is the mean of a batch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub median: f64,
    pub p99: f64,
    pub samples: usize,
    pub batch: usize,
}

pub fn interleave(trials: &mut [impl Trial]) -> Result<Vec<Timing>> {
    let mut records = Vec::new();
    for trial in trials.iter_mut() {
        records.push(Record::warm_up(trial)?);
    }
    for _ in 0..ROUNDS {
        for (trial, record) in trials.iter_mut().zip(&mut records) {
            record.take_turn(trial)?;
        }
    }
    Ok(records.into_iter().map(Record::summarize).collect())
}

struct Record {
    batch: usize,
    samples: Vec<Duration>,
    spent: Duration,
}

impl Record {
    /// Runs a trial for a moment, and finds how many repeats make a sample long enough to time.
    fn warm_up(trial: &mut impl Trial) -> Result<Self> {
        let start = Instant::now();
        let mut batch = 1;
        while start.elapsed() < WARM_UP {
            if trial.sample(batch)? < SHORTEST_SAMPLE && batch < LARGEST_BATCH {
                batch *= 2;
            }
        }
        Ok(Self {
            batch,
            samples: Vec::new(),
            spent: Duration::ZERO,
        })
    }

    fn take_turn(&mut self, trial: &mut impl Trial) -> Result<()> {
        if self.spent > ALLOWANCE && self.samples.len() >= FEWEST_SAMPLES {
            return Ok(());
        }
        let start = Instant::now();
        // The first sample refills the caches after the others' turns. It counts only when there
        // is no time for a second.
        let first = trial.sample(self.batch)?;
        let earlier = self.samples.len();
        while start.elapsed() < TURN {
            self.samples.push(trial.sample(self.batch)?);
        }
        if self.samples.len() == earlier {
            self.samples.push(first);
        }
        self.spent += start.elapsed();
        Ok(())
    }

    fn summarize(mut self) -> Timing {
        self.samples.sort_unstable();
        let percentile = |percent: usize| {
            let rank = (self.samples.len() * percent).div_ceil(100);
            self.samples[rank - 1].as_secs_f64() * 1e6 / self.batch as f64
        };
        Timing {
            median: percentile(50),
            p99: percentile(99),
            samples: self.samples.len(),
            batch: self.batch,
        }
    }
}
