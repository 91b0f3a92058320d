//! Memory to render into, and to read back.

mod format;
mod framebuffer;
mod pack;
mod viewport;

use std::fmt;

pub use self::format::{Format, ParseFormatError};
pub use self::framebuffer::Framebuffer;
pub(super) use self::pack::pack;
pub use self::viewport::Viewport;
use crate::color::Pixel;
use crate::geometry::Rect;
use crate::image::Picture;
use crate::limits::{SizeError, check_size};
use crate::raster::{SimdLevel, Surface};
use crate::scene::Shift;

/// A target that cannot be rendered into. Nothing has been written, and no damage is lost.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TargetError {
    /// It is empty or too large.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// Its format has a number of bits or bytes that does not exist.
    #[error("{0} is not a usable format")]
    Format(Format),
    /// A line does not fit its stride.
    #[error("a stride of {stride} bytes is too small: one line takes {needed}")]
    Stride {
        /// What was given.
        stride: usize,
        /// The least that works.
        needed: usize,
    },
    /// The buffer ends before the last line does.
    #[error("a buffer of {length} bytes is too short: it needs {needed}")]
    TooShort {
        /// What was given.
        length: usize,
        /// The least that works.
        needed: usize,
    },
    /// It is not the size of the scene, once that is rotated and enlarged.
    #[error("the target is {}x{} but the output is {}x{}", target[0], target[1], output[0], output[1])]
    Mismatch {
        /// The target's size.
        target: [u32; 2],
        /// The size that it should have.
        output: [u32; 2],
    },
    /// An indexed format has no palette to take its codes from.
    #[error("{0} needs a palette as the last transformer")]
    NoPalette(Format),
    /// The palette has codes that the format cannot hold.
    #[error("the palette has the code {code}, which {format} cannot hold")]
    CodeTooLarge {
        /// The target's format.
        format: Format,
        /// The palette's highest code.
        code: u8,
    },
}

/// The caller's memory, checked and ready to render into. Padding is never touched.
///
/// ```
/// use repaint::{Format, Target};
///
/// let mut memory = vec![0; 1376 * 2 * 768];
/// let target = Target::with_stride(&mut memory, [1366, 768], 1376 * 2, Format::Rgb565Le)?;
/// # Ok::<(), repaint::TargetError>(())
/// ```
pub struct Target<'a> {
    /// Each starts at the top left corner of `area`. The second is empty for most formats.
    planes: [&'a mut [u8]; 2],
    stride: usize,
    pub(super) area: Rect,
    pub(super) format: Format,
    pub(super) readable: bool,
}

impl<'a> Target<'a> {
    /// A target whose lines follow one another with no padding.
    ///
    /// # Errors
    /// If the size is outside the limits, or the buffer is too short.
    pub fn new(bytes: &'a mut [u8], size: [u32; 2], format: Format) -> Result<Self, TargetError> {
        check_size(size)?;
        Self::with_stride(bytes, size, format.min_stride(size[0]), format)
    }

    /// A target whose lines start `stride` bytes apart. The last line needs no padding.
    ///
    /// # Errors
    /// If the size is outside the limits, the stride too small, or the buffer too short.
    #[inline]
    pub fn with_stride(
        bytes: &'a mut [u8],
        size: [u32; 2],
        stride: usize,
        format: Format,
    ) -> Result<Self, TargetError> {
        let plane = check_layout(bytes.len(), size, stride, format)?;
        let planes = bytes.split_at_mut(plane).into();
        Ok(Self {
            planes,
            stride,
            area: Rect::from_size(size),
            format,
            readable: true,
        })
    }

    /// A target of `0xAARRGGBB` values with no padding, as minifb and softbuffer have.
    ///
    /// # Errors
    /// If the size is outside the limits, or the buffer is too short.
    pub fn from_pixels(pixels: &'a mut [Pixel], size: [u32; 2]) -> Result<Self, TargetError> {
        Self::new(bytemuck::cast_slice_mut(pixels), size, Format::NATIVE)
    }

    /// Marks it as device memory, which is slow to read. Each pixel is then written once, finished.
    #[must_use]
    pub fn write_only(self) -> Self {
        Self {
            readable: false,
            ..self
        }
    }

    /// Converts a picture of the same size into it, with no scene: for a splash screen, say.
    ///
    /// # Errors
    /// If the sizes differ, or the format is indexed.
    pub fn write(&mut self, picture: &Picture) -> Result<(), TargetError> {
        let (target, output) = (self.area.size(), picture.size());
        if target != output {
            return Err(TargetError::Mismatch { target, output });
        }
        if self.format.is_indexed() {
            return Err(TargetError::NoPalette(self.format));
        }
        pack(
            SimdLevel::default().into(),
            picture.texels(),
            self,
            self.area,
        );
        Ok(())
    }

    /// Copies `area` from a viewport of the same size and format.
    ///
    /// # Panics
    /// If the formats differ.
    pub fn copy_from(&mut self, source: &Viewport<'_>, area: Rect) {
        assert_eq!(self.format, source.format(), "the formats must be the same");
        let source = source.view(area.intersection(self.area));
        for plane in 0..self.format.planes() {
            for (own, theirs) in self
                .lines(plane, source.area())
                .zip(source.plane_lines(plane))
            {
                own.copy_from_slice(theirs);
            }
        }
    }

