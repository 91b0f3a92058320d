//! Finding objects by where they are.

use std::fmt;

use glam::Vec2;

use super::Simulation;
use super::index::Index;
use crate::game::collision::{Hitbox, Impact, Placed};
use crate::game::object::within_world;
use crate::game::{Area, Object, ObjectId, Pose, Shape, Solidity, WorldId};
use crate::geometry::Pair;

/// A long ray is searched in pieces of about this length, from the nearest.
const RAY_PIECE: f32 = 128.0;

/// Where a ray, or something moving, met a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Whose body.
    pub object: ObjectId,
    /// How far the ray, or the position of what moved, got.
    pub point: Vec2,
    /// Points out of the body, and has length 1. It is zero for a ray that starts inside.
    pub normal: Vec2,
    /// How far the point is from the start.
    pub distance: f32,
}

/// A search of one world. Narrow it, and then say where to look. Lists are in the objects' order.
///
/// ```
/// # use repaint::game::prelude::*;
/// # let mut sim = Game::new("", [320, 240]).start(0)?;
/// let wall = sim.spawn(Object::block([10, 100], Color::WHITE).at([100, 50]).wall().tag("stone"));
/// let hit = sim.query().tagged("stone").ray([0, 50], [300, 50]).unwrap();
/// assert_eq!((hit.object, hit.point.x), (wall, 95.0));
/// # Ok::<(), GameError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Query<'a> {
    sim: &'a Simulation,
    world: WorldId,
    except: Option<ObjectId>,
    tag: Option<&'a str>,
    planes: Option<u16>,
    blocking: bool,
    test: Option<&'a dyn Fn(&Object) -> bool>,
}

impl Simulation {
    /// Begins a search of the active world.
    pub fn query(&self) -> Query<'_> {
        Query {
            sim: self,
            world: self.active_world(),
            except: None,
            tag: None,
            planes: None,
            blocking: false,
            test: None,
        }
    }

    /// Lends an object's hitbox, with its position in the world.
    pub(super) fn with_hitbox<T>(
        &self,
        index: usize,
        read: impl FnOnce(&Hitbox, Vec2) -> T,
    ) -> Option<T> {
        let object = self.state.object(index);
        if self.index.unsettled.contains(&index) {
            return self
                .hitbox_of(object)
                .ok()
                .map(|(hitbox, position)| read(&hitbox, position));
        }
        Some(read(
            &self.index.records[index].hitbox,
            within_world(self.state.pose(object).position),
        ))
    }
}

impl<'a> Query<'a> {
    /// Searches this world instead.
    pub fn world(self, world: WorldId) -> Self {
        Self { world, ..self }
    }

    /// Leaves one object out.
    pub fn except(self, id: ObjectId) -> Self {
        Self {
            except: Some(id),
            ..self
        }
    }

    /// Finds only objects with this tag.
    pub fn tagged(self, tag: &'a str) -> Self {
        Self {
            tag: Some(tag),
            ..self
        }
    }

    /// Finds only bodies that are on one of these planes.
    pub fn planes(self, planes: u16) -> Self {
        Self {
            planes: Some(planes),
            ..self
        }
    }

    /// Finds only blocking bodies.
    pub fn blocking(self) -> Self {
        Self {
            blocking: true,
            ..self
        }
    }

    /// Finds only objects that pass `test`.
    pub fn filter(self, test: &'a dyn Fn(&Object) -> bool) -> Self {
        Self {
            test: Some(test),
            ..self
        }
    }

    /// The objects whose bodies are in or against `area`.
    pub fn in_area(self, area: Area) -> Vec<ObjectId> {
        let area = Area::between(within_world(area.min), within_world(area.max));
        self.overlapping(Placed::filling(area), true)
    }

    /// The objects whose bodies are in or against a shape that stands at `position`.
    pub fn in_shape(self, shape: &Shape, position: impl Pair) -> Vec<ObjectId> {
        let hitbox = shape.hitbox();
        self.overlapping(Placed::new(&hitbox, within_world(position.to_vec2())), true)
    }

    /// The other objects whose bodies are in or against an object's body, or else its look's box,
    /// as it stands now. It searches that object's world.
    pub fn touching(self, id: ObjectId) -> Vec<ObjectId> {
        let found = self.sim.get(id).and_then(|object| {
            self.sim.with_hitbox(id.index(), |hitbox, position| {
                self.world(object.world())
                    .overlapping(Placed::new(hitbox, position), true)
            })
        });
        found
            .into_iter()
            .flatten()
            .filter(|other| *other != id)
            .collect()
    }

    /// The objects whose bodies, or if they have none whose looks' boxes, hold `point`.
    pub fn at(self, point: impl Pair) -> Vec<ObjectId> {
        let point = within_world(point.to_vec2());
        self.overlapping(Placed::filling(Area::between(point, point)), false)
    }

    /// The objects, with or without bodies, whose positions are within `distance` of `point`.
    pub fn near(self, point: impl Pair, distance: f32) -> Vec<ObjectId> {
        let (point, mut found) = (within_world(point.to_vec2()), Vec::new());
        let area = Area::between(point, point).inflated(distance);
        self.search(area, |id, object, _| {
            found.extend(
                (self.sim.state.pose(object).position.distance(point) <= distance).then_some(id),
            );
        });
        in_order(found)
    }

