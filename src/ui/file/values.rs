//! The plain values of keys. Each checks itself as it is read, and describes itself for the schema.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;
use std::time::Duration;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use crate::limits::{MAX_COORDINATE, MAX_FONT_SIZE, MAX_SCALE, MAX_SIDE, MAX_TEXT_BYTES};

/// Implements [`JsonSchema`] with a schema that is written where it is used.
macro_rules! schema {
    ([$($generics:tt)*] $type:ty, |$generator:pat_param| $schema:expr) => {
        impl<$($generics)*> schemars::JsonSchema for $type {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> std::borrow::Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                $schema
            }
        }
    };
}
pub(super) use schema;

/// Declares an enum whose values are written as words, in any letter case. With `for`, it converts
/// to the enum of the same variants there.
macro_rules! words {
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident($thing:literal) for $target:ty {
            $($variant:ident = $word:literal,)*
        }
    ) => {
        words! { $(#[$meta])* $visibility enum $name($thing) { $($variant = $word,)* } }

        impl From<$name> for $target {
            fn from(word: $name) -> Self {
                match word {
                    $($name::$variant => Self::$variant,)*
                }
            }
        }
    };
    (
        $(#[$meta:meta])*
        $visibility:vis enum $name:ident($thing:literal) { $($variant:ident = $word:literal,)* }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $name {
            $($variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                [$($word,)*][self as usize]
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                use $crate::{json::unknown, ui::file::values::Word};
                let Word(word) = Word::deserialize(input)?;
                let found = Self::ALL.iter().find(|own| own.name().eq_ignore_ascii_case(&word));
                found.copied().ok_or_else(|| {
                    serde::de::Error::custom(unknown($thing, &word, [$($word,)*]))
                })
            }
        }

        $crate::ui::file::values::schema!([] $name, |_| {
            schemars::json_schema!({"enum": [$($word,)*]})
        });
    };
}
pub(super) use words;

/// A string, borrowed from the text unless it has escapes.
pub(super) struct Word<'a>(pub Cow<'a, str>);

impl<'de> Deserialize<'de> for Word<'de> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Read;
        impl<'de> Visitor<'de> for Read {
            type Value = Word<'de>;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a string in quotes")
            }

            fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Self::Value, E> {
                Ok(Word(text.into()))
            }

            fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
                Ok(Word(text.to_owned().into()))
            }
        }
        input.deserialize_str(Read)
    }
}

/// A string within the limit for text.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Str(pub Arc<str>);

impl<'de> Deserialize<'de> for Str {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match Word::deserialize(input)?.0 {
            text if text.len() <= MAX_TEXT_BYTES => Ok(Self(text.into())),
            text => Err(de::Error::custom(format!(
                "the text has {} bytes, and the limit is {MAX_TEXT_BYTES}",
                text.len()
            ))),
        }
    }
}
schema!([] Str, |_| json_schema!({"type": "string"}));

/// A number from `MIN` to `MAX`, which must be whole if `WHOLE`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Number<const MIN: i32, const MAX: i32, const WHOLE: bool = false>(pub f64);

pub(super) type Whole<const MIN: i32, const MAX: i32> = Number<MIN, MAX, true>;
pub(super) type Coordinate = Number<{ -MAX_COORDINATE }, MAX_COORDINATE>;
pub(super) type Length = Number<0, MAX_COORDINATE>;
pub(super) type Pixels = Whole<0, MAX_COORDINATE>;
pub(super) type Side = Whole<1, { MAX_SIDE as i32 }>;
pub(super) type Fraction = Number<0, 1>;
pub(super) type Factor = Number<{ -MAX_SCALE as i32 }, { MAX_SCALE as i32 }>;
pub(super) type FontSize = Number<0, { MAX_FONT_SIZE as i32 }>;
pub(super) type Seconds = Number<0, 1_000_000>;
pub(super) type Point = Array<Coordinate, 2>;

