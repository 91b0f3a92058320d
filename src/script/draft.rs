//! The changes of one handler, which reach the simulation together or not at all.
//!
//! How far a script gets before it runs out of stack or memory depends on the platform. Since
//! nothing of a failed handler is kept, that cannot reach the state.

use std::collections::hash_map::Entry;
use std::ops::{Deref, DerefMut};

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::store::Run;
use super::value::{Answer, Value};
use super::{ScriptBehaviour, limits};
use crate::game::{Camera, Moment, Name, Object, ObjectId, Outcome, PlayerId, Random, Simulation};
use crate::limits::MAX_ANCESTORS;
use crate::scene::Scene;

type Command = Box<dyn FnOnce(&mut Simulation)>;
type Stroke = Box<dyn FnOnce(&mut Moment<'_>)>;

/// Whose `state`: an object's, or with `None` the script's own.
pub type Owner = Option<ObjectId>;

/// What a handler is run for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// To change the game.
    #[default]
    Playing,
    /// Likewise, at the top level.
    Loading,
    /// Only to draw, or to say what a player would press.
    Watching,
}

/// What a handler can read.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub sim: &'a Simulation,
    /// While a frame is drawn.
    pub scene: Option<&'a Scene>,
}

impl<'a> From<&'a Simulation> for Sight<'a> {
    fn from(sim: &'a Simulation) -> Self {
        Self { sim, scene: None }
    }
}

#[derive(Default)]
pub struct Draft {
    pub script: Name,
    pub purpose: Purpose,
    /// The player who is meant where none is named, if not the first.
    pub player: Option<PlayerId>,
    pub lines: Vec<String>,
    pub strokes: Vec<Stroke>,
    pub outcome: Option<Outcome>,
    pub camera: Option<Camera>,
    /// How many events it has scheduled.
    pub timers: u64,
    /// How many were waiting before that, once they have been counted.
    pub waiting: Option<usize>,
    /// The numbers of those that it has cancelled.
    pub cancelled: FxHashSet<u64>,
    /// The behaviours that the top level has attached before they were defined.
    pub promised: Vec<Name>,
    /// The objects that are new or changed, in the order in which that first happened. A changed
    /// one is without its behaviours.
    objects: Vec<(ObjectId, Object)>,
    places: FxHashMap<ObjectId, usize>,
    /// Steering is what scripts do most, and needs no copy of the object.
    velocities: FxHashMap<ObjectId, Vec2>,
    /// The objects that it has given each name or tag, and the new children of each.
    labelled: FxHashMap<Name, Vec<ObjectId>>,
    offspring: FxHashMap<ObjectId, Vec<ObjectId>>,
    born: usize,
    /// The handles that the simulation will give out next, those of the `born` included.
    upcoming: Vec<ObjectId>,
    doomed: FxHashSet<ObjectId>,
    states: Vec<(Owner, Value)>,
    first_states: FxHashMap<ObjectId, Value>,
    random: Option<Random>,
    commands: Vec<Command>,
}

impl Draft {
    pub fn new(script: &str, purpose: Purpose) -> Self {
        Self {
            script: script.into(),
            purpose,
            ..Self::default()
        }
    }

