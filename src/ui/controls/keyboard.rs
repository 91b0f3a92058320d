//! The keyboard on the screen.

use crate::input::Key;
use crate::scene::{Compound, Id, NodeId, Place, Scene, Text};
use crate::ui::layout::room_in;
use crate::ui::{Anchor, Item, Justify, Layout, Length, Ui};

const LETTERS: [&str; 3] = ["qwertyuiop", "asdfghjkl", "zxcvbnm"];
const SYMBOLS: [&str; 3] = ["1234567890", "@#$€%&*+=/", "-_:'\"!?"];
/// The most of the screen's height that it takes, in percent, and in ems of the theme's text.
const HEIGHT: [f32; 2] = [45.0, 14.0];
/// The most rows of a custom keyboard, and keys in each.
const MOST: [usize; 2] = [6, 20];

/// What comes up on the screen while a [`Field`](super::Field) has the focus. A real keyboard
/// works whichever it is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keyboard {
    /// QWERTY, with capitals, digits and symbols.
    #[default]
    Letters,
    /// A number pad.
    Digits,
    /// Like `Letters`, with these rows of letters: up to 6, of up to 20 each.
    Rows(Vec<String>),
    /// Nothing.
    None,
}

/// What a key on the screen does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cap {
    Character(char),
    Backspace,
    Enter,
    Shift,
    Symbols,
}

pub(super) struct Shown {
    pub panel: Id<Compound>,
    field: NodeId,
    kind: Keyboard,
    keys: Vec<(NodeId, Cap, Id<Text>)>,
    shifted: bool,
    symbols: bool,
}

impl Shown {
    pub fn cap_of(&self, node: NodeId) -> Option<Cap> {
        self.keys.iter().find(|key| key.0 == node).map(|key| key.1)
    }

    fn legend(&self, cap: Cap) -> String {
        match cap {
            Cap::Character(character) if self.shifted => character.to_uppercase().collect(),
            Cap::Character(character) => character.into(),
            Cap::Backspace => "⌫".into(),
            Cap::Enter => "OK".into(),
            Cap::Shift => if self.shifted { "⬆" } else { "⇧" }.into(),
            Cap::Symbols => if self.symbols { "abc" } else { "123" }.into(),
        }
    }

    /// Each key, and its width as a multiple of a letter's.
    fn rows(&self) -> Vec<Vec<(Cap, f32)>> {
        let keys = |row: &str| -> Vec<_> {
            row.chars()
                .take(MOST[1])
                .map(|each| (Cap::Character(each), 1.0))
                .collect()
        };
        let mut rows: Vec<_> = match &self.kind {
            Keyboard::Digits => {
                let mut rows = ["123", "456", "789", "-0."].map(keys).to_vec();
                rows.push(vec![(Cap::Backspace, 1.0), (Cap::Enter, 2.0)]);
                return rows;
            }
            _ if self.symbols => SYMBOLS.map(keys).into(),
            Keyboard::Rows(rows) if !rows.is_empty() => {
                rows.iter().take(MOST[0]).map(|row| keys(row)).collect()
            }
            _ => LETTERS.map(keys).into(),
        };
        if let Some(last) = rows.last_mut() {
            last.insert(
                0,
                (
                    if self.symbols {
                        Cap::Character(';')
                    } else {
                        Cap::Shift
                    },
                    1.5,
                ),
            );
            last.push((Cap::Backspace, 1.5));
        }
        let [comma, space, stop] = [',', ' ', '.'].map(Cap::Character);
        rows.push(vec![
            (Cap::Symbols, 1.5),
            (comma, 1.0),
            (space, 4.5),
            (stop, 1.0),
            (Cap::Enter, 2.0),
        ]);
        rows
    }
}

impl Ui {
    /// Brings up, changes or takes away the keyboard, to suit the focus.
    pub(in crate::ui) fn show_keyboard(&mut self, scene: &mut Scene) {
        let wanted = self
            .input
            .focus
            .and_then(|node| Some((node, &self.controls.fields.get(&node)?.settings.keyboard)));
        let wanted = wanted.filter(|(_, kind)| **kind != Keyboard::None);
        let shown = self.controls.keyboard.as_ref();
        if wanted == shown.map(|shown| (shown.field, &shown.kind))
            && shown.is_none_or(|shown| scene.contains(shown.panel))
        {
            return;
        }
        let wanted = wanted.map(|(field, kind)| (field, kind.clone()));
        if let Some(shown) = self.controls.keyboard.take() {
            // It is gone already if the program cleared the root.
            scene.remove(shown.panel).ok();
        }
        if let Some((field, kind)) = wanted {
            let panel = self.add_panel(scene, field);
            let shown = Shown {
                panel,
                field,
                kind,
                keys: Vec::new(),
                shifted: false,
                symbols: false,
            };
            self.add_keys(scene, shown);
        }
    }

