//! The `state`s that a handler has open, as JavaScript's values until it returns.

use std::cell::RefCell;

use rquickjs::function::This;
use rquickjs::{Ctx, Function, Object, Result, Value as Js};
use rustc_hash::FxHashMap;

use super::bridge::Bridge;
use super::convert::{Untouched, define};
use super::ffi::{Accessor, Reply, native};
use crate::game::Name;
use crate::script::draft::Owner;
use crate::script::limits;
use crate::script::value::Value;

/// An entry of a script's `state` that weighs this much is converted only if it is asked for.
const HEAVY: usize = 64;

pub struct States<'js> {
    open: RefCell<Vec<Open<'js>>>,
    places: RefCell<FxHashMap<Owner, usize>>,
    heavy: RefCell<Vec<Heavy<'js>>>,
    /// The heavy entries that the last handler found, which need not be weighed again.
    weighed: RefCell<Untouched>,
    getter_of: Function<'js>,
}

struct Open<'js> {
    owner: Owner,
    stored: Value,
    held: Js<'js>,
}

struct Heavy<'js> {
    key: Name,
    getter: Js<'js>,
    /// Once it has been read or written.
    held: Option<Js<'js>>,
}

impl<'js> States<'js> {
    pub fn new(ctx: &Ctx<'js>) -> Result<Self> {
        Ok(Self {
            open: RefCell::default(),
            places: RefCell::default(),
            heavy: RefCell::default(),
            weighed: RefCell::default(),
            getter_of: Object::new(ctx.clone())?.get("__lookupGetter__")?,
        })
    }
}

impl<'js> Bridge<'js> {
    /// A `state`, as the one value that stands for it until the handler returns.
    pub fn state(&self, owner: Owner) -> Result<Js<'js>> {
        let place = self.open(owner)?;
        Ok(self.states.open.borrow()[place].held.clone())
    }

    pub fn replace_state(&self, owner: Owner, new: Js<'js>) -> Result<()> {
        let place = self.open(owner)?;
        self.states.open.borrow_mut()[place].held = new;
        Ok(())
    }

    /// Writes each `state` that has changed to the draft, and gives what the script held of them.
    pub fn close_states(&self) -> Result<Vec<Js<'js>>> {
        let states = &self.states;
        let mut closed = Vec::with_capacity(states.open.borrow().len());
        // A getter in one may open another.
        let next = |place: usize| {
            let mut open = states.open.borrow_mut();
            let own = open.get_mut(place)?;
            Some((own.owner, std::mem::take(&mut own.stored), own.held.clone()))
        };
        while let Some((owner, stored, held)) = next(closed.len()) {
            let new = match owner {
                Some(_) => self.to_value(&held, "an object's `state`", limits::SMALL_WEIGHT)?,
                None => self.to_state(&held, &self.untouched(&held)?)?,
            };
            if new != stored && !self.is_repeating() {
                self.with_game(|cx| cx.set_state(owner, new))
                    .map_err(|cause| self.throw(&cause))?;
            }
            closed.push(held);
        }
        states.open.borrow_mut().clear();
        states.places.borrow_mut().clear();
        states.heavy.borrow_mut().clear();
        Ok(closed)
    }

    fn open(&self, owner: Owner) -> Result<usize> {
        if let Some(place) = self.states.places.borrow().get(&owner) {
            return Ok(*place);
        }
        let stored = self
            .ask(|cx| cx.state(owner))
            .map_err(|cause| self.throw(&cause))?;
        let held = match &stored {
            // What the top level makes outlasts it, which an accessor of one handler's must not.
            Value::Map(entries) if owner.is_none() && !self.is_loading() => self.lazily(entries)?,
            _ => self.to_js(&stored, false)?,
        };
        let mut open = self.states.open.borrow_mut();
        self.states.places.borrow_mut().insert(owner, open.len());
        open.push(Open {
            owner,
            stored,
            held,
        });
        Ok(open.len() - 1)
    }

    /// So a handler that counts a point does not pay for the map of the level beside it.
    fn lazily(&self, entries: &[(Name, Value)]) -> Result<Js<'js>> {
        let (state, weighed) = (Object::new(self.ctx().clone())?, self.states.weighed.take());
        for (key, value) in entries {
            let known = weighed.get(key).filter(|(old, _)| old == value);
            let weight = known.map_or_else(|| value.weight(), |(_, weight)| *weight);
            if weight < HEAVY {
                define(&state, key, self.to_js(value, false)?)?;
                continue;
            }
            self.charge(HEAVY / 4)?;
            state.prop(key.as_str(), self.accessor(key, value.clone())?)?;
            let mut weighed = self.states.weighed.borrow_mut();
            weighed.insert(key.clone(), (value.clone(), weight));
        }
        Ok(state.into_value())
    }

    fn accessor(&self, key: &Name, stored: Value) -> Result<Accessor<'js>> {
        let place = self.states.heavy.borrow().len();
        let get = native(self, "", move |call| {
            let heavy = &call.bridge.states.heavy;
            let known = heavy.borrow().get(place).and_then(|own| own.held.clone());
            let held = known.map_or_else(|| call.bridge.to_js(&stored, false), Ok)?;
            call.bridge.hold(place, held.clone());
            Ok(Reply::Other(held))
        })?;
        let set = native(self, "", move |call| {
            call.bridge.hold(place, call.argument(0));
            Ok(Reply::Nothing)
        })?;
        self.states.heavy.borrow_mut().push(Heavy {
            key: key.clone(),
            getter: get.clone(),
            held: None,
        });
        Ok(Accessor {
            get,
            set: Some(set),
            enumerable: true,
        })
    }

    fn hold(&self, place: usize, held: Js<'js>) {
        if let Some(own) = self.states.heavy.borrow_mut().get_mut(place) {
            own.held = Some(held);
        }
    }

    /// The heavy entries of a script's `state` that are still as they were stored.
    fn untouched(&self, state: &Js<'js>) -> Result<Untouched> {
        let states = &self.states;
        let unread: Vec<_> = (states.heavy.borrow().iter())
            .filter(|own| own.held.is_none() && state.is_object())
            .map(|own| (own.key.clone(), own.getter.clone()))
            .collect();
        let mut untouched = Untouched::default();
        for (key, getter) in unread {
            let found: Js<'js> = states.getter_of.call((This(state.clone()), key.as_str()))?;
            if let Some(stored) = states
                .weighed
                .borrow()
                .get(&key)
                .filter(|_| found == getter)
            {
                untouched.insert(key, stored.clone());
            }
        }
        Ok(untouched)
    }
}
