//! The JSON Schema of scene files, made from the table of keys.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::keys::Key;
use super::kind::{Kind, Kinds};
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
    let mut properties = references(|kinds| kinds.contains(None));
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

/// Refers to each key that `keep` accepts.
fn references(keep: impl Fn(Kinds) -> bool) -> Map<String, Value> {
    let keys = Key::ALL.iter().filter(|key| keep(key.kinds()));
    let reference = |name| json!({"$ref": format!("#/definitions/keys/properties/{name}")});
    keys.map(|key| (key.name().into(), reference(key.name())))
        .collect()
}

/// The keys that every type has stand once, and each type adds its own.
fn node(children: &Value) -> Value {
    let is_general = |kinds: Kinds| Kind::ALL.iter().all(|&kind| kinds.contains(Some(kind)));
    let types: Vec<_> = Kind::ALL.iter().map(|kind| kind.name()).collect();
    let mut general = references(is_general);
    general.extend(
        [
            (
                "type",
                json!({"description": "What the node shows.", "enum": types}),
            ),
            (
                "id",
                json!({"description": "A unique name, for updates and events.", "type": "string"}),
            ),
            (
                "style",
                json!({"description": "One of the scene's styles.", "type": "string"}),
            ),
        ]
        .map(|(name, schema)| (name.into(), schema)),
    );
    let general_names: Vec<_> = general.keys().map(String::as_str).collect();
    let general_names = format!("^({})$", general_names.join("|"));

    let by_type = Kind::ALL.iter().map(|&kind| {
        let mut own = references(|kinds| kinds.contains(Some(kind)) && !is_general(kinds));
        if Kinds::PARENTS.contains(Some(kind)) {
            own.insert("children".into(), children.clone());
        }
        json!({
            "if": {"properties": {"type": {"const": kind.name()}}, "required": ["type"]},
            "then": {
                "properties": own,
                "patternProperties": {&general_names: true},
                "additionalProperties": false,
            },
        })
    });
    json!({
        "type": "object",
        "required": ["type"],
        "allOf": by_type.collect::<Vec<_>>(),
        "properties": general,
    })
}
