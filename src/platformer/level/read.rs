//! From JSON to a level.

use std::fmt;

use glam::Vec2;
use serde::Deserialize;
use serde::de::{self, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::{Element, Kind, LEVEL_VERSION, Level, MAX_ELEMENTS, Tiles, flaw, within};
use crate::json::{FileError, Json, reworded, shortened, unknown};

/// The keys that every type of element has.
const SHARED_KEYS: [&str; 7] = [
    "type",
    "at",
    "size",
    "name",
    "look",
    "grapple_sides",
    "attached",
];

/// Read first, because a later version may have keys that this one would refuse.
#[derive(Deserialize)]
#[serde(expecting = "a level: an object with \"version\" and \"terrain\"")]
struct Header {
    version: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: u32,
    #[serde(default)]
    title: String,
    #[serde(default)]
    theme: String,
    start: Option<[f32; 2]>,
    terrain: Vec<String>,
    #[serde(default)]
    elements: Elements,
}

pub(super) fn level(json: &Json) -> Result<Level, FileError> {
    let version = whole::<Header>(json)?.version;
    if !(1..=LEVEL_VERSION).contains(&version) {
        let cause = format!("this program reads versions 1 to {LEVEL_VERSION}, not {version}");
        return Err(json.place(flaw("version", cause)));
    }
    assemble(whole(json)?).map_err(|error| json.place(error))
}

fn whole<T: DeserializeOwned>(json: &Json) -> Result<T, FileError> {
    serde_json::from_str(json.plain()).map_err(|error| json.locate(json.fault(&error)))
}

fn assemble(file: File) -> Result<Level, FileError> {
    let terrain = Tiles::from_rows(&file.terrain)?;
    let starts = file
        .start
        .map(Vec2::from)
        .into_iter()
        .chain(terrain.starts());
    let [start] = starts.take(2).collect::<Vec<_>>()[..] else {
        let cause = r#"a level needs exactly one start: an "@" in its terrain, or a "start""#;
        return Err(flaw("terrain", cause));
    };
    let elements = (0..).zip(file.elements.0);
    let elements = elements.map(|(index, keys)| {
        element(keys.0).map_err(|error| within(&format!("elements[{index}]"), error))
    });
    let level = Level {
        title: file.title,
        theme: file.theme,
        start,
        terrain,
        elements: elements.collect::<Result<_, _>>()?,
        ..Level::default()
    };
    level.check().map(|()| level)
}

/// Reads one element from its keys. An error's key path is relative to it.
pub(super) fn element(mut keys: Map<String, Value>) -> Result<Element, FileError> {
    let kind: String = take(&mut keys, "type")?.ok_or_else(|| flaw("", "missing key `type`"))?;
    let at = take::<[f32; 2]>(&mut keys, "at")?;
    let size = take(&mut keys, "size")?.unwrap_or([1.0; 2]);
    let (name, look) = (take(&mut keys, "name")?, take(&mut keys, "look")?);
    let grapple_sides = take(&mut keys, "grapple_sides")?.unwrap_or_default();
    let attached = take(&mut keys, "attached")?.unwrap_or_default();
    let tagged = Value::Object(Map::from_iter([(kind, Value::Object(keys))]));
    let kind: Kind = serde_path_to_error::deserialize(tagged).map_err(|error| {
        let path = error.path().to_string();
        let key = path.split_once('.').unwrap_or_default().1;
        explain(key, &error.inner().to_string())
    })?;
    let at = at.ok_or_else(|| flaw("", "missing key `at`"))?;
    Ok(Element {
        name,
        look,
        grapple_sides,
        attached,
        ..Element::new(kind, at, size)
    })
}

fn take<T: DeserializeOwned>(
    keys: &mut Map<String, Value>,
    key: &str,
) -> Result<Option<T>, FileError> {
    let value = keys.remove(key).map(serde_json::from_value).transpose();
    value.map_err(|error| explain(key, &error.to_string()))
}

/// One of serde's messages about `key`, with a guess at what a wrong word was meant to be.
fn explain(key: &str, message: &str) -> FileError {
    let mut words = message.split('`').skip(1).step_by(2);
    let wrong = words.next().unwrap_or_default();
    let key = shortened(key);
    match message.split(" `").next() {
        Some("unknown field") => flaw(key, unknown("key", wrong, words.chain(SHARED_KEYS))),
        Some("unknown variant") if key.is_empty() => flaw("type", unknown("type", wrong, words)),
        Some("unknown variant") => flaw(key, unknown("word", wrong, words)),
        _ => flaw(
            key,
            reworded(message).replace("expected f32", "expected a number"),
        ),
    }
}

/// The keys of one element. Unlike a plain map, it refuses a key that is given twice.
struct Keys(Map<String, Value>);

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self(Map::new()))
    }
}

impl<'de> Visitor<'de> for Keys {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an element: an object with \"type\" and \"at\"")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut input: A) -> Result<Self, A::Error> {
        while let Some(key) = input.next_key::<String>()? {
            if self.0.contains_key(&key) {
                return Err(de::Error::custom(format!(
                    "duplicate key {:?}",
                    shortened(&key)
                )));
            }
            self.0.insert(key, input.next_value()?);
        }
        Ok(self)
    }
}

/// Stops at the limit, before a file of many small elements fills the memory.
#[derive(Default)]
struct Elements(Vec<Keys>);

impl<'de> Deserialize<'de> for Elements {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Elements {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of elements")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut input: A) -> Result<Self, A::Error> {
        while let Some(keys) = input.next_element()? {
            if self.0.len() == MAX_ELEMENTS {
                return Err(de::Error::custom(super::check::too_many()));
            }
            self.0.push(keys);
        }
        Ok(self)
    }
}
