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
    #[cfg(feature = "net")]
    if runner.net.joins() && !runner.scripts.is_empty() {
        return Err(usage("--script: whoever joins runs the host's scripts"));
    }
    let mut watchers = Vec::<Watcher>::new();
    for path in &runner.scripts {
        let watcher = Watcher::open(path)?;
        let name = watcher.script().name();
        if watchers.iter().any(|other| other.script().name() == name) {
            return Err(usage(format!("--script: two scripts are named {name}")));
        }
        game = game.plugin(watcher.script().clone());
        watchers.push(watcher);
    }
    // Listening to every event has a cost, which a game that can meet no script is spared.
    let may_meet_one = runner.files.replay.is_some() || runner.files.load.is_some();
    #[cfg(feature = "net")]
    let may_meet_one = may_meet_one || runner.net.joins();
    if may_meet_one {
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
        match output {
            Output::Printed(line) => return terminal::print(line),
            Output::Reloaded(_) => {}
            _ => log::warn!("{output}"),
        }
        self.notice = Some(output.to_string());
        Ok(())
    }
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
                Err(error) => {
                    let refusal = Output::Refused(error);
                    log::warn!("{refusal}");
                    self.notice = Some(refusal.to_string());
                }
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
