//! The tables of the API, as JavaScript's functions and accessors.

use rquickjs::function::{IntoJsFunc, ParamRequirement, Params};
use rquickjs::object::Accessor;
use rquickjs::{Class, Ctx, Function, Object, Result, Value as Js};

use super::bridge::{Answers, Bridge, Handle};
use crate::game::ObjectId;
use crate::script::api::fields::{self, Field};
use crate::script::api::{self, Arguments, Member, Run, THING};
use crate::script::draft::Call;
use crate::script::limits;
use crate::script::store::Hook;
use crate::script::value::{Answer, Value};

/// What a function costs of the budget, beyond what it carries.
const CALL_WORK: usize = 8;

#[derive(Clone, Copy)]
enum Deed {
    Call(Run),
    Read(Run),
    ReadField(&'static Field),
    WriteField(&'static Field),
    ReadState,
    WriteState,
}

#[derive(Clone, Copy)]
struct Native {
    name: &'static str,
    /// Whether `this` is an object of the game's.
    of_thing: bool,
    deed: Deed,
}

impl<'js> IntoJsFunc<'js, ()> for Native {
    fn param_requirements() -> ParamRequirement {
        ParamRequirement::any()
    }

    fn call<'a>(&self, params: Params<'a, 'js>) -> Result<Js<'js>> {
        let bridge = Bridge::of(params.ctx());
        let me = self.of_thing.then(|| this(&bridge, &params)).transpose()?;
        let undefined = || Js::new_undefined(params.ctx().clone());
        match self.deed {
            Deed::ReadState => return bridge.state(me),
            Deed::WriteState => {
                let new = params.arg(0).unwrap_or_else(undefined);
                return bridge.replace_state(me, new).map(|()| undefined());
            }
            Deed::Call(_) => bridge.charge(CALL_WORK)?,
            _ => {}
        }
        let mut arguments = Arguments::default();
        arguments[0] = me.into();
        let given = (0..).map_while(|place| params.arg(place));
        for (argument, given) in arguments[usize::from(self.of_thing)..]
            .iter_mut()
            .zip(given)
        {
            *argument = bridge.to_value(&given, "an argument", limits::WEIGHT)?;
        }
        match bridge.ask(|cx| self.carry_out(cx, &arguments)) {
            Ok(value) => bridge.to_js(&value, !matches!(self.deed, Deed::Call(_))),
            Err(cause) => Err(bridge.throw(&format!("{}: {cause}", self.name))),
        }
    }
}

impl Native {
    fn new(path: &'static str, deed: Deed) -> Self {
        let member = path.strip_prefix(THING);
        Self {
            name: member.unwrap_or(path),
            of_thing: member.is_some(),
            deed,
        }
    }

    fn carry_out(&self, cx: &mut Call<'_>, arguments: &Arguments) -> Answer {
        let ([me, new, ..], assets) = (arguments, cx.sim.assets());
        match self.deed {
            Deed::Call(run) | Deed::Read(run) => run(cx, arguments),
            Deed::ReadField(field) => (field.get)(cx.object(me.object()?)?, assets),
            Deed::WriteField(field) => field
                .set(cx.object_mut(me.object()?)?, new, assets)
                .map(Value::from),
            Deed::ReadState | Deed::WriteState => Ok(Value::Null),
        }
    }

    /// The object that it is a member of, which is made if need be, and its key there.
    fn home<'js>(&self, bridge: &Bridge<'js>) -> Result<(Object<'js>, &'static str)> {
        let globals = bridge.ctx().globals();
        match self.name.split_once('.') {
            _ if self.of_thing => Ok((bridge.thing.clone(), self.name)),
            Some((home, key)) => {
                if !globals.contains_key(home)? {
                    globals.set(home, Object::new(bridge.ctx().clone())?)?;
                }
                Ok((globals.get(home)?, key))
            }
            None => Ok((globals, self.name)),
        }
    }

    fn define_accessor(self, bridge: &Bridge<'_>, write: Option<Deed>) -> Result<()> {
        let (home, key) = self.home(bridge)?;
        // Configurable, so that a script may declare a name of its own that hides this one.
        match write.map(|deed| Self { deed, ..self }) {
            Some(write) => home.prop(key, Accessor::new(self, write).configurable()),
            None => home.prop(key, Accessor::new_get(self).configurable()),
        }
    }
}

fn this<'js>(bridge: &Bridge<'js>, params: &Params<'_, 'js>) -> Result<ObjectId> {
    let handle = Class::<Handle>::from_value(&params.this());
    let handle = handle.map_err(|_| bridge.throw("`this` is not one of the game's objects"))?;
    Ok(handle.borrow().0)
}

/// Defines the API, and gives what only the prelude is to have.
pub fn install<'js>(bridge: &Bridge<'js>) -> Result<Object<'js>> {
    let ctx = bridge.ctx();
    for member in api::members() {
        match *member {
            Member::Function(path, run) => {
                let native = Native::new(path, Deed::Call(run));
                let (home, key) = native.home(bridge)?;
                home.set(key, Function::new(ctx.clone(), native)?.with_name(key)?)?;
            }
            Member::Property(path, read, write) => {
                Native::new(path, Deed::Read(read))
                    .define_accessor(bridge, write.map(Deed::Call))?;
            }
        }
    }
    for field in [fields::LOOKS, fields::PLACES, fields::OTHERS]
        .into_iter()
        .flatten()
    {
        let read = Native {
            name: field.name,
            of_thing: true,
            deed: Deed::ReadField(field),
        };
        read.define_accessor(bridge, Some(Deed::WriteField(field)))?;
    }
    for path in ["state", "Thing.state"] {
        Native::new(path, Deed::ReadState).define_accessor(bridge, Some(Deed::WriteState))?;
    }
    let host = Object::new(ctx.clone())?;
    let usual_name = Native::new("onKey", Deed::Call(api::controls::usual_name));
    host.set("thing", bridge.thing.clone())?;
    host.set("hooks", crate::script::behaviour::HOOKS.to_vec())?;
    host.set("usualName", Function::new(ctx.clone(), usual_name)?)?;
    host.set("scan", Function::new(ctx.clone(), scan)?)?;
    host.set("register", Function::new(ctx.clone(), register)?)?;
    Ok(host)
}

/// Charges for going through an array or a string of this length.
fn scan(ctx: Ctx<'_>, length: f64) -> Result<()> {
    const ELEMENTS_IN_A_UNIT: usize = 32;
    Bridge::of(&ctx).charge(length as usize / ELEMENTS_IN_A_UNIT)
}

fn register<'js>(ctx: Ctx<'js>, hook: Js<'js>, handler: Js<'js>) -> Result<()> {
    let bridge = Bridge::of(&ctx);
    if matches!(*bridge.answers.borrow(), Answers::Live) {
        return Err(bridge.throw("`on`, `onKey` and `behaviour` work only at the top level"));
    }
    let hook = bridge.to_value(&hook, "a name", limits::SMALL_WEIGHT)?;
    let hook: Hook = hook
        .typed()
        .map_err(|_| bridge.throw("expected a name, as a string"))?;
    let handler = handler
        .into_function()
        .ok_or_else(|| bridge.throw("expected a function"))?;
    bridge.charge(CALL_WORK)?;
    bridge
        .handlers
        .borrow_mut()
        .entry(hook)
        .or_default()
        .push(handler);
    Ok(())
}
