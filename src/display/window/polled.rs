//! Watching a window through minifb alone.
//!
//! minifb cannot block for input, and does not say when the window has been uncovered. So it is
//! polled, slowly when nobody is using it, and the picture is pushed again whenever the window
//! moves or changes focus, and now and then besides.

use std::io;
use std::sync::Arc;
use std::task::Waker;
use std::time::{Duration, Instant};

use glam::Vec2;
use minifb::{MouseButton, MouseMode};

use super::Watch;
use crate::display::signal::Signal;
use crate::input::{Action, Button, Event};

/// How often input is polled for a while after there was some, and otherwise.
const BUSY_POLL: Duration = Duration::from_millis(4);
const IDLE_POLL: Duration = Duration::from_millis(40);
const BUSY_SPELL: Duration = Duration::from_secs(1);
/// How often a still picture is pushed again.
const REFRESH: Duration = Duration::from_secs(5);

const BUTTONS: [(MouseButton, Button); 3] = [
    (MouseButton::Left, Button::Primary),
    (MouseButton::Right, Button::Secondary),
    (MouseButton::Middle, Button::Middle),
];

#[derive(Debug)]
pub struct Polled {
    signal: Arc<Signal>,
    pointer: Option<Vec2>,
    held: [bool; 3],
    /// Where the window was, and whether it had the focus.
    place: ((isize, isize), bool),
    last_input: Instant,
    last_loss: Instant,
}

impl Polled {
    pub fn new() -> Self {
        Self {
            signal: Arc::default(),
            pointer: None,
            held: [false; 3],
            place: ((0, 0), false),
            last_input: Instant::now(),
            last_loss: Instant::now(),
        }
    }

    fn read_mouse(&mut self, window: &minifb::Window, events: &mut Vec<Event>) {
        let mode = if self.held.contains(&true) {
            MouseMode::Pass
        } else {
            MouseMode::Discard
        };
        let pointer = window.get_unscaled_mouse_pos(mode).map(Vec2::from);
        if let Some(position) = pointer {
            let mut send = |action| events.push(Event::pointer(0, position, action));
            if self.pointer != pointer {
                send(Action::Move);
            }
            for ((theirs, button), held) in BUTTONS.into_iter().zip(&mut self.held) {
                let down = window.get_mouse_down(theirs);
                if std::mem::replace(held, down) != down {
                    send(if down {
                        Action::Press(button)
                    } else {
                        Action::Release(button)
                    });
                }
            }
            if let Some(delta) = window.get_scroll_wheel() {
                events.push(Event::Wheel {
                    position,
                    delta: Vec2::from(delta) / notch(),
                });
            }
        } else if let Some(position) = self.pointer {
            events.push(Event::pointer(0, position, Action::Cancel));
        }
        self.pointer = pointer;
    }
}

impl Watch for Polled {
    fn sleep(&mut self, timeout: Duration) -> io::Result<bool> {
        let poll = if self.last_input.elapsed() < BUSY_SPELL {
            BUSY_POLL
        } else {
            IDLE_POLL
        };
        Ok(self.signal.wait(Some(timeout.min(poll)), &mut Vec::new()))
    }

    fn read(&mut self, window: &mut minifb::Window, events: &mut Vec<Event>) -> bool {
        self.read_mouse(window, events);
        if !events.is_empty() {
            self.last_input = Instant::now();
        }
        let place = (window.get_position(), window.is_active());
        let lost = std::mem::replace(&mut self.place, place) != place
            || self.last_loss.elapsed() >= REFRESH;
        if lost {
            self.last_loss = Instant::now();
        }
        lost
    }

    fn waker(&self) -> Waker {
        self.signal.clone().into()
    }
}

/// What minifb reports for one notch down: it passes on each system's own units, and on X11 counts
/// each notch twice.
fn notch() -> f32 {
    match std::env::consts::OS {
        "windows" => -12.0,
        "macos" => -1.0,
        _ if std::env::var_os("WAYLAND_DISPLAY").is_some() => 15.0,
        _ => -2.0,
    }
}
