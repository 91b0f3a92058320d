//! Fonts whose glyphs are grids of pixels, drawn at whole multiples of their own size.

use rustc_hash::FxHashMap;
use swash::scale::image::Image;
use swash::zeno::Placement;

use crate::geometry::Rect;

/// A slanted glyph moves a pixel to the right for this many upwards.
const SLANT_RISE: i32 = 4;

#[derive(Clone)]
pub(super) struct PixelGlyph {
    pub advance: i32,
    /// Relative to the pen on the baseline.
    pub bounds: Rect,
    /// A bit for each pixel, the highest first; each row starts a byte.
    pub rows: Box<[u8]>,
}

pub(super) struct PixelFont {
    /// The size that it was drawn for.
    pub size: i32,
    pub ascent: i32,
    pub descent: i32,
    /// The first stands for any character that is missing.
    glyphs: Vec<PixelGlyph>,
    by_character: FxHashMap<char, u16>,
}

impl PixelFont {
    /// `None` with no glyphs. There must be fewer than `u16::MAX`.
    pub fn new(
        size: i32,
        [ascent, descent]: [i32; 2],
        missing: Option<PixelGlyph>,
        characters: impl Iterator<Item = (char, PixelGlyph)>,
    ) -> Option<Self> {
        let blank = PixelGlyph {
            advance: (size + 1) / 2,
            bounds: Rect::EMPTY,
            rows: Box::default(),
        };
        let (mut glyphs, mut by_character) = (vec![missing.unwrap_or(blank)], FxHashMap::default());
        for (character, glyph) in characters {
            by_character.insert(character, glyphs.len() as u16);
            glyphs.push(glyph);
        }
        (glyphs.len() > 1).then_some(Self {
            size,
            ascent,
            descent,
            glyphs,
            by_character,
        })
    }

    /// The greatest whole multiple that is no larger than `size`, and at least 1.
    pub fn scale_for(&self, size: f32) -> i32 {
        (size as i32 / self.size).max(1)
    }

    /// Orders the fonts of a family: those that come nearest to `size` without passing it first,
    /// and of those the most detailed.
    pub fn misfit(&self, size: f32) -> (bool, u32, i32) {
        let (scale, size) = (self.scale_for(size), size as i32);
        (self.size > size, size.abs_diff(self.size * scale), scale)
    }

    pub fn find(&self, character: char) -> Option<u16> {
        self.by_character.get(&character).copied()
    }

    pub fn glyph(&self, index: u16) -> &PixelGlyph {
        &self.glyphs[usize::from(index)]
    }
}

impl PixelGlyph {
    /// With each pixel `scale` wide. Bold is each pixel drawn again to its right.
    pub fn image(&self, scale: i32, embolden: bool, slant: bool) -> Image {
        let (own, mut image) = (self.bounds, Image::new());
        if self.rows.iter().all(|&bits| bits == 0) {
            return image;
        }
        let lean = |y: i32| i32::from(slant) * (-1 - y).div_euclid(SLANT_RISE);
        let (left, right) = (own.left + lean(own.bottom - 1), own.right + lean(own.top));
        let (width, row_bytes) = (
            right - left + i32::from(embolden),
            own.size()[0].div_ceil(8),
        );
        for (y, bits) in (own.top..).zip(self.rows.chunks(row_bytes as usize)) {
            let is_set =
                |x: i32| (0..own.width()).contains(&x) && bits[x as usize / 8] << (x % 8) >= 0x80;
            let start = image.data.len();
            for x in (0..width).map(|x| x + left - own.left - lean(y)) {
                let coverage = 255 * u8::from(is_set(x) || (embolden && is_set(x - 1)));
                image
                    .data
                    .extend(std::iter::repeat_n(coverage, scale as usize));
            }
            for _ in 1..scale {
                image
                    .data
                    .extend_from_within(start..start + (width * scale) as usize);
            }
        }
        image.placement = Placement {
            left: left * scale,
            top: -own.top * scale,
            width: (width * scale) as u32,
            height: (own.height() * scale) as u32,
        };
        image
    }
}
