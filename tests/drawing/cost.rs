//! Shapes repaint only what differs, and cost only what shows.

use fastrand::Rng;
use repaint::prelude::*;
use repaint::shape::{Arc, Ellipse, Gradient, NineSlice, Polygon, Polyline, RoundedRect, Shadow};

use crate::screen::{Screen, area_of, points};
use crate::{alphas, drawn};

fn blank() -> Scene {
    Scene::new([400, 300], Color::hex(0x203040))
}

fn card() -> RoundedRect {
    let shadow = Shadow::new(Color::BLACK.with_alpha(120), 9.0).offset([0, 4]);
    RoundedRect::new(Color::WHITE)
        .radius(12.0)
        .border(1.0, Color::BLUE)
        .shadow(shadow)
}

#[test]
fn a_gauge_repaints_only_between_its_old_and_new_value() {
    for round in [false, true] {
        let gauge = Arc::new(16.0, Color::GREEN.with_alpha(200)).track(Color::BLUE);
        let mut scene = blank();
        let gauge = scene.add(
            scene.root(),
            gauge.round_caps(round).value(0.0).size([280, 280]),
        );
        let mut screen = Screen::new(scene);
        for percent in (1..=100).chain((0..100).rev()) {
            let (_, stats) =
                screen.step(|scene| scene.edit(gauge).set_value(percent as f32 / 100.0));
            assert!((1..900).contains(&stats.painted), "{percent}: {stats:?}");
        }
    }
}

#[test]
fn a_chart_that_gains_or_moves_a_point_repaints_only_there() {
    let mut rng = Rng::with_seed(3);
    let mut heights: Vec<[i32; 2]> = (0..150).map(|x| [x * 2, rng.i32(100..140)]).collect();
    let fade = Gradient::linear(180.0, [(0.0, Color::RED), (1.0, Color::TRANSPARENT)]);
    let chart = Polyline::new(heights.clone(), 2.0, Color::RED).area(200.0, fade);
    let mut scene = blank();
    let chart = scene.add(scene.root(), chart.size([400, 200]));
    let mut screen = Screen::new(scene);
    let (sections, _) = screen.step(|scene| scene.edit(chart).push_point([300, 120]));
    assert!((1..=6 * 103).contains(&area_of(&sections)), "{sections:?}");
    heights.push([300, 120]);
    heights[70][1] = 99;
    let (sections, _) = screen.step(|scene| scene.edit(chart).set_points(&heights));
    assert!((1..=8 * 104).contains(&area_of(&sections)), "{sections:?}");
}

#[test]
fn partial_changes_are_exact_under_any_warp() {
    for seed in 0..60 {
        let (mut rng, mut scene) = (Rng::with_seed(seed), Scene::new([120, 120], Color::BLACK));
        let scale = [[1.0, 1.0], [1.7, 1.7], [0.3, 0.3], [2.5, 0.6]][seed as usize % 4];
        let turn = if seed % 8 < 4 { 0.0 } else { rng.f32() * 360.0 };
        let group = Compound::new()
            .at([30, 30])
            .size([60, 60])
            .scale_xy(scale)
            .rotation(turn);
        let group = scene.add(scene.root(), group);
        let (color, smooth) = (Color::hex(0x80c0f0).with_alpha(150), seed % 5 > 0);
        let arc = Arc::new(rng.f32() * 35.0, color)
            .round_caps(rng.bool())
            .antialias(smooth);
        let arc = scene.add(group, arc.size([60, 60]));
        let line = Polyline::new([[0, 0]], 1.5, color)
            .area(40.0, color)
            .antialias(smooth);
        let line = scene.add(group, line);
        let polygon = scene.add(group, Polygon::new([[0, 0]], color).antialias(smooth));
        let (mut screen, mut path) = (Screen::new(scene), Vec::new());
        for _ in 0..40 {
            let start = rng.usize(..=path.len());
            let end = path.len().min(start + rng.usize(..2));
            let x = start as f32 * 2.0;
            path.splice(
                start..end,
                (0..rng.u8(..3)).map(|_| [x + rng.f32() * 4.0, rng.f32() * 60.0]),
            );
            screen.step(|scene| match rng.u8(..4) {
                0 => scene.edit(arc).set_value(rng.f32() * 1.4 - 0.2),
                1 => scene
                    .edit(arc)
                    .set_angles(rng.i8(..).into(), rng.f32() * 900.0 - 450.0),
                2 => scene.edit(line).set_points(&path),
                _ => scene.edit(polygon).set_points(&path),
            });
        }
    }
}

