//! The component that shows an image by error diffusion.

use glam::Vec2;

use super::Quantizer;
use crate::geometry::{Mapping, Rect};
use crate::image::Picture;
use crate::limits::check_size;
use crate::raster::{Canvas, Filter, Sampling, Scratch, SimdLevel, Surface};
use crate::scene::{Component, Image, Prepare};

/// The most pixels that one node keeps: 64 MiB.
const MOST_PIXELS: u64 = 1 << 24;

/// An [`Image`] that is fitted to its node's size and then reduced by error diffusion, which shows
/// a photograph better than a [`Dither`](super::Dither) does.
///
/// The grain belongs to the image: it moves with the node, and nothing else disturbs it. Give it
/// the colours of the renderer's transformer, and its uncovered pixels pass through that unchanged.
/// Rotation, scale and opacity act on the finished dots, so size it with [`Image::fit`] instead.
/// Above 2²⁴ pixels it shows the plain image.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::transform::{Diffused, Ink};
///
/// # let photograph = Picture::from_fn([64, 48], |x, y| Color::rgb(x as u8 * 4, y as u8 * 5, 90));
/// let inks = Palette::from_inks(Ink::SPECTRA6)?;
/// let mut scene = Scene::new([800, 480], Color::WHITE);
/// let image = Image::new(&photograph).fit(Fit::Cover);
/// scene.add(scene.root(), Diffused::new(image, inks.clone()).size([400, 480]));
/// Renderer::new().set_transformer(inks);
/// # Ok::<(), repaint::PaletteError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diffused {
    image: Image,
    quantizer: Quantizer,
    /// The dots, and the node size that they were made for.
    dots: Option<(Picture, [u32; 2])>,
}

impl Diffused {
    /// Shows `image` in the colours of a [`Palette`](crate::Palette) or a [`Quantizer`].
    pub fn new(image: Image, colors: impl Into<Quantizer>) -> Self {
        Self {
            image,
            quantizer: colors.into(),
            dots: None,
        }
    }

    /// The image.
    pub fn image(&self) -> &Image {
        &self.image
    }

    /// The colours that it is shown in.
    pub fn colors(&self) -> &Quantizer {
        &self.quantizer
    }

    /// Shows another image. Call it within [`Edit::update`](crate::Edit::update).
    pub fn set_image(&mut self, image: Image) {
        (self.image, self.dots) = (image, None);
    }

    /// Uses other colours. Call it within [`Edit::update`](crate::Edit::update).
    pub fn set_colors(&mut self, colors: impl Into<Quantizer>) {
        (self.quantizer, self.dots) = (colors.into(), None);
    }

    fn make_dots(&self, size: [u32; 2]) -> Option<Picture> {
        let ink = self.image.ink(size);
        if check_size(ink.size()).is_err() || ink.area() > MOST_PIXELS {
            return None;
        }
        let mut pixels = vec![0; ink.area() as usize];
        self.image.paint(&mut Canvas {
            surface: Surface {
                pixels: &mut pixels,
                stride: ink.width() as usize,
                area: ink,
            },
            kernels: SimdLevel::default().into(),
            scratch: &mut Scratch::default(),
            mapping: Mapping::default(),
            size,
            ink,
            alpha: 255,
            smooth: true,
        });
        Some(self.quantizer.diffuse_pixels(ink.size(), pixels))
    }
}

impl Component for Diffused {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let Some((dots, size)) = &self.dots else {
            return self.image.paint(canvas);
        };
        // Filtering would blend the dots into colours that the panel lacks.
        let sampling = Sampling {
            filter: Filter::Nearest,
            ..Sampling::default()
        };
        canvas.picture(dots, dots.bounds(), self.image.ink(*size), sampling);
    }

    fn prepare(&mut self, context: &mut Prepare<'_>) {
        self.image.prepare(context);
        let size = self.resolve_size(context.size());
        if self.dots.as_ref().is_none_or(|(_, made)| *made != size) {
            self.dots = self.make_dots(size).map(|dots| (dots, size));
        }
    }

    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        self.image.resolve_size(given)
    }

    fn ink(&self, size: [u32; 2]) -> Rect {
        self.image.ink(size)
    }

    fn opaque(&self, size: [u32; 2]) -> Rect {
        self.image.opaque(size)
    }

    fn overlaps_itself(&self) -> bool {
        false
    }

    fn picture_mut(&mut self) -> Option<&mut Picture> {
        self.image.picture_mut()
    }

    /// The error spreads, so any change can alter every later dot.
    fn picture_changed(&mut self, _area: Rect, _given: Option<[u32; 2]>) -> Option<Rect> {
        self.dots = None;
        None
    }

    fn is_hit(&self, point: Vec2, size: [u32; 2]) -> bool {
        self.image.is_hit(point, size)
    }
}
