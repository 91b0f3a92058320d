//! Colour transformers, alone and in a renderer.

mod adjustments;
mod diffusion;
mod dither;
mod epaper;
#[cfg(feature = "image-files")]
mod files;
mod minecraft;
mod names;
mod rendering;

use repaint::transform::{Ink, Quantizer};
use repaint::{Color, Palette, Transformer};

/// What a transformer makes of one colour at the origin.
fn shown(transformer: &impl Transformer, color: Color) -> Color {
    let mut row = [color.to_pixel()];
    transformer.transform(&mut row, 0, 0);
    Color::from_pixel(row[0])
}

/// What it makes of a square of one colour, as large as the dither patterns.
fn patch(transformer: &impl Transformer, color: Color) -> Vec<Color> {
    let mut pixels = vec![color.to_pixel(); 64 * 64];
    for (row, y) in pixels.chunks_mut(64).zip(0..) {
        transformer.transform(row, 0, y);
    }
    pixels.into_iter().map(Color::from_pixel).collect()
}

/// The largest difference in any channel between the mean of `colors` and `goal`.
fn mean_error(colors: &[Color], goal: Color) -> f64 {
    let channels = |color: &Color| [color.r, color.g, color.b].map(f64::from);
    let error = |axis: usize| {
        let sum: f64 = colors.iter().map(|color| channels(color)[axis]).sum();
        (sum / colors.len() as f64 - channels(&goal)[axis]).abs()
    };
    (0..3).map(error).fold(0.0, f64::max)
}

fn gray(value: u8) -> Color {
    Color::rgb(value, value, value)
}

fn random_color(random: &mut fastrand::Rng) -> Color {
    Color::hex(random.u32(..))
}

/// The eight corners of the colour cube, which can mix any colour.
fn corners() -> Palette {
    let on = |index: u8, bit: u8| (index >> bit & 1) * 255;
    Palette::new((0..8).map(|index| Color::rgb(on(index, 0), on(index, 1), on(index, 2)))).unwrap()
}

/// One of each kind.
fn quantizers() -> [Quantizer; 7] {
    [
        Quantizer::mono(),
        Quantizer::gray2(),
        Quantizer::gray4(),
        Quantizer::rgb565(),
        Palette::minecraft().into(),
        Palette::from_inks(Ink::SPECTRA6).unwrap().into(),
        corners().into(),
    ]
}
