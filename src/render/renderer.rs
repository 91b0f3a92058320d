//! The renderer's settings, and its two ways of delivering a frame.

use std::fmt;
use std::time::Instant;

use glam::Vec2;

use super::plan::{Plan, Setup};
use super::threads::Crew;
use super::view::View;
use super::worker::Job;
use super::{
    Format, Framebuffer, Orientation, Stats, Target, TargetError, Threads, Upscale, Viewport,
};
use crate::color::Palette;
use crate::damage::BufferAge;
use crate::geometry::{Pair, Rect};
use crate::image::Picture;
use crate::limits::check_size;
use crate::raster::SimdLevel;
use crate::scene::{Scene, Viewer};
use crate::transform::Transformer;

/// Brings one output up to date with a scene, painting only what has changed.
///
/// It remembers what that output has been shown, so use one renderer for each. Several can share a
/// scene, and one can be given another scene at any time.
///
/// ```
/// use repaint::prelude::*;
///
/// let mut scene = Scene::new([320, 240], Color::BLACK);
/// let dot = scene.add(scene.root(), Color::RED.size([4, 4]));
/// let (mut renderer, mut pixels) = (Renderer::new(), vec![0u32; 320 * 240]);
/// renderer.render_into(&mut scene, Target::from_pixels(&mut pixels, [320, 240])?, BufferAge(0))?;
///
/// scene.edit(dot).move_by([2, 0]);
/// let target = Target::from_pixels(&mut pixels, [320, 240])?;
/// assert_eq!(renderer.render_into(&mut scene, target, BufferAge(1))?, [Rect::new(0, 0, 6, 4)]);
/// # Ok::<(), repaint::TargetError>(())
/// ```
#[derive(Default)]
pub struct Renderer {
    transformer: Option<Box<dyn Transformer>>,
    orientation: Orientation,
    upscale: Upscale,
    simd: SimdLevel,
    overlay: bool,
    timed: bool,
    /// Of the last frame.
    setup: Option<Setup>,
    /// Whether the next frame must repaint and report everything.
    invalid: bool,
    viewer: Viewer,
    plan: Plan,
    crew: Crew,
    band: Vec<u8>,
    stats: Stats,
}

impl Renderer {
    /// With no transformer, upright and unscaled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the transformer. The next frame repaints everything.
    pub fn set_transformer(&mut self, transformer: impl Transformer) {
        self.transformer = if transformer.is_identity() {
            None
        } else {
            Some(Box::new(transformer))
        };
        self.invalidate();
    }

    /// The palette of the transformer's results, if it has one.
    pub fn palette(&self) -> Option<&Palette> {
        self.transformer.as_ref()?.palette()
    }

    /// Sets how the scene is turned in the output.
    pub fn set_orientation(&mut self, orientation: impl Into<Orientation>) {
        self.orientation = orientation.into();
    }

    /// How the scene is turned in the output.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// Sets how the scene is enlarged in the output.
    pub fn set_upscale(&mut self, upscale: Upscale) {
        self.upscale = upscale;
    }

    /// Sets which threads may help.
    pub fn set_threads(&mut self, threads: Threads) {
        self.crew.threads = threads;
    }

    /// Sets the instruction set, for tests and benchmarks.
    pub fn set_simd_level(&mut self, level: SimdLevel) {
        self.simd = level;
    }

    /// Sets whether [`Stats::time`] is measured. Otherwise the renderer reads no clock.
    pub fn set_timed(&mut self, timed: bool) {
        self.timed = timed;
    }

    /// Sets whether what changed is tinted in the output, until the next change.
    pub fn set_overlay(&mut self, overlay: bool) {
        self.overlay = overlay;
    }

    /// Whether the overlay is on.
    pub fn has_overlay(&self) -> bool {
        self.overlay
    }

    /// Has the next frame repaint and report everything.
    pub fn invalidate(&mut self) {
        self.invalid = true;
    }

    /// The work that the last frame took.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// What the last frame reported.
    pub fn sections(&self) -> &[Rect] {
        &self.plan.sections
    }

