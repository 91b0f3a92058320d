//! `repaint render`: a frame for each line of updates, with no display.

use std::path::PathBuf;
use std::time::Instant;

use repaint::options::{RenderOptions, frame_file};
use repaint::ui::file::write_frame;

use super::frames::FrameFolder;
use super::script::Script;
use super::{Result, stats, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scene file
    scene: PathBuf,
    /// Write the last frame: .png, or .raw for the bytes of --format
    #[arg(long, short, value_name = "FILE", value_parser = frame_file)]
    out: Option<PathBuf>,
    /// Apply these JSON Lines, a frame for each; - is standard input
    #[arg(long, value_name = "FILE")]
    updates: Option<PathBuf>,
    /// Write every frame here, as 00000.png (before any update), 00001.png, ...
    #[arg(long, value_name = "DIR")]
    frames: Option<PathBuf>,
    /// Go on after the last update until the scene's time reaches this, for animations
    #[arg(long, default_value_t = 0.0, value_parser = seconds)]
    seconds: f64,
    /// Print a line of JSON for each frame: its sections, pixels painted and time
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    options: RenderOptions,
}

pub fn run(mut args: Args) -> Result {
    if let Some(out) = &args.out {
        args.options.format = args.options.format_for(out);
    }
    let (mut script, scene) = Script::open(&args.scene, args.updates.as_deref())?;
    let mut frame = args.options.frame(scene)?;
    let mut folder = args
        .frames
        .as_deref()
        .map(FrameFolder::create)
        .transpose()?;
    let mut cue = None;
    for index in 0.. {
        let start = Instant::now();
        if let Some(cue) = &cue {
            script.apply(frame.scene_mut(), cue)?;
        }
        let now = args.options.time_of(index);
        script.document.tick(frame.scene_mut(), now, &[]);
        args.options.render(&mut frame)?;
        let time = start.elapsed();
        if args.stats {
            let sections = frame.renderer().sections();
            terminal::print(stats::line(index, sections, frame.stats(), time))?;
        }
        if let Some(folder) = &mut folder {
            folder.write(frame.viewport())?;
        }
        cue = script.next_cue()?;
        if cue.is_none() && now.as_secs_f64() >= args.seconds {
            break;
        }
    }
    match &args.out {
        Some(out) => write_frame(frame.viewport(), out)?,
        None if args.stats || folder.is_some() => {}
        None => log::warn!("nothing was written: add --out FILE, --frames DIR or --stats"),
    }
    folder.map_or(Ok(()), FrameFolder::finish)
}

fn seconds(text: &str) -> std::result::Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|time| (0.0..=86_400.0).contains(time));
    seconds.ok_or("give a number of seconds from 0 to 86400")
}
