//! Who plays at this machine: a person, or with `--autoplay` the game's pilot while nobody does.

use crate::game::{Input, InputQueue, Pilot, PlayerId, Simulation};
use crate::input::{Action, Event};

/// For how many seconds a person keeps the controls without touching them.
const PATIENCE: u32 = 30;

pub(super) struct Seat {
    queue: InputQueue,
    autoplay: bool,
    pilot: Option<Pilot>,
    /// The ticks since a person last did anything, while they have the controls.
    idle: Option<u32>,
}

impl Seat {
    pub fn new(autoplay: bool) -> Self {
        Self {
            queue: InputQueue::default(),
            autoplay,
            pilot: None,
            idle: None,
        }
    }

    /// Takes an event, whose position is in the overlay's coordinates.
    pub fn push(&mut self, event: Event) {
        match event {
            Event::Key { pressed: true, .. } => self.idle = Some(0),
            Event::Pointer(pointer) if matches!(pointer.action, Action::Press(_)) => {
                self.idle = Some(0)
            }
            // A mouse that is only nudged takes nothing over.
            Event::Pointer(_) => self.idle = self.idle.and(Some(0)),
            _ => {}
        }
        self.queue.push(event);
    }

    /// The input for the tick that follows `sim`.
    pub fn take(&mut self, sim: &Simulation, player: PlayerId) -> Input {
        let input = self.queue.take();
        self.idle = match self.idle {
            Some(_) if !input.held.is_empty() => Some(0),
            Some(ticks) if ticks < PATIENCE * sim.tick_rate() => Some(ticks + 1),
            _ => None,
        };
        if !self.autoplay || self.idle.is_some() {
            // What it remembers will be out of date by its next turn.
            self.pilot = None;
            return input;
        }
        if self.pilot.is_none() {
            self.pilot = sim.game().pilot();
        }
        self.pilot
            .as_mut()
            .map_or(input, |pilot| pilot(sim, player))
    }
}
