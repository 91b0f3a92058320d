//! The pictures, all made in code.

use std::time::Duration;

use repaint::Rect;
use repaint::game::prelude::*;
use repaint::glam::DAffine2;

use super::ground::darker;

const INK: Color = Color::hex(0x2a2230);
const WOOD: Color = Color::hex(0x7c5532);
const SHADOW: Color = Color::BLACK.with_alpha(55);
const SHIRTS: [u32; 8] = [
    0x4d8fd9, 0xf0c040, 0x9b6bcc, 0x3fb5a3, 0xf08a4b, 0xf0ece0, 0xe880b0, 0x8cc84c,
];
const ROOFS: [u32; 6] = [0xc8503c, 0x4a78b8, 0x6c5a9c, 0x4f9070, 0xc8903c, 0x7c7484];

pub struct Art;

impl Plugin for Art {
    const NAME: &str = "art";

    fn build(self, game: Game) -> Game {
        let assets = game.assets();
        for (index, roof) in ROOFS.into_iter().enumerate() {
            assets.insert(
                format!("house {index}"),
                house(Color::hex(roof), index == 0),
            );
        }
        for (name, rows) in SPRITES {
            assets.insert(name, Picture::from_art(rows, &LEGEND));
        }
        let blue = Character {
            shirt: Color::hex(0x3a5a9c),
            hair: Color::hex(0xb8c0cc),
            ..Character::random(1)
        };
        let red = Character {
            shirt: Color::hex(0xe03c3c),
            hair: Color::hex(0xe6c15a),
            ..Character::random(2)
        };
        (0..8)
            .fold(game, |game, seed| {
                game.character(
                    &format!("folk {seed}"),
                    Character {
                        shirt: Color::hex(SHIRTS[seed as usize]),
                        ..Character::random(seed + 10)
                    },
                )
            })
            .character("guard", blue)
            .character("hero", red)
            .asset("tree", tree(0x3c8a48))
            .asset("blossom", tree(0xe08cb0))
            .asset("mill", mill())
            .asset("fountain", fountain())
            .asset("coin", frames([8, 8], 6, 110, coin))
            .asset("ripple", frames([20, 10], 5, 90, ripple))
            .asset("slime", frames([14, 12], 4, 160, slime))
    }
}

const SPRITES: [(&str, &str); 6] = [
    ("arrow", "r.......w. rrbbbbbbww r.......w."),
    ("heart", ".rr.rr. rwrrrrr rrrrrrr .rrrrr. ..rrr.. ...r..."),
    (
        "duck",
        ".....ww... ....wwkwo. w...wwwwoo wwwwwww... wggwwwww.. .wwwwww...",
    ),
    ("bird", "kk...kk ..k.k.. ...k..."),
    (
        "logs",
        "..bb....bb.. g..bbbbbb..g ggbbb..bbbgg .gg.gggg.gg.",
    ),
    ("flowers", ".r...y.. rwr.ywy. .r...y.w .l.w.l.l .l.l.l.."),
];
const LEGEND: [(char, Color); 8] = [
    ('b', WOOD),
    ('g', Color::hex(0xb4b8c0)),
    ('k', INK),
    ('l', Color::hex(0x3c7a3c)),
    ('o', Color::hex(0xf08a2b)),
    ('r', Color::hex(0xe8404a)),
    ('w', Color::WHITE),
    ('y', Color::hex(0xffd23f)),
];

/// Rectangles, from back to front.
pub fn blocks(size: [u32; 2], parts: impl IntoIterator<Item = ([i32; 4], Color)>) -> Picture {
    let mut pixels = vec![0; (size[0] * size[1]) as usize];
    repaint::Canvas::draw_on(&mut pixels, size[0], DAffine2::IDENTITY, |canvas| {
        parts
            .into_iter()
            .for_each(|(rect, color)| canvas.fill(Rect::from(rect), color));
    });
    Picture::from_pixels(size, pixels).expect("there is a pixel for each place")
}

fn house(roof: Color, open: bool) -> Picture {
    let (plaster, light) = (Color::hex(0xf0e2c4), Color::hex(0xffd878));
    let mut parts = vec![
        ([6, 40, 64, 28], SHADOW),
        ([5, 36, 62, 30], INK),
        ([6, 36, 60, 29], plaster),
        ([6, 38, 60, 4], darker(plaster)),
        ([6, 62, 60, 3], Color::hex(0x8a867f)),
        ([6, 38, 2, 24], WOOD),
        ([64, 38, 2, 24], WOOD),
        ([29, 45, 14, 20], WOOD),
        (
            [31, 47, 10, 18],
            if open { light } else { darker(darker(WOOD)) },
        ),
    ];
    for left in [13, 48] {
        parts.push(([left, 45, 11, 11], WOOD));
        let panes = [[1, 46], [6, 46], [1, 51], [6, 51]];
        parts.extend(panes.map(|[x, y]| ([left + x, y, 4, 4], Color::hex(0x9cd2f2))));
        parts.push(([left - 1, 56, 13, 2], roof));
    }
    for row in 0..8 {
        let (left, top) = (8 - row, 6 + row * 4);
        let width = 72 - 2 * left;
        parts.push(([left - 1, top - i32::from(row == 0), width + 2, 5], INK));
        parts.push(([left, top, width, 4], darker(roof)));
        let tiles = (left..left + width).step_by(6);
        parts.extend(tiles.map(|x| ([x, top, 5.min(left + width - x), 3], roof)));
    }
    parts.extend([
        ([51, 0, 9, 14], INK),
        ([52, 1, 7, 12], Color::hex(0x9c5a48)),
        ([53, 2, 5, 2], INK),
    ]);
    blocks([72, 68], parts)
}

