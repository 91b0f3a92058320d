//! The controls that the pilots do not use, and rules that they never meet.

use repaint::game::prelude::*;

use crate::{begun, breakout, hold, invaders, snake};

fn place(sim: &Simulation, name: &str) -> Vec2 {
    sim[sim.named(name).unwrap()].position
}

fn touch(sim: &mut Simulation, point: [f32; 2], ticks: u32) {
    let inputs = Input::holding([Button::Primary]).pointing(point).into();
    (0..ticks).for_each(|_| sim.step(&inputs).unwrap());
}

#[test]
fn the_snake_cannot_reverse_but_two_quick_turns_make_a_u() {
    let mut sim = begun(snake::game(), 0);
    let start = place(&sim, "head");
    for action in ["left", "up", "left"] {
        hold(&mut sim, &[action], 1);
    }
    hold(&mut sim, &[], 50);
    assert_eq!(place(&sim, "head") - start, Vec2::splat(-8.0));
    touch(&mut sim, [start.x, 0.0], 10);
    assert_eq!(place(&sim, "head") - start, Vec2::new(-8.0, -16.0));
    assert_eq!(sim.outcome(), Outcome::Playing);
}

#[test]
fn the_paddle_follows_keys_or_the_pointer_and_stays_between_the_sides() {
    let mut sim = begun(breakout::game(), 0);
    hold(&mut sim, &["left"], 60);
    assert_eq!(place(&sim, "paddle").x, 26.0);
    assert_eq!(sim[sim.tagged("flying")[0]].position.x, 26.0);
    touch(&mut sim, [200.0, 100.0], 1);
    assert_eq!(place(&sim, "paddle").x, 200.0);
    assert!(sim[sim.tagged("flying")[0]].velocity.y < 0.0);
}

#[test]
fn a_finger_steers_the_ship_and_a_bomb_costs_one_life() {
    let mut sim = begun(invaders::game(), 0);
    touch(&mut sim, [52.0, 100.0], 120);
    assert!((place(&sim, "ship").x - 52.0).abs() < 0.5);
    assert_ne!(sim.global(), Some(&Score(0)));
    let ship = sim.named("ship").unwrap();
    while sim[ship].visible && sim.outcome() == Outcome::Playing {
        hold(&mut sim, &[], 1);
    }
    hold(&mut sim, &[], 75);
    assert_eq!((sim.global(), sim[ship].visible), (Some(&Lives(2)), true));
}
