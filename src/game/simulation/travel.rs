//! One object's way through what is in its path, worked out without changing anything.

use glam::Vec2;

use super::Simulation;
use super::index::Index;
use crate::game::collision::{Entry, Impact, Placed, SKIN, Traits};
use crate::game::terrain::IMPASSABLE_BELOW;
use crate::game::{Area, Border, Footing, Ground, Object, Response, Terrain};

/// How many times one move may be turned aside.
const MAX_LEGS: usize = 4;

/// What has stopped a move.
#[derive(Clone, Debug)]
pub(super) enum Obstacle {
    Body(usize),
    Border,
    Ground(Ground),
}

#[derive(Clone, Debug)]
pub(super) struct Stop {
    pub obstacle: Obstacle,
    pub normal: Vec2,
    pub position: Vec2,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Met {
    /// When, counted in legs.
    when: f32,
    pub other: usize,
    pub normal: Vec2,
}

/// The outcome of the last move, in buffers that are used again.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    near: Vec<Entry>,
    /// The bodies that it hit, crossed or ended up against, in that order. One may come twice.
    pub met: Vec<Met>,
    pub stops: Vec<Stop>,
    pub pairs: u64,
}

impl Simulation {
    /// Where a move from `from` by `delta` ends. Nothing stops a child.
    pub(super) fn travel(
        &self,
        index: usize,
        from: Vec2,
        delta: Vec2,
        scratch: &mut Scratch,
    ) -> Vec2 {
        let (object, hitbox) = (self.state.object(index), &self.index.records[index].hitbox);
        let traits = self.index.grid.traits(index);
        let stoppable = !traits.fixed && object.parent().is_none();
        let response = object
            .body
            .as_ref()
            .map_or(Response::Slide, |body| body.response);
        scratch.met.clear();
        scratch.stops.clear();

        let (mut position, mut rest, mut searched) = (from, delta, None);
        for leg in 0..MAX_LEGS {
            let own = Placed::new(hitbox, position);
            let swept = own.bounds.union(own.bounds.translated(rest)).inflated(SKIN);
            if searched.is_none_or(|searched: Area| searched.union(swept) != searched) {
                searched = Some(swept.inflated(SKIN));
                self.gather(index, swept.inflated(SKIN), traits, scratch);
            }
            if rest == Vec2::ZERO {
                break;
            }
            let mut first = if stoppable {
                self.first_in_the_way(object, index, position, rest)
            } else {
                None
            };
            let crossed = scratch.met.len();
            for entry in &scratch.near {
                let other = entry.index;
                let impact = own.sweep(rest, self.index.placed(entry));
                let Some(impact) =
                    impact.filter(|impact| faces(traits, entry.traits, impact.normal))
                else {
                    continue;
                };
                if !(stoppable && traits.blocks && entry.traits.blocks) {
                    if overlaps_on_the_way(own, rest, impact, self.index.placed(entry)) {
                        scratch.met.push(Met {
                            when: leg as f32 + impact.share,
                            other,
                            normal: impact.normal,
                        });
                    }
                } else if first
                    .as_ref()
                    .is_none_or(|first| is_before((impact, other), first))
                {
                    first = Some((impact, Obstacle::Body(other)));
                }
            }
            let Some((impact, obstacle)) = first else {
                position += rest;
                break;
            };
            let when = leg as f32 + impact.share;
            if scratch.met.len() > crossed {
                scratch.met.retain(|met| met.when < when);
            }
            if let Obstacle::Body(other) = obstacle {
                scratch.met.push(Met {
                    when,
                    other,
                    normal: impact.normal,
                });
            }
            position += rest * impact.share + impact.normal * impact.sunk;
            rest = turned_aside(rest * (1.0 - impact.share), impact.normal, response);
            // Sliding never leads back the way that it came, as it would in a corner.
            if response == Response::Slide && rest.dot(delta) <= 0.0 {
                rest = Vec2::ZERO;
            }
            scratch.stops.push(Stop {
                obstacle,
                normal: impact.normal,
                position,
            });
        }

        let own = Placed::new(hitbox, position);
        for entry in &scratch.near {
            let other = entry.index;
            let Some((normal, depth)) = own.touch(self.index.placed(entry)) else {
                continue;
            };
            let counts = match traits.blocks && entry.traits.blocks {
                true => {
                    faces(traits, entry.traits, normal)
                        && (depth <= SKIN || !(traits.one_way || entry.traits.one_way))
                }
                false => depth > SKIN,
            };
            if counts {
                scratch.met.push(Met {
                    when: f32::INFINITY,
                    other,
                    normal,
                });
            }
        }
        if scratch.met.len() > 1 {
            scratch
                .met
                .sort_unstable_by(|a, b| a.when.total_cmp(&b.when).then(a.other.cmp(&b.other)));
        }
        position
    }

    /// Lists the bodies in `area` that this one can meet.
    #[inline]
    fn gather(&self, index: usize, area: Area, traits: Traits, scratch: &mut Scratch) {
        scratch.near.clear();
        if traits.meets == 0 {
            return;
        }
        let record = &self.index.records[index];
        self.index
            .grid
            .search(Index::space(record.world, true), area, |entry| {
                if entry.index != index && traits.meets(entry.traits) {
                    scratch.near.push(entry);
                }
            });
        if record.related {
            let root = |index| {
                self.state
                    .ancestors(self.state.object(index))
                    .last()
                    .map_or(index, |(id, _)| id.index())
            };
            scratch
                .near
                .retain(|entry| root(entry.index) != root(index));
        }
        scratch.pairs += scratch.near.len() as u64;
    }

