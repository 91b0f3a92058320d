//! After any edits, on any output, an incremental frame equals a fresh one bit for bit.

use fastrand::Rng;
use repaint::prelude::*;
use repaint::transform::Chain;
use repaint::{
    Framebuffer, Orientation, SimdLevel, Stats, TargetError, Threads, Upscale, Viewport,
};

use crate::catalog::{all_kinds, color, pick, random_transformer};
use crate::random::Playground;
use crate::screen::{assert_disjoint, assert_same};

const PADDING: u8 = 0xa5;

/// `REPAINT_SEEDS=5000 cargo test` searches further.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("REPAINT_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    format: Format,
    orientation: Orientation,
    upscale: Upscale,
    /// The seed of a transformer.
    transformer: Option<u64>,
    /// With none, it renders in bands.
    buffers: usize,
    padding: usize,
    write_only: bool,
}

impl Settings {
    const PLAIN: Self = Self {
        format: Format::NATIVE,
        orientation: Orientation {
            rotation: Rotation::None,
            mirrored: false,
        },
        upscale: Upscale::Times(1),
        transformer: None,
        buffers: 1,
        padding: 0,
        write_only: false,
    };

    fn random(rng: &mut Rng, seed: u64) -> Self {
        let packed = [2, 3, 4].map(|bytes| Format::Packed {
            bytes,
            channels: [[0, 5], [5, 4], [bytes * 8 - 6, 6], [9, 1]],
        });
        let formats: Vec<Format> = Format::all().chain(packed).collect();
        let buffers = pick(rng, &[0, 1, 1, 1, 2, 3]);
        let upscales = [
            Upscale::Times(1),
            Upscale::Times(1),
            Upscale::Times(2),
            Upscale::Times(3),
            Upscale::Fit,
        ];
        Self {
            format: formats[seed as usize % formats.len()],
            orientation: Orientation {
                rotation: Rotation::from_degrees(rng.i32(0..4) * 90).unwrap(),
                mirrored: rng.bool(),
            },
            upscale: pick(rng, &upscales[..if buffers == 0 { 4 } else { 5 }]),
            transformer: rng.bool().then(|| rng.u64(..)),
            buffers,
            padding: pick(rng, &[0, 3, 64]),
            write_only: rng.u8(..) < 50,
        }
    }

    fn renderer(&self) -> Renderer {
        let mut chain = self.transformer.map_or(Chain::new(), |seed| {
            random_transformer(&mut Rng::with_seed(seed))
        });
        if let Some(most) = self.format.max_code() {
            let mut rng = Rng::with_seed(1);
            chain = chain.with(Palette::new((0..=most.min(15)).map(|_| color(&mut rng))).unwrap());
        }
        let mut renderer = Renderer::new();
        renderer.set_transformer(chain);
        renderer.set_orientation(self.orientation);
        renderer.set_upscale(self.upscale);
        renderer.set_threads(Threads::None);
        renderer
    }

    fn size(&self, renderer: &Renderer, scene: &Scene) -> [u32; 2] {
        if self.upscale == Upscale::Fit {
            [451, 233]
        } else {
            renderer.output_size(scene)
        }
    }

    fn full_render(&self, scene: &mut Scene) -> Framebuffer {
        let mut renderer = self.renderer();
        let mut framebuffer = Framebuffer::new(self.size(&renderer, scene), self.format).unwrap();
        renderer
            .render_into(scene, framebuffer.target(), BufferAge(0))
            .unwrap();
        framebuffer
    }
}

/// A host: its buffers, and a screen that gets only the reported sections.
struct Host {
    settings: Settings,
    renderer: Renderer,
    /// The oldest first, each with whether it has been rendered into.
    buffers: Vec<(Vec<u8>, bool)>,
    screen: Framebuffer,
    counts_idle_frames: bool,
}

impl Host {
    fn new(settings: Settings, counts_idle_frames: bool) -> Self {
        let screen = Framebuffer::new([1, 1], settings.format).unwrap();
        Self {
            settings,
            renderer: settings.renderer(),
            buffers: Vec::new(),
            screen,
            counts_idle_frames,
        }
    }

    fn check_frame(&mut self, scene: &mut Scene, expected: &Framebuffer, what: &str) -> Stats {
        let Settings {
            format,
            buffers,
            padding,
            write_only,
            ..
        } = self.settings;
        let size = self.settings.size(&self.renderer, scene);
        let (line, what) = (
            format.min_stride(size[0]),
            format!("{what}, {:?}", self.settings),
        );
        let stride = line + padding;
        if size != self.screen.size() {
            self.screen = Framebuffer::new(size, format).unwrap();
            self.buffers = vec![
                (
                    vec![PADDING; format.buffer_len(size) / line * stride],
                    false
                );
                buffers
            ];
        }
        if buffers == 0 {
            let send = |band: Viewport<'_>| {
                self.screen.target().copy_from(&band, band.area());
                Ok::<(), TargetError>(())
            };
            self.renderer.render_bands(scene, format, 11, send).unwrap();
        } else {
            let (bytes, used) = &mut self.buffers[0];
            let age = BufferAge(if std::mem::replace(used, true) {
                buffers as u32
            } else {
                0
            });
            let target = Target::with_stride(bytes, size, stride, format).unwrap();
            let sections = self
                .renderer
                .render_into(
                    scene,
                    if write_only {
                        target.write_only()
                    } else {
                        target
                    },
                    age,
                )
                .unwrap();

            let viewport = Viewport::new(bytes, size, stride, format).unwrap();
            assert_same(
                &viewport,
                &expected.viewport(),
                &format!("the buffer, {what}"),
            );
            assert!(
                bytes
                    .chunks(stride)
                    .all(|row| row[line..].iter().all(|&byte| byte == PADDING)),
                "padding, {what}"
            );
            sections
                .iter()
                .for_each(|section| self.screen.target().copy_from(&viewport, *section));
            if self.counts_idle_frames || !sections.is_empty() {
                self.buffers.rotate_left(1);
            }
        }
        assert_disjoint(self.renderer.sections(), Rect::from_size(size));
        assert_same(
            &self.screen.viewport(),
            &expected.viewport(),
            &format!("the sections alone, {what}"),
        );
        self.renderer.stats()
    }
}