    /// The size of a target for `scene`. With [`Upscale::Fit`], any other size will do too.
    #[inline]
    pub fn output_size(&self, scene: &Scene) -> [u32; 2] {
        let factor = match self.upscale {
            Upscale::Times(factor) => factor.max(1),
            Upscale::Fit => 1,
        };
        self.orientation
            .turn(scene.size())
            .map(|side| side.saturating_mul(factor))
    }

    /// Where a point of the last frame's output, such as a touch, is in the scene.
    pub fn to_scene(&self, point: impl Pair) -> Vec2 {
        let point = point.to_vec2();
        self.setup
            .map_or(point, |setup| setup.view.point_to_scene(point))
    }

    /// Brings a buffer of the given age up to date. Returns the sections that differ from the
    /// previous frame, in the target's coordinates: disjoint, and aligned to whole bytes.
    ///
    /// # Errors
    /// If the target has the wrong size, or is indexed and there is no palette that suits it.
    #[inline]
    pub fn render_into(
        &mut self,
        scene: &mut Scene,
        target: Target<'_>,
        age: BufferAge,
    ) -> Result<&[Rect], TargetError> {
        let setup = self.set_up(scene, target.area.size(), target.format)?;
        if age == BufferAge(1) && self.is_current(scene) {
            self.plan.sections.clear();
            self.stats = Stats {
                time: self.timed.then(Default::default),
                ..Stats::default()
            };
        } else {
            self.render(scene, setup, target, age);
        }
        Ok(&self.plan.sections)
    }

