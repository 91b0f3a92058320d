//! Lists what a Tiled map holds, and draws it.
//!
//! ```sh
//! cargo run --example tiled_map -- level.tmx level.png
//! ```

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use repaint::prelude::*;
use repaint::tiled::Map;

fn show(path: &Path, picture: &Path) -> Result<(), Box<dyn Error>> {
    let map = Map::load(path)?;
    for layer in &map.layers {
        let tiles = layer.tiles().map_or(0, |tiles| tiles.iter().count());
        println!("layer {:?}: {tiles} tiles", layer.name);
        for object in layer.objects() {
            let properties: Vec<_> = object.properties.iter().collect();
            println!(
                "  {} {:?} at {} {properties:?}",
                object.class, object.name, object.position
            );
        }
    }
    let mut scene = Scene::new([1, 1], map.background.unwrap_or(Color::TRANSPARENT));
    scene.resize(map.bounds().size())?;
    let holder = scene.add(scene.root(), Compound::new().scroll(map.bounds().origin()));
    map.add_to(&mut scene, holder);
    Ok(Renderer::new()
        .render_picture(&mut scene)?
        .save_png(picture)?)
}

fn main() -> ExitCode {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [map, picture] = &paths[..] else {
        eprintln!("usage: tiled_map MAP.tmx PICTURE.png");
        return ExitCode::from(2);
    };
    if let Err(error) = show(map, picture) {
        eprintln!("{error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
