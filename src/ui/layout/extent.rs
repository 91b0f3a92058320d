//! How far the content of a scrolling compound reaches.

use glam::{UVec2, Vec2};

use super::{Layouts, room_in};
use crate::scene::{Edited, NodeId, Scene};

/// The far edges of the children of a compound with no layout, and which child is at each.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    edges: Vec2,
    farthest: [Option<NodeId>; 2],
}

impl Reach {
    fn include(&mut self, child: NodeId, corner: Vec2) {
        for axis in 0..2 {
            if corner[axis] > self.edges[axis] {
                (self.edges[axis], self.farthest[axis]) = (corner[axis], Some(child));
            }
        }
    }
}

impl Layouts {
    /// Says on which axes a compound's content may run past its size.
    pub fn set_scrolls(&mut self, scene: &mut Scene, node: NodeId, axes: [bool; 2]) {
        if axes == [false; 2] {
            self.scrolling.remove(&node);
            self.reaches.remove(&node);
        } else {
            scene.watch(node);
            self.scrolling.insert(node, axes);
            self.reshaped.push(node);
        }
        if let Some(cell) = self
            .cells
            .get_mut(&node)
            .filter(|cell| cell.scrolls != axes)
        {
            (cell.scrolls, cell.restyled) = (axes, true);
            self.changed.push(node);
        }
    }

    /// The size of a scrolling compound, and of its content.
    pub fn view_and_content(&mut self, scene: &mut Scene, node: NodeId) -> [Vec2; 2] {
        let content = match self.cells.get(&node).filter(|cell| cell.layout.is_some()) {
            Some(cell) => cell.extent,
            None => {
                self.reaches
                    .entry(node)
                    .or_insert_with(|| reach_of(scene, node))
                    .edges
            }
        };
        [
            room_in(scene, node).map_or(content, |size| UVec2::from(size).as_vec2()),
            content,
        ]
    }

    /// The greatest offset of a compound, if it scrolls.
    pub fn scroll_range(&mut self, scene: &mut Scene, node: NodeId) -> Option<Vec2> {
        let axes = *self.scrolling.get(&node)?;
        let [view, content] = self.view_and_content(scene, node);
        Some(Vec2::select(
            axes.into(),
            (content - view).max(Vec2::ZERO),
            Vec2::ZERO,
        ))
    }

    /// Takes the scrolling compounds whose size or content may have changed.
    pub fn take_reshaped(&mut self) -> Vec<NodeId> {
        let mut nodes = std::mem::take(&mut self.reshaped);
        nodes.sort_unstable_by_key(|node| node.to_bits());
        nodes.dedup();
        nodes
    }

    /// Brings the extents up to date with an edit. It may commit the scene, so it follows layout.
    pub fn track_extent(&mut self, scene: &mut Scene, edit: Edited) {
        let node = edit.node;
        if (edit.content || edit.children) && self.scrolling.contains_key(&node) {
            if edit.children {
                self.reaches.remove(&node);
            }
            self.reshaped.push(node);
        }
        let Some(parent) = scene.parent(node).map(NodeId::from) else {
            return;
        };
        let Some(reach) = self.reaches.get_mut(&parent) else {
            return;
        };
        let (corner, before) = (far_corner(scene, node), reach.edges);
        reach.include(node, corner);
        if (0..2).any(|axis| reach.farthest[axis] == Some(node) && corner[axis] < before[axis]) {
            self.reaches.remove(&parent);
        } else if reach.edges == before {
            return;
        }
        self.reshaped.push(parent);
    }
}

fn reach_of(scene: &mut Scene, parent: NodeId) -> Reach {
    let mut reach = Reach::default();
    let children: Vec<NodeId> = scene.children(parent).collect();
    for child in children {
        scene.watch(child);
        reach.include(child, far_corner(scene, child));
    }
    reach
}

/// Compounds without a size count as far as their own children reach.
fn far_corner(scene: &mut Scene, node: NodeId) -> Vec2 {
    let Some(&properties) = scene
        .properties(node)
        .filter(|properties| properties.is_visible())
    else {
        return Vec2::ZERO;
    };
    let mut size = UVec2::from(scene.size_of(node).unwrap_or_default()).as_vec2();
    if properties.size().is_none() {
        let children: Vec<NodeId> = scene.children(node).collect();
        size = children
            .into_iter()
            .fold(size, |size, child| size.max(far_corner(scene, child)));
    }
    properties.position() + size
}
