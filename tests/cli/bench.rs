//! `repaint bench`. What it counts is checked here; what it times is not.

use serde_json::{Value, json};

use crate::folder::Folder;

#[test]
fn a_users_scene_is_counted_charted_and_mapped() {
    let folder = Folder::new();
    let recolour = |color| format!("{{\"set\": \"dot\", \"color\": \"{color}\"}}\n");
    let dot =
        json!({"id": "dot", "type": "color", "position": [8, 4], "size": [10, 6], "color": "red"});
    folder.write(
        "dot.json",
        json!({"size": [64, 32], "children": [dot]}).to_string(),
    );
    folder.write("dot.jsonl", recolour("blue") + &recolour("lime") + "[]\n");

    let table = folder.succeed(
        "bench dot.json --updates dot.jsonl --json out.json --chart chart.png --heat-map heat.png",
    );
    assert!(
        table.lines().nth(1).unwrap().starts_with("dot.json"),
        "{table}"
    );
    let report = &serde_json::from_slice::<Value>(&folder.read("out.json")).unwrap()["scenes"][0];
    assert_eq!(
        (&report["incremental"]["frames"], &report["full"]["frames"]),
        (&json!(3), &json!(3))
    );
    assert_eq!(
        report["pixels"],
        json!({"changed": 40.0, "painted": 40.0, "reported": 40.0})
    );

    let heat = folder.picture("heat.png");
    let hot = heat
        .pixels()
        .iter()
        .filter(|&&pixel| pixel != heat.pixels()[0]);
    assert_eq!((heat.size(), hot.count()), ([64, 32], 60));
    assert_eq!(folder.picture("chart.png").size(), [960, 560]);
}

#[test]
fn built_in_scenes_are_chosen_by_name() {
    let folder = Folder::new();
    let json = folder.succeed(
        "bench --only stack --only 320x240 --time 0 --json --chart chart.png --heat-map heat.png",
    );
    let scenes = &serde_json::from_str::<Value>(&json).unwrap()["scenes"];
    assert_eq!(
        [&scenes[0]["scene"], &scenes[1]["scene"]],
        ["stack", "panel-320x240"]
    );
    assert_eq!(scenes[0]["sections"], 0.0);
    assert_eq!(folder.run("bench --only nothing-like-it").status, 2);
}

#[test]
fn a_bad_update_is_reported_with_its_line() {
    let folder = Folder::new();
    folder.write("bad.jsonl", "[]\n{\"remove\": \"nobody\"}\n");
    let outcome = folder.run("bench scene.json --updates bad.jsonl");
    assert!(
        outcome.status == 1 && outcome.errors.contains("bad.jsonl:2"),
        "{}",
        outcome.errors
    );
}
