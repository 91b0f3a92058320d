//! The geometry of collisions, which knows nothing of objects.
//!
//! A `grid` finds what is near, and `narrow` says whether and when two `hitbox`es meet. Two
//! upright boxes, or two circles, take a few lines of arithmetic, and every other pair goes to parry.

mod grid;
mod hitbox;
mod narrow;

pub(crate) use self::grid::{Entry, Grid, Traits};
pub(crate) use self::hitbox::{Hitbox, Outline};
pub(crate) use self::narrow::{Impact, Placed, SKIN};
