//! What 100,000 colour nodes cost: the time to build and first draw them, and their memory.

use std::time::{Duration, Instant};

use super::NODES;
use crate::contestant::{Role, SceneEntrant};
use crate::entrants::SCENE_ENTRANTS;
use crate::measurement::{Measurement, Metric};
use crate::timing::{Trial, interleave};
use crate::workload::Workload;
use crate::{Result, heap};

const COUNT: usize = 100_000;

pub fn run() -> Result<Vec<Measurement>> {
    let workload = Workload::rectangles(COUNT);
    // A first frame is drawn whole however a renderer is tuned, so one entrant stands for each.
    let mut builders: Vec<_> = [Role::Repaint, Role::Lvgl]
        .into_iter()
        .filter_map(|role| SCENE_ENTRANTS.iter().find(|entrant| entrant.role == role))
        .map(|entrant| Builder {
            entrant,
            workload: &workload,
            bytes: 0,
        })
        .collect();
    let timings = interleave(&mut builders)?;
    let measurements = builders.iter().zip(timings).map(|(builder, timing)| {
        // An empty scene holds the framebuffer and whatever else does not grow with the nodes.
        let (_, fixed_bytes) = build_and_draw(builder.entrant, &Workload::rectangles(0));
        let bytes_per_node = (builder.bytes - fixed_bytes) as f64 / COUNT as f64;
        Measurement {
            contest: NODES,
            entrant: builder.entrant.name,
            role: builder.entrant.role,
            timing,
            figures: vec![(Metric::BytesPerNode, bytes_per_node)],
        }
    });
    Ok(measurements.collect())
}

/// Returns the time taken, and the bytes held afterwards.
fn build_and_draw(entrant: &SceneEntrant, workload: &Workload) -> (Duration, usize) {
    let before = heap::bytes_in_use();
    let start = Instant::now();
    let mut contestant = (entrant.build)(workload);
    contestant.frame(&[]);
    (start.elapsed(), heap::bytes_in_use() - before)
}

struct Builder<'a> {
    entrant: &'a SceneEntrant,
    workload: &'a Workload,
    bytes: usize,
}

impl Trial for Builder<'_> {
    fn sample(&mut self, repeats: usize) -> Result<Duration> {
        let mut total = Duration::ZERO;
        for _ in 0..repeats {
            let (time, bytes) = build_and_draw(self.entrant, self.workload);
            total += time;
            self.bytes = bytes;
        }
        Ok(total)
    }
}
