//! A game that is running.
//!
//! `state` is all that counts, and `index` is worked out from it. `step` runs a tick, in which
//! `movement` moves objects, `contacts` follows what touches what, and `notices` delivers events.

mod appearance;
mod changes;
mod confine;
mod contacts;
#[cfg(any(feature = "replay", feature = "net"))]
mod digest;
mod index;
mod movement;
mod notices;
mod objects;
mod parallel;
#[cfg(feature = "net")]
mod parts;
mod players;
mod query;
mod snapshot;
mod state;
mod step;
mod timing;
mod travel;
mod worlds;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use glam::Vec2;

pub(crate) use self::changes::{Bookmark, Changes};
#[cfg(any(feature = "replay", feature = "net"))]
pub(crate) use self::digest::Digest;
use self::index::Index;
use self::notices::Notice;
#[cfg(feature = "net")]
pub(crate) use self::parts::{Footprint, Part, Trail};
pub use self::query::{Hit, Query};
pub use self::snapshot::Snapshot;
pub use self::state::Outcome;
pub(crate) use self::state::State;
use super::{
    Assets, Collision, Cue, CueAction, Data, Game, GameError, Message, Name, Random, WorldId,
};
use crate::color::Color;
use crate::geometry::Pair;
use crate::limits::MAX_DEBUG_LINES;
use crate::render::Threads;

/// The work that the last tick took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Objects that were awake, and so were moved or checked.
    pub moved: u64,
    /// Pairs of bodies that were near enough to be tested.
    pub pairs: u64,
    /// Calls of behaviours' hooks.
    pub hooks: u64,
    /// Times that a changed object's hitbox was worked out again.
    pub indexed: u64,
    /// Animations that were advanced.
    pub animated: u64,
}

/// A [`Game`] that is running: its worlds, objects, time and players.
///
/// Each [`step`](Self::step) depends only on the state before it and on that tick's inputs.
#[derive(Clone)]
pub struct Simulation {
    pub(crate) state: State,
    pub(crate) changes: Changes,
    game: Arc<Game>,
    index: Index,
    notices: VecDeque<Notice>,
    /// How many notices in a row have led to the one that is being delivered.
    pub(crate) round: usize,
    /// Whether a tick, the setup or a delivery is under way. Notices then wait for their turn.
    busy: bool,
    restarting: bool,
    hears_collisions: bool,
    fault: Option<GameError>,
    cues: Vec<Cue>,
    /// Like cues, they are no part of the state.
    pub(super) debug_lines: Vec<(Vec2, Vec2, Color)>,
    threads: Threads,
    work: Work,
    scratch: travel::Scratch,
}

impl Simulation {
    pub(super) fn start(game: Arc<Game>, seed: u64) -> Result<Self, GameError> {
        let mut sim = Self::of(game.clone(), State::new(&game, Random::new(seed)));
        sim.set_up();
        sim.take_fault().map(|()| sim)
    }

    fn of(game: Arc<Game>, state: State) -> Self {
        let mut sim = Self {
            state,
            changes: Changes::default(),
            hears_collisions: game.handles(Collision::NAME),
            game,
            index: Index::default(),
            notices: VecDeque::new(),
            round: 0,
            busy: false,
            restarting: false,
            fault: None,
            cues: Vec::new(),
            debug_lines: Vec::new(),
            threads: Threads::Auto,
            work: Work::default(),
            scratch: travel::Scratch::default(),
        };
        (0..sim.state.shared.worlds.len()).for_each(|world| sim.index_world(world));
        for index in 0..sim.state.objects.slots().len() {
            if sim.state.objects.at(index).is_some() {
                sim.enter(index);
            }
        }
        sim
    }

    /// Its rules.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Its game's assets.
    pub fn assets(&self) -> &Assets {
        self.game.assets()
    }

    /// Sets which threads may help with the parallel phase. No result depends on it.
    pub fn set_threads(&mut self, threads: Threads) {
        self.threads = threads;
    }

