//! `repaint check`: loading a scene file, and its updates, only to see whether they are right.

use std::path::PathBuf;

use super::script::Script;
use super::{Result, terminal};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The scene file
    scene: PathBuf,
    /// Also check these JSON Lines, applied in order; - is standard input
    #[arg(long, value_name = "FILE")]
    updates: Option<PathBuf>,
}

pub fn run(args: Args) -> Result {
    let (mut script, mut scene) = Script::open(&args.scene, args.updates.as_deref())?;
    let ([width, height], nodes) = (scene.size(), scene.len());
    let (mut good, mut bad) = (0, 0);
    while let Some(cue) = script.next_cue().transpose() {
        match cue.and_then(|cue| script.apply(&mut scene, &cue)) {
            Ok(()) => good += 1,
            Err(error) => {
                log::error!("{error}");
                bad += 1;
            }
        }
    }
    if bad > 0 {
        return Err(format!("bad lines of updates: {bad} of {}", good + bad).into());
    }
    let name = args.scene.display();
    let updates = (args.updates.as_ref()).map_or(String::new(), |_| format!(", updates: {good}"));
    terminal::print(format!(
        "{name}: ok ({width}x{height}, nodes: {nodes}{updates})"
    ))
}
