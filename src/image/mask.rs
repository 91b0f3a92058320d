//! Coverage to draw a colour through.

use std::fmt;

use super::Texels;
use crate::geometry::Rect;

/// A rectangle of coverage values, 0 to 255: the shape of a glyph, an icon or a path.
#[derive(Clone, PartialEq, Eq)]
pub struct Mask {
    size: [u32; 2],
    coverage: Vec<u8>,
}

impl Mask {
    /// From one value for each pixel, row by row. Missing values are 0 and extra ones are dropped.
    pub fn new(size: [u32; 2], mut coverage: Vec<u8>) -> Self {
        let size = if size.contains(&0) {
            [0, 0]
        } else {
            crate::limits::clamp_size(size)
        };
        coverage.resize(size[0] as usize * size[1] as usize + 1, 0);
        Self { size, coverage }
    }

    /// `[width, height]`.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// The rectangle of this size at the origin.
    pub fn bounds(&self) -> Rect {
        Rect::from_size(self.size)
    }

    #[inline]
    pub(crate) fn texels(&self) -> Texels<'_, u8> {
        Texels {
            values: &self.coverage,
            stride: self.size[0] as usize,
            size: self.size.map(|side| side as usize),
        }
    }
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({}x{})", self.size[0], self.size[1])
    }
}
