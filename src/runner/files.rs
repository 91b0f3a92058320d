//! The flags for recordings and saved games, and the names of the files that keys make.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Result, usage};
use crate::game::Game;
use crate::replay::{Recording, Save};

/// How much of a game's or a level's name goes in a file's.
const MAX_NAME: usize = 48;

#[derive(Clone, Debug, clap::Args)]
#[command(next_help_heading = "Recordings and saved games")]
pub(super) struct FileOptions {
    /// Record the game to this file
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Play a recording to its end, and fail if the game diverges from it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["record", "load"])]
    pub replay: Option<PathBuf>,
    /// Write the run as an animated PNG, at --fps; implies --headless
    #[arg(long, value_name = "FILE", conflicts_with = "display", value_parser = animation_file)]
    pub export: Option<PathBuf>,
    /// Start from a saved game
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Save the game at exit
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Where the keys put quick saves and recordings
    #[arg(long, value_name = "DIR", default_value = ".")]
    pub save_folder: PathBuf,
}

impl FileOptions {
    /// Refuses flags by which one file would overwrite another kind, or whose file would turn out
    /// to have no folder only once the game is over.
    pub fn check(&self, screenshot: &Option<PathBuf>) -> Result {
        for (flag, path) in self.outputs(screenshot) {
            self.check_is_spared(flag, path, screenshot)?;
            let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
            if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
                let [path, folder] = [path, folder].map(Path::display);
                return Err(
                    format!("{path}: cannot be written: there is no folder {folder}").into(),
                );
            }
        }
        for (flag, path) in [("replay", &self.replay), ("load", &self.load)] {
            (path.iter()).try_for_each(|path| self.check_is_spared(flag, path, screenshot))?;
        }
        Ok(())
    }

    /// Refuses any other flag that would write to the file of this one.
    pub fn check_is_spared(&self, flag: &str, path: &Path, screenshot: &Option<PathBuf>) -> Result {
        let resolve = |path: &Path| {
            fs::canonicalize(path)
                .or_else(|_| std::path::absolute(path))
                .ok()
        };
        // A game may be saved where it was loaded from.
        let is_other = |other: &str| other != flag && (flag, other) != ("load", "save");
        let mut others = self
            .outputs(screenshot)
            .filter(|(other, _)| is_other(other));
        match others.find(|(_, other)| resolve(other) == resolve(path)) {
            Some((other, _)) => Err(usage(format!("--{flag} and --{other} name the same file"))),
            None => Ok(()),
        }
    }

    fn outputs<'a>(
        &'a self,
        screenshot: &'a Option<PathBuf>,
    ) -> impl Iterator<Item = (&'static str, &'a Path)> {
        let flags = [
            ("record", &self.record),
            ("export", &self.export),
            ("screenshot", screenshot),
            ("save", &self.save),
        ];
        (flags.into_iter()).filter_map(|(flag, path)| Some((flag, path.as_deref()?)))
    }

    /// The level of `--replay` or `--load`, unless that cannot be read.
    pub fn level(&self) -> Option<String> {
        // A pipe can be read only once.
        match (&self.replay, &self.load) {
            (Some(path), _) if path.is_file() => Some(Recording::open(path).ok()?.level().into()),
            (_, Some(path)) if path.is_file() => Some(Save::open(path).ok()?.level().into()),
            _ => None,
        }
    }

    pub fn quick_save(&self, game: &Game) -> PathBuf {
        self.save_folder.join(stem(game) + ".save")
    }

    /// The first numbered name that no file has.
    pub fn new_recording(&self, game: &Game) -> PathBuf {
        let mut names = (1u64..).map(|number| {
            self.save_folder
                .join(format!("{}.{number}.replay", stem(game)))
        });
        names
            .find(|path| !path.exists())
            .expect("some number is free")
    }

    pub fn make_folder(&self) -> Result {
        let made = fs::create_dir_all(&self.save_folder);
        Ok(made.map_err(|error| format!("{}: {error}", self.save_folder.display()))?)
    }
}

/// The game and its level, in characters that mean nothing to a file system.
fn stem(game: &Game) -> String {
    let names = [game.name(), game.level_name()]
        .into_iter()
        .filter(|name| !name.is_empty());
    let plain = |name: &str| -> String {
        // A level that is a path differs from others at its end.
        let end = name
            .chars()
            .skip(name.chars().count().saturating_sub(MAX_NAME));
        end.map(|character| {
            if character.is_alphanumeric() {
                character
            } else {
                '_'
            }
        })
        .collect()
    };
    names.map(plain).collect::<Vec<_>>().join("-")
}

fn animation_file(name: &str) -> std::result::Result<PathBuf, &'static str> {
    let is_png = [".png", ".apng"]
        .iter()
        .any(|ending| name.to_lowercase().ends_with(ending));
    is_png
        .then(|| name.into())
        .ok_or("the name must end in .png or .apng")
}
