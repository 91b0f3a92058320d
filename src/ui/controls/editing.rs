//! What keys do to the focused text field.

use std::time::Duration;

use super::line::Line;
use crate::input::Key;
use crate::scene::{NodeId, Scene};
use crate::ui::{Kind, Ui};

/// How long a key is held before it repeats, and then between repeats.
const REPEAT: [Duration; 2] = [Duration::from_millis(450), Duration::from_millis(50)];

impl Ui {
    fn focused_field(&self) -> Option<NodeId> {
        self.input
            .focus
            .filter(|node| self.controls.fields.contains_key(node))
    }

    /// Tells whether there is a field to take it.
    pub(in crate::ui) fn type_text(&mut self, scene: &mut Scene, text: &str) -> bool {
        self.change_line(scene, |line, limit| line.insert(text, limit));
        self.focused_field().is_some()
    }

    /// Tells whether a field took the key.
    pub(in crate::ui) fn field_key(&mut self, scene: &mut Scene, key: Key, pressed: bool) -> bool {
        let Some(node) = self.focused_field() else {
            return false;
        };
        match key {
            _ if Line::takes(key) && pressed => self.repeat_after(scene, key, REPEAT[0]),
            _ if Line::takes(key) => drop(self.controls.held_key.take_if(|(held, _)| *held == key)),
            Key::Enter | Key::Escape if pressed => {
                if key == Key::Enter {
                    self.emit(
                        node,
                        Kind::Submitted(self.controls.fields[&node].line.text.clone()),
                    );
                }
                self.set_focus(scene, None);
            }
            // These come again as text.
            Key::Char(_) | Key::Space => {}
            _ => return false,
        }
        true
    }

    pub(in crate::ui) fn repeat_held_key(&mut self, scene: &mut Scene) {
        if let Some((key, _)) = self.controls.held_key.filter(|&(_, due)| due <= self.now) {
            self.repeat_after(scene, key, REPEAT[1]);
        }
    }

    /// A key that has nothing left to do stops repeating, so a lost release keeps nothing awake.
    fn repeat_after(&mut self, scene: &mut Scene, key: Key, wait: Duration) {
        let had_effect = self.change_line(scene, |line, _| line.edit(key));
        self.controls.held_key = had_effect.then_some((key, self.now.saturating_add(wait)));
    }

    /// Tells whether the text or the caret changed.
    fn change_line(&mut self, scene: &mut Scene, change: impl FnOnce(&mut Line, usize)) -> bool {
        let Some(node) = self.input.focus else {
            return false;
        };
        let Some(state) = self.controls.fields.get_mut(&node) else {
            return false;
        };
        let (length, caret) = (state.line.text.len(), state.line.caret);
        change(&mut state.line, state.settings.max_length.into());
        let moved = state.line.caret != caret;
        let changed = (state.line.text.len() != length).then(|| state.line.text.clone());
        state.typed |= changed.is_some();
        self.show_field(scene, node);
        let Some(text) = changed else { return moved };
        self.note_typing(scene, node);
        self.emit(node, Kind::TextChanged(text));
        true
    }

    /// Empties the fields within `top` that someone has typed into.
    pub(super) fn forget_typing(&mut self, scene: &mut Scene, top: NodeId) {
        for node in scene.descendants(top).collect::<Vec<_>>() {
            if let Some(state) = self.controls.fields.get_mut(&node)
                && std::mem::take(&mut state.typed)
                && !std::mem::take(&mut state.line).text.is_empty()
            {
                self.show_field(scene, node);
                self.emit(node, Kind::TextChanged(String::new()));
            }
        }
    }
}
