use repaint::Action;
use repaint::prelude::*;
use repaint::ui::{Item, Kind, Layout, Listen, Phase};

use crate::kiosk::{Kiosk, PRESS, RELEASE, names, on, pointer};

const TAP: &[&str] = &["Press", "Release", "Tap"];

/// A square of 100 that holds nothing but listens.
fn pad(k: &mut Kiosk, parent: Id<Compound>, at: [i32; 2], listen: Listen) -> Id<Compound> {
    let pad = k.scene.add(parent, Compound::new().at(at).size([100, 100]));
    k.ui.set_listen(&mut k.scene, pad, listen);
    pad
}

fn one(listen: Listen) -> (Kiosk, Id<Compound>) {
    let mut k = Kiosk::new();
    let root = k.root;
    let pad = pad(&mut k, root, [50, 50], listen);
    (k, pad)
}

#[test]
fn a_tap_within_one_update_reaches_the_listener_in_its_coordinates() {
    let (mut k, pad) = one(Listen::new().taps());
    let inner = k.scene.add(pad, Color::RED.size([20, 20]));
    k.scene.edit(pad).set_rotation(90.0);
    let events = k.tap([145, 60]);
    assert_eq!(names(&events), on(pad, TAP));
    let Kind::Tap(touch) = events[2].kind else {
        unreachable!()
    };
    assert_eq!(
        (touch.target, touch.local, touch.pointer),
        (inner.into(), Vec2::new(10.0, 5.0), 1)
    );
    assert_eq!(k.tap([10, 10]), []);
    k.ui.set_listen(&mut k.scene, pad, None);
    assert_eq!(k.tap([145, 60]), []);
}

#[test]
fn events_stop_at_the_innermost_listener_unless_it_bubbles() {
    let (mut k, outer) = one(Listen::new().taps());
    let inner = pad(&mut k, outer, [50, 0], Listen::new().taps());
    assert_eq!(names(&k.tap([120, 60])), on(inner, TAP));
    k.ui.set_listen(&mut k.scene, inner, Listen::new().taps().bubble());
    let events = k.tap([120, 60]);
    assert!(events.iter().any(|event| event.is_tap(inner)) && events.last().unwrap().is_tap(outer));
    k.ui.set_listen(&mut k.scene, inner, Listen::new().hover());
    assert_eq!(names(&k.tap([120, 60])), on(outer, TAP));
}

#[test]
fn a_caption_lets_taps_through_and_a_listening_backdrop_does_not() {
    let (mut k, pad) = one(Listen::new().taps());
    k.ui.set_listen(&mut k.scene, k.root, Listen::new().taps());
    let cover = k.scene.add(k.root, Color::RED.size([200, 200]));
    assert_eq!(names(&k.tap([60, 60])), on(pad, TAP));
    assert_eq!(names(&k.tap([300, 250])), on(k.root, TAP));
    k.ui.set_listen(&mut k.scene, cover, Listen::new().taps());
    assert_eq!(names(&k.tap([60, 60])), on(cover, TAP));
}

#[test]
fn a_laid_out_row_is_hit_between_its_children() {
    let mut k = Kiosk::new();
    let row =
        k.ui.add_layout(&mut k.scene, k.root, Layout::row(), Item::fill());
    k.scene.add(row, Color::RED.size([10, 10]));
    k.ui.set_listen(&mut k.scene, row, Listen::new().taps());
    assert_eq!(names(&k.tap([300, 200])), on(row, TAP));
}

#[test]
fn a_press_is_captured_and_taps_only_if_it_ends_inside() {
    let (mut k, first) = one(Listen::new().taps());
    let root = k.root;
    pad(&mut k, root, [200, 50], Listen::new().taps());
    k.finger(PRESS, [60, 60]);
    assert_eq!(
        names(&k.finger(RELEASE, [220, 60])),
        on(first, &["Release"])
    );
    k.finger(PRESS, [60, 60]);
    k.finger(Action::Move, [220, 60]);
    assert_eq!(
        names(&k.finger(RELEASE, [90, 60])),
        on(first, &["Release", "Tap"])
    );
}

