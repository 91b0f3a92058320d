//! Reading rendered pixels.

use std::fmt;

use super::{Format, TargetError, check_layout, locate};
use crate::color::{Color, Palette, Pixel};
use crate::geometry::Rect;
use crate::image::Picture;

/// Rendered bytes that stand for an [area](Self::area) of the output.
#[derive(Clone, Copy)]
pub struct Viewport<'a> {
    /// Each starts at the top left corner of `area`.
    planes: [&'a [u8]; 2],
    stride: usize,
    area: Rect,
    format: Format,
    palette: Option<&'a Palette>,
}

impl<'a> Viewport<'a> {
    /// Reads memory that is laid out as for [`Target::with_stride`](super::Target::with_stride).
    ///
    /// # Errors
    /// As for a target.
    pub fn new(
        bytes: &'a [u8],
        size: [u32; 2],
        stride: usize,
        format: Format,
    ) -> Result<Self, TargetError> {
        let planes = bytes
            .split_at(check_layout(bytes.len(), size, stride, format)?)
            .into();
        Ok(Self {
            planes,
            stride,
            area: Rect::from_size(size),
            format,
            palette: None,
        })
    }

    /// Says what the codes of an indexed format mean. Without it they are read as greys.
    #[must_use]
    pub fn with_palette(self, palette: Option<&'a Palette>) -> Self {
        Self { palette, ..self }
    }

    pub(crate) fn placed_at(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    /// The part of the output that it holds.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// `[width, height]`.
    pub fn size(&self) -> [u32; 2] {
        self.area.size()
    }

    /// How it holds its pixels.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The bytes from one line to the next.
    pub fn stride(&self) -> usize {
        self.stride
    }

    /// The part within `area`, grown to whole bytes.
    #[must_use]
    pub fn view(&self, area: Rect) -> Self {
        let area = area.intersection(self.area);
        if area.is_empty() {
            return Self {
                planes: [&[]; 2],
                area: Rect::EMPTY,
                ..*self
            };
        }
        let area = area
            .aligned(self.format.cell().size())
            .intersection(self.area);
        let (start, ..) = locate(
            self.format,
            self.stride,
            area.translated(-self.area.origin()),
        );
        Self {
            planes: self
                .planes
                .map(|plane| plane.get(start..).unwrap_or_default()),
            area,
            ..*self
        }
    }

    /// The first plane from its first byte to its last, with whatever lies between its lines.
    pub fn bytes(&self) -> &'a [u8] {
        let (_, length, count) = locate(self.format, self.stride, Rect::from_size(self.size()));
        &self.planes[0][..count.saturating_sub(1) * self.stride + length]
    }

