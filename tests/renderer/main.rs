//! The scene, the renderer and the frame, through their public API.

mod catalog;
mod cost;
mod exact;
mod faults;
mod frame;
mod hashes;
mod naive;
mod random;
mod screen;
mod targets;
mod transformed;
mod tree;
