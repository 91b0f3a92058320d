//! Long rows and columns in which no child gives way to another.
//!
//! Such a child's box is the same whatever its siblings are, but for how far along it is. So taffy
//! is shown only the children that are new or have changed, and the rest are moved up or down.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::solve::{Slot, Solver};
use super::style::{ItemStyle, amount};
use super::{Justify, Layouts};
use crate::scene::{NodeId, Scene};

/// With fewer children, remembering them costs more than it saves.
const LEAST_CHILDREN: usize = 16;

/// The boxes that a compound's children had when it had this size.
#[derive(Default)]
pub(super) struct Stack {
    size: [u32; 2],
    slots: FxHashMap<NodeId, Slot>,
}

impl Stack {
    /// Whether this is a visible child that has not changed since it was placed.
    pub fn knows(&self, child: NodeId) -> bool {
        self.slots.contains_key(&child)
    }
}

impl Layouts {
    /// If `node` is a stack, the children whose boxes may have changed, and how far they all reach.
    pub(super) fn restack(
        &mut self,
        scene: &mut Scene,
        node: NodeId,
        size: [u32; 2],
    ) -> Option<(Vec<(NodeId, Slot)>, Vec2)> {
        let earlier = self.cell_mut(node).stack.take();
        let cell = &self.cells[&node];
        let layout = cell.layout.as_deref()?;
        let axis = layout.main_axis()?;
        if layout.wrap || layout.justify != Justify::Start || cell.children.len() < LEAST_CHILDREN {
            return None;
        }
        let mut stack = earlier.filter(|it| it.size == size).unwrap_or_default();
        let children = cell.children.iter().copied();
        let changed: Vec<_> = children.filter(|&child| !stack.knows(child)).collect();
        let style = |child| ItemStyle {
            cell: &self.cells[child],
            parent: Some(cell),
        };
        if changed.iter().any(|child| style(child).is_flexible()) {
            return None;
        }
        let gap = amount(layout.gap[axis]);
        let mut along = amount([layout.padding.left, layout.padding.top][axis]);

        let children = std::mem::replace(&mut self.cell_mut(node).children, changed);
        for (child, mut slot) in Solver::new(self, scene).arrange(node, size) {
            // It differs from wherever the child comes to be.
            slot.corner[axis] = f32::NAN;
            stack.slots.insert(child, slot);
        }
        let (mut moved, mut reach) = (Vec::new(), Vec2::ZERO);
        for child in &children {
            let slot = stack.slots.get_mut(child).expect("taffy places each child");
            along += slot.before[axis];
            if std::mem::replace(&mut slot.corner[axis], along) != along {
                moved.push((*child, *slot));
            }
            along += slot.size[axis] + slot.after[axis] + gap;
            reach = reach.max(slot.reach());
        }
        stack.size = size;
        let cell = self.cell_mut(node);
        (cell.children, cell.stack) = (children, Some(stack));
        Some((moved, reach))
    }

    /// For a compound one of whose children has changed, come or gone.
    pub(super) fn rearrange_around(&mut self, scene: &Scene, parent: NodeId, child: NodeId) {
        let cell = self.cells.get_mut(&parent);
        if let Some(stack) = cell.and_then(|cell| cell.stack.as_mut()) {
            stack.slots.remove(&child);
        }
        self.rearrange(scene, parent);
    }
}
