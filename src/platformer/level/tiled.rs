//! From a Tiled map to a level.

use std::collections::BTreeMap;
use std::path::Path;

use glam::{UVec2, Vec2};
use serde_json::{Map as Keys, Value as Json, json};

use super::{Drawing, DrawnLayer, Level, MAX_ELEMENTS, Tiles, check, flaw, read, within};
use crate::game::Area;
use crate::json::{FileError, shortened};
use crate::platformer::TILE;

use crate::tiled::{Layer, Map, Object, Properties, Shape, Value, scenery};

/// More would not fit among the depths that the kit draws at.
const MOST_LAYERS: usize = 512;

/// The classes of tiles and layers that are terrain.
const TERRAIN: [(&str, char); 3] = [("solid", '#'), ("ledge", '='), ("spikes", '^')];

pub(super) fn load(path: &Path) -> Result<Level, FileError> {
    let map = Map::load(path).map_err(|error| FileError {
        line: error.line,
        ..FileError::new(error.cause).in_file(error.path)
    })?;
    Level::from_map(&map)
}

/// How a map's pixels become tiles.
#[derive(Clone, Copy)]
struct Measure {
    origin: Vec2,
    tile: Vec2,
}

impl Measure {
    /// A point stands for the tile that it is in.
    fn area(self, object: &Object) -> Area {
        let corners = [Vec2::ZERO, object.size]
            .map(|corner| (object.to_map(corner) - self.origin) / self.tile);
        match object.size == Vec2::ZERO {
            true => Area::new(corners[0].floor(), Vec2::ONE),
            false => Area::between(corners[0], corners[1]),
        }
    }
}

impl Level {
    /// Makes a level of a Tiled map. Tiles and layers of the classes `solid`, `ledge` and `spikes`
    /// are its terrain, and each object that has a class is an element of that type.
    ///
    /// # Errors
    /// If an object is no usable element, or there is not exactly one of the class `start`.
    pub fn from_map(map: &Map) -> Result<Self, FileError> {
        if map.layers.len() > MOST_LAYERS {
            return Err(flaw(
                "",
                format_args!("a level can have at most {MOST_LAYERS} layers"),
            ));
        }
        let measure = Measure {
            origin: map.bounds().origin().as_vec2(),
            tile: UVec2::from(map.tile_size()).as_vec2(),
        };
        let (starts, objects): (Vec<_>, Vec<_>) =
            (map.objects().filter(|object| is_element(object)))
                .partition(|object| is_start(object));
        let [start] = starts[..] else {
            return Err(flaw(
                "",
                r#"a level needs exactly one object of the class "start""#,
            ));
        };
        if objects.len() > MAX_ELEMENTS {
            return Err(flaw("", check::too_many()));
        }
        let labels: Vec<_> = (objects.iter())
            .map(|object| format!("object {} ({})", object.id, shortened(&object.class)))
            .collect();
        let places: BTreeMap<u32, Vec2> = (map.objects())
            .map(|object| (object.id, measure.area(object).min))
            .collect();
        let elements = objects.iter().zip(&labels).map(|(object, label)| {
            let element = keys(object, &places, measure).and_then(read::element);
            element.map_err(|error| within(label, error))
        });
        let elements = elements.collect::<Result<_, _>>()?;
        let (text, start) = (
            |name| map.properties.text(name).unwrap_or_default().to_owned(),
            measure.area(start),
        );
        let level = Self {
            title: text("title"),
            theme: text("theme"),
            start: Vec2::new(start.centre().x - 0.5, start.max.y - 1.0),
            terrain: terrain(map)?,
            elements,
            file: None,
            drawing: Some(Drawing {
                background: map.background,
                layers: layers(map, measure),
                labels,
            }),
        };
        level.check().map(|()| level)
    }
}

fn is_start(object: &Object) -> bool {
    object.class.eq_ignore_ascii_case("start")
}

fn is_element(object: &Object) -> bool {
    !object.class.is_empty()
}

