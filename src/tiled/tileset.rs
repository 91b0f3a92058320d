//! Tilesets, and what is known of each tile.

use std::time::Duration;

use glam::{IVec2, UVec2, Vec2};

use super::{Object, Properties};
use crate::geometry::Rect;
use crate::image::Picture;
use crate::scene::TileSheet;

/// What the tiles of one tileset share.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tileset {
    /// Its name.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}

/// A tile that a map uses.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileKind {
    /// An index into [`Map::tilesets`](super::Map::tilesets).
    pub tileset: usize,
    /// Its number in that tileset, as Tiled shows it.
    pub id: u32,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The shapes drawn on it in Tiled's collision editor.
    pub collision: Vec<Object>,
    /// Its frames, if it is animated: an index into [`Map::tiles`](super::Map::tiles), and how long
    /// that shows. As in Tiled, it stops for good at a frame of no length.
    pub animation: Vec<(u32, Duration)>,
    pub(super) sheet: TileSheet,
    pub(super) region: Rect,
    pub(super) opaque: bool,
    /// How far from its cell it is drawn.
    pub(super) offset: IVec2,
    /// Whether it is drawn at the size of a cell, and not at its own.
    pub(super) fits_grid: bool,
    /// Whether it keeps its proportions when it is drawn at another size.
    pub(super) keeps_aspect: bool,
}

impl TileKind {
    /// The picture that it is cut from.
    pub fn picture(&self) -> &Picture {
        self.sheet.picture()
    }

    /// Where it lies in [`picture`](Self::picture).
    pub fn region(&self) -> Rect {
        self.region
    }

    pub(super) fn size(&self) -> Vec2 {
        UVec2::from(self.region.size()).as_vec2()
    }

    /// The index of the frame that shows at `time`, if it is animated.
    pub(super) fn frame_at(&self, time: Duration) -> Option<u32> {
        let mut lengths = self
            .animation
            .iter()
            .map(|&(_, length)| length.as_millis() as u64);
        let round = lengths.try_fold(0, |sum, length| (length > 0).then_some(sum + length));
        let time = time.as_millis() as u64;
        let mut rest = round.map_or(Some(time), |round| time.checked_rem(round))?;
        let shown = self.animation.iter().find(|(_, length)| {
            let length = length.as_millis() as u64;
            let is_shown = length == 0 || rest < length;
            rest = rest.saturating_sub(length);
            is_shown
        });
        shown.map(|&(index, _)| index)
    }
}
