//! A kit for platform games, and their level files. `docs/platformer.md` describes both.
//!
//! [`Platformer`] is a plugin that gives each player a [`Hero`] and runs [`Level`]s.
//!
//! ```
//! use repaint::game::prelude::*;
//! use repaint::platformer::{Art, Level, Platformer};
//!
//! let level = Level::parse(r#"{
//!     "version": 1,
//!     "terrain": ["@  o    ",
//!                 "========"],
//!     "elements": [{"type": "goal", "at": [7, 0]}]
//! }"#)?;
//! let kit = Platformer::new([("first", level)], Art::new())?;
//! let game = Game::new("stroll", [320, 180]).plugin(kit);
//! let mut sim = game.start(0)?;
//! for _ in 0..90 {
//!     sim.step(&game.input(["right"]).into())?;
//! }
//! assert_eq!(sim.outcome(), Outcome::Won);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// What a game is made from.
mod art;
mod level;
mod scenery;

// What every part uses.
mod events;
pub mod planes;
mod sounds;
mod sweep;
mod time;

// What is in the state, and what runs and shows it.
mod elements;
mod hero;
mod kit;
mod show;
mod stage;

pub use self::art::Art;
pub use self::elements::{Scripted, grapple_sides, heading, is_active, water_surface};
pub use self::events::*;
pub use self::hero::{Arrow, Feel, Hero};
pub use self::kit::Platformer;
pub use self::level::*;
pub use self::stage::Progress;
pub use crate::json::FileError;

/// The side of a tile, in pixels.
pub const TILE: f32 = 16.0;
