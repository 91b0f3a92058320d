//! Running, jumping, dashing, and being hurt.

use repaint::game::prelude::*;
use repaint::platformer::{Art, Feel, Harm, Launch, Platformer, TILE};
use serde_json::json;

use crate::rig::{FLOOR, Play, room, void};

fn open_room() -> Play {
    Play::new(room([2.0, 19.0], json!([])))
}

/// A platform whose right edge is at column 6.
fn cliff() -> Play {
    Play::new(void(
        [2.0, 9.0],
        json!([{"type": "platform", "at": [0, 10], "size": [6, 1]}]),
    ))
}

fn jump_height(ticks_held: u32) -> f32 {
    let mut play = open_room();
    play.hold(&["jump"], ticks_held);
    play.until(&[], |play| play.hero().velocity().y >= 0.0);
    (FLOOR - play.feet().y) / TILE
}

#[test]
fn a_run_reaches_its_speed_and_stops_in_a_tenth_of_a_second() {
    let mut play = open_room();
    assert_eq!(
        play.until(&["right"], |play| play.hero().velocity().x > 125.9),
        6
    );
    let from = play.feet().x;
    play.hold(&["right"], 60);
    assert!((play.feet().x - from - Feel::default().run_speed).abs() < 0.01);
    assert_eq!(play.until(&[], |play| play.hero().velocity().x < 0.1), 6);
    play.hold(&["left"], 200);
    assert_eq!(
        play.feet(),
        Vec2::new(5.0, FLOOR),
        "the level's edge is a wall"
    );
}

#[test]
fn a_jump_is_higher_the_longer_it_is_held() {
    let [tap, half, whole] = [1, 8, 20].map(jump_height);
    assert!(
        tap < 1.1 && (2.0..3.0).contains(&half) && (3.4..3.7).contains(&whole),
        "{tap} {half} {whole}"
    );
}

#[test]
fn holding_jump_does_not_jump_again_and_there_is_no_second_jump_in_the_air() {
    let mut play = open_room();
    play.hold(&["jump"], 22);
    play.wait(1);
    play.hold(&["jump"], 1);
    assert!(play.hero().velocity().y > 0.0);
    play.until(&["jump"], Play::is_grounded);
    play.hold(&["jump"], 10);
    assert!(play.is_grounded());
}

#[test]
fn a_jump_works_for_six_ticks_after_running_off_an_edge() {
    for late in 1..10 {
        let mut play = cliff();
        play.until(&["right"], |play| !play.is_grounded());
        play.wait(late - 1);
        play.hold(&["jump"], 1);
        assert_eq!(
            play.hero().velocity().y < 0.0,
            late <= 6,
            "{late} ticks late"
        );
    }
}

#[test]
fn a_jump_is_remembered_for_six_ticks_before_it_can_be_made() {
    let falling = || Play::new(room([2.0, 12.0], json!([])));
    let can_jump_at = falling().until(&[], Play::is_grounded) + 1;
    for early in 1..10 {
        let mut play = falling();
        play.wait(can_jump_at - early - 1);
        play.hold(&["jump"], early + 1);
        assert_eq!(
            play.hero().velocity().y < 0.0,
            early <= 6,
            "{early} ticks early"
        );
    }
}

#[test]
fn a_jump_that_clips_a_corner_goes_round_it() {
    for (overlap, gets_by) in [(3.0, true), (6.0, false)] {
        let start = [10.0 - (13.0 - overlap) / TILE, 19.0];
        let mut play = Play::new(room(start, json!([{"type": "platform", "at": [10, 17]}])));
        play.hold(&["jump"], 18);
        assert_eq!(play.feet().y < 18.0 * TILE, gets_by);
    }
}

#[test]
fn a_dash_is_level_and_comes_once_in_the_air() {
    let mut play = Play::new(room([2.0, 0.0], json!([])));
    let from = play.feet();
    play.hold(&["dash"], 9);
    assert!(
        play.feet().distance(from + Vec2::X * 49.5) < 0.01,
        "{}",
        play.feet() - from
    );
    play.wait(30);
    play.hold(&["dash"], 1);
    assert!(!play.is_grounded() && play.hero().velocity().x == 0.0);
    play.until(&[], Play::is_grounded);
    play.hold(&["dash", "left"], 1);
    assert_eq!(play.hero().velocity().x, -330.0);
}

