//! A fixed set of colours, and the codes by which a device knows them.

use std::fmt;
use std::sync::Arc;

use super::nearest::Nearest;
use super::{Color, Pixel};

/// The base colours of Minecraft's maps, from base 1 on. Base 0 is transparent.
const MINECRAFT: [u32; 61] = [
    0x7fb238, 0xf7e9a3, 0xc7c7c7, 0xff0000, 0xa0a0ff, 0xa7a7a7, 0x007c00, 0xffffff, 0xa4a8b8,
    0x976d4d, 0x707070, 0x4040ff, 0x8f7748, 0xfffcf5, 0xd87f33, 0xb24cd8, 0x6699d8, 0xe5e533,
    0x7fcc19, 0xf27fa5, 0x4c4c4c, 0x999999, 0x4c7f99, 0x7f3fb2, 0x334cb2, 0x664c33, 0x667f33,
    0x993333, 0x191919, 0xfaee4d, 0x5cdbd5, 0x4a80ff, 0x00d93a, 0x815631, 0x700200, 0xd1b1a1,
    0x9f5224, 0x95576c, 0x706c8a, 0xba8524, 0x677535, 0xa04d4e, 0x392923, 0x876b62, 0x575c5c,
    0x7a4958, 0x4c3e5c, 0x4c3223, 0x4c522a, 0x8e3c2e, 0x251610, 0xbd3031, 0x943f61, 0x5c191d,
    0x167e86, 0x3a8e8c, 0x562c3e, 0x14b485, 0x646464, 0xd8af93, 0x7fa796,
];
const MINECRAFT_SHADES: [u32; 4] = [180, 220, 255, 135];

/// How the nearest colour of a palette is chosen. Ties go to the earliest colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Distance {
    /// `(2 + m/256) dr² + 4 dg² + (2 + (255 - m)/256) db²`, where `m` is the mean of the two reds.
    #[default]
    Redmean,
    /// Euclidean distance in Oklab, which follows perception more closely.
    Oklab,
}

/// A palette that cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PaletteError {
    /// There is nothing to choose from.
    #[error("a palette needs at least one opaque colour")]
    Empty,
    /// There are more colours than one byte can index.
    #[error("a palette holds at most 256 colours")]
    TooManyColors,
    /// The codes do not pair up with the colours.
    #[error("the palette has {colors} colours but {codes} codes")]
    CodeCount {
        /// How many colours there are.
        colors: usize,
        /// How many codes were given.
        codes: usize,
    },
    /// No Minecraft version has this many base colours.
    #[error("Minecraft's maps have 36, 52, 59 or 62 base colours, not {0}")]
    MinecraftVersion(usize),
}

/// Up to 256 colours. As a [`Transformer`](crate::Transformer) it gives every pixel the exactly
/// nearest one. Clones share a table that grows to under 4 MiB.
///
/// Colours with alpha under 128 are transparent entries. If there is one, pixels with alpha under
/// 128 become the first of them and other pixels are matched by their straight colour. If there is
/// none, pixels are matched as they look over black.
///
/// ```
/// use repaint::{Color, Palette};
///
/// let palette = Palette::new([Color::BLACK, Color::WHITE, Color::RED])?;
/// assert_eq!(palette.nearest(Color::hex(0xc02010)), 2);
/// # Ok::<(), repaint::PaletteError>(())
/// ```
#[derive(Clone)]
pub struct Palette {
    colors: Arc<[Color]>,
    codes: Arc<[u8; 256]>,
    pixels: Arc<[Pixel; 256]>,
    stand_ins: Arc<[StandIn]>,
    /// Searches the colours, then the stand-ins. `codes` and `pixels` cover both.
    nearest: Arc<Nearest>,
}

/// A colour that is matched like an entry, but is shown as another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StandIn {
    pub color: Color,
    /// The entry that it is shown as.
    pub index: u8,
    /// Whether it is that entry under another name, and so is never dithered.
    pub exact: bool,
}

impl Palette {
    /// A palette whose codes are its indices.
    ///
    /// # Errors
    /// If there is no opaque colour, or there are more than 256 colours.
    pub fn new(colors: impl IntoIterator<Item = Color>) -> Result<Self, PaletteError> {
        let solid = |color: Color| {
            if color.a < 128 {
                Color::TRANSPARENT
            } else {
                color.with_alpha(255)
            }
        };
        let colors: Arc<[Color]> = colors.into_iter().take(257).map(solid).collect();
        if colors.len() > 256 {
            return Err(PaletteError::TooManyColors);
        }
        if colors.iter().all(|color| color.a == 0) {
            return Err(PaletteError::Empty);
        }
        Ok(Self {
            codes: Arc::new(std::array::from_fn(|index| index as u8)),
            pixels: Arc::new(std::array::from_fn(|index| {
                colors.get(index).map_or(0, |c| c.to_pixel())
            })),
            nearest: Arc::new(Nearest::new(&colors, Distance::default())),
            stand_ins: Arc::default(),
            colors,
        })
    }

    /// The map colours of Minecraft 1.17 and later: index = base x 4 + shade.
    pub fn minecraft() -> Self {
        Self::minecraft_with_bases(62).expect("62 is a known count")
    }

