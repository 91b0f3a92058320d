//! Shapes cover what they should: tiny-skia draws the same outlines eight times as large.

use repaint::prelude::*;
use repaint::shape::{Arc, Ellipse, Paint, Polygon, Polyline, RoundedRect, Shadow};
use repaint::{Placed, Showable};
use tiny_skia::{FillRule, LineCap, LineJoin, Path, PathBuilder, Stroke, Transform};

use crate::screen::points;
use crate::{alphas, drawn};

const SIDE: u32 = 120;
const FINE: u32 = 8;
const WHITE: Color = Color::WHITE;
/// Rotation and scale.
const WARPS: [(f32, [f32; 2]); 4] = [
    (0.0, [1.0, 1.0]),
    (0.0, [1.75, 1.75]),
    (31.0, [0.8, 0.8]),
    (-70.0, [1.6, 0.7]),
];
const ZIGZAG: [[f32; 2]; 5] = [
    [4.0, 50.5],
    [14.2, 6.0],
    [30.0, 38.0],
    [41.0, 20.0],
    [56.0, 21.0],
];

fn through(points: impl IntoIterator<Item = [f32; 2]>, closed: bool) -> Path {
    let (mut path, mut points) = (PathBuilder::new(), points.into_iter());
    let [x, y] = points.next().unwrap();
    path.move_to(x, y);
    points.for_each(|[x, y]| path.line_to(x, y));
    if closed {
        path.close();
    }
    path.finish().unwrap()
}

fn curve(
    centre: [f32; 2],
    radii: [f32; 2],
    from: f32,
    sweep: f32,
) -> impl Iterator<Item = [f32; 2]> {
    (0..=200).map(move |step| {
        let (sin, cos) = (from + sweep * step as f32 / 200.0).to_radians().sin_cos();
        [centre[0] + radii[0] * sin, centre[1] - radii[1] * cos]
    })
}

fn rounded(inset: f32, radius: f32) -> Path {
    let (near, far) = (inset + radius, 60.0 - inset - radius);
    let corners = [[far, near], [far, far], [near, far], [near, near]]
        .into_iter()
        .zip(0..);
    let corners = corners.flat_map(|(at, turn)| curve(at, [radius; 2], turn as f32 * 90.0, 90.0));
    through(corners, true)
}

