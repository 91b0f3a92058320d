//! Working out, in the output's coordinates, what to copy, what to paint and what to report.

use super::view::View;
use super::{Format, Target};
use crate::damage::{BufferAge, History};
use crate::geometry::{Rect, Region};
use crate::scene::{Changes, Shift};

/// Painting this many more pixels costs about as much as one more piece.
const PIECE_COST: i32 = 1024;

/// What must stay the same for an old frame to be of any use.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setup {
    pub view: View,
    pub format: Format,
}

#[derive(Default)]
pub(super) struct Plan {
    pub changes: Changes,
    /// What differs from the previous frame, and what this buffer needs painted.
    changed: Region,
    stale: Region,
    history: History,
    shifts: Vec<Shift>,
    spans: Vec<[i32; 2]>,
    pub areas: Vec<Rect>,
    pub sections: Vec<Rect>,
    /// What the overlay marks, in scene coordinates.
    pub highlights: Vec<Rect>,
}

impl Plan {
    /// Starts afresh for another output.
    pub fn reset(&mut self, size: [u32; 2]) {
        (self.changed, self.stale) = (Region::new(size), Region::new(size));
        self.history.clear();
        self.shifts.reserve(8);
        self.areas.reserve(256);
        self.sections.reserve(256);
    }

    /// Makes the planned shifts, and returns how many pixels they copied.
    pub fn shift(&mut self, view: View, target: &mut Target<'_>) -> u64 {
        let copies = self.shifts.iter().map(|shift| {
            let parts = self.changes.uneven[shift.uneven[0]..shift.uneven[1]].iter();
            let bounds = view.turned_to_scene(view.to_turned(shift.area));
            target.shift(
                shift,
                parts.map(|part| view.to_output(part.intersection(bounds).tamed())),
                &mut self.spans,
            )
        });
        copies.sum()
    }

    /// Marks this frame's changes in the overlay, and wipes the marks of the last one.
    pub fn highlight(&mut self, overlay: bool) {
        if self.changes.is_empty() && overlay {
            return;
        }
        self.changes.flatten();
        std::mem::swap(&mut self.highlights, &mut self.areas);
        self.highlights.clear();
        if overlay {
            self.changes.region.rects(0, &mut self.highlights);
        }
        self.areas
            .iter()
            .for_each(|old| self.changes.region.add(*old));
    }

    /// Turns `changes` into `shifts`, `areas` and `sections`. Pixels are copied only within
    /// `copy_target`, which must hold the previous frame.
    pub fn make(
        &mut self,
        Setup { view, format }: Setup,
        age: BufferAge,
        copy_target: Option<&Target<'_>>,
    ) {
        self.shifts.clear();
        self.shifts.extend(
            self.changes
                .shifts
                .iter()
                .map(|shift| view.shift_to_output(shift)),
        );
        let can_copy = |shift| {
            copy_target
                .is_some_and(|target| target.can_shift(shift) && view.output.contains(shift.area))
        };
        if !self.shifts.iter().all(can_copy) || self.changes.region.is_full() {
            self.shifts.clear();
            self.changes.flatten();
        }

        let cell = format.cell().size();
        self.changed.clear();
        if view.is_identity() && cell == [1, 1] {
            std::mem::swap(&mut self.changed, &mut self.changes.region);
        } else if self.changes.region.is_full() {
            self.changed.fill();
        } else {
            self.changes.region.rects(0, &mut self.areas);
            self.areas
                .iter()
                .for_each(|area| self.changed.add(view.to_output(*area).aligned(cell)));
        }

        if age == BufferAge(1) {
            self.changed.rects(0, &mut self.sections);
            choose_areas(&self.changed, &self.sections, &mut self.areas);
        }
        self.shifts
            .iter()
            .for_each(|shift| self.changed.add(shift.area));
        self.stale.clear();
        self.history.advance(&self.changed, age, &mut self.stale);
        if age != BufferAge(1) {
            self.stale.merge(&self.changed);
            self.stale.rects(0, &mut self.sections);
            choose_areas(&self.stale, &self.sections, &mut self.areas);
        }
        if age != BufferAge(1) || !self.shifts.is_empty() {
            self.changed.rects(0, &mut self.sections);
        }
    }
}

/// Chooses what to paint for a region, whose tight rectangles are `tight`. Where they are ragged
/// and close, fewer and larger areas are quicker, though they take in a little more.
fn choose_areas(region: &Region, tight: &[Rect], areas: &mut Vec<Rect>) {
    areas.clear();
    let bounds = tight
        .iter()
        .fold(Rect::EMPTY, |bounds, rect| bounds.union(*rect));
    let pixels: u64 = tight.iter().map(|rect| rect.area()).sum();
    let waste = bounds.area() - pixels;
    let allowance = if tight.len() > 64 { pixels } else { pixels / 4 };
    if !tight.is_empty() && waste <= allowance.min((tight.len() as u64 - 1) * PIECE_COST as u64) {
        areas.push(bounds);
    } else if tight.windows(2).any(|pair| pair[0].right == pair[1].left) {
        region.rects(PIECE_COST, areas);
    } else {
        areas.extend_from_slice(tight);
    }
}
