//! Reshaping sections for transport.
//!
//! The box around all sections is cut in two again and again, each part shrinking to what it
//! holds. Cuts that do not repay the cost of one more section are then undone. The parts are
//! disjoint by construction, and keep the alignment of the sections.

use crate::geometry::Rect;

#[derive(Debug, Default)]
pub(super) struct Merger {
    /// The tree of cuts, each part followed by its two halves.
    parts: Vec<Part>,
    /// The rectangles of the parts that are being cut, innermost last.
    stack: Vec<Rect>,
    suffixes: Vec<Rect>,
}

#[derive(Clone, Copy, Debug)]
struct Part {
    bounds: Rect,
    /// Where its second half is, if it has been cut.
    second: Option<usize>,
    /// At the cost last tried: its price, and into how many sections it falls.
    price: u64,
    count: usize,
}

impl Merger {
    /// Replaces `sections`, which may overlap, with at most `most` disjoint ones.
    pub fn merge(&mut self, sections: &mut Vec<Rect>, cost: u64, most: usize) {
        if sections.len() < 2 {
            return;
        }
        self.parts.clear();
        self.stack.clone_from(sections);
        self.cut(0);
        if self.price(cost) > most {
            // The lowest cost at which few enough cuts pay.
            let (mut low, mut high) = (cost, self.parts[0].bounds.area());
            while low + 1 < high {
                let middle = low.midpoint(high);
                if self.price(middle) > most {
                    low = middle
                } else {
                    high = middle
                }
            }
            self.price(high);
        }
        sections.clear();
        self.collect(0, sections);
    }

    /// Adds the part that holds the stack from `start` on, and takes those off the stack.
    fn cut(&mut self, start: usize) {
        let (own, end) = (self.parts.len(), self.stack.len());
        let bounds = self.stack[start..]
            .iter()
            .fold(Rect::EMPTY, |bounds, rect| bounds.union(*rect));
        self.parts.push(Part {
            bounds,
            second: None,
            price: 0,
            count: 0,
        });
        let cuts = [0, 1].map(|axis| self.best_cut(start, axis));
        if let Some((_, first)) = cuts.into_iter().flatten().min_by_key(|cut| cut.0) {
            let second = bounds
                .without(first)
                .into_iter()
                .fold(Rect::EMPTY, Rect::union);
            for half in [first, second] {
                self.parts[own].second = Some(self.parts.len());
                for position in start..end {
                    let inside = self.stack[position].intersection(half);
                    self.stack.extend((!inside.is_empty()).then_some(inside));
                }
                self.cut(end);
            }
        }
        self.stack.truncate(start);
    }

    /// The first side of the best cut across `axis`, with the area left and how uneven it is.
    fn best_cut(&mut self, start: usize, axis: usize) -> Option<((u64, usize), Rect)> {
        let rects = &mut self.stack[start..];
        let before = |line: i32| match axis {
            0 => Rect {
                right: line,
                ..Rect::EVERYTHING
            },
            _ => Rect {
                bottom: line,
                ..Rect::EVERYTHING
            },
        };
        let begin = |rect: &Rect| rect.origin()[axis];
        rects.sort_unstable_by_key(begin);
        self.suffixes.clear();
        self.suffixes
            .extend(rects.iter().rev().scan(Rect::EMPTY, |bounds, rect| {
                *bounds = bounds.union(*rect);
                Some(*bounds)
            }));
        let (count, mut prefix, mut best) = (rects.len(), Rect::EMPTY, None);
        for index in 1..count {
            prefix = prefix.union(rects[index - 1]);
            if begin(&rects[index]) == begin(&rects[index - 1]) {
                continue;
            }
            let side = before(begin(&rects[index]));
            let beyond = prefix
                .without(side)
                .into_iter()
                .fold(self.suffixes[count - 1 - index], Rect::union);
            let uneven = (2 * index).abs_diff(count);
            // Shaving one rectangle at a time off thousands would take quadratic time.
            let area = if count > 32 && uneven > count * 7 / 8 {
                u64::MAX
            } else {
                prefix.intersection(side).area() + beyond.area()
            };
            if best.is_none_or(|(score, _)| (area, uneven) < score) {
                best = Some(((area, uneven), side));
            }
        }
        best
    }

    /// Decides which cuts pay at this cost, and returns how many sections that leaves.
    fn price(&mut self, cost: u64) -> usize {
        for own in (0..self.parts.len()).rev() {
            let part = self.parts[own];
            let whole = (part.bounds.area() + cost, 1);
            let halves = part
                .second
                .map(|second| [self.parts[own + 1], self.parts[second]]);
            let (price, count) = halves.map_or(whole, |[a, b]| {
                whole.min((a.price + b.price, a.count + b.count))
            });
            self.parts[own] = Part {
                price,
                count,
                ..part
            };
        }
        self.parts[0].count
    }

    fn collect(&self, own: usize, out: &mut Vec<Rect>) {
        match self.parts[own] {
            Part {
                second: Some(second),
                count: 2..,
                ..
            } => {
                self.collect(own + 1, out);
                self.collect(second, out);
            }
            part => out.push(part.bounds),
        }
    }

    /// Replaces `sections` with the box around their part of each tile, row by row.
    pub fn cut_into_tiles(&mut self, sections: &mut Vec<Rect>, [width, height]: [i32; 2]) {
        self.stack.clear();
        for section in sections.drain(..) {
            let tiles = section.aligned([width, height]);
            for y in (tiles.top..tiles.bottom).step_by(height as usize) {
                let columns = (tiles.left..tiles.right).step_by(width as usize);
                self.stack
                    .extend(columns.map(|x| Rect::new(x, y, width, height).intersection(section)));
            }
        }
        let tile_of = |rect: &Rect| (rect.top / height, rect.left / width);
        self.stack.sort_unstable_by_key(tile_of);
        let tiles = self.stack.chunk_by(|a, b| tile_of(a) == tile_of(b));
        sections.extend(tiles.map(|parts| parts.iter().copied().fold(Rect::EMPTY, Rect::union)));
    }
}
