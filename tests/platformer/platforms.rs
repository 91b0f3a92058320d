//! Each kind of platform.

use repaint::game::prelude::*;
use repaint::platformer::{Order, TILE};
use serde_json::{Value, json};

use crate::rig::{FLOOR, Play, room, void};

fn mover(to: [i32; 2], speed: f32) -> Value {
    json!({"type": "moving_platform", "name": "it", "at": [10, 10], "size": [3, 1], "to": to, "speed": speed, "wait": 0.5, "ids": ["a"]})
}

fn is_solid(play: &Play) -> bool {
    play.sim[play.it()].body.as_ref().unwrap().solidity == Solidity::Blocking
}

#[test]
fn floors_and_platforms_block_from_every_side() {
    for kind in ["floor", "platform"] {
        let block = json!([{"type": kind, "at": [10, 17], "size": [2, 3]}, {"type": kind, "at": [12, 17], "size": [4, 1]}]);
        let mut play = Play::new(room([2.0, 19.0], block));
        play.hold(&["right"], 90);
        assert_eq!(play.feet(), Vec2::new(155.0, FLOOR));
        play.hold(&["right", "jump"], 35);
        assert_eq!(play.feet().y, 17.0 * TILE);
        play.put([14.0, 19.0]);
        play.hold(&["left"], 60);
        assert_eq!(play.feet(), Vec2::new(197.0, FLOOR));
        play.until(&["jump"], |play| {
            play.feet().y < FLOOR && play.hero().velocity().y >= 0.0
        });
        assert_eq!(play.feet().y, 18.0 * TILE + 18.0);
    }
}

#[test]
fn a_ledge_is_jumped_up_through_stood_on_and_dropped_through() {
    let ledges = json!([{"type": "ledge", "at": [1, 17], "size": [4, 1]}, {"type": "ledge", "at": [1, 14], "size": [4, 1]}]);
    let mut play = Play::new(room([2.0, 19.0], ledges));
    for (action, row) in [
        ("jump", 17.0),
        ("jump", 14.0),
        ("down", 17.0),
        ("down", 20.0),
        ("down", 20.0),
    ] {
        play.hold(&[action], 60);
        play.wait(1);
        assert_eq!(play.feet().y, row * TILE, "after {action}");
    }
}

#[test]
fn a_moving_platform_waits_goes_and_comes_back_on_time() {
    let mut play = Play::new(room([2.0, 19.0], json!([mover([14, 7], 2.5)])));
    for (tick, corner) in [
        (30, [10.0, 10.0]),
        (90, [12.0, 8.5]),
        (150, [14.0, 7.0]),
        (180, [14.0, 7.0]),
        (240, [12.0, 8.5]),
        (300, [10.0, 10.0]),
        (390, [12.0, 8.5]),
    ] {
        play.wait(tick - play.sim.tick() as u32);
        assert_eq!(play.corner(), Vec2::from(corner), "at tick {tick}");
    }
}

#[test]
fn a_switched_platform_stops_where_it_is_and_goes_on_from_there() {
    let mut play = Play::new(room([2.0, 19.0], json!([mover([20, 10], 2.0)])));
    play.wait(89);
    play.signal(Order::Toggle);
    play.wait(100);
    assert_eq!((play.corner().x, play.is_active()), (12.0, false));
    play.signal(Order::On);
    play.wait(60);
    assert_eq!(play.corner().x, 14.0);
}

#[test]
fn a_rider_stays_put_on_a_platform_in_any_direction_at_any_speed() {
    for to in [[30, 10], [0, 10], [10, 2], [10, 20], [25, 3], [2, 19]] {
        for speed in [1.0, 7.0, 30.0] {
            let mut play = Play::new(void([11.0, 9.0], json!([mover(to, speed)])));
            for _ in 0..300 {
                play.wait(1);
                assert_eq!(
                    play.feet() / TILE - play.corner(),
                    Vec2::new(1.5, 0.0),
                    "to {to:?} at {speed}"
                );
                assert_eq!(play.hero().ground(), Some(play.it()));
            }
        }
    }
}

