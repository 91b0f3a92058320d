//! Levels: what they hold, and reading them.

mod check;
mod element;
mod read;
#[cfg(feature = "tiled")]
mod tiled;
mod tiles;
mod values;

use std::path::{Path, PathBuf};

use glam::Vec2;
use serde::Serialize;

pub use self::element::{Element, Kind};
pub use self::tiles::Tiles;
pub use self::values::{Mode, Order, Sides, Turn};
use crate::color::Color;
use crate::game::Scenery;
use crate::json::{FileError, Json, read_text, shortened};

/// The newest `version` of the level format.
pub const LEVEL_VERSION: u32 = 1;

/// The largest level file, in bytes.
pub const MAX_LEVEL_BYTES: u64 = 8 << 20;

/// The most columns or rows in a level.
pub const MAX_LEVEL_SIDE: u32 = 8192;

/// The most tiles in a level.
pub const MAX_LEVEL_TILES: u32 = 1 << 20;

/// The most elements in a level, counting the blocks, ledges, spikes and coins of its terrain.
pub const MAX_ELEMENTS: usize = 20_000;

/// One level. Places and sizes are in tiles from its top left corner, and times in seconds.
///
/// ```
/// use repaint::platformer::Level;
///
/// let level = Level::parse(r#"{
///     "version": 1,
///     "terrain": ["@  o    ",
///                 "=== ^^ #"],
///     "elements": [{"type": "goal", "at": [7, 0]}]
/// }"#)?;
/// assert_eq!(level.terrain.size(), [8, 2]);
/// # Ok::<(), repaint::platformer::FileError>(())
/// ```
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Level {
    /// What players are told it is called.
    pub title: String,
    /// Which art it prefers: `cave` looks for `cave/terrain` before `terrain`.
    pub theme: String,
    /// The tile where heroes first stand.
    pub start: Vec2,
    /// The ground.
    pub terrain: Tiles,
    /// All else.
    pub elements: Vec<Element>,
    #[serde(skip)]
    pub(super) file: Option<PathBuf>,
    #[serde(skip)]
    pub(super) drawing: Option<Drawing>,
}

/// The picture of a level that came from a map. It is shown in place of the terrain.
#[derive(Clone, Debug)]
pub(super) struct Drawing {
    pub background: Option<Color>,
    pub layers: Vec<DrawnLayer>,
    /// What errors call each element.
    labels: Vec<String>,
}

#[derive(Clone, Debug)]
pub(super) struct DrawnLayer {
    pub scenery: Scenery,
    pub position: Vec2,
    pub scale: Vec2,
    pub parallax: Vec2,
    pub in_front: bool,
}

impl Level {
    /// Reads a level file: JSON, in UTF-8 or in UTF-16 with a byte order mark. With the feature
    /// `tiled`, one whose name ends in `.tmx` is read as a Tiled map.
    ///
    /// # Errors
    /// If it cannot be read, or is wrong. The error names the file, the element and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        let loaded = match path.extension() {
            #[cfg(feature = "tiled")]
            Some(ending) if ending.eq_ignore_ascii_case("tmx") => tiled::load(path),
            _ => read_text(path, MAX_LEVEL_BYTES).and_then(|text| Self::parse(&text)),
        };
        match loaded {
            Ok(level) => Ok(Self {
                file: Some(path.into()),
                ..level
            }),
            Err(error) if error.file.is_some() => Err(error),
            Err(error) => Err(error.in_file(path)),
        }
    }

    /// Like [`Self::load`], from the text of a file.
    ///
    /// # Errors
    /// If the text is wrong.
    pub fn parse(text: &str) -> Result<Self, FileError> {
        read::level(&Json::new(text))
    }

    pub(super) fn background(&self) -> Option<Color> {
        self.drawing.as_ref()?.background
    }

    /// An error about a key of one of its elements.
    pub(super) fn blame(&self, index: usize, key: &str, cause: String) -> FileError {
        let label = self
            .drawing
            .as_ref()
            .and_then(|drawing| drawing.labels.get(index));
        let label = label
            .cloned()
            .unwrap_or_else(|| format!("elements[{index}]"));
        let cause = match &self.elements[index].name {
            Some(name) => format!("{cause} (in {:?})", shortened(name)),
            None => cause,
        };
        within(&label, flaw(key, cause))
    }
}

/// An error about the value at `key_path`.
fn flaw(key_path: impl Into<String>, cause: impl std::fmt::Display) -> FileError {
    FileError {
        key_path: key_path.into(),
        ..FileError::new(cause)
    }
}

/// Makes an error about a key of an `element` into one about the level.
fn within(element: &str, error: FileError) -> FileError {
    let path = format!("{element}.{}", error.key_path);
    flaw(path.trim_end_matches('.'), error.cause)
}
