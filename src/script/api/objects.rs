//! Making objects, and what they can do.

use super::Member::{self, Function, Property};
use super::{Arguments, fields, world};
use crate::game::behaviour::Attached;
use crate::game::data::Packed;
use crate::game::{Lifetime, Name, ObjectId, WorldId};
use crate::script::draft::{Call, Purpose};
use crate::script::store::Programs;
use crate::script::value::{Answer, Value};
use crate::script::{ScriptBehaviour, events, limits};
use crate::wording::{nearest, unknown};

/// An object's velocity, or one part of it.
macro_rules! velocity {
    ($path:literal, $read:ident $(, $part:ident)?) => {
        Property(
            $path,
            |cx, [me, ..]| Ok(cx.velocity(me.object()?)?$(.$part)?.into()),
            Some(|cx, [me, new, ..]| {
                let (velocity, new) = (cx.velocity_mut(me.object()?)?, new.$read()?);
                (*velocity)$(.$part)? = new;
                Ok(Value::Null)
            }),
        )
    };
}

pub const MEMBERS: &[Member] = &[
    Function("spawn", spawn),
    Function("thing", |cx, [id, ..]| {
        Ok(Some(id.object()?).filter(|id| cx.is_alive(*id)).into())
    }),
    Property(
        "Thing.id",
        |_, [me, ..]| Ok((me.object()?.0 as f64).into()),
        None,
    ),
    Property(
        "Thing.alive",
        |cx, [me, ..]| Ok(cx.is_alive(me.object()?).into()),
        None,
    ),
    Property(
        "Thing.parent",
        |cx, [me, ..]| Ok(cx.object(me.object()?)?.parent().into()),
        None,
    ),
    velocity!("Thing.velocity", pair),
    velocity!("Thing.vx", number, x),
    velocity!("Thing.vy", number, y),
    Property("Thing.children", children, None),
    Property("Thing.contacts", contacts, None),
    Function("Thing.is", |cx, [me, tag, ..]| {
        let tag = tag.text()?;
        Ok(cx
            .object(me.object()?)
            .is_ok_and(|it| it.has_tag(tag))
            .into())
    }),
    Function("Thing.destroy", |cx, [me, ..]| cx.destroy(me.object()?)),
    Function("Thing.distanceTo", |cx, [me, point, ..]| {
        Ok(place(cx, me)?.distance(place(cx, point)?).into())
    }),
    Function("Thing.lookAt", |cx, [me, point, ..]| {
        let point = place(cx, point)?;
        cx.object_mut(me.object()?)?.look_at(point);
        Ok(Value::Null)
    }),
    Function("Thing.moveBy", |cx, [me, delta, ..]| {
        let (id, delta) = (me.object()?, delta.pair()?);
        cx.later(move |sim| _ = sim.move_by(id, delta))
    }),
    Function("Thing.send", |cx, [me, name, data, _]| {
        world::raise(cx, Some(me.object()?), name, data)
    }),
    Function("Thing.after", |cx, [me, seconds, name, data]| {
        world::schedule(cx, Some(me.object()?), [seconds, name, data])
    }),
    Function("Thing.attach", |cx, [me, name, settings, _]| {
        attach(cx, me.object()?, name.text()?.clone(), settings)
    }),
    Function("Thing.detach", |cx, [me, name, ..]| {
        let (id, name) = (me.object()?, name.text()?.clone());
        match is_native(cx, &name)? {
            true => cx.later(move |sim| sim.detach_named(id, name)),
            false => cx.later(move |sim| ScriptBehaviour::set(sim, id, name, false)),
        }
    }),
    Function("Thing.has", |cx, [me, name, ..]| {
        let (it, name) = (cx.stored(me.object()?)?, name.text()?);
        let scripted = it
            .behaviour::<ScriptBehaviour>()
            .is_some_and(|own| own.has(name));
        Ok((scripted || it.behaviours.iter().any(|own| own.name == *name)).into())
    }),
    Function("Thing.settings", |cx, [me, name, ..]| {
        let (it, name) = (cx.stored(me.object()?)?, name.text()?);
        let own = it.behaviours.iter().find(|own| own.name == *name);
        own.map_or(Ok(Value::Null), |own| Value::of_packed(own.pack()))
    }),
];

