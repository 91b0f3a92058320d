//! Pictures and masks: the pixels that components draw.

mod animation;
#[cfg(feature = "image-files")]
mod animation_file;
#[cfg(feature = "image-files")]
mod file;
mod mask;
mod picture;
mod reduce;

pub use animation::{Animation, AnimationFrame};
#[cfg(feature = "image-files")]
pub use file::replace_file;
pub use mask::Mask;
pub(crate) use picture::make_valid;
pub use picture::{Picture, PictureError};

use crate::geometry::Rect;

/// The text of an SVG or BDF file: UTF-8, unless a byte order mark says otherwise. Both keep what
/// matters in ASCII, so a comment in an older encoding does no harm.
#[cfg(feature = "svg")]
pub(crate) fn decode_text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    #[cfg(feature = "image-files")]
    return encoding_rs::UTF_8.decode(bytes).0;
    #[cfg(not(feature = "image-files"))]
    String::from_utf8_lossy(bytes)
}

/// A borrowed rectangle of pixels or of coverage values.
///
/// Those of pictures and masks hold at least one more value after the last, so that a bilinear
/// sample can always read its right-hand neighbour (with a weight of zero at the edge).
#[derive(Clone, Copy)]
pub(crate) struct Texels<'a, T> {
    pub values: &'a [T],
    pub stride: usize,
    pub size: [usize; 2],
}

impl<'a, T> Texels<'a, T> {
    /// The part within `area`, which must lie inside and not be empty.
    #[inline]
    pub fn part(&self, area: Rect) -> Self {
        Self {
            values: &self.values[area.top as usize * self.stride + area.left as usize..],
            stride: self.stride,
            size: [area.width() as usize, area.height() as usize],
        }
    }

    #[inline]
    pub fn row(&self, y: usize) -> &'a [T] {
        &self.values[y * self.stride..][..self.size[0]]
    }

    pub fn rows(&self) -> impl Iterator<Item = &'a [T]> {
        (0..self.size[1]).map(|y| self.row(y))
    }
}
