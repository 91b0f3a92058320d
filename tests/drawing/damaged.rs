//! Files damaged at random are refused or drawn, with no panic. `REPAINT_SEEDS=20000` searches further.

use std::fs;
use std::panic::catch_unwind;

use fastrand::Rng;
use repaint::Animation;
use repaint::prelude::*;
use repaint::shape::{Icon, Svg};

use crate::{drawn, file, set};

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

fn draw_in(bytes: Vec<u8>) -> bool {
    let draw = |font: Font| {
        let text = Text::new("AVi. ffi é (שלום) مرحبا 12 😀👍🏽")
            .family(font.family())
            .font_size(20.0);
        set(&[font], text.bold().ellipsis(), [120, 50])
    };
    Font::from_bytes(bytes).map(draw).is_ok()
}

/// Keeps the length, and aims at the list of tables and their starts, where it does most harm.
#[allow(clippy::ptr_arg)]
fn damage_tables(bytes: &mut Vec<u8>, rng: &mut Rng) {
    let entry = 12 + 16 * rng.usize(..usize::from(bytes[5]));
    let [start, length] =
        [8, 12].map(|at| u32::from_be_bytes(bytes[entry + at..][..4].try_into().unwrap()) as usize);
    let (start, reach) = match rng.u8(..4) {
        0 => (entry, 16),
        1 => (start, length.min(64)),
        _ => (start, length.min(20_000)),
    };
    for _ in 0..=reach / 50 {
        if let Some(byte) = bytes.get_mut(start + rng.usize(..=reach)) {
            *byte = [0, 0x7f, 0xff, rng.u8(..)][rng.usize(..4)];
        }
    }
}

#[test]
fn pixel_fonts() {
    fuzz(&fs::read(file("tiny.bdf")).unwrap(), damage, draw_in);
}

#[test]
fn outline_fonts() {
    fuzz(dejavu::sans::regular(), damage_tables, draw_in);
}

#[test]
#[ignore = "needs Debian's fonts"]
fn colour_variable_and_postscript_fonts() {
    use crate::text_fonts::{EMOJI, INTER};
    for path in [
        EMOJI,
        INTER,
        "/usr/share/fonts/opentype/spleen/spleen-8x16.otf",
    ] {
        fuzz(&fs::read(path).unwrap(), damage_tables, draw_in);
    }
}
