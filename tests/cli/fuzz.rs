//! Damaged scene files and updates: each is refused or shown, and nothing panics.

use std::time::Duration;

use fastrand::Rng;
use repaint::ui::file::{Document, Lines};
use repaint::{Action, Button, Event, Frame, Pointer};

use crate::folder::{Folder, pixels};

pub const EVERYTHING: &str = include_str!("everything.json");

const LINES: &str = r#"{"set": "text", "text": "new", "font_size": 30, "tween": {"to": {"color": "red"}}}
[{"remove": "one"}, {"add": {"id": "one", "type": "card", "color": "red"}, "before": "two"}]
{"move": "grid", "to": "list"}
[{"move": "two", "to": "grid"}, {"move": "list", "before": "arc"}]
{"set": "pages", "page": "two", "timeout": 0}
{"set": "two", "focus": true, "text": "abc", "max_length": 2}
{"set": "go", "children": [{"id": "new", "type": "field"}], "layout": "grid", "enabled": false}
{"set": "root", "children": [{"id": "two", "type": "field", "focus": true}]}
{"set": "map", "tile_size": 3, "cells": [[1, 1, "2v"]]}
{"set": "sprite", "sprite": {"size": [8, 8]}, "playing": false}
{"set": "arc", "tween": {"to": {"value": 1, "width": 90}, "duration": 0.01}}
{"set": "root", "layout": "row", "size": [99, 77], "scroll": [3, 3]}
[{"remove": "thumb"}, {"set": "list", "scroll": [9, 99], "layout": null}]"#;

const NUMBERS: &str = "0 -1 1 2 0.5 1e-40 99 255 256 1000 4096 16384 65536 16777216 -16777216 1e39";
const SCRAPS: &str = r#"null true "" [] {} [[]] " \ , : [ ] { } /* // # é \ud800 "root" "one""#;

/// Replaces, repeats or drops a token or two, so that most results still get past the parser.
fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut tokens: Vec<&str> = (text.split_inclusive([' ', ',', ':', '[', ']', '{', '}']))
        .flat_map(|piece| {
            <[_; 2]>::from(piece.split_at(piece.floor_char_boundary(piece.len() - 1)))
        })
        .filter(|token| !token.is_empty())
        .collect();
    let pick = |list: &'static str, rng: &mut Rng| {
        rng.choice(list.split(' ').collect::<Vec<_>>()).unwrap()
    };
    for _ in 0..rng.usize(1..4) {
        let is_number = |&index: &usize| tokens[index].parse::<f64>().is_ok();
        let numbers: Vec<_> = (0..tokens.len()).filter(is_number).collect();
        let [index, other] = [(); 2].map(|()| rng.usize(..tokens.len()));
        match (rng.u8(..10), rng.choice(numbers)) {
            (..7, Some(number)) => tokens[number] = pick(NUMBERS, rng),
            (7, _) => tokens[index] = pick(SCRAPS, rng),
            (8, _) => tokens[index] = "",
            _ => tokens[index] = tokens[other],
        }
    }
    tokens.concat()
}

/// `REPAINT_FUZZ_ROUNDS` makes the runs longer.
fn rounds(usual: u64) -> u64 {
    std::env::var("REPAINT_FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

fn run_a_frame(document: &mut Document, frame: &mut Frame, step: u64, rng: &mut Rng) {
    let position = [rng.f32() * 240.0, rng.f32() * 200.0].into();
    let actions = [
        Action::Press(Button::Primary),
        Action::Release(Button::Primary),
    ];
    let touches = actions.map(|action| {
        Event::Pointer(Pointer {
            id: 1,
            position,
            action,
        })
    });
    document.tick(
        frame.scene_mut(),
        Duration::from_millis(70 * step),
        &touches,
    );
    // A huge scene is right, but slow to draw.
    if frame.scene().bounds().area() < 1 << 20 {
        frame.render().unwrap();
    }
}

#[test]
fn a_damaged_scene_is_refused_at_a_place_or_shown() {
    let (folder, mut shown) = (Folder::new(), 0);
    for seed in 0..rounds(1000) {
        let mut rng = Rng::with_seed(seed);
        match Document::parse(&mutate(EVERYTHING, &mut rng), folder.path("")) {
            Ok((mut document, scene)) => {
                let mut frame = Frame::new(scene);
                (0..2).for_each(|step| run_a_frame(&mut document, &mut frame, step, &mut rng));
                shown += 1;
            }
            Err(error) => assert!(error.line.is_some() && !error.cause.is_empty()),
        }
    }
    assert!((rounds(1000) / 10..rounds(1000)).contains(&shown));
}

#[test]
fn a_damaged_update_is_applied_or_changes_nothing() {
    let (folder, lines) = (Folder::new(), LINES.lines().collect::<Vec<_>>());
    let mut outcomes = [0; 2];
    for seed in 0..rounds(1000) / 10 {
        let mut rng = Rng::with_seed(seed);
        let (mut document, scene) = Document::parse(EVERYTHING, folder.path("")).unwrap();
        let mut frame = Frame::new(scene);
        for step in 0..20 {
            run_a_frame(&mut document, &mut frame, step, &mut rng);
            let line = lines[rng.usize(..lines.len())];
            let line = if rng.bool() {
                mutate(line, &mut rng)
            } else {
                line.into()
            };
            let is_small = frame.scene().bounds().area() < 1 << 20;
            let before = is_small.then(|| pixels(&mut frame));
            let is_refused = document.update(frame.scene_mut(), &line).is_err();
            if is_refused && is_small {
                assert!(before == Some(pixels(&mut frame)), "seed {seed}: {line}");
            }
            outcomes[usize::from(is_refused)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 100), "{outcomes:?}");
}

#[test]
fn bytes_give_the_same_lines_however_they_arrive() {
    struct Trickle<'a>(&'a [u8], Rng);
    impl std::io::Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..self.1.usize(1..4)])
        }
    }
    let alphabet = b"\r\n\r\na /\0\xc3\xa9\xef\xbb\xbf\xff\xfe\xd8";
    for seed in 0..rounds(2000) {
        let mut rng = Rng::with_seed(seed);
        let mut bytes = [&b""[..], b"\xff\xfe", b"\xef\xbb\xbf"][rng.usize(..3)].to_vec();
        bytes.extend((0..rng.usize(..30)).map(|_| alphabet[rng.usize(..alphabet.len())]));
        assert!(
            Lines::new(&bytes[..]).eq(Lines::new(Trickle(&bytes, rng))),
            "{bytes:?}"
        );
    }
}
