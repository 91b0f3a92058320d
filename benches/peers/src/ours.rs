//! repaint itself, through its public API.

use std::sync::Arc;

use repaint::bench::Stage;
use repaint::glam::{DAffine2, DVec2, UVec2};
use repaint::rayon::ThreadPoolBuilder;
use repaint::{
    BufferAge, Canvas, Color, Format, Framebuffer, Mask, Palette, Renderer, Sampling, Scene,
    Threads, Viewport,
};

use crate::contestant::{KernelContestant, SceneContestant};
use crate::kernel::{ALPHA, COLOR, Kernel, KernelInput, PAPER};
use crate::picture::{Picture, opaque};
use crate::workload::{Change, Workload};
use crate::{Result, heap};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Incremental,
    FullRedraw,
    TwoThreads,
}

pub struct Repaint {
    mode: Mode,
    scene: Scene,
    stage: Stage,
    renderer: Renderer,
    framebuffer: Framebuffer,
}

impl Repaint {
    pub fn new(workload: &Workload, mode: Mode) -> Self {
        let (scene, stage) = Stage::build(workload);
        let pool = || {
            ThreadPoolBuilder::new()
                .num_threads(2)
                .build()
                .expect("threads can be started")
        };
        let mut renderer = Renderer::new();
        renderer.set_threads(match mode {
            Mode::TwoThreads => Threads::Pool(Arc::new(pool())),
            _ => Threads::None,
        });
        let framebuffer =
            Framebuffer::new(scene.size(), Format::NATIVE).expect("a scene has a valid size");
        Self {
            mode,
            scene,
            stage,
            renderer,
            framebuffer,
        }
    }
}

impl SceneContestant for Repaint {
    fn frame(&mut self, changes: &[Change]) {
        self.stage.apply(&mut self.scene, changes);
        if self.mode == Mode::FullRedraw {
            self.renderer.invalidate();
        }
        let sections =
            self.renderer
                .render_into(&mut self.scene, self.framebuffer.target(), BufferAge(1));
        sections.expect("the target suits the scene");
    }

    fn damaged_pixels(&self) -> u64 {
        self.renderer.stats().reported
    }

    fn painted_pixels(&self) -> u64 {
        self.renderer.stats().painted
    }

    fn picture(&self) -> Picture {
        picture_of(self.framebuffer.viewport())
    }
}

fn picture_of(viewport: Viewport<'_>) -> Picture {
    Picture {
        size: viewport.size(),
        pixels: viewport.to_picture().pixels().to_vec(),
    }
}

pub struct Kernels {
    kernel: Kernel,
    source: repaint::Picture,
    mask: Mask,
    palette: Palette,
    palette_bytes: usize,
    destination: Vec<u32>,
    codes: Vec<u8>,
    narrow: Framebuffer,
}

impl Kernels {
    pub fn new(input: &KernelInput) -> Result<Self> {
        let Picture { size, ref pixels } = input.source;
        let before = heap::bytes_in_use();
        let palette = Palette::minecraft();
        Ok(Self {
            kernel: input.kernel,
            palette_bytes: heap::bytes_in_use() - before,
            palette,
            source: repaint::Picture::from_pixels(size, pixels.clone())?,
            mask: Mask::new(
                size,
                pixels.iter().map(|pixel| (pixel >> 24) as u8).collect(),
            ),
            destination: vec![opaque(PAPER); pixels.len()],
            codes: vec![0; pixels.len()],
            narrow: Framebuffer::new(size, Format::Rgb565Le)?,
        })
    }
}

impl KernelContestant for Kernels {
    fn run(&mut self) -> Result<()> {
        let (bounds, size) = (self.source.bounds(), self.source.size());
        if self.kernel == Kernel::To565 {
            return Ok(self.narrow.target().write(&self.source)?);
        }
        if self.kernel.needs_palette() {
            self.palette.encode(self.source.pixels(), &mut self.codes);
            return Ok(());
        }
        let centre = DAffine2::from_translation(UVec2::from(size).as_dvec2() / 2.0);
        let transform =
            self.kernel
                .angle_and_scale()
                .map_or(DAffine2::IDENTITY, |(angle, scale)| {
                    centre
                        * DAffine2::from_scale_angle_translation(
                            DVec2::splat(scale),
                            angle,
                            DVec2::ZERO,
                        )
                        * centre.inverse()
                });
        let color = Color::rgb(COLOR[0], COLOR[1], COLOR[2]);
        Canvas::draw_on(
            &mut self.destination,
            size[0],
            transform,
            |canvas| match self.kernel {
                Kernel::Fill => canvas.fill(bounds, color),
                Kernel::TranslucentFill => canvas.fill(bounds, color.with_alpha(ALPHA)),
                Kernel::GlyphMask => canvas.mask(&self.mask, bounds, color),
                _ => canvas.picture(&self.source, bounds, bounds, Sampling::default()),
            },
        );
        Ok(())
    }

    fn cache_bytes(&self) -> Option<usize> {
        self.kernel.needs_palette().then_some(self.palette_bytes)
    }

    fn picture(&mut self) -> Result<Picture> {
        Ok(match self.kernel {
            Kernel::To565 => picture_of(self.narrow.viewport()),
            kernel if kernel.needs_palette() => {
                let size = self.source.size();
                let codes = Viewport::new(&self.codes, size, size[0] as usize, Format::Indexed8)?;
                picture_of(codes.with_palette(Some(&self.palette)))
            }
            _ => Picture {
                size: self.source.size(),
                pixels: self.destination.clone(),
            },
        })
    }
}
