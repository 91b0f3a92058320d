//! The look of the controls that a `Ui` builds.

use crate::color::Color;
use crate::scene::{NodeId, Scene, Text};
use crate::shape::RoundedRect;
use crate::ui::Layout;

/// The look of the buttons, text fields and keyboard that a [`Ui`](crate::ui::Ui) builds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Theme {
    /// Buttons, carets and the edge of the focused field.
    pub accent: Color,
    /// Text on the accent.
    pub on_accent: Color,
    /// Fields, and the keyboard behind its keys.
    pub surface: Color,
    /// Keys, and the edges of other fields.
    pub raised: Color,
    /// Text on those two.
    pub text: Color,
    /// Placeholders.
    pub muted: Color,
    /// Of corners, in pixels.
    pub radius: f32,
    /// In pixels. Padding follows it.
    pub font_size: f32,
}

impl Theme {
    /// For dark backgrounds. This is the default.
    pub const DARK: Self = Self {
        accent: Color::hex(0x2f6fed),
        on_accent: Color::WHITE,
        surface: Color::hex(0x1b202b),
        raised: Color::hex(0x384154),
        text: Color::hex(0xf1f4f9),
        muted: Color::hex(0x8d97a9),
        radius: 10.0,
        font_size: 20.0,
    };

    /// For light backgrounds.
    pub const LIGHT: Self = Self {
        surface: Color::hex(0xf3f5f9),
        raised: Color::hex(0xd3d9e4),
        text: Color::hex(0x171b24),
        muted: Color::hex(0x667085),
        ..Self::DARK
    };

    pub(super) fn face(&self, color: Color) -> RoundedRect {
        RoundedRect::new(color).radius(self.radius)
    }

    pub(in crate::ui) fn button_layout(&self) -> Layout {
        let padding = [1.1, 0.65].map(|ems| libm::roundf(ems * self.font_size));
        Layout::row().centered().padding(padding)
    }

    /// Draws the edge of a field's face.
    pub(super) fn outline(&self, scene: &mut Scene, face: NodeId, focused: bool) {
        let (width, color) = if focused {
            (2.0, self.accent)
        } else {
            (1.0, self.raised)
        };
        if let Some(face) = scene.typed::<RoundedRect>(face) {
            scene.edit(face).set_border(width, color);
        }
    }

    pub(super) fn label(&self, text: &str, color: Color) -> Text {
        Text::new(text)
            .font_size(self.font_size)
            .color(color)
            .wrap(false)
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::DARK
    }
}
