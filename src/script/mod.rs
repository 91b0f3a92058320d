//! JavaScript in a [`Game`](crate::game::Game), on QuickJS. The manual is `docs/scripts.md`.
//!
//! ```
//! use repaint::game::prelude::*;
//! use repaint::script::{Console, Output, Script};
//!
//! let source = r#"
//!     on("start", () => spawn({ name: "box", size: [8, 8], x: 20, y: 20, vx: 60 }));
//!     on("afterTick", () => print("x is", find("box").x));
//! "#;
//! let game = Game::new("drift", [320, 240]).plugin(Script::new("drift.js", source));
//! let mut sim = game.start(1)?;
//! sim.step(&Inputs::default())?;
//! assert_eq!(Console::default().read(&sim), [Output::Printed("x is 21".into())]);
//! # Ok::<(), GameError>(())
//! ```
//!
//! All that a script knows is in the simulation's state: its source, its `state`, and what its top
//! level was told. The JavaScript heap is sealed once the top level has run, so it is only a cache,
//! which any clone or restored copy of the simulation can share or make again. A handler writes to
//! a draft, which reaches the state only if the handler returns.

// What is kept in the state.
mod console;
mod limits;
mod mismatch;
mod source;
mod store;
mod value;

// What can be told from a script's text.
mod power;
mod review;
mod tokens;

// What a script can do, and what runs it.
mod api;
mod draft;
mod engine;

// When it runs.
mod behaviour;
mod dispatch;
mod events;
mod plugin;
mod watch;

pub use self::behaviour::ScriptBehaviour;
pub use self::console::{Console, Output};
pub use self::events::ScriptEvent;
pub use self::plugin::{Scripting, finish, pilot};
pub use self::source::{Script, ScriptError};
pub use self::watch::Watcher;

/// The TypeScript declarations of all that scripts can use, for an editor or for `tsc --checkJs`.
pub const DECLARATIONS: &str = include_str!("repaint.d.ts");
