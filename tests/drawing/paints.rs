//! Gradients and nine-slice pictures put the right colour in each place.

use repaint::prelude::*;
use repaint::shape::{Gradient, NineSlice, RoundedRect};

use crate::screen::points;
use crate::{alphas, drawn};

const RAMP: [(f32, Color); 2] = [(0.0, Color::BLACK), (1.0, Color::WHITE)];

#[track_caller]
fn assert_shades(gradient: Gradient, place: impl Fn(Vec2) -> f32) {
    let picture = drawn([200, 100], RoundedRect::new(gradient).size([200, 100]));
    for [x, y] in points(picture.bounds()) {
        let due = place(Vec2::new(x as f32, y as f32) + 0.5).min(1.0) * 255.0;
        let own = picture.color_at([x, y]).unwrap();
        assert!(
            (f32::from(own.g) - due).abs() < 0.7,
            "{own} at {x}, {y}, not {due}"
        );
    }
}

#[test]
fn gradients_span_the_node_as_in_css() {
    assert_shades(Gradient::linear(90.0, RAMP), |at| at.x / 200.0);
    assert_shades(Gradient::linear(180.0, RAMP), |at| at.y / 100.0);
    assert_shades(Gradient::linear(0.0, RAMP), |at| 1.0 - at.y / 100.0);
    assert_shades(Gradient::linear(135.0, RAMP), |at| (at.x + at.y) / 300.0);
    let radial = Gradient::radial([0.25, 0.5], 0.5, RAMP);
    assert_shades(radial, |at| ((at - 50.0) / Vec2::new(100.0, 50.0)).length());
}

#[test]
fn stops_make_hard_edges_fade_without_greying_and_may_be_few() {
    let strip = |stops: &[(f32, Color)]| {
        let gradient = Gradient::linear(90.0, stops.iter().copied());
        let picture = drawn([10, 1], RoundedRect::new(gradient).size([10, 1]));
        [0, 4, 5, 9].map(|x| picture.color_at([x, 0]).unwrap())
    };
    let [red, blue, clear] = [Color::RED, Color::BLUE, Color::TRANSPARENT];
    assert_eq!(strip(&[(0.5, red), (0.2, blue)]), [red, red, blue, blue]);
    assert_eq!(strip(&[(0.0, red), (1.0, clear)])[2], red.with_alpha(115));
    assert_eq!(strip(&[(f32::NAN, red)]), [red; 4]);
    assert_eq!(strip(&[]), [clear; 4]);
}

fn numbered() -> Picture {
    Picture::from_fn([7, 6], |x, y| Color::rgb(x as u8, y as u8, 0))
}

#[test]
fn a_nine_slice_keeps_its_corners_and_stretches_the_rest() {
    let panel = NineSlice::new(&numbered(), [1, 2, 3, 3]).filter(Filter::Nearest);
    let read = |size: [u32; 2]| {
        let picture = drawn(size, panel.clone().size(size));
        let across = (0..size[0] as i32).map(|x| picture.color_at([x, 0]).unwrap().r);
        let down = (0..size[1] as i32).map(|y| picture.color_at([0, y]).unwrap().g);
        (across.collect::<Vec<_>>(), down.collect::<Vec<_>>())
    };
    assert_eq!(
        read([9, 8]),
        (
            vec![0, 1, 2, 3, 3, 4, 4, 5, 6],
            vec![0, 1, 1, 2, 2, 3, 4, 5]
        )
    );
    assert_eq!(read([5, 4]), (vec![0, 1, 2, 5, 6], vec![0, 3, 4, 5]));
}

#[test]
fn a_nine_slice_shows_no_seams_when_turned_or_cut_too_deep() {
    for insets in [[2; 4], [u32::MAX; 4], [0; 4]] {
        let panel = NineSlice::new(&numbered(), insets)
            .at([-10, -10])
            .size([50, 50]);
        let picture = drawn([30, 30], panel.rotation(20.0).scale(0.93));
        assert!(alphas(&picture).all(|alpha| alpha == 255), "{insets:?}");
    }
}
