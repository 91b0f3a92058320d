//! A line of text that people type into: its settings, its parts and its look.

use glam::Vec2;

use super::Keyboard;
use super::line::Line;
use crate::color::Color;
use crate::scene::{Compound, Id, NodeId, Place, Scene, Text};
use crate::ui::{Alignment, Item, Layout, Theme, Ui};

const CARET_WIDTH: u32 = 2;

/// Makes a compound a text field, in the [theme](Ui::set_theme).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// What it shows while it is empty.
    pub placeholder: String,
    /// Whether it shows dots in place of the text.
    pub secret: bool,
    /// The most characters that it holds.
    pub max_length: u16,
    /// What comes up on the screen while it has the focus.
    pub keyboard: Keyboard,
}

impl Default for Field {
    /// For up to 256 characters, with a keyboard of letters.
    fn default() -> Self {
        Self {
            placeholder: String::new(),
            secret: false,
            max_length: 256,
            keyboard: Keyboard::Letters,
        }
    }
}

impl Field {
    /// The default, with a placeholder.
    pub fn new(placeholder: impl Into<String>) -> Self {
        Self {
            placeholder: placeholder.into(),
            ..Self::default()
        }
    }

    /// Has it show dots in place of the text.
    #[must_use]
    pub fn secret(self) -> Self {
        Self {
            secret: true,
            ..self
        }
    }

    /// Sets the most characters that it holds.
    #[must_use]
    pub fn max_length(self, max_length: u16) -> Self {
        Self { max_length, ..self }
    }

    /// Sets what comes up on the screen.
    #[must_use]
    pub fn keyboard(self, keyboard: Keyboard) -> Self {
        Self { keyboard, ..self }
    }
}

pub(in crate::ui) struct State {
    pub(super) settings: Field,
    pub(super) line: Line,
    /// Whether someone has typed into it since it was last emptied for lack of input.
    pub(super) typed: bool,
    theme: Theme,
    face: NodeId,
    /// Clips and scrolls the label and the caret.
    window: Id<Compound>,
    label: Id<Text>,
    caret: Id<Color>,
}

impl State {
    /// How far from the label's left edge a place in the text shows.
    fn x_of(&self, scene: &mut Scene, end: usize) -> f32 {
        let Some(style) = scene.get(self.label).map(|label| label.style().clone()) else {
            return 0.0;
        };
        let [whole, before] =
            [self.line.text.len(), end].map(|end| self.line.shown(end, self.settings.secret));
        let mut width = |text: &str| scene.fonts_mut().measure(text, &style, None)[0] as f32;
        match unicode_bidi::get_base_direction(whole.as_str()) {
            unicode_bidi::Direction::Rtl => width(&whole) - width(&before),
            _ => width(&before),
        }
    }
}

impl Ui {
    /// Makes a compound a text field, which gives it a layout and children. New settings keep the
    /// text; `None` takes it all off again.
    pub fn set_field(
        &mut self,
        scene: &mut Scene,
        node: Id<Compound>,
        field: impl Into<Option<Field>>,
    ) {
        let before = self.controls.fields.remove(&node.into());
        match (field.into().filter(|_| scene.contains(node)), before) {
            (Some(settings), Some(state)) => {
                let (text, fits) = (
                    state.line.text.clone(),
                    state.settings.max_length <= settings.max_length,
                );
                self.controls
                    .fields
                    .insert(node.into(), State { settings, ..state });
                if !fits {
                    self.set_field_text(scene, node, &text);
                }
            }
            (Some(settings), None) => {
                let state = self.build_field(scene, node, settings);
                self.controls.fields.insert(node.into(), state);
            }
            (None, Some(state)) => {
                // They are gone already if the program cleared the compound.
                for part in [state.face, state.window.into()] {
                    scene.remove(part).ok();
                }
                self.set_layout(scene, node, None);
            }
            (None, None) => {}
        }
        self.show_field(scene, node.into());
    }

    /// Adds a text field.
    pub fn add_field(
        &mut self,
        scene: &mut Scene,
        parent: Id<Compound>,
        field: Field,
        item: Item,
    ) -> Id<Compound> {
        let node = self.add(scene, parent, Compound::new(), item);
        self.set_field(scene, node, field);
        node
    }

