//! What a component paints on.

use glam::{DAffine2, DVec2, IVec2, UVec2};

use super::lanes::Texel;
use super::quad::Span;
use super::sample::{Line, Stretcher};
use super::{Block, Kernels, Quad, Scratch, Surface, grown};
use crate::color::{self, Color, Pixel};
use crate::geometry::{Mapping, Rect};
use crate::image::{Mask, Picture, Texels, make_valid};

/// How a picture is read between its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// The nearest pixel, for pixel art.
    Nearest,
    /// A blend of the four nearest. A picture shrunk to half or less is averaged first.
    #[default]
    Bilinear,
}

/// How [`Canvas::picture`] draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sampling {
    /// How it is read when scaled or rotated.
    pub filter: Filter,
    /// Whether it is mirrored left to right, and top to bottom.
    pub flip: [bool; 2],
    /// Every pixel is multiplied by this.
    pub tint: Color,
}

impl Default for Sampling {
    fn default() -> Self {
        Self {
            filter: Filter::default(),
            flip: [false; 2],
            tint: Color::WHITE,
        }
    }
}

/// Drawing in a node's own coordinates, with the origin at its top left corner.
///
/// The canvas applies the rotation, scale and clips of the node and its ancestors, and drops
/// whatever lies outside the component's [ink](crate::Component::ink).
pub struct Canvas<'a> {
    pub(crate) surface: Surface<'a>,
    pub(crate) kernels: Kernels,
    pub(crate) scratch: &'a mut Scratch,
    pub(crate) mapping: Mapping,
    pub(crate) size: [u32; 2],
    pub(crate) ink: Rect,
    /// The node's opacity, where it can be applied to each draw.
    pub(crate) alpha: u8,
    pub(crate) smooth: bool,
}

