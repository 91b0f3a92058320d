//! Rectangles with rounded corners, a border and a shadow.

use glam::{DVec2, IVec2, Vec2};

use super::brush::Brush;
use super::field::{Field, Profile, trace};
use super::options::options;
use super::stencil::{RoundedBox, Stencil};
use super::style::Border;
use super::{Paint, extent, length};
use crate::color::Color;
use crate::geometry::{Pair, Rect, ceil, snap, tame_point};
use crate::raster::Canvas;
use crate::scene::Component;

/// A blurred copy of a [`RoundedRect`] that lies beneath it, like CSS's `box-shadow`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    color: Color,
    blur: f32,
    offset: IVec2,
    spread: i32,
}

impl Shadow {
    /// Fades over about `blur` pixels on each side of its edge.
    pub fn new(color: Color, blur: f32) -> Self {
        Self {
            color,
            blur: length(blur),
            offset: IVec2::ZERO,
            spread: 0,
        }
    }

    /// Moves it, by whole pixels.
    #[must_use]
    pub fn offset(mut self, offset: impl Pair) -> Self {
        self.offset = snap(tame_point(offset));
        self
    }

    /// Grows it on every side by whole pixels, or shrinks it if that is negative.
    #[must_use]
    pub fn spread(mut self, spread: f32) -> Self {
        self.spread = snap(tame_point([spread; 2])).x;
        self
    }

    /// Its edge, before blurring.
    fn rect(&self, size: [u32; 2]) -> Rect {
        let grown = Rect::from_size(size).inflated(self.spread);
        grown.translated(self.offset)
    }

    /// This far, the fade has the standard deviation that CSS asks for: half the blur.
    fn reach(&self) -> f64 {
        f64::from(self.blur) * 4.0 / 3.0
    }
}

/// A rectangle that fills its node, with any of rounded corners, a border and a shadow.
///
/// ```
/// use repaint::prelude::*;
/// use repaint::shape::{RoundedRect, Shadow};
///
/// let card = RoundedRect::new(Color::WHITE)
///     .radius(12.0)
///     .border(1.0, Color::hex(0xd0d4dc))
///     .shadow(Shadow::new(Color::BLACK.with_alpha(80), 8.0).offset([0, 3]));
/// let mut scene = Scene::new([320, 240], Color::hex(0xeef0f4));
/// let card = scene.add(scene.root(), card.at([20, 20]).size([200, 120]));
/// scene.edit(card).set_fill(Color::YELLOW);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct RoundedRect {
    fill: Paint,
    radius: f32,
    border: Border,
    shadow: Option<Shadow>,
    antialias: bool,
}

impl RoundedRect {
    /// With square corners, and no border or shadow.
    pub fn new(fill: impl Into<Paint>) -> Self {
        Self {
            fill: fill.into(),
            radius: 0.0,
            border: Border::NONE,
            shadow: None,
            antialias: true,
        }
    }

    /// What it is filled with.
    pub fn fill_paint(&self) -> &Paint {
        &self.fill
    }

    fn outline(&self, size: [u32; 2]) -> RoundedBox {
        RoundedBox::new(Rect::from_size(size), self.radius.into())
    }

    /// Draws one box, within each of `areas` if it can tell them apart.
    fn draw(&self, canvas: &mut Canvas<'_>, paint: &Paint, layer: Layer, areas: &[Rect]) {
        let antialias = self.antialias || matches!(layer.profile, Profile::Blur { .. });
        let field = RoundedBox::new(layer.rect, layer.radius);
        let stencil = Stencil::new(canvas, layer.rect, field.radius, layer.profile, antialias);
        let Some(mut brush) = Brush::new(canvas, paint) else {
            return;
        };
        match stencil {
            Some(stencil) => areas
                .iter()
                .for_each(|&area| stencil.paint(&mut brush, area)),
            None => trace(&mut brush, &field, layer.profile, antialias),
        }
    }

