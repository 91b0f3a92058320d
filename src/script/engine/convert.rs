//! Between JavaScript's values and plain data.

use rquickjs::object::Property;
use rquickjs::{Array, Class, IntoJs, Object, Result, Type, Value as Js};

use super::bridge::{Bridge, Handle};
use crate::game::Name;
use crate::script::limits;
use crate::script::value::{HANDLE_KEY, Value};

impl<'js> Bridge<'js> {
    /// A copy of a field is `frozen`, so that a change to it is not lost in silence.
    pub fn to_js(&self, value: &Value, frozen: bool) -> Result<Js<'js>> {
        let ctx = self.ctx();
        self.charge(1)?;
        let made = match value {
            Value::Null => return Ok(Js::new_null(ctx.clone())),
            Value::Bool(value) => return Ok(Js::new_bool(ctx.clone(), *value)),
            Value::Number(number) => return Ok(self.number(*number)),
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
                    // Defined, since setting `__proto__` or `constructor` would do something else.
                    let value = Property::from(self.to_js(value, frozen)?);
                    object.prop(key.as_str(), value.writable().enumerable().configurable())?;
                }
                object.into_value()
            }
        };
        if frozen {
            self.freeze.call((made,))
        } else {
            Ok(made)
        }
    }

    /// QuickJS indexes arrays faster with what it holds as integers.
    pub fn number(&self, number: f64) -> Js<'js> {
        match f64::from(number as i32).to_bits() == number.to_bits() {
            true => Js::new_int(self.ctx().clone(), number as i32),
            false => Js::new_float(self.ctx().clone(), number),
        }
    }

    /// An error calls the value `name`. It may weigh at most `limit`.
    pub fn to_value(&self, value: &Js<'js>, name: &str, limit: usize) -> Result<Value> {
        let mut reader = Reader {
            bridge: self,
            name,
            limit,
            weight: 0,
        };
        let read = reader.read(value, 0);
        self.charge(reader.weight)?;
        read
    }
}

struct Reader<'a, 'js> {
    bridge: &'a Bridge<'js>,
    name: &'a str,
    limit: usize,
    weight: usize,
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
        match (value.type_of(), value.as_object()) {
            (Type::Array, Some(array)) => {
                let items = 0..array.get::<_, f64>(rquickjs::atom::PredefinedAtom::Length)? as u32;
                items
                    .map(|index| self.read(&array.get(index)?, depth + 1))
                    .collect()
            }
            (Type::Object, Some(object)) => self.object(object, depth),
            (Type::Function | Type::Constructor, _) => self.refuse("cannot hold a function"),
            _ => self.not_plain(),
        }
    }

    fn object(&mut self, object: &Object<'js>, depth: usize) -> Result<Value> {
        if let Some(handle) = Class::<Handle>::from_object(object) {
            return Ok(handle.borrow().0.into());
        }
        let prototype = object.get_prototype();
        if prototype.is_some() && prototype != self.bridge.plain {
            return self.not_plain();
        }
        let mut entries = Vec::new();
        for entry in object.props::<rquickjs::String<'js>, Js<'js>>() {
            let (key, value) = entry?;
            let key = self.text(key)?;
            if key == HANDLE_KEY {
                return self.refuse(&format!("cannot have the key {HANDLE_KEY:?}"));
            }
            if !value.is_undefined() {
                entries.push((key, self.read(&value, depth + 1)?));
            }
        }
        Ok(Value::Map(entries.into()))
    }

    fn text(&mut self, text: rquickjs::String<'js>) -> Result<Name> {
        let text = text.to_string_lossy()?;
        self.weigh(text.len() / 16)?;
        Ok(text.into())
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
