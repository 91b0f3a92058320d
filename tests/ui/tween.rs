use std::time::Duration;

use repaint::prelude::*;
use repaint::shape::{Arc, Polyline, RoundedRect};
use repaint::ui::{Easing, Item, Kind, Layout, Number, Property, Tween, UiEvent};

use crate::kiosk::{Kiosk, ms};

fn dot() -> (Kiosk, Id<Color>) {
    let mut k = Kiosk::new();
    let dot = k.scene.add(k.root, Color::RED.size([10, 10]));
    (k, dot)
}

/// Starts it now, at an even speed, over 100 ms.
fn start(k: &mut Kiosk, node: impl Into<NodeId>, tween: Tween) {
    assert!(k.ui.tween(&mut k.scene, node, tween.millis(100).easing(Easing::Linear)));
    k.send(&[]);
}

fn x_after(k: &mut Kiosk, dot: Id<Color>, millis: u64) -> f32 {
    k.after(millis);
    k.properties(dot).position().x
}

#[test]
fn every_property_is_half_way_at_half_time() {
    let (mut k, dot) = dot();
    let tweens = [
        Tween::position([100, 50]),
        Tween::size([30, 50]),
        Tween::opacity(0.5),
        Tween::rotation(90.0),
        Tween::scale(3.0),
    ];
    tweens
        .into_iter()
        .for_each(|tween| start(&mut k, dot, tween));
    start(&mut k, dot, Tween::color(Color::BLUE));
    let (root, gauge) = (
        k.root,
        k.scene.add(k.root, Arc::new(4.0, Color::RED).value(0.0)),
    );
    start(&mut k, root, Tween::scroll([0, 40]));
    start(&mut k, gauge, Tween::number(Number::GAUGE, 0.5));
    assert_eq!((k.after(50), k.settle()), (vec![], Flow::Render));
    let half = k.properties(dot);
    assert_eq!(
        (half.position(), half.size(), half.scale()),
        (Vec2::new(50.0, 25.0), Some([20, 30]), Vec2::splat(2.0))
    );
    assert_eq!((half.opacity(), half.rotation()), (0.75, 45.0));
    assert_eq!(k.scene.get(dot), Some(&Color::rgb(128, 0, 128)));
    assert_eq!(
        (k.offset(root), k.scene.get(gauge).unwrap().filled()),
        ([0.0, 20.0], 0.25)
    );
    assert_eq!(
        (k.after(50).len(), k.settle(), k.ui.work().records),
        (8, Flow::Rest, 0)
    );
    assert_eq!(k.scene.get(dot), Some(&Color::BLUE));
}

#[test]
fn a_delay_is_slept_through_at_the_starting_value() {
    let (mut k, dot) = dot();
    start(
        &mut k,
        dot,
        Tween::position([100, 0]).from([20, 0]).delay(ms(500)),
    );
    assert_eq!(k.settle(), Flow::RestUntil(k.now + ms(500)));
    assert_eq!(
        [400, 150].map(|millis| x_after(&mut k, dot, millis)),
        [20.0, 60.0]
    );
}

#[test]
fn a_tween_after_a_long_rest_starts_from_its_beginning() {
    let (mut k, dot) = dot();
    k.send(&[]);
    k.now += Duration::from_secs(86_400 * 90);
    start(&mut k, dot, Tween::position([100, 0]));
    assert_eq!(x_after(&mut k, dot, 25), 25.0);
}

#[test]
fn it_repeats_and_goes_back_and_forth() {
    let (mut k, dot) = dot();
    start(&mut k, dot, Tween::position([100, 0]).repeat(2));
    assert_eq!(
        [75, 50, 500].map(|millis| x_after(&mut k, dot, millis)),
        [75.0, 25.0, 100.0]
    );
    start(
        &mut k,
        dot,
        Tween::position([0, 0]).repeat(2).back_and_forth(),
    );
    assert_eq!(
        [25, 100, 100, 150].map(|millis| x_after(&mut k, dot, millis)),
        [75.0, 25.0, 75.0, 75.0]
    );
    assert_eq!(
        k.after(25),
        [UiEvent {
            node: dot.into(),
            kind: Kind::TweenFinished(Property::Position)
        }]
    );
    assert_eq!(k.properties(dot).position().x, 100.0);
}

#[test]
fn a_new_tween_carries_on_from_where_the_old_one_was() {
    let (mut k, dot) = dot();
    start(&mut k, dot, Tween::position([100, 0]));
    k.after(50);
    start(&mut k, dot, Tween::position([10, 0]));
    assert_eq!(x_after(&mut k, dot, 50), 30.0);
    assert_eq!(k.run_down().0.len(), 1);
}

