//! Picking out scrolls and pans whose pixels can be copied.
//!
//! When a node moves by whole pixels within a fixed rectangle, the new pixel at `p` is the old one
//! at `p - by`, except where something that stays put shows at either place. So those things are
//! marked as damage, and all damage is then carried along with the copy.

use glam::IVec2;

use super::mark::{Cover, Marker, changed_areas, painted};
use super::{Journal, Shift};
use crate::geometry::{Rect, snap};
use crate::scene::group::Look;
use crate::scene::node::{MOVED, NONE, Node, WHOLE};
use crate::scene::{Arena, Content, Entry, Kind, Space};

/// The most shifts that wait for a viewer, and the most candidates that one commit tries.
pub(super) const MOST_SHIFTS: usize = 8;
/// Fewer pixels than this are as quick to repaint.
const SMALLEST_AREA: u64 = 128 * 128;
/// With more nodes than this staying put, little is left to copy.
const MOST_STILL: usize = 256;
/// With more places than this that are not flat, all of the area is copied.
const MOST_UNEVEN: usize = 512;

impl Journal {
    /// Turns moves into shifts where that pays, so that they are no longer marked whole.
    pub(super) fn plan_shifts(&mut self, nodes: &mut Arena) {
        let earlier = self.fresh.shifts.len();
        let mut tries = earlier;
        for position in 0..nodes.queue.len() {
            let index = nodes.queue[position];
            let node = &nodes[index];
            let is_flat = matches!(node.content, Content::Color(_));
            if node.flags & WHOLE != MOVED || is_flat || node.shown.bounds.area() < SMALLEST_AREA {
                continue;
            }
            if tries >= MOST_SHIFTS || self.fresh.region.is_full() {
                return;
            }
            tries += 1;
            let mut still = std::mem::take(&mut self.rects);
            let mut uneven = std::mem::take(&mut self.fresh.uneven);
            let known = uneven.len();
            let shift = self
                .marker(nodes)
                .0
                .shift_of(index, &mut still, &mut uneven);
            let apart = |shift: &Shift| {
                !self.fresh.shifts[earlier..]
                    .iter()
                    .any(|other| other.area.intersects(shift.area))
            };
            if let Some(shift) = shift.filter(apart) {
                still.iter().for_each(|area| self.fresh.region.add(*area));
                self.fresh.shifts.push(shift);
                nodes[index].flags &= !MOVED;
            } else {
                uneven.truncate(known);
            }
            self.fresh.uneven = uneven;
            self.rects = still;
        }
    }

    /// Moves the old state's damage along with the shifts from `first` on, and adds what they expose.
    pub(super) fn carry_damage(&mut self, first: usize) {
        let region = &mut self.fresh.region;
        for shift in &self.fresh.shifts[first..] {
            region.add_shifted(shift.area, shift.by, &mut self.rects);
            shift
                .area
                .without(shift.destination())
                .into_iter()
                .for_each(|exposed| region.add(exposed));
        }
    }
}

/// How far a node's pixels moved, and whether its bounds moved too, if that is all that happened.
pub(super) fn motion(node: &Node) -> Option<(IVec2, bool)> {
    match &node.content {
        Content::Compound(group) => {
            let (old, new) = (&group.look, Look::new(&group.compound, &node.properties));
            let (moved, scrolled) = (
                new.mapping.offset - old.mapping.offset,
                old.scroll - new.scroll,
            );
            let carries_bounds = old.clip.is_none() || moved != IVec2::ZERO;
            let is_rigid = old.mapping.warp == new.mapping.warp
                && (scrolled == IVec2::ZERO
                    || (old.mapping.warp.is_none()
                        && old.corner_radius == 0
                        && (old.clip.is_none() || !carries_bounds)));
            is_rigid.then_some((moved + scrolled, carries_bounds))
        }
        Content::Drawn(leaf) if node.properties.mapping(leaf.size).warp.is_none() => {
            let whole = leaf.painted.size() == leaf.ink.size();
            whole.then(|| {
                (
                    snap(node.properties.position()) + leaf.ink.origin() - leaf.painted.origin(),
                    true,
                )
            })
        }
        Content::Color(_) if node.properties.mapping([0; 2]).warp.is_none() => Some((
            snap(node.properties.position()) - node.shown.bounds.origin(),
            true,
        )),
        _ => None,
    }
}

