//! A limit on the memory that reading a value may take.
//!
//! One byte can stand for an item of any size, so a limit on bytes is none on memory. Serde knows the
//! size of each item's type, though, and a [`Metered`] reader pays for a list before it is read.

use std::cell::Cell;
use std::fmt;

use serde::de::{
    DeserializeSeed, Deserializer, EnumAccess, Error, MapAccess, SeqAccess, VariantAccess, Visitor,
};

use super::GameError;
use crate::limits::{MAX_OBJECTS, MAX_STATE_MEMORY};

/// About what the allocator keeps beside a block.
const BLOCK: usize = 16;

/// A `BTreeMap` makes room for this many entries at a time, and may leave half of it unused.
const NODE_ENTRIES: usize = 11;

/// What one byte may become in a type that takes any value, as a script's does.
const ANY_VALUE: usize = 32;

/// How deep options, variants and wrappers may nest. The format counts only lists and maps.
const MAX_WRAPPING: u8 = 128;

/// The bytes of memory that may still be taken, unless more has been asked for.
pub(crate) struct Allowance(Cell<Option<usize>>);

impl Default for Allowance {
    fn default() -> Self {
        Self::new(MAX_STATE_MEMORY)
    }
}

impl Allowance {
    pub fn new(bytes: usize) -> Self {
        Self(Cell::new(Some(bytes)))
    }

    pub fn left(&self) -> Result<usize, GameError> {
        self.0.get().ok_or_else(|| {
            let most = MAX_STATE_MEMORY >> 20;
            GameError::Limit(format!(
                "what is read may take at most {most} MiB of memory"
            ))
        })
    }

    pub fn spend(&self, bytes: usize) -> Result<(), GameError> {
        self.0.update(|left| left?.checked_sub(bytes));
        self.left().map(drop)
    }

    /// Has a reader pay for all that it gives.
    pub fn meter<'a, D>(&'a self, reader: D) -> Metered<'a, D> {
        let meter = Meter {
            allowance: self,
            room: 0,
            wrapping: 0,
            items: Items::Inline,
        };
        meter.on(reader)
    }
}

/// Where the items of a list or a map go.
#[derive(Clone, Copy, PartialEq)]
enum Items {
    /// They are the fields of something that has been paid for.
    Inline,
    Collection,
    /// Into a type that takes any value.
    Any,
}

#[derive(Clone, Copy)]
struct Meter<'a> {
    allowance: &'a Allowance,
    /// The size of the place that the value goes to. A larger one must be in a box.
    room: usize,
    wrapping: u8,
    items: Items,
}

impl<'a> Meter<'a> {
    fn on<T>(self, inner: T) -> Metered<'a, T> {
        Metered { inner, meter: self }
    }

    /// Pays for one block.
    fn pay<E: Error>(self, count: usize, size: usize) -> Result<(), E> {
        let bytes = count.saturating_mul(size).saturating_add(BLOCK);
        self.allowance.spend(bytes).map_err(E::custom)
    }

    fn visitor<'de, V: Visitor<'de>, E: Error>(
        self,
        visitor: V,
        items: Items,
    ) -> Result<Metered<'a, V>, E> {
        let room = size_of::<V::Value>();
        if room > self.room {
            self.pay(1, room)?;
        }
        Ok(Self {
            room,
            items,
            ..self
        }
        .on(visitor))
    }

    fn seed<'de, S: DeserializeSeed<'de>>(self, seed: S) -> Metered<'a, S> {
        let room = size_of::<S::Value>();
        Self { room, ..self }.on(seed)
    }

    fn deeper<E: Error>(self) -> Result<Self, E> {
        match self.wrapping + 1 {
            MAX_WRAPPING => Err(E::custom("it nests too deep")),
            wrapping => Ok(Self { wrapping, ..self }),
        }
    }
}

/// A reader, or one of the parts that serde hands between a reader and a type.
pub(crate) struct Metered<'a, T> {
    inner: T,
    meter: Meter<'a>,
}

macro_rules! free {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
            self.inner.$method(visitor)
        }
    )*};
}

macro_rules! metered {
    ($($items:ident: $method:ident($($name:ident: $kind:ty),*);)*) => {$(
        fn $method<V: Visitor<'de>>(
            self,
            $($name: $kind,)*
            visitor: V,
        ) -> Result<V::Value, Self::Error> {
            let visitor = self.meter.visitor::<V, Self::Error>(visitor, Items::$items)?;
            self.inner.$method($($name,)* visitor)
        }
    )*};
}

