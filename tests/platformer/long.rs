//! The game's first level, with copies of itself to its right. The benchmark uses this too.

use repaint::game::Game;
use repaint::platformer::Level;
use serde_json::{Value, json};

use crate::example;

/// The game with a level `copies` times as long. Its first exit still ends it.
pub fn lengthened(copies: usize) -> Game {
    let mut text = include_str!("../../examples/platformer/levels/1.json").to_owned();
    json_strip_comments::strip(&mut text).unwrap();
    let mut file: Value = serde_json::from_str(&text).unwrap();
    let width = file["terrain"][0].as_str().unwrap().len();
    for row in file["terrain"].as_array_mut().unwrap() {
        let own = row.as_str().unwrap();
        *row = json!(own.to_owned() + &own.replace('@', " ").repeat(copies - 1));
    }
    let elements = file["elements"].as_array_mut().unwrap();
    let originals = elements.clone();
    for copy in 1..copies {
        elements.extend(originals.iter().map(|element| moved(element, copy, width)));
    }
    let route = include_str!("../../examples/platformer/levels/1.route.json");
    let level = Level::parse(&file.to_string()).unwrap();
    example::assemble(vec![(
        "1".into(),
        level,
        serde_json::from_str(route).unwrap(),
    )])
    .unwrap()
}

fn moved(element: &Value, copy: usize, width: usize) -> Value {
    let mut element = element.clone();
    for (key, value) in element.as_object_mut().unwrap() {
        match key.as_str() {
            "at" | "to" => value[0] = json!(value[0].as_f64().unwrap() + (copy * width) as f64),
            "ids" => value[0] = json!(format!("{} {copy}", value[0])),
            "name" => *value = json!(format!("{value} {copy}")),
            _ => {}
        }
    }
    element
}
