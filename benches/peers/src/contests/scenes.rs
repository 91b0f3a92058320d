//! Times the frames of a scene: making the changes and rendering them.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::{overdraw, save_picture};
use crate::contestant::SceneContestant;
use crate::entrants::SCENE_ENTRANTS;
use crate::measurement::{Figures, Measurement, Metric};
use crate::options::Options;
use crate::timing::{Trial, interleave};
use crate::workload::{Change, Scenario, Script};
use crate::{Result, heap};

/// Everyone plays this many frames untimed, so that counts and pictures are of the same frames.
const AUDITED_FRAMES: usize = 16;

pub fn run(scenario: Scenario, options: &Options) -> Result<Vec<Measurement>> {
    let workload = scenario.workload();
    let changed_pixels = overdraw::changed_pixels(&workload, AUDITED_FRAMES);
    let entrants = SCENE_ENTRANTS.iter();
    let mut audits = Vec::new();
    let mut players = Vec::new();
    for entrant in entrants.filter(|entrant| (entrant.enters)(scenario)) {
        let mut player = Player {
            contestant: (entrant.build)(&workload),
            script: workload.script(),
            frames: Vec::new(),
        };
        player.contestant.frame(&[]);
        audits.push((entrant, player.audit(changed_pixels)));
        let picture = player.contestant.picture();
        save_picture(options, scenario.name(), entrant.name, &picture)?;
        players.push(player);
    }
    let results = audits.into_iter().zip(interleave(&mut players)?);
    let measurements = results.map(|((entrant, figures), timing)| Measurement {
        contest: scenario.name(),
        entrant: entrant.name,
        role: entrant.role,
        timing,
        figures,
    });
    Ok(measurements.collect())
}

/// A contestant, at its own place in the script.
struct Player {
    contestant: Box<dyn SceneContestant>,
    script: Script,
    frames: Vec<Vec<Change>>,
}

impl Player {
    fn audit(&mut self, changed_pixels: u64) -> Figures {
        let (mut damaged, mut painted, mut allocations) = (0, 0, 0);
        let mut changes = Vec::new();
        for _ in 0..AUDITED_FRAMES {
            self.script.next_frame(&mut changes);
            let before = heap::rust_allocations();
            self.contestant.frame(&changes);
            allocations += heap::rust_allocations() - before;
            damaged += self.contestant.damaged_pixels();
            painted += self.contestant.painted_pixels();
        }
        let mean = |total: u64| total as f64 / AUDITED_FRAMES as f64;
        let mut figures = vec![
            (Metric::DamagedPixels, mean(damaged)),
            (Metric::RustAllocations, mean(allocations)),
        ];
        if changed_pixels > 0 {
            figures.push((Metric::Overdraw, painted as f64 / changed_pixels as f64));
        }
        figures
    }
}

impl Trial for Player {
    fn sample(&mut self, repeats: usize) -> Result<Duration> {
        self.frames.resize_with(repeats, Vec::new);
        for changes in &mut self.frames {
            self.script.next_frame(changes);
        }
        let start = Instant::now();
        for changes in &self.frames {
            self.contestant.frame(black_box(changes));
        }
        Ok(start.elapsed())
    }
}
