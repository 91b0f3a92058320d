//! Recording, replaying and seeking.

use std::sync::atomic::{AtomicUsize, Ordering};

use fastrand::Rng;
use repaint::game::prelude::*;
use repaint::replay::{Fault, Recorder, Recording, Replay};

use crate::arena::{self, Tally, game, play, recorded, replayed};

#[test]
fn every_tick_comes_back_whatever_the_input() {
    let (recording, hashes) = recorded(&game(), 1500);
    let read = Recording::from_bytes(recording.as_bytes()).unwrap();
    assert_eq!(
        (read.game(), read.level(), read.ticks(), read.is_complete()),
        ("arena", "one", 1500, true)
    );
    assert_eq!(replayed(read), hashes[1..]);
}

#[test]
fn it_starts_and_stops_at_any_moment() {
    let mut sim = game().start(3).unwrap();
    for ticks in [0, 1, 59, 60, 61, 17, 130] {
        let mut recorder = Recorder::new(&sim).unwrap();
        let hashes = play(&mut sim, &mut recorder, ticks);
        assert_eq!(replayed(recorder.finish(&sim).unwrap()), hashes);
    }
}

#[test]
fn it_follows_a_restart_and_a_change_of_tick_rate() {
    let game = game().each_tick(|sim| match sim.tick() {
        70 => sim.restart(),
        100 => sim.set_tick_rate(7),
        _ => {}
    });
    let (recording, hashes) = recorded(&game, 200);
    let mut replay = Replay::new(&game, recording).unwrap();
    for position in [200, 69, 70, 150] {
        replay.seek(position).unwrap();
        assert_eq!(replay.sim().hash(), hashes[position as usize]);
    }
}

#[test]
fn it_follows_a_jump_to_another_state() {
    let mut sim = game().start(3).unwrap();
    let (mut recorder, mut hashes) = (Recorder::new(&sim).unwrap(), vec![sim.hash()]);
    hashes.extend(play(&mut sim, &mut recorder, 30));
    let saved = sim.snapshot();
    for ticks in [30, 400, 0, 70] {
        hashes.extend(play(&mut sim, &mut recorder, ticks));
        sim.restore(saved.clone()).unwrap();
        recorder.jump(&sim).unwrap();
    }
    hashes.extend(play(&mut sim, &mut recorder, 5));
    let recording = recorder.finish(&sim).unwrap();
    assert_eq!(replayed(recording.clone()), hashes[1..]);
    let mut replay = Replay::new(&game(), recording).unwrap();
    for position in [461, 460, 61, 60, 535, 530, 0, 460] {
        replay.seek(position).unwrap();
        assert_eq!(
            replay.sim().hash(),
            hashes[position as usize],
            "at {position}"
        );
    }
}

#[test]
fn seeking_is_exact_and_runs_few_ticks() {
    let (recording, hashes) = recorded(&game(), 9000);
    let mut replay = Replay::new(&game(), recording).unwrap();
    let ran = replay.seek(u64::MAX).unwrap();
    assert!(replay.is_over() && ran < 3000, "{ran} ticks to the end");
    let mut rng = Rng::with_seed(1);
    for position in (0..12).map(|_| rng.u64(100..9000)) {
        replay.seek(position).unwrap();
        assert_eq!(replay.sim().hash(), hashes[position as usize]);
        let ran = replay.seek(position - 1).unwrap();
        assert!(ran <= 660, "{ran} ticks to go back one");
        assert_eq!(replay.sim().hash(), hashes[position as usize - 1]);
    }
}

#[test]
fn a_seek_runs_no_more_ticks_for_more_objects_or_a_longer_recording() {
    let seek = |objects: u32, ticks: u64| {
        let game = Game::new("swarm", [4000, 4000]).setup(move |sim| {
            for _ in 0..objects {
                let velocity = sim.random().direction();
                sim.spawn(
                    Object::new()
                        .at(velocity * 999.0 + 2000.0)
                        .velocity(velocity),
                );
            }
        });
        let mut sim = game.start(0).unwrap();
        let mut recorder = Recorder::new(&sim).unwrap();
        for _ in 0..ticks {
            sim.step(&Inputs::default()).unwrap();
            recorder.record(&Inputs::default(), &sim).unwrap();
        }
        let recording = recorder.finish(&sim).unwrap();
        let bytes = recording.as_bytes().len();
        let mut replay = Replay::new(&game, recording).unwrap();
        let ran = replay.seek(ticks).unwrap();
        println!("{objects} objects, {ticks} ticks: {bytes} bytes, {ran} ticks to the end");
        assert!(ran <= 4060 && replay.sim().hash() == sim.hash());
        bytes
    };
    let [usual, wider, longer] = [seek(60, 5000), seek(600, 5000), seek(60, 50_000)];
    assert!(wider.max(longer) <= usual * 11);
}

