//! From key codes to keys and text, by the console's layout.

use evdev::KeyCode;

use crate::display::held::HeldKeys;
use crate::display::linux::console::Console;
use crate::input::{Event, Key};

/// What the console would have done, had we not taken the keyboard from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    Quit,
    Console(u8),
}

/// Every key that a layout can change has a code below this.
const CODES: usize = 128;

/// The US layout, for when there is no console: a row's first code, then it plain and shifted.
const US: [(usize, &str, &str); 4] = [
    (2, "1234567890-=", "!@#$%^&*()_+"),
    (16, "qwertyuiop[]", "QWERTYUIOP{}"),
    (30, "asdfghjkl;'`", "ASDFGHJKL:\"~"),
    (43, "\\zxcvbnm,./", "|ZXCVBNM<>?"),
];

pub struct Keyboard {
    /// For each code: its character plain, with Shift, with AltGr, and with both.
    layout: [[Option<char>; 4]; CODES],
    held: HeldKeys<KeyCode>,
    caps_lock: bool,
    has_shortcuts: bool,
    pub shortcut: Option<Shortcut>,
}

impl Keyboard {
    pub fn new(console: Option<&Console>, has_shortcuts: bool) -> Self {
        let mut layout = [[None; 4]; CODES];
        if let Some(console) = console {
            for (characters, code) in layout.iter_mut().zip(0..) {
                *characters = [0, 1, 2, 3].map(|table| character_of(console.keysym(table, code)?));
            }
        } else {
            for (first, plain, shifted) in US {
                for (code, (plain, shifted)) in (first..).zip(plain.chars().zip(shifted.chars())) {
                    layout[code] = [Some(plain), Some(shifted), None, None];
                }
            }
        }
        Self {
            layout,
            held: HeldKeys::new(),
            caps_lock: false,
            has_shortcuts,
            shortcut: None,
        }
    }

    /// Whether this key means anything to us.
    pub fn knows(code: KeyCode) -> bool {
        named_key(code).is_some()
    }

    /// `repeated` is for a key that was down already.
    pub fn press(&mut self, code: KeyCode, repeated: bool, events: &mut Vec<Event>) {
        if !repeated {
            self.caps_lock ^= code == KeyCode::KEY_CAPSLOCK;
            self.set_held(code, true, events);
        }
        let (control, alt) = (
            self.held.has(Key::Control),
            self.held.has_code(KeyCode::KEY_LEFTALT),
        );
        match self.key(code).filter(|_| self.has_shortcuts && control) {
            Some(Key::Char('c')) => self.shortcut = Some(Shortcut::Quit),
            Some(Key::F(number @ ..=12)) if alt => self.shortcut = Some(Shortcut::Console(number)),
            _ if control || alt => {}
            _ => events.extend(self.text(code).map(Event::Text)),
        }
    }

    pub fn release(&mut self, code: KeyCode, events: &mut Vec<Event>) {
        self.set_held(code, false, events);
    }

    fn set_held(&mut self, code: KeyCode, pressed: bool, events: &mut Vec<Event>) {
        let key = self.key(code);
        events.extend(key.and_then(|key| self.held.set(code, key, pressed)));
    }

    fn key(&self, code: KeyCode) -> Option<Key> {
        named_key(code).or_else(|| self.layout.get(usize::from(code.0))?[0].map(Key::Char))
    }

    fn text(&self, code: KeyCode) -> Option<char> {
        match named_key(code) {
            Some(Key::Space) => Some(' '),
            Some(Key::Char(character)) => Some(character),
            Some(_) => None,
            None => {
                let characters = self.layout.get(usize::from(code.0))?;
                let locked = self.caps_lock && characters[0].is_some_and(char::is_alphabetic);
                let shift = self.held.has(Key::Shift) != locked;
                let alt_gr = self.held.has_code(KeyCode::KEY_RIGHTALT);
                characters[usize::from(shift) + 2 * usize::from(alt_gr)]
            }
        }
    }
}

/// The printable character that one of the kernel's keysyms stands for.
fn character_of(keysym: u16) -> Option<char> {
    const LATIN: u8 = 0;
    const LETTER: u8 = 11;
    let character = match keysym.to_be_bytes() {
        [LATIN | LETTER, latin1] => latin1.into(),
        [..16, _] => return None,
        _ => char::from_u32((keysym ^ 0xf000).into())?,
    };
    (!character.is_control()).then_some(character)
}

