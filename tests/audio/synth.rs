use repaint::audio::{Sound, SoundError, Synth, Wave};

use crate::strength;

const WAVES: [Wave; 6] = [
    Wave::Sine,
    Wave::Triangle,
    Wave::Square,
    Wave::Pulse,
    Wave::Saw,
    Wave::Noise,
];

/// A tenth of a second of a mono sound.
fn tenth(sound: &Sound, index: usize) -> Sound {
    Sound::from_samples(44_100, 1, &sound.samples()[index * 4410..][..4410]).unwrap()
}

#[test]
fn every_wave_has_its_length_and_volume_and_no_click_or_offset() {
    for wave in WAVES {
        let sound = Synth::new(wave).volume(0.5).fade(0.0).tone(500.0, 1.0);
        let samples = sound.samples();
        assert_eq!(
            (samples.len(), samples[0], samples[44_099]),
            (44_100, 0.0, 0.0)
        );
        assert!((0.45..0.501).contains(&sound.peak()), "{wave:?}");
        assert!(strength(&sound, 0, 0.0) < 0.04, "{wave:?}");
        assert_eq!(
            strength(&sound, 0, 500.0) > 0.25,
            wave != Wave::Noise,
            "{wave:?}"
        );
    }
}

#[test]
fn a_high_saw_hardly_aliases() {
    // Its 14th harmonic folds back to 2100 Hz, where a plain ramp has 1/14 of the first.
    let saw = Synth::new(Wave::Saw).fade(0.0).tone(3000.0, 0.2);
    assert!(strength(&saw, 0, 2100.0) < strength(&saw, 0, 3000.0) / 200.0);
}

#[test]
fn a_sweep_passes_through_its_pitches_and_the_envelope_shapes_it() {
    let sweep = Synth::new(Wave::Sine).attack(0.5).sweep(200.0, 800.0, 1.1);
    let middle = tenth(&sweep, 5);
    assert!(strength(&middle, 0, 400.0) > 10.0 * strength(&middle, 0, 500.0));
    assert!(tenth(&sweep, 0).peak().max(tenth(&sweep, 10).peak()) < middle.peak() / 4.0);
    let wavering = Synth::new(Wave::Sine)
        .fade(0.0)
        .vibrato(3.0, 8.0)
        .tone(400.0, 1.0);
    assert!(strength(&wavering, 0, 400.0) < 0.1);
}

#[test]
fn a_tune_plays_notes_holds_rests_and_chords() {
    let organ = Synth::new(Wave::Sine).fade(0.0);
    let tune = organ.tune("A4 - . -|a#5+Eb4 -", 0.1).unwrap();
    assert_eq!(tune.duration().as_millis(), 600);
    let heard =
        |step| [440.0, 932.3, 311.1].map(|pitch| strength(&tenth(&tune, step), 0, pitch) > 0.2);
    assert_eq!([heard(0), heard(1)], [[true, false, false]; 2]);
    assert_eq!([tenth(&tune, 2).peak(), tenth(&tune, 3).peak()], [0.0; 2]);
    assert_eq!([heard(4), heard(5)], [[false, true, true]; 2]);
}

#[test]
fn a_bad_tune_names_its_step() {
    let synth = Synth::new(Wave::Square);
    for word in ["H4", "C", "C44", "C4+", "é4"] {
        let message = synth
            .tune(&format!("C4 | . {word}"), 0.1)
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with(&format!("step 3 of the tune, `{word}`")),
            "{message}"
        );
    }
    assert!(matches!(synth.tune("C4", 1e9), Err(SoundError::TooLong)));
}

#[test]
fn senseless_numbers_still_make_a_sound() {
    for value in [f32::NAN, -1.0, 0.0, f32::INFINITY] {
        let synth = Synth::new(Wave::Saw)
            .attack(value)
            .fade(value)
            .vibrato(value, value);
        assert!(synth.sweep(value, 440.0, 0.05).peak() > 0.0, "{value}");
    }
    assert!(Synth::new(Wave::Saw).tone(440.0, -1.0).samples().is_empty());
}

#[test]
fn sounds_are_joined_and_layered_across_rates_without_clipping() {
    let mono = Sound::from_samples(22_050, 1, [1.0, 0.5]).unwrap();
    let stereo = Sound::from_samples(44_100, 2, [1.0, 0.0]).unwrap();
    let parts = [mono, stereo];
    let joined = [1.0, 1.0, 0.75, 0.75, 0.5, 0.5, 0.5, 0.5, 1.0, 0.0];
    assert_eq!(Sound::joined(&parts).samples(), joined);
    let layered = [1.0, 0.5, 0.375, 0.375, 0.25, 0.25, 0.25, 0.25];
    assert_eq!(Sound::layered(&parts).samples(), layered);
}
