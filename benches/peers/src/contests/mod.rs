//! The contests. Each builds its entrants, checks what they draw, and then has them timed.

mod kernels;
mod nodes;
mod overdraw;
mod palette;
mod scenes;

use crate::Result;
use crate::kernel::{Kernel, KernelInput};
use crate::measurement::Measurement;
use crate::options::Options;
use crate::picture::Picture;
use crate::workload::Scenario;

/// The name of the contest in building and first drawing 100,000 nodes.
pub const NODES: &str = "nodes-100k";

/// Runs the contests that the options select.
pub fn run(options: &Options) -> Result<Vec<Measurement>> {
    let begins = |contest| {
        let selected = options.selects(contest);
        if selected {
            eprintln!("timing {contest}");
        }
        selected
    };
    let mut measurements = Vec::new();
    for scenario in Scenario::ALL {
        if begins(scenario.name()) {
            measurements.extend(scenes::run(scenario, options)?);
        }
    }
    if begins(NODES) {
        measurements.extend(nodes::run()?);
    }
    for kernel in Kernel::ALL {
        if !begins(kernel.name()) {
            continue;
        }
        let input = if kernel.needs_palette() {
            palette::input(kernel, options)
        } else {
            Ok(KernelInput::noise(kernel))
        };
        // The palette kernels need files and Python. Their absence should not cost the other rows.
        match input.and_then(|input| kernels::run(&input, options)) {
            Ok(results) => measurements.extend(results),
            Err(error) => eprintln!("warning: skipped {}: {error}", kernel.name()),
        }
    }
    if measurements.is_empty() {
        let scenes = Scenario::ALL.map(Scenario::name).join(", ");
        let kernels = Kernel::ALL.map(Kernel::name).join(", ");
        return Err(format!("nothing ran; the contests are {scenes}, {NODES}, {kernels}").into());
    }
    Ok(measurements)
}

/// Saves a contestant's picture, if the options ask for pictures.
fn save_picture(options: &Options, contest: &str, entrant: &str, picture: &Picture) -> Result<()> {
    let Some(folder) = &options.pictures else {
        return Ok(());
    };
    let entrant = entrant.to_lowercase().replace(',', "").replace(' ', "-");
    let path = folder.join(format!("{contest}.{entrant}.png"));
    std::fs::create_dir_all(folder)
        .map_err(Into::into)
        .and_then(|()| picture.save_png(&path))
        .map_err(|error| format!("{}: {error}", path.display()).into())
}
