//! The folder that `--frames` fills.

use std::fs;
use std::path::{Path, PathBuf};

use repaint::Viewport;
use repaint::ui::file::write_frame;
use tempfile::TempDir;

use super::Result;

/// Numbered pictures. Those that would replace a file wait aside until the run has succeeded.
pub struct FrameFolder {
    folder: PathBuf,
    aside: Option<TempDir>,
    count: u64,
}

impl FrameFolder {
    pub fn create(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
        Ok(Self {
            folder: folder.into(),
            aside: None,
            count: 0,
        })
    }

    fn next_name(&self) -> String {
        format!("{:05}.png", self.count)
    }

    pub fn write(&mut self, viewport: Viewport<'_>) -> Result {
        let name = self.next_name();
        let mut path = self.folder.join(&name);
        if path.exists() {
            let aside = match self.aside.take() {
                Some(aside) => aside,
                None => TempDir::new_in(&self.folder)?,
            };
            path = self.aside.insert(aside).path().join(&name);
        }
        self.count += 1;
        Ok(write_frame(viewport, path)?)
    }

    pub fn finish(self) -> Result {
        if let Some(aside) = &self.aside {
            for entry in fs::read_dir(aside)?.collect::<std::io::Result<Vec<_>>>()? {
                let path = self.folder.join(entry.file_name());
                let renamed = fs::rename(entry.path(), &path);
                renamed.map_err(|error| format!("{}: {error}", path.display()))?;
            }
        }
        let next = self.folder.join(self.next_name());
        if next.exists() {
            log::warn!("{} and later ones are from an earlier run", next.display());
        }
        Ok(())
    }
}
