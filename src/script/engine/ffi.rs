//! Calls between Rust and JavaScript, on QuickJS's own interface.
//!
//! Through `rquickjs`, reading one field costs four times as much. And with its `parallel` feature
//! `Function::call` takes the top of the stack to be wherever it is called, so a native that used
//! it would let a script recurse until the process crashed.

#![allow(unsafe_code)]

use std::ffi::{CString, c_int, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{NonNull, null_mut};

use rquickjs::object::{AsProperty, PropertyFlags};
use rquickjs::{Ctx, Error, Object, Result, Value as Js, qjs};

use super::bridge::Bridge;
use crate::game::ObjectId;

/// A call from JavaScript. QuickJS keeps its values alive until it returns.
pub struct Invocation<'a, 'js> {
    pub bridge: &'a Bridge<'js>,
    this: qjs::JSValue,
    arguments: *const qjs::JSValue,
    count: usize,
}

/// What a native returns. The first two spare the counting of references.
pub enum Reply<'js> {
    Nothing,
    Number(f64),
    Other(Js<'js>),
}

impl<'js> Invocation<'_, 'js> {
    /// The object that `this` is the handle of.
    pub fn me(&self) -> Result<ObjectId> {
        // SAFETY: `this` is alive.
        let id = unsafe { self.bridge.class.id_of(self.this) };
        id.ok_or_else(|| self.bridge.throw("`this` is not one of the game's objects"))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// An argument, if it is a number.
    pub fn number(&self, place: usize) -> Option<f64> {
        let value = self.raw(place);
        // SAFETY: it is read as what its tag says.
        unsafe {
            match qjs::JS_VALUE_GET_NORM_TAG(value) {
                qjs::JS_TAG_INT => Some(qjs::JS_VALUE_GET_INT(value).into()),
                qjs::JS_TAG_FLOAT64 => Some(qjs::JS_VALUE_GET_FLOAT64(value)),
                _ => None,
            }
        }
    }

    /// An argument, or else `undefined`.
    pub fn argument(&self, place: usize) -> Js<'js> {
        let ctx = self.bridge.ctx();
        // SAFETY: it is alive and of this context, and the new reference is handed over.
        unsafe { Js::from_raw(ctx.clone(), qjs::JS_DupValue(raw(ctx), self.raw(place))) }
    }

    fn raw(&self, place: usize) -> qjs::JSValue {
        if place >= self.count {
            return qjs::JS_UNDEFINED;
        }
        // SAFETY: QuickJS has passed `count` values.
        unsafe { self.arguments.add(place).read_unaligned() }
    }
}

struct Native<F> {
    bridge: NonNull<c_void>,
    run: F,
}

/// A function for JavaScript to call.
pub fn native<'js, F>(bridge: &Bridge<'js>, name: &str, run: F) -> Result<Js<'js>>
where
    F: Fn(&Invocation<'_, 'js>) -> Result<Reply<'js>> + Send + 'static,
{
    unsafe extern "C" fn free<F>(native: *mut c_void) {
        // SAFETY: it is the box from below, and is finalised once.
        drop(unsafe { Box::from_raw(native.cast::<Native<F>>()) });
    }

    let (ctx, name) = (bridge.ctx(), CString::new(name)?);
    let bridge = NonNull::from(bridge).cast();
    let native = Box::into_raw(Box::new(Native { bridge, run })).cast();
    // SAFETY: `enter` and `free` take the box as the type that it is.
    unsafe {
        let (enter, free) = (Some(enter::<F> as _), Some(free::<F> as _));
        let made = qjs::JS_NewCClosure(raw(ctx), enter, name.as_ptr(), free, 0, 0, native);
        adopt(ctx, made)
    }
}

unsafe extern "C" fn enter<'js, F>(
    ctx: *mut qjs::JSContext,
    this: qjs::JSValue,
    count: c_int,
    arguments: *mut qjs::JSValue,
    _magic: c_int,
    native: *mut c_void,
) -> qjs::JSValue
where
    F: Fn(&Invocation<'_, 'js>) -> Result<Reply<'js>>,
{
    // SAFETY: the box lives as long as the function that is being called. The only bridge is in a
    // box of the runtime's, which is dropped once no JavaScript can run any more.
    let (run, bridge) = unsafe {
        let native = &*native.cast::<Native<F>>();
        (&native.run, native.bridge.cast::<Bridge<'js>>().as_ref())
    };
    let invocation = Invocation {
        bridge,
        this,
        arguments,
        count: count as usize,
    };
    match catch_unwind(AssertUnwindSafe(|| run(&invocation))) {
        Ok(Ok(Reply::Nothing)) => return qjs::JS_UNDEFINED,
        Ok(Ok(Reply::Number(number))) => return qjs::JS_NewFloat64(number),
        // SAFETY: it is alive, and the caller takes the new reference.
        Ok(Ok(Reply::Other(value))) => return unsafe { qjs::JS_DupValue(ctx, value.as_raw()) },
        Ok(Err(Error::Exception)) => {}
        Ok(Err(error)) => _ = bridge.throw(&error.to_string()),
        Err(panic) => {
            bridge.panic.set(Some(panic));
            bridge.throw("the game has panicked");
        }
    }
    qjs::JS_EXCEPTION
}

/// A property that natives read and write. It is configurable, so that a script may declare a name
/// of its own that hides it.
pub struct Accessor<'js> {
    pub get: Js<'js>,
    pub set: Option<Js<'js>>,
    pub enumerable: bool,
}

