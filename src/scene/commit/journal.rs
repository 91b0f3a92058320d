//! The damage of past commits, kept for each viewer until it collects.

use std::sync::{Arc, Weak};

use glam::IVec2;

use super::mark::Link;
use crate::geometry::{Rect, Region};

/// Pixels within `area` that moved `by` whole pixels, and may be copied instead of painted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    pub area: Rect,
    pub by: IVec2,
    /// The range of [`Changes::uneven`] outside which the pixels stay the same anyway.
    pub uneven: [usize; 2],
}

impl Shift {
    /// Where the copied pixels land.
    pub fn destination(&self) -> Rect {
        self.area.translated(self.by).intersection(self.area)
    }
}

/// How to bring an old frame up to date: make the shifts in order, then repaint the region.
#[derive(Default)]
pub(crate) struct Changes {
    pub shifts: Vec<Shift>,
    pub uneven: Vec<Rect>,
    pub region: Region,
    pub nodes_visited: u64,
    /// Runs shaped and glyphs rasterised.
    pub text_work: [u64; 2],
}

impl Changes {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.region.is_empty() && self.shifts.is_empty()
    }

    /// Gives up the shifts, and repaints their pixels instead.
    pub fn flatten(&mut self) {
        for shift in self.shifts.drain(..) {
            self.region.add(shift.area);
        }
    }
}

/// One renderer's identity to the scene that it is showing.
#[derive(Default)]
pub(crate) struct Viewer(Arc<()>);

struct Backlog {
    viewer: Weak<()>,
    /// What other viewers have collected since this one did.
    missed: Region,
}

impl Backlog {
    #[inline]
    fn is_for(&self, viewer: &Viewer) -> bool {
        self.viewer.as_ptr() == Arc::as_ptr(&viewer.0)
    }
}

pub(in crate::scene) struct Journal {
    /// What no viewer has collected yet.
    pub(super) fresh: Changes,
    backlogs: Vec<Backlog>,
    /// Parts of nodes to repaint, in each node's own coordinates.
    pub parts: Vec<(u32, Rect)>,
    #[cfg(feature = "text")]
    pub(super) fonts_revision: u32,
    // Buffers that commits reuse.
    pub(super) motions: Vec<Option<IVec2>>,
    pub(super) chain: Vec<Link>,
    pub(super) path: Vec<u32>,
    pub(super) rects: Vec<Rect>,
    pub(super) unsettled: Vec<u32>,
}

impl Journal {
    pub fn new(size: [u32; 2]) -> Self {
        let mut journal = Self {
            fresh: Changes::default(),
            backlogs: Vec::new(),
            parts: Vec::new(),
            #[cfg(feature = "text")]
            fonts_revision: 0,
            motions: Vec::new(),
            chain: Vec::with_capacity(16),
            path: Vec::with_capacity(16),
            rects: Vec::with_capacity(256),
            unsettled: Vec::new(),
        };
        journal.resize(size);
        journal
    }

    /// Forgets the viewers, so that each starts again with everything.
    pub fn resize(&mut self, size: [u32; 2]) {
        self.backlogs.clear();
        self.fresh.shifts.clear();
        self.fresh.region = Region::new(size);
        self.fresh.region.fill();
    }

    pub fn mark(&mut self, area: Rect) {
        self.fresh.region.add(area);
    }

    #[inline]
    pub(super) fn is_current(&self, viewer: &Viewer) -> bool {
        self.backlogs
            .iter()
            .any(|backlog| backlog.is_for(viewer) && backlog.missed.is_empty())
    }

    /// Makes sure that `viewer` has a backlog, which is full if it is new or wants `everything`.
    pub(super) fn admit(&mut self, viewer: &mut Viewer, everything: bool) {
        self.backlogs
            .retain(|backlog| backlog.viewer.strong_count() > 0);
        let known = self
            .backlogs
            .iter()
            .position(|backlog| backlog.is_for(viewer));
        let own = known.unwrap_or_else(|| {
            // A new identity, so that a scene that it showed before does not think it up to date.
            *viewer = Viewer::default();
            let missed = Region::new(self.fresh.region.bounds().size());
            self.backlogs.push(Backlog {
                viewer: Arc::downgrade(&viewer.0),
                missed,
            });
            self.backlogs.len() - 1
        });
        if everything || known.is_none() {
            match self.backlogs.len() {
                1 => self.fresh.region.fill(),
                _ => self.backlogs[own].missed.fill(),
            }
        }
    }

    pub(super) fn deliver(&mut self, viewer: &Viewer, changes: &mut Changes) {
        let bounds = self.fresh.region.bounds();
        if changes.region.bounds() != bounds {
            changes.region = Region::new(bounds.size());
            changes.shifts.reserve(super::shift::MOST_SHIFTS);
            changes.uneven.reserve(256);
        }
        changes.region.clear();
        changes.shifts.clear();
        changes.uneven.clear();
        changes.nodes_visited = 0;
        std::mem::swap(changes, &mut self.fresh);

        for backlog in self
            .backlogs
            .iter_mut()
            .filter(|backlog| !backlog.is_for(viewer))
        {
            backlog.missed.merge(&changes.region);
            changes
                .shifts
                .iter()
                .for_each(|shift| backlog.missed.add(shift.area));
        }
        for backlog in self
            .backlogs
            .iter_mut()
            .filter(|backlog| backlog.is_for(viewer) && !backlog.missed.is_empty())
        {
            changes.flatten();
            changes.region.merge(&backlog.missed);
            backlog.missed.clear();
        }
    }
}
