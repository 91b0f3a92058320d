//! Puts a map into a game's world.

mod bodies;

use std::time::Duration;

use glam::Vec2;
use smol_str::format_smolstr;

use self::bodies::{is_solid, own_shape, shape_of, tile_walls};
use super::{Content, Layer, Map, Object, Properties, Shape, TileKind, view};
use crate::game::{self, Area, Asset, Body, Game, Name, Scenery, Simulation, WorldId};
use crate::image::{Animation, AnimationFrame};
use crate::limits::MAX_WORLD_COORDINATE;
use crate::scene::Tile;

impl Asset for Map {}

impl Game {
    /// Stores a map for [`Simulation::spawn_map`], with assets for its layers and for the tiles of
    /// its objects. Their names start with `NAME/`.
    #[must_use]
    pub fn map(self, name: &str, map: Map) -> Self {
        for (index, layer) in map.layers.iter().enumerate() {
            if let Some(scenery) = scenery(&map, layer) {
                self.assets().insert(layer_asset(name, index), scenery);
            }
        }
        for object in map.objects().filter(|object| is_for_game(object)) {
            if let Shape::Tile(tile) = object.shape
                && let Some(animation) = animation(&map, tile)
            {
                self.assets().insert(tile_asset(name, tile), animation);
            }
        }
        self.asset(name, map)
    }
}

impl Simulation {
    /// Puts the [map](Game::map) of this name into a world, which takes its bounds and background.
    ///
    /// Layers become scenery, behind `z` 0 unless they have a number `z`. What has the property
    /// `solid` becomes walls, tagged `solid`. Each object that has a class is handed to `place`,
    /// with a game object that stands for it, and whatever `place` gives back is spawned.
    ///
    /// ```no_run
    /// # use repaint::game::prelude::*;
    /// let game = Game::new("cave", [320, 240])
    ///     .map("cave", repaint::tiled::Map::load("cave.tmx")?)
    ///     .setup(|sim| {
    ///         sim.spawn_map(WorldId::MAIN, "cave", |source, object| match &*source.class {
    ///             "coin" => Some(object),
    ///             "crate" => Some(object.solid().falling()),
    ///             _ => None,
    ///         });
    ///     });
    /// # Ok::<(), repaint::tiled::MapError>(())
    /// ```
    ///
    /// If there is no such map, or it is larger than a world can be, the tick or the setup [fails](Self::fail).
    pub fn spawn_map(
        &mut self,
        world: WorldId,
        name: &str,
        mut place: impl FnMut(&Object, game::Object) -> Option<game::Object>,
    ) {
        let map = match self.assets().get::<Map>(name) {
            Ok(map) => map,
            Err(error) => return self.fail(error),
        };
        let bounds = Area::from(map.bounds());
        if bounds.min.abs().max(bounds.max.abs()).max_element() > MAX_WORLD_COORDINATE {
            return self.fail(format_args!(
                "the map {name:?} reaches more than {MAX_WORLD_COORDINATE} pixels from the origin"
            ));
        }
        let settings = self.world_mut(world);
        settings.bounds = Some(bounds);
        settings.background = map.background.unwrap_or(settings.background);
        for (index, layer) in map.layers.iter().enumerate() {
            let stated = map
                .lineage(layer)
                .find_map(|layer| layer.properties.number("z"));
            let z = stated.map_or(index as i32 - map.layers.len() as i32, |z| z as i32);
            let asset = layer_asset(name, index);
            if self.assets().get::<Scenery>(&asset).is_ok() {
                let scenery = game::Object::scenery(asset).named(&layer.name).z(z);
                let shift = map.parallax_origin * (layer.parallax - 1.0);
                self.spawn_in(
                    world,
                    scenery
                        .at(shift)
                        .parallax(layer.parallax)
                        .visible(layer.visible),
                );
            }
            let solid = map
                .lineage(layer)
                .find_map(|layer| is_solid(&layer.properties));
            for wall in tile_walls(&map, layer, solid) {
                self.spawn_in(world, wall);
            }
            for source in layer.objects() {
                let solid = is_solid(&source.properties).or(solid);
                let object = if is_for_game(source) {
                    let mut object = stand_in(&map, name, source, solid == Some(true)).z(z);
                    object
                        .sprite_mut()
                        .into_iter()
                        .for_each(|sprite| sprite.tint = layer.tint);
                    let object = object.visible(source.visible && layer.visible);
                    place(source, object.opacity(source.opacity * layer.opacity))
                } else {
                    scenery_wall(&map, source, solid)
                };
                if let Some(object) = object {
                    self.spawn_in(world, object);
                }
            }
        }
    }
}

