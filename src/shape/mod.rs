//! Shapes, gradients, nine-slice pictures and SVG icons.
//!
//! All are components. They are worked out at the screen's resolution, so they stay sharp when
//! scaled, and only for the pixels that are being painted, so their size does not matter.

mod arc;
mod brush;
mod chain;
mod chart;
mod ellipse;
mod field;
mod gradient;
mod masks;
mod nine_slice;
mod options;
mod points;
mod polygon;
mod polyline;
mod rounded;
mod scan;
mod stencil;
mod stroke;
mod style;
#[cfg(feature = "svg")]
mod svg;

use glam::{DAffine2, DVec2, UVec2};

pub use self::arc::Arc;
pub use self::chart::Chart;
pub use self::ellipse::Ellipse;
pub use self::gradient::{Gradient, Paint};
pub use self::nine_slice::NineSlice;
pub use self::polygon::Polygon;
pub use self::polyline::Polyline;
pub use self::rounded::{RoundedRect, Shadow};
#[cfg(feature = "svg")]
pub use self::svg::{Icon, Svg, SvgError};
use crate::geometry::{Rect, ceil, floor, tame};
use crate::limits::MAX_COORDINATE;
use crate::raster::Canvas;

/// From a node's coordinates to the device's.
fn warp_of(canvas: &Canvas<'_>) -> DAffine2 {
    canvas.mapping.warp.unwrap_or(DAffine2::IDENTITY)
}

/// A width or radius within the stated limits.
fn length(value: f32) -> f32 {
    tame(value, MAX_COORDINATE as f32).max(0.0)
}

/// The same direction, within a turn of zero.
fn angle(degrees: f32) -> f32 {
    tame(degrees % 360.0, 360.0)
}

/// The unit vector `degrees` clockwise from up. Quarter turns are exact.
fn direction(degrees: f64) -> DVec2 {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    DVec2::new(sin, -cos).map(|part| if part.abs() < 1e-14 { 0.0 } else { part })
}

#[inline]
fn extent(size: [u32; 2]) -> DVec2 {
    UVec2::from(size).as_dvec2()
}

/// The whole pixels within `margin` of the box around `points`.
fn around(points: &[DVec2], margin: f64) -> Rect {
    let (min, max) = points
        .iter()
        .fold((DVec2::MAX, DVec2::MIN), |(min, max), &point| {
            (min.min(point - margin), max.max(point + margin))
        });
    Rect::from_edges(floor(min.x), floor(min.y), ceil(max.x), ceil(max.y))
}
