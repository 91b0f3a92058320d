//! Elements that are attached, asked about, and changed in play.

use repaint::Renderer;
use repaint::game::prelude::*;
use repaint::platformer::{
    Level, Order, Progress, Scripted, SetGrappleSides, SetWater, Sides, TILE, grapple_sides,
    heading, water_surface,
};
use serde_json::{Value, json};

use crate::rig::{Play, room};

fn play(elements: Value) -> Play {
    Play::new(room([2.0, 19.0], elements))
}

fn picture(play: &Play) -> Picture {
    let (mut view, mut scene) = View::with_scene(play.sim.game());
    view.show(&play.sim, &mut scene);
    Renderer::new().render_picture(&mut scene).unwrap()
}

#[test]
fn an_attached_trap_fires_from_where_its_platform_has_taken_it() {
    let mut play = play(json!([
        {"type": "trap", "at": [10, 11], "rotation": 180, "interval": 3, "attached": true},
        {"type": "moving_platform", "at": [10, 10], "to": [14, 10], "speed": 8, "wait": 2},
    ]));
    play.until(&[], |play| play.count("ball") == 1);
    assert_eq!(play.sim[play.sim.tagged("ball")[0]].position.x, 14.5 * TILE);
}

#[test]
fn an_attached_item_is_drawn_in_its_place_and_goes_with_its_platform() {
    let mut play = play(json!([
        {"type": "item", "item": "gem", "at": [6, 15], "attached": true},
        {"type": "switchable_platform", "at": [5, 16], "size": [3, 1], "ids": ["a"]},
    ]));
    let shows = |play: &Play| {
        let point = play
            .sim
            .lens(PlayerId::FIRST)
            .to_screen(Vec2::new(6.5, 15.5) * TILE);
        picture(play).color_at(point.as_ivec2().into()) == Some(Color::hex(0x4ae0e0))
    };
    assert!(shows(&play));
    for (order, gems) in [(Order::Off, 0), (Order::On, 1)] {
        play.signal(order);
        assert_eq!(shows(&play), order == Order::On);
        play.put([6.0, 15.0]);
        play.wait(1);
        assert_eq!(play.hero().count("gem"), gems);
        play.put([2.0, 19.0]);
    }
}

#[test]
fn what_cannot_be_attached_is_refused() {
    let refusal = |element: Value| {
        let file = json!({"version": 1, "start": [0, 0], "terrain": vec![" ".repeat(200); 200], "elements": [element]});
        Level::parse(&file.to_string()).unwrap_err().to_string()
    };
    assert!(
        refusal(json!({"type": "bat", "at": [1, 1], "attached": true}))
            .contains("elements[0].attached")
    );
    let field = json!({"type": "spikes", "at": [0, 1], "size": [200, 150], "attached": true});
    assert!(refusal(field).contains("at most 20000 elements"));
}

#[test]
fn a_moving_platform_can_start_part_way_and_tells_its_heading() {
    let mut play = play(
        json!([{"type": "moving_platform", "name": "it", "at": [10, 10], "to": [14, 10],
        "speed": 4, "wait": 1, "offset": 1.5, "ids": ["a"]}]),
    );
    assert!((play.corner().x - 12.0).abs() < 0.2, "{}", play.corner());
    for way in [Vec2::X, Vec2::ZERO, Vec2::NEG_X, Vec2::ZERO] {
        assert_eq!(heading(&play.sim, play.it()), Some(way));
        play.wait(60);
    }
    play.signal(Order::Off);
    assert_eq!(heading(&play.sim, play.it()), Some(Vec2::ZERO));
}

#[test]
fn a_platforms_holds_can_change_and_its_look_with_them() {
    let roof = |sides| {
        play(
            json!([{"type": "platform", "name": "it", "at": [2, 14], "size": [9, 1], "grapple_sides": sides}]),
        )
    };
    let mut play = roof(0);
    let (platform, sides) = (play.it(), Sides::BOTTOM);
    play.sim.raise(SetGrappleSides { platform, sides });
    assert_eq!(grapple_sides(&play.sim, platform), sides);
    assert!(picture(&play).pixels() == picture(&roof(1)).pixels());
    assert!(picture(&play).pixels() != picture(&roof(0)).pixels());
    play.hold(&["grapple"], 2);
    assert!(play.is_hanging());
}

#[test]
fn signals_take_a_crumbling_platform_away_and_mend_it() {
    let mut play = play(
        json!([{"type": "crumbling_platform", "name": "it", "at": [9, 9], "respawn_time": 1, "ids": ["a"]}]),
    );
    play.signal(Order::Off);
    play.wait(40);
    assert!(!play.is_active());
    play.signal(Order::On);
    assert!(play.is_active());
    play.signal(Order::Toggle);
    let ticks = play.until(&[], Play::is_active);
    assert!(
        (59..=61).contains(&ticks),
        "the first return is void, but it came after {ticks}"
    );
}

#[test]
fn signals_reach_a_checkpoint_and_let_it_be_reached_again() {
    let checkpoint = |play: &Play| play.sim.global::<Progress>().unwrap().checkpoint.x / TILE;
    let level = |active| {
        play(
            json!([{"type": "checkpoint", "name": "it", "at": [8, 19], "ids": ["a"], "active": active}]),
        )
    };
    let mut play = level(false);
    play.signal(Order::On);
    assert_eq!((play.is_active(), checkpoint(&play)), (true, 8.5));

    let mut play = level(true);
    play.put([8.0, 19.0]);
    play.wait(2);
    assert_eq!(checkpoint(&play), 2.5);
    play.signal(Order::Off);
    play.wait(1);
    assert_eq!((play.is_active(), checkpoint(&play)), (true, 8.5));
}

#[test]
fn water_can_be_set_within_its_top_and_bottom() {
    let mut play = play(
        json!([{"type": "water", "name": "it", "at": [30, 18], "size": [5, 2], "speed": 1, "top": 5}]),
    );
    let water = play.it();
    for (row, after_a_second) in [(12.0, 11.0), (-9.0, 5.0), (99.0, 19.0)] {
        play.sim.raise(SetWater {
            water,
            surface: row * TILE,
        });
        play.wait(60);
        assert_eq!(water_surface(&play.sim, water), Some(after_a_second * TILE));
    }
}

#[test]
fn a_checkpoint_does_not_drain_a_pool() {
    let mut play = play(json!([
        {"type": "checkpoint", "at": [2, 19]},
        {"type": "water", "name": "it", "at": [30, 17], "size": [5, 3], "speed": 0},
    ]));
    play.put([32.0, 19.0]);
    play.until(&[], |play| play.hero().is_gone());
    play.until(&[], |play| !play.hero().is_gone());
    assert_eq!(water_surface(&play.sim, play.it()), Some(17.0 * TILE));
}

#[test]
fn a_spawner_makes_a_games_own_things() {
    let mut play = play(
        json!([{"type": "spawner", "at": [9, 9], "spawn": ["scripted/boulder"], "ids": ["a"]}]),
    );
    play.signal(Order::On);
    let [boulder] = play.sim.tagged("boulder")[..] else {
        panic!("one boulder")
    };
    assert_eq!(play.sim[boulder].position, Vec2::splat(9.5 * TILE));
    assert_eq!(
        play.sim.behaviour::<Scripted>(boulder).unwrap().script,
        "boulder"
    );
}
