//! The geometry of collisions, which knows nothing of objects.
//!
//! A `grid` finds what is near, and `narrow` says whether and when two `hitbox`es meet. Upright
//! boxes are met with a few comparisons, and every other pair of shapes by parry.

mod grid;
mod hitbox;
mod narrow;

pub(crate) use self::grid::{Entry, Grid, Traits};
pub(crate) use self::hitbox::Hitbox;
pub(crate) use self::narrow::{Impact, Placed, SKIN};
