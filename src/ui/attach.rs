//! Attaching layout and motion to nodes.

use glam::Vec2;

use super::{Item, Layout, Length, Marquee, Property, Theme, Tween, Ui};
use crate::image::Animation;
use crate::scene::{Compound, Id, Image, NodeId, Place, Scene};

impl Ui {
    /// Sets how a compound arranges its children. With `None`, they stay where they are, and get
    /// back their own sizes.
    pub fn set_layout(
        &mut self,
        scene: &mut Scene,
        node: Id<Compound>,
        layout: impl Into<Option<Layout>>,
    ) {
        self.layouts.set_layout(scene, node.into(), layout.into());
    }

    /// How a compound arranges its children.
    pub fn layout(&self, node: Id<Compound>) -> Option<&Layout> {
        self.layouts.layout(node.into())
    }

    /// Sets how a node is sized and placed in its parent. This takes over from tweens of the sides
    /// that it gives, and of the offset if that differs.
    pub fn set_item(
        &mut self,
        scene: &mut Scene,
        node: impl Into<NodeId>,
        item: impl Into<Option<Item>>,
    ) {
        let (node, item) = (node.into(), item.into());
        let (old, new) = (
            self.item(node).copied().unwrap_or_default(),
            item.unwrap_or_default(),
        );
        let set = [
            (Property::Width, new.size[0] != Length::Auto),
            (Property::Height, new.size[1] != Length::Auto),
            (Property::Offset, new.offset != old.offset),
        ];
        for (property, _) in set.into_iter().filter(|(_, is_set)| *is_set) {
            self.motions.stop(node, property);
        }
        self.layouts.set_item(scene, node, item);
    }

    /// How a node is sized and placed in its parent.
    pub fn item(&self, node: impl Into<NodeId>) -> Option<&Item> {
        self.layouts.item(node.into())
    }

    /// Like [`Scene::add`] followed by [`Self::set_item`].
    pub fn add<P: Place>(
        &mut self,
        scene: &mut Scene,
        parent: Id<Compound>,
        node: P,
        item: Item,
    ) -> Id<P::Component> {
        let node = scene.add(parent, node);
        self.set_item(scene, node, item);
        node
    }

    /// Adds a compound that arranges its children.
    pub fn add_layout(
        &mut self,
        scene: &mut Scene,
        parent: Id<Compound>,
        layout: Layout,
        item: Item,
    ) -> Id<Compound> {
        let node = self.add(scene, parent, Compound::new(), item);
        self.set_layout(scene, node, layout);
        node
    }

    /// Starts a tween, timed from the next update. It takes over from one of the same property, and
    /// setting that property to another value directly takes over from it.
    ///
    /// Tells whether it started, which it does not if the node lacks the property.
    pub fn tween(&mut self, scene: &mut Scene, node: impl Into<NodeId>, tween: Tween) -> bool {
        self.motions.tween(scene, node.into(), tween, false)
    }

    /// Ends the tween of a property where it is.
    pub fn stop(&mut self, node: impl Into<NodeId>, property: Property) {
        self.motions.stop(node.into(), property);
    }

    /// Whether a tween of this property is waiting or under way, as of the last update.
    pub fn is_tweening(&self, node: impl Into<NodeId>, property: Property) -> bool {
        self.motions.running(node.into(), property).is_some()
    }

    /// Plays an animation on an image, from when it is first in sight. The one that is playing
    /// already goes on. With `None`, the image stays on the frame that it shows.
    pub fn set_animation(
        &mut self,
        scene: &mut Scene,
        node: Id<Image>,
        animation: impl Into<Option<Animation>>,
    ) {
        if scene.contains(node) {
            self.motions
                .set_animation(scene, node.into(), animation.into());
        }
    }

    /// Makes a compound a marquee, in place of a list. With `None`, it goes back to its start.
    pub fn set_marquee(
        &mut self,
        scene: &mut Scene,
        node: Id<Compound>,
        marquee: impl Into<Option<Marquee>>,
    ) {
        let marquee = marquee.into();
        if !scene.contains(node) || self.motions.marquee(node.into()) == marquee.as_ref() {
            return;
        }
        self.set_scroll(scene, node, None);
        scene.edit(node).set_scroll(Vec2::ZERO);
        let axes = marquee.map_or([false; 2], |marquee| [!marquee.vertical, marquee.vertical]);
        self.layouts.set_scrolls(scene, node.into(), axes);
        self.motions.set_marquee(scene, node.into(), marquee);
    }

    /// The look of the controls that it builds.
    pub fn theme(&self) -> &Theme {
        &self.controls.theme
    }

    /// Sets the look of the controls that it builds from now on.
    pub fn set_theme(&mut self, theme: Theme) {
        self.controls.theme = theme;
    }
}
