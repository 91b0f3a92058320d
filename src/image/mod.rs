//! Pictures and masks: the pixels that components draw.

mod animation;
#[cfg(feature = "image-files")]
mod animation_file;
mod art;
#[cfg(any(feature = "svg", feature = "text"))]
mod encoding;
#[cfg(feature = "image-files")]
mod file;
mod mask;
mod picture;
mod reduce;

pub use animation::{Animation, AnimationFrame};
#[cfg(any(feature = "svg", feature = "text"))]
pub(crate) use encoding::decode_text;
#[cfg(feature = "text")]
pub(crate) use encoding::legacy_character;
#[cfg(feature = "image-files")]
pub use file::replace_file;
pub use mask::Mask;
pub(crate) use picture::make_valid;
pub use picture::{Picture, PictureError};

use crate::geometry::Rect;

/// Runs another library on a file's data, and gives `None` if that panics. Decoders assert on some
/// damaged pictures and fonts, which must not bring the program down.
#[cfg(any(
    feature = "audio",
    feature = "image-files",
    feature = "svg",
    feature = "text"
))]
pub(crate) fn surviving<T>(read: impl FnOnce() -> T) -> Option<T> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(read)).ok()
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
