//! Copying, hashing, storing and restoring the state.

use std::io::BufWriter;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::Simulation;
use super::state::State;
use crate::game::data::{decode, encode};
use crate::game::{Game, GameError, Message, ObjectId, TimelineId, WorldId};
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
        let shared = &self.state.shared;
        let waiting = shared
            .timelines
            .iter()
            .flat_map(|(_, timeline)| timeline.waiting.values());
        let data = shared
            .globals
            .values()
            .chain(waiting.map(|(_, event)| event))
            .map(Message::name);
        let behaviours = self
            .state
            .objects
            .iter()
            .flat_map(|(_, object)| &object.behaviours);
        let behaviours = behaviours
            .map(|behaviour| &*behaviour.name)
            .filter(|name| !self.game.knows_behaviour(name));
        match data
            .filter(|name| !self.game.knows_data(name))
            .chain(behaviours)
            .next()
        {
            Some(unknown) => Err(GameError::Unknown(unknown.into())),
            None => encode(&self.state),
        }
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
        state.check().map_err(GameError::damaged)?;
        for object in state.objects.values_mut() {
            object
                .behaviours
                .iter_mut()
                .try_for_each(|behaviour| game.unpack_behaviour(behaviour))?;
        }
        let shared = &mut state.shared;
        let waiting = shared
            .timelines
            .values_mut()
            .flat_map(|timeline| timeline.waiting.values_mut());
        let mut data = shared
            .globals
            .values_mut()
            .chain(waiting.map(|(_, event)| event));
        data.try_for_each(|message| game.unpack_data(message))?;
        drop(data);
        let mut sim = Self::of(game, state);
        sim.take_fault().map(|()| sim)
    }
}

impl State {
    /// Checks all that the simulation takes for granted.
    fn check(&self) -> Result<(), &'static str> {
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
        for (key, object) in self.objects.iter() {
            require(has_world(object.world()), "an object is in no world")?;
            require(
                self.ancestors(object).count() <= MAX_ANCESTORS,
                "objects nest in a circle",
            )?;
            for child in object.children() {
                let agrees = self
                    .objects
                    .get(child.0)
                    .is_some_and(|child| child.parent() == Some(ObjectId(key)));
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
