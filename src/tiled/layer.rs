//! The layers of a map.

use std::sync::Arc;

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{Object, Properties};
use crate::color::Color;
use crate::geometry::Rect;
use crate::image::Picture;
use crate::scene::Tile;

/// A layer or a group. Its visibility, opacity, tint, offset and parallax include those of the
/// groups around it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// The group that it is in, as an index into [`Map::layers`](super::Map::layers).
    pub group: Option<usize>,
    /// Whether it is shown.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// Every pixel is multiplied by this.
    pub tint: Color,
    /// How far it is moved, in pixels.
    pub offset: Vec2,
    /// How fast it scrolls with the camera: 0 stands still, and 1 keeps up.
    pub parallax: Vec2,
    /// Its own custom properties.
    pub properties: Properties,
    /// What it holds.
    pub content: Content,
}

/// What a [`Layer`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Content {
    /// A grid of tiles.
    Tiles(TileLayer),
    /// Objects, from back to front.
    Objects(Vec<Object>),
    /// One picture.
    Image(ImageLayer),
    /// Nothing itself. Its layers follow it.
    Group,
}

impl Layer {
    /// Its grid, if it is a tile layer.
    pub fn tiles(&self) -> Option<&TileLayer> {
        match &self.content {
            Content::Tiles(tiles) => Some(tiles),
            _ => None,
        }
    }

    /// Its objects: none, unless it is an object layer.
    pub fn objects(&self) -> &[Object] {
        match &self.content {
            Content::Objects(objects) => objects,
            _ => &[],
        }
    }
}

/// A grid of tiles, which [`Map::kind`](super::Map::kind) describes. Clones share the cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TileLayer {
    pub(super) area: Rect,
    pub(super) cells: Arc<Vec<Tile>>,
}

impl TileLayer {
    /// The columns and rows that can hold a tile. In an infinite map they may be negative.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The tile at a column and row; nothing, outside the area.
    #[inline]
    pub fn tile(&self, cell: [i32; 2]) -> Tile {
        self.position(cell)
            .map_or(Tile::NONE, |position| self.cells[position])
    }

    /// The column, row and tile of each cell that holds one, row by row.
    pub fn iter(&self) -> impl Iterator<Item = ([i32; 2], Tile)> + '_ {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = self.area;
        let places = (top..bottom).flat_map(move |y| (left..right).map(move |x| [x, y]));
        let cells = places.zip(self.cells.iter().copied());
        cells.filter(|&(_, tile)| tile != Tile::NONE)
    }

    /// Covers the cells whose tiles pass `test` with few rectangles of cells, which do not overlap.
    /// Each is as wide as it can be, so that floors have no seams.
    pub fn rectangles(&self, test: impl Fn(Tile) -> bool) -> Vec<Rect> {
        let mut rectangles: Vec<Rect> = Vec::new();
        // Which rectangle last had each left and right edge.
        let mut latest = FxHashMap::default();
        let rows = self.cells.chunks(self.area.width().max(1) as usize);
        for (row, y) in rows.zip(self.area.top..) {
            let mut left = self.area.left;
            for run in row.chunk_by(|&a, &b| test(a) == test(b)) {
                let cells = Rect::new(left, y, run.len() as i32, 1);
                left = cells.right;
                if !test(run[0]) {
                    continue;
                }
                let index = latest
                    .entry([cells.left, cells.right])
                    .or_insert(usize::MAX);
                match rectangles.get_mut(*index) {
                    Some(above) if above.bottom == y => above.bottom += 1,
                    _ => {
                        *index = rectangles.len();
                        rectangles.push(cells);
                    }
                }
            }
        }
        rectangles
    }

    #[inline]
    pub(super) fn position(&self, [x, y]: [i32; 2]) -> Option<usize> {
        let area = self.area;
        area.contains_point([x, y])
            .then(|| (y - area.top) as usize * area.width() as usize + (x - area.left) as usize)
    }
}

/// The order in which tiles are drawn, which matters where they overlap. By default it is from left
/// to right along each row, starting with the top row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RenderOrder {
    /// Each row is drawn from right to left.
    pub leftwards: bool,
    /// The bottom row is drawn first.
    pub upwards: bool,
}

/// A picture at its layer's offset.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageLayer {
    /// The picture, unless none was chosen.
    pub picture: Option<Picture>,
    /// Whether it repeats sideways, and up and down.
    pub repeat: [bool; 2],
}
