//! The component that draws a tile layer, or one tile object.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::{IVec2, UVec2};

use crate::color::Color;
use crate::geometry::{Rect, snap, tame_point};
use crate::raster::{Canvas, Filter, Sampling};
use crate::scene::{Component, Edit, Tile};
use crate::tiled::map::in_pixels;
use crate::tiled::{Map, RenderOrder, TileKind, TileLayer};

/// Animated cells are repainted in rectangles of at most this many columns and rows.
const BLOCK: i32 = 8;

/// Unlike a [`TileMap`](crate::TileMap), it draws from several sheets, and its tiles may be of any
/// size, overlap and be animated.
#[derive(Clone, Debug)]
pub(super) struct Tiles {
    layer: TileLayer,
    kinds: Arc<[TileKind]>,
    cell: Cell,
    order: RenderOrder,
    tint: Color,
    /// All that one tile may draw on, from the top left of its cell.
    reach: Rect,
    /// Whether every cell is wholly covered by its own opaque tile.
    opaque: bool,
    /// Each animated tile, and the cells that hold it.
    animated: Arc<[(u32, Vec<Rect>)]>,
    time: Duration,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    size: IVec2,
    /// Whether every tile is drawn at this size.
    stretches: bool,
}

impl Cell {
    fn of_layer(size: IVec2) -> Self {
        Self {
            size,
            stretches: false,
        }
    }

    fn bounds(self) -> Rect {
        Rect::new(0, 0, self.size.x, self.size.y)
    }

    /// Where `kind` is drawn, from the top left of the cell. It stands on the bottom left corner.
    #[inline]
    fn place(self, kind: &TileKind, transposed: bool) -> Rect {
        let own = UVec2::from(kind.region.size()).as_ivec2();
        let (mut size, mut offset) = (own, kind.offset);
        if (self.stretches || kind.fits_grid) && own != self.size {
            let mut scale = self.size.as_vec2() / own.as_vec2();
            if kind.keeps_aspect {
                scale = glam::Vec2::splat(scale.min_element());
            }
            size = snap(own.as_vec2() * scale);
            let spare = (self.size - size) / 2;
            offset = snap(tame_point(offset.as_vec2() * scale)) + IVec2::new(spare.x, -spare.y);
        }
        if transposed {
            size = IVec2::new(size.y, size.x);
        }
        Rect::new(offset.x, offset.y + self.size.y - size.y, size.x, size.y)
    }

    /// Each way in which a cell of `layer` can look: a frame, and where it is drawn.
    fn looks<'a>(self, layer: &TileLayer, kinds: &'a [TileKind]) -> Vec<(&'a TileKind, Rect)> {
        let used = layer.cells.iter().map(|tile| tile.flip([false; 2]));
        let used: rustc_hash::FxHashSet<Tile> = used.collect();
        let mut looks = Vec::new();
        for tile in used {
            let Some(kind) = tile.index().and_then(|index| kinds.get(index as usize)) else {
                continue;
            };
            let frames = kind
                .animation
                .iter()
                .map(|&(index, _)| &kinds[index as usize]);
            let shown = frames.chain(kind.animation.is_empty().then_some(kind));
            looks.extend(shown.map(|frame| (frame, self.place(frame, tile.is_transposed()))));
        }
        looks
    }
}

/// All that one tile of `layer` may draw on, from the top left of its cell.
pub(in crate::tiled) fn reach(layer: &TileLayer, kinds: &[TileKind], size: IVec2) -> Rect {
    around(&Cell::of_layer(size).looks(layer, kinds))
}

/// Where a tile of a layer is drawn, from the top left of its cell.
pub(in crate::tiled) fn place(kind: &TileKind, tile: Tile, size: IVec2) -> Rect {
    Cell::of_layer(size).place(kind, tile.is_transposed())
}

fn around(looks: &[(&TileKind, Rect)]) -> Rect {
    looks
        .iter()
        .fold(Rect::EMPTY, |all, &(_, place)| all.union(place))
}

impl Tiles {
    pub fn layer(map: &Map, layer: &TileLayer, tint: Color) -> Self {
        Self::new(map, layer.clone(), Cell::of_layer(map.tile_size), tint)
    }

    /// One tile, stretched to `size`.
    pub fn single(map: &Map, tile: Tile, size: IVec2, tint: Color) -> Self {
        let layer = TileLayer {
            area: Rect::new(0, 0, 1, 1),
            cells: Arc::new(vec![tile]),
        };
        let cell = Cell {
            size: size.max(IVec2::ONE),
            stretches: true,
        };
        Self::new(map, layer, cell, tint)
    }

