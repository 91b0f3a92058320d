//! Transformers in a renderer: partial updates, changes while running, and cost.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use repaint::Pixel;
use repaint::prelude::*;
use repaint::transform::{Chain, Dither, from_names};

/// Names that cover every transformer that needs no file.
#[rustfmt::skip]
pub const EVERY_NAME: [&str; 20] = [
    "identity", "grayscale", "invert", "brightness:0.7", "gamma:2.2", "night", "protanopia",
    "deuteranopia", "tritanopia", "mono", "gray2", "gray4", "rgb565", "minecraft",
    "minecraft-oklab:1.12", "epaper-red", "epaper-yellow", "epaper-red-yellow", "epaper-spectra6",
    "epaper-acep7",
];

/// Each name with each dither that suits it.
fn every_chain() -> impl Iterator<Item = (String, Chain)> {
    let pairs = EVERY_NAME
        .into_iter()
        .flat_map(|name| Dither::ALL.map(|dither| (name, dither)));
    pairs.filter_map(|(name, dither)| {
        Some((
            format!("{name} {dither}"),
            from_names(&[name], Some(dither)).ok()?,
        ))
    })
}

pub fn gradient(size: [u32; 2]) -> Picture {
    Picture::from_fn(size, |x, y| {
        let [across, down] = [x * 255 / size[0], y * 255 / size[1]].map(|value| value as u8);
        Color::rgb(across, down, 255 - across / 2 - down / 2)
    })
}

/// A display that is sent only the reported sections.
pub struct Screen {
    pub renderer: Renderer,
    transformer: Chain,
    buffer: Vec<Pixel>,
    shown: Vec<Pixel>,
}

impl Screen {
    pub fn new(transformer: impl Transformer) -> Self {
        let mut screen = Self {
            renderer: Renderer::new(),
            transformer: Chain::new(),
            buffer: Vec::new(),
            shown: Vec::new(),
        };
        screen.set_transformer(transformer);
        screen
    }

    fn set_transformer(&mut self, transformer: impl Transformer) {
        self.transformer = Chain::new().with(transformer);
        self.renderer.set_transformer(self.transformer.clone());
    }

    /// Renders a frame, and checks what is shown against a full render that is transformed pixel by
    /// pixel.
    pub fn update(&mut self, scene: &mut Scene) -> Picture {
        let size = scene.size();
        let width = size[0] as usize;
        self.buffer.resize(width * size[1] as usize, 0);
        self.shown.resize(self.buffer.len(), 0);
        let target = Target::from_pixels(&mut self.buffer, size).unwrap();
        for section in self
            .renderer
            .render_into(scene, target, BufferAge(1))
            .unwrap()
        {
            for y in section.top..section.bottom {
                let [left, right] =
                    [section.left, section.right].map(|x| y as usize * width + x as usize);
                self.shown[left..right].copy_from_slice(&self.buffer[left..right]);
            }
        }
        let mut expected = Renderer::new()
            .render_picture(scene)
            .unwrap()
            .pixels()
            .to_vec();
        for (index, pixel) in expected.chunks_mut(1).enumerate() {
            self.transformer
                .transform(pixel, (index % width) as i32, (index / width) as i32);
        }
        assert!(self.shown == expected, "a stale or wrong pixel");
        Picture::from_pixels(size, expected).unwrap()
    }
}

/// A scrolling gradient and a translucent patch, on a translucent background.
fn stage() -> (Scene, Id<Compound>, Id<Color>) {
    let mut scene = Scene::new([150, 80], Color::rgba(40, 90, 160, 170));
    let list = scene.add(scene.root(), Compound::new().at([3, 2]).size([131, 70]));
    scene.add(list, Image::new(&gradient([131, 200])));
    let patch = scene.add(scene.root(), Color::YELLOW.with_alpha(90).size([21, 9]));
    (scene, list, patch)
}

#[test]
fn repainting_or_scrolling_part_of_a_gradient_leaves_no_seam() {
    let mut random = fastrand::Rng::with_seed(7);
    for (name, chain) in every_chain() {
        println!("{name}");
        let (mut scene, list, patch) = stage();
        let mut screen = Screen::new(chain);
        let before = screen.update(&mut scene);
        scene.mark_dirty([61, 27, 13, 11]);
        assert!(screen.update(&mut scene).pixels() == before.pixels());
        assert_eq!(screen.renderer.stats().painted, 13 * 11);
        for _ in 0..3 {
            scene
                .edit(patch)
                .set_position([random.i32(-9..150), random.i32(-5..80)]);
            screen.update(&mut scene);
            scene.edit(list).set_scroll([0, random.i32(0..30)]);
            screen.update(&mut scene);
        }
    }
}

#[test]
fn changing_the_transformer_while_running_repaints_everything_once() {
    let (mut scene, _, patch) = stage();
    let mut screen = Screen::new(Chain::new());
    for (name, chain) in every_chain().chain([("back".into(), Chain::new())]) {
        println!("{name}");
        screen.set_transformer(chain);
        screen.update(&mut scene);
        scene.edit(patch).move_by([1, 0]);
        screen.update(&mut scene);
        assert_eq!(screen.renderer.stats().painted, 22 * 9);
    }
}

#[test]
fn a_transformer_sees_only_the_sections() {
    struct Counter(Arc<AtomicU64>);
    impl Transformer for Counter {
        fn transform(&self, row: &mut [Pixel], _x: i32, _y: i32) {
            self.0.fetch_add(row.len() as u64, Relaxed);
        }
    }
    let (mut scene, _, patch) = stage();
    let (seen, mut renderer) = (Arc::new(AtomicU64::new(0)), Renderer::new());
    renderer.set_transformer(Counter(seen.clone()));
    let mut buffer = vec![0; 150 * 80];
    for expected in [150 * 80, 23 * 9] {
        let target = Target::from_pixels(&mut buffer, scene.size()).unwrap();
        renderer
            .render_into(&mut scene, target, BufferAge(1))
            .unwrap();
        assert_eq!(seen.swap(0, Relaxed), expected);
        scene.edit(patch).move_by([2, 0]);
    }
}

/// The hash only records what the other tests have checked, so that platforms can be compared.
#[test]
fn every_platform_gives_the_same_bits() {
    let picture = gradient([131, 70]);
    let mut pixels = Vec::new();
    for (_, chain) in every_chain() {
        for (row, y) in picture.pixels().to_vec().chunks_mut(131).zip(0..) {
            chain.transform(row, 0, y);
            pixels.extend_from_slice(row);
        }
    }
    for quantizer in crate::quantizers() {
        pixels.extend_from_slice(quantizer.diffuse(&picture).pixels());
    }
    let mix = |hash: u64, pixel: Pixel| {
        (hash.rotate_left(5) ^ u64::from(pixel)).wrapping_mul(0x100_0000_01b3)
    };
    assert_eq!(pixels.into_iter().fold(0, mix), 8370639146656560511);
}
