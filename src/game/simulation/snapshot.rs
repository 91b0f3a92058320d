//! Copying, hashing, storing and restoring the state.

use std::io::BufWriter;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::Simulation;
use super::index::Mark;
use super::state::{Shared, State};
use crate::game::allowance::Allowance;
use crate::game::data::{decode_within, encode};
use crate::game::{Game, GameError, Message, Object, Shape, TimelineId, WorldId};
use crate::limits::{MAX_ANCESTORS, MAX_OBJECTS, MAX_STATE_MEMORY, MAX_TICK_RATE, MAX_WORLDS};

/// About what the index takes for an object, for each name that it is found by, and for each piece
/// and each corner of its shape.
const RECORD_BYTES: usize = 128;
const MARK_BYTES: usize = 192;
const PIECE_BYTES: usize = 128;
const CORNER_BYTES: usize = 16;

/// The whole state of a [`Simulation`] between two ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot {
    state: State,
    /// The memory that resuming it may still take.
    #[serde(skip, default = "whole_allowance")]
    allowance: usize,
}

fn whole_allowance() -> usize {
    MAX_STATE_MEMORY
}

impl Snapshot {
    /// How many ticks had run.
    pub fn tick(&self) -> u64 {
        self.state.shared.tick
    }

    /// Reads what [`Simulation::to_bytes`] wrote.
    ///
    /// # Errors
    /// If the bytes are damaged, or stand for more than [`MAX_STATE_MEMORY`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GameError> {
        let allowance = Allowance::default();
        Ok(Self {
            state: decode_within(bytes, &allowance)?,
            allowance: allowance.left()?,
        })
    }
}

impl Game {
    /// A simulation that goes on from a snapshot. The setup does not run.
    ///
    /// # Errors
    /// If the snapshot is damaged, holds a type that this game has not declared, needs an asset
    /// that is missing, or was read from bytes and would take more than [`MAX_STATE_MEMORY`].
    pub fn resume(&self, snapshot: Snapshot) -> Result<Simulation, GameError> {
        Simulation::resume(Arc::new(self.clone()), snapshot)
    }

    /// Checks that these parts of a state could be read back.
    pub(super) fn check_declared<'a>(
        &self,
        shared: &'a Shared,
        objects: impl Iterator<Item = &'a Object>,
    ) -> Result<(), GameError> {
        let waiting = shared
            .timelines
            .iter()
            .flat_map(|(_, timeline)| timeline.waiting.values());
        let data = shared
            .globals
            .values()
            .chain(waiting.map(|(_, event)| event))
            .map(Message::name);
        let behaviours = objects
            .flat_map(|object| &object.behaviours)
            .map(|behaviour| &*behaviour.name)
            .filter(|name| !self.knows_behaviour(name));
        let mut unknown = data.filter(|name| !self.knows_data(name)).chain(behaviours);
        unknown
            .next()
            .map_or(Ok(()), |name| Err(GameError::Unknown(name.into())))
    }

    /// Gives their types to the globals and events of a state that was read from bytes.
    pub(super) fn unpack_shared(
        &self,
        shared: &mut Shared,
        allowance: &Allowance,
    ) -> Result<(), GameError> {
        let waiting = shared
            .timelines
            .values_mut()
            .flat_map(|timeline| timeline.waiting.values_mut());
        let mut data = shared
            .globals
            .values_mut()
            .chain(waiting.map(|(_, event)| event));
        data.try_for_each(|message| self.unpack_data_within(message, allowance))
    }

    /// Gives their types to an object's behaviours, and pays for its place in the index.
    pub(super) fn unpack_object(
        &self,
        object: &mut Object,
        allowance: &Allowance,
    ) -> Result<(), GameError> {
        let hitbox = object
            .body
            .as_ref()
            .map_or(0, |body| hitbox_bytes(&body.shape));
        let marks = Mark::all_of(object).count().saturating_mul(MARK_BYTES);
        allowance.spend(marks.saturating_add(RECORD_BYTES + hitbox))?;
        let mut behaviours = object.behaviours.iter_mut();
        behaviours.try_for_each(|behaviour| self.unpack_behaviour_within(behaviour, allowance))
    }

    /// Gives its type to an event or a global that was read on its own.
    pub(crate) fn unpack_data(&self, message: &mut Message) -> Result<(), GameError> {
        self.unpack_data_within(message, &Allowance::default())
    }

    /// Gives its type to a behaviour that was read on its own.
    #[cfg(feature = "script")]
    pub(crate) fn unpack_behaviour(
        &self,
        behaviour: &mut crate::game::behaviour::Attached,
    ) -> Result<(), GameError> {
        self.unpack_behaviour_within(behaviour, &Allowance::default())
    }
}

