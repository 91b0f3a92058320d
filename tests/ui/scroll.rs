use repaint::Action;
use repaint::prelude::*;
use repaint::ui::{Item, Kind, Layout, Scroll, Tween};

use crate::kiosk::{Kiosk, PRESS, RELEASE, names, on, pointer};

/// Buttons of 50 in a list of 400 by 300.
fn list(rows: usize, scroll: Scroll) -> (Kiosk, Id<Compound>, Vec<Id<Compound>>) {
    let mut k = Kiosk::new();
    let list =
        k.ui.add_layout(&mut k.scene, k.root, Layout::column(), Item::fill());
    k.ui.set_scroll(&mut k.scene, list, scroll);
    let rows = (0..rows)
        .map(|_| {
            k.ui.add_button(&mut k.scene, list, "Row", Item::new().height(50))
        })
        .collect();
    k.settle();
    (k, list, rows)
}

/// Up by 100, at 1,250 pixels a second, without letting go.
fn stroke(k: &mut Kiosk) {
    k.finger(PRESS, [100, 220]);
    for y in [200, 180, 160, 140, 120] {
        k.finger(Action::Move, [100, y]);
    }
}

fn wheel(notches: f32) -> Event {
    Event::Wheel {
        position: Vec2::splat(20.0),
        delta: Vec2::new(0.0, notches),
    }
}

#[test]
fn a_drag_cancels_the_button_and_the_list_follows_the_finger() {
    let (mut k, list, rows) = list(40, Scroll::vertical());
    let before = k.picture();
    assert_eq!(names(&k.finger(PRESS, [100, 120])), on(rows[2], &["Press"]));
    let events = k.finger(Action::Move, [100, 90]);
    assert_eq!(
        names(&events),
        [on(rows[2], &["Cancel"]), on(list, &["Scrolled"])].concat()
    );
    assert_eq!(events[1].kind, Kind::Scrolled(Vec2::new(0.0, 30.0)));
    k.finger(Action::Move, [100, 290]);
    k.after(300);
    assert_eq!(
        (k.finger(RELEASE, [100, 290]), k.settle()),
        (vec![], Flow::Rest)
    );
    assert!(k.picture().pixels() == before.pixels());
}

#[test]
fn a_slip_or_a_list_that_fits_still_taps() {
    for (count, to) in [(40, 115), (5, 103)] {
        let (mut k, _, rows) = list(count, Scroll::vertical());
        k.finger(PRESS, [100, 120]);
        assert!(k.finger(RELEASE, [100, to]).last().unwrap().is_tap(rows[2]));
    }
}

#[test]
fn a_stroke_coasts_on_at_its_speed_and_slows_to_rest() {
    let (mut k, list, _) = list(40, Scroll::vertical());
    stroke(&mut k);
    k.send(&[pointer(1, RELEASE, [100, 120])]);
    let offsets = [0, 16, 16].map(|millis| {
        k.after(millis);
        k.offset(list)[1]
    });
    let steps = [offsets[1] - offsets[0], offsets[2] - offsets[1]];
    assert!(
        offsets[0] == 100.0 && (19.0..=20.0).contains(&steps[0]) && steps[1] < steps[0],
        "{offsets:?}"
    );
    let (events, _) = k.run_down();
    assert!(
        events
            .iter()
            .all(|event| matches!(event.kind, Kind::Scrolled(_)))
    );
    assert!((400.0..600.0).contains(&k.offset(list)[1]));
}

#[test]
fn coasting_ends_at_the_end_and_can_be_turned_off() {
    for (scroll, end) in [
        (Scroll::vertical(), 200.0),
        (Scroll::vertical().momentum(false), 100.0),
    ] {
        let (mut k, list, _) = list(10, scroll);
        stroke(&mut k);
        k.finger(RELEASE, [100, 120]);
        k.run_down();
        assert_eq!(k.offset(list), [0.0, end]);
    }
}

#[test]
fn a_finger_that_stops_a_list_taps_nothing() {
    let (mut k, _, _) = list(40, Scroll::vertical());
    stroke(&mut k);
    k.finger(RELEASE, [100, 120]);
    k.after(50);
    assert_eq!((k.tap([100, 100]), k.settle()), (vec![], Flow::Rest));
    assert_eq!(k.tap([100, 100]).len(), 3);
}

#[test]
fn nested_lists_share_wheels_and_drags() {
    let (mut k, outer, rows) = list(40, Scroll::vertical());
    let inner = k.scene.add(outer, Compound::new().size([0, 100]));
    k.scene.add(inner, Color::RED.size([430, 100]));
    k.scene.move_before(inner, rows[0]).unwrap();
    k.ui.set_scroll(&mut k.scene, inner, Scroll::horizontal().momentum(false));
    k.send(&[wheel(1.0), wheel(0.5)]);
    assert_eq!(
        [k.offset(inner), k.offset(outer)],
        [[30.0, 0.0], [0.0, 28.0]]
    );
    k.send(&[pointer(1, PRESS, [50, 50]), pointer(1, RELEASE, [70, 45])]);
    k.send(&[pointer(1, PRESS, [50, 50]), pointer(1, RELEASE, [55, 30])]);
    assert_eq!(
        [k.offset(inner), k.offset(outer)],
        [[10.0, 0.0], [0.0, 48.0]]
    );
}

#[test]
fn the_offset_and_the_thumb_follow_the_content() {
    let (mut k, list, rows) = list(12, Scroll::vertical());
    let thumb = k.scene.add(k.root, Color::WHITE.at([396, 0]).size([4, 0]));
    k.ui.set_scroll(&mut k.scene, list, Scroll::vertical().thumb(thumb));
    assert_eq!(k.area(thumb), [396, 0, 4, 150]);
    k.ui.tween(&mut k.scene, list, Tween::scroll([0, 1_000_000]));
    assert_eq!(names(&k.run_down().0).pop(), on(list, &["Scrolled"]).pop());
    assert_eq!(
        (k.offset(list), k.area(thumb)),
        ([0.0, 300.0], [396, 150, 4, 150])
    );
    rows[4..]
        .iter()
        .for_each(|&row| k.scene.remove(row).unwrap());
    k.settle();
    assert_eq!(
        (k.offset(list), k.properties(thumb).is_visible()),
        ([0.0; 2], false)
    );
}

#[test]
fn a_list_without_layout_reaches_as_far_as_its_children() {
    let mut k = Kiosk::new();
    let list = k.scene.add(k.root, Compound::new().size([100, 100]));
    let [_, far] = [150, 300].map(|y| k.scene.add(list, Color::RED.at([0, y]).size([50, 50])));
    k.ui.set_scroll(&mut k.scene, list, Scroll::vertical());
    k.send(&[wheel(100.0)]);
    assert_eq!(k.offset(list), [0.0, 250.0]);
    k.scene.edit(far).set_position([0, 0]);
    k.settle();
    assert_eq!(k.offset(list), [0.0, 100.0]);
}