    pub fn commit(self, sim: &mut Simulation) {
        for (id, mut object) in self.objects {
            match (sim.get_mut(id), object.parent()) {
                (Some(own), _) => {
                    // These are the simulation's, and a new child may have changed them by now.
                    std::mem::swap(&mut own.links, &mut object.links);
                    std::mem::swap(&mut own.behaviours, &mut object.behaviours);
                    *own = object;
                }
                (None, Some(parent)) => _ = sim.spawn_child(parent, object),
                (None, None) => _ = sim.spawn_in(object.world(), object),
            }
        }
        // Their order makes no difference.
        for (id, velocity) in self.velocities {
            sim.set_velocity(id, velocity);
        }
        for (owner, state) in self.states {
            match owner {
                Some(id) => ScriptBehaviour::set_state(sim, id, state),
                None => Run::of_mut(sim, &self.script).state = state,
            }
        }
        if let Some(random) = self.random {
            *sim.random() = random;
        }
        if let Some(camera) = self.camera {
            *sim.camera_mut() = camera;
        }
        if let Some(outcome) = self.outcome {
            sim.set_outcome(outcome);
        }
        self.commands.into_iter().for_each(|command| command(sim));
        if !self.cancelled.is_empty() {
            let shared = &mut sim.state.shared;
            shared
                .rehomed
                .retain(|turn, _| !self.cancelled.contains(turn));
            for timeline in shared.timelines.values_mut() {
                timeline
                    .waiting
                    .retain(|(_, turn), _| !self.cancelled.contains(turn));
            }
        }
    }
}

/// The game as a handler sees it: the simulation under its draft.
pub struct Call<'a> {
    pub sim: &'a Simulation,
    pub scene: Option<&'a Scene>,
    pub draft: &'a mut Draft,
}

