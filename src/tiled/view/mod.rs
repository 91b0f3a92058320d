//! Shows a map in a scene.

mod backdrop;
mod tiles;

use std::time::Duration;

use glam::Vec2;

use self::backdrop::Backdrop;
use self::tiles::{Tiles, set_time};
use super::{Content, ImageLayer, Layer, Map, Object, Shape};
use crate::color::Color;
use crate::geometry::{Pair, snap, tame_point};
use crate::scene::{Compound, Id, Place, Scene, Text};

/// The nodes that show a [`Map`]: one compound, with a compound in it for each layer.
#[derive(Clone, Debug)]
pub struct MapView {
    root: Id<Compound>,
    /// Each layer's node, and its parallax.
    layers: Vec<(Id<Compound>, Vec2)>,
    parallax_origin: Vec2,
    animated: Vec<Id<Tiles>>,
}

impl Map {
    /// Adds the map to `parent`, with its origin at the parent's and no layer moved by parallax.
    ///
    /// # Panics
    /// As [`Scene::add`] does, if `parent` is stale or nested too deeply.
    pub fn add_to(&self, scene: &mut Scene, parent: Id<Compound>) -> MapView {
        let mut view = MapView {
            root: scene.add(parent, Compound::new()),
            layers: Vec::new(),
            parallax_origin: self.parallax_origin,
            animated: Vec::new(),
        };
        for layer in &self.layers {
            let node = scene.add(view.root, Compound::new().visible(layer.visible));
            view.layers.push((node, layer.parallax));
            add_layer(scene, node, self, layer);
            view.animated.extend(animated_within(scene, node));
        }
        view
    }
}

impl MapView {
    /// The compound that holds all layers. Scale it to zoom, or remove it to take the map away.
    pub fn root(&self) -> Id<Compound> {
        self.root
    }

    /// The compound of [`Map::layers`]`[index]`. What is added to it is placed in map pixels, and
    /// scrolls with that layer.
    pub fn layer(&self, index: usize) -> Option<Id<Compound>> {
        self.layers.get(index).map(|&(node, _)| node)
    }

    /// Scrolls each layer, by its parallax, for a view of `size` whose top left is at `corner`. Both
    /// are in map pixels.
    pub fn scroll_to(&self, scene: &mut Scene, corner: impl Pair, size: impl Pair) {
        let corner = tame_point(corner);
        let from_origin = corner + tame_point(size) / 2.0 - self.parallax_origin;
        for &(node, parallax) in &self.layers {
            scene
                .edit(node)
                .set_scroll(corner + from_origin * (parallax - 1.0));
        }
    }

    /// Shows animated tiles as they are `time` after their start. Only those that change, and their
    /// near neighbours, are repainted.
    pub fn set_time(&self, scene: &mut Scene, time: Duration) {
        for &tiles in &self.animated {
            set_time(scene, tiles, time);
        }
    }
}

/// Adds what `layer` draws to `node`.
pub(super) fn add_layer(scene: &mut Scene, node: Id<Compound>, map: &Map, layer: &Layer) {
    // Tiled fades each tile and object, and not the layer as a whole.
    let tint = faded(layer.tint, layer.opacity);
    match &layer.content {
        Content::Tiles(tiles) => {
            scene.add(node, Tiles::layer(map, tiles, tint).at(layer.offset));
        }
        Content::Image(ImageLayer {
            picture: Some(picture),
            repeat,
        }) => {
            let backdrop = Backdrop {
                picture: picture.clone(),
                repeat: *repeat,
                tint,
            };
            scene.add(node, backdrop.at(layer.offset));
        }
        Content::Objects(objects) => {
            let is_still = |object: &Object| !matches!(object.shape, Shape::Tile(tile) if map.is_animated(tile));
            // A run of still objects has a compound of its own, so that animating steps over it.
            for run in objects.chunk_by(|a, b| is_still(a) && is_still(b)) {
                let parent = match is_still(&run[0]) {
                    true => scene.add(node, Compound::new()),
                    false => node,
                };
                for object in run.iter().filter(|object| object.visible) {
                    add_object(scene, parent, map, object, faded(tint, object.opacity));
                }
            }
        }
        Content::Image(_) | Content::Group => {}
    }
}

fn add_object(scene: &mut Scene, layer: Id<Compound>, map: &Map, object: &Object, tint: Color) {
    // A compound without a size turns about its origin, as an object does.
    let pivot = Compound::new()
        .at(object.position)
        .rotation(object.rotation);
    match &object.shape {
        Shape::Tile(tile) => {
            let pivot = scene.add(layer, pivot);
            scene.add(
                pivot,
                Tiles::single(map, *tile, snap(tame_point(object.size)), tint),
            );
        }
        Shape::Text(label) => {
            let pivot = scene.add(layer, pivot);
            let text = Text::new(&label.text).styled(label.style.clone());
            scene.add(
                pivot,
                text.color(label.color.faded(tint.a)).size(object.size),
            );
        }
        _ => {}
    }
}

/// Shows the animated tiles within `node` as they are at `time`.
pub(super) fn animate(scene: &mut Scene, node: Id<Compound>, time: Duration) {
    for tiles in animated_within(scene, node) {
        set_time(scene, tiles, time);
    }
}

/// They are children of a layer's `node`, or of an object's pivot in that.
fn animated_within(scene: &Scene, node: Id<Compound>) -> Vec<Id<Tiles>> {
    let all = scene.children(node).filter_map(|child| {
        let own = scene.children(child).next().unwrap_or(child);
        scene.typed::<Tiles>(own)
    });
    all.filter(|&tiles| scene.get(tiles).is_some_and(Tiles::is_animated))
        .collect()
}

fn faded(color: Color, opacity: f32) -> Color {
    color.faded((opacity * 255.0).round() as u8)
}
