//! A frame costs what is near the heroes, however long the level is.

use repaint::Frame;
use repaint::game::prelude::*;
use serde_json::json;

use crate::long::lengthened;
use crate::rig::{Play, level};

#[test]
fn a_level_ten_times_as_long_takes_the_same_work_in_each_frame() {
    let games = [1, 10].map(lengthened);
    let mut pilot = games[0].pilot().unwrap();
    let mut plays = games.map(|game| {
        let (view, scene) = View::with_scene(&game);
        (game.start(1).unwrap(), view, Frame::new(scene))
    });
    assert!(plays[1].0.len() > plays[0].0.len() * 9);
    let mut totals = [[0; 6]; 2];
    for tick in 0..1200 {
        let inputs = pilot(&plays[0].0, PlayerId::FIRST).into();
        for ((sim, view, frame), total) in plays.iter_mut().zip(&mut totals) {
            sim.step(&inputs).unwrap();
            view.show(sim, frame.scene_mut());
            let work = sim.work();
            let painted = if tick % 20 == 0 {
                frame.render().map(|_| frame.stats().painted).unwrap()
            } else {
                0
            };
            let counts = [
                work.moved,
                work.pairs,
                work.hooks,
                work.indexed,
                view.redrawn() as u64,
                painted,
            ];
            // In its first ticks, the simulation finds out what is at rest.
            (total.iter_mut().zip(counts))
                .for_each(|(total, count)| *total += count * u64::from(tick > 5));
        }
    }
    assert_eq!(totals[0], totals[1]);
    assert!(
        totals[0][2] > 1000 && totals[0][4] < 1200 * 12,
        "{totals:?}"
    );
}

#[test]
fn what_is_far_from_every_hero_is_left_alone_and_is_on_time_when_one_comes() {
    let far = |start: f32| {
        Play::new(level(json!({
            "start": [start, 9],
            "terrain": (0..11).map(|row| if row < 10 { " " } else { "#" }.repeat(300)).collect::<Vec<_>>(),
            "elements": [
                {"type": "moving_platform", "name": "it", "at": [200, 3], "to": [210, 5]},
                {"type": "trap", "at": [205, 8], "rotation": 180, "interval": 0.7},
                {"type": "bat", "at": [220, 1]},
            ],
        })))
    };
    let (mut away, mut near) = (far(2.0), far(195.0));
    away.wait(1000);
    near.wait(1000);
    assert_eq!(
        (
            away.sim.work().moved,
            away.sim.work().hooks,
            away.corner().x
        ),
        (0, 1, 200.0)
    );
    away.put([195.0, 9.0]);
    away.wait(42);
    near.wait(42);
    for _ in 0..100 {
        away.wait(1);
        near.wait(1);
        assert_eq!(
            (away.corner(), away.count("ball")),
            (near.corner(), near.count("ball"))
        );
    }
}

#[test]
fn spinning_coins_and_rising_water_change_no_object() {
    let mut play = Play::new(level(json!({
        "terrain": ["@  ooo", "======", "", "", ""],
        "elements": [{"type": "water", "at": [0, 4], "size": [6, 1], "top": 2}],
    })));
    play.wait(5);
    let objects = |play: &Play| {
        play.sim
            .objects()
            .map(|(_, object)| serde_json::to_string(object).unwrap())
            .collect::<Vec<_>>()
    };
    let before = objects(&play);
    play.wait(100);
    assert_eq!(objects(&play), before);
}
