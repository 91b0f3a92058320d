//! The component that shows a grid of tiles.

use std::sync::Arc;

use super::tile::{Tile, TileSheet};
use crate::geometry::Rect;
use crate::image::Picture;
use crate::limits::{MAX_SIDE, clamp_size};
use crate::raster::{Canvas, Filter, Sampling};
use crate::scene::{Component, Edit};

/// A grid of tiles from one sheet. However large, it is one node, and only the tiles in view cost
/// anything to paint.
///
/// ```
/// use repaint::prelude::*;
///
/// # let sheet = Picture::from_fn([32, 16], |_, _| Color::RED);
/// let floor = TileMap::new(&sheet, [16, 16], [100, 100]).tiles(|x, y| Tile::new((x + y) % 2));
/// let mut scene = Scene::new([320, 240], Color::BLACK);
/// let floor = scene.add(scene.root(), floor);
/// scene.edit(floor).set_tile([3, 4], Tile::NONE);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TileMap {
    sheet: TileSheet,
    /// The region of each tile in the sheet, and whether it is opaque.
    regions: Arc<[(Rect, bool)]>,
    tile_size: [i32; 2],
    grid: [u32; 2],
    cells: Vec<Tile>,
    /// How many cells are not wholly opaque.
    gaps: usize,
    filter: Filter,
}

impl TileMap {
    /// An empty map of `grid` columns and rows, whose `sheet` is cut into tiles of `tile_size`.
    pub fn new(sheet: &Picture, tile_size: [u32; 2], grid: [u32; 2]) -> Self {
        let grid = clamp_size(grid);
        let cells = vec![Tile::NONE; grid[0] as usize * grid[1] as usize];
        let tile_size = tile_size.map(|side| side.clamp(1, MAX_SIDE) as i32);
        let (gaps, regions) = (cells.len(), Arc::default());
        Self {
            sheet: TileSheet::new(sheet),
            regions,
            tile_size,
            grid,
            cells,
            gaps,
            filter: Filter::Nearest,
        }
        .spacing(0, 0)
    }

    /// For a sheet with a `margin` around its edge and `spacing` between its tiles.
    #[must_use]
    pub fn spacing(mut self, margin: u32, spacing: u32) -> Self {
        let [margin, spacing] = [margin, spacing].map(|pixels| pixels.min(MAX_SIDE) as i32);
        let [width, height] = self.tile_size;
        let starts =
            |side: i32, tile: i32| (margin..=side - tile).step_by((tile + spacing) as usize);
        let bounds = self.sheet.picture().bounds();
        let regions = starts(bounds.bottom, height)
            .flat_map(|y| starts(bounds.right, width).map(move |x| Rect::new(x, y, width, height)));
        self.regions = regions
            .map(|region| (region, self.sheet.picture().is_opaque_within(region)))
            .collect();
        self.count_gaps()
    }

    /// Asks `tile` for each column and row.
    #[must_use]
    pub fn tiles(mut self, mut tile: impl FnMut(u32, u32) -> Tile) -> Self {
        for (row, y) in self.cells.chunks_mut(self.grid[0] as usize).zip(0..) {
            row.iter_mut()
                .zip(0..)
                .for_each(|(cell, x)| *cell = tile(x, y));
        }
        self.count_gaps()
    }

    /// Sets how tiles are read when scaled or rotated. The default is the nearest pixel.
    #[must_use]
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The number of columns and rows.
    pub fn grid(&self) -> [u32; 2] {
        self.grid
    }

    /// The tile at a column and row; nothing, outside the grid.
    pub fn tile(&self, cell: [u32; 2]) -> Tile {
        self.position(cell)
            .map_or(Tile::NONE, |position| self.cells[position])
    }

    fn position(&self, [x, y]: [u32; 2]) -> Option<usize> {
        (x < self.grid[0] && y < self.grid[1])
            .then(|| y as usize * self.grid[0] as usize + x as usize)
    }

    /// A tile that the sheet lacks shows nothing.
    #[inline]
    fn look_up(&self, tile: Tile) -> Option<(Rect, bool)> {
        self.regions.get(tile.index()? as usize).copied()
    }

    fn is_gap(&self, tile: Tile) -> bool {
        self.look_up(tile).is_none_or(|(_, opaque)| !opaque)
    }

    fn count_gaps(mut self) -> Self {
        self.gaps = self.gap_count();
        self
    }

    fn gap_count(&self) -> usize {
        self.cells.iter().filter(|&&tile| self.is_gap(tile)).count()
    }

    fn cell_bounds(&self, x: i32, y: i32) -> Rect {
        let [width, height] = self.tile_size;
        Rect::new(x * width, y * height, width, height)
    }
}

impl Component for TileMap {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.set_smooth_edges(false);
        let [width, height] = self.tile_size;
        let area = canvas.visible().aligned(self.tile_size);
        for y in area.top / height..area.bottom / height {
            for x in area.left / width..area.right / width {
                let tile = self.tile([x as u32, y as u32]);
                if let Some((region, opaque)) = self.look_up(tile) {
                    let sampling = Sampling {
                        filter: self.filter,
                        flip: tile.flips(),
                        ..Sampling::default()
                    };
                    let (sheet, region) = self.sheet.source(region, tile);
                    canvas.picture_known(sheet, region, self.cell_bounds(x, y), sampling, opaque);
                }
            }
        }
    }

    fn resolve_size(&self, given: Option<[u32; 2]>) -> [u32; 2] {
        given.unwrap_or([0, 1].map(|axis| self.grid[axis] * self.tile_size[axis] as u32))
    }

    fn ink(&self, size: [u32; 2]) -> Rect {
        Rect::from_size(size).intersection(Rect::from_size(self.resolve_size(None)))
    }

    fn opaque(&self, size: [u32; 2]) -> Rect {
        if self.gaps == 0 {
            self.ink(size)
        } else {
            Rect::EMPTY
        }
    }

    fn overlaps_itself(&self) -> bool {
        false
    }

    fn picture_mut(&mut self) -> Option<&mut Picture> {
        Some(self.sheet.picture_mut())
    }

    fn picture_changed(&mut self, area: Rect, _given: Option<[u32; 2]>) -> Option<Rect> {
        self.sheet.refresh();
        let mut cover_changed = false;
        for (region, opaque) in Arc::make_mut(&mut self.regions)
            .iter_mut()
            .filter(|(region, _)| region.intersects(area))
        {
            let now = self.sheet.picture().is_opaque_within(*region);
            cover_changed |= std::mem::replace(opaque, now) != now;
        }
        if cover_changed {
            self.gaps = self.gap_count();
        }
        None
    }
}

impl Edit<'_, TileMap> {
    /// Sets the tile at a column and row, and repaints only that. Outside the grid it does nothing.
    pub fn set_tile(&mut self, cell: [u32; 2], tile: Tile) {
        let mut changed = Rect::EMPTY;
        self.change(0, |map| {
            let Some(position) = map
                .position(cell)
                .filter(|&position| map.cells[position] != tile)
            else {
                return false;
            };
            let old = std::mem::replace(&mut map.cells[position], tile);
            map.gaps = map.gaps + usize::from(map.is_gap(tile)) - usize::from(map.is_gap(old));
            changed = map.cell_bounds(cell[0] as i32, cell[1] as i32);
            true
        });
        if !changed.is_empty() {
            self.mark_part_dirty(changed);
        }
    }
}
