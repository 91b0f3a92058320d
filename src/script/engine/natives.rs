//! The tables of the API, as JavaScript's functions and accessors.

use rquickjs::{Function, Object, Result, Value as Js};

use super::bridge::Bridge;
use super::ffi::{Accessor, Invocation, Reply, native};
use crate::script::api::fields::{self, Field};
use crate::script::api::{self, Arguments, Member, Run, THING};
use crate::script::limits;
use crate::script::store::Hook;
use crate::script::value::{Answer, Value};
use crate::wording;

/// What a function costs of the budget, beyond what it carries.
const CALL_WORK: usize = 8;

/// Where a member of the API is.
#[derive(Clone, Copy)]
struct Path {
    name: &'static str,
    /// Whether `this` is an object of the game's.
    of_thing: bool,
}

impl Path {
    fn new(path: &'static str) -> Self {
        let member = path.strip_prefix(THING);
        Self {
            name: member.unwrap_or(path),
            of_thing: member.is_some(),
        }
    }

    /// The object that it is a member of, which is made if need be, and its key there.
    fn home<'js>(self, bridge: &Bridge<'js>) -> Result<(Object<'js>, &'static str)> {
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

    fn define<'js>(self, bridge: &Bridge<'js>, get: Js<'js>, set: Option<Js<'js>>) -> Result<()> {
        let (home, key) = self.home(bridge)?;
        let enumerable = false;
        home.prop(
            key,
            Accessor {
                get,
                set,
                enumerable,
            },
        )
    }

    /// A native that runs a member. What a property gives is `frozen`.
    fn native<'js>(
        self,
        bridge: &Bridge<'js>,
        run: Run,
        work: usize,
        frozen: bool,
    ) -> Result<Js<'js>> {
        native(bridge, self.name, move |call| {
            let mut arguments = Arguments::default();
            if self.of_thing {
                arguments[0] = call.me()?.into();
            }
            call.bridge.charge(work)?;
            let given = arguments[usize::from(self.of_thing)..].iter_mut();
            for (place, argument) in given.take(call.count()).enumerate() {
                *argument = read(call, place)?;
            }
            let answer = call.bridge.ask(|cx| run(cx, &arguments));
            reply(call.bridge, self.name, answer, frozen)
        })
    }
}

#[inline]
fn read(call: &Invocation<'_, '_>, place: usize) -> Result<Value> {
    match call.number(place) {
        Some(number) => call.bridge.charge(1).map(|()| number.into()),
        None => (call.bridge).to_value(&call.argument(place), "an argument", limits::WEIGHT),
    }
}

#[inline]
fn reply<'js>(
    bridge: &Bridge<'js>,
    name: &str,
    answer: Answer,
    frozen: bool,
) -> Result<Reply<'js>> {
    match answer {
        Ok(Value::Number(number)) => bridge.charge(1).map(|()| Reply::Number(number)),
        Ok(value) => bridge.to_js(&value, frozen).map(Reply::Other),
        Err(cause) => Err(bridge.throw(&format!("{name}: {cause}"))),
    }
}

/// Defines the API, and gives what only the prelude is to have.
pub fn install<'js>(bridge: &Bridge<'js>) -> Result<Object<'js>> {
    for member in api::members() {
        match *member {
            Member::Function(path, run) => {
                let path = Path::new(path);
                let (home, key) = path.home(bridge)?;
                home.set(key, path.native(bridge, run, CALL_WORK, false)?)?;
            }
            Member::Property(path, read, write) => {
                let path = Path::new(path);
                let set = write.map(|write| path.native(bridge, write, 0, false));
                path.define(
                    bridge,
                    path.native(bridge, read, 0, true)?,
                    set.transpose()?,
                )?;
            }
        }
    }
    for field in [fields::LOOKS, fields::PLACES, fields::OTHERS]
        .into_iter()
        .flatten()
    {
        define_field(bridge, field)?;
    }
    define_state(bridge, Path::new("state"))?;
    define_state(bridge, Path::new("Thing.state"))?;

    let host = Object::new(bridge.ctx().clone())?;
    let usual_name = Path::new("onKey").native(bridge, api::controls::usual_name, CALL_WORK, false);
    host.set("thing", bridge.thing.clone())?;
    host.set("hooks", crate::script::store::BEHAVIOUR_HOOKS.to_vec())?;
    host.set("usualName", usual_name?)?;
    host.set("scan", native(bridge, "scan", scan)?)?;
    host.set("register", native(bridge, "register", register)?)?;
    host.set("unknown", Function::new(bridge.ctx().clone(), unknown)?)?;
    Ok(host)
}

fn define_field(bridge: &Bridge<'_>, field: &'static Field) -> Result<()> {
    let get = native(bridge, field.name, move |call| {
        let me = call.me()?;
        let answer = (call.bridge).ask(|cx| (field.get)(cx.object(me)?, cx.sim.assets()));
        reply(call.bridge, field.name, answer, true)
    })?;
    let set = native(bridge, field.name, move |call| {
        let (me, new) = (call.me()?, read(call, 0)?);
        let answer = call.bridge.ask(|cx| field.change(cx, me, &new));
        reply(call.bridge, field.name, answer, false)
    })?;
    let (name, of_thing) = (field.name, true);
    Path { name, of_thing }.define(bridge, get, Some(set))
}

fn define_state(bridge: &Bridge<'_>, path: Path) -> Result<()> {
    let get = native(bridge, path.name, move |call| {
        let owner = path.of_thing.then(|| call.me()).transpose()?;
        call.bridge.state(owner).map(Reply::Other)
    })?;
    let set = native(bridge, path.name, move |call| {
        let owner = path.of_thing.then(|| call.me()).transpose()?;
        call.bridge.replace_state(owner, call.argument(0))?;
        Ok(Reply::Nothing)
    })?;
    path.define(bridge, get, Some(set))
}

/// Charges for going through an array or a string of this length.
fn scan<'js>(call: &Invocation<'_, 'js>) -> Result<Reply<'js>> {
    const ELEMENTS_IN_A_UNIT: usize = 32;
    let length = call.number(0).unwrap_or_default();
    call.bridge.charge(length as usize / ELEMENTS_IN_A_UNIT)?;
    Ok(Reply::Nothing)
}

fn register<'js>(call: &Invocation<'_, 'js>) -> Result<Reply<'js>> {
    let bridge = call.bridge;
    if !bridge.is_loading() {
        return Err(bridge.throw("`on`, `onKey` and `behaviour` work only at the top level"));
    }
    let hook = bridge.to_value(&call.argument(0), "a name", limits::SMALL_WEIGHT)?;
    let hook: Hook = hook
        .typed()
        .map_err(|_| bridge.throw("expected a name, as a string"))?;
    let handler = call.argument(1).into_function();
    let handler = handler.ok_or_else(|| bridge.throw("expected a function"))?;
    bridge.charge(CALL_WORK)?;
    let mut handlers = bridge.handlers.borrow_mut();
    handlers.entry(hook).or_default().push(handler);
    Ok(Reply::Nothing)
}

fn unknown(thing: String, wrong: String, known: Vec<String>) -> String {
    wording::unknown(&thing, &wrong, known.iter().map(String::as_str))
}
