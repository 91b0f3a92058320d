//! From one paragraph to lines of placed glyphs.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::{Level, ParagraphBidiInfo};

use super::face::Fallback;
use super::glyph::GlyphKey;
use super::shape::Shaped;
use super::{Fonts, Glyph, TextStyle};
use crate::geometry::{Rect, floor};

/// Sums of advances are compared with widths with this much allowance, in pixels.
const TOLERANCE: f64 = 1.0 / 64.0;
const SOFT_HYPHEN: char = '\u{ad}';

pub(crate) struct Placed {
    /// Relative to the paragraph.
    pub bounds: Rect,
    pub glyph: Arc<Glyph>,
}

pub(super) struct Line {
    pub glyphs: Range<usize>,
    pub ink: Rect,
}

#[derive(Default)]
pub(super) struct Paragraph {
    pub text: String,
    pub glyphs: Vec<Placed>,
    pub lines: Vec<Line>,
    pub ink: Rect,
    pub width: f32,
    pub right_to_left: bool,
    /// Where the layout puts it.
    pub origin: [i32; 2],
}

impl Paragraph {
    /// The glyphs of one line; none, past the last.
    #[inline]
    pub fn glyphs_of(&self, line: usize) -> &[Placed] {
        self.lines
            .get(line)
            .map_or(&[], |line| &self.glyphs[line.glyphs.clone()])
    }
}

/// Buffers reused from one paragraph to the next.
#[derive(Default)]
pub(super) struct Workspace {
    shaped: Vec<Shaped>,
    breaks: Vec<u32>,
    line: Vec<Shaped>,
    /// Paragraphs that were replaced, for their memory.
    pub spare: Vec<Paragraph>,
    pub fresh: Vec<Paragraph>,
}

/// The rules for setting the paragraphs of one text.
pub(super) struct Setter<'a> {
    pub style: &'a TextStyle,
    pub fallback: &'a Fallback,
    pub width: Option<f64>,
    pub line_height: i32,
    baseline: i32,
}

impl<'a> Setter<'a> {
    pub fn new(style: &'a TextStyle, fallback: &'a Fallback, width: u32) -> Self {
        let round = |pixels: f32| floor(f64::from(pixels) + 0.5);
        let [ascent, descent, gap] = fallback.metrics(style.size).map(round);
        let line_height = style
            .line_height
            .map_or(ascent + descent + gap, |factor| round(factor * style.size))
            .max(1);
        let baseline = ascent + (line_height - ascent - descent) / 2;
        Self {
            style,
            fallback,
            width: (width > 0).then_some(width.into()),
            line_height,
            baseline,
        }
    }

    /// Sets `text` in at most `max_lines` lines. `continues` says that more paragraphs follow.
    pub fn set(
        &self,
        fonts: &mut Fonts,
        text: &str,
        max_lines: usize,
        continues: bool,
        out: &mut Paragraph,
    ) {
        text.clone_into(&mut out.text);
        out.glyphs.clear();
        out.lines.clear();
        (out.ink, out.width) = (Rect::EMPTY, 0.0);
        let mut shaped = std::mem::take(&mut fonts.workspace.shaped);
        let mut line = std::mem::take(&mut fonts.workspace.line);
        out.right_to_left = self.shape(fonts, text, &mut shaped);

        let wraps = self.style.wrap
            && self
                .width
                .is_some_and(|width| self.measure(&shaped) > width + TOLERANCE);
        if wraps {
            fonts.workspace.breaks.clear();
            fonts
                .workspace
                .breaks
                .extend(unicode_linebreak::linebreaks(text).map(|(byte, _)| byte as u32));
        }
        let mut hyphen = 0.0;
        if wraps && text.contains(SOFT_HYPHEN) {
            line.clear();
            self.append(fonts, "-", 0, &mut line);
            hyphen = self.measure(&line);
        }
        let mut rest = &shaped[..];
        loop {
            let last_allowed = out.lines.len() + 1 >= max_lines;
            // A line that ends in an ellipsis is filled to the letter, not to the word.
            let fills = last_allowed && self.style.ellipsis;
            let length = if wraps && !fills {
                self.line_length(text, rest, &fonts.workspace.breaks, hyphen)
            } else {
                rest.len()
            };
            line.clear();
            line.extend_from_slice(without_trailing_spaces(
                text,
                &rest[..length],
                self.width.is_some(),
            ));
            rest = &rest[length..];
            let overflows = self
                .width
                .is_some_and(|width| self.measure(&line) > width + TOLERANCE);
            if self.style.ellipsis && (overflows || (last_allowed && continues)) {
                self.end_in_ellipsis(fonts, text, out.right_to_left, &mut line);
            } else if let Some(next) = rest.first().filter(|next| follows_soft_hyphen(text, next)) {
                self.append(fonts, "-", next.level, &mut line);
            }
            self.place(fonts, &mut line, out);
            if rest.is_empty() || last_allowed {
                break;
            }
        }
        (fonts.workspace.shaped, fonts.workspace.line) = (shaped, line);
    }

