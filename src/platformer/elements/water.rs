//! Rising water. Its level follows from how long it has been active, so rising changes no state.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::platform::Stopwatch;
use crate::game::{Area, Behaviour, Context, Message, Name, ObjectId, Simulation};
use crate::platformer::SetWater;
use crate::platformer::planes::WET;
use crate::platformer::time::Time;

/// Heights are in pixels, and grow downwards.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(in crate::platformer) struct Water {
    pub sheet: Name,
    /// What it filled when its stopwatch was at 0.
    pub(super) filled: Area,
    pub(super) speed: f32,
    pub(super) top: f32,
    pub(super) safe_distance: f32,
    /// Where its surface was when the level began.
    pub(super) first: f32,
    /// Where its surface goes back to when a hero does.
    pub(super) saved: f32,
    pub(super) watch: Stopwatch,
}

impl Water {
    pub fn is_active(&self) -> bool {
        self.watch.is_running()
    }

    fn set_surface(&mut self, surface: f32, now: Time) {
        self.filled.min.y = surface;
        self.watch = Stopwatch::new(self.is_active(), now);
    }

    /// What it fills.
    pub fn area(&self, now: Time) -> Area {
        let risen = f64::from(self.speed) * self.watch.seconds(now);
        let mut area = self.filled;
        area.min.y = (area.min.y - risen as f32).max(self.top);
        area
    }
}

impl Behaviour for Water {
    const NAME: &str = "water";

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        self.watch.answer(event, Time::now(cx));
    }
}

/// The height in the world, in pixels, of the surface of a `water` element.
pub fn water_surface(sim: &Simulation, water: ObjectId) -> Option<f32> {
    Some(sim.behaviour::<Water>(water)?.area(Time::now(sim)).min.y)
}

pub(super) fn set_surface(sim: &mut Simulation, &SetWater { water, surface }: &SetWater) {
    let now = Time::now(sim);
    if let Some(water) = sim.behaviour_mut::<Water>(water) {
        water.set_surface(surface.min(water.filled.max.y).max(water.top), now);
    }
}

/// The waters that could reach into `area`.
pub(in crate::platformer) fn waters_near(
    sim: &Simulation,
    area: Area,
) -> impl Iterator<Item = &Water> {
    let near = sim.query().planes(WET).in_area(area);
    near.into_iter().filter_map(|id| sim.behaviour(id))
}

pub(super) fn covers(sim: &Simulation, point: Vec2) -> bool {
    waters_near(sim, Area::between(point, point))
        .any(|water| water.area(Time::now(sim)).contains(point))
}

/// A checkpoint whose foot is at `height` has been reached.
pub(super) fn save(sim: &mut Simulation, height: f32) {
    change_each(sim, |water, surface, _| {
        // Making room below a checkpoint must not drain a pool that was always there.
        water.saved = surface.max((height + water.safe_distance).min(water.first));
    });
}

/// Takes all water back to its saved level, unless it is lower.
pub(in crate::platformer) fn lower_water(sim: &mut Simulation) {
    change_each(sim, |water, surface, now| {
        if surface < water.saved {
            water.set_surface(water.saved, now);
        }
    });
}

fn change_each(sim: &mut Simulation, change: impl Fn(&mut Water, f32, Time)) {
    let now = Time::now(sim);
    for id in sim.having::<Water>() {
        if let Some(water) = sim.behaviour_mut::<Water>(id) {
            change(water, water.area(now).min.y, now);
        }
    }
}
