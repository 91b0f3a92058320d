//! One client's inputs, between their arrival and their ticks.
//!
//! Each tick takes one, so no client can go faster than the game. When none is there the last is
//! repeated, and all later ones wait a tick longer: the buffer grows to fit the network's jitter,
//! and no press is lost. What proves to be spare is later dropped.

use std::collections::VecDeque;

use crate::game::Input;
use crate::net::Violation;
use crate::net::protocol::{Controls, REPEATED_INPUTS};

/// How many should be waiting at the worst moment, counting the one that is taken.
const DEPTH: usize = 3;

/// Over how many seconds that moment is looked for.
const WATCH_SECONDS: u32 = 2;

#[derive(Debug, Default)]
pub(super) struct InputBuffer {
    waiting: VecDeque<(u32, Input)>,
    /// The numbers of the last input that came, and of the last that had its tick.
    received: u32,
    pub applied: u32,
    /// There is none until the player takes part.
    pub last: Option<Input>,
    /// For how many ticks in a row there has been none.
    starved: u32,
    /// For how many ticks it has been watched, and the fewest that were waiting.
    watched: Option<(u32, usize)>,
    spare: usize,
}

impl InputBuffer {
    pub fn add(&mut self, controls: Controls, tick_rate: u32) -> Result<(), Violation> {
        let count: usize = controls
            .runs
            .iter()
            .map(|(_, times)| usize::from(*times))
            .sum();
        if count > REPEATED_INPUTS {
            return Err(Violation::Oversized);
        }
        let end = controls
            .first
            .checked_add(count as u32)
            .ok_or(Violation::Malformed)?;
        let inputs = controls
            .runs
            .iter()
            .flat_map(|(input, times)| std::iter::repeat_n(input, usize::from(*times)));
        for (number, input) in (controls.first..end).zip(inputs) {
            if number > self.received {
                self.received = number;
                self.waiting.push_back((number, input.tamed()));
            }
        }
        let too_old = self
            .waiting
            .len()
            .saturating_sub(DEPTH + tick_rate as usize / 2);
        self.waiting.drain(..too_old);
        Ok(())
    }

    /// The input for the next tick, once the player takes part.
    pub fn take(&mut self, tick_rate: u32) -> Option<Input> {
        if self.last.is_none() && self.waiting.len() < DEPTH {
            return None;
        }
        self.drop_spare(tick_rate);
        let input = match self.waiting.pop_front() {
            Some((number, input)) => {
                (self.applied, self.starved) = (number, 0);
                input
            }
            None => {
                self.starved = self.starved.saturating_add(1);
                let mut input = self.last.as_ref()?.continued();
                // Someone who is cut off should not run on for ever.
                if self.starved > tick_rate / 2 {
                    input.held.clear();
                }
                input
            }
        };
        Some(self.last.insert(input).clone())
    }

    fn drop_spare(&mut self, tick_rate: u32) {
        let (ticks, fewest) = self.watched.get_or_insert((0, usize::MAX));
        (*ticks, *fewest) = (*ticks + 1, self.waiting.len().min(*fewest));
        if *ticks >= WATCH_SECONDS * tick_rate {
            // One too many is left, or jitter would have it grow and shrink by turns.
            self.spare = Some(fewest.saturating_sub(DEPTH))
                .filter(|spare| *spare > 1)
                .unwrap_or(0);
            self.watched = None;
        }
        let adds_nothing = |(_, input): &mut (u32, Input)| {
            self.last
                .as_ref()
                .is_some_and(|last| last.held == input.held)
                && *input == input.continued()
        };
        while self.spare > 0
            && self.waiting.len() > DEPTH
            && self.waiting.pop_front_if(adds_nothing).is_some()
        {
            self.spare -= 1;
        }
    }
}
