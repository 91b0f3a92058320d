//! A build that has no speaker.
#![cfg(all(target_os = "linux", not(feature = "speaker")))]

use std::sync::Mutex;
use std::time::Duration;

use repaint::audio::{Mixer, Synth, Wave};

struct Warnings(Mutex<Vec<String>>);

impl log::Log for Warnings {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("repaint")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            self.0.lock().unwrap().push(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

#[test]
fn with_no_speaker_the_mixer_says_so_once_and_runs_on() {
    static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let mut mixer = Mixer::open();
    assert!(!mixer.has_speaker());
    for _ in 0..3 {
        let voice = mixer.play(&Synth::new(Wave::Sine).tone(440.0, 0.1));
        mixer.update(Duration::from_millis(90));
        assert!(mixer.is_playing(voice));
        mixer.update(Duration::from_millis(20));
        assert!(!mixer.is_playing(voice));
    }
    let warnings = WARNINGS.0.lock().unwrap();
    assert!(
        matches!(&warnings[..], [only] if only.contains("`speaker` feature")),
        "{warnings:?}"
    );
}
