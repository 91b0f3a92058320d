//! The pictures. Sprites are drawn in a text file, and the rest is generated.

mod backdrops;

mod sprites;
mod tiles;

use repaint::Color;
use repaint::game::{Random, Screens};
use repaint::platformer::Art;

const OUTLINE: Color = Color::hex(0x1a1428);

pub fn art() -> Art {
    let art = Art::new().font(Screens::FONT, 8.0);
    backdrops::add(tiles::add(sprites::add(art)))
}

/// A number below `bound` that depends only on a place.
fn noise(x: i32, y: i32, bound: u32) -> u32 {
    Random::new(x as u64).fork(y as u64).below(bound)
}

/// The colour that is `share` of the way from one to the other.
fn mix(from: Color, to: Color, share: f32) -> Color {
    let channel = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share) as u8;
    Color::rgb(
        channel(from.r, to.r),
        channel(from.g, to.g),
        channel(from.b, to.b),
    )
}