#[test]
fn nobody_falls_through_a_lift_whenever_they_jump() {
    let mut random = fastrand::Rng::with_seed(3);
    for speed in [2.0, 9.0, 17.0, 30.0] {
        let mut play = Play::new(void([11.0, 0.0], json!([mover([10, 20], speed)])));
        for _ in 0..1500 {
            play.hold(&[["jump", "jump", "down"][random.usize(..3)]], 1);
            assert!(play.feet().y <= play.corner().y * TILE + 0.1, "at {speed}");
        }
    }
}

#[test]
fn a_platform_pushes_a_hero_and_crushes_one_against_a_wall() {
    let mut play = Play::new(room(
        [15.0, 19.0],
        json!([
            {"type": "moving_platform", "name": "it", "at": [10, 17], "size": [3, 3], "to": [22, 17]},
            {"type": "floor", "at": [25, 10], "size": [1, 10]},
        ]),
    ));
    play.until(&[], |play| play.corner().x >= 20.0);
    assert_eq!(
        play.feet(),
        Vec2::new((play.corner().x + 3.0) * TILE + 5.0, FLOOR)
    );
    play.until(&[], |play| play.hero().is_gone());
    assert!(play.hero().hearts() == 4 && play.feet().x <= 25.0 * TILE - 5.0);
}

#[test]
fn a_wall_holds_back_a_rider() {
    let wall = json!({"type": "floor", "at": [16, 5], "size": [1, 5]});
    let mut play = Play::new(room([11.0, 9.0], json!([mover([30, 10], 4.0), wall])));
    play.wait(240);
    assert_eq!(play.feet(), Vec2::new(251.0, FLOOR));
}

#[test]
fn a_crumbling_platform_keeps_its_three_times() {
    let platform = json!([{"type": "crumbling_platform", "name": "it", "at": [10, 15], "size": [2, 1], "delay": 0.5, "crumble_time": 0.25, "respawn_time": 2}]);
    let mut play = Play::new(room([2.0, 19.0], platform));
    play.wait(200);
    for leaves in [false, true] {
        play.put([10.0, 13.0]);
        play.wait(1);
        play.until(&[], Play::is_grounded);
        assert_eq!(play.feet().y, 15.0 * TILE);
        assert_eq!(
            play.until(if leaves { &["left"] } else { &[] }, |play| !is_solid(play)),
            45
        );
        assert_eq!(play.until(&[], is_solid), 120);
        assert_eq!(play.feet().y, FLOOR);
    }
}

#[test]
fn a_switchable_platform_is_there_only_while_active() {
    let platform = json!([{"type": "switchable_platform", "name": "it", "at": [2, 18], "size": [3, 2], "ids": ["a", "b"], "active": false}]);
    let mut play = Play::new(room([2.0, 19.0], platform));
    assert!(!is_solid(&play) && play.sim[play.it()].opacity < 0.5);
    play.signal(Order::Toggle);
    play.wait(1);
    assert_eq!(
        play.feet(),
        Vec2::new(27.0, FLOOR),
        "a hero who is inside is put beside it"
    );
    play.put([3.0, 17.0]);
    play.signal(Order::On);
    play.wait(30);
    assert_eq!(play.feet().y, 18.0 * TILE);
    play.signal(Order::Off);
    play.wait(30);
    assert_eq!(play.feet().y, FLOOR);
}

#[test]
fn a_slide_is_longer_the_more_slippery_the_platform() {
    let slide = |slipperiness: f32| {
        let ice = json!([{"type": "slippery_platform", "at": [0, 10], "size": [60, 1], "slipperiness": slipperiness}]);
        let mut play = Play::new(void([1.0, 9.0], ice));
        play.hold(&["right"], 60);
        play.until(&[], |play| play.hero().velocity().x < 0.1)
    };
    assert_eq!([0.0, 0.5, 0.9].map(slide), [6, 12, 60]);
}

#[test]
fn pausing_stops_every_clock() {
    let mut play = Play::new(room([2.0, 19.0], json!([mover([20, 10], 2.0)])));
    play.wait(59);
    play.sim.set_paused(true);
    play.wait(500);
    play.sim.set_paused(false);
    play.wait(30);
    assert_eq!(play.corner().x, 12.0);
}
