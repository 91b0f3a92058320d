//! Rectangles, sets of pixels, and the mapping from a node's coordinates to the screen's.

mod mapping;
mod rect;
mod region;

pub(crate) use mapping::{Mapping, warp_bounds};
pub use rect::Rect;
pub(crate) use region::Region;

use glam::{IVec2, UVec2, Vec2};

use crate::limits::MAX_COORDINATE;

/// A pair of numbers in any usual form, so that `[8, 8]` and `[0.5, 2.0]` both work.
pub trait Pair {
    /// The pair as a vector.
    fn to_vec2(self) -> Vec2;
}

macro_rules! pairs {
    ($($pair:ty),*) => {$(
        impl Pair for $pair {
            #[inline]
            #[allow(clippy::unnecessary_cast)]
            fn to_vec2(self) -> Vec2 {
                Vec2::new(self[0] as f32, self[1] as f32)
            }
        }
    )*};
}
pairs!([i32; 2], [u32; 2], [f32; 2], [f64; 2], IVec2, UVec2, Vec2);

/// Brings `value` within `limit` of zero. NaN becomes zero.
#[inline]
pub(crate) fn tame(value: f32, limit: f32) -> f32 {
    if value.is_nan() {
        0.0
    } else {
        value.clamp(-limit, limit)
    }
}

/// A position within the stated limits.
#[inline]
pub(crate) fn tame_point(point: impl Pair) -> Vec2 {
    point
        .to_vec2()
        .map(|value| tame(value, MAX_COORDINATE as f32))
}

/// The nearest whole pixel to a tamed point. Halves go up on both sides of zero, so that equal
/// moves snap equally.
#[inline]
pub(crate) fn snap(point: Vec2) -> IVec2 {
    IVec2::from(point.to_array().map(|value| floor(f64::from(value) + 0.5)))
}

/// A size in whole pixels, within the stated limits.
#[inline]
pub(crate) fn whole_size(size: impl Pair) -> [u32; 2] {
    snap(tame_point(size)).max(IVec2::ZERO).as_uvec2().into()
}

/// `f64::floor` is a library call on baseline x86-64; this is not. It saturates at [`Rect::FAR`].
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    let value = value.clamp(-f64::from(Rect::FAR), f64::from(Rect::FAR));
    // Adding this rounds to a whole number, which the low bits then hold.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    let rounded = value + ROUNDER;
    rounded.to_bits() as i32 - i32::from(rounded - ROUNDER > value)
}

/// The counterpart of [`floor`].
#[inline]
pub(crate) fn ceil(value: f64) -> i32 {
    -floor(-value)
}
