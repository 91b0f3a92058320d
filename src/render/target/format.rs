//! The ways in which a target can hold pixels.

use std::fmt;
use std::str::FromStr;

/// How a target's bytes hold its pixels. Channels are named in the order of their bytes in memory.
///
/// A format with no alpha shows translucent pixels over black. Colour channels are cut to their
/// top bits and grey is rounded; dither with a transformer for smoother results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Blue, green, red, alpha; premultiplied. This is [`Pixel`](crate::Pixel), and also what
    /// minifb, softbuffer and DRM's XRGB8888 take. It needs no conversion.
    Bgra8888Premultiplied,
    /// Red, green, blue, alpha; premultiplied.
    Rgba8888Premultiplied,
    /// Alpha, red, green, blue; premultiplied.
    Argb8888Premultiplied,
    /// Alpha, blue, green, red; premultiplied.
    Abgr8888Premultiplied,
    /// Blue, green, red, straight alpha.
    Bgra8888,
    /// Red, green, blue, straight alpha.
    Rgba8888,
    /// Straight alpha, red, green, blue.
    Argb8888,
    /// Straight alpha, blue, green, red.
    Abgr8888,
    /// Red, green, blue.
    Rgb888,
    /// Blue, green, red.
    Bgr888,
    /// 16 bits with red at the top, low byte first.
    Rgb565Le,
    /// 16 bits with red at the top, high byte first, as SPI panels take it.
    Rgb565Be,
    /// Any other little-endian value of 2, 3 or 4 bytes, as an fbdev device describes it.
    Packed {
        /// Bytes for each pixel.
        bytes: u8,
        /// The lowest bit and the number of bits of red, green, blue and premultiplied alpha.
        channels: [[u8; 2]; 4],
    },
    /// Levels of grey.
    Gray {
        /// Bits for each pixel: 8, 4, 2 or 1.
        bits: u8,
        /// Whether zero is white instead of black.
        inverted: bool,
        /// Whether the first pixel of a byte is in its low bits instead of its high ones.
        lsb_first: bool,
    },
    /// One byte: the code of a colour in the transformer's palette.
    Indexed8,
    /// Two such codes in a byte, the first in the high bits.
    Indexed4,
    /// Four such codes in a byte, the first in the high bits.
    Indexed2,
    /// Two 1-bit planes, one after the other, with the first pixel in the high bit. The first has
    /// 0 for black; the second has 1 for the third ink, which any strong colour becomes.
    Tricolor {
        /// Whether each plane's bits are the other way round.
        inverted: [bool; 2],
    },
    /// One bit, in pages of eight rows with the top row in the low bit, as SSD1306 OLEDs take it.
    Pages {
        /// Whether 0 is lit instead of 1.
        inverted: bool,
    },
}

/// The smallest block of pixels that fills whole bytes of a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cell {
    /// Its width and height are two to these powers.
    pub shifts: [u32; 2],
    pub bytes: usize,
}

impl Cell {
    #[inline]
    pub fn size(self) -> [i32; 2] {
        self.shifts.map(|shift| 1 << shift)
    }

    /// The bytes that the columns before `x` reach into.
    #[inline]
    pub fn bytes_before(self, x: i32) -> usize {
        ((x as usize + (1 << self.shifts[0]) - 1) >> self.shifts[0]) * self.bytes
    }

    /// The lines of bytes that the rows before `y` reach into.
    #[inline]
    pub fn lines_before(self, y: i32) -> usize {
        (y as usize + (1 << self.shifts[1]) - 1) >> self.shifts[1]
    }
}

impl Format {
    /// The format of [`Pixel`](crate::Pixel), in which painting is done.
    pub const NATIVE: Self = Self::Bgra8888Premultiplied;
    /// 256 greys.
    pub const GRAY8: Self = Self::gray(8);
    /// 16 greys, the first pixel in the high bits.
    pub const GRAY4: Self = Self::gray(4);
    /// 4 greys, the first pixel in the high bits.
    pub const GRAY2: Self = Self::gray(2);
    /// One bit, the first pixel in the high bit; 1 is white.
    pub const MONO1: Self = Self::gray(1);

    const fn gray(bits: u8) -> Self {
        Self::Gray {
            bits,
            inverted: false,
            lsb_first: false,
        }
    }

    /// Every format that has a name, which is all but [`Self::Packed`].
    pub fn all() -> impl Iterator<Item = Self> {
        use Format::*;
        let flags = [[false, false], [true, false], [false, true], [true, true]];
        let grays = [8, 4, 2, 1].into_iter().flat_map(move |bits| {
            let orders = flags
                .into_iter()
                .filter(move |[_, lsb_first]| bits < 8 || !lsb_first);
            orders.map(move |[inverted, lsb_first]| Gray {
                bits,
                inverted,
                lsb_first,
            })
        });
        let straight = [Rgba8888, Bgra8888, Argb8888, Abgr8888];
        let premultiplied = [
            Rgba8888Premultiplied,
            Bgra8888Premultiplied,
            Argb8888Premultiplied,
            Abgr8888Premultiplied,
        ];
        (straight.into_iter().chain(premultiplied))
            .chain([Rgb888, Bgr888, Rgb565Le, Rgb565Be])
            .chain(grays)
            .chain([Indexed8, Indexed4, Indexed2])
            .chain(flags.map(|inverted| Tricolor { inverted }))
            .chain([false, true].map(|inverted| Pages { inverted }))
    }

