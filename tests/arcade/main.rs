//! The three arcade games, played through their inputs alone.
#![cfg(feature = "runner")]

#[expect(dead_code, reason = "its `main` is the example's")]
#[path = "../../examples/breakout.rs"]
mod breakout;
#[expect(dead_code, reason = "its `main` is the example's")]
#[path = "../../examples/invaders.rs"]
mod invaders;
#[expect(dead_code, reason = "its `main` is the example's")]
#[path = "../../examples/snake.rs"]
mod snake;

mod each;
mod rules;

use repaint::game::prelude::*;

/// Ten minutes.
const PATIENCE: u64 = 36_000;

/// Has the pilot play up to a tick, or until the game is decided. `watch` sees each tick.
fn autoplay(sim: &mut Simulation, until: u64, mut watch: impl FnMut(&Simulation, &Inputs)) {
    let mut pilot = sim.game().pilot().unwrap();
    while sim.tick() < until && sim.outcome() == Outcome::Playing {
        let inputs = pilot(sim, PlayerId::FIRST).into();
        sim.step(&inputs).unwrap();
        watch(sim, &inputs);
    }
}

fn hold(sim: &mut Simulation, actions: &[&str], ticks: u64) {
    let inputs = sim.game().input(actions.iter().copied()).into();
    (0..ticks).for_each(|_| sim.step(&inputs).unwrap());
}

/// A game that is just past its title.
fn begun(game: Game, seed: u64) -> Simulation {
    let mut sim = game.start(seed).unwrap();
    hold(&mut sim, &["start"], 1);
    hold(&mut sim, &[], 1);
    sim
}
