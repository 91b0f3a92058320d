//! The exactly nearest colour of a palette, from a table that is filled as it is used.
//!
//! The colour cube is cut into cells of 4x4x4. The first time that a cell is met, the answers for
//! all 64 of its colours are worked out and kept as a page. Most cells have one answer throughout
//! and share a page. Nothing is ever evicted or approximated, so results never depend on history.

use std::ops::{BitAnd, BitOr, Shr};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicUsize};

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};
use palette::{FromColor, Oklab, Srgb};

use super::{Color, Distance, Pixel};

const CELLS: usize = 1 << 18;
const PAGE: usize = 64;
/// How many chunks of eight pixels are looked up together.
const BATCH: usize = 16;

/// Page 0 stands for none, and the next 256 are the shared ones. With the cells, it is under 4 MiB.
const PAGES: usize = 56_000;
const FIRST_OWN_PAGE: usize = 257;
/// Oklab is searched in fixed point with this unit; squared distances then fit 31 bits.
const OKLAB_UNIT: f64 = 16_384.0;

pub(super) struct Nearest {
    distance: Distance,
    /// The opaque colours' coordinates, one list for each axis, and their indices in the palette.
    axes: [Vec<i32>; 3],
    indices: Vec<u8>,
    transparent: Option<u8>,
    /// The page of each cell.
    cells: Box<[AtomicU16; CELLS]>,
    pages: Box<[AtomicU8; PAGES * PAGE]>,
    pages_used: AtomicUsize,
    level: Level,
}

impl Nearest {
    pub fn new(colors: &[Color], distance: Distance) -> Self {
        let opaque = || {
            colors
                .iter()
                .zip(0..=255)
                .filter(|(color, _)| color.a == 255)
        };
        let points: Vec<_> = opaque()
            .map(|(color, _)| coordinates(color.to_pixel(), distance))
            .collect();
        let pages: Box<[AtomicU8; PAGES * PAGE]> = bytemuck::zeroed_box();
        for (page, index) in pages.chunks(PAGE).skip(1).zip(0..=255).take(colors.len()) {
            page.iter().for_each(|answer| answer.store(index, Relaxed));
        }
        Self {
            distance,
            axes: [0, 1, 2].map(|axis| points.iter().map(|point| point[axis]).collect()),
            indices: opaque().map(|(_, index)| index).collect(),
            transparent: colors
                .iter()
                .position(|color| color.a == 0)
                .map(|index| index as u8),
            cells: bytemuck::zeroed_box(),
            pages,
            pages_used: AtomicUsize::new(FIRST_OWN_PAGE),
            level: Level::new(),
        }
    }

    pub fn distance(&self) -> Distance {
        self.distance
    }

    #[inline(always)]
    pub fn index(&self, pixel: Pixel) -> u8 {
        let pixel = match self.transparent {
            Some(transparent) if pixel >> 24 < 128 => return transparent,
            Some(_) if pixel >> 24 < 255 => Color::from_pixel(pixel).with_alpha(255).to_pixel(),
            _ => pixel,
        };
        self.look_up(cell_of(pixel), within_cell(pixel))
    }

    /// Replaces each pixel with `value` of its index.
    #[inline]
    pub fn map_row(&self, row: &mut [Pixel], value: impl Fn(u8) -> u32) {
        let mut indices = [0; 1024];
        for part in row.chunks_mut(indices.len()) {
            self.find_all(part, &mut indices[..part.len()]);
            let (chunks, rest) = part.as_chunks_mut::<8>();
            let done = chunks.len() * 8;
            for (chunk, indices) in chunks.iter_mut().zip(indices.as_chunks::<8>().0) {
                if *indices == [indices[0]; 8] {
                    *chunk = [value(indices[0]); 8];
                } else {
                    (0..8).for_each(|lane| chunk[lane] = value(indices[lane]));
                }
            }
            rest.iter_mut()
                .zip(&indices[done..])
                .for_each(|(pixel, &index)| *pixel = value(index));
        }
    }

    /// Gives the index of each pixel. The two slices have the same length.
    pub fn find_all(&self, pixels: &[Pixel], indices: &mut [u8]) {
        dispatch!(self.level, simd => self.find_chunks(simd, pixels, indices));
    }

    #[inline(always)]
    fn find_chunks<S: Simd>(&self, simd: S, pixels: &[Pixel], indices: &mut [u8]) {
        let ((chunks, rest), (outputs, rest_out)) =
            (pixels.as_chunks::<8>(), indices.as_chunks_mut::<8>());
        // Interfaces are mostly runs of one colour, so the last answer is tried first.
        let mut run = (0, self.index(0));
        let (mut done, mut varied) = (0, 0);
        while let Some(chunk) = chunks.get(done) {
            if u32x8::load_array_ref(simd, chunk).simd_eq(run.0).all_true() {
                outputs[done] = [run.1; 8];
                (done, varied) = (done + 1, 0);
                continue;
            }
            varied += 1;
            // A long stretch with no run is taken for a photograph.
            if varied > 10
                && let Some(batch) = chunks[done..].first_chunk()
            {
                self.find_batch::<S, BATCH>(simd, batch, &mut outputs[done..]);
                done += BATCH;
            } else {
                self.find_batch(simd, std::array::from_ref(chunk), &mut outputs[done..]);
                done += 1;
            }
            run = (chunks[done - 1][7], outputs[done - 1][7]);
        }
        self.find_each(rest, rest_out);
    }

