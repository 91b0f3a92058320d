//! A file of each version of each format, as it was first written. They must always open.
//!
//! To add those of a new version, run this test once with `REPAINT_STORE=1`. It writes only the
//! files that are missing.

use std::path::{Path, PathBuf};

use repaint::game::prelude::*;
use repaint::replay::{Recorder, Recording, Replay, Save};

const VERSIONS: [u8; 1] = [1];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Coins(u32);

impl Data for Coins {
    const NAME: &str = "coins";
}

/// Its numbers are exact in binary, so that no tuning of the physics can move it.
fn game() -> Game {
    let game = Game::new("stored", [256, 64]).level("first").tick_rate(16);
    game.setup(|sim| {
        let dot = sim.spawn(
            Object::block([4, 4], Color::RED)
                .at([8, 8])
                .named("dot")
                .solid(),
        );
        sim.spawn_child(dot, Object::text("you").lasting(100.0));
        sim.raise_after(50.0, Coins(100));
    })
    .each_tick(|sim| sim.set_velocity(sim.named("dot").unwrap(), sim.input().direction() * 16.0))
    .on(|sim, Coins(more)| sim.global_mut::<Coins>().0 += more)
}

fn file(version: u8, kind: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/replay/stored/{version}.{kind}"))
}

fn store(version: u8) {
    let mut sim = game().start(1).unwrap();
    let mut recorder = Recorder::create(&sim, file(version, "replay")).unwrap();
    for tick in 0..40 {
        let input = sim.game().input([if tick < 30 { "right" } else { "down" }]);
        let mut inputs = Inputs::from(input.pointing(Vec2::splat(tick as f32)));
        inputs.events.extend((tick == 20).then(|| Coins(3).into()));
        inputs
            .players
            .extend((tick < 5).then(|| (PlayerId(1), Input::default())));
        sim.step(&inputs).unwrap();
        recorder.record(&inputs, &sim).unwrap();
    }
    assert_eq!(recorder.finish(&sim).unwrap().as_bytes()[8], version);
    Save::of(&sim)
        .unwrap()
        .write(file(version, "save"))
        .unwrap();
}

#[test]
fn every_version_still_opens() {
    for version in VERSIONS {
        if std::env::var_os("REPAINT_STORE").is_some() && !file(version, "replay").exists() {
            store(version);
        }
        let mut replay =
            Replay::new(&game(), Recording::open(file(version, "replay")).unwrap()).unwrap();
        while replay.step().unwrap() {}
        let saved = Save::open(file(version, "save"))
            .unwrap()
            .resume(&game())
            .unwrap();
        for sim in [replay.sim(), &saved] {
            let dot = &sim[sim.named("dot").unwrap()];
            assert_eq!(
                (sim.tick(), dot.position, dot.children().len()),
                (40, Vec2::new(38.0, 18.0), 1)
            );
            assert_eq!(sim.global(), Some(&Coins(3)));
            assert_eq!(sim.input().screen_pointer(), Some(Vec2::splat(39.0)));
        }
    }
}