impl Call<'_> {
    /// An object with its behaviours, as it was when the handler began or when it was spawned.
    pub fn stored(&self, id: ObjectId) -> Answer<&Object> {
        self.sim.get(id).map_or_else(|| self.object(id), Ok)
    }

    /// An object's fields, even if it has just been destroyed.
    #[inline]
    pub fn object(&self, id: ObjectId) -> Answer<&Object> {
        match self.places.get(&id) {
            Some(place) => Ok(&self.objects[*place].1),
            None => self.sim.get(id).ok_or_else(gone),
        }
    }

    pub fn object_mut(&mut self, id: ObjectId) -> Answer<&mut Object> {
        self.may_change()?;
        let Draft {
            objects, places, ..
        } = &mut *self.draft;
        let place = match places.entry(id) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(new) => {
                objects.push((id, fields_of(self.sim.get(id).ok_or_else(gone)?)));
                *new.insert(objects.len() - 1)
            }
        };
        Ok(&mut objects[place].1)
    }

    pub fn velocity(&self, id: ObjectId) -> Answer<Vec2> {
        match self.velocities.get(&id) {
            Some(velocity) => Ok(*velocity),
            None => Ok(self.object(id)?.velocity),
        }
    }

    pub fn velocity_mut(&mut self, id: ObjectId) -> Answer<&mut Vec2> {
        self.may_change()?;
        let first = self.object(id)?.velocity;
        Ok(self.draft.velocities.entry(id).or_insert(first))
    }

    /// Lets searches find an object by the name and the tags that it has just been given.
    pub fn note_labels(&mut self, id: ObjectId) {
        let Draft {
            objects,
            places,
            labelled,
            ..
        } = &mut *self.draft;
        let (_, object) = &objects[places[&id]];
        for label in object.tags.iter().chain([&object.name]) {
            let ids = labelled.entry(label.clone()).or_default();
            ids.extend((ids.last() != Some(&id)).then_some(id));
        }
    }

    /// The objects that it has at some time given this name or tag.
    pub fn labelled(&self, label: &str) -> &[ObjectId] {
        self.labelled.get(label).map_or(&[], Vec::as_slice)
    }

    /// The children that it has given an object.
    pub fn offspring(&self, parent: ObjectId) -> &[ObjectId] {
        self.offspring.get(&parent).map_or(&[], Vec::as_slice)
    }

    /// The objects that it has spawned.
    pub fn born(&self) -> &[ObjectId] {
        &self.upcoming[..self.born]
    }

    /// An object, and then its ancestors.
    pub fn lineage(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(id), |id| self.object(*id).ok()?.parent())
    }

    pub fn is_alive(&self, id: ObjectId) -> bool {
        self.object(id).is_ok_and(|object| !object.links.doomed)
            && (self.doomed.is_empty() || self.lineage(id).all(|id| !self.doomed.contains(&id)))
    }

    /// Adds an object whose world and parent are set, and gives the handle that it will have.
    pub fn spawn(&mut self, object: Object) -> Answer<ObjectId> {
        self.may_change()?;
        let count = self.born;
        if self.sim.len() + count >= limits::POPULATION {
            return Err(format!("there are {} objects already", limits::POPULATION));
        }
        match object.parent() {
            Some(parent) if !self.is_alive(parent) => return Err("its parent is gone".into()),
            Some(parent) if self.lineage(parent).count() > MAX_ANCESTORS => {
                return Err(format!("objects may nest at most {MAX_ANCESTORS} deep"));
            }
            _ => {}
        }
        if count == self.upcoming.len() {
            let keys = self.sim.state.objects.next_keys();
            self.upcoming = keys.take(2 * count + 16).map(ObjectId).collect();
        }
        let (id, place) = (self.upcoming[count], self.objects.len());
        self.born += 1;
        if let Some(parent) = object.parent() {
            self.offspring.entry(parent).or_default().push(id);
        }
        self.places.insert(id, place);
        self.objects.push((id, object));
        self.note_labels(id);
        Ok(id)
    }

    pub fn destroy(&mut self, id: ObjectId) -> Answer {
        self.later(move |sim| sim.destroy(id))?;
        self.doomed.insert(id);
        Ok(Value::Null)
    }

    /// What a `state` held when the handler began, or when its object was spawned.
    pub fn state(&self, owner: Owner) -> Answer {
        let state = match owner {
            Some(id) => {
                let stored = self.stored(id)?.behaviour().map(ScriptBehaviour::stored);
                self.first_states.get(&id).or(stored)
            }
            None => Run::of(self.sim, &self.script).map(|run| &run.state),
        };
        Ok(match state {
            None | Some(Value::Null) => Value::map([]),
            Some(state) => state.clone(),
        })
    }

    pub fn set_state(&mut self, owner: Owner, state: Value) -> Answer<()> {
        self.may_change()?;
        self.states.push((owner, state));
        Ok(())
    }

    /// Gives a new object its `state`, where the rest of the handler can read it.
    pub fn set_first_state(&mut self, id: ObjectId, state: Value) -> Answer<()> {
        self.first_states.insert(id, state.clone());
        self.set_state(Some(id), state)
    }

    /// While it only watches, it draws from a copy.
    pub fn random(&mut self) -> &mut Random {
        let shared = &self.sim.state.shared;
        let purpose = self.purpose;
        self.draft.random.get_or_insert_with(|| match purpose {
            Purpose::Watching => shared.random.fork(shared.tick),
            _ => shared.random.clone(),
        })
    }

    /// Has something done once the handler has returned.
    pub fn later(&mut self, command: impl FnOnce(&mut Simulation) + 'static) -> Answer {
        self.may_change()?;
        self.commands.push(Box::new(command));
        Ok(Value::Null)
    }

    pub fn may_change(&self) -> Answer<()> {
        if self.purpose == Purpose::Watching {
            return Err("\"frame\" and \"autoplay\" handlers cannot change the game".into());
        }
        if self.sim.round > limits::CHAIN {
            return Err("events and hooks go on causing one another without end".into());
        }
        Ok(())
    }
}

/// A copy that leaves out the behaviours, which no field is of and which are slow to clone.
fn fields_of(object: &Object) -> Object {
    Object {
        name: object.name.clone(),
        tags: object.tags.clone(),
        look: object.look.clone(),
        body: object.body.clone(),
        motion: object.motion.clone(),
        behaviours: Vec::new(),
        links: object.links.clone(),
        ..*object
    }
}

fn gone() -> String {
    "the object is gone: check `alive` first".into()
}

impl Deref for Call<'_> {
    type Target = Draft;

    fn deref(&self) -> &Draft {
        self.draft
    }
}

impl DerefMut for Call<'_> {
    fn deref_mut(&mut self) -> &mut Draft {
        self.draft
    }
}
