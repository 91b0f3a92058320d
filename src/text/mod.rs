//! From a string to positioned glyph bitmaps.
//!
//! A text is cut into paragraphs, and those into words. Each word is shaped by harfrust with the
//! fonts that cover it (`shape`), words are broken into lines (`paragraph`), and glyphs are
//! rasterised by swash at quarter-pixel offsets (`glyph`). Each step remembers its results, and a
//! new layout is compared with the old one to find the glyphs that differ (`layout`).
//! Pixel fonts (`bdf`, `pixel`) take the same steps, without harfrust or swash.

mod bdf;
mod face;
mod font;
mod fonts;
mod glyph;
mod layout;
mod paragraph;
mod pixel;
mod plan;
mod shape;
mod style;

pub use font::{Font, FontError};
pub use fonts::Fonts;
pub(crate) use glyph::{Bitmap, Glyph};
pub(crate) use layout::Layout;
pub use style::{Align, TextStyle};
