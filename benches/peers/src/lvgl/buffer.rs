//! Pixel memory that starts on a cache line.
//!
//! LVGL copies rows with `memcpy`, whose speed depends on how the two rows are aligned. Left to
//! the allocator, that would depend on which contests ran before.

const CACHE_LINE: usize = 64;

pub struct Buffer {
    storage: Vec<u32>,
    start: usize,
}

impl Buffer {
    pub fn new(pixels: impl ExactSizeIterator<Item = u32>) -> Self {
        let mut storage = Vec::<u32>::with_capacity(pixels.len() + CACHE_LINE / size_of::<u32>());
        let start = storage.as_ptr().align_offset(CACHE_LINE);
        storage.resize(start, 0);
        storage.extend(pixels);
        Self { storage, start }
    }

    pub fn pixels(&self) -> &[u32] {
        &self.storage[self.start..]
    }

    /// The address and the size in bytes, for LVGL to keep.
    pub fn raw_parts(&mut self) -> (*mut u8, u32) {
        let bytes = size_of_val(self.pixels()) as u32;
        let address = self.storage.as_mut_ptr().wrapping_add(self.start);
        (address.cast(), bytes)
    }
}