type Names = &'static [&'static str];

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Metered<'_, D> {
    type Error = D::Error;

    free! {
        deserialize_bool deserialize_char deserialize_f32 deserialize_f64 deserialize_unit
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 deserialize_i128
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_u128
        deserialize_identifier deserialize_ignored_any
    }

    metered! {
        Any: deserialize_any();
        Collection: deserialize_str();
        Collection: deserialize_string();
        Collection: deserialize_bytes();
        Collection: deserialize_byte_buf();
        Collection: deserialize_seq();
        Collection: deserialize_map();
        Inline: deserialize_option();
        Inline: deserialize_unit_struct(name: &'static str);
        Inline: deserialize_newtype_struct(name: &'static str);
        Inline: deserialize_tuple(length: usize);
        Inline: deserialize_tuple_struct(name: &'static str, length: usize);
        Inline: deserialize_struct(name: &'static str, fields: Names);
        Inline: deserialize_enum(name: &'static str, variants: Names);
    }

    fn is_human_readable(&self) -> bool {
        self.inner.is_human_readable()
    }
}

impl<'de, S: DeserializeSeed<'de>> DeserializeSeed<'de> for Metered<'_, S> {
    type Value = S::Value;

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<S::Value, D::Error> {
        self.inner.deserialize(self.meter.on(reader))
    }
}

macro_rules! plain {
    ($($method:ident($($name:ident: $kind:ty)?))*) => {$(
        fn $method<E: Error>(self $(, $name: $kind)?) -> Result<V::Value, E> {
            self.inner.$method($($name)?)
        }
    )*};
}

/// It has what a reader of MessagePack in memory calls.
impl<'de, V: Visitor<'de>> Visitor<'de> for Metered<'_, V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    plain! {
        visit_unit() visit_none() visit_bool(value: bool)
        visit_f32(value: f32) visit_f64(value: f64)
        visit_i8(value: i8) visit_i16(value: i16) visit_i32(value: i32) visit_i64(value: i64)
        visit_u8(value: u8) visit_u16(value: u16) visit_u32(value: u32) visit_u64(value: u64)
    }

    fn visit_borrowed_str<E: Error>(self, text: &'de str) -> Result<V::Value, E> {
        self.meter.pay(text.len(), 1)?;
        self.inner.visit_borrowed_str(text)
    }

    fn visit_borrowed_bytes<E: Error>(self, bytes: &'de [u8]) -> Result<V::Value, E> {
        let is_any = self.meter.items == Items::Any;
        self.meter
            .pay(bytes.len(), if is_any { ANY_VALUE } else { 1 })?;
        self.inner.visit_borrowed_bytes(bytes)
    }

    fn visit_some<D: Deserializer<'de>>(self, reader: D) -> Result<V::Value, D::Error> {
        self.inner.visit_some(self.meter.deeper()?.on(reader))
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, reader: D) -> Result<V::Value, D::Error> {
        self.inner
            .visit_newtype_struct(self.meter.deeper()?.on(reader))
    }

    fn visit_enum<A: EnumAccess<'de>>(self, variant: A) -> Result<V::Value, A::Error> {
        self.inner.visit_enum(self.meter.deeper()?.on(variant))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<V::Value, A::Error> {
        let places = list.size_hint().unwrap_or(0);
        self.inner.visit_seq(Entries::new(list, self.meter, places))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<V::Value, A::Error> {
        let places = match (self.meter.items, map.size_hint().unwrap_or(0)) {
            (Items::Collection, count @ 1..) => NODE_ENTRIES.max(count.saturating_mul(2)),
            (_, count) => count,
        };
        self.inner.visit_map(Entries::new(map, self.meter, places))
    }
}

impl<'a, 'de, A: EnumAccess<'de>> EnumAccess<'de> for Metered<'a, A> {
    type Error = A::Error;
    type Variant = Metered<'a, A::Variant>;

    fn variant_seed<S: DeserializeSeed<'de>>(
        self,
        seed: S,
    ) -> Result<(S::Value, Self::Variant), A::Error> {
        let (name, content) = self.inner.variant_seed(seed)?;
        Ok((name, self.meter.on(content)))
    }
}

impl<'de, A: VariantAccess<'de>> VariantAccess<'de> for Metered<'_, A> {
    type Error = A::Error;

    fn unit_variant(self) -> Result<(), A::Error> {
        self.inner.unit_variant()
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, A::Error> {
        self.inner.newtype_variant_seed(self.meter.seed(seed))
    }

    metered! {
        Inline: tuple_variant(length: usize);
        Inline: struct_variant(fields: Names);
    }
}

/// A list or a map. All of it is paid for with its first entry, when the type is first known.
struct Entries<'a, A> {
    inner: A,
    meter: Meter<'a>,
    /// The places that have yet to be paid for: of items or keys, and of values.
    unpaid: [Option<usize>; 2],
}

impl<'a, A> Entries<'a, A> {
    fn new(inner: A, meter: Meter<'a>, places: usize) -> Self {
        let unpaid = [(meter.items != Items::Inline).then_some(places); 2];
        Self {
            inner,
            meter,
            unpaid,
        }
    }

    fn admit<'de, S: DeserializeSeed<'de>, E: Error>(
        &mut self,
        side: usize,
        seed: S,
    ) -> Result<Metered<'a, S>, E> {
        if let Some(places) = self.unpaid[side].take() {
            self.meter.pay(places, size_of::<S::Value>())?;
        }
        Ok(self.meter.seed(seed))
    }
}

/// Some types reserve whatever length is claimed. No list of the simulation's is this long.
fn believed(length: Option<usize>) -> Option<usize> {
    length.map(|length| length.min(MAX_OBJECTS + 1))
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Entries<'_, A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let seed = self.admit(0, seed)?;
        self.inner.next_element_seed(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        believed(self.inner.size_hint())
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Entries<'_, A> {
    type Error = A::Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        let seed = self.admit(0, seed)?;
        self.inner.next_key_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, A::Error> {
        let seed = self.admit(1, seed)?;
        self.inner.next_value_seed(seed)
    }

    fn size_hint(&self) -> Option<usize> {
        believed(self.inner.size_hint())
    }
}
