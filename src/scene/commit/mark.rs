//! Marking changed nodes where the index shows them, unless something opaque hides them.

use glam::IVec2;

use super::Journal;
use super::shift::motion;
use crate::geometry::{Rect, Region};
use crate::scene::node::{Leaf, MOVED, NONE, WHOLE};
use crate::scene::{Arena, Component, Content, Entry, Kind, SURFACE, Space};

/// How far on screen a filter can spread a change within a rotated or scaled node.
const FILTER_REACH: i32 = 3;
/// How many candidates one test for a cover tries before it takes the change to be visible.
const MOST_COVERS: u32 = 128;
/// After this many searches in a row have found no cover, small changes are taken to be visible:
/// in a frame that busy, searching costs more than it saves.
const PATIENCE: u32 = 128;

/// One compound on the way from the screen down to a node's parent.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub node: u32,
    /// The space of its children.
    pub space: Space,
    /// Whether no ancestor has anything in front of it that could hide it.
    pub exposed: bool,
}

pub(super) struct Marker<'a> {
    pub nodes: &'a Arena,
    pub region: &'a mut Region,
    pub chain: &'a mut Vec<Link>,
    path: &'a mut Vec<u32>,
    pub visited: &'a mut u64,
    patience: u32,
}

impl Journal {
    pub(super) fn marker<'a>(&'a mut self, nodes: &'a Arena) -> (Marker<'a>, &'a [(u32, Rect)]) {
        self.chain.clear();
        let (region, visited) = (&mut self.fresh.region, &mut self.fresh.nodes_visited);
        (
            Marker {
                nodes,
                region,
                chain: &mut self.chain,
                path: &mut self.path,
                visited,
                patience: PATIENCE,
            },
            &self.parts,
        )
    }

    /// Marks the first `count` queued nodes, and the changed parts, as the index now shows them.
    pub(super) fn mark_queued(&mut self, nodes: &Arena, count: usize, pass: Pass) {
        let mut motions = std::mem::take(&mut self.motions);
        let mut earlier = 0..;
        let (mut marker, parts) = self.marker(nodes);
        for &index in &nodes.queue[..count] {
            let node = &nodes[index];
            if node.flags & WHOLE == 0 || marker.region.is_full() {
                continue;
            }
            // How far it is to where the other pass finds it.
            let motion = match pass {
                _ if node.flags & WHOLE != MOVED || matches!(node.content, Content::Drawn(_)) => {
                    None
                }
                Pass::Old => {
                    motions.push(motion(node).map(|(by, _)| by));
                    motions[motions.len() - 1]
                }
                Pass::New => earlier
                    .next()
                    .and_then(|position| motions[position])
                    .map(|by| -by),
            };
            marker.whole(index, motion);
        }
        for &(index, area) in parts {
            // What a node still reaches is marked by the new pass alone.
            let is_left = |leaf: &Leaf<dyn Component>| {
                !leaf.ink.union(Rect::from_size(leaf.size)).contains(area)
            };
            let wanted = pass == Pass::New
                || matches!(&nodes[index].content, Content::Drawn(leaf) if is_left(leaf));
            if wanted && !marker.region.is_full() {
                marker.part(index, area);
            }
        }
        if pass == Pass::New {
            motions.clear();
        }
        self.motions = motions;
    }
}

/// Which state the index holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    Old,
    New,
}

/// Calls `visit` with what a moved compound changes, child by child since there may be gaps between
/// them, for as long as it returns true. Returns how many nodes were looked at.
///
/// `motion` is how far the compound moves, if that is all that happens to it.
pub(super) fn changed_areas(
    nodes: &Arena,
    compound: u32,
    space: &Space,
    motion: Option<IVec2>,
    visit: &mut impl FnMut(Rect) -> bool,
) -> u64 {
    let (mut below, mut goes_on) = (0, true);
    let motion =
        motion.filter(|_| space.is_upright() && nodes.group(compound).look.corner_radius == 0);
    let visited = nodes
        .group(compound)
        .index
        .search(space.query(), 0, |entry| {
            let own_motion = || motion.filter(|_| nodes[entry.node()].flags & WHOLE == 0);
            match entry.kind() {
                Kind::Compound => {
                    if let Some(inner) = space.enter(&nodes.group(entry.node()).look, entry.bounds)
                    {
                        below += changed_areas(nodes, entry.node(), &inner, own_motion(), visit);
                    }
                }
                Kind::Solid if is_large(entry.bounds) && own_motion().is_some() => {
                    goes_on = edges(space.on_screen(entry.bounds), own_motion()).all(&mut *visit);
                }
                _ => {
                    let area = space.on_screen(painted(nodes, entry));
                    goes_on = visit(area) && area != space.clip;
                }
            }
            if goes_on { 0 } else { u64::MAX }
        });
    visited + below
}

