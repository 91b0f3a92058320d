//! Changing one node.

use std::any::Any;
use std::marker::PhantomData;

use super::component::push_part;
use super::node::{ALTERED, MOVED, UNPREPARED};
use super::{Component, Id, NodeId, Properties, Scene, SceneError};
use crate::color::Color;
use crate::geometry::{Pair, Rect, whole_size};

impl Scene {
    /// Gives access to a node's setters. Through a stale handle they do nothing, and a warning is
    /// logged; [`Self::try_edit`] gives an error instead.
    #[inline]
    pub fn edit<T>(&mut self, id: Id<T>) -> Edit<'_, T> {
        let index = self.nodes.find(NodeId::new(id));
        if index.is_none() {
            log::warn!("{id:?} was not edited: {}", SceneError::Stale);
        }
        Edit {
            scene: self,
            index,
            component: PhantomData,
        }
    }

    /// Like [`Self::edit`].
    ///
    /// # Errors
    /// If the node has been removed.
    pub fn try_edit<T>(&mut self, id: Id<T>) -> Result<Edit<'_, T>, SceneError> {
        self.nodes.find(NodeId::new(id)).ok_or(SceneError::Stale)?;
        Ok(self.edit(id))
    }
}

/// The setters of one node. Each marks its own damage, and does nothing when given the value that
/// is already there. Numbers are clamped to the [limits](crate::limits), and NaN counts as zero.
pub struct Edit<'a, T> {
    pub(super) scene: &'a mut Scene,
    pub(super) index: Option<u32>,
    component: PhantomData<fn() -> T>,
}

impl<T> Edit<'_, T> {
    /// Applies `set` to the properties, and sets `flags` if that changed what `look` sees.
    #[inline]
    fn set<L: PartialEq>(
        &mut self,
        flags: u8,
        look: impl Fn(&Properties) -> L,
        set: impl FnOnce(&mut Properties),
    ) {
        let Some(index) = self.index else { return };
        let properties = &mut self.scene.nodes[index].properties;
        let before = look(properties);
        set(properties);
        if look(properties) != before {
            self.scene.nodes.touch(index, flags);
        }
    }

    /// See [`Place::at`](super::Place::at).
    #[inline]
    pub fn set_position(&mut self, position: impl Pair) {
        self.set(MOVED, Properties::position, |properties| {
            properties.set_position(position)
        });
    }

    /// Adds `offset` to the position.
    #[inline]
    pub fn move_by(&mut self, offset: impl Pair) {
        self.set(MOVED, Properties::position, |properties| {
            properties.set_position(properties.position() + offset.to_vec2());
        });
    }

    /// See [`Place::size`](super::Place::size).
    pub fn set_size(&mut self, size: impl Pair) {
        self.set(ALTERED | UNPREPARED, Properties::size, |properties| {
            properties.set_size(Some(whole_size(size)))
        });
    }

    /// Takes the size away: a compound stops clipping, and an image or text takes its own size.
    pub fn clear_size(&mut self) {
        self.set(ALTERED | UNPREPARED, Properties::size, |properties| {
            properties.set_size(None)
        });
    }

    /// See [`Place::z`](super::Place::z).
    pub fn set_z(&mut self, z: i32) {
        self.set(ALTERED, Properties::z, |properties| properties.z = z);
    }

    /// See [`Place::visible`](super::Place::visible).
    pub fn set_visible(&mut self, visible: bool) {
        self.set(ALTERED, Properties::is_visible, |properties| {
            properties.visible = visible
        });
    }

    /// See [`Place::opacity`](super::Place::opacity).
    pub fn set_opacity(&mut self, opacity: f32) {
        self.set(ALTERED, Properties::alpha, |properties| {
            properties.set_opacity(opacity)
        });
    }

    /// See [`Place::rotation`](super::Place::rotation).
    pub fn set_rotation(&mut self, degrees: f32) {
        self.set(ALTERED, Properties::rotation, |properties| {
            properties.set_rotation(degrees)
        });
    }

    /// See [`Place::scale`](super::Place::scale).
    pub fn set_scale(&mut self, factor: f32) {
        self.set_scale_xy([factor; 2]);
    }

    /// See [`Place::scale_xy`](super::Place::scale_xy).
    pub fn set_scale_xy(&mut self, factors: impl Pair) {
        self.set(ALTERED, Properties::scale, |properties| {
            properties.set_scale(factors)
        });
    }

    /// Has all of the node repainted, with whatever it overlaps.
    pub fn mark_dirty(&mut self) {
        if let Some(index) = self.index {
            self.scene.nodes.touch(index, ALTERED | UNPREPARED);
        }
    }

    /// Has `area`, in the node's own coordinates, repainted.
    pub fn mark_part_dirty(&mut self, area: impl Into<Rect>) {
        if let Some(index) = self.index {
            push_part(&mut self.scene.journal.parts, index, area.into());
            self.scene.nodes.touch(index, UNPREPARED);
            self.scene.limit_backlog();
        }
    }
}

impl<T: Any> Edit<'_, T> {
    /// Lets `change` alter the component, and sets `flags` if it says that it did.
    #[inline]
    pub(super) fn change(&mut self, flags: u8, change: impl FnOnce(&mut T) -> bool) {
        let Some(index) = self.index else { return };
        if self.scene.nodes[index]
            .content
            .downcast_mut()
            .is_some_and(change)
        {
            self.scene.nodes.touch(index, flags);
        }
    }

    /// Sets one field of the component, and `flags` if that is a change.
    #[inline]
    pub(super) fn assign<V: PartialEq>(
        &mut self,
        flags: u8,
        field: impl FnOnce(&mut T) -> &mut V,
        value: V,
    ) {
        self.change(flags, |component| {
            let field = field(component);
            let differs = *field != value;
            *field = value;
            differs
        });
    }
}

impl Edit<'_, Color> {
    /// Sets the colour.
    #[inline]
    pub fn set_color(&mut self, color: Color) {
        self.assign(ALTERED, |own| own, color);
    }
}

impl<T: Component> Edit<'_, T> {
    /// The component as it is now, unless the handle is stale.
    pub fn component(&self) -> Option<&T> {
        self.scene.nodes[self.index?].content.downcast_ref()
    }

    /// Changes the component, and has all of it repainted.
    pub fn update(&mut self, change: impl FnOnce(&mut T)) {
        self.alter(ALTERED | UNPREPARED, change);
    }

    /// Changes the component in a way that shows only within `area`, in its own coordinates.
    pub fn update_part(&mut self, area: impl Into<Rect>, change: impl FnOnce(&mut T)) {
        self.alter(UNPREPARED, change);
        self.mark_part_dirty(area);
    }

    /// Replaces the component, unless the new one is equal to it.
    pub fn replace(&mut self, component: T)
    where
        T: PartialEq,
    {
        if self
            .component()
            .is_some_and(|current| *current != component)
        {
            self.update(|current| *current = component);
        }
    }

    fn alter(&mut self, flags: u8, change: impl FnOnce(&mut T)) {
        let Some(index) = self.index else { return };
        // The change may give it another picture.
        self.scene.pictures.withdraw(&mut self.scene.nodes, index);
        self.change(flags, |component| {
            change(component);
            true
        });
        self.scene.pictures.enrol(&mut self.scene.nodes, index);
    }
}
