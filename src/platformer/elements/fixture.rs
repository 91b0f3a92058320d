//! What stays where it is, and waits to be touched or seen.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::build::{ghost, show_frame};
use super::water;
use crate::game::{Behaviour, Context, Name, Object, ObjectId, Simulation};
use crate::platformer::kit::Kit;
use crate::platformer::planes::{SHOWN, TOUCHY};
use crate::platformer::sounds::announce;
use crate::platformer::sweep::is_solid;
use crate::platformer::time::Time;
use crate::platformer::{CheckpointReached, Give, Hero, Progress, TILE, stage};

macro_rules! behaviours {
    ($($behaviour:ident: $name:literal,)*) => {$(
        impl Behaviour for $behaviour {
            const NAME: &str = $name;
        }
    )*};
}

behaviours! {
    Checkpoint: "checkpoint",
    Exit: "exit",
    Flourish: "flourish",
    Item: "item",
    Scripted: "scripted",
    Sign: "sign",
    Spikes: "spikes",
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Spikes {}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Checkpoint {
    pub reached: bool,
}

/// With no `next` level, it is the goal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Exit {
    pub next: Option<Name>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Item {
    item: Name,
    quantity: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::platformer) struct Sign {
    pub text: Name,
}

/// What a level says about a `scripted` element. Its object has the tags `scripted` and
/// [`script`](Self::script), has collisions with heroes, and is sent [`Activated`] and [`Shot`].
///
/// [`Activated`]: crate::platformer::Activated
/// [`Shot`]: crate::platformer::Shot
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scripted {
    /// What is to drive it.
    pub script: Name,
    /// Whatever the level tells that.
    pub properties: BTreeMap<String, serde_json::Value>,
}

/// An animation that is worked out for each frame from the time, and so changes no state.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::platformer) struct Flourish {
    pub sheet: Name,
    /// When it began, if it plays only once.
    pub since: Option<Time>,
}

impl Flourish {
    /// The seconds that playing once takes.
    pub const LENGTH: f32 = 0.3;
}

/// Shows a brief animation.
pub(in crate::platformer) fn flash(sim: &mut Simulation, sheet: &str, position: Vec2) {
    let flourish = Flourish {
        sheet: Kit::of(sim).sheet(sim, sheet),
        since: Some(Time::now(sim)),
    };
    let object = Object::new()
        .at(position)
        .body(ghost(Vec2::splat(TILE), SHOWN));
    stage::add(sim, object.with(flourish).lasting(Flourish::LENGTH));
}

pub(super) fn item(sheet: Name, item: &str, quantity: u32) -> Object {
    let object = Object::new()
        .tag("item")
        .body(ghost(Vec2::splat(12.0), TOUCHY | SHOWN));
    object
        .with(Item {
            item: item.into(),
            quantity,
        })
        .with(Flourish { sheet, since: None })
}

pub(super) fn touch(cx: &mut Context<'_>, id: ObjectId, hero: &mut Hero) {
    let (me, object) = (cx.id(), &cx[id]);
    let position = object.position;
    if object.behaviour::<Spikes>().is_some() {
        // Attached spikes come and go with their platform.
        if object
            .parent()
            .and_then(|parent| cx.get(parent))
            .is_none_or(is_solid)
        {
            hero.harm(cx, 1);
        }
    } else if let Some(Item { item, quantity }) = object.behaviour().cloned() {
        cx.destroy(id);
        flash(cx, "sparkle", position);
        cx.raise(Give {
            hero: me,
            item,
            quantity,
        });
    } else if let Some(Exit { next }) = object.behaviour().cloned() {
        stage::finish(cx, next);
    } else if let Some(Checkpoint { reached: false }) = object.behaviour() {
        cx.attach(id, Checkpoint { reached: true });
        show_frame(cx, id, 1);
        cx.global_mut::<Progress>().checkpoint = position;
        water::save(cx, position.y);
        flash(cx, "sparkle", position - Vec2::Y * TILE);
        announce(cx, "checkpoint");
        cx.raise(CheckpointReached {
            checkpoint: id,
            hero: me,
        });
    }
}
