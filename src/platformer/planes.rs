//! The [planes](crate::game::Body::planes) that the kit's bodies are on, for queries and for
//! objects of your own.

/// Blocking bodies here stop heroes, enemies and shots. It is the plane that bodies have by default.
pub const SOLID: u16 = 1;

/// Heroes. They meet only [`SENSOR`].
pub const HERO: u16 = 1 << 8;

/// A body here that meets [`HERO`] has [collisions](crate::game::Collision) with heroes.
pub const SENSOR: u16 = 1 << 9;

/// A body here stops arrows, and is sent [`Shot`](super::Shot).
pub const TARGET: u16 = 1 << 10;

/// What does something when a hero touches it.
pub(super) const TOUCHY: u16 = 1 << 11;

/// What is run while a hero is near.
pub(super) const LIVELY: u16 = 1 << 12;

/// What is drawn afresh for each frame.
pub(super) const SHOWN: u16 = 1 << 13;

/// All that water can rise to fill.
pub(super) const WET: u16 = 1 << 14;
