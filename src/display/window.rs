//! A desktop window, on minifb.
//!
//! minifb cannot block for input, can only push the whole buffer, and does not say when the window
//! has been uncovered. So it is polled, slowly when nobody is using it, and the picture is pushed
//! again whenever the window moves or changes focus, and now and then besides.

use std::sync::{Arc, mpsc};
use std::task::Waker;
use std::time::{Duration, Instant};

use glam::Vec2;
use minifb::{InputCallback, MouseButton, MouseMode, ScaleMode, WindowOptions};

use super::signal::Signal;
use super::{Display, DisplayError, Readiness};
use crate::geometry::Rect;
use crate::input::{Action, Button, Event, Key, Pointer};
use crate::limits::clamp_size;
use crate::render::Viewport;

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

/// A resizable desktop window with keyboard and mouse. It must stay on the thread that opened it.
#[derive(Debug)]
pub struct Window {
    window: minifb::Window,
    size: [u32; 2],
    keys: mpsc::Receiver<Event>,
    /// Input that has been read and not yet handed over.
    events: Vec<Event>,
    signal: Arc<Signal>,
    pointer: Option<Vec2>,
    held: [bool; 3],
    /// Where the window was, and whether it had the focus.
    place: ((isize, isize), bool),
    last_input: Instant,
    /// When the picture was pushed, unless it may have been lost since.
    pushed: Option<Instant>,
}

impl Window {
    /// Opens one.
    ///
    /// # Errors
    /// If there is no desktop to open it on.
    pub fn open(title: &str, size: [u32; 2]) -> Result<Self, DisplayError> {
        let size = clamp_size(size);
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let mut window = minifb::Window::new(title, size[0] as usize, size[1] as usize, options)
            .map_err(|error| {
                DisplayError::Unavailable(format!(
                    "no window can be opened ({error}); is DISPLAY or WAYLAND_DISPLAY set?"
                ))
            })?;
        // Otherwise minifb sleeps inside each update.
        window.set_target_fps(0);
        let (sender, keys) = mpsc::channel();
        window.set_input_callback(Box::new(Keyboard {
            sender,
            held: Vec::new(),
        }));
        Ok(Self {
            window,
            size,
            keys,
            events: Vec::new(),
            signal: Arc::default(),
            pointer: None,
            held: [false; 3],
            place: ((0, 0), false),
            last_input: Instant::now(),
            pushed: None,
        })
    }

    /// Changes the title.
    pub fn set_title(&mut self, title: &str) {
        self.window.set_title(title);
    }

    /// Turns the state after one of minifb's updates into events.
    fn read_input(&mut self) {
        let before = self.events.len();
        self.events.extend(self.keys.try_iter());
        let mode = if self.held.contains(&true) {
            MouseMode::Pass
        } else {
            MouseMode::Discard
        };
        let pointer = self.window.get_unscaled_mouse_pos(mode).map(Vec2::from);
        if let Some(position) = pointer {
            let mut send = |action| {
                self.events.push(Event::Pointer(Pointer {
                    id: 0,
                    position,
                    action,
                }))
            };
            if self.pointer != pointer {
                send(Action::Move);
            }
            for ((theirs, button), held) in BUTTONS.into_iter().zip(&mut self.held) {
                let down = self.window.get_mouse_down(theirs);
                if std::mem::replace(held, down) != down {
                    send(if down {
                        Action::Press(button)
                    } else {
                        Action::Release(button)
                    });
                }
            }
            if let Some(delta) = self.window.get_scroll_wheel() {
                self.events.push(Event::Wheel {
                    position,
                    delta: Vec2::from(delta) / notch(),
                });
            }
        } else if let Some(position) = self.pointer {
            self.events.push(Event::Pointer(Pointer {
                id: 0,
                position,
                action: Action::Cancel,
            }));
        }
        self.pointer = pointer;

        let size = <[usize; 2]>::from(self.window.get_size()).map(|side| side as u32);
        if !size.contains(&0) && clamp_size(size) != self.size {
            self.size = clamp_size(size);
            self.events.push(Event::Resized(self.size));
        }
        if !self.window.is_open() {
            self.events.push(Event::Quit);
        }
        if self.events.len() > before {
            self.last_input = Instant::now();
        }
    }

    fn watch_for_loss(&mut self) {
        let place = (self.window.get_position(), self.window.is_active());
        let moved = std::mem::replace(&mut self.place, place) != place;
        self.pushed = self
            .pushed
            .filter(|pushed| !moved && pushed.elapsed() < REFRESH);
    }
}

impl Display for Window {
    fn size(&self) -> [u32; 2] {
        self.size
    }

