//! Sheets of tiles: a column for each set of exposed sides, and a row for each variant.

use repaint::game::direction;
use repaint::platformer::Art;
use repaint::{Color, Picture};

use super::{OUTLINE, mix, noise};

/// Further from an edge than any pattern looks.
const FAR: i32 = 99;

/// One pixel of a tile.
#[derive(Clone, Copy)]
struct Spot {
    x: i32,
    y: i32,
    variant: i32,
    /// How far it is from each exposed side.
    left: i32,
    top: i32,
    right: i32,
    bottom: i32,
}

impl Spot {
    fn across(self) -> i32 {
        self.left.min(self.right)
    }

    fn down(self) -> i32 {
        self.top.min(self.bottom)
    }

    /// How far it is inside the outline, whose corners are cut by `round`.
    fn depth(self, round: i32) -> i32 {
        self.across()
            .min(self.down())
            .min(self.across() + self.down() - round)
    }

    /// Rounds, outlines and bevels a block whose face has this colour.
    fn block(self, face: Color) -> Color {
        match self.depth(1) {
            ..0 => Color::TRANSPARENT,
            0 => OUTLINE,
            1 if self.top == 1 || self.left == 1 => mix(face, Color::WHITE, 0.45),
            1 => mix(face, OUTLINE, 0.4),
            _ if self.bottom == 2 => mix(face, OUTLINE, 0.25),
            _ => face,
        }
    }

    /// Bricks of 8 rows, each course shifted by half.
    fn bricks(self, brick: u32, mortar: u32) -> Color {
        let (course, x) = (self.y / 8, (self.x + self.y / 8 * 8) % 16);
        let brick = mix(
            Color::hex(brick),
            OUTLINE,
            noise(self.variant, course, 3) as f32 * 0.06 * f32::from(course == 0),
        );
        match (x, self.y % 8) {
            (15, _) | (_, 7) => Color::hex(mortar),
            (_, 0) => mix(brick, Color::WHITE, 0.12),
            _ if self.speck(19) => mix(brick, OUTLINE, 0.15),
            _ => brick,
        }
    }

    fn speck(self, rarity: u32) -> bool {
        noise(self.x / 2 + self.variant * 16, self.y, rarity) == 0
    }
}

fn tiles(variants: u32, paint: impl Fn(Spot) -> Color) -> Picture {
    Picture::from_fn([256, 16 * variants], |x, y| {
        let (sides, variant, x, y) = (x / 16, y as i32 / 16, x as i32 % 16, y as i32 % 16);
        let [left, top, right, bottom] = [(8, x), (4, y), (2, 15 - x), (1, 15 - y)]
            .map(|(side, distance)| if sides & side == 0 { FAR } else { distance });
        paint(Spot {
            x,
            y,
            variant,
            left,
            top,
            right,
            bottom,
        })
    })
}

/// Soil with stones in it, under a ragged cover. Each has a light, a middle and a dark colour.
fn ground(cover: [u32; 3], soil: [u32; 3]) -> Picture {
    let (cover, soil) = (cover.map(Color::hex), soil.map(Color::hex));
    tiles(6, |spot| {
        let fringe = 4 + noise((spot.x + 1) / 2 % 8, spot.variant, 3) as i32;
        let [stone_x, stone_y] = [0, 1].map(|axis| 3 + noise(spot.variant, axis + 7, 10) as i32);
        let (dx, dy) = (spot.x - stone_x, spot.y - stone_y);
        let is_stone = spot.variant % 2 == 0 && dx * dx + dy * dy * 2 <= 6;
        match spot.depth(2) {
            ..0 => Color::TRANSPARENT,
            0 => OUTLINE,
            _ if spot.top <= 2 => cover[0],
            _ if spot.top < fringe => cover[1],
            _ if spot.top == fringe => cover[2],
            _ if spot.top <= fringe + 2 => soil[2],
            1 if spot.left == 1 => soil[0],
            1 => soil[2],
            2 if spot.left != 2 && (spot.x + spot.y) % 2 == 0 => soil[2],
            _ if is_stone => soil[if dy < 1 { 0 } else { 2 }],
            _ if spot.speck(22) => soil[2],
            _ => soil[1],
        }
    })
}

