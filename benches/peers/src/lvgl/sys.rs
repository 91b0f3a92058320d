//! The bindings that `build.rs` generates.

#![allow(warnings, clippy::all, clippy::undocumented_unsafe_blocks)]

include!(concat!(env!("OUT_DIR"), "/lvgl.rs"));
