//! Making a recording.

use std::fmt;
use std::path::Path;

use serde::Serialize;

use super::container::{Kind, Packer};
use super::destination::Destination;
use super::records::{END, KEYFRAME, Keyframe, STRETCH, TITLE, Title, record};
use super::spacing::Spacing;
use super::stretch::Writer;
use super::{Fault, PlaybackEnded, Recording, ReplayError};
use crate::game::{Data, Digest, GameError, Inputs, Simulation};
use crate::limits::MAX_RECORDING_BYTES;

/// The most that one second's inputs may take.
pub(super) const MAX_STRETCH_BYTES: usize = MAX_RECORDING_BYTES / 16;

/// Records a [`Simulation`] from any moment on. If it is dropped, as in a panic, its file has every
/// tick, and if the process is killed, all but the last second.
pub struct Recorder {
    packer: Packer,
    destination: Option<Destination>,
    writer: Writer,
    digest: Digest,
    /// The game's count at the last tick recorded.
    tick: u64,
    ticks: u64,
    spacing: Spacing,
}

impl Recorder {
    /// Starts a recording in memory, from the present state.
    ///
    /// # Errors
    /// If the state cannot be stored.
    pub fn new(sim: &Simulation) -> Result<Self, ReplayError> {
        let mut recorder = Self {
            packer: Packer::new(Kind::RECORDING),
            destination: None,
            writer: Writer::default(),
            digest: Digest::default(),
            tick: sim.tick(),
            ticks: 0,
            spacing: Spacing::default(),
        };
        recorder.add(TITLE, &Title::of(sim.game()))?;
        recorder.add_start(sim, false)?;
        Ok(recorder)
    }

    /// Starts a recording that is also written to a file, second by second. A file that is there
    /// stays until there are ticks to put in its place.
    ///
    /// # Errors
    /// If the state cannot be stored, or the file cannot be written.
    pub fn create(sim: &Simulation, path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let path = path.as_ref();
        let mut recorder = Self::new(sim).map_err(|error| error.fault.in_file(Some(path)))?;
        let opened =
            Destination::open(path).map_err(|error| Fault::Write(error.kind()).in_file(Some(path)));
        recorder.destination = Some(opened?);
        recorder.attempt(Self::write_out)?;
        Ok(recorder)
    }

    /// Records the tick that `sim` has just run with `inputs`.
    ///
    /// # Errors
    /// If a tick was left out, an event's type is not declared, the recording is too large, or the
    /// file cannot be written. What was recorded before can still be played.
    pub fn record(&mut self, inputs: &Inputs, sim: &Simulation) -> Result<(), ReplayError> {
        self.attempt(|this| {
            if sim.tick() != this.tick.wrapping_add(1) {
                return Err(Fault::OutOfStep(sim.tick()));
            }
            let mut names = inputs.events.iter().map(|event| event.name());
            if let Some(name) =
                names.find(|name| *name != PlaybackEnded::NAME && !sim.game().knows_data(name))
            {
                return Err(Fault::Game(sim.tick(), GameError::Unknown(name.into())));
            }
            (this.tick, this.ticks) = (sim.tick(), this.ticks + 1);
            this.spacing.count_tick(sim);
            this.writer.push(inputs, this.digest.outline(sim));
            if this.writer.stretch.outlines.len() < sim.tick_rate() as usize {
                return Ok(());
            }
            this.close_stretch(Some(sim))?;
            this.offer_keyframe(sim);
            this.write_out()
        })
    }

    /// Goes on from a state that the last tick did not lead to, as after a saved game is loaded.
    ///
    /// # Errors
    /// As for [`Self::create`].
    pub fn jump(&mut self, sim: &Simulation) -> Result<(), ReplayError> {
        self.attempt(|this| {
            this.close_stretch(None)?;
            this.add_start(sim, true)?;
            this.tick = sim.tick();
            this.write_out()
        })
    }

