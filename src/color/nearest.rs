//! The exactly nearest colour of a palette, remembered in a lock-free cache.
//!
//! A slot is chosen by 20 bits of the colour and holds the other four beside the answer, so a hit
//! is always for the very colour asked about and results never depend on history.

use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use fearless_simd::{Level, dispatch};
use palette::{FromColor, Oklab, Srgb};

use super::{Color, Distance, Pixel};

const SLOTS: usize = 1 << 20;
/// Set in every tag, so that a zeroed slot matches nothing.
const FILLED: u32 = 0x10;
/// Oklab is searched in fixed point with this unit; squared distances then fit 31 bits.
const OKLAB_UNIT: f32 = 16_384.0;
const CHUNK: usize = 8;

pub(super) struct Nearest {
    distance: Distance,
    /// The opaque colours' coordinates, one list for each axis.
    axes: [Vec<i32>; 3],
    /// The same colours and their indices in the palette.
    entries: Vec<(Pixel, u8)>,
    transparent: Option<u8>,
    slots: Box<[AtomicU16; SLOTS]>,
    level: Level,
}

impl Nearest {
    pub fn new(colors: &[Color], distance: Distance) -> Self {
        let opaque = colors
            .iter()
            .zip(0..=255)
            .filter(|(color, _)| color.a == 255);
        let entries: Vec<_> = opaque
            .map(|(color, index)| (color.to_pixel(), index))
            .collect();
        let axis = |axis: usize| {
            entries
                .iter()
                .map(|entry| coordinates(entry.0, distance)[axis])
                .collect()
        };
        Self {
            distance,
            axes: [0, 1, 2].map(axis),
            entries,
            transparent: colors
                .iter()
                .position(|color| color.a == 0)
                .map(|index| index as u8),
            slots: bytemuck::zeroed_box(),
            level: Level::new(),
        }
    }

    pub fn distance(&self) -> Distance {
        self.distance
    }

    #[inline]
    pub fn index(&self, pixel: Pixel) -> u8 {
        match self.transparent {
            Some(transparent) if pixel >> 24 < 128 => transparent,
            Some(_) => self.lookup(Color::from_pixel(pixel).with_alpha(255).to_pixel()),
            None => self.lookup(pixel),
        }
    }

    /// Replaces each pixel with `value` of its index.
    #[inline]
    pub fn map_row(&self, row: &mut [Pixel], value: impl Fn(u8) -> u32) {
        dispatch!(self.level, _ => self.map_chunks(row, &value));
    }

    #[inline(always)]
    fn map_chunks(&self, row: &mut [Pixel], value: &impl Fn(u8) -> u32) {
        let Some(&first) = row.first() else { return };
        let mut run = (first, value(self.index(first)));
        let (chunks, rest) = row.as_chunks_mut::<CHUNK>();
        for chunk in chunks {
            // Interfaces are mostly runs of one colour.
            if chunk
                .iter()
                .fold(0, |differs, pixel| differs | (pixel ^ run.0))
                == 0
            {
                *chunk = [run.1; CHUNK];
                continue;
            }
            run.0 = chunk[CHUNK - 1];
            if chunk.iter().fold(!0, |all, pixel| all & pixel) >> 24 == 255 {
                let places = chunk.map(place);
                for (pixel, place) in chunk.iter_mut().zip(places) {
                    *pixel = value(self.lookup_at(place, *pixel));
                }
            } else {
                *chunk = chunk.map(|pixel| value(self.index(pixel)));
            }
            run.1 = chunk[CHUNK - 1];
        }
        for pixel in rest {
            *pixel = if *pixel == run.0 {
                run.1
            } else {
                value(self.index(*pixel))
            };
        }
    }

    #[inline(always)]
    fn lookup(&self, pixel: Pixel) -> u8 {
        self.lookup_at(place(pixel), pixel)
    }

    #[inline(always)]
    fn lookup_at(&self, place: u32, pixel: Pixel) -> u8 {
        let held = self.slots[place as usize % SLOTS].load(Relaxed);
        if u32::from(held >> 8) == place >> 24 {
            held as u8
        } else {
            self.remember(place, pixel)
        }
    }

    #[cold]
    #[inline(never)]
    fn remember(&self, place: u32, pixel: Pixel) -> u8 {
        let index = dispatch!(self.level, _ => self.search(pixel | 0xff00_0000));
        let held = (place >> 24 << 8) as u16 | u16::from(index);
        self.slots[place as usize % SLOTS].store(held, Relaxed);
        index
    }

    #[inline(always)]
    fn search(&self, pixel: Pixel) -> u8 {
        let [x, y, z] = coordinates(pixel, self.distance);
        let mut distances = [0; 256];
        let distances = &mut distances[..self.entries.len()];
        let [xs, ys, zs] = &self.axes;
        let candidates = distances.iter_mut().zip(xs).zip(ys).zip(zs);
        let square = |difference: i32| difference.wrapping_mul(difference);
        match self.distance {
            // The formula times 512, which makes it whole.
            Distance::Redmean => candidates.for_each(|(((distance, &r), &g), &b)| {
                let reds = r + x;
                *distance = (1024 + reds) * square(r - x)
                    + 2048 * square(g - y)
                    + (1534 - reds) * square(b - z);
            }),
            Distance::Oklab => candidates.for_each(|(((distance, &l), &a), &b)| {
                *distance = square(l - x) + square(a - y) + square(b - z);
            }),
        }
        let least = distances.iter().copied().fold(i32::MAX, i32::min);
        let ranks = distances
            .iter()
            .zip(0..)
            .map(|(&distance, rank)| if distance == least { rank } else { 255 });
        self.entries[ranks.fold(255, i32::min) as usize].1
    }
}

/// A colour's tag in the top byte and its slot in the low 20 bits.
///
/// Similar colours get nearby slots. The tag is folded into the slot, because the colours of one
/// photograph often differ by the same step in every channel.
#[inline(always)]
fn place(pixel: Pixel) -> u32 {
    let [r, g, b] = [pixel >> 16, pixel >> 8, pixel];
    let tag = (r >> 4 & 8) | (g >> 5 & 4) | (b >> 6 & 3);
    let slot = (r & 0x7f) << 13 | (g & 0x7f) << 6 | (b & 0x3f);
    (tag | FILLED) << 24 | (slot ^ tag << 16 ^ (tag & 1) << 12)
}

#[inline(always)]
fn coordinates(pixel: Pixel, distance: Distance) -> [i32; 3] {
    let [_, r, g, b] = pixel.to_be_bytes();
    match distance {
        Distance::Redmean => [r, g, b].map(i32::from),
        Distance::Oklab => oklab(Srgb::new(r, g, b)),
    }
}

fn oklab(color: Srgb<u8>) -> [i32; 3] {
    let lab = Oklab::from_color(color.into_linear::<f64>());
    [lab.l, lab.a, lab.b].map(|value| libm::round(value * f64::from(OKLAB_UNIT)) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_colours_share_both_slot_and_tag() {
        let mut tags_seen = vec![0u16; SLOTS];
        for color in 0..1 << 24 {
            let place = place(color);
            tags_seen[place as usize % SLOTS] |= 1 << (place >> 24 & 15);
        }
        assert!(tags_seen.iter().all(|&tags| tags == u16::MAX));
    }
}
