//! The tables that give C numbers in place of pointers, so that every use can be checked.
//!
//! Each slot has its own lock, and a call takes no other: the price of a handle is one uncontended
//! lock. A call that needs two takes the scene's first. The tables are zeroed static memory, whose
//! unused pages cost nothing.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use super::status::{Outcome, RepaintStatus};

/// A handle holds, from the top: its slot's generation, its kind's tag, and its slot's index.
const INDEX_BITS: u32 = 16;
const TAG_BITS: u32 = 8;

thread_local! {
    static IN_CALLBACK: Cell<bool> = const { Cell::new(false) };
}

/// Calls back into C. A handle that is in use is refused meanwhile, since it may be held by this
/// very thread.
pub(super) fn call_back<R>(callback: impl FnOnce() -> R) -> R {
    let outer = IN_CALLBACK.replace(true);
    let result = callback();
    IN_CALLBACK.set(outer);
    result
}

/// What a table can hold.
pub(super) trait Object {
    /// For messages.
    const KIND: &'static str;
    /// Different for each kind, and not zero.
    const TAG: u8;
}

pub(super) struct Table<T, const N: usize> {
    slots: [Mutex<Slot<T>>; N],
    vacancies: Mutex<Vacancies<N>>,
}

struct Slot<T> {
    /// The last one that was given out for it.
    handle: u64,
    object: Option<Box<T>>,
}

struct Vacancies<const N: usize> {
    /// No slot from here on has been used.
    untouched: usize,
    /// A stack of those that were freed.
    freed: [u16; N],
    count: usize,
}

impl<const N: usize> Vacancies<N> {
    fn take(&mut self) -> Option<usize> {
        if self.count > 0 {
            self.count -= 1;
            return Some(self.freed[self.count].into());
        }
        (self.untouched < N).then(|| {
            self.untouched += 1;
            self.untouched - 1
        })
    }

    fn give(&mut self, index: usize) {
        self.freed[self.count] = index as u16;
        self.count += 1;
    }
}

/// Locks what no panic can leave half-changed, or what is about to be dropped.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<T: Object, const N: usize> Table<T, N> {
    pub const fn new() -> Self {
        assert!(N <= 1 << INDEX_BITS);
        Self {
            slots: [const {
                Mutex::new(Slot {
                    handle: 0,
                    object: None,
                })
            }; N],
            vacancies: Mutex::new(Vacancies {
                untouched: 0,
                freed: [0; N],
                count: 0,
            }),
        }
    }

    pub fn insert(&self, object: T) -> Outcome<u64> {
        let index = lock(&self.vacancies).take().ok_or_else(|| {
            RepaintStatus::Exhausted.because(format!("there can be at most {N} {}s", T::KIND))
        })?;
        let mut slot = lock(&self.slots[index]);
        let generation = (slot.handle >> (TAG_BITS + INDEX_BITS)) + 1;
        slot.handle = (generation << TAG_BITS | u64::from(T::TAG)) << INDEX_BITS | index as u64;
        slot.object = Some(Box::new(object));
        Ok(slot.handle)
    }

    /// Lends the object to `work`.
    #[inline]
    pub fn with<R>(&self, handle: u64, work: impl FnOnce(&mut T) -> Outcome<R>) -> Outcome<R> {
        let mut slot = self.find(handle)?;
        match &mut slot.object {
            Some(object) if !self.slots[index(handle)].is_poisoned() => work(object),
            _ => Err(Self::refusal(
                RepaintStatus::Panic,
                "was broken by an internal error",
            )),
        }
    }

    /// Drops the object. As with `free`, a null handle is no error.
    pub fn remove(&self, handle: u64) -> Outcome {
        if handle != 0 {
            let object = self.find(handle)?.object.take();
            self.slots[index(handle)].clear_poison();
            lock(&self.vacancies).give(index(handle));
            drop(object);
        }
        Ok(())
    }

    /// The locked slot of a live handle.
    #[inline]
    fn find(&self, handle: u64) -> Outcome<MutexGuard<'_, Slot<T>>> {
        let stale = || Self::refusal(RepaintStatus::Stale, "has been freed, or never was one");
        if handle == 0 {
            return Err(Self::refusal(RepaintStatus::Null, "is null"));
        }
        let mutex = self.slots.get(index(handle)).ok_or_else(stale)?;
        let slot = match mutex.try_lock() {
            Ok(slot) => slot,
            Err(TryLockError::Poisoned(poisoned)) => poisoned.into_inner(),
            Err(TryLockError::WouldBlock) if IN_CALLBACK.get() => {
                return Err(Self::refusal(
                    RepaintStatus::Busy,
                    "is in use during this callback",
                ));
            }
            Err(TryLockError::WouldBlock) => lock(mutex),
        };
        if slot.handle == handle && slot.object.is_some() {
            Ok(slot)
        } else {
            Err(stale())
        }
    }

    #[cold]
    fn refusal(status: RepaintStatus, cause: &str) -> super::status::Failure {
        status.because(format_args!("the {} {cause}", T::KIND))
    }
}

fn index(handle: u64) -> usize {
    (handle % (1 << INDEX_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::super::status::{guard, repaint_last_error};
    use super::*;

    impl Object for i32 {
        const KIND: &'static str = "number";
        const TAG: u8 = 9;
    }

    #[test]
    fn a_panic_becomes_a_status_and_leaves_only_freeing() {
        let table = Table::<i32, 1>::new();
        let handle = table.insert(5).unwrap();
        let status = guard(|| table.with(handle, |number| panic!("at {number}")));
        assert_eq!(status, RepaintStatus::Panic);
        // SAFETY: it is a C string until this thread's next failure.
        let message = unsafe { CStr::from_ptr(repaint_last_error()) };
        assert_eq!(message, c"internal error: at 5");

        assert_eq!(
            guard(|| table.with(handle, |_| Ok(()))),
            RepaintStatus::Panic
        );
        table.remove(handle).unwrap();
        let next = table.insert(6).unwrap();
        assert_eq!(table.with(next, |number| Ok(*number)).unwrap(), 6);
        assert_eq!(guard(|| table.remove(handle)), RepaintStatus::Stale);
    }

    #[test]
    fn a_full_table_refuses_until_a_handle_is_freed() {
        let table = Table::<i32, 2>::new();
        let handles = [1, 2].map(|number| table.insert(number).unwrap());
        assert_eq!(
            guard(|| table.insert(3).map(drop)),
            RepaintStatus::Exhausted
        );
        table.remove(handles[0]).unwrap();
        assert!(!handles.contains(&table.insert(3).unwrap()));
    }

    #[test]
    fn threads_take_turns_with_one_handle() {
        let table = Table::<i32, 1>::new();
        let handle = table.insert(0).unwrap();
        let add = |number: &mut i32| {
            *number += 1;
            std::thread::yield_now();
            Ok(*number)
        };
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| (0..100).map(|_| table.with(handle, add).unwrap()).max());
            }
        });
        assert_eq!(table.with(handle, add).unwrap(), 401);
    }
}
