//! Buttons, triggers, spawners, checkpoints, items, exits and scripted elements.

use repaint::game::prelude::*;
use repaint::platformer::{
    Activated, Arrow, Art, EnterLevel, Launch, Order, Platformer, Progress, Scripted, Shot,
    Spawned, TILE,
};
use serde_json::{Value, json};

use crate::rig::{FLOOR, Play, game, room};

fn wired(sender: Value) -> Play {
    Play::new(room(
        [2.0, 19.0],
        json!([
            sender,
            {"type": "switchable_platform", "name": "it", "at": [9, 9], "ids": ["a"]},
            {"type": "switchable_platform", "name": "other", "at": [9, 5], "ids": ["b"], "active": false},
        ]),
    ))
}

fn hit_button(play: &mut Play) {
    let (object, hero) = (play.sim.named("button").unwrap(), play.id());
    play.sim.send(
        object,
        Shot {
            object,
            hero,
            arrow: Arrow::Plain,
        },
    );
}

#[test]
fn an_arrow_presses_a_button_which_flips_all_that_answer_and_a_hero_does_not() {
    let mut play = wired(json!({"type": "button", "at": [6, 19], "ids": ["a", "b"]}));
    play.hold(&["right"], 60);
    assert!(play.is_active() && play.feet().x > 8.0 * TILE);
    play.hold(&["left", "shoot"], 1);
    play.wait(20);
    let other = repaint::platformer::is_active(&play.sim, play.sim.named("other").unwrap());
    assert_eq!(
        (play.is_active(), other, play.count("arrow")),
        (false, Some(true), 0)
    );
}

#[test]
fn a_button_ignores_hits_for_300_milliseconds_while_it_goes_down_and_up() {
    let mut play = wired(json!({"type": "button", "name": "button", "at": [6, 19], "ids": ["a"]}));
    for tick in 0..60 {
        hit_button(&mut play);
        assert_eq!(play.is_active(), tick / 18 % 2 == 1, "at tick {tick}");
        play.wait(1);
    }

    let button = json!([{"type": "button", "name": "button", "at": [6, 19], "ids": ["a"]}, {"type": "water", "at": [0, 21], "ids": ["a"]}]);
    let art = Art::new().sheet("button", Picture::from_fn([48, 16], |_, _| Color::RED));
    let kit = Platformer::new([("only", room([2.0, 19.0], button))], art).unwrap();
    let mut play = Play::of(&Game::new("", [320, 240]).plugin(kit));
    hit_button(&mut play);
    let mut frames = String::new();
    for _ in 0..20 {
        let Look::Sprite(sprite) = &play.sim[play.sim.named("button").unwrap()].look else {
            panic!()
        };
        frames += &(sprite.region.unwrap()[0] / 16).to_string();
        play.wait(1);
    }
    assert_eq!(frames, "11112222222221111100");
}

#[test]
fn a_button_that_sends_off_only_switches_off() {
    let mut play = wired(
        json!({"type": "button", "name": "button", "at": [6, 19], "ids": ["a"], "sends": "off"}),
    );
    for _ in 0..2 {
        hit_button(&mut play);
        play.wait(20);
        assert!(!play.is_active());
    }
}

#[test]
fn a_trigger_signals_once_or_on_each_entry() {
    for once in [true, false] {
        let mut play = wired(
            json!({"type": "trigger", "at": [6, 15], "size": [2, 5], "ids": ["a"], "once": once}),
        );
        play.hold(&["right"], 70);
        assert!(!play.is_active());
        play.hold(&["left"], 80);
        assert_eq!(play.is_active(), !once);
    }
}

fn spawner(mut keys: Value) -> Play {
    (keys["type"], keys["name"], keys["at"], keys["ids"]) =
        (json!("spawner"), json!("it"), json!([20, 10]), json!(["a"]));
    Play::new(room([2.0, 19.0], json!([keys])))
}

#[test]
fn a_spawner_keeps_its_interval_up_to_its_maximum() {
    let mut play = spawner(json!({"spawn": ["coin"], "interval": 0.4, "max": 3}));
    assert_eq!(
        [1, 2, 3].map(|count| play.until(&[], |play| play.count("item") == count)),
        [23, 24, 24]
    );
    play.wait(200);
    assert_eq!(play.count("item"), 3);
}

#[test]
fn a_spawner_with_no_maximum_goes_on_but_does_not_flood_the_level() {
    let mut play = spawner(json!({"spawn": ["coin"], "interval": 0.05}));
    play.wait(300);
    assert_eq!(play.count("item"), 32);
    play.put([20.0, 10.0]);
    play.wait(300);
    assert!(play.hero().count("coin") >= 32 && play.count("item") == 32);
}

#[test]
fn a_spawner_with_no_interval_makes_one_for_each_signal() {
    let mut play = spawner(json!({"spawn": ["bat"], "max": 2}));
    play.wait(200);
    for (order, count) in [
        (Order::Off, 0),
        (Order::Toggle, 1),
        (Order::On, 2),
        (Order::On, 2),
    ] {
        play.signal(order);
        assert_eq!(play.count("enemy"), count);
    }
}

#[test]
fn a_normal_spawner_obeys_and_a_toggling_one_flips() {
    for (mode, states) in [
        ("normal", [true, true, false, false, true]),
        ("toggle", [true, false, true, false, true]),
    ] {
        let mut play =
            spawner(json!({"spawn": ["coin"], "interval": 0.1, "active": false, "mode": mode}));
        let made = [Order::On, Order::On, Order::Off, Order::Off, Order::Toggle].map(|order| {
            let before = play.count("item");
            play.signal(order);
            play.wait(12);
            play.count("item") - before
        });
        assert_eq!(made, states.map(|active| 2 * usize::from(active)), "{mode}");
    }
}