fn mill() -> Picture {
    let stone = Color::hex(0xdcd2bc);
    let courses = (0..14).map(|row| {
        let color = if row % 2 == 0 {
            stone
        } else {
            Color::hex(0xcfc4ac)
        };
        (
            [10 - row * 2 / 3, 10 + row * 4, 20 + row * 2 / 3 * 2, 4],
            color,
        )
    });
    let cap = (0..6).map(|row| {
        (
            [18 - row * 2, row * 2, 4 + row * 4, 2],
            Color::hex(0x8c4a3a),
        )
    });
    let door = [([15, 52, 10, 14], Color::hex(0x5c3e26))];
    blocks([40, 66], courses.chain(cap).chain(door))
}

/// From 0 at the middle of an oval to 1 at its edge.
fn oval(x: u32, y: u32, centre: [f32; 2], radii: [f32; 2]) -> f32 {
    ((Vec2::new(x as f32, y as f32) + 0.5 - Vec2::from(centre)) / Vec2::from(radii)).length()
}

fn tree(leaves: u32) -> Picture {
    let (leaves, mut random) = (Color::hex(leaves), Random::new(3));
    let lit = Color::rgb(leaves.r + 28, leaves.g + 30, leaves.b + 14);
    Picture::from_fn([32, 40], |x, y| {
        let clumps = [[16.0, 10.0], [10.0, 19.0], [22.0, 19.0]];
        let crown = clumps
            .map(|centre| oval(x, y, centre, [9.5, 9.5]))
            .into_iter()
            .fold(9.0, f32::min);
        let shade = oval(x, y, [12.0, 9.0], [20.0, 20.0]) + random.range(-0.1..0.1);
        match (crown, shade) {
            (..0.88, ..0.36) => lit,
            (..0.88, ..0.72) => leaves,
            (..0.88, _) => darker(leaves),
            (..1.0, _) => darker(darker(darker(leaves))),
            _ if (14..18).contains(&x) && (24..37).contains(&y) => {
                if x < 16 {
                    WOOD
                } else {
                    darker(WOOD)
                }
            }
            _ if oval(x, y, [16.0, 36.0], [11.0, 4.0]) < 1.0 => SHADOW,
            _ => Color::TRANSPARENT,
        }
    })
}

fn fountain() -> Picture {
    let (water, stone) = (Texture::Water.picture([40, 40]), Color::hex(0xdcd8d0));
    Picture::from_fn([40, 40], |x, y| {
        match oval(x, y, [20.0, 18.0], [19.0, 16.0]) {
            _ if (18..22).contains(&x) && (9..20).contains(&y) => {
                if x < 20 {
                    stone
                } else {
                    darker(stone)
                }
            }
            ..0.78 => water.color_at([x as i32, y as i32]).unwrap_or(stone),
            ..1.0 => stone,
            _ if oval(x, y, [20.0, 22.0], [19.0, 16.0]) < 1.0 => darker(darker(stone)),
            _ => Color::TRANSPARENT,
        }
    })
}

/// An animation of `count` frames, whose pixels come from `paint(frame, x, y)`.
fn frames(size: [u32; 2], count: u32, millis: u64, paint: fn(u32, u32, u32) -> Color) -> Animation {
    let sheet = Picture::from_fn([size[0] * count, size[1]], |x, y| {
        paint(x / size[0], x % size[0], y)
    });
    Animation::from_sheet(&sheet, size, 0..count, Duration::from_millis(millis))
        .expect("the sheet has each frame")
}

fn coin(frame: u32, x: u32, y: u32) -> Color {
    let width = [4.0, 3.2, 2.0, 1.0, 2.0, 3.2][frame as usize];
    match oval(x, y, [4.0, 4.0], [width, 4.0]) {
        ..0.7 => Color::hex(0xffe066),
        ..1.0 => Color::hex(0xc8861e),
        _ => Color::TRANSPARENT,
    }
}

fn ripple(frame: u32, x: u32, y: u32) -> Color {
    let radius = 0.4 + frame as f32 * 0.12;
    let on_ring = (oval(x, y, [10.0, 5.0], [10.0, 5.0]) - radius).abs() < 0.09;
    Color::WHITE.with_alpha(if on_ring { 220 - frame as u8 * 40 } else { 0 })
}

fn slime(frame: u32, x: u32, y: u32) -> Color {
    let squash = [0.0, 0.6, 1.2, 0.6][frame as usize];
    let body = oval(x, y, [7.0, 6.5 + squash], [5.8 + squash, 5.5 - squash]);
    match body {
        _ if (x == 5 || x == 8) && (6..8).contains(&y) => INK,
        ..0.8 if oval(x, y, [5.0, 4.0 + squash], [1.6, 1.2]) < 1.0 => Color::WHITE,
        ..0.8 => Color::hex(0xb07ce8),
        ..1.0 => Color::hex(0x5c3a8c),
        _ => Color::TRANSPARENT,
    }
}
