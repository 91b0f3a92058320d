//! A platform game with a bow and a grapple: a tutorial and three levels, for any number of players.
//!
//! `cargo run --release --example platformer`

mod game;

use std::process::ExitCode;

use repaint::runner::Runner;
use repaint::runner::clap::{self, Parser};

/// Run with the arrow keys or WASD, jump with Space or Z, and dash with Shift. Shoot with X or the
/// left mouse button, grapple with C or the right one, and hold Q to choose an arrow.
#[derive(Parser)]
#[command(name = "platformer")]
struct Args {
    /// Play only this level: tutorial, 1, 2, 3, a level file or a Tiled map
    #[arg(long, value_name = "NAME|FILE")]
    level: Option<String>,
    #[command(flatten)]
    runner: Runner,
}

fn main() -> ExitCode {
    let Args { level, runner } = Args::parse();
    // A recording or a save says which of the game's own levels it is of.
    let level = level.or_else(|| {
        let stored = runner.stored_level()?;
        let mut names = game::LEVELS.into_iter().map(|(name, ..)| name.to_owned());
        names.find(|name| stored.starts_with(&format!("{name}#")))
    });
    runner
        .stop_when_decided()
        .run_with(|| game::game(level.as_deref()))
}
