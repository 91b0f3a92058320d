//! Drawing an upright rounded box of any size from one small, shared mask.
//!
//! Away from its corners a box is the same all along each side. So the mask is of the smallest box
//! with such corners, and its middle row and column stand for all that lies between.

use std::sync::Arc;

use glam::{DAffine2, DVec2, IVec2, UVec2};

use super::brush::Brush;
use super::field::{Field, Profile, Tracer, max, min, norm};
use super::masks::{MaskKey, shared_mask};
use crate::geometry::{Rect, ceil};
use crate::image::Mask;
use crate::raster::Canvas;

/// Larger corners are not worth their memory, and are drawn directly.
const LARGEST_CORNER: i32 = 200;

/// A box with rounded corners.
#[derive(Clone, Copy)]
pub(super) struct RoundedBox {
    centre: DVec2,
    /// From the centre to that of a corner.
    core: DVec2,
    pub radius: f64,
}

impl RoundedBox {
    /// The radius is cut to what fits.
    #[inline]
    pub fn new(rect: Rect, radius: f64) -> Self {
        let half = super::extent(rect.size()) / 2.0;
        let radius = radius.min(half.min_element());
        Self {
            centre: rect.origin().as_dvec2() + half,
            core: half - radius,
            radius,
        }
    }
}

impl Field for RoundedBox {
    #[inline(always)]
    fn distance(&self, point: DVec2, _reach: f64) -> f64 {
        let DVec2 { x, y } = (point - self.centre).abs() - self.core;
        norm(DVec2::new(max(x, 0.0), max(y, 0.0))) + min(max(x, y), 0.0) - self.radius
    }
}

pub(super) struct Stencil {
    mask: Arc<Mask>,
    /// All that it covers.
    bounds: Rect,
    /// The part that the mask's middle row and column stand for.
    middle: Rect,
}

impl Stencil {
    /// For the box in `rect`, unless the canvas is warped or the corners are too large.
    pub fn new(
        canvas: &mut Canvas<'_>,
        rect: Rect,
        radius: f64,
        profile: Profile,
        antialias: bool,
    ) -> Option<Self> {
        let (kind, depth, margin) = match profile {
            Profile::WHOLE => (0, 0.0, 0),
            Profile::Band(width) => (1, width, 0),
            Profile::Within(width) => (2, width, 0),
            Profile::Blur { reach, .. } => (3, reach, ceil(reach)),
        };
        let corner = ceil(radius.max(depth)) + margin;
        if !canvas.is_upright() || corner > LARGEST_CORNER {
            return None;
        }
        let bounds = rect.inflated(margin);
        let size = bounds.size().map(|side| side.min(2 * corner as u32 + 1));
        let key = MaskKey::Corners {
            size,
            profile: kind,
            lengths: [radius, depth].map(f64::to_bits),
            antialias,
        };
        let mask = shared_mask(canvas, key, || {
            let small = Rect::from_size(size).inflated(-margin);
            let profile = match profile {
                Profile::Blur { reach, .. } => {
                    let size = super::extent(small.size());
                    Profile::Blur { reach, size }
                }
                _ => profile,
            };
            let field = RoundedBox::new(small, radius);
            Tracer::new(&field, profile, DAffine2::IDENTITY, antialias).mask(size)
        });
        let before = UVec2::from(size).as_ivec2() / 2;
        let after = UVec2::from(size).as_ivec2() - before - 1;
        let middle = Rect::from_edges(
            bounds.left + before.x,
            bounds.top + before.y,
            bounds.right - after.x,
            bounds.bottom - after.y,
        );
        Some(Self {
            mask,
            bounds,
            middle,
        })
    }

    /// Paints the part within `area`.
    pub fn paint(&self, brush: &mut Brush<'_>, area: Rect) {
        let area = area.intersection(brush.area()).intersection(self.bounds);
        if area.is_empty() {
            return;
        }
        let (middle, mask) = (self.middle, self.mask.texels());
        let columns = cut(area.left, middle.left, middle.right, area.right);
        let rows = cut(area.top, middle.top, middle.bottom, area.bottom);
        let values = |part: Rect| {
            let last = IVec2::new(middle.right, middle.bottom) - 1;
            let skipped = part.origin().clamp(middle.origin(), last) - middle.origin();
            let at = (part.origin() - self.bounds.origin() - skipped).as_uvec2();
            &mask.values[at.y as usize * mask.stride + at.x as usize..]
        };
        for (row, [top, bottom]) in rows.into_iter().enumerate() {
            let parts = columns.map(|[left, right]| Rect::from_edges(left, top, right, bottom));
            if top == bottom {
                continue;
            }
            if row == 1 {
                paint_sides(brush, parts.map(|part| (part, values(part))));
                continue;
            }
            for (column, part) in parts.into_iter().enumerate() {
                match column {
                    _ if part.is_empty() => {}
                    1 => paint_rows(brush, part, values(part), mask.stride),
                    _ => brush.masked(part, values(part), mask.stride),
                }
            }
        }
    }
}

/// `start..end` in three: before `low`, up to `high`, and after.
#[inline]
fn cut(start: i32, low: i32, high: i32, end: i32) -> [[i32; 2]; 3] {
    let [low, high] = [low, high].map(|at| at.clamp(start, end));
    [[start, low], [low, high], [high, end]]
}

/// Paints an area whose coverage changes only from row to row, as few fills as it takes.
fn paint_rows(brush: &mut Brush<'_>, area: Rect, values: &[u8], stride: usize) {
    let coverage = |y: i32| values[(y - area.top) as usize * stride];
    let mut top = area.top;
    for bottom in area.top + 1..=area.bottom {
        if bottom == area.bottom || coverage(bottom) != coverage(top) {
            brush.flat(
                Rect {
                    top,
                    bottom,
                    ..area
                },
                coverage(top),
            );
            top = bottom;
        }
    }
}

/// Paints the left, middle and right of rows that are all alike: full coverage as plain fills, and
/// the rest through the mask.
fn paint_sides(brush: &mut Brush<'_>, parts: [(Rect, &[u8]); 3]) {
    let mut full = Rect::EMPTY;
    let mut fill = |brush: &mut Brush<'_>, run: Rect| {
        if run.left != full.right || run.is_empty() {
            if !full.is_empty() {
                brush.flat(full, 255);
            }
            full = Rect::EMPTY;
        }
        full = full.union(run);
    };
    for (column, (part, values)) in parts.into_iter().enumerate() {
        match column {
            _ if part.is_empty() => {}
            1 if values[0] == 255 => fill(brush, part),
            1 => brush.flat(part, values[0]),
            _ => {
                let class = |value: u8| u8::from(value > 0) + u8::from(value == 255);
                let mut left = part.left;
                for run in values[..part.width() as usize].chunk_by(|&a, &b| class(a) == class(b)) {
                    let area = Rect::new(left, part.top, run.len() as i32, part.height());
                    match run[0] {
                        0 => {}
                        255 => fill(brush, area),
                        _ => brush.masked(area, run, 0),
                    }
                    left = area.right;
                }
            }
        }
    }
    fill(brush, Rect::EMPTY);
}
