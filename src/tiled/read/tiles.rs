//! Collects the tiles that a map uses, from whichever tileset.

use std::sync::Arc;
use std::time::Duration;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::check_tile_size;
use super::files::Files;
use super::objects::{object, properties};
use crate::geometry::Rect;
use crate::limits::MAX_SIDE;
use crate::scene::{Tile, TileSheet};
use crate::tiled::limits::MAX_TILES;
use crate::tiled::{TileKind, Tileset};

/// The bits of a global id that are not flags. The fourth flag is for hexagonal maps alone.
const GID_BITS: u32 = (1 << 28) - 1;

pub(super) struct TileReader<'a> {
    pub files: Files<'a>,
    sets: Vec<Arc<tiled::Tileset>>,
    /// Each tileset's first global id and its index, in order.
    first_gids: Vec<(u32, usize)>,
    /// From a tileset's index and a tile's id to an index into `kinds`.
    known: FxHashMap<(usize, u32), u32>,
    kinds: Vec<TileKind>,
}

impl<'a> TileReader<'a> {
    pub fn new(map: &tiled::Map, first_gids: Vec<u32>, files: Files<'a>) -> Self {
        let sets = map.tilesets().to_vec();
        let mut first_gids: Vec<_> = first_gids.into_iter().zip(0..sets.len()).collect();
        first_gids.sort_unstable();
        Self {
            files,
            sets,
            first_gids,
            known: FxHashMap::default(),
            kinds: Vec::new(),
        }
    }

    pub fn finish(self) -> (Vec<Tileset>, Vec<TileKind>) {
        let sets = self.sets.iter().map(|set| Tileset {
            name: set.name.clone(),
            class: set.user_type.clone(),
            properties: properties(&set.properties),
        });
        (sets.collect(), self.kinds)
    }

    pub fn kinds(&self) -> &[TileKind] {
        &self.kinds
    }

    /// The tile of a cell.
    pub fn cell(&mut self, gid: u32) -> Result<Tile, String> {
        let number = gid & GID_BITS;
        if number == 0 {
            return Ok(Tile::NONE);
        }
        let before = self
            .first_gids
            .partition_point(|&(first, _)| first <= number);
        let Some(&(first, set)) = self.first_gids[..before].last() else {
            return Err(format!("no tileset has tile {number}"));
        };
        let [horizontal, vertical, diagonal] = [31, 30, 29].map(|bit| gid >> bit & 1 == 1);
        let tile = Tile::new(self.index(set, number - first)?);
        Ok(tile.flip([horizontal, vertical]).transpose(diagonal))
    }

    /// The tile of an object, what it is, and the point of it that the object's position names, as
    /// shares of its size.
    pub fn object(
        &mut self,
        data: &tiled::ObjectTileData,
    ) -> Result<(Tile, &TileKind, Vec2), String> {
        let set = match data.tileset_location() {
            tiled::TilesetLocation::Map(index) => *index,
            tiled::TilesetLocation::Template(set) => {
                let known = self.sets.iter().position(|known| Arc::ptr_eq(known, set));
                known.unwrap_or_else(|| {
                    self.sets.push(set.clone());
                    self.sets.len() - 1
                })
            }
        };
        let index = self.index(set, data.id() & GID_BITS)?;
        let tile = Tile::new(index)
            .flip([data.flip_h, data.flip_v])
            .transpose(data.flip_d);
        Ok((
            tile,
            &self.kinds[index as usize],
            anchor(self.sets[set].object_alignment),
        ))
    }

    /// The index of a tile, after adding it and the frames of its animation if they are new.
    fn index(&mut self, set: usize, id: u32) -> Result<u32, String> {
        let mut next = self.kinds.len();
        let index = self.add(set, id)?;
        // A frame may be animated itself, so this goes on until nothing new turns up.
        while next < self.kinds.len() {
            let source = self.sets[set].clone();
            let tile = source.get_tile(self.kinds[next].id);
            for frame in tile.iter().flat_map(|tile| &tile.animation).flatten() {
                let shown = self.add(set, frame.tile_id)?;
                let length = Duration::from_millis(frame.duration.into());
                self.kinds[next].animation.push((shown, length));
            }
            next += 1;
        }
        Ok(index)
    }

