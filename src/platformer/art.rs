//! The pictures that the kit draws with.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::color::Color;
use crate::game::{Assets, Name};
use crate::image::Picture;
use crate::raster::Filter;
use crate::scene::{Image, Text};

/// Each sheet that the kit uses, with the colour and the `[x, y, width, height]` in a tile of the
/// block that stands in for it.
const PLAIN: &[(&str, u32, [u32; 4])] = &[
    ("terrain", 0x6b5b45, [0, 0, 16, 16]),
    ("decor", 0, [0; 4]),
    ("platform", 0x8b93a1, [0, 0, 16, 16]),
    ("ledge", 0xb98a55, [0, 0, 16, 4]),
    ("moving_platform", 0x5b86c4, [0, 0, 16, 16]),
    ("crumbling_platform", 0xc9a26b, [0, 0, 16, 16]),
    ("switchable_platform", 0xb565d8, [0, 0, 16, 16]),
    ("slippery_platform", 0xaee6f5, [0, 0, 16, 16]),
    ("grip", 0xffd24a, [6, 6, 4, 4]),
    ("cracks", 0x3a2c1c, [2, 7, 12, 2]),
    ("spikes", 0xe04848, [1, 8, 14, 8]),
    ("trap", 0x555a66, [2, 8, 12, 8]),
    ("spawner", 0x6d3f7a, [2, 8, 12, 8]),
    ("button", 0xff7043, [3, 10, 10, 6]),
    ("checkpoint", 0x59d96b, [7, 0, 2, 16]),
    ("sign", 0xb98a55, [2, 4, 12, 8]),
    ("exit", 0xf2f2f2, [3, 0, 10, 16]),
    ("goal", 0xffd24a, [3, 0, 10, 16]),
    ("scripted", 0x40c9b0, [0, 0, 16, 16]),
    ("water", 0x2a6fd6, [0, 0, 16, 16]),
    ("hero", 0xffffff, [3, 0, 10, 16]),
    ("crawler", 0xd9534f, [1, 6, 14, 10]),
    ("bat", 0x9a6bd0, [2, 4, 12, 8]),
    ("ball", 0xe04848, [3, 3, 10, 10]),
    ("arrow", 0xf2e6c9, [2, 7, 12, 2]),
    ("hearts", 0xff4d6a, [4, 4, 8, 8]),
    ("puff", 0xffffff, [6, 6, 4, 4]),
    ("sparkle", 0xffe98a, [6, 6, 4, 4]),
    ("item/coin", 0xffd24a, [5, 4, 6, 8]),
    ("item/gem", 0x4ae0e0, [4, 4, 8, 8]),
    ("item/heart", 0xff4d6a, [4, 4, 8, 8]),
    ("item/life", 0x59d96b, [4, 4, 8, 8]),
    ("item/fire_arrow", 0xff8a2a, [2, 6, 12, 4]),
    ("item/ice_arrow", 0x8ad8ff, [2, 6, 12, 4]),
    ("item/triple_arrow", 0x9be564, [2, 6, 12, 4]),
];

/// Sheets of pictures by name, backdrops and a font. `docs/platformer.md` lists the sheets.
/// Whichever are not given are drawn as plain blocks.
#[derive(Clone, Debug)]
pub struct Art {
    pub(super) sheets: BTreeMap<Name, Picture>,
    pub(super) backdrops: Vec<Backdrop>,
    family: Option<Name>,
    font_size: f32,
}

#[derive(Clone, Debug)]
pub(super) struct Backdrop {
    pub theme: Name,
    pub picture: Picture,
    pub parallax: Vec2,
}

impl Default for Art {
    fn default() -> Self {
        Self::new()
    }
}

impl Art {
    /// Plain blocks for everything.
    pub fn new() -> Self {
        let plain = PLAIN
            .iter()
            .map(|&(name, color, [left, top, width, height])| {
                let picture = Picture::from_fn([16, 16], |x, y| {
                    let inside =
                        (left..left + width).contains(&x) && (top..top + height).contains(&y);
                    let alpha = if name == "water" { 160 } else { 255 };
                    Color::hex(color).with_alpha(alpha * u8::from(inside))
                });
                (name.into(), picture)
            });
        Self {
            sheets: plain.collect(),
            backdrops: Vec::new(),
            family: None,
            font_size: 10.0,
        }
    }

    /// Adds or replaces a sheet. One called `THEME/NAME` stands for `NAME` in levels of that theme,
    /// and one called `item/NAME` lets levels have such an item.
    #[must_use]
    pub fn sheet(mut self, name: impl Into<Name>, picture: Picture) -> Self {
        self.sheets.insert(name.into(), picture);
        self
    }

    /// Adds a picture behind the levels of a theme, in front of those added before. It repeats
    /// sideways, and up and down if it has `parallax` that way. If not, it is centred, and the
    /// colours of its top and bottom edges go on beyond it.
    #[must_use]
    pub fn backdrop(
        mut self,
        theme: impl Into<Name>,
        picture: Picture,
        parallax: [f32; 2],
    ) -> Self {
        let parallax = Vec2::from(parallax).clamp(Vec2::ZERO, Vec2::ONE);
        self.backdrops.push(Backdrop {
            theme: theme.into(),
            picture,
            parallax,
        });
        self
    }

    /// Has the HUD and signs use one of the game's [fonts](crate::game::Game::font), at this size.
    #[must_use]
    pub fn font(self, family: impl Into<Name>, font_size: f32) -> Self {
        Self {
            family: Some(family.into()),
            font_size,
            ..self
        }
    }

    /// What the sheet for `name` is called in `theme`.
    pub(super) fn resolve(&self, theme: &str, name: &str) -> Name {
        let themed = smol_str::format_smolstr!("{theme}/{name}");
        if self.sheets.contains_key(&themed) {
            themed
        } else {
            name.into()
        }
    }

    pub(super) fn text(&self, words: &str, scale: f32) -> Text {
        let text = Text::new(words).font_size(self.font_size * scale);
        match &self.family {
            Some(family) => text.family(family),
            None => text.bold(),
        }
    }
}

/// A row of square frames, among a game's assets.
pub(super) struct Frames(pub Picture);

impl Frames {
    pub fn named(assets: &Assets, name: &str) -> Option<Self> {
        assets.get(name).ok().map(Self)
    }

    pub fn count(&self) -> u32 {
        let [width, height] = self.0.size();
        (width / height).max(1)
    }

    /// Frames past the last start again from the first.
    pub fn region(&self, frame: u32) -> [i32; 4] {
        let side = self.0.size()[1] as i32;
        [(frame % self.count()) as i32 * side, 0, side, side]
    }

    pub fn image(&self, frame: u32) -> Image {
        Image::new(&self.0)
            .region(self.region(frame))
            .filter(Filter::Nearest)
    }
}
