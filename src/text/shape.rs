//! From one word to its glyphs.

use std::hash::BuildHasher;
use std::ops::Range;

use harfrust::{Buffer, Script, Tag};
use rustc_hash::{FxBuildHasher, FxHashMap};
use unicode_bidi::{BidiClass, bidi_class};
use unicode_script::UnicodeScript;
use unicode_segmentation::UnicodeSegmentation;

use super::face::{Face, Fallback, is_invisible};
use super::pixel::PixelFont;
use super::plan::Plan;
use crate::image::surviving;

/// The word cache has this many slots, for words of up to this many bytes: under 3 MiB in all.
const SLOTS: usize = 2048;
const LONGEST_CACHED: usize = 32;

/// A glyph in reading order. Lengths are in ems, unless it is from a pixel font.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shaped {
    pub face: u16,
    pub glyph: u16,
    /// The byte at which its characters start.
    pub cluster: u32,
    pub advance: f32,
    pub offset: [f32; 2],
    /// Its bidirectional embedding level; odd is right to left.
    pub level: u8,
    pub in_pixels: bool,
}

/// What decides a word's glyphs, besides the word.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Context {
    fallback: u32,
    right_to_left: bool,
    tabular: bool,
}

#[derive(Clone, Default)]
struct Slot {
    word: String,
    context: Context,
    glyphs: Vec<Shaped>,
}

#[derive(Default)]
pub(super) struct Shaper {
    buffer: Buffer,
    plans: FxHashMap<(u32, Script, bool, bool), Plan>,
    slots: Vec<Slot>,
    pub runs_shaped: u64,
}

impl Shaper {
    pub fn forget(&mut self) {
        self.plans.clear();
        self.slots.clear();
    }

    /// Appends the glyphs of `text[range]`, which has one embedding level and no space inside.
    pub fn word(
        &mut self,
        text: &str,
        range: Range<usize>,
        level: u8,
        fallback: &Fallback,
        tabular: bool,
        out: &mut Vec<Shaped>,
    ) {
        let word = &text[range.clone()];
        let context = Context {
            fallback: fallback.id,
            right_to_left: level % 2 == 1,
            tabular,
        };
        let first = out.len();
        // Numbers seldom come twice, and would only push words out.
        if word.len() > LONGEST_CACHED || word.starts_with(|c: char| c.is_ascii_digit()) {
            self.runs(word, context, fallback, out);
        } else {
            if self.slots.is_empty() {
                self.slots = vec![Slot::default(); SLOTS];
            }
            let index = FxBuildHasher.hash_one((word, context)) as usize % SLOTS;
            if self.slots[index].context == context && self.slots[index].word == word {
                out.extend_from_slice(&self.slots[index].glyphs);
            } else {
                self.runs(word, context, fallback, out);
                let slot = &mut self.slots[index];
                slot.context = context;
                word.clone_into(&mut slot.word);
                out[first..].clone_into(&mut slot.glyphs);
            }
        }
        for glyph in &mut out[first..] {
            glyph.cluster += range.start as u32;
            glyph.level = level;
        }
    }

    /// Cuts a word wherever the face or the script changes, and shapes each run.
    fn runs(&mut self, word: &str, context: Context, fallback: &Fallback, out: &mut Vec<Shaped>) {
        let mut run = Run {
            range: 0..word.len(),
            face: 0,
            script: None,
        };
        if !(word.is_ascii() && fallback.first_has_ascii) {
            for (start, cluster) in word.grapheme_indices(true) {
                let (face, script) = (
                    fallback.choose(cluster),
                    cluster.chars().find_map(script_of),
                );
                let script_changes =
                    run.script.is_some() && script.is_some() && script != run.script;
                if start > 0 && (face != run.face || script_changes) {
                    run.range.end = start;
                    self.run(word, &run, context, &fallback.faces[run.face], out);
                    run = Run {
                        range: start..word.len(),
                        face,
                        script,
                    };
                }
                run.face = face;
                run.script = run.script.or(script);
            }
        }
        self.run(word, &run, context, &fallback.faces[run.face], out);
    }

