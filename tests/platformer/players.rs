//! Several heroes at once.

use std::time::Duration;

use repaint::Frame;
use repaint::audio::{Mixer, Synth, Wave};
use repaint::game::prelude::*;
use repaint::platformer::{Harm, Hero, TILE};
use serde_json::json;

use crate::rig::{game, room};

fn hold(sim: &mut Simulation, players: &[(u16, &[&str])], ticks: u32) {
    let inputs = players
        .iter()
        .map(|&(player, actions)| (PlayerId(player), sim.game().input(actions.iter().copied())));
    let inputs: Inputs = inputs.collect();
    (0..ticks).for_each(|_| sim.step(&inputs).unwrap());
}

fn hero(sim: &Simulation, player: u16) -> ObjectId {
    Hero::of(sim, PlayerId(player)).unwrap().0
}

#[test]
fn players_join_at_the_checkpoint_pass_through_one_another_and_leave() {
    let mut sim = game(room(
        [2.0, 19.0],
        json!([{"type": "checkpoint", "at": [30, 19]}]),
    ))
    .start(0)
    .unwrap();
    hold(&mut sim, &[(0, &["right"])], 280);
    hold(&mut sim, &[(0, &["left"]), (7, &[])], 200);
    assert!(sim[hero(&sim, 0)].position.x < 20.0 * TILE);
    assert_eq!(sim[hero(&sim, 7)].position.x, 30.5 * TILE);
    assert!(
        sim.is_on_screen(hero(&sim, 7), PlayerId(7))
            && !sim.is_on_screen(hero(&sim, 7), PlayerId(0))
    );
    hold(&mut sim, &[(7, &[])], 1);
    assert_eq!(sim.tagged("hero"), [hero(&sim, 7)]);
}

#[test]
fn the_game_is_lost_only_when_nobody_has_a_life_left() {
    let mut sim = game(room([2.0, 19.0], json!([]))).start(0).unwrap();
    for player in [0, 0, 0, 0, 1, 1, 1] {
        hold(&mut sim, &[(0, &[]), (1, &[])], 120);
        assert!(sim.outcome() == Outcome::Playing && sim[hero(&sim, player)].visible);
        sim.raise(Harm {
            hero: hero(&sim, player),
            hearts: 5,
        });
    }
    assert_eq!(sim.outcome(), Outcome::Lost);
}

#[test]
fn each_player_sees_their_own_hearts() {
    let game = game(room([2.0, 19.0], json!([])));
    let mut sim = game.start(0).unwrap();
    hold(&mut sim, &[(0, &[]), (1, &[])], 1);
    sim.raise(Harm {
        hero: hero(&sim, 1),
        hearts: 2,
    });
    let hearts_seen_by = |player| {
        let (mut view, scene) = View::with_scene(&game);
        let mut frame = Frame::new(scene);
        view.set_viewer(PlayerId(player));
        view.show(&sim, frame.scene_mut());
        frame.render().unwrap();
        let picture = frame.viewport().to_picture();
        (0..5)
            .filter(|heart| picture.color_at([12 + 12 * heart, 11]) == Some(Color::hex(0xff4d6a)))
            .count()
    };
    assert_eq!([0, 1].map(hearts_seen_by), [5, 3]);
}

#[test]
fn a_player_does_not_hear_a_hero_who_is_far_away() {
    let beep = Synth::new(Wave::Square).tone(440.0, 0.1);
    let game = game(room([2.0, 19.0], json!([]))).asset("jump", beep);
    let mut sim = game.start(0).unwrap();
    hold(&mut sim, &[(0, &[]), (1, &["right"])], 420);
    hold(&mut sim, &[(0, &[]), (1, &["jump"])], 1);
    let hears = |player| {
        let mut soundtrack = Soundtrack::new(Mixer::offline());
        soundtrack.set_viewer(PlayerId(player));
        soundtrack.follow(&sim, sim.cues()).unwrap();
        soundtrack.mixer().mix(Duration::from_millis(20)).peak() > 0.0
    };
    assert_eq!([0, 1].map(hears), [false, true]);
}
