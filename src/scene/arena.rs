//! Where nodes live: generational slots, linked to their siblings in order.

use std::ops::{Index, IndexMut};

use super::node::{ALTERED, NONE, Node, QUEUED, REMOVED, Shown, UNINDEXED, UNPREPARED};
use super::watch::CHILDREN;
use super::{Content, Group, NodeId, Placed, Showable};

/// The gap left between the sequence numbers of appended siblings.
const GAP: u64 = 1 << 8;
/// A first child starts here, which leaves room in front of it too.
const FIRST_SEQUENCE: u64 = 1 << 28;
const SEQUENCES: u64 = 1 << 32;

#[derive(Default)]
pub(crate) struct Arena {
    nodes: Vec<Node>,
    free: Vec<u32>,
    /// Slots that cannot be used now: removed since the last commit, or out of generations.
    unusable: usize,
    /// The nodes that changed since the last commit.
    pub(super) queue: Vec<u32>,
    /// The watched nodes that changed since they were last asked for.
    pub(super) noted: Vec<NodeId>,
}

impl Arena {
    pub(super) fn len(&self) -> usize {
        self.nodes.len() - self.free.len() - self.unusable
    }

    #[cfg(feature = "text")]
    pub(super) fn slots(&self) -> std::ops::Range<u32> {
        0..self.nodes.len() as u32
    }

    #[inline]
    pub(super) fn id(&self, index: u32) -> NodeId {
        NodeId::from_parts(index, self[index].generation)
    }

    #[inline]
    pub(super) fn find(&self, id: NodeId) -> Option<u32> {
        let node = self.nodes.get(id.index as usize)?;
        let is_live = node.generation == id.generation && node.flags & REMOVED == 0;
        (is_live && id.index >= super::ROOT).then_some(id.index)
    }

    /// # Panics
    /// Unless the node is a compound.
    #[inline]
    pub fn group(&self, index: u32) -> &Group {
        match &self[index].content {
            Content::Compound(group) => group,
            _ => unreachable!("only compounds are parents"),
        }
    }

    #[inline]
    pub(super) fn group_mut(&mut self, index: u32) -> &mut Group {
        match &mut self[index].content {
            Content::Compound(group) => group,
            _ => unreachable!("only compounds are parents"),
        }
    }

    /// Makes a node with no parent.
    pub(super) fn insert<T: Showable>(&mut self, placed: Placed<T>) -> u32 {
        let mut node = Node {
            generation: 1,
            parent: NONE,
            previous: NONE,
            next: NONE,
            sequence: 0,
            flags: 0,
            watch: 0,
            properties: placed.properties,
            shown: Shown::NOWHERE,
            content: placed.component.into_content(),
        };
        let index = if let Some(index) = self.free.pop() {
            node.generation = self[index].generation + 1;
            self[index] = node;
            index
        } else {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        };
        self.touch(index, ALTERED | UNPREPARED);
        index
    }

    /// Sets `flags` on a node and queues it.
    #[inline]
    pub(super) fn touch(&mut self, index: u32, flags: u8) {
        let node = &mut self.nodes[index as usize];
        if node.flags & QUEUED == 0 {
            self.queue.push(index);
        }
        node.flags |= flags | QUEUED | UNINDEXED;
        self.note_touch(index, flags);
    }

    /// Makes the node's handles stale. It stays as it is until the next commit has marked its place.
    pub(super) fn retire(&mut self, index: u32) {
        self.touch(index, REMOVED | ALTERED);
        self.unusable += 1;
    }

    /// Gives back the slack that doubling left, once a batch of nodes has been added.
    #[inline]
    pub(super) fn trim(&mut self) {
        let length = self.nodes.len();
        if self.nodes.capacity() > length + length / 8 + 64 {
            self.nodes.shrink_to(length + length / 16 + 32);
        }
    }

    /// Frees a retired node.
    pub(super) fn release(&mut self, index: u32) {
        let node = &mut self[index];
        node.content = Content::Empty;
        (node.flags, node.watch) = (REMOVED, 0);
        if node.generation < u32::MAX {
            self.unusable -= 1;
            self.free.push(index);
        }
    }