    fn run(&mut self, word: &str, run: &Run, context: Context, face: &Face, out: &mut Vec<Shaped>) {
        self.runs_shaped += 1;
        if let Some(font) = face.font.pixels() {
            run.set_in_pixels(word, font, face.pixel_scale, context.right_to_left, out);
        } else if let Some(font) = &face.shaper {
            surviving(|| self.shape(word, run, context, (face.id, font), out));
        }
    }

    fn shape(
        &mut self,
        word: &str,
        run: &Run,
        context: Context,
        (face, font): (u32, &harfrust::Font),
        out: &mut Vec<Shaped>,
    ) {
        let script = run.script.unwrap_or(Script::LATIN);
        let Context {
            right_to_left,
            tabular,
            ..
        } = context;
        let plan = self
            .plans
            .entry((face, script, right_to_left, tabular))
            .or_insert_with(|| Plan::new(font, script, right_to_left, tabular));
        let (first, buffer) = (out.len(), &mut self.buffer);
        if !plan.spell(
            font,
            &word[run.range.clone()],
            run.range.start as u32,
            buffer,
            out,
        ) {
            buffer.clear();
            run.for_each_character(word, |character, cluster| {
                buffer.push(character.into(), cluster)
            });
            plan.shape(font, buffer, out);
        }
        out[first..]
            .iter_mut()
            .for_each(|glyph| glyph.face = run.face as u16);
    }
}

struct Run {
    range: Range<usize>,
    face: usize,
    script: Option<Script>,
}

impl Run {
    /// Visits the characters that are to be drawn, each with the byte at which it starts.
    #[inline]
    fn for_each_character(&self, word: &str, mut visit: impl FnMut(char, u32)) {
        for (index, character) in word[self.range.clone()].char_indices() {
            let cluster = (self.range.start + index) as u32;
            match character {
                '\t' => (0..4).for_each(|_| visit(' ', cluster)),
                // Only a line feed starts a line; these at least keep words apart.
                '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => visit(' ', cluster),
                _ if character.is_control() => {}
                _ => visit(character, cluster),
            }
        }
    }

    /// A pixel font has no rules for shaping: each character is a glyph, and marks overstrike.
    fn set_in_pixels(
        &self,
        word: &str,
        font: &PixelFont,
        scale: i32,
        right_to_left: bool,
        out: &mut Vec<Shaped>,
    ) {
        let mut base: Option<Shaped> = None;
        self.for_each_character(word, |character, cluster| {
            if is_invisible(character) {
                return;
            }
            let shown = if right_to_left {
                mirrored(character)
            } else {
                character
            };
            let glyph = font.find(shown).unwrap_or(0);
            let mut shaped = Shaped {
                face: self.face as u16,
                glyph,
                cluster,
                advance: (font.glyph(glyph).advance * scale) as f32,
                offset: [0.0; 2],
                level: 0,
                in_pixels: true,
            };
            match base.filter(|_| is_mark(character)) {
                Some(base) => {
                    // A mark as wide as a cell is drawn in its letter's; one of no width, after it.
                    let cells = f32::from(right_to_left) - f32::from(shaped.advance > 0.0);
                    (shaped.offset[0], shaped.advance) = (cells * base.advance, 0.0);
                    shaped.cluster = base.cluster;
                }
                None => base = Some(shaped),
            }
            out.push(shaped);
        });
    }
}

fn is_mark(character: char) -> bool {
    !character.is_ascii() && bidi_class(character) == BidiClass::NSM
}

fn mirrored(character: char) -> char {
    const PAIRS: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    let index = PAIRS.iter().position(|&bracket| bracket == character);
    index.map_or(character, |index| PAIRS[index ^ 1])
}

/// `None` for characters that many scripts share.
fn script_of(character: char) -> Option<Script> {
    use unicode_script::Script::{Common, Inherited, Unknown};
    match character.script() {
        Common | Inherited | Unknown => None,
        script => Script::from_iso15924_tag(Tag::from_u32(script.as_iso15924_tag())),
    }
}
