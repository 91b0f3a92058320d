//! A cache of what was drawn lately, such as the corners of cards.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// Holds up to twice `BYTES`. Each time that `BYTES` have been used, what was not is dropped.
pub(crate) struct Recent<K, V, const BYTES: u64> {
    /// With the bytes that each counts for.
    newer: FxHashMap<K, (V, u64)>,
    older: FxHashMap<K, (V, u64)>,
    newer_bytes: u64,
}

impl<K, V, const BYTES: u64> Default for Recent<K, V, BYTES> {
    fn default() -> Self {
        Self {
            newer: FxHashMap::default(),
            older: FxHashMap::default(),
            newer_bytes: 0,
        }
    }
}

impl<K: Eq + Hash, V: Clone, const BYTES: u64> Recent<K, V, BYTES> {
    /// The value for `key`. If there is none, `make` gives it and its size in bytes.
    #[inline]
    pub fn get(&mut self, key: K, make: impl FnOnce() -> (V, u64)) -> V {
        if let Some((value, _)) = self.newer.get(&key) {
            return value.clone();
        }
        let (value, bytes) = self.older.remove(&key).unwrap_or_else(make);
        if self.newer_bytes + bytes > BYTES {
            std::mem::swap(&mut self.newer, &mut self.older);
            self.newer.clear();
            self.newer_bytes = 0;
        }
        self.newer_bytes += bytes;
        self.newer.insert(key, (value.clone(), bytes));
        value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_in_use_is_made_once_while_others_come_and_go() {
        let (mut cache, mut made) = (Recent::<u32, (), 100>::default(), 0);
        for other in 1..1000 {
            cache.get(0, || {
                made += 1;
                ((), 10)
            });
            cache.get(other, || ((), 10));
            assert!(cache.newer.len() + cache.older.len() <= 20);
        }
        assert_eq!(made, 1);
    }
}
