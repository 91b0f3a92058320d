//! Moving a box among platforms, one axis at a time.
//!
//! [`Simulation::move_by`] makes a move. This only tries one, so that a hero can weigh several ways
//! round a corner or out of a platform. It also writes no contact into the state of every floor
//! that anyone steps on. Both find what is hit by the same casts.

use glam::Vec2;

use super::planes::SOLID;
use crate::game::{Area, Object, ObjectId, Query, Shape, Simulation, Solidity};

/// An overlap no deeper than this is only a touch. It is less than what a cast still takes for
/// one, or a box could be too deep to be stopped and too shallow to be pushed out.
const TOUCH: f32 = 0.1;

/// How far a platform may shove a box out of itself. Needing more, it has crushed the box.
const LONGEST_SHOVE: f32 = 20.0;

/// A search for what stops things from every side.
pub(super) fn walls(sim: &Simulation) -> Query<'_> {
    sim.query().blocking().planes(SOLID).filter(&is_wall)
}

fn is_wall(object: &Object) -> bool {
    !is_ledge(object)
}

pub(super) fn is_ledge(object: &Object) -> bool {
    object.body.as_ref().is_some_and(|body| body.one_way)
}

/// Whether a platform is there, and has neither crumbled nor been switched off.
pub(super) fn is_solid(object: &Object) -> bool {
    (object.body.as_ref()).is_some_and(|body| body.solidity == Solidity::Blocking)
}

/// A box on its way.
#[derive(Clone, Copy)]
pub(super) struct Sweep<'a> {
    sim: &'a Simulation,
    size: Vec2,
    pub position: Vec2,
}

impl<'a> Sweep<'a> {
    pub fn new(sim: &'a Simulation, position: Vec2, size: Vec2) -> Self {
        Self {
            sim,
            size,
            position,
        }
    }

    /// Moves along one axis, and gives what stopped it. Ledges stop only a fall.
    pub fn go(&mut self, axis: usize, distance: f32) -> Option<ObjectId> {
        match axis == 1 && distance > 0.0 {
            true => self.go_among(self.sim.query().blocking().planes(SOLID), axis, distance),
            false => self.go_among(walls(self.sim), axis, distance),
        }
    }

    /// Like [`Self::go`], but stopped only by what `obstacles` finds.
    pub fn go_among(
        &mut self,
        obstacles: Query<'_>,
        axis: usize,
        distance: f32,
    ) -> Option<ObjectId> {
        if distance == 0.0 {
            return None;
        }
        let to = self.position + Vec2::AXES[axis] * distance;
        let Some(hit) = obstacles.cast(&Shape::Box(self.size), self.position, to) else {
            self.position = to;
            return None;
        };
        self.position = hit.point;
        // Resting exactly against it, a box does not creep in by rounding.
        let flush = self.beside(hit.object)[axis][usize::from(distance < 0.0)];
        if (flush - self.position[axis]).abs() <= 2.0 * TOUCH {
            self.position[axis] = flush;
        }
        Some(hit.object)
    }

    /// Moves sideways from under a corner of `ceiling`, if that is no further than `most`.
    pub fn round_corner(&mut self, ceiling: ObjectId, most: f32) -> bool {
        let ways = self.beside(ceiling)[0].map(|x| x - self.position.x);
        ways.into_iter().filter(|way| way.abs() <= most).any(|way| {
            let mut trial = *self;
            let is_clear = trial.go(0, way).is_none() && trial.go(1, -1.0).is_none();
            *self = if is_clear { trial } else { *self };
            is_clear
        })
    }

    /// Takes the shortest way out of any platform that has moved into it or appeared around it.
    /// Tells whether there is one.
    pub fn escape(&mut self) -> bool {
        let around = self.intruders();
        let mut ways = Vec::new();
        for &platform in &around {
            for (axis, places) in self.beside(platform).into_iter().enumerate() {
                ways.extend(places.map(|place| (axis, place - self.position[axis])));
            }
        }
        ways.retain(|(_, way)| way.abs() <= LONGEST_SHOVE);
        ways.sort_by(|a, b| a.1.abs().total_cmp(&b.1.abs()));
        let free = ways.into_iter().find_map(|(axis, way)| {
            let mut trial = *self;
            trial.go_among(walls(self.sim), axis, way);
            trial.intruders().is_empty().then_some(trial)
        });
        *self = free.unwrap_or(*self);
        around.is_empty() || free.is_some()
    }

    fn intruders(&self) -> Vec<ObjectId> {
        walls(self.sim).in_area(Area::around(self.position, self.size).inflated(-TOUCH))
    }

    /// For each axis, the positions at which it is just before `other`, and just after it.
    fn beside(&self, other: ObjectId) -> [[f32; 2]; 2] {
        let bounds = self.sim.bounds(other).unwrap_or_default();
        let (before, after) = (bounds.min - self.size / 2.0, bounds.max + self.size / 2.0);
        [[before.x, after.x], [before.y, after.y]]
    }
}
