//! What scripts have to say. It travels with the simulation, and is neither stored nor hashed.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::engine::Engine;
use super::review::review;
use super::store::{Program, Programs};
use super::{ScriptError, limits};
use crate::game::{Data, Name, Simulation};

/// For how many ticks a line waits to be read.
const PATIENCE: u64 = 64;

/// Something that a script has said, or that has happened to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// It called `print`. Control characters other than tabs and line feeds have been replaced.
    Printed(String),
    /// It has what looks like a slip, such as a handler for an event that nothing raises.
    Warned(ScriptError),
    /// It failed, and runs no more until it is reloaded or the game restarts.
    Stopped(ScriptError),
    /// Its `"frame"` or `"autoplay"` handler failed, and is called no more. The rest goes on.
    Dropped(ScriptError),
    /// A new version of it failed, so the old one stays.
    Refused(ScriptError),
    /// A new version of the script of this name is running.
    Reloaded(Name),
}

impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match self {
            Self::Printed(line) => return f.write_str(line),
            Self::Warned(error) => error.to_string(),
            Self::Stopped(error) => format!("{error} (the script has stopped)"),
            Self::Dropped(error) => format!("{error} (the handler has stopped)"),
            Self::Refused(error) => format!("{error} (the last good version stays)"),
            Self::Reloaded(name) => format!("Reloaded {name}"),
        };
        f.write_str(&printable(&text))
    }
}

/// A script may come from a stranger's recording, and must not command the terminal.
pub(super) fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\n' | '\t' => character,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text[..text.floor_char_boundary(limits::LINE_BYTES)]
        .chars()
        .map(harmless)
        .collect()
}

/// A tick, and a place among its lines.
type Stamp = (u64, usize);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Log {
    #[serde(skip)]
    lines: VecDeque<(Stamp, Output)>,
}

impl Data for Log {
    const NAME: &str = "script.log";
}

impl Log {
    pub fn write(sim: &mut Simulation, output: Output) {
        let tick = sim.tick();
        let lines = &mut sim.global_mut::<Self>().lines;
        while lines
            .front()
            .is_some_and(|((then, _), _)| tick.abs_diff(*then) > PATIENCE)
        {
            lines.pop_front();
        }
        let place = match lines.back() {
            Some(((then, place), _)) if *then == tick => place + 1,
            _ => 0,
        };
        let output = match output {
            Output::Printed(_) if place > limits::LINES => return,
            Output::Printed(_) if place == limits::LINES => {
                Output::Printed("(the rest of this tick's lines are left out)".into())
            }
            other => other,
        };
        lines.push_back(((tick, place), output));
    }
}

/// Reads the [`Output`] of a game's scripts, each tick's only once, however often a rollback, a
/// seek or a prediction runs that tick again. Read it at least once in 64 ticks.
#[derive(Clone, Debug, Default)]
pub struct Console {
    read: Option<Stamp>,
    /// The scripts that it has given any warnings for.
    reviewed: Programs,
}

impl Console {
    /// What is new since the last call.
    pub fn read(&mut self, sim: &Simulation) -> Vec<Output> {
        let mut new = self.warnings(sim);
        if let Some(Log { lines }) = sim.global() {
            let first = lines.partition_point(|(stamp, _)| Some(*stamp) <= self.read);
            for (stamp, output) in lines.range(first..) {
                self.read = Some(*stamp);
                new.push(output.clone());
            }
        }
        new.extend(
            Engine::of(sim)
                .iter()
                .flat_map(|engine| engine.take_remarks()),
        );
        new
    }

    /// Has the ticks that follow `sim` count as new, as they are once a saved game is loaded.
    pub fn resume_from(&mut self, sim: &Simulation) {
        self.read = Some((sim.tick(), usize::MAX));
    }

    fn warnings(&mut self, sim: &Simulation) -> Vec<Output> {
        let programs = sim.global::<Programs>();
        let Some(programs) = programs.filter(|now| !Arc::ptr_eq(&now.0, &self.reviewed.0)) else {
            return Vec::new();
        };
        let Programs(old) = std::mem::replace(&mut self.reviewed, programs.clone());
        let is_new = |program: &Program| old.iter().all(|own| own.script != program.script);
        if !programs.0.iter().any(|program| is_new(program)) {
            return Vec::new();
        }
        let doubts = review(sim.game(), &programs.0, is_new);
        doubts.into_iter().map(Output::Warned).collect()
    }
}
