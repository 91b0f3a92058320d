//! Turns a loud mix down before its peaks arrive, so that waves keep their shape.

use super::sound::peak;
use super::{RATE, Stereo};

/// The frames over which the gain falls. The mix is delayed by one fewer.
pub(super) const WINDOW: usize = 64;

/// A gain of one. Gains are integers so that their running sum cannot drift.
const UNITY: u32 = 1 << 24;

/// How much the gain recovers in a frame: from nothing to full in a quarter of a second.
const RECOVERY: u32 = UNITY / (RATE / 4);

/// Each frame is scaled by the mean of the ceilings of the window that it starts. All of those are
/// low enough for it, so their mean is too.
pub(super) struct Limiter {
    window: [(Stereo, u32); WINDOW],
    next: usize,
    sum: u32,
    ceiling: u32,
    /// The frames until the ceiling may rise.
    hold: usize,
}

impl Default for Limiter {
    fn default() -> Self {
        Self {
            window: [([0.0; 2], UNITY); WINDOW],
            next: 0,
            sum: UNITY * WINDOW as u32,
            ceiling: UNITY,
            hold: 0,
        }
    }
}

impl Limiter {
    /// Takes a frame, and gives an earlier one that is within -1 to 1.
    pub fn pass(&mut self, frame: Stereo) -> Stereo {
        let allowed = (UNITY as f32 / peak(&frame).max(1.0)) as u32;
        // A peak holds the ceiling if that could otherwise rise past it within the window.
        if allowed < UNITY.min(self.ceiling + RECOVERY * WINDOW as u32) {
            self.ceiling = self.ceiling.min(allowed);
            self.hold = WINDOW;
        } else if self.hold > 0 {
            self.hold -= 1;
        } else {
            self.ceiling = UNITY.min(self.ceiling + RECOVERY);
        }
        let (_, oldest) = std::mem::replace(&mut self.window[self.next], (frame, self.ceiling));
        self.sum = self.sum - oldest + self.ceiling;
        self.next = (self.next + 1) % WINDOW;
        let gain = (self.sum / WINDOW as u32) as f32 / UNITY as f32;
        let (delayed, _) = self.window[self.next];
        // Rounding can leave the last bit too high.
        delayed.map(|sample| (sample * gain).clamp(-1.0, 1.0))
    }
}
