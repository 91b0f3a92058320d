//! What lies behind the levels. Every layer's right edge continues into its left.

use repaint::game::direction;
use repaint::platformer::Art;
use repaint::{Color, Picture};

use super::super::SCREEN;
use super::{mix, noise};

const CLEAR: Color = Color::TRANSPARENT;

fn layer(paint: impl Fn(i32, i32) -> Option<Color>) -> Picture {
    Picture::from_fn(SCREEN, |x, y| paint(x as i32, y as i32).unwrap_or(CLEAR))
}

/// Bands from one colour to another, chequered where they meet.
fn sky(top: u32, bottom: u32, x: i32, y: i32) -> Color {
    let band = (y + (x + y) % 2 * 3) / 22;
    mix(
        Color::hex(top),
        Color::hex(bottom),
        (band as f32 / 10.0).min(1.0),
    )
}

/// Smooth hills: for each wave, how often it repeats across the layer, and its height.
fn hills(x: i32, waves: &[(i32, f32)]) -> i32 {
    let degrees = |count: i32| (x * count) as f32 * 360.0 / SCREEN[0] as f32 + count as f32 * 77.0;
    waves
        .iter()
        .map(|&(count, height)| direction(degrees(count)).y * height)
        .sum::<f32>() as i32
}

/// A row of pointed things, `spacing` apart and up to `tallest`. It gives the height at `x`, and
/// whether that is on the left of its peak.
fn peaks(x: i32, spacing: i32, tallest: u32, slope: f32) -> (i32, bool) {
    let near = (x / spacing - 2..=x / spacing + 2).map(|index| {
        let own = index.rem_euclid(SCREEN[0] as i32 / spacing);
        let peak = index * spacing + noise(own, spacing, spacing as u32) as i32;
        let height = (tallest / 2 + noise(own, 1, tallest / 2)) as i32;
        (height - ((x - peak).abs() as f32 * slope) as i32, x < peak)
    });
    near.max().unwrap_or_default()
}

fn clouds() -> Picture {
    let puffs: Vec<_> = (0..20)
        .map(|index| {
            let (cloud, part) = (index / 4, index % 4);
            let radius = [8, 14, 11, 7][part as usize] + noise(cloud, part, 4) as i32;
            (
                25 + cloud * 92 + part * 14,
                40 + noise(cloud, 9, 70) as i32,
                radius,
            )
        })
        .collect();
    layer(|x, y| {
        let inside = |&&(middle, base, radius): &&(i32, i32, i32)| {
            y <= base && (x - middle).pow(2) + (y - base + 3).pow(2) < radius * radius
        };
        let (_, base, _) = puffs.iter().find(inside)?;
        Some(Color::hex(if y > base - 3 { 0xd8ecff } else { 0xffffff }))
    })
}

/// A layer that is worked out for each column first.
fn skyline<T>(column: impl Fn(i32) -> T, paint: impl Fn(&T, i32, i32) -> Option<u32>) -> Picture {
    let columns: Vec<_> = (0..SCREEN[0] as i32).map(column).collect();
    layer(|x, y| paint(&columns[x as usize], x, y).map(Color::hex))
}

fn meadow(art: Art) -> Art {
    let mountains = skyline(
        |x| peaks(x, 80, 130, 0.9),
        |&(height, is_lit), x, y| {
            let is_snow = y < 128 + hills(x, &[(40, 3.0), (17, 3.0)]);
            let colors = if is_snow {
                [0xd3e2f7, 0xf5faff]
            } else {
                [0x86a9d9, 0x9bbde6]
            };
            (y > 215 - height.max(0)).then_some(colors[usize::from(is_lit)])
        },
    );
    let far = skyline(
        |x| 196 + hills(x, &[(2, 12.0), (5, 6.0)]),
        |&top, _, y| (y > top).then_some(if y < top + 4 { 0x9fdcb0 } else { 0x82c7a5 }),
    );
    let woods = skyline(
        |x| (232 + hills(x, &[(3, 7.0), (1, 5.0)]), peaks(x, 16, 40, 3.0)),
        |&(top, (tree, is_lit)), _, y| match y {
            _ if y > top => Some(0x4c9a80),
            _ => (y > top - tree + y % 6).then_some(if is_lit { 0x62b08e } else { 0x54a386 }),
        },
    );
    art.backdrop(
        "meadow",
        layer(|x, y| Some(sky(0x58aef5, 0xd6f3ff, x, y))),
        [0.0; 2],
    )
    .backdrop("meadow", clouds(), [0.06, 0.0])
    .backdrop("meadow", mountains, [0.12, 0.0])
    .backdrop("meadow", far, [0.25, 0.0])
    .backdrop("meadow", woods, [0.45, 0.0])
}

fn cave(art: Art) -> Art {
    let rock = |spacing, tallest, rim: i32, colors: [u32; 2]| {
        let column = |x| {
            (
                peaks(x, spacing, tallest, 4.0),
                peaks((x + 200) % SCREEN[0] as i32, spacing, tallest, 3.0),
                hills(x, &[(3, 8.0), (7, 4.0)]),
            )
        };
        skyline(column, |&(roof, floor, swell), _, y| {
            let within = |(height, is_lit): (i32, bool), depth: i32| {
                (depth < rim + swell + height.max(0))
                    .then_some(colors[usize::from(is_lit && depth > rim + swell)])
            };
            within(roof, y).or(within(floor, SCREEN[1] as i32 - y))
        })
    };
    let glow = layer(|x, y| {
        Some(if noise(x, y, 900) == 0 {
            Color::hex(0x5fc9c9)
        } else {
            sky(0x141029, 0x1f4560, x, y)
        })
    });
    art.backdrop("cave", glow, [0.0; 2])
        .backdrop("cave", rock(40, 90, 45, [0x1c2545, 0x212e52]), [0.2, 0.0])
        .backdrop("cave", rock(60, 80, 22, [0x151733, 0x1c1f40]), [0.45, 0.0])
}

fn tower(art: Art) -> Art {
    let night = layer(|x, y| {
        let from = |middle: [i32; 2]| (x - middle[0]).pow(2) + (y - middle[1]).pow(2);
        Some(match noise(x, y, 260) {
            _ if from([352, 70]) < 400 && from([361, 64]) > 300 => Color::hex(0xfff3c9),
            0 => Color::hex(0xdfe6ff),
            _ => sky(0x161a4a, 0xa8527a, x, y),
        })
    });
    let wall = Picture::from_fn([160, 192], |x, y| {
        let (x, y) = (x as i32, y as i32);
        let (across, above) = ((x * 2 - 159).abs() / 2, (70 - y).max(0));
        let arch = if y > 140 {
            i32::MAX
        } else {
            across * across + above * above
        };
        let (course, brick) = (y / 12, (x + y / 12 * 16) % 160);
        Color::hex(match arch {
            ..676 if across > 0 && y != 84 => return CLEAR,
            ..900 => 0x453d5e,
            _ if (141..146).contains(&y) && across < 34 => 0x4d4568,
            _ if y % 12 == 0 || brick % 32 == 0 => 0x231e38,
            _ => [0x2d2745, 0x312a4a, 0x2a2441][noise(brick / 32, course, 3) as usize],
        })
    });
    art.backdrop("tower", night, [0.0; 2])
        .backdrop("tower", wall, [0.5, 0.5])
}

pub fn add(art: Art) -> Art {
    tower(cave(meadow(art)))
}