    /// The map colours of the Minecraft versions with this many base colours: 36 (from 1.8.1),
    /// 52 (from 1.12), 59 (from 1.16) or 62 (from 1.17).
    ///
    /// # Errors
    /// For any other count.
    pub fn minecraft_with_bases(count: usize) -> Result<Self, PaletteError> {
        if ![36, 52, 59, 62].contains(&count) {
            return Err(PaletteError::MinecraftVersion(count));
        }
        let shaded = MINECRAFT[..count - 1].iter().flat_map(|&base| {
            let Color { r, g, b, .. } = Color::hex(base);
            MINECRAFT_SHADES.map(|shade| {
                let [r, g, b] = [r, g, b].map(|value| (u32::from(value) * shade / 255) as u8);
                Color::rgb(r, g, b)
            })
        });
        Self::new([Color::TRANSPARENT; 4].into_iter().chain(shaded))
    }

    /// Chooses how nearness is measured.
    #[must_use]
    pub fn with_distance(mut self, distance: Distance) -> Self {
        let stand_ins = self.stand_ins.iter().map(|stand_in| stand_in.color);
        let searched: Vec<_> = self.colors.iter().copied().chain(stand_ins).collect();
        self.nearest = Arc::new(Nearest::new(&searched, distance));
        self
    }

    /// Sets the stand-ins, which count towards the 256 colours.
    pub(crate) fn with_stand_ins(mut self, stand_ins: &[StandIn]) -> Result<Self, PaletteError> {
        if self.colors.len() + stand_ins.len() > 256 {
            return Err(PaletteError::TooManyColors);
        }
        self.stand_ins = stand_ins.into();
        self.copy_to_stand_ins();
        let distance = self.distance();
        Ok(self.with_distance(distance))
    }

    fn copy_to_stand_ins(&mut self) {
        let codes = Arc::make_mut(&mut self.codes);
        let pixels = Arc::make_mut(&mut self.pixels);
        for (stand_in, own) in self.stand_ins.iter().zip(self.colors.len()..) {
            codes[own] = codes[usize::from(stand_in.index)];
            pixels[own] = pixels[usize::from(stand_in.index)];
        }
    }

    /// Sets what indexed formats store for each colour, where a device's codes are not 0, 1, 2...
    ///
    /// # Errors
    /// Unless there is one code for each colour.
    pub fn with_codes(mut self, codes: &[u8]) -> Result<Self, PaletteError> {
        if codes.len() != self.colors.len() {
            return Err(PaletteError::CodeCount {
                colors: self.colors.len(),
                codes: codes.len(),
            });
        }
        Arc::make_mut(&mut self.codes)[..codes.len()].copy_from_slice(codes);
        self.copy_to_stand_ins();
        Ok(self)
    }

    /// The colours, by index.
    pub fn colors(&self) -> &[Color] {
        &self.colors
    }

    /// The code of each colour, by index.
    pub fn codes(&self) -> &[u8] {
        &self.codes[..self.colors.len()]
    }

    /// How nearness is measured.
    pub fn distance(&self) -> Distance {
        self.nearest.distance()
    }

    /// The index of the colour nearest to `color`.
    pub fn nearest(&self, color: Color) -> u8 {
        let found = self.nearest.index(color.to_pixel());
        match usize::from(found).checked_sub(self.colors.len()) {
            Some(stand_in) => self.stand_ins[stand_in].index,
            None => found,
        }
    }

    /// Writes the code of each pixel's nearest colour, for as many as both slices hold.
    pub fn encode(&self, pixels: &[Pixel], codes: &mut [u8]) {
        let count = pixels.len().min(codes.len());
        self.nearest.find_all(&pixels[..count], &mut codes[..count]);
        if self
            .codes
            .iter()
            .zip(0..=255)
            .any(|(&code, index)| code != index)
        {
            codes[..count]
                .iter_mut()
                .for_each(|code| *code = self.codes[usize::from(*code)]);
        }
    }

    /// The opaque colours that need no dithering, each with the index that it is shown as.
    pub(crate) fn exact_colors(&self) -> impl Iterator<Item = (Color, u8)> {
        let own = self.colors.iter().copied().zip(0..=255);
        let renamed = self.stand_ins.iter().filter(|stand_in| stand_in.exact);
        own.filter(|(color, _)| color.a == 255)
            .chain(renamed.map(|stand_in| (stand_in.color, stand_in.index)))
    }

    /// Replaces each pixel with its nearest colour.
    pub(crate) fn snap_row(&self, row: &mut [Pixel]) {
        let pixels = &*self.pixels;
        self.nearest
            .map_row(row, move |index| pixels[usize::from(index)]);
    }

    /// Replaces each pixel with the code of its nearest colour.
    pub(crate) fn encode_row(&self, row: &mut [Pixel]) {
        let codes = &*self.codes;
        self.nearest
            .map_row(row, |index| codes[usize::from(index)].into());
    }
}

impl PartialEq for Palette {
    fn eq(&self, other: &Self) -> bool {
        (self.colors(), self.codes(), self.distance())
            == (other.colors(), other.codes(), other.distance())
            && self.stand_ins == other.stand_ins
    }
}

impl fmt::Debug for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Palette")
            .field("colors", &self.colors)
            .finish_non_exhaustive()
    }
}
