//! The course of a game: levels beginning and ending, and players coming and going.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::kit::Kit;
use super::time::Time;
use super::{EnterLevel, Hero, LevelStarted, TILE, elements, hero, sounds};
use crate::color::Color;
use crate::game::{
    Area, Camera, Data, Game, Joined, Left, Name, Object, ObjectId, Outcome, Simulation,
};

/// The tag of all that is destroyed when its level ends.
const OF_LEVEL: &str = "level";

/// How far the players have got, all together. It is a [global](Simulation::global).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Progress {
    /// The name of the level.
    pub level: Name,
    /// Where heroes' feet are when they join or come back, in pixels.
    pub checkpoint: Vec2,
    pub(super) began: Time,
}

impl Data for Progress {
    const NAME: &str = "progress";
}

pub(super) fn declare(game: Game) -> Game {
    game.data::<Progress>()
        .setup(|sim| enter(sim, &Kit::of(sim).plans[0].name))
        .on(|sim, event: &EnterLevel| enter(sim, &event.level))
        .on(join)
        .on(leave)
}

/// Adds something that lasts no longer than the level.
pub(super) fn add(sim: &mut Simulation, object: Object) -> ObjectId {
    sim.spawn(object.tag(OF_LEVEL))
}

fn enter(sim: &mut Simulation, name: &str) {
    let kit = Kit::of(sim);
    let Some(plan) = kit.plans.iter().find(|plan| plan.name == name) else {
        return sim.fail(format_args!("there is no level called {name:?}"));
    };
    sim.tagged(OF_LEVEL)
        .into_iter()
        .for_each(|id| sim.destroy(id));
    let checkpoint = (plan.level.start + Vec2::new(0.5, 1.0)) * TILE;
    sim.set_global(Progress {
        level: plan.name.clone(),
        checkpoint,
        began: Time::now(sim),
    });
    let tunes = [format!("{}/music", plan.level.theme), "music".into()];
    let music = tunes.into_iter().find(|tune| sounds::has(sim, tune));
    let world = sim.world_mut(sim.active_world());
    world.bounds = Some(Area::new(Vec2::ZERO, plan.size()));
    world.background = plan.level.background().unwrap_or(Color::hex(0x1b2033));
    world.music = music.map(Name::from);
    (plan.landscape.iter()).for_each(|layer| _ = add(sim, layer.clone()));
    elements::build(sim, &kit, &plan.level);
    for id in sim.having::<Hero>() {
        hero::change(sim, id, Hero::come_back);
    }
    sim.raise(LevelStarted {
        level: plan.name.clone(),
    });
}

/// A hero has reached an exit to `next`, or with `None` the goal.
pub(super) fn finish(sim: &mut Simulation, next: Option<Name>) {
    if sim.outcome() != Outcome::Playing {
        return;
    }
    sounds::announce(sim, "finish");
    match next.filter(|_| Kit::of(sim).plans.len() > 1) {
        Some(level) => sim.raise(EnterLevel { level }),
        None => sim.set_outcome(Outcome::Won),
    }
}

fn join(sim: &mut Simulation, &Joined(player): &Joined) {
    let id = sim.spawn(Hero::object(&Kit::of(sim), player));
    let mut camera = Camera::following(id);
    (camera.lag, camera.offset) = (0.1, Vec2::new(0.0, -TILE));
    if let Some(player) = sim.player_mut(player) {
        (player.avatar, player.camera) = (Some(id), Some(camera));
    }
    hero::change(sim, id, Hero::come_back);
}

fn leave(sim: &mut Simulation, &Left(player): &Left) {
    if let Some(id) = sim.player(player).and_then(|player| player.avatar) {
        sim.destroy(id);
    }
}
