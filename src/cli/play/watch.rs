//! Noticing that files have been saved.
//!
//! Editors often save by replacing a file, so it is the folders that are watched.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::inbox::{Inbox, Message};

/// How long a save is given to finish.
const SETTLE: Duration = Duration::from_millis(60);

pub struct Watch {
    watcher: RecommendedWatcher,
    folders: BTreeSet<PathBuf>,
    saved: BTreeSet<PathBuf>,
    due: Option<Duration>,
}

impl Watch {
    pub fn new(inbox: Arc<Inbox>) -> notify::Result<Self> {
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let saves = event.into_iter().filter(|event| is_save(event.kind));
            for path in saves.flat_map(|event| event.paths) {
                inbox.send(Message::Saved(path));
            }
        })?;
        Ok(Self {
            watcher,
            folders: BTreeSet::new(),
            saved: BTreeSet::new(),
            due: None,
        })
    }

    /// Watches the folders of these files, and no others.
    pub fn follow<'a>(&mut self, files: impl Iterator<Item = &'a Path>) {
        let folders: BTreeSet<_> = files.filter_map(Path::parent).collect();
        let folders: BTreeSet<_> = folders.into_iter().map(PathBuf::from).collect();
        for folder in self.folders.difference(&folders) {
            // It fails only if the folder has gone, and the watch with it.
            let _ = self.watcher.unwatch(folder);
        }
        for folder in folders.difference(&self.folders) {
            if let Err(error) = self.watcher.watch(folder, RecursiveMode::NonRecursive) {
                log::warn!("saves in {} go unnoticed: {error}", folder.display());
            }
        }
        self.folders = folders;
    }

    pub fn note(&mut self, path: PathBuf, now: Duration) {
        self.saved.insert(path);
        self.due.get_or_insert(now + SETTLE);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.due
    }

    /// The files that were saved, once they have had time to settle.
    pub fn take_saved(&mut self, now: Duration) -> Option<BTreeSet<PathBuf>> {
        self.due.take_if(|due| *due <= now)?;
        Some(std::mem::take(&mut self.saved))
    }
}

fn is_save(kind: EventKind) -> bool {
    match kind {
        EventKind::Access(access) => access == AccessKind::Close(AccessMode::Write),
        EventKind::Modify(ModifyKind::Name(mode)) => mode != RenameMode::From,
        // Linux says when the writer has finished, so half a file is never read there.
        EventKind::Modify(_) => !cfg!(target_os = "linux"),
        EventKind::Create(_) => true,
        _ => false,
    }
}