fn fault_in(changed: &Game) -> (Replay, Fault) {
    let mut replay = Replay::new(changed, recorded(&game(), 300).0).unwrap();
    let error = (0..300).find_map(|_| replay.step().err()).unwrap();
    (replay, error.fault)
}

#[test]
fn a_change_of_motion_is_reported_at_its_tick_and_nothing_more_is_played() {
    let (mut replay, fault) = fault_in(&game().each_tick(|sim| {
        if let (133, Some(hero)) = (sim.tick(), sim.named("hero")) {
            sim[hero].position.x += 0.01;
        }
    }));
    assert_eq!(fault, Fault::Diverged(133));
    assert_eq!(replay.step().unwrap_err().fault, Fault::Diverged(133));
    assert_eq!(replay.position(), 133);
    replay.seek(100).unwrap();
    assert_eq!(replay.step(), Ok(true));
}

#[test]
fn any_other_change_is_reported_within_its_second() {
    let changes: [fn(&mut Simulation); 2] = [
        |sim| sim.global_mut::<Tally>().playbacks = 9,
        |sim| sim.get_mut(sim.named("cursor").unwrap()).unwrap().opacity = 0.5,
    ];
    for change in changes {
        let changed = game().each_tick(move |sim| {
            if sim.tick() == 133 {
                change(sim);
            }
        });
        assert_eq!(fault_in(&changed).1, Fault::Diverged(180));
    }
}

#[test]
fn a_state_that_has_gained_a_field_still_replays_and_is_still_checked() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Old {}
    #[derive(Clone, Default, Serialize, Deserialize)]
    #[serde(default)]
    struct New {
        lives: u8,
    }
    impl Data for Old {
        const NAME: &str = "purse";
    }
    impl Data for New {
        const NAME: &str = "purse";
    }

    let old = game().data::<Old>().setup(|sim| sim.set_global(Old {}));
    let (recording, _) = recorded(&old, 200);
    let seek = |game: Game| Replay::new(&game.data::<New>(), recording.clone())?.seek(200);
    assert_eq!(seek(game()), Ok(200));
    let luckier = game().each_tick(|sim| _ = sim.random().bits());
    assert_eq!(seek(luckier).unwrap_err().fault, Fault::Diverged(1));
}

#[test]
fn a_failure_of_the_game_is_reported_with_its_tick() {
    let (_, fault) = fault_in(&game().each_tick(|sim| {
        if sim.tick() == 20 {
            sim.fail("no lava");
        }
    }));
    assert_eq!(fault.to_string(), "tick 20: no lava");
}

#[test]
fn another_game_or_level_is_refused() {
    let (recording, _) = recorded(&game(), 1);
    let refusal = |game| {
        Replay::new(&game, recording.clone())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(arena::named("chess")),
        r#"it is of the game "arena", not "chess""#
    );
    assert_eq!(
        refusal(game().level("two")),
        r#"it is of the level "one", not "two""#
    );
}

#[test]
fn what_could_not_be_replayed_is_not_recorded() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Secret;
    impl Data for Secret {
        const NAME: &str = "secret";
    }

    let mut sim = game().start(1).unwrap();
    let (mut recorder, mut inputs) = (Recorder::new(&sim).unwrap(), Inputs::default());
    inputs.events.push(Secret.into());
    sim.step(&inputs).unwrap();
    let fault = recorder.record(&inputs, &sim).unwrap_err().fault;
    assert_eq!(fault, Fault::Game(1, GameError::Unknown("secret".into())));
    sim.step(&Inputs::default()).unwrap();
    assert_eq!(
        recorder.record(&Inputs::default(), &sim).unwrap_err().fault,
        Fault::OutOfStep(2)
    );
}

static WRITTEN: AtomicUsize = AtomicUsize::new(0);

/// Counts how often it is stored or hashed.
#[derive(Clone, Deserialize)]
struct Counted;

impl Serialize for Counted {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        WRITTEN.fetch_add(1, Ordering::Relaxed);
        serializer.serialize_unit()
    }
}

impl Behaviour for Counted {
    const NAME: &str = "counted";
}

#[test]
fn recording_hashes_only_what_changes_and_that_once_a_second() {
    let game = Game::new("crowd", [4000, 4000])
        .behaviour::<Counted>()
        .setup(|sim| {
            for index in 0..2000 {
                let speed = i32::from(index < 10);
                sim.spawn(
                    Object::new()
                        .at([index, 9])
                        .velocity([0, speed])
                        .with(Counted),
                );
            }
        });
    let mut sim = game.start(0).unwrap();
    (0..2).for_each(|_| sim.step(&Inputs::default()).unwrap());
    let mut recorder = Recorder::new(&sim).unwrap();
    WRITTEN.store(0, Ordering::Relaxed);
    for _ in 0..300 {
        sim.step(&Inputs::default()).unwrap();
        recorder.record(&Inputs::default(), &sim).unwrap();
    }
    assert_eq!(WRITTEN.load(Ordering::Relaxed), 10 * 5);
}
