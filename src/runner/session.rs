//! Whatever steps the simulation, and whatever feeds it besides the player.

use serde_json::Value;

use super::Result;
use crate::game::{Cue, Input, Inputs, Message, Outcome, PlayerId, Simulation};
use crate::render::Threads;
use crate::replay::Replay;

/// Local play, or one end of a game over a network.
pub(crate) trait Session {
    /// Called once for each tick's worth of time, with the input of the player at this machine and
    /// the events from outside. It may run no tick, as while it waits for others.
    fn advance(&mut self, input: Input, events: Vec<Message>) -> Result;

    /// The simulation to show, and in the end to report.
    fn sim(&self) -> &Simulation;

    /// For loading a saved game, if that is all it takes.
    fn sim_mut(&mut self) -> Option<&mut Simulation> {
        None
    }

    /// The recording that it plays, if that is what it does.
    fn replay(&self) -> Option<&Replay> {
        None
    }

    /// For seeking in that.
    fn replay_mut(&mut self) -> Option<&mut Replay> {
        None
    }

    /// Sets which threads its simulations may use.
    fn set_threads(&mut self, threads: Threads);

    /// Whose view is shown, and for whom `--autoplay` plays.
    fn viewer(&self) -> PlayerId {
        PlayerId::FIRST
    }

    /// What is to be heard of the last advance: nothing if it ran no tick for the first time.
    fn cues(&self) -> &[Cue] {
        self.sim().cues()
    }

    /// The inputs of the one tick by which the last advance moved [`Self::sim`] on, if it did.
    fn stepped(&self) -> Option<&Inputs> {
        None
    }

    /// Whether [`Self::stepped`] accounts for every change to [`Self::sim`].
    fn can_record(&self) -> bool {
        false
    }

    /// Whether others depend on its pace. It then keeps to the tick rate even when headless, and
    /// cannot be paused, sped up or set aside for a playback.
    fn is_real_time(&self) -> bool {
        false
    }

    /// The count that `--ticks` adds to, and that the last line gives.
    fn ticks(&self) -> u64 {
        self.sim().tick()
    }

    /// Whether the game is won or lost for good, which may end a headless run.
    fn is_decided(&self) -> bool {
        self.sim().outcome() != Outcome::Playing
    }

    /// Whether it cannot go on.
    fn is_over(&self) -> bool {
        false
    }

    /// Something to tell the player, once.
    fn take_notice(&mut self) -> Option<String> {
        None
    }

    /// Called once at the end, before the screenshot and the last line, unless an advance failed.
    /// Gives more fields for that line.
    fn finish(&mut self) -> Result<Vec<(&'static str, Value)>> {
        Ok(Vec::new())
    }
}

/// A source of events from outside. They go in a tick's inputs, and so are recorded.
pub(crate) trait Feed {
    /// Appends the events for the tick that follows `sim`. It is not asked during a playback.
    fn poll(&mut self, sim: &Simulation, events: &mut Vec<Message>);

    /// Sees the session's simulation at the start, and after each advance.
    fn watch(&mut self, _sim: &Simulation) -> Result {
        Ok(())
    }

    /// Something to tell the player, once.
    fn take_notice(&mut self) -> Option<String> {
        None
    }

    /// Called once at the end, before the last line.
    fn finish(&mut self, _sim: &Simulation) -> Result {
        Ok(())
    }
}

/// One player, at this machine.
pub(super) struct Local {
    sim: Simulation,
    inputs: Inputs,
}

impl Local {
    pub fn new(sim: Simulation) -> Self {
        Self {
            sim,
            inputs: Inputs::default(),
        }
    }
}

impl Session for Local {
    fn advance(&mut self, input: Input, events: Vec<Message>) -> Result {
        self.inputs = Inputs {
            events,
            ..input.into()
        };
        let stepped = self.sim.step(&self.inputs);
        Ok(stepped.map_err(|error| format!("tick {}: {error}", self.sim.tick()))?)
    }

    fn sim(&self) -> &Simulation {
        &self.sim
    }

    fn sim_mut(&mut self) -> Option<&mut Simulation> {
        Some(&mut self.sim)
    }

    fn set_threads(&mut self, threads: Threads) {
        self.sim.set_threads(threads);
    }

    fn stepped(&self) -> Option<&Inputs> {
        Some(&self.inputs)
    }

    fn can_record(&self) -> bool {
        true
    }
}

/// `--replay`, which takes no input.
impl Session for Replay {
    fn advance(&mut self, _input: Input, _events: Vec<Message>) -> Result {
        self.step()?;
        Ok(())
    }

    fn sim(&self) -> &Simulation {
        self.sim()
    }

    fn set_threads(&mut self, threads: Threads) {
        self.set_threads(threads);
    }

    /// As for a host that does not play, it is the first player there is.
    fn viewer(&self) -> PlayerId {
        self.sim().players().next().unwrap_or_default()
    }

    fn replay(&self) -> Option<&Replay> {
        Some(self)
    }

    fn replay_mut(&mut self) -> Option<&mut Replay> {
        Some(self)
    }

    fn is_decided(&self) -> bool {
        false
    }

    fn is_over(&self) -> bool {
        self.is_over()
    }
}
