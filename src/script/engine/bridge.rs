//! What the natives of one machine share: the game while a handler runs, and the handles into it.

#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::ptr::NonNull;
use std::sync::Arc;

use rquickjs::class::{JsClass, Readable, Trace, Tracer};
use rquickjs::runtime::UserDataGuard;
use rquickjs::{
    Class, Constructor, Ctx, Error, Exception, Function, JsLifetime, Object, Result, Value as Js,
};
use rustc_hash::FxHashMap;

use super::meter::Meter;
use crate::game::ObjectId;
use crate::script::draft::{Call, Draft, Owner, Sight};
use crate::script::limits;
use crate::script::store::Hook;
use crate::script::value::{Answer, Value};

/// How many handles are kept from one handler to the next.
const MAX_HANDLES: usize = 8192;

/// What a script holds of an object.
pub struct Handle(pub ObjectId);

impl<'js> Trace<'js> for Handle {
    fn trace<'a>(&self, _: Tracer<'a, 'js>) {}
}

// SAFETY: it has no lifetime to change.
unsafe impl JsLifetime<'_> for Handle {
    type Changed<'to> = Self;
}

impl<'js> JsClass<'js> for Handle {
    const NAME: &'static str = "Thing";
    type Mutable = Readable;

    fn constructor(_: &Ctx<'js>) -> Result<Option<Constructor<'js>>> {
        Ok(None)
    }
}

/// Where the answers to a script's calls come from.
#[derive(Default)]
pub enum Answers {
    /// The game.
    #[default]
    Live,
    /// The game, and they are noted.
    Noted(Vec<Answer>),
    /// Those notes.
    Repeated(VecDeque<Answer>),
}

/// A `state` that a handler has asked for: what it was, and what the script holds.
type Open<'js> = (Owner, Value, Js<'js>);

pub struct Bridge<'js> {
    pub meter: Arc<Meter>,
    /// The prototypes of handles and of plain objects.
    pub thing: Object<'js>,
    pub plain: Option<Object<'js>>,
    pub freeze: Function<'js>,
    pub handlers: RefCell<BTreeMap<Hook, Vec<Function<'js>>>>,
    /// What the prelude gave back.
    pub tools: RefCell<Option<Object<'js>>>,
    pub answers: RefCell<Answers>,
    sight: Cell<Option<NonNull<Sight<'static>>>>,
    draft: RefCell<Draft>,
    /// One for each object, so that `===` works.
    handles: RefCell<FxHashMap<ObjectId, Js<'js>>>,
    /// Those that the top level may have kept.
    pinned: RefCell<FxHashMap<ObjectId, Js<'js>>>,
    states: RefCell<Vec<Open<'js>>>,
    state_places: RefCell<FxHashMap<Owner, usize>>,
}

// SAFETY: `'js` is its only lifetime, and is the one that is changed.
unsafe impl<'js> JsLifetime<'js> for Bridge<'js> {
    type Changed<'to> = Bridge<'to>;
}

impl<'js> Bridge<'js> {
    pub fn install(ctx: &Ctx<'js>, meter: Arc<Meter>) -> Result<()> {
        let thing = Object::new(ctx.clone())?;
        let bridge = Self {
            meter,
            plain: thing.get_prototype(),
            thing,
            freeze: ctx
                .globals()
                .get::<_, Object<'js>>("Object")?
                .get("freeze")?,
            handlers: RefCell::default(),
            tools: RefCell::default(),
            answers: RefCell::default(),
            sight: Cell::default(),
            draft: RefCell::default(),
            handles: RefCell::default(),
            pinned: RefCell::default(),
            states: RefCell::default(),
            state_places: RefCell::default(),
        };
        ctx.store_userdata(bridge)
            .map(drop)
            .map_err(|_| Error::Unknown)
    }

    pub fn of<'a>(ctx: &'a Ctx<'js>) -> UserDataGuard<'a, Self> {
        ctx.userdata().expect("every machine has a bridge")
    }

