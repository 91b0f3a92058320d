//! The transformers that change colours without reducing them.

use palette::{LinSrgb, Srgb};
use repaint::transform::{Chain, ColorBlindness, Curves, Deficiency, Grayscale, Invert};
use repaint::{Color, Transformer};

use crate::{gray, random_color, shown};

#[test]
fn each_gives_its_known_values() {
    let color = Color::rgb(200, 100, 10);
    assert_eq!(shown(&Grayscale, color), gray(114));
    assert_eq!(shown(&Invert, color), Color::rgb(55, 155, 245));
    assert_eq!(
        shown(&Curves::brightness(0.5), color),
        Color::rgb(100, 50, 5)
    );
    assert_eq!(
        shown(&Curves::brightness(2.0), color),
        Color::rgb(255, 200, 20)
    );
    assert_eq!(shown(&Curves::gamma(2.0), color), Color::rgb(226, 160, 50));
}

#[test]
fn neutral_settings_change_nothing_and_wild_ones_are_defined() {
    for neutral in [
        Curves::brightness(1.0),
        Curves::gamma(1.0),
        Curves::warmth(6500.0),
    ] {
        assert!(neutral.is_identity());
    }
    for wild in [f32::NAN, f32::NEG_INFINITY, -1.0, 0.0] {
        assert_eq!(Curves::brightness(wild), Curves::brightness(0.0));
        assert_eq!(Curves::gamma(wild), Curves::gamma(0.01));
        assert_eq!(Curves::warmth(wild), Curves::warmth(1000.0));
    }
}

#[test]
fn warmth_takes_away_blue_first_and_red_never() {
    let whites = [5000.0, 3400.0, 2200.0].map(|k| shown(&Curves::warmth(k), Color::WHITE));
    assert!(whites.iter().all(|w| w.r == 255 && w.r > w.g && w.g > w.b));
    assert!(whites.is_sorted_by(|a, b| a.g > b.g && a.b > b.b));
}

#[test]
fn colour_blindness_follows_the_published_matrix() {
    let matrix = [
        [0.152286, 1.052583, -0.204868],
        [0.114503, 0.786281, 0.099216],
        [-0.003882, -0.048116, 1.051998],
    ];
    let protanopia = ColorBlindness::new(Deficiency::Protanopia);
    let mut random = fastrand::Rng::with_seed(1);
    let corners = crate::corners().colors().to_vec();
    for color in (0..20_000)
        .map(|_| random_color(&mut random))
        .chain(corners)
    {
        let light = Srgb::new(color.r, color.g, color.b).into_linear::<f64>();
        let seen = matrix.map(|[r, g, b]| r * light.red + g * light.green + b * light.blue);
        let expected: [u8; 3] = Srgb::<u8>::from_linear(LinSrgb::from(seen)).into();
        let Color { r, g, b, .. } = shown(&protanopia, color);
        let mut pairs = [r, g, b].into_iter().zip(expected);
        assert!(pairs.all(|(a, b)| a.abs_diff(b) <= 1), "{color}");
    }
}

#[test]
fn colour_blindness_keeps_every_gray() {
    use Deficiency::*;
    for simulation in [Protanopia, Deuteranopia, Tritanopia].map(ColorBlindness::new) {
        for color in (0..=255).map(gray) {
            assert_eq!(shown(&simulation, color), color);
        }
    }
}

#[test]
fn translucent_pixels_keep_their_alpha_and_change_like_opaque_ones() {
    let chains = [
        Chain::new().with(Grayscale),
        Chain::new().with(Invert),
        Chain::new().with(Curves::brightness(1.5)),
        Chain::new().with(Curves::warmth(3000.0)),
        Chain::new().with(ColorBlindness::new(Deficiency::Tritanopia)),
    ];
    let mut random = fastrand::Rng::with_seed(2);
    for (chain, index) in chains.iter().zip(0..) {
        for alpha in 0..=255 {
            let pixel = random_color(&mut random).with_alpha(alpha).to_pixel();
            let solid = shown(chain, Color::from_pixel(pixel).with_alpha(255));
            let expected = solid.with_alpha(alpha).to_pixel().to_be_bytes();
            let mut row = [pixel];
            chain.transform(&mut row, 0, 0);
            let got = row[0].to_be_bytes();
            assert_eq!(got[0], alpha);
            let near = |(got, expected): (u8, u8)| got <= alpha && got.abs_diff(expected) <= 1;
            assert!(
                got.into_iter().zip(expected).all(near),
                "{index}: {pixel:08x}"
            );
        }
    }
}
