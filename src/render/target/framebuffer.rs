//! A target that owns its memory.

use std::fmt;

use super::{Format, Target, TargetError, Viewport, check_layout};
use crate::limits::check_size;

/// Lines that start on a cache line are quicker to fill.
const ALIGNMENT: usize = 64;

/// Memory for one frame, with no padding. It starts as zeros.
pub struct Framebuffer {
    memory: Box<[u8]>,
    bytes: std::ops::Range<usize>,
    size: [u32; 2],
    format: Format,
}

impl Framebuffer {
    /// Allocates it.
    ///
    /// # Errors
    /// If the size is outside the limits, or the format does not exist.
    pub fn new(size: [u32; 2], format: Format) -> Result<Self, TargetError> {
        check_size(size)?;
        let length = format.buffer_len(size);
        check_layout(length, size, format.min_stride(size[0]), format)?;
        let memory: Box<[u8]> = vec![0; length + ALIGNMENT].into();
        let start = memory.as_ptr().align_offset(ALIGNMENT).min(ALIGNMENT);
        Ok(Self {
            memory,
            bytes: start..start + length,
            size,
            format,
        })
    }

    /// `[width, height]`.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// How it holds its pixels.
    #[inline]
    pub fn format(&self) -> Format {
        self.format
    }

    /// All of its bytes.
    pub fn bytes(&self) -> &[u8] {
        &self.memory[self.bytes.clone()]
    }

    /// For rendering into it.
    #[inline]
    pub fn target(&mut self) -> Target<'_> {
        let stride = self.format.min_stride(self.size[0]);
        Target::with_stride(
            &mut self.memory[self.bytes.clone()],
            self.size,
            stride,
            self.format,
        )
        .expect("checked when made")
    }

    /// For reading it.
    pub fn viewport(&self) -> Viewport<'_> {
        Viewport::new(
            self.bytes(),
            self.size,
            self.format.min_stride(self.size[0]),
            self.format,
        )
        .expect("checked when made")
    }
}

impl fmt::Debug for Framebuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Framebuffer({}x{}, {})",
            self.size[0], self.size[1], self.format
        )
    }
}
