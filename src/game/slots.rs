//! A generational arena whose next key depends only on what is stored.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

use super::data::at_most;
use crate::limits::MAX_OBJECTS;

/// An index in the low bits, under a generation. It fits the 53 bits of a JavaScript number.
pub(crate) type Key = u64;

const INDEX_BITS: u32 = MAX_OBJECTS.ilog2();

#[inline]
pub(crate) fn index_of(key: Key) -> usize {
    key as usize % MAX_OBJECTS
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Slot<T> {
    pub generation: u32,
    pub value: Option<T>,
}

/// The lowest free index is always used next, so a round trip through bytes changes nothing.
#[derive(Clone, Debug)]
pub(crate) struct Slots<T> {
    slots: Vec<Slot<T>>,
    free: BinaryHeap<Reverse<usize>>,
}

impl<T> Slots<T> {
    /// Gives `None` when it is full.
    pub fn insert(&mut self, value: T) -> Option<Key> {
        let index = self.free.pop().map_or(self.slots.len(), |free| free.0);
        match self.slots.get_mut(index) {
            Some(slot) => slot.value = Some(value),
            None if index >= MAX_OBJECTS => return None,
            None => self.slots.push(Slot {
                generation: 0,
                value: Some(value),
            }),
        }
        Some(self.key_at(index))
    }

    /// The keys that the next insertions will give.
    #[cfg(feature = "script")]
    pub fn next_keys(&self) -> impl Iterator<Item = Key> {
        let mut free = self.free.clone();
        let reused = std::iter::from_fn(move || Some(self.key_at(free.pop()?.0)));
        reused.chain(self.slots.len() as Key..MAX_OBJECTS as Key)
    }

    pub fn remove(&mut self, key: Key) -> Option<T> {
        self.get(key)?;
        self.free.push(Reverse(index_of(key)));
        let slot = &mut self.slots[index_of(key)];
        slot.generation = slot.generation.wrapping_add(1);
        slot.value.take()
    }

    #[inline]
    pub fn get(&self, key: Key) -> Option<&T> {
        let slot = self.slots.get(index_of(key))?;
        slot.value
            .as_ref()
            .filter(|_| u64::from(slot.generation) == key >> INDEX_BITS)
    }

    #[inline]
    pub fn get_mut(&mut self, key: Key) -> Option<&mut T> {
        self.get(key)?;
        self.at_mut(index_of(key))
    }

    #[inline]
    pub fn at(&self, index: usize) -> Option<&T> {
        self.slots.get(index)?.value.as_ref()
    }

    #[inline]
    pub fn at_mut(&mut self, index: usize) -> Option<&mut T> {
        self.slots.get_mut(index)?.value.as_mut()
    }

    #[inline]
    pub fn key_at(&self, index: usize) -> Key {
        u64::from(self.slots[index].generation) << INDEX_BITS | index as u64
    }

    /// Every slot, used or not.
    pub fn slots(&self) -> &[Slot<T>] {
        &self.slots
    }

    /// Makes it `count` slots long, and puts in these slots, whose indices must differ and be below
    /// that. Gives what it displaced, with which it can be undone.
    #[cfg(feature = "net")]
    pub fn overwrite(&mut self, count: usize, new: Vec<(usize, Slot<T>)>) -> Vec<(usize, Slot<T>)> {
        let before = self.slots.len();
        let mut displaced: Vec<_> = (count..)
            .zip(self.slots.drain(count.min(before)..))
            .collect();
        self.slots.resize_with(count, || Slot {
            generation: 0,
            value: None,
        });
        self.free.extend((before..count).map(Reverse));
        let mut fewer_free = count < before;
        for (index, slot) in new {
            let old = std::mem::replace(&mut self.slots[index], slot);
            match (&old.value, self.at(index)) {
                (Some(_), None) => self.free.push(Reverse(index)),
                (None, Some(_)) => fewer_free = true,
                _ => {}
            }
            displaced.extend((index < before).then_some((index, old)));
        }
        if fewer_free {
            let slots = &self.slots;
            self.free
                .retain(|free| slots.get(free.0).is_some_and(|slot| slot.value.is_none()));
        }
        displaced
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (Key, &T)> {
        (0..self.slots.len()).filter_map(|index| Some((self.key_at(index), self.at(index)?)))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.value.as_mut())
    }
}

impl<T> Default for Slots<T> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<T> From<Vec<Slot<T>>> for Slots<T> {
    fn from(slots: Vec<Slot<T>>) -> Self {
        let free = (0..slots.len()).filter(|index| slots[*index].value.is_none());
        Self {
            free: free.map(Reverse).collect(),
            slots,
        }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Slots<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        at_most::<MAX_OBJECTS, Slot<T>, D>(deserializer).map(Self::from)
    }
}

impl<T: Serialize> Serialize for Slots<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.slots.serialize(serializer)
    }
}
