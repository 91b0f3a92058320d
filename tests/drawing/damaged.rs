//! Files damaged at random are refused or drawn, with no panic. `REPAINT_SEEDS=20000` searches further.

use std::fs;
use std::panic::catch_unwind;

use fastrand::Rng;
use repaint::Animation;
use repaint::prelude::*;
use repaint::shape::{Icon, Svg};

use crate::{drawn, file};

fn damage(bytes: &mut Vec<u8>, rng: &mut Rng) {
    const NUMBERS: [&[u8]; 7] = [
        b"0",
        b"-",
        b"999",
        b"99999999999",
        b"e38",
        b"\xff\xff",
        b"\x7f\xff",
    ];
    let at = rng.usize(..bytes.len());
    let end = bytes.len().min(at + rng.usize(1..12));
    match rng.u8(..12) {
        0 => bytes.truncate(at + 1),
        1 => drop(bytes.drain(at + 1..end)),
        2 => drop(bytes.splice(at..at, bytes[at..end].to_vec())),
        3..7 => {
            let digit = bytes[at..].iter().position(u8::is_ascii_digit).unwrap_or(0) + at;
            bytes.splice(
                digit..=digit,
                NUMBERS[rng.usize(..NUMBERS.len())].iter().copied(),
            );
        }
        7..9 => bytes[at] ^= 1 << rng.u8(..8),
        _ => bytes[at] = rng.u8(..),
    }
}

/// `read` says whether it took the bytes. It must take some, and refuse some.
fn fuzz(bytes: &[u8], damage: fn(&mut Vec<u8>, &mut Rng), read: fn(Vec<u8>) -> bool) {
    let seeds = std::env::var("REPAINT_SEEDS").map_or(300, |count| count.parse().unwrap());
    let mut outcomes = [0; 2];
    for seed in 0..seeds {
        let (mut rng, mut bytes) = (Rng::with_seed(seed), bytes.to_vec());
        (0..rng.u8(1..4)).for_each(|_| damage(&mut bytes, &mut rng));
        let taken = catch_unwind(|| read(bytes)).unwrap_or_else(|_| panic!("seed {seed}"));
        outcomes[usize::from(taken)] += 1;
    }
    assert!(!outcomes.contains(&0), "{outcomes:?} refused and taken");
}

#[test]
fn pictures() {
    for name in [
        "still.png",
        "still.jpg",
        "still.gif",
        "still.webp",
        "still.bmp",
    ] {
        fuzz(&fs::read(file(name)).unwrap(), damage, |bytes| {
            Picture::decode(&bytes).is_ok()
        });
    }
}

#[test]
fn animations() {
    for name in ["thrice.gif", "thrice.png", "thrice.webp"] {
        fuzz(&fs::read(file(name)).unwrap(), damage, |bytes| {
            Animation::decode(&bytes).is_ok()
        });
    }
}

#[test]
fn svg_files() {
    fuzz(&fs::read(file("badge.svg")).unwrap(), damage, |bytes| {
        let draw = |svg| drawn([40, 40], Icon::new(&svg).size([40, 40]));
        Svg::decode(bytes).map(draw).is_ok()
    });
}