impl Marker<'_> {
    /// The shift that a moved node makes, if copying pays, with what stays put in `still`
    /// and what is worth copying added to `uneven`.
    fn shift_of(
        &mut self,
        index: u32,
        still: &mut Vec<Rect>,
        uneven: &mut Vec<Rect>,
    ) -> Option<Shift> {
        let node = &self.nodes[index];
        let (by, carries_bounds) = motion(node).filter(|_| node.shown.parent != NONE)?;
        let space = self.reach(index)?;
        if !self
            .chain
            .iter()
            .all(|link| self.nodes.group(link.node).look.is_plain())
        {
            return None;
        }
        let before = space.mapping.bounds(node.shown.bounds);
        let area = if carries_bounds {
            before.union(before.translated(by))
        } else {
            before
        };
        let first = uneven.len();
        let mut shift = Shift {
            area: area.intersection(self.fixed_clip()),
            by,
            uneven: [first; 2],
        };
        if shift.destination().area() < SMALLEST_AREA.max(shift.area.area() / 2)
            || self.is_hidden(index, shift.area)
        {
            return None;
        }
        if let Content::Compound(group) = &node.content {
            let inner = space.enter(&group.look, node.shown.bounds)?;
            let enough = first + MOST_UNEVEN;
            for (motion, landing) in [(by, IVec2::ZERO), (-by, by)] {
                *self.visited +=
                    changed_areas(self.nodes, index, &inner, Some(motion), &mut |area| {
                        uneven.push(area.translated(landing));
                        uneven.len() < enough
                    });
            }
            if uneven.len() >= enough {
                uneven.truncate(first);
            } else if uneven[first..].iter().map(|area| area.area()).sum::<u64>()
                < shift.area.area() / 6
            {
                // Sparse content is as quick to repaint, and then less is reported.
                return None;
            }
        }
        if uneven.len() == first {
            uneven.push(shift.area);
        }
        shift.uneven[1] = uneven.len();

        still.clear();
        let local = shift.area.translated(-space.mapping.offset);
        let mut backed = node.shown.bounds.contains(local)
            && Cover::new(self.nodes, self.visited).by(index, local);
        let mut mover = index;
        for depth in (0..self.chain.len()).rev() {
            let link = self.chain[depth];
            backed = self.list_still(
                link.node,
                &Space {
                    clip: shift.area,
                    ..link.space
                },
                mover,
                backed,
                still,
            );
            mover = link.node;
        }
        let still_area: u64 = still.iter().map(|area| area.area()).sum();
        (still.len() <= MOST_STILL && still_area < shift.area.area() / 3).then_some(shift)
    }

    /// What the chain's clips leave of the screen. Unlike its spaces, this does not depend on how
    /// far the children reach.
    fn fixed_clip(&self) -> Rect {
        let clips = self
            .chain
            .iter()
            .filter(|link| self.nodes.group(link.node).look.clip.is_some());
        clips.fold(self.region.bounds(), |clip, link| {
            let look = &self.nodes.group(link.node).look;
            clip.intersection(
                look.clip
                    .unwrap_or_default()
                    .translated(link.space.mapping.offset + look.scroll),
            )
        })
    }

    /// Lists `mover`'s siblings that show within the clip. If the view is `backed` by something
    /// opaque already, only those in front count. Returns whether it is backed now: by one flat
    /// colour, which looks the same wherever it is copied to.
    fn list_still(
        &mut self,
        parent: u32,
        space: &Space,
        mover: u32,
        backed: bool,
        still: &mut Vec<Rect>,
    ) -> bool {
        let (nodes, query) = (self.nodes, space.query());
        let (index, own_key) = (&nodes.group(parent).index, nodes[mover].shown.key());
        let is_flat = |entry: &Entry| entry.kind() == Kind::Solid && entry.bounds.contains(query);
        let mut floor = if backed { own_key } else { 0 };
        *self.visited += index.find(query, floor, |entry| {
            if entry.is_opaque_solid() && entry.key < own_key {
                floor = floor.max(entry.key);
            }
            floor
        });
        *self.visited += index.search(query, floor, |entry| {
            if entry.node() != mover && !is_flat(entry) {
                list_leaves(nodes, entry, space, still);
            }
            if still.len() > MOST_STILL {
                u64::MAX
            } else {
                0
            }
        });
        floor > 0
    }
}

fn list_leaves(nodes: &Arena, entry: &Entry, space: &Space, out: &mut Vec<Rect>) {
    match entry.kind() {
        Kind::Empty => {}
        Kind::Compound => {
            let group = nodes.group(entry.node());
            if let Some(inner) = space.enter(&group.look, entry.bounds) {
                group.index.search(inner.query(), 0, |child| {
                    list_leaves(nodes, child, &inner, out);
                    if out.len() > MOST_STILL { u64::MAX } else { 0 }
                });
            }
        }
        _ => out.push(space.on_screen(painted(nodes, entry))),
    }
}
