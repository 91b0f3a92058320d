//! The component that draws a tile layer, or one tile object.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use crate::color::Color;
use crate::geometry::{Rect, snap, tame_point};
use crate::raster::{Canvas, Filter, Sampling};
use crate::scene::{Component, Id, Scene, Tile};
use crate::tiled::cell::{Cell, around};
use crate::tiled::map::in_pixels;
use crate::tiled::{Map, RenderOrder, TileKind, TileLayer};

/// Animated cells are repainted in rectangles of at most this many columns and rows.
const BLOCK: i32 = 8;

/// Up to this many blocks are all looked at. Of more, only those on the screen are.
const FEW_BLOCKS: usize = 256;

/// The cells that hold one tile, by the row and column of their block.
type Blocks = BTreeMap<[i32; 2], Rect>;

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
    animated: Arc<[(u32, Blocks)]>,
    time: Duration,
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

    /// The cells of each tile that shows another frame at `time`.
    fn changing(&self, time: Duration) -> impl Iterator<Item = &Blocks> {
        let changing = self.animated.iter().filter(move |(index, _)| {
            let kind = &self.kinds[*index as usize];
            kind.frame_at(time) != kind.frame_at(self.time)
        });
        changing.map(|(_, blocks)| blocks)
    }

    /// Cells that include all that change at `time`: their own blocks within `near`, and everything
    /// around that.
    fn changing_cells(&self, time: Duration, near: Rect) -> Vec<Rect> {
        let all = self.layer.area;
        if near.is_empty() {
            return vec![all];
        }
        let mut cells = vec![
            Rect {
                bottom: near.top,
                ..all
            },
            Rect {
                top: near.bottom,
                ..all
            },
            Rect {
                left: all.left,
                right: near.left,
                ..near
            },
            Rect {
                left: near.right,
                right: all.right,
                ..near
            },
        ];
        let [left, top, right, bottom] = [near.left, near.top, near.right - 1, near.bottom - 1]
            .map(|edge| edge.div_euclid(BLOCK));
        for blocks in self.changing(time) {
            let rows = (top..=bottom).flat_map(|row| blocks.range([row, left]..=[row, right]));
            cells.extend(rows.map(|(_, &block)| block));
        }
        cells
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

fn animated_cells(map: &Map, layer: &TileLayer) -> Arc<[(u32, Blocks)]> {
    let mut tiles: BTreeMap<u32, Blocks> = BTreeMap::new();
    for ([x, y], tile) in layer.iter() {
        let is_animated = map.is_animated(tile);
        if let Some(index) = tile.index().filter(|_| is_animated) {
            let blocks = tiles.entry(index).or_default();
            let block = blocks
                .entry([y, x].map(|along| along.div_euclid(BLOCK)))
                .or_default();
            *block = block.union(Rect::new(x, y, 1, 1));
        }
    }
    tiles.into_iter().collect()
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

/// Shows the frames of `time`, and repaints the tiles that this changes.
pub(super) fn set_time(scene: &mut Scene, node: Id<Tiles>, time: Duration) {
    let count = |tiles: &Tiles| tiles.changing(time).map(Blocks::len).sum::<usize>();
    let Some(count) = scene.get(node).map(count).filter(|&count| count > 0) else {
        return;
    };
    let shown = (count > FEW_BLOCKS).then(|| on_screen(scene, node));
    let Some(tiles) = scene.get(node) else {
        return;
    };
    let cells: Vec<Rect> = match shown {
        Some(shown) => tiles.changing_cells(time, tiles.cells_reaching(shown)),
        None => tiles
            .changing(time)
            .flat_map(Blocks::values)
            .copied()
            .collect(),
    };
    let areas: Vec<Rect> = cells.into_iter().map(|cells| tiles.ink_of(cells)).collect();
    let mut edit = scene.edit(node);
    for area in areas {
        edit.update_part(area, |tiles| tiles.time = time);
    }
}

/// A rectangle around all that the scene shows, in a node's own coordinates.
fn on_screen(scene: &mut Scene, node: Id<Tiles>) -> Rect {
    let [width, height] = scene.size();
    let corners = [[0, 0], [width, 0], [0, height], [width, height]].into_iter();
    let points = corners.filter_map(|corner| scene.to_local(node, corner));
    points.fold(Rect::EMPTY, |all, point| {
        let point = snap(tame_point(point));
        all.union(Rect::new(point.x - 2, point.y - 2, 4, 4))
    })
}
