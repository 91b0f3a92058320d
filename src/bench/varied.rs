//! Scenes of unusual shapes. Each takes a factor for how much is in it.

use std::collections::VecDeque;

use super::Run;
use super::workload::{Random, SCREEN};
use crate::prelude::*;

type Build = fn(u32) -> Run;

pub(super) const ALL: [(&str, Build); 16] = [
    ("panel-320x240", |times| sprites([320, 240], 5 * times)),
    ("panel-3840x2160", |times| {
        sprites([3840, 2160], 100 * times)
    }),
    ("deep-200", deep),
    ("pile-10k", |times| pile(times, 1)),
    ("pile-10k-moving", |times| pile(times, usize::MAX)),
    ("churn-1k", churn),
    ("z-among-100k", restack),
    ("all-moving-2k", all_moving),
    ("fading", |times| {
        compound(times, |edit, frame| {
            edit.set_opacity(0.2 + (frame % 60) as f32 / 80.0)
        })
    }),
    ("rotating", |times| {
        compound(times, |edit, frame| edit.set_rotation(frame as f32 + 0.5))
    }),
    ("scaling", |times| {
        compound(times, |edit, frame| {
            edit.set_scale(0.81 + (frame % 40) as f32 / 100.0)
        })
    }),
    ("thin-lines", thin_lines),
    ("page-of-text", page_of_text),
    ("ticker", ticker),
    ("tile-map-pan", |times| tile_map(times, 1.0)),
    ("tile-map-zoomed", |times| tile_map(times, 2.0)),
];

const WORDS: [&str; 12] = [
    "harbour",
    "the",
    "signal",
    "of",
    "evening",
    "train",
    "a",
    "platform",
    "waits",
    "beyond",
    "quiet",
    "timetable",
];

/// A scene being built, and the random numbers for it.
struct Set {
    scene: Scene,
    root: Id<Compound>,
    random: Random,
}

impl Set {
    fn new(size: [u32; 2]) -> Self {
        let scene = Scene::new(size, Color::hex(0x101218));
        Self {
            root: scene.root(),
            scene,
            random: Random::new(7),
        }
    }

    fn square(&mut self, parent: Id<Compound>, room: [u32; 2]) -> Id<Color> {
        self.scene.add(
            parent,
            color(&mut self.random)
                .at(place(&mut self.random, room))
                .size([24, 24]),
        )
    }

    fn squares(&mut self, count: u32, room: [u32; 2]) -> Vec<Id<Color>> {
        (0..count).map(|_| self.square(self.root, room)).collect()
    }

    /// Calls `change` for each frame, with its number.
    fn run(self, mut change: impl FnMut(&mut Scene, &mut Random, u32) + 'static) -> Run {
        let (mut random, mut frame) = (self.random, 0);
        Run::new(self.scene, move |scene: &mut Scene| {
            frame += 1;
            change(scene, &mut random, frame);
        })
    }
}

fn color(random: &mut Random) -> Color {
    Color::hex(random.below(1 << 24))
}

fn place(random: &mut Random, room: [u32; 2]) -> [u32; 2] {
    room.map(|side| random.below(side))
}

fn pick<T: Copy>(random: &mut Random, choices: &[T]) -> T {
    choices[random.below(choices.len() as u32) as usize]
}

/// Two pixels one way for 32 frames, then back.
fn sway(frame: u32) -> [i32; 2] {
    [if (frame / 32).is_multiple_of(2) {
        2
    } else {
        -2
    }; 2]
}

fn words(random: &mut Random, count: u32) -> String {
    (0..count)
        .map(|_| pick(random, &WORDS))
        .collect::<Vec<_>>()
        .join(" ")
}

fn texture(size: [u32; 2]) -> Picture {
    Picture::from_fn(size, |x, y| {
        Color::rgb((x / 2) as u8, (y / 2) as u8, (x ^ y) as u8)
    })
}

fn sprites(size: [u32; 2], count: u32) -> Run {
    let mut set = Set::new(size);
    set.scene.add(set.root, Image::new(&texture(size)));
    let glow = Picture::from_fn([32, 32], |x, y| {
        Color::rgba(255, 200, 0, (x.min(31 - x) * y.min(31 - y)) as u8)
    });
    let sprites: Vec<_> = (0..count)
        .map(|_| {
            set.scene
                .add(set.root, Image::new(&glow).at(place(&mut set.random, size)))
        })
        .collect();
    set.run(move |scene, _, frame| {
        sprites
            .iter()
            .for_each(|&sprite| scene.edit(sprite).move_by(sway(frame)))
    })
}

/// Squares move at the bottom of 200 nested compounds, each of which has a square of its own.
fn deep(times: u32) -> Run {
    let mut set = Set::new(SCREEN);
    let mut parent = set.root;
    for _ in 0..200 {
        set.square(parent, [1500, 800]);
        parent = set.scene.add(parent, Compound::new().at([1, 1]));
    }
    let squares: Vec<_> = (0..times)
        .map(|_| set.square(parent, [1500, 800]))
        .collect();
    set.run(move |scene, _, frame| {
        squares
            .iter()
            .for_each(|&square| scene.edit(square).move_by(sway(frame)))
    })
}

