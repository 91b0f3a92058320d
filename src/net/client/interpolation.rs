//! Showing other players where they really were a moment ago, since nobody can foresee them.
//!
//! The world around them is shown as predicted. So someone whom a platform carries is shown where
//! they really were *on that platform*.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;

use crate::game::{Object, ObjectId, PlayerId, Simulation};

/// How many gaps between updates they are shown behind the newest, so that one may be lost.
const DELAY: f64 = 2.5;

/// How much faster or slower than the game they may be shown, to keep to that.
const MAX_DRIFT: f64 = 0.25;

/// A move of this many pixels more than a velocity explains is a jump, and is not glided over.
const JUMP: f32 = 48.0;

/// The share of a jolt, from stepping on or off a carrier, that is left after a sixtieth of a second.
const JOLT_LEFT: f32 = 0.8;

const MAX_SIGHTINGS: usize = 64;

/// The others' avatars, with their descendants, in one update.
struct Sighting {
    tick: f64,
    objects: BTreeMap<ObjectId, Object>,
    /// For each that is carried: by what, and where that is.
    carriers: BTreeMap<ObjectId, (ObjectId, Vec2)>,
}

/// How an object is shown off the place where it was, so as to keep up with its carrier.
#[derive(Clone, Copy, Default)]
struct Ride {
    carrier: Option<ObjectId>,
    offset: Vec2,
    /// The part of the offset that is left from before the carrier last changed.
    jolt: Vec2,
}

/// An object at the cursor.
struct Glimpse {
    object: Object,
    /// How far it moves in a tick.
    pace: Vec2,
    /// What carries it, and where that is.
    carrier: Option<(ObjectId, Vec2)>,
}

#[derive(Default)]
pub(super) struct Interpolation {
    /// From the last that is not after the cursor.
    sightings: VecDeque<Sighting>,
    /// The host's tick that is shown.
    cursor: f64,
    /// The usual ticks between updates, and those since the last.
    gap: f64,
    waited: f64,
    rides: BTreeMap<ObjectId, Ride>,
}

impl Interpolation {
    pub fn record(&mut self, confirmed: &Simulation, viewer: PlayerId) {
        let tick = confirmed.tick() as f64;
        let second = f64::from(confirmed.tick_rate());
        match self.sightings.back().map(|last| tick - last.tick) {
            Some(gap) if gap > 0.0 && gap <= second => self.gap += (gap - self.gap) / 8.0,
            _ => {
                *self = Self {
                    cursor: tick,
                    gap: second / 20.0,
                    ..Self::default()
                }
            }
        }
        let avatar = |player| {
            confirmed
                .player(player)?
                .avatar
                .filter(|id| confirmed.is_alive(*id))
        };
        let mut members = Vec::new();
        for id in confirmed
            .players()
            .filter_map(avatar)
            .filter(|id| Some(*id) != avatar(viewer))
        {
            confirmed.state.family(id.index(), &mut members);
        }
        let copy = |index| {
            (
                confirmed.state.id_at(index),
                confirmed.state.object(index).clone(),
            )
        };
        if self.sightings.len() == MAX_SIGHTINGS {
            self.sightings.pop_front();
        }
        let objects: BTreeMap<_, _> = members.into_iter().map(copy).collect();
        let carried = |(id, object): (&ObjectId, &Object)| {
            // A child is carried by its parent, and another player is no further ahead than it is.
            let carrier = object
                .carrier()
                .filter(|carrier| object.parent().is_none() && !objects.contains_key(carrier))?;
            Some((*id, (carrier, place_of(confirmed, carrier)?)))
        };
        let carriers = objects.iter().filter_map(carried).collect();
        self.rides.retain(|id, _| objects.contains_key(id));
        self.sightings.push_back(Sighting {
            tick,
            objects,
            carriers,
        });
        self.waited = 0.0;
    }

