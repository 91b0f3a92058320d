//! The custom properties of maps, layers, tiles and objects.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::color::Color;

/// The value of one custom property.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// An `int`, or an enum stored as a number.
    Int(i32),
    /// A `float`.
    Float(f32),
    /// A `string`, or an enum stored as text.
    Text(String),
    /// A `color`. One that is not set is transparent.
    Color(Color),
    /// A `file`, as it is written: relative to the file that holds the property.
    File(String),
    /// The [`id`](super::Object::id) of an object, or 0 for none.
    Object(u32),
    /// A `list`.
    List(Vec<Value>),
    /// The name of a custom class, and those of its members that are set.
    Class(String, Properties),
}

/// Custom properties by name. A tile object also has those of its tile, unless it sets them itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Properties {
    own: Arc<BTreeMap<String, Value>>,
    inherited: Arc<BTreeMap<String, Value>>,
}

impl Properties {
    /// The property of this name.
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.own.get(name).or_else(|| self.inherited.get(name))
    }

    /// The property, if it is a `bool`.
    pub fn bool(&self, name: &str) -> Option<bool> {
        match self.get(name)? {
            Value::Bool(value) => Some(*value),
            _ => None,
        }
    }

    /// The property, if it is an `int` or a `float`.
    pub fn number(&self, name: &str) -> Option<f64> {
        match self.get(name)? {
            Value::Int(value) => Some((*value).into()),
            Value::Float(value) => Some((*value).into()),
            _ => None,
        }
    }

    /// The property, if it is a `string` or a `file`.
    pub fn text(&self, name: &str) -> Option<&str> {
        match self.get(name)? {
            Value::Text(value) | Value::File(value) => Some(value),
            _ => None,
        }
    }

    /// The property, if it is a `color`.
    pub fn color(&self, name: &str) -> Option<Color> {
        match self.get(name)? {
            Value::Color(value) => Some(*value),
            _ => None,
        }
    }

    /// Every property: its own in the order of their names, then the inherited ones.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        let inherited = self.inherited.iter();
        let inherited = inherited.filter(|(name, _)| !self.own.contains_key(*name));
        let all = self.own.iter().chain(inherited);
        all.map(|(name, value)| (name.as_str(), value))
    }

    pub(super) fn inheriting(self, tile: &Self) -> Self {
        Self {
            inherited: tile.own.clone(),
            ..self
        }
    }
}

impl FromIterator<(String, Value)> for Properties {
    fn from_iter<I: IntoIterator<Item = (String, Value)>>(properties: I) -> Self {
        Self {
            own: Arc::new(properties.into_iter().collect()),
            inherited: Arc::default(),
        }
    }
}
