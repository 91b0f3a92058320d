use repaint::Action;
use repaint::prelude::*;
use repaint::ui::{Anchor, Button, Field, Item, Keyboard, Kind, Pages, UiEvent};

use crate::kiosk::{Kiosk, PRESS, RELEASE, ms, names, on, pointer};

const GREY: Color = Color::hex(0x404040);

fn button() -> (Kiosk, Id<Color>) {
    let mut k = Kiosk::new();
    let button = k.scene.add(k.root, GREY.size([100, 50]));
    k.ui.set_button(&mut k.scene, button, Button::new().pressed(Color::RED));
    (k, button)
}

#[test]
fn a_button_looks_pressed_while_any_finger_is_on_it() {
    let (mut k, button) = button();
    let steps = [
        (1, PRESS, 10, Color::RED),
        (1, Action::Move, 200, GREY),
        (1, Action::Move, 20, Color::RED),
        (2, PRESS, 30, Color::RED),
        (1, RELEASE, 20, Color::RED),
        (2, RELEASE, 30, GREY),
    ];
    for (finger, action, x, color) in steps {
        k.send(&[pointer(finger, action, [x, 10])]);
        k.run_down();
        assert_eq!(k.scene.get(button), Some(&color), "after {action:?} at {x}");
    }
}

#[test]
fn the_shortest_taps_are_seen_and_leave_no_trace() {
    let (mut k, button) = button();
    for _ in 0..5 {
        assert!(k.tap([10, 10])[2].is_tap(button));
        assert_eq!(k.scene.get(button), Some(&Color::RED));
        k.after(90);
    }
    assert_eq!((k.run_down().0, k.scene.get(button)), (vec![], Some(&GREY)));
}

#[test]
fn a_colour_set_during_or_after_a_press_stays() {
    for during in [true, false] {
        let (mut k, button) = button();
        k.finger(PRESS, [10, 10]);
        k.finger(if during { Action::Move } else { RELEASE }, [10, 10]);
        k.scene.edit(button).set_color(Color::GREEN);
        k.finger(RELEASE, [10, 10]);
        k.run_down();
        assert_eq!(k.scene.get(button), Some(&Color::GREEN));
    }
}

#[test]
fn a_disabled_button_is_dim_and_silent() {
    let (mut k, button) = button();
    k.finger(PRESS, [10, 10]);
    k.ui.set_button(&mut k.scene, button, Button::new().enabled(false));
    assert_eq!(names(&k.finger(RELEASE, [10, 10])), on(button, &["Cancel"]));
    assert_eq!(
        (k.tap([10, 10]), k.scene.get(button)),
        (vec![], Some(&GREY))
    );
    assert!(k.properties(button).opacity() < 0.5);
    k.ui.set_button(&mut k.scene, button, None);
    assert_eq!(k.properties(button).opacity(), 1.0);
}

/// Two pages that go home after 30 seconds. The first has a button for the second.
fn book() -> (Kiosk, [Id<Compound>; 3]) {
    let mut k = Kiosk::new();
    k.ui.set_pages(&mut k.scene, k.root, Pages::new().timeout(ms(30_000)));
    let [home, other] = [0; 2].map(|_| {
        k.ui.add(&mut k.scene, k.root, Compound::new(), Item::fill())
    });
    let next = k.ui.add_button(&mut k.scene, home, "Next", Item::new());
    k.ui.set_button(&mut k.scene, next, Button::new().page(other));
    (k, [home, other, next])
}

#[test]
fn pages_go_home_after_the_last_input_and_then_sleep() {
    let (mut k, [home, other, next]) = book();
    let shown = |k: &Kiosk| [home, other].map(|page| k.properties(page).is_visible());
    assert_eq!((k.settle(), shown(&k)), (Flow::Rest, [true, false]));
    assert_eq!(names(&k.tap_on(next)[3..]), on(other, &["PageShown"]));
    k.after(20_000);
    k.tap([300, 200]);
    assert_eq!(
        (k.settle(), shown(&k)),
        (Flow::RestUntil(k.now + ms(30_000)), [false, true])
    );
    assert_eq!(
        k.run_down().0,
        [UiEvent {
            node: home.into(),
            kind: Kind::PageShown { idle: true }
        }]
    );
    assert_eq!(
        (shown(&k), k.properties(home).opacity()),
        ([true, false], 1.0)
    );
}

