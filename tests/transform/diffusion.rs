//! Error diffusion of single images.

use repaint::prelude::*;
use repaint::transform::{Diffused, Dither, Ink, Quantizer};

use crate::rendering::{Screen, gradient};
use crate::{corners, gray, mean_error, quantizers, random_color};

fn diffused_patch(quantizer: &Quantizer, color: Color) -> Vec<Color> {
    let dots = quantizer.diffuse(&Picture::from_fn([64, 64], |_, _| color));
    dots.pixels()
        .iter()
        .copied()
        .map(Color::from_pixel)
        .collect()
}

#[test]
fn an_area_averages_to_its_colour() {
    let mut random = fastrand::Rng::with_seed(6);
    let corners = corners().into();
    for value in (0..=255).step_by(5) {
        let color = random_color(&mut random);
        for (quantizer, color) in [
            (&Quantizer::mono(), gray(value)),
            (&Quantizer::gray4(), gray(value)),
            (&Quantizer::rgb565(), color),
            (&corners, color),
        ] {
            let error = mean_error(&diffused_patch(quantizer, color), color);
            assert!(error < 3.0, "{color} is off by {error} under {quantizer:?}");
        }
    }
}

#[test]
fn translucency_becomes_a_share_of_opaque_dots() {
    let dots = diffused_patch(&Quantizer::mono(), Color::WHITE.with_alpha(64));
    let count = |color| dots.iter().filter(|&&dot| dot == color).count();
    assert_eq!(count(Color::WHITE) + count(Color::TRANSPARENT), dots.len());
    assert!(count(Color::WHITE).abs_diff(dots.len() / 4) < 40);
}

#[test]
fn lines_in_the_palettes_colours_stay_whole() {
    let ruled = Picture::from_fn([40, 40], |x, _| gray([85, 120, 40][x as usize % 3]));
    let dots = Quantizer::gray2().diffuse(&ruled);
    for (x, y) in (0..40)
        .step_by(3)
        .flat_map(|x| (0..40).map(move |y| (x, y)))
    {
        assert_eq!(dots.color_at([x, y]), Some(gray(85)));
    }
}

#[test]
fn grays_beside_a_colour_beyond_the_inks_stay_gray() {
    let halves = |_, y| {
        if y < 20 {
            Color::hex(0x30e020)
        } else {
            gray(70)
        }
    };
    let inks = Quantizer::new(Palette::from_inks(Ink::ACEP7).unwrap());
    let dots = inks.diffuse(&Picture::from_fn([40, 40], halves));
    let neutral = [Color::BLACK, Color::WHITE].map(Color::to_pixel);
    assert!(
        dots.pixels()[20 * 40..]
            .iter()
            .all(|dot| neutral.contains(dot))
    );
}

#[test]
fn it_is_dithered_after_scaling_and_reaches_the_panel_unchanged() {
    let image = Image::new(&gradient([23, 17]))
        .fit(Fit::Cover)
        .flip([true, false]);
    let mut plain = Scene::new([60, 50], Color::BLACK);
    plain.add(plain.root(), image.clone().size([60, 50]));
    let scaled = Renderer::new().render_picture(&mut plain).unwrap();

    for quantizer in quantizers() {
        let expected = quantizer.diffuse(&scaled);
        for dither in Dither::ALL {
            let mut scene = Scene::new([96, 64], gray(100));
            let diffused = Diffused::new(image.clone(), quantizer.clone());
            let node = scene.add(scene.root(), diffused.size([60, 50]));
            let cover = scene.add(scene.root(), gray(30).with_alpha(99).size([9, 9]));
            let mut screen = Screen::new(quantizer.clone().dither(dither));
            screen.update(&mut scene);

            scene.edit(node).set_position([11, 5]);
            scene.edit(cover).set_position([80, 3]);
            let picture = screen.update(&mut scene);
            for (x, y) in (0..60).flat_map(|x| (0..50).map(move |y| (x, y))) {
                assert_eq!(picture.color_at([x + 11, y + 5]), expected.color_at([x, y]));
            }

            scene.edit(cover).set_position([30, 30]);
            screen.update(&mut scene);
            assert!(screen.renderer.stats().painted <= 2 * 9 * 9);
        }
    }
}

#[test]
fn a_new_size_image_or_palette_is_dithered_afresh() {
    let [first, second] =
        [[9, 9], [30, 4]].map(|size| Image::new(&gradient(size)).fit(Fit::Contain));
    let build = |image: &Image, colors: Quantizer, size: [u32; 2]| {
        let mut scene = Scene::new([96, 64], gray(100));
        let node = scene.add(
            scene.root(),
            Diffused::new(image.clone(), colors).size(size),
        );
        (scene, node)
    };
    let (mut scene, node) = build(&first, Quantizer::mono(), [20, 30]);
    let mut screen = Screen::new(repaint::transform::Identity);
    let mut check = |scene: &mut Scene, image: &Image, colors: Quantizer, size: [u32; 2]| {
        let fresh = Renderer::new().render_picture(&mut build(image, colors, size).0);
        assert!(screen.update(scene).pixels() == fresh.unwrap().pixels());
    };
    check(&mut scene, &first, Quantizer::mono(), [20, 30]);
    for size in [[0, 5], [1 << 20, 1 << 20], [90, 40]] {
        scene.edit(node).set_size(size);
        check(&mut scene, &first, Quantizer::mono(), size);
    }
    scene.edit(node).update(|own| own.set_image(second.clone()));
    check(&mut scene, &second, Quantizer::mono(), [90, 40]);
    scene.edit(node).update(|own| own.set_colors(corners()));
    check(&mut scene, &second, corners().into(), [90, 40]);
}