    /// The work that the last tick took.
    pub fn work(&self) -> Work {
        self.work
    }

    /// Its random numbers.
    pub fn random(&mut self) -> &mut Random {
        &mut self.state.shared.random
    }

    /// Whether it is won or lost.
    pub fn outcome(&self) -> Outcome {
        self.state.shared.outcome
    }

    /// Says that it is won or lost. Ticks go on.
    pub fn set_outcome(&mut self, outcome: Outcome) {
        self.state.shared.outcome = outcome;
    }

    /// The one value of this type that belongs to the game as a whole, if it has been set.
    pub fn global<T: Data>(&self) -> Option<&T> {
        self.state.shared.globals.get(T::NAME)?.get()
    }

    /// For changing a global, which starts out as its default.
    pub fn global_mut<T: Data + Default>(&mut self) -> &mut T {
        if self.global::<T>().is_none() {
            self.set_global(T::default());
        }
        let global = self.state.shared.globals.get_mut(T::NAME);
        global
            .and_then(Message::get_mut)
            .expect("it has just been set")
    }

    /// Sets a global.
    pub fn set_global<T: Data>(&mut self, value: T) {
        self.state
            .shared
            .globals
            .insert(Name::new_static(T::NAME), value.into());
    }

    /// Turns the systems and handlers of the [`Plugin`](super::Plugin) of this name off or on.
    /// If the game has none, the tick [fails](Self::fail).
    pub fn set_enabled(&mut self, plugin: &str, enabled: bool) {
        if !self.game.plugins.contains(&plugin) {
            self.fail(format_args!("the game has no plugin named {plugin:?}"));
        } else if enabled {
            self.state.shared.disabled.remove(plugin);
        } else {
            self.state.shared.disabled.insert(plugin.into());
        }
    }

    /// Whether a plugin's systems and handlers run.
    pub fn is_enabled(&self, plugin: &str) -> bool {
        !self.state.shared.disabled.contains(plugin)
    }

    /// Plays a sound once. It pauses with the active world.
    pub fn play(&mut self, sound: impl Into<Name>) {
        self.cue(self.active_world(), sound, CueAction::Play(1.0));
    }

    /// Like [`Self::play`], from a point of the active world. A player hears it from that side, and
    /// less of it the further it is out of their view.
    pub fn play_at(&mut self, sound: impl Into<Name>, position: impl Pair) {
        self.cues.push(Cue {
            sound: sound.into(),
            action: CueAction::Play(1.0),
            world: self.active_world(),
            position: Some(position.to_vec2()),
        });
    }

    /// Asks anything of a sound. One that belongs to [`WorldId::OVERLAY`] never pauses.
    pub fn cue(&mut self, world: WorldId, sound: impl Into<Name>, action: CueAction) {
        self.cues.push(Cue {
            sound: sound.into(),
            action,
            world,
            position: None,
        });
    }

    /// What the last tick, or before the first the setup, asked of the speakers.
    pub fn cues(&self) -> &[Cue] {
        &self.cues
    }

    /// Has the [`DebugView`](super::DebugView) show a line in the active world, until the next tick
    /// that is not paused. It is no part of the state. Only the first [`MAX_DEBUG_LINES`] count.
    pub fn debug_line(&mut self, from: impl Pair, to: impl Pair, color: Color) {
        if self.debug_lines.len() < MAX_DEBUG_LINES {
            self.debug_lines.push((from.to_vec2(), to.to_vec2(), color));
        }
    }

    /// Has this tick, or the setup, end in an error once it has run.
    pub fn fail(&mut self, cause: impl fmt::Display) {
        self.fault
            .get_or_insert_with(|| GameError::Failed(cause.to_string()));
    }

    fn exceed(&mut self, limit: String) {
        self.fault.get_or_insert(GameError::Limit(limit));
    }

    fn take_fault(&mut self) -> Result<(), GameError> {
        self.fault.take().map_or(Ok(()), Err)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("game", &self.game)
            .field("tick", &self.tick())
            .field("objects", &self.len())
            .finish()
    }
}
