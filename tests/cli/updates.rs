//! Documents and their updates, through the library.

use std::time::Duration;

use repaint::prelude::*;
use repaint::ui::file::Document;
use serde_json::json;

use crate::folder::{Folder, pixels, pixels_of};

fn open(folder: &Folder) -> (Document, Frame) {
    let (document, scene) = Document::load(folder.path("scene.json")).unwrap();
    (document, Frame::new(scene))
}

#[test]
fn a_line_that_fails_changes_nothing() {
    let folder = Folder::new();
    let (mut document, mut frame) = open(&folder);
    let order = |scene: &Scene| scene.descendants(scene.root()).collect::<Vec<_>>();
    let before = (pixels(&mut frame), order(frame.scene()));
    let hero = document.node("hero");
    let good = r#"{"set": "root", "background": "red", "size": [9, 9]},
        {"set": "score", "text": "x"}, {"move": "score", "before": "hero"}, {"remove": "hero"},
        {"add": {"id": "hero", "type": "compound", "children": [{"id": "new", "type": "empty"}]}},
        {"move": "panel", "to": "hero"}, {"set": "panel", "children": [{"type": "empty"}]}"#;
    let cases = r#"
        {"set": "score"} | unknown id "score"
        {"move": "hero", "to": "panel"} | its own descendant
        {"move": "panel", "to": "new"} | "new": the parent is not a compound
        {"remove": "root"} | the root cannot
        {"add": {"id": "new", "type": "empty"}} | duplicate id
        {"add": {"type": "empty"}, "before": "root"} | the root cannot
        {"set": "panel", "text": "x"} | not a key of type compound
        {"set": "root", "size": [0, 0]} | not a usable size
        {"set": "hero", "remove": "hero"} | exactly one of
        {"remove": "hero", "z": 1} | goes only with"#;
    for (bad, cause) in cases.lines().filter_map(|line| line.split_once(" | ")) {
        let result = document.update(frame.scene_mut(), &format!("[{good}, {bad}]"));
        let error = result.unwrap_err();
        assert!(error.cause.contains(cause), "{error}");
        assert!(error.key_path.starts_with("[7]"), "{error}");
        assert!((pixels(&mut frame), order(frame.scene())) == before);
        assert_eq!((document.node("hero"), document.node("new")), (hero, None));
        assert_eq!(frame.scene().len(), 4);
    }
    (document.update(frame.scene_mut(), &format!("[{good}]"))).unwrap();
    assert_eq!(document.name_of(document.node("new").unwrap()), Some("new"));
    assert_eq!((frame.scene().len(), document.node("score")), (4, None));
}

