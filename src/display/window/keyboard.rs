//! minifb's keys and text, as events.

use std::sync::mpsc;

use minifb::InputCallback;

use crate::input::{Event, Key};

pub struct Keyboard {
    sender: mpsc::Sender<Event>,
    held: Vec<minifb::Key>,
}

impl Keyboard {
    pub fn new(sender: mpsc::Sender<Event>) -> Self {
        Self {
            sender,
            held: Vec::new(),
        }
    }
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
