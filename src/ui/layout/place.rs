//! Giving nodes their places, from the top down.

use std::cmp::Reverse;

use glam::{UVec2, Vec2};
use taffy::RequestedAxis;

use super::cell::{Role, Shows};
use super::solve::{Solver, question};
use super::style::{amount, distance};
use super::{Anchor, Item, Layouts, Length, room_in};
use crate::geometry::whole_size;
use crate::scene::{Compound, NodeId, Scene};

impl Layouts {
    /// Places the nodes that are waiting, and whatever depends on their sizes.
    pub(super) fn place_all(&mut self, scene: &mut Scene) {
        while let Some(entry @ Reverse((depth, bits))) = self.unplaced.pop() {
            let node = NodeId::from_bits(bits);
            let link = self.cells.get(&node).and_then(|cell| cell.link);
            let Some(link) = link.filter(|_| self.unplaced.peek() != Some(&entry)) else {
                continue;
            };
            if link.role == Role::Apart {
                self.place_apart(scene, node, link.parent);
            }
            self.write(scene, node);
            self.check_room(scene, node);
            self.arrange(scene, node, depth);
        }
    }

    fn place_apart(&mut self, scene: &mut Scene, node: NodeId, parent: Option<NodeId>) {
        if node == scene.root().into() {
            let size = room_in(scene, node).unwrap_or_default();
            self.assign(node, None, size);
            return;
        }
        let cell = &self.cells[&node];
        let given = cell.item.unwrap_or_default();
        let item = Item {
            size: cell.lengths(),
            ..given
        };
        let lead = item.anchor.and_then(Anchor::lead);
        let before = Vec2::new(item.margin.left, item.margin.top).map(distance);
        let after = Vec2::new(item.margin.right, item.margin.bottom).map(distance);
        let room = parent
            .and_then(|parent| room_in(scene, parent))
            .map(|size| (UVec2::from(size).as_vec2() - before - after).max(Vec2::ZERO));
        let room_on = [0, 1].map(|axis| room.map(|room| room[axis]));
        // Text wraps and lists scroll sooner than run out of what they are pinned to.
        let confined = [!cell.is_rigid(), cell.scrolls[1]];

        let stretched = parent.is_some_and(|parent| self.stretching.contains(&parent));
        let fills = |axis: usize| match item.anchor {
            None => stretched && !cell.is_rigid() && item.size[axis] == Length::Auto,
            Some(anchor) => anchor == Anchor::Fill && given.size[axis] == Length::Auto,
        };
        let mut known = [0, 1].map(|axis| room_on[axis].filter(|_| fills(axis)));
        for (axis, asked) in [RequestedAxis::Horizontal, RequestedAxis::Vertical]
            .into_iter()
            .enumerate()
        {
            let answer = Solver::new(self, scene).ask(node, question(asked, known, room_on));
            let wanted = [answer.width, answer.height][axis];
            let most = room_on[axis]
                .filter(|_| lead.is_some() && confined[axis] && item.size[axis] == Length::Auto);
            known[axis] = Some(libm::roundf(most.map_or(wanted, |most| wanted.min(most))));
        }
        let size = Vec2::from(known.map(Option::unwrap_or_default));
        let place = lead.map(|lead| (before + (room.unwrap_or_default() - size) * lead).floor());
        self.assign(node, place, whole_size(size));
    }

    fn arrange(&mut self, scene: &mut Scene, node: NodeId, depth: usize) {
        let cell = self.cell_mut(node);
        let (Some(layout), Some(size), false) = (&cell.layout, cell.size, cell.arranged) else {
            return;
        };
        let padding = Vec2::new(layout.padding.right, layout.padding.bottom).map(amount);
        let (slots, extent) = self.restack(scene, node, size).unwrap_or_else(|| {
            let slots = Solver::new(self, scene).arrange(node, size);
            let reaches = slots.iter().map(|(_, slot)| slot.reach());
            let extent = reaches.fold(Vec2::ZERO, Vec2::max);
            (slots, extent)
        });
        for (child, slot) in slots {
            let [place, size] = slot.snapped();
            let (cell, size) = (self.cell_mut(child), whole_size(size));
            if cell.size != Some(size) || (cell.layout.is_some() && !cell.arranged) {
                self.assign(child, Some(place), size);
                self.unplaced.push(Reverse((depth + 1, child.to_bits())));
            } else if cell.place.replace(place) != Some(place) {
                // Nothing inside it depends on where it is.
                let offset = cell.item.map_or(Vec2::ZERO, |item| item.offset);
                scene.edit(child).set_position(place + offset);
                self.work.placed += 1;
            }
        }
        let cell = self.cell_mut(node);
        (cell.arranged, cell.extent) = (true, extent + padding);
        if cell.scrolls != [false; 2] {
            self.reshaped.push(node);
        }
    }

    /// Records a node's box.
    fn assign(&mut self, node: NodeId, place: Option<Vec2>, size: [u32; 2]) {
        let cell = self.cell_mut(node);
        cell.arranged &= cell.size == Some(size);
        (cell.place, cell.size) = (place, Some(size));
    }

    /// Gives the scene a node's box. The root's size stays the program's.
    fn write(&mut self, scene: &mut Scene, node: NodeId) {
        let cell = self.cell_mut(node);
        let Some(size) = cell.size.filter(|_| node != scene.root().into()) else {
            return;
        };
        let item = cell.item.unwrap_or_default();
        let mut edit = scene.edit(node);
        if let Some(place) = cell.place {
            edit.set_position(place + item.offset);
        }
        // To a text, a width of zero means no limit.
        let squeezed = cell.shows == Shows::Text && size[0] == 0;
        let size = [size[0] + u32::from(squeezed), size[1]];
        edit.set_size(size);
        cell.seen = Some(size);
        if let Some(compound) = scene.typed::<Compound>(node) {
            let must_clip = item.clip || cell.scrolls != [false; 2];
            let overflows = !must_clip && (cell.overflows || cell.own == [None; 2]);
            scene.edit(compound).set_overflow(overflows);
        }
        self.work.placed += 1;
    }
}
