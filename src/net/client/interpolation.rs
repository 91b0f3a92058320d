//! Showing other players where they really were a moment ago, since nobody can foresee them.

use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;

use crate::game::{Object, ObjectId, PlayerId, Simulation};

/// How many gaps between updates they are shown behind the newest, so that one may be lost.
const DELAY: f64 = 2.5;

/// How much faster or slower than the game they may be shown, to keep to that.
const MAX_DRIFT: f64 = 0.25;

/// A move of this many pixels more than a velocity explains is a jump, and is not glided over.
const JUMP: f32 = 48.0;

const MAX_SIGHTINGS: usize = 64;

/// The others' avatars, with their descendants, in one update.
struct Sighting {
    tick: f64,
    objects: BTreeMap<ObjectId, Object>,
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
        self.sightings.push_back(Sighting {
            tick,
            objects: members.into_iter().map(copy).collect(),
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
            let Some((mut object, pace)) = self.between(*id, shown.dt()) else {
                continue;
            };
            let alike =
                |own: &&Object| (own.world(), own.parent()) == (object.world(), object.parent());
            if let Some(own) = shown.get(*id).filter(alike) {
                object.links = own.links.clone();
                shown[*id] = object;
                shown.set_travel(id.index(), pace * ticks);
            }
        }
    }

    /// An object at the cursor, and how far it moves in a tick.
    fn between(&self, id: ObjectId, dt: f32) -> Option<(Object, Vec2)> {
        let mut sightings = self
            .sightings
            .iter()
            .filter_map(|own| Some((own.tick, own.objects.get(&id)?)));
        let (start, from) = sightings.next()?;
        let mut object = from.clone();
        let Some((end, to)) = sightings.next().filter(|_| start <= self.cursor) else {
            return Some((object, Vec2::ZERO));
        };
        let (ticks, share) = (
            (end - start) as f32,
            ((self.cursor - start) / (end - start)) as f32,
        );
        let reach = from.velocity.length().max(to.velocity.length()) * dt * ticks + JUMP;
        let way = to.position - from.position;
        if way.length() > reach || (from.world(), from.parent()) != (to.world(), to.parent()) {
            return Some((object, Vec2::ZERO));
        }
        object.position += way * share;
        object.rotation +=
            ((to.rotation - from.rotation + 180.0).rem_euclid(360.0) - 180.0) * share;
        object.opacity += (to.opacity - from.opacity) * share;
        Some((object, way / ticks))
    }
}
