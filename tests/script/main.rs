//! Scripts: what they can do, what they cannot, and that they replay.

#![cfg(feature = "script")]

mod api;
mod behaviours;
mod confinement;
mod declarations;
mod drawing;
mod exactness;
mod mistakes;
#[cfg(feature = "platformer")]
mod platformer;
#[cfg(feature = "runner")]
mod process;
mod reloading;
mod rig;
mod sealing;
mod state;
