//! Timing a scene's frames, and counting what they do.

use std::time::{Duration, Instant};

use crate::prelude::*;
use crate::{Framebuffer, Stats, Threads, Viewport};

/// A result, with whatever error a [`Driver`] has.
pub type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Changes a scene from frame to frame. A closure on the scene is one that never ends.
pub trait Driver {
    /// Works out the next frame's changes, and tells whether there is one. This is not timed.
    ///
    /// # Errors
    /// Any, which ends the run.
    fn prepare(&mut self) -> Outcome<bool> {
        Ok(true)
    }

    /// Makes the changes. This is timed.
    ///
    /// # Errors
    /// Any, which ends the run.
    fn apply(&mut self, scene: &mut Scene) -> Outcome;
}

impl<F: FnMut(&mut Scene)> Driver for F {
    fn apply(&mut self, scene: &mut Scene) -> Outcome {
        self(scene);
        Ok(())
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

/// A scene that is ready to be timed.
pub struct Run {
    /// The scene, and how it is rendered.
    pub frame: Frame,
    /// What changes it.
    pub driver: Box<dyn Driver>,
}

impl Run {
    /// Joins a scene to what changes it, to be rendered on one thread.
    pub fn new(scene: Scene, driver: impl Driver + 'static) -> Self {
        Self {
            frame: Frame::new(scene).threads(Threads::None),
            driver: Box::new(driver),
        }
    }

    /// Times frames after the first, each repainted whole if `full`.
    ///
    /// # Errors
    /// If the driver fails, or the frame cannot be rendered.
    pub fn time(&mut self, full: bool, budget: Budget) -> Outcome<Times> {
        self.frame.render()?;
        let (started, mut times) = (Instant::now(), Times::default());
        while self.goes_on(times.0.len(), started, budget)? {
            if full {
                self.frame.renderer_mut().invalidate();
            }
            let frame_started = Instant::now();
            self.step()?;
            times.0.push(frame_started.elapsed());
        }
        Ok(times)
    }

    /// Plays frames after the first, and counts what they do. It stops if the size changes.
    ///
    /// # Errors
    /// As for [`Self::time`].
    pub fn audit(&mut self, budget: Budget) -> Outcome<Audit> {
        self.frame.render()?;
        let first = self.frame.viewport();
        let size = first.size();
        let mut before = Framebuffer::new(size, first.format())?;
        before.target().copy_from(&first, first.area());
        let mut audit = Audit {
            size,
            frames: Vec::new(),
            heat: vec![0; first.area().area() as usize],
        };
        let started = Instant::now();
        while self.goes_on(audit.frames.len(), started, budget)? {
            self.step()?;
            let (after, mut changed) = (self.frame.viewport(), 0);
            if after.size() != size {
                break;
            }
            for &section in self.frame.renderer().sections() {
                changed += count_changed(before.viewport().view(section), after.view(section));
                before.target().copy_from(&after, section);
                for y in section.top..section.bottom {
                    let start = y as usize * size[0] as usize + section.left as usize;
                    audit.heat[start..][..section.width() as usize]
                        .iter_mut()
                        .for_each(|heat| *heat += 1);
                }
            }
            audit.frames.push((self.frame.stats(), changed));
        }
        Ok(audit)
    }

    fn goes_on(&mut self, frames: usize, started: Instant, budget: Budget) -> Outcome<bool> {
        self.frame.clear_updated_sections();
        let has_room = frames == 0 || (frames < budget.frames && started.elapsed() < budget.time);
        Ok(has_room && self.driver.prepare()?)
    }

    #[inline]
    fn step(&mut self) -> Outcome<bool> {
        self.driver.apply(self.frame.scene_mut())?;
        Ok(self.frame.render()?)
    }
}

fn count_changed(before: Viewport<'_>, after: Viewport<'_>) -> u64 {
    if after.format().alignment() == [1, 1] {
        let bytes = after.format().min_stride(1);
        let pixels = before
            .lines()
            .zip(after.lines())
            .flat_map(|(old, new)| old.chunks(bytes).zip(new.chunks(bytes)));
        return pixels.filter(|(old, new)| old.iter().ne(*new)).count() as u64;
    }
    let [before, after] = [before, after.with_palette(None)].map(|viewport| viewport.to_picture());
    before
        .pixels()
        .iter()
        .zip(after.pixels())
        .filter(|(old, new)| old != new)
        .count() as u64
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run")
            .field("frame", &self.frame)
            .finish_non_exhaustive()
    }
}
