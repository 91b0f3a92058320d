//! Between JavaScript's values and plain data.

use rquickjs::atom::PredefinedAtom;
use rquickjs::object::Property;
use rquickjs::{Array, Atom, IntoJs, Object, Result, Value as Js};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bridge::Bridge;
use super::ffi;
use crate::game::Name;
use crate::script::limits;
use crate::script::value::{HANDLE_KEY, Value};

/// By their keys, entries of a `state` that need not be read, each with its weight.
pub type Untouched = FxHashMap<Name, (Value, usize)>;

/// Setting `__proto__` or `constructor` would do something else.
pub fn define<'js>(object: &Object<'js>, key: &str, value: Js<'js>) -> Result<()> {
    object.prop(
        key,
        Property::from(value).writable().enumerable().configurable(),
    )
}

impl<'js> Bridge<'js> {
    /// A copy of a field is `frozen`, so that a change to it is not lost in silence.
    pub fn to_js(&self, value: &Value, frozen: bool) -> Result<Js<'js>> {
        let ctx = self.ctx();
        self.charge(1)?;
        let made = match value {
            Value::Null => return Ok(Js::new_null(ctx.clone())),
            Value::Bool(value) => return Ok(Js::new_bool(ctx.clone(), *value)),
            Value::Number(number) => return Ok(Js::new_number(ctx.clone(), *number)),
            Value::Text(text) => {
                self.charge(text.len() / 16)?;
                return text.as_str().into_js(ctx);
            }
            Value::Object(id) => return self.handle(*id),
            Value::List(items) => {
                let array = Array::new(ctx.clone())?;
                for (index, item) in items.iter().enumerate() {
                    array.set(index, self.to_js(item, frozen)?)?;
                }
                array.into_value()
            }
            Value::Map(entries) => {
                let object = Object::new(ctx.clone())?;
                for (key, value) in entries.iter() {
                    define(&object, key, self.to_js(value, frozen)?)?;
                }
                object.into_value()
            }
        };
        if frozen {
            ffi::freeze(&made)?;
        }
        Ok(made)
    }

    /// An error calls the value `name`. It may weigh at most `limit`.
    pub fn to_value(&self, value: &Js<'js>, name: &str, limit: usize) -> Result<Value> {
        self.read(value, name, limit, &Untouched::default())
    }

    /// A script's `state`.
    pub fn to_state(&self, state: &Js<'js>, untouched: &Untouched) -> Result<Value> {
        self.read(state, "`state`", limits::WEIGHT, untouched)
    }

    fn read(
        &self,
        value: &Js<'js>,
        name: &str,
        limit: usize,
        untouched: &Untouched,
    ) -> Result<Value> {
        let mut reader = Reader {
            bridge: self,
            name,
            limit,
            untouched,
            weight: 0,
            spared: 0,
        };
        let read = reader.read(value, 0);
        self.charge(reader.weight - reader.spared)?;
        read
    }
}

struct Reader<'a, 'js> {
    bridge: &'a Bridge<'js>,
    name: &'a str,
    limit: usize,
    untouched: &'a Untouched,
    weight: usize,
    /// How much of the weight was not read.
    spared: usize,
}

impl<'js> Reader<'_, 'js> {
    fn read(&mut self, value: &Js<'js>, depth: usize) -> Result<Value> {
        self.weigh(1)?;
        if let Some(number) = value.as_number() {
            return Ok(number.into());
        }
        if let Some(text) = value.as_string() {
            return self.text(text.clone()).map(Value::Text);
        }
        if value.is_null() || value.is_undefined() {
            return Ok(Value::Null);
        }
        if let Some(value) = value.as_bool() {
            return Ok(value.into());
        }
        if depth > limits::NESTING {
            return self.refuse(&format!(
                "holds itself, or nests over {} deep",
                limits::NESTING
            ));
        }
        match value.as_object() {
            Some(array) if value.is_array() => {
                let length = array.get::<_, f64>(PredefinedAtom::Length)? as u32;
                let mut items = Vec::with_capacity(self.limit.min(length as usize));
                for index in 0..length {
                    items.push(self.read(&array.get(index)?, depth + 1)?);
                }
                Ok(Value::List(items.into()))
            }
            Some(_) if value.is_function() => self.refuse("cannot hold a function"),
            Some(object) => self.object(object, depth),
            None => self.not_plain(),
        }
    }

    fn object(&mut self, object: &Object<'js>, depth: usize) -> Result<Value> {
        if let Some(id) = self.bridge.class.id(object) {
            return Ok(id.into());
        }
        let prototype = object.get_prototype();
        if prototype.is_some() && prototype != self.bridge.plain {
            return self.not_plain();
        }
        let mut entries = SmallVec::<[_; 4]>::new();
        for atom in object.keys::<Atom<'js>>() {
            let atom = atom?;
            let key = self.text(atom.to_js_string()?)?;
            if key == HANDLE_KEY {
                return self.refuse(&format!("cannot have the key {HANDLE_KEY:?}"));
            }
            if let Some((value, weight)) = self.untouched.get(&key).filter(|_| depth == 0) {
                self.spared += weight;
                self.weigh(*weight)?;
                entries.push((key, value.clone()));
                continue;
            }
            let value: Js<'js> = object.get(atom)?;
            if !value.is_undefined() {
                entries.push((key, self.read(&value, depth + 1)?));
            }
        }
        Ok(Value::Map(entries.into_iter().collect()))
    }

    fn text(&mut self, text: rquickjs::String<'js>) -> Result<Name> {
        let text = text.to_cstring()?;
        self.weigh(text.len() / 16)?;
        Ok(Name::new(String::from_utf8_lossy(text.as_bytes())))
    }

    fn weigh(&mut self, weight: usize) -> Result<()> {
        self.weight += weight;
        if self.weight > self.limit {
            return self.refuse(&format!("is too large: at most {} values fit", self.limit));
        }
        Ok(())
    }

    fn not_plain<T>(&self) -> Result<T> {
        self.refuse(
            "can hold only numbers, strings, booleans, null, arrays, plain objects \
             and the game's objects",
        )
    }

    fn refuse<T>(&self, fault: &str) -> Result<T> {
        Err(self.bridge.throw(&format!("{} {fault}", self.name)))
    }
}