    pub fn ctx(&self) -> &Ctx<'js> {
        self.thing.ctx()
    }

    pub fn throw(&self, message: &str) -> Error {
        Exception::throw_message(self.ctx(), message)
    }

    /// Lets the natives reach a game while `run` runs.
    pub fn lend<T>(&self, sight: Sight<'_>, draft: &mut Draft, run: impl FnOnce() -> T) -> T {
        struct Loan<'a>(&'a Cell<Option<NonNull<Sight<'static>>>>);

        impl Drop for Loan<'_> {
            fn drop(&mut self) {
                self.0.set(None);
            }
        }

        let _loan = Loan(&self.sight);
        self.sight.set(Some(NonNull::from(&sight).cast()));
        std::mem::swap(draft, &mut self.draft.borrow_mut());
        let result = run();
        std::mem::swap(draft, &mut self.draft.borrow_mut());
        result
    }

    /// Works on the game, with no JavaScript running meanwhile.
    pub fn with_game<T>(&self, run: impl FnOnce(&mut Call<'_>) -> Answer<T>) -> Answer<T> {
        let sight = self.sight.get().ok_or("the game cannot be reached now")?;
        // SAFETY: the pointer is set only while `lend`, further up this thread's stack, holds what
        // it points to. `run` takes any lifetime, so it can keep none of the references.
        let Sight { sim, scene } = unsafe { *sight.as_ptr() };
        run(&mut Call {
            sim,
            scene,
            draft: &mut self.draft.borrow_mut(),
        })
    }

    /// Has the game answer a call from the script.
    pub fn ask(&self, run: impl FnOnce(&mut Call<'_>) -> Answer) -> Answer {
        match &mut *self.answers.borrow_mut() {
            Answers::Live => self.with_game(run),
            Answers::Noted(notes) => {
                let answer = self.with_game(run);
                notes.push(answer.clone());
                answer
            }
            Answers::Repeated(notes) => notes.pop_front().ok_or("the stored script is damaged")?,
        }
    }

    pub fn charge(&self, work: usize) -> Result<()> {
        match self.meter.charge(work) {
            true => Ok(()),
            false => Err(self.throw("too much work")),
        }
    }

    pub fn handle(&self, id: ObjectId) -> Result<Js<'js>> {
        let known = |handles: &RefCell<FxHashMap<_, Js<'js>>>| handles.borrow().get(&id).cloned();
        if let Some(handle) = known(&self.pinned).or_else(|| known(&self.handles)) {
            return Ok(handle);
        }
        let handle = Class::instance_proto(Handle(id), self.thing.clone())?.into_value();
        self.handles.borrow_mut().insert(id, handle.clone());
        Ok(handle)
    }

    /// A `state`, as the one JavaScript value that stands for it until the handler returns.
    pub fn state(&self, owner: Owner) -> Result<Js<'js>> {
        let place = self.open(owner)?;
        Ok(self.states.borrow()[place].2.clone())
    }

    pub fn replace_state(&self, owner: Owner, new: Js<'js>) -> Result<()> {
        let place = self.open(owner)?;
        self.states.borrow_mut()[place].2 = new;
        Ok(())
    }

    fn open(&self, owner: Owner) -> Result<usize> {
        if let Some(place) = self.state_places.borrow().get(&owner) {
            return Ok(*place);
        }
        let stored = self
            .ask(|cx| cx.state(owner))
            .map_err(|cause| self.throw(&cause))?;
        let held = self.to_js(&stored, false)?;
        let mut states = self.states.borrow_mut();
        self.state_places.borrow_mut().insert(owner, states.len());
        states.push((owner, stored, held));
        Ok(states.len() - 1)
    }

    /// Writes each `state` that has changed to the draft, and gives what the script held of them.
    pub fn close_states(&self) -> Result<Vec<Js<'js>>> {
        let repeating = matches!(*self.answers.borrow(), Answers::Repeated(_));
        let mut closed = Vec::new();
        // A getter in one may open another.
        let next = |place: usize| self.states.borrow().get(place).cloned();
        while let Some((owner, stored, held)) = next(closed.len()) {
            let (name, limit) = match owner {
                Some(_) => ("an object's `state`", limits::SMALL_WEIGHT),
                None => ("`state`", limits::WEIGHT),
            };
            let new = self.to_value(&held, name, limit)?;
            if new != stored && !repeating {
                self.with_game(|cx| cx.set_state(owner, new))
                    .map_err(|cause| self.throw(&cause))?;
            }
            closed.push(held);
        }
        self.states.borrow_mut().clear();
        self.state_places.borrow_mut().clear();
        Ok(closed)
    }

    pub fn pin_handles(&self) {
        self.pinned.swap(&self.handles);
    }

    /// Nothing else holds them once a handler has returned, so they are kept only for speed.
    pub fn trim_handles(&self) {
        let mut handles = self.handles.borrow_mut();
        if handles.len() > MAX_HANDLES {
            *handles = FxHashMap::default();
        }
    }
}