    /// The nearest of those.
    pub fn nearest(self, point: impl Pair, distance: f32) -> Option<ObjectId> {
        let point = point.to_vec2();
        let apart = |id: &ObjectId| {
            self.sim
                .state
                .pose(&self.sim[*id])
                .position
                .distance_squared(point)
        };
        self.near(point, distance)
            .into_iter()
            .min_by(|a, b| apart(a).total_cmp(&apart(b)))
    }

    /// The first body on the line from `from` to `to`.
    pub fn ray(self, from: impl Pair, to: impl Pair) -> Option<Hit> {
        let (from, to) = (within_world(from.to_vec2()), within_world(to.to_vec2()));
        self.first_along(Area::default(), from, to, |body| body.ray(from, to - from))
    }

    /// The first body that a shape meets on its way from `from` to `to`. Those that it starts
    /// inside do not count.
    pub fn cast(self, shape: &Shape, from: impl Pair, to: impl Pair) -> Option<Hit> {
        let (from, to) = (within_world(from.to_vec2()), within_world(to.to_vec2()));
        let hitbox = shape.hitbox();
        self.first_along(hitbox.bounds, from, to, |body| {
            Placed::new(&hitbox, from).sweep(to - from, body)
        })
    }

    fn overlapping(self, shape: Placed<'_>, needs_body: bool) -> Vec<ObjectId> {
        let mut found = Vec::new();
        self.search(shape.bounds, |id, object, body| {
            if (object.body.is_some() || !needs_body) && shape.intersects(body) {
                found.push(id);
            }
        });
        in_order(found)
    }

    fn first_along(
        self,
        own: Area,
        from: Vec2,
        to: Vec2,
        meet: impl Fn(Placed<'_>) -> Option<Impact>,
    ) -> Option<Hit> {
        let pieces = (from.distance(to) / RAY_PIECE).ceil().max(1.0);
        let mut first: Option<(Impact, ObjectId)> = None;
        for piece in 0..pieces as u32 {
            let shares = [piece, piece + 1].map(|end| end as f32 / pieces);
            if first.is_some_and(|(impact, _)| impact.rank < shares[0]) {
                break;
            }
            let [start, end] = shares.map(|share| own.translated(from.lerp(to, share)));
            self.search(start.union(end).inflated(1.0), |id, object, body| {
                let impact = object.body.as_ref().and_then(|_| meet(body));
                let sooner = |impact: &Impact| {
                    first.is_none_or(|(first, other)| {
                        (impact.rank, id.index()) < (first.rank, other.index())
                    })
                };
                first = impact.filter(sooner).map(|impact| (impact, id)).or(first);
            });
        }
        let (impact, object) = first?;
        let point = from + (to - from) * impact.share;
        Some(Hit {
            object,
            point,
            normal: impact.normal,
            distance: from.distance(point),
        })
    }

    /// Gives each object that passes the filters, and whose bounds meet `area`, in no order.
    fn search(self, area: Area, mut found: impl FnMut(ObjectId, &Object, Placed<'_>)) {
        let sim = self.sim;
        let mut offer = |index: usize, body: Placed<'_>| {
            let (id, object) = (sim.state.id_at(index), sim.state.object(index));
            if self.except != Some(id) && self.admits(object) {
                found(id, object, body);
            }
        };
        for collides in [true, false]
            .into_iter()
            .take(if self.blocking { 1 } else { 2 })
        {
            sim.index
                .grid
                .search(Index::space(self.world, collides), area, |entry| {
                    if !sim.index.unsettled.contains(&entry.index) {
                        offer(entry.index, sim.index.placed(&entry));
                    }
                });
        }
        for &index in &sim.index.unsettled {
            let object = sim.state.object(index);
            if object.world() == self.world
                && !object.links.doomed
                && let Ok((hitbox, position)) = sim.hitbox_of(object)
            {
                let body = Placed::new(&hitbox, position);
                if body.bounds.intersects(area) {
                    offer(index, body);
                }
            }
        }
    }

    fn admits(&self, object: &Object) -> bool {
        let body = object.body.as_ref();
        self.planes
            .is_none_or(|planes| body.is_some_and(|body| body.planes & planes != 0))
            && (!self.blocking || body.is_some_and(|body| body.solidity == Solidity::Blocking))
            && self.tag.is_none_or(|tag| object.has_tag(tag))
            && self.test.is_none_or(|test| test(object))
    }
}

impl Shape {
    /// Whether it, standing at `position`, is in or against another shape that stands at `there`.
    /// With no object to fit, [`Self::Fit`] and [`Self::FitCircle`] are points.
    pub fn touches(&self, position: impl Pair, other: &Self, there: impl Pair) -> bool {
        let [here, there] = [position.to_vec2(), there.to_vec2()].map(within_world);
        Placed::new(&self.hitbox(), here).intersects(Placed::new(&other.hitbox(), there))
    }

    fn hitbox(&self) -> Hitbox {
        Hitbox::new(self, Area::default(), &Pose::IDENTITY)
    }
}

fn in_order(mut ids: Vec<ObjectId>) -> Vec<ObjectId> {
    ids.sort_unstable_by_key(|id| id.index());
    ids
}

impl fmt::Debug for Query<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Query")
            .field("world", &self.world)
            .finish_non_exhaustive()
    }
}
