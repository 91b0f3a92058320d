//! The C interface: a thin shell over scenes, scene files and the renderer.
//!
//! `assets/c/repaint.h` is generated from these files, comments included, by `tests/capi/main.rs`.
//! Pointers arrive as types that only C can make (see `values`), so the functions are safe code.
#![allow(unsafe_code)]

mod handles;
mod node;
mod picture;
mod render;
mod renderer;
mod scene;
mod setters;
mod status;
mod tick;
mod values;
