//! What DRM and fbdev have in common: device memory that sections are copied to.

use std::io;
use std::os::fd::BorrowedFd;

use glam::IVec2;

use crate::geometry::Rect;
use crate::render::{Format, Target, Viewport};

/// A screen that is plugged in and ours. After any error it is dropped and opened afresh.
pub trait Output {
    fn size(&self) -> [u32; 2];

    fn format(&self) -> Format;

    fn show(&mut self, source: &Source<'_>, sections: &[Rect]) -> io::Result<()>;

    fn set_power(&mut self, on: bool) -> io::Result<()>;

    /// Fails if, after something was plugged or unplugged, this is no longer the screen it was.
    fn check(&mut self) -> io::Result<()>;

    /// While the last frame has yet to reach the screen: what to wait on before [`Self::finish`].
    fn in_flight(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    /// Notes whether the last frame has reached the screen, without blocking.
    fn finish(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The frame, with the mouse's arrow over it.
pub struct Source<'a> {
    pub viewport: Viewport<'a>,
    pub cursor: Option<IVec2>,
}

const ARROW: [&str; 16] = [
    "#",
    "##",
    "#.#",
    "#..#",
    "#...#",
    "#....#",
    "#.....#",
    "#......#",
    "#.......#",
    "#........#",
    "#.....#####",
    "#..#..#",
    "#.# #..#",
    "##  #..#",
    "     #..#",
    "      ##",
];

/// What the arrow covers when its tip is at `tip`.
pub fn cursor_area(tip: IVec2) -> Rect {
    Rect::new(tip.x, tip.y, 11, ARROW.len() as i32)
}

impl Source<'_> {
    /// Copies `sections` to device memory of the viewport's size and format.
    pub fn copy_to(&self, memory: &mut [u8], stride: usize, sections: &[Rect]) -> io::Result<()> {
        let (size, format) = (self.viewport.size(), self.viewport.format());
        let mut target =
            Target::with_stride(memory, size, stride, format).map_err(io::Error::other)?;
        for &section in sections {
            target.copy_from(&self.viewport, section);
        }
        let erased = |tip: &IVec2| {
            sections
                .iter()
                .any(|area| area.intersects(cursor_area(*tip)))
        };
        // Where pixels share a byte, drawing one would mean reading the device's memory.
        if let Some(tip) = self.cursor.filter(erased)
            && format.alignment() == [1, 1]
        {
            self.draw_arrow(memory, stride, tip);
        }
        Ok(())
    }

    fn draw_arrow(&self, memory: &mut [u8], stride: usize, tip: IVec2) {
        let format = self.viewport.format();
        let bytes = format.min_stride(1);
        let black = match format {
            Format::Packed {
                channels: [.., [low, bits]],
                ..
            } => ((1u32 << bits) - 1).unbounded_shl(low.into()),
            _ => 0xff00_0000,
        };
        for (row, y) in ARROW.iter().zip(tip.y..) {
            for (mark, x) in row.bytes().zip(tip.x..) {
                if mark != b' ' && self.viewport.area().contains_point([x, y]) {
                    let value = if mark == b'#' { black } else { u32::MAX };
                    let start = y as usize * stride + x as usize * bytes;
                    memory[start..][..bytes].copy_from_slice(&value.to_le_bytes()[..bytes]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn padding_is_untouched_even_by_an_arrow_in_the_corner() {
        let (size, line, stride) = ([1366, 8], 1366 * 2, 1376 * 2);
        let frame = vec![0x55; line * 8];
        let viewport = Viewport::new(&frame, size, line, Format::Rgb565Le).unwrap();
        let source = Source {
            viewport,
            cursor: Some(IVec2::new(1365, 7)),
        };
        let mut memory = vec![0xaa; stride * 8];
        source
            .copy_to(&mut memory, stride, &[viewport.area()])
            .unwrap();

        let mut expected = [vec![0x55; line], vec![0xaa; 20]].concat().repeat(8);
        expected[7 * stride + line - 2..][..2].fill(0);
        assert!(memory == expected);
    }
}
