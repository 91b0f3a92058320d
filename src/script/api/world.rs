//! The game as a whole: events, time, sound, the world and its camera.

use glam::UVec2;

use super::Arguments;
use super::Member::{self, Function, Property};
use crate::game::{Area, Camera, CueAction, ObjectId, Outcome, Screens, Simulation, World};
use crate::script::console::printable;
use crate::script::draft::Call;
use crate::script::events::Raised;
use crate::script::value::{Answer, Value};
use crate::script::{events, limits};

/// An event is delivered inside the one that it is raised in, which takes stack. Beyond this depth
/// it waits its turn, and the script that began the chain answers for it.
const MAX_NESTED: usize = 16;

/// A property of the camera.
macro_rules! camera {
    ($path:literal, $field:ident, $read:expr) => {
        Property(
            $path,
            |cx, _| Ok(cx.camera.as_ref().unwrap_or(cx.sim.camera()).$field.into()),
            Some(|cx, [new, ..]| {
                camera(cx)?.$field = $read(new)?;
                Ok(Value::Null)
            }),
        )
    };
}

pub const MEMBERS: &[Member] = &[
    Function("print", |cx, [line, ..]| {
        if cx.lines.len() <= limits::LINES {
            cx.lines.push(printable(line.text()?));
        }
        Ok(Value::Null)
    }),
    Function("Math.random", |cx, _| {
        Ok(((cx.random().bits() >> 11) as f64 / (1u64 << 53) as f64).into())
    }),
    Function("raise", |cx, [name, data, ..]| raise(cx, None, name, data)),
    Function("after", |cx, [seconds, name, data, _]| {
        schedule(cx, None, [seconds, name, data])
    }),
    Function("cancel", |cx, [timer, ..]| {
        cx.may_change()?;
        cx.cancelled.extend(timer.optional(Value::typed::<u64>)?);
        Ok(Value::Null)
    }),
    Function("sound.play", |cx, given| cue(cx, given, CueAction::Play)),
    Function("sound.loop", |cx, given| cue(cx, given, CueAction::Loop)),
    Function("sound.stop", |cx, given| {
        cue(cx, given, |_| CueAction::Stop)
    }),
    Property("game.tick", |cx, _| Ok((cx.sim.tick() as f64).into()), None),
    Property("game.time", |cx, _| Ok(cx.sim.now().into()), None),
    Property(
        "game.size",
        |cx, _| Ok(UVec2::from(cx.sim.game().size()).as_vec2().into()),
        None,
    ),
    Property(
        "game.level",
        |cx, _| Ok(cx.sim.game().level_name().into()),
        None,
    ),
    Property("game.paused", |cx, _| Ok(cx.sim.is_paused().into()), None),
    Property(
        "game.outcome",
        |cx, _| Value::of(&cx.outcome.unwrap_or(cx.sim.outcome())),
        None,
    ),
    Function("game.win", |cx, _| decide(cx, Outcome::Won)),
    Function("game.lose", |cx, _| decide(cx, Outcome::Lost)),
    Function("game.restart", |cx, _| cx.later(Simulation::restart)),
    Function("game.pause", |cx, _| {
        cx.later(|sim| Screens::set_paused(sim, true))
    }),
    Function("game.resume", |cx, _| {
        cx.later(|sim| Screens::set_paused(sim, false))
    }),
    Function("game.get", |cx, [name, ..]| {
        let name = name.text()?;
        events::check_type(cx.sim.game(), name)?;
        let global = cx.sim.state.shared.globals.get(name);
        global.map_or(Ok(Value::Null), |global| Value::of_packed(global.pack()))
    }),
    Function("game.set", |cx, [name, new, ..]| {
        let name = name.text()?.clone();
        let global = events::typed(cx.sim.game(), &name, new)?;
        cx.later(|sim| _ = sim.state.shared.globals.insert(name, global))
    }),
    Property(
        "world.name",
        |cx, _| Ok(active(cx).name.clone().into()),
        None,
    ),
    Property(
        "world.size",
        |cx, _| Ok(active(cx).bounds.map(Area::size).into()),
        None,
    ),
    Function("world.set", set_world),
    Function("world.enter", |cx, [name, ..]| {
        let name = name.text()?;
        let world = cx
            .sim
            .world_named(name)
            .ok_or(format!("no world is named {name:?}"))?;
        cx.later(move |sim| sim.enter_world(world))
    }),
    camera!("camera.position", position, Value::pair),
    camera!("camera.offset", offset, Value::pair),
    camera!("camera.zoom", zoom, Value::number),
    camera!("camera.lag", lag, Value::number),
    camera!("camera.target", target, |new: &Value| new
        .optional(Value::object)),
    Function("camera.shake", |cx, [pixels, seconds, ..]| {
        camera(cx)?.shake(pixels.number()?, seconds.number()?);
        Ok(Value::Null)
    }),
];

