//! Recording and playing back in the middle of a live game.

use serde::{Deserialize, Serialize};

use super::{Fault, Recorder, Recording, Replay, ReplayError};
use crate::game::{Data, Inputs, Message, Simulation};

/// Raised in the live game's first tick after a playback.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PlaybackEnded;

impl Data for PlaybackEnded {
    const NAME: &str = "playback_ended";
}

/// Steps a live game, or else a playback, during which the live game stands still and gets no input.
///
/// ```
/// use repaint::game::prelude::*;
/// use repaint::replay::{Deck, Recorder};
///
/// let mut live = Game::new("drift", [320, 240]).start(0)?;
/// let mut deck = Deck::default();
/// deck.record(Recorder::new(&live)?);
/// for _ in 0..10 {
///     deck.step(&mut live, Inputs::default())?;
/// }
/// deck.stop_recording(&live)?;
/// deck.play_last(&live)?;
/// deck.step(&mut live, Inputs::default())?;
/// assert_eq!((deck.shown(&live).tick(), live.tick()), (1, 10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default)]
pub struct Deck {
    recorder: Option<Recorder>,
    last: Option<Recording>,
    replay: Option<Replay>,
    /// Whether the live game has yet to hear that a playback has ended.
    ended: bool,
}

impl Deck {
    /// Has each live tick recorded from now on.
    pub fn record(&mut self, recorder: Recorder) {
        self.recorder = Some(recorder);
    }

    /// The recorder, while it records.
    pub fn recorder(&self) -> Option<&Recorder> {
        self.recorder.as_ref()
    }

    /// Finishes the recording, if there is one, and gives it.
    ///
    /// # Errors
    /// As for [`Recorder::finish`].
    pub fn stop_recording(&mut self, live: &Simulation) -> Result<Option<&Recording>, ReplayError> {
        let finished = self.recorder.take().map(|recorder| recorder.finish(live));
        Ok(finished
            .transpose()?
            .map(|recording| &*self.last.insert(recording)))
    }

    /// Tells any recorder that the live game has been given another state.
    ///
    /// # Errors
    /// As for [`Recorder::jump`]. The recording then ends.
    pub fn jump(&mut self, live: &Simulation) -> Result<(), ReplayError> {
        self.with_recorder(|recorder| recorder.jump(live))
    }

    /// Starts a playback.
    pub fn play(&mut self, replay: Replay) {
        self.replay = Some(replay);
    }

    /// Plays back what is being recorded, or else what last was. Tells whether there is any.
    ///
    /// # Errors
    /// As for [`Recorder::so_far`] and [`Replay::new`].
    pub fn play_last(&mut self, live: &Simulation) -> Result<bool, ReplayError> {
        let so_far = self.recorder.as_mut().map(Recorder::so_far).transpose()?;
        if let Some(recording) = so_far.or_else(|| self.last.clone()) {
            self.play(Replay::new(live.game(), recording)?);
            return Ok(true);
        }
        Ok(false)
    }

    /// The playback, while there is one.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }

    /// For seeking in the playback.
    pub fn replay_mut(&mut self) -> Option<&mut Replay> {
        self.replay.as_mut()
    }

    /// Ends any playback. The live game goes on with [`PlaybackEnded`].
    pub fn stop_playback(&mut self) {
        self.ended |= self.replay.take().is_some();
    }

    /// The simulation to show.
    pub fn shown<'a>(&'a self, live: &'a Simulation) -> &'a Simulation {
        self.replay.as_ref().map_or(live, Replay::sim)
    }

    /// Runs a tick of the playback, which ends after its last, or else one of the live game.
    ///
    /// # Errors
    /// If the game fails, or the playback or the recording does, which then ends.
    pub fn step(&mut self, live: &mut Simulation, mut inputs: Inputs) -> Result<(), ReplayError> {
        if self.replay.is_some() {
            return self.step_playback();
        }
        inputs.events.extend(self.take_event());
        let stepped = live.step(&inputs);
        self.note(&inputs, live)?;
        Ok(stepped.map_err(|error| Fault::Game(live.tick(), error))?)
    }

    pub(crate) fn step_playback(&mut self) -> Result<(), ReplayError> {
        let stepped = self.replay.as_mut().map_or(Ok(false), Replay::step);
        if stepped != Ok(true) {
            self.stop_playback();
        }
        stepped.map(drop)
    }

    /// What the live game's next tick is to be told.
    pub(crate) fn take_event(&mut self) -> Option<Message> {
        std::mem::take(&mut self.ended).then(|| PlaybackEnded.into())
    }

    /// Records a live tick, if it records.
    pub(crate) fn note(&mut self, inputs: &Inputs, live: &Simulation) -> Result<(), ReplayError> {
        self.with_recorder(|recorder| recorder.record(inputs, live))
    }

    fn with_recorder(
        &mut self,
        work: impl FnOnce(&mut Recorder) -> Result<(), ReplayError>,
    ) -> Result<(), ReplayError> {
        self.recorder
            .as_mut()
            .map_or(Ok(()), work)
            .inspect_err(|_| self.recorder = None)
    }
}
