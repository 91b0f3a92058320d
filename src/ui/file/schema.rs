//! The JSON Schema of scene files, made from the table of keys.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::keys::Key;
use super::kind::Kind;
use super::read::{FontEntry, VERSION};

/// The JSON Schema (draft 7) of scene files, which gives editors completion and checking.
pub fn schema() -> String {
    let mut generator = SchemaGenerator::new(SchemaSettings::draft07());
    let keys: Map<_, _> = (Key::ALL.iter())
        .map(|key| (key.name().into(), key.schema(&mut generator).into()))
        .collect();
    let children = json!({
        "description": "The nodes within, from back to front.",
        "type": "array",
        "items": {"$ref": "#/definitions/node"},
    });
    let node = node(&children);
    let version = json!({
        "description": "The version of the format that the file is written for.",
        "type": "integer", "minimum": 1, "maximum": VERSION,
    });
    let fonts = json!({
        "description": "Font files, or \"system:\" and the name of an installed family.",
        "type": "array",
        "items": generator.subschema_for::<FontEntry>(),
    });
    let styles = json!({
        "description": "Named sets of keys, which a node takes with \"style\".",
        "type": "object",
        "additionalProperties": {"$ref": "#/definitions/keys"},
    });
    let mut properties = references(None);
    properties.extend([
        ("$schema".into(), json!({"type": "string"})),
        ("version".into(), version),
        ("fonts".into(), fonts),
        ("styles".into(), styles),
        ("children".into(), children),
    ]);
    let mut definitions = generator.take_definitions(true);
    let keys = json!({"type": "object", "properties": keys, "additionalProperties": false});
    definitions.extend([("keys".into(), keys), ("node".into(), node)]);
    let schema = json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "repaint scene",
        "type": "object",
        "required": ["size"],
        "properties": properties,
        "additionalProperties": false,
        "allowTrailingCommas": true,
        "allowComments": true,
        "definitions": definitions,
    });
    format!("{schema:#}\n")
}

/// The keys of one type of node, or of the scene.
fn references(kind: Option<Kind>) -> Map<String, Value> {
    let keys = Key::ALL.iter().filter(|key| key.kinds().contains(kind));
    let reference = |name| json!({"$ref": format!("#/definitions/keys/properties/{name}")});
    keys.map(|key| (key.name().into(), reference(key.name())))
        .collect()
}

fn node(children: &Value) -> Value {
    let by_type = Kind::ALL.iter().map(|&kind| {
        let mut properties = references(Some(kind));
        properties.extend(["type", "id", "style"].map(|name| (name.into(), true.into())));
        if kind == Kind::Compound {
            properties.insert("children".into(), children.clone());
        }
        json!({
            "if": {"properties": {"type": {"const": kind.name()}}, "required": ["type"]},
            "then": {"properties": properties, "additionalProperties": false},
        })
    });
    let types: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
    json!({
        "type": "object",
        "required": ["type"],
        "properties": {
            "type": {"description": "What the node shows.", "enum": types},
            "id": {"description": "A unique name, for updates and events.", "type": "string"},
            "style": {"description": "One of the scene's styles.", "type": "string"},
        },
        "allOf": by_type.collect::<Vec<_>>(),
    })
}
