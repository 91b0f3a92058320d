//! What the natives of one machine share: the game while a handler runs, and the handles into it.

#![allow(unsafe_code)]

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::ptr::NonNull;
use std::sync::Arc;

use rquickjs::runtime::UserDataGuard;
use rquickjs::{Ctx, Error, Exception, Function, JsLifetime, Object, Result, Value as Js};
use rustc_hash::FxHashMap;

use super::ffi::HandleClass;
use super::meter::Meter;
use super::states::States;
use crate::game::ObjectId;
use crate::script::draft::{Call, Draft, Sight};
use crate::script::store::Hook;
use crate::script::value::Answer;

/// How many handles are kept from one handler to the next. They take a tenth of a script's memory.
const MAX_HANDLES: usize = 1 << 15;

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

/// The functions of `seal.js`, which is described there.
pub struct Tools<'js> {
    pub seal: Function<'js>,
    pub check: Function<'js>,
    pub spin: Function<'js>,
}

pub struct Bridge<'js> {
    pub meter: Arc<Meter>,
    /// The prototypes of handles and of plain objects.
    pub thing: Object<'js>,
    pub plain: Option<Object<'js>>,
    pub class: HandleClass,
    pub states: States<'js>,
    /// A panic in a native, which waits until QuickJS has returned.
    pub panic: Cell<Option<Box<dyn Any + Send>>>,
    pub handlers: RefCell<BTreeMap<Hook, Vec<Function<'js>>>>,
    pub tools: OnceCell<Tools<'js>>,
    pub answers: RefCell<Answers>,
    sight: Cell<Option<NonNull<Sight<'static>>>>,
    draft: RefCell<Draft>,
    /// One for each object, so that `===` works.
    handles: RefCell<FxHashMap<ObjectId, Js<'js>>>,
    /// Those that the top level may have kept.
    pinned: RefCell<FxHashMap<ObjectId, Js<'js>>>,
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
            class: HandleClass::register(ctx)?,
            states: States::new(ctx)?,
            panic: Cell::default(),
            handlers: RefCell::default(),
            tools: OnceCell::new(),
            answers: RefCell::default(),
            sight: Cell::default(),
            draft: RefCell::default(),
            handles: RefCell::default(),
            pinned: RefCell::default(),
        };
        ctx.store_userdata(bridge)
            .map(drop)
            .map_err(|_| Error::Unknown)
    }

    pub fn of<'a>(ctx: &'a Ctx<'js>) -> UserDataGuard<'a, Self> {
        ctx.userdata().expect("every machine has a bridge")
    }

    #[inline]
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
        if let Some(panic) = self.panic.take() {
            std::panic::resume_unwind(panic);
        }
        result
    }

    /// Works on the game, with no JavaScript running meanwhile.
    #[inline]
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

    /// Whether the top level is running, for the first time or again.
    pub fn is_loading(&self) -> bool {
        !matches!(*self.answers.borrow(), Answers::Live)
    }

    pub fn is_repeating(&self) -> bool {
        matches!(*self.answers.borrow(), Answers::Repeated(_))
    }

    /// Has the game answer a call from the script.
    #[inline]
    pub fn ask(&self, run: impl FnOnce(&mut Call<'_>) -> Answer) -> Answer {
        let mut answers = self.answers.borrow_mut();
        if let Answers::Repeated(notes) = &mut *answers {
            return notes.pop_front().ok_or("the stored script is damaged")?;
        }
        let answer = self.with_game(run);
        if let Answers::Noted(notes) = &mut *answers {
            notes.push(answer.clone());
        }
        answer
    }

    #[inline]
    pub fn charge(&self, work: usize) -> Result<()> {
        match self.meter.charge(work) {
            true => Ok(()),
            false => Err(self.throw("too much work")),
        }
    }

    pub fn handle(&self, id: ObjectId) -> Result<Js<'js>> {
        if let Some(handle) = self.handles.borrow().get(&id) {
            return Ok(handle.clone());
        }
        let handle = self.class.instance(id, &self.thing)?;
        self.handles.borrow_mut().insert(id, handle.clone());
        Ok(handle)
    }

    pub fn pin_handles(&self) {
        self.pinned.replace(self.handles.borrow().clone());
    }

    /// Nothing else holds them once a handler has returned, so they are kept only for speed.
    pub fn trim_handles(&self) {
        let mut handles = self.handles.borrow_mut();
        let pinned = self.pinned.borrow();
        if handles.len() > pinned.len() + MAX_HANDLES {
            *handles = pinned.clone();
        }
    }
}
