//! The same scenes give the same bits on every platform.

use std::hash::Hasher;

use fastrand::Rng;
use repaint::prelude::*;

use crate::catalog::{all_kinds, core_kinds, random_transformer};
use crate::random::Playground;

/// FNV-1a, which unlike the standard hasher is the same in every release.
struct Fnv(u64);

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn hash_of(frames: impl Iterator<Item = Frame>) -> u64 {
    let mut hasher = Fnv(0xcbf2_9ce4_8422_2325);
    for mut frame in frames {
        frame.render().unwrap();
        frame.viewport().lines().for_each(|line| hasher.write(line));
    }
    hasher.finish()
}

#[test]
fn the_core_components_have_a_fixed_hash_in_every_format() {
    let frames = Format::all()
        .filter(|format| !format.is_indexed())
        .zip(0..)
        .map(|(format, seed)| {
            let frame = Frame::new(Playground::new(seed, [243, 197], core_kinds()).scene);
            frame
                .orientation(Rotation::from_degrees(seed as i32 * 90).unwrap())
                .format(format)
                .unwrap()
        });
    assert_eq!(hash_of(frames), 5_874_464_353_580_372_698);
}

/// This one changes with the catalogue and with the text and path crates, so it is not fixed here.
/// A cross-platform run compares what it prints.
#[test]
fn every_component_and_transformer_has_a_repeatable_hash() {
    let frames = || {
        (0..60).map(|seed| {
            let frame = Frame::new(Playground::new(seed, [243, 197], all_kinds()).scene);
            if seed % 2 == 0 {
                frame
            } else {
                frame.transformer(random_transformer(&mut Rng::with_seed(seed)))
            }
        })
    };
    let hash = hash_of(frames());
    assert_eq!(hash_of(frames()), hash);
    println!("picture hash: {hash:016x}");
}
