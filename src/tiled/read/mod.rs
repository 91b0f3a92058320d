//! From files to a [`Map`].
//!
//! The `tiled` crate parses the XML, but it trusts its input: it inflates tile data without a
//! limit or a check of its length, cannot read tiles that are listed as elements, recurses as deeply
//! as a file nests, and gives no place with its errors. So each file is
//! first screened (`markup`), which also takes the tile data out (`cells`). The crate then reads it
//! tag by tag (`files`), so that the last tag served is the place of an error.

mod cells;
mod files;
mod layers;
mod markup;
mod objects;
mod tiles;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use glam::{IVec2, UVec2, Vec2};

use self::files::Files;
use self::layers::LayerReader;
use self::objects::{color, properties};
use self::tiles::TileReader;
use super::limits::MAX_TEXT_BYTES;
use super::{Layer, Map, MapError, RenderOrder, TileLayer};
use crate::geometry::{Rect, tame_point};
use crate::limits::{MAX_COORDINATE, MAX_SIDE};

impl Map {
    /// Reads a TMX file, and the tilesets, templates and pictures that it uses.
    ///
    /// # Errors
    /// If a file is missing, damaged or past the [limits](super::limits), or if the map could not
    /// be drawn as Tiled draws it. The error names the file and the place.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, MapError> {
        Self::load_with(path, |path| {
            let mut bytes = Vec::new();
            File::open(path)?
                .take(MAX_TEXT_BYTES + 1)
                .read_to_end(&mut bytes)?;
            Ok(bytes)
        })
    }

    /// Like [`Self::load`], but asks `read` for the bytes of each file: for maps that are embedded
    /// or in an archive. Paths are joined to the folder of `path`, with `.` and `..` worked out.
    ///
    /// # Errors
    /// As [`Self::load`], and if `read` fails.
    pub fn load_with(
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<Vec<u8>>,
    ) -> Result<Self, MapError> {
        let path = path.as_ref();
        let mut files = Files::new(&mut read);
        let source = files.parse(path)?;
        convert(&source, files).map_err(|cause| MapError::new(path, None, cause))
    }
}

fn convert(source: &tiled::Map, mut files: Files<'_>) -> Result<Map, String> {
    if source.orientation != tiled::Orientation::Orthogonal {
        let orientation = source.orientation;
        return Err(format!(
            "{orientation} maps are not supported, only orthogonal ones"
        ));
    }
    let tile_size = check_tile_size([source.tile_width, source.tile_height])?;
    let extract = files.take_extract();
    let mut tiles = TileReader::new(source, extract.first_gids, files);
    let layers = LayerReader::new(&mut tiles, extract.layers, tile_size).read(source)?;
    let grid = if source.infinite() {
        let cells = layers
            .iter()
            .filter_map(Layer::tiles)
            .flat_map(TileLayer::iter);
        cells.fold(Rect::EMPTY, |all, ([x, y], _)| {
            all.union(Rect::new(x, y, 1, 1))
        })
    } else {
        check_reach(Rect::from_size([source.width, source.height]), tile_size)?
    };
    let (tilesets, tiles) = tiles.finish();
    use tiled::RenderOrder::{LeftDown, LeftUp, RightUp};
    Ok(Map {
        class: source.user_type.clone(),
        properties: properties(&source.properties),
        background: source.background_color.map(color),
        parallax_origin: tame_point(Vec2::new(
            source.parallax_origin_x,
            source.parallax_origin_y,
        )),
        render_order: RenderOrder {
            leftwards: matches!(source.render_order, LeftDown | LeftUp),
            upwards: matches!(source.render_order, RightUp | LeftUp),
        },
        layers,
        tilesets,
        tiles: tiles.into(),
        tile_size,
        grid,
    })
}

fn check_tile_size(size: [u32; 2]) -> Result<IVec2, String> {
    if size.iter().all(|side| (1..=MAX_SIDE).contains(side)) {
        return Ok(UVec2::from(size).as_ivec2());
    }
    let [width, height] = size;
    Err(format!(
        "tiles of {width}x{height} pixels: each side must be 1 to {MAX_SIDE}"
    ))
}

/// Checks that `cells` lie where a scene can show them.
fn check_reach(cells: Rect, tile_size: IVec2) -> Result<Rect, String> {
    let last = MAX_COORDINATE / tile_size;
    if cells.is_empty() {
        Ok(Rect::EMPTY)
    } else if Rect::from_edges(-last.x, -last.y, last.x, last.y).contains(cells) {
        Ok(cells)
    } else {
        Err(format!(
            "it reaches more than {MAX_COORDINATE} pixels from the origin"
        ))
    }
}
