//! One playing of a sound.

use super::{Sound, Stereo, within};

/// The loudest volume of a voice, a group or a mixer.
const MAX_VOLUME: f32 = 4.0;

/// A handle to one playing of a sound. Once that has ended, the mixer ignores the handle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Voice(pub(super) u64);

/// Voices that are paused, stopped and turned down together. The numbers are yours to choose.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group(pub u64);

/// How to play a sound. By default: once, as it is, in group 0, with at most 3 copies at a time.
#[derive(Debug, Clone, Copy, PartialEq)]
#[must_use]
pub struct VoiceSettings {
    volume: f32,
    pan: f32,
    speed: f32,
    pub(super) looping: bool,
    pub(super) group: Group,
    pub(super) max_copies: usize,
}

impl Default for VoiceSettings {
    fn default() -> Self {
        Self {
            volume: 1.0,
            pan: 0.0,
            speed: 1.0,
            looping: false,
            group: Group::default(),
            max_copies: 3,
        }
    }
}

impl VoiceSettings {
    /// Multiplies the samples, by 0 to 4.
    pub fn volume(mut self, volume: f32) -> Self {
        self.volume = usable_volume(volume);
        self
    }

    /// Turns one side down: -1 leaves only the left, and 1 only the right.
    pub fn pan(mut self, pan: f32) -> Self {
        self.pan = within(pan, -1.0, 1.0);
        self
    }

    /// Plays faster and higher, or slower and lower, by a factor of 1/16 to 16.
    pub fn speed(mut self, speed: f32) -> Self {
        self.speed = within(speed, 1.0 / 16.0, 16.0);
        self
    }

    /// Whether it starts again, with no gap, each time that it ends.
    pub fn looping(mut self, looping: bool) -> Self {
        self.looping = looping;
        self
    }

    /// Puts the voice in a group.
    pub fn group(mut self, group: Group) -> Self {
        self.group = group;
        self
    }

    /// If the group has this many copies of the sound already (at least 1), the one that started
    /// longest ago is restarted in place of a new one.
    pub fn max_copies(mut self, copies: usize) -> Self {
        self.max_copies = copies.max(1);
        self
    }
}

pub(super) fn usable_volume(volume: f32) -> f32 {
    within(volume, 0.0, MAX_VOLUME)
}

/// A voice as the bus keeps it.
pub(super) struct Track {
    pub voice: Voice,
    pub sound: Sound,
    pub settings: VoiceSettings,
    pub place: u64,
    /// Whether it is paused by itself.
    pub paused: bool,
    /// Whether it is paused by itself, by its group or by the mixer.
    pub halted: bool,
    /// Whether it has looped since the listeners last heard of it.
    pub looped: bool,
    /// What its last frame added to the mix.
    pub last: Stereo,
    gains: Stereo,
    /// Whether its next frame will not follow on from the last.
    jumped: bool,
    begun: bool,
}

impl Track {
    pub fn new(voice: Voice, sound: Sound, settings: VoiceSettings) -> Self {
        Self {
            voice,
            sound,
            settings,
            place: 0,
            paused: false,
            halted: false,
            looped: false,
            last: [0.0; 2],
            gains: [0.0; 2],
            jumped: false,
            begun: false,
        }
    }

    pub fn rewind(&mut self) {
        self.place = 0;
        self.paused = false;
        self.jumped = true;
    }

    pub fn has_ended(&self) -> bool {
        self.place >= self.sound.end()
    }

    /// Takes up its own settings, and those of the group and mixer around it.
    pub fn follow(&mut self, outer_volume: f32, outer_paused: bool) {
        self.halted = self.paused || outer_paused;
        let VoiceSettings { volume, pan, .. } = self.settings;
        let volume = if self.halted {
            0.0
        } else {
            volume * outer_volume
        };
        let gains = [1.0 - pan, 1.0 + pan].map(|side| side.min(1.0) * volume);
        self.jumped |= gains != self.gains;
        self.gains = gains;
    }

    /// How far a change since the last frame has made the wave drop.
    pub fn take_jump(&mut self) -> Stereo {
        if !(std::mem::take(&mut self.jumped) && self.begun) {
            return [0.0; 2];
        }
        let next = self.frame();
        let last = std::mem::replace(&mut self.last, next);
        [0, 1].map(|side| last[side] - next[side])
    }

    pub fn add_to(&mut self, mix: &mut [Stereo]) {
        if self.halted {
            return;
        }
        self.begun = true;
        let stride = self.sound.stride(self.settings.speed);
        for sum in mix {
            self.last = self.frame();
            if self.has_ended() {
                break;
            }
            *sum = [0, 1].map(|side| sum[side] + self.last[side]);
            self.advance(stride.into());
        }
    }

    /// Moves on by frames of the mix, without making them.
    pub fn skip(&mut self, frames: u64) {
        if !self.halted && !self.has_ended() {
            self.advance(u128::from(frames) * u128::from(self.sound.stride(self.settings.speed)));
        }
    }

    #[inline]
    fn frame(&self) -> Stereo {
        let frame = self.sound.at(self.place, self.settings.looping);
        [0, 1].map(|side| frame[side] * self.gains[side])
    }

    #[inline]
    fn advance(&mut self, distance: u128) {
        let (place, end) = (u128::from(self.place) + distance, self.sound.end().into());
        let wraps = self.settings.looping && place >= end;
        self.looped |= wraps;
        self.place = if wraps { place % end } else { place.min(end) } as u64;
    }
}