    /// How many ticks it has recorded.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The file that it writes, if any.
    pub fn path(&self) -> Option<&Path> {
        Some(&self.destination.as_ref()?.path)
    }

    /// What it has recorded up to now. It can go on.
    ///
    /// # Errors
    /// If the recording is too large, or the file cannot be written.
    pub fn so_far(&mut self) -> Result<Recording, ReplayError> {
        self.attempt(|this| this.close_stretch(None).and_then(|()| this.write_out()))?;
        Recording::parse(self.packer.bytes(), self.path())
    }

    /// Ends the recording. `sim` is as the last tick left it.
    ///
    /// # Errors
    /// As for [`Self::so_far`].
    pub fn finish(mut self, sim: &Simulation) -> Result<Recording, ReplayError> {
        self.attempt(|this| {
            this.close_stretch(Some(sim).filter(|sim| sim.tick() == this.tick))?;
            this.add(END, &())
        })?;
        if let Some(kept) = self
            .destination
            .take_if(|to| self.ticks == 0 && to.would_replace())
        {
            log::warn!(
                "{}: left as it was, since no tick was recorded",
                kept.path.display()
            );
        }
        self.so_far()
    }

    fn attempt(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), ReplayError> {
        work(self).map_err(|fault| fault.in_file(self.path()))
    }

    fn add(&mut self, tag: u8, value: &impl Serialize) -> Result<(), Fault> {
        let record = record(tag, value).map_err(|error| Fault::Game(self.tick, error))?;
        if tag == STRETCH && record.len() > MAX_STRETCH_BYTES {
            return Err(Fault::TooLarge);
        }
        self.packer.add(&record)
    }

    /// A stretch that cannot be added stays, so that nothing after it is.
    fn close_stretch(&mut self, after: Option<&Simulation>) -> Result<(), Fault> {
        if self.writer.stretch.outlines.is_empty() {
            return Ok(());
        }
        let mut writer = std::mem::take(&mut self.writer);
        writer.stretch.digest = after.map(|sim| self.digest.whole(sim));
        self.add(STRETCH, &writer.stretch)
            .inspect_err(|_| self.writer = writer)
    }

    fn offer_keyframe(&mut self, sim: &Simulation) {
        if self.spacing.is_due(sim, &self.packer)
            && let Err(fault) =
                Keyframe::of(sim).and_then(|keyframe| self.add_keyframe(keyframe, sim))
        {
            // The recording is whole without it.
            log::warn!("seeking in this recording will be slow: {fault}");
            self.spacing = Spacing::default();
        }
    }

    /// Adds a state without which the ticks after it cannot be played.
    fn add_start(&mut self, sim: &Simulation, jump: bool) -> Result<(), Fault> {
        let mut keyframe = Keyframe::of(sim)?.readable(sim.game())?;
        keyframe.jump = jump;
        self.add_keyframe(keyframe, sim)
    }

    fn add_keyframe(&mut self, mut keyframe: Keyframe, sim: &Simulation) -> Result<(), Fault> {
        keyframe.digest = Some(self.digest.whole(sim));
        let before = self.packer.bytes().len();
        self.add(KEYFRAME, &keyframe)?;
        self.spacing = Spacing::after(&keyframe, before, &self.packer);
        Ok(())
    }

    fn write_out(&mut self) -> Result<(), Fault> {
        match &mut self.destination {
            Some(to) if self.ticks > 0 || !to.would_replace() => to
                .catch_up(self.packer.bytes())
                .map_err(|error| Fault::Write(error.kind())),
            _ => Ok(()),
        }
    }
}

impl Drop for Recorder {
    fn drop(&mut self) {
        // Whoever wants to hear of a failure calls `finish`.
        _ = self.close_stretch(None);
        _ = self.write_out();
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder")
            .field("path", &self.path())
            .field("ticks", &self.ticks)
            .finish_non_exhaustive()
    }
}
