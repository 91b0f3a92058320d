//! A font as one style uses it, and the choice among fonts for one character.

use std::sync::Arc;

use swash::tag_from_bytes;
use unicode_properties::{EmojiStatus, UnicodeEmoji};

use super::Font;

const TEXT_PRESENTATION: char = '\u{fe0e}';
const EMOJI_PRESENTATION: char = '\u{fe0f}';

/// A font, with whatever it takes to reach the weight and slant that were asked for.
pub(super) struct Face {
    /// Unique among the faces of one [`Fonts`](super::Fonts).
    pub id: u32,
    pub font: Font,
    pub shaper: harfrust::Font,
    /// The position on a variable font's weight axis.
    pub variable_weight: Option<f32>,
    pub embolden: bool,
    pub slant: bool,
}

impl Face {
    pub fn new(id: u32, font: &Font, weight: u16, italic: bool) -> Self {
        let variable = font
            .tables()
            .variations()
            .find_by_tag(tag_from_bytes(b"wght"));
        let variable_weight = variable.map(|_| f32::from(weight));
        let shaper = match variable_weight {
            Some(weight) => font
                .shaper()
                .instance_builder()
                .variations([("wght", weight)])
                .build(),
            None => font.shaper().clone(),
        };
        Self {
            id,
            font: font.clone(),
            shaper,
            variable_weight,
            embolden: variable_weight.is_none() && weight >= 600 && font.weight() < 550,
            slant: italic && !font.is_italic(),
        }
    }

    fn has(&self, character: char) -> bool {
        self.shaper
            .charmap()
            .map_unicode(character)
            .is_some_and(|glyph| glyph.to_u32() != 0)
    }
}

/// The faces that one style tries, in order: the best of each family, its own family first.
pub(super) struct Fallback {
    pub id: u32,
    pub faces: Vec<Arc<Face>>,
    /// The first face's extent above and below the baseline, and its line gap, in ems.
    pub ascent: f32,
    pub descent: f32,
    pub gap: f32,
    /// Whether the first face draws all of printable ASCII, which spares most words the search.
    pub first_has_ascii: bool,
}

impl Fallback {
    pub fn new(id: u32, faces: Vec<Arc<Face>>) -> Self {
        let first = &faces[0];
        let metrics = first.font.tables().metrics(&[]).scale(1.0);
        Self {
            id,
            ascent: metrics.ascent.clamp(0.0, 8.0),
            descent: metrics.descent.clamp(0.0, 8.0),
            gap: metrics.leading.clamp(0.0, 8.0),
            first_has_ascii: (' '..='~').all(|character| first.has(character)),
            faces,
        }
    }

    /// The index of the face that should draw a grapheme cluster.
    pub fn choose(&self, cluster: &str) -> usize {
        let is_joiner = |c| matches!(c, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}' | '\u{e0000}'..='\u{e01ef}');
        let has_all = |face: &Face| cluster.chars().all(|c| is_joiner(c) || face.has(c));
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
