//! Watching a window through an X connection of our own.
//!
//! minifb keeps only the state of the buttons, so a click between two of its updates is lost. Here
//! the mouse's events come to us instead, as do exposures, and there is something to sleep on.

#![allow(unsafe_code)]

use std::ffi::c_long;
use std::os::fd::BorrowedFd;
use std::sync::Arc;
use std::task::Waker;
use std::time::Duration;
use std::{fmt, io};

use glam::{IVec2, Vec2};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use x11_dl::xlib::{self, XEvent, Xlib};

use super::Watch;
use crate::display::bell::Bell;
use crate::input::{Action, Button, Event};

/// What minifb asks for, less the buttons: only one connection can have those.
const THEIR_EVENTS: c_long =
    xlib::StructureNotifyMask | xlib::KeyPressMask | xlib::KeyReleaseMask | xlib::FocusChangeMask;
const OUR_EVENTS: c_long = xlib::ButtonPressMask
    | xlib::ButtonReleaseMask
    | xlib::PointerMotionMask
    | xlib::LeaveWindowMask
    | xlib::ExposureMask;
const ANY_BUTTON: u32 = xlib::Button1Mask | xlib::Button2Mask | xlib::Button3Mask;

/// It must be dropped before the window that it was opened for.
pub struct Connection {
    xlib: Xlib,
    ours: *mut xlib::Display,
    theirs: *mut xlib::Display,
    bell: Arc<Bell>,
    pointer: Option<Vec2>,
}

impl Connection {
    /// `None` unless it is an X window.
    pub fn open(window: &minifb::Window) -> Option<Self> {
        let handles = (
            window.display_handle().ok()?.as_raw(),
            window.window_handle().ok()?.as_raw(),
        );
        let (RawDisplayHandle::Xlib(display), RawWindowHandle::Xlib(handle)) = handles else {
            return None;
        };
        let (xlib, bell) = (Xlib::open().ok()?, Arc::new(Bell::new().ok()?));
        let theirs = display.display?.as_ptr().cast();
        // SAFETY: minifb's connection and window are open, and used only on this thread. A null
        // name means the server that minifb used, and our connection is checked before use.
        let ours = unsafe {
            let ours = (xlib.XOpenDisplay)(std::ptr::null());
            if ours.is_null() {
                return None;
            }
            for (connection, events) in [(theirs, THEIR_EVENTS), (ours, OUR_EVENTS)] {
                (xlib.XSelectInput)(connection, handle.window, events);
                (xlib.XSync)(connection, xlib::False);
            }
            ours
        };
        Some(Self {
            xlib,
            ours,
            theirs,
            bell,
            pointer: None,
        })
    }

    fn next_event(&mut self) -> Option<XEvent> {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: the connection is open, and `event` has room for any event.
        unsafe {
            ((self.xlib.XPending)(self.ours) > 0).then(|| {
                (self.xlib.XNextEvent)(self.ours, &mut event);
                event
            })
        }
    }

    fn move_to(&mut self, x: i32, y: i32, events: &mut Vec<Event>) -> Vec2 {
        let position = IVec2::new(x, y).as_vec2();
        if self.pointer.replace(position) != Some(position) {
            events.push(Event::pointer(0, position, Action::Move));
        }
        position
    }
}

/// X numbers the wheel's four directions as buttons.
fn button_event(number: u32, pressed: bool, position: Vec2) -> Option<Event> {
    let action = if pressed {
        Action::Press
    } else {
        Action::Release
    };
    let index = (number as usize).checked_sub(1)?;
    if let Some(&button) = [Button::Primary, Button::Middle, Button::Secondary].get(index) {
        return Some(Event::pointer(0, position, action(button)));
    }
    let &delta = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X].get(index - 3)?;
    pressed.then_some(Event::Wheel { position, delta })
}

impl Watch for Connection {
    fn sleep(&mut self, mut timeout: Duration) -> io::Result<bool> {
        let sockets = [self.ours, self.theirs].map(|connection| {
            // SAFETY: both connections, and so their sockets, are open for as long as `self` lives.
            unsafe {
                // What Xlib has read already would not end the sleep.
                if (self.xlib.XPending)(connection) > 0 {
                    timeout = Duration::ZERO;
                }
                BorrowedFd::borrow_raw((self.xlib.XConnectionNumber)(connection))
            }
        });
        self.bell.wait(sockets.into_iter(), Some(timeout))
    }

    fn read(&mut self, _window: &mut minifb::Window, events: &mut Vec<Event>) -> bool {
        let mut exposed = false;
        while let Some(event) = self.next_event() {
            match event.get_type() {
                xlib::Expose => exposed = true,
                xlib::MotionNotify => {
                    let xlib::XMotionEvent { x, y, .. } = event.into();
                    self.move_to(x, y, events);
                }
                kind @ (xlib::ButtonPress | xlib::ButtonRelease) => {
                    let xlib::XButtonEvent { x, y, button, .. } = event.into();
                    let position = self.move_to(x, y, events);
                    events.extend(button_event(button, kind == xlib::ButtonPress, position));
                }
                xlib::LeaveNotify => {
                    // A drag goes on outside, and a window manager borrows the pointer for each click.
                    let xlib::XCrossingEvent { state, mode, .. } = event.into();
                    if state & ANY_BUTTON == 0 && mode != xlib::NotifyGrab {
                        events.extend(
                            self.pointer
                                .take()
                                .map(|position| Event::pointer(0, position, Action::Cancel)),
                        );
                    }
                }
                _ => {}
            }
        }
        exposed
    }

    fn waker(&self) -> Waker {
        self.bell.clone().into()
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: it is open, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.ours) };
    }
}

impl fmt::Debug for Connection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Connection").finish_non_exhaustive()
    }
}