#[test]
fn every_key_gives_what_the_library_gives_whether_loaded_or_set() {
    let folder = Folder::new();
    let sheet = folder.picture("sheet.png");
    let mut scene = Scene::new([200, 200], Color::BLACK);
    let root = scene.root();
    let image = (Image::new(&sheet).region([24, 0, 20, 30]).fit(Fit::Cover))
        .flip([true, false])
        .tint(Color::hex(0x808080))
        .filter(Filter::Nearest);
    let image = image.at([5, 5]).size([50, 60]).z(2).opacity(0.5);
    scene.add(root, image.rotation(10.0).scale_xy([1.0, 1.5]));
    let text = (Text::new("one two three four five six").font_size(18.0))
        .bold()
        .italic()
        .line_height(1.5)
        .align(Align::Right)
        .vertical_align(Align::End)
        .ellipsis()
        .max_lines(2)
        .antialias(false);
    scene.add(root, text.color(Color::YELLOW).size([120, 90]));
    let clip = Compound::new().scroll([3, 4]).corner_radius(12);
    let clip = scene.add(root, clip.at([10, 100]).size([80, 60]));
    let map = TileMap::new(&sheet, [20, 20], [3, 2]).spacing(1, 2);
    let map = map.tiles(|x, y| match [x, y] {
        [0, 0] => Tile::new(1).flip([true, false]),
        [1, 1] => Tile::NONE,
        _ => Tile::new(0),
    });
    scene.add(clip, map);
    let expected = pixels_of(scene);

    let keys = json!({
        "image": {"region": [24, 0, 20, 30], "fit": "Cover", "flip": [true, false], "tint": "gray",
            "filter": "nearest", "position": [5, 5], "size": [50, 60], "z": 2, "opacity": 0.5,
            "rotation": 10, "scale": [1, 1.5]},
        "text": {"text": "one two three four five six", "font_size": 18, "font_weight": "bold",
            "italic": true, "line_height": 1.5, "align": "right", "vertical_align": "bottom",
            "ellipsis": true, "max_lines": 2, "antialias": false, "color": "yellow",
            "size": [120, 90], "font_family": "dejavu sans", "wrap": true},
        "clip": {"scroll": [3, 4], "corner_radius": 12, "position": [10, 100], "size": [80, 60]},
        "map": {"tile_margin": 1, "tile_spacing": 2, "cells": [[0, 0, "1h"]]},
    });
    let file = |style: &dyn Fn(&str) -> String| {
        let mut styles = keys.clone();
        styles["none"] = json!({});
        let scene = json!({"size": [200, 200], "styles": styles, "children": [
            {"id": "image", "type": "image", "source": "sheet.png", "style": style("image")},
            {"id": "text", "type": "text", "style": style("text")},
            {"id": "clip", "type": "compound", "style": style("clip"), "children": [
                {"id": "map", "type": "tile_map", "source": "sheet.png", "style": style("map"),
                    "tile_size": 20, "tiles": [[0, 0, 0], [0, -1, 0]]}]},
        ]});
        Document::parse(&scene.to_string(), folder.path("")).unwrap()
    };
    assert!(pixels_of(file(&|name| name.into()).1) == expected);

    let (mut document, scene) = file(&|_| "none".into());
    let mut frame = Frame::new(scene);
    for (id, keys) in keys.as_object().unwrap() {
        for (key, value) in keys.as_object().unwrap() {
            frame.render().unwrap();
            let line = json!({"set": id, key: value}).to_string();
            document.update(frame.scene_mut(), &line).unwrap();
        }
    }
    assert!(pixels(&mut frame) == expected);
}

#[test]
fn setting_what_is_already_there_repaints_nothing() {
    let folder = Folder::new();
    let (mut document, mut frame) = open(&folder);
    frame.render().unwrap();
    let line = r##"[{"set": "hero", "source": "./sheet.png", "region": [32, 0, 32, 32]},
        {"set": "score", "text": "0 é", "font_size": 16}, {"move": "score", "to": "panel"},
        {"set": "root", "background": "#101820", "size": [320, 240]}]"##;
    document.update(frame.scene_mut(), line).unwrap();
    assert!(!frame.render().unwrap());
}

#[test]
fn a_picture_is_shared_and_dropped_with_its_last_node() {
    let folder = Folder::new();
    let (mut document, mut frame) = open(&folder);
    let scene = frame.scene_mut();
    let line = r#"{"add": {"id": "twin", "type": "image", "source": "./sheet.png"}}"#;
    document.update(scene, line).unwrap();
    let [hero, twin] = ["hero", "twin"].map(|name| {
        let id = scene.typed::<Image>(document.node(name).unwrap()).unwrap();
        scene.get(id).unwrap().picture().clone()
    });
    assert_eq!(hero, twin);
    for (name, left) in [("panel", 1), ("twin", 0)] {
        (document.update(scene, &json!({"remove": name}).to_string())).unwrap();
        assert_eq!(document.picture_files().count(), left);
    }
}

#[test]
fn updates_load_files_only_from_allowed_folders() {
    let (folder, other) = (Folder::new(), Folder::new());
    let (mut document, mut frame) = open(&folder);
    let outside = other.path("sheet.png");
    let around = std::path::Path::new("..").join(outside.parent().unwrap().file_name().unwrap());
    let mut paths = vec![outside.clone(), around.join("sheet.png")];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&outside, folder.path("link.png")).unwrap();
        paths.push("link.png".into());
    }
    let line = |path| json!({"set": "hero", "source": path}).to_string();
    for path in paths.iter().cloned().chain([other.path("missing.png")]) {
        let error = document.update(frame.scene_mut(), &line(path)).unwrap_err();
        assert!(
            error.cause.contains("outside the scene's folder"),
            "{error}"
        );
    }
    document.allow_folder(other.path("")).unwrap();
    for path in paths {
        document.update(frame.scene_mut(), &line(path)).unwrap();
    }
}

