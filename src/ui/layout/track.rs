//! Keeping the cells in step with the scene.

use super::cell::{Cell, Link, Role, Shows, own_size};
use super::{Layouts, room_in};
use crate::scene::{Compound, NodeId, Scene};

impl Layouts {
    /// Compares a node with its cell, making or dropping that as needed, and queues the work.
    pub(super) fn review(&mut self, scene: &mut Scene, node: NodeId, content_changed: bool) {
        let Some(&properties) = scene.properties(node) else {
            return self.drop_cell(scene, node);
        };
        let parent = scene.parent(node).map(NodeId::from);
        let known = self.cells.get(&node);
        let anchored = known.and_then(|cell| cell.item?.anchor).is_some();
        let role = if !anchored && parent.is_some_and(|parent| self.layout(parent).is_some()) {
            Role::Flowing
        } else if known.is_some_and(|cell| cell.item.is_some() || cell.layout.is_some()) {
            Role::Apart
        } else {
            return self.drop_cell(scene, node);
        };
        let link = Link {
            parent,
            role,
            visible: properties.is_visible(),
        };

        let cell = self.admit(scene, node);
        let displaced = cell.seen != properties.size()
            || cell.place.is_some_and(|place| {
                place + cell.item.unwrap_or_default().offset != properties.position()
            });
        if cell.seen != properties.size() {
            cell.seen = properties.size();
            cell.sized = cell.seen.is_some();
            cell.restyled |= std::mem::replace(&mut cell.own, own_size(cell.seen)) != cell.own;
        }
        let mut remeasure = false;
        if cell.shows == Shows::Text {
            remeasure = content_changed;
            cell.natural.take_if(|_| remeasure);
        } else {
            // Parents read this to see whether it is rigid.
            cell.restyled |=
                std::mem::replace(&mut cell.natural, scene.natural_size(node)) != cell.natural;
        }

        let old = cell.link.replace(link);
        let restyled = std::mem::take(&mut cell.restyled);
        if old != Some(link) {
            self.unlink(scene, node, old);
            self.link(scene, node, link);
        }
        if restyled || old != Some(link) {
            self.forget_answers(scene, node);
        } else if remeasure {
            self.doubt(scene, node);
        }
        if restyled || displaced {
            self.queue_placing(scene, node);
        }
    }

    /// Lists again the children that a compound places.
    pub(super) fn regroup(&mut self, scene: &mut Scene, node: NodeId) {
        let mut children: Vec<NodeId> = scene.children(node).collect();
        let stack = self.cells.get_mut(&node).and_then(|cell| cell.stack.take());
        children.retain(|&child| {
            if stack.as_ref().is_some_and(|stack| stack.knows(child)) {
                return true;
            }
            self.review(scene, child, false);
            let link = self.cells.get(&child).and_then(|cell| cell.link);
            link.is_some_and(|link| link.role == Role::Flowing && link.visible)
        });
        let Some(cell) = self.cells.get_mut(&node) else {
            return;
        };
        (cell.regrouped, cell.stack) = (false, stack);
        if cell.children != children {
            cell.children = children;
            self.rearrange(scene, node);
        }
    }

    pub(super) fn queue_regrouping(&mut self, node: NodeId) {
        let cell = self.cells.get_mut(&node);
        if cell.is_some_and(|cell| !std::mem::replace(&mut cell.regrouped, true)) {
            self.regrouped.push(node);
        }
    }

    /// Queues the nodes that are laid out in a compound's box, if that has changed.
    pub(super) fn check_room(&mut self, scene: &Scene, parent: NodeId) {
        let Some(room) = self.rooms.get_mut(&parent) else {
            return;
        };
        if std::mem::replace(&mut room.size, room_in(scene, parent)) != room.size {
            self.queue_tenants(scene, parent);
        }
    }

    pub(super) fn queue_tenants(&mut self, scene: &Scene, parent: NodeId) {
        let tenants = self.rooms.get(&parent).map(|room| room.tenants.clone());
        for node in tenants.into_iter().flatten() {
            self.queue_placing(scene, node);
        }
    }

    pub(super) fn admit(&mut self, scene: &mut Scene, node: NodeId) -> &mut Cell {
        self.cells.entry(node).or_insert_with(|| {
            scene.watch(node);
            let mut cell = Cell::new(scene, node);
            cell.scrolls = self.scrolling.get(&node).copied().unwrap_or_default();
            cell
        })
    }

    fn link(&mut self, scene: &mut Scene, node: NodeId, link: Link) {
        match (link.parent, link.role) {
            (Some(parent), Role::Flowing) => self.queue_regrouping(parent),
            (Some(parent), Role::Apart) => {
                scene.watch(parent);
                self.rooms.entry(parent).or_default().tenants.insert(node);
                self.check_room(scene, parent);
            }
            (None, _) => {}
        }
    }

    fn unlink(&mut self, scene: &Scene, node: NodeId, link: Option<Link>) {
        let Some(Link {
            parent: Some(parent),
            role,
            ..
        }) = link
        else {
            return;
        };
        if role == Role::Flowing {
            self.queue_regrouping(parent);
            self.rearrange_around(scene, parent, node);
        } else if let Some(room) = self.rooms.get_mut(&parent) {
            room.tenants.remove(&node);
            if room.tenants.is_empty() {
                self.rooms.remove(&parent);
            }
        }
    }

    /// Lets go of a node. If it still exists, it gets back the size that the program gave it.
    fn drop_cell(&mut self, scene: &mut Scene, node: NodeId) {
        let Some(cell) = self.cells.remove(&node) else {
            return;
        };
        self.unlink(scene, node, cell.link);
        let Some(properties) = scene
            .properties(node)
            .filter(|_| node != scene.root().into())
        else {
            return;
        };
        if properties.size() == cell.seen {
            match cell.own {
                [None, None] if !cell.sized => scene.edit(node).clear_size(),
                own => scene
                    .edit(node)
                    .set_size(own.map(Option::unwrap_or_default)),
            }
        }
        if let Some(compound) = scene.typed::<Compound>(node) {
            scene.edit(compound).set_overflow(cell.overflows);
        }
        self.check_room(scene, node);
    }
}
