//! Times one kernel over one input.

use std::time::{Duration, Instant};

use super::save_picture;
use crate::contestant::{KernelContestant, KernelEntrant, Role};
use crate::entrants::KERNEL_ENTRANTS;
use crate::kernel::{Kernel, KernelInput};
use crate::measurement::{Measurement, Metric};
use crate::options::Options;
use crate::timing::{Trial, interleave};
use crate::{Result, linear_search};

pub fn run(input: &KernelInput, options: &Options) -> Result<Vec<Measurement>> {
    let contest = input.kernel.name();
    let entrants = KERNEL_ENTRANTS.iter();
    let mut runners = Vec::new();
    for entrant in entrants.filter(|entrant| (entrant.enters)(input.kernel)) {
        let mut contestant = (entrant.build)(input)?;
        contestant.run()?;
        // Taken now, since blending again and again would soon leave little to compare.
        save_picture(options, contest, entrant.name, &contestant.picture()?)?;
        runners.push(Runner {
            entrant,
            input,
            contestant,
        });
    }
    let timings = interleave(&mut runners)?;
    let mut measurements = Vec::new();
    for (mut runner, timing) in runners.into_iter().zip(timings) {
        let rate = input.source.pixels.len() as f64 / timing.median;
        let mut figures = vec![(Metric::MegapixelsPerSecond, rate)];
        if input.kernel.needs_palette() {
            let output = runner.contestant.picture()?;
            let distance = match runner.entrant.role {
                Role::Repaint => linear_search::redmean,
                _ => linear_search::euclidean,
            };
            let wrong =
                linear_search::wrong_pixels(&input.palette, &input.source, &output, distance);
            figures.push((Metric::WrongPixels, wrong as f64));
        }
        if let Some(bytes) = runner.contestant.cache_bytes() {
            figures.push((Metric::CacheBytes, bytes as f64));
        }
        measurements.push(Measurement {
            contest,
            entrant: runner.entrant.name,
            role: runner.entrant.role,
            timing,
            figures,
        });
    }
    Ok(measurements)
}

struct Runner<'a> {
    entrant: &'a KernelEntrant,
    input: &'a KernelInput,
    contestant: Box<dyn KernelContestant>,
}

impl Runner<'_> {
    /// Setting up counts too, or tables built in advance would be free.
    fn cold_run(&self) -> Result<Duration> {
        let start = Instant::now();
        let mut contestant = (self.entrant.build)(self.input)?;
        contestant.run()?;
        Ok(start.elapsed())
    }
}

impl Trial for Runner<'_> {
    fn sample(&mut self, repeats: usize) -> Result<Duration> {
        let times = (0..repeats).map(|_| match self.input.kernel {
            Kernel::PaletteCold => self.cold_run(),
            _ => self.contestant.timed_run(),
        });
        times.sum()
    }
}
