//! What `--stats` measures.

use std::time::Duration;

/// One frame in this many is rendered again in full, to compare with.
const SAMPLE_EVERY: u64 = 30;

#[derive(Default)]
pub(super) struct Timing {
    count: u64,
    total: Duration,
    worst: Duration,
}

impl Timing {
    pub fn add(&mut self, time: Duration) {
        self.count += 1;
        self.total += time;
        self.worst = self.worst.max(time);
    }

    fn mean_micros(&self) -> f64 {
        self.total.as_secs_f64() * 1e6 / self.count.max(1) as f64
    }
}

#[derive(Default)]
pub(super) struct Tally {
    pub ticks: Timing,
    /// Bringing the scene up to date, and rendering what changed.
    frames: Timing,
    /// The same, if everything is rendered.
    pub full_frames: Timing,
    /// The sum of each frame's repainted share.
    repainted: f64,
}

impl Tally {
    /// Counts a frame, and tells whether it is one to compare.
    pub fn add_frame(&mut self, time: Duration, repainted: f64) -> bool {
        self.frames.add(time);
        self.repainted += repainted;
        self.frames.count % SAMPLE_EVERY == 1
    }

    /// One JSON object.
    pub fn line(&self) -> String {
        format!(
            "{{\"frames\": {}, \"repainted\": {:.5}, \"frame_micros\": {:.1}, \"worst_frame_micros\": {}, \
             \"full_frame_micros\": {:.1}, \"tick_micros\": {:.1}, \"worst_tick_micros\": {}}}",
            self.frames.count,
            self.repainted / self.frames.count.max(1) as f64,
            self.frames.mean_micros(),
            self.frames.worst.as_micros(),
            self.full_frames.mean_micros(),
            self.ticks.mean_micros(),
            self.ticks.worst.as_micros(),
        )
    }
}
