//! Running a recording again.

use std::fmt;

use super::marks::Marks;
use super::stretch::Reader;
use super::{Fault, PlaybackEnded, Recording, ReplayError};
use crate::game::{Digest, Game, Simulation};
use crate::render::Threads;

/// How many seconds apart the states for going back are, while there is room.
const MARK_SECONDS: u64 = 5;

/// Plays a [`Recording`] in a simulation of its own, and checks that the game does what it did.
/// It has no clock: pausing and speed are a matter of how often it is [stepped](Self::step).
pub struct Replay {
    recording: Recording,
    sim: Simulation,
    threads: Threads,
    position: u64,
    reader: Reader,
    digest: Digest,
    /// Whether the state is laid out as it was, so that all of it can be compared.
    compares_whole: bool,
    /// The tick at which it went wrong, until it is put right by seeking.
    diverged: Option<u64>,
    marks: Marks,
}

impl Replay {
    /// A replay at the start of the recording.
    ///
    /// # Errors
    /// If the recording is of another game or level, or its first state cannot be restored.
    pub fn new(game: &Game, recording: Recording) -> Result<Self, ReplayError> {
        let game = game.clone().data::<PlaybackEnded>();
        let first = recording.keyframe(&recording.keyframes_until(0)[0]);
        let sim = recording
            .title()
            .check(&game)
            .and_then(|()| first.resume(&game));
        let sim = sim.map_err(|fault| recording.blame(fault))?;
        let mut digest = Digest::default();
        let compares_whole = first.digest == Some(digest.whole(&sim));
        if !compares_whole {
            log::warn!(
                "the game's state has other fields than when it was recorded, so only motion, random numbers and the outcome are checked"
            );
        }
        Ok(Self {
            marks: Marks::new(MARK_SECONDS * u64::from(sim.tick_rate())),
            recording,
            sim,
            threads: Threads::Auto,
            position: 0,
            reader: Reader::default(),
            digest,
            compares_whole,
            diverged: None,
        })
    }

    /// The state that it has got to.
    pub fn sim(&self) -> &Simulation {
        &self.sim
    }

    /// What it plays.
    pub fn recording(&self) -> &Recording {
        &self.recording
    }

    /// How many of the recording's ticks are behind it.
    pub fn position(&self) -> u64 {
        self.position
    }

    /// Whether all of them are.
    pub fn is_over(&self) -> bool {
        self.position == self.recording.ticks()
    }

    /// See [`Simulation::set_threads`].
    pub fn set_threads(&mut self, threads: Threads) {
        self.sim.set_threads(threads.clone());
        self.threads = threads;
    }

    /// Runs the next tick, and tells whether there was one.
    ///
    /// # Errors
    /// If the game fails in it, or diverges. After diverging it only goes on from a [seek](Self::seek).
    pub fn step(&mut self) -> Result<bool, ReplayError> {
        self.try_step().map_err(|fault| self.recording.blame(fault))
    }

    /// Goes to a [position](Self::position), or to the end if that comes first. It starts from the
    /// nearest state that the file holds or that it has passed, and tells how many ticks it ran.
    ///
    /// # Errors
    /// As for [`Self::step`].
    pub fn seek(&mut self, position: u64) -> Result<u64, ReplayError> {
        let target = position.min(self.recording.ticks());
        self.go_near(target)
            .map_err(|fault| self.recording.blame(fault))?;
        let start = self.position;
        while self.position < target && self.step()? {}
        Ok(self.position - start)
    }

    fn try_step(&mut self) -> Result<bool, Fault> {
        if let Some(tick) = self.diverged {
            return Err(Fault::Diverged(tick));
        }
        if self.reader.is_spent() {
            self.open_stretch()?;
        }
        let Some(recorded) = self.reader.take() else {
            return Ok(false);
        };
        let stepped = self.sim.step(recorded.inputs);
        self.position += 1;
        let whole = recorded.digest.filter(|_| self.compares_whole);
        if recorded.outline != self.digest.outline(&self.sim)
            || whole.is_some_and(|whole| whole != self.digest.whole(&self.sim))
        {
            self.diverged = Some(self.sim.tick());
        }
        // A failure, such as a missing asset, is the likely cause of any divergence.
        stepped.map_err(|error| Fault::Game(self.sim.tick(), error))?;
        self.diverged
            .map_or(Ok(true), |tick| Err(Fault::Diverged(tick)))
    }

    fn open_stretch(&mut self) -> Result<(), Fault> {
        let Some(stretch) = self.recording.stretch(self.position) else {
            return Ok(());
        };
        let reader = Reader::new(stretch, self.sim.game());
        let reader = reader.map_err(|error| Fault::Game(self.sim.tick(), error))?;

        if let [.., last] = self.recording.keyframes_until(self.position)
            && last.jump
            && last.position == self.position
        {
            let sim = self.recording.keyframe(last).resume(self.sim.game())?;
            self.go_on_from(sim, self.position);
        } else {
            self.marks.offer(self.position, &self.sim);
        }
        self.reader = reader;
        Ok(())
    }

    /// Takes up the last known state at or before `target`.
    fn go_near(&mut self, target: u64) -> Result<(), Fault> {
        let keyframes = self.recording.keyframes_until(target);
        // A jump is taken with the tick that follows it.
        let keyframe = keyframes
            .iter()
            .rfind(|entry| !entry.jump || entry.position < target);
        let keyframe = keyframe.unwrap_or(&keyframes[0]);
        let mark = self
            .marks
            .before(target)
            .filter(|(at, _)| *at >= keyframe.position);
        let nearest = mark.map_or(keyframe.position, |(position, _)| position);
        if self.diverged.is_none() && (nearest..=target).contains(&self.position) {
            return Ok(());
        }
        let sim = match mark {
            Some((_, snapshot)) => {
                let resumed = self.sim.game().resume(snapshot.clone());
                resumed.map_err(|error| Fault::Game(snapshot.tick(), error))?
            }
            None => self.recording.keyframe(keyframe).resume(self.sim.game())?,
        };
        self.go_on_from(sim, nearest);
        Ok(())
    }

    fn go_on_from(&mut self, sim: Simulation, position: u64) {
        (self.sim, self.position) = (sim, position);
        (self.reader, self.diverged) = (Reader::default(), None);
        self.sim.set_threads(self.threads.clone());
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay")
            .field("recording", &self.recording)
            .field("position", &self.position)
            .finish_non_exhaustive()
    }
}
