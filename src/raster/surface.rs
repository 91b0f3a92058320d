//! Borrowed rectangles of pixels to paint on.

use crate::color::Pixel;
use crate::geometry::Rect;
use crate::image::Texels;

/// Pixels that stand for `area` of the screen; the first is its top left corner.
pub(crate) struct Surface<'a> {
    pub pixels: &'a mut [Pixel],
    pub stride: usize,
    pub area: Rect,
}

impl<'a> Surface<'a> {
    /// A surface with no padding, in `buffer`. It holds whatever the buffer held.
    pub fn within(buffer: &'a mut Vec<Pixel>, area: Rect) -> Self {
        Self {
            pixels: grown(buffer, area.area() as usize),
            stride: area.width() as usize,
            area,
        }
    }

    /// The part within `area`, which must lie inside and not be empty.
    #[inline]
    pub fn part(&mut self, area: Rect) -> Surface<'_> {
        debug_assert!(self.area.contains(area) && !area.is_empty());
        let start = (area.top - self.area.top) as usize * self.stride
            + (area.left - self.area.left) as usize;
        Surface {
            pixels: &mut self.pixels[start..],
            stride: self.stride,
            area,
        }
    }

    /// Like [`Self::part`], for a kernel.
    #[inline]
    pub fn block(&mut self, area: Rect) -> Block<'_> {
        let Surface { pixels, stride, .. } = self.part(area);
        Block {
            pixels,
            stride,
            size: [
                (area.right - area.left) as usize,
                (area.bottom - area.top) as usize,
            ],
        }
    }

    /// All of it, to read from.
    #[inline]
    pub fn texels(&self) -> Texels<'_, Pixel> {
        Texels {
            values: self.pixels,
            stride: self.stride,
            size: self.area.size().map(|side| side as usize),
        }
    }

    /// The pixels of row `y` from `left` to `right`.
    #[inline]
    pub fn span(&mut self, y: i32, left: i32, right: i32) -> &mut [Pixel] {
        let start = (y - self.area.top) as usize * self.stride + (left - self.area.left) as usize;
        &mut self.pixels[start..][..(right - left) as usize]
    }

    /// All of row `y`.
    #[inline]
    pub fn row(&mut self, y: i32) -> &mut [Pixel] {
        self.span(y, self.area.left, self.area.right)
    }
}

/// Rows of pixels with no place on the screen.
pub(crate) struct Block<'a> {
    pub pixels: &'a mut [Pixel],
    pub stride: usize,
    pub size: [usize; 2],
}

impl<'a> Block<'a> {
    #[inline]
    pub fn from_row(pixels: &'a mut [Pixel]) -> Self {
        Self {
            stride: 0,
            size: [pixels.len(), 1],
            pixels,
        }
    }

    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &mut [Pixel] {
        &mut self.pixels[y * self.stride..][..self.size[0]]
    }
}

/// `length` pixels of `buffer` that start on a cache line. The buffer grows if it must.
#[inline]
pub(crate) fn grown(buffer: &mut Vec<Pixel>, length: usize) -> &mut [Pixel] {
    const LINE: usize = 16;
    if buffer.len() < length + LINE {
        *buffer = vec![0; length.max(1024) * 3 / 2 + LINE];
    }
    let start = buffer.as_ptr().align_offset(LINE * 4).min(LINE);
    &mut buffer[start..][..length]
}
