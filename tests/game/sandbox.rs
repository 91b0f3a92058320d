//! The sandbox example, as its own pilot plays it.

#[allow(dead_code, reason = "its `main` is not called")]
#[path = "../../examples/sandbox/main.rs"]
mod example;

use std::collections::BTreeSet;
use std::sync::Arc;

use repaint::audio::Sound;
use repaint::game::prelude::*;
use repaint::{Frame, Renderer, Threads, rayon};

/// More ticks than one round of the tour takes.
const ROUND: u32 = 2600;

struct Tour {
    sim: Simulation,
    pilot: Pilot,
}

impl Tour {
    fn new(seed: u64) -> Self {
        let game = example::game();
        Self {
            sim: game.start(seed).unwrap(),
            pilot: game.pilot().unwrap(),
        }
    }

    fn step(&mut self) -> Inputs {
        let inputs = (self.pilot)(&self.sim, PlayerId::FIRST).into();
        self.sim.step(&inputs).unwrap();
        inputs
    }
}

/// What can be seen or heard in this tick.
fn sights(sim: &Simulation) -> Vec<String> {
    let id = sim.named("hero").unwrap();
    let (hero, camera) = (&sim[id], sim.camera());
    let world = sim.world(sim.active_world());
    let shaken = sim
        .lens(PlayerId::FIRST)
        .field_of_view()
        .centre()
        .distance(camera.position)
        > 2.0;
    let moves = |id: ObjectId| sim[id].velocity != Vec2::ZERO;
    let is_lit = |name| matches!(sim[sim.named(name).unwrap()].look, Look::Button { color, .. } if color.r > color.b);
    let states = [
        ("dead", hero.behaviour::<Respawn>().unwrap().is_dead()),
        ("dash", hero.behaviour::<Dash>().unwrap().is_dashing()),
        (
            "slow",
            sim.rate(sim.world_timeline(sim.active_world())) == 0.25
                && sim.rate(hero.timeline.unwrap()) == 1.0,
        ),
        (
            "paused",
            sim.is_paused() && sim[sim.named("paused").unwrap()].visible,
        ),
        ("zoom", camera.zoom > 3.0),
        ("overview", camera.overview),
        ("shake", shaken && !camera.overview),
        ("debug", is_lit("Debug")),
        // Enough for the parallel phase to use a second thread.
        ("swarm", sim.tagged("moth").len() > 256),
        ("kicked", moves(sim.named("ball").unwrap())),
        ("patrol", sim.having::<Pattern>().into_iter().any(moves)),
        ("stroll", sim.tagged("folk").into_iter().any(moves)),
        (
            "written",
            matches!(&sim[sim.named("slate").unwrap()].look, Look::Text(label) if label.text == "hello town"),
        ),
    ];
    let tags = [
        "arrow", "bird", "confetti", "firefly", "greeting", "picked", "ripple",
    ];
    let tags = tags.map(|tag| (tag, !sim.tagged(tag).is_empty()));
    let seen = states.into_iter().chain(tags).filter(|(_, seen)| *seen);
    let mut sights: Vec<_> = seen.map(|(name, _)| name.to_string()).collect();
    sights.push(format!("in {}", world.name));
    sights.extend(
        sim.ground_under(id)
            .map(|ground| format!("on {}", ground.0)),
    );
    for name in sim.cues().iter().map(|cue| &cue.sound).chain(&world.music) {
        assert!(
            sim.assets().get::<Sound>(name).unwrap().peak() > 0.02,
            "{name}"
        );
        sights.push(format!("hear {name}"));
    }
    sights
}

#[test]
fn the_tour_meets_every_feature_in_each_round() {
    let expected = "arrow, bird, confetti, dash, dead, debug, firefly, greeting, hear bell, hear cheer, \
        hear coin, hear dash, hear door, hear home music, hear hurt, hear pop, hear shot, hear splash, \
        hear town music, in house, in town, kicked, on hostile, on open, on road, on water, overview, \
        patrol, paused, picked, ripple, shake, slow, stroll, swarm, written, zoom";
    let mut tour = Tour::new(1);
    for round in 0..2 {
        let mut seen = BTreeSet::new();
        for _ in 0..ROUND {
            tour.step();
            seen.extend(sights(&tour.sim));
        }
        assert_eq!(Vec::from_iter(seen).join(", "), expected, "round {round}");
    }
    assert!(tour.sim.len() < 600, "{} objects", tour.sim.len());
}

#[test]
fn the_state_is_the_same_on_one_thread_and_on_two() {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    let hashes = [Threads::None, Threads::Pool(Arc::new(pool))].map(|threads| {
        let mut tour = Tour::new(7);
        tour.sim.set_threads(threads);
        (0..10_000).for_each(|_| _ = tour.step());
        tour.sim.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
    println!("state hash: {:016x}", hashes[0]);
}

#[test]
fn a_restored_snapshot_continues_identically() {
    let mut tour = Tour::new(3);
    let game = example::game();
    for _ in 0..ROUND / 100 {
        let snapshot = Snapshot::from_bytes(&tour.sim.to_bytes().unwrap()).unwrap();
        let mut copy = game.resume(snapshot).unwrap();
        for _ in 0..100 {
            copy.step(&tour.step()).unwrap();
        }
        assert_eq!(copy.hash(), tour.sim.hash(), "tick {}", copy.tick());
    }
}

#[test]
fn incremental_frames_equal_a_fresh_views() {
    let mut tour = Tour::new(5);
    let (mut view, scene) = View::with_scene(tour.sim.game());
    let mut frame = Frame::new(scene);
    for tick in 0..ROUND {
        tour.step();
        view.show(&tour.sim, frame.scene_mut());
        // Three frames in a row, now and then: rendering all would take long.
        if tick % 40 < 3 {
            frame.render().unwrap();
        }
        if tick % 40 == 2 {
            let (mut fresh, mut scene) = View::with_scene(tour.sim.game());
            fresh.show(&tour.sim, &mut scene);
            let expected = Renderer::new().render_picture(&mut scene).unwrap();
            assert!(
                frame.viewport().to_picture().pixels() == expected.pixels(),
                "tick {tick}"
            );
        }
    }
}

#[test]
fn a_finger_walks_the_hero_and_keys_look_around_unless_the_map_is_up() {
    let mut sim = example::game().start(1).unwrap();
    let hero = sim.named("hero").unwrap();
    let hold = |sim: &mut Simulation, input: Input| {
        (0..20).for_each(|_| sim.step(&input.clone().into()).unwrap());
    };
    let start = sim[hero].position;
    let mut touch = Input::holding([Button::Primary]);
    touch.pointers.push((1, Vec2::new(384.0, 420.0)));
    hold(&mut sim, touch);
    assert!(sim[hero].position.y > start.y + 10.0 && sim.tagged("arrow").is_empty());

    hold(&mut sim, Input::holding(['l']));
    assert!(sim.camera().position.x > sim[hero].position.x + 50.0);
    hold(&mut sim, Input::holding(['m']));
    hold(&mut sim, Input::holding(['l']));
    assert_eq!(sim.camera().target, Some(hero));
}
