//! `repaint bench`: incremental against full redraws, on the built-in scenes or the user's own.

mod chart;
mod heat;
mod report;

use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use repaint::Scene;
use repaint::bench::{Budget, Case, Driver, Run};
use repaint::options::OptionsError::Usage;
use repaint::options::RenderOptions;

use self::report::Report;
use super::script::{Cue, Script};
use super::{Result, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A scene file [default: the built-in scenes]
    scene: Option<PathBuf>,
    /// The scene's updates, a frame for each line
    #[arg(long, value_name = "FILE", requires = "scene")]
    updates: Option<PathBuf>,
    /// Only the built-in scenes whose name contains this; repeat it for more
    #[arg(long, value_name = "NAME", conflicts_with = "scene", long_help = names())]
    only: Vec<String>,
    /// Also time the scenes of unusual shapes
    #[arg(long, conflicts_with = "scene")]
    all: bool,
    /// The most time for each pass over a scene [default: 0.3; for updates, all of them]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<Duration>,
    /// Write the results as JSON, to FILE or in place of the table
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    json: Option<PathBuf>,
    /// Draw time against the share of the screen that changed, as a PNG
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Draw how often each pixel was reported, as a PNG; several scenes are drawn side by side
    #[arg(long, value_name = "FILE")]
    heat_map: Option<PathBuf>,
    #[command(flatten)]
    options: RenderOptions,
}

/// A scene to time. Each pass starts it afresh, so that all see the same frames.
enum Subject<'a> {
    BuiltIn(Case),
    File(&'a Path),
}

pub fn run(mut args: Args) -> Result {
    if args.options.full {
        return Err(Usage("bench always times both incremental and full redraws".into()).into());
    }
    if args.updates.as_deref() == Some(Path::new("-")) {
        return Err(
            Usage("bench reads the updates three times, so they must be a file".into()).into(),
        );
    }
    args.options.threads.get_or_insert(1);
    let subjects = args.subjects()?;
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {msg}")?;
    let progress = ProgressBar::new(subjects.len() as u64 * 3).with_style(style);
    let reports: Result<Vec<Report>> = subjects
        .iter()
        .map(|subject| args.measure(subject, &progress))
        .collect();
    progress.finish_and_clear();
    let reports = reports?;

    match args.json.as_deref() {
        Some(path) if path == "-" => terminal::print(report::json(&reports))?,
        path => {
            terminal::print(report::table(&reports))?;
            if let Some(path) = path {
                let written =
                    repaint::replace_file(path, (report::json(&reports) + "\n").as_bytes());
                written.map_err(|error| format!("{}: {error}", path.display()))?;
            }
        }
    }
    if let Some(path) = &args.chart {
        chart::draw(&reports)?.save_png(path)?;
    }
    if let Some(path) = &args.heat_map {
        heat::draw(&reports)?.save_png(path)?;
    }
    Ok(())
}

impl Args {
    fn subjects(&self) -> Result<Vec<Subject<'_>>> {
        if let Some(scene) = &self.scene {
            return Ok(vec![Subject::File(scene)]);
        }
        let is_named = |case: &Case| {
            self.only
                .iter()
                .any(|name| case.name.contains(name.as_str()))
        };
        let standard = Case::standard().filter(|case| self.only.is_empty() || is_named(case));
        let varied =
            Case::varied().filter(|case| (self.all && self.only.is_empty()) || is_named(case));
        let subjects: Vec<_> = standard.chain(varied).map(Subject::BuiltIn).collect();
        if subjects.is_empty() {
            return Err(Usage(format!("no built-in scene has such a name. {}", names())).into());
        }
        Ok(subjects)
    }

    fn measure(&self, subject: &Subject<'_>, progress: &ProgressBar) -> Result<Report> {
        let name = match subject {
            Subject::BuiltIn(case) => case.name.into(),
            Subject::File(path) => path.display().to_string(),
        };
        let usual = if self.updates.is_some() {
            Duration::MAX
        } else {
            Duration::from_millis(300)
        };
        let budget = Budget {
            frames: if self.updates.is_some() {
                usize::MAX
            } else {
                20_000
            },
            time: self.time.unwrap_or(usual),
        };
        let start = |pass: &str| {
            progress.set_message(format!("{name}: {pass}"));
            progress.inc(1);
            self.start(subject)
        };
        let incremental = start("incremental")?.time(false, budget)?;
        if incremental.0.is_empty() {
            return Err(format!("{name}: there are no updates to time").into());
        }
        let same_frames = Budget {
            frames: incremental.0.len(),
            ..budget
        };
        let full = start("full redraw")?.time(true, same_frames)?;
        let audit = start("counting pixels")?.audit(same_frames)?;
        Ok(Report {
            name,
            incremental,
            full,
            audit,
        })
    }

    fn start(&self, subject: &Subject<'_>) -> Result<Run> {
        let Run { frame, driver } = match subject {
            Subject::BuiltIn(case) => case.start(1),
            Subject::File(path) => {
                let (script, scene) = Script::open(path, self.updates.as_deref())?;
                Run::new(
                    scene,
                    Scripted {
                        script,
                        cue: None,
                        ends: self.updates.is_some(),
                        options: self.options.clone(),
                        frame: 0,
                    },
                )
            }
        };
        Ok(Run {
            frame: self.options.frame(frame.into_scene())?,
            driver,
        })
    }
}

/// Plays a scene file's updates; or, with none, lets its time pass.
struct Scripted {
    script: Script,
    cue: Option<Cue>,
    ends: bool,
    options: RenderOptions,
    frame: u64,
}

impl Driver for Scripted {
    fn prepare(&mut self) -> Result<bool> {
        self.cue = self.script.next_cue()?;
        self.frame += 1;
        Ok(self.cue.is_some() || !self.ends)
    }

    fn apply(&mut self, scene: &mut Scene) -> Result {
        if let Some(cue) = &self.cue {
            self.script.apply(scene, cue)?;
        }
        self.script
            .document
            .tick(scene, self.options.time_of(self.frame), &[]);
        Ok(())
    }
}

fn names() -> String {
    let names: Vec<_> = Case::standard()
        .chain(Case::varied())
        .map(|case| case.name)
        .collect();
    format!("The built-in scenes are {}", names.join(", "))
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("use a number of seconds, such as 0.5")
}