fn raised(cx: &Call<'_>, to: Option<ObjectId>, name: &Value, data: &Value) -> Answer<Raised> {
    let name = name.within(limits::SMALL_WEIGHT)?.text()?;
    let event = events::message(cx.sim.game(), name, data.within(limits::SMALL_WEIGHT)?)?;
    let script = cx.script.clone();
    Ok(Raised { script, to, event })
}

pub fn raise(cx: &mut Call<'_>, to: Option<ObjectId>, name: &Value, data: &Value) -> Answer {
    let raised = raised(cx, to, name, data)?;
    cx.later(move |sim| match to {
        _ if sim.round < MAX_NESTED => sim.raise(raised),
        Some(id) => sim.send(id, raised.event),
        None => sim.raise(raised.event),
    })
}

/// Gives the number that the simulation will give the event.
pub fn schedule(cx: &mut Call<'_>, to: Option<ObjectId>, given: [&Value; 3]) -> Answer {
    let [seconds, name, data] = given;
    let (seconds, event) = (seconds.number()?, raised(cx, to, name, data)?);
    let shared = &cx.sim.state.shared;
    let count = || {
        shared
            .timelines
            .iter()
            .map(|(_, own)| own.waiting.len())
            .sum()
    };
    if *cx.waiting.get_or_insert_with(count) + cx.timers as usize >= limits::POPULATION {
        return Err(format!("{} events are waiting already", limits::POPULATION));
    }
    cx.later(move |sim| match to {
        Some(id) => _ = sim.send_after(id, seconds, event),
        None => _ = sim.raise_after(seconds, event),
    })?;
    cx.timers += 1;
    Ok((shared.turns.wrapping_add(cx.timers) as f64).into())
}

fn cue(cx: &mut Call<'_>, [name, volume, ..]: &Arguments, action: fn(f32) -> CueAction) -> Answer {
    let name = name.text()?.clone();
    let action = action(volume.optional(Value::number)?.unwrap_or(1.0));
    cx.later(move |sim| sim.cue(sim.active_world(), name, action))
}

fn decide(cx: &mut Call<'_>, outcome: Outcome) -> Answer {
    cx.may_change()?;
    cx.outcome = Some(outcome);
    Ok(Value::Null)
}

fn active<'a>(cx: &Call<'a>) -> &'a World {
    cx.sim.world(cx.sim.active_world())
}

fn camera<'a>(cx: &'a mut Call<'_>) -> Answer<&'a mut Camera> {
    cx.may_change()?;
    Ok(cx
        .draft
        .camera
        .get_or_insert_with(|| cx.sim.camera().clone()))
}

fn set_world(cx: &mut Call<'_>, [spec, ..]: &Arguments) -> Answer {
    spec.with_only(&["background", "size", "gravity", "music"])?;
    let background = spec.get("background").optional(Value::color)?;
    let size = spec.get("size").optional(Value::pair)?;
    let gravity = spec.get("gravity").optional(Value::pair)?;
    let music = spec.get("music").optional(Value::text)?.cloned();
    cx.later(move |sim| {
        let id = sim.active_world();
        let world = sim.world_mut(id);
        world.background = background.unwrap_or(world.background);
        world.bounds = size
            .map(|size| Area::between([0, 0], size))
            .or(world.bounds);
        world.music = music.or(world.music.take()).filter(|name| !name.is_empty());
        gravity
            .into_iter()
            .for_each(|gravity| sim.set_gravity(id, gravity));
    })
}
