//! Handles to nodes.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

/// A handle to a node that shows a `T`. It belongs to the scene that gave it out.
///
/// Once its node is removed a handle is *stale* for good: reading through it gives `None`, and
/// editing through it does nothing.
pub struct Id<T> {
    pub(super) index: u32,
    pub(super) generation: u32,
    component: PhantomData<fn() -> T>,
}

/// A handle to a node of any type. Every [`Id`] converts into one, and
/// [`Scene::typed`](super::Scene::typed) converts back.
pub type NodeId = Id<()>;

impl<T> Id<T> {
    /// Stale from the start.
    pub(super) const NOWHERE: Self = Self::from_parts(u32::MAX, 0);

    pub(super) const fn from_parts(index: u32, generation: u32) -> Self {
        Self {
            index,
            generation,
            component: PhantomData,
        }
    }

    pub(super) fn new<U>(id: Id<U>) -> Self {
        Self::from_parts(id.index, id.generation)
    }
}

impl NodeId {
    /// The handle as one number, for passing through other languages.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// Undoes [`Self::to_bits`]. Zero is always stale.
    pub fn from_bits(bits: u64) -> Self {
        Self::from_parts(bits as u32, (bits >> 32) as u32)
    }
}

impl<T: super::Showable> From<Id<T>> for NodeId {
    #[inline]
    fn from(id: Id<T>) -> Self {
        Self::new(id)
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.index, self.generation) == (other.index, other.generation)
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        NodeId::new(*self).to_bits().hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({}v{})", self.index, self.generation)
    }
}
