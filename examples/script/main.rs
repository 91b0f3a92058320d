//! Runs a JavaScript file as a game, and reloads it whenever it is saved.
//!
//! `cargo run --release --example script -- examples/script/comets.js`

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use repaint::audio::{Synth, Wave};
use repaint::game::Game;
use repaint::runner::Runner;
use repaint::runner::clap::{self, Parser};
use repaint::script::{self, Script};

/// Plays a game that is written in JavaScript. In Comets, the arrow keys steer and Space fires.
#[derive(Parser)]
#[command(name = "script")]
struct Args {
    /// The game [default: the built-in Comets]
    game: Option<PathBuf>,
    #[command(flatten)]
    runner: Runner,
}

/// A script reads no files, so this gives it a screen and some sounds.
fn stage() -> Result<Game, Box<dyn Error>> {
    let (square, noise) = (
        Synth::new(Wave::Square).volume(0.12),
        Synth::new(Wave::Noise).fade(1.0),
    );
    Ok(Game::new("script", [480, 320])
        .asset("shoot", square.sweep(900.0, 300.0, 0.07))
        .asset("hit", noise.sweep(3000.0, 600.0, 0.15))
        .asset("boom", noise.sweep(1200.0, 60.0, 0.7))
        .asset("coin", square.tune("B5 E6 -", 0.06)?)
        .asset("win", square.tune("C5 E5 G5 C6 - -", 0.12)?)
        .asset("lose", square.tune("G4 E4 C4 - -", 0.18)?)
        .autoplay(script::pilot))
}

fn main() -> ExitCode {
    let Args { game, mut runner } = Args::parse();
    let built_in = game
        .is_none()
        .then(|| Script::new("comets.js", include_str!("comets.js")));
    runner.scripts.splice(..0, game);
    runner.run_with(|| stage().map(|stage| built_in.into_iter().fold(stage, Game::plugin)))
}
