//! Converts the tree of layers into a list.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::cells::Chunk;
use super::check_reach;
use super::markup::{NO_PICTURE, too_many_cells};
use super::objects::{color, layer_object, pair, properties, usable};
use super::tiles::TileReader;
use crate::color::{Color, scale};
use crate::geometry::{Rect, tame_point};
use crate::scene::Tile;
use crate::tiled::cell::reach;
use crate::tiled::limits::{MAX_CELLS, MAX_OVERHANG};
use crate::tiled::{Content, ImageLayer, Layer, Object, TileLayer};

pub(super) struct LayerReader<'a, 'b> {
    tiles: &'a mut TileReader<'b>,
    /// Of the tile layers that are still to come.
    chunks: std::vec::IntoIter<Vec<Chunk>>,
    tile_size: IVec2,
    cells: u64,
    layers: Vec<Layer>,
}

impl<'a, 'b> LayerReader<'a, 'b> {
    pub fn new(tiles: &'a mut TileReader<'b>, chunks: Vec<Vec<Chunk>>, tile_size: IVec2) -> Self {
        Self {
            tiles,
            chunks: chunks.into_iter(),
            tile_size,
            cells: 0,
            layers: Vec::new(),
        }
    }

    pub fn read(mut self, map: &tiled::Map) -> Result<Vec<Layer>, String> {
        map.layers().try_for_each(|layer| self.add(layer, None))?;
        Ok(self.layers)
    }

    fn add(&mut self, source: tiled::Layer<'_>, group: Option<usize>) -> Result<(), String> {
        let layer = self.layer(source, group);
        let layer = layer.map_err(|cause| format!("layer {:?}: {cause}", source.name))?;
        let index = self.layers.len();
        self.layers.push(layer);
        let mut members = source
            .as_group_layer()
            .into_iter()
            .flat_map(|group| group.layers());
        members.try_for_each(|member| self.add(member, Some(index)))
    }

    fn layer(&mut self, source: tiled::Layer<'_>, group: Option<usize>) -> Result<Layer, String> {
        if source.blend_mode != "normal" {
            return Err(format!(
                "the blend mode {:?} is not supported",
                source.blend_mode
            ));
        }
        let mut layer = Layer {
            name: source.name.clone(),
            class: source.user_type.clone(),
            group,
            visible: source.visible,
            opacity: usable("opacity", source.opacity)?.clamp(0.0, 1.0),
            tint: source.tint_color.map_or(Color::WHITE, color),
            offset: pair("offset", source.offset_x, source.offset_y)?,
            parallax: pair("parallax", source.parallax_x, source.parallax_y)?,
            properties: properties(&source.properties),
            content: Content::Group,
        };
        if let Some(group) = group.map(|index| &self.layers[index]) {
            layer.visible &= group.visible;
            layer.opacity *= group.opacity;
            layer.tint = multiply(layer.tint, group.tint);
            layer.offset = tame_point(layer.offset + group.offset);
            layer.parallax = tame_point(layer.parallax * group.parallax);
        }
        layer.content = match source.layer_type() {
            tiled::LayerType::Tiles(_) => Content::Tiles(self.tile_layer()?),
            tiled::LayerType::Objects(objects) => {
                Content::Objects(self.objects(&objects, layer.offset)?)
            }
            tiled::LayerType::Image(image) => Content::Image(self.image_layer(&image)?),
            tiled::LayerType::Group(_) => Content::Group,
        };
        Ok(layer)
    }

    fn tile_layer(&mut self) -> Result<TileLayer, String> {
        let chunks = self.chunks.next().unwrap_or_default();
        let mut area = Rect::EMPTY;
        for chunk in &chunks {
            area = area.union(check_reach(chunk.area, self.tile_size)?);
        }
        self.cells += area.area();
        if self.cells > MAX_CELLS {
            return Err(too_many_cells());
        }
        let mut layer = TileLayer {
            area,
            ..TileLayer::default()
        };
        let mut cells = vec![Tile::NONE; area.area() as usize];
        for Chunk { area, gids } in chunks {
            let places =
                (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| [x, y]));
            for (gid, [x, y]) in gids.into_iter().zip(places) {
                let tile = self.tiles.cell(gid);
                let tile = tile.map_err(|cause| format!("column {x}, row {y}: {cause}"))?;
                if let Some(position) = layer.position([x, y]) {
                    cells[position] = tile;
                }
            }
        }
        layer.cells = Arc::new(cells);
        self.check_overhang(&layer)?;
        Ok(layer)
    }

    /// Painting any pixel looks at every cell that might reach it.
    fn check_overhang(&self, layer: &TileLayer) -> Result<(), String> {
        let most = self.tile_size * MAX_OVERHANG;
        let allowed = Rect::from_edges(
            -most.x,
            -most.y,
            most.x + self.tile_size.x,
            most.y + self.tile_size.y,
        );
        let reach = reach(layer, self.tiles.kinds(), self.tile_size);
        if reach.is_empty() || allowed.contains(reach) {
            Ok(())
        } else {
            Err(format!(
                "a tile reaches more than {MAX_OVERHANG} cells beyond its own"
            ))
        }
    }

    fn objects(
        &mut self,
        source: &tiled::ObjectLayerData,
        offset: Vec2,
    ) -> Result<Vec<Object>, String> {
        let mut objects: Vec<_> = source.object_data().iter().collect();
        if source.draw_order == tiled::DrawOrder::TopDown {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }
        objects
            .into_iter()
            .map(|object| layer_object(object, offset, self.tiles))
            .collect()
    }

    fn image_layer(&mut self, source: &tiled::ImageLayerData) -> Result<ImageLayer, String> {
        let image = source
            .image
            .as_ref()
            .filter(|image| !image.source.ends_with(NO_PICTURE));
        let sheet = image
            .map(|image| self.tiles.files.sheet(image))
            .transpose()?;
        Ok(ImageLayer {
            picture: sheet.map(|sheet| sheet.picture().clone()),
            repeat: [source.repeat_x, source.repeat_y],
        })
    }
}

fn multiply(a: Color, b: Color) -> Color {
    let times = |a: u8, b: u8| scale(a.into(), b) as u8;
    Color::rgba(
        times(a.r, b.r),
        times(a.g, b.g),
        times(a.b, b.b),
        times(a.a, b.a),
    )
}
