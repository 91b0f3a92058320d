//! Which keys are down.

use crate::input::{Event, Key};

/// The keys that are down, by a device's own codes. Two codes can be the same [`Key`], which is
/// then down while either is.
#[derive(Debug)]
pub struct HeldKeys<Code>(Vec<(Code, Key)>);

impl<Code: PartialEq> HeldKeys<Code> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Gives the event, unless that changes nothing.
    pub fn set(&mut self, code: Code, key: Key, pressed: bool) -> Option<Event> {
        let before = self.has(key);
        self.0.retain(|(held, _)| *held != code);
        self.0.extend(pressed.then_some((code, key)));
        (self.has(key) != before).then_some(Event::Key { key, pressed })
    }

    pub fn has(&self, key: Key) -> bool {
        self.0.iter().any(|(_, held)| *held == key)
    }

    #[cfg(all(feature = "linux-displays", target_os = "linux"))]
    pub fn has_code(&self, code: Code) -> bool {
        self.0.iter().any(|(held, _)| *held == code)
    }

    #[cfg(feature = "window")]
    pub fn release_all(&mut self, events: &mut Vec<Event>) {
        while let Some((_, key)) = self.0.pop() {
            if !self.has(key) {
                events.push(Event::Key {
                    key,
                    pressed: false,
                });
            }
        }
    }
}
