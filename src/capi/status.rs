//! Error codes, their messages, and the guard that keeps panics on this side.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::limits::SizeError;
use crate::transform::NameError;
use crate::ui::file::FileError;
use crate::{FontError, PaletteError, PictureError, SceneError, TargetError};

/// What a call returns. After any but `REPAINT_OK`, `repaint_last_error` says what was wrong.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RepaintStatus {
    /// It worked.
    Ok = 0,
    /// A pointer or handle that is needed is null.
    Null = 1,
    /// A handle has been freed, its node has been removed, or it never was one.
    Stale = 2,
    /// A value is out of range, or does not suit the node.
    Invalid = 3,
    /// A file or JSON text cannot be read, or is wrong.
    BadInput = 4,
    /// A buffer's size, stride or length is wrong, or its format needs a palette.
    BadBuffer = 5,
    /// No node has that id.
    NotFound = 6,
    /// The band callback asked to stop.
    Stopped = 7,
    /// A band callback used a handle that is in use.
    Busy = 8,
    /// There are too many handles of one kind or inputs waiting, or threads could not be started.
    Exhausted = 9,
    /// The library has a bug. The handles of that call can now only be freed.
    Panic = 10,
}

/// Boxed, so that success is cheap to return.
#[derive(Debug)]
pub(super) struct Failure(Box<(RepaintStatus, String)>);

pub(super) type Outcome<T = ()> = Result<T, Failure>;

impl RepaintStatus {
    #[cold]
    pub(super) fn because(self, cause: impl Display) -> Failure {
        Failure(Box::new((self, cause.to_string())))
    }
}

macro_rules! failures {
    ($($error:ty => $status:expr,)*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                let status: fn(&$error) -> RepaintStatus = $status;
                status(&error).because(error)
            }
        }
    )*};
}

failures! {
    SizeError => |_| RepaintStatus::Invalid,
    PaletteError => |_| RepaintStatus::Invalid,
    FileError => |_| RepaintStatus::BadInput,
    FontError => |_| RepaintStatus::BadInput,
    PictureError => |_| RepaintStatus::BadInput,
    TargetError => |_| RepaintStatus::BadBuffer,
    SceneError => |error| match error {
        SceneError::Stale => RepaintStatus::Stale,
        _ => RepaintStatus::Invalid,
    },
    NameError => |error| match error.is_usage() {
        true => RepaintStatus::Invalid,
        false => RepaintStatus::BadInput,
    },
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
#[inline]
pub(super) fn guard(body: impl FnOnce() -> Outcome) -> RepaintStatus {
    // A panic poisons the handles that it held, so nothing half-changed is seen again.
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => RepaintStatus::Ok,
        Ok(Err(failure)) => record(failure),
        Err(panic) => {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let cause = formatted.or(panic.downcast_ref::<&str>().copied());
            let cause = format!("internal error: {}", cause.unwrap_or("unknown"));
            record(RepaintStatus::Panic.because(cause))
        }
    }
}

#[cold]
fn record(failure: Failure) -> RepaintStatus {
    let (status, message) = *failure.0;
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // This fails only while the thread exits, when there is nowhere left to keep a message.
    MESSAGE.try_with(|last| last.replace(message)).ok();
    status
}

/// The message of this thread's last failed call, in UTF-8, or "". It lasts until the next one.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_last_error() -> *const c_char {
    let last = MESSAGE.try_with(|last| last.borrow().as_ptr());
    last.unwrap_or(c"".as_ptr())
}

/// The library's version, to compare with `REPAINT_VERSION`.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
