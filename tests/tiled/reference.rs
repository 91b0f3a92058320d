//! Maps draw as Tiled's own `tmxrasterizer` draws them.

use std::path::{Path, PathBuf};
use std::process::Command;

use repaint::prelude::*;
use repaint::tiled::Map;

use crate::folder::{draw, showcase};

fn rasterize(path: &Path, hidden: &[&str]) -> Picture {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.png");
    let output = Command::new("tmxrasterizer")
        .env("QT_QPA_PLATFORM", "offscreen")
        .arg("--no-smoothing")
        .args(hidden.iter().flat_map(|name| ["--hide-layer", name]))
        .args([path, &out])
        .output()
        .expect("tmxrasterizer is installed");
    assert!(output.status.success(), "{output:?}");
    Picture::load(out).unwrap()
}

/// The largest difference in any channel of any pixel.
fn distance(a: &Picture, b: &Picture) -> u8 {
    assert_eq!(a.size(), b.size());
    let channels = |picture: &Picture| -> Vec<u8> {
        picture
            .pixels()
            .iter()
            .flat_map(|pixel| pixel.to_le_bytes())
            .collect()
    };
    let pairs = channels(a).into_iter().zip(channels(b));
    pairs.map(|(a, b)| a.abs_diff(b)).max().unwrap()
}

#[test]
#[ignore = "needs REPAINT_SAMPLES and tmxrasterizer"]
fn the_sample_maps_draw_as_tiled_draws_them() {
    let samples =
        PathBuf::from(std::env::var_os("REPAINT_SAMPLES").expect("REPAINT_SAMPLES is set"));
    let paths = samples
        .join("tiled")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let maps: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|end| end == "tmx"))
        .collect();
    assert!(!maps.is_empty());
    for path in maps {
        let map = Map::load(&path).unwrap();
        // It would outline the shapes, which are the editor's marks and no part of the picture.
        let shapes = map
            .layers
            .iter()
            .filter(|layer| !layer.objects().is_empty());
        let hidden: Vec<_> = shapes.map(|layer| layer.name.as_str()).collect();
        let mut area = map.bounds();
        // It pads an infinite map to whole chunks of 16x16 cells.
        if std::fs::read_to_string(&path)
            .unwrap()
            .contains(r#"infinite="1""#)
        {
            let [across, down] = map.tile_size().map(|side| side as i32 * 16);
            area.left -= area.left.rem_euclid(across);
            area.top -= area.top.rem_euclid(down);
            area.right += (-area.right).rem_euclid(across);
            area.bottom += (-area.bottom).rem_euclid(down);
        }
        let drawn = draw(&map, area);
        assert!(drawn.has_color_within(drawn.bounds()));
        assert_eq!(distance(&drawn, &rasterize(&path, &hidden)), 0, "{path:?}");
    }
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn offsets_tints_large_tiles_and_tile_objects_draw_as_tiled_draws_them() {
    let folder = tempfile::tempdir().unwrap();
    showcase().write_to(folder.path());
    let path = folder.path().join("map.tmx");
    let names = ["sky", "flipped", "faded", "tall", "things"];
    // Each layer alone, and then all together.
    for shown in names.map(Some).into_iter().chain([None]) {
        let hidden: Vec<_> = names
            .into_iter()
            .filter(|&name| shown.is_some_and(|shown| shown != name))
            .collect();
        let mut map = Map::load(&path).unwrap();
        map.layers
            .retain(|layer| !hidden.contains(&layer.name.as_str()));
        let expected = rasterize(&path, &hidden);
        // Translucent pixels are rounded differently.
        let allowed = if hidden.contains(&"faded") { 0 } else { 2 };
        let distance = distance(&draw(&map, expected.bounds()), &expected);
        assert!(distance <= allowed, "{shown:?} is off by {distance}");
    }
}
