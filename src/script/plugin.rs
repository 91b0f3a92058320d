//! Where in a game scripts run.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::api::controls::{control_name, controls_named};
use super::console::Log;
use super::draft::{Purpose, Sight};
use super::engine::{Engine, Job};
use super::store::{Hook, Program, Programs, Run, Runs};
use super::value::{Answer, Value};
use super::{Script, ScriptBehaviour, ScriptError, ScriptEvent, dispatch, events};
use crate::game::{
    Asset, Collision, Data, Game, Input, InputChange, InputEvent, Message, Moment, Name, ObjectId,
    Outcome, Phase, PlayerId, Plugin, Simulation, Stage,
};
use crate::scene::NodeId;

/// Lets a game run scripts that reach it later: as events, or in a saved game, a recording or a
/// host's state. A [`Script`] adds this itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scripting;

impl Plugin for Scripting {
    const NAME: &str = "scripts";

    fn build(self, game: Game) -> Game {
        if game.knows_data(Programs::NAME) {
            return game;
        }
        game.asset(Engine::ASSET, Arc::new(Engine::default()))
            .persistent::<Programs>()
            .persistent::<Log>()
            .data::<Runs>()
            .data::<ScriptEvent>()
            .behaviour::<ScriptBehaviour>()
            .on(dispatch::load)
            .on(dispatch::deliver)
            .on_any(hear)
            .setup(start_again)
            .system(Phase::Always, 0, tell_of_end)
            .system(Phase::PreTick, 0, |sim| tick(sim, "tick"))
            .system(Phase::PostTick, 0, |sim| tick(sim, "afterTick"))
            .system(Phase::PostTick, i32::MIN, tell_of_end)
            .each_frame(draw)
    }
}

/// Add scripts after the setups whose objects they need.
impl Plugin for Script {
    const NAME: &str = Scripting::NAME;

    fn build(self, game: Game) -> Game {
        game.plugin(Scripting).setup(move |sim| {
            let known = Programs::named(sim, self.name()).is_some_and(|own| own.script == self);
            if sim.tick() == 0 && !known {
                dispatch::load(sim, &self);
            }
        })
    }
}

/// A node of your own scene, which scripts can then read and change with `scene.get` and `scene.set`.
impl Asset for NodeId {}

/// Plays as the scripts' `"autoplay"` handlers say: `game.autoplay(script::pilot)`.
pub fn pilot(sim: &Simulation, player: PlayerId) -> Input {
    let (hook, arguments) = (Hook::on("autoplay"), [player.0.into()]);
    let job = Job {
        wants_results: true,
        ..Job::once(&hook, &arguments)
    };
    let mut held = Vec::new();
    for program in Programs::with(sim, &hook) {
        let watched = dispatch::watch(sim.into(), &program, &job, Purpose::Watching, Some(player));
        let mut hold = |names: &Value| -> Answer<()> {
            for name in names.optional(Value::list)?.unwrap_or_default() {
                held.push(controls_named(sim.game(), name.text()?)?.1);
            }
            Ok(())
        };
        let mut returned = watched.iter().flat_map(|(returned, _)| returned);
        if let Err(cause) = returned.try_for_each(&mut hold)
            && let Some(engine) = Engine::of(sim)
        {
            let cause = format!("in what \"autoplay\" returned: {cause}");
            engine.bar(
                &program,
                &hook,
                ScriptError::new(program.name(), None, cause),
            );
        }
    }
    Input::holding(held)
}

/// Calls the `"end"` handlers of a game that is left before it is won or lost. What they print
/// reaches the [`Console`](super::Console), and what they change is dropped.
pub fn finish(sim: &Simulation) {
    let hook = Hook::on("end");
    let arguments = [Value::of(&sim.outcome()).unwrap_or_default()];
    for program in Programs::with(sim, &hook) {
        if Run::of(sim, program.name()).is_some_and(|run| !run.ended) {
            let job = Job::once(&hook, &arguments);
            dispatch::watch(sim.into(), &program, &job, Purpose::Playing, None);
        }
    }
}

/// After a restart, the scripts are those that the state had, whichever way they came.
fn start_again(sim: &mut Simulation) {
    let Programs(programs) = sim.global().cloned().unwrap_or_default();
    programs
        .iter()
        .for_each(|program| dispatch::load(sim, &program.script));
}

fn tell_of_end(sim: &mut Simulation) {
    let (hook, outcome) = (Hook::on("end"), sim.outcome());
    let decided = outcome != Outcome::Playing;
    for program in Programs::with(sim, &hook) {
        let ended = std::mem::replace(&mut Run::of_mut(sim, program.name()).ended, decided);
        if decided && !ended {
            dispatch::call(sim, &program, &hook, Value::of(&outcome).map(|it| vec![it]));
        }
    }
}

