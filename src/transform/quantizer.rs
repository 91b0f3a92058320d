//! Reducing pixels to the colours that a panel has.

use std::fmt;
use std::sync::Arc;

use super::diffusion::diffuse;
use super::levels::Levels;
use super::mixer::Mixer;
use super::{Dither, Transformer};
use crate::color::{Color, Palette, Pixel};
use crate::image::Picture;

/// Reduces pixels to a [`Palette`] or to the levels of a format, with or without a [`Dither`].
/// Clones share their tables.
///
/// A colour that it has is never dithered, so flat areas and text in those colours stay crisp.
/// Translucent pixels are taken as they look over black, unless a palette has a transparent entry.
///
/// ```
/// use repaint::transform::{Dither, Quantizer};
/// use repaint::{Palette, Renderer};
///
/// let mut renderer = Renderer::new();
/// renderer.set_transformer(Quantizer::rgb565().dither(Dither::Ordered));
/// renderer.set_transformer(Quantizer::new(Palette::minecraft()).dither(Dither::BlueNoise));
/// ```
#[derive(Clone)]
pub struct Quantizer {
    colors: Colors,
    dither: Dither,
}

#[derive(Clone)]
enum Colors {
    /// Greys come with their palette, for indexed formats.
    Levels(Levels, Option<Palette>),
    Palette(Arc<Mixer>),
}

impl Quantizer {
    /// To a palette.
    pub fn new(palette: Palette) -> Self {
        Self::undithered(Colors::Palette(Arc::new(Mixer::new(palette))))
    }

    /// To black and white, for [`Format::MONO1`](crate::Format::MONO1) and its like.
    pub fn mono() -> Self {
        Self::gray(1)
    }

    /// To the 4 greys of [`Format::GRAY2`](crate::Format::GRAY2).
    pub fn gray2() -> Self {
        Self::gray(3)
    }

    /// To the 16 greys of [`Format::GRAY4`](crate::Format::GRAY4).
    pub fn gray4() -> Self {
        Self::gray(15)
    }

    /// To the colours of RGB565.
    pub fn rgb565() -> Self {
        Self::undithered(Colors::Levels(Levels::Rgb565, None))
    }

    fn gray(top: u8) -> Self {
        let grays = (0..=top).map(|level| level * (255 / top));
        let palette = Palette::new(grays.map(|gray| Color::rgb(gray, gray, gray)));
        Self::undithered(Colors::Levels(Levels::Gray(top), palette.ok()))
    }

    fn undithered(colors: Colors) -> Self {
        Self {
            colors,
            dither: Dither::None,
        }
    }

    /// Sets how it mixes the colours that it lacks. At first it does not.
    #[must_use]
    pub fn dither(self, dither: Dither) -> Self {
        Self { dither, ..self }
    }

    /// A copy of `picture` in these colours, by Floyd-Steinberg error diffusion. Each of its pixels
    /// is opaque or clear. To show it at another size, use [`Diffused`](super::Diffused).
    pub fn diffuse(&self, picture: &Picture) -> Picture {
        self.diffuse_pixels(picture.size(), picture.pixels().to_vec())
    }

    pub(super) fn diffuse_pixels(&self, size: [u32; 2], mut pixels: Vec<Pixel>) -> Picture {
        let width = size[0] as usize;
        match &self.colors {
            Colors::Levels(levels, _) => diffuse(
                &mut pixels,
                width,
                |pixel| levels.aim(pixel),
                |pixel| Some(levels.nearest(pixel)).filter(|&near| near == levels.aim(pixel)),
                |pixel| levels.nearest(pixel),
            ),
            Colors::Palette(mixer) => diffuse(
                &mut pixels,
                width,
                |pixel| mixer.reachable(pixel),
                |pixel| mixer.exact(pixel),
                |pixel| mixer.nearest(pixel),
            ),
        }
        Picture::from_valid(size, pixels)
    }
}

impl From<Palette> for Quantizer {
    fn from(palette: Palette) -> Self {
        Self::new(palette)
    }
}

impl Transformer for Quantizer {
    fn transform(&self, row: &mut [Pixel], x: i32, y: i32) {
        match (&self.colors, self.dither.pattern()) {
            (Colors::Levels(levels, _), pattern) => levels.transform(row, x, y, pattern),
            (Colors::Palette(mixer), Some(pattern)) => mixer.dither(row, x, y, pattern),
            (Colors::Palette(mixer), None) => mixer.palette.transform(row, x, y),
        }
    }

    fn depends_on_position(&self) -> bool {
        self.dither != Dither::None
    }

    fn palette(&self) -> Option<&Palette> {
        match &self.colors {
            Colors::Levels(_, palette) => palette.as_ref(),
            Colors::Palette(mixer) => Some(&mixer.palette),
        }
    }
}

impl fmt::Debug for Quantizer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colors: &dyn fmt::Debug = match &self.colors {
            Colors::Levels(levels, _) => levels,
            Colors::Palette(mixer) => &mixer.palette,
        };
        f.debug_tuple("Quantizer")
            .field(colors)
            .field(&self.dither)
            .finish()
    }
}