    /// Makes a parentless node a child of `parent`, just before `next`, or last if that is `NONE`.
    pub(super) fn link(&mut self, index: u32, parent: u32, next: u32) {
        let previous = if next == NONE {
            self.group(parent).last
        } else {
            self[next].previous
        };
        self[index].parent = parent;
        self.join(parent, previous, index);
        self.join(parent, index, next);
        self.touch(index, ALTERED);
        self.note(parent, CHILDREN);
        self.number(index);
    }

    pub(super) fn unlink(&mut self, index: u32) {
        let Node {
            parent,
            previous,
            next,
            ..
        } = self[index];
        if parent != NONE {
            self.join(parent, previous, next);
            self.note(parent, CHILDREN);
            let node = &mut self[index];
            (node.parent, node.previous, node.next) = (NONE, NONE, NONE);
            self.touch(index, ALTERED);
        }
    }

    /// Makes two children neighbours. `NONE` stands for an end of the list.
    fn join(&mut self, parent: u32, earlier: u32, later: u32) {
        match earlier {
            NONE => self.group_mut(parent).first = later,
            _ => self[earlier].next = later,
        }
        match later {
            NONE => self.group_mut(parent).last = earlier,
            _ => self[later].previous = earlier,
        }
    }

    /// The numbers strictly between the outer neighbours of the siblings `first..=last`.
    fn room(&self, first: u32, last: u32) -> (u64, u64) {
        let sequence = |index: u32, end: u64| {
            if index == NONE {
                end
            } else {
                self[index].sequence.into()
            }
        };
        (
            sequence(self[first].previous, 0),
            sequence(self[last].next, SEQUENCES),
        )
    }

    /// Gives a newly linked node a sequence number between its neighbours'.
    fn number(&mut self, index: u32) {
        let (low, high) = self.room(index, index);
        if high - low < 2 {
            return self.spread(index);
        }
        let step = ((high - low) / 2).min(GAP);
        self[index].sequence = match (self[index].previous, self[index].next) {
            (NONE, NONE) => FIRST_SEQUENCE,
            (NONE, _) => high - step,
            _ => low + step,
        } as u32;
    }

    /// Renumbers ever more siblings around a node, until they have room. The room asked for grows
    /// with their count, which keeps this rare. It reorders nothing, so it damages nothing.
    fn spread(&mut self, index: u32) {
        let (mut first, mut last, mut count) = (index, index, 1u64);
        let (low, high) = loop {
            let before = count;
            for _ in 0..before {
                if self[first].previous != NONE {
                    (first, count) = (self[first].previous, count + 1);
                }
                if self[last].next != NONE {
                    (last, count) = (self[last].next, count + 1);
                }
            }
            let (low, high) = self.room(first, last);
            if (high - low) / (count + 1) > 4 * count.isqrt() || count == before {
                break (low, high);
            }
        };
        let step = (high - low) / (count + 1);
        let mut sibling = first;
        for rank in 1..=count {
            self[sibling].sequence = (low + rank * step) as u32;
            self.touch(sibling, 0);
            sibling = self[sibling].next;
        }
    }

    /// A node's children, in sibling order.
    pub(super) fn children(&self, index: u32) -> impl Iterator<Item = u32> {
        let some = |index: u32| (index != NONE).then_some(index);
        std::iter::successors(some(self.first_child(index)), move |&child| {
            some(self[child].next)
        })
    }

    fn first_child(&self, index: u32) -> u32 {
        match &self[index].content {
            Content::Compound(group) => group.first,
            _ => NONE,
        }
    }

    /// A node, then its parent, and so on.
    pub(super) fn lineage(&self, index: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(index), |&index| {
            Some(self[index].parent).filter(|&parent| parent != NONE)
        })
    }

    /// The node after `index` in a depth-first walk of `top`'s subtree.
    pub(super) fn following(&self, index: u32, top: u32) -> Option<u32> {
        let aunts = self
            .lineage(index)
            .take_while(|&index| index != top)
            .map(|index| self[index].next);
        std::iter::once(self.first_child(index))
            .chain(aunts)
            .find(|&index| index != NONE)
    }
}

impl Index<u32> for Arena {
    type Output = Node;

    #[inline]
    fn index(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }
}

impl IndexMut<u32> for Arena {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Node {
        &mut self.nodes[index as usize]
    }
}