#[test]
fn removing_the_page_that_shows_goes_home() {
    let (mut k, [home, other, _]) = book();
    assert!(k.ui.show_page(&mut k.scene, other));
    k.send(&[]);
    k.scene.remove(other).unwrap();
    assert_eq!(names(&k.send(&[])), on(home, &["PageShown"]));
    assert_eq!(k.ui.page(k.root), Some(home.into()));
}

#[test]
fn a_keyboard_left_open_at_home_closes() {
    let (mut k, [home, ..]) = book();
    let field = k.ui.add_field(
        &mut k.scene,
        home,
        Field::new(""),
        Item::new().anchor(Anchor::Center),
    );
    let nodes = k.scene.len();
    k.tap_on(field);
    assert!(k.scene.len() > nodes);
    assert_eq!(
        (names(&k.run_down().0), k.scene.len()),
        (on(field, &["Focus"]), nodes)
    );
}

#[test]
fn what_a_visitor_typed_is_gone_after_the_timeout_even_if_they_went_home() {
    let (mut k, [home, other, _]) = book();
    let [name, preset] = [0; 2].map(|_| {
        k.ui.add_field(&mut k.scene, other, Field::new(""), Item::new())
    });
    k.ui.set_field_text(&mut k.scene, preset, "Locker 7");
    k.ui.show_page(&mut k.scene, other);
    k.ui.set_focus(&mut k.scene, Some(name.into()));
    k.send(&[Event::Text('x')]);
    k.ui.show_page(&mut k.scene, home);
    k.after(0);
    k.after(29_000);
    assert_eq!(k.ui.field_text(name), Some("x"));
    assert_eq!(names(&k.run_down().0), on(name, &["TextChanged"]));
    let texts = [name, preset].map(|field| k.ui.field_text(field));
    assert_eq!(texts, [Some(""), Some("Locker 7")]);
}

#[test]
fn the_release_of_a_key_that_a_field_took_is_not_reported() {
    let (mut k, field) = focused(Field::new(""), Anchor::Top);
    let enter = [true, false].map(|pressed| Event::Key {
        key: Key::Enter,
        pressed,
    });
    assert_eq!(names(&k.send(&enter)), on(field, &["Submitted", "Focus"]));
    assert_eq!(names(&k.send(&enter)), on(k.root, &["Key", "Key"]));
}

fn focused(field: Field, anchor: Anchor) -> (Kiosk, Id<Compound>) {
    let mut k = Kiosk::new();
    let field =
        k.ui.add_field(&mut k.scene, k.root, field, Item::new().anchor(anchor));
    k.tap_on(field);
    (k, field)
}

fn label(k: &Kiosk, text: &str) -> Option<Id<Text>> {
    let labels = k
        .scene
        .descendants(k.root)
        .filter_map(|node| k.scene.typed::<Text>(node));
    labels
        .filter(|&label| k.scene.get(label).unwrap().text() == text)
        .last()
}

/// Taps the keys with these legends.
fn strike(k: &mut Kiosk, legends: &[&str]) -> Vec<Kind> {
    let events = legends
        .iter()
        .flat_map(|legend| k.tap_on(label(k, legend).expect(legend)));
    events.map(|event| event.kind).collect()
}

fn press(key: Key) -> [Event; 2] {
    [true, false].map(|pressed| Event::Key { key, pressed })
}

fn typed(text: &str) -> Vec<Event> {
    text.chars().map(Event::Text).collect()
}

#[test]
fn the_keyboard_types_shifts_and_submits() {
    let (mut k, field) = focused(Field::new("Name"), Anchor::Top);
    assert_eq!(
        strike(&mut k, &["⇧", "H", "i"]),
        ["H", "Hi"].map(|text| Kind::TextChanged(text.into()))
    );
    strike(&mut k, &["x", "⌫", "123", "7", "abc", "z"]);
    assert_eq!(k.ui.field_text(field), Some("Hi7z"));
    assert_eq!(
        strike(&mut k, &["OK"]),
        [Kind::Submitted("Hi7z".into()), Kind::Focus(false)]
    );
    assert_eq!((label(&k, "OK"), k.run_down().0), (None, vec![]));
}

#[test]
fn the_keyboard_keeps_clear_of_its_field() {
    for anchor in [Anchor::Top, Anchor::Center, Anchor::Bottom] {
        let (mut k, field) = focused(Field::new("").keyboard(Keyboard::Digits), anchor);
        let panel = k.scene.children(k.root).last().unwrap();
        let [panel, field] = [panel, field.into()].map(|node| k.scene.bounds_of(node).unwrap());
        assert!(
            !panel.intersects(field) && panel.height() > 100,
            "{anchor:?}: {panel:?} {field:?}"
        );
    }
}

