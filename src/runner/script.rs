//! `--script`, reloading, and showing what scripts say.

use std::time::{Duration, Instant};

use super::session::Feed;
use super::{Result, Runner, usage};
use crate::game::{Game, Message, Simulation};
use crate::options::terminal;
use crate::script::{self, Console, Output, Scripting, Watcher};

/// How often the files are looked at.
const INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct Scripts {
    watchers: Vec<Watcher>,
    looked: Option<Instant>,
    console: Console,
    /// The tick that the console has last seen.
    tick: u64,
    notice: Option<String>,
}

/// Adds the scripts to the game, and gives what attends to them and to the game's own.
pub(super) fn add(runner: &Runner, mut game: Game) -> Result<(Game, Scripts)> {
    if runner.joins() && !runner.scripts.is_empty() {
        return Err(usage("--script: whoever joins runs the host's scripts"));
    }
    let mut watchers = Vec::<Watcher>::new();
    for path in &runner.scripts {
        runner
            .files
            .check_is_spared("script", path, &runner.screenshot)?;
        let watcher = Watcher::open(path)?;
        let name = watcher.script().name();
        if watchers.iter().any(|other| other.script().name() == name) {
            return Err(usage(format!("--script: two scripts are named {name}")));
        }
        game = game.plugin(watcher.script().clone());
        watchers.push(watcher);
    }
    // Listening to every event has a cost, which a game that can meet no script is spared.
    if runner.files.replay.is_some() || runner.files.load.is_some() || runner.joins() {
        game = game.plugin(Scripting);
    }
    let scripts = Scripts {
        watchers,
        looked: None,
        console: Console::default(),
        tick: 0,
        notice: None,
    };
    Ok((game, scripts))
}

impl Scripts {
    fn tell(&mut self, output: Output) -> Result {
        self.notice = Some(match output {
            Output::Printed(line) => return terminal::print(line),
            Output::Reloaded(_) => output.to_string(),
            _ => warn(&output),
        });
        Ok(())
    }
}

/// Gives the same words for the screen.
fn warn(output: &Output) -> String {
    log::warn!("{output}");
    output.to_string()
}

impl Feed for Scripts {
    fn poll(&mut self, sim: &Simulation, events: &mut Vec<Message>) {
        if sim.tick() != self.tick {
            self.console.resume_from(sim);
        }
        if self.watchers.is_empty() || self.looked.is_some_and(|then| then.elapsed() < INTERVAL) {
            return;
        }
        self.looked = Some(Instant::now());
        for watcher in &mut self.watchers {
            match watcher.poll(sim) {
                Ok(script) => events.extend(script.map(Message::new)),
                Err(error) => self.notice = Some(warn(&Output::Refused(error))),
            }
        }
    }

    fn watch(&mut self, sim: &Simulation) -> Result {
        self.tick = sim.tick();
        self.console
            .read(sim)
            .into_iter()
            .try_for_each(|output| self.tell(output))
    }

    fn take_notice(&mut self) -> Option<String> {
        self.notice.take()
    }

    fn finish(&mut self, sim: &Simulation) -> Result {
        script::finish(sim);
        self.watch(sim)
    }
}
