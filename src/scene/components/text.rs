//! The component that shows text.

use std::fmt;

use crate::color::Color;
use crate::geometry::Rect;
use crate::limits::MAX_TEXT_BYTES;
use crate::raster::{Canvas, Sampling};
use crate::scene::node::{ALTERED, UNPREPARED};
use crate::scene::{Component, Edit, Prepare};
use crate::text::{Align, Bitmap, Layout, TextStyle};

/// Shaped text in one style and colour.
///
/// With a size, it wraps to the width and aligns within the box; a side of zero is left to the
/// text. What does not fit overflows, unless [`ellipsis`](Self::ellipsis) is on.
///
/// ```
/// use repaint::prelude::*;
///
/// let title = Text::new("Departures").font_size(32.0).bold().align(Align::Center).size([320, 0]);
/// ```
pub struct Text {
    text: String,
    color: Color,
    style: TextStyle,
    layout: Layout,
}

impl Text {
    /// White, 16 pixels, in the default family. Text past the [limit](crate::limits) is cut.
    pub fn new(text: impl AsRef<str>) -> Self {
        Self {
            text: limited(text.as_ref()).into(),
            color: Color::WHITE,
            style: TextStyle::default(),
            layout: Layout::default(),
        }
    }

    /// Sets the colour. Colour emoji take only its alpha.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets the whole style.
    #[must_use]
    pub fn styled(self, style: TextStyle) -> Self {
        Self {
            style: style.tamed(),
            ..self
        }
    }

    fn restyle(self, change: impl FnOnce(&mut TextStyle)) -> Self {
        let mut style = self.style.clone();
        change(&mut style);
        self.styled(style)
    }

    /// See [`TextStyle::size`].
    #[must_use]
    pub fn font_size(self, pixels: f32) -> Self {
        self.restyle(|style| style.size = pixels)
    }

    /// See [`TextStyle::family`].
    #[must_use]
    pub fn family(self, family: &str) -> Self {
        self.restyle(|style| style.family = Some(family.into()))
    }

    /// See [`TextStyle::weight`].
    #[must_use]
    pub fn weight(self, weight: u16) -> Self {
        self.restyle(|style| style.weight = weight)
    }

    /// A weight of 700.
    #[must_use]
    pub fn bold(self) -> Self {
        self.weight(700)
    }

    /// See [`TextStyle::italic`].
    #[must_use]
    pub fn italic(self) -> Self {
        self.restyle(|style| style.italic = true)
    }

    /// See [`TextStyle::tabular_digits`].
    #[must_use]
    pub fn tabular_digits(self) -> Self {
        self.restyle(|style| style.tabular_digits = true)
    }

    /// See [`TextStyle::line_height`].
    #[must_use]
    pub fn line_height(self, factor: f32) -> Self {
        self.restyle(|style| style.line_height = Some(factor))
    }

    /// See [`TextStyle::align`].
    #[must_use]
    pub fn align(self, align: Align) -> Self {
        self.restyle(|style| style.align = align)
    }

    /// See [`TextStyle::vertical_align`].
    #[must_use]
    pub fn vertical_align(self, align: Align) -> Self {
        self.restyle(|style| style.vertical_align = align)
    }

    /// See [`TextStyle::wrap`].
    #[must_use]
    pub fn wrap(self, wrap: bool) -> Self {
        self.restyle(|style| style.wrap = wrap)
    }

    /// See [`TextStyle::ellipsis`].
    #[must_use]
    pub fn ellipsis(self) -> Self {
        self.restyle(|style| style.ellipsis = true)
    }

    /// See [`TextStyle::max_lines`].
    #[must_use]
    pub fn max_lines(self, lines: u32) -> Self {
        self.restyle(|style| style.max_lines = Some(lines))
    }

    /// See [`TextStyle::antialias`].
    #[must_use]
    pub fn antialias(self, antialias: bool) -> Self {
        self.restyle(|style| style.antialias = antialias)
    }

    /// The text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The colour.
    pub fn text_color(&self) -> Color {
        self.color
    }

    /// The style.
    pub fn style(&self) -> &TextStyle {
        &self.style
    }
}

fn limited(text: &str) -> &str {
    if text.len() > MAX_TEXT_BYTES {
        log::warn!("a text of {} bytes was cut to {MAX_TEXT_BYTES}", text.len());
    }
    &text[..text.floor_char_boundary(MAX_TEXT_BYTES)]
}

impl Component for Text {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let magnification = if canvas.is_upright() {
            1.0
        } else {
            canvas.magnification()
        };
        canvas.set_smooth_edges(self.style.antialias);
        let draw = |canvas: &mut Canvas<'_>, bitmap: &Bitmap, place: Rect| match bitmap {
            Bitmap::Coverage(mask) => canvas.mask(mask, place, self.color),
            Bitmap::Colored(picture) => {
                let sampling = Sampling {
                    tint: Color::WHITE.with_alpha(self.color.a),
                    ..Sampling::default()
                };
                canvas.picture(picture, picture.bounds(), place, sampling);
            }
        };
        self.layout
            .for_each_glyph(canvas.visible(), |glyph, place| match &glyph.kept {
                Some(Bitmap::Coverage(mask)) if magnification <= 1.01 => {
                    canvas.mask(mask, place, self.color)
                }
                Some(bitmap) if magnification <= 1.01 => draw(canvas, bitmap, place),
                _ => draw(canvas, &glyph.bitmap(magnification), place),
            });
    }

    fn prepare(&mut self, context: &mut Prepare<'_>) {
        let area = context.size().unwrap_or_default();
        let (fonts, damage) = context.fonts();
        self.layout
            .update(fonts, &self.text, &self.style, area, damage);
    }

    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        let given = given.unwrap_or_default();
        [0, 1].map(|axis| {
            if given[axis] > 0 {
                given[axis]
            } else {
                self.layout.size()[axis]
            }
        })
    }

    fn ink(&self, _size: [u32; 2]) -> Rect {
        self.layout.ink()
    }

    fn overlaps_itself(&self) -> bool {
        false
    }
}

impl Clone for Text {
    fn clone(&self) -> Self {
        Self::new(&self.text)
            .color(self.color)
            .styled(self.style.clone())
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Self) -> bool {
        (&self.text, self.color, &self.style) == (&other.text, other.color, &other.style)
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Text")
            .field("text", &self.text)
            .field("color", &self.color)
            .finish_non_exhaustive()
    }
}

impl Edit<'_, Text> {
    /// Sets the text. Only the glyphs that differ are repainted.
    pub fn set_text(&mut self, text: impl AsRef<str>) {
        let text = limited(text.as_ref());
        self.change(UNPREPARED, |own| {
            let differs = own.text != text;
            text.clone_into(&mut own.text);
            differs
        });
    }

    /// See [`Text::color`].
    pub fn set_color(&mut self, color: Color) {
        self.assign(ALTERED, |text| &mut text.color, color);
    }

    /// Changes the style: `edit.restyle(|style| style.weight = 700)`.
    pub fn restyle(&mut self, change: impl FnOnce(&mut TextStyle)) {
        self.change(ALTERED | UNPREPARED, |text| {
            let mut style = text.style.clone();
            change(&mut style);
            std::mem::replace(&mut text.style, style.tamed()) != text.style
        });
    }

    /// See [`TextStyle::size`].
    pub fn set_font_size(&mut self, pixels: f32) {
        self.restyle(|style| style.size = pixels);
    }
}
