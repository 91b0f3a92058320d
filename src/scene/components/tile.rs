//! A cell of a tile map, and the sheet that it is drawn from.

use std::sync::{Arc, OnceLock};

use crate::geometry::Rect;
use crate::image::Picture;

/// One cell of a [`TileMap`](super::TileMap): nothing, or a tile of the sheet, perhaps mirrored or
/// turned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile(u32);

impl Tile {
    /// Shows nothing.
    pub const NONE: Self = Self(0);
    const FLIPS: [u32; 2] = [1 << 31, 1 << 30];
    const TRANSPOSED: u32 = 1 << 29;

    /// The tile at `index` of the sheet, counted row by row from 0.
    pub fn new(index: u32) -> Self {
        Self(index.min(Self::TRANSPOSED - 2) + 1)
    }

    /// Mirrored left to right, and top to bottom.
    #[must_use]
    pub fn flip(self, flip: [bool; 2]) -> Self {
        self.with(Self::FLIPS[0], flip[0])
            .with(Self::FLIPS[1], flip[1])
    }

    /// With its rows and columns swapped, before any [`flip`](Self::flip). Together with a flip from
    /// left to right, that is a quarter turn clockwise.
    #[must_use]
    pub fn transpose(self, transpose: bool) -> Self {
        self.with(Self::TRANSPOSED, transpose)
    }

    fn with(self, bit: u32, set: bool) -> Self {
        let set = set && self != Self::NONE;
        Self((self.0 & !bit) | (u32::from(set) * bit))
    }

    /// Its index in the sheet, unless it shows nothing.
    #[inline]
    pub fn index(self) -> Option<u32> {
        (self.0 & (Self::TRANSPOSED - 1)).checked_sub(1)
    }

    /// Whether it is mirrored left to right, and top to bottom.
    #[inline]
    pub fn flips(self) -> [bool; 2] {
        Self::FLIPS.map(|bit| self.0 & bit != 0)
    }

    /// Whether its rows and columns are swapped.
    #[inline]
    pub fn is_transposed(self) -> bool {
        self.0 & Self::TRANSPOSED != 0
    }
}

/// A picture of tiles. Transposed tiles come from a transposed copy, made when the first is drawn,
/// so that they are read row by row like any other.
#[derive(Clone, Debug)]
pub(crate) struct TileSheet {
    picture: Picture,
    transposed: Arc<OnceLock<Picture>>,
}

impl TileSheet {
    pub fn new(picture: &Picture) -> Self {
        Self {
            picture: picture.clone(),
            transposed: Arc::default(),
        }
    }

    #[inline]
    pub fn picture(&self) -> &Picture {
        &self.picture
    }

    pub fn picture_mut(&mut self) -> &mut Picture {
        &mut self.picture
    }

    /// Forgets what was made from the picture's old pixels.
    pub fn refresh(&mut self) {
        self.transposed = Arc::default();
    }

    /// The picture and region to draw for `tile`, which lies at `region`. Flips are left to do.
    #[inline]
    pub fn source(&self, region: Rect, tile: Tile) -> (&Picture, Rect) {
        if !tile.is_transposed() {
            return (&self.picture, region);
        }
        let swapped = Rect::from_edges(region.top, region.left, region.bottom, region.right);
        (self.transposed.get_or_init(|| self.transpose()), swapped)
    }

    fn transpose(&self) -> Picture {
        let [width, height] = self.picture.size();
        let pixels = self.picture.pixels();
        let column = |x| pixels[x..].iter().step_by(width as usize).copied();
        Picture::from_valid(
            [height, width],
            (0..width as usize).flat_map(column).collect(),
        )
    }
}

impl PartialEq for TileSheet {
    fn eq(&self, other: &Self) -> bool {
        self.picture == other.picture
    }
}