    fn draw_shadow(&self, canvas: &mut Canvas<'_>, shadow: &Shadow) {
        let (size, reach) = (canvas.size(), shadow.reach());
        let (rect, radius) = (shadow.rect(size), self.outline(size).radius);
        if rect.is_empty() {
            return;
        }
        let spread = f64::from(shadow.spread).min(if radius > 0.0 { f64::MAX } else { 0.0 });
        let layer = Layer {
            rect,
            // Blurring rounds a corner further.
            radius: DVec2::new((radius + spread).max(0.0), reach * 0.8).length(),
            profile: if reach < 0.75 {
                Profile::WHOLE
            } else {
                let size = extent(rect.size());
                Profile::Blur { reach, size }
            },
        };
        let [wide, tall] = self.opaque_cross(size);
        let all = Rect::EVERYTHING;
        let beside = |top, bottom, hidden: Rect| {
            let left = Rect::from_edges(all.left, top, hidden.left, bottom);
            [left, Rect::from_edges(hidden.right, top, all.right, bottom)]
        };
        let paint = Paint::Solid(shadow.color);
        if wide.is_empty() && tall.is_empty() {
            return self.draw(canvas, &paint, layer, &[all]);
        }
        let (above, below) = (
            Rect { bottom: 0, ..all },
            Rect {
                top: tall.bottom,
                ..all
            },
        );
        let showing = [
            [above, below],
            beside(0, wide.top, tall),
            beside(wide.top, wide.bottom, wide),
            beside(wide.bottom, tall.bottom, tall),
        ];
        self.draw(canvas, &paint, layer, showing.as_flattened());
    }

    /// The opaque rectangles of the full width and of the full height, which never cross over.
    fn opaque_cross(&self, size: [u32; 2]) -> [Rect; 2] {
        let (rect, corner) = (Rect::from_size(size), ceil(self.outline(size).radius));
        if !self.fill.is_opaque() {
            return [Rect::EMPTY; 2];
        }
        let [[left, right], [top, bottom]] =
            [rect.right, rect.bottom].map(|side| [corner, corner.max(side - corner)]);
        [
            Rect {
                top,
                bottom,
                ..rect
            },
            Rect {
                left,
                right,
                ..rect
            },
        ]
    }
}

#[derive(Clone, Copy)]
struct Layer {
    rect: Rect,
    radius: f64,
    profile: Profile,
}

options! { RoundedRect:
    /// Sets what it is filled with.
    fill, set_fill(paint: impl Into<Paint>) => paint.into();
    /// Rounds the corners. Half the shorter side or more makes a pill.
    radius, set_radius(radius: f32) => length(radius);
    /// Draws a line just inside the edge. A width of 0 takes it away.
    border, set_border(width: f32, paint: impl Into<Paint>) => Border::new(width, paint);
    /// Gives it a shadow, or with `None` takes it away. It shows through a translucent fill.
    shadow, set_shadow(shadow: impl Into<Option<Shadow>>) => shadow.into();
    /// Sets whether edges are smooth, as they are at first.
    antialias, set_antialias(on: bool) => on;
}

impl Component for RoundedRect {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        let (rect, radius) = (Rect::from_size(canvas.size()), self.radius.into());
        if rect.is_empty() {
            return;
        }
        if let Some(shadow) = &self.shadow {
            self.draw_shadow(canvas, shadow);
        }
        for (paint, profile) in self.border.around(&self.fill) {
            let layer = Layer {
                rect,
                radius,
                profile,
            };
            self.draw(canvas, paint, layer, &[rect]);
        }
    }

    fn ink(&self, size: [u32; 2]) -> Rect {
        let shadow = |shadow: Shadow| shadow.rect(size).inflated(ceil(shadow.reach()));
        Rect::from_size(size).union(self.shadow.map_or(Rect::EMPTY, shadow))
    }

    fn opaque(&self, size: [u32; 2]) -> Rect {
        let [wide, tall] = self.opaque_cross(size);
        if wide.area() > tall.area() {
            wide
        } else {
            tall
        }
    }

    fn overlaps_itself(&self) -> bool {
        self.shadow.is_some() || self.border.around(&self.fill).count() > 1
    }

    fn is_hit(&self, point: Vec2, size: [u32; 2]) -> bool {
        self.outline(size).distance(point.as_dvec2(), 1.0) <= 0.0
    }
}
