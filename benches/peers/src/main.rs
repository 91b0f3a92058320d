//! Times repaint against LVGL, Slint, pixman and Pillow, and checks the ratios against targets.
//!
//! `entrants` lists who takes part, each behind a trait of `contestant`. The `contests` build them
//! and have `timing` interleave them. `report` then holds the measurements against `targets`.

mod contestant;
mod contests;
mod entrants;
mod heap;
mod kernel;
mod linear_search;
mod lvgl;
mod measurement;
mod options;
mod ours;
mod picture;
mod pillow;
mod pixman;
mod report;
#[cfg(feature = "slint")]
mod slint;
mod targets;
mod timing;

use std::io::Write;
use std::process::ExitCode;

use options::Options;
use repaint::bench::workload;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    let options = Options::parse(std::env::args().skip(1))?;
    let text = if options.help {
        options::USAGE.to_owned()
    } else if options.json {
        report::json(&contests::run(&options)?)
    } else {
        report::markdown(&contests::run(&options)?)
    };
    Ok(writeln!(std::io::stdout(), "{text}")?)
}
