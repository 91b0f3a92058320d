//! The lie of the land, from which come both the terrain and its picture.

use repaint::Rect;
use repaint::game::prelude::*;

use super::SIZE;

/// A kind of ground of the game's own, on which everyone is quicker.
pub const ROAD: Ground = Ground::named("road");

pub const SQUARE: Vec2 = Vec2::new(384.0, 248.0);
pub const POND: Vec2 = Vec2::new(176.0, 376.0);
pub const PIT: Vec2 = Vec2::new(656.0, 384.0);

/// The middle of each house's doorstep. The first is home.
pub const DOORS: [[i32; 2]; 6] = [
    [276, 204],
    [492, 204],
    [384, 136],
    [180, 196],
    [588, 196],
    [84, 208],
];

/// How far a point is outside an oval with a wavy edge, in about pixels.
fn beyond(point: Vec2, centre: Vec2, radii: [f32; 2]) -> f32 {
    let wave = direction(point.x * 5.0).y + direction(point.y * 9.0 + point.x * 2.0).x;
    (((point - centre) / Vec2::from(radii)).length() - 1.0) * radii[1] + wave * 1.6
}

fn town_at(x: i32, y: i32) -> Texture {
    let point = Vec2::new(x as f32, y as f32);
    let within = |rect: [i32; 4]| Rect::from(rect).contains_point([x, y]);
    let on_path = |&[left, top]: &[i32; 2]| within([left - 8, top - 4, 16, 244 - top]);
    let (pond, pit) = (
        beyond(point, POND, [100.0, 50.0]),
        beyond(point, PIT, [52.0, 28.0]),
    );
    if y < 24 {
        Texture::Bricks
    } else if within([168, 312, 16, 48]) {
        Texture::Planks
    } else if pond < 0.0 {
        Texture::Water
    } else if pond < 9.0 {
        Texture::Sand
    } else if pit < 0.0 {
        Texture::Lava
    } else if within([0, 232, 768, 32])
        || within([368, 132, 32, 348])
        || point.distance(SQUARE) < 60.0
    {
        Texture::Cobbles
    } else if pit < 12.0 || within([168, 260, 16, 56]) || DOORS.iter().any(on_path) {
        Texture::Dirt
    } else {
        Texture::Grass
    }
}

fn room_at(x: i32, y: i32) -> Texture {
    let floor = Rect::new(8, 32, 176, 88).contains_point([x, y]);
    if floor || Rect::new(86, 120, 20, 8).contains_point([x, y]) {
        Texture::Planks
    } else {
        Texture::Bricks
    }
}

pub fn town() -> (Picture, Terrain) {
    land(SIZE, town_at)
}

pub fn room(size: [u32; 2]) -> (Picture, Terrain) {
    land(size, room_at)
}

fn land(size: [u32; 2], texture_at: fn(i32, i32) -> Texture) -> (Picture, Terrain) {
    let mut tiles: Vec<(Texture, Picture)> = Vec::new();
    let picture = Picture::from_fn(size, |x, y| {
        let [own, above] = [0, 2].map(|up| texture_at(x as i32, y as i32 - up));
        let known = tiles.iter().position(|(texture, _)| *texture == own);
        let index = known.unwrap_or_else(|| {
            tiles.push((own, own.picture([Texture::PERIOD; 2])));
            tiles.len() - 1
        });
        let place = [x, y].map(|along| (along % Texture::PERIOD) as i32);
        let color = tiles[index].1.color_at(place).unwrap_or(Color::BLACK);
        // A shadow under each edge makes what is above it stand out.
        if own == above { color } else { darker(color) }
    });
    let kinds = Picture::from_fn(size.map(|side| side / 2), |x, y| {
        match texture_at(x as i32 * 2, y as i32 * 2) {
            Texture::Bricks => Color::BLACK,
            Texture::Water => Color::BLUE,
            Texture::Lava => Color::RED,
            Texture::Cobbles => Color::WHITE,
            _ => Color::GREEN,
        }
    });
    (
        picture,
        Terrain::new(&kinds)
            .cell(2.0)
            .kind(Color::WHITE, ROAD, 1.25),
    )
}

pub fn darker(color: Color) -> Color {
    let [r, g, b] = [color.r, color.g, color.b].map(|channel| channel - channel / 5);
    Color::rgba(r, g, b, color.a)
}
