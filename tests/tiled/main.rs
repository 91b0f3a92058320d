//! Tiled maps: reading them, drawing them, and refusing bad ones.
#![cfg(feature = "tiled")]

mod drawing;
mod folder;
mod reading;
mod reference;
mod refusals;
mod world;