    /// Lets a tick pass, and puts the others in their places.
    pub fn advance(&mut self, shown: &mut Simulation) {
        let Some(newest) = self.sightings.back().map(|last| last.tick) else {
            return;
        };
        let before = self.cursor;
        let behind = newest + self.waited - DELAY * self.gap - self.cursor;
        self.cursor = newest.min(self.cursor + 1.0 + (behind / 16.0).clamp(-MAX_DRIFT, MAX_DRIFT));
        self.waited += 1.0;
        while self
            .sightings
            .get(1)
            .is_some_and(|next| next.tick < self.cursor)
        {
            self.sightings.pop_front();
        }
        let ticks = (self.cursor - before) as f32;
        for id in self
            .sightings
            .back()
            .into_iter()
            .flat_map(|last| last.objects.keys())
        {
            let Some(Glimpse {
                mut object,
                pace,
                carrier,
            }) = self.between(*id, shown.dt())
            else {
                continue;
            };
            let alike =
                |own: &&Object| (own.world(), own.parent()) == (object.world(), object.parent());
            if let Some(own) = shown.get(*id).filter(alike) {
                let ride = self.rides.entry(*id).or_default();
                let carried = ride.advance(carrier, shown);
                object.links = own.links.clone();
                object.position += ride.offset;
                shown[*id] = object;
                shown.set_travel(id.index(), pace * ticks + carried);
            }
        }
    }

    fn between(&self, id: ObjectId, dt: f32) -> Option<Glimpse> {
        let mut sightings = self.sightings.iter().filter_map(|own| {
            Some((
                own.tick,
                own.objects.get(&id)?,
                own.carriers.get(&id).copied(),
            ))
        });
        let (start, from, carrier) = sightings.next()?;
        let mut glimpse = Glimpse {
            object: from.clone(),
            pace: Vec2::ZERO,
            carrier,
        };
        let Some((end, to, next_carrier)) = sightings.next().filter(|_| start <= self.cursor)
        else {
            return Some(glimpse);
        };
        let (ticks, share) = (
            (end - start) as f32,
            ((self.cursor - start) / (end - start)) as f32,
        );
        let reach = from.velocity.length().max(to.velocity.length()) * dt * ticks + JUMP;
        let way = to.position - from.position;
        if way.length() > reach || (from.world(), from.parent()) != (to.world(), to.parent()) {
            return Some(glimpse);
        }
        let object = &mut glimpse.object;
        object.position += way * share;
        object.rotation +=
            ((to.rotation - from.rotation + 180.0).rem_euclid(360.0) - 180.0) * share;
        object.opacity += (to.opacity - from.opacity) * share;
        glimpse.pace = way / ticks;
        glimpse.carrier = carrier
            .zip(next_carrier)
            .filter(|(one, other)| one.0 == other.0)
            .map(|((id, one), (_, other))| (id, one.lerp(other, share)));
        Some(glimpse)
    }
}

impl Ride {
    /// Lets a tick pass, and tells how the offset has changed.
    fn advance(&mut self, carrier: Option<(ObjectId, Vec2)>, shown: &Simulation) -> Vec2 {
        let lead = carrier.and_then(|(id, was_at)| Some((id, place_of(shown, id)? - was_at)));
        let (carrier, lead) = lead.map_or((None, Vec2::ZERO), |(id, lead)| (Some(id), lead));
        if std::mem::replace(&mut self.carrier, carrier) != carrier {
            self.jolt = self.offset - lead;
        }
        self.jolt *= libm::powf(JOLT_LEFT, shown.dt() * 60.0);
        if self.jolt.length() < 0.25 {
            self.jolt = Vec2::ZERO;
        }
        let before = std::mem::replace(&mut self.offset, lead + self.jolt);
        self.offset - before
    }
}

fn place_of(sim: &Simulation, id: ObjectId) -> Option<Vec2> {
    Some(sim.state.pose(sim.get(id)?).position)
}
