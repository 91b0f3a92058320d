//! States that would take too much memory.

use repaint::game::prelude::*;
use repaint::replay::{Fault, Recorder, Replay, Save};

use crate::fuzz::LARGEST;

fn is_too_large<T>(result: Result<T, GameError>) -> bool {
    matches!(result, Err(GameError::Limit(cause)) if cause.contains("512 MiB of memory"))
}

/// A state with one object, in which the empty list after `name` is made `count` items long.
fn stuffed(name: &str, item: &[u8], count: u32) -> Vec<u8> {
    let mut sim = Game::new("plain", [9, 9]).start(0).unwrap();
    sim.spawn(Object::new().body(Body::ghost(Shape::Compound(Vec::new()))));
    let (state, empty) = (sim.to_bytes().unwrap(), [name.as_bytes(), &[0x90]].concat());
    let found = state.windows(empty.len()).position(|bytes| bytes == empty);
    let (before, after) = state.split_at(found.unwrap() + name.len());
    [
        before,
        &[0xdd],
        &count.to_be_bytes(),
        &item.repeat(count as usize),
        &after[1..],
    ]
    .concat()
}

#[test]
fn a_long_list_inside_an_object_is_refused_before_it_is_read() {
    for (name, item) in [
        ("tags", &b"\xa0"[..]),
        ("behaviours", b"\x92\xa0\xa0"),
        ("compound", b"\x92\x92\0\0\0"),
    ] {
        assert!(Snapshot::from_bytes(&stuffed(name, item, 3)).is_ok());
        let state = stuffed(name, item, 24_000_000);
        LARGEST.set(0);
        assert!(is_too_large(Snapshot::from_bytes(&state)), "{name}");
        assert!(LARGEST.get() < 2 << 20, "{name}: {} bytes", LARGEST.get());
    }
}

#[test]
fn what_the_index_would_take_counts_too() {
    let snapshot = Snapshot::from_bytes(&stuffed("tags", b"\xa0", 3_000_000)).unwrap();
    assert!(is_too_large(Game::new("plain", [9, 9]).resume(snapshot)));
}

/// It is a byte for each item as it is stored, and 2 KB for each while it is read.
#[derive(Clone, Serialize, Deserialize)]
#[serde(from = "Vec<Option<[[u64; 32]; 8]>>")]
struct Hoard(Vec<()>);

impl From<Vec<Option<[[u64; 32]; 8]>>> for Hoard {
    fn from(items: Vec<Option<[[u64; 32]; 8]>>) -> Self {
        Self(vec![(); items.len()])
    }
}

impl Behaviour for Hoard {
    const NAME: &str = "hoard";
}

fn hoarding(objects: usize, items: usize) -> Simulation {
    let mut sim = Game::new("hoard", [9, 9])
        .behaviour::<Hoard>()
        .start(0)
        .unwrap();
    (0..objects).for_each(|_| _ = sim.spawn(Object::new().with(Hoard(vec![(); items]))));
    sim
}

#[test]
fn a_games_own_types_share_one_limit() {
    let resume = |sim: Simulation| sim.game().resume(Snapshot::from_bytes(&sim.to_bytes()?)?);
    assert!(resume(hoarding(2, 25_000)).is_ok());
    assert!(is_too_large(resume(hoarding(11, 25_000))));
}

#[test]
fn a_large_state_that_could_not_be_read_back_is_not_stored() {
    let sim = hoarding(1, 9_000_000);
    for error in [
        Save::of(&sim).unwrap_err(),
        Recorder::new(&sim).unwrap_err(),
    ] {
        assert!(matches!(error.fault, Fault::Game(0, GameError::Limit(_))));
    }
}

#[test]
fn variants_cannot_nest_until_the_stack_runs_out() {
    #[derive(Clone, Serialize, Deserialize)]
    enum Chain {
        End,
        Link(Box<Chain>),
    }
    impl Data for Chain {
        const NAME: &str = "chain";
    }

    let game = Game::new("chain", [9, 9]).data::<Chain>();
    let resume = |links| {
        let mut sim = game.start(0)?;
        sim.set_global((0..links).fold(Chain::End, |chain, _| Chain::Link(chain.into())));
        game.resume(Snapshot::from_bytes(&sim.to_bytes()?)?)
    };
    assert!(resume(100).is_ok());
    assert!(
        resume(200)
            .unwrap_err()
            .to_string()
            .ends_with("nests too deep")
    );
}

#[test]
fn a_replay_counts_globals_against_the_states_that_it_keeps() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Story(String);
    impl Data for Story {
        const NAME: &str = "story";
    }

    for (length, ticks_to_go_back) in [(9, 1), (17 << 20, 301)] {
        let game = Game::new("story", [9, 9])
            .data::<Story>()
            .each_tick(move |sim| {
                if sim.tick() == 299 {
                    sim.set_global(Story("a".repeat(length)));
                }
            });
        let mut sim = game.start(0).unwrap();
        let mut recorder = Recorder::new(&sim).unwrap();
        for _ in 0..310 {
            sim.step(&Inputs::default()).unwrap();
            recorder.record(&Inputs::default(), &sim).unwrap();
        }
        let mut replay = Replay::new(&game, recorder.finish(&sim).unwrap()).unwrap();
        replay.seek(310).unwrap();
        assert_eq!(replay.seek(301), Ok(ticks_to_go_back));
    }
}
