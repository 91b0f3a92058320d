//! The keys of tile maps.

use std::fmt;
use std::sync::Arc;

use schemars::json_schema;
use serde::de::{self, Deserialize, Deserializer, Visitor};

use super::picture::Filter;
use crate::limits::check_size;
use crate::ui::file::keys::{Setting, find};
use crate::ui::file::values::{Pixels, schema};
use crate::{NodeId, Scene, TileMap};

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::ui::file) struct Tile(crate::Tile);

impl<'de> Deserialize<'de> for Tile {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self::default())
    }
}

impl Visitor<'_> for Tile {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a tile's index, -1 for none, or a mirrored tile such as "3h" or "3hv""#)
    }

    fn visit_u64<E: de::Error>(self, index: u64) -> Result<Self, E> {
        let index = Pixels::default().visit_u64::<E>(index)?;
        Ok(Self(crate::Tile::new(index.0 as u32)))
    }

    fn visit_i64<E: de::Error>(self, index: i64) -> Result<Self, E> {
        match index {
            -1 => Ok(Self(crate::Tile::NONE)),
            _ => Err(E::invalid_value(de::Unexpected::Signed(index), &self)),
        }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        let Ok(index) = text.trim_end_matches(['h', 'v']).parse() else {
            return Err(E::invalid_value(de::Unexpected::Str(text), &self));
        };
        let flip = ['h', 'v'].map(|axis| text.contains(axis));
        Ok(Self(self.visit_u64::<E>(index)?.0.flip(flip)))
    }
}
schema!([] Tile, |_| {
    json_schema!({"type": ["integer", "string"], "minimum": -1, "pattern": "^[0-9]+h?v?$"})
});

/// A column, a row and the tile to put there.
pub(in crate::ui::file) type Cell = (Pixels, Pixels, Tile);

/// At least one row, all of one length.
#[derive(Clone, Debug)]
pub(in crate::ui::file) struct Tiles(Arc<[Vec<Tile>]>);

impl Tiles {
    fn grid(&self) -> [u32; 2] {
        [self.0.first().map_or(0, Vec::len), self.0.len()].map(|count| count as u32)
    }
}

impl<'de> Deserialize<'de> for Tiles {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let tiles = Self(Vec::deserialize(input)?.into());
        let [columns, _] = tiles.grid();
        check_size(tiles.grid()).map_err(de::Error::custom)?;
        match (tiles.0.iter()).position(|row| row.len() != columns as usize) {
            Some(row) => Err(de::Error::custom(format!(
                "row {row} has {} tiles, and row 0 has {columns}",
                tiles.0[row].len()
            ))),
            None => Ok(tiles),
        }
    }
}
schema!([] Tiles, |generator| generator.subschema_for::<Vec<Vec<Tile>>>());

pub(super) fn rebuild(
    scene: &mut Scene,
    id: NodeId,
    kept: &[Setting],
    changed: &[Setting],
) -> Option<()> {
    let id = scene.typed::<TileMap>(id)?;
    let (old, tiles) = (scene.get(id)?, find!(changed, Tiles));
    let sheet = find!(kept, Source)?.picture()?;
    let tile_size = find!(kept, TileSize)?.0.map(|side| side.0 as u32);
    let [margin, spacing] = [find!(kept, TileMargin), find!(kept, TileSpacing)]
        .map(|pixels| pixels.map_or(0, |pixels| pixels.0 as u32));
    let map = TileMap::new(sheet, tile_size, tiles.map_or(old.grid(), Tiles::grid))
        .spacing(margin, spacing)
        .filter((*find!(kept, Filter).unwrap_or(&Filter::Nearest)).into())
        .tiles(|x, y| match tiles {
            Some(tiles) => tiles.0[y as usize][x as usize].0,
            None => old.tile([x, y]),
        });
    scene.edit(id).replace(map);
    Some(())
}

pub(super) fn set_cells(scene: &mut Scene, id: NodeId, settings: &[Setting]) {
    if let (Some(id), Some(cells)) = (scene.typed::<TileMap>(id), find!(settings, Cells)) {
        for (x, y, tile) in cells {
            scene.edit(id).set_tile([x.0 as u32, y.0 as u32], tile.0);
        }
    }
}