    /// It lies along the bottom of the screen, unless the field leaves too little room there and
    /// more above. It gets lower sooner than cover the field.
    fn add_panel(&mut self, scene: &mut Scene, field: NodeId) -> Id<Compound> {
        let root = scene.root();
        let screen = room_in(scene, root.into()).unwrap_or_default()[1] as f32;
        let wanted = (HEIGHT[1] * self.controls.theme.font_size).min(screen * HEIGHT[0] / 100.0);
        let area = scene.bounds_of(field).unwrap_or_default();
        let [above, bottom] = [area.top, area.bottom]
            .map(|y| scene.to_local(root, [area.left, y]).unwrap_or_default().y);
        let (anchor, room) = match screen - bottom {
            below if below < wanted && below < above => (Anchor::Top, above),
            below => (Anchor::Bottom, below),
        };
        let item = Item::new()
            .anchor(anchor)
            .width(Length::Percent(100.0))
            .height(Length::Percent(HEIGHT[0]))
            .max_size(Length::Auto, room.max(wanted * 0.7).min(wanted));
        let panel = self.add(scene, root, Compound::new().z(i32::MAX), item);
        self.set_layout(
            scene,
            panel,
            Layout::row().padding(4).justify(Justify::Center),
        );
        panel
    }

    fn add_keys(&mut self, scene: &mut Scene, mut shown: Shown) {
        let theme = self.controls.theme;
        scene.clear(shown.panel);
        shown.keys.clear();
        // A finger on the old backspace will never be seen to leave it.
        self.controls.held_key = None;
        self.add(scene, shown.panel, theme.surface, Item::fill());
        let rows = shown.rows();
        let widths = rows.iter().map(|row| row.iter().map(|key| key.1).sum());
        let widest = widths.fold(1.0, f32::max);
        let item = Item::new()
            .grow(1.0)
            .max_size(widest * 5.0 * theme.font_size, Length::Auto);
        let block = self.add_layout(scene, shown.panel, Layout::column(), item);
        for keys in rows {
            let row = self.add_layout(
                scene,
                block,
                Layout::row().justify(Justify::Center),
                Item::new().grow(1.0),
            );
            for (cap, width) in keys {
                let (face, ink) = match cap {
                    Cap::Enter => (theme.accent, theme.on_accent),
                    _ => (theme.raised, theme.text),
                };
                // The gap belongs to the key, so that a finger between two still strikes one.
                let item = Item::new().width(Length::Percent(100.0 * width / widest));
                let key = self.add_layout(scene, row, Layout::row().centered(), item);
                let label =
                    self.dress_button(scene, key, face, theme.label(&shown.legend(cap), ink));
                let face = scene.children(key).next();
                if let Some(face) = face {
                    self.set_item(scene, face, Item::fill().margin(3));
                }
                shown.keys.push((key.into(), cap, label));
            }
        }
        self.controls.keyboard = Some(shown);
    }

    /// Backspace acts as it goes down, and repeats. The others wait for the tap.
    pub(super) fn hold_cap(&mut self, scene: &mut Scene, node: NodeId, held: bool) {
        if self.controls.key_of(node) == Some(Cap::Backspace) {
            self.field_key(scene, Key::Backspace, held);
        }
    }

    pub(super) fn strike(&mut self, scene: &mut Scene, cap: Cap) {
        let Some(mut shown) = self.controls.keyboard.take() else {
            return;
        };
        match cap {
            Cap::Character(_) => {
                self.type_text(scene, &shown.legend(cap));
                shown.shifted = false;
            }
            Cap::Enter => drop(self.field_key(scene, Key::Enter, true)),
            Cap::Shift => shown.shifted = !shown.shifted,
            Cap::Symbols => {
                (shown.symbols, shown.shifted) = (!shown.symbols, false);
                return self.add_keys(scene, shown);
            }
            Cap::Backspace => {}
        }
        for &(_, cap, label) in &shown.keys {
            scene.edit(label).set_text(shown.legend(cap));
        }
        self.controls.keyboard = Some(shown);
    }
}
