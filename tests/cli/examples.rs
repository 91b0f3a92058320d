//! The kiosk examples, the schema and the manual stay in step with the code.

use std::fs;
use std::path::{Path, PathBuf};

use repaint::ui::file::Document;
use serde_json::Value;

use crate::folder::Folder;
use crate::fuzz::EVERYTHING;

fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[test]
fn the_checked_in_schema_is_current() {
    let saved = fs::read_to_string(project("assets/scene.schema.json")).unwrap();
    assert!(
        saved.lines().eq(Folder::new().succeed("schema").lines()),
        "run: cargo run -- schema > assets/scene.schema.json"
    );
}

#[test]
fn every_key_is_in_the_manual_and_in_the_scene_that_is_fuzzed() {
    let schema: Value = repaint::ui::file::schema().parse().unwrap();
    let manual = fs::read_to_string(project("docs/scene-files.md")).unwrap();
    for key in schema["definitions"]["keys"]["properties"]
        .as_object()
        .unwrap()
        .keys()
    {
        assert!(manual.contains(&format!("`{key}`")), "{key}");
        assert!(EVERYTHING.contains(&format!("\"{key}\":")), "{key}");
    }
}

#[test]
fn the_examples_load_and_come_to_rest() {
    for name in ["board", "cafe"] {
        let path = project(&format!("examples/kiosk/{name}.json"));
        let (mut document, mut scene) = Document::load(path).unwrap();
        for seconds in 0..3 {
            document.tick(&mut scene, std::time::Duration::from_secs(seconds), &[]);
        }
        assert_eq!(document.next_deadline(), None);
    }
}

#[test]
fn the_scenes_in_the_manual_load() {
    let folder = Folder::new();
    for page in ["docs/scene-files.md", "docs/kiosk.md"] {
        let text = fs::read_to_string(project(page)).unwrap();
        let blocks = text
            .split("```")
            .filter_map(|block| block.strip_prefix("json"));
        let scenes: Vec<_> = blocks.filter(|block| block.starts_with("\n{\n")).collect();
        assert!(!scenes.is_empty());
        for scene in scenes {
            Document::parse(scene, folder.path("")).unwrap();
        }
    }
}
