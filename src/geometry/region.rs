//! A set of pixels, kept as one tight box for each 32x32 tile.
//!
//! Adding is cheap however many rectangles there are, memory is fixed, and the rectangles that come
//! out are disjoint. The price is that two specks in one tile become the box around both.

use std::ops::Range;

use glam::IVec2;

use super::Rect;

const SHIFT: i32 = 5;
const TILE: i32 = 1 << SHIFT;

/// How far a tile's box reaches from the right, bottom, left and top edge, so that the union of
/// two boxes is their byte-wise maximum and zero is the empty box.
type Reach = [u8; 4];

#[derive(Clone, Debug, Default)]
pub(crate) struct Region {
    bounds: Rect,
    /// Words of `marked` in a row of tiles; `tiles` has 64 times as many.
    words: usize,
    tiles: Vec<Reach>,
    marked: Vec<u64>,
    /// The rows of tiles that may be marked.
    rows: Range<usize>,
    full: bool,
}

impl Region {
    pub fn new(size: [u32; 2]) -> Self {
        let [columns, rows] = size.map(|side| side.div_ceil(TILE as u32) as usize);
        let words = columns.div_ceil(64);
        Self {
            bounds: Rect::from_size(size),
            words,
            tiles: vec![[0; 4]; words * 64 * rows],
            marked: vec![0; words * rows],
            rows: 0..0,
            full: false,
        }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && !self.full
    }