fn widened(path: &Path, width: f32, line_cap: LineCap) -> Path {
    let stroke = Stroke {
        width,
        line_cap,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    path.stroke(&stroke, 32.0).unwrap()
}

fn reference(path: &Path, size: [u32; 2], (degrees, [x, y]): (f32, [f32; 2])) -> Vec<u8> {
    let centre = size.map(|side| side as f32 / 2.0);
    let transform = Transform::from_translate(-centre[0], -centre[1])
        .post_scale(x, y)
        .post_rotate(degrees)
        .post_translate(centre[0] + 30.0, centre[1] + 30.0)
        .post_scale(FINE as f32, FINE as f32);
    let mut mask = tiny_skia::Mask::new(SIDE * FINE, SIDE * FINE).unwrap();
    mask.fill_path(path, FillRule::Winding, true, transform);
    let mut sums = vec![0; (SIDE * SIDE) as usize];
    for (index, &value) in (0..).zip(mask.data()) {
        let (x, y) = (index % (SIDE * FINE) / FINE, index / (SIDE * FINE) / FINE);
        sums[(y * SIDE + x) as usize] += u32::from(value);
    }
    sums.iter().map(|sum| (sum / FINE / FINE) as u8).collect()
}

/// Under each warp: smooth edges are near the reference, hard ones are hard, and hits agree.
#[track_caller]
fn assert_covers<T: Showable>(shape: impl Fn(bool) -> T, size: [u32; 2], path: &Path) {
    assert_covers_and_is_hit(shape, size, path, path);
}

#[track_caller]
fn assert_covers_and_is_hit<T: Showable>(
    shape: impl Fn(bool) -> T,
    size: [u32; 2],
    path: &Path,
    target: &Path,
) {
    for warp in WARPS {
        let placed = |smooth| -> Placed<T> {
            shape(smooth)
                .at([30, 30])
                .size(size)
                .rotation(warp.0)
                .scale_xy(warp.1)
        };
        let [expected, inside] = [path, target].map(|path| reference(path, size, warp));
        let smooth = drawn([SIDE; 2], placed(true));
        let errors = alphas(&smooth)
            .zip(&expected)
            .map(|(own, &due)| own.abs_diff(due));
        let errors: Vec<u32> = errors.map(u32::from).collect();
        let edge = expected
            .iter()
            .filter(|due| (1..255).contains(*due))
            .count() as u32;
        let (worst, mean) = (
            *errors.iter().max().unwrap(),
            errors.iter().sum::<u32>() / edge,
        );
        // The worst are at sharp corners and crossings.
        assert!(
            worst <= 100 && mean <= 10,
            "{warp:?}: {worst} at worst, {mean} along edges"
        );

        let mut scene = Scene::new([SIDE; 2], Color::TRANSPARENT);
        scene.add(scene.root(), placed(true));
        let hard = drawn([SIDE; 2], placed(false));
        for (([x, y], own), &due) in points(hard.bounds()).zip(alphas(&hard)).zip(&expected) {
            let hit = scene.hit_test([x as f32 + 0.5, y as f32 + 0.5]).is_some();
            assert!(matches!(own, 0 | 255), "{warp:?}: {own} at {x}, {y}");
            if matches!(due, 0 | 255) {
                let is_inside = inside[(y * SIDE as i32 + x) as usize];
                assert_eq!(own, due, "{warp:?} at {x}, {y}");
                assert!(
                    is_inside != if hit { 0 } else { 255 },
                    "{warp:?} at {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn rounded_rectangles_and_their_borders() {
    for radius in [3.0, 12.5, 30.0] {
        let filled = |smooth| RoundedRect::new(WHITE).radius(radius).antialias(smooth);
        assert_covers(filled, [60, 60], &rounded(0.0, radius));
        let outlined = |smooth| filled(smooth).fill(Paint::NONE).border(2.5, WHITE);
        let middle = rounded(1.25, radius - 1.25);
        let line = widened(&middle, 2.5, LineCap::Round);
        assert_covers_and_is_hit(outlined, [60, 60], &line, &rounded(0.0, radius));
    }
}

#[test]
fn ellipses_from_round_to_thin() {
    for height in [60, 33, 7] {
        let radii = [30.0, height as f32 / 2.0];
        let outline = through(curve(radii, radii, 0.0, 360.0), true);
        assert_covers(
            |smooth| Ellipse::new(WHITE).antialias(smooth),
            [60, height],
            &outline,
        );
    }
}

#[test]
fn arcs_with_either_cap_either_way_round() {
    for (start, sweep) in [
        (10.0, 70.0),
        (-135.0, 270.0),
        (200.0, -190.0),
        (45.0, 360.0),
    ] {
        for cap in [LineCap::Butt, LineCap::Round] {
            let arc = Arc::new(9.0, WHITE)
                .angles(start, sweep)
                .round_caps(cap == LineCap::Round);
            let middle = through(curve([30.0; 2], [25.5; 2], start, sweep), sweep == 360.0);
            let outline = widened(&middle, 9.0, cap);
            assert_covers(|smooth| arc.clone().antialias(smooth), [60, 60], &outline);
        }
    }
}

#[test]
fn slices_and_discs() {
    for value in [0.3, 0.8, 1.0] {
        let rim = curve([30.0; 2], [30.0; 2], 0.0, value * 360.0);
        let slice = |smooth| Arc::new(99.0, WHITE).value(value).antialias(smooth);
        assert_covers(slice, [60, 60], &through(rim.chain([[30.0; 2]]), true));
    }
}

#[test]
fn lines_thick_and_thin() {
    for width in [0.5, 1.0, 6.0] {
        let line = |smooth| Polyline::new(ZIGZAG, width, WHITE).antialias(smooth);
        assert_covers(
            line,
            [60, 60],
            &widened(&through(ZIGZAG, false), width, LineCap::Round),
        );
    }
}

#[test]
fn polygons_and_areas() {
    let star = (0..5).map(|at| {
        curve([30.0; 2], [29.0; 2], at as f32 * 144.0, 0.0)
            .next()
            .unwrap()
    });
    let polygon = |smooth| Polygon::new(star.clone(), WHITE).antialias(smooth);
    assert_covers(polygon, [60, 60], &through(star.clone(), true));
    let chart = |smooth| {
        Polyline::new(ZIGZAG, 0.0, WHITE)
            .area(57.5, WHITE)
            .antialias(smooth)
    };
    let outline = ZIGZAG.into_iter().chain([[56.0, 57.5], [4.0, 57.5]]);
    assert_covers(chart, [60, 60], &through(outline, true));
}

#[test]
fn a_shadow_is_near_a_gaussian_blur_of_half_its_radius() {
    for (radius, blur) in [(0.0, 8.0), (12.0, 4.0), (12.0, 14.0), (30.0, 10.0)] {
        let sharp = reference(&rounded(0.0, radius), [60, 60], WARPS[0]);
        let weights: Vec<f32> = (-29..30)
            .map(|at| (-2.0 * (at as f32 / blur).powi(2)).exp())
            .collect();
        let (total, side) = (weights.iter().sum::<f32>(), SIDE as i32);
        let pass = |values: Vec<f32>, step: i32| -> Vec<f32> {
            let at = |index: i32| values.get(index as usize).copied().unwrap_or(0.0);
            let blurred = |index| {
                (-29..)
                    .zip(&weights)
                    .map(|(by, w)| w * at(index + by * step))
                    .sum::<f32>()
            };
            (0..side * side)
                .map(|index| blurred(index) / total)
                .collect()
        };
        let expected = pass(pass(sharp.into_iter().map(f32::from).collect(), 1), side);
        let card = RoundedRect::new(Paint::NONE)
            .radius(radius)
            .shadow(Shadow::new(WHITE, blur));
        // A full turn less a hair is drawn without the shared masks.
        for degrees in [0.0, 359.99] {
            let own = drawn(
                [SIDE; 2],
                card.clone().at([30, 30]).size([60, 60]).rotation(degrees),
            );
            let errors = alphas(&own)
                .zip(&expected)
                .map(|(own, due)| (f32::from(own) - due).abs());
            let worst = errors.fold(0.0, f32::max);
            assert!(worst <= 20.0, "radius {radius}, blur {blur}: {worst}");
        }
    }
}

#[test]
fn an_opaque_border_leaves_neither_fringe_nor_gap() {
    let plain = RoundedRect::new(Color::RED).radius(14.0);
    for (degrees, scale) in WARPS {
        let [plain, bordered] =
            [plain.clone(), plain.clone().border(1.5, Color::BLUE)].map(|card| {
                drawn(
                    [SIDE; 2],
                    card.at([30, 30])
                        .size([60, 45])
                        .rotation(degrees)
                        .scale_xy(scale),
                )
            });
        for (point, (own, due)) in points(plain.bounds()).zip(alphas(&bordered).zip(alphas(&plain)))
        {
            assert!(own.abs_diff(due) <= 1, "{own}, not {due}, at {point:?}");
            assert!(
                due > 128 || bordered.color_at(point).unwrap().r == 0,
                "{point:?}"
            );
        }
    }
}
