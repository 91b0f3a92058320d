//! Drawing by saying what there is, while the scene changes only where that differs.

use std::any::Any;
use std::fmt;
use std::time::Duration;

use glam::{UVec2, Vec2};
use smallvec::SmallVec;

use crate::color::Color;
use crate::game::{Area, Assets, Name, Pose, Scenery};
use crate::geometry::{Pair, snap, tame_point};
use crate::scene::{Component, Compound, Id, NodeId, Place, Scene, Showable, Text};

/// What a [`Sketch`] can draw: a [`Color`], or any [`Component`] that can be compared.
pub trait Drawable: Showable + PartialEq {
    #[doc(hidden)]
    fn redraw(self, scene: &mut Scene, node: Id<Self>);

    #[doc(hidden)]
    fn measure(&self, scene: &mut Scene, given: Option<[u32; 2]>) -> [u32; 2];
}

impl Drawable for Color {
    fn redraw(self, scene: &mut Scene, node: Id<Self>) {
        scene.edit(node).set_color(self);
    }

    fn measure(&self, _: &mut Scene, given: Option<[u32; 2]>) -> [u32; 2] {
        given.unwrap_or_default()
    }
}

impl<T: Component + PartialEq> Drawable for T {
    fn redraw(self, scene: &mut Scene, node: Id<Self>) {
        // Through its setters, text repaints only the glyphs that differ.
        if let Some((text, node)) = (&self as &dyn Any)
            .downcast_ref::<Text>()
            .zip(scene.typed::<Text>(node))
        {
            let mut edit = scene.edit(node);
            edit.set_text(text.text());
            edit.set_color(text.text_color());
            edit.restyle(|style| style.clone_from(text.style()));
        } else {
            scene.edit(node).replace(self);
        }
    }

    fn measure(&self, scene: &mut Scene, given: Option<[u32; 2]>) -> [u32; 2] {
        let Some(text) = (self as &dyn Any).downcast_ref::<Text>() else {
            return self.resolve_size(given);
        };
        let [width, height] = given.unwrap_or_default();
        let own =
            scene
                .fonts_mut()
                .measure(text.text(), text.style(), (width > 0).then_some(width));
        [(width, own[0]), (height, own[1])].map(|(given, own)| if given > 0 { given } else { own })
    }
}

/// The nodes that were drawn last time, in order.
#[derive(Debug, Default)]
pub(super) struct Strokes {
    nodes: SmallVec<[NodeId; 1]>,
    /// How many of them have been drawn again.
    used: usize,
    parent: Option<Id<Compound>>,
    /// The scenery that the first node holds.
    scenery: Option<Name>,
}

impl Strokes {
    /// Removes the nodes that were not drawn again, and gets ready for next time.
    pub fn finish(&mut self, scene: &mut Scene) {
        self.cut_short(scene);
        self.used = 0;
    }

    /// Shows its scenery as it is after `seconds`, and tells whether that is animated.
    pub fn animate(&self, scene: &mut Scene, assets: &Assets, seconds: f64) -> bool {
        let scenery = self
            .scenery
            .as_ref()
            .and_then(|name| assets.get::<Scenery>(name).ok());
        let node = self.nodes.first().and_then(|node| scene.typed(*node));
        let time = Duration::from_secs_f64(seconds);
        scenery
            .zip(node)
            .is_some_and(|(scenery, node)| scenery.animate(scene, node, time))
    }

    fn cut_short(&mut self, scene: &mut Scene) {
        // A node that the host has removed is gone all the same.
        self.nodes
            .drain(self.used..)
            .for_each(|node| _ = scene.remove(node));
        self.scenery.take_if(|_| self.used == 0);
    }
}

