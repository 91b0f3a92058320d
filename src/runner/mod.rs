//! The command line and main loop of a game.
//!
//! ```no_run
//! use repaint::game::prelude::*;
//!
//! fn main() -> std::process::ExitCode {
//!     repaint::runner::run(Game::new("drift", [320, 240]).setup(|sim| {
//!         sim.spawn(Object::block([8, 8], Color::RED).at([20, 20]).velocity([60, 0]));
//!     }))
//! }
//! ```
//!
//! For flags of your own, see [`Runner`].

// What steps the simulation, and what feeds it.
mod files;
#[cfg(feature = "net")]
mod net;
#[cfg(feature = "script")]
mod script;
mod seat;
mod session;

// When it is stepped, and how it is shown.
mod notice;
mod pace;
mod screen;
mod signals;
mod speakers;
mod stats;

// The loop, and the keys that control it.
mod keys;
mod show;

use std::convert::Infallible;
use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

pub use clap;

use self::files::FileOptions;
use self::session::{Feed, Local, Session};
use self::show::Show;
use crate::game::{Game, Simulation};
use crate::options::{OptionsError, RenderOptions, ScreenOptions, frame_file, terminal};
use crate::replay::{PlaybackEnded, Recording, Replay, Save};

/// An error's message is all that the player needs.
type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Runs a game as the command line says. Bad usage ends the process at once, with status 2.
pub fn run(game: Game) -> ExitCode {
    #[derive(clap::Parser)]
    struct Args {
        #[command(flatten)]
        runner: Runner,
    }
    <Args as clap::Parser>::parse().runner.run(game)
}

/// The flags that every game takes. Flatten it into arguments of your own:
///
/// ```no_run
/// use repaint::game::Game;
/// use repaint::runner::clap::{self, Parser};
/// use repaint::runner::Runner;
///
/// #[derive(Parser)]
/// struct Args {
///     /// The maze to play
///     #[arg(long)]
///     maze: std::path::PathBuf,
///     #[command(flatten)]
///     runner: Runner,
/// }
///
/// fn main() -> std::process::ExitCode {
///     let Args { maze, runner } = Args::parse();
///     runner.stop_when_decided().run_with(|| {
///         let walls = std::fs::read_to_string(maze)?;
///         Ok::<_, std::io::Error>(Game::new("maze", [320, 240]).level(walls))
///     })
/// }
/// ```
#[derive(Clone, Debug, clap::Args)]
#[command(about = None, long_about = None, after_help = keys::HELP)]
#[non_exhaustive]
pub struct Runner {
    /// Run with no window or sound, as fast as possible; without --ticks, until won or lost
    #[arg(long, conflicts_with = "display")]
    pub headless: bool,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Where the random numbers start [default: 0 when headless, otherwise new each time]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Write the last frame at exit: .png, or .raw for the bytes of --format
    #[arg(long, value_name = "FILE", value_parser = frame_file)]
    pub screenshot: Option<PathBuf>,
    /// Let the game play itself, whenever nobody else does
    #[arg(long)]
    pub autoplay: bool,
    /// Draw frames between ticks, for an --fps above the tick rate
    #[arg(long)]
    pub interpolate: bool,
    /// Report the time and the repainted share of a frame, against repainting everything
    #[arg(long)]
    pub stats: bool,
    /// Start with the debug view on: hitboxes, names and terrain
    #[arg(long)]
    pub debug: bool,
    /// Play no sound
    #[arg(long)]
    pub mute: bool,
    #[command(flatten)]
    files: FileOptions,
    #[cfg(feature = "net")]
    #[command(flatten)]
    net: net::NetOptions,
    /// Run a JavaScript file in the game, and reload it when it is saved; may be repeated
    #[cfg(feature = "script")]
    #[arg(long = "script", value_name = "FILE")]
    pub scripts: Vec<PathBuf>,
    /// Where it is shown.
    #[command(flatten)]
    pub screen: ScreenOptions,
    /// How it is rendered.
    #[command(flatten)]
    pub rendering: RenderOptions,
    #[arg(skip)]
    stops_when_decided: bool,
}

