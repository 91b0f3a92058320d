//! The fonts of a scene, and the caches that go with them.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::face::{Face, Fallback};
use super::glyph::Glyphs;
use super::paragraph::Workspace;
use super::shape::Shaper;
use super::{Font, Layout, TextStyle};

/// Styles are forgotten, with all that was cached for them, when there are this many.
const MAX_STYLES: usize = 256;

/// The family, weight and slant; and the whole size, where there are pixel fonts to choose among.
type StyleKey = (Option<Arc<str>>, u16, bool, u16);

/// The fonts that a scene's text can use: those added, then the built-in DejaVu Sans.
///
/// A character that a text's own family lacks is taken from the first family that has it. Emoji
/// prefer a colour font.
#[derive(Default)]
pub struct Fonts {
    added: Vec<Font>,
    has_pixel_fonts: bool,
    built_in: Option<[Font; 2]>,
    default_family: Option<String>,
    /// Changes whenever the same text might be set differently.
    pub(super) revision: u32,
    styles: FxHashMap<StyleKey, Arc<Fallback>>,
    next_id: u32,
    pub(super) shaper: Shaper,
    pub(super) glyphs: Glyphs,
    pub(super) workspace: Workspace,
}

impl Fonts {
    /// Makes a font available by its family name, and as a fallback.
    pub fn add(&mut self, font: Font) {
        self.has_pixel_fonts |= font.pixels().is_some();
        self.added.push(font);
        self.forget_styles();
        self.revision += 1;
    }

    /// Sets the family of text that names none.
    pub fn set_default_family(&mut self, family: impl Into<String>) {
        self.default_family = Some(family.into());
        self.forget_styles();
        self.revision += 1;
    }

    /// The name of each family, once.
    pub fn families(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for name in self.added.iter().map(Font::family).chain(["DejaVu Sans"]) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The width and height that `text` takes, wrapped to `width` if one is given.
    pub fn measure(&mut self, text: &str, style: &TextStyle, width: Option<u32>) -> [u32; 2] {
        let mut layout = Layout::default();
        layout.update(
            self,
            text,
            &style.clone().tamed(),
            [width.unwrap_or(0), 0],
            |_| {},
        );
        layout.size()
    }

    /// Runs shaped and glyphs rasterised since this was last asked.
    pub(crate) fn take_work(&mut self) -> [u64; 2] {
        [
            std::mem::take(&mut self.shaper.runs_shaped),
            std::mem::take(&mut self.glyphs.rasterised),
        ]
    }

    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    fn forget_styles(&mut self) {
        self.styles.clear();
        self.shaper.forget();
        self.glyphs.forget();
    }

    pub(super) fn fallback(&mut self, style: &TextStyle) -> Arc<Fallback> {
        let size = if self.has_pixel_fonts {
            style.size as u16
        } else {
            0
        };
        let key = (style.family.clone(), style.weight, style.italic, size);
        if let Some(fallback) = self.styles.get(&key) {
            return fallback.clone();
        }
        if self.styles.len() >= MAX_STYLES {
            self.forget_styles();
        }
        let built_in = self.built_in.get_or_insert_with(Font::built_in).clone();
        let mut families = self.families();
        let rank = |name: &str, wanted: Option<&str>| {
            !wanted.is_some_and(|wanted| wanted.eq_ignore_ascii_case(name))
        };
        let own = [
            style.family.as_deref(),
            self.default_family.as_deref(),
            Some(built_in[0].family()),
        ];
        let first = own
            .iter()
            .find_map(|&wanted| families.iter().position(|name| !rank(name, wanted)));
        families[..=first.unwrap_or(0)].rotate_right(1);

        let best_of = |family: &str| {
            let members = self
                .added
                .iter()
                .chain(&built_in)
                .filter(|font| font.family() == family);
            members.min_by_key(|font| {
                (
                    font.pixels()
                        .map(|pixels| pixels.misfit(style.size))
                        .unwrap_or_default(),
                    font.is_italic() != style.italic,
                    font.weight().abs_diff(style.weight),
                    // Of two as near, CSS takes the lighter for light text.
                    (font.weight() < style.weight) == (style.weight >= 400),
                )
            })
        };
        let fonts = families
            .into_iter()
            .filter_map(best_of)
            .zip(self.next_id + 1..);
        let faces: Vec<_> = fonts
            .map(|(font, id)| Arc::new(Face::new(id, font, style)))
            .collect();
        let fallback = Arc::new(Fallback::new(self.next_id, faces));
        self.next_id += 1 + fallback.faces.len() as u32;
        self.styles.insert(key, fallback.clone());
        fallback
    }
}

impl fmt::Debug for Fonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Fonts").field(&self.families()).finish()
    }
}
