//! Scene files, updates, and the `repaint` command as its users run it.
#![cfg(feature = "cli")]

mod folder;
mod refusals;
mod render;
mod updates;