#[test]
fn equal_values_are_no_change() {
    let (mut scene, picture) = (blank(), Picture::from_fn([9, 9], |_, _| Color::RED));
    let ramp = || Gradient::linear(90.0, [(0.0, Color::RED), (1.0, Color::BLUE)]);
    let (root, corners) = (scene.root(), [[0, 0], [30, 5], [9, 40]]);
    let card = scene.add(root, card().fill(ramp()).size([50, 50]));
    let gauge = scene.add(root, Arc::new(4.0, Color::RED).value(2.0).size([50, 50]));
    let polygon = scene.add(root, Polygon::new(corners, Color::RED));
    let panel = scene.add(root, NineSlice::new(&picture, [2; 4]));
    let mut screen = Screen::new(scene);
    let scene = screen.scene();
    scene.edit(card).set_fill(ramp());
    scene.edit(card).set_radius(12.0);
    scene.edit(card).set_border(1.0, Color::BLUE);
    scene.edit(gauge).set_value(1.0);
    scene.edit(gauge).set_angles(360.0, 999.0);
    scene.edit(polygon).set_points(&corners);
    scene
        .edit(polygon)
        .replace(Polygon::new(corners, Color::RED));
    scene.edit(panel).set_picture(&picture);
    scene.edit(panel).replace(NineSlice::new(&picture, [2; 4]));
    assert!(!scene.has_changes());
}

#[test]
fn a_card_hides_what_changes_behind_it_and_keeps_its_shadow_whole() {
    let mut scene = blank();
    let hidden = scene.add(scene.root(), Color::RED.at([60, 60]).size([150, 70]));
    let beside = scene.add(scene.root(), Color::RED.at([100, 153]).size([4, 4]));
    scene.add(scene.root(), card().at([40, 40]).size([200, 110]));
    let mut screen = Screen::new(scene);
    assert_eq!(
        screen
            .step(|scene| scene.edit(hidden).set_color(Color::GREEN))
            .0,
        []
    );
    let (sections, _) = screen.step(|scene| scene.edit(beside).set_visible(false));
    assert_eq!(sections, [Rect::new(100, 153, 4, 4)]);
    assert_eq!(screen.color_at([101, 154]), screen.color_at([121, 154]));
    assert_ne!(screen.color_at([101, 154]), screen.scene().background());
}

#[test]
fn what_is_said_to_be_opaque_is() {
    fn check(shape: impl Component + Clone, size: [u32; 2]) {
        let picture = drawn(size, shape.clone().size(size));
        let is_opaque = |point| picture.color_at(point).unwrap().a == 255;
        assert!(points(shape.opaque(size)).all(is_opaque), "{size:?}");
    }
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let (size, width) = ([rng.u32(1..70), rng.u32(1..70)], rng.f32() * 4.0);
        let color = Color::RED.with_alpha(if rng.bool() { 255 } else { 90 });
        let card = card().radius(rng.f32() * 30.0).shadow(None);
        check(card.border(width, color), size);
        check(Ellipse::new(Color::WHITE).border(width, color), size);
    }
}

#[test]
fn shapes_millions_of_pixels_wide_draw_the_part_that_shows() {
    const HUGE: i32 = 16_000_000;
    // Each has its top edge across the middle of the view.
    let place = [50 - HUGE / 2, 50];
    let (white, size, half) = (Color::WHITE, [HUGE; 2], HUGE / 2);
    let diamond = [[0, 0], [HUGE, 0], [half, HUGE]];
    for picture in [
        drawn(
            [100; 2],
            RoundedRect::new(white).radius(9.0).at(place).size(size),
        ),
        drawn(
            [100; 2],
            RoundedRect::new(white).radius(1e9).at(place).size(size),
        ),
        drawn([100; 2], Ellipse::new(white).at(place).size([HUGE, half])),
        drawn(
            [100; 2],
            Arc::new(1e6, white)
                .angles(-40.0, 90.0)
                .at(place)
                .size(size),
        ),
        drawn([100; 2], Polygon::new(diamond, white).at(place)),
        drawn(
            [100; 2],
            Polyline::line([0, half / 2], [HUGE, half / 2], 8e6, white).at(place),
        ),
    ] {
        let expected = (0..100 * 100).map(|index| if index < 5000 { 0 } else { 255 });
        assert!(alphas(&picture).eq(expected));
    }
    let shadow = Shadow::new(white, 1e6);
    let haze = drawn(
        [100; 2],
        card().shadow(shadow).at([place[0], 200]).size(size),
    );
    assert!(alphas(&haze).all(|alpha| alpha.abs_diff(128) <= 1));
}

