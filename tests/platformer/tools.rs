//! The bow, its wheel, and the grapple.

use repaint::game::prelude::*;
use repaint::platformer::{Arrow, Give, Order, TILE};
use serde_json::json;

use crate::rig::{Play, room};

fn arm(play: &mut Play, item: &str, way: &str) {
    let hero = play.id();
    play.sim.raise(Give {
        hero,
        item: item.into(),
        quantity: 2,
    });
    play.hold(&["wheel", way], 2);
}

fn with_crawler() -> Play {
    Play::new(room(
        [2.0, 19.0],
        json!([{"type": "crawler", "name": "it", "at": [12, 19]}]),
    ))
}

#[test]
fn arrows_go_where_they_are_aimed_four_times_a_second() {
    let mut play = Play::new(room([20.0, 19.0], json!([])));
    let last = |play: &Play| {
        play.sim[*play.sim.tagged("arrow").last().unwrap()]
            .rotation
            .round()
    };
    play.hold(&["shoot"], 15);
    assert_eq!((play.count("arrow"), last(&play)), (1, 0.0));
    play.hold(&["shoot", "up"], 15);
    assert_eq!((play.count("arrow"), last(&play)), (2, -90.0));
    play.point("shoot_at", [15.5, 14.0 + 7.0 / 16.0]);
    assert_eq!((play.count("arrow"), last(&play)), (3, -135.0));
    play.wait(90);
    assert_eq!(play.count("arrow"), 0);
}

#[test]
fn the_wheel_offers_only_what_is_in_the_quiver_and_takes_the_direction_keys() {
    let mut play = Play::new(room([20.0, 19.0], json!([])));
    let start = play.feet();
    play.hold(&["wheel", "right"], 10);
    assert!(
        play.hero().is_choosing() && play.hero().arrow() == Arrow::Plain && play.feet() == start
    );
    for (item, way, arrow) in [
        ("fire_arrow", "right", Arrow::Fire),
        ("ice_arrow", "down", Arrow::Ice),
        ("triple_arrow", "left", Arrow::Triple),
    ] {
        arm(&mut play, item, way);
        assert_eq!(play.hero().arrow(), arrow);
    }
    play.point("wheel", [26.0, 19.0]);
    assert_eq!(play.hero().arrow(), Arrow::Fire);
    play.point("wheel", [14.0, 19.0]);
    play.hold(&["shoot"], 1);
    assert_eq!(
        (play.count("arrow"), play.hero().count("triple_arrow")),
        (3, 1)
    );
    play.hold(&["shoot"], 15);
    assert_eq!(
        (play.hero().arrow(), play.hero().is_choosing()),
        (Arrow::Plain, false)
    );
}

#[test]
fn a_crawler_takes_two_plain_arrows_or_one_of_fire() {
    let mut play = with_crawler();
    for left in [1, 0] {
        play.hold(&["shoot"], 1);
        play.wait(30);
        assert_eq!(play.count("enemy"), left);
    }
    assert_eq!(play.hero().score(), 50);
    let mut play = with_crawler();
    arm(&mut play, "fire_arrow", "right");
    play.hold(&["shoot"], 1);
    play.wait(30);
    assert_eq!(play.count("enemy"), 0);
}

#[test]
fn ice_makes_an_enemy_still_and_harmless_for_four_seconds() {
    let mut play = with_crawler();
    arm(&mut play, "ice_arrow", "down");
    play.hold(&["shoot"], 1);
    play.until(&[], |play| play.count("arrow") == 0);
    let frozen_at = play.corner();
    play.put([frozen_at.x, 19.0]);
    assert_eq!(
        play.until(&[], |play| play.corner() != frozen_at
            || play.hero().hearts() < 5),
        240
    );
    assert_eq!(play.hero().hearts(), 4);
}

#[test]
fn walls_stop_arrows_and_ledges_do_not() {
    for (kind, is_hit) in [("platform", false), ("ledge", true)] {
        let mut play = Play::new(room(
            [2.0, 19.0],
            json!([
                {"type": kind, "at": [2, 15]},
                {"type": "button", "at": [2, 12], "ids": ["a"]},
                {"type": "switchable_platform", "name": "it", "at": [9, 9], "ids": ["a"], "active": false},
            ]),
        ));
        play.hold(&["shoot", "up"], 1);
        play.wait(40);
        assert_eq!(play.is_active(), is_hit);
    }
}

