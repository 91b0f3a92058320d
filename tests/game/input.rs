//! From a display's events to what a game reads.

use repaint::game::prelude::*;
use repaint::{Action, Event, Pointer};

use crate::rig::*;

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, pressed }
}

fn pointer(id: u32, x: f32, action: Action) -> Event {
    Event::Pointer(Pointer {
        id,
        position: Vec2::new(x, 20.0),
        action,
    })
}

const PRESS: Action = Action::Press(Button::Primary);
const RELEASE: Action = Action::Release(Button::Primary);

/// Has all the events come within one tick, and runs until they have been taken in.
fn feed(sim: &mut Simulation, events: impl IntoIterator<Item = Event>) -> Vec<String> {
    let mut queue = InputQueue::default();
    queue.extend(events);
    (0..12).for_each(|_| sim.step(&queue.take().into()).unwrap());
    heard(sim)
}

fn listening() -> Simulation {
    let game = game().on(|sim, event: &InputEvent| log(sim, format!("{:?}", event.change)));
    game.action("fire", [Control::from('x'), Button::Secondary.into()])
        .start(0)
        .unwrap()
}

#[test]
fn an_action_is_held_by_any_of_its_controls() {
    let mut sim = start();
    let mut states = |controls: &[Key]| {
        sim.step(&Input::holding(controls.iter().copied()).into())
            .unwrap();
        let input = sim.input();
        (
            input.pressed("left"),
            input.held("left"),
            input.released("left"),
            input.direction().round().to_array(),
        )
    };
    assert_eq!(states(&[Key::Left]), (true, true, false, [-1.0, 0.0]));
    assert_eq!(
        states(&[Key::Char('a'), Key::Up]),
        (false, true, false, [-1.0, -1.0])
    );
    assert_eq!(states(&[]), (false, false, true, [0.0, 0.0]));
    assert_eq!(sim.game().input(["right"]), Input::holding([Key::Right]));
}

#[test]
fn no_tap_is_too_short_and_each_change_is_an_event() {
    let tap = [
        key(Key::Char('x'), true),
        Event::Text('é'),
        key(Key::Char('x'), false),
    ];
    let expected = [
        "Pressed(Key(Char('x')))",
        "Began(\"fire\")",
        "Typed('é')",
        "Released(Key(Char('x')))",
        "Ended(\"fire\")",
    ];
    assert_eq!(feed(&mut listening(), tap.repeat(2)), expected.repeat(2));
}

#[test]
fn the_mouse_enters_moves_scrolls_and_leaves_in_world_coordinates() {
    let mut sim = listening();
    (sim.camera_mut().bounded, sim.camera_mut().position.x) = (false, 1160.0);
    let wheel = Event::Wheel {
        position: Vec2::ZERO,
        delta: Vec2::Y,
    };
    let events = [
        pointer(0, 5.0, PRESS),
        wheel,
        wheel,
        pointer(0, 9.0, RELEASE),
        pointer(0, 9.0, Action::Cancel),
    ];
    let expected = [
        "Entered(0, Vec2(1005.0, 20.0))",
        "Pressed(Button(Primary))",
        "Wheel(Vec2(0.0, 2.0))",
        "Moved(0, Vec2(1009.0, 20.0))",
        "Released(Button(Primary))",
        "Exited(0, Vec2(1009.0, 20.0))",
    ];
    assert_eq!(feed(&mut sim, events), expected);
}

#[test]
fn fingers_are_told_apart() {
    let mut sim = start();
    feed(
        &mut sim,
        [
            pointer(1, 5.0, PRESS),
            pointer(2, 50.0, PRESS),
            pointer(1, 5.0, RELEASE),
        ],
    );
    assert_eq!(
        sim.input().touches().collect::<Vec<_>>(),
        [(2, Vec2::new(50.0, 20.0))]
    );
    assert!(sim.input().held(Button::Primary));
}

#[test]
fn a_click_is_a_press_and_a_release_on_the_frontmost_clickable_object() {
    let mut sim = start();
    watch(
        &mut sim,
        "tree",
        Object::block([200, 40], Color::GREEN)
            .at([100, 20])
            .clickable(),
    );
    sim.spawn_in(
        WorldId::OVERLAY,
        Object::button("OK", [40, 20])
            .at([20, 20])
            .named("ok")
            .with(Witness),
    );
    sim.spawn_in(
        WorldId::OVERLAY,
        Object::button("", [40, 20])
            .at([20, 20])
            .z(1)
            .visible(false),
    );
    heard(&mut sim);
    let click = |id, from, to| {
        [
            pointer(id, from, PRESS),
            pointer(id, to, RELEASE),
            pointer(id, 300.0, Action::Cancel),
        ]
    };
    assert_eq!(feed(&mut sim, click(0, 10.0, 30.0)), ["ok got clicked"]);
    assert_eq!(feed(&mut sim, click(3, 100.0, 100.0)), ["tree got clicked"]);
    assert!(feed(&mut sim, click(0, 10.0, 100.0)).is_empty());
    assert!(
        feed(
            &mut sim,
            [pointer(3, 10.0, PRESS), pointer(3, 10.0, Action::Cancel)]
        )
        .is_empty()
    );
}

#[test]
fn the_click_that_dismisses_a_screen_does_nothing_else() {
    let game = game().plugin(Screens::new("Test")).each_tick(|sim| {
        if sim.input().held(Button::Primary) || sim.input().released(Button::Primary) {
            log(sim, "button");
        }
    });
    let mut sim = game.start(0).unwrap();
    let quit = Object::button("Give up", [40, 20])
        .at([20, 20])
        .named("quit");
    sim.spawn_in(WorldId::OVERLAY, quit.with(Witness));
    heard(&mut sim);
    let mut click = |ticks| {
        let up = Input::default().pointing([20, 20]);
        let down = Input::holding([Button::Primary]).pointing([20, 20]);
        for input in std::iter::repeat_n(down, ticks).chain([up]) {
            sim.step(&input.into()).unwrap();
        }
        heard(&mut sim)
    };
    assert!(click(6).is_empty());
    assert_eq!(click(1), ["button", "quit got clicked", "button"]);
}

#[test]
fn a_character_stands_for_its_key_in_either_case() {
    let mut sim = start();
    sim.step(&Input::holding([Key::Char('x'), Key::Space]).into())
        .unwrap();
    assert!(sim.input().held('X') && sim.input().held(' '));
}

#[test]
fn a_misspelt_action_is_reported_once() {
    struct Warnings(std::sync::Mutex<Vec<String>>);

    impl log::Log for Warnings {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &log::Record<'_>) {
            self.0.lock().unwrap().push(record.args().to_string());
        }

        fn flush(&self) {}
    }

    static WARNINGS: Warnings = Warnings(std::sync::Mutex::new(Vec::new()));
    log::set_logger(&WARNINGS).unwrap();
    log::set_max_level(log::LevelFilter::Warn);
    let game = game().each_tick(|sim| assert!(!sim.input().held("lfet")));
    run(&mut game.start(0).unwrap(), 5);
    let warnings = WARNINGS.0.lock().unwrap();
    assert_eq!(
        warnings
            .iter()
            .filter(|line| line.contains("\"lfet\""))
            .count(),
        1
    );
}