    fn new(map: &Map, layer: TileLayer, cell: Cell, tint: Color) -> Self {
        let looks = cell.looks(&layer, &map.tiles);
        let covers = |&(kind, place): &(&TileKind, Rect)| kind.opaque && place == cell.bounds();
        let is_full = || layer.cells.iter().all(|&tile| map.kind(tile).is_some());
        Self {
            reach: around(&looks),
            opaque: tint.a == 255 && looks.iter().all(covers) && is_full(),
            animated: animated_cells(map, &layer),
            layer,
            kinds: map.tiles.clone(),
            cell,
            order: map.render_order,
            tint,
            time: Duration::ZERO,
        }
    }

    pub fn is_animated(&self) -> bool {
        !self.animated.is_empty()
    }

    /// All that the tiles of `cells` may draw on.
    fn ink_of(&self, cells: Rect) -> Rect {
        if cells.is_empty() || self.reach.is_empty() {
            return Rect::EMPTY;
        }
        let (own, reach) = (in_pixels(cells, self.cell.size), self.reach);
        Rect::from_edges(
            own.left + reach.left,
            own.top + reach.top,
            own.right - self.cell.size.x + reach.right,
            own.bottom - self.cell.size.y + reach.bottom,
        )
    }

    /// The cells whose tiles may draw on `area`.
    fn cells_reaching(&self, area: Rect) -> Rect {
        let first = IVec2::new(area.left - self.reach.right, area.top - self.reach.bottom);
        let last = IVec2::new(area.right - self.reach.left, area.bottom - self.reach.top) - 1;
        let [first, end] = [first, last].map(|corner| corner.div_euclid(self.cell.size) + 1);
        Rect::from_edges(first.x, first.y, end.x, end.y).intersection(self.layer.area)
    }

    fn paint_cell(&self, canvas: &mut Canvas<'_>, at: IVec2) {
        let tile = self.layer.tile(at.into());
        let Some(kind) = tile
            .index()
            .and_then(|index| self.kinds.get(index as usize))
        else {
            return;
        };
        let kind = kind
            .frame_at(self.time)
            .map_or(kind, |frame| &self.kinds[frame as usize]);
        let place = self.cell.place(kind, tile.is_transposed());
        let sampling = Sampling {
            filter: Filter::Nearest,
            flip: tile.flips(),
            tint: self.tint,
        };
        let (sheet, region) = kind.sheet.source(kind.region, tile);
        let place = place.translated(at * self.cell.size);
        canvas.picture_known(sheet, region, place, sampling, kind.opaque);
    }
}

fn animated_cells(map: &Map, layer: &TileLayer) -> Arc<[(u32, Vec<Rect>)]> {
    let mut tiles: BTreeMap<u32, BTreeMap<[i32; 2], Rect>> = BTreeMap::new();
    for ([x, y], tile) in layer.iter() {
        let is_animated = map.kind(tile).is_some_and(|kind| kind.animation.len() > 1);
        if let Some(index) = tile.index().filter(|_| is_animated) {
            let blocks = tiles.entry(index).or_default();
            let block = blocks
                .entry([y, x].map(|along| along.div_euclid(BLOCK)))
                .or_default();
            *block = block.union(Rect::new(x, y, 1, 1));
        }
    }
    let tiles = tiles.into_iter();
    tiles
        .map(|(index, blocks)| (index, blocks.into_values().collect()))
        .collect()
}

impl Component for Tiles {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.set_smooth_edges(self.cell.stretches);
        let visible = canvas.visible();
        if visible.is_empty() {
            return;
        }
        let cells = self.cells_reaching(visible);
        let along = |first: i32, end: i32, backwards: bool| {
            (first..end).map(move |step| {
                if backwards {
                    first + end - 1 - step
                } else {
                    step
                }
            })
        };
        for y in along(cells.top, cells.bottom, self.order.upwards) {
            for x in along(cells.left, cells.right, self.order.leftwards) {
                self.paint_cell(canvas, IVec2::new(x, y));
            }
        }
    }

    fn ink(&self, _size: [u32; 2]) -> Rect {
        self.ink_of(self.layer.area)
    }

    fn opaque(&self, size: [u32; 2]) -> Rect {
        if self.opaque {
            self.ink(size)
        } else {
            Rect::EMPTY
        }
    }

    fn overlaps_itself(&self) -> bool {
        !self.cell.bounds().contains(self.reach)
    }
}

impl Edit<'_, Tiles> {
    /// Shows the frames of `time`, and repaints the tiles that this changes.
    pub(super) fn set_time(&mut self, time: Duration) {
        let Some(tiles) = self.component() else {
            return;
        };
        let changed = tiles.animated.iter().filter(|(index, _)| {
            let kind = &tiles.kinds[*index as usize];
            kind.frame_at(time) != kind.frame_at(tiles.time)
        });
        let blocks = changed.flat_map(|(_, blocks)| blocks);
        let areas: Vec<Rect> = blocks.map(|&cells| tiles.ink_of(cells)).collect();
        for area in areas {
            self.update_part(area, |tiles| tiles.time = time);
        }
    }
}
