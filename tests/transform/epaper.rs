//! Inks, their codes, and crisp text on them.

use repaint::prelude::*;
use repaint::transform::{Dither, Ink, Quantizer};
use repaint::{Distance, Framebuffer};

use crate::{gray, patch};

const PANELS: [&[Ink]; 5] = [
    Ink::RED,
    Ink::YELLOW,
    Ink::RED_YELLOW,
    Ink::SPECTRA6,
    Ink::ACEP7,
];

/// The bytes of a row with one pixel of each colour.
fn wire(inks: &[Ink], colors: &[Color], format: Format) -> Vec<u8> {
    let mut scene = Scene::new([colors.len() as u32, 1], Color::BLACK);
    for (color, x) in colors.iter().zip(0..) {
        scene.add(scene.root(), color.at([x, 0]).size([1, 1]));
    }
    let mut renderer = Renderer::new();
    let palette = Palette::from_inks(inks).unwrap();
    renderer.set_transformer(Quantizer::new(palette).dither(Dither::Ordered));
    let mut buffer = Framebuffer::new(scene.size(), format).unwrap();
    renderer
        .render_into(&mut scene, buffer.target(), BufferAge(0))
        .unwrap();
    buffer.viewport().to_vec()
}

#[test]
fn pure_colours_reach_the_wire_as_the_panels_codes() {
    use Color as C;
    let six = [C::BLACK, C::WHITE, C::RED, C::YELLOW, C::GREEN, C::BLUE];
    assert_eq!(
        wire(Ink::SPECTRA6, &six, Format::Indexed4),
        [0x01, 0x32, 0x65]
    );
    assert_eq!(wire(Ink::ACEP7, &six, Format::Indexed4), [0x01, 0x45, 0x23]);
    assert_eq!(
        wire(Ink::RED_YELLOW, &six[..4], Format::Indexed8),
        [0, 1, 3, 2]
    );
    assert_eq!(
        wire(
            Ink::RED_YELLOW,
            &[C::BLACK, C::WHITE, C::RED, C::YELLOW, C::RED],
            Format::Indexed2
        ),
        [0b00_01_11_10, 0b11_00_00_00]
    );
    let planes = Format::Tricolor {
        inverted: [false; 2],
    };
    for (inks, third) in [(Ink::RED, C::RED), (Ink::YELLOW, C::YELLOW)] {
        assert_eq!(
            wire(inks, &[C::BLACK, C::WHITE, third], planes),
            [0x60, 0x20]
        );
    }
}

#[test]
fn pure_colours_are_solid_ink_even_where_black_and_white_look_dull() {
    let measured = [
        Ink::new(Color::BLACK, gray(50), 1),
        Ink::new(Color::WHITE, gray(170), 0),
        Ink::new(Color::YELLOW, Color::hex(0xd8d090), 7),
    ];
    for inks in PANELS.into_iter().chain([&measured[..]]) {
        for distance in [Distance::Redmean, Distance::Oklab] {
            let palette = Palette::from_inks(inks).unwrap().with_distance(distance);
            for dither in Dither::ALL {
                let quantizer = Quantizer::new(palette.clone()).dither(dither);
                for (ink, color) in inks.iter().flat_map(|i| [(i, i.pure), (i, i.look)]) {
                    assert!(patch(&quantizer, color).iter().all(|&got| got == ink.look));
                    assert_eq!(
                        palette.codes()[usize::from(palette.nearest(color))],
                        ink.code
                    );
                }
            }
        }
    }
}

#[test]
fn the_gray_edges_of_text_never_take_a_coloured_ink() {
    for inks in PANELS {
        for dither in Dither::ALL {
            let quantizer = Quantizer::new(Palette::from_inks(inks).unwrap()).dither(dither);
            for value in 0..=255 {
                let neutral = |color: &Color| [Color::BLACK, Color::WHITE].contains(color);
                assert!(
                    patch(&quantizer, gray(value)).iter().all(neutral),
                    "{value}"
                );
            }
        }
    }
}
