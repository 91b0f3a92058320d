//! The simulation.
#![cfg(feature = "game")]

mod collision;
mod cost;
mod input;
mod movement;
mod objects;
mod rig;
#[cfg(feature = "runner")]
mod sandbox;
mod screens;
mod soundtrack;
mod state;
mod time;
mod view;
mod visuals;
mod worlds;
