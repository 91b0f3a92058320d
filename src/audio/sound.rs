//! Decoded samples, shared between all who play them.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::{MAX_CHANNELS, MAX_RATE, MAX_SAMPLES, RATE, Stereo, within};

/// A place in a sound counts frames, with this many bits of fraction.
pub(super) const FRACTION: u32 = 32;

/// A mono or stereo sound in memory. Clones share the samples, and count as the same sound.
#[derive(Clone, PartialEq)]
pub struct Sound {
    samples: Arc<Vec<f32>>,
    channels: usize,
    rate: u32,
}

/// Why there is no sound.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SoundError {
    /// The data is damaged, or in no format that is read.
    #[error("not a readable WAV, Ogg Vorbis, MP3, FLAC or AU sound: {0}")]
    Undecodable(String),
    /// The sample rate is zero or too high.
    #[error("the sample rate must be 1 to {MAX_RATE} Hz, not {0}")]
    Rate(u32),
    /// There are no channels, or too many.
    #[error("a sound must have 1 to {MAX_CHANNELS} channels, not {0}")]
    Channels(u32),
    /// The samples do not divide among the channels.
    #[error("the last frame lacks some of its channels")]
    PartialFrame,
    /// There are too many samples.
    #[error("a sound may hold at most {MAX_SAMPLES} samples (12 minutes of CD sound)")]
    TooLong,
    /// A word of a tune means nothing.
    #[error("step {step} of the tune, `{word}`, is not a note such as C4, F#3 or Bb5, `-` or `.`")]
    Note {
        /// Which step, counting from 1.
        step: usize,
        /// What stands there.
        word: String,
    },
    /// The system refused to read.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// Any of the others, about a file.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<SoundError>,
    },
}

impl Sound {
    /// A sound from interleaved samples, which are kept within -1 to 1. Channels after the second
    /// are mixed into both sides.
    ///
    /// # Errors
    /// If the rate, the channels or the length is past the limits, or the last frame is partial.
    pub fn from_samples(
        rate: u32,
        channels: u32,
        samples: impl Into<Vec<f32>>,
    ) -> Result<Self, SoundError> {
        let mut samples = samples.into();
        check_format(rate, channels)?;
        let channels = channels as usize;
        if samples.len() > MAX_SAMPLES {
            return Err(SoundError::TooLong);
        }
        if !samples.len().is_multiple_of(channels) {
            return Err(SoundError::PartialFrame);
        }
        if channels > 2 {
            samples = samples.chunks(channels).flat_map(fold_down).collect();
        }
        Ok(Self::new(rate, channels.min(2), samples))
    }

    pub(super) fn new(rate: u32, channels: usize, mut samples: Vec<f32>) -> Self {
        for sample in &mut samples {
            *sample = within(*sample, -1.0, 1.0);
        }
        samples.shrink_to_fit();
        Self {
            samples: Arc::new(samples),
            channels,
            rate,
        }
    }

    /// Sounds played together, such as the parts of a tune. The whole is made quieter if it would
    /// clip.
    pub fn layered(parts: &[Sound]) -> Self {
        Self::arranged(parts, false)
    }

    /// Sounds played one after another, up to the longest that a sound can be.
    pub fn joined(parts: &[Sound]) -> Self {
        Self::arranged(parts, true)
    }

    fn arranged(parts: &[Sound], in_turn: bool) -> Self {
        let channels = parts.iter().map(|part| part.channels).max().unwrap_or(1);
        let mut samples = Vec::new();
        for part in parts {
            let start = if in_turn { samples.len() } else { 0 };
            let stride = part.stride(1.0);
            let frames = part.end().div_ceil(stride);
            let end = (start as u64 + frames * channels as u64).min(MAX_SAMPLES as u64) as usize;
            samples.resize(end.max(samples.len()), 0.0);
            for (frame, index) in samples[start..end].chunks_mut(channels).zip(0..) {
                for (sum, sample) in frame.iter_mut().zip(part.at(index * stride, false)) {
                    *sum += sample;
                }
            }
        }
        Self::fitted(channels, samples)
    }

    /// A sound at the mix's rate, scaled down if it would clip.
    pub(super) fn fitted(channels: usize, mut samples: Vec<f32>) -> Self {
        let excess = peak(&samples).max(1.0);
        samples.iter_mut().for_each(|sample| *sample /= excess);
        Self::new(RATE, channels, samples)
    }

    /// The samples, with the channels interleaved.
    pub fn samples(&self) -> &[f32] {
        &self.samples
    }

    /// 1 for mono, 2 for stereo.
    pub fn channels(&self) -> u32 {
        self.channels as u32
    }

    /// The frames in a second.
    pub fn rate(&self) -> u32 {
        self.rate
    }

    /// How long it plays.
    pub fn duration(&self) -> Duration {
        self.time_at(self.end())
    }

    /// The size of its largest sample: 0 for silence, and at most 1.
    pub fn peak(&self) -> f32 {
        peak(&self.samples)
    }

    pub(super) fn is(&self, other: &Sound) -> bool {
        Arc::ptr_eq(&self.samples, &other.samples)
    }

    /// The place just after the last frame.
    pub(super) fn end(&self) -> u64 {
        ((self.samples.len() / self.channels) as u64) << FRACTION
    }

    pub(super) fn time_at(&self, place: u64) -> Duration {
        Duration::from_secs(place >> FRACTION) / self.rate
    }

    /// How far one frame of the mix moves through this sound.
    pub(super) fn stride(&self, speed: f32) -> u64 {
        let frames = f64::from(self.rate) * f64::from(speed) / f64::from(RATE);
        (frames * (1u64 << FRACTION) as f64).ceil() as u64
    }

    /// The sound at a place, on the line between two frames. Past its end it is silent.
    #[inline]
    pub(super) fn at(&self, place: u64, looping: bool) -> Stereo {
        let frame = |index: usize| {
            let left = self.samples.get(index * self.channels)?;
            Some([*left, self.samples[(index + 1) * self.channels - 1]])
        };
        let index = (place >> FRACTION) as usize;
        let Some(from) = frame(index) else {
            return [0.0; 2];
        };
        let after_last = || frame(0).filter(|_| looping);
        let to = frame(index + 1).or_else(after_last).unwrap_or(from);
        let share = place as u32 as f32 / (1u64 << FRACTION) as f32;
        [0, 1].map(|side| from[side] + (to[side] - from[side]) * share)
    }
}

impl fmt::Debug for Sound {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Sound")
            .field("duration", &self.duration())
            .field("channels", &self.channels)
            .field("rate", &self.rate)
            .finish()
    }
}

pub(super) fn undecodable(why: impl Into<String>) -> SoundError {
    SoundError::Undecodable(why.into())
}

pub(super) fn cut_short() -> SoundError {
    undecodable("it is damaged or cut short")
}

pub(super) fn check_format(rate: u32, channels: u32) -> Result<(), SoundError> {
    if !(1..=MAX_RATE).contains(&rate) {
        return Err(SoundError::Rate(rate));
    }
    if !(1..=MAX_CHANNELS).contains(&channels) {
        return Err(SoundError::Channels(channels));
    }
    Ok(())
}

pub(super) fn peak(samples: &[f32]) -> f32 {
    let sizes = samples.iter().map(|sample| sample.abs());
    sizes.fold(0.0, f32::max)
}

/// Two channels from more, such that none is lost and none can clip.
fn fold_down(frame: &[f32]) -> Stereo {
    let shared: f32 = frame[2..].iter().sum();
    [0, 1].map(|side| (frame[side] + shared) / (frame.len() - 1) as f32)
}
