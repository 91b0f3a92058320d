//! Spikes, traps, enemies and water.

use repaint::game::prelude::*;
use repaint::platformer::{Give, Order, TILE, water_surface};
use serde_json::json;

use crate::rig::{Play, level, room};

#[test]
fn spikes_take_a_heart_at_their_base_and_spare_a_near_miss_at_their_tips() {
    for (rotation, points) in [
        (0, Vec2::NEG_Y),
        (90, Vec2::NEG_X),
        (180, Vec2::Y),
        (270, Vec2::X),
    ] {
        for (depth, hearts) in [(6.0, 5), (10.0, 4)] {
            let spikes =
                json!([{"type": "spikes", "at": [10, 10], "size": [2, 2], "rotation": rotation}]);
            let mut play = Play::new(room([2.0, 19.0], spikes));
            let id = play.id();
            play.sim[id].position =
                Vec2::splat(11.0 * TILE) + points * (Vec2::new(5.0, 9.0) + TILE - depth);
            play.wait(1);
            assert_eq!(
                play.hero().hearts(),
                hearts,
                "{depth} pixels into spikes at {rotation}"
            );
        }
    }
}

#[test]
fn the_terrain_has_ledges_spikes_and_coins() {
    let mut play = Play::new(level(json!({"terrain": ["@.o  ^^ ", "===#####"]})));
    play.until(&["right"], |play| play.hero().hearts() < 5);
    assert_eq!((play.hero().count("coin"), play.count("spikes")), (1, 1));
    assert!((4.8..5.1).contains(&(play.feet().x / TILE)));
}

#[test]
fn attached_spikes_move_with_what_is_at_their_base() {
    for (rotation, at, moves) in [
        (0, [10, 9], true),
        (90, [9, 10], true),
        (180, [10, 11], true),
        (270, [11, 10], true),
        (180, [10, 9], false),
        (0, [10, 8], false),
    ] {
        for attached in [true, false] {
            let mut play = Play::new(room(
                [2.0, 19.0],
                json!([
                    {"type": "spikes", "name": "it", "at": at, "rotation": rotation, "attached": attached},
                    {"type": "moving_platform", "at": [10, 10], "to": [14, 13], "speed": 5, "wait": 1},
                ]),
            ));
            let from = play.corner();
            play.wait(130);
            let moved = if moves && attached {
                [4.0, 3.0]
            } else {
                [0.0; 2]
            };
            assert_eq!(
                play.corner() - from,
                Vec2::from(moved),
                "{rotation} at {at:?}"
            );
            play.put((play.corner() + Vec2::new(-0.2, -0.3)).into());
            play.wait(1);
            assert_eq!(play.hero().hearts(), 4);
        }
    }
}

#[test]
fn attached_spikes_go_when_their_platform_does() {
    let mut play = Play::new(room(
        [2.0, 19.0],
        json!([
            {"type": "switchable_platform", "at": [5, 18], "size": [3, 1], "ids": ["a"], "active": false},
            {"type": "spikes", "at": [5, 19], "size": [3, 1], "rotation": 180, "attached": true},
        ]),
    ));
    play.hold(&["right"], 70);
    assert_eq!(play.hero().hearts(), 5);
    play.signal(Order::On);
    play.put([6.0, 19.1]);
    play.wait(1);
    assert!(play.hero().hearts() < 5);
}

#[test]
fn a_trap_fires_on_time_the_way_that_it_points() {
    for (rotation, way) in [
        (0, Vec2::NEG_Y),
        (90, Vec2::NEG_X),
        (180, Vec2::Y),
        (270, Vec2::X),
    ] {
        let trap = json!([{"type": "trap", "at": [20, 10], "rotation": rotation, "interval": 0.5, "offset": 0.25, "speed": 2}]);
        let mut play = Play::new(room([2.0, 19.0], trap));
        assert_eq!(play.until(&[], |play| play.count("ball") == 1) + 1, 45);
        assert_eq!(play.until(&[], |play| play.count("ball") == 2), 30);
        assert_eq!(play.until(&[], |play| play.count("ball") == 3), 30);
        let flown = play.sim[play.sim.tagged("ball")[0]].position - Vec2::new(20.5, 10.5) * TILE;
        assert!(flown.distance(way * 2.0 * TILE) < 0.6, "{flown}");
    }
}

fn under_fire() -> Play {
    Play::new(room(
        [2.0, 19.0],
        json!([{"type": "trap", "name": "it", "at": [12, 19], "rotation": 90, "interval": 3, "ids": ["a"]}]),
    ))
}

#[test]
fn a_ball_takes_two_hearts_and_bursts_and_the_trap_itself_is_harmless() {
    let mut play = under_fire();
    play.hold(&["right"], 110);
    assert!(play.feet().x > 14.0 * TILE && play.hero().hearts() == 5);
    play.put([8.0, 19.0]);
    play.until(&[], |play| play.hero().hearts() < 5);
    assert_eq!((play.hero().hearts(), play.count("ball")), (3, 0));
}

