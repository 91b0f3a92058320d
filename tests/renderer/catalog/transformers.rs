//! The transformers, and the components that go with them.

use fastrand::Rng;
use repaint::prelude::*;
use repaint::transform::{
    Chain, ColorBlindness, Curves, Deficiency, Diffused, Dither, Grayscale, Ink, Invert, Quantizer,
};
use repaint::{Distance, Edit};

use super::{Kind, Specimen, color, pick};

struct Stripes;

impl Transformer for Stripes {
    fn transform(&self, row: &mut [u32], x: i32, y: i32) {
        for (pixel, x) in row.iter_mut().zip(x..) {
            *pixel &= if (x + y) % 3 == 0 { 0xff00_ff00 } else { !0 };
        }
    }
}

/// The same seed gives the same transformer, with cold caches.
pub fn random_transformer(rng: &mut Rng) -> Chain {
    match rng.u32(..4) {
        0 => adjustment(rng),
        1 => Chain::new().with(Palette::minecraft()),
        2 => Chain::new().with(quantizer(rng)),
        _ => adjustment(rng).with(quantizer(rng)),
    }
}

fn adjustment(rng: &mut Rng) -> Chain {
    use Deficiency::*;
    let chain = Chain::new();
    match rng.u32(..8) {
        0 => chain.with(|color: Color| Color::rgba(color.g, color.b, !color.r, color.a)),
        1 => chain.with(Stripes),
        2 => chain.with(Grayscale),
        3 => chain.with(Invert),
        4 => chain.with(Curves::brightness(rng.f32() * 2.0)),
        5 => chain.with(Curves::gamma(0.5 + rng.f32() * 2.0)),
        6 => chain.with(Curves::warmth(1000.0 + rng.f32() * 9000.0)),
        _ => chain.with(ColorBlindness::new(pick(
            rng,
            &[Protanopia, Deuteranopia, Tritanopia],
        ))),
    }
}

fn quantizer(rng: &mut Rng) -> Quantizer {
    let panels = [
        Ink::RED,
        Ink::YELLOW,
        Ink::RED_YELLOW,
        Ink::SPECTRA6,
        Ink::ACEP7,
    ];
    let plain = match rng.u32(..8) {
        0 => Quantizer::mono(),
        1 => Quantizer::gray2(),
        2 => Quantizer::gray4(),
        3 => Quantizer::rgb565(),
        4 => Palette::minecraft().into(),
        5 | 6 => Palette::from_inks(pick(rng, &panels)).unwrap().into(),
        _ => {
            let colors = [Color::BLACK, color(rng), color(rng), color(rng)];
            Palette::new(colors)
                .unwrap()
                .with_distance(Distance::Oklab)
                .into()
        }
    };
    plain.dither(pick(rng, &Dither::ALL))
}

impl Specimen for Diffused {
    fn random(rng: &mut Rng, pictures: &[Picture]) -> Self {
        Self::new(Image::random(rng, pictures), quantizer(rng))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, pictures: &[Picture]) {
        edit.update(|own| match rng.bool() {
            true => own.set_image(Image::random(rng, pictures)),
            false => own.set_colors(quantizer(rng)),
        });
    }

    fn cold_copy(&self) -> Self {
        Self::new(self.image().cold_copy(), self.colors().clone())
    }
}

pub fn kinds() -> Vec<Kind> {
    vec![Kind::of::<Diffused>()]
}
