//! Recordings and saved games.
//!
//! A [`Recorder`] writes a state and the inputs that follow it, and a [`Replay`] runs the
//! [`Recording`] again and checks each tick. A [`Deck`] does both in the middle of a live game.
//!
//! ```
//! use repaint::game::prelude::*;
//! use repaint::replay::{Recorder, Replay};
//!
//! let game = Game::new("drift", [320, 240]).setup(|sim| {
//!     sim.spawn(Object::block([8, 8], Color::RED).at([20, 20]).velocity([60, 0]));
//! });
//! let mut sim = game.start(1)?;
//! let mut recorder = Recorder::new(&sim)?;
//! for _ in 0..100 {
//!     let inputs = game.input(["left"]).into();
//!     sim.step(&inputs)?;
//!     recorder.record(&inputs, &sim)?;
//! }
//! let mut replay = Replay::new(&game, recorder.finish(&sim)?)?;
//! while replay.step()? {}
//! assert_eq!(replay.sim().hash(), sim.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// The format.
mod container;
mod error;
mod motion;
mod records;
mod stretch;

// Writing and reading.
mod destination;
mod recorder;
mod recording;
mod save;
mod spacing;

// Playing.
mod deck;
mod export;
mod film;
mod marks;
mod playback;

pub use self::deck::{Deck, PlaybackEnded};
pub use self::error::{Fault, ReplayError};
pub use self::export::Export;
pub use self::playback::Replay;
pub use self::recorder::Recorder;
pub use self::recording::Recording;
pub use self::save::Save;