fn ledge(spot: Spot) -> Color {
    let has_bracket = (2..6).contains(&spot.across()) && spot.y < 13 - spot.across();
    match spot.y {
        0 | 5 => OUTLINE,
        1..5 if spot.across() == 0 => OUTLINE,
        1..5 if spot.x == 15 => Color::hex(0x7a4a2a),
        2 if spot.x == 2 || spot.x == 12 => Color::hex(0x5f3a22),
        1 => Color::hex(0xf0c987),
        2 | 3 => Color::hex(0xcf9555),
        4 => Color::hex(0x9a6238),
        _ if has_bracket => Color::hex(0x5f3a22),
        _ => Color::TRANSPARENT,
    }
}

fn moving(spot: Spot) -> Color {
    let (dx, dy) = ((spot.x * 2 - 15).abs(), (spot.y * 2 - 15).abs());
    spot.block(Color::hex(match dx + dy {
        ..=2 => 0xffffff,
        3..=6 => 0x7cf0ff,
        7..=8 => 0x24386b,
        _ if spot.across() == 3 && spot.down() % 8 == 3 => 0xcfd6e6,
        _ => 0x4670c2,
    }))
}

fn crumbling(spot: Spot) -> Color {
    let gnawed = noise(spot.x / 3, spot.variant, 4) as i32;
    let is_seam = spot.x == 4 + (spot.y / 3 + spot.variant) % 3 + spot.y / 8 * 6 || spot.y == 7;
    let face = if is_seam || spot.speck(12) {
        0xa9713f
    } else {
        0xe0ae68
    };
    Spot {
        bottom: spot.bottom - gnawed,
        ..spot
    }
    .block(Color::hex(face))
}

fn switchable(spot: Spot) -> Color {
    let ring = (spot.x * 2 - 15).abs().max((spot.y * 2 - 15).abs()) / 2;
    spot.block(Color::hex(
        [0xffffff, 0xffc4f0, 0xa12f8f, 0xff8fe0, 0xd94fbf][ring.min(4) as usize],
    ))
}

fn ice(spot: Spot) -> Color {
    let is_glint = [5, 6, 9].contains(&((spot.x + spot.y) % 16)) && (3..12).contains(&spot.y);
    spot.block(Color::hex(match spot.top {
        ..=3 => 0xf0fcff,
        _ if is_glint => 0xd5f6ff,
        _ => 0x8fd8f5,
    }))
}

/// A golden rail along each side that holds a grapple.
fn grip(spot: Spot) -> Color {
    let along = if spot.down() <= spot.across() {
        spot.x
    } else {
        spot.y
    };
    match spot.depth(1) {
        1 | 2 if along % 8 == 3 => Color::WHITE,
        1 => Color::hex(0xffe36b),
        2 => Color::hex(0xffb92e),
        3 => Color::hex(0x9c5a14),
        _ => Color::TRANSPARENT,
    }
}

fn water() -> Picture {
    Picture::from_fn([16 * 8, 16], |x, y| {
        let crest = 1.6 + 1.4 * direction((x % 16 + x / 16 * 2) as f32 * 22.5).y;
        match y as f32 - crest {
            ..0.0 => Color::TRANSPARENT,
            ..1.5 => Color::rgba(225, 250, 255, 235),
            ..5.0 => Color::rgba(80, 175, 240, 190),
            _ => Color::rgba(30, 100, 200, 175),
        }
    })
}

pub fn add(art: Art) -> Art {
    art.sheet(
        "terrain",
        ground(
            [0xa5ec63, 0x5fc24c, 0x2f8544],
            [0xb9855a, 0x8a5a3c, 0x68402f],
        ),
    )
    .sheet(
        "cave/terrain",
        ground(
            [0x8ff0d5, 0x3fb3a5, 0x24707d],
            [0x7670a8, 0x4b4578, 0x35305a],
        ),
    )
    .sheet(
        "tower/terrain",
        tiles(4, |spot| spot.block(spot.bricks(0x8a7f94, 0x554b69))),
    )
    .sheet(
        "platform",
        tiles(3, |spot| spot.block(spot.bricks(0xa3abc2, 0x6a7190))),
    )
    .sheet("ledge", tiles(1, ledge))
    .sheet("moving_platform", tiles(1, moving))
    .sheet("crumbling_platform", tiles(3, crumbling))
    .sheet("switchable_platform", tiles(1, switchable))
    .sheet("slippery_platform", tiles(1, ice))
    .sheet("grip", tiles(1, grip))
    .sheet("water", water())
}
