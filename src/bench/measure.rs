//! Timing a scene's frames, and counting what they do.

use std::time::{Duration, Instant};

use crate::prelude::*;
use crate::{Framebuffer, Stats, TargetError, Threads};

/// Whether a [`Driver`] has another frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// It has.
    Frame,
    /// It has run out.
    End,
}

/// Changes a scene from frame to frame. A closure on the scene is one that never ends.
pub trait Driver {
    /// Works out the next frame's changes. This is not timed.
    fn prepare(&mut self) -> Next {
        Next::Frame
    }

    /// Makes them. This is timed.
    fn apply(&mut self, scene: &mut Scene);
}

impl<F: FnMut(&mut Scene)> Driver for F {
    fn apply(&mut self, scene: &mut Scene) {
        self(scene);
    }
}

/// When to stop: at the first limit that is reached, and after at least one frame.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The most frames.
    pub frames: usize,
    /// The most time.
    pub time: Duration,
}

/// The time of each frame, in order: making its changes and rendering them.
#[derive(Clone, Debug, Default)]
pub struct Times(pub Vec<Duration>);

impl Times {
    /// The microseconds that `percent` of the frames do not exceed; zero if there are none.
    pub fn percentile(&self, percent: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_unstable();
        let rank = (sorted.len() * percent.min(100)).div_ceil(100).max(1);
        sorted
            .get(rank - 1)
            .map_or(0.0, |time| time.as_secs_f64() * 1e6)
    }
}

/// What a run's frames did. Finding out disturbs the caches, so it is kept apart from timing.
#[derive(Clone, Debug, Default)]
pub struct Audit {
    /// The output's width and height.
    pub size: [u32; 2],
    /// Each frame's work, and how many of its pixels really differ from the frame before.
    pub frames: Vec<(Stats, u64)>,
    /// For each pixel of the output, row by row: how many frames reported it.
    pub heat: Vec<u32>,
}

/// A scene that is ready to be timed. It starts on one thread, in [`Format::NATIVE`].
pub struct Run {
    /// What is rendered.
    pub scene: Scene,
    /// With what settings.
    pub renderer: Renderer,
    /// Into what.
    pub format: Format,
    driver: Box<dyn Driver>,
}

impl Run {
    /// Joins a scene to what changes it.
    pub fn new(scene: Scene, driver: impl Driver + 'static) -> Self {
        let mut renderer = Renderer::new();
        renderer.set_threads(Threads::None);
        Self {
            scene,
            renderer,
            format: Format::NATIVE,
            driver: Box::new(driver),
        }
    }

    /// Times frames after the first, each repainted whole if `full`.
    ///
    /// # Errors
    /// If the renderer cannot fill a target of the format.
    pub fn time(&mut self, full: bool, budget: Budget) -> Result<Times, TargetError> {
        let (mut framebuffer, mut times) = (self.first_frame()?, Times::default());
        let started = Instant::now();
        while self.goes_on(times.0.len(), started, budget) {
            let frame_started = Instant::now();
            if full {
                self.renderer.invalidate();
            }
            self.frame(&mut framebuffer)?;
            times.0.push(frame_started.elapsed());
        }
        Ok(times)
    }

    /// Plays frames after the first, and counts what they do.
    ///
    /// # Errors
    /// As for [`Self::time`].
    pub fn audit(&mut self, budget: Budget) -> Result<Audit, TargetError> {
        let mut framebuffer = self.first_frame()?;
        let size = framebuffer.size();
        let mut before = Framebuffer::new(size, self.format)?;
        before
            .target()
            .copy_from(&framebuffer.viewport(), Rect::from_size(size));
        let mut audit = Audit {
            size,
            frames: Vec::new(),
            heat: vec![0; size[0] as usize * size[1] as usize],
        };
        let started = Instant::now();
        while self.goes_on(audit.frames.len(), started, budget) {
            self.frame(&mut framebuffer)?;
            if framebuffer.size() != size {
                break;
            }
            let mut changed = 0;
            for &section in self.renderer.sections() {
                changed += count_changed(&before, &framebuffer, section);
                before.target().copy_from(&framebuffer.viewport(), section);
                for row in audit
                    .heat
                    .chunks_mut(size[0] as usize)
                    .take(section.bottom as usize)
                    .skip(section.top as usize)
                {
                    row[section.left as usize..section.right as usize]
                        .iter_mut()
                        .for_each(|heat| *heat += 1);
                }
            }
            audit.frames.push((self.renderer.stats(), changed));
        }
        Ok(audit)
    }

    fn goes_on(&mut self, frames: usize, started: Instant, budget: Budget) -> bool {
        (frames == 0 || (frames < budget.frames && started.elapsed() < budget.time))
            && self.driver.prepare() == Next::Frame
    }

    fn first_frame(&mut self) -> Result<Framebuffer, TargetError> {
        let mut framebuffer =
            Framebuffer::new(self.renderer.output_size(&self.scene), self.format)?;
        self.renderer.invalidate();
        self.renderer
            .render_into(&mut self.scene, framebuffer.target(), BufferAge(1))?;
        Ok(framebuffer)
    }

    #[inline]
    fn frame(&mut self, framebuffer: &mut Framebuffer) -> Result<(), TargetError> {
        self.driver.apply(&mut self.scene);
        let size = self.renderer.output_size(&self.scene);
        if size != framebuffer.size() {
            *framebuffer = Framebuffer::new(size, self.format)?;
        }
        self.renderer
            .render_into(&mut self.scene, framebuffer.target(), BufferAge(1))
            .map(drop)
    }
}

fn count_changed(before: &Framebuffer, after: &Framebuffer, area: Rect) -> u64 {
    let (before, after) = (before.viewport().view(area), after.viewport().view(area));
    if after.format().alignment() == [1, 1] {
        let bytes = after.format().min_stride(1);
        let pixels = before
            .lines()
            .zip(after.lines())
            .flat_map(|(old, new)| old.chunks(bytes).zip(new.chunks(bytes)));
        return pixels.filter(|(old, new)| old.iter().ne(*new)).count() as u64;
    }
    let points = (area.top..area.bottom).flat_map(|y| (area.left..area.right).map(move |x| [x, y]));
    points
        .filter(|&point| before.color_at(point) != after.color_at(point))
        .count() as u64
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run")
            .field("scene", &self.scene)
            .finish_non_exhaustive()
    }
}
