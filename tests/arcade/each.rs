//! What holds for all three.

use std::collections::BTreeSet;
use std::process::ExitCode;
use std::time::Duration;

use repaint::Frame;
use repaint::audio::Mixer;
use repaint::game::prelude::*;
use repaint::replay::{Recorder, Recording, Replay, Save};
use repaint::runner::Runner;
use repaint::runner::clap::{self, Parser};

use crate::{PATIENCE, autoplay, begun, breakout, hold, invaders, snake};

fn games() -> [Game; 3] {
    [breakout::game(), snake::game(), invaders::game()]
}

/// `REPAINT_SEEDS` asks for more.
fn seeds() -> std::ops::Range<u64> {
    0..std::env::var("REPAINT_SEEDS").map_or(5, |count| count.parse().unwrap())
}

fn fresh_pixels(sim: &Simulation) -> Vec<u8> {
    let (mut view, mut scene) = View::with_scene(sim.game());
    view.show(sim, &mut scene);
    let mut frame = Frame::new(scene);
    frame.render().unwrap();
    frame.viewport().to_vec()
}

#[test]
fn autoplay_wins() {
    for game in games() {
        let mut times = BTreeSet::new();
        for seed in seeds() {
            let mut sim = game.start(seed).unwrap();
            autoplay(&mut sim, PATIENCE, |_, inputs| {
                assert!(inputs.events.is_empty())
            });
            assert_eq!(sim.outcome(), Outcome::Won, "{game:?}, seed {seed}");
            times.insert(sim.tick());
        }
        assert!(times.len() > 1, "{game:?} ignores its seed");
        println!(
            "{} won in {:?} to {:?} ticks",
            game.name(),
            times.first(),
            times.last()
        );
    }
}

#[test]
fn idling_or_holding_keys_loses() {
    for game in games() {
        for (seed, actions) in
            seeds().flat_map(|seed| [(seed, &[][..]), (seed, &["right", "fire"])])
        {
            let mut sim = begun(game.clone(), seed);
            while sim.outcome() == Outcome::Playing && sim.tick() < PATIENCE {
                hold(&mut sim, actions, 1);
            }
            assert_eq!(
                sim.outcome(),
                Outcome::Lost,
                "{game:?}, seed {seed}, {actions:?}"
            );
        }
    }
}

#[test]
fn frames_repaint_little_and_equal_a_fresh_view() {
    for game in games() {
        let mut sim = game.start(1).unwrap();
        let (mut view, scene) = View::with_scene(&game);
        let (mut frame, mut painted) = (Frame::new(scene), 0);
        let mut watch = |sim: &Simulation| {
            view.show(sim, frame.scene_mut());
            frame.render().unwrap();
            painted += frame.stats().painted;
            if sim.tick().is_multiple_of(101) {
                assert!(frame.viewport().to_vec() == fresh_pixels(sim), "{sim:?}");
            }
        };
        watch(&sim);
        autoplay(&mut sim, PATIENCE, |sim, _| watch(sim));
        // The result, and then another round.
        for actions in [&[][..], &["start"]]
            .into_iter()
            .flat_map(|actions| [actions; 150])
        {
            hold(&mut sim, actions, 1);
            watch(&sim);
        }
        let [width, height] = game.size().map(u64::from);
        assert!(
            painted * 20 < width * height * sim.tick(),
            "{game:?} painted {painted}"
        );
    }
}

#[test]
fn the_title_is_silent_and_every_cue_of_a_game_is_heard() {
    for (game, sounds) in games().into_iter().zip([9, 3, 6]) {
        let mut soundtrack = Soundtrack::new(Mixer::offline());
        let mut listen = |sim: &Simulation| {
            soundtrack.follow(sim, sim.cues()).unwrap();
            soundtrack.mixer().mix(Duration::from_secs(1) / 60).peak()
        };
        let (mut sim, mut heard) = (game.start(2).unwrap(), BTreeSet::new());
        assert_eq!(listen(&sim), 0.0);
        autoplay(&mut sim, PATIENCE, |sim, _| {
            assert!(
                listen(sim) > 0.02 || sim.cues().is_empty(),
                "{:?}",
                sim.cues()
            );
            heard.extend(sim.cues().iter().map(|cue| cue.sound.clone()));
        });
        assert!(heard.len() >= sounds, "{heard:?}");
        // Losing has sounds of its own.
        sim.restart();
        while Screens::showing(&sim) != Screen::Ended(Outcome::Lost) {
            hold(&mut sim, &[], 1);
            assert!(
                listen(&sim) > 0.02 || sim.cues().is_empty(),
                "{:?}",
                sim.cues()
            );
        }
    }
}

#[test]
fn a_recording_replays_to_the_same_hash_and_picture() {
    for (game, other) in games().into_iter().zip(games()) {
        let mut sim = game.start(3).unwrap();
        // From the middle of a game, so that every type in the state must be read back.
        autoplay(&mut sim, 900, |_, _| ());
        let mut recorder = Recorder::new(&sim).unwrap();
        autoplay(&mut sim, PATIENCE, |sim, inputs| {
            recorder.record(inputs, sim).unwrap()
        });
        let recording = Recording::from_bytes(recorder.finish(&sim).unwrap().as_bytes());
        let mut replay = Replay::new(&other, recording.unwrap()).unwrap();
        while replay.step().unwrap() {}
        assert_eq!(
            (replay.sim().hash(), replay.sim().outcome()),
            (sim.hash(), Outcome::Won)
        );
        assert!(fresh_pixels(replay.sim()) == fresh_pixels(&sim), "{game:?}");
    }
}

#[test]
fn a_headless_run_gets_past_the_title_and_stays_on_the_result() {
    #[derive(Parser)]
    struct Args {
        #[command(flatten)]
        runner: Runner,
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("snake.save");
    for (flag, outcome) in [("--mute", Outcome::Lost), ("--autoplay", Outcome::Won)] {
        let save = path.to_str().unwrap();
        let args = Args::parse_from(["snake", "--headless", "--ticks=5000", "--save", save, flag]);
        assert_eq!(args.runner.run(snake::game()), ExitCode::SUCCESS);
        let sim = Save::open(&path).unwrap().resume(&snake::game()).unwrap();
        assert_eq!(
            (sim.tick(), Screens::showing(&sim)),
            (5000, Screen::Ended(outcome))
        );
    }
}