#[test]
fn absurd_numbers_give_a_defined_picture() {
    let odd = [
        f32::NAN,
        f32::INFINITY,
        -f32::INFINITY,
        -1.0,
        0.0,
        1e-30,
        7.0,
        1e30,
    ];
    let mut rng = Rng::with_seed(9);
    for _ in 0..300 {
        let mut any = || odd[rng.usize(..odd.len())];
        let mut scene = Scene::new([40, 40], Color::BLACK);
        let group = Compound::new().rotation(any()).scale(any().max(0.5));
        let group = scene.add(scene.root(), group);
        let stops = [(any(), Color::RED), (any(), Color::BLUE)];
        let paint = Gradient::radial([any(), any()], any(), stops);
        let shadow = Shadow::new(Color::RED, any())
            .offset([any(), any()])
            .spread(any());
        let card = card()
            .radius(any())
            .border(any(), Gradient::linear(any(), stops));
        scene.add(group, card.shadow(shadow).size([any(), any()]));
        scene.add(group, Ellipse::new(paint.clone()).size([any(), any()]));
        let arc = Arc::new(any(), Color::RED).angles(any(), any());
        let arc = scene.add(group, arc.size([any(), any()]));
        let path = [0; 4].map(|_| [any(), any()]);
        let line = scene.add(
            group,
            Polyline::new(path, any(), paint).area(any(), Color::GREEN),
        );
        scene.add(group, Polygon::new(path, Color::YELLOW));
        Screen::new(scene).step(|scene| {
            scene.edit(arc).set_value(any());
            scene.edit(line).push_point([any(), any()]);
        });
    }
}

#[test]
fn an_updated_picture_reaches_nine_slices_and_diffused_images_in_place() {
    use repaint::transform::{Diffused, Quantizer};
    let mut picture = Picture::from_fn([12, 12], |_, _| Color::BLACK);
    let mut scene = blank();
    scene.add(
        scene.root(),
        NineSlice::new(&picture, [2; 4]).size([40, 40]),
    );
    let diffused = Diffused::new(Image::new(&picture), Quantizer::mono());
    scene.add(scene.root(), diffused.at([100, 0]));
    let (mut screen, address) = (Screen::new(scene), picture.pixels().as_ptr());
    screen.step(|scene| {
        scene.update_picture(&mut picture, [2, 2, 8, 8], |_, row| {
            row.fill(Color::WHITE.to_pixel())
        })
    });
    let shown = [[20, 20], [105, 5]].map(|point| screen.color_at(point));
    assert_eq!(
        (shown, picture.pixels().as_ptr()),
        ([Color::WHITE; 2], address)
    );
}

#[test]
fn an_updated_sheet_reaches_tile_maps_and_may_open_gaps_in_them() {
    let mut sheet = Picture::from_fn([4, 4], |_, _| Color::RED);
    let mut scene = blank();
    scene.add(scene.root(), Color::BLUE.size([8, 4]));
    scene.add(
        scene.root(),
        TileMap::new(&sheet, [4, 4], [2, 1]).tiles(|_, _| Tile::new(0)),
    );
    let mut screen = Screen::new(scene);
    screen.step(|scene| scene.update_picture(&mut sheet, [0, 0, 2, 4], |_, row| row.fill(0)));
    let shown = [[0, 0], [3, 0], [5, 0]].map(|point| screen.color_at(point));
    assert_eq!(shown, [Color::BLUE, Color::RED, Color::BLUE]);
}

#[test]
fn a_chart_fills_from_the_left_at_the_cost_of_one_edge_and_then_drops_the_oldest() {
    let mut scene = blank();
    let chart = repaint::shape::Chart::new(4.0, Color::RED)
        .capacity(5)
        .range(0.0..=10.0);
    let chart = scene.add(scene.root(), chart.values([0.0, 10.0]).size([204, 104]));
    let mut screen = Screen::new(scene);
    let is_on_line = |screen: &Screen, point| screen.color_at(point) == Color::RED;
    assert!(is_on_line(&screen, [2, 102]) && is_on_line(&screen, [52, 2]));
    let (sections, _) = screen.step(|scene| scene.edit(chart).push(5.0));
    assert!(is_on_line(&screen, [102, 52]) && area_of(&sections) < 60 * 60);
    screen.step(|scene| {
        [1.0, 2.0, 99.0]
            .into_iter()
            .for_each(|value| scene.edit(chart).push(value))
    });
    assert!(is_on_line(&screen, [2, 2]) && is_on_line(&screen, [202, 2]));
    let (sections, _) =
        screen.step(|scene| scene.edit(chart).set_values([10.0, 5.0, 1.0, 2.0, 99.0]));
    assert_eq!(sections, []);
    screen.step(|scene| {
        scene.edit(chart).set_range(None);
        scene.edit(chart).set_values([7.0, 7.0]);
    });
    assert!(is_on_line(&screen, [30, 52]));
}

#[test]
fn a_chart_with_many_values_to_a_pixel_keeps_its_spikes_and_its_ends() {
    let value = |index| match index {
        4_003 => 10.0,
        12_001 => 0.0,
        _ => 5.0,
    };
    let mut scene = blank();
    let chart = repaint::shape::Chart::new(4.0, Color::RED).values((0..16_000).map(value));
    scene.add(scene.root(), chart.size([204, 104]));
    let screen = Screen::new(scene);
    let is_on_line = |point| screen.color_at(point) == Color::RED;
    assert!(
        [[52, 2], [152, 102], [1, 52], [202, 52]]
            .into_iter()
            .all(is_on_line)
    );
    assert!(![[52, 102], [152, 2], [100, 20]].into_iter().any(is_on_line));
}
