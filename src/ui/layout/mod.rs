//! Rows, columns, grids and anchors, worked out again only as far as a change reaches.
//!
//! A parent learns about a child only by asking how large it would be under some constraints, and
//! the child remembers each question and answer. After a change (`track`) it is asked them again.
//! If no answer differs, nothing above it can; otherwise the same is done for its parent. Then the
//! compounds that were affected place their children (`place`), from the top down.

mod cell;
mod extent;
mod item;
mod measure;
mod place;
mod settings;
mod solve;
mod stack;
mod style;
mod track;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};

use self::cell::Cell;
pub use self::item::{Anchor, Item, Length};
pub use self::settings::{Alignment, Direction, Justify, Layout, Sides, Track};
use self::solve::Solver;
use super::{Work, lineage};
use crate::geometry::tame_point;
use crate::scene::{Edited, NodeId, Scene};

/// The most tracks that a grid can list, and that one item can skip or cover.
pub(super) const MAX_TRACKS: u16 = 1000;

/// A compound's box, and the nodes that are laid out in it each by itself.
#[derive(Default)]
struct Room {
    size: Option<[u32; 2]>,
    tenants: FxHashSet<NodeId>,
}

#[derive(Default)]
pub(super) struct Layouts {
    cells: FxHashMap<NodeId, Cell>,
    rooms: FxHashMap<NodeId, Room>,
    scrolling: FxHashMap<NodeId, [bool; 2]>,
    /// Compounds whose children fill them, unless those have a size or an anchor.
    stretching: FxHashSet<NodeId>,
    reaches: FxHashMap<NodeId, extent::Reach>,
    /// Nodes whose settings changed.
    changed: Vec<NodeId>,
    /// Compounds whose children are to be listed again.
    regrouped: Vec<NodeId>,
    /// Nodes whose answers are in doubt, by depth, deepest first.
    stale: BinaryHeap<(usize, u64)>,
    /// Nodes to place, by depth, shallowest first.
    unplaced: BinaryHeap<Reverse<(usize, u64)>>,
    /// Scrolling compounds whose size or content may have changed.
    reshaped: Vec<NodeId>,
    scene_size: [u32; 2],
    fonts_revision: u32,
    pub work: Work,
}

impl Layouts {
    pub fn layout(&self, node: NodeId) -> Option<&Layout> {
        self.cells.get(&node)?.layout.as_deref()
    }

    pub fn item(&self, node: NodeId) -> Option<&Item> {
        self.cells.get(&node)?.item.as_ref()
    }

    pub fn set_layout(&mut self, scene: &mut Scene, node: NodeId, layout: Option<Layout>) {
        if scene.contains(node) && self.layout(node) != layout.as_ref() {
            let cell = self.admit(scene, node);
            (cell.layout, cell.restyled) = (layout.map(Box::new), true);
            self.changed.push(node);
            self.reaches.remove(&node);
            self.queue_regrouping(node);
        }
    }

    pub fn set_item(&mut self, scene: &mut Scene, node: NodeId, item: Option<Item>) {
        let item = item.map(|item| Item {
            offset: tame_point(item.offset),
            ..item
        });
        if scene.contains(node) && self.item(node) != item.as_ref() {
            let cell = self.admit(scene, node);
            (cell.item, cell.restyled) = (item, true);
            self.changed.push(node);
        }
    }

    /// Says whether the children that are laid out in a compound's box fill it.
    pub fn set_stretches(&mut self, scene: &Scene, node: NodeId, stretches: bool) {
        let changed = match stretches {
            true => self.stretching.insert(node),
            false => self.stretching.remove(&node),
        };
        if changed {
            self.queue_tenants(scene, node);
        }
    }

    /// Where layout puts a node, before its offset.
    pub fn place(&self, node: NodeId) -> Option<Vec2> {
        self.cells.get(&node)?.place
    }

    /// Shifts a node from its place, which involves no other node.
    pub fn set_offset(&mut self, scene: &mut Scene, node: NodeId, offset: Vec2) {
        if let Some(cell) = self.cells.get_mut(&node)
            && let Some(place) = cell.place
        {
            let offset = tame_point(offset);
            cell.item.get_or_insert_default().offset = offset;
            scene.edit(node).set_position(place + offset);
        }
    }

    /// Fixes one side of a node, and tells whether layout is what sizes it.
    pub fn request_side(&mut self, scene: &Scene, node: NodeId, axis: usize, pixels: f32) -> bool {
        let Some(cell) = self
            .cells
            .get_mut(&node)
            .filter(|_| node != scene.root().into())
        else {
            return false;
        };
        if let Some(item) = &mut cell.item {
            item.size[axis] = Length::Auto;
        }
        (cell.own[axis], cell.restyled) = (Some(libm::roundf(style::amount(pixels))), true);
        self.changed.push(node);
        true
    }