    /// [`Self::bytes`] as `0xAARRGGBB` values, if the format is [`Format::NATIVE`].
    pub fn pixels(&self) -> Option<&'a [Pixel]> {
        bytemuck::try_cast_slice(self.bytes())
            .ok()
            .filter(|_| self.format == Format::NATIVE)
    }

    /// The bytes of each line from the top, with no padding; then those of any second plane.
    pub fn lines(&self) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let own = *self;
        (0..self.format.planes()).flat_map(move |plane| own.plane_lines(plane))
    }

    /// The bytes of each line of one plane.
    ///
    /// # Panics
    /// If the format has no such plane.
    pub fn plane_lines(&self, plane: usize) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        let (_, length, count) = locate(self.format, self.stride, Rect::from_size(self.size()));
        let (bytes, stride) = (self.planes[plane], self.stride);
        (0..count).map(move |line| &bytes[line * stride..][..length])
    }

    /// All of [`Self::lines`], joined.
    pub fn to_vec(&self) -> Vec<u8> {
        self.lines().collect::<Vec<_>>().concat()
    }

    /// The colour at `[x, y]` of the output, if that is within its area.
    pub fn color_at(&self, point: [i32; 2]) -> Option<Color> {
        self.area
            .contains_point(point)
            .then(|| self.decode(point[0] - self.area.left, point[1] - self.area.top))
    }

    /// Writes its own bytes with no padding if `path` ends in `.raw`, and otherwise a PNG.
    ///
    /// # Errors
    /// If the file cannot be written. An existing one is then left as it was.
    #[cfg(feature = "image-files")]
    pub fn save(&self, path: &std::path::Path) -> std::io::Result<()> {
        let bytes = match path.extension() {
            Some(ending) if ending.eq_ignore_ascii_case("raw") => self.to_vec(),
            _ => self.to_picture().to_png(),
        };
        crate::image::replace_file(path, &bytes)
    }

    /// What it shows, as a picture. An empty viewport gives one clear pixel.
    pub fn to_picture(&self) -> Picture {
        let [left, top] = self.area.origin().into();
        Picture::from_fn(self.size(), |x, y| {
            self.color_at([left + x as i32, top + y as i32])
                .unwrap_or_default()
        })
    }

    /// Calls `found` with boxes around every byte that is not the same in `other`, a viewport of
    /// the same area and format.
    pub(crate) fn differences(&self, other: &Self, mut found: impl FnMut(Rect)) {
        let cell = self.format.cell();
        let [width, height] = cell.size();
        let run = cell.bytes_before(32);
        for plane in 0..self.format.planes() {
            let lines = self
                .plane_lines(plane)
                .zip(other.plane_lines(plane))
                .zip(0..);
            for ((own, theirs), line) in lines.filter(|((own, theirs), _)| own != theirs) {
                for (index, (own, theirs)) in own.chunks(run).zip(theirs.chunks(run)).enumerate() {
                    let mut pairs = own.iter().zip(theirs);
                    let Some(first) = pairs.clone().position(|(a, b)| a != b) else {
                        continue;
                    };
                    let last = pairs.rposition(|(a, b)| a != b).unwrap_or(first);
                    let [first, last] =
                        [first, last].map(|byte| ((index * run + byte) / cell.bytes) as i32);
                    found(
                        Rect::new(
                            first * width,
                            line * height,
                            (last + 1 - first) * width,
                            height,
                        )
                        .translated(self.area.origin()),
                    );
                }
            }
        }
    }

    fn decode(&self, x: i32, y: i32) -> Color {
        let cell = self.format.cell();
        let start = (y >> cell.shifts[1]) as usize * self.stride
            + (x >> cell.shifts[0]) as usize * cell.bytes;
        let bytes = &self.planes[0][start..][..cell.bytes];
        let value = bytes
            .iter()
            .rev()
            .fold(0, |value, &byte| value << 8 | u32::from(byte));
        let field = |value: u32, low: u32, bits: u32| {
            value.checked_shr(low).unwrap_or(0) & ((1 << bits) - 1)
        };
        let widen =
            |value: u32, bits: u32| ((value * 255 + (1 << bits) / 2 - 1) / ((1 << bits) - 1)) as u8;
        let channel = |value: u32, low: u32, bits: u32| widen(field(value, low, bits), bits);
        let rgb565 = |value: u32| {
            Color::rgb(
                channel(value, 11, 5),
                channel(value, 5, 6),
                channel(value, 0, 5),
            )
        };
        let gray = |level: u8, inverted: bool| {
            Color::hex(u32::from(if inverted { !level } else { level }) * 0x01_0101)
        };
        let from_high = |bits: u32| 8 - bits - x as u32 * bits % 8;
        let code = |code: u32| {
            let entry = self.palette.and_then(|palette| {
                Some(
                    palette.colors()[palette
                        .codes()
                        .iter()
                        .position(|&own| u32::from(own) == code)?],
                )
            });
            entry.unwrap_or(gray(code as u8, false))
        };
        match self.format {
            Format::Rgb888 => Color::rgb(bytes[0], bytes[1], bytes[2]),
            Format::Bgr888 => Color::hex(value),
            Format::Rgb565Le => rgb565(value),
            Format::Rgb565Be => rgb565(value.swap_bytes() >> 16),
            Format::Packed { channels, .. } => {
                let [r, g, b, a] = channels
                    .map(|[low, bits]| (bits > 0).then(|| channel(value, low.into(), bits.into())));
                Color::from_pixel(u32::from_be_bytes([
                    a.unwrap_or(255),
                    r.unwrap_or(0),
                    g.unwrap_or(0),
                    b.unwrap_or(0),
                ]))
            }
            Format::Gray {
                bits,
                inverted,
                lsb_first,
            } => {
                let bits = u32::from(bits);
                gray(
                    channel(
                        value,
                        if lsb_first {
                            x as u32 * bits % 8
                        } else {
                            from_high(bits)
                        },
                        bits,
                    ),
                    inverted,
                )
            }
            Format::Indexed8 => code(value),
            Format::Indexed4 => code(field(value, from_high(4), 4)),
            Format::Indexed2 => code(field(value, from_high(2), 2)),
            Format::Tricolor { inverted }
                if (field(self.planes[1][start].into(), from_high(1), 1) == 1) != inverted[1] =>
            {
                Color::RED
            }
            Format::Tricolor { inverted } => gray(channel(value, from_high(1), 1), inverted[0]),
            Format::Pages { inverted } => gray(channel(value, y as u32 % 8, 1), inverted),
            format => {
                let (order, straight) = format.byte_order().expect("the rest have 32 bits");
                let pixel = bytes
                    .iter()
                    .zip(order)
                    .map(|(&byte, place)| u32::from(byte) << (place * 8))
                    .sum();
                if straight {
                    Color::hex(pixel).with_alpha((pixel >> 24) as u8)
                } else {
                    Color::from_pixel(pixel)
                }
            }
        }
    }
}

impl fmt::Debug for Viewport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewport")
            .field("area", &self.area)
            .field("format", &self.format)
            .finish_non_exhaustive()
    }
}
