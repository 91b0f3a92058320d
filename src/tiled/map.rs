//! A loaded map.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::{Layer, Object, Properties, RenderOrder, TileKind, Tileset};
use crate::color::Color;
use crate::geometry::Rect;
use crate::scene::Tile;

/// An orthogonal Tiled map, with every file that it names read. Clones share pictures and cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Map {
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// Its background colour, if it has one. Showing the map does not draw it.
    pub background: Option<Color>,
    /// With this point in the middle of the view, parallax moves no layer.
    pub parallax_origin: Vec2,
    /// How overlapping tiles are drawn.
    pub render_order: RenderOrder,
    /// Every layer and group, from back to front. A group comes before its layers.
    pub layers: Vec<Layer>,
    /// Its tilesets, then any others that its templates use.
    pub tilesets: Vec<Tileset>,
    pub(super) tiles: Arc<[TileKind]>,
    pub(super) tile_size: IVec2,
    pub(super) grid: Rect,
}

impl Map {
    /// The width and height of a cell, in pixels.
    pub fn tile_size(&self) -> [u32; 2] {
        self.tile_size.as_uvec2().into()
    }

    /// Its columns and rows. For an infinite map, that is the rectangle around all tiles.
    pub fn grid(&self) -> Rect {
        self.grid
    }

    /// The [`grid`](Self::grid) in pixels.
    pub fn bounds(&self) -> Rect {
        in_pixels(self.grid, self.tile_size)
    }

    /// The tiles that it uses, from all tilesets. [`Tile::index`] counts in this list.
    pub fn tiles(&self) -> &[TileKind] {
        &self.tiles
    }

    /// What a cell or a tile object shows.
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        self.tiles.get(tile.index()? as usize)
    }

    pub(super) fn is_animated(&self, tile: Tile) -> bool {
        self.kind(tile).is_some_and(|kind| kind.animation.len() > 1)
    }

    /// A layer and the groups around it, from the nearest.
    pub(crate) fn lineage<'a>(&'a self, layer: &'a Layer) -> impl Iterator<Item = &'a Layer> {
        let groups = std::iter::successors(Some(layer), |layer| self.layers.get(layer.group?));
        groups.take(self.layers.len())
    }

    /// The rearmost layer or group of this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The objects of every layer, hidden ones too, from back to front.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(Layer::objects)
    }
}

/// The pixels of `cells`.
pub(super) fn in_pixels(cells: Rect, tile_size: IVec2) -> Rect {
    Rect::from_edges(
        cells.left * tile_size.x,
        cells.top * tile_size.y,
        cells.right * tile_size.x,
        cells.bottom * tile_size.y,
    )
}