#[test]
fn removing_a_node_from_rust_lets_go_of_its_names() {
    let folder = crate::folder::Folder::new();
    let (mut document, mut scene) =
        repaint::ui::file::Document::load(folder.path("scene.json")).unwrap();
    let panel = document.node("panel").unwrap();
    document.remove(&mut scene, panel).unwrap();
    assert_eq!(
        (document.node("hero"), document.name_of(panel), scene.len()),
        (None, None, 0)
    );
    let root = scene.root();
    assert!(document.remove(&mut scene, root).is_err() && document.node("root").is_some());
}

fn parsed(children: serde_json::Value) -> (Document, Scene) {
    let file = json!({"size": [90, 60], "children": children});
    Document::parse(&file.to_string(), ".").unwrap()
}

#[test]
fn a_chart_takes_values_whatever_the_order_of_its_keys() {
    let (mut document, mut scene) = parsed(json!([{"id": "c", "type": "chart", "capacity": 2}]));
    for (line, expected) in [
        (
            r#"{"set": "c", "push": 4, "values": [1, 2, 3], "capacity": 5}"#,
            &[1.0, 2.0, 3.0, 4.0][..],
        ),
        (
            r#"{"set": "c", "push": [5, 6.5]}"#,
            &[2.0, 3.0, 4.0, 5.0, 6.5],
        ),
    ] {
        document.update(&mut scene, line).unwrap();
        let chart = scene.typed::<repaint::shape::Chart>(document.node("c").unwrap());
        assert_eq!(
            scene
                .get(chart.unwrap())
                .unwrap()
                .iter()
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn a_new_thickness_keeps_the_colour_that_a_tween_gave_a_line() {
    let line = |color, thickness| json!({"id": "l", "type": "line", "points": [[0, 9], [50, 9]], "color": color, "thickness": thickness});
    let (mut document, mut scene) = parsed(json!([line("red", 1)]));
    let tween = r#"{"set": "l", "tween": {"to": {"color": "blue"}, "duration": 0}}"#;
    document.update(&mut scene, tween).unwrap();
    document.tick(&mut scene, Duration::ZERO, &[]);
    (document.update(&mut scene, r#"{"set": "l", "thickness": 4}"#)).unwrap();
    assert!(pixels_of(scene) == pixels_of(parsed(json!([line("blue", 4)])).1));
}

#[test]
fn home_is_the_page_of_that_id_even_once_it_has_been_replaced() {
    let pages = json!([{"id": "a", "type": "empty"}, {"id": "b", "type": "empty"}]);
    let (mut document, mut scene) =
        parsed(json!([{"id": "p", "type": "pages", "home": "b", "children": pages}]));
    let line = json!({"set": "p", "children": pages}).to_string();
    document.update(&mut scene, &line).unwrap();
    let book = scene.typed(document.node("p").unwrap()).unwrap();
    assert_eq!(document.ui_mut().page(book), document.node("b"));
}

#[test]
fn font_files_beside_the_scene_are_used() {
    let folder = Folder::new();
    folder.write("mono.ttf", dejavu::sans_mono::regular());
    folder.write("tiny.bdf", include_bytes!("../drawing/files/tiny.bdf"));
    let file = json!({"size": [90, 60], "fonts": ["mono.ttf", "tiny.bdf"], "font_family": "Tiny", "children": [
        {"type": "text", "text": "Ai?"},
        {"type": "text", "text": "Wii", "font_family": "dejavu sans mono", "position": [0, 30]},
    ]});
    folder.write("scene.json", file.to_string());
    let (document, mut frame) = open(&folder);
    assert_eq!(document.font_files().count(), 2);

    let expected = |files: &[&str]| {
        let mut scene = Scene::new([90, 60], Color::BLACK);
        for file in files {
            scene
                .fonts_mut()
                .add(Font::load(folder.path(file)).unwrap());
        }
        scene.add(scene.root(), Text::new("Ai?").family("Tiny"));
        scene.add(
            scene.root(),
            Text::new("Wii").family("DejaVu Sans Mono").at([0, 30]),
        );
        pixels_of(scene)
    };
    let shown = pixels(&mut frame);
    assert!(shown == expected(&["mono.ttf", "tiny.bdf"]));
    assert!(shown != expected(&["mono.ttf"]) && shown != expected(&["tiny.bdf"]));
}
