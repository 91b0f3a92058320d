//! Recordings, saved games and the runner.
#![cfg(feature = "runner")]

mod arena;
mod deck;
mod export;
mod files;
mod fuzz;
mod memory;
mod process;
mod recording;
mod runner;
mod stored;
#[cfg(all(feature = "window", target_os = "linux"))]
mod x11;
