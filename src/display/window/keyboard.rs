//! minifb's keys and text, as events.

use std::sync::mpsc;

use minifb::InputCallback;

use crate::display::held::HeldKeys;
use crate::input::{Event, Key};

enum Stroke {
    Key(minifb::Key, bool),
    Text(char),
}

struct Callback(mpsc::Sender<Stroke>);

impl InputCallback for Callback {
    fn add_char(&mut self, code: u32) {
        if let Some(character) = char::from_u32(code).filter(|character| !character.is_control()) {
            self.0.send(Stroke::Text(character)).ok();
        }
    }

    fn set_key_state(&mut self, key: minifb::Key, pressed: bool) {
        self.0.send(Stroke::Key(key, pressed)).ok();
    }
}

#[derive(Debug)]
pub struct Keyboard {
    strokes: mpsc::Receiver<Stroke>,
    held: HeldKeys<minifb::Key>,
    has_focus: bool,
}

impl Keyboard {
    pub fn attach(window: &mut minifb::Window) -> Self {
        let (sender, strokes) = mpsc::channel();
        window.set_input_callback(Box::new(Callback(sender)));
        Self {
            strokes,
            held: HeldKeys::new(),
            has_focus: false,
        }
    }

    /// Appends what has happened since the last call.
    pub fn read(&mut self, window: &mut minifb::Window, events: &mut Vec<Event>) {
        for stroke in self.strokes.try_iter() {
            events.extend(match stroke {
                Stroke::Key(code, pressed) => {
                    translate(code).and_then(|key| self.held.set(code, key, pressed))
                }
                Stroke::Text(character) => Some(Event::Text(character)),
            });
        }
        // Their releases go to the window that has the focus next, and minifb makes up none.
        let had_focus = std::mem::replace(&mut self.has_focus, window.is_active());
        if had_focus && !self.has_focus {
            self.held.release_all(events);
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
