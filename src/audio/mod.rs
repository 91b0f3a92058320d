//! Sounds, a synthesiser that makes them, and a mixer that plays them.
//!
//! A [`Sound`] is decoded once and shared. A [`Mixer`] plays it as any number of [`Voice`]s, on a
//! speaker or offline.
//!
//! ```
//! use repaint::audio::{Mixer, Synth, Wave};
//! use std::time::Duration;
//!
//! let jump = Synth::new(Wave::Square).sweep(220.0, 660.0, 0.15);
//! let mut mixer = Mixer::offline(); // `Mixer::open()` plays on the speaker
//! let voice = mixer.play(&jump);
//! assert!(mixer.mix(Duration::from_millis(200)).peak() > 0.1);
//! assert!(!mixer.is_playing(voice));
//! ```

mod bus;
mod container;
mod file;
mod limiter;
mod mixer;
mod output;
mod sound;
mod synth;
mod tune;
mod voice;

pub use mixer::{Change, Mixer};
pub use sound::{Sound, SoundError};
pub use synth::{Synth, Wave};
pub use voice::{Group, Voice, VoiceSettings};

/// The frames in a second of the mix, and of synthesised sounds.
pub const RATE: u32 = 44_100;

/// The highest sample rate of a sound.
pub const MAX_RATE: u32 = 384_000;

/// The most channels in a file.
pub const MAX_CHANNELS: u32 = 8;

/// The most samples in a sound, over all its channels: 12 minutes of CD sound, in 256 MiB.
pub const MAX_SAMPLES: usize = 1 << 26;

/// The most voices in a mixer.
pub const MAX_VOICES: usize = 256;

/// The left and right samples of one moment.
type Stereo = [f32; 2];

/// Keeps a setting within its range, where not-a-number is the value nearest to zero.
fn within(value: f32, least: f32, most: f32) -> f32 {
    let number = if value.is_nan() { 0.0 } else { value };
    number.clamp(least, most)
}
