//! Who plays at this machine: a person, or with `--autoplay` the game's pilot while nobody does.

use crate::game::{Input, InputQueue, Pilot, PlayerId, Screens, Simulation};
use crate::input::{Action, Event};

/// For how many seconds a person keeps the controls without touching them.
const PATIENCE: u32 = 30;

pub(super) struct Seat {
    queue: InputQueue,
    autoplay: bool,
    headless: bool,
    pilot: Option<Pilot>,
    /// The ticks since a person last did anything, while they have the controls.
    idle: Option<u32>,
}

impl Seat {
    pub fn new(autoplay: bool, headless: bool) -> Self {
        Self {
            queue: InputQueue::default(),
            autoplay,
            headless,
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

    /// Forgets what was pressed and typed while no tick took it. What is still held stays so.
    pub fn let_pass(&mut self) {
        self.queue.take();
    }

    /// Has the pilot start afresh, since the game is not where it left it.
    pub fn forget(&mut self) {
        self.pilot = None;
    }

    /// The input for the tick that follows `sim`.
    pub fn take(&mut self, sim: &Simulation, player: PlayerId) -> Input {
        let input = self.queue.take();
        self.idle = match self.idle {
            Some(_) if !input.held.is_empty() => Some(0),
            Some(ticks) if ticks < PATIENCE * sim.tick_rate() => Some(ticks + 1),
            _ => None,
        };
        let is_piloted = self.autoplay && self.idle.is_none();
        // Nobody is there to get past a title. On a display, the pilot also plays again.
        if (is_piloted || self.headless)
            && let Some(input) = Screens::unattended(sim, !self.headless)
        {
            self.forget();
            return input;
        }
        if !is_piloted {
            self.forget();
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