/// Whether a flat colour is worth marking by its edges. A small one fills its tiles anyway.
#[inline]
fn is_large(bounds: Rect) -> bool {
    bounds.area() >= 64 * 64
}

/// What a flat colour that shows in `area` leaves when it moves. The rest stays the same colour.
fn edges(area: Rect, motion: Option<IVec2>) -> impl Iterator<Item = Rect> {
    let kept = motion.map_or(Rect::EMPTY, |by| area.translated(by));
    area.without(kept)
        .into_iter()
        .filter(|edge| !edge.is_empty())
}

impl Marker<'_> {
    /// Makes `chain` lead down to a node's parent. Gives the parent's space, unless it is not on
    /// screen or is itself being marked whole.
    #[inline]
    pub fn reach(&mut self, index: u32) -> Option<Space> {
        let parent = self.nodes[index].shown.parent;
        match self.chain.last() {
            Some(link) if link.node == parent => Some(link.space),
            _ => self.rebuild_chain(parent),
        }
    }

    fn rebuild_chain(&mut self, parent: u32) -> Option<Space> {
        self.path.clear();
        let mut ancestor = parent;
        while ancestor != SURFACE {
            if ancestor == NONE || self.nodes[ancestor].flags & WHOLE != 0 {
                return None;
            }
            self.path.push(ancestor);
            ancestor = self.nodes[ancestor].shown.parent;
        }
        if self.chain.is_empty() {
            self.chain.push(Link {
                node: SURFACE,
                space: Space::screen(self.region.bounds()),
                exposed: true,
            });
        }
        let shared = self.chain[1..]
            .iter()
            .zip(self.path.iter().rev())
            .take_while(|(link, node)| link.node == **node)
            .count();
        self.chain.truncate(shared + 1);
        for &node in self.path.iter().rev().skip(shared) {
            *self.visited += 1;
            let (outer, shown) = (&self.chain[self.chain.len() - 1], &self.nodes[node].shown);
            let space = outer
                .space
                .enter(&self.nodes.group(node).look, shown.bounds)?;
            let siblings = &self.nodes.group(outer.node).index;
            let overlapped = || {
                self.nodes
                    .group(node)
                    .overlap
                    .is_overlapped(siblings, shown.bounds, shown.key())
            };
            let exposed = outer.exposed && !(siblings.may_cover(shown.key()) && overlapped());
            self.chain.push(Link {
                node,
                space,
                exposed,
            });
        }
        self.chain.last().map(|link| link.space)
    }

    #[inline]
    fn whole(&mut self, index: u32, motion: Option<IVec2>) {
        let node = &self.nodes[index];
        let Some(space) = self.reach(index) else {
            return;
        };
        *self.visited += 1;
        match &node.content {
            Content::Compound(group) => {
                let inner = space.enter(&group.look, node.shown.bounds);
                if let Some(inner) = inner.filter(|inner| !self.is_hidden(index, inner.clip)) {
                    *self.visited +=
                        changed_areas(self.nodes, index, &inner, motion, &mut |area| {
                            self.region.add(area);
                            !self.region.is_full()
                        });
                }
            }
            Content::Color(_)
                if motion.is_some() && space.is_upright() && is_large(node.shown.bounds) =>
            {
                edges(space.on_screen(node.shown.bounds), motion)
                    .for_each(|edge| self.add_unless_hidden(index, edge));
            }
            Content::Drawn(leaf) => self.add_unless_hidden(index, space.on_screen(leaf.painted)),
            _ => self.add_unless_hidden(index, space.on_screen(node.shown.bounds)),
        }
    }

    fn part(&mut self, index: u32, part: Rect) {
        let node = &self.nodes[index];
        // Otherwise it is marked whole.
        if node.flags & WHOLE != 0 {
            return;
        }
        let Some(space) = self.reach(index) else {
            return;
        };
        *self.visited += 1;
        let own = match &node.content {
            Content::Compound(group) => group.look.mapping,
            Content::Drawn(leaf) => node.properties.mapping(leaf.size),
            _ => node
                .properties
                .mapping(node.properties.size().unwrap_or_default()),
        };
        let mapping = space.mapping.then(&own);
        let area = mapping.bounds(part).inflated(if mapping.warp.is_some() {
            FILTER_REACH
        } else {
            0
        });
        self.add_unless_hidden(index, area.intersection(space.on_screen(node.shown.bounds)));
    }

    #[inline]
    fn add_unless_hidden(&mut self, index: u32, area: Rect) {
        if !area.is_empty() && !self.is_hidden(index, area) {
            self.region.add(area);
        }
    }

    /// Whether `area` of a node needs no marking, since one opaque node in front covers it.
    /// The chain must lead to its parent.
    #[inline]
    pub fn is_hidden(&mut self, index: u32, area: Rect) -> bool {
        if self.patience == 0 && !is_large(area) {
            return false;
        }
        let mut key = self.nodes[index].shown.key();
        for depth in (0..self.chain.len()).rev() {
            let Link {
                node,
                ref space,
                exposed,
            } = self.chain[depth];
            if self.nodes.group(node).index.may_cover(key) && space.is_upright() {
                // Then it makes no difference.
                if self.region.contains(area) {
                    return true;
                }
                let local = area.translated(-space.mapping.offset);
                if Cover::new(self.nodes, self.visited).within(node, local, key + 1) {
                    self.patience = PATIENCE;
                    return true;
                }
                self.patience = self.patience.saturating_sub(1);
            }
            if exposed {
                break;
            }
            key = self.nodes[node].shown.key();
        }
        false
    }
}

