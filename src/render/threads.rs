//! Sharing a large frame among threads.

#[cfg(feature = "threads")]
use std::sync::{Arc, Mutex, PoisonError};

use super::Target;
use super::worker::{Job, Worker};
use crate::geometry::Rect;

/// Which threads may help to paint a large frame. Small frames never wake one.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Threads {
    /// Those of rayon's current pool, if the `threads` feature is on.
    #[default]
    Auto,
    /// None: all is done on the calling thread.
    None,
    /// Those of this pool. The calling thread stands in for one of them.
    #[cfg(feature = "threads")]
    Pool(Arc<rayon::ThreadPool>),
}

#[derive(Default)]
pub(super) struct Crew {
    pub threads: Threads,
    pub own: Worker,
    #[cfg(feature = "threads")]
    others: Vec<Worker>,
    /// What a pixel has cost lately, in sixteenths of an opaque fill.
    #[cfg(feature = "threads")]
    density: Option<u64>,
}

impl Crew {
    /// Renders `areas`, and returns the pixels painted, the nodes visited and the threads used.
    pub fn render(&mut self, job: &Job<'_>, areas: &[Rect], mut target: Target<'_>) -> [u64; 3] {
        #[cfg(feature = "threads")]
        let helpers = self.helpers_for(areas, target.area);
        #[cfg(feature = "threads")]
        if helpers > 0 {
            return self.render_in_bands(job, areas, target, helpers);
        }
        self.own.render_all(job, areas, &mut target);
        let counts = self.own.take_counts();
        self.tally(counts, 1)
    }

    #[cfg_attr(not(feature = "threads"), allow(unused_variables))]
    fn tally(&mut self, [painted, visited, work]: [u64; 3], threads: usize) -> [u64; 3] {
        #[cfg(feature = "threads")]
        if painted >= FEWEST_PIXELS {
            self.density = Some(work * 16 / painted);
        }
        [painted, visited, threads as u64]
    }
}

/// A frame with fewer pixels is never shared.
#[cfg(feature = "threads")]
const FEWEST_PIXELS: u64 = 32 * 1024;
/// Waking a thread pays once it has this much to do, in pixels of an opaque fill.
#[cfg(feature = "threads")]
const WORK_PER_THREAD: u64 = 800_000;
/// Bands match the tiles of damage, so that they seldom cut a piece.
#[cfg(feature = "threads")]
const BAND_ROWS: i32 = 32;

#[cfg(feature = "threads")]
impl Crew {
    fn helpers_for(&self, areas: &[Rect], bounds: Rect) -> usize {
        let pixels: u64 = areas.iter().map(|area| area.area()).sum();
        if pixels < FEWEST_PIXELS {
            return 0;
        }
        let worthwhile = (pixels * self.density.unwrap_or(32) / 16 / WORK_PER_THREAD) as usize;
        // Asking rayon starts its threads, so it is asked last.
        let available = match &self.threads {
            _ if worthwhile < 2 => 1,
            Threads::None => 1,
            Threads::Auto => rayon::current_num_threads(),
            Threads::Pool(pool) => pool.current_num_threads(),
        };
        worthwhile
            .min(available)
            .min((bounds.height() / BAND_ROWS) as usize)
            .saturating_sub(1)
    }

    fn render_in_bands(
        &mut self,
        job: &Job<'_>,
        areas: &[Rect],
        target: Target<'_>,
        helpers: usize,
    ) -> [u64; 3] {
        if self.others.len() < helpers {
            self.others.resize_with(helpers, Worker::default);
        }
        // Several bands for each thread let them finish together.
        let rows = (target.area.height() / (5 * (helpers as i32 + 1)) / BAND_ROWS * BAND_ROWS)
            .clamp(BAND_ROWS, super::worker::PIECE_ROWS);
        let rest = Mutex::new(target);
        let work = &|worker: &mut Worker| loop {
            let Some(mut band) = rest
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take_band(rows)
            else {
                return;
            };
            worker.render_all(job, areas, &mut band);
        };
        let (own, others) = (&mut self.own, &mut self.others[..helpers]);
        match &self.threads {
            Threads::Pool(pool) => pool.in_place_scope(|scope| share(scope, own, others, work)),
            _ => rayon::in_place_scope(|scope| share(scope, own, others, work)),
        }
        let counts = self.others.iter_mut().map(Worker::take_counts);
        let counts = counts.fold(self.own.take_counts(), |sum, counts| {
            [0, 1, 2].map(|index| sum[index] + counts[index])
        });
        self.tally(counts, helpers + 1)
    }
}

/// The calling thread starts at once, and the others join in as they wake.
#[cfg(feature = "threads")]
fn share<'a>(
    scope: &rayon::Scope<'a>,
    own: &mut Worker,
    others: &'a mut [Worker],
    work: &'a (impl Fn(&mut Worker) + Sync),
) {
    for worker in others {
        scope.spawn(move |_| work(worker));
    }
    work(own);
}