impl<const MIN: i32, const MAX: i32, const WHOLE: bool> Number<MIN, MAX, WHOLE> {
    pub fn get(self) -> f32 {
        self.0 as f32
    }
}

impl Seconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs_f64(self.0)
    }
}

impl<'de, const MIN: i32, const MAX: i32, const WHOLE: bool> Deserialize<'de>
    for Number<MIN, MAX, WHOLE>
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_f64(Self::default())
    }
}

impl<const MIN: i32, const MAX: i32, const WHOLE: bool> Visitor<'_> for Number<MIN, MAX, WHOLE> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = if WHOLE { "whole " } else { "" };
        write!(f, "a {whole}number from {MIN} to {MAX}")
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self, E> {
        if (MIN.into()..=MAX.into()).contains(&value) && !(WHOLE && value.fract() != 0.0) {
            return Ok(Self(value));
        }
        let (spelt, expected): (_, &dyn de::Expected) = (format!("{value:?}"), &self);
        let spelt = spelt.trim_end_matches(".0");
        Err(E::custom(format!("{spelt} is not {expected}")))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self, E> {
        self.visit_f64(value as f64)
    }
}

schema!([const MIN: i32, const MAX: i32, const WHOLE: bool] Number<MIN, MAX, WHOLE>, |_| {
    json_schema!({"type": if WHOLE { "integer" } else { "number" }, "minimum": MIN, "maximum": MAX})
});

/// Exactly `N` values. If `SPREAD`, one number on its own stands for all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Array<T, const N: usize, const SPREAD: bool = false>(pub [T; N]);

impl<const MIN: i32, const MAX: i32, const WHOLE: bool, const N: usize, const SPREAD: bool>
    Array<Number<MIN, MAX, WHOLE>, N, SPREAD>
{
    pub fn get(self) -> [f32; N] {
        self.0.map(Number::get)
    }
}

impl<'de, T, const N: usize, const SPREAD: bool> Deserialize<'de> for Array<T, N, SPREAD>
where
    T: Deserialize<'de> + Copy + Default,
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let read = ReadArray(PhantomData);
        if SPREAD {
            input.deserialize_any(read)
        } else {
            input.deserialize_seq(read)
        }
    }
}

struct ReadArray<T, const N: usize, const SPREAD: bool>(PhantomData<T>);

impl<'de, T, const N: usize, const SPREAD: bool> Visitor<'de> for ReadArray<T, N, SPREAD>
where
    T: Deserialize<'de> + Copy + Default,
{
    type Value = Array<T, N, SPREAD>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let single = if SPREAD { "a number, or " } else { "" };
        write!(f, "{single}an array of {N} values")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let (mut values, mut count) = ([T::default(); N], 0);
        while let Some(value) = items.next_element()? {
            values[count.min(N - 1)] = value;
            count += 1;
        }
        if count == N {
            return Ok(Array(values));
        }
        let cause = format!("this needs {N} values, not {count}");
        Err(de::Error::custom(cause))
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        T::deserialize(value.into_deserializer()).map(|value| Array([value; N]))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        self.visit_f64(value as f64)
    }
}

schema!([T: JsonSchema, const N: usize, const SPREAD: bool] Array<T, N, SPREAD>, |generator| {
    let array = generator.subschema_for::<T>();
    let array = json_schema!({"type": "array", "items": array, "minItems": N, "maxItems": N});
    if SPREAD { either::<T>(generator, array) } else { array }
});

/// The schema of what is a `T`, or else fits `other`.
pub(super) fn either<T: JsonSchema>(generator: &mut SchemaGenerator, other: Schema) -> Schema {
    json_schema!({"anyOf": [generator.subschema_for::<T>(), other]})
}

/// A colour in any form that [`crate::Color`] parses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Color(pub crate::Color);

impl<'de> Deserialize<'de> for Color {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Word(text) = Word::deserialize(input)?;
        text.parse().map(Self).map_err(de::Error::custom)
    }
}
schema!([] Color, |_| json_schema!({"type": "string", "format": "color"}));
