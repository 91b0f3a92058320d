//! Ground and wall textures.

use crate::color::Color;
use crate::game::Random;
use crate::game::particles::mix;
use crate::image::Picture;

/// A pattern that repeats without a seam every [`Self::PERIOD`] pixels.
///
/// ```
/// use repaint::game::Texture;
///
/// let lawn = Texture::Grass.picture([320, 240]);
/// assert_eq!(lawn.color_at([1, 2]), lawn.color_at([65, 2]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Texture {
    /// Green, with tufts and a few flowers.
    Grass,
    /// Brown, with pebbles.
    Dirt,
    /// Pale yellow.
    Sand,
    /// Grey paving stones.
    Cobbles,
    /// Blue, with ripples.
    Water,
    /// Glowing, with a dark crust.
    Lava,
    /// A wooden floor.
    Planks,
    /// A red wall.
    Bricks,
    /// Squares of magenta and black, for what is still missing.
    Checks,
}

impl Texture {
    /// The side of the square that repeats.
    pub const PERIOD: u32 = 64;

    /// A picture of it, of any size.
    pub fn picture(self, size: [u32; 2]) -> Picture {
        let tile = Picture::from_fn([Self::PERIOD; 2], |x, y| self.color(x, y));
        Picture::from_fn(size, |x, y| {
            let position = y % Self::PERIOD * Self::PERIOD + x % Self::PERIOD;
            Color::from_pixel(tile.pixels()[position as usize])
        })
    }

    fn color(self, x: u32, y: u32) -> Color {
        let blotch = patches(x, y) + (noise(x, y, 1) - 0.5) * 0.25;
        let shade = |shades: [u32; 3], value: f32| {
            Color::hex(shades[usize::from(value > 0.36) + usize::from(value > 0.64)])
        };
        let speck = noise(x, y, 2);
        match self {
            Self::Grass if speck < 0.002 => Color::hex(0xf4f0c8),
            Self::Grass if speck > 0.975 => Color::hex(0x4a8a42),
            Self::Grass if noise(x, y + 1, 2) > 0.975 => Color::hex(0x7fc062),
            Self::Grass => shade([0x5a9e4b, 0x61a650, 0x69ae55], blotch),
            Self::Dirt if speck > 0.97 => Color::hex(0xa58a68),
            Self::Dirt => shade([0x74573b, 0x7e6042, 0x88694a], blotch),
            Self::Sand if speck > 0.96 => Color::hex(0xc4ab74),
            Self::Sand => shade([0xd9c48c, 0xe0cc96, 0xe6d4a0], blotch),
            Self::Water if noise(x / 4, y, 3) > 0.975 => Color::hex(0x9cd2f2),
            Self::Water => shade([0x3a82c6, 0x3f8ace, 0x4693d6], blotch),
            Self::Lava if blotch < 0.24 => Color::hex(0x5e1f18),
            Self::Lava => shade([0xc4341a, 0xf06a1e, 0xffb338], blotch),
            Self::Cobbles => masonry(x, y, [8, 8], [0xa8a49c, 0xbdb8ad, 0x8a867f]),
            Self::Planks => masonry(x, y, [32, 8], [0xa87848, 0xbb8a56, 0x7c5532]),
            Self::Bricks => masonry(x, y, [8, 4], [0x9c4a3a, 0xb75e48, 0x6b4038]),
            Self::Checks if (x / 8 + y / 8).is_multiple_of(2) => Color::hex(0xff00ff),
            Self::Checks => Color::BLACK,
        }
    }
}

/// From 0 to 1, with no likeness between neighbours.
fn noise(x: u32, y: u32, layer: u32) -> f32 {
    let [x, y] = [x, y].map(|along| along % Texture::PERIOD);
    Random::new((layer << 16 | y << 8 | x).into()).unit()
}

/// From 0 to 1, changing smoothly over about eight pixels.
fn patches(x: u32, y: u32) -> f32 {
    let corner = |right: u32, down: u32| noise((x / 8 + right) * 8, (y / 8 + down) * 8, 0);
    let between = |a: f32, b: f32, along: u32| a + (b - a) * (along % 8) as f32 / 8.0;
    let [top, bottom] = [0, 1].map(|down| between(corner(0, down), corner(1, down), x));
    between(top, bottom, y)
}

/// Blocks in staggered rows, each of a colour between the first two, with joints of the third.
fn masonry(x: u32, y: u32, [width, height]: [u32; 2], colors: [u32; 3]) -> Color {
    let [dark, light, joint] = colors.map(Color::hex);
    let row = y / height;
    let x = (x + row % 2 * width / 2) % Texture::PERIOD;
    let block = mix(dark, light, noise(x / width, row, 4));
    match (x % width, y % height) {
        (0, _) | (_, 0) => joint,
        (_, 1) => mix(block, Color::WHITE, 0.12),
        _ => block,
    }
}
