//! Loading scripts and calling their handlers, and what follows when that fails.

use std::sync::Arc;

use super::console::Log;
use super::draft::{Draft, Purpose, Sight};
use super::engine::{Engine, Job};
use super::events::{self, Raised};
use super::store::{Hook, Program, Programs, Run};
use super::tokens::tokens;
use super::value::{Answer, Value};
use super::{Output, Script, ScriptError, limits};
use crate::game::{Data, PlayerId, Simulation};
use crate::wording::unknown;

/// Runs a script's top level, in place of any of the same name. Then it starts, or if it had
/// started, hears that it was reloaded.
pub fn load(sim: &mut Simulation, script: &Script) {
    let Some(engine) = Engine::of(sim) else {
        return;
    };
    let name = script.name();
    if Programs::named(sim, name).is_none() && Programs::of(sim).len() >= limits::SCRIPTS {
        let cause = format!("a game may have at most {} scripts", limits::SCRIPTS);
        return Log::write(sim, Output::Stopped(ScriptError::new(name, None, cause)));
    }
    let replaces = Run::of(sim, name).is_some();
    let mut draft = Draft::new(name, Purpose::Loading);
    let loaded = engine.load(script, (&*sim).into(), &mut draft);
    print(sim, &mut draft);
    let program = match loaded.and_then(|program| check_behaviours(program, &draft)) {
        Ok(program) => program,
        Err(error) if replaces => return Log::write(sim, Output::Refused(error)),
        Err(error) => {
            let inert = Program::new(script.clone(), Vec::new(), [].into());
            Programs::put(sim, Arc::new(inert));
            return stop(sim, name, error);
        }
    };
    Programs::put(sim, program.clone());
    let run = Run::of_mut(sim, name);
    (run.stopped, run.turn) = (false, None);
    let started = std::mem::replace(&mut run.started, true);
    draft.commit(sim);
    if replaces {
        Log::write(sim, Output::Reloaded(name.into()));
    }
    let hook = Hook::on(if started { "reload" } else { "start" });
    call(sim, &program, &hook, Ok(Vec::new()));
}

/// The top level may attach a behaviour before it defines it, but must do so in the end.
fn check_behaviours(program: Arc<Program>, draft: &Draft) -> Result<Arc<Program>, ScriptError> {
    let Some(name) = draft.promised.iter().find(|name| !program.defines(name)) else {
        return Ok(program);
    };
    let tokens = tokens(program.script.source());
    let mention = tokens.iter().find(|it| it.quoted() == Some(name));
    let cause = unknown("behaviour", name, program.behaviours());
    Err(ScriptError::new(
        program.name(),
        mention.map(|it| it.line),
        cause,
    ))
}

/// Hands the game a script's event. If the game fails on it, the script stops and the game goes on.
pub fn deliver(sim: &mut Simulation, raised: &Raised) {
    // Only a damaged state has one inside another.
    if raised.event.name() == Raised::NAME {
        return;
    }
    if let Err(error) = sim.try_event(raised.to, raised.event.clone()) {
        let name = events::name_of(&raised.event);
        let cause = format!("the game failed on its event {name:?}: {error}");
        stop(
            sim,
            &raised.script,
            ScriptError::new(&raised.script, None, cause),
        );
    }
}

/// Calls one script's functions for a hook.
pub fn call(sim: &mut Simulation, program: &Program, hook: &Hook, arguments: Answer<Vec<Value>>) {
    match arguments {
        Ok(arguments) => run(sim, program, &Job::once(hook, &arguments)),
        Err(cause) => stop(
            sim,
            program.name(),
            ScriptError::new(program.name(), None, cause),
        ),
    }
}

pub fn run(sim: &mut Simulation, program: &Program, job: &Job<'_>) {
    let name = program.name();
    let wanted = program.hooks.contains(job.hook) && Run::is_going(sim, name);
    let Some(engine) = wanted.then(|| Engine::of(sim)).flatten() else {
        return;
    };
    let tick = sim.tick();
    let new_turn = Run::of_mut(sim, name).turn.replace(tick) != Some(tick);
    let mut draft = Draft::new(name, Purpose::Playing);
    let result = engine.run(program, new_turn, (&*sim).into(), &mut draft, job);
    print(sim, &mut draft);
    match result {
        Ok(_) => draft.commit(sim),
        Err(error) => stop(sim, name, error),
    }
}

/// Calls functions whose changes, if they may make any, are not kept. Gives what they returned.
/// A failure cannot stop the script, so it only ends the calls of this hook.
pub fn watch(
    sight: Sight<'_>,
    program: &Program,
    job: &Job<'_>,
    purpose: Purpose,
    player: Option<PlayerId>,
) -> Option<(Vec<Value>, Draft)> {
    let engine = Engine::of(sight.sim).filter(|engine| !engine.is_barred(program, job.hook))?;
    let mut draft = Draft::new(program.name(), purpose);
    draft.player = player;
    let result = engine.run(program, true, sight, &mut draft, job);
    draft
        .lines
        .drain(..)
        .for_each(|line| engine.remark(Output::Printed(line)));
    let returned = result.map_err(|error| engine.bar(program, job.hook, error));
    Some((returned.ok()?, draft))
}

fn print(sim: &mut Simulation, draft: &mut Draft) {
    draft
        .lines
        .drain(..)
        .for_each(|line| Log::write(sim, Output::Printed(line)));
}

fn stop(sim: &mut Simulation, name: &str, error: ScriptError) {
    Run::of_mut(sim, name).stopped = true;
    Log::write(sim, Output::Stopped(error));
}
