//! A scene file with its file of updates, for the commands that run one from start to end.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use repaint::Scene;
use repaint::ui::file::{Document, FileError, Lines, Update};

use super::Result;

/// A document, and the updates that are still to be read.
pub struct Script {
    pub document: Document,
    file: PathBuf,
    lines: Lines<Reader>,
}

/// One line of a [`Script`], read and ready to apply.
pub struct Cue {
    line: usize,
    update: Update,
}

impl Script {
    /// Loads a scene file, and opens its `updates`; `-` is standard input.
    pub fn open(scene: &Path, updates: Option<&Path>) -> Result<(Self, Scene)> {
        let (mut document, scene) = Document::load(scene)?;
        // These updates are named on the command line, so they are as trusted as the scene.
        document.allow_any_folder();
        let (file, reader) = match updates {
            Some(path) => open_updates(path)?,
            None => (Path::new(""), Box::new(io::empty()) as Reader),
        };
        let script = Self {
            document,
            file: file.into(),
            lines: Lines::new(reader),
        };
        Ok((script, scene))
    }

    /// Reads the next line, if there is one, and loads its pictures.
    pub fn next_cue(&mut self) -> Result<Option<Cue>> {
        let line = self.lines.next().transpose();
        let Some(line) = line.map_err(|error| self.describe(error))? else {
            return Ok(None);
        };
        match self.document.parse_update(&line.text) {
            Ok(update) => Ok(Some(Cue {
                line: line.number,
                update,
            })),
            Err(error) => Err(self.describe(error.on_line(line.number)).into()),
        }
    }

    /// Makes the changes of one line.
    pub fn apply(&mut self, scene: &mut Scene, cue: &Cue) -> Result {
        let applied = self.document.apply(scene, &cue.update);
        Ok(applied.map_err(|error| self.describe(error.on_line(cue.line)))?)
    }

    fn describe(&self, error: FileError) -> FileError {
        error.in_file(&self.file)
    }
}

type Reader = Box<dyn Read + Send>;

/// Opens a file of updates, where `-` is standard input, and gives the name for its errors.
pub fn open_updates(path: &Path) -> Result<(&Path, Reader)> {
    if path == "-" {
        return Ok((Path::new("stdin"), Box::new(io::stdin())));
    }
    let file = File::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    Ok((path, Box::new(file)))
}