    /// Renders with no framebuffer: each changed section goes to `send` in bands of at most `rows`
    /// rows, whose bytes have no padding. The receiver must keep what it has been sent.
    ///
    /// # Errors
    /// As for [`Self::render_into`], or the first error from `send`. What had not been sent by then
    /// is sent by the next call.
    pub fn render_bands<E: From<TargetError>>(
        &mut self,
        scene: &mut Scene,
        format: Format,
        rows: u32,
        mut send: impl FnMut(Viewport<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let size = self.output_size(scene);
        check_size(size).map_err(TargetError::from)?;
        let rows = rows
            .clamp(1, size[1])
            .next_multiple_of(format.alignment()[1])
            .min(size[1]);
        self.band.resize(format.buffer_len([size[0], rows]), 0);
        Target::new(&mut self.band, [size[0], rows], format)?;
        let setup = self.set_up(scene, size, format)?;
        let started = self.begin(scene, setup, BufferAge(1), None);

        let job = job(scene, self.simd, setup, &self.transformer, &self.plan);
        let mut bands = self
            .plan
            .sections
            .iter()
            .flat_map(|section| section.strips(rows as i32));
        let result = bands.by_ref().try_for_each(|band| {
            let mut deliver = || {
                let mut target = Target::new(&mut self.band, band.size(), format)?
                    .write_only()
                    .placed_at(band);
                self.crew.own.render_all(&job, &[band], &mut target);
                let bytes = Viewport::new(
                    &self.band,
                    band.size(),
                    format.min_stride(band.size()[0]),
                    format,
                )?;
                send(
                    bytes
                        .placed_at(band)
                        .with_palette(job.transformer.and_then(Transformer::palette)),
                )
            };
            deliver().map_err(|error| (band, error))
        });
        let result = result.map_err(|(failed, error)| {
            for unsent in std::iter::once(failed).chain(bands) {
                scene.mark_dirty(setup.view.turned_to_scene(setup.view.to_turned(unsent)));
            }
            error
        });
        let [painted, visited, _] = self.crew.own.take_counts();
        self.finish(started, [painted, visited, 1]);
        result
    }

    /// Renders all of a scene into a new picture. The next frame repaints everything.
    ///
    /// # Errors
    /// If upscaling takes it past the limits.
    pub fn render_picture(&mut self, scene: &mut Scene) -> Result<Picture, TargetError> {
        let mut framebuffer = Framebuffer::new(self.output_size(scene), Format::NATIVE)?;
        self.invalidate();
        self.render_into(scene, framebuffer.target(), BufferAge(1))?;
        self.invalidate();
        let pixels = framebuffer
            .viewport()
            .pixels()
            .expect("a framebuffer is aligned")
            .to_vec();
        Ok(Picture::from_pixels(framebuffer.size(), pixels)
            .expect("a framebuffer has a valid size"))
    }

    /// Whether a frame would be the same as the last one, given the same target.
    #[inline]
    pub(crate) fn is_current(&self, scene: &Scene) -> bool {
        !self.invalid
            && (self.overlay || self.plan.highlights.is_empty())
            && scene.is_current(&self.viewer)
    }

    /// Checks that the transformer can fill a target of `format`.
    #[inline]
    pub(crate) fn check_palette(
        palette: Option<&Palette>,
        format: Format,
    ) -> Result<(), TargetError> {
        let Some(most) = format.max_code() else {
            return Ok(());
        };
        let codes = palette.ok_or(TargetError::NoPalette(format))?.codes();
        // This runs for every frame, and a byte holds any code.
        match (most < u8::MAX).then(|| codes.iter().max()).flatten() {
            Some(&code) if code > most => Err(TargetError::CodeTooLarge { format, code }),
            _ => Ok(()),
        }
    }

    #[inline]
    fn set_up(
        &mut self,
        scene: &Scene,
        size: [u32; 2],
        format: Format,
    ) -> Result<Setup, TargetError> {
        let setup = Setup {
            view: View::new(scene.size(), size, self.orientation, self.upscale)?,
            format,
        };
        if format.is_indexed() {
            Self::check_palette(self.palette(), format)?;
        }
        if self.setup != Some(setup) {
            self.setup = Some(setup);
            self.plan.reset(size);
            self.invalidate();
        }
        Ok(setup)
    }

    fn render(&mut self, scene: &mut Scene, setup: Setup, mut target: Target<'_>, age: BufferAge) {
        let moves_alike = self
            .transformer
            .as_ref()
            .is_none_or(|transformer| !transformer.depends_on_position());
        let started = self.begin(
            scene,
            setup,
            age,
            (age == BufferAge(1) && moves_alike).then_some(&target),
        );
        let copied = self.plan.shift(setup.view, &mut target);
        let counts = match self.plan.areas.is_empty() {
            true => [0; 3],
            false => self.crew.render(
                &job(scene, self.simd, setup, &self.transformer, &self.plan),
                &self.plan.areas,
                target,
            ),
        };
        self.finish(started, counts);
        self.stats.copied = copied;
    }

    fn begin(
        &mut self,
        scene: &mut Scene,
        setup: Setup,
        age: BufferAge,
        copy_target: Option<&Target<'_>>,
    ) -> Option<Instant> {
        let started = self.timed.then(Instant::now);
        // This stays set until the frame is finished, in case a component panics.
        let everything = std::mem::replace(&mut self.invalid, true);
        scene.collect(&mut self.viewer, everything, &mut self.plan.changes);
        if self.overlay || !self.plan.highlights.is_empty() {
            self.plan.highlight(self.overlay);
        }
        self.plan.make(setup, age, copy_target);
        started
    }

    fn finish(&mut self, started: Option<Instant>, [painted, visited, threads]: [u64; 3]) {
        let Plan {
            sections, changes, ..
        } = &self.plan;
        self.invalid = false;
        self.stats = Stats {
            sections: sections.len(),
            painted,
            copied: 0,
            reported: sections.iter().map(|section| section.area()).sum(),
            nodes_visited: visited + changes.nodes_visited,
            runs_shaped: changes.text_work[0],
            glyphs_rasterised: changes.text_work[1],
            threads: threads as usize,
            time: started.map(|started| started.elapsed()),
        };
    }
}

fn job<'a>(
    scene: &'a Scene,
    simd: SimdLevel,
    setup: Setup,
    transformer: &'a Option<Box<dyn Transformer>>,
    plan: &'a Plan,
) -> Job<'a> {
    Job {
        nodes: &scene.nodes,
        kernels: simd.into(),
        view: setup.view,
        transformer: transformer.as_deref(),
        highlights: &plan.highlights,
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer")
            .field("orientation", &self.orientation)
            .field("stats", &self.stats)
            .finish_non_exhaustive()
    }
}
