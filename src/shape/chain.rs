//! A sequence of points, with boxes around runs of its edges so that those near a place are found
//! without looking at the rest.

use glam::{DVec2, Vec2};

use super::around;
use crate::geometry::Rect;

/// How many edges, or boxes, one box holds.
const FAN: usize = 8;

/// The least and greatest corner of a box.
pub(super) type Bounds = [Vec2; 2];

#[derive(Clone, Debug, Default)]
pub(super) struct Chain {
    points: Vec<Vec2>,
    /// Boxes around edges, then boxes around those, and so on up to one.
    levels: Vec<Vec<Bounds>>,
}

impl Chain {
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The box around all of it, if it has an edge.
    pub fn bounds(&self) -> Option<Bounds> {
        self.levels.last().map(|top| top[0])
    }

    /// The whole pixels within `margin` of its box.
    pub fn ink(&self, margin: f64) -> Rect {
        self.bounds().map_or(Rect::EMPTY, |bounds| {
            around(&bounds.map(|corner| corner.as_dvec2()), margin)
        })
    }

    /// Takes `points` in place of all but its first `kept`.
    pub fn replace_from(&mut self, kept: usize, points: impl IntoIterator<Item = Vec2>) {
        self.points.truncate(kept);
        self.points.extend(points);
        let mut count = self.points.len().saturating_sub(1);
        let (mut first, mut depth) = (kept.saturating_sub(1), 0);
        while count > usize::from(depth > 0) {
            if depth == self.levels.len() {
                self.levels.push(Vec::new());
            }
            let (below, level) = self.levels.split_at_mut(depth);
            // The last box may have lost some of what it held.
            first = (first.min(count - 1) / FAN).min(level[0].len());
            level[0].truncate(first);
            level[0].extend((first * FAN..count).step_by(FAN).map(|start| {
                let end = count.min(start + FAN);
                let corners = match below.last() {
                    None => &self.points[start..=end],
                    Some(below) => below[start..end].as_flattened(),
                };
                let grow = |[min, max]: Bounds, &corner| [min.min(corner), max.max(corner)];
                corners.iter().fold([Vec2::MAX, Vec2::MIN], grow)
            }));
            (count, depth) = (count.div_ceil(FAN), depth + 1);
        }
        self.levels.truncate(depth);
    }

    /// Offers `visitor` runs of edges, and then the parts and edges of those that it enters. It
    /// does not recurse, so that it is compiled with its caller's instruction set.
    #[inline(always)]
    pub fn walk(&self, visitor: &mut impl Visitor) {
        let Some(top) = self.levels.len().checked_sub(1) else {
            return;
        };
        let (mut depth, mut index) = (top, 0);
        while let Some(bounds) = self.levels[depth].get(index) {
            let span = FAN << (FAN.ilog2() as usize * depth);
            let run = &self.points[index * span..self.points.len().min((index + 1) * span + 1)];
            let ends = [run[0], run[run.len() - 1]].map(|end| end.as_dvec2());
            if visitor.enters(bounds.map(|corner| corner.as_dvec2()), ends) {
                if depth > 0 {
                    (depth, index) = (depth - 1, index * FAN);
                    continue;
                }
                for edge in run.windows(2) {
                    visitor.edge(edge[0].as_dvec2(), edge[1].as_dvec2());
                }
            }
            index += 1;
            while index % FAN == 0 && depth < top {
                (depth, index) = (depth + 1, index / FAN);
            }
        }
    }
}

pub(super) trait Visitor {
    /// Whether to look into a run of edges, which has these `ends`.
    fn enters(&mut self, bounds: [DVec2; 2], ends: [DVec2; 2]) -> bool;

    fn edge(&mut self, from: DVec2, to: DVec2);
}

/// How many points two sequences share at their starts, and then at their ends.
pub(super) fn shared_ends(old: &[Vec2], new: &[Vec2]) -> [usize; 2] {
    let is_same = |(old, new): &(&Vec2, &Vec2)| old == new;
    let head = old.iter().zip(new).take_while(is_same).count();
    let tails = old[head..].iter().rev().zip(new[head..].iter().rev());
    [head, tails.take_while(is_same).count()]
}

/// The points between those that are shared, with a shared one on each side if there is one.
pub(super) fn differing(points: &[Vec2], [head, tail]: [usize; 2]) -> &[Vec2] {
    &points[head.saturating_sub(1)..points.len() - tail.saturating_sub(1)]
}

/// The whole pixels within `margin` of the box around `points`.
pub(super) fn box_of(points: impl IntoIterator<Item = Vec2>, margin: f64) -> Rect {
    let around = |point: Vec2| around(&[point.as_dvec2()], margin);
    points
        .into_iter()
        .map(around)
        .fold(Rect::EMPTY, Rect::union)
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Near(f64, usize);

    impl Visitor for Near {
        fn enters(&mut self, [min, max]: [DVec2; 2], _: [DVec2; 2]) -> bool {
            self.1 += 1;
            (min.x..max.x).contains(&self.0)
        }

        fn edge(&mut self, _: DVec2, _: DVec2) {
            self.1 += 1;
        }
    }

    #[test]
    fn a_place_in_a_long_chain_is_found_in_few_steps() {
        let mut chain = Chain::default();
        chain.replace_from(0, (0..200_000).map(|x| Vec2::new(x as f32, 0.0)));
        let mut near = Near(123_456.5, 0);
        chain.walk(&mut near);
        assert!((FAN..60).contains(&near.1), "{}", near.1);
    }

    #[test]
    fn replacing_the_end_gives_the_boxes_of_a_fresh_chain() {
        let (mut random, mut chain) = (fastrand::Rng::with_seed(1), Chain::default());
        for _ in 0..3000 {
            let kept = chain.points.len().saturating_sub(random.usize(..40));
            let count = random.usize(..3) * random.usize(..40);
            chain.replace_from(
                kept,
                (0..count).map(|_| Vec2::new(random.f32(), random.f32())),
            );
            let mut fresh = Chain::default();
            fresh.replace_from(0, chain.points.clone());
            assert_eq!(chain.levels, fresh.levels);
        }
    }
}
