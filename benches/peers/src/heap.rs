//! Watches the heap: how many bytes are in use, and how often Rust code allocates.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

/// A locked increment would slow the contestants. Racing threads can lose counts this way, but
/// cannot make it look as though nothing was allocated.
fn count() {
    ALLOCATIONS.store(ALLOCATIONS.load(Relaxed) + 1, Relaxed);
}

// SAFETY: every call goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count();
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count();
        // SAFETY: the caller upholds the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count();
        // SAFETY: the caller upholds the same contract.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller upholds the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}

/// How often Rust code has allocated so far. C code is not counted.
pub fn rust_allocations() -> u64 {
    ALLOCATIONS.load(Relaxed)
}

/// glibc's `struct mallinfo2`.
#[repr(C)]
struct HeapStatistics {
    _arena_and_block_counts: [usize; 4],
    mapped: usize,
    _small_blocks: [usize; 2],
    allocated: usize,
    _free: [usize; 2],
}

unsafe extern "C" {
    safe fn mallinfo2() -> HeapStatistics;
}

/// The bytes that C and Rust code hold, with the allocator's own overhead.
pub fn bytes_in_use() -> usize {
    let statistics = mallinfo2();
    statistics.allocated + statistics.mapped
}
