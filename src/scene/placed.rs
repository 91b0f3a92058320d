//! A component with its properties, before it is added to a scene.

use std::any::Any;

use super::node::Leaf;
use super::{Component, Compound, Content, Empty, Group, Properties};
use crate::color::Color;
use crate::geometry::{Pair, whole_size};

/// What a node can show: a [`Compound`], a [`Color`], an [`Empty`] or any [`Component`].
pub trait Showable: Any + Sized {
    #[doc(hidden)]
    fn into_content(self) -> Content;
}

impl Showable for Empty {
    fn into_content(self) -> Content {
        Content::Empty
    }
}

impl Showable for Color {
    fn into_content(self) -> Content {
        Content::Color(self)
    }
}

impl Showable for Compound {
    fn into_content(self) -> Content {
        Content::Compound(Box::new(Group::new(self)))
    }
}

impl<T: Component> Showable for T {
    fn into_content(self) -> Content {
        Content::Drawn(Box::new(Leaf::new(self)))
    }
}

/// A component and its [`Properties`], ready for [`Scene::add`](super::Scene::add).
#[derive(Clone, Debug)]
pub struct Placed<T> {
    /// What the node will show.
    pub component: T,
    /// Where and how.
    pub properties: Properties,
}

/// Gives a component its properties. Set the component's own options first, then these.
///
/// ```
/// use repaint::prelude::*;
///
/// let needle = Color::RED.at([50, 10]).size([4, 80]).rotation(30.0).z(1);
/// ```
pub trait Place: Sized {
    /// What the node will show.
    type Component: Showable;

    /// With the properties so far.
    fn placed(self) -> Placed<Self::Component>;

    /// Sets the top left corner, in pixels from the parent's. A node that is neither rotated nor
    /// scaled snaps to whole pixels.
    fn at(self, position: impl Pair) -> Placed<Self::Component> {
        with(self, |properties| properties.set_position(position))
    }

    /// Sets the size, in whole pixels. A compound clips to it, an image fits it, text wraps to it.
    fn size(self, size: impl Pair) -> Placed<Self::Component> {
        with(self, |properties| {
            properties.set_size(Some(whole_size(size)))
        })
    }

    /// Higher is in front; ties go to the later sibling.
    fn z(self, z: i32) -> Placed<Self::Component> {
        with(self, |properties| properties.z = z)
    }

    /// Whether it is drawn.
    fn visible(self, visible: bool) -> Placed<Self::Component> {
        with(self, |properties| properties.visible = visible)
    }

    /// From 0 to 1. A compound fades as a whole.
    fn opacity(self, opacity: f32) -> Placed<Self::Component> {
        with(self, |properties| properties.set_opacity(opacity))
    }

    /// In degrees clockwise, about the centre (or the origin of a compound with no size).
    fn rotation(self, degrees: f32) -> Placed<Self::Component> {
        with(self, |properties| properties.set_rotation(degrees))
    }

    /// A factor, about the same point as the rotation.
    fn scale(self, factor: f32) -> Placed<Self::Component> {
        self.scale_xy([factor; 2])
    }

    /// A factor for each axis. A negative one mirrors.
    fn scale_xy(self, factors: impl Pair) -> Placed<Self::Component> {
        with(self, |properties| properties.set_scale(factors))
    }
}

fn with<P: Place>(node: P, set: impl FnOnce(&mut Properties)) -> Placed<P::Component> {
    let mut placed = node.placed();
    set(&mut placed.properties);
    placed
}

impl<T: Showable> Place for T {
    type Component = T;

    fn placed(self) -> Placed<T> {
        Placed {
            component: self,
            properties: Properties::default(),
        }
    }
}

impl<T: Showable> Place for Placed<T> {
    type Component = T;

    fn placed(self) -> Self {
        self
    }
}