impl Canvas<'_> {
    /// Lets `draw` paint straight onto rows of `width` pixels, with no scene, through `transform`.
    pub fn draw_on(
        pixels: &mut [Pixel],
        width: u32,
        transform: DAffine2,
        draw: impl FnOnce(&mut Canvas<'_>),
    ) {
        let size = [
            width,
            pixels.len().checked_div(width as usize).unwrap_or(0) as u32,
        ];
        let warp = (transform != DAffine2::IDENTITY).then_some(transform);
        let mapping = Mapping {
            offset: IVec2::ZERO,
            warp,
        };
        if !size.contains(&0) && transform.is_finite() && mapping.is_drawable() {
            draw(&mut Canvas {
                surface: Surface {
                    pixels,
                    stride: width as usize,
                    area: Rect::from_size(size),
                },
                kernels: super::SimdLevel::default().into(),
                scratch: &mut Scratch::default(),
                mapping,
                size,
                ink: Rect::EVERYTHING,
                alpha: 255,
                smooth: true,
            });
        }
    }

    /// The node's size.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The part that is being painted. Skipping what lies outside it saves time, but what is drawn
    /// inside it must not depend on it.
    #[inline]
    pub fn visible(&self) -> Rect {
        self.mapping
            .local_bounds(self.surface.area)
            .intersection(self.ink)
    }

    /// How many screen pixels one unit spans, along the axis that is scaled most.
    pub fn magnification(&self) -> f32 {
        self.mapping.magnification().max_element() as f32
    }

    /// Whether later draws get smooth edges when rotated or scaled. Turn it off for pieces that
    /// must meet without a seam.
    pub fn set_smooth_edges(&mut self, smooth: bool) {
        self.smooth = smooth;
    }

    /// Whether neither the node nor an ancestor is rotated or scaled.
    #[inline]
    pub fn is_upright(&self) -> bool {
        self.mapping.warp.is_none()
    }

    /// Where an upright `rect` lands on the surface.
    #[inline(always)]
    fn on_surface(&self, rect: Rect) -> Option<Rect> {
        let in_view = self.surface.area.translated(-self.mapping.offset);
        let area = rect.intersection(self.ink).intersection(in_view);
        (!area.is_empty()).then(|| area.translated(self.mapping.offset))
    }

    /// Blends `color` over `rect`.
    pub fn fill(&mut self, rect: impl Into<Rect>, color: Color) {
        let (rect, pixel) = (rect.into(), color.faded(self.alpha).to_pixel());
        if self.is_upright() {
            if let Some(area) = self.on_surface(rect) {
                self.kernels.fill(self.surface.block(area), pixel);
            }
            return;
        }
        let quad = Quad::new(&self.mapping, rect.intersection(self.ink), self.smooth);
        for span in quad.spans(self.surface.area) {
            let solid = self.surface.span(span.y, span.solid.start, span.solid.end);
            self.kernels.fill(Block::from_row(solid), pixel);
            for x in span.edges() {
                let source = color::scale(pixel, quad.coverage(x, span.y));
                let under = &mut self.surface.span(span.y, x, x + 1)[0];
                *under = source + color::scale(*under, (!source >> 24) as u8);
            }
        }
    }

    /// Blends `region` of `picture` over `rect`, stretching it to fit.
    pub fn picture(&mut self, picture: &Picture, region: Rect, rect: Rect, sampling: Sampling) {
        self.picture_known(
            picture,
            region.intersection(picture.bounds()),
            rect,
            sampling,
            picture.is_opaque(),
        );
    }

    /// Like [`Self::picture`], for a `region` that lies inside and is known to be `opaque` or not.
    #[inline]
    pub(crate) fn picture_known(
        &mut self,
        picture: &Picture,
        region: Rect,
        rect: Rect,
        sampling: Sampling,
        opaque: bool,
    ) {
        if region.is_empty() || rect.is_empty() {
            return;
        }
        let tint = sampling.tint.faded(self.alpha).to_pixel();
        if !self.is_upright() || region.size() != rect.size() || sampling.flip != [false; 2] {
            return self.resample(picture, region, rect, sampling, tint);
        }
        let Some(area) = self.on_surface(rect) else {
            return;
        };
        let source = picture
            .texels()
            .part(area.translated(region.origin() - rect.origin() - self.mapping.offset));
        if opaque && tint == Pixel::MAX {
            self.kernels.copy(self.surface.block(area), source);
        } else {
            self.kernels
                .over_tinted(self.surface.block(area), source, tint);
        }
    }

    fn resample(
        &mut self,
        picture: &Picture,
        region: Rect,
        rect: Rect,
        mut sampling: Sampling,
        tint: Pixel,
    ) {
        if self.is_upright() && region.size() == rect.size() {
            sampling.filter = Filter::Nearest;
        }
        let extent = UVec2::from(region.size()).as_dvec2();
        let on_screen = UVec2::from(rect.size()).as_dvec2() * self.mapping.magnification();
        let halvings = (extent / on_screen)
            .min(extent)
            .to_array()
            .map(|shrink| (shrink as u32).max(1).ilog2());
        if sampling.filter == Filter::Nearest || halvings == [0, 0] {
            self.stretch(picture.texels().part(region), extent, rect, sampling, tint);
        } else {
            let boxes = UVec2::from(halvings.map(|count| 1 << count)).as_dvec2();
            self.stretch(
                picture.reduced(region, halvings).texels(),
                extent / boxes,
                rect,
                sampling,
                tint,
            );
        }
    }

    /// Blends `color` over `rect` through `mask`, stretching it to fit.
    #[inline]
    pub fn mask(&mut self, mask: &Mask, rect: Rect, color: Color) {
        let color = color.faded(self.alpha);
        if self.is_upright() && mask.size() == rect.size() {
            if let Some(area) = self.on_surface(rect) {
                let coverage = mask
                    .texels()
                    .part(area.translated(-rect.origin() - self.mapping.offset));
                self.kernels.mask(self.surface.block(area), coverage, color);
            }
        } else if !mask.bounds().is_empty() && !rect.is_empty() {
            let filter = if self.smooth {
                Filter::Bilinear
            } else {
                Filter::Nearest
            };
            let sampling = Sampling {
                filter,
                ..Sampling::default()
            };
            self.stretch(
                mask.texels(),
                UVec2::from(mask.size()).as_dvec2(),
                rect,
                sampling,
                color.to_pixel(),
            );
        }
    }

    /// Blends computed pixels over `rect`. `shade(x, y, row)` fills `row` with the pixels from
    /// `x, y` rightwards; each must depend on its position alone.
    pub fn shade(&mut self, rect: impl Into<Rect>, shade: impl Fn(i32, i32, &mut [Pixel])) {
        let rect = rect.into().intersection(self.ink);
        let tint = Color::WHITE.with_alpha(self.alpha).to_pixel();
        let upright = self.is_upright();
        self.blend_spans(rect, tint, |quad, span, row, _| {
            let line = Line::new(
                quad.local(span.anchor, span.y),
                quad.step(),
                span.touched.start - span.anchor,
            );
            if upright {
                let [x, y] = line.whole(0);
                shade(x, y, row);
            } else {
                let last = IVec2::new(rect.right, rect.bottom) - 1;
                for (steps, pixel) in row.chunks_mut(1).enumerate() {
                    let point = IVec2::from(line.whole(steps)).clamp(rect.origin(), last);
                    shade(point.x, point.y, pixel);
                }
            }
            make_valid(row);
        });
    }

    /// Maps the first `extent` of `source` onto `rect`.
    fn stretch<T: Texel>(
        &mut self,
        source: Texels<'_, T>,
        extent: DVec2,
        rect: Rect,
        sampling: Sampling,
        tint: Pixel,
    ) {
        let mut scale = extent / UVec2::from(rect.size()).as_dvec2();
        let mut origin = rect.origin().as_dvec2();
        for (axis, far_edge) in [rect.right, rect.bottom].into_iter().enumerate() {
            if sampling.flip[axis] {
                (origin[axis], scale[axis]) = (far_edge.into(), -scale[axis]);
            }
        }
        let kernels = self.kernels;
        self.blend_spans(
            rect.intersection(self.ink),
            tint,
            |quad, span, row, stretcher| {
                let anchor = (quad.local(span.anchor, span.y) - origin) * scale;
                let line = Line::new(
                    anchor,
                    quad.step() * scale,
                    span.touched.start - span.anchor,
                );
                kernels.sample(
                    source,
                    sampling.filter,
                    line,
                    row,
                    quad.is_level().then_some(stretcher),
                );
            },
        );
    }

    /// Has `fetch` fill a row for each span of `rect`, and blends it.
    fn blend_spans(
        &mut self,
        rect: Rect,
        tint: Pixel,
        mut fetch: impl FnMut(&Quad, &Span, &mut [Pixel], &mut Stretcher),
    ) {
        let quad = Quad::new(&self.mapping, rect, self.smooth);
        self.scratch.stretcher.reset();
        for span in quad.spans(self.surface.area) {
            let row = grown(&mut self.scratch.samples, span.touched.len());
            fetch(&quad, &span, row, &mut self.scratch.stretcher);
            quad.fade_edges(&span, row);
            let under = Block::from_row(self.surface.span(
                span.y,
                span.touched.start,
                span.touched.end,
            ));
            self.kernels.over_tinted(
                under,
                Texels {
                    values: row,
                    stride: 0,
                    size: [row.len(), 1],
                },
                tint,
            );
        }
    }
}
