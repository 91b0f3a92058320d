//! Having each sound heard once, though its tick may be run many times.
//!
//! A sound is played as soon as a tick that is run for the first time foresees it. When it is
//! confirmed it has been heard already, unless it was not foreseen, and then it is played late.

use crate::game::{Cue, CueAction, Simulation};

/// How many sounds may wait to be confirmed.
const MAX_WAITING: usize = 256;

/// By how many pixels a prediction may miss the place of a sound.
const LEEWAY: f32 = 128.0;

fn is_same(a: &Cue, b: &Cue) -> bool {
    let is_near = match (a.position, b.position) {
        (Some(a), Some(b)) => a.distance(b) <= LEEWAY,
        (a, b) => a == b,
    };
    is_near && (&a.sound, a.action, a.world) == (&b.sound, b.action, b.world)
}

#[derive(Debug, Default)]
pub(super) struct Hearing {
    /// What has been played and not confirmed, and the tick that foresaw it.
    early: Vec<(u64, Cue)>,
    /// What the ticks since the confirmed one ask for, as they were last run.
    foreseen: Vec<Cue>,
    /// What is to be played now.
    pub cues: Vec<Cue>,
}

impl Hearing {
    /// Takes a cue of a tick that will never be run again.
    pub fn confirm(&mut self, cue: &Cue) {
        if let Some(place) = self.foreseen.iter().position(|own| is_same(own, cue)) {
            self.foreseen.remove(place);
        }
        match self.early.iter().position(|(_, own)| is_same(own, cue)) {
            Some(place) => _ = self.early.remove(place),
            None => self.cues.push(cue.clone()),
        }
    }

    /// Gives up on what was foreseen for well before the confirmed tick: it never happened.
    pub fn expire(&mut self, confirmed: &Simulation) {
        let slack = u64::from(confirmed.tick_rate() / 4);
        self.early
            .retain(|(tick, _)| tick.saturating_add(slack) >= confirmed.tick());
    }

    /// The prediction starts again from the confirmed tick.
    pub fn rewind(&mut self) {
        self.foreseen.clear();
    }

    /// Takes the cues of a predicted tick. Loops and their ends wait to be confirmed, since a wrong
    /// guess at one would never be put right.
    pub fn foresee(&mut self, predicted: &Simulation, is_new: bool) {
        for cue in predicted
            .cues()
            .iter()
            .filter(|cue| matches!(cue.action, CueAction::Play(_)))
        {
            if self.foreseen.len().max(self.early.len()) >= MAX_WAITING {
                return;
            }
            self.foreseen.push(cue.clone());
            let wanted = self.foreseen.iter().filter(|own| is_same(own, cue)).count();
            let played = self
                .early
                .iter()
                .filter(|(_, own)| is_same(own, cue))
                .count();
            // A sound that a correction has put off is not played again.
            if is_new && wanted > played {
                self.early.push((predicted.tick(), cue.clone()));
                self.cues.push(cue.clone());
            }
        }
    }
}
