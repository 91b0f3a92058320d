//! Shapes, picture files and text, through the public API.

#[cfg(feature = "image-files")]
mod animation;
#[cfg(all(feature = "text", feature = "image-files"))]
mod bdf;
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
#[cfg(feature = "text")]
mod text;
#[cfg(feature = "text")]
mod text_fonts;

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

/// White text in a box, if `size` is not zero, on a clear ground that is as large.
#[cfg(feature = "text")]
fn set(fonts: &[Font], text: Text, size: [u32; 2]) -> Picture {
    let mut scene = Scene::new([1, 1], Color::TRANSPARENT);
    fonts
        .iter()
        .for_each(|font| scene.fonts_mut().add(font.clone()));
    let text = scene.add(scene.root(), text.size(size));
    let size = scene.size_of(text).unwrap();
    scene.resize(size.map(|side| side.clamp(1, 2000))).unwrap();
    screen::picture_of(&mut scene)
}

#[cfg(feature = "text")]
#[track_caller]
fn assert_alike(a: &Picture, b: &Picture) {
    assert_eq!(a.size(), b.size());
    assert!(a.has_color_within(a.bounds()) && a.pixels() == b.pixels());
}