    fn present(&mut self, viewport: Viewport<'_>, _sections: &[Rect]) -> Result<(), DisplayError> {
        let failed =
            |cause: String| DisplayError::Failed(format!("the window cannot be drawn: {cause}"));
        let pixels = viewport
            .pixels()
            .ok_or_else(|| failed(format!("it does not take {}", viewport.format())))?;
        let [width, height] = viewport.size().map(|side| side as usize);
        self.window
            .update_with_buffer(pixels, width, height)
            .map_err(|error| failed(error.to_string()))?;
        self.pushed = Some(Instant::now());
        self.read_input();
        Ok(())
    }

    fn wait(
        &mut self,
        timeout: Option<Duration>,
        events: &mut Vec<Event>,
    ) -> Result<(), DisplayError> {
        let (started, had_picture) = (Instant::now(), self.pushed.is_some());
        loop {
            let left = timeout.map_or(Duration::MAX, |timeout| {
                timeout.saturating_sub(started.elapsed())
            });
            let poll = if self.last_input.elapsed() < BUSY_SPELL {
                BUSY_POLL
            } else {
                IDLE_POLL
            };
            let woken = !self.events.is_empty() || self.signal.wait(Some(left.min(poll)));
            self.window.update();
            self.read_input();
            self.watch_for_loss();
            if woken
                || left <= poll
                || !self.events.is_empty()
                || had_picture != self.pushed.is_some()
            {
                events.append(&mut self.events);
                return Ok(());
            }
        }
    }

    fn waker(&self) -> Waker {
        self.signal.clone().into()
    }

    fn readiness(&mut self) -> Readiness {
        if self.pushed.is_some() {
            Readiness::Ready
        } else {
            Readiness::Blank
        }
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

struct Keyboard {
    sender: mpsc::Sender<Event>,
    held: Vec<minifb::Key>,
}

impl InputCallback for Keyboard {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            self.sender.send(Event::Text(character)).ok();
        }
    }

    fn set_key_state(&mut self, theirs: minifb::Key, pressed: bool) {
        if self.held.contains(&theirs) == pressed {
            return;
        }
        self.held.retain(|&held| held != theirs);
        self.held.extend(pressed.then_some(theirs));
        if let Some(key) = translate(theirs) {
            self.sender.send(Event::Key { key, pressed }).ok();
        }
    }
}

fn translate(key: minifb::Key) -> Option<Key> {
    use minifb::Key as Theirs;
    let after = |first: Theirs| key as u8 - first as u8;
    Some(match key {
        _ if (Theirs::Key0..=Theirs::Key9).contains(&key) => {
            Key::Char((b'0' + after(Theirs::Key0)).into())
        }
        _ if (Theirs::NumPad0..=Theirs::NumPad9).contains(&key) => {
            Key::Char((b'0' + after(Theirs::NumPad0)).into())
        }
        _ if (Theirs::A..=Theirs::Z).contains(&key) => Key::Char((b'a' + after(Theirs::A)).into()),
        _ if (Theirs::F1..=Theirs::F15).contains(&key) => Key::F(1 + after(Theirs::F1)),
        Theirs::Apostrophe => Key::Char('\''),
        Theirs::Backquote => Key::Char('`'),
        Theirs::Backslash => Key::Char('\\'),
        Theirs::Comma => Key::Char(','),
        Theirs::Equal => Key::Char('='),
        Theirs::LeftBracket => Key::Char('['),
        Theirs::RightBracket => Key::Char(']'),
        Theirs::Semicolon => Key::Char(';'),
        Theirs::Minus | Theirs::NumPadMinus => Key::Char('-'),
        Theirs::Period | Theirs::NumPadDot => Key::Char('.'),
        Theirs::Slash | Theirs::NumPadSlash => Key::Char('/'),
        Theirs::NumPadAsterisk => Key::Char('*'),
        Theirs::NumPadPlus => Key::Char('+'),
        Theirs::Space => Key::Space,
        Theirs::Enter | Theirs::NumPadEnter => Key::Enter,
        Theirs::Escape => Key::Escape,
        Theirs::Tab => Key::Tab,
        Theirs::Backspace => Key::Backspace,
        Theirs::Delete => Key::Delete,
        Theirs::Insert => Key::Insert,
        Theirs::Left => Key::Left,
        Theirs::Right => Key::Right,
        Theirs::Up => Key::Up,
        Theirs::Down => Key::Down,
        Theirs::Home => Key::Home,
        Theirs::End => Key::End,
        Theirs::PageUp => Key::PageUp,
        Theirs::PageDown => Key::PageDown,
        Theirs::LeftShift | Theirs::RightShift => Key::Shift,
        Theirs::LeftCtrl | Theirs::RightCtrl => Key::Control,
        Theirs::LeftAlt | Theirs::RightAlt => Key::Alt,
        Theirs::LeftSuper | Theirs::RightSuper => Key::Super,
        _ => return None,
    })
}
