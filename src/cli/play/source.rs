//! The scene file on show, and loading it or its pictures again when they are saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use repaint::Scene;
use repaint::ui::file::{Document, FileError};

use super::inbox::Inbox;
use super::watch::Watch;

pub struct Source {
    pub document: Document,
    pub watch: Option<Watch>,
    path: PathBuf,
    allowed: Vec<PathBuf>,
    /// The scene file as the watch names it: before a link to it is followed, and after.
    aliases: Vec<PathBuf>,
    /// How many pictures had been read when the watch last took in their folders.
    watched: Option<u64>,
    /// Why the last save could not be shown.
    broken: Option<FileError>,
}

/// What came of a save.
pub enum Reload {
    Scene(Box<Scene>, PathBuf),
    Picture(PathBuf),
    Failed(FileError),
}

impl Source {
    /// Updates may load files from the `allowed` folders, as well as from the scene's.
    pub fn load(path: &Path, allowed: &[PathBuf]) -> Result<(Self, Scene), FileError> {
        let (document, scene) = load(path, allowed)?;
        let source = Self {
            document,
            watch: None,
            path: path.into(),
            allowed: allowed.into(),
            aliases: aliases(path),
            watched: None,
            broken: None,
        };
        Ok((source, scene))
    }

    pub fn start_watching(&mut self, inbox: Arc<Inbox>) {
        let watch = Watch::new(inbox);
        self.watch = (watch.inspect_err(|error| log::warn!("saves go unnoticed: {error}"))).ok();
        self.follow_files();
    }

    /// Has the watch cover the pictures that updates have loaded.
    pub fn follow_files(&mut self) {
        let read = Some(self.document.pictures_read());
        if let Some(watch) = self.watch.as_mut().filter(|_| self.watched != read) {
            let files = (self.document.picture_files()).chain(self.document.font_files());
            watch.follow(files.chain(self.aliases.iter().map(PathBuf::as_path)));
            self.watched = read;
        }
    }

    /// Loads whatever has been saved and has settled. A new picture goes straight into `scene`.
    pub fn reload(&mut self, scene: &mut Scene, now: Duration) -> Vec<Reload> {
        let Some(mut saved) = self.watch.as_mut().and_then(|watch| watch.take_saved(now)) else {
            return Vec::new();
        };
        let whole = (self.aliases.iter().map(PathBuf::as_path))
            .chain(self.document.font_files())
            .any(|file| saved.contains(file));
        let mut reloads = Vec::new();
        // What a broken scene lacked may be the file that has just come.
        if whole || self.broken.is_some() {
            match load(&self.path, &self.allowed) {
                Ok((document, scene)) => {
                    (self.document, self.aliases) = (document, aliases(&self.path));
                    (self.watched, self.broken) = (None, None);
                    return vec![Reload::Scene(Box::new(scene), self.path.clone())];
                }
                Err(error) => {
                    let known = self.broken.replace(error.clone());
                    reloads
                        .extend((whole || known != self.broken).then_some(Reload::Failed(error)));
                }
            }
        }
        let pictures: Vec<_> = (self.document.picture_files())
            .filter_map(|file| saved.take(file))
            .collect();
        for path in pictures {
            let result = self.document.reload_picture(scene, &path);
            reloads.push(result.map_or_else(Reload::Failed, |()| Reload::Picture(path)));
        }
        reloads
    }
}

fn load(path: &Path, allowed: &[PathBuf]) -> Result<(Document, Scene), FileError> {
    let (mut document, scene) = Document::load(path)?;
    (allowed.iter()).try_for_each(|folder| document.allow_folder(folder))?;
    Ok((document, scene))
}

/// None for a pipe, which cannot be read again.
fn aliases(path: &Path) -> Vec<PathBuf> {
    let folder = path.with_file_name(".").canonicalize().ok();
    let own = folder.zip(path.file_name()).map(|(at, name)| at.join(name));
    let aliases = [own, path.canonicalize().ok()].into_iter().flatten();
    aliases.filter(|alias| alias.is_file()).collect()
}
