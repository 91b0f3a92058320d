//! Draws the pictures of `docs/transformers.md`: one scene through every transformer.
//!
//! `cargo run --example transformers -- docs/images`

use std::error::Error;
use std::path::{Path, PathBuf};

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use repaint::prelude::*;
use repaint::transform::{Chain, Diffused, Dither, Ink, Quantizer, from_names};

const TILE: [u32; 2] = [192, 128];
const VIEW: [u32; 2] = [192, 104];
const GAP: u32 = 8;
const CAPTION: u32 = 20;
const COLUMNS: u32 = 4;

const ADJUSTMENTS: [&str; 12] = [
    "identity",
    "grayscale",
    "invert",
    "brightness:0.6",
    "gamma:1.8",
    "night",
    "night:1900",
    "protanopia",
    "deuteranopia",
    "tritanopia",
    "minecraft:1.8",
    "minecraft-oklab",
];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or(".".into()));
    let view = landscape();

    let mut adjusted = Vec::new();
    for name in ADJUSTMENTS {
        let picture = card(Image::new(&view), from_names(&[name], None)?)?;
        adjusted.push((name.to_owned(), picture));
    }

    let greens = Palette::new([0x10301c, 0x386838, 0x88ac48, 0xe0f0c0].map(Color::hex))?;
    let levels = [
        ("mono", Quantizer::mono()),
        ("gray2", Quantizer::gray2()),
        ("gray4", Quantizer::gray4()),
        ("rgb565", Quantizer::rgb565()),
    ];
    let palettes = [
        ("minecraft", Palette::minecraft().into()),
        ("four greens", greens.into()),
    ];
    let inks = |inks| Palette::from_inks(inks).map(Quantizer::new);
    let panels = [
        ("epaper-red", inks(Ink::RED)?),
        ("epaper-yellow", inks(Ink::YELLOW)?),
        ("epaper-red-yellow", inks(Ink::RED_YELLOW)?),
        ("epaper-spectra6", inks(Ink::SPECTRA6)?),
        ("epaper-acep7", inks(Ink::ACEP7)?),
    ];

    for (name, cards) in [
        ("adjust", adjusted),
        ("levels", dithered(&view, &levels)?),
        ("palettes", dithered(&view, &palettes)?),
        ("epaper", dithered(&view, &panels)?),
    ] {
        let path = folder.join(format!("transformers-{name}.png"));
        save_small(&sheet(&cards)?, &path)?;
        println!("{}", path.display());
    }
    Ok(())
}

/// A row for each quantizer: every dither, then error diffusion.
fn dithered(
    view: &Picture,
    quantizers: &[(&str, Quantizer)],
) -> Result<Vec<(String, Picture)>, Box<dyn Error>> {
    let mut cards = Vec::new();
    for (name, quantizer) in quantizers {
        let chain = |dither| Chain::new().with(quantizer.clone().dither(dither));
        for dither in Dither::ALL {
            let picture = card(Image::new(view), chain(dither))?;
            cards.push((format!("{name}, {dither}"), picture));
        }
        let diffused = Diffused::new(Image::new(view), quantizer.clone());
        let picture = card(diffused, chain(Dither::None))?;
        cards.push((format!("{name}, Diffused"), picture));
    }
    Ok(cards)
}

/// The view above a line of text and pure colours, through a transformer.
fn card(view: impl Component, transformer: Chain) -> Result<Picture, Box<dyn Error>> {
    let mut scene = Scene::new(TILE, Color::WHITE);
    let root = scene.root();
    scene.add(root, view);
    let label = Text::new("Sunset 19:42").font_size(14.0);
    scene.add(root, label.color(Color::BLACK).at([5, 108]));
    let swatches = [Color::RED, Color::YELLOW, Color::GREEN, Color::BLUE];
    for (color, x) in swatches.into_iter().zip((112..).step_by(20)) {
        scene.add(root, color.at([x, 108]).size([16, 16]));
    }
    let mut renderer = Renderer::new();
    renderer.set_transformer(transformer);
    Ok(renderer.render_picture(&mut scene)?)
}

/// The cards in a grid, each above its caption.
fn sheet(cards: &[(String, Picture)]) -> Result<Picture, Box<dyn Error>> {
    let cell = [TILE[0] + GAP, TILE[1] + CAPTION + GAP];
    let rows = (cards.len() as u32).div_ceil(COLUMNS);
    let size = [COLUMNS * cell[0] + GAP, rows * cell[1] + GAP];
    let mut scene = Scene::new(size, Color::hex(0x30343c));
    for ((caption, picture), index) in cards.iter().zip(0..) {
        let [x, y] = [index % COLUMNS * cell[0], index / COLUMNS * cell[1]].map(|at| at + GAP);
        let caption = Text::new(caption.as_str()).font_size(12.0);
        scene.add(scene.root(), Image::new(picture).at([x, y]));
        scene.add(scene.root(), caption.at([x, y + TILE[1] + 3]));
    }
    Ok(Renderer::new().render_picture(&mut scene)?)
}

/// Saves a PNG that is a fraction of the size of `Picture::save_png`'s, which is made for speed.
fn save_small(picture: &Picture, path: &Path) -> Result<(), Box<dyn Error>> {
    let pixels = image::load_from_memory(&picture.to_png())?.into_rgb8();
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::NoFilter);
    pixels.write_with_encoder(encoder)?;
    Ok(std::fs::write(path, png)?)
}

/// A sunset behind hills, above a ramp of greys.
fn landscape() -> Picture {
    use repaint::glam::{Vec3, vec2, vec3};
    let hills = [
        (62.0, 0.045, vec3(0.42, 0.30, 0.52)),
        (72.0, 0.031, vec3(0.16, 0.42, 0.42)),
        (83.0, 0.052, vec3(0.30, 0.62, 0.20)),
    ];
    Picture::from_fn(VIEW, |x, y| {
        let point = vec2(x as f32, y as f32);
        let height = point.y / 64.0;
        let mut color = vec3(0.10, 0.25, 0.70)
            .lerp(vec3(0.85, 0.45, 0.55), (height * 1.6).min(1.0))
            .lerp(vec3(1.0, 0.45, 0.15), (height * 2.5 - 1.5).clamp(0.0, 1.0));
        let from_sun = point.distance(vec2(128.0, 42.0));
        color = color.lerp(vec3(1.0, 0.85, 0.35), libm::expf(-from_sun / 26.0));
        color = color.lerp(vec3(1.0, 0.97, 0.75), (13.0 - from_sun).clamp(0.0, 1.0));
        for (base, wave, tint) in hills {
            let ridge = base + 7.0 * libm::sinf(point.x * wave + base);
            let shaded = tint * (1.0 - (point.y - ridge) / 45.0);
            color = color.lerp(shaded, (point.y - ridge).clamp(0.0, 1.0));
        }
        if y >= VIEW[1] - 10 {
            color = Vec3::splat(point.x / (VIEW[0] - 1) as f32);
        }
        let [r, g, b] = (color * 255.0 + 0.5).to_array().map(|value| value as u8);
        Color::rgb(r, g, b)
    })
}
