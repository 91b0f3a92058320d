//! Reloading a script when its file is saved.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::store::Programs;
use super::{Script, ScriptError};
use crate::game::Simulation;

/// When a file was last written, and its length. A missing file has none.
type Stamp = Option<(SystemTime, u64)>;

/// Keeps a game's version of a script the same as its file.
///
/// ```no_run
/// use repaint::game::prelude::*;
/// use repaint::script::Watcher;
///
/// let mut watcher = Watcher::open("rules.js")?;
/// let mut sim = Game::new("mine", [320, 240]).plugin(watcher.script().clone()).start(0)?;
/// loop {
///     let mut inputs = Inputs::default();
///     match watcher.poll(&sim) {
///         Ok(script) => inputs.events.extend(script.map(Message::new)),
///         Err(error) => eprintln!("{error}"),
///     }
///     sim.step(&inputs)?;
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Watcher {
    path: PathBuf,
    script: Script,
    /// The file when it was last read, and when it was last looked at.
    stamps: [Stamp; 2],
    /// What the game had when `script` was last offered to it, unless the file is newer.
    offered_to: Option<Option<Script>>,
}

impl Watcher {
    /// Reads a script, and begins to watch it.
    ///
    /// # Errors
    /// As for [`Script::open`].
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, ScriptError> {
        let path = path.into();
        let stamps = [stamp_of(&path); 2];
        Ok(Self {
            script: Script::open(&path)?,
            path,
            stamps,
            offered_to: None,
        })
    }

    /// The last version of the file that could be read.
    pub fn script(&self) -> &Script {
        &self.script
    }

    /// The event for the next tick's inputs, if `sim` has another version than the file, as after
    /// an edit or after a saved game is loaded. Call it a few times a second. A file is read once
    /// it is the same for two calls, so that half of a save is not taken for the whole.
    ///
    /// # Errors
    /// Once for each version of the file that [`Script::open`] refuses.
    pub fn poll(&mut self, sim: &Simulation) -> Result<Option<Script>, ScriptError> {
        let stamp = stamp_of(&self.path);
        if std::mem::replace(&mut self.stamps[1], stamp) == stamp && self.stamps[0] != stamp {
            self.stamps[0] = stamp;
            self.script = Script::open(&self.path)?;
            self.offered_to = None;
        }
        let running = Programs::named(sim, self.script.name()).map(|own| own.script.clone());
        let differs = running.as_ref() != Some(&self.script);
        let refused = self.offered_to.replace(running.clone()) == Some(running);
        Ok((differs && !refused).then(|| self.script.clone()))
    }
}

fn stamp_of(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