#[test]
fn real_keys_edit_by_whole_graphemes() {
    let (mut k, field) = focused(Field::new("").keyboard(Keyboard::None), Anchor::Top);
    k.send(&typed("cafe\u{301}s\u{7}"));
    k.send(
        &[
            press(Key::Left),
            press(Key::Backspace),
            press(Key::Home),
            press(Key::Delete),
        ]
        .concat(),
    );
    k.send(&typed("o"));
    assert_eq!(
        (k.settle(), k.ui.field_text(field)),
        (Flow::Rest, Some("oafs"))
    );
    assert_eq!(
        names(&k.send(&press(Key::F(1)))),
        on(k.root, &["Key", "Key"])
    );
    k.tap([200, 250]);
    assert_eq!(k.ui.focus(), None);
}

#[test]
fn a_held_backspace_repeats_until_nothing_is_left() {
    let (mut k, field) = focused(Field::new(""), Anchor::Top);
    k.send(&typed("abcd"));
    let [x, y, ..] = k.area(label(&k, "⌫").unwrap());
    k.finger(PRESS, [x, y]);
    k.after(400);
    assert_eq!(k.ui.field_text(field), Some("abc"));
    assert_eq!(
        (k.run_down().0.len(), k.ui.field_text(field)),
        (3, Some(""))
    );
}

#[test]
fn changing_the_keys_ends_a_held_backspace() {
    let (mut k, field) = focused(Field::new(""), Anchor::Top);
    k.send(&typed("abcd"));
    let [x, y, ..] = k.area(label(&k, "⌫").unwrap());
    k.send(&[pointer(2, PRESS, [x, y])]);
    strike(&mut k, &["123"]);
    k.send(&[pointer(2, RELEASE, [x, y])]);
    k.run_down();
    assert_eq!(k.ui.field_text(field), Some("abc"));
}

#[test]
fn a_secret_is_limited_and_never_in_the_scene() {
    let (mut k, field) = focused(Field::new("PIN").secret().max_length(4), Anchor::Top);
    assert_eq!(k.send(&typed("123456")).len(), 4);
    assert_eq!(
        (
            k.ui.field_text(field),
            label(&k, "1234"),
            label(&k, "••••").is_some()
        ),
        (Some("1234"), None, true)
    );
    k.ui.set_field(&mut k.scene, field, None);
    k.settle();
    assert_eq!(k.scene.len(), 1);
}

#[test]
fn a_tap_puts_the_caret_in_text_that_has_scrolled() {
    let (mut k, field) = focused(Field::new(""), Anchor::Top);
    let long = "0123456789".repeat(4);
    k.send(&typed(&long));
    let ([x, y, width, _], area) = (k.area(label(&k, &long).unwrap()), k.area(field));
    assert!(x < area[0] && x + width < area[0] + area[2]);
    k.tap([x + width * 35 / 40, y + 5]);
    k.send(&typed("-"));
    assert_eq!(k.ui.field_text(field).unwrap().find('-'), Some(35));
}

#[test]
fn tab_goes_round_the_fields_in_reading_order() {
    let (mut k, middle) = focused(Field::new(""), Anchor::Center);
    let [bottom, top] = [Anchor::Bottom, Anchor::Top].map(|anchor| {
        k.ui.add_field(
            &mut k.scene,
            k.root,
            Field::new(""),
            Item::new().anchor(anchor),
        )
    });
    for field in [bottom, top, middle] {
        k.send(&press(Key::Tab));
        assert_eq!(k.ui.focus(), Some(field.into()));
    }
}

#[test]
fn a_page_with_a_layout_fills_its_compound_unless_it_has_a_size() {
    let mut k = Kiosk::new();
    let book =
        k.ui.add(&mut k.scene, k.root, Compound::new(), Item::fill());
    let [free, narrow] = [Item::new(), Item::new().width(90)].map(|item| {
        k.ui.add_layout(&mut k.scene, book, repaint::ui::Layout::row(), item)
    });
    k.scene.add(free, GREY.size([10, 10]));
    assert_eq!(k.area(free), [0, 0, 10, 10]);
    k.ui.set_pages(&mut k.scene, book, Pages::new());
    assert_eq!(
        (k.area(free), k.area(narrow)),
        ([0, 0, 400, 300], [0, 0, 90, 300])
    );
    k.scene.resize([200, 100]).unwrap();
    assert_eq!(k.area(free), [0, 0, 200, 100]);
    k.ui.set_pages(&mut k.scene, book, None);
    assert_eq!(k.area(free), [0, 0, 10, 10]);
}