#[test]
fn incremental_equals_full_after_random_edits() {
    let (mut copying_frames, mut partial_frames) = (0, 0);
    for seed in seeds(120) {
        let mut playground = Playground::new(seed, [243, 197], all_kinds());
        let mut host = Host::new(Settings::PLAIN, true);
        for frame in 0..25 {
            let expected = Settings::PLAIN.full_render(&mut playground.rebuild());
            let stats = host.check_frame(
                &mut playground.scene,
                &expected,
                &format!("seed {seed}, frame {frame}"),
            );
            copying_frames += u32::from(stats.copied > 0);
            partial_frames += u32::from((1..243 * 197 / 2).contains(&stats.reported));
            playground.edit();
        }
    }
    assert!(
        copying_frames > 20 && partial_frames > 400,
        "{copying_frames} and {partial_frames} frames test too little"
    );
}

#[test]
fn incremental_equals_full_on_every_kind_of_output() {
    let mut copying_frames = 0;
    for seed in seeds(111) {
        let mut playground = Playground::new(seed + 1_000_000, [243, 197], all_kinds());
        let mut host = Host::new(Settings::random(&mut playground.rng, seed), seed % 2 == 0);
        for frame in 0..14 {
            let expected = host.settings.full_render(&mut playground.rebuild());
            let stats = host.check_frame(
                &mut playground.scene,
                &expected,
                &format!("seed {seed}, frame {frame}"),
            );
            copying_frames += u32::from(stats.copied > 0);
            playground.edit();
            match playground.rng.u32(..60) {
                0 => playground
                    .scene
                    .resize([playground.rng.u32(1..260), playground.rng.u32(1..260)])
                    .unwrap(),
                1 if !host.settings.format.is_indexed() => {
                    host.settings.transformer = Some(frame);
                    host.renderer
                        .set_transformer(random_transformer(&mut Rng::with_seed(frame)));
                }
                _ => {}
            }
        }
    }
    assert!(copying_frames > 0);
}

#[test]
fn renderers_that_share_a_scene_agree_at_every_simd_level_and_pace() {
    for seed in seeds(25) {
        let mut playground = Playground::new(seed + 2_000_000, [243, 197], all_kinds());
        let settings = if seed % 2 == 0 {
            Settings::PLAIN
        } else {
            Settings::random(&mut playground.rng, seed * 5)
        };
        let mut hosts: Vec<Host> = SimdLevel::available()
            .iter()
            .map(|_| Host::new(settings, true))
            .collect();
        hosts
            .iter_mut()
            .zip(SimdLevel::available())
            .for_each(|(host, level)| host.renderer.set_simd_level(level));
        hosts.push(Host::new(settings, false));
        for frame in 0..10 {
            let expected = settings.full_render(&mut playground.rebuild());
            for (index, host) in hosts.iter_mut().enumerate() {
                if frame == 0 || playground.rng.bool() {
                    host.check_frame(
                        &mut playground.scene,
                        &expected,
                        &format!("seed {seed}, frame {frame}, host {index}"),
                    );
                }
            }
            playground.edit();
        }
    }
}

#[cfg(feature = "threads")]
#[test]
fn two_threads_equal_one() {
    let pool = std::sync::Arc::new(
        repaint::rayon::ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .unwrap(),
    );
    let mut shared_frames = 0;
    for seed in seeds(16) {
        let mut playground = Playground::new(seed + 3_000_000, [1100, 900], all_kinds());
        let settings = Settings {
            upscale: Upscale::Times(1),
            buffers: 1,
            ..Settings::random(&mut playground.rng, seed * 7 + 5)
        };
        let mut host = Host::new(settings, true);
        host.renderer.set_threads(Threads::Pool(pool.clone()));
        for frame in 0..3 {
            let root = playground.scene.root();
            playground.scene.edit(root).set_scale(4.0 + frame as f32);
            let expected = settings.full_render(&mut playground.rebuild());
            let stats = host.check_frame(
                &mut playground.scene,
                &expected,
                &format!("seed {seed}, frame {frame}"),
            );
            shared_frames += u32::from(stats.threads == 2);
            playground.edit();
        }
    }
    assert!(
        shared_frames >= 16,
        "only {shared_frames} frames used both threads"
    );
}