impl Simulation {
    /// A copy of the state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            state: self.state.clone(),
            allowance: usize::MAX,
        }
    }

    /// Goes back, or on, to a snapshot. Call it between ticks.
    ///
    /// # Errors
    /// As for [`Game::resume`]. The simulation is then left as it was.
    pub fn restore(&mut self, snapshot: Snapshot) -> Result<(), GameError> {
        if self.busy {
            return Err(GameError::Failed(
                "a snapshot cannot be restored during a tick".into(),
            ));
        }
        let restored = Self::resume(self.game.clone(), snapshot)?;
        *self = Self {
            threads: self.threads.clone(),
            ..restored
        };
        Ok(())
    }

    /// The state as MessagePack, which [`Snapshot::from_bytes`] reads.
    ///
    /// # Errors
    /// If it holds a type that the game has not declared, and so could not be read back.
    pub fn to_bytes(&self) -> Result<Vec<u8>, GameError> {
        let objects = self.state.objects.iter().map(|(_, object)| object);
        self.game.check_declared(&self.state.shared, objects)?;
        encode(&self.state)
    }

    /// A hash of the whole state, which is the same on every platform. It costs what exists.
    pub fn hash(&self) -> u64 {
        let mut hasher = Xxh3Default::new();
        if let Err(error) = rmp_serde::encode::write(&mut BufWriter::new(&mut hasher), &self.state)
        {
            log::warn!("only part of the state is hashed: {error}");
        }
        hasher.digest()
    }

    fn resume(game: Arc<Game>, snapshot: Snapshot) -> Result<Self, GameError> {
        let (mut state, allowance) = (snapshot.state, Allowance::new(snapshot.allowance));
        state
            .check(0..state.objects.slots().len())
            .map_err(GameError::damaged)?;
        allowance.spend(roll_bytes(&state.shared, state.objects.slots().len()))?;
        game.unpack_shared(&mut state.shared, &allowance)?;
        for object in state.objects.values_mut() {
            game.unpack_object(object, &allowance)?;
        }
        let mut sim = Self::of(game, state);
        sim.take_fault().map(|()| sim)
    }
}

/// About what the hitbox of a shape takes.
fn hitbox_bytes(shape: &Shape) -> usize {
    match shape {
        Shape::Polygon(corners) => corners.len() * CORNER_BYTES,
        Shape::Compound(pieces) => pieces
            .iter()
            .map(|(_, piece)| PIECE_BYTES + hitbox_bytes(piece))
            .sum(),
        _ => 0,
    }
}

/// The most that the index takes for its rolls: in each world, some bits for every slot.
pub(super) fn roll_bytes(shared: &Shared, slots: usize) -> usize {
    shared.worlds.len() * slots
}

impl State {
    /// Checks all that the simulation takes for granted, of what is shared and of these slots.
    pub(super) fn check(&self, indices: impl Iterator<Item = usize>) -> Result<(), &'static str> {
        let shared = &self.shared;
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let has_world = |world: WorldId| world.index() < shared.worlds.len();
        let has_timeline = |id: TimelineId| shared.timelines.get(id.0).is_some();
        let counts = [self.objects.slots().len(), shared.timelines.slots().len()];
        require(
            counts.iter().all(|count| *count <= MAX_OBJECTS) && shared.worlds.len() <= MAX_WORLDS,
            "it is too large",
        )?;
        require(
            (1..=MAX_TICK_RATE).contains(&shared.tick_rate),
            "its tick rate is out of range",
        )?;
        require(
            has_world(WorldId::MAIN) && has_world(shared.active),
            "a world is missing",
        )?;
        let mut timelines = shared.worlds.iter().map(|world| world.timeline);
        require(
            has_timeline(TimelineId::GAME) && timelines.all(has_timeline),
            "a timeline is missing",
        )?;
        for (key, _) in shared.timelines.iter() {
            let mut chain = shared.timelines.chain(TimelineId(key));
            require(
                chain.nth(MAX_ANCESTORS + 1).is_none(),
                "timelines are anchored in a circle",
            )?;
        }
        let mut listed = FxHashSet::default();
        for (index, object) in indices.filter_map(|index| Some((index, self.objects.at(index)?))) {
            require(has_world(object.world()), "an object is in no world")?;
            require(
                self.ancestors(object).count() <= MAX_ANCESTORS,
                "objects nest in a circle",
            )?;
            for child in object.children() {
                let agrees = self
                    .objects
                    .get(child.0)
                    .is_some_and(|child| child.parent() == Some(self.id_at(index)));
                require(
                    agrees && listed.insert(child.index()),
                    "a parent and its child disagree",
                )?;
            }
            let whole = object
                .behaviours
                .iter()
                .all(|behaviour| behaviour.value.is_some());
            require(whole && !object.links.doomed, "it was taken during a tick")?;
        }
        Ok(())
    }
}
