//! Shapes, picture files and text, through the public API.

#[cfg(feature = "image-files")]
mod animation;
#[cfg(feature = "shapes")]
mod cost;
#[cfg(feature = "shapes")]
mod coverage;
#[cfg(all(feature = "image-files", feature = "svg", feature = "text"))]
mod damaged;
#[cfg(feature = "shapes")]
mod paints;
#[cfg(feature = "image-files")]
mod pictures;
#[allow(dead_code)]
#[path = "../renderer/screen.rs"]
mod screen;
#[cfg(all(feature = "svg", feature = "image-files"))]
mod svg;

use std::path::PathBuf;

use repaint::Showable;
use repaint::prelude::*;

/// One of the files in `tests/drawing/files`.
#[allow(dead_code)]
fn file(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/drawing/files", name]
        .iter()
        .collect()
}

/// One node on a clear ground.
#[allow(dead_code)]
fn drawn<T: Showable>(size: [u32; 2], node: impl Place<Component = T>) -> Picture {
    let mut scene = Scene::new(size, Color::TRANSPARENT);
    scene.add(scene.root(), node);
    screen::picture_of(&mut scene)
}

#[allow(dead_code)]
fn alphas(picture: &Picture) -> impl Iterator<Item = u8> {
    picture.pixels().iter().map(|pixel| (pixel >> 24) as u8)
}