fn terrain(map: &Map) -> Result<Tiles, FileError> {
    let grid = map.grid();
    let [width, height] = Tiles::check_size(grid.size().map(|side| side as usize))
        .map_err(|cause| flaw("", cause))?;
    let mut rows = vec![vec![' '; width as usize]; height as usize];
    let character = |class: &str| {
        TERRAIN
            .iter()
            .find(|(own, _)| class.eq_ignore_ascii_case(own))
            .map(|own| own.1)
    };
    let solid = |properties: &Properties| Some(if properties.bool("solid")? { '#' } else { ' ' });
    for layer in &map.layers {
        let whole = map.lineage(layer).find_map(|layer| {
            let named = character(&layer.class).or(character(&layer.name));
            named.or(solid(&layer.properties))
        });
        for (cell, tile) in layer.tiles().into_iter().flat_map(|tiles| tiles.iter()) {
            let own = map
                .kind(tile)
                .and_then(|kind| character(&kind.class).or(solid(&kind.properties)));
            let Some(character) = own
                .or(whole)
                .filter(|&own| own != ' ' && grid.contains_point(cell))
            else {
                continue;
            };
            if layer.offset != Vec2::ZERO || layer.parallax != Vec2::ONE {
                let cause = "this has terrain, so it can have no offset or parallax";
                return Err(flaw(format!("layer {:?}", shortened(&layer.name)), cause));
            }
            rows[(cell[1] - grid.top) as usize][(cell[0] - grid.left) as usize] =
                match (character, tile.is_transposed(), tile.flips()) {
                    ('^', false, [_, true]) => 'v',
                    ('^', true, [false, _]) => '<',
                    ('^', true, [true, _]) => '>',
                    _ => character,
                };
        }
    }
    Tiles::from_rows(&rows.iter().map(String::from_iter).collect::<Vec<_>>())
}

/// What a level file would say of an object. `places` has the top left corner of each, by its id.
fn keys(
    object: &Object,
    places: &BTreeMap<u32, Vec2>,
    measure: Measure,
) -> Result<Keys<String, Json>, FileError> {
    if object.rotation % 90.0 != 0.0 {
        return Err(flaw("", "an element can be turned only by quarters"));
    }
    let (area, class) = (measure.area(object), object.class.to_lowercase());
    let mut keys = Keys::new();
    for (name, value) in object.properties.iter() {
        let value = match (name, value) {
            ("ids" | "spawn", Value::Text(list)) => list
                .split(',')
                .map(str::trim)
                .filter(|word| !word.is_empty())
                .collect(),
            ("to", Value::Text(pair)) => {
                serde_json::from_str(&format!("[{}]", pair.trim_matches(['[', ']'])))
                    .unwrap_or(json!(pair))
            }
            ("to", Value::Object(id)) => match places.get(id) {
                Some(place) => json!(place),
                None => return Err(flaw("to", format_args!("there is no object {id}"))),
            },
            _ => plain(value),
        };
        keys.insert(name.into(), value);
    }
    if class == "scripted" {
        let is_own = |name: &String| {
            ![
                "script",
                "solid",
                "ids",
                "look",
                "grapple_sides",
                "attached",
                "properties",
            ]
            .contains(&&**name)
        };
        let (own, usual): (Keys<_, _>, _) = keys.into_iter().partition(|(name, _)| is_own(name));
        keys = usual;
        keys.entry("properties").or_insert(own.into());
    }
    let can_turn = ["spikes", "trap", "spawner", "button"].contains(&&*class);
    if can_turn && let Shape::Tile(tile) = object.shape {
        let flipped = if tile.flips()[1] { 180.0 } else { 0.0 };
        // Tiled turns clockwise, and levels the other way.
        keys.entry("rotation")
            .or_insert(json!((360.0 + flipped - object.rotation).rem_euclid(360.0)));
    }
    keys.extend(
        [
            ("type", json!(class)),
            ("at", json!(area.min)),
            ("size", json!(area.size())),
        ]
        .map(|(key, value)| (key.into(), value)),
    );
    keys.extend((!object.name.is_empty()).then(|| ("name".into(), json!(object.name))));
    Ok(keys)
}

fn plain(value: &Value) -> Json {
    let members = |properties: &Properties| {
        properties
            .iter()
            .map(|(name, value)| (name, plain(value)))
            .collect()
    };
    match value {
        Value::Bool(value) => json!(value),
        Value::Int(value) => json!(value),
        // By way of its shortest digits, or 0.1 would become 0.10000000149.
        Value::Float(value) => value.to_string().parse().unwrap_or_default(),
        Value::Text(text) | Value::File(text) => json!(text),
        Value::Color(color) => json!(color),
        Value::Object(id) => json!(id),
        Value::List(values) => values.iter().map(plain).collect(),
        Value::Class(_, properties) => members(properties),
    }
}

/// The layers above the one with the start are in front of the heroes.
fn layers(map: &Map, measure: Measure) -> Vec<DrawnLayer> {
    let has_start = |layer: &Layer| layer.objects().iter().any(is_start);
    let start = map.layers.iter().position(has_start).unwrap_or(0);
    let scale = TILE / measure.tile;
    let drawn = map
        .layers
        .iter()
        .enumerate()
        .filter(|(_, layer)| layer.visible);
    let drawn = drawn.filter_map(|(index, layer)| {
        let shift = (measure.origin - map.parallax_origin) * (1.0 - layer.parallax);
        Some(DrawnLayer {
            scenery: scenery(map, layer)?,
            position: (shift - measure.origin) * scale,
            scale,
            parallax: layer.parallax,
            in_front: index > start,
        })
    });
    drawn.collect()
}
