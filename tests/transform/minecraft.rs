//! Minecraft's palette against a plain search and against the published colours.

use repaint::{Color, Palette, Transformer};

/// In floating point, which is exact here: every term is a small multiple of 1/512.
fn linear_search(colors: &[Color], color: Color) -> usize {
    if color.a < 128 {
        return 0;
    }
    let distance = |other: Color| {
        let square = |a: u8, b: u8| (f64::from(a) - f64::from(b)).powi(2);
        let mean = (f64::from(color.r) + f64::from(other.r)) / 2.0;
        (2.0 + mean / 256.0) * square(color.r, other.r)
            + 4.0 * square(color.g, other.g)
            + (2.0 + (255.0 - mean) / 256.0) * square(color.b, other.b)
    };
    let mut best = (f64::INFINITY, 0);
    for (index, &other) in colors.iter().enumerate().skip(4) {
        if distance(other) < best.0 {
            best = (distance(other), index);
        }
    }
    best.1
}

#[test]
fn every_version_agrees_with_a_linear_search_cold_and_warm() {
    let mut random = fastrand::Rng::with_seed(3);
    for bases in [36, 52, 59, 62] {
        let palette = Palette::minecraft_with_bases(bases).unwrap();
        let colors = palette.colors();
        assert_eq!(colors.len(), bases * 4);
        let mut samples: Vec<_> = (0..20_000)
            .map(|_| crate::random_color(&mut random))
            .collect();
        // Greys fall halfway between entries, which tests the ties.
        samples.extend((0..=255).map(crate::gray));
        samples.extend((0..=255).map(|alpha| Color::RED.with_alpha(alpha)));
        samples.extend(colors);
        let expected: Vec<_> = samples.iter().map(|&c| linear_search(colors, c)).collect();
        for _ in 0..2 {
            let mut row: Vec<_> = samples.iter().map(|color| color.to_pixel()).collect();
            palette.transform(&mut row, 0, 0);
            for ((&color, pixel), &index) in samples.iter().zip(row).zip(&expected) {
                assert_eq!(pixel, colors[index].to_pixel(), "{color}");
                assert_eq!(usize::from(palette.nearest(color)), index, "{color}");
            }
        }
    }
}

#[test]
#[ignore = "needs REPAINT_SAMPLES"]
fn the_colours_are_the_published_bases_in_four_shades() {
    let folder = std::env::var("REPAINT_SAMPLES").expect("REPAINT_SAMPLES names a folder");
    let table = std::fs::read_to_string(format!("{folder}/minecraft-base-colors.txt")).unwrap();
    let mut expected = vec![Color::TRANSPARENT; 4];
    for line in table.lines().skip(1) {
        let base: Color = line.split_once(' ').unwrap().1.parse().unwrap();
        expected.extend([180, 220, 255, 135].map(|shade| {
            let shaded = |value: u8| (u32::from(value) * shade / 255) as u8;
            Color::rgb(shaded(base.r), shaded(base.g), shaded(base.b))
        }));
    }
    assert_eq!(Palette::minecraft().colors(), expected);
}