    /// Shapes word by word, and tells whether the paragraph reads right to left.
    fn shape(&self, fonts: &mut Fonts, text: &str, out: &mut Vec<Shaped>) -> bool {
        out.clear();
        // No character before Hebrew's block, whose first byte this is, reads right to left.
        let bidi = text
            .bytes()
            .any(|byte| byte >= 0xd6)
            .then(|| ParagraphBidiInfo::new(text, None));
        let level = |byte: usize| bidi.as_ref().map_or(0, |bidi| bidi.levels[byte].number());
        let bytes = text.as_bytes();
        let mut start = 0;
        for end in 1..=bytes.len() {
            if end == bytes.len() || bytes[end - 1] == b' ' || level(end) != level(start) {
                fonts.shaper.word(
                    text,
                    start..end,
                    level(start),
                    self.fallback,
                    self.style.tabular_digits,
                    out,
                );
                start = end;
            }
        }
        bidi.is_some_and(|bidi| bidi.paragraph_level.is_rtl())
    }

    /// One of a glyph's lengths, in pixels.
    #[inline]
    fn pixels(&self, glyph: &Shaped, length: f32) -> f64 {
        f64::from(
            length
                * if glyph.in_pixels {
                    1.0
                } else {
                    self.style.size
                },
        )
    }

    fn advance(&self, glyph: &Shaped) -> f64 {
        let advance = self.pixels(glyph, glyph.advance);
        // Hard-edged glyphs sit on whole pixels, so they are spaced by whole pixels too.
        if self.style.antialias {
            advance
        } else {
            floor(advance + 0.5).into()
        }
    }

    fn measure(&self, glyphs: &[Shaped]) -> f64 {
        glyphs.iter().map(|glyph| self.advance(glyph)).sum()
    }

    /// How many of `glyphs` go on the next line: up to the last break that fits, or else the last
    /// cluster that fits, and at least one cluster. A break at a soft hyphen needs `hyphen` more.
    fn line_length(&self, text: &str, glyphs: &[Shaped], breaks: &[u32], hyphen: f64) -> usize {
        let room = self.width.unwrap_or(f64::MAX) + TOLERANCE;
        let starts_cluster = |index: usize| glyphs[index].cluster != glyphs[index - 1].cluster;
        let mut used = 0.0;
        let overflow = glyphs.iter().position(|glyph| {
            used += self.advance(glyph);
            used > room && !is_space(text, glyph)
        });
        let Some(overflow) = overflow else {
            return glyphs.len();
        };
        let mut fitting = (1..=overflow).rev().filter(|&index| starts_cluster(index));
        let can_break = |&index: &usize| {
            breaks.binary_search(&glyphs[index].cluster).is_ok()
                && (!follows_soft_hyphen(text, &glyphs[index])
                    || self.measure(&glyphs[..index]) + hyphen <= room)
        };
        fitting
            .clone()
            .find(can_break)
            .or_else(|| fitting.next())
            .or_else(|| (1..glyphs.len()).find(|&index| starts_cluster(index)))
            .unwrap_or(glyphs.len())
    }

    /// Adds a sign that is not in the text.
    fn append(&self, fonts: &mut Fonts, sign: &str, level: u8, line: &mut Vec<Shaped>) {
        fonts
            .shaper
            .word(sign, 0..sign.len(), level, self.fallback, false, line);
    }

