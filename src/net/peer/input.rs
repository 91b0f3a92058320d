//! An input as ggrs needs it: a value that can be copied.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_bytes::ByteBuf;

use crate::game::Input;
use crate::net::protocol::{read, write};

/// Room for an input with the most of everything.
const CAPACITY: usize = 768;

/// Only the bytes that are used are sent. None stand for an input with nothing in it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PackedInput {
    length: usize,
    bytes: [u8; CAPACITY],
}

impl PackedInput {
    pub fn new(input: &Input) -> Self {
        let bytes = (*input != Input::default()).then(|| write(&input.tamed()));
        bytes
            .and_then(|bytes| Self::holding(&bytes))
            .unwrap_or_default()
    }

    /// Bytes that are no input count as an empty one, for both peers alike.
    pub fn unpack(&self) -> Input {
        read(&self.bytes[..self.length]).unwrap_or_default()
    }

    fn holding(bytes: &[u8]) -> Option<Self> {
        let mut packed = Self {
            length: bytes.len(),
            ..Self::default()
        };
        packed.bytes.get_mut(..bytes.len())?.copy_from_slice(bytes);
        Some(packed)
    }
}

impl Default for PackedInput {
    fn default() -> Self {
        Self {
            length: 0,
            bytes: [0; CAPACITY],
        }
    }
}

impl ggrs::InputPredictor<Self> for PackedInput {
    fn predict(previous: Self) -> Self {
        Self::new(&previous.unpack().continued())
    }
}

impl Serialize for PackedInput {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.bytes[..self.length])
    }
}

impl<'de> Deserialize<'de> for PackedInput {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::holding(&ByteBuf::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("the input is too long"))
    }
}