#[test]
fn a_ball_is_stopped_by_a_wall_or_a_fire_arrow_and_not_by_a_plain_one() {
    let mut play = Play::new(room(
        [2.0, 19.0],
        json!([{"type": "trap", "at": [5, 15], "rotation": 180, "interval": 3}]),
    ));
    play.until(&[], |play| play.count("ball") == 1);
    assert_eq!(play.until(&[], |play| play.count("ball") == 0), 42);
    for (way, left) in [("up", 1), ("right", 0)] {
        let mut play = under_fire();
        let hero = play.id();
        play.sim.raise(Give {
            hero,
            item: "fire_arrow".into(),
            quantity: 1,
        });
        play.until(&["wheel", way], |play| play.count("ball") == 1);
        play.hold(&["shoot"], 1);
        play.wait(30);
        assert_eq!(play.count("ball"), left);
    }
}

#[test]
fn a_trap_is_toggled_by_any_signal() {
    let mut play = under_fire();
    play.signal(Order::On);
    play.wait(400);
    assert_eq!(
        (play.is_active(), play.count("ball"), play.hero().hearts()),
        (false, 0, 5)
    );
    play.signal(Order::Off);
    assert_eq!(play.until(&[], |play| play.count("ball") == 1), 180);
}

#[test]
fn a_crawler_turns_at_edges_and_walls_and_a_bat_keeps_to_its_place() {
    for (kind, least, most) in [("crawler", 10.0, 14.0), ("bat", 9.6, 15.4)] {
        let mut play = Play::new(room(
            [2.0, 19.0],
            json!([
                {"type": kind, "name": "it", "at": [12, 9]},
                {"type": "platform", "at": [10, 10], "size": [5, 1]},
                {"type": "platform", "at": [14, 9]},
            ]),
        ));
        let (mut left, mut right) = (f32::MAX, f32::MIN);
        for _ in 0..600 {
            play.wait(1);
            (left, right) = (left.min(play.corner().x), right.max(play.corner().x + 0.75));
        }
        assert!(
            (left - least).abs() < 0.1 && (right - most).abs() < 0.1,
            "{kind}: {left} to {right}"
        );
    }
}

#[test]
fn an_enemy_hurts_from_the_side_and_is_killed_from_above() {
    let crawler = json!([{"type": "crawler", "at": [6, 19]}]);
    let mut play = Play::new(room([2.0, 19.0], crawler.clone()));
    play.until(&[], |play| play.hero().hearts() == 4);
    let mut play = Play::new(room([5.4, 16.0], crawler));
    play.until(&[], |play| play.count("enemy") == 0);
    assert!(play.hero().hearts() == 5 && play.hero().velocity().y < 0.0);
}

/// A hero on a shelf at row 10, with a checkpoint to their right, over water that starts at row 20.
fn flood() -> Play {
    Play::new(room(
        [2.0, 9.0],
        json!([
            {"type": "water", "name": "it", "at": [0, 20], "size": [60, 2], "speed": 1, "top": 5, "safe_distance": 4, "ids": ["a"]},
            {"type": "platform", "at": [0, 10], "size": [20, 1]},
            {"type": "checkpoint", "at": [10, 9]},
        ]),
    ))
}

fn surface(play: &Play) -> f32 {
    water_surface(&play.sim, play.it()).unwrap() / TILE
}

#[test]
fn water_rises_stops_and_goes_on_up_to_its_top() {
    let mut play = flood();
    play.wait(120);
    assert_eq!(surface(&play), 18.0);
    play.signal(Order::Toggle);
    play.wait(100);
    assert_eq!(surface(&play), 18.0);
    play.signal(Order::Toggle);
    play.wait(60);
    assert_eq!(surface(&play), 17.0);
    (0..20 * 60).for_each(|_| play.sim.step(&Inputs::default()).unwrap());
    assert_eq!(surface(&play), 5.0);
    play.wait(1);
    assert_eq!(
        (surface(&play), play.hero().hearts()),
        (20.0, 5),
        "it makes way for whoever joins"
    );
}

#[test]
fn a_checkpoint_saves_the_waters_level_at_a_safe_distance() {
    for (reached_at, saved) in [(None, 20.0), (Some(120), 18.0), (Some(480), 14.0)] {
        let mut play = flood();
        if let Some(tick) = reached_at {
            play.wait(tick - 1);
            play.put([10.0, 9.0]);
        }
        play.until(&[], |play| play.hero().is_gone());
        assert!((surface(&play) - 9.44).abs() < 0.03 && play.hero().hearts() == 4);
        play.until(&[], |play| !play.hero().is_gone());
        assert_eq!(surface(&play), saved);
        play.wait(60);
        assert_eq!(surface(&play), saved - 1.0);
    }
}