impl<'js> AsProperty<'js, ()> for Accessor<'js> {
    fn config(self, ctx: &Ctx<'js>) -> Result<(PropertyFlags, Js<'js>, Js<'js>, Js<'js>)> {
        let undefined = || Js::new_undefined(ctx.clone());
        let flags = qjs::JS_PROP_HAS_GET
            | qjs::JS_PROP_HAS_SET
            | qjs::JS_PROP_HAS_CONFIGURABLE
            | qjs::JS_PROP_HAS_ENUMERABLE
            | qjs::JS_PROP_CONFIGURABLE
            | (qjs::JS_PROP_ENUMERABLE * u32::from(self.enumerable));
        let set = self.set.unwrap_or_else(undefined);
        Ok((flags as PropertyFlags, undefined(), self.get, set))
    }
}

/// The class of what a script holds of an object. Each instance owns a boxed [`ObjectId`].
#[derive(Clone, Copy)]
pub struct HandleClass(qjs::JSClassID);

impl HandleClass {
    pub fn register(ctx: &Ctx<'_>) -> Result<Self> {
        unsafe extern "C" fn free(_: *mut qjs::JSRuntime, handle: qjs::JSValue) {
            // SAFETY: every instance is given its box as it is made, and is finalised once.
            unsafe {
                let id = qjs::JS_GetAnyOpaque(handle, &mut 0);
                drop(Box::from_raw(id.cast::<ObjectId>()));
            }
        }

        let definition = qjs::JSClassDef {
            class_name: c"Thing".as_ptr(),
            finalizer: Some(free),
            gc_mark: None,
            call: None,
            exotic: null_mut(),
        };
        // SAFETY: the context is locked, and the definition is copied.
        unsafe {
            let runtime = qjs::JS_GetRuntime(raw(ctx));
            let class = qjs::JS_NewClassID(runtime, &mut 0);
            match qjs::JS_NewClass(runtime, class, &definition) {
                0 => Ok(Self(class)),
                _ => Err(Error::Allocation),
            }
        }
    }

    /// It takes no properties, since a handle is kept from one handler to the next.
    pub fn instance<'js>(self, id: ObjectId, prototype: &Object<'js>) -> Result<Js<'js>> {
        let ctx = prototype.ctx();
        // SAFETY: the class is this runtime's, and the new object takes the box.
        unsafe {
            let made = qjs::JS_NewObjectProtoClass(raw(ctx), prototype.as_raw(), self.0);
            let handle = adopt(ctx, made)?;
            qjs::JS_SetOpaque(made, Box::into_raw(Box::new(id)).cast());
            qjs::JS_PreventExtensions(raw(ctx), made);
            Ok(handle)
        }
    }

    /// The object that a value is the handle of, if it is one.
    pub fn id(self, value: &Js<'_>) -> Option<ObjectId> {
        // SAFETY: the reference keeps it alive.
        unsafe { self.id_of(value.as_raw()) }
    }

    unsafe fn id_of(self, value: qjs::JSValue) -> Option<ObjectId> {
        // SAFETY: the caller promises a live value. One of another class gives null.
        unsafe { qjs::JS_GetOpaque(value, self.0).cast::<ObjectId>().as_ref() }.copied()
    }
}

/// Calls `hook(me, seconds)`, and drops what it returns.
pub fn call_hook<'js>(hook: &Js<'js>, me: &Js<'js>, seconds: f64) -> Result<()> {
    let (ctx, mut arguments) = (raw(hook.ctx()), [me.as_raw(), qjs::JS_NewFloat64(seconds)]);
    // SAFETY: the values are alive, and only lent. What is returned is ours to free.
    unsafe {
        let arguments = arguments.as_mut_ptr();
        let returned = qjs::JS_Call(ctx, hook.as_raw(), qjs::JS_UNDEFINED, 2, arguments);
        if qjs::JS_IsException(returned) {
            return Err(Error::Exception);
        }
        qjs::JS_FreeValue(ctx, returned);
    }
    Ok(())
}

pub fn freeze(object: &Js<'_>) -> Result<()> {
    // SAFETY: it is alive, and only lent.
    match unsafe { qjs::JS_FreezeObject(raw(object.ctx()), object.as_raw()) } {
        ..0 => Err(Error::Exception),
        _ => Ok(()),
    }
}

fn raw(ctx: &Ctx<'_>) -> *mut qjs::JSContext {
    ctx.as_raw().as_ptr()
}

/// Takes over the reference that a function of QuickJS's has returned.
unsafe fn adopt<'js>(ctx: &Ctx<'js>, value: qjs::JSValue) -> Result<Js<'js>> {
    // SAFETY: the caller promises that it is a new reference, of this context.
    unsafe {
        match qjs::JS_IsException(value) {
            true => Err(Error::Exception),
            false => Ok(Js::from_raw(ctx.clone(), value)),
        }
    }
}