fn is_for_game(object: &Object) -> bool {
    !object.class.is_empty()
}

fn layer_asset(map: &str, index: usize) -> Name {
    format_smolstr!("{map}/layers/{index}")
}

fn tile_asset(map: &str, tile: Tile) -> Name {
    format_smolstr!("{map}/tiles/{}", tile.index().unwrap_or(0))
}

/// What a layer draws, if anything, leaving out the objects that are the game's.
pub(crate) fn scenery(map: &Map, layer: &Layer) -> Option<Scenery> {
    let mut layer = layer.clone();
    let is_drawn = |object: &Object| matches!(object.shape, Shape::Tile(_) | Shape::Text(_));
    if let Content::Objects(objects) = &mut layer.content {
        objects.retain(|object| is_drawn(object) && !is_for_game(object));
    }
    let animated = match &layer.content {
        Content::Group => return None,
        Content::Objects(objects) if objects.is_empty() => return None,
        Content::Objects(objects) => objects
            .iter()
            .any(|object| matches!(object.shape, Shape::Tile(tile) if map.is_animated(tile))),
        Content::Tiles(tiles) => tiles.iter().any(|(_, tile)| map.is_animated(tile)),
        Content::Image(_) => false,
    };
    // Only what drawing needs: a whole clone for each layer would copy every layer's objects.
    let map = Map {
        class: String::new(),
        properties: Properties::default(),
        layers: Vec::new(),
        tilesets: Vec::new(),
        tiles: map.tiles.clone(),
        ..*map
    };
    let scenery = Scenery::new(move |scene, parent| view::add_layer(scene, parent, &map, &layer));
    Some(if animated {
        scenery.animated(view::animate)
    } else {
        scenery
    })
}

/// A tile's frames, or the tile alone if it has none.
fn animation(map: &Map, tile: Tile) -> Option<Animation> {
    let still = [(tile.index()?, Duration::from_secs(1))];
    let frames = &map.kind(tile)?.animation;
    let frames = if frames.is_empty() {
        &still[..]
    } else {
        frames
    };
    let frames = frames
        .iter()
        .take(Animation::MAX_FRAMES)
        .map(|&(index, delay)| {
            let kind = &map.tiles[index as usize];
            AnimationFrame {
                picture: kind.picture().clone(),
                region: kind.region,
                delay,
            }
        });
    Animation::new(frames).ok()
}

/// An object that shows nothing, at the middle of `source` and with its shape.
fn outline(source: &Object, solid: bool) -> game::Object {
    let object = game::Object::new()
        .named(&source.name)
        .at(source.center())
        .rotation(source.rotation);
    match shape_of(source) {
        Some(shape) if solid => bodies::wall(object, shape),
        Some(shape) => object.body(Body::overlapping(shape)),
        None => object,
    }
}

/// The wall for an object that is not the game's, if it is solid.
fn scenery_wall(map: &Map, source: &Object, solid: Option<bool>) -> Option<game::Object> {
    if let Shape::Tile(tile) = source.shape
        && let Some(kind) = map.kind(tile).filter(|_| solid != Some(false))
        && let Some(shape) = own_shape(kind, tile, source.size)
    {
        let object = outline(source, false).at(drawn_centre(source, kind));
        return Some(bodies::wall(object, shape));
    }
    (solid == Some(true)).then(|| outline(source, true))
}

/// The middle of a tile object's picture, which its tileset's offset moves.
fn drawn_centre(source: &Object, kind: &TileKind) -> Vec2 {
    source.to_map(source.size * (0.5 + kind.offset.as_vec2() / kind.size()))
}

/// Like [`outline`], but tagged with its class, and showing its tile or text.
fn stand_in(map: &Map, name: &str, source: &Object, solid: bool) -> game::Object {
    let mut object = outline(source, solid).tag(&source.class);
    match &source.shape {
        &Shape::Tile(tile) => {
            let Some(kind) = map.kind(tile) else {
                return object;
            };
            object.animate(&tile_asset(name, tile)).paused = kind.animation.len() < 2;
            object
                .sprite_mut()
                .into_iter()
                .for_each(|sprite| sprite.flip = tile.flips());
            object.scale = source.size / kind.size();
            object.position = drawn_centre(source, kind);
            if let Some(body) = &mut object.body {
                body.shape = own_shape(kind, tile, kind.size()).unwrap_or(game::Shape::Fit);
            }
        }
        Shape::Text(label) => {
            object.look =
                game::Look::Text(game::Label::new(&label.text, label.style.size, label.color));
        }
        _ => {}
    }
    object
}