#[test]
fn fingers_are_independent() {
    let (mut k, left) = one(Listen::new().taps());
    let root = k.root;
    let right = pad(&mut k, root, [200, 50], Listen::new().taps());
    k.send(&[pointer(1, PRESS, [60, 60]), pointer(2, PRESS, [220, 60])]);
    assert_eq!(
        names(&k.send(&[pointer(1, Action::Cancel, [60, 60])])),
        on(left, &["Cancel"])
    );
    assert_eq!(
        names(&k.send(&[pointer(2, RELEASE, [220, 60])])),
        on(right, &["Release", "Tap"])
    );
}

#[test]
fn lost_releases_and_removed_nodes_leave_no_press_behind() {
    let (mut k, pad) = one(Listen::new().taps());
    k.finger(PRESS, [60, 60]);
    assert_eq!(
        names(&k.finger(PRESS, [60, 60])),
        on(pad, &["Cancel", "Press"])
    );
    k.scene.remove(pad).unwrap();
    assert_eq!(
        [
            k.finger(Action::Move, [90, 90]),
            k.finger(RELEASE, [60, 60]),
            k.finger(RELEASE, [60, 60])
        ],
        [[], [], []]
    );
}

#[test]
fn a_dragged_node_can_follow_its_finger_under_a_scale() {
    let (mut k, pad) = one(Listen::new().taps().drags());
    k.scene.fit([200, 150], [400, 300]).unwrap();
    k.finger(PRESS, [120, 120]);
    assert_eq!(k.finger(Action::Move, [124, 120]), []);
    let mut phases = Vec::new();
    for (action, point) in [
        (Action::Move, [140, 120]),
        (Action::Move, [20, 60]),
        (RELEASE, [20, 60]),
    ] {
        for event in k.finger(action, point) {
            match event.kind {
                Kind::Drag { delta, phase, .. } => {
                    k.scene.edit(pad).move_by(delta);
                    phases.push(phase);
                }
                other => assert!(matches!(other, Kind::Cancel(_)) && phases.is_empty()),
            }
        }
    }
    assert_eq!(
        (phases, k.properties(pad).position()),
        (
            vec![Phase::Start, Phase::Move, Phase::End],
            Vec2::new(0.0, 20.0)
        )
    );
}

#[test]
fn the_mouse_hovers_and_turns_its_wheel() {
    let (mut k, pad) = one(Listen::new().hover().wheel());
    let mut mouse = |action, point| {
        k.send(&[pointer(0, action, point)])
            .pop()
            .map(|event| event.kind)
    };
    assert_eq!(mouse(Action::Move, [60, 60]), Some(Kind::Hover(true)));
    assert_eq!(mouse(Action::Move, [70, 60]), None);
    assert_eq!(mouse(Action::Cancel, [70, 60]), Some(Kind::Hover(false)));
    assert_eq!(k.finger(Action::Move, [60, 60]), []);
    let wheel = Event::Wheel {
        position: Vec2::splat(60.0),
        delta: Vec2::Y,
    };
    assert_eq!(names(&k.send(&[wheel])), on(pad, &["Wheel", "Hover"]));
}

#[test]
fn keys_go_to_the_focus_or_else_to_the_root() {
    let (mut k, pad) = one(Listen::new().keys());
    let keys = [
        Event::Key {
            key: Key::Char('a'),
            pressed: true,
        },
        Event::Text('a'),
    ];
    assert_eq!(names(&k.send(&keys)), on(k.root, &["Key", "Typed"]));
    assert_eq!(names(&k.tap([60, 60])), on(pad, &["Focus"]));
    assert_eq!(names(&k.send(&keys)), on(pad, &["Key", "Typed"]));
    k.scene.edit(pad).set_visible(false);
    assert_eq!(
        names(&k.send(&keys)),
        [on(pad, &["Focus"]), on(k.root, &["Key", "Typed"])].concat()
    );
}
