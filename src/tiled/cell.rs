//! Where a tile is drawn, given the cell that holds it.

use glam::{IVec2, UVec2};

use super::{TileKind, TileLayer};
use crate::geometry::{Rect, snap, tame_point};
use crate::scene::Tile;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    pub size: IVec2,
    /// Whether every tile is drawn at this size.
    pub stretches: bool,
}

impl Cell {
    pub fn of_layer(size: IVec2) -> Self {
        Self {
            size,
            stretches: false,
        }
    }

    pub fn bounds(self) -> Rect {
        Rect::new(0, 0, self.size.x, self.size.y)
    }

    /// Where `kind` is drawn, from the top left of the cell. It stands on the bottom left corner.
    #[inline]
    pub fn place(self, kind: &TileKind, transposed: bool) -> Rect {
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
    pub fn looks<'a>(self, layer: &TileLayer, kinds: &'a [TileKind]) -> Vec<(&'a TileKind, Rect)> {
        let runs = layer.cells.chunk_by(|a, b| a == b);
        let used = runs.map(|run| run[0].flip([false; 2]));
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
pub(super) fn reach(layer: &TileLayer, kinds: &[TileKind], size: IVec2) -> Rect {
    around(&Cell::of_layer(size).looks(layer, kinds))
}

/// Where a tile of a layer is drawn, from the top left of its cell.
pub(super) fn place(kind: &TileKind, tile: Tile, size: IVec2) -> Rect {
    Cell::of_layer(size).place(kind, tile.is_transposed())
}

pub(super) fn around(looks: &[(&TileKind, Rect)]) -> Rect {
    looks
        .iter()
        .fold(Rect::EMPTY, |all, &(_, place)| all.union(place))
}
