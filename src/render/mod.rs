//! From a scene's changes to pixels in a target.
//!
//! The [`Renderer`] collects the changes, copies what has only scrolled, and cuts the rest into
//! pieces. A worker takes each piece through `gather`, `paint`, the transformer and `pack`.

mod coverage;
mod flat;
mod gather;
mod paint;
mod plan;
mod renderer;
mod target;
mod threads;
mod view;
mod worker;

use std::time::Duration;

pub use self::renderer::Renderer;
pub use self::target::{Format, Framebuffer, ParseFormatError, Target, TargetError, Viewport};
pub use self::threads::Threads;
pub use self::view::{Orientation, Rotation, Upscale};

/// The work that one frame took.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// How many sections it reported.
    pub sections: usize,
    /// The pixels of the scene that were painted, each counted once however many nodes show there.
    pub painted: u64,
    /// The pixels of the output that scrolled, and were copied instead.
    pub copied: u64,
    /// The pixels of the output within its sections.
    pub reported: u64,
    /// How often a node was looked at, to mark damage or to paint.
    pub nodes_visited: u64,
    /// Runs of text that went through the shaper.
    pub runs_shaped: u64,
    /// Glyphs that were not in the cache.
    pub glyphs_rasterised: u64,
    /// How many threads painted, the calling one included.
    pub threads: usize,
    /// How long it took, if the renderer is [timed](Renderer::set_timed).
    pub time: Option<Duration>,
}
