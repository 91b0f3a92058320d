//! Moving objects. Each awake one moves in its turn, against where the others are by then.

use glam::Vec2;

use super::index::Roll;
use super::notices::Notice;
use super::travel::{Obstacle, turned_aside};
use super::{Hit, Simulation};
use crate::game::object::within_world;
use crate::game::terrain::IMPASSABLE_BELOW;
use crate::game::{Border, ObjectId, Response, Steering, angle};
use crate::geometry::Pair;

/// Drag stops what is slower than this, in pixels a second.
const CREEP: f32 = 0.5;

impl Simulation {
    /// Moves an object now, as its velocity would: it is blocked, slides, and makes contacts. Its
    /// velocity stays as it is. Gives the bodies that stopped it.
    pub fn move_by(&mut self, id: ObjectId, delta: impl Pair) -> Vec<Hit> {
        if !self.is_alive(id) {
            return Vec::new();
        }
        self.settle();
        let (from, object) = (self[id].position, self.state.object_mut(id.index()));
        object.links.awake = true;
        self.index
            .set_member(id.index(), Roll::Awake, !object.paused);
        self.shift(id.index(), within_world(delta.to_vec2()), &mut Vec::new());
        let hits = self
            .scratch
            .stops
            .iter()
            .filter_map(|stop| match stop.obstacle {
                Obstacle::Body(other) => Some(Hit {
                    object: self.state.id_at(other),
                    point: stop.position,
                    normal: stop.normal,
                    distance: from.distance(stop.position),
                }),
                _ => None,
            });
        let hits = hits.collect();
        self.deliver_if_idle();
        hits
    }

    /// How far an object glided in the last tick. Jumps of its position do not count.
    pub(crate) fn travel_of(&self, index: usize) -> Vec2 {
        let record = self
            .index
            .records
            .get(index)
            .filter(|record| record.travelled == self.tick());
        record.map_or(Vec2::ZERO, |record| record.travel)
    }

    pub(super) fn move_objects(&mut self) {
        let mut examined = Vec::new();
        let mut last_rate = None;
        for id in self.roll_call(Roll::Awake) {
            let timeline = self.timeline_of(self.state.object(id.index()));
            let rate = last_rate.filter(|(last, _)| *last == timeline);
            let (_, seconds) = *last_rate
                .insert(rate.unwrap_or_else(|| (timeline, self.dt() * self.rate(timeline))));
            if seconds > 0.0 && !self.state.object(id.index()).links.doomed {
                self.advance(id.index(), seconds, &mut examined);
            }
        }
        self.drop_lost_contacts(&examined);
    }

    #[inline]
    fn advance(&mut self, index: usize, seconds: f32, examined: &mut Vec<usize>) {
        let gravity = self.gravity(self.state.object(index).world());
        let object = self.state.object_mut(index);
        let force = object.motion.acceleration + gravity * object.motion.gravity;
        if force != Vec2::ZERO {
            object.velocity = within_world(object.velocity + force * seconds);
        }
        if object.motion.drag > 0.0 {
            let slowed = object.velocity / (1.0 + object.motion.drag * seconds);
            let rests = force == Vec2::ZERO && slowed.length() < CREEP;
            object.velocity = if rests { Vec2::ZERO } else { slowed };
        }
        if let Some(top) = object.motion.top_speed.filter(|top| *top >= 0.0) {
            object.velocity = within_world(object.velocity.clamp_length_max(top));
        }
        let velocity = match object.motion.steering {
            Steering::Raw => object.velocity,
            Steering::Speed(speed) => within_world(object.velocity.normalize_or_zero() * speed),
            Steering::Facing(speed) => {
                within_world(object.facing().rotate(object.velocity.normalize_or_zero()) * speed)
            }
        };
        let (from, spins) = (object.position, object.motion.spin != 0.0);
        if spins {
            object.rotation = (object.rotation + object.motion.spin * seconds) % 360.0;
            self.edit(index);
            self.settle();
        }
        let object = self.state.object(index);
        let pace = self.footing_of(object).map_or(1.0, |(terrain, footing)| {
            // What is stranded on impassable ground may leave it.
            Some(footing.speed_on(terrain.kind_at(from)))
                .filter(|pace| *pace >= IMPASSABLE_BELOW)
                .unwrap_or(1.0)
        });
        self.shift(index, within_world(velocity * (seconds * pace)), examined);

        let object = self.state.object_mut(index);
        let response = object
            .body
            .as_ref()
            .map_or(Response::Slide, |body| body.response);
        for stop in &self.scratch.stops {
            match object.motion.steering {
                // Otherwise the velocity is only a direction, which a wall does not change.
                Steering::Speed(_) | Steering::Facing(_) if response != Response::Bounce => {}
                Steering::Facing(_) => {
                    object.rotation = angle(turned_aside(object.facing(), stop.normal, response))
                }
                _ => object.velocity = turned_aside(object.velocity, stop.normal, response),
            }
        }
        let stopped = !self.scratch.stops.is_empty();
        let held = force == Vec2::ZERO || stopped;
        if object.position == from && object.velocity == Vec2::ZERO && held && !spins {
            object.links.awake = false;
            self.index.set_member(index, Roll::Awake, false);
        } else if stopped
            && response == Response::Bounce
            && matches!(object.motion.steering, Steering::Facing(_))
        {
            self.edit(index);
            self.settle();
        }
    }

