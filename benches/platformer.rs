//! What a frame of the platformer costs: in a level, in one ten times as long, and fully repainted.
//!
//! `cargo bench --bench platformer [TICKS]`

#[path = "../examples/platformer/game/mod.rs"]
mod example;
#[path = "../tests/platformer/long.rs"]
mod long;

use std::time::{Duration, Instant};

use repaint::game::prelude::*;
use repaint::{Frame, Threads};

/// What autoplay does in a game. Working that out is no part of the timing.
fn inputs(game: &Game, most: usize) -> Vec<Inputs> {
    let (mut sim, mut pilot) = (game.start(1).unwrap(), game.pilot().unwrap());
    let mut inputs = Vec::new();
    while inputs.len() < most && sim.outcome() == Outcome::Playing {
        inputs.push(pilot(&sim, PlayerId::FIRST).into());
        sim.step(&inputs[inputs.len() - 1]).unwrap();
    }
    inputs
}

fn row(name: &str, game: &Game, inputs: &[Inputs]) {
    let (mut sim, (mut view, scene)) = (game.start(1).unwrap(), View::with_scene(game));
    let mut frame = Frame::new(scene).threads(Threads::None);
    let (objects, mut times, mut painted) = (sim.len(), [Duration::ZERO; 4], 0);
    let mut timed = |stage: usize, work: &mut dyn FnMut()| {
        let start = Instant::now();
        work();
        times[stage] += start.elapsed();
    };
    view.show(&sim, frame.scene_mut());
    frame.render().unwrap();
    for inputs in inputs {
        timed(0, &mut || sim.step(inputs).unwrap());
        timed(1, &mut || view.show(&sim, frame.scene_mut()));
        timed(2, &mut || _ = frame.render().unwrap());
        painted += frame.stats().painted;
        frame.renderer_mut().invalidate();
        timed(3, &mut || _ = frame.render().unwrap());
    }
    let [tick, show, render, full] =
        times.map(|time| time.as_secs_f64() * 1e6 / inputs.len() as f64);
    let [width, height] = game.size().map(f64::from);
    let share = 100.0 * painted as f64 / (width * height * inputs.len() as f64);
    println!(
        "| {name} | {objects} | {tick:.1} | {show:.1} | {render:.0} | {full:.0} | {share:.0}% |"
    );
}

fn main() {
    let most = std::env::args()
        .find_map(|argument| argument.parse().ok())
        .unwrap_or(usize::MAX);
    println!(
        "| Level | Objects | Tick, µs | View, µs | Render, µs | Full render, µs | Repainted |"
    );
    println!("|---|---:|---:|---:|---:|---:|---:|");
    for level in ["tutorial", "1", "2", "3"] {
        let game = example::game(Some(level)).unwrap();
        let inputs = inputs(&game, most);
        row(level, &game, &inputs);
        if level == "1" {
            row("1, ten times as long", &long::lengthened(10), &inputs);
        }
    }
}
