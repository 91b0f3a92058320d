//! The elements of a level, as objects.
//!
//! None has a hook that runs in every tick. Those that act by themselves are looked for around the
//! heroes, and heroes look for what they touch, so the rest of a level costs nothing.

mod build;
mod enemy;
mod fixture;
mod parts;
mod platform;
mod spawner;
mod switch;
mod water;

use glam::{UVec2, Vec2};

pub(super) use self::build::build;
use self::enemy::{Ball, Enemy};
pub use self::fixture::Scripted;
use self::fixture::{Checkpoint, Exit, Item, Spikes};
pub(super) use self::fixture::{Flourish, Sign, flash};
pub(super) use self::parts::{is_present, position_of, sprite};
use self::platform::{Crumbling, Decay, Moving, Switchable, Track};
pub(super) use self::platform::{Surface, tread_on};
pub use self::platform::{grapple_sides, heading};
use self::spawner::Spawner;
pub(super) use self::spawner::{CREATURES, script_of};
use self::switch::{Button, Trigger};
use self::water::Water;
pub use self::water::water_surface;
pub(super) use self::water::{lower_water, waters_near};
use super::planes::{LIVELY, TOUCHY};
use super::{Hero, TILE};
use crate::game::{Area, Context, Game, ObjectId, Simulation};

/// Heroes within one square of this side share a search.
const NEIGHBOURHOOD: f32 = 4.0 * TILE;

pub(super) fn declare(game: Game) -> Game {
    let game = game
        .behaviour::<Ball>()
        .behaviour::<Button>()
        .behaviour::<Checkpoint>()
        .behaviour::<Crumbling>()
        .behaviour::<Enemy>()
        .behaviour::<Exit>()
        .behaviour::<Flourish>()
        .behaviour::<Item>()
        .behaviour::<Moving>()
        .behaviour::<Scripted>()
        .behaviour::<Sign>()
        .behaviour::<Spawner>()
        .behaviour::<Spikes>()
        .behaviour::<Surface>()
        .behaviour::<Switchable>()
        .behaviour::<Track>()
        .behaviour::<Trigger>()
        .behaviour::<Water>();
    game.data::<switch::Reminder>()
        .on(switch::pass_on)
        .on(platform::set_grapple_sides)
        .on(water::set_surface)
        .each_tick(run_near_heroes)
}

/// Whether an element that answers activation ids is active now.
pub fn is_active(sim: &Simulation, element: ObjectId) -> Option<bool> {
    let object = sim.get(element)?;
    (object.behaviour().map(|own: &Switchable| own.active))
        .or_else(|| object.behaviour().map(|own: &Moving| own.is_active()))
        .or_else(|| {
            object
                .behaviour()
                .map(|own: &Crumbling| own.decay != Decay::Gone)
        })
        .or_else(|| object.behaviour().map(|own: &Checkpoint| own.reached))
        .or_else(|| object.behaviour().map(|own: &Spawner| own.is_active()))
        .or_else(|| object.behaviour().map(|own: &Water| own.is_active()))
}

/// Runs what is within a screen's width and height of any hero.
fn run_near_heroes(sim: &mut Simulation) {
    let heroes = sim
        .players()
        .filter_map(|player| sim.get(sim.player(player)?.avatar?));
    let squares = heroes.map(|hero| {
        (hero.position / NEIGHBOURHOOD)
            .floor()
            .as_ivec2()
            .to_array()
    });
    let mut squares: Vec<_> = squares.collect();
    squares.sort_unstable();
    squares.dedup();
    let reach = UVec2::from(sim.game().size()).as_vec2();
    let mut near = Vec::new();
    for square in squares {
        let corner = glam::IVec2::from(square).as_vec2() * NEIGHBOURHOOD;
        let area = Area::between(corner - reach, corner + NEIGHBOURHOOD + reach);
        near.extend(sim.query().planes(LIVELY).in_area(area));
    }
    near.sort_unstable();
    near.dedup();
    // Platforms go first, so that enemies stand on them where they now are.
    near.iter().for_each(|&id| platform::follow_track(sim, id));
    for id in near {
        spawner::run(sim, id);
        enemy::run(sim, id);
    }
}

/// Lets everything that a hero touches act on them.
pub(super) fn touch(cx: &mut Context<'_>, hero: &mut Hero) {
    let area = Area::around(cx.me().position, Hero::SIZE);
    for id in cx.query().planes(TOUCHY).in_area(area) {
        if !hero.is_gone() && is_present(cx, &cx[id]) {
            enemy::touch(cx, id, hero);
            fixture::touch(cx, id, hero);
            switch::touch(cx, id);
        }
    }
}

/// Whether a hero here has fallen out of the world, or is under water.
pub(super) fn is_lost_at(sim: &Simulation, position: Vec2) -> bool {
    is_below_world(sim, position) || water::covers(sim, position)
}

fn is_below_world(sim: &Simulation, position: Vec2) -> bool {
    let bounds = sim.world(sim.active_world()).bounds;
    bounds.is_some_and(|bounds| position.y > bounds.max.y + 2.0 * TILE)
}