/// A point, or an object's position.
pub fn place(cx: &Call<'_>, value: &Value) -> Answer<glam::Vec2> {
    match value {
        Value::Object(id) => Ok(cx.object(*id)?.position),
        _ => value.pair(),
    }
}

/// The world that `overlay` in a spec asks for.
pub fn world_of(cx: &Call<'_>, spec: &Value) -> Answer<WorldId> {
    Ok(match spec.get("overlay").optional(Value::boolean)? {
        Some(true) => WorldId::OVERLAY,
        _ => cx.sim.active_world(),
    })
}

fn spawn(cx: &mut Call<'_>, [spec, ..]: &Arguments) -> Answer {
    let more = ["parent", "overlay", "lifetime", "behaviours", "state"];
    let all = [
        fields::LOOKS,
        fields::PLACES,
        fields::VELOCITIES,
        fields::OTHERS,
    ];
    let mut object = fields::build(spec, &all, &more, cx.sim.assets())?;
    object.links.parent = spec.get("parent").optional(Value::object)?;
    object.links.world = match object.parent() {
        Some(parent) => cx.object(parent)?.world(),
        None => world_of(cx, spec)?,
    };
    if let Some(seconds) = spec.get("lifetime").optional(Value::number)? {
        object = object.with(Lifetime(seconds));
    }
    let state = spec.get("state").within(limits::SMALL_WEIGHT)?;
    let behaviours = fields::names(spec.get("behaviours"))?;
    let id = cx.spawn(object)?;
    if *state != Value::Null {
        cx.set_first_state(id, state.clone())?;
    }
    for name in behaviours {
        attach(cx, id, name, &Value::Null)?;
    }
    Ok(id.into())
}

fn attach(cx: &mut Call<'_>, id: ObjectId, name: Name, settings: &Value) -> Answer {
    if !is_native(cx, &name)? {
        if *settings != Value::Null {
            return Err("a script's behaviour has no settings: use the object's `state`".into());
        }
        return cx.later(move |sim| ScriptBehaviour::set(sim, id, name, true));
    }
    let unpack = |packed: Packed| {
        let mut behaviour = Attached::from(packed);
        (cx.sim.game().unpack_behaviour(&mut behaviour)).map(|()| behaviour)
    };
    let behaviour =
        (settings.within(limits::SMALL_WEIGHT)?).unpacked(&name, unpack, Attached::pack)?;
    cx.later(move |sim| sim.attach_any(id, behaviour))
}

/// Whether a behaviour is one of the game's Rust types, and not a script's.
fn is_native(cx: &mut Call<'_>, name: &Name) -> Answer<bool> {
    let programs = Programs::of(cx.sim);
    if programs.iter().any(|program| program.defines(name)) {
        return Ok(false);
    }
    if cx.sim.game().knows_behaviour(name) && !events::is_private(name) {
        return Ok(true);
    }
    if cx.purpose == Purpose::Loading {
        cx.promised.push(name.clone());
        return Ok(false);
    }
    let known = programs.iter().flat_map(|program| program.behaviours());
    Err(unknown("behaviour", name, nearest(name, known)))
}

fn children(cx: &mut Call<'_>, [me, ..]: &Arguments) -> Answer {
    let id = me.object()?;
    let children = cx.object(id)?.children().iter().chain(cx.offspring(id));
    Ok(children
        .copied()
        .filter(|child| cx.is_alive(*child))
        .collect())
}

fn contacts(cx: &mut Call<'_>, [me, ..]: &Arguments) -> Answer {
    let contacts = cx.object(me.object()?)?.contacts().iter();
    Ok(contacts
        .filter(|contact| cx.is_alive(contact.other))
        .map(|own| Value::map([("other", own.other.into()), ("normal", own.normal.into())]))
        .collect())
}
