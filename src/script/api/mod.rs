//! The functions and properties that scripts have, as tables. `repaint.d.ts` describes each.

pub mod controls;
mod drawing;
pub mod fields;
mod objects;
mod search;
mod world;

use super::draft::Call;
use super::value::{Answer, Value};

/// The prefix of what belongs to an object. The object is then the first argument.
pub const THING: &str = "Thing.";

/// Those that a script leaves out are null, and those beyond these are ignored.
pub type Arguments = [Value; 4];

pub type Run = fn(&mut Call<'_>, &Arguments) -> Answer;

/// Each has a path from the global object, such as `camera.shake`.
pub enum Member {
    Function(&'static str, Run),
    /// With what reads it, and what writes it.
    Property(&'static str, Run, Option<Run>),
}

pub fn members() -> impl Iterator<Item = &'static Member> {
    [
        controls::MEMBERS,
        drawing::MEMBERS,
        objects::MEMBERS,
        search::MEMBERS,
        world::MEMBERS,
    ]
    .into_iter()
    .flatten()
}