/// What a node that is not a compound draws on, in its parent's coordinates.
#[inline]
pub(super) fn painted(nodes: &Arena, entry: &Entry) -> Rect {
    if matches!(entry.kind(), Kind::Drawn | Kind::Covering)
        && let Content::Drawn(leaf) = &nodes[entry.node()].content
    {
        return leaf.painted;
    }
    entry.bounds
}

#[cfg(feature = "ui")]
impl crate::scene::Scene {
    /// An opaque node in front of `id` that hides all of its box.
    pub(crate) fn cover_of(&mut self, id: crate::scene::NodeId) -> Option<crate::scene::NodeId> {
        let size = self.size_of(id)?;
        let (nodes, mut index) = (&self.nodes, self.nodes.find(id)?);
        let mut area = nodes[index]
            .properties
            .mapping(size)
            .bounds(Rect::from_size(size));
        loop {
            let (parent, key) = (nodes[index].shown.parent, nodes[index].shown.key());
            if parent == NONE || parent == SURFACE || area.is_empty() {
                return None;
            }
            let (group, mut visited) = (nodes.group(parent), 0);
            let mut cover = Cover::new(nodes, &mut visited);
            if group.index.may_cover(key) && cover.within(parent, area, key + 1) {
                return cover.found.map(|found| nodes.id(found));
            }
            let outside = group
                .look
                .mapping
                .bounds(area.translated(-group.look.scroll));
            (area, index) = (outside.intersection(nodes[parent].shown.bounds), parent);
        }
    }
}

/// A search for one opaque node that covers an area.
pub(super) struct Cover<'a> {
    nodes: &'a Arena,
    tries: u32,
    /// The node that was found, and not the compounds around it.
    found: Option<u32>,
    visited: &'a mut u64,
}

impl<'a> Cover<'a> {
    pub fn new(nodes: &'a Arena, visited: &'a mut u64) -> Self {
        Self {
            nodes,
            tries: MOST_COVERS,
            found: None,
            visited,
        }
    }

    /// Looks among a compound's children from the key `floor` forwards.
    fn within(&mut self, compound: u32, area: Rect, floor: u64) -> bool {
        let (nodes, mut found) = (self.nodes, false);
        let visited = nodes.group(compound).index.find(area, floor, |entry| {
            self.tries = self.tries.saturating_sub(1);
            found = entry.is_opaque_solid() || (entry.may_cover() && self.by(entry.node(), area));
            if found {
                self.found.get_or_insert(entry.node());
            }
            if found || self.tries == 0 {
                u64::MAX
            } else {
                0
            }
        });
        *self.visited += visited;
        found
    }

    /// Looks at one component or compound, whose bounds contain `area`.
    pub fn by(&mut self, index: u32, area: Rect) -> bool {
        match &self.nodes[index].content {
            Content::Drawn(leaf) => leaf.cover.contains(area),
            Content::Compound(group) if group.look.is_plain() => self.within(
                index,
                area.translated(group.look.scroll - group.look.mapping.offset),
                0,
            ),
            _ => false,
        }
    }
}
