//! The size of ten minutes' recording of the platformer, how quick seeking in it is, and what
//! recording adds to the ticks of large games.

#[path = "../examples/platformer/game/mod.rs"]
mod platformer;

use std::error::Error;
use std::time::{Duration, Instant};

use repaint::game::prelude::*;
use repaint::replay::{Recorder, Recording, Replay, Save};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

struct Run {
    recording: Recording,
    sim: Simulation,
    /// What a tick took on average, and what recording it did.
    micros: [f64; 2],
}

fn record(game: &Game, ticks: u32, mut play: impl FnMut(&Simulation) -> Input) -> Result<Run> {
    let mut sim = game.start(1)?;
    // The first ticks look at every object.
    (0..2).try_for_each(|_| sim.step(&Input::default().into()))?;
    let (mut recorder, mut spent) = (Recorder::new(&sim)?, [Duration::ZERO; 2]);
    for _ in 0..ticks {
        let (inputs, start) = (play(&sim).into(), Instant::now());
        sim.step(&inputs)?;
        let stepped = Instant::now();
        recorder.record(&inputs, &sim)?;
        spent = [spent[0] + (stepped - start), spent[1] + stepped.elapsed()];
    }
    let micros = spent.map(|time| time.as_secs_f64() * 1e6 / f64::from(ticks));
    Ok(Run {
        recording: recorder.finish(&sim)?,
        sim,
        micros,
    })
}

/// A hand that never rests: it heads for one place after another, and shakes a little.
fn mouse(screen: Vec2) -> impl FnMut() -> Vec2 {
    let (mut random, mut place, mut target) = (Random::new(2), screen / 2.0, Vec2::ZERO);
    move || {
        if random.chance(0.04) {
            target = screen * Vec2::new(random.unit(), random.unit());
        }
        place += (target - place) * 0.1 + random.direction();
        place.floor()
    }
}

/// Someone who presses or lets go of something ten times a second.
fn fidget() -> impl FnMut() -> Input {
    let (mut random, mut input) = (Random::new(3), Input::default());
    let mut controls = Vec::from(['a', 'd', 'w', 's', 'z', 'x', 'c', 'q'].map(Control::from));
    controls.extend([Control::from(Key::Shift), Button::Primary.into()]);
    move || {
        input = input.continued();
        if random.chance(10.0 / 60.0) {
            let control = controls[random.below(controls.len() as u32) as usize];
            match (input.held.iter().position(|held| *held == control), control) {
                (Some(place), _) => _ = input.held.remove(place),
                (None, Control::Key(Key::Char(letter))) => {
                    input.held.push(control);
                    input.typed = letter.to_string().into();
                }
                (None, _) => input.held.push(control),
            }
        }
        input.clone()
    }
}

fn ten_minutes(by_pilot: bool, with_mouse: bool) -> Result {
    // A game that is over would stand still, and take no room.
    let game = platformer::game(None)?.system(Phase::Always, 0, |sim| {
        if sim.outcome() != Outcome::Playing {
            sim.restart();
        }
    });
    let (mut pilot, mut fidget) = (game.pilot().ok_or("it cannot play itself")?, fidget());
    let mut mouse = mouse(Vec2::from(game.size().map(|side| side as f32)));
    let mut paused = 0;
    let run = record(&game, 10 * 60 * 60, |sim| {
        paused += u32::from(sim.is_paused());
        let input = if by_pilot {
            pilot(sim, PlayerId::FIRST)
        } else {
            fidget()
        };
        // Where the pilot aims with the mouse, it keeps it.
        if with_mouse && input.pointers.is_empty() {
            input.pointing(mouse())
        } else {
            input
        }
    })?;

    assert!(
        paused < 60 * 60,
        "it spent {paused} ticks on its title or paused"
    );

    let (mut replay, mut slowest) = (
        Replay::new(&game, run.recording.clone())?,
        (0, Duration::ZERO),
    );
    for half_minute in (1..=20).rev() {
        let start = Instant::now();
        slowest = slowest.max((replay.seek(half_minute * 30 * 60)?, start.elapsed()));
    }
    replay.seek(u64::MAX)?;
    assert_eq!(replay.sim().hash(), run.sim.hash());
    println!(
        "| {} | {} | {:.1} | {:.1} | {} | {:.0} | {:.1} | {:.1} |",
        if by_pilot {
            "autoplay"
        } else {
            "ten keys a second"
        },
        if with_mouse { "moving" } else { "still" },
        run.recording.as_bytes().len() as f64 / 1e3,
        Save::of(&run.sim)?.to_bytes()?.len() as f64 / 1e3,
        slowest.0,
        slowest.1.as_secs_f64() * 1e3,
        run.micros[0],
        run.micros[1],
    );
    Ok(())
}

fn crowd(objects: i32, moving: i32) -> Result {
    let game = Game::new("crowd", [8000, 8000]).setup(move |sim| {
        for index in 0..objects {
            let block = Object::block([4, 4], Color::WHITE).bouncing();
            let velocity = sim.random().direction() * 60.0 * f32::from(index < moving);
            sim.spawn(
                block
                    .at([10 + index % 400 * 16, 10 + index / 400 * 16])
                    .velocity(velocity),
            );
        }
    });
    let [tick, recording] = record(&game, 300, |_| Input::default())?.micros;
    println!(
        "| {objects} | {moving} | {tick:.0} | {recording:.0} | {:.0}% |",
        recording / tick * 100.0
    );
    Ok(())
}

fn main() -> Result {
    println!(
        "| Player | Mouse | Ten minutes, KB | Saved game, KB | Longest seek, ticks | ms | Tick, µs | Recording it, µs |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for (by_pilot, with_mouse) in [(true, false), (true, true), (false, true)] {
        ten_minutes(by_pilot, with_mouse)?;
    }
    println!("\n| Objects | Moving | Tick, µs | Recording it, µs | Added |\n|--:|--:|--:|--:|--:|");
    let scale = if cfg!(debug_assertions) { 1 } else { 10 };
    crowd(1000 * scale, 1000 * scale)?;
    crowd(10_000 * scale, 100 * scale)
}
