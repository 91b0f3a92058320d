//! Pictures that are drawn in source code.

use super::Picture;
use crate::color::Color;

impl Picture {
    /// Pixel art from text: each word is a row, and each character a pixel. Characters that are
    /// not in `legend` are clear, and so is whatever a short row lacks.
    ///
    /// ```
    /// use repaint::{Color, Picture};
    ///
    /// let flag = Picture::from_art("wrr wr. w..", &[('w', Color::WHITE), ('r', Color::RED)]);
    /// assert_eq!((flag.size(), flag.color_at([2, 0])), ([3, 3], Some(Color::RED)));
    /// ```
    pub fn from_art(art: &str, legend: &[(char, Color)]) -> Self {
        let rows = Vec::from_iter(
            art.split_whitespace()
                .map(|row| Vec::from_iter(row.chars())),
        );
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn([width as u32, rows.len() as u32], |x, y| {
            let symbol = rows.get(y as usize).and_then(|row| row.get(x as usize));
            let entry = legend.iter().find(|(own, _)| Some(own) == symbol);
            entry.map_or(Color::TRANSPARENT, |(_, color)| *color)
        })
    }
}