#[test]
fn dashes_are_half_a_second_apart() {
    for (apart, works) in [(29, false), (30, true)] {
        let mut play = open_room();
        play.hold(&["dash"], 1);
        play.wait(apart - 1);
        play.hold(&["dash"], 1);
        assert_eq!(play.hero().velocity().x == 330.0, works);
    }
}

#[test]
fn seams_in_floors_walls_and_roofs_catch_nothing() {
    let tile = |x, y| json!({"type": "platform", "at": [x, y]});
    let corridor: Vec<_> = (0..60).flat_map(|x| [tile(x, 10), tile(x, 7)]).collect();
    let mut play = Play::new(void([1.0, 9.0], json!(corridor)));
    let mut random = fastrand::Rng::with_seed(7);
    play.hold(&["right"], 10);
    while play.feet().x < 55.0 * TILE {
        let (x, extra) = (
            play.feet().x,
            ["right", "jump", "jump", "dash"][random.usize(..4)],
        );
        play.hold(&["right", extra], 1);
        assert!(
            play.feet().x - x > 2.0 && play.feet().y <= 160.0,
            "caught at {}",
            play.feet()
        );
    }

    let wall: Vec<_> = (0..20).map(|y| tile(3, y)).collect();
    let free_fall = Play::new(room([2.0, 1.0], json!([]))).until(&[], Play::is_grounded);
    let mut play = Play::new(room([2.0, 1.0], json!(wall)));
    assert_eq!(play.until(&["right"], Play::is_grounded), free_fall);
    play.hold(&["right", "jump"], 20);
    assert!(FLOOR - play.feet().y > 3.4 * TILE);
}

fn harm(play: &mut Play, hearts: u8) {
    let hero = play.id();
    play.sim.raise(Harm { hero, hearts });
}

#[test]
fn nothing_hurts_for_a_while_after_something_has() {
    let mut play = open_room();
    harm(&mut play, 1);
    assert!(play.hero().velocity().y < 0.0, "it knocks them back");
    play.wait(71);
    harm(&mut play, 1);
    assert_eq!(play.hero().hearts(), 4);
    play.wait(1);
    harm(&mut play, 2);
    assert_eq!(play.hero().hearts(), 2);
}

#[test]
fn the_last_heart_costs_a_life_and_the_last_life_the_game() {
    let mut play = open_room();
    let start = play.feet();
    for lives in [2, 1] {
        play.hold(&["right"], 80);
        harm(&mut play, 9);
        assert_eq!(play.until(&["right"], |play| !play.hero().is_gone()), 42);
        assert_eq!(
            (play.hero().lives(), play.hero().hearts(), play.feet()),
            (lives, 5, start)
        );
    }
    play.wait(80);
    assert_eq!(play.sim.outcome(), Outcome::Playing);
    harm(&mut play, 9);
    play.wait(100);
    assert!(play.sim.outcome() == Outcome::Lost && play.hero().is_gone());
}

#[test]
fn falling_out_of_the_world_costs_a_heart() {
    let mut play = cliff();
    let start = play.feet();
    play.until(&["right"], |play| play.hero().is_gone());
    assert!(play.feet().y > 22.0 * TILE);
    play.until(&[], |play| !play.hero().is_gone());
    assert_eq!(
        (play.hero().hearts(), play.hero().lives(), play.feet()),
        (4, 3, start)
    );
}

#[test]
fn a_launch_is_not_cut_short_and_nonsense_does_no_harm() {
    let mut play = open_room();
    let hero = play.id();
    play.sim.raise(Launch {
        hero,
        velocity: Vec2::new(0.0, -540.0),
    });
    assert_eq!(play.until(&[], |play| play.hero().velocity().y > -0.1), 30);
    play.sim.raise(Launch {
        hero,
        velocity: Vec2::new(f32::NAN, f32::INFINITY),
    });
    play.until(&[], Play::is_grounded);
    assert_eq!(play.feet(), Vec2::new(40.0, FLOOR));
}

#[test]
fn the_feel_can_be_changed_and_the_tick_rate_does_not_change_it() {
    let mut feel = Feel::default();
    (feel.run_speed, feel.hearts) = (60.0, 2);
    let kit = Platformer::new([("only", room([2.0, 19.0], json!([])))], Art::new()).unwrap();
    let mut play = Play::of(
        &Game::new("", [320, 240])
            .tick_rate(120)
            .plugin(kit.feel(feel)),
    );
    play.hold(&["right"], 120);
    assert!(
        (play.feet().x - 99.0).abs() < 1.0 && play.hero().hearts() == 2,
        "{}",
        play.feet()
    );
}