    /// How many records of nodes there are.
    pub fn records(&self) -> usize {
        let compounds = self.scrolling.len() + self.stretching.len() + self.reaches.len();
        self.cells.len() + self.rooms.len() + compounds
    }

    pub fn is_pending(&self) -> bool {
        !self.changed.is_empty() || !self.reshaped.is_empty()
    }

    /// Takes in the program's `edits`, and lays out what they and changed settings affect.
    pub fn run(&mut self, scene: &mut Scene, edits: &[Edited]) {
        self.check_scene(scene);
        for edit in edits {
            if !scene.contains(edit.node) {
                self.set_scrolls(scene, edit.node, [false; 2]);
                self.stretching.remove(&edit.node);
            }
            self.review(scene, edit.node, edit.content);
            self.check_room(scene, edit.node);
            if edit.children && self.layout(edit.node).is_some() {
                self.queue_regrouping(edit.node);
            }
        }
        while let Some(node) = self.changed.pop() {
            self.review(scene, node, false);
        }
        while let Some(node) = self.regrouped.pop() {
            self.regroup(scene, node);
        }
        while let Some((_, bits)) = self.stale.pop() {
            self.ask_again(scene, NodeId::from_bits(bits));
        }
        self.place_all(scene);
    }

    /// Looks for the changes that belong to no node: the scene's size and its fonts.
    fn check_scene(&mut self, scene: &mut Scene) {
        let root = scene.root().into();
        if std::mem::replace(&mut self.scene_size, scene.size()) != self.scene_size {
            self.check_room(scene, root);
            self.queue_placing(scene, root);
            self.reshaped.push(root);
        }
        if std::mem::replace(&mut self.fonts_revision, scene.fonts().revision())
            != self.fonts_revision
        {
            let nodes: Vec<NodeId> = self.cells.keys().copied().collect();
            for node in nodes {
                self.review(scene, node, true);
            }
            self.reaches.clear();
            self.reshaped.extend(self.scrolling.keys());
        }
    }

    fn ask_again(&mut self, scene: &mut Scene, node: NodeId) {
        let Some(cell) = self.cells.get_mut(&node) else {
            return;
        };
        cell.stale = false;
        let answers = std::mem::take(&mut cell.answers);
        let forgot = std::mem::take(&mut cell.forgot);
        let mut solver = Solver::new(self, scene);
        if forgot
            || answers
                .into_iter()
                .any(|(question, answer)| solver.ask(node, question) != answer)
        {
            self.disturb_parent(scene, node);
        }
    }

    /// For a change to a node's content, which may or may not change its answers.
    fn doubt(&mut self, scene: &Scene, node: NodeId) {
        let cell = self.cells.get_mut(&node);
        if cell.is_some_and(|cell| !std::mem::replace(&mut cell.stale, true)) {
            self.stale
                .push((lineage(scene, node).count(), node.to_bits()));
        }
    }

    /// For a change to a node's settings, which its parent reads as well.
    fn forget_answers(&mut self, scene: &Scene, node: NodeId) {
        let cell = self.cell_mut(node);
        cell.answers.clear();
        (cell.forgot, cell.arranged, cell.stack) = (false, false, None);
        self.disturb_parent(scene, node);
    }

    fn disturb_parent(&mut self, scene: &Scene, node: NodeId) {
        match self.cells[&node].flows_in() {
            Some(parent) => self.rearrange_around(scene, parent, node),
            None => self.queue_placing(scene, node),
        }
    }

    /// For a compound whose children have changed.
    fn rearrange(&mut self, scene: &Scene, node: NodeId) {
        self.doubt(scene, node);
        let cell = self.cells.get_mut(&node);
        if cell.is_some_and(|cell| std::mem::take(&mut cell.arranged)) {
            self.queue_placing(scene, node);
        }
    }

    fn queue_placing(&mut self, scene: &Scene, node: NodeId) {
        self.unplaced
            .push(Reverse((lineage(scene, node).count(), node.to_bits())));
    }

    fn cell_mut(&mut self, node: NodeId) -> &mut Cell {
        self.cells
            .get_mut(&node)
            .expect("only nodes with cells are laid out")
    }
}

/// The box in which a compound's children are laid out. A root without a size has the scene's.
pub(super) fn room_in(scene: &Scene, node: NodeId) -> Option<[u32; 2]> {
    let is_root = node == scene.root().into();
    scene
        .properties(node)?
        .size()
        .or(is_root.then(|| scene.size()))
}