    /// Whether one rectangle has covered all of it.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.full
    }

    pub fn fill(&mut self) {
        self.full = true;
    }

    pub fn clear(&mut self) {
        for word in self.rows.start * self.words..self.rows.end * self.words {
            for bit in ones(std::mem::take(&mut self.marked[word])) {
                self.tiles[word * 64 + bit] = [0; 4];
            }
        }
        self.rows = 0..0;
        self.full = false;
    }

    #[inline]
    pub fn add(&mut self, rect: Rect) {
        let rect = rect.intersection(self.bounds);
        self.full |= rect == self.bounds;
        if rect.is_empty() || self.full {
            return;
        }
        let (columns, rows) = tiles_of(rect);
        self.include_rows(&rows);
        for row in rows {
            let [from_bottom, from_top] = reach(rect.top, rect.bottom, row);
            for column in columns.clone() {
                let [from_right, from_left] = reach(rect.left, rect.right, column);
                self.grow(
                    row * self.words * 64 + column,
                    [from_right, from_bottom, from_left, from_top],
                );
            }
        }
    }

    #[inline]
    fn grow(&mut self, index: usize, by: Reach) {
        let tile = &mut self.tiles[index];
        *tile = widest(*tile, by);
        self.marked[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    fn include_rows(&mut self, rows: &Range<usize>) {
        self.rows = if self.rows.is_empty() {
            rows.clone()
        } else {
            self.rows.start.min(rows.start)..self.rows.end.max(rows.end)
        };
    }

    /// Whether it already holds all of `rect`, which lies within bounds and is not empty.
    #[inline]
    pub fn contains(&self, rect: Rect) -> bool {
        let (columns, mut rows) = tiles_of(rect);
        rows.all(|row| {
            let [from_bottom, from_top] = reach(rect.top, rect.bottom, row);
            columns.clone().all(|column| {
                let [from_right, from_left] = reach(rect.left, rect.right, column);
                let tile = self.tiles[row * self.words * 64 + column];
                widest(tile, [from_right, from_bottom, from_left, from_top]) == tile
            })
        })
    }

    /// Adds a region of the same size.
    pub fn merge(&mut self, other: &Self) {
        self.full |= other.full;
        if self.full || other.rows.is_empty() {
            return;
        }
        self.include_rows(&other.rows);
        for word in other.rows.start * other.words..other.rows.end * other.words {
            for bit in ones(other.marked[word]) {
                self.grow(word * 64 + bit, other.tiles[word * 64 + bit]);
            }
        }
    }

    /// Adds a moved copy of the part within `area`, clipped to `area`.
    pub fn add_shifted(&mut self, area: Rect, by: IVec2, scratch: &mut Vec<Rect>) {
        self.rects(0, scratch);
        for rect in scratch.iter().filter(|rect| rect.intersects(area)) {
            self.add(rect.intersection(area).translated(by).intersection(area));
        }
    }

    /// Replaces `out` with disjoint rectangles that cover the region, ordered by their top tile.
    /// Neighbours in a row of tiles are joined where that takes in at most `slack` more pixels.
    pub fn rects(&self, slack: i32, out: &mut Vec<Rect>) {
        out.clear();
        if self.full {
            out.push(self.bounds);
            return;
        }
        // The latest rectangle that starts in each column of tiles. Far-apart columns may share.
        let mut above = [0u32; 128];
        let mut finish = |run: Rect| {
            let latest = &mut above[(run.left >> SHIFT) as usize % 128];
            match out.get_mut(*latest as usize) {
                Some(upper)
                    if (upper.left, upper.right, upper.bottom)
                        == (run.left, run.right, run.top) =>
                {
                    upper.bottom = run.bottom;
                }
                _ => {
                    *latest = out.len() as u32;
                    out.push(run);
                }
            }
        };
        for row in self.rows.clone() {
            let mut run: Option<Rect> = None;
            for word in 0..self.words {
                for bit in ones(self.marked[row * self.words + word]) {
                    let next = self.tile_box(word * 64 + bit, row);
                    run = Some(match run {
                        None => next,
                        Some(run)
                            if (run.top, run.right, run.bottom)
                                == (next.top, next.left, next.bottom) =>
                        {
                            Rect {
                                right: next.right,
                                ..run
                            }
                        }
                        Some(run) => join(run, next, slack).unwrap_or_else(|| {
                            finish(run);
                            next
                        }),
                    });
                }
            }
            if let Some(run) = run {
                finish(run);
            }
        }
    }

    #[inline]
    fn tile_box(&self, column: usize, row: usize) -> Rect {
        let reach = self.tiles[row * self.words * 64 + column].map(i32::from);
        let [x, y] = [column as i32 * TILE, row as i32 * TILE];
        Rect::from_edges(
            x + TILE - reach[0],
            y + TILE - reach[1],
            x + reach[2],
            y + reach[3],
        )
    }
}

/// The box around a run and the tile to its right, unless that wastes more than `slack` pixels or
/// a fifth of it.
#[inline]
fn join(run: Rect, next: Rect, slack: i32) -> Option<Rect> {
    let area = |rect: Rect| (rect.right - rect.left) * (rect.bottom - rect.top);
    let both = Rect::from_edges(
        run.left,
        run.top.min(next.top),
        next.right,
        run.bottom.max(next.bottom),
    );
    (area(both) - area(run) - area(next) <= slack.min(area(both) / 5)).then_some(both)
}

/// The byte-wise maximum, four bytes at once. Reaches are below 128, so the top bits are free.
#[inline]
fn widest(a: Reach, b: Reach) -> Reach {
    let [a, b] = [a, b].map(u32::from_ne_bytes);
    let a_wins = (((a | 0x8080_8080) - b) >> 7 & 0x0101_0101) * 0xff;
    (a & a_wins | b & !a_wins).to_ne_bytes()
}

/// The columns and rows of the tiles under a rectangle that is within bounds.
#[inline]
fn tiles_of(rect: Rect) -> (Range<usize>, Range<usize>) {
    let span = |start: i32, end: i32| (start >> SHIFT) as usize..((end - 1) >> SHIFT) as usize + 1;
    (span(rect.left, rect.right), span(rect.top, rect.bottom))
}

/// How far `start..end` reaches into a tile from its far edge and from its near edge.
#[inline]
fn reach(start: i32, end: i32, tile: usize) -> [u8; 2] {
    let near = tile as i32 * TILE;
    [
        (near + TILE - start).min(TILE) as u8,
        (end - near).min(TILE) as u8,
    ]
}

#[inline]
fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rects(region: &Region) -> Vec<Rect> {
        let mut out = Vec::new();
        region.rects(0, &mut out);
        out
    }

    #[test]
    fn a_rectangle_across_tiles_comes_out_whole() {
        let mut region = Region::new([3000, 200]);
        region.add(Rect::new(20, 30, 2500, 70));
        assert_eq!(rects(&region), [Rect::new(20, 30, 2500, 70)]);
        region.clear();
        assert!(region.is_empty() && rects(&region).is_empty());
    }

    #[test]
    fn rectangles_are_disjoint_and_cover_what_was_added() {
        let mut random = fastrand::Rng::with_seed(1);
        for slack in [0, 0, 300, 5000] {
            let mut region = Region::new([150, 110]);
            let added: Vec<Rect> = (0..12)
                .map(|_| {
                    Rect::new(
                        random.i32(-20..150),
                        random.i32(-20..110),
                        random.i32(0..50),
                        random.i32(0..50),
                    )
                })
                .collect();
            added.iter().for_each(|rect| region.add(*rect));
            let mut out = Vec::new();
            region.rects(slack, &mut out);
            for point in (0..150).flat_map(|x| (0..110).map(move |y| [x, y])) {
                let count = out.iter().filter(|rect| rect.contains_point(point)).count();
                let wanted = added.iter().any(|rect| rect.contains_point(point));
                assert!(count <= 1 && count >= usize::from(wanted), "{point:?}");
            }
        }
    }
}
