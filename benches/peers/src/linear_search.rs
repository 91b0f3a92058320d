//! The exact nearest palette colour, found by trying them all.

use std::collections::HashMap;
use std::hint::black_box;

use crate::Result;
use crate::contestant::KernelContestant;
use crate::picture::Picture;
use crate::workload::Rgb;

pub struct LinearSearch {
    palette: Vec<Rgb>,
    source: Picture,
    indices: Vec<u8>,
}

impl LinearSearch {
    pub fn new(palette: &[Rgb], source: &Picture) -> Self {
        Self {
            palette: palette.to_vec(),
            source: source.clone(),
            indices: vec![0; source.pixels.len()],
        }
    }
}

impl KernelContestant for LinearSearch {
    fn run(&mut self) -> Result<()> {
        for (index, color) in self.indices.iter_mut().zip(self.source.colors()) {
            *index = nearest(&self.palette, color, euclidean) as u8;
        }
        black_box(&self.indices);
        Ok(())
    }

    fn picture(&mut self) -> Result<Picture> {
        let indices = self.indices.iter();
        let colors = indices.map(|&index| self.palette[usize::from(index)]);
        Ok(Picture::from_colors(self.source.size, colors))
    }
}

/// Counts the pixels of `output` that are not a nearest palette colour. Either of a tie is right.
pub fn wrong_pixels(
    palette: &[Rgb],
    source: &Picture,
    output: &Picture,
    distance: fn(Rgb, Rgb) -> u32,
) -> usize {
    let mut verdicts = HashMap::new();
    let is_wrong = |&(color, chosen): &(Rgb, Rgb)| {
        *verdicts.entry((color, chosen)).or_insert_with(|| {
            let best = palette[nearest(palette, color, distance)];
            distance(color, chosen) > distance(color, best) || !palette.contains(&chosen)
        })
    };
    source
        .colors()
        .zip(output.colors())
        .filter(is_wrong)
        .count()
}

fn nearest(palette: &[Rgb], color: Rgb, distance: impl Fn(Rgb, Rgb) -> u32) -> usize {
    let indices = 0..palette.len();
    let best = indices.min_by_key(|&index| distance(palette[index], color));
    best.expect("a palette is never empty")
}

/// The squared distance in RGB, which is also what Pillow goes by.
pub fn euclidean(a: Rgb, b: Rgb) -> u32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    square(0) + square(1) + square(2)
}

/// The redmean distance, times 512.
pub fn redmean(a: Rgb, b: Rgb) -> u32 {
    let square = |channel: usize| u32::from(a[channel].abs_diff(b[channel])).pow(2);
    let reds = u32::from(a[0]) + u32::from(b[0]);
    (1024 + reds) * square(0) + 2048 * square(1) + (1534 - reds) * square(2)
}