    fn add(&mut self, set: usize, id: u32) -> Result<u32, String> {
        if let Some(&index) = self.known.get(&(set, id)) {
            return Ok(index);
        }
        if self.kinds.len() == MAX_TILES {
            return Err(format!(
                "the map uses more than {MAX_TILES} different tiles"
            ));
        }
        let kind = self.describe(set, id);
        let kind = kind.map_err(|cause| format!("tileset {:?}: {cause}", self.sets[set].name))?;
        let index = self.kinds.len() as u32;
        self.kinds.push(kind);
        self.known.insert((set, id), index);
        Ok(index)
    }

    fn describe(&mut self, tileset: usize, id: u32) -> Result<TileKind, String> {
        let set = self.sets[tileset].clone();
        let (tile, plain) = (set.get_tile(id), tiled::TileData::default());
        let data = tile.as_deref().unwrap_or(&plain);
        let (sheet, region) = self.cut(&set, data, id)?;
        let offset = IVec2::new(set.offset_x, set.offset_y);
        if offset
            .to_array()
            .iter()
            .any(|side| side.unsigned_abs() > MAX_SIDE)
        {
            return Err(format!("its drawing offset is more than {MAX_SIDE} pixels"));
        }
        let shapes = data.collision.iter().flat_map(|layer| layer.object_data());
        Ok(TileKind {
            tileset,
            id,
            class: data.user_type.clone(),
            properties: properties(&data.properties),
            collision: shapes.map(object).collect::<Result<_, _>>()?,
            animation: Vec::new(),
            opaque: sheet.picture().is_opaque_within(region),
            sheet,
            region,
            offset,
            fits_grid: set.tile_render_size == tiled::TileRenderSize::Grid,
            keeps_aspect: set.fill_mode == tiled::FillMode::PreserveAspectFit,
        })
    }

    /// The picture of a tile, and where it lies in that.
    fn cut(
        &mut self,
        set: &tiled::Tileset,
        data: &tiled::TileData,
        id: u32,
    ) -> Result<(TileSheet, Rect), String> {
        let missing = || format!("it has no tile {id}");
        let image = set.image.as_ref().or(data.image.as_ref());
        let sheet = self.files.sheet(image.ok_or_else(missing)?)?;
        let bounds = sheet.picture().bounds();
        let region = if set.image.is_some() {
            grid_region(set, bounds, id)?
        } else {
            // A size of zero is one that the file does not give.
            let part = data.image_rect.unwrap_or_default();
            let side = |given, whole| if given == 0 { whole } else { given };
            let (width, height) = (
                side(part.width, bounds.right),
                side(part.height, bounds.bottom),
            );
            Rect::new(part.x, part.y, width, height)
        };
        if region.is_empty() || !bounds.contains(region) {
            return Err(missing());
        }
        Ok((sheet, region))
    }
}

/// Where tile `id` would lie on a sheet of `bounds`.
fn grid_region(set: &tiled::Tileset, bounds: Rect, id: u32) -> Result<Rect, String> {
    let size = check_tile_size([set.tile_width, set.tile_height])?;
    let [margin, spacing] = [set.margin, set.spacing].map(|pixels| pixels.min(MAX_SIDE) as i32);
    let step = size + spacing;
    let columns = ((bounds.right - margin + spacing) / step.x).max(1) as u32;
    let cell = IVec2::new((id % columns) as i32, (id / columns).min(MAX_SIDE) as i32);
    let corner = cell * step + margin;
    Ok(Rect::new(corner.x, corner.y, size.x, size.y))
}

fn anchor(alignment: tiled::ObjectAlignment) -> Vec2 {
    use tiled::ObjectAlignment::*;
    let x = match alignment {
        Unspecified | TopLeft | Left | BottomLeft => 0.0,
        Top | Center | Bottom => 0.5,
        TopRight | Right | BottomRight => 1.0,
    };
    let y = match alignment {
        TopLeft | Top | TopRight => 0.0,
        Left | Center | Right => 0.5,
        Unspecified | BottomLeft | Bottom | BottomRight => 1.0,
    };
    Vec2::new(x, y)
}