    /// Moves an object and its descendants, and notes whom they meet. What stopped it is left in
    /// the scratch, and each that has contacts is added to `examined`.
    #[inline]
    fn shift(&mut self, index: usize, delta: Vec2, examined: &mut Vec<usize>) {
        let from = self.state.object(index).position;
        let mut to = from + delta;
        if self.state.object(index).parent().is_none() {
            to = self.sweep(index, from, delta, examined);
        } else {
            self.scratch.stops.clear();
        }
        let to = within_world(to);
        self.state.object_mut(index).position = to;
        self.changes.mark(index);
        let (tick, record) = (self.tick(), &mut self.index.records[index]);
        record.travel = if record.travelled == tick {
            record.travel
        } else {
            Vec2::ZERO
        } + (to - from);
        record.travelled = tick;
        if record.related {
            self.bring_family(index, to != from, examined);
        } else {
            self.index
                .grid
                .shift(index, record.hitbox.bounds.translated(to));
        }
        if delta != Vec2::ZERO && self.state.object(index).parent().is_none() {
            self.mind_surroundings(index, from);
        }
    }

    #[inline]
    fn sweep(&mut self, index: usize, from: Vec2, delta: Vec2, examined: &mut Vec<usize>) -> Vec2 {
        let mut scratch = std::mem::take(&mut self.scratch);
        let to = self.travel(index, from, delta, &mut scratch);
        for met in &scratch.met {
            self.link(index, met.other, met.normal, delta != Vec2::ZERO);
        }
        self.work.moved += 1;
        self.work.pairs += std::mem::take(&mut scratch.pairs);
        self.scratch = scratch;
        if !self.state.object(index).contacts().is_empty() {
            examined.push(index);
        }
        to
    }

    /// Sweeps each child from where the index has it to where it now is.
    fn bring_family(&mut self, index: usize, moved: bool, examined: &mut Vec<usize>) {
        let stops = std::mem::take(&mut self.scratch.stops);
        let mut family = Vec::new();
        if moved {
            self.state.family(index, &mut family)
        } else {
            family.push(index)
        }
        for member in family {
            let object = self.state.object(member);
            let (own, to) = (
                self.index.records[member].hitbox.bounds,
                within_world(self.state.pose(object).position),
            );
            if let Some(before) = self
                .index
                .grid
                .bounds(member)
                .filter(|_| object.parent().is_some())
            {
                let delta = own.translated(to).min - before.min;
                self.sweep(member, to - delta, delta, examined);
            }
            self.index.grid.shift(member, own.translated(to));
            self.changes.mark(member);
            if moved {
                self.state.object_mut(member).links.awake = true;
                self.enrol(member);
            }
        }
        self.scratch.stops = stops;
    }

    /// Tells an object that has moved of the border and the ground, and wraps or destroys it.
    #[inline]
    fn mind_surroundings(&mut self, index: usize, from: Vec2) {
        let (id, object) = (self.state.id_at(index), self.state.object(index));
        let (position, border, listens) = (
            object.position,
            object.motion.border,
            !object.behaviours.is_empty(),
        );
        if listens {
            let mut ground = self.footing_of(object).and_then(|(terrain, _)| {
                Some(terrain.ground_at(position))
                    .filter(|ground| *ground != terrain.ground_at(from))
                    .cloned()
            });
            for stop in &self.scratch.stops {
                match &stop.obstacle {
                    Obstacle::Border => self.notices.push_back(Notice::Border(id, stop.normal)),
                    Obstacle::Ground(barred) => ground = ground.or(Some(barred.clone())),
                    Obstacle::Body(_) => {}
                }
            }
            self.notices
                .extend(ground.map(|ground| Notice::Terrain(id, ground)));
        }
        let bounds = self.world(object.world()).bounds;
        let Some(bounds) = bounds.filter(|bounds| !bounds.contains(position)) else {
            return;
        };
        let inward = (position.max(bounds.min).min(bounds.max) - position).normalize_or_zero();
        if listens && border != Border::Block && bounds.contains(from) {
            self.notices.push_back(Notice::Border(id, inward));
        }
        match border {
            Border::Wrap => {
                self.edit(index).position =
                    bounds.min + (position - bounds.min).rem_euclid(bounds.size());
                self.index.records[index].travel = Vec2::ZERO;
            }
            // What starts outside, and heads in, is spared.
            Border::Destroy if (position - from).dot(inward) <= 0.0 => {
                // What it has hit on the way is told first.
                self.notices.push_back(Notice::Destroy(id));
            }
            _ => {}
        }
        self.settle();
    }
}
