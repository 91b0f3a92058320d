//! The points of a polyline or polygon: as they were last set, and as they were last shown.

use glam::Vec2;

use super::chain::{Chain, differing, shared_ends};
use crate::geometry::{Pair, Rect, tame_point};

#[derive(Clone, Debug, Default)]
pub(super) struct Points {
    given: Vec<Vec2>,
    /// How many of the first of them are known to be as shown.
    unchanged: usize,
    pub shown: Chain,
}

impl Points {
    pub fn new(points: impl IntoIterator<Item = impl Pair>) -> Self {
        Self {
            given: points.into_iter().map(tame_point).collect(),
            ..Self::default()
        }
    }

    pub fn get(&self) -> &[Vec2] {
        &self.given
    }

    pub fn are(&self, points: &[impl Pair + Copy]) -> bool {
        let tamed = points.iter().copied().map(tame_point);
        tamed.eq(self.given.iter().copied())
    }

    pub fn set(&mut self, points: impl Iterator<Item = impl Pair>) {
        self.given.clear();
        self.given.extend(points.map(tame_point));
        self.unchanged = 0;
    }

    pub fn push(&mut self, point: impl Pair) {
        self.given.push(tame_point(point));
    }

    /// Makes the given points the shown ones. If they differ, `changed` first sees the old and the
    /// new run that differs, each with its unchanged neighbours, and whether they reach an end.
    pub fn show(&mut self, changed: impl FnOnce([&[Vec2]; 2], bool)) {
        let (old, new) = (self.shown.points(), &self.given);
        let [head, tail] = shared_ends(&old[self.unchanged..], &new[self.unchanged..]);
        let head = head + self.unchanged;
        if head < old.len().max(new.len()) {
            let runs = [old, new].map(|points| differing(points, [head, tail]));
            changed(runs, head == 0 || tail == 0);
            self.shown.replace_from(head, new[head..].iter().copied());
        }
        self.unchanged = self.given.len();
    }
}

impl PartialEq for Points {
    fn eq(&self, other: &Self) -> bool {
        self.given == other.given
    }
}

/// The size of a node that was given none: up to the far corner of its ink.
pub(super) fn size_around(ink: Rect) -> [u32; 2] {
    [ink.right, ink.bottom].map(|edge| edge.max(0) as u32)
}
