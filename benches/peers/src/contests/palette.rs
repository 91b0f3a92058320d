//! The palette and the pictures for the palette kernels.

use std::path::Path;

use crate::Result;
use crate::contestant::SceneContestant;
use crate::kernel::{Kernel, KernelInput};
use crate::lvgl::{Lvgl, Tuning};
use crate::options::Options;
use crate::picture::{Picture, rgb};
use crate::workload::{Rgb, SCREEN, Scenario};

/// Minecraft shows each base colour at these brightnesses, out of 255.
const SHADES: [u32; 4] = [180, 220, 255, 135];

pub fn input(kernel: Kernel, options: &Options) -> Result<KernelInput> {
    let palette = load(options.palette.as_deref(), "--palette", minecraft_colors)?;
    let photo = || load(options.photo.as_deref(), "--photo", Picture::load_jpeg);
    let source = match kernel {
        Kernel::PaletteInterface => dashboard(),
        Kernel::PaletteCold => photo()?.tiled([320, 240]),
        _ => photo()?.tiled(SCREEN),
    };
    Ok(KernelInput {
        kernel,
        source,
        palette,
    })
}

fn load<T>(path: Option<&Path>, option: &str, read: fn(&Path) -> Result<T>) -> Result<T> {
    let path = path.ok_or_else(|| format!("give {option} FILE, or set REPAINT_SAMPLES"))?;
    read(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

fn dashboard() -> Picture {
    let mut renderer = Lvgl::new(&Scenario::Dashboard.workload(), Tuning::ManyAreas);
    renderer.frame(&[]);
    renderer.picture()
}

/// Shades base colours 1 to 61, which gives 244. Base colour 0 is transparent.
fn minecraft_colors(path: &Path) -> Result<Vec<Rgb>> {
    let mut colors = Vec::new();
    for line in std::fs::read_to_string(path)?.lines().skip(1).take(61) {
        let base = line
            .split_once('#')
            .and_then(|(_, digits)| u32::from_str_radix(digits.trim(), 16).ok())
            .ok_or_else(|| format!("expected `INDEX #RRGGBB`, found `{line}`"))?;
        let shaded = |shade| rgb(base).map(|level| (u32::from(level) * shade / 255) as u8);
        colors.extend(SHADES.map(shaded));
    }
    if colors.len() < 61 * SHADES.len() {
        return Err("expected 62 base colours".into());
    }
    Ok(colors)
}
