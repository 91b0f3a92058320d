use std::fs;
use std::path::PathBuf;

use repaint::audio::{MAX_SAMPLES, Sound, SoundError};

use crate::strength;

const FORMATS: [&str; 5] = ["tone.wav", "tone.flac", "tone.ogg", "tone.au", "tone.mp3"];

fn path(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/audio/files", name]
        .iter()
        .collect()
}

fn bytes(name: &str) -> Vec<u8> {
    fs::read(path(name)).unwrap()
}

#[test]
fn every_encoding_gives_the_samples_that_sox_wrote() {
    let tolerances = [
        ("tone.flac", 0.0),
        ("tone.au", 0.0),
        ("piped.wav", 0.0),
        ("piped.au", 0.0),
        ("24-bit.wav", 1e-4),
        ("24-bit.au", 1e-4),
        ("float.wav", 1e-4),
        ("8-bit.wav", 0.01),
        ("u-law.wav", 0.02),
        ("u-law.au", 0.02),
        ("tone.ogg", 0.15),
    ];
    let expected = Sound::load(path("tone.wav")).unwrap();
    assert!((strength(&expected, 0, 440.0) - 0.5).abs() < 0.01);
    assert!((strength(&expected, 1, 1000.0) - 0.5).abs() < 0.01);
    for (name, tolerance) in tolerances {
        let sound = Sound::load(path(name)).unwrap();
        let format = (sound.rate(), sound.channels(), sound.duration().as_micros());
        assert_eq!(format, (8000, 2, 100_000), "{name}");
        let pairs = sound.samples().iter().zip(expected.samples());
        let error = pairs.map(|(a, b)| (a - b).abs()).fold(0.0, f32::max);
        assert!(error <= tolerance, "{name} is off by {error}");
    }
}

#[test]
fn an_mp3_keeps_each_pitch_on_its_side_with_or_without_a_tag() {
    let plain = bytes("tone.mp3");
    let sound = Sound::decode(&plain).unwrap();
    assert!(strength(&sound, 0, 440.0) > 10.0 * strength(&sound, 1, 440.0));
    assert!(strength(&sound, 1, 1000.0) > 10.0 * strength(&sound, 0, 1000.0));
    assert!((sound.peak() - 0.5).abs() < 0.1);
    let tagged = [&b"ID3\x03\0\0\0\0\0\x20"[..], &[0; 32], &plain].concat();
    assert_eq!(Sound::decode(&tagged).unwrap(), sound);
}

#[test]
fn a_written_wav_is_the_one_that_sox_writes() {
    let wav = bytes("tone.wav");
    assert!(Sound::decode(&wav).unwrap().to_wav() == wav);
}

#[test]
fn errors_name_the_file_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let message = |name: &str, bytes: Option<&[u8]>| {
        let path = folder.path().join(name);
        if let Some(bytes) = bytes {
            fs::write(&path, bytes).unwrap();
        }
        let message = Sound::load(&path).unwrap_err().to_string();
        assert!(message.starts_with(path.to_str().unwrap()), "{message}");
        message
    };
    assert!(message("missing.wav", None).contains("os error"));
    assert!(message("empty.wav", Some(b"")).ends_with("it is empty"));
    assert!(message("page.mp3", Some(b"<html>")).contains("not a readable WAV"));
    // An MP3 file need not state its length, so a part of one is a whole one.
    for name in &FORMATS[..4] {
        let whole = bytes(name);
        let message = message(name, Some(&whole[..whole.len() - 40]));
        assert!(message.ends_with("cut short"), "{message}");
    }
}

#[test]
fn damage_anywhere_gives_an_error_or_usable_samples() {
    let mut random = fastrand::Rng::with_seed(1);
    for name in FORMATS {
        let (whole, mut refused) = (bytes(name), 0);
        for round in 0..120 {
            let mut damaged = whole.clone();
            let reach = if round % 2 == 0 { 48 } else { whole.len() };
            damaged[random.usize(..reach)] = random.u8(..);
            if round % 5 == 0 {
                damaged.truncate(random.usize(..reach));
            }
            match Sound::decode(&damaged) {
                Ok(sound) => assert!(sound.samples().iter().all(|sample| sample.abs() <= 1.0)),
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 0, "{name}");
    }
}

#[test]
fn a_header_past_the_limits_is_refused() {
    let au = |field: usize, value: u32| {
        let mut au = bytes("tone.au");
        au[4 * field..][..4].copy_from_slice(&value.to_be_bytes());
        Sound::decode(&au).unwrap_err()
    };
    assert!(matches!(
        au(2, 2 * MAX_SAMPLES as u32 + 4),
        SoundError::TooLong
    ));
    assert!(au(3, 23).to_string().contains("encoding 23"));
    assert!(matches!(au(4, 0), SoundError::Rate(0)));
    assert!(matches!(au(5, 9), SoundError::Channels(9)));

    let mut wav = bytes("tone.wav");
    wav[4..8].copy_from_slice(&(36 + (1u32 << 30)).to_le_bytes());
    wav[40..44].copy_from_slice(&(1u32 << 30).to_le_bytes());
    assert!(matches!(Sound::decode(&wav), Err(SoundError::TooLong)));
}

#[test]
fn raw_samples_are_checked_tamed_and_folded_to_stereo() {
    let wild = Sound::from_samples(8000, 1, [f32::NAN, 7.0, f32::NEG_INFINITY]).unwrap();
    assert_eq!(wild.samples(), [0.0, 1.0, -1.0]);
    let three = Sound::from_samples(8000, 3, [1.0, 0.0, 0.5]).unwrap();
    assert_eq!((three.channels(), three.samples()), (2, &[0.75, 0.25][..]));
    let partial = Sound::from_samples(8000, 2, [0.0]);
    assert!(matches!(partial, Err(SoundError::PartialFrame)));
}

#[test]
fn joined_files_are_refused_where_a_part_would_be_lost() {
    let joined = |names: [&str; 2]| Sound::decode(&names.map(bytes).concat());
    let once = Sound::load(path("tone.mp3")).unwrap().duration();
    assert_eq!(joined(["tone.mp3"; 2]).unwrap().duration(), 2 * once);
    for (names, cause) in [
        (["tone.mp3", "mono.mp3"], "change part way"),
        (["mono.mp3", "tone.mp3"], "change part way"),
        (["tone.ogg", "tone.ogg"], "more than one stream"),
    ] {
        let message = joined(names).unwrap_err().to_string();
        assert!(message.ends_with(cause), "{message}");
    }
}
