//! How text is set.

use std::sync::Arc;

use crate::geometry::tame;
use crate::limits::MAX_FONT_SIZE;

/// Where text sits along one axis of its box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    /// At the top; or at the side where the paragraph's reading starts.
    #[default]
    Start,
    /// In the middle.
    Center,
    /// At the bottom; or at the side where the paragraph's reading ends.
    End,
    /// At the left, or the top.
    Left,
    /// At the right, or the bottom.
    Right,
}

impl Align {
    /// How much of the `spare` room goes before the text.
    pub(super) fn lead(self, spare: f32, reversed: bool) -> f32 {
        match (self, reversed) {
            (Self::Center, _) => spare / 2.0,
            (Self::Left, _) | (Self::Start, false) | (Self::End, true) => 0.0,
            (Self::Right, _) | (Self::Start, true) | (Self::End, false) => spare,
        }
    }
}

/// Everything that decides which glyphs a text has and where they go.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TextStyle {
    /// The font family, in any letter case. With `None` or an unknown name, the default one.
    pub family: Option<Arc<str>>,
    /// The size of an em, in pixels.
    pub size: f32,
    /// From 100 to 900: 400 is regular and 700 is bold.
    pub weight: u16,
    /// Whether to use the italic, or slant the font if it has none.
    pub italic: bool,
    /// Whether to ask the font for digits of equal width.
    pub tabular_digits: bool,
    /// The distance between lines as a multiple of `size`; `None` for the font's own.
    pub line_height: Option<f32>,
    /// The place of each line across the box.
    pub align: Align,
    /// The place of all the lines down the box.
    pub vertical_align: Align,
    /// Whether lines break to fit the box's width.
    pub wrap: bool,
    /// Whether text that does not fit the box, or `max_lines`, is cut and ends in `…`.
    pub ellipsis: bool,
    /// The most lines to show.
    pub max_lines: Option<u32>,
    /// Whether glyph edges are smooth. Without, every pixel is wholly on or off.
    pub antialias: bool,
}

impl Default for TextStyle {
    fn default() -> Self {
        Self {
            family: None,
            size: 16.0,
            weight: 400,
            italic: false,
            tabular_digits: false,
            line_height: None,
            align: Align::Start,
            vertical_align: Align::Start,
            wrap: true,
            ellipsis: false,
            max_lines: None,
            antialias: true,
        }
    }
}

impl TextStyle {
    /// Brings the numbers within their limits.
    pub(crate) fn tamed(mut self) -> Self {
        self.size = tame(self.size, MAX_FONT_SIZE).max(0.0);
        self.weight = self.weight.clamp(1, 1000);
        self.line_height = self.line_height.map(|factor| tame(factor, 100.0).max(0.0));
        self
    }
}
