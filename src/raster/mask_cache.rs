//! Masks that many components share, such as the corners of cards.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::image::Mask;

/// Everything that a mask's values depend on.
pub(crate) type MaskKey = [u32; 7];

const MOST_BYTES: u64 = 1 << 20;
const ENTRY_BYTES: u64 = 128;

/// One painting thread's masks. When it is full, those not used since it last filled are dropped.
#[derive(Default)]
pub(crate) struct MaskCache {
    recent: FxHashMap<MaskKey, Arc<Mask>>,
    older: FxHashMap<MaskKey, Arc<Mask>>,
    recent_bytes: u64,
}

impl MaskCache {
    #[inline]
    pub fn get(&mut self, key: MaskKey, make: impl FnOnce() -> Mask) -> Arc<Mask> {
        if let Some(mask) = self.recent.get(&key) {
            return mask.clone();
        }
        let mask = self.older.remove(&key).unwrap_or_else(|| Arc::new(make()));
        let bytes = mask.bounds().area() + ENTRY_BYTES;
        if self.recent_bytes + bytes > MOST_BYTES {
            std::mem::swap(&mut self.recent, &mut self.older);
            self.recent.clear();
            self.recent_bytes = 0;
        }
        self.recent_bytes += bytes;
        self.recent.insert(key, mask.clone());
        mask
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mask_in_use_is_made_once_while_others_come_and_go() {
        let (mut cache, mut made) = (MaskCache::default(), 0);
        let blank = || Mask::new([100, 100], Vec::new());
        for other in 1..1000 {
            cache.get([0; 7], || {
                made += 1;
                blank()
            });
            cache.get([other; 7], blank);
        }
        assert_eq!(made, 1);
        assert!((cache.recent.len() + cache.older.len()) as u64 * 10_000 <= 2 * MOST_BYTES);
    }
}