    /// The fewest bytes that one line of `width` pixels takes. A line is a row, or a page.
    pub fn min_stride(self, width: u32) -> usize {
        self.cell().bytes_before(width as i32)
    }

    /// The bytes that a whole target of `size` takes, with no padding.
    pub fn buffer_len(self, size: [u32; 2]) -> usize {
        self.min_stride(size[0]) * self.cell().lines_before(size[1] as i32) * self.planes()
    }

    /// The edges of sections are multiples of this, so that they hold whole bytes.
    pub fn alignment(self) -> [u32; 2] {
        self.cell().size().map(|side| side as u32)
    }

    /// 2 for [`Self::Tricolor`], otherwise 1.
    #[inline]
    pub fn planes(self) -> usize {
        1 + usize::from(matches!(self, Self::Tricolor { .. }))
    }

    /// Whether it holds palette codes.
    #[inline]
    pub fn is_indexed(self) -> bool {
        self.max_code().is_some()
    }

    /// The highest palette code that it can hold, if it is indexed.
    #[inline]
    pub fn max_code(self) -> Option<u8> {
        match self {
            Self::Indexed8 => Some(255),
            Self::Indexed4 => Some(15),
            Self::Indexed2 => Some(3),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        let (shifts, bytes) = match self {
            Self::Rgb888 | Self::Bgr888 => ([0, 0], 3),
            Self::Rgb565Le | Self::Rgb565Be => ([0, 0], 2),
            Self::Packed { bytes, .. } => ([0, 0], bytes.into()),
            Self::Gray { bits, .. } => ([3u32.saturating_sub(bits.trailing_zeros()), 0], 1),
            Self::Indexed8 => ([0, 0], 1),
            Self::Indexed4 => ([1, 0], 1),
            Self::Indexed2 => ([2, 0], 1),
            Self::Tricolor { .. } => ([3, 0], 1),
            Self::Pages { .. } => ([0, 3], 1),
            _ => ([0, 0], 4),
        };
        Cell { shifts, bytes }
    }

    #[inline]
    pub(super) fn is_valid(self) -> bool {
        match self {
            Self::Gray { bits, .. } => matches!(bits, 1 | 2 | 4 | 8),
            Self::Packed { bytes, channels } => {
                let fits = |[low, bits]: [u8; 2]| {
                    bits <= 16 && u32::from(low) + u32::from(bits) <= u32::from(bytes) * 8
                };
                matches!(bytes, 2..=4) && channels.into_iter().all(fits)
            }
            _ => true,
        }
    }

    /// For a 32-bit format: which byte of a [`Pixel`](crate::Pixel) each of its bytes holds, and
    /// whether its alpha is straight.
    pub(super) fn byte_order(self) -> Option<([u8; 4], bool)> {
        let order = match self {
            Self::Bgra8888 | Self::Bgra8888Premultiplied => [0, 1, 2, 3],
            Self::Rgba8888 | Self::Rgba8888Premultiplied => [2, 1, 0, 3],
            Self::Argb8888 | Self::Argb8888Premultiplied => [3, 2, 1, 0],
            Self::Abgr8888 | Self::Abgr8888Premultiplied => [3, 0, 1, 2],
            _ => return None,
        };
        Some((
            order,
            matches!(
                self,
                Self::Bgra8888 | Self::Rgba8888 | Self::Argb8888 | Self::Abgr8888
            ),
        ))
    }
}

/// The name that [`FromStr`] and the command line take, such as `rgb565be` or `gray4-inverted`.
impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let when = |flag: bool, suffix: &'static str| if flag { suffix } else { "" };
        match *self {
            Self::Gray {
                bits,
                inverted,
                lsb_first,
            } => {
                let name = if bits == 1 { "mono" } else { "gray" };
                write!(
                    f,
                    "{name}{bits}{}{}",
                    when(inverted, "-inverted"),
                    when(lsb_first, "-lsb")
                )
            }
            Self::Tricolor {
                inverted: [black, color],
            } => {
                write!(
                    f,
                    "tricolor{}{}",
                    when(black, "-invert-black"),
                    when(color, "-invert-color")
                )
            }
            Self::Pages { inverted } => write!(f, "pages{}", when(inverted, "-inverted")),
            Self::Packed { bytes, channels } => {
                write!(f, "packed{}{channels:?}", u32::from(bytes) * 8)
            }
            _ => f.write_str(&format!("{self:?}").to_lowercase().replace("pre", "-pre")),
        }
    }
}

/// Text that names no format.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a format; the formats are {names}", names = Format::all().map(|format| format.to_string()).collect::<Vec<_>>().join(", "))]
pub struct ParseFormatError(String);

impl FromStr for Format {
    type Err = ParseFormatError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let known = Self::all().find(|format| format.to_string().eq_ignore_ascii_case(name));
        known.ok_or_else(|| ParseFormatError(name.into()))
    }
}