#[test]
fn a_direct_set_takes_over_from_that_property_alone() {
    let (mut k, dot) = dot();
    start(&mut k, dot, Tween::position([100, 0]));
    start(&mut k, dot, Tween::opacity(0.0));
    k.after(50);
    k.scene.edit(dot).set_position([7, 0]);
    let kinds: Vec<_> = k.run_down().0.into_iter().map(|event| event.kind).collect();
    assert_eq!(kinds, [Kind::TweenFinished(Property::Opacity)]);
    assert_eq!(
        (k.properties(dot).position().x, k.properties(dot).opacity()),
        (7.0, 0.0)
    );
}

#[test]
fn neighbours_make_room_for_a_size_but_not_for_an_offset() {
    let mut k = Kiosk::new();
    k.ui.set_layout(&mut k.scene, k.root, Layout::column());
    let [first, second] = [0; 2].map(|_| {
        k.ui.add(&mut k.scene, k.root, Color::RED, Item::new().height(40))
    });
    start(&mut k, first, Tween::new(Property::Height, 0.0));
    start(&mut k, second, Tween::offset([0, 0]).from([200, 0]));
    k.after(50);
    assert_eq!(
        [k.area(first), k.area(second)],
        [[0, 0, 400, 20], [100, 20, 400, 40]]
    );
    assert_eq!((k.after(50).len(), k.area(second)), (2, [0, 0, 400, 40]));
    start(&mut k, second, Tween::position([30, 60]));
    k.run_down();
    assert_eq!(k.area(second), [30, 60, 400, 40]);
}

#[test]
fn a_fade_from_clear_keeps_its_hue() {
    let mut k = Kiosk::new();
    let card = k.scene.add(k.root, RoundedRect::new(Color::TRANSPARENT));
    start(&mut k, card, Tween::color(Color::WHITE));
    k.after(50);
    assert_eq!(
        *k.scene.get(card).unwrap().fill_paint(),
        Color::WHITE.with_alpha(128).into()
    );
    assert!(!k.ui.tween(&mut k.scene, k.root, Tween::color(Color::RED)));
}

#[test]
fn a_line_changes_colour_and_keeps_its_width() {
    let mut k = Kiosk::new();
    let line = k
        .scene
        .add(k.root, Polyline::line([0, 0], [9, 9], 3.0, Color::RED));
    start(&mut k, line, Tween::color(Color::BLUE));
    k.run_down();
    assert_eq!(
        k.scene.get(line).unwrap().stroke_style(),
        (3.0, &Color::BLUE.into())
    );
}

#[test]
fn an_endless_tween_sleeps_while_it_is_hidden() {
    let (mut k, dot) = dot();
    let page = k.scene.add(k.root, Compound::new().visible(false));
    k.scene.move_to(dot, page).unwrap();
    start(&mut k, dot, Tween::position([100, 0]).forever());
    assert_eq!(k.settle(), Flow::Rest);
    k.scene.edit(page).set_visible(true);
    assert_eq!(k.settle(), Flow::Render);
    assert_eq!(x_after(&mut k, dot, 1025), 25.0);
}

#[test]
fn a_blink_wakes_only_to_blink() {
    let (mut k, dot) = dot();
    k.ui.tween(
        &mut k.scene,
        dot,
        Tween::opacity(0.0)
            .millis(1000)
            .easing(Easing::Step)
            .repeat(3),
    );
    assert_eq!(k.run_down().1, 7);
}

#[test]
fn easings_run_from_zero_to_one_without_jumps() {
    for easing in [
        Easing::Linear,
        Easing::In,
        Easing::Out,
        Easing::InOut,
        Easing::Back,
        Easing::Bounce,
        Easing::Elastic,
    ] {
        let values: Vec<f32> = (0..=1000)
            .map(|step| easing.at(step as f32 / 1000.0))
            .collect();
        assert_eq!([values[0], values[1000]], [0.0, 1.0]);
        assert!(
            values
                .windows(2)
                .all(|pair| (pair[1] - pair[0]).abs() < 0.02),
            "{easing:?}"
        );
        let overshoots = values.iter().any(|&value| value > 1.05);
        assert_eq!(
            overshoots,
            matches!(easing, Easing::Back | Easing::Elastic),
            "{easing:?}"
        );
    }
}

#[test]
fn extreme_times_and_values_end_or_sleep() {
    let (mut k, dot) = dot();
    k.ui.tween(
        &mut k.scene,
        dot,
        Tween::rotation(f32::NAN).millis(0).forever(),
    );
    k.ui.tween(
        &mut k.scene,
        dot,
        Tween::size([f32::INFINITY; 2]).from(f32::NEG_INFINITY),
    );
    assert_eq!(k.run_down().0.len(), 2);
    k.ui.tween(
        &mut k.scene,
        dot,
        Tween::opacity(0.0)
            .delay(Duration::MAX)
            .duration(Duration::MAX),
    );
    k.send(&[]);
    assert_eq!(k.settle(), Flow::RestUntil(Duration::MAX));
}
