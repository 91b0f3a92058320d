//! Adding, removing and moving nodes.

use super::node::NONE;
use super::{Compound, Content, Id, NodeId, Place, ROOT, Scene, SceneError};
use crate::limits::MAX_DEPTH;

impl Scene {
    /// Adds a node as the last child of `parent`, in front of its siblings of equal z.
    ///
    /// Where [`Self::try_add`] would fail, this logs a warning and returns a stale handle.
    pub fn add<P: Place>(&mut self, parent: Id<Compound>, node: P) -> Id<P::Component> {
        self.try_add(parent, node).unwrap_or_else(|error| {
            log::warn!("a node was not added: {error}");
            Id::NOWHERE
        })
    }

    /// Like [`Self::add`], for a parent of any type.
    ///
    /// # Errors
    /// If the parent is stale or not a compound, or compounds would nest too deep.
    pub fn try_add<P: Place>(
        &mut self,
        parent: impl Into<NodeId>,
        node: P,
    ) -> Result<Id<P::Component>, SceneError> {
        let parent = self.compound(parent.into())?;
        let index = self.nodes.insert(node.placed());
        self.pictures.enrol(&mut self.nodes, index);
        let id = self.nodes.id(index);
        if let Err(error) = self.make_room(index, parent) {
            self.remove(id)?;
            return Err(error);
        }
        self.nodes.link(index, parent, NONE);
        Ok(Id::new(id))
    }

    /// Removes a node and its descendants.
    ///
    /// # Errors
    /// If it is the root, or already removed.
    pub fn remove(&mut self, id: impl Into<NodeId>) -> Result<(), SceneError> {
        let top = self.movable(id.into())?;
        self.nodes.unlink(top);
        let mut next = Some(top);
        while let Some(index) = next {
            self.pictures.withdraw(&mut self.nodes, index);
            self.nodes.retire(index);
            next = self.nodes.following(index, top);
        }
        self.limit_backlog();
        Ok(())
    }

    /// Removes all the children of a compound.
    pub fn clear(&mut self, parent: Id<Compound>) {
        loop {
            let Some(child) = self.children(parent).next() else {
                return;
            };
            self.remove(child)
                .expect("a child exists and is not the root");
        }
    }

    /// Takes a node out of the tree but keeps it, until it is moved back in or removed.
    ///
    /// # Errors
    /// If it is the root, or stale.
    pub fn detach(&mut self, id: impl Into<NodeId>) -> Result<(), SceneError> {
        let index = self.movable(id.into())?;
        self.nodes.unlink(index);
        Ok(())
    }

    /// Makes a node the last child of `parent`, which may be the parent that it has.
    ///
    /// # Errors
    /// If a handle is stale, `parent` is not a compound or lies within the node, the node is the
    /// root, or compounds would nest too deep.
    pub fn move_to(
        &mut self,
        id: impl Into<NodeId>,
        parent: impl Into<NodeId>,
    ) -> Result<(), SceneError> {
        let parent = self.compound(parent.into())?;
        self.relink(id.into(), parent, NONE)
    }

    /// Puts a node just before `sibling`, so behind it, in `sibling`'s parent.
    ///
    /// # Errors
    /// As for [`Self::move_to`], or if `sibling` has no parent.
    pub fn move_before(
        &mut self,
        id: impl Into<NodeId>,
        sibling: impl Into<NodeId>,
    ) -> Result<(), SceneError> {
        let sibling = self.movable(sibling.into())?;
        self.relink(id.into(), self.nodes[sibling].parent, sibling)
    }

    /// Puts a node just after `sibling`, so in front of it, in `sibling`'s parent.
    ///
    /// # Errors
    /// As for [`Self::move_before`].
    pub fn move_after(
        &mut self,
        id: impl Into<NodeId>,
        sibling: impl Into<NodeId>,
    ) -> Result<(), SceneError> {
        let sibling = &self.nodes[self.movable(sibling.into())?];
        self.relink(id.into(), sibling.parent, sibling.next)
    }