    /// What a field holds.
    pub fn field_text(&self, node: Id<Compound>) -> Option<&str> {
        Some(&self.controls.fields.get(&node.into())?.line.text)
    }

    /// Replaces what a field holds, as far as it fits. This reports no event.
    pub fn set_field_text(&mut self, scene: &mut Scene, node: Id<Compound>, text: &str) {
        if let Some(state) = self.controls.fields.get_mut(&node.into()) {
            state.line = Line::default();
            state.line.insert(text, state.settings.max_length.into());
            self.show_field(scene, node.into());
        }
    }

    fn build_field(&mut self, scene: &mut Scene, node: Id<Compound>, settings: Field) -> State {
        let theme = self.controls.theme;
        let label = theme.label("", theme.text);
        let [_, height] = scene.fonts_mut().measure(" ", label.style(), None);
        let padding = [0.7, 0.65].map(|ems| libm::roundf(ems * theme.font_size));
        self.set_layout(
            scene,
            node,
            Layout::row().padding(padding).align(Alignment::Center),
        );
        let face = self.add(scene, node, theme.face(theme.surface), Item::fill());
        let room = Item::new()
            .width(10.0 * theme.font_size)
            .height(height as f32);
        let window = self.add(
            scene,
            node,
            Compound::new(),
            room.grow(1.0).shrink(1.0).clip(),
        );
        State {
            settings,
            line: Line::default(),
            typed: false,
            theme,
            face: face.into(),
            window,
            label: scene.add(window, label),
            caret: scene.add(window, theme.accent.size([CARET_WIDTH, height])),
        }
    }

    /// Brings a field's parts up to date. The caret does not blink, so that the loop can sleep.
    pub(in crate::ui) fn show_field(&mut self, scene: &mut Scene, node: NodeId) {
        let Some(state) = self
            .controls
            .fields
            .get(&node)
            .filter(|state| scene.contains(state.label))
        else {
            return;
        };
        let State {
            settings,
            line,
            theme,
            ..
        } = state;
        let focused = self.input.focus == Some(node);
        let mut label = scene.edit(state.label);
        if line.text.is_empty() {
            label.set_text(&settings.placeholder);
            label.set_color(theme.muted);
        } else {
            label.set_text(line.shown(line.text.len(), settings.secret));
            label.set_color(theme.text);
        }
        theme.outline(scene, state.face, focused);

        let [x, end] = [line.caret, line.text.len()].map(|end| state.x_of(scene, end));
        let mut caret = scene.edit(state.caret);
        caret.set_visible(focused);
        caret.set_position([x, 0.0]);
        let size = scene
            .properties(state.window)
            .and_then(|window| window.size());
        let view = size.map_or(f32::MAX, |size| size[0].saturating_sub(CARET_WIDTH) as f32);
        let offset = scene
            .get(state.window)
            .map_or(0.0, |window| window.scroll_offset().x);
        let offset = offset.min(x).min(end.max(x) - view).max(x - view).max(0.0);
        scene
            .edit(state.window)
            .set_scroll([if focused { offset } else { 0.0 }, 0.0]);
    }

    /// Keeps the caret in view when layout resizes the focused field.
    pub(in crate::ui) fn follow_field(&mut self, scene: &mut Scene, edited: NodeId) {
        let holds = |node: &NodeId| {
            self.controls
                .fields
                .get(node)
                .is_some_and(|state| edited == state.window.into())
        };
        if let Some(node) = self.input.focus.filter(holds) {
            self.show_field(scene, node);
        }
    }

    pub(super) fn move_caret_to(&mut self, scene: &mut Scene, node: NodeId, position: Vec2) {
        let Some(state) = self.controls.fields.get_mut(&node) else {
            return;
        };
        let Some(wanted) = scene.to_local(state.label, position) else {
            return;
        };
        let stops = state.line.stops();
        let rightwards = state.x_of(scene, 0) == 0.0;
        let beyond =
            stops.partition_point(|&stop| (state.x_of(scene, stop) < wanted.x) == rightwards);
        let around = stops.iter().skip(beyond.saturating_sub(1)).take(2);
        let nearest = around.min_by_key(|&&stop| (state.x_of(scene, stop) - wanted.x).abs() as u32);
        state.line.caret = nearest.copied().unwrap_or_default();
        self.show_field(scene, node);
    }
}