/// 10,000 squares on one spot, of which the top `moving` move.
fn pile(times: u32, moving: usize) -> Run {
    let mut set = Set::new(SCREEN);
    let squares = set.squares(10_000 * times, [1, 1]);
    set.run(move |scene, _, frame| {
        squares
            .iter()
            .rev()
            .take(moving)
            .for_each(|&square| scene.edit(square).move_by(sway(frame)))
    })
}

/// Of 5,000 squares, the oldest 1,000 are replaced.
fn churn(times: u32) -> Run {
    let mut set = Set::new(SCREEN);
    let mut squares = VecDeque::from(set.squares(5000 * times, SCREEN));
    set.run(move |scene, random, _| {
        for _ in 0..1000 * times {
            squares.push_back(scene.add(
                scene.root(),
                color(random).at(place(random, SCREEN)).size([24, 24]),
            ));
            squares
                .pop_front()
                .and_then(|oldest| scene.remove(oldest).ok());
        }
    })
}

/// Ten of 100,000 siblings get another z.
fn restack(times: u32) -> Run {
    let mut set = Set::new(SCREEN);
    let squares = set.squares(100_000, SCREEN);
    set.run(move |scene, random, _| {
        (0..10 * times).for_each(|_| {
            scene
                .edit(pick(random, &squares))
                .set_z(random.below(100) as i32 - 50)
        });
    })
}

fn all_moving(times: u32) -> Run {
    let mut set = Set::new(SCREEN);
    let squares = set.squares(2000 * times, SCREEN);
    set.run(move |scene, _, frame| {
        squares
            .iter()
            .zip(0..)
            .for_each(|(&square, index)| scene.edit(square).move_by(sway(frame + index)))
    })
}

/// A panel with a picture, squares and labels changes as a whole.
fn compound(times: u32, change: fn(&mut crate::Edit<'_, Compound>, u32)) -> Run {
    let mut set = Set::new(SCREEN);
    let panel = set
        .scene
        .add(set.root, Compound::new().at([660, 340]).size([600, 400]));
    set.scene.add(panel, Color::hex(0x303848).size([600, 400]));
    set.scene
        .add(panel, Image::new(&texture([200, 150])).at([20, 20]));
    for _ in 0..20 * times {
        set.square(panel, [576, 376]);
        set.scene.add(
            panel,
            Text::new(words(&mut set.random, 2)).at(place(&mut set.random, [500, 380])),
        );
    }
    set.run(move |scene, _, frame| change(&mut scene.edit(panel), frame))
}

/// Among 1,000 lines that cross the whole screen, one each way is recoloured.
fn thin_lines(times: u32) -> Run {
    let mut set = Set::new(SCREEN);
    let mut line = |across: bool| {
        let [x, y] = place(&mut set.random, SCREEN);
        let (at, size) = if across {
            ([0, y], [SCREEN[0], 1])
        } else {
            ([x, 0], [1, SCREEN[1]])
        };
        set.scene
            .add(set.root, color(&mut set.random).at(at).size(size))
    };
    let lines = [true, false].map(|across| (0..500).map(|_| line(across)).collect::<Vec<_>>());
    set.run(move |scene, random, _| {
        for lines in lines.iter().cycle().take(2 * times as usize) {
            scene.edit(pick(random, lines)).set_color(color(random));
        }
    })
}

/// One word changes in the middle of one text of 1,500.
fn page_of_text(times: u32) -> Run {
    let mut set = Set::new(SCREEN);
    let mut paragraphs = |count| {
        (0..count)
            .map(|_| words(&mut set.random, 100))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let (before, after) = (paragraphs(8), paragraphs(15 * times - 8));
    let pages = WORDS.map(|word| format!("{before} {word} of the last line\n{after}"));
    let text = set
        .scene
        .add(set.root, Text::new(&pages[0]).at([20, 10]).size([1880, 0]));
    set.run(move |scene, _, frame| {
        scene
            .edit(text)
            .set_text(&pages[frame as usize % pages.len()])
    })
}

/// One long line of text slides through a strip at the bottom.
fn ticker(times: u32) -> Run {
    let mut set = Set::new(SCREEN);
    let strip = set
        .scene
        .add(set.root, Compound::new().at([0, 1020]).size([1920, 60]));
    set.scene.add(strip, Color::hex(0x802020).size([1920, 60]));
    let text = set.scene.add(
        strip,
        Text::new(words(&mut set.random, 200 * times)).font_size(40.0),
    );
    set.run(move |scene, _, frame| {
        scene
            .edit(text)
            .set_position([-3 * (frame as i32 % 5000), 6])
    })
}

/// The camera pans over a map, under a fixed bar with a label.
fn tile_map(times: u32, zoom: f32) -> Run {
    let mut set = Set::new(SCREEN);
    let map = TileMap::new(&texture([256, 256]), [16, 16], [400 * times, 400])
        .tiles(|_, _| Tile::new(set.random.below(256)));
    let world = set
        .scene
        .add(set.root, Compound::new().at([-100, -100]).scale(zoom));
    set.scene.add(world, map);
    set.scene.add(
        set.root,
        Color::BLACK.with_alpha(160).at([20, 20]).size([400, 48]),
    );
    set.scene.add(
        set.root,
        Text::new("Score 12400").font_size(28.0).at([32, 28]),
    );
    set.run(move |scene, _, frame| scene.edit(world).move_by(sway(frame).map(|step| -step)))
}
