//! Counting what a script uses, so that a budget ends at the same point in every run.
//!
//! The clock is only a last resort. One step can compare megabytes of text, which QuickJS lets
//! nobody count. An endless loop leaves the same state whichever limit stops it.

#![allow(unsafe_code)]

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use rquickjs::allocator::{Allocator, RustAllocator};

use crate::script::limits;

/// QuickJS asks whether to go on after this many calls and branches.
const STEPS_PER_POLL: usize = 10_000;

/// What is granted beyond the limit once it has been hit, so that the error can be described.
const RESERVE: usize = 1 << 20;

/// QuickJS carves small values out of blocks of up to this size, and frees one as soon as it is
/// empty. How often that is depends on what ran before, so they are left out of the turnover.
const ARENA: usize = 4096;

/// Only one thread uses a machine at a time, so this needs no locked instructions.
#[derive(Default)]
struct Count(AtomicUsize);

impl Count {
    fn get(&self) -> usize {
        self.0.load(Relaxed)
    }

    fn set(&self, count: usize) {
        self.0.store(count, Relaxed);
    }

    fn add(&self, more: usize) -> usize {
        self.set(self.get().saturating_add(more));
        self.get()
    }
}

pub struct Meter {
    polls: Count,
    allowed_polls: Count,
    work: Count,
    held: Count,
    turnover: Count,
    refusals: Count,
    origin: Instant,
    /// When the script was last seen to run, and for how long it has, in milliseconds.
    seen: Count,
    millis: Count,
}

impl Meter {
    pub fn new() -> Self {
        let meter = Self {
            polls: Count::default(),
            allowed_polls: Count::default(),
            work: Count::default(),
            held: Count::default(),
            turnover: Count::default(),
            refusals: Count::default(),
            origin: Instant::now(),
            seen: Count::default(),
            millis: Count::default(),
        };
        meter.begin_turn(limits::STEPS);
        meter
    }

    /// Has the next poll stop the script.
    pub fn end_turn(&self) {
        self.polls.set(usize::MAX);
        self.turnover.set(0);
    }

    pub fn begin_turn(&self, steps: usize) {
        self.polls.set(0);
        self.allowed_polls.set(steps / STEPS_PER_POLL);
        self.work.set(0);
        self.millis.set(0);
    }

    /// Gives the milliseconds since it was last called.
    pub fn lap(&self) -> usize {
        let (then, now) = (self.seen.get(), self.origin.elapsed().as_millis() as usize);
        self.seen.set(now);
        now.wrapping_sub(then)
    }

    /// Tells whether to stop.
    pub fn poll(&self) -> bool {
        self.polls.add(1);
        // One long gap may be a process that was suspended.
        self.millis.add(self.lap().min(limits::MILLIS / 2));
        self.overdraft().is_some()
    }

    /// Counts work that the game does for the script, and tells whether it is within the budget.
    #[inline]
    pub fn charge(&self, work: usize) -> bool {
        self.work.add(work) <= limits::WORK
    }

    /// The limit that has been passed. Catching the exception does not undo that.
    pub fn overdraft(&self) -> Option<&'static str> {
        if self.refusals.get() > 0 {
            Some("it used too much memory")
        } else if self.work.get() > limits::WORK {
            Some("it asked too much of the game in one tick: is a loop endless?")
        } else if self.polls.get() >= self.allowed_polls.get()
            || self.millis.get() >= limits::MILLIS
        {
            Some("it ran for too long in one tick: is a loop endless?")
        } else {
            None
        }
    }

    fn grants(&self, bytes: usize) -> bool {
        let failing = self.refusals.get() > 0;
        let limit = limits::MEMORY + if failing { RESERVE } else { 0 };
        let turnover = self.turnover.add(if bytes > ARENA { bytes } else { 0 });
        let granted = self.held.get().saturating_add(bytes) <= limit
            && (turnover <= limits::TURNOVER || failing && bytes < RESERVE / 16);
        self.refusals.add(usize::from(!granted));
        granted
    }
}

/// QuickJS's own limit lets a script catch the error, and leaves no room to say where it was.
pub struct Metered(pub Arc<Meter>);

impl Metered {
    fn counted(&self, block: *mut u8) -> *mut u8 {
        if !block.is_null() {
            // SAFETY: `RustAllocator` has just given out this block.
            self.0
                .held
                .add(unsafe { RustAllocator::usable_size(block) });
        }
        block
    }
}

// SAFETY: every block is `RustAllocator`'s, and is passed on unchanged. A refusal is a null pointer.
unsafe impl Allocator for Metered {
    fn alloc(&mut self, size: usize) -> *mut u8 {
        match self.0.grants(size) {
            true => self.counted(RustAllocator.alloc(size)),
            false => std::ptr::null_mut(),
        }
    }

    fn calloc(&mut self, count: usize, size: usize) -> *mut u8 {
        match self.0.grants(count.saturating_mul(size)) {
            true => self.counted(RustAllocator.calloc(count, size)),
            false => std::ptr::null_mut(),
        }
    }

    unsafe fn dealloc(&mut self, block: *mut u8) {
        // SAFETY: the caller promises that this allocator gave out the block.
        unsafe {
            self.0
                .held
                .set(self.0.held.get() - Self::usable_size(block));
            RustAllocator.dealloc(block);
        }
    }

    unsafe fn realloc(&mut self, block: *mut u8, size: usize) -> *mut u8 {
        if block.is_null() {
            return self.alloc(size);
        }
        // SAFETY: the caller promises that this allocator gave out the block.
        let old = unsafe { Self::usable_size(block) };
        if !self.0.grants(size.saturating_sub(old)) {
            return std::ptr::null_mut();
        }
        // SAFETY: as above.
        let moved = unsafe { RustAllocator.realloc(block, size) };
        if !moved.is_null() {
            self.0.held.set(self.0.held.get() - old);
        }
        self.counted(moved)
    }

    unsafe fn usable_size(block: *mut u8) -> usize {
        // SAFETY: the caller promises that this allocator gave out the block.
        unsafe { RustAllocator::usable_size(block) }
    }
}
