//! Plain data on its way between JavaScript and the state.

use std::fmt;
use std::sync::Arc;

use glam::Vec2;
use serde::de::{self, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::mismatch;
use crate::color::Color;
use crate::game::data::{Packed, decode, encode};
use crate::game::{GameError, Name, ObjectId};
use crate::wording::unknown;

/// The one key of the map that a stored handle is.
pub const HANDLE_KEY: &str = "$object";

/// The error is the message of the exception that the script gets.
pub type Answer<T = Value> = Result<T, String>;

/// What JSON can hold, and also every number, and handles to objects.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(Name),
    Object(ObjectId),
    List(Arc<[Value]>),
    /// In the order in which JavaScript gives the keys.
    Map(Arc<[(Name, Value)]>),
}

/// Equal values are stored alike: a NaN equals itself, and 0 is not -0.
impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Null, Self::Null) => true,
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Number(a), Self::Number(b)) => a.to_bits() == b.to_bits(),
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::Object(a), Self::Object(b)) => a == b,
            (Self::List(a), Self::List(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Map(a), Self::Map(b)) => Arc::ptr_eq(a, b) || a == b,
            _ => false,
        }
    }
}

impl Value {
    pub fn map<const N: usize>(entries: [(&'static str, Self); N]) -> Self {
        Self::Map(
            entries
                .map(|(key, value)| (Name::new_static(key), value))
                .into(),
        )
    }

    /// A Rust value, in the form in which it is stored.
    pub fn of(value: &impl Serialize) -> Answer {
        encode(value)
            .and_then(|bytes| decode(&bytes))
            .map_err(cause_of)
    }

    pub fn of_packed(packed: Result<Packed, GameError>) -> Answer {
        packed.and_then(|packed| packed.unpack()).map_err(cause_of)
    }

    pub fn typed<T: DeserializeOwned>(&self) -> Answer<T> {
        self.read_with(decode)
    }

    /// As the game's type of this name, which `unpack` reads and `pack` writes.
    pub fn unpacked<T>(
        &self,
        name: &str,
        unpack: impl Fn(Packed) -> Result<T, GameError>,
        pack: fn(&T) -> Result<Packed, GameError>,
    ) -> Answer<T> {
        let read = || {
            let typed =
                self.read_with(|bytes| unpack(Packed(name.into(), bytes.to_vec().into())))?;
            // A type with defaults passes over a key that it does not know.
            mismatch::misspelt_key(self, &Self::of_packed(pack(&typed))?).map_or(Ok(typed), Err)
        };
        read().map_err(|cause| format!("in {name:?}: {cause}"))
    }

    fn read_with<T>(&self, read: impl Fn(&[u8]) -> Result<T, GameError>) -> Answer<T> {
        let bare = self.with_bare_ids();
        let bytes = encode(&bare).map_err(cause_of)?;
        read(&bytes).map_err(|_| mismatch::explain(&bare, &bytes, &|bytes| read(bytes).err()))
    }

    /// Rust's types store an [`ObjectId`] as a number.
    fn with_bare_ids(&self) -> Self {
        match self {
            Self::Object(id) => Self::Number(id.0 as f64),
            Self::List(items) => items.iter().map(Self::with_bare_ids).collect(),
            Self::Map(entries) => {
                let bare = |(key, value): &(Name, Self)| (key.clone(), value.with_bare_ids());
                Self::Map(entries.iter().map(bare).collect())
            }
            other => other.clone(),
        }
    }

    /// See [`super::limits::WEIGHT`].
    pub fn weight(&self) -> usize {
        1 + match self {
            Self::Text(text) => text.len() / 16,
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Map(entries) => {
                let weight = |(key, value): &(Name, Self)| key.len() / 16 + value.weight();
                entries.iter().map(weight).sum()
            }
            _ => 0,
        }
    }

    pub fn within(&self, limit: usize) -> Answer<&Self> {
        if self.weight() > limit {
            return Err(format!("it is too large: at most {limit} values fit"));
        }
        Ok(self)
    }

    /// A map's entry, or else null.
    pub fn get(&self, key: &str) -> &Self {
        let entries = self.entries().unwrap_or_default();
        let entry = entries.iter().find(|(own, _)| own == key);
        entry.map_or(&Self::Null, |(_, value)| value)
    }

    /// Reads it, unless it is null.
    pub fn optional<'a, T>(&'a self, read: fn(&'a Self) -> Answer<T>) -> Answer<Option<T>> {
        match self {
            Self::Null => Ok(None),
            _ => read(self).map(Some),
        }
    }

    pub fn boolean(&self) -> Answer<bool> {
        match self {
            Self::Bool(value) => Ok(*value),
            _ => Err(self.instead_of("true or false")),
        }
    }

    #[inline]
    pub fn number(&self) -> Answer<f32> {
        match self {
            Self::Number(number) if (*number as f32).is_finite() => Ok(*number as f32),
            _ => Err(self.instead_of("a number")),
        }
    }

    pub fn text(&self) -> Answer<&Name> {
        match self {
            Self::Text(text) => Ok(text),
            _ => Err(self.instead_of("a string")),
        }
    }

    pub fn color(&self) -> Answer<Color> {
        self.text()?
            .parse::<Color>()
            .map_err(|error| error.to_string())
    }

    #[inline]
    pub fn object(&self) -> Answer<ObjectId> {
        match self {
            Self::Object(id) => Ok(*id),
            Self::Number(id) if *id >= 0.0 && id.fract() == 0.0 => Ok(ObjectId(*id as u64)),
            _ => Err(self.instead_of("one of the game's objects")),
        }
    }

    pub fn pair(&self) -> Answer<Vec2> {
        match self {
            Self::List(items) if items.len() == 2 => {
                Ok(Vec2::new(items[0].number()?, items[1].number()?))
            }
            Self::Map(_) => Ok(Vec2::new(self.get("x").number()?, self.get("y").number()?)),
            _ => Err(self.instead_of("[x, y] or {x, y}")),
        }
    }

    pub fn list(&self) -> Answer<&[Self]> {
        match self {
            Self::List(items) => Ok(items),
            _ => Err(self.instead_of("an array")),
        }
    }

    /// Null has none.
    pub fn entries(&self) -> Answer<&[(Name, Self)]> {
        match self {
            Self::Map(entries) => Ok(entries),
            Self::Null => Ok(&[]),
            _ => Err(self.instead_of("{...}")),
        }
    }

    /// Refuses a map with any other key, which is most likely misspelt.
    pub fn with_only(&self, keys: &[&str]) -> Answer<&Self> {
        match self
            .entries()?
            .iter()
            .find(|(key, _)| !keys.contains(&key.as_str()))
        {
            Some((key, _)) => Err(unknown("key", key, keys.iter().copied())),
            None => Ok(self),
        }
    }

    /// Says that it is not what is `wanted`.
    pub fn instead_of(&self, wanted: &str) -> String {
        let found = match self {
            Self::Null => "nothing".into(),
            Self::Bool(value) => value.to_string(),
            Self::Number(number) => format!("{number:?}").trim_end_matches(".0").into(),
            Self::Text(text) => format!("{:?}", text.chars().take(32).collect::<String>()),
            Self::Object(_) => "one of the game's objects".into(),
            Self::List(items) => format!("an array of {}", items.len()),
            Self::Map(_) => "{...}".into(),
        };
        format!("expected {wanted}, but got {found}")
    }
}

/// What is wrong, without the words about a damaged state.
pub fn cause_of(error: GameError) -> String {
    match error {
        GameError::Damaged(cause) => cause,
        other => other.to_string(),
    }
}

macro_rules! conversions {
    ($($kind:ty: $from:ident => $value:expr;)*) => {$(
        impl From<$kind> for Value {
            fn from($from: $kind) -> Self {
                $value
            }
        }
    )*};
}

conversions! {
    (): _nothing => Self::Null;
    bool: value => Self::Bool(value);
    // Processors differ in the bits of a NaN, and those would reach the hash.
    f64: number => Self::Number(if number.is_nan() { f64::NAN } else { number });
    f32: number => f64::from(number).into();
    i32: number => Self::Number(number.into());
    u16: number => Self::Number(number.into());
    &str: text => Self::Text(text.into());
    Name: text => Self::Text(text);
    Color: color => Self::Text(smol_str::format_smolstr!("{color}"));
    ObjectId: id => Self::Object(id);
    Vec2: pair => Self::map([("x", pair.x.into()), ("y", pair.y.into())]);
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

impl<T: Into<Value>> FromIterator<T> for Value {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            // Whole numbers are shorter, and only they can be read as Rust's integers.
            Self::Number(number) if (*number as i64 as f64).to_bits() == number.to_bits() => {
                serializer.serialize_i64(*number as i64)
            }
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Object(id) => serializer.collect_map([(HANDLE_KEY, id)]),
            Self::List(items) => serializer.collect_seq(items.iter()),
            Self::Map(entries) => {
                serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
            }
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Reader)
    }
}

struct Reader;

macro_rules! visit {
    ($($method:ident($($from:ident: $kind:ty)?) => $value:expr;)*) => {$(
        fn $method<E: de::Error>(self $(, $from: $kind)?) -> Result<Value, E> {
            Ok($value)
        }
    )*};
}

impl<'de> Visitor<'de> for Reader {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("plain data")
    }

    visit! {
        visit_unit() => Value::Null;
        visit_bool(value: bool) => value.into();
        visit_i64(number: i64) => Value::Number(number as f64);
        visit_u64(number: u64) => Value::Number(number as f64);
        visit_f64(number: f64) => number.into();
        visit_str(text: &str) => text.into();
        visit_bytes(bytes: &[u8]) => bytes.iter().copied().map(u16::from).collect();
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element::<Value>().transpose()).collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let mut entries = Vec::new();
        while let Some((key, value)) = map.next_entry::<Value, Value>()? {
            let key = match key {
                Value::Number(number) => number.to_string().into(),
                other => other.text().map_err(de::Error::custom)?.clone(),
            };
            entries.push((key, value));
        }
        match &*entries {
            [(key, id)] if key == HANDLE_KEY => {
                id.object().map(Value::Object).map_err(de::Error::custom)
            }
            _ => Ok(Value::Map(entries.into())),
        }
    }
}
