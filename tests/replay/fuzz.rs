//! Damage that the checksums do not catch. `REPAINT_FUZZ_ROUNDS` makes the run longer.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use fastrand::Rng;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use repaint::game::prelude::*;
use repaint::replay::{Fault, Recorder, Recording, Replay, Save};
use repaint::{Frame, Threads};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::arena::{game, play, recorded, restless};

thread_local! {
    /// The most that this thread has asked for at once.
    pub static LARGEST: Cell<usize> = const { Cell::new(0) };
}

struct Watching;

// SAFETY: it only takes note of sizes, and the system's allocator does the work.
#[allow(unsafe_code)]
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, wanted: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(wanted.size()));
        // SAFETY: the caller has made the same promises.
        unsafe { System.alloc(wanted) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the system's allocator gave it.
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Watching = Watching;

/// The records of a file, read as the manual describes.
fn content_of(file: &[u8]) -> Vec<u8> {
    let (mut rest, mut stream, mut content) = (&file[9..], Vec::new(), Vec::new());
    while let Some(length) = rest
        .first_chunk()
        .map(|length| u32::from_le_bytes(*length) as usize)
    {
        stream.extend(&rest[6..][..length]);
        rest = &rest[length + 10..];
    }
    stream.extend([1, 0, 0, 0xff, 0xff]);
    DeflateDecoder::new(&stream[..])
        .read_to_end(&mut content)
        .unwrap();
    content
}

/// A file like `model` that holds `content`, with checksums to match.
fn file_of(model: &[u8], content: &[u8]) -> Vec<u8> {
    let mut stream = DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    stream
        .write_all(content)
        .and_then(|()| stream.flush())
        .unwrap();
    let block = stream.get_ref();
    let length = (block.len() as u32).to_le_bytes();
    let check = |bytes| xxh3_64_with_seed(bytes, 0).to_le_bytes();
    [
        &model[..9],
        &length,
        &check(&length)[..2],
        block,
        &check(block)[..4],
    ]
    .concat()
}

/// Mostly changes that leave MessagePack readable, so that they reach the game.
fn mutate(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..6) {
        let start = rng.usize(1..bytes.len());
        let next =
            |wanted: fn(u8) -> bool| (start..bytes.len()).find(|place| wanted(bytes[*place]));
        let (place, new) = match rng.u8(..20) {
            0..11 => {
                let odd = [
                    f32::NAN,
                    f32::INFINITY,
                    f32::MAX,
                    1e30,
                    1e9,
                    3e5,
                    4e3,
                    1e-6,
                    1e-40,
                    0.0,
                    1.0,
                ];
                let number = rng.choice(odd).unwrap() * rng.choice([1.0, -1.0]).unwrap();
                (
                    next(|byte| byte == 0xca).map(|place| place + 1),
                    number.to_be_bytes().to_vec(),
                )
            }
            11..16 => (
                next(|byte| byte < 0x20),
                vec![rng.choice([0, 1, 2, 3, 5, 9, 0x7f, 0xff]).unwrap()],
            ),
            16..19 => (
                next(|byte| matches!(byte, 0xc0..=0xc3)),
                vec![rng.choice([0xc0, 0xc2, 0xc3, 0, 2, 7]).unwrap()],
            ),
            _ if rng.bool() => (Some(start), vec![rng.u8(..)]),
            // The head of something long.
            _ => (
                Some(start),
                vec![
                    rng.choice([0xc6, 0xdb, 0xdd, 0xdf]).unwrap(),
                    0x7f,
                    0xff,
                    0xff,
                    0xff,
                ],
            ),
        };
        bytes[place.unwrap_or(start)..]
            .iter_mut()
            .zip(new)
            .for_each(|(old, new)| *old = new);
    }
    bytes
}

/// Tries mutations of `bytes`. `accept` tells whether it got to use one.
fn fuzz(bytes: &[u8], rounds: u64, accept: impl Fn(&[u8]) -> bool) {
    let rounds =
        std::env::var("REPAINT_FUZZ_ROUNDS").map_or(rounds, |given| given.parse().unwrap());
    let (mut used, mut failed) = (0, Vec::new());
    for seed in 0..rounds {
        let mutated = mutate(bytes, &mut Rng::with_seed(seed));
        LARGEST.set(0);
        match catch_unwind(AssertUnwindSafe(|| accept(&mutated))) {
            Ok(accepted) if LARGEST.get() <= 32 << 20 => used += u64::from(accepted),
            _ => failed.push((seed, LARGEST.get())),
        }
    }
    assert_eq!(failed, [], "these seeds panicked or allocated too much");
    assert!(
        (rounds / 10..rounds).contains(&used),
        "{used} of {rounds} were used"
    );
}

