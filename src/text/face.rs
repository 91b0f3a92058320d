//! A font as one style uses it, and the choice among fonts for one character.

use std::sync::Arc;

use swash::tag_from_bytes;
use unicode_properties::{EmojiStatus, UnicodeEmoji};

use super::font::Shapes;
use super::{Font, TextStyle};
use crate::image::surviving;

const TEXT_PRESENTATION: char = '\u{fe0e}';
const EMOJI_PRESENTATION: char = '\u{fe0f}';

/// A font, with whatever it takes to reach the weight and slant that were asked for.
pub(super) struct Face {
    /// Unique among the faces of one [`Fonts`](super::Fonts).
    pub id: u32,
    pub font: Font,
    /// `None` for a pixel font.
    pub shaper: Option<harfrust::Font>,
    /// How many times its own size a pixel font is drawn.
    pub pixel_scale: i32,
    /// The position on a variable font's weight axis.
    pub variable_weight: Option<f32>,
    pub embolden: bool,
    pub slant: bool,
}

impl Face {
    pub fn new(id: u32, font: &Font, style: &TextStyle) -> Self {
        let weight = f32::from(style.weight);
        let (shaper, variable_weight, pixel_scale) = match font.shapes() {
            Shapes::Pixels(pixels) => (None, None, pixels.scale_for(style.size)),
            Shapes::Outlines(outlines) => {
                let vary = || {
                    outlines
                        .tables()
                        .variations()
                        .find_by_tag(tag_from_bytes(b"wght"))?;
                    let builder = outlines.shaper.instance_builder();
                    Some(builder.variations([("wght", weight)]).build())
                };
                match surviving(vary).flatten() {
                    Some(varied) => (Some(varied), Some(weight), 1),
                    None => (Some(outlines.shaper.clone()), None, 1),
                }
            }
        };
        Self {
            id,
            font: font.clone(),
            shaper,
            pixel_scale,
            variable_weight,
            embolden: variable_weight.is_none() && style.weight >= 600 && font.weight() < 550,
            slant: style.italic && !font.is_italic(),
        }
    }

    pub fn has(&self, character: char) -> bool {
        let glyph = match &self.shaper {
            Some(shaper) => shaper
                .charmap()
                .map_unicode(character)
                .map(|id| id.to_u32()),
            None => self
                .font
                .pixels()
                .and_then(|font| font.find(character))
                .map(u32::from),
        };
        glyph.is_some_and(|glyph| glyph != 0)
    }

    /// Its extent above and below the baseline, and its line gap: in ems, or for a pixel font in
    /// pixels.
    fn metrics(&self) -> [f32; 3] {
        match self.font.shapes() {
            Shapes::Pixels(font) => {
                [font.ascent, font.descent, 0].map(|length| (length * self.pixel_scale) as f32)
            }
            Shapes::Outlines(font) => {
                let metrics =
                    surviving(|| font.tables().metrics(&[]).scale(1.0)).unwrap_or_default();
                [metrics.ascent, metrics.descent, metrics.leading].map(|ems| ems.clamp(0.0, 8.0))
            }
        }
    }
}

/// The faces that one style tries, in order: the best of each family, its own family first.
pub(super) struct Fallback {
    pub id: u32,
    pub faces: Vec<Arc<Face>>,
    /// The first face's.
    metrics: [f32; 3],
    /// Whether the first face draws all of printable ASCII, which spares most words the search.
    pub first_has_ascii: bool,
}

impl Fallback {
    pub fn new(id: u32, faces: Vec<Arc<Face>>) -> Self {
        let first = &faces[0];
        Self {
            id,
            metrics: first.metrics(),
            first_has_ascii: (' '..='~').all(|character| first.has(character)),
            faces,
        }
    }

    /// A line's extent above and below the baseline, and the gap after it, in pixels.
    pub fn metrics(&self, size: f32) -> [f32; 3] {
        let unit = if self.faces[0].shaper.is_some() {
            size
        } else {
            1.0
        };
        self.metrics.map(|length| length * unit)
    }

    /// What ends text that is cut. A pixel font's own dots suit it better than another font's.
    pub fn ellipsis(&self) -> &'static str {
        let first = &self.faces[0];
        if !first.has('…') && first.has('.') {
            "..."
        } else {
            "…"
        }
    }

    /// The index of the face that should draw a grapheme cluster.
    pub fn choose(&self, cluster: &str) -> usize {
        let has_all = |face: &Face| cluster.chars().all(|c| is_invisible(c) || face.has(c));
        let emoji = is_emoji(cluster);
        let find = |test: &dyn Fn(&Face) -> bool| self.faces.iter().position(|face| test(face));
        // Emoji fonts also hold digits and the space, and text fonts hold plain emoji.
        let suits = |face: &Face| {
            face.font.is_colored() == emoji || (!emoji && face.id == self.faces[0].id)
        };
        find(&|face| suits(face) && has_all(face))
            .or_else(|| find(&has_all))
            .or_else(|| find(&|face| cluster.chars().take(1).all(|c| face.has(c))))
            .unwrap_or(0)
    }
}

/// Whether it only steers how its neighbours are joined, ordered or broken.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e01ef}'
    )
}

fn is_emoji(cluster: &str) -> bool {
    use EmojiStatus::*;
    let by_default = |c: char| {
        matches!(
            c.emoji_status(),
            EmojiPresentation
                | EmojiPresentationAndModifierBase
                | EmojiPresentationAndEmojiComponent
                | EmojiPresentationAndModifierAndEmojiComponent
        )
    };
    !cluster.contains(TEXT_PRESENTATION)
        && cluster
            .chars()
            .any(|c| c == EMOJI_PRESENTATION || by_default(c))
}
