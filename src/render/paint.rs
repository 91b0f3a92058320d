//! Painting a draw list, from back to front.

use super::flat::{Items, paint_flat_base};
use super::gather::{DrawList, Item, Step};
use crate::color::{Color, Pixel};
use crate::geometry::Rect;
use crate::raster::{Canvas, Clip, Kernels, Scratch, Surface};
use crate::scene::{Arena, Content};

// Rough costs, in pixels of an opaque fill, from which the next frame's need for threads is judged.
const ITEM_WORK: u64 = 200;
const BLEND_WORK: u64 = 3;
const WARP_WORK: u64 = 20;

pub(super) struct Painter<'a> {
    pub nodes: &'a Arena,
    pub list: &'a DrawList,
    pub kernels: Kernels,
    pub scratch: &'a mut Scratch,
    /// Layers that are not in use.
    pub layers: &'a mut Vec<Vec<Pixel>>,
    pub work: u64,
    /// What has been painted out of turn.
    pub done: Items,
}

impl Painter<'_> {
    /// Paints the whole list.
    pub fn paint_all(&mut self, surface: &mut Surface<'_>, covered: bool) {
        let items = &self.list.items;
        self.done = paint_flat_base(self.kernels, items, surface);
        self.work += surface.area.area();
        self.paint_afresh(surface, 0, items.len(), covered || self.done != 0);
    }

    /// Paints the items from `first` to `end` on a surface whose contents do not matter.
    /// `covered` says that they leave none of it showing.
    fn paint_afresh(
        &mut self,
        surface: &mut Surface<'_>,
        first: usize,
        mut end: usize,
        covered: bool,
    ) {
        if !covered {
            // A translucent fill over nothing is just its own pixel.
            let base = match self.list.items[first..end].last() {
                Some(&Item {
                    area,
                    step: Step::Fill(pixel),
                }) if area == surface.area => {
                    end -= 1;
                    pixel
                }
                _ => 0,
            };
            self.kernels.clear(surface.block(surface.area), base);
        }
        self.paint(surface, first, end);
    }

    fn paint(&mut self, surface: &mut Surface<'_>, first: usize, mut end: usize) {
        while end > first {
            end -= 1;
            if self.done != 0 && self.done >> end & 1 == 1 {
                continue;
            }
            let Item { area, step } = self.list.items[end];
            self.work += ITEM_WORK + area.area();
            match step {
                Step::Fill(pixel) => self.kernels.fill(surface.block(area), pixel),
                Step::Draw { node, space } => self.draw(surface.part(area), node, space),
                Step::Fade {
                    first,
                    alpha,
                    covered,
                } => {
                    let mut memory = self.layers.pop().unwrap_or_default();
                    let mut layer = Surface::within(&mut memory, area);
                    self.paint_afresh(&mut layer, first as usize, end, covered);
                    self.kernels.over_tinted(
                        surface.block(area),
                        layer.texels(),
                        Color::WHITE.with_alpha(alpha).to_pixel(),
                    );
                    self.layers.push(memory);
                    self.work += area.area() * BLEND_WORK;
                    end = first as usize;
                }
                Step::Clip { first, node, space } => {
                    let (mut memory, mut part) =
                        (self.layers.pop().unwrap_or_default(), surface.part(area));
                    let mut before = Surface::within(&mut memory, area);
                    self.kernels.copy(before.block(area), part.texels());
                    self.paint(&mut part, first as usize, end);
                    let look = &self.nodes.group(node).look;
                    let clip = Clip::new(
                        &self.list.mappings[space as usize],
                        look.clip.unwrap_or_default(),
                        look.corner_radius,
                    );
                    clip.restore(&mut part, &mut before);
                    self.layers.push(memory);
                    end = first as usize;
                }
            }
        }
    }

    #[inline]
    fn draw(&mut self, surface: Surface<'_>, node: u32, space: u32) {
        let node = &self.nodes[node];
        let (size, ink) = match &node.content {
            Content::Drawn(leaf) => (leaf.size, leaf.ink),
            _ => node
                .properties
                .size()
                .map(|size| (size, Rect::from_size(size)))
                .unwrap_or_default(),
        };
        let mapping = self.list.mappings[space as usize].then(&node.properties.mapping(size));
        if !mapping.is_drawable() {
            return;
        }
        self.work += surface.area.area()
            * if mapping.warp.is_some() {
                WARP_WORK
            } else {
                BLEND_WORK
            };
        let alpha = node.properties.alpha();
        let mut canvas = Canvas {
            surface,
            kernels: self.kernels,
            scratch: self.scratch,
            mapping,
            size,
            ink,
            alpha,
            smooth: true,
        };
        match &node.content {
            Content::Color(color) => canvas.fill(ink, *color),
            Content::Drawn(leaf) => {
                // Then the list has wrapped it in a layer.
                if alpha < 255 && leaf.component.overlaps_itself() {
                    canvas.alpha = 255;
                }
                leaf.component.paint(&mut canvas);
            }
            Content::Empty | Content::Compound(_) => {}
        }
    }
}
