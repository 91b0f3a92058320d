//! Sound files, the synthesiser and the mixer.
#![cfg(feature = "audio")]

mod files;
mod mixer;
mod speaker;
mod synth;

use repaint::audio::Sound;

/// The height of one pitch in one channel of a sound.
fn strength(sound: &Sound, channel: usize, pitch: f64) -> f64 {
    let samples = sound.samples()[channel..].iter();
    let samples = samples.step_by(sound.channels() as usize);
    let (count, mut sums) = (samples.len() as f64, [0.0; 2]);
    for (index, &sample) in samples.enumerate() {
        let angle = std::f64::consts::TAU * pitch * index as f64 / f64::from(sound.rate());
        sums[0] += f64::from(sample) * angle.cos();
        sums[1] += f64::from(sample) * angle.sin();
    }
    2.0 * sums[0].hypot(sums[1]) / count
}
