//! Kernels that convert painted pixels into a target's format.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x16, u8x32, u16x16, u32x8};

use super::{Format, Target};
use crate::color::{Color, LUMA_WEIGHTS, Pixel};
use crate::geometry::Rect;
use crate::image::Texels;
use crate::raster::Kernels;

/// Pixels are converted this many at a time.
const CHUNK: usize = 16;
/// In a tricolour format, a pixel whose channels differ by this much takes the third ink.
const INK_CHROMA: u16 = 80;

type Chunk<S> = [u32x8<S>; 2];

/// Writes `source` to `area` of the target, which lies on the format's cells or ends at the
/// target's edge. For an indexed format, the source holds codes.
pub(in crate::render) fn pack(
    kernels: Kernels,
    source: Texels<'_, Pixel>,
    target: &mut Target<'_>,
    area: Rect,
) {
    dispatch!(kernels.0, simd => Packer { simd, source, target, area }.pack());
}

struct Packer<'a, 'b, S> {
    simd: S,
    source: Texels<'a, Pixel>,
    target: &'a mut Target<'b>,
    area: Rect,
}

impl<S: Simd> Packer<'_, '_, S> {
    #[inline(always)]
    fn pack(mut self) {
        let (simd, format) = (self.simd, self.target.format);
        match format {
            Format::Rgb888 => self.shuffle::<48>([2, 1, 0, 3], false),
            Format::Bgr888 => self.shuffle::<48>([0, 1, 2, 3], false),
            Format::Rgb565Le => self.rows::<32>(
                0,
                #[inline(always)]
                |chunk| rgb565(chunk).to_bytes().to_array(),
            ),
            Format::Rgb565Be => self.rows::<32>(
                0,
                #[inline(always)]
                |chunk| rgb565(chunk).swap_bytes().to_bytes().to_array(),
            ),
            Format::Packed { bytes: 2, channels } => self.rows::<32>(
                0,
                #[inline(always)]
                |[a, b]| {
                    packed(a, channels)
                        .narrow(packed(b, channels))
                        .to_bytes()
                        .to_array()
                },
            ),
            Format::Packed { bytes: 3, channels } => self.rows::<48>(
                0,
                #[inline(always)]
                |[a, b]| {
                    shuffled(
                        [packed(a, channels), packed(b, channels)],
                        shuffle_indices::<S, 48>(simd, [0, 1, 2, 3]),
                    )
                },
            ),
            Format::Packed { channels, .. } => self.rows::<64>(
                0,
                #[inline(always)]
                |[a, b]| {
                    bytemuck::cast([
                        packed(a, channels).to_array(),
                        packed(b, channels).to_array(),
                    ])
                },
            ),
            Format::Gray {
                bits: 8, inverted, ..
            } => self.gray::<16>(inverted, false),
            Format::Gray {
                bits: 4,
                inverted,
                lsb_first,
            } => self.gray::<8>(inverted, lsb_first),
            Format::Gray {
                bits: 2,
                inverted,
                lsb_first,
            } => self.gray::<4>(inverted, lsb_first),
            Format::Gray {
                inverted,
                lsb_first,
                ..
            } => self.gray::<2>(inverted, lsb_first),
            Format::Indexed8 => self.rows::<16>(
                0,
                #[inline(always)]
                |[a, b]| squeeze(a.narrow(b), false),
            ),
            Format::Indexed4 => self.rows::<8>(
                0,
                #[inline(always)]
                |[a, b]| squeeze(a.narrow(b), false),
            ),
            Format::Indexed2 => self.rows::<4>(
                0,
                #[inline(always)]
                |[a, b]| squeeze(a.narrow(b), false),
            ),
            Format::Tricolor { inverted } => {
                for (plane, inverted) in inverted.into_iter().enumerate() {
                    self.rows::<2>(
                        plane,
                        #[inline(always)]
                        |chunk| squeeze(inks(chunk)[plane] ^ u16::from(inverted), false),
                    );
                }
            }
            Format::Pages { inverted } => self.pages(inverted),
            _ => {
                let (order, straight) = format.byte_order().expect("the rest have 32 bits");
                self.shuffle::<64>(order, straight);
            }
        }
    }

