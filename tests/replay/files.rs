//! Files that are whole, cut off, damaged or in the way.

use std::fs;

use repaint::game::Simulation;
use repaint::replay::{Fault, Recorder, Recording, Save};
use tempfile::tempdir;

use crate::arena::{game, play, recorded, replayed};

#[test]
fn a_file_always_holds_all_but_the_last_second() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.replay");
    let mut sim = game().start(1).unwrap();
    let mut recorder = Recorder::create(&sim, &path).unwrap();
    let hashes = play(&mut sim, &mut recorder, 150);
    let cut_off = Recording::open(&path).unwrap();
    assert!(!cut_off.is_complete());
    assert_eq!(replayed(cut_off), hashes[..120]);
    drop(recorder);
    assert_eq!(replayed(Recording::open(&path).unwrap()), hashes);
}

#[test]
fn a_file_cut_anywhere_gives_its_whole_seconds_even_if_it_ends_in_zeros() {
    let (recording, _) = recorded(&game(), 180);
    let (bytes, mut seen) = (recording.as_bytes(), Vec::new());
    for length in 0..bytes.len() {
        let cut = Recording::from_bytes(&bytes[..length]).ok();
        assert!(cut.as_ref().is_none_or(|cut| !cut.is_complete()));
        seen.push(cut.map(|cut| cut.ticks()));
    }
    seen.dedup();
    assert_eq!(seen, [None, Some(0), Some(60), Some(120), Some(180)]);
    let unwritten = [&bytes[..bytes.len() - 60], &[0; 500]].concat();
    assert_eq!(Recording::from_bytes(&unwritten).unwrap().ticks(), 120);
}

#[test]
fn any_changed_byte_is_reported_with_the_last_whole_tick() {
    let (recording, _) = recorded(&game(), 180);
    let mut seen = Vec::new();
    for place in 9..recording.as_bytes().len() {
        let mut bytes = recording.as_bytes().to_vec();
        bytes[place] ^= 1 << (place % 8);
        match Recording::from_bytes(&bytes).unwrap_err().fault {
            Fault::Damaged { after, .. } => seen.push(after),
            other => panic!("{other}"),
        }
    }
    seen.dedup();
    assert_eq!(seen, [None, Some(0), Some(60), Some(120), Some(180)]);
}

#[test]
fn other_files_are_told_for_what_they_are() {
    let (recording, _) = recorded(&game(), 1);
    let save = Save::of(&game().start(0).unwrap())
        .unwrap()
        .to_bytes()
        .unwrap();
    let mut later = recording.as_bytes().to_vec();
    later[8] = 2;
    let fault = |bytes: &[u8]| Recording::from_bytes(bytes).unwrap_err().fault;
    assert_eq!(fault(&later), Fault::TooNew(2));
    assert_eq!(
        [fault(&save), fault(&[])],
        [const { Fault::WrongKind("recording") }; 2]
    );
    assert_eq!(
        Save::from_bytes(recording.as_bytes())
            .unwrap_err()
            .to_string(),
        "not a saved game"
    );
    assert!(
        Recording::open("gone.replay")
            .unwrap_err()
            .to_string()
            .starts_with("gone.replay: cannot be read")
    );
}

#[test]
fn an_older_file_stays_until_there_are_ticks_to_replace_it() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("run.replay");
    fs::write(&path, "older").unwrap();
    let mut sim = game().start(1).unwrap();
    drop(Recorder::create(&sim, &path).unwrap());
    Recorder::create(&sim, &path).unwrap().finish(&sim).unwrap();
    let mut recorder = Recorder::create(&sim, &path).unwrap();
    let mut hashes = play(&mut sim, &mut recorder, 59);
    assert_eq!(fs::read(&path).unwrap(), b"older");
    hashes.extend(play(&mut sim, &mut recorder, 70));
    recorder.finish(&sim).unwrap();
    assert_eq!(replayed(Recording::open(&path).unwrap()), hashes);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_file_that_cannot_be_written_is_reported_at_the_start() {
    let (folder, sim) = (tempdir().unwrap(), game().start(1).unwrap());
    for path in [
        folder.path().join("missing/run.replay"),
        folder.path().into(),
    ] {
        let error = Recorder::create(&sim, &path).unwrap_err();
        assert!(matches!(error.fault, Fault::Write(_)) && error.file == Some(path));
    }
}

#[test]
fn a_saved_game_goes_on_as_the_original_does() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("game.save");
    let mut sim = game().start(1).unwrap();
    let run = |sim: &mut Simulation| {
        let mut recorder = Recorder::new(sim).unwrap();
        play(sim, &mut recorder, 100)
    };
    run(&mut sim);
    Save::of(&sim).unwrap().write(&path).unwrap();
    let save = Save::open(&path).unwrap();
    assert_eq!(
        (save.game(), save.level(), save.tick()),
        ("arena", "one", 100)
    );
    assert_eq!(run(&mut save.resume(&game()).unwrap()), run(&mut sim));

    let error = save.resume(&game().level("two")).unwrap_err();
    assert!(matches!(error.fault, Fault::OtherLevel { .. }) && error.file == Some(path));
    let bytes = save.to_bytes().unwrap();
    assert!((0..bytes.len()).all(|length| Save::from_bytes(&bytes[..length]).is_err()));
}
