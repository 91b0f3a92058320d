//! A small synthesiser, so that a game needs no sound files.

use std::f32::consts::TAU;

use super::tune::{self, Note};
use super::{MAX_SAMPLES, RATE, Sound, SoundError, within};

/// The shortest fade at either end of a note, in seconds. A sharper edge is heard as a click.
const EDGE: f32 = 0.002;

/// The shape of a [`Synth`]'s wave.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wave {
    /// Pure, like a whistle.
    Sine,
    /// Soft: good for a bass line.
    Triangle,
    /// Hollow, like an early games console.
    Square,
    /// A square wave that is high for a quarter of the time: thin and nasal.
    Pulse,
    /// Bright and buzzing.
    Saw,
    /// A hiss at a high pitch, and a rumble at a low one.
    Noise,
}

/// An instrument that makes mono sounds, with the same samples on every platform. Times are in
/// seconds, and pitches in hertz.
///
/// ```
/// use repaint::audio::{Sound, Synth, Wave};
///
/// let explosion = Synth::new(Wave::Noise).fade(1.0).sweep(2000.0, 100.0, 0.4);
/// let melody = Synth::new(Wave::Pulse).tune("C5 E5 G5 . | C6 - - -", 0.12)?;
/// let bass = Synth::new(Wave::Triangle).tune("C3 - G3 - | C3+G3 - - -", 0.12)?;
/// let fanfare = Sound::layered(&[melody, bass]);
/// # Ok::<(), repaint::audio::SoundError>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
#[must_use]
pub struct Synth {
    wave: Wave,
    volume: f32,
    attack: f32,
    fade: f32,
    vibrato_semitones: f32,
    vibrato_rate: f32,
}

impl Synth {
    /// An instrument at a volume of 0.25, whose notes fade over their second half.
    pub const fn new(wave: Wave) -> Self {
        Self {
            wave,
            volume: 0.25,
            attack: 0.0,
            fade: 0.5,
            vibrato_semitones: 0.0,
            vibrato_rate: 0.0,
        }
    }

    /// Sets the height of the wave, from 0 to 1.
    pub fn volume(mut self, volume: f32) -> Self {
        self.volume = within(volume, 0.0, 1.0);
        self
    }

    /// Sets the share of each note over which it swells, from 0 to 1.
    pub fn attack(mut self, share: f32) -> Self {
        self.attack = within(share, 0.0, 1.0);
        self
    }

    /// Sets the share of each note over which it dies away: 0 for an organ, 1 for a plucked string.
    pub fn fade(mut self, share: f32) -> Self {
        self.fade = within(share, 0.0, 1.0);
        self
    }

    /// Makes the pitch waver by some semitones each way, so many times a second.
    pub fn vibrato(mut self, semitones: f32, rate: f32) -> Self {
        self.vibrato_semitones = within(semitones, 0.0, 48.0);
        self.vibrato_rate = within(rate, 0.0, 1000.0);
        self
    }

    /// One steady note.
    pub fn tone(&self, pitch: f32, seconds: f32) -> Sound {
        self.sweep(pitch, pitch, seconds)
    }

    /// One note that slides from one pitch to another. It is cut to the longest that a sound can be.
    pub fn sweep(&self, from: f32, to: f32, seconds: f32) -> Sound {
        let mut samples = vec![0.0; frames(seconds.into()).min(MAX_SAMPLES)];
        self.add_note([from, to], &mut samples);
        Sound::fitted(1, samples)
    }

    /// A tune, in which each word lasts for `step` seconds.
    ///
    /// | Word | Meaning |
    /// |---|---|
    /// | `A4`, `F#3`, `Bb5` | a note and its octave; `A4` is 440 Hz |
    /// | `C4+E4+G4` | a chord |
    /// | `-` | holds what came before |
    /// | `.` | a rest |
    /// | <code>&#124;</code> | a bar line, which takes no time |
    ///
    /// # Errors
    /// If a word is none of those, or the tune is longer than a sound can be.
    pub fn tune(&self, score: &str, step: f32) -> Result<Sound, SoundError> {
        let (notes, steps) = tune::parse(score)?;
        let frame_of = |steps: usize| frames(steps as f64 * f64::from(step));
        if frame_of(steps) > MAX_SAMPLES {
            return Err(SoundError::TooLong);
        }
        let mut samples = vec![0.0; frame_of(steps)];
        for Note { pitch, steps } in notes {
            let span = frame_of(steps.start)..frame_of(steps.end);
            self.add_note([pitch; 2], &mut samples[span]);
        }
        Ok(Sound::fitted(1, samples))
    }

    fn add_note(&self, pitches: [f32; 2], samples: &mut [f32]) {
        let rate = RATE as f32;
        let [from, to] = pitches.map(|pitch| within(pitch, 1.0, rate / 2.0));
        let octaves = libm::log2f(to / from);
        let length = samples.len() as f32;
        let [attack, fade] =
            [self.attack, self.fade].map(|share| (share * length).max(EDGE * rate));
        let is_steady = from == to && self.vibrato_semitones == 0.0;
        let bent = |index: f32| {
            let waver = libm::sinf(TAU * self.vibrato_rate * index / rate);
            from * libm::exp2f(octaves * index / length + waver * self.vibrato_semitones / 12.0)
        };
        let mut oscillator = Oscillator::default();
        for (index, sample) in samples.iter_mut().enumerate() {
            let index = index as f32;
            let pitch = if is_steady { from } else { bent(index) };
            let stride = (pitch / rate).min(0.5);
            let envelope = (index / attack).min((length - 1.0 - index) / fade);
            *sample += oscillator.next(self.wave, stride) * envelope.clamp(0.0, 1.0) * self.volume;
        }
    }
}

fn frames(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

#[derive(Default)]
struct Oscillator {
    /// From 0 to 1 in each cycle.
    phase: f32,
    noise: u32,
}

impl Oscillator {
    /// The next sample, where a frame lasts for `stride` of a cycle.
    fn next(&mut self, wave: Wave, stride: f32) -> f32 {
        let phase = self.phase;
        self.phase = (phase + stride).fract();
        // Two saws, one behind the other, differ by a pulse with no constant offset.
        let pulse = |width: f32| {
            let difference = saw((phase + 1.0 - width).fract(), stride) - saw(phase, stride);
            difference / (2.0 - 2.0 * width)
        };
        match wave {
            Wave::Sine => libm::sinf(TAU * phase),
            Wave::Triangle => 1.0 - 4.0 * (phase - 0.5).abs(),
            Wave::Square => pulse(0.5),
            Wave::Pulse => pulse(0.25),
            Wave::Saw => saw(phase, stride),
            Wave::Noise => {
                // A new level twice in each cycle.
                if (phase < 0.5) != (self.phase < 0.5) {
                    self.noise = self
                        .noise
                        .wrapping_mul(747_796_405)
                        .wrapping_add(2_891_336_453);
                }
                self.noise as i32 as f32 / i32::MAX as f32
            }
        }
    }
}

/// A rising ramp. Its drop is rounded over a frame each way, or high notes would alias.
fn saw(phase: f32, stride: f32) -> f32 {
    let nearness = |distance: f32| (1.0 - distance / stride).max(0.0);
    let (after, before) = (nearness(phase), nearness(1.0 - phase));
    2.0 * phase - 1.0 + after * after - before * before
}