    /// Converts each row with `convert`, which makes `N` bytes of a chunk.
    #[inline(always)]
    fn rows<const N: usize>(&mut self, plane: usize, convert: impl Fn(Chunk<S>) -> [u8; N]) {
        let simd = self.simd;
        let width = self.source.size[0];
        let whole_bytes = (width * N).is_multiple_of(CHUNK);
        for (y, line) in self.target.lines(plane, self.area).enumerate() {
            let row = self.source.row(y);
            for (bytes, pixels) in line
                .as_chunks_mut::<N>()
                .0
                .iter_mut()
                .zip(row.as_chunks().0)
            {
                *bytes = convert(load(simd, pixels));
            }
            if width.is_multiple_of(CHUNK) {
                continue;
            }
            if let (true, Some(pixels), Some(bytes)) =
                (whole_bytes, row.last_chunk(), line.last_chunk_mut::<N>())
            {
                *bytes = convert(load(simd, pixels));
            } else {
                let done = width / CHUNK;
                let bytes = convert(load_partly(simd, self.source, y, done * CHUNK));
                let rest = &mut line[done * N..];
                rest.copy_from_slice(&bytes[..rest.len()]);
            }
        }
    }

    #[inline(always)]
    fn shuffle<const N: usize>(&mut self, order: [u8; 4], straight: bool) {
        let indices = shuffle_indices::<S, N>(self.simd, order);
        self.rows::<N>(
            0,
            #[inline(always)]
            |[a, b]| {
                let translucent = straight && (a & b).simd_lt(0xff00_0000).any_true();
                shuffled(
                    if translucent {
                        [unpremultiplied(a), unpremultiplied(b)]
                    } else {
                        [a, b]
                    },
                    indices,
                )
            },
        );
    }

    #[inline(always)]
    fn gray<const N: usize>(&mut self, inverted: bool, lsb_first: bool) {
        let white = (1 << (N / 2)) - 1;
        let flip = if inverted { white } else { 0 };
        self.rows::<N>(
            0,
            #[inline(always)]
            |chunk| {
                let product = luma(channels(chunk)) * white + 128;
                squeeze(((product + (product >> 8)) >> 8) ^ flip, lsb_first)
            },
        );
    }

    #[inline(always)]
    fn pages(&mut self, inverted: bool) {
        let height = self.source.size[1];
        for (page, line) in self.target.lines(0, self.area).enumerate() {
            for (chunk, bytes) in line.chunks_mut(CHUNK).enumerate() {
                let mut columns = u16x16::splat(self.simd, 0);
                for y in page * 8..height.min(page * 8 + 8) {
                    let lit = luma(channels(load_partly(
                        self.simd,
                        self.source,
                        y,
                        chunk * CHUNK,
                    ))) >> 7;
                    columns |= (lit ^ u16::from(inverted)) << (y % 8) as u32;
                }
                bytes.copy_from_slice(&squeeze::<S, 16>(columns, false)[..bytes.len()]);
            }
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, pixels: &[Pixel; CHUNK]) -> Chunk<S> {
    [
        u32x8::from_slice(simd, &pixels[..8]),
        u32x8::from_slice(simd, &pixels[8..]),
    ]
}

/// The chunk at `x, y`, with zeros past the end of the row.
#[inline(always)]
fn load_partly<S: Simd>(simd: S, source: Texels<'_, Pixel>, y: usize, x: usize) -> Chunk<S> {
    let count = (source.size[0] - x).min(CHUNK);
    let rest = &source.values[y * source.stride + x..];
    let [a, b] = match rest.first_chunk() {
        Some(pixels) => load(simd, pixels),
        None => load(
            simd,
            &std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0)),
        ),
    };
    let (lanes, zero) = (
        u32x8::from_fn(simd, |lane| lane as u32),
        u32x8::splat(simd, 0),
    );
    [
        lanes.simd_lt(count as u32).select(a, zero),
        (lanes + 8).simd_lt(count as u32).select(b, zero),
    ]
}