    fn end_in_ellipsis(
        &self,
        fonts: &mut Fonts,
        text: &str,
        right_to_left: bool,
        line: &mut Vec<Shaped>,
    ) {
        let length = line.len();
        self.append(fonts, self.fallback.ellipsis(), right_to_left.into(), line);
        let room = self.width.unwrap_or(f64::MAX) + TOLERANCE;
        let mut used = self.measure(&line[length..]);
        let mut kept = 0;
        for cluster in line[..length].chunk_by(|a, b| a.cluster == b.cluster) {
            used += self.measure(cluster);
            if used > room {
                break;
            }
            kept += cluster.len();
        }
        let kept = without_trailing_spaces(text, &line[..kept], true).len();
        line.drain(kept..length);
    }

    /// Appends a line to the paragraph.
    fn place(&self, fonts: &mut Fonts, line: &mut Vec<Shaped>, out: &mut Paragraph) {
        if line.iter().any(|glyph| glyph.level > 0) {
            let levels: Vec<Level> = line.iter().map(|glyph| glyph.level.into()).collect();
            *line = ParagraphBidiInfo::reorder_visual(&levels)
                .into_iter()
                .map(|index| line[index])
                .collect();
        }
        let TextStyle {
            size,
            antialias,
            align,
            ..
        } = *self.style;
        let used = self.measure(line);
        let lead = self.width.map_or(0.0, |width| {
            align.lead((width - used) as f32, out.right_to_left)
        });
        // Lines start on a whole pixel, so that the same word looks the same wherever it is aligned.
        let mut pen = f64::from(floor(f64::from(lead) + 0.5));
        let baseline = (out.lines.len() as i32)
            .saturating_mul(self.line_height)
            .min(Rect::FAR)
            + self.baseline;
        let (first, mut ink) = (out.glyphs.len(), Rect::EMPTY);
        for shaped in line.iter() {
            let face = &self.fallback.faces[usize::from(shaped.face)];
            let x = pen + self.pixels(shaped, shaped.offset[0]);
            let (whole, quarters) = if antialias && !shaped.in_pixels && !face.font.is_colored() {
                let quarters = (x * 4.0 + 0.5 + f64::from(Rect::FAR)) as i64 - i64::from(Rect::FAR);
                (
                    (quarters >> 2).min(Rect::FAR.into()) as i32,
                    quarters as u8 & 3,
                )
            } else {
                (floor(x + 0.5), 0)
            };
            let key = GlyphKey {
                face: face.id,
                size_bits: size.to_bits(),
                glyph: shaped.glyph,
                quarters,
                antialias,
            };
            let glyph = fonts.glyphs.get(face, key);
            if !glyph.bounds.is_empty() {
                let bounds = glyph.bounds.translated([
                    whole,
                    baseline - floor(self.pixels(shaped, shaped.offset[1]) + 0.5),
                ]);
                ink = ink.union(bounds);
                out.glyphs.push(Placed {
                    bounds,
                    glyph: glyph.clone(),
                });
            }
            pen += self.advance(shaped);
        }
        out.lines.push(Line {
            glyphs: first..out.glyphs.len(),
            ink,
        });
        out.ink = out.ink.union(ink);
        out.width = out.width.max(used as f32);
    }
}

fn follows_soft_hyphen(text: &str, glyph: &Shaped) -> bool {
    text[..glyph.cluster as usize].ends_with(SOFT_HYPHEN)
}

fn is_space(text: &str, glyph: &Shaped) -> bool {
    let rest = &text.as_bytes()[glyph.cluster as usize..];
    matches!(rest, [b' ' | b'\t', ..]) || rest.starts_with("\u{3000}".as_bytes())
}

/// Spaces at the end of a line hang outside a box, but count in the width of text with no box.
fn without_trailing_spaces<'a>(text: &str, line: &'a [Shaped], boxed: bool) -> &'a [Shaped] {
    let spaces = line
        .iter()
        .rev()
        .take_while(|glyph| boxed && is_space(text, glyph))
        .count();
    &line[..line.len() - spaces]
}
