//! The command line of a game.

use std::time::{Duration, Instant};

use repaint::Palette;
use repaint::game::prelude::*;
use repaint::replay::Recording;
use serde_json::json;

use crate::arena::{BACKGROUND, SIZE, TINTED, WON_AT, game, picture_of};
use crate::export::frames_of;
use crate::process::{Place, eventually};

#[test]
fn the_last_line_and_the_screenshot_are_those_of_the_simulation() {
    let (place, mut sim) = (Place::new(), game().start(9).unwrap());
    (0..90).for_each(|_| sim.step(&Input::default().into()).unwrap());
    let expected =
        json!({"ticks": 90, "state_hash": format!("{:016x}", sim.hash()), "outcome": "playing"});
    for more in [
        "",
        "--threads 1 --full --stats",
        "--threads 3 --mute --interpolate",
    ] {
        assert_eq!(
            place.run(&format!(
                "--headless --ticks 90 --seed 9 --screenshot a.png {more}"
            )),
            expected
        );
        assert!(Picture::load(place.file("a.png")).unwrap().pixels() == picture_of(&sim).pixels());
    }
    assert_ne!(place.run("--headless --ticks 90 --seed 8"), expected);
}

#[test]
fn a_headless_run_stops_when_decided_if_it_has_no_ticks_or_the_game_asks() {
    for (arguments, ticks) in [
        ("", WON_AT),
        ("--ticks 500", 500),
        ("--ticks 500 --level two", WON_AT),
    ] {
        let line = Place::new().run(&format!("--headless {arguments}"));
        assert_eq!(
            (&line["ticks"], &line["outcome"]),
            (&json!(ticks), &json!("won"))
        );
    }
}

#[test]
fn a_recording_replays_to_the_same_hash_and_picture_in_another_process() {
    let place = Place::new();
    let recorded = place.run("--headless --ticks 700 --seed 4 --autoplay --threads 1 --record a.replay --screenshot a.png");
    assert_ne!(recorded, place.run("--headless --ticks 700 --seed 4"));
    assert_eq!(
        recorded,
        place.run("--headless --replay a.replay --threads 2 --screenshot b.png")
    );
    assert_eq!(place.read("a.png"), place.read("b.png"));
    assert_eq!(
        place.run("--headless --replay a.replay --ticks 5")["ticks"],
        5
    );
}

#[test]
fn a_saved_game_goes_on_and_names_its_level() {
    let place = Place::new();
    place.run("--headless --autoplay --ticks 100 --level two --save a.save");
    let resumed = place.run("--headless --autoplay --ticks 50 --load a.save --record a.replay");
    assert_eq!(
        resumed,
        place.run("--headless --autoplay --ticks 150 --level two")
    );
    assert_eq!(resumed, place.run("--headless --replay a.replay"));
}

#[test]
fn a_failed_run_says_why_and_leaves_files_as_they_were() {
    let place = Place::new();
    place.run("--headless --ticks 200 --record a.replay --screenshot a.png");
    let before = [place.read("a.replay"), place.read("a.png")];
    let mut damaged = before[0].clone();
    damaged[before[0].len() - 40] ^= 1;
    std::fs::write(place.file("b.replay"), damaged).unwrap();
    std::fs::write(place.file("b.png"), &before[1]).unwrap();
    for (arguments, status, words) in [
        (
            "--replay a.replay --cheat-at 77",
            1,
            "a.replay: the game diverges from the recording at tick 77",
        ),
        (
            "--replay a.replay --level two",
            1,
            r#"a.replay: it is of the level "one", not "two""#,
        ),
        ("--replay b.replay", 1, "b.replay: damaged after tick 180"),
        ("--replay b.png", 1, "b.png: not a recording"),
        (
            "--record a.replay --load b.replay",
            1,
            "b.replay: not a saved game",
        ),
        (
            "--record a.replay --level three",
            1,
            "there is no level three",
        ),
        ("--record a.replay --transform sepiaa", 2, "sepiaa"),
        (
            "--record a.replay --replay a.replay",
            2,
            "cannot be used with",
        ),
        (
            "--record none/a.replay",
            1,
            "none/a.replay: cannot be written",
        ),
        ("--screen 0x5", 2, "a width and a height"),
        ("--record same --save same", 2, "--record and --save"),
        ("--fail-at 70 --record c.replay", 1, "tick 70: out of lava"),
        (
            "--fail-at 70 --replay c.replay",
            1,
            "c.replay: tick 70: out of lava",
        ),
    ] {
        let ended = place
            .start(&format!("--headless --screenshot a.png {arguments}"))
            .wait();
        assert!(
            ended.status == Some(status) && ended.errors.contains(words),
            "{arguments}: {ended:?}"
        );
        assert_eq!(before, [place.read("a.replay"), place.read("a.png")]);
    }
}