#[inline(always)]
fn unpremultiplied<S: Simd>(pixels: u32x8<S>) -> u32x8<S> {
    u32x8::from_fn(pixels.simd, |lane| {
        let Color { r, g, b, a } = Color::from_pixel(pixels[lane]);
        u32::from_be_bytes([a, r, g, b])
    })
}

/// Indices that put the first three or all four bytes of `order` together, for each four pixels.
#[inline(always)]
fn shuffle_indices<S: Simd, const N: usize>(simd: S, order: [u8; 4]) -> u8x32<S> {
    let size = N / CHUNK;
    u8x32::from_fn(simd, |byte| {
        (byte % 16 / size % 4 * 4) as u8 + order[byte % 16 % size]
    })
}

#[inline(always)]
fn shuffled<S: Simd, const N: usize>(chunk: Chunk<S>, indices: u8x32<S>) -> [u8; N] {
    let mut bytes = [0; 64];
    for (half, pixels) in chunk.into_iter().enumerate() {
        let (low, high) = pixels.to_bytes().swizzle_dyn_within_blocks(indices).split();
        low.store_slice(&mut bytes[half * N / 2..][..16]);
        high.store_slice(&mut bytes[half * N / 2 + N / 4..][..16]);
    }
    std::array::from_fn(|index| bytes[index])
}

#[inline(always)]
fn rgb565<S: Simd>([a, b]: Chunk<S>) -> u16x16<S> {
    let (green_blue, alpha_red) = a
        .bitcast::<u16x16<S>>()
        .deinterleave(b.bitcast::<u16x16<S>>());
    ((alpha_red << 8) & 0xf800) | ((green_blue >> 5) & 0x07e0) | ((green_blue >> 3) & 0x1f)
}

#[inline(always)]
fn packed<S: Simd>(pixels: u32x8<S>, channels: [[u8; 2]; 4]) -> u32x8<S> {
    let mut value = u32x8::splat(pixels.simd, 0);
    for ([low, bits], place) in channels.into_iter().zip([16, 8, 0, 24]) {
        let channel = (pixels >> place) & 0xff;
        value |= ((channel | (channel << 8)) >> (16 - u32::from(bits))) << (u32::from(low) % 32);
    }
    value
}

/// Red, green and blue.
#[inline(always)]
fn channels<S: Simd>([a, b]: Chunk<S>) -> [u16x16<S>; 3] {
    let (green_blue, alpha_red) = a
        .bitcast::<u16x16<S>>()
        .deinterleave(b.bitcast::<u16x16<S>>());
    [alpha_red & 0xff, green_blue >> 8, green_blue & 0xff]
}

#[inline(always)]
fn luma<S: Simd>([red, green, blue]: [u16x16<S>; 3]) -> u16x16<S> {
    (red * LUMA_WEIGHTS[0] + green * LUMA_WEIGHTS[1] + blue * LUMA_WEIGHTS[2] + 128) >> 8
}

/// The bit of each tricolour plane.
#[inline(always)]
fn inks<S: Simd>(chunk: Chunk<S>) -> [u16x16<S>; 2] {
    let [red, green, blue] = channels(chunk);
    let chroma = red.max(green).max(blue) - red.min(green).min(blue);
    let colored = (chroma + (256 - INK_CHROMA)) >> 8;
    [colored | (luma([red, green, blue]) >> 7), colored]
}

/// Sixteen small values in `N` bytes.
#[inline(always)]
fn squeeze<S: Simd, const N: usize>(values: u16x16<S>, lsb_first: bool) -> [u8; N] {
    let (low, high) = values.split();
    let mut bytes: u8x16<S> = low.narrow(high);
    // Each round joins neighbouring bytes.
    let mut bits = N as u32 / 2;
    while bits < 8 {
        let pairs: fearless_simd::u16x8<S> = bytes.bitcast();
        let (first, second) = (pairs & 0xff, pairs >> 8);
        let joined = if lsb_first {
            first | (second << bits)
        } else {
            (first << bits) | second
        };
        bytes = joined.narrow(joined);
        bits *= 2;
    }
    std::array::from_fn(|index| bytes[index])
}