fn run_and_show(mut sim: Simulation) {
    let (mut view, scene) = View::with_scene(sim.game());
    let (mut frame, mut next) = (Frame::new(scene).threads(Threads::None), restless(0));
    sim.set_threads(Threads::None);
    for _ in 0..3 {
        view.show_between(&sim, frame.scene_mut(), 0.5);
        frame.render().unwrap();
        // It may fail, as long as it says so.
        _ = sim.step(&next());
    }
    _ = Recorder::new(&sim);
}

fn busy() -> Simulation {
    let mut sim = game().start(2).unwrap();
    let mut recorder = Recorder::new(&sim).unwrap();
    play(&mut sim, &mut recorder, 200);
    sim
}

#[test]
fn a_saved_game_that_loads_also_steps_and_shows() {
    let (game, file) = (game(), Save::of(&busy()).unwrap().to_bytes().unwrap());
    fuzz(&content_of(&file), 1500, |content| {
        let save = Save::from_bytes(&file_of(&file, content));
        save.and_then(|save| save.resume(&game))
            .map(run_and_show)
            .is_ok()
    });
}

#[test]
fn a_recording_plays_or_is_refused() {
    let (game, (recording, _)) = (game(), recorded(&game(), 130));
    fuzz(&content_of(recording.as_bytes()), 600, |content| {
        let read = Recording::from_bytes(&file_of(recording.as_bytes(), content));
        let replay = read.and_then(|read| Replay::new(&game, read));
        replay
            .map(|mut replay| [130, 61, 0].map(|position| replay.seek(position)))
            .is_ok()
    });
}

#[test]
fn a_small_file_cannot_stand_for_a_state_past_the_limits() {
    // A list of 3 million free slots, or of as many empty worlds.
    let list = |item: &[u8]| {
        [
            &[0xdd][..],
            &3_000_000u32.to_be_bytes(),
            &item.repeat(3_000_000),
        ]
        .concat()
    };
    let objects = [
        &b"\x82\xa6shared\x80\xa7objects"[..],
        &list(&[0x92, 0, 0xc0]),
    ]
    .concat();
    let worlds = [
        &b"\x82\xa6shared\x81\xa6worlds"[..],
        &list(&[0x94, 0x80, 0, 0x92, 0, 0, 0xc0]),
        b"\xa7objects\x90",
    ]
    .concat();
    for state in [objects, worlds] {
        LARGEST.set(0);
        assert!(Snapshot::from_bytes(&state).is_err());
        assert!(LARGEST.get() < 1 << 20, "{} bytes", LARGEST.get());
    }
}

#[test]
fn no_list_or_map_in_a_state_is_believed_about_its_length() {
    let (game, state) = (game(), busy().to_bytes().unwrap());
    for (place, byte) in state.iter().enumerate() {
        let long = match byte {
            0x80..=0x8f => 0xdf,
            0x90..=0x9f => 0xdd,
            _ => continue,
        };
        let claim = [long, 0x04, 0, 0, 0];
        let bytes = [&state[..place], &claim, &state[place + 1..]].concat();
        LARGEST.set(0);
        _ = Snapshot::from_bytes(&bytes).and_then(|state| game.resume(state));
        assert!(
            LARGEST.get() < 16 << 20,
            "{} bytes at {place}",
            LARGEST.get()
        );
    }
}

#[test]
fn records_too_short_to_be_real_cannot_swell_the_index() {
    let (recording, _) = recorded(&game(), 1);
    let content = content_of(recording.as_bytes());
    let (unended, keyframe) = (
        &content[..content.len() - 6],
        b"K\x05\0\0\0\x94\0\xc2\xc0\xa0",
    );
    let file = file_of(recording.as_bytes(), &[unended, keyframe].concat());
    let error = Recording::from_bytes(&file).unwrap_err().to_string();
    assert!(error.ends_with("a record is too short"), "{error}");
}

#[test]
fn content_past_the_limit_is_refused() {
    let (recording, _) = recorded(&game(), 1);
    let file = file_of(
        recording.as_bytes(),
        &vec![0; repaint::limits::MAX_RECORDING_BYTES + 1],
    );
    assert_eq!(
        Recording::from_bytes(&file).unwrap_err().fault,
        Fault::TooLarge
    );
}
