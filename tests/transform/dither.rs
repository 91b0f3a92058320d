//! What holds for every quantizer and pattern.

use repaint::transform::{Dither, Quantizer};
use repaint::{Color, Palette, Transformer};

use crate::{corners, gray, mean_error, patch, quantizers, random_color, shown};

const PATTERNS: [Dither; 2] = [Dither::Ordered, Dither::BlueNoise];

#[test]
fn colours_that_it_has_are_never_dithered() {
    let widen = |level: u8, top: f64| (f64::from(level) * 255.0 / top).round() as u8;
    let color = |n| Color::rgb(widen(n / 2, 31.0), widen(n, 63.0), widen(31 - n / 2, 31.0));
    let rgb565: Vec<_> = (0..64).map(color).collect();
    for quantizer in quantizers() {
        for dither in Dither::ALL {
            let quantizer = quantizer.clone().dither(dither);
            for &color in quantizer.palette().map_or(&rgb565[..], Palette::colors) {
                let kept = patch(&quantizer, color).iter().all(|&got| got == color);
                assert!(kept, "{color} under {quantizer:?}");
            }
        }
    }
}

#[test]
fn rgb565_colours_widened_by_repeating_bits_are_not_dithered_either() {
    let quantizer = Quantizer::rgb565().dither(Dither::Ordered);
    for level in 0..64 {
        let color = Color::rgb(level >> 1 << 3 | level >> 3, level << 2 | level >> 4, 0);
        let kept = |got: &Color| (got.r >> 3, got.g >> 2) == (level >> 1, level);
        assert!(patch(&quantizer, color).iter().all(kept), "{color}");
    }
}

#[test]
fn every_result_is_a_colour_that_it_has() {
    let mut random = fastrand::Rng::with_seed(4);
    for plain in quantizers() {
        for dither in PATTERNS {
            let color = |_| random_color(&mut random).with_alpha(random.u8(100..));
            let mut row: Vec<_> = (0..2000).map(color).map(Color::to_pixel).collect();
            plain.clone().dither(dither).transform(&mut row, 0, 0);
            for color in row.into_iter().map(Color::from_pixel) {
                assert_eq!(shown(&plain, color), color, "{plain:?}");
            }
        }
    }
}

#[test]
fn a_dithered_area_averages_to_its_colour() {
    let mut random = fastrand::Rng::with_seed(5);
    let uneven = Palette::new([0, 20, 200, 255].map(gray)).unwrap();
    for dither in PATTERNS {
        let check = |quantizer: &Quantizer, color: Color, most: f64| {
            let error = mean_error(&patch(&quantizer.clone().dither(dither), color), color);
            assert!(
                error <= most,
                "{color} is off by {error} under {quantizer:?}"
            );
        };
        for levels in [Quantizer::mono(), Quantizer::gray2(), Quantizer::gray4()] {
            (0..=255).for_each(|value| check(&levels, gray(value), 1.0));
        }
        // A mix of 32 is within half a step of 8.
        let (uneven, corners) = (uneven.clone().into(), corners().into());
        (0..=255).for_each(|value| check(&uneven, gray(value), 4.0));
        for color in (0..200).map(|_| random_color(&mut random)) {
            check(&Quantizer::rgb565(), color, 1.0);
            check(&corners, color, 4.0);
        }
    }
}

#[test]
fn without_a_dither_levels_are_the_nearest() {
    for (quantizer, step) in [(Quantizer::mono(), 255.0), (Quantizer::gray4(), 17.0)] {
        for value in 0..=255 {
            let nearest = (f64::from(value) / step).round() * step;
            assert_eq!(shown(&quantizer, gray(value)), gray(nearest as u8));
        }
    }
}

#[test]
fn a_transparent_entry_takes_the_clear_pixels_and_no_others() {
    let quantizer = Quantizer::new(Palette::minecraft()).dither(Dither::Ordered);
    let alphas = |alpha| patch(&quantizer, gray(90).with_alpha(alpha));
    assert!(alphas(127).iter().all(|color| color.a == 0));
    assert!(mean_error(&alphas(128), gray(90)) < 2.0);
}

#[test]
fn blue_noise_has_no_clumps_and_no_short_period() {
    let quantizer = Quantizer::mono().dither(Dither::BlueNoise);
    let sparse = patch(&quantizer, gray(20));
    let lit = |x: usize, y: usize| sparse[y % 64 * 64 + x % 64] == Color::WHITE;
    let dots = || {
        (0..64 * 64)
            .map(|n| (n % 64, n / 64))
            .filter(|&(x, y)| lit(x, y))
    };
    assert_eq!(dots().count(), 20 * 16);
    // White noise would have about 100 touching pairs.
    let touch = |(x, y)| lit(x + 1, y) || lit(x, y + 1) || lit(x + 1, y + 1) || lit(x + 63, y + 1);
    assert_eq!(dots().filter(|&dot| touch(dot)).count(), 0);
    for period in 2..64 {
        let repeats = dots().filter(|&(x, y)| lit(x + period, y)).count();
        assert!(repeats < 80, "{repeats} dots repeat after {period}");
    }
}
