//! Kiosk conveniences over the public scene API.

#[cfg(feature = "scene-files")]
pub mod file;