/// The keys that are the same in every layout.
fn named_key(code: KeyCode) -> Option<Key> {
    let after = |first: KeyCode, last: KeyCode| {
        (first.0..=last.0)
            .contains(&code.0)
            .then(|| (code.0 - first.0) as u8)
    };
    if let Some(place) = after(KeyCode::KEY_KP7, KeyCode::KEY_KPDOT) {
        return Some(Key::Char(b"789-456+1230."[usize::from(place)].into()));
    }
    let function = (after(KeyCode::KEY_F1, KeyCode::KEY_F10).map(|place| place + 1))
        .or(after(KeyCode::KEY_F11, KeyCode::KEY_F12).map(|place| place + 11))
        .or(after(KeyCode::KEY_F13, KeyCode::KEY_F15).map(|place| place + 13));
    Some(match code {
        KeyCode::KEY_KPASTERISK => Key::Char('*'),
        KeyCode::KEY_KPSLASH => Key::Char('/'),
        KeyCode::KEY_SPACE => Key::Space,
        KeyCode::KEY_ENTER | KeyCode::KEY_KPENTER | KeyCode::KEY_OK => Key::Enter,
        KeyCode::KEY_ESC | KeyCode::KEY_BACK => Key::Escape,
        KeyCode::KEY_TAB => Key::Tab,
        KeyCode::KEY_BACKSPACE => Key::Backspace,
        KeyCode::KEY_DELETE => Key::Delete,
        KeyCode::KEY_INSERT => Key::Insert,
        KeyCode::KEY_LEFT => Key::Left,
        KeyCode::KEY_RIGHT => Key::Right,
        KeyCode::KEY_UP => Key::Up,
        KeyCode::KEY_DOWN => Key::Down,
        KeyCode::KEY_HOME => Key::Home,
        KeyCode::KEY_END => Key::End,
        KeyCode::KEY_PAGEUP => Key::PageUp,
        KeyCode::KEY_PAGEDOWN => Key::PageDown,
        KeyCode::KEY_LEFTSHIFT | KeyCode::KEY_RIGHTSHIFT => Key::Shift,
        KeyCode::KEY_LEFTCTRL | KeyCode::KEY_RIGHTCTRL => Key::Control,
        KeyCode::KEY_LEFTALT | KeyCode::KEY_RIGHTALT => Key::Alt,
        KeyCode::KEY_LEFTMETA | KeyCode::KEY_RIGHTMETA => Key::Super,
        _ => Key::F(function?),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn typed(keyboard: &mut Keyboard, codes: &[KeyCode]) -> String {
        let mut events = Vec::new();
        codes
            .iter()
            .for_each(|&code| keyboard.press(code, false, &mut events));
        codes
            .iter()
            .for_each(|&code| keyboard.release(code, &mut events));
        let text = |event| {
            if let Event::Text(character) = event {
                Some(character)
            } else {
                None
            }
        };
        events.into_iter().filter_map(text).collect()
    }

    #[test]
    fn shift_changes_every_key_and_caps_lock_only_letters() {
        let mut keyboard = Keyboard::new(None, true);
        let [a, one] = [KeyCode::KEY_A, KeyCode::KEY_1];
        assert_eq!(typed(&mut keyboard, &[a, one, KeyCode::KEY_KP5]), "a15");
        assert_eq!(
            typed(&mut keyboard, &[KeyCode::KEY_RIGHTSHIFT, a, one]),
            "A!"
        );
        assert_eq!(typed(&mut keyboard, &[KeyCode::KEY_CAPSLOCK, a, one]), "A1");
    }

    #[test]
    fn shortcuts_type_nothing_and_can_be_turned_off() {
        for (enabled, expected) in [(true, Some(Shortcut::Quit)), (false, None)] {
            let mut keyboard = Keyboard::new(None, enabled);
            assert_eq!(
                typed(&mut keyboard, &[KeyCode::KEY_LEFTCTRL, KeyCode::KEY_C]),
                ""
            );
            assert_eq!(keyboard.shortcut, expected);
        }
    }

    #[test]
    fn keysyms_give_latin_and_unicode_but_not_functions() {
        let characters = [0x0b61, 0x00e4, 0xd0ac, 0x0100, 0x001b].map(character_of);
        assert_eq!(characters, [Some('a'), Some('ä'), Some('€'), None, None]);
    }
}
