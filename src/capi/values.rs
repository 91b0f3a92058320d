//! Plain values as C passes them.

use std::ffi::{CStr, c_char};
use std::fmt::Display;
use std::mem::MaybeUninit;
use std::path::Path;
use std::str::FromStr;

use super::status::{Failure, Outcome, RepaintStatus, guard};
use crate::{Color, Rect};

/// UTF-8 that ends in a zero byte. It is not kept after the call.
#[repr(transparent)]
pub struct RepaintString(*const c_char);

impl RepaintString {
    pub(super) fn is_null(&self) -> bool {
        self.0.is_null()
    }

    fn bytes(&self, what: &str) -> Outcome<&CStr> {
        if self.is_null() {
            return Err(null(what));
        }
        // SAFETY: only C makes these, and the header asks it for a string that outlives the call.
        Ok(unsafe { CStr::from_ptr(self.0) })
    }

    /// `what` names it in a message.
    pub(super) fn text(&self, what: &str) -> Outcome<&str> {
        let text = self.bytes(what)?.to_str();
        text.map_err(|_| RepaintStatus::Invalid.because(format_args!("{what} is not UTF-8")))
    }

    pub(super) fn parse<T: FromStr<Err: Display>>(&self, what: &str) -> Outcome<T> {
        let value = self.text(what)?.parse();
        value.map_err(|error| RepaintStatus::Invalid.because(error))
    }

    /// On Unix a path may be any bytes.
    pub(super) fn path(&self) -> Outcome<&Path> {
        #[cfg(unix)]
        let path: &std::ffi::OsStr =
            std::os::unix::ffi::OsStrExt::from_bytes(self.bytes("the path")?.to_bytes());
        #[cfg(not(unix))]
        let path = self.text("the path")?;
        Ok(Path::new(path))
    }
}

/// An sRGB colour with straight alpha: 0 is clear, 255 is opaque.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct RepaintColor {
    r: u8,
    g: u8,
    b: u8,
    a: u8,
}

impl From<RepaintColor> for Color {
    fn from(RepaintColor { r, g, b, a }: RepaintColor) -> Self {
        Self::rgba(r, g, b, a)
    }
}

/// The opaque colour `0xRRGGBB`.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_rgb(rgb: u32) -> RepaintColor {
    let Color { r, g, b, a } = Color::hex(rgb);
    RepaintColor { r, g, b, a }
}

/// A rectangle, by its top left corner and its size.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RepaintRect {
    pub(super) x: i32,
    pub(super) y: i32,
    pub(super) width: i32,
    pub(super) height: i32,
}

impl From<Rect> for RepaintRect {
    fn from(rect: Rect) -> Self {
        Self {
            x: rect.left,
            y: rect.top,
            width: rect.width(),
            height: rect.height(),
        }
    }
}

impl From<RepaintRect> for Rect {
    fn from(rect: RepaintRect) -> Self {
        Self::new(rect.x, rect.y, rect.width, rect.height)
    }
}

/// A width and height.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RepaintSize {
    width: u32,
    height: u32,
}

impl From<[u32; 2]> for RepaintSize {
    fn from([width, height]: [u32; 2]) -> Self {
        Self { width, height }
    }
}

/// A position.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RepaintPoint {
    pub(super) x: f32,
    pub(super) y: f32,
}

pub(super) fn null(what: &str) -> Failure {
    RepaintStatus::Null.because(format_args!("{what} is null"))
}

/// Checks what can be checked of an array, before it becomes a slice.
pub(super) fn check_array<T>(start: *const T, count: usize, what: &str) -> Outcome {
    if start.is_null() {
        Err(null(what))
    } else if std::alloc::Layout::array::<T>(count).is_err() {
        Err(RepaintStatus::Invalid.because(format_args!("{what} cannot be {count} long")))
    } else {
        Ok(())
    }
}

/// An array that may be null if it is empty.
///
/// # Safety
/// Unless it is null, `start` must point to `count` values that nothing changes during `'a`.
pub(super) unsafe fn array<'a, T>(start: *const T, count: usize, what: &str) -> Outcome<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(start, count, what)?;
    // SAFETY: it is not null, and the caller vouches for the rest.
    Ok(unsafe { std::slice::from_raw_parts(start, count) })
}

/// Like [`guard`], for a body whose result C may ask for. On failure it gets zeros.
#[inline]
pub(super) fn offer<T: Default>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Outcome<T>,
) -> RepaintStatus {
    let mut result = T::default();
    let status = guard(|| body().map(|value| result = value));
    if let Some(out) = out {
        out.write(result);
    }
    status
}

/// Like [`offer`], where a call that drops the result would be useless or leak.
#[inline]
pub(super) fn answer<T: Default>(
    out: Option<&mut MaybeUninit<T>>,
    body: impl FnOnce() -> Outcome<T>,
) -> RepaintStatus {
    match out {
        None => guard(|| Err(null("the place for the result"))),
        out => offer(out, body),
    }
}
