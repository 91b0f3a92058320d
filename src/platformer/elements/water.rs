//! Rising water. Its level follows from how long it has been active, so rising changes no state.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::platform::Stopwatch;
use crate::game::{Area, Behaviour, Context, Message, Name, ObjectId, Simulation};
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
    /// Where its surface goes back to when a hero does.
    pub(super) saved: f32,
    pub(super) watch: Stopwatch,
}

impl Water {
    pub fn is_active(&self) -> bool {
        self.watch.is_running()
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

pub(super) fn covers(sim: &Simulation, point: Vec2) -> bool {
    let mut waters = sim
        .having::<Water>()
        .into_iter()
        .filter_map(|id| sim.behaviour::<Water>(id));
    waters.any(|water| water.area(Time::now(sim)).contains(point))
}

/// A checkpoint whose foot is at `height` has been reached.
pub(super) fn save(sim: &mut Simulation, height: f32) {
    change_each(sim, |water, surface, _| {
        water.saved = surface
            .max(height + water.safe_distance)
            .min(water.filled.max.y);
    });
}

/// Takes all water back to its saved level, unless it is lower.
pub(in crate::platformer) fn lower_water(sim: &mut Simulation) {
    change_each(sim, |water, surface, now| {
        if surface < water.saved {
            (water.filled.min.y, water.watch) =
                (water.saved, Stopwatch::new(water.is_active(), now));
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
