//! Scene files, updates, and the `repaint` command as its users run it.
#![cfg(feature = "cli")]

mod bench;
mod examples;
mod folder;
mod fuzz;
mod kiosk;
#[cfg(unix)]
mod play;
mod refusals;
mod render;
#[cfg(unix)]
mod running;
#[cfg(target_os = "linux")]
mod soak;
mod updates;
