//! Copying, hashing, storing and restoring the state.

use std::io::BufWriter;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::Simulation;
use super::state::{Shared, State};
use crate::game::data::{decode, encode};
use crate::game::{Game, GameError, Message, Object, TimelineId, WorldId};
use crate::limits::{MAX_ANCESTORS, MAX_OBJECTS, MAX_TICK_RATE, MAX_WORLDS};

/// The whole state of a [`Simulation`] between two ticks.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Snapshot(pub(crate) State);

impl Snapshot {
    /// How many ticks had run.
    pub fn tick(&self) -> u64 {
        self.0.shared.tick
    }

    /// Reads what [`Simulation::to_bytes`] wrote.
    ///
    /// # Errors
    /// If the bytes are damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, GameError> {
        decode(bytes)
    }
}

impl Game {
    /// A simulation that goes on from a snapshot. The setup does not run.
    ///
    /// # Errors
    /// If the snapshot is damaged, holds a type that this game has not declared, or needs an asset
    /// that is missing.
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

    /// Gives their types to the values in these parts of a state that was read from bytes.
    pub(super) fn unpack<'a>(
        &self,
        shared: &mut Shared,
        objects: impl Iterator<Item = &'a mut Object>,
    ) -> Result<(), GameError> {
        objects
            .flat_map(|object| &mut object.behaviours)
            .try_for_each(|behaviour| self.unpack_behaviour(behaviour))?;
        let waiting = shared
            .timelines
            .values_mut()
            .flat_map(|timeline| timeline.waiting.values_mut());
        let mut data = shared
            .globals
            .values_mut()
            .chain(waiting.map(|(_, event)| event));
        data.try_for_each(|message| self.unpack_data(message))
    }
}

impl Simulation {
    /// A copy of the state.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone())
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

    fn resume(game: Arc<Game>, Snapshot(mut state): Snapshot) -> Result<Self, GameError> {
        state
            .check(0..state.objects.slots().len())
            .map_err(GameError::damaged)?;
        game.unpack(&mut state.shared, state.objects.values_mut())?;
        let mut sim = Self::of(game, state);
        sim.take_fault().map(|()| sim)
    }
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
        let mut listed = vec![false; self.objects.slots().len()];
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
                    agrees && !std::mem::replace(&mut listed[child.index()], true),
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
