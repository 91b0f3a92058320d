//! What a library implements in order to be timed.

use std::time::{Duration, Instant};

use crate::Result;
use crate::kernel::{Kernel, KernelInput};
use crate::picture::Picture;
use crate::workload::{Change, Scenario, Workload};

/// The part that an entrant plays in the targets. Of several in one role, the fastest counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Incremental, on one thread.
    Repaint,
    /// Painting every pixel of every frame, on one thread.
    RepaintFullRedraw,
    /// Incremental, on two threads.
    RepaintTwoThreads,
    /// LVGL, given the same tree as everyone else.
    Lvgl,
    /// LVGL, given a tree that was sorted into screen cells for it.
    LvglGrouped,
    Slint,
    Pixman,
    Pillow,
    LinearSearch,
}

/// A renderer that holds one scene.
pub trait SceneContestant {
    /// Makes one frame's changes and renders them. The first call has none, and draws the scene.
    fn frame(&mut self, changes: &[Change]);

    /// How many pixels the last frame reported as changed. Never timed.
    fn damaged_pixels(&self) -> u64;

    /// How many pixels the last frame painted, where that differs from what it reported.
    fn painted_pixels(&self) -> u64 {
        self.damaged_pixels()
    }

    /// A copy of the framebuffer.
    fn picture(&self) -> Picture;
}

/// A library that is set up to run one kernel.
pub trait KernelContestant {
    /// Runs the kernel once, over the whole destination.
    fn run(&mut self) -> Result<()>;

    /// Runs it and says how long that took. A contestant in another process times itself.
    fn timed_run(&mut self) -> Result<Duration> {
        let start = Instant::now();
        self.run()?;
        Ok(start.elapsed())
    }

    /// The size of its lookup tables and caches, if it can tell.
    fn cache_bytes(&self) -> Option<usize> {
        None
    }

    /// A copy of the destination.
    fn picture(&mut self) -> Result<Picture>;
}

/// One configuration of a renderer.
pub struct SceneEntrant {
    pub name: &'static str,
    pub role: Role,
    pub enters: fn(Scenario) -> bool,
    /// Builds the scene without drawing it.
    pub build: fn(&Workload) -> Box<dyn SceneContestant>,
}

/// One library's kernels.
pub struct KernelEntrant {
    pub name: &'static str,
    pub role: Role,
    pub enters: fn(Kernel) -> bool,
    /// Sets up with empty caches, which [`Kernel::PaletteCold`] relies on.
    pub build: fn(&KernelInput) -> Result<Box<dyn KernelContestant>>,
}