#[test]
fn any_screen_and_format_show_the_same_game() {
    let place = Place::new();
    let usual = place.run("--headless --ticks 30");
    let shot = |arguments: &str| {
        assert_eq!(
            place.run(&format!(
                "--headless --ticks 30 --screenshot a.png {arguments}"
            )),
            usual
        );
        Picture::load(place.file("a.png")).unwrap()
    };
    let (plain, doubled) = (shot(""), shot("--screen 500x330"));
    assert_eq!((plain.size(), doubled.size()), (SIZE, [500, 330]));
    let expected = |x: u32, y: u32| {
        plain
            .color_at([(x as i32 - 10) >> 1, (y as i32 - 5) >> 1])
            .unwrap_or(Color::BLACK)
    };
    assert!(doubled.pixels() == Picture::from_fn([500, 330], expected).pixels());
    assert!(shot("--debug").pixels() != plain.pixels());
    let overlaid = shot("--overlay");
    let tinted =
        (0..240 * 160).filter(|at| overlaid.color_at([at % 240, at / 240]) == Some(TINTED));
    assert!((1..500).contains(&tinted.count()));
    assert_eq!(shot("--rotate 90 --upscale 2").size(), [320, 480]);
    assert_eq!(
        shot("--screen 300x200 --fit scale").color_at([299, 199]),
        Some(BACKGROUND)
    );

    let map = shot("--screen 128x128 --transform minecraft");
    let palette = Palette::minecraft();
    assert!((0..128 * 128).all(|at| {
        palette
            .colors()
            .contains(&map.color_at([at % 128, at / 128]).unwrap())
    }));
    // The floor reaches nearly across, so the game is shrunk and not cropped.
    assert_ne!(map.color_at([15, 96]), map.color_at([5, 96]));

    place.run(
        "--headless --ticks 30 --screen 128x64 --format mono1 --dither ordered --screenshot a.raw",
    );
    let bits = place.read("a.raw");
    assert!(bits.len() == 128 * 64 / 8 && bits.iter().any(|byte| ![0, 255].contains(byte)));
}

#[test]
fn with_scaling_off_the_game_is_told_its_screen_and_that_is_recorded() {
    let place = Place::new();
    let line = place.run("--headless --ticks 30 --screen 400x300 --fit resize --record a.replay");
    assert_ne!(line, place.run("--headless --ticks 30"));
    assert_eq!(line, place.run("--headless --replay a.replay"));
}

#[test]
fn stats_give_the_repainted_share() {
    let share = |more: &str| {
        let ended = Place::new()
            .start(&format!("--headless --ticks 60 --stats {more}"))
            .wait();
        let stats = &ended.lines[0];
        assert!(
            stats["frames"] == 60 && stats["full_frame_micros"].as_f64() > Some(0.0),
            "{stats}"
        );
        stats["repainted"].as_f64().unwrap()
    };
    assert!((0.001..0.1).contains(&share("")));
    assert_eq!(share("--full"), 1.0);
}

#[test]
fn an_export_ends_on_the_screenshot() {
    let place = Place::new();
    place.run("--headless --autoplay --ticks 61 --record a.replay");
    place.run("--replay a.replay --export run.png --fps 10 --screen 120x80 --screenshot a.png");
    let frames = frames_of(&place.file("run.png"));
    assert_eq!(frames.len(), 12);
    assert!(frames[11].0.pixels() == Picture::load(place.file("a.png")).unwrap().pixels());
}

#[test]
fn with_a_display_ticks_take_real_time_and_frames_are_capped() {
    let start = Instant::now();
    let ended = Place::new()
        .start("--display none --ticks 30 --seed 0 --fps 10 --stats --mute")
        .wait();
    let (took, frames) = (start.elapsed(), ended.lines[0]["frames"].as_f64().unwrap());
    assert!(took >= Duration::from_millis(500));
    assert!(frames <= took.as_secs_f64() * 10.0 + 1.0, "{frames} frames");
    assert_eq!(ended.last_line(), Place::new().run("--headless --ticks 30"));
}

#[cfg(unix)]
#[test]
fn a_signal_ends_it_cleanly_and_a_kill_costs_at_most_a_second() {
    for (signal, mode) in [
        ("INT", "--display none"),
        ("TERM", "--headless"),
        ("KILL", "--display none"),
    ] {
        let place = Place::new();
        let running = place.start(&format!(
            "{mode} --ticks 99999999 --autoplay --mute --record a.replay"
        ));
        let ticks = || {
            Recording::open(place.file("a.replay"))
                .ok()
                .map(|so_far| so_far.ticks())
        };
        eventually("a second is recorded", || {
            ticks().filter(|ticks| *ticks > 0)
        });
        running.signal(signal);
        let (ended, replayed) = (
            running.wait(),
            place.start("--headless --replay a.replay").wait(),
        );
        if signal == "KILL" {
            assert!(
                replayed.status == Some(0) && replayed.errors.contains("a.replay: it was cut off")
            );
            assert_eq!(replayed.lines[0]["ticks"].as_u64(), ticks());
        } else {
            assert_eq!(ended.last_line(), replayed.last_line());
        }
    }
}

#[test]
fn a_missing_sound_fails_the_run_without_cutting_it_short() {
    let ended = Place::new()
        .start("--headless --ticks 5 --play gone.ogg")
        .wait();
    assert!(ended.errors.contains("gone.ogg"), "{ended:?}");
    assert_eq!(
        (ended.status, &ended.lines[0]["ticks"]),
        (Some(1), &5.into())
    );
}