    /// The same memory, standing for another part of the screen.
    pub(super) fn placed_at(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// Where the bytes of a cell-aligned `area` start, how many a line has, and how many lines.
    #[inline]
    fn locate(&self, area: Rect) -> (usize, usize, usize) {
        locate(
            self.format,
            self.stride,
            area.translated(-self.area.origin()),
        )
    }

    /// The bytes of each line of a cell-aligned `area`.
    #[inline]
    fn lines(&mut self, plane: usize, area: Rect) -> impl Iterator<Item = &mut [u8]> {
        let (start, length, count) = self.locate(area);
        let mut rest = &mut self.planes[plane][start..];
        let stride = self.stride;
        (0..count).map(move |_| {
            let step = stride.min(rest.len());
            let (line, after) = std::mem::take(&mut rest).split_at_mut(step);
            rest = after;
            &mut line[..length]
        })
    }

    /// The target as pixels to paint on, if it holds them as painting does.
    #[inline]
    pub(super) fn as_surface(&mut self) -> Option<Surface<'_>> {
        if self.format != Format::NATIVE || !self.readable || !self.stride.is_multiple_of(4) {
            return None;
        }
        let whole = self.planes[0].len() / 4 * 4;
        let pixels = bytemuck::try_cast_slice_mut(&mut self.planes[0][..whole]).ok()?;
        Some(Surface {
            pixels,
            stride: self.stride / 4,
            area: self.area,
        })
    }

    /// Takes off the first `rows`, a multiple of the cell's height, unless nothing is left.
    #[cfg(feature = "threads")]
    pub(super) fn take_band(&mut self, rows: i32) -> Option<Self> {
        let area = self.area.strips(rows).next()?;
        self.area.top = area.bottom;
        let length = self
            .format
            .cell()
            .lines_before(rows)
            .saturating_mul(self.stride);
        let planes = self.planes.each_mut().map(|plane| {
            plane
                .split_off_mut(..length.min(plane.len()))
                .unwrap_or_default()
        });
        Some(Self {
            planes,
            area,
            ..*self
        })
    }

    /// Whether a shift moves whole bytes.
    pub(super) fn can_shift(&self, shift: &Shift) -> bool {
        let cell = self.format.cell().size();
        let on_cells = |area: Rect| area.aligned(cell) == area;
        self.readable && on_cells(shift.area) && on_cells(shift.destination())
    }

    /// Makes a shift, as far as it lands in `parts`, and returns how many pixels that copied.
    /// `spans` is for its own use.
    pub(super) fn shift(
        &mut self,
        shift: &Shift,
        parts: impl Iterator<Item = Rect>,
        spans: &mut Vec<[i32; 2]>,
    ) -> u64 {
        let (cell, destination) = (self.format.cell(), shift.destination());
        let (to, _, count) = self.locate(destination);
        let (from, ..) = self.locate(destination.translated(-shift.by));
        spans.clear();
        spans.resize(count, [i32::MAX, 0]);
        for part in parts.filter(|part| part.intersects(destination)) {
            let part = part
                .intersection(destination)
                .aligned(cell.size())
                .translated(-destination.origin());
            for span in &mut spans[cell.lines_before(part.top)..cell.lines_before(part.bottom)] {
                *span = [span[0].min(part.left), span[1].max(part.right)];
            }
        }
        let mut copied = 0;
        for step in 0..count {
            // Each line is read before it is overwritten.
            let line = if to > from { count - 1 - step } else { step };
            let [left, right] = spans[line];
            if left < right {
                let [start, end] = [left, right].map(|x| line * self.stride + cell.bytes_before(x));
                for plane in &mut self.planes[..self.format.planes()] {
                    plane.copy_within(from + start..from + end, to + start);
                }
                copied += ((right - left) as u64) << cell.shifts[1];
            }
        }
        copied
    }
}

#[inline]
fn locate(format: Format, stride: usize, area: Rect) -> (usize, usize, usize) {
    let cell = format.cell();
    let (left, top) = (cell.bytes_before(area.left), cell.lines_before(area.top));
    (
        top * stride + left,
        cell.bytes_before(area.right) - left,
        cell.lines_before(area.bottom) - top,
    )
}

/// Checks that `length` bytes can hold this layout, and returns the length of the first plane.
#[inline]
fn check_layout(
    length: usize,
    size: [u32; 2],
    stride: usize,
    format: Format,
) -> Result<usize, TargetError> {
    check_size(size)?;
    if !format.is_valid() {
        return Err(TargetError::Format(format));
    }
    let (line, lines) = (
        format.min_stride(size[0]),
        format.cell().lines_before(size[1] as i32),
    );
    if stride < line {
        return Err(TargetError::Stride {
            stride,
            needed: line,
        });
    }
    let needed = stride
        .saturating_mul(lines * format.planes() - 1)
        .saturating_add(line);
    if length < needed {
        return Err(TargetError::TooShort { length, needed });
    }
    Ok(stride.saturating_mul(lines).min(length))
}

impl fmt::Debug for Target<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Target")
            .field("area", &self.area)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
