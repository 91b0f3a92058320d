//! Values that can be written in two ways.
//!
//! serde's untagged enums would lose the place and cause of an error, and recurse without limit.

use std::fmt;
use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, MapAccess, SeqAccess, Visitor};

use super::values::{either, schema};

/// A `P` if it is written as a string or number, and an `R` if as an array or object.
#[derive(Clone, Debug)]
pub(super) enum Choice<P, R> {
    Plain(P),
    Rich(R),
}

struct Read<T>(PhantomData<T>);

impl<'de, P: Deserialize<'de>, R: Deserialize<'de>> Deserialize<'de> for Choice<P, R> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Read::<Self>(PhantomData))
    }
}

impl<'de, P: Deserialize<'de>, R: Deserialize<'de>> Visitor<'de> for Read<Choice<P, R>> {
    type Value = Choice<P, R>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, number, array or object")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        P::deserialize(text.into_deserializer()).map(Choice::Plain)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        P::deserialize(value.into_deserializer()).map(Choice::Plain)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        P::deserialize(value.into_deserializer()).map(Choice::Plain)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        P::deserialize(value.into_deserializer()).map(Choice::Plain)
    }

    // Neither form takes these two, and the plain one says best what it wants instead.
    fn visit_unit<E: de::Error>(self) -> Result<Self::Value, E> {
        P::deserialize(().into_deserializer()).map(Choice::Plain)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Self::Value, E> {
        P::deserialize(value.into_deserializer()).map(Choice::Plain)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        R::deserialize(SeqAccessDeserializer::new(items)).map(Choice::Rich)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        R::deserialize(MapAccessDeserializer::new(entries)).map(Choice::Rich)
    }
}

schema!([P: JsonSchema, R: JsonSchema] Choice<P, R>, |generator| {
    let rich = generator.subschema_for::<R>();
    either::<P>(generator, rich)
});

/// An object, or an array of them.
#[derive(Clone, Debug)]
pub(super) struct OneOrMany<T>(pub Vec<T>);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Read::<Self>(PhantomData))
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Read<OneOrMany<T>> {
    type Value = OneOrMany<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object, or an array of them")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(OneOrMany)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(entries)).map(|one| OneOrMany(vec![one]))
    }
}

schema!([T: JsonSchema] OneOrMany<T>, |generator| {
    generator.subschema_for::<Choice<T, Vec<T>>>()
});

/// A number, or a word that stands in for one.
#[derive(Clone, Debug)]
pub(super) enum NumberOr<N, W> {
    Number(N),
    Word(W),
}

impl<'de, N: Deserialize<'de>, W: Deserialize<'de>> Deserialize<'de> for NumberOr<N, W> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Read::<Self>(PhantomData))
    }
}

impl<'de, N: Deserialize<'de>, W: Deserialize<'de>> Visitor<'de> for Read<NumberOr<N, W>> {
    type Value = NumberOr<N, W>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        W::deserialize(text.into_deserializer()).map(NumberOr::Word)
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<Self::Value, E> {
        N::deserialize(value.into_deserializer()).map(NumberOr::Number)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<Self::Value, E> {
        self.visit_f64(value as f64)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        self.visit_f64(value as f64)
    }
}

schema!([N: JsonSchema, W: JsonSchema] NumberOr<N, W>, |generator| {
    generator.subschema_for::<Choice<N, W>>()
});

/// Reads `$type` as `$written`, which `$convert` checks and converts, and gives it that schema.
macro_rules! written_as {
    ($type:ty, $written:ty, $convert:expr) => {
        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                let convert: fn($written) -> Result<Self, String> = $convert;
                convert(serde::Deserialize::deserialize(input)?).map_err(serde::de::Error::custom)
            }
        }

        $crate::ui::file::values::schema!([] $type, |generator| {
            generator.subschema_for::<$written>()
        });
    };
}
pub(super) use written_as;