/// Somewhere to draw scene components, from back to front.
///
/// ```
/// # use repaint::game::prelude::*;
/// # #[derive(Clone, Serialize, Deserialize)]
/// struct Health(f32);
///
/// impl Behaviour for Health {
///     const NAME: &str = "health";
///
///     fn draw(&self, sketch: &mut Sketch<'_>) {
///         sketch.add(Color::GREEN.at([-10, -16]).size([20.0 * self.0, 2.0]));
///     }
/// }
/// ```
pub struct Sketch<'a> {
    scene: &'a mut Scene,
    strokes: &'a mut Strokes,
    assets: &'a Assets,
    parent: Id<Compound>,
    pub(super) pose: Pose,
    pub(super) z: i32,
    pub(super) opacity: f32,
    /// The part of the parent that is on the screen.
    seen: Option<Area>,
    /// Whether what was drawn depends on that.
    pub(super) minds_view: bool,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(
        scene: &'a mut Scene,
        strokes: &'a mut Strokes,
        assets: &'a Assets,
        parent: Id<Compound>,
        seen: Option<Area>,
    ) -> Self {
        if strokes.parent.replace(parent) != Some(parent) {
            strokes.used = 0;
            strokes.cut_short(scene);
        }
        Self {
            scene,
            strokes,
            assets,
            parent,
            pose: Pose::IDENTITY,
            z: i32::MAX,
            opacity: 1.0,
            seen,
            minds_view: false,
        }
    }

    /// The game's assets.
    pub fn assets(&self) -> &'a Assets {
        self.assets
    }

    /// How what is drawn stands in the world.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// Whether something drawn in `area` could be on the screen, so that costly drawing can be left
    /// out. A behaviour that asks is drawn again whenever the view moves.
    pub fn is_in_view(&mut self, area: Area) -> bool {
        self.minds_view = true;
        let area = Area::holding(area.corners().map(|corner| self.pose.apply(corner)));
        // Nodes snap to whole pixels.
        self.seen
            .is_some_and(|seen| seen.inflated(2.0).intersects(area))
    }

    /// Has what is drawn from now on neither turn nor scale with the object.
    pub fn upright(&mut self) -> &mut Self {
        self.pose = Pose {
            position: self.pose.position,
            ..Pose::IDENTITY
        };
        self
    }

    /// Draws a component, whose position is its top left corner. Its `z` is ignored.
    pub fn add<P: Place<Component: Drawable>>(&mut self, node: P) {
        self.add_anchored(node, Vec2::ZERO);
    }

    /// Draws a component, whose position is that of its `anchor`: `[0.5, 0.5]` is its centre.
    pub fn add_anchored<P: Place<Component: Drawable>>(&mut self, node: P, anchor: impl Pair) {
        let (node, anchor) = (node.placed(), anchor.to_vec2());
        let (own, component) = (node.properties, node.component);
        let pose = self.pose.then(Pose {
            position: own.position(),
            rotation: own.rotation(),
            scale: own.scale(),
        });
        let warped = pose.rotation % 360.0 != 0.0 || pose.scale != Vec2::ONE;
        let mut position = pose.position;
        let mut given = own.size();
        if warped || anchor != Vec2::ZERO {
            let measured = component.measure(self.scene, given);
            let size = UVec2::from(measured).as_vec2();
            // A node turns about its centre, and snaps there as it would if it were upright.
            let centre = self.pose.apply(own.position() + size * (0.5 - anchor));
            position = centre - size / 2.0;
            if !(&component as &dyn Any).is::<Text>() {
                given = Some(measured);
            }
        }
        let node = match self
            .next()
            .and_then(|node| self.scene.typed::<P::Component>(node))
        {
            Some(node) => {
                component.redraw(self.scene, node);
                node
            }
            None => self.append(component),
        };
        self.place(node, Pose { position, ..pose }, own.opacity());
        let mut edit = self.scene.edit(node);
        edit.set_visible(own.is_visible());
        match given {
            Some(size) => edit.set_size(size),
            None => edit.clear_size(),
        }
    }

    pub(super) fn add_scenery(&mut self, name: &Name, scenery: &Scenery) {
        let known = self
            .next()
            .filter(|_| self.strokes.scenery.as_ref() == Some(name));
        let node = known
            .and_then(|node| self.scene.typed::<Compound>(node))
            .unwrap_or_else(|| {
                let node = self.append(Compound::new());
                scenery.build(self.scene, node);
                self.strokes.scenery = Some(name.clone());
                node
            });
        let position = snap(tame_point(self.pose.position)).as_vec2();
        self.place(
            node,
            Pose {
                position,
                ..self.pose
            },
            1.0,
        );
    }

    fn next(&self) -> Option<NodeId> {
        self.strokes.nodes.get(self.strokes.used).copied()
    }

    /// Later nodes go too, since they must stay in front of this one.
    fn append<T: Showable>(&mut self, component: T) -> Id<T> {
        self.strokes.cut_short(self.scene);
        let node = self.scene.add(self.parent, component.z(self.z));
        self.strokes.nodes.push(node.into());
        node
    }

    fn place<T>(&mut self, node: Id<T>, pose: Pose, opacity: f32) {
        self.strokes.used += 1;
        let mut edit = self.scene.edit(node);
        edit.set_position(pose.position);
        edit.set_rotation(pose.rotation);
        edit.set_scale_xy(pose.scale);
        edit.set_opacity(opacity * self.opacity);
        edit.set_z(self.z);
    }
}

impl fmt::Debug for Sketch<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sketch")
            .field("pose", &self.pose)
            .finish_non_exhaustive()
    }
}