    #[inline(always)]
    fn find_batch<S: Simd, const N: usize>(
        &self,
        simd: S,
        chunks: &[[Pixel; 8]; N],
        outputs: &mut [[u8; 8]],
    ) {
        let load = |values: &[u32; 8]| u32x8::load_array_ref(simd, values);
        let (mut cells, mut places) = ([[0; 8]; N], [[0; 8]; N]);
        let mut common = u32x8::splat(simd, !0);
        for ((chunk, cells), places) in chunks.iter().zip(&mut cells).zip(&mut places) {
            let pixels = load(chunk);
            cell_of(pixels).store_array(cells);
            // So a cell with no page gives a place past the end.
            (within_cell(pixels) - PAGE as u32).store_array(places);
            common &= pixels;
        }
        // Otherwise the lanes are picked out of the registers, which is slower.
        std::hint::black_box((&mut cells, &mut places));
        let (cell_pages, answers) = (&*self.cells, &self.pages[PAGE..]);
        let page_of = |cell: u32| u32::from(cell_pages[cell as usize % CELLS].load(Acquire));
        // Reading each table in a short loop of its own lets many cache misses overlap.
        if N > 1 {
            cells
                .as_flattened_mut()
                .iter_mut()
                .for_each(|cell| *cell = page_of(*cell));
            for (pages, places) in cells.iter().zip(&mut places) {
                (load(pages) * PAGE as u32 + load(places)).store_array(places);
            }
        }
        let opaque = common.simd_ge(0xff00_0000).all_true();
        for (at, output) in outputs[..N].iter_mut().enumerate() {
            let find = |lane: usize| {
                let unread = if N > 1 { 0 } else { page_of(cells[at][lane]) };
                let answer =
                    answers.get(places[at][lane].wrapping_add(unread * PAGE as u32) as usize);
                answer
                    .map(|answer| output[lane] = answer.load(Relaxed))
                    .is_some()
            };
            if !(opaque && (0..8).all(find)) {
                self.find_each(&chunks[at], output);
            }
        }
    }

    #[inline(never)]
    fn find_each(&self, pixels: &[Pixel], indices: &mut [u8]) {
        indices
            .iter_mut()
            .zip(pixels)
            .for_each(|(index, &pixel)| *index = self.index(pixel));
    }

    #[inline(always)]
    fn look_up(&self, cell: u32, offset: u32) -> u8 {
        let page = usize::from(self.cells[cell as usize % CELLS].load(Acquire));
        match page {
            1..PAGES => self.pages[page * PAGE + offset as usize % PAGE].load(Relaxed),
            _ => self.fill(cell, offset),
        }
    }

    /// Works out a cell's page, keeps it if there is room, and gives the answer at `offset`.
    #[cold]
    #[inline(never)]
    fn fill(&self, cell: u32, offset: u32) -> u8 {
        let color = |offset: u32| {
            let spread = |bits: u32, width: u32| {
                [2, 1, 0].into_iter().fold(0, |all, place| {
                    all << 8 | bits >> (place * width) & ((1 << width) - 1)
                })
            };
            spread(cell, 6) << 2 | spread(offset, 2)
        };
        let slot = &self.cells[cell as usize];
        if slot.load(Relaxed) == u16::MAX {
            return dispatch!(self.level, _ => self.search([color(offset)]))[0];
        }
        let answers = dispatch!(self.level, _ => self.search::<PAGE>(std::array::from_fn(|offset| color(offset as u32))));
        let page = if answers == [answers[0]; PAGE] {
            1 + u16::from(answers[0])
        } else if let Some(page) =
            Some(self.pages_used.fetch_add(1, Relaxed)).filter(|&page| page < PAGES)
        {
            self.pages[page * PAGE..]
                .iter()
                .zip(answers)
                .for_each(|(kept, answer)| kept.store(answer, Relaxed));
            page as u16
        } else {
            // Out of pages: this cell's colours are searched for one by one.
            u16::MAX
        };
        slot.store(page, Release);
        answers[offset as usize]
    }

