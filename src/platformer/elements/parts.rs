//! What the objects of several elements are made from.

use glam::Vec2;

use crate::game::{Body, Object, ObjectId, Shape, Simulation};
use crate::platformer::art::Frames;
use crate::platformer::sweep::is_solid;

/// A box that only queries find.
pub(super) fn ghost(size: Vec2, planes: u16) -> Body {
    Body::ghost(Shape::Box(size)).planes(planes, 0)
}

/// An object that shows one frame of a sheet.
pub(in crate::platformer) fn sprite(sim: &Simulation, sheet: &str, frame: u32) -> Object {
    let frames = Frames::named(sim.assets(), sheet);
    frames.map_or_else(Object::new, |frames| {
        Object::sprite(sheet).region(frames.region(frame))
    })
}

pub(super) fn show_frame(sim: &mut Simulation, id: ObjectId, frame: u32) {
    let assets = sim.assets().clone();
    if let Some(sprite) = sim.get_mut(id).and_then(Object::sprite_mut) {
        sprite.region = Frames::named(&assets, &sprite.asset).map(|frames| frames.region(frame));
    }
}

/// Where an element is in the world, attached or not.
pub(in crate::platformer) fn position_of(sim: &Simulation, id: ObjectId) -> Vec2 {
    sim.pose(id).map_or(Vec2::ZERO, |pose| pose.position)
}

/// What is attached comes and goes with its platform.
pub(in crate::platformer) fn is_present(sim: &Simulation, object: &Object) -> bool {
    let platform = object.parent().and_then(|parent| sim.get(parent));
    platform.is_none_or(is_solid)
}
