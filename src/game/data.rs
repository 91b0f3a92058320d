//! Users' own types in the state. Each is stored under its name, as MessagePack with field names,
//! so that a type can gain fields, and so that scripts can read it.

use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use serde::de::{DeserializeOwned, Error, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use smallvec::{Array, SmallVec};

use super::allowance::Allowance;
use super::{GameError, Name};

/// How deep the values in a state may nest.
const MAX_NESTING: usize = 64;

/// A type that can be an event or a global.
///
/// ```
/// #[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
/// struct Score(u32);
///
/// impl repaint::game::Data for Score {
///     const NAME: &str = "score";
/// }
/// ```
///
/// To serialise the same way each time, it must hold no `HashMap` or `HashSet`.
pub trait Data: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What it is called in saved games and scripts. No two types of one game may share a name.
    const NAME: &str;
}

/// Reads MessagePack that may be damaged.
#[cfg(any(feature = "replay", feature = "net", feature = "script"))]
pub(crate) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, GameError> {
    decode_within(bytes, &Allowance::default())
}

/// Like `decode`, for one of several values that share an allowance.
pub(crate) fn decode_within<T: DeserializeOwned>(
    bytes: &[u8],
    allowance: &Allowance,
) -> Result<T, GameError> {
    let mut reader = rmp_serde::Deserializer::from_read_ref(bytes);
    reader.set_max_depth(MAX_NESTING);
    let value = T::deserialize(allowance.meter(&mut reader));
    allowance.left()?;
    value.map_err(GameError::damaged)
}

/// Reads a list of at most `MOST` items. A byte or two can stand for a large item, so a longer list
/// is refused before it takes any memory.
pub(crate) fn at_most<'de, const MOST: usize, T: Deserialize<'de>, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    struct List<const MOST: usize, T>(PhantomData<T>);

    impl<'de, const MOST: usize, T: Deserialize<'de>> Visitor<'de> for List<MOST, T> {
        type Value = Vec<T>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            write!(f, "a list of at most {MOST}")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<T>, A::Error> {
            let (promised, mut items) = (list.size_hint().unwrap_or(0), Vec::new());
            while promised.max(items.len()) <= MOST {
                match list.next_element()? {
                    Some(item) => items.push(item),
                    None => return Ok(items),
                }
            }
            Err(A::Error::invalid_length(promised.max(items.len()), &self))
        }
    }

    deserializer.deserialize_seq(List::<MOST, T>(PhantomData))
}

/// Reads a short list. Left to itself, a `SmallVec` reserves whatever length the bytes claim.
pub(crate) fn short_list<'de, A: Array<Item: Deserialize<'de>>, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<SmallVec<A>, D::Error> {
    Vec::deserialize(deserializer).map(SmallVec::from_vec)
}

/// Writes MessagePack with field names.
pub(crate) fn encode(value: &impl Serialize) -> Result<Vec<u8>, GameError> {
    rmp_serde::to_vec_named(value).map_err(GameError::damaged)
}

/// A value that has been read, but not yet given its type.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Packed(pub Name, pub ByteBuf);

impl Packed {
    pub fn of(name: &str, value: &impl Serialize) -> Result<Self, GameError> {
        Ok(Self(name.into(), encode(value)?.into()))
    }

    #[cfg(feature = "script")]
    pub fn unpack<T: DeserializeOwned>(&self) -> Result<T, GameError> {
        self.unpack_within(&Allowance::default())
    }

    pub fn unpack_within<T: DeserializeOwned>(
        &self,
        allowance: &Allowance,
    ) -> Result<T, GameError> {
        decode_within(&self.1, allowance).map_err(|error| match error {
            GameError::Damaged(cause) => GameError::Damaged(format!("in {:?}: {cause}", self.0)),
            other => other,
        })
    }
}

pub(crate) trait AnyData: Any + Send + Sync {
    fn name(&self) -> &str;
    fn pack(&self) -> Result<Packed, GameError>;
    fn duplicate(&self) -> Arc<dyn AnyData>;
}

impl<T: Data> AnyData for T {
    fn name(&self) -> &str {
        T::NAME
    }

    fn pack(&self) -> Result<Packed, GameError> {
        Packed::of(T::NAME, self)
    }

    fn duplicate(&self) -> Arc<dyn AnyData> {
        Arc::new(self.clone())
    }
}

impl AnyData for Packed {
    fn name(&self) -> &str {
        &self.0
    }

    fn pack(&self) -> Result<Packed, GameError> {
        Ok(self.clone())
    }

    fn duplicate(&self) -> Arc<dyn AnyData> {
        Arc::new(self.clone())
    }
}

/// An event of any type. Clones share it.
#[derive(Clone)]
pub struct Message(Arc<dyn AnyData>);

impl Message {
    /// Wraps an event.
    pub fn new<T: Data>(event: T) -> Self {
        Self(Arc::new(event))
    }

    /// The [`Data::NAME`] of its type.
    pub fn name(&self) -> &str {
        self.0.name()
    }

    /// The event, if it is a `T`.
    pub fn get<T: Data>(&self) -> Option<&T> {
        self.as_any().downcast_ref()
    }

    pub(crate) fn get_mut<T: Data>(&mut self) -> Option<&mut T> {
        if Arc::get_mut(&mut self.0).is_none() {
            self.0 = self.0.duplicate();
        }
        (Arc::get_mut(&mut self.0)? as &mut dyn Any).downcast_mut()
    }

    pub(crate) fn pack(&self) -> Result<Packed, GameError> {
        self.0.pack()
    }

    /// Its bytes, if it has yet to be given its type.
    pub(crate) fn packed(&self) -> Option<&Packed> {
        self.as_any().downcast_ref()
    }

    fn as_any(&self) -> &dyn Any {
        &*self.0
    }
}

impl From<Packed> for Message {
    fn from(packed: Packed) -> Self {
        Self(Arc::new(packed))
    }
}

impl<T: Data> From<T> for Message {
    fn from(event: T) -> Self {
        Self::new(event)
    }
}

impl PartialEq for Message {
    fn eq(&self, other: &Self) -> bool {
        matches!((self.pack(), other.pack()), (Ok(a), Ok(b)) if a.0 == b.0 && a.1 == b.1)
    }
}

impl Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.pack()
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Message {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Packed::deserialize(deserializer).map(Self::from)
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Message").field(&self.name()).finish()
    }
}
