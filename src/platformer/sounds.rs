//! The kit plays those of its sounds that the game has.

use crate::audio::Sound;
use crate::game::{Context, ObjectId, Simulation};

pub(super) fn has(sim: &Simulation, sound: &str) -> bool {
    sim.assets().get::<Sound>(sound).is_ok()
}

/// From the object whose turn it is.
pub(super) fn play(cx: &mut Context<'_>, sound: &'static str) {
    let id = cx.id();
    play_from(cx, id, sound);
}

pub(super) fn play_from(sim: &mut Simulation, id: ObjectId, sound: &'static str) {
    if let Some(pose) = sim.pose(id).filter(|_| has(sim, sound)) {
        sim.play_at(sound, pose.position);
    }
}

/// For what concerns every player, wherever they are.
pub(super) fn announce(sim: &mut Simulation, sound: &'static str) {
    if has(sim, sound) {
        sim.play(sound);
    }
}
