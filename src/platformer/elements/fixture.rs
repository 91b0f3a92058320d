//! What stays where it is, and waits to be touched or seen.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::parts::{ghost, position_of, show_frame, sprite};
use super::switch::answer;
use super::water;
use crate::game::{Behaviour, Body, Context, Message, Name, Object, ObjectId, Shape, Simulation};
use crate::platformer::kit::Kit;
use crate::platformer::planes::{HERO, SENSOR, SHOWN, TARGET, TOUCHY};
use crate::platformer::scenery::depth;
use crate::platformer::sounds::announce;
use crate::platformer::time::Time;
use crate::platformer::{CheckpointReached, Give, Hero, Mode, Progress, TILE, stage};

macro_rules! behaviours {
    ($($behaviour:ident: $name:literal,)*) => {$(
        impl Behaviour for $behaviour {
            const NAME: &str = $name;
        }
    )*};
}

behaviours! {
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

impl Behaviour for Checkpoint {
    const NAME: &str = "checkpoint";

    fn attached(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        show_frame(cx, id, self.reached.into());
    }

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        if let Some(reached) = answer(event, self.reached, Mode::Normal) {
            self.reached = reached;
            self.attached(cx);
            if reached {
                let position = cx.me().position;
                come_back_to(cx, position);
            }
        }
    }
}

fn come_back_to(sim: &mut Simulation, position: Vec2) {
    sim.global_mut::<Progress>().checkpoint = position;
    water::save(sim, position.y);
    flash(sim, "sparkle", position - Vec2::Y * TILE);
    announce(sim, "checkpoint");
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

/// Something that heroes pass through and arrows hit.
pub(super) fn sensor(sim: &Simulation, sheet: &str, size: Vec2) -> Object {
    let body = Body::overlapping(Shape::Box(size)).planes(SENSOR | TARGET, HERO);
    sprite(sim, sheet, 0).z(depth::FIXTURE).body(body)
}

pub(super) fn scripted(
    object: Object,
    script: &str,
    properties: BTreeMap<String, serde_json::Value>,
) -> Object {
    let scripted = Scripted {
        script: script.into(),
        properties,
    };
    object.tag("scripted").tag(script).with(scripted)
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
    let position = position_of(cx, id);
    if object.behaviour::<Spikes>().is_some() {
        hero.harm(cx, 1);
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
        come_back_to(cx, position);
        cx.raise(CheckpointReached {
            checkpoint: id,
            hero: me,
        });
    }
}
