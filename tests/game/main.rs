//! The simulation.
#![cfg(feature = "game")]

mod collision;
mod cost;
mod input;
mod movement;
mod objects;
mod rig;
mod screens;
mod soundtrack;
mod state;
mod time;
mod view;
mod visuals;
mod worlds;
