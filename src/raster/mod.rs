//! Pixel kernels, and the canvas through which components reach them.
//!
//! Everything is premultiplied 8-bit integer arithmetic, written once over eight pixels of
//! portable SIMD. Positions are worked out from a shape's own geometry and only then clipped, so a
//! pixel is the same whichever piece of the screen it is painted with.

mod blend;
mod canvas;
mod clip;
mod lanes;
mod native;
mod quad;
#[cfg(feature = "shapes")]
mod recent;
mod sample;
mod surface;
mod turn;

pub(crate) use blend::Kernels;
pub use canvas::{Canvas, Filter, Sampling};
pub(crate) use clip::Clip;
pub use lanes::SimdLevel;
use quad::Quad;
#[cfg(feature = "shapes")]
pub(crate) use recent::Recent;
pub(crate) use sample::Scratch;
pub(crate) use surface::{Block, Surface, grown};
