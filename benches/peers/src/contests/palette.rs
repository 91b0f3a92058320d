//! The palette and the pictures for the palette kernels.

use crate::Result;
use crate::contestant::SceneContestant;
use crate::kernel::{Kernel, KernelInput};
use crate::lvgl::{Lvgl, Tuning};
use crate::options::Options;
use crate::picture::Picture;
use crate::workload::{SCREEN, Scenario};

pub fn input(kernel: Kernel, options: &Options) -> Result<KernelInput> {
    let minecraft = repaint::Palette::minecraft();
    let opaque = minecraft.colors().iter().filter(|color| color.a == 255);
    let palette = opaque.map(|color| [color.r, color.g, color.b]).collect();
    let photo = || photo(options);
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

fn photo(options: &Options) -> Result<Picture> {
    let path = options
        .photo
        .as_ref()
        .ok_or("give --photo FILE, or set REPAINT_SAMPLES")?;
    Picture::load_jpeg(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

fn dashboard() -> Picture {
    let mut renderer = Lvgl::new(&Scenario::Dashboard.workload(), Tuning::ManyAreas);
    renderer.frame(&[]);
    renderer.picture()
}