    /// The nearest index for each of some colours that are close together.
    #[inline(always)]
    fn search<const N: usize>(&self, colors: [Pixel; N]) -> [u8; N] {
        let mut points = [[0; N]; 3];
        for (place, color) in colors.into_iter().enumerate() {
            [points[0][place], points[1][place], points[2][place]] =
                coordinates(color, self.distance);
        }
        let (mut low, mut high) = ([i32::MAX; 3], [i32::MIN; 3]);
        for axis in 0..3 {
            points[axis].iter().for_each(|&value| {
                (low[axis], high[axis]) = (low[axis].min(value), high[axis].max(value))
            });
        }

        // A candidate is no nearer to any of them than `floors` says, and one is within `ceiling`.
        let [xs, ys, zs] = &self.axes;
        let (mut floors, mut ceiling) = ([0; 256], i32::MAX);
        for (((floor, &x), &y), &z) in floors.iter_mut().zip(xs).zip(ys).zip(zs) {
            let near = |value: i32, axis: usize| (low[axis] - value).max(value - high[axis]).max(0);
            let far = |value: i32, axis: usize| (high[axis] - value).max(value - low[axis]);
            *floor = self.measure(
                [near(x, 0), near(y, 1), near(z, 2)],
                [x + low[0], x + high[0]],
            );
            ceiling = ceiling
                .min(self.measure([far(x, 0), far(y, 1), far(z, 2)], [x + high[0], x + low[0]]));
        }

        let (mut least, mut answers) = ([i32::MAX; N], [0; N]);
        for (rank, &index) in self
            .indices
            .iter()
            .enumerate()
            .filter(|&(rank, _)| floors[rank] <= ceiling)
        {
            for place in 0..N {
                let steps = [
                    xs[rank] - points[0][place],
                    ys[rank] - points[1][place],
                    zs[rank] - points[2][place],
                ];
                let distance = self.measure(steps, [xs[rank] + points[0][place]; 2]);
                answers[place] = if distance < least[place] {
                    index
                } else {
                    answers[place]
                };
                least[place] = least[place].min(distance);
            }
        }
        answers
    }

    /// The distance across these steps. Redmean, which is scaled by 512 to be whole, weighs red and
    /// blue by the sum of the two reds; giving it a different sum for each makes a bound.
    #[inline(always)]
    fn measure(&self, [x, y, z]: [i32; 3], reds: [i32; 2]) -> i32 {
        let weights = match self.distance {
            Distance::Redmean => [1024 + reds[0], 2048, 1534 - reds[1]],
            Distance::Oklab => [1; 3],
        };
        weights[0] * x * x + weights[1] * y * y + weights[2] * z * z
    }
}

/// A pixel, or eight.
trait Bits: Copy + Shr<u32, Output = Self> + BitAnd<u32, Output = Self> + BitOr<Output = Self> {}

impl<T: Copy + Shr<u32, Output = T> + BitAnd<u32, Output = T> + BitOr<Output = T>> Bits for T {}

/// The top six bits of red, green and blue.
#[inline(always)]
fn cell_of<T: Bits>(pixel: T) -> T {
    (pixel >> 6 & 0x3_f000) | (pixel >> 4 & 0xfc0) | (pixel >> 2 & 0x3f)
}

/// The bottom two bits of each.
#[inline(always)]
fn within_cell<T: Bits>(pixel: T) -> T {
    (pixel >> 12 & 0x30) | (pixel >> 6 & 0xc) | (pixel & 3)
}

#[inline(always)]
fn coordinates(pixel: Pixel, distance: Distance) -> [i32; 3] {
    let [_, r, g, b] = pixel.to_be_bytes();
    match distance {
        Distance::Redmean => [r.into(), g.into(), b.into()],
        Distance::Oklab => oklab(Srgb::new(r, g, b)),
    }
}

fn oklab(color: Srgb<u8>) -> [i32; 3] {
    let lab = Oklab::from_color(color.into_linear::<f64>());
    [lab.l, lab.a, lab.b].map(|value| libm::round(value * OKLAB_UNIT) as i32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_agrees_with_trying_every_colour_even_once_it_is_full() {
        let mut random = fastrand::Rng::with_seed(1);
        let colors: Vec<Color> = (0..256).map(|_| Color::hex(random.u32(..))).collect();
        for (distance, pages_used) in [
            (Distance::Redmean, FIRST_OWN_PAGE),
            (Distance::Oklab, PAGES - 100),
        ] {
            let nearest = Nearest::new(&colors, distance);
            nearest.pages_used.store(pages_used, Relaxed);
            let pixels: Vec<Pixel> = (0..4000).map(|_| random.u32(..) | 0xff00_0000).collect();
            let linear = pixels.iter().map(|&pixel| {
                let own = coordinates(pixel, distance);
                let from = |&rank: &usize| {
                    nearest.measure(
                        [0, 1, 2].map(|axis| nearest.axes[axis][rank] - own[axis]),
                        [nearest.axes[0][rank] + own[0]; 2],
                    )
                };
                (0..256).min_by_key(from).unwrap() as u32
            });
            let expected: Vec<u32> = linear.collect();
            for _ in 0..2 {
                let mut row = pixels.clone();
                nearest.map_row(&mut row, u32::from);
                assert_eq!(row, expected);
            }
        }
    }
}
