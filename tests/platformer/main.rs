//! The platformer kit, its level files, and the game that is made with it.
#![cfg(feature = "platformer")]

#[path = "../../examples/platformer/game/mod.rs"]
mod example;

mod control;
mod cost;
mod files;
mod hazards;
mod hero;
mod levels;
mod long;
#[cfg(feature = "tiled")]
mod maps;
mod platforms;
mod players;
mod rig;
mod tools;
mod wiring;