    /// A node's parent. The root and detached nodes have none.
    pub fn parent(&self, id: impl Into<NodeId>) -> Option<Id<Compound>> {
        let parent = self.nodes[self.movable(id.into()).ok()?].parent;
        (parent != NONE).then(|| Id::new(self.nodes.id(parent)))
    }

    /// The child after this one in its parent.
    pub fn next_sibling(&self, id: impl Into<NodeId>) -> Option<NodeId> {
        let next = self.nodes[self.movable(id.into()).ok()?].next;
        (next != NONE).then(|| self.nodes.id(next))
    }

    /// A node's children in sibling order, which is back to front among those of equal z.
    pub fn children<I: Into<NodeId>>(&self, id: I) -> impl Iterator<Item = NodeId> + use<'_, I> {
        let children = self
            .nodes
            .find(id.into())
            .into_iter()
            .flat_map(|index| self.nodes.children(index));
        children.map(|child| self.nodes.id(child))
    }

    /// A node and all below it, parents first.
    pub fn descendants<I: Into<NodeId>>(&self, id: I) -> impl Iterator<Item = NodeId> + use<'_, I> {
        let top = self.nodes.find(id.into());
        std::iter::successors(top, move |&index| self.nodes.following(index, top?))
            .map(|index| self.nodes.id(index))
    }

    fn compound(&self, id: NodeId) -> Result<u32, SceneError> {
        let index = self.nodes.find(id).ok_or(SceneError::Stale)?;
        matches!(self.nodes[index].content, Content::Compound(_))
            .then_some(index)
            .ok_or(SceneError::NotACompound)
    }

    fn movable(&self, id: NodeId) -> Result<u32, SceneError> {
        let index = self.nodes.find(id).ok_or(SceneError::Stale)?;
        if index > ROOT {
            Ok(index)
        } else {
            Err(SceneError::Root)
        }
    }

    fn relink(&mut self, id: NodeId, parent: u32, next: u32) -> Result<(), SceneError> {
        let index = self.movable(id)?;
        if parent == NONE {
            return Err(SceneError::Detached);
        }
        let node = &self.nodes[index];
        if node.parent == parent && (node.next == next || index == next) {
            return Ok(());
        }
        if self.nodes.lineage(parent).any(|ancestor| ancestor == index) {
            return Err(SceneError::Cycle);
        }
        self.make_room(index, parent)?;
        self.nodes.unlink(index);
        self.nodes.link(index, parent, next);
        Ok(())
    }

    /// Checks that a node's subtree fits under `parent`, and records its height in the ancestors.
    fn make_room(&mut self, index: u32, parent: u32) -> Result<(), SceneError> {
        let Content::Compound(group) = &self.nodes[index].content else {
            return Ok(());
        };
        let depth = self
            .nodes
            .lineage(parent)
            .filter(|&ancestor| ancestor > ROOT)
            .count();
        let mut height = group.height;
        // The recorded height never falls, so it is measured before anything is refused.
        if depth + height > MAX_DEPTH {
            height = self.measure_height(index);
            self.nodes.group_mut(index).height = height;
        }
        if depth + height > MAX_DEPTH {
            return Err(SceneError::TooDeep);
        }
        let mut ancestor = parent;
        while ancestor != NONE && self.nodes.group(ancestor).height <= height {
            height += 1;
            self.nodes.group_mut(ancestor).height = height;
            ancestor = self.nodes[ancestor].parent;
        }
        Ok(())
    }

    /// The most compounds on a path down from a node, itself included.
    fn measure_height(&self, index: u32) -> usize {
        match self.nodes[index].content {
            Content::Compound(_) => {
                1 + self
                    .nodes
                    .children(index)
                    .map(|child| self.measure_height(child))
                    .max()
                    .unwrap_or(0)
            }
            _ => 0,
        }
    }
}
