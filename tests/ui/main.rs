//! Layout, motion, input and controls, driven as a program drives them.

mod controls;
mod cost;
mod input;
mod kiosk;
mod layout;
mod playback;
mod random;
mod scroll;
mod tween;
