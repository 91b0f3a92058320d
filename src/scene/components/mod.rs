//! The built-in components, each with its setters. [`Color`](crate::Color) is one too.

mod compound;
mod image;
#[cfg(feature = "text")]
mod text;
mod tile;
mod tile_map;

pub use self::compound::Compound;
pub use self::image::{Fit, Image};
#[cfg(feature = "text")]
pub use self::text::Text;
pub use self::tile::Tile;
#[cfg(feature = "tiled")]
pub(crate) use self::tile::TileSheet;
pub use self::tile_map::TileMap;

/// Draws nothing. It can be hit, and moving it or marking it dirty repaints what it overlaps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Empty;