    /// Where the world's bounds or its terrain stop a move.
    #[inline]
    fn first_in_the_way(
        &self,
        object: &Object,
        index: usize,
        position: Vec2,
        delta: Vec2,
    ) -> Option<(Impact, Obstacle)> {
        let own = self.index.records[index].hitbox.bounds;
        let bounds = self
            .world(object.world())
            .bounds
            .filter(|_| object.motion.border == Border::Block);
        let border = bounds.and_then(|bounds| leave(own.translated(position), delta, bounds));
        let border = border.map(|impact| (impact, Obstacle::Border));
        let Some((terrain, footing)) = self.footing_of(object) else {
            return border;
        };
        let ground = wade(terrain, footing, own, position, delta);
        ground
            .filter(|ground| {
                border
                    .as_ref()
                    .is_none_or(|border| ground.0.share < border.0.share)
            })
            .or(border)
    }

    /// The terrain that affects an object, and how.
    #[inline]
    pub(super) fn footing_of<'a>(
        &'a self,
        object: &'a Object,
    ) -> Option<(&'a Terrain, &'a Footing)> {
        static USUAL: Footing = Footing {
            speeds: Vec::new(),
            probes: Vec::new(),
            probes_corners: false,
            ignores: false,
        };
        let terrain = self.index.worlds[object.world().index()].terrain.as_ref()?;
        let footing = object.motion.footing.as_deref().unwrap_or(&USUAL);
        (!footing.ignores && object.parent().is_none()).then_some((terrain, footing))
    }
}

/// What is left of a move, or of a velocity, that meets a surface.
#[inline]
pub(super) fn turned_aside(vector: Vec2, normal: Vec2, response: Response) -> Vec2 {
    let inward = vector.dot(normal);
    match response {
        _ if inward >= 0.0 => vector,
        Response::Slide => vector - normal * inward,
        Response::Stop => Vec2::ZERO,
        Response::Bounce => vector - normal * (2.0 * inward),
    }
}

/// Whether a meeting along `normal` is from the side that a one-way body has.
#[inline]
fn faces(own: Traits, other: Traits, normal: Vec2) -> bool {
    (!other.one_way || normal.y < -0.5) && (!own.one_way || normal.y > 0.5)
}

/// Whether a move that meets a body gets further than touching it.
fn overlaps_on_the_way(own: Placed<'_>, delta: Vec2, impact: Impact, other: Placed<'_>) -> bool {
    let end = Placed {
        bounds: own.bounds.translated(delta),
        ..own
    };
    -delta.dot(impact.normal) * (1.0 - impact.share) > SKIN * 2.0
        || end.touch(other).is_some_and(|(_, depth)| depth > SKIN)
}

/// Ties go to the lower index, so that the order of the search does not matter.
#[inline]
fn is_before((impact, index): (Impact, usize), (first, obstacle): &(Impact, Obstacle)) -> bool {
    impact.rank < first.rank
        || impact.rank == first.rank && matches!(obstacle, Obstacle::Body(other) if index < *other)
}

/// Where a box that moves by `delta` would leave `bounds`.
#[inline]
fn leave(own: Area, delta: Vec2, bounds: Area) -> Option<Impact> {
    let along = |axis: usize| {
        let room = if delta[axis] < 0.0 {
            own.min[axis] - bounds.min[axis]
        } else {
            bounds.max[axis] - own.max[axis]
        };
        let speed = delta[axis].abs();
        (speed > 0.0 && room < speed).then(|| {
            let mut normal = Vec2::ZERO;
            normal[axis] = -delta[axis].signum();
            Impact::at(if room > 0.0 { room / speed } else { 0.0 }, normal)
        })
    };
    match (along(0), along(1)) {
        (Some(x), Some(y)) => Some(if x.share < y.share { x } else { y }),
        (x, y) => x.or(y),
    }
}

/// Where a move, in steps of half a pixel of the world, first puts a probe on impassable ground.
/// A probe that starts on such ground is free until it has left.
fn wade(
    terrain: &Terrain,
    footing: &Footing,
    own: Area,
    from: Vec2,
    delta: Vec2,
) -> Option<(Impact, Obstacle)> {
    let barred = |point| {
        Some(terrain.kind_at(point)).filter(|kind| footing.speed_on(*kind) < IMPASSABLE_BELOW)
    };
    let steps = (delta.abs().max_element() * 2.0).ceil().max(1.0);
    let at = |step: u32| from + delta * (step as f32 / steps);
    (0..steps as u32).find_map(|step| {
        let (here, there) = (at(step), at(step + 1));
        let barred_at = |place: Vec2| {
            footing
                .points(own)
                .find_map(|probe| barred(place + probe).filter(|_| barred(here + probe).is_none()))
        };
        let (ground, _) = barred_at(there)?;
        let across = match [here.with_x(there.x), here.with_y(there.y)]
            .map(|place| barred_at(place).is_some())
        {
            [true, false] => true,
            [false, true] => false,
            _ => delta.y == 0.0 || delta.x != 0.0 && delta.x.abs() < delta.y.abs(),
        };
        let normal = if across {
            Vec2::new(-delta.x.signum(), 0.0)
        } else {
            Vec2::new(0.0, -delta.y.signum())
        };
        Some((
            Impact::at(step as f32 / steps, normal),
            Obstacle::Ground(ground.clone()),
        ))
    })
}