fn tick(sim: &mut Simulation, moment: &'static str) {
    let Some(Programs(programs)) = sim.global().cloned() else {
        return;
    };
    for program in programs.iter() {
        let dt = sim.dt() * sim.rate(sim.world_timeline(sim.active_world()));
        dispatch::run(sim, program, &Job::once(&Hook::on(moment), &[dt.into()]));
        let mut is_fresh = true;
        for (name, mut objects) in due(sim, program, moment) {
            // The hooks of an earlier behaviour may have changed them.
            if !std::mem::take(&mut is_fresh) {
                objects.retain(|(id, _)| still_has(sim, *id, name));
            }
            let hook = Hook::Behaviour(name.clone(), Name::new_static(moment));
            if !objects.is_empty() {
                dispatch::run(sim, program, &Job::each(&hook, &objects));
            }
        }
    }
}

/// For each behaviour that has a hook for this moment, its objects whose time passes, each with its
/// share of this tick.
fn due<'a>(
    sim: &Simulation,
    program: &'a Program,
    moment: &str,
) -> Vec<(&'a Name, Vec<(ObjectId, f32)>)> {
    let names = program.hooks.iter().filter_map(|hook| match hook {
        Hook::Behaviour(name, own) if own == moment => Some(name),
        _ => None,
    });
    let mut due: Vec<_> = names.map(|name| (name, Vec::new())).collect();
    if due.is_empty() || !Run::is_going(sim, program.name()) {
        return Vec::new();
    }
    let places: FxHashMap<_, usize> = due.iter().map(|(name, _)| *name).zip(0..).collect();
    // Most objects share their time with the one before.
    let (mut time, mut seconds) = (None, 0.0);
    for id in sim.having::<ScriptBehaviour>() {
        let (object, world) = (&sim[id], sim[id].world());
        if time.replace((world, object.timeline)) != time {
            seconds = if sim.is_running(world) {
                sim.seconds_for(object)
            } else {
                0.0
            };
        }
        let own = object
            .behaviour()
            .filter(|_| seconds > 0.0 && !object.paused);
        for name in own.map_or(&[][..], ScriptBehaviour::names) {
            if let Some(&place) = places.get(name) {
                due[place].1.push((id, seconds));
            }
        }
    }
    due.retain(|(_, objects)| !objects.is_empty());
    due
}

fn still_has(sim: &Simulation, id: ObjectId, behaviour: &str) -> bool {
    let object = sim.get(id).filter(|object| !object.paused);
    (object.and_then(|object| object.behaviour::<ScriptBehaviour>()))
        .is_some_and(|own| own.has(behaviour))
}

fn hear(sim: &mut Simulation, event: &Message) {
    let lasting = event
        .get()
        .is_some_and(|hit: &Collision| hit.stage != Stage::Enter);
    if lasting || Programs::of(sim).is_empty() {
        return;
    }
    let name = events::name_of(event);
    if !events::is_private(name) && !events::MOMENTS.contains(&name) {
        let hook = Hook::On(name.into());
        for program in Programs::with(sim, &hook) {
            dispatch::call(sim, &program, &hook, events::arguments(event));
        }
    }
    let Some(InputEvent { player, change }) = event.get() else {
        return;
    };
    let name = match change {
        InputChange::Began(action) => Some(action.clone()),
        // Where an action has the name of a key, the name means the action.
        InputChange::Pressed(control) => {
            control_name(*control).filter(|name| sim.game().input([name.as_str()]).held.is_empty())
        }
        _ => None,
    };
    if let Some(hook) = name.map(Hook::Key) {
        for program in Programs::with(sim, &hook) {
            dispatch::call(sim, &program, &hook, Ok(vec![player.0.into()]));
        }
    }
}

fn draw(moment: &mut Moment<'_>) {
    let (sim, viewer, hook) = (moment.sim(), Some(moment.viewer()), Hook::on("frame"));
    let arguments = [moment.fraction().into()];
    for program in Programs::with(sim, &hook) {
        let sight = Sight {
            sim,
            scene: Some(moment.scene()),
        };
        let job = Job::once(&hook, &arguments);
        if let Some((_, draft)) = dispatch::watch(sight, &program, &job, Purpose::Watching, viewer)
        {
            draft.strokes.into_iter().for_each(|stroke| stroke(moment));
        }
    }
}
