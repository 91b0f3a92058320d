//! Bringing an object back within its world's bounds.

use glam::Vec2;

use super::Simulation;
use super::notices::Notice;
use super::travel::turned_aside;
use crate::game::{ObjectId, Response, Steering};

/// An object that is out by less than this is out only by rounding, and may rest.
const ROUNDING: f32 = 1.0 / 32.0;

impl Simulation {
    /// See [`Confined`](crate::game::Confined).
    pub(crate) fn confine(&mut self, id: ObjectId, margin: f32) {
        let loose = self.get(id).filter(|object| object.parent().is_none());
        let room = loose.and_then(|object| self.world(object.world()).bounds);
        let Some((room, own)) = room.zip(self.bounds(id)) else {
            return;
        };
        let shift = room.confine(own.centre(), own.size() + 2.0 * margin) - own.centre();
        for axis in (0..2).filter(|axis| shift[*axis].abs() > ROUNDING) {
            let mut normal = Vec2::ZERO;
            normal[axis] = shift[axis].signum();
            let object = &mut self[id];
            object.position[axis] += shift[axis];
            if !matches!(object.motion.steering, Steering::Facing(_)) {
                let response = object
                    .body
                    .as_ref()
                    .map_or(Response::Slide, |body| body.response);
                object.velocity = turned_aside(object.velocity, normal, response);
            }
            // Or frames between ticks would show it gliding out.
            self.index.records[id.index()].travel[axis] = 0.0;
            self.notify(Notice::Border(id, normal));
        }
    }
}