#[test]
fn a_spawner_picks_from_its_whole_list() {
    let things = ["ball", "bat", "crawler", "gem"];
    let level = room(
        [2.0, 19.0],
        json!([{"type": "spawner", "at": [25, 10], "spawn": things, "interval": 0.05, "max": 30}]),
    );
    let game = game(level).on(|sim, made: &Spawned| {
        sim[made.object]
            .tags
            .push(format!("made {}", made.what).into())
    });
    let mut play = Play::of(&game);
    play.wait(100);
    let counts = things.map(|thing| play.count(&format!("made {thing}")));
    assert!(
        counts.iter().sum::<usize>() == 30 && !counts.contains(&0),
        "{counts:?}"
    );
}

#[test]
fn heroes_come_back_at_the_checkpoint_that_was_last_reached_for_the_first_time() {
    let mut play = Play::new(room(
        [2.0, 19.0],
        json!([{"type": "checkpoint", "at": [8, 19]}, {"type": "checkpoint", "at": [16, 19]}]),
    ));
    let checkpoint = |play: &Play| play.sim.global::<Progress>().unwrap().checkpoint;
    play.until(&["right"], |play| checkpoint(play).x == 8.5 * TILE);
    assert!(
        (7.0..7.5).contains(&(play.feet().x / TILE)),
        "it is reached from a tile away"
    );
    play.hold(&["right"], 100);
    play.hold(&["left"], 200);
    play.put([2.0, 30.0]);
    play.wait(60);
    assert_eq!(play.feet(), Vec2::new(16.5 * TILE, FLOOR));
}

#[test]
fn items_are_taken_once_in_their_quantities() {
    let item = |x, item, quantity| json!({"type": "item", "at": [x, 19], "item": item, "quantity": quantity});
    let items = json!([
        item(4, "coin", 3),
        item(5, "gem", 2),
        item(6, "life", 1),
        item(7, "heart", 4),
        item(8, "ice_arrow", 7),
        item(9, "key", 1)
    ]);
    let art = Art::new().sheet("item/key", Picture::from_fn([16, 16], |_, _| Color::RED));
    let kit = Platformer::new([("only", room([2.0, 19.0], items))], art).unwrap();
    let mut play = Play::of(&Game::new("", [320, 240]).plugin(kit));
    let hero = play.id();
    play.sim
        .raise(repaint::platformer::Harm { hero, hearts: 2 });
    play.hold(&["right"], 120);
    play.hold(&["left"], 120);
    let hero = play.hero();
    assert_eq!(
        ["coin", "gem", "ice_arrow", "key"].map(|item| hero.count(item)),
        [3, 2, 7, 1]
    );
    assert_eq!(
        (
            hero.score(),
            hero.lives(),
            hero.hearts(),
            play.count("item")
        ),
        (230, 4, 5, 0)
    );
}

#[test]
fn an_exit_leads_to_the_next_level_and_the_goal_wins() {
    let first = room(
        [2.0, 19.0],
        json!([{"type": "exit", "at": [8, 19], "next": "second"}, {"type": "item", "at": [5, 19], "item": "gem"}, {"type": "bat", "at": [20, 5]}]),
    );
    let second = room([30.0, 19.0], json!([{"type": "goal", "at": [35, 19]}]));
    let kit = Platformer::new([("first", first.clone()), ("second", second)], Art::new()).unwrap();
    let mut play = Play::of(&Game::new("", [320, 240]).plugin(kit));
    play.until(&["right"], |play| {
        play.sim.global::<Progress>().unwrap().level == "second"
    });
    assert_eq!(
        (play.feet().x, play.hero().score(), play.count("enemy")),
        (30.5 * TILE, 100, 0)
    );
    assert!(
        play.sim.is_on_screen(play.id(), PlayerId::FIRST) && play.sim.outcome() == Outcome::Playing
    );
    play.until(&["right"], |play| play.sim.outcome() == Outcome::Won);

    play.sim.raise(EnterLevel {
        level: "third".into(),
    });
    assert!(
        play.sim
            .step(&Inputs::default())
            .unwrap_err()
            .to_string()
            .contains("third")
    );
    Play::new(first).until(&["right"], |play| play.sim.outcome() == Outcome::Won);
}

#[test]
fn a_scripted_element_hears_of_heroes_signals_and_arrows() {
    let spring = json!([{"type": "scripted", "name": "it", "script": "spring", "at": [6, 19], "ids": ["a"], "properties": {"power": 500}}]);
    let game = game(room([2.0, 19.0], spring))
        .on(|sim, hit: &Collision| {
            let hit = if sim.has_tag(hit.object, "spring") {
                *hit
            } else {
                hit.reversed()
            };
            let power = sim.behaviour::<Scripted>(hit.object).unwrap().properties["power"]
                .as_f64()
                .unwrap();
            sim.raise(Launch {
                hero: hit.other,
                velocity: Vec2::NEG_Y * power as f32,
            });
        })
        .on(|sim, event: &Activated| sim[event.object].tags.push("heard".into()))
        .on(|sim, event: &Shot| sim[event.object].tags.push("shot".into()));
    let mut play = Play::of(&game);
    play.signal(Order::On);
    play.hold(&["shoot"], 1);
    play.until(&["right"], |play| play.hero().velocity().y == -500.0);
    assert_eq!((play.count("heard"), play.count("shot")), (1, 1));
    let saved = Snapshot::from_bytes(&play.sim.to_bytes().unwrap()).unwrap();
    assert_eq!(
        game.resume(saved)
            .unwrap()
            .behaviour::<Scripted>(play.it())
            .unwrap()
            .properties["power"],
        500
    );
}
