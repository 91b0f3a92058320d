//! Putting a paint on the surface, through coverage.
//!
//! Shapes work in *device* pixels: the screen's, less the canvas's whole-pixel offset. So they are
//! drawn at the screen's resolution however they are scaled, and scrolling changes no bit.

use glam::{DAffine2, DVec2, IVec2};

use super::Paint;
use super::gradient::Shader;
use crate::color::{self, Color, Pixel};
use crate::geometry::Rect;
use crate::image::Texels;
use crate::raster::{Canvas, Kernels, Surface};

/// The most pixels of a row that are worked on at once.
pub(super) const RUN: usize = 128;

#[derive(Clone, Copy)]
enum Source<'a> {
    Solid(Color),
    /// With the node's opacity.
    Shaded(Shader<'a>, u8),
}

pub(super) struct Brush<'a> {
    surface: Surface<'a>,
    source: Source<'a>,
    pub kernels: Kernels,
    /// From the device's coordinates to the node's.
    pub inverse: DAffine2,
}

impl<'a> Brush<'a> {
    /// `None` if the paint is clear.
    #[inline]
    pub fn new(canvas: &'a mut Canvas<'_>, paint: &'a Paint) -> Option<Self> {
        let source = match paint {
            _ if paint.is_clear() => return None,
            Paint::Solid(color) => Source::Solid(color.faded(canvas.alpha)),
            Paint::Gradient(gradient) => {
                Source::Shaded(gradient.over(super::extent(canvas.size)), canvas.alpha)
            }
        };
        let (area, warp) = (canvas.surface.area, canvas.mapping.warp);
        let mut surface = canvas.surface.part(area);
        surface.area = area.translated(-canvas.mapping.offset);
        Some(Self {
            surface,
            source,
            kernels: canvas.kernels,
            inverse: warp.map_or(DAffine2::IDENTITY, |warp| warp.inverse()),
        })
    }

    /// The device pixels that are being painted. Every area given to the brush must lie within
    /// these, and not be empty.
    #[inline]
    pub fn area(&self) -> Rect {
        self.surface.area
    }

    /// Paints `area` with one coverage, the quickest way. A translucent colour may round otherwise
    /// than in [`Self::masked`], so which of the two a pixel gets must depend on nothing else.
    #[inline]
    pub fn flat(&mut self, area: Rect, coverage: u8) {
        match self.source {
            _ if coverage == 0 => {}
            Source::Solid(color) => {
                let pixel = color.faded(coverage).to_pixel();
                self.kernels.fill(self.surface.block(area), pixel);
            }
            Source::Shaded(shader, alpha) => {
                let alpha = color::scale(alpha.into(), coverage) as u8;
                self.shade(shader, alpha, area, None);
            }
        }
    }

    /// Gives the same bits as [`Self::masked`] with full coverage.
    pub fn solid(&mut self, area: Rect) {
        if !matches!(self.source, Source::Solid(color) if color.a < 255) {
            return self.flat(area, 255);
        }
        for part in runs(area) {
            self.masked(part, &[255; RUN], 0);
        }
    }

    /// Paints `area` through `coverage`, whose rows start `stride` values apart.
    #[inline]
    pub fn masked(&mut self, area: Rect, coverage: &[u8], stride: usize) {
        let coverage = texels(area, coverage, stride);
        match self.source {
            Source::Solid(color) => self.kernels.mask(self.surface.block(area), coverage, color),
            Source::Shaded(shader, alpha) => self.shade(shader, alpha, area, Some(coverage)),
        }
    }

    fn shade(&mut self, shader: Shader<'_>, alpha: u8, area: Rect, mask: Option<Texels<'_, u8>>) {
        let (inverse, kernels) = (self.inverse, self.kernels);
        let color_at = |x, y| shader.at(inverse.transform_point2(centre(x, y)));
        let is_plain = |step| mask.is_none() && shader.is_constant_along(step);
        if is_plain(inverse.x_axis) {
            for y in area.top..area.bottom {
                let row = Rect::from_edges(area.left, y, area.right, y + 1);
                let pixel = color::scale(color_at(area.left, y), alpha);
                kernels.fill(self.surface.block(row), pixel);
            }
            return;
        }
        let tint = Color::WHITE.with_alpha(alpha).to_pixel();
        let alike_rows = if is_plain(inverse.y_axis) {
            area.height()
        } else {
            1
        };
        let mut pixels: [Pixel; RUN] = [0; RUN];
        for part in runs(area) {
            let pixels = &mut pixels[..part.width() as usize];
            for y in (part.top..part.bottom).step_by(alike_rows as usize) {
                for (pixel, x) in pixels.iter_mut().zip(part.left..) {
                    *pixel = color_at(x, y);
                }
                if let Some(mask) = mask {
                    let row = mask.row((y - area.top) as usize);
                    let coverage = &row[(part.left - area.left) as usize..];
                    for (pixel, &coverage) in pixels.iter_mut().zip(coverage) {
                        *pixel = color::scale(*pixel, coverage);
                    }
                }
                let rows = Rect::from_edges(part.left, y, part.right, y + alike_rows);
                kernels.over_tinted(self.surface.block(rows), texels(rows, pixels, 0), tint);
            }
        }
    }
}

/// The middle of a pixel.
#[inline(always)]
pub(super) fn centre(x: i32, y: i32) -> DVec2 {
    IVec2::new(x, y).as_dvec2() + 0.5
}

/// `area` in columns of at most [`RUN`] pixels.
pub(super) fn runs(area: Rect) -> impl Iterator<Item = Rect> {
    let column = move |left| Rect::new(left, area.top, RUN as i32, area.height());
    (area.left..area.right)
        .step_by(RUN)
        .map(move |left| column(left).intersection(area))
}

#[inline]
fn texels<T>(area: Rect, values: &[T], stride: usize) -> Texels<'_, T> {
    let size = area.size().map(|side| side as usize);
    Texels {
        values,
        stride,
        size,
    }
}
