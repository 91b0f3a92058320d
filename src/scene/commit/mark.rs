//! Marking changed nodes where the index shows them, unless something opaque hides them.

use super::Journal;
use crate::geometry::{Rect, Region};
use crate::scene::node::{NONE, WHOLE};
use crate::scene::{Arena, Content, Entry, Kind, SURFACE, Space};

/// How far on screen a filter can spread a change within a rotated or scaled node.
const FILTER_REACH: i32 = 3;
/// How many candidates one test for a cover tries before it takes the change to be visible.
const MOST_COVERS: u32 = 128;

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
            },
            &self.parts,
        )
    }

    /// Marks the first `count` queued nodes, and the changed parts, as the index now shows them.
    pub(super) fn mark_queued(&mut self, nodes: &Arena, count: usize) {
        let (mut marker, parts) = self.marker(nodes);
        for &index in &nodes.queue[..count] {
            if nodes[index].flags & WHOLE != 0 && !marker.region.is_full() {
                marker.whole(index);
            }
        }
        for &(index, area) in parts {
            if !marker.region.is_full() {
                marker.part(index, area);
            }
        }
    }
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
            let exposed =
                outer.exposed && !self.nodes.group(outer.node).index.may_cover(shown.key());
            self.chain.push(Link {
                node,
                space,
                exposed,
            });
        }
        self.chain.last().map(|link| link.space)
    }

    #[inline]
    fn whole(&mut self, index: u32) {
        let node = &self.nodes[index];
        let Some(space) = self.reach(index) else {
            return;
        };
        *self.visited += 1;
        let area = match &node.content {
            Content::Compound(group) => {
                let inner = space.enter(&group.look, node.shown.bounds);
                if let Some(inner) = inner.filter(|inner| !self.is_hidden(index, inner.clip)) {
                    self.children(index, &inner);
                }
                return;
            }
            Content::Drawn(leaf) => space.on_screen(leaf.painted),
            _ => space.on_screen(node.shown.bounds),
        };
        self.add_unless_hidden(index, area);
    }

    /// Marks what shows of a compound, child by child, since there may be gaps between them.
    fn children(&mut self, compound: u32, space: &Space) {
        let nodes = self.nodes;
        let visited = nodes
            .group(compound)
            .index
            .search(space.query(), 0, |entry| {
                if entry.kind() == Kind::Compound {
                    if let Some(inner) = space.enter(&nodes.group(entry.node()).look, entry.bounds)
                    {
                        self.children(entry.node(), &inner);
                    }
                    return 0;
                }
                let area = space.on_screen(painted(nodes, entry));
                self.region.add(area);
                if area == space.clip { u64::MAX } else { 0 }
            });
        *self.visited += visited;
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

    /// Whether one opaque node in front of a node covers `area`. The chain must lead to its parent.
    #[inline]
    pub fn is_hidden(&mut self, index: u32, area: Rect) -> bool {
        let mut key = self.nodes[index].shown.key();
        for depth in (0..self.chain.len()).rev() {
            let Link {
                node,
                ref space,
                exposed,
            } = self.chain[depth];
            if self.nodes.group(node).index.may_cover(key) && space.is_upright() {
                let mut cover = Cover::new(self.nodes, self.visited);
                if cover.within(node, area.translated(-space.mapping.offset), key + 1) {
                    return true;
                }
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

/// A search for one opaque node that covers an area.
pub(super) struct Cover<'a> {
    nodes: &'a Arena,
    tries: u32,
    visited: &'a mut u64,
}

impl<'a> Cover<'a> {
    pub fn new(nodes: &'a Arena, visited: &'a mut u64) -> Self {
        Self {
            nodes,
            tries: MOST_COVERS,
            visited,
        }
    }

    /// Looks among a compound's children from the key `floor` forwards.
    fn within(&mut self, compound: u32, area: Rect, floor: u64) -> bool {
        let (nodes, mut found) = (self.nodes, false);
        let visited = nodes.group(compound).index.find(area, floor, |entry| {
            self.tries = self.tries.saturating_sub(1);
            found = entry.is_opaque_solid() || (entry.may_cover() && self.by(entry.node(), area));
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