#[test]
fn a_grapple_holds_only_on_the_sides_that_allow_it() {
    for sides in 0..16 {
        for (side, start) in [
            (8, [15.0, 10.0]),
            (4, [20.5, 5.0]),
            (2, [26.0, 10.0]),
            (1, [20.5, 16.0]),
        ] {
            let block = json!([{"type": "platform", "at": [20, 10], "size": [2, 2], "grapple_sides": sides}]);
            let mut play = Play::new(room(start, block));
            play.point("grapple_at", [21.0, 11.0]);
            assert_eq!(
                play.is_hanging(),
                sides & side != 0,
                "side {side} of {sides}"
            );
        }
    }
}

#[test]
fn a_grapple_reaches_nine_tiles_and_not_through_walls() {
    for (row, between, holds) in [
        (10, "ledge", true),
        (9, "ledge", false),
        (10, "platform", false),
    ] {
        let mut play = Play::new(room(
            [20.0, 19.0],
            json!([
                {"type": "platform", "at": [20, row], "grapple_sides": 15},
                {"type": between, "at": [20, 15]},
            ]),
        ));
        play.hold(&["grapple"], 1);
        assert_eq!(play.is_hanging(), holds);
    }
}

/// Hanging to the left of the element `it`, whose underside is at row 5.
fn hanging(mut element: serde_json::Value) -> Play {
    (element["at"], element["size"], element["name"]) =
        (json!([20, 4]), json!([2, 1]), json!("it"));
    element["grapple_sides"] = json!(1);
    let mut play = Play::new(room([16.0, 9.0], json!([element])));
    play.hold(&["grapple"], 1);
    assert!(play.is_hanging());
    play
}

#[test]
fn a_hero_swings_at_the_ropes_length_reels_in_and_leaps_off() {
    let mut play = hanging(json!({"type": "platform"}));
    let (anchor, start) = (play.hero().anchor(&play.sim).unwrap(), play.feet());
    let length = |play: &Play| play.sim[play.id()].position.distance(anchor);
    let first = length(&play);
    play.until(&["grapple"], |play| {
        assert!((length(play) - first).abs() < 0.5);
        play.hero().velocity().x < 0.0
    });
    let mirrored = Vec2::new(anchor.x * 2.0 - start.x, start.y);
    assert!(
        play.feet().distance(mirrored) < 12.0,
        "{} is far from {mirrored}",
        play.feet()
    );
    play.hold(&["grapple", "up"], 20);
    assert!((length(&play) - (first - 30.0)).abs() < 1.0);
    play.hold(&["grapple", "jump"], 1);
    assert!(!play.is_hanging() && play.hero().velocity().y < -300.0);
}

#[test]
fn a_rope_is_lost_when_it_is_let_go_or_its_platform_goes() {
    let mut play = hanging(json!({"type": "platform"}));
    play.wait(1);
    assert!(!play.is_hanging());
    let mut play = hanging(json!({"type": "switchable_platform", "ids": ["a"]}));
    play.signal(Order::Off);
    play.hold(&["grapple"], 1);
    play.signal(Order::On);
    assert!(!play.is_hanging());
}

#[test]
fn a_grapple_slips_off_ice_at_its_time_and_can_be_thrown_again() {
    let mut play = hanging(json!({"type": "slippery_platform", "max_grapple_time": 0.5}));
    for _ in 0..2 {
        assert_eq!(play.until(&["grapple"], |play| !play.is_hanging()), 30);
        play.wait(1);
        play.hold(&["grapple"], 1);
    }
}

#[test]
fn a_moving_platform_carries_whoever_hangs_from_it() {
    let mut play = hanging(json!({"type": "moving_platform", "to": [50, 4], "wait": 0}));
    play.hold(&["grapple"], 480);
    assert!(play.is_hanging() && play.feet().x > 39.0 * TILE);
}
