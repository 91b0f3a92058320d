//! The game's own levels.

use std::collections::BTreeSet;

use repaint::Frame;
use repaint::game::prelude::*;
use repaint::platformer::{Hero, Kind, Level, Progress};

use crate::example::game;

const MINUTE: u64 = 60 * 60;

/// Lets `players` pilots play, each joining `apart` ticks after the last, and calls `watch` after each tick.
fn autoplay(
    game: &Game,
    seed: u64,
    [players, apart]: [u16; 2],
    mut watch: impl FnMut(&mut Simulation),
) -> Simulation {
    let mut sim = game.start(seed).unwrap();
    let mut pilots: Vec<_> = (0..players)
        .map(|player| (PlayerId(player), game.pilot().unwrap()))
        .collect();
    while sim.outcome() == Outcome::Playing && sim.tick() < 8 * MINUTE {
        let present = pilots
            .iter_mut()
            .filter(|(player, _)| u64::from(player.0 * apart) <= sim.tick());
        let inputs: Inputs = present
            .map(|(player, pilot)| (*player, pilot(&sim, *player)))
            .collect();
        sim.step(&inputs).unwrap();
        watch(&mut sim);
    }
    sim
}

#[test]
fn autoplay_wins_each_level_and_takes_a_minute_or_more_over_the_three() {
    for (level, least) in [("tutorial", 0), ("1", MINUTE), ("2", MINUTE), ("3", MINUTE)] {
        let sim = autoplay(&game(Some(level)).unwrap(), 0, [1, 0], |_| {});
        assert!(
            sim.outcome() == Outcome::Won && sim.tick() >= least,
            "{level}: {:?} at {}",
            sim.outcome(),
            sim.tick()
        );
    }
}

#[test]
fn autoplay_wins_the_whole_game_in_order() {
    let mut levels = Vec::new();
    let sim = autoplay(&game(None).unwrap(), 5, [1, 0], |sim| {
        levels.push(sim.global::<Progress>().unwrap().level.clone())
    });
    levels.dedup();
    assert_eq!(
        (sim.outcome(), levels.join(" ")),
        (Outcome::Won, "tutorial 1 2 3".into())
    );
}

#[test]
fn autoplay_finds_its_way_again_after_being_thrown_out_of_the_world() {
    for level in ["1", "2", "3"] {
        let sim = autoplay(&game(Some(level)).unwrap(), 1, [1, 0], |sim| {
            if [700, 1900, 3100].contains(&sim.tick()) {
                let (id, _) = Hero::of(sim, PlayerId::FIRST).unwrap();
                sim[id].position.y = 10_000.0;
            }
        });
        assert_eq!(sim.outcome(), Outcome::Won, "{level}");
    }
}

#[test]
fn several_pilots_win_together() {
    for level in ["1", "2", "3"] {
        assert_eq!(
            autoplay(&game(Some(level)).unwrap(), 2, [4, 130], |_| {}).outcome(),
            Outcome::Won,
            "{level}"
        );
    }
}

#[test]
fn no_level_is_won_by_idling_or_by_holding_right_and_jumping() {
    for level in ["tutorial", "1", "2", "3"] {
        let game = game(Some(level)).unwrap();
        for period in [None, Some(2), Some(25), Some(44), Some(u64::MAX)] {
            let mut sim = game.start(0).unwrap();
            sim.step(&game.input(["start"]).into()).unwrap();
            while sim.outcome() == Outcome::Playing && sim.tick() < 2 * MINUTE {
                let jump = period
                    .filter(|period| !sim.tick().is_multiple_of(*period))
                    .map(|_| "jump");
                sim.step(
                    &game
                        .input(period.map(|_| "right").into_iter().chain(jump))
                        .into(),
                )
                .unwrap();
            }
            assert_ne!(
                sim.outcome(),
                Outcome::Won,
                "{level}, jumping every {period:?} ticks"
            );
            assert!(sim.now() > 5.0, "it was played");
        }
    }
}

#[test]
fn the_levels_use_every_element_and_the_third_has_the_water() {
    let mut kinds = BTreeSet::new();
    for name in ["tutorial", "1", "2", "3"] {
        let level = Level::load(format!(
            "{}/examples/platformer/levels/{name}.json",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap();
        assert_eq!(
            level
                .elements
                .iter()
                .any(|element| matches!(element.kind, Kind::Water { .. })),
            name == "3"
        );
        let tagged = level
            .elements
            .iter()
            .map(|element| serde_json::to_value(&element.kind).unwrap());
        kinds.extend(tagged.flat_map(|kind| kind.as_object().unwrap().keys().next().cloned()));
    }
    kinds.remove("scripted");
    let all = "bat button checkpoint crawler crumbling_platform exit floor goal item ledge moving_platform platform \
               sign slippery_platform spawner spikes switchable_platform trap trigger water";
    assert_eq!(Vec::from_iter(kinds).join(" "), all);
}

#[test]
fn a_saved_game_goes_on_as_the_original_does_and_looks_the_same() {
    let game = game(None).unwrap();
    let picture = |sim: &Simulation, view: &mut View, frame: &mut Frame| {
        view.show(sim, frame.scene_mut());
        frame.render().unwrap();
        frame.viewport().to_picture()
    };
    let screen = || {
        let (view, scene) = View::with_scene(&game);
        (view, Frame::new(scene))
    };
    let (mut sim, mut pilot, (mut view, mut frame)) =
        (game.start(3).unwrap(), game.pilot().unwrap(), screen());
    while sim.outcome() == Outcome::Playing {
        let saved = Snapshot::from_bytes(&sim.to_bytes().unwrap()).unwrap();
        let mut copy = game.resume(saved).unwrap();
        for tick in 0..400 {
            let inputs = pilot(&sim, PlayerId::FIRST).into();
            sim.step(&inputs).unwrap();
            copy.step(&inputs).unwrap();
            if tick > 394 {
                picture(&sim, &mut view, &mut frame);
            }
        }
        assert_eq!(sim.hash(), copy.hash(), "at tick {}", sim.tick());
        let (mut fresh_view, mut fresh_frame) = screen();
        let (shown, fresh) = (
            picture(&sim, &mut view, &mut frame),
            picture(&copy, &mut fresh_view, &mut fresh_frame),
        );
        assert!(
            shown.pixels() == fresh.pixels() && sim.tick() < 8 * MINUTE,
            "at tick {}",
            sim.tick()
        );
    }
}

#[test]
fn a_level_file_is_played_with_no_route_and_a_wrong_name_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.json");
    let text = r#"{"version": 1, "terrain": ["", "", "", "", "@     ^      ", "===  ========"], "elements": [{"type": "goal", "at": [12, 4]}]}"#;
    std::fs::write(&path, text).unwrap();
    assert_eq!(
        autoplay(&game(path.to_str()).unwrap(), 0, [1, 0], |_| {}).outcome(),
        Outcome::Won
    );
    assert_eq!(
        game(Some("4")).unwrap_err().to_string(),
        "4: there is no such file, and the levels are tutorial, 1, 2, 3"
    );
}