impl Runner {
    /// Has a headless run end once the game is won or lost, even before its `--ticks` have run.
    #[must_use]
    pub fn stop_when_decided(self) -> Self {
        Self {
            stops_when_decided: true,
            ..self
        }
    }

    /// The level that the file of `--replay` or `--load` is of, for a game that was told no other.
    pub fn stored_level(&self) -> Option<String> {
        self.files.level()
    }

    /// Runs a game to its end, and prints how it stands. The status is 0, or 1 for bad input or a
    /// failed device, or 2 for bad usage.
    pub fn run(self, game: Game) -> ExitCode {
        self.run_with(|| Ok::<_, Infallible>(game))
    }

    /// Like [`Self::run`], for a game that may fail to load. The error is reported like any other.
    pub fn run_with<E: Into<Box<dyn Error>>>(
        mut self,
        load: impl FnOnce() -> std::result::Result<Game, E>,
    ) -> ExitCode {
        terminal::show_warnings();
        self.headless |= self.files.export.is_some();
        terminal::exit_status(load().map_err(Into::into).and_then(|game| self.play(game)))
    }

    fn play(&self, game: Game) -> Result {
        self.files.check(&self.screenshot)?;
        self.warn_of_idle_flags();
        let game = game.data::<PlaybackEnded>();
        #[cfg(not(feature = "script"))]
        let feeds: Vec<Box<dyn Feed>> = Vec::new();
        #[cfg(feature = "script")]
        let (game, feeds) = script::add(self, game)
            .map(|(game, feed)| (game, vec![Box::new(feed) as Box<dyn Feed>]))?;
        let session = self.session(&game)?;
        Show::new(self, session, feeds)?.run()
    }

    /// These are no errors, so that a command line can be used again with `--replay` added.
    fn warn_of_idle_flags(&self) {
        let replays = self.files.replay.is_some();
        let ignored = |is_given: bool, flag: &str, reason: &str| {
            if is_given {
                log::warn!("--{flag} is ignored: {reason}");
            }
        };
        let seeded = self.seed.is_some();
        ignored(
            seeded && replays,
            "seed",
            "a recording has its own random numbers",
        );
        ignored(
            seeded && self.files.load.is_some(),
            "seed",
            "a saved game has its own random numbers",
        );
        ignored(
            seeded && self.joins(),
            "seed",
            "the random numbers are the host's",
        );
        ignored(
            self.autoplay && replays,
            "autoplay",
            "a recording has its own input",
        );
        #[cfg(feature = "script")]
        ignored(
            !self.scripts.is_empty() && replays,
            "script",
            "a recording has its own scripts",
        );
    }

    /// Whether the state comes from another machine.
    fn joins(&self) -> bool {
        #[cfg(feature = "net")]
        return self.net.join.is_some();
        #[cfg(not(feature = "net"))]
        false
    }

    fn session(&self, game: &Game) -> Result<Box<dyn Session>> {
        #[cfg(feature = "net")]
        if let Some(session) = self.net.session(self, game)? {
            return Ok(session);
        }
        let Some(path) = &self.files.replay else {
            return Ok(Box::new(Local::new(self.start(game)?)));
        };
        let replay = Replay::new(game, Recording::open(path)?)?;
        if !replay.recording().is_complete() {
            log::warn!(
                "{}: it was cut off, and ends after {} ticks",
                path.display(),
                replay.recording().ticks()
            );
        }
        Ok(Box::new(replay))
    }

    /// The game before its first tick, or as `--load` has it.
    fn start(&self, game: &Game) -> Result<Simulation> {
        Ok(match &self.files.load {
            Some(path) => Save::open(path)?.resume(game)?,
            None => game.start(self.starting_seed())?,
        })
    }

    /// Whether the run ends once the game is won or lost.
    fn minds_outcome(&self) -> bool {
        self.headless && (self.stops_when_decided || self.ticks.is_none())
    }

    fn starting_seed(&self) -> u64 {
        use std::hash::{BuildHasher, RandomState};
        match self.seed {
            Some(seed) => seed,
            None if self.headless => 0,
            None => RandomState::new().hash_one(()),
        }
    }
}

/// An error that ends the run with status 2.
fn usage(message: impl Into<String>) -> Box<dyn Error> {
    OptionsError::Usage(message.into()).into()
}
