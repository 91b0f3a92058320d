//! The sum of the voices. This is all that the speaker's thread touches, and it neither allocates
//! nor frees: a voice that ends stays here until the mixer takes it away.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Stereo;
use super::limiter::Limiter;
use super::voice::Track;

/// What is left of a jump after each frame, and the size below which it is dropped.
const EASING: f32 = 0.96;
const INAUDIBLE: f32 = 1e-5;

#[derive(Default)]
pub(super) struct Bus {
    /// In the order in which they last started.
    pub tracks: Vec<Track>,
    /// A pause, stop or change of volume makes the wave jump, which is heard as a click. This
    /// offset cancels the jump, and dies away within milliseconds.
    offset: Stereo,
    limiter: Limiter,
}

impl Bus {
    pub fn fill(&mut self, mix: &mut [Stereo]) {
        mix.fill([0.0; 2]);
        for track in &mut self.tracks {
            let jump = track.take_jump();
            self.offset = [0, 1].map(|side| self.offset[side] + jump[side]);
            track.add_to(mix);
        }
        for frame in mix {
            *frame = self
                .limiter
                .pass([0, 1].map(|side| frame[side] + self.offset[side]));
            let eased = self.offset.map(|offset| offset * EASING);
            self.offset = eased.map(|offset| {
                if offset.abs() < INAUDIBLE {
                    0.0
                } else {
                    offset
                }
            });
        }
    }

    /// Takes out a voice, fading it if it has not reached its end.
    pub fn remove(&mut self, index: usize) -> Track {
        let track = self.tracks.remove(index);
        if !track.has_ended() {
            self.offset = [0, 1].map(|side| self.offset[side] + track.last[side]);
        }
        track
    }
}

#[derive(Clone, Default)]
pub(super) struct SharedBus(Arc<Mutex<Bus>>);

impl SharedBus {
    pub fn lock(&self) -> MutexGuard<'_, Bus> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
