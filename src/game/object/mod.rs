//! The things in a world.

mod body;
mod build;
mod look;
mod motion;

use std::fmt;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use self::body::{Body, Contact, Response, Shape, Solidity};
pub use self::look::{Label, Look, Playback, Sprite};
pub use self::motion::{Border, Footing, Motion, Steering};
use super::behaviour::Attached;
use super::slots::{Key, index_of};
use super::{Behaviour, Name, PlayerId, Pose, TimelineId, WorldId, angle, direction};
use crate::color::Color;
use crate::geometry::{Pair, tame};
use crate::limits::{MAX_LAYER, MAX_SCALE, MAX_WORLD_COORDINATE};

/// A handle to an [`Object`]. Once the object is destroyed, it reaches nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct ObjectId(pub(crate) Key);

impl ObjectId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        index_of(self.0)
    }
}

impl fmt::Debug for ObjectId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

/// Something in a world: plain data, with [`Behaviour`]s for its logic.
///
/// ```
/// use repaint::Color;
/// use repaint::game::Object;
///
/// let ball = Object::circle(4.0, Color::WHITE).at([160, 120]).velocity([90, -60]).bouncing();
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Object {
    /// Where its anchor is: in its world, or in its parent's coordinates.
    pub position: Vec2,
    /// Pixels a second, unless its [`Steering`] says otherwise.
    pub velocity: Vec2,
    /// The way that it faces, in degrees clockwise from the right.
    pub rotation: f32,
    /// The way that its look, body and children face as they were drawn: -90 for art that faces
    /// up. With `None` they do not turn at all.
    pub innate_rotation: Option<f32>,
    /// A factor for each axis.
    pub scale: Vec2,
    /// The point of its look that is at its position, in shares of the size. By default the centre.
    pub anchor: Vec2,
    /// Higher is in front. A child's is added to its parent's.
    pub z: i32,
    /// Whether it and its children are drawn.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
    /// How much it moves on the screen with the camera: 1 as usual, and 0 not at all. Clicks
    /// go by where it is seen, and collisions and searches by its position.
    pub parallax: Vec2,
    /// The only player who sees it, if not everyone does.
    pub viewer: Option<PlayerId>,
    /// Whether it raises [`Clicked`](super::Clicked).
    pub clickable: bool,
    /// Whether it is left out of ticks, movement and animation. It can still be hit.
    pub paused: bool,
    /// What it can be found by.
    pub name: Name,
    /// What it can be found by, together with others.
    pub tags: Vec<Name>,
    /// What it shows.
    pub look: Look,
    /// What it collides as.
    pub body: Option<Body>,
    /// What acts on it.
    pub motion: Motion,
    /// The timeline that it follows, if not its world's.
    pub timeline: Option<TimelineId>,
    pub(crate) behaviours: Vec<Attached>,
    pub(crate) links: Links,
}

/// What the simulation keeps about an object.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Links {
    pub world: WorldId,
    pub parent: Option<ObjectId>,
    pub children: Vec<ObjectId>,
    #[serde(deserialize_with = "crate::game::data::short_list")]
    pub contacts: SmallVec<[Contact; 2]>,
    /// Its world's count of ticks when its own age was 0.
    pub born: u64,
    /// Whether the next tick moves it and checks its contacts.
    pub awake: bool,
    /// Whether it has been destroyed, and has yet to be removed.
    #[serde(skip)]
    pub doomed: bool,
    /// Tells whether these are still the links that were handed out with the object.
    #[serde(skip)]
    pub loan: u64,
}

impl Default for Links {
    fn default() -> Self {
        Self {
            world: WorldId::MAIN,
            parent: None,
            children: Vec::new(),
            contacts: SmallVec::new(),
            born: 0,
            awake: true,
            doomed: false,
            loan: 0,
        }
    }
}

impl Object {
    /// Its world.
    pub fn world(&self) -> WorldId {
        self.links.world
    }

    /// The object that it is a child of.
    pub fn parent(&self) -> Option<ObjectId> {
        self.links.parent
    }

    /// The objects that move with it.
    pub fn children(&self) -> &[ObjectId] {
        &self.links.children
    }

    /// The bodies that it met when objects last moved.
    pub fn contacts(&self) -> &[Contact] {
        &self.links.contacts
    }

    /// What one of its behaviours says that it is [carried by](Behaviour::carrier).
    pub fn carrier(&self) -> Option<ObjectId> {
        self.behaviours
            .iter()
            .find_map(|own| own.value.as_ref()?.carrier())
    }

    /// Whether it has this tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// Its behaviour of this type. A behaviour does not find itself while one of its hooks runs.
    pub fn behaviour<B: Behaviour>(&self) -> Option<&B> {
        self.behaviours.iter().find_map(Attached::get)
    }

    /// For changing its behaviour of this type.
    pub fn behaviour_mut<B: Behaviour>(&mut self) -> Option<&mut B> {
        self.behaviours.iter_mut().find_map(Attached::get_mut)
    }

    /// The way that it faces, as a vector of length 1.
    pub fn facing(&self) -> Vec2 {
        direction(self.rotation)
    }

    /// Turns it to face a point, in the same coordinates as its position.
    pub fn look_at(&mut self, point: impl Pair) {
        let toward = point.to_vec2() - self.position;
        if toward != Vec2::ZERO {
            self.rotation = angle(toward);
        }
    }

    /// Its sprite, if that is what it shows.
    pub fn sprite_mut(&mut self) -> Option<&mut Sprite> {
        match &mut self.look {
            Look::Sprite(sprite) => Some(sprite),
            _ => None,
        }
    }

    /// Its text, if it is text or a button.
    pub fn label_mut(&mut self) -> Option<&mut Label> {
        match &mut self.look {
            Look::Text(label) | Look::Button { label, .. } => Some(label),
            _ => None,
        }
    }

    /// Changes what it says, and makes it text if it is not.
    pub fn set_text(&mut self, text: impl Into<Name>) {
        match self.label_mut() {
            Some(label) => label.text = text.into(),
            None => self.look = Look::Text(Label::from(text)),
        }
    }

    /// Changes its colour, or a sprite's tint.
    pub fn set_color(&mut self, new: Color) {
        match &mut self.look {
            Look::Block { color, .. }
            | Look::Circle { color, .. }
            | Look::Button { color, .. }
            | Look::Text(Label { color, .. })
            | Look::Sprite(Sprite { tint: color, .. }) => *color = new,
            Look::None | Look::Scenery(_) => {}
        }
    }

    /// Shows the animation of this name, from its start unless it is showing already.
    pub fn animate(&mut self, animation: &str) -> &mut Playback {
        if self.sprite_mut().is_none() {
            self.look = Look::Sprite(Sprite::default());
        }
        let sprite = self.sprite_mut().expect("it has just been given one");
        if sprite.asset != animation {
            (sprite.asset, sprite.playback) = (animation.into(), None);
        }
        sprite.playback.get_or_insert_default()
    }

    /// How its look, body and children stand, in its parent's coordinates.
    pub(crate) fn own_pose(&self) -> Pose {
        let rotation = self
            .innate_rotation
            .map_or(0.0, |innate| self.rotation - innate);
        Pose {
            position: self.position,
            rotation,
            scale: self.scale,
        }
    }

    pub(crate) fn is_animating(&self) -> bool {
        matches!(&self.look, Look::Sprite(Sprite { playback: Some(playback), .. }) if !playback.paused)
    }

    /// Brings its numbers within the limits. NaN becomes zero.
    pub(crate) fn tame(&mut self) {
        self.position = within_world(self.position);
        self.velocity = within_world(self.velocity);
        self.scale = self.scale.map(|factor| tame(factor, MAX_SCALE));
        self.anchor = self.anchor.map(|share| tame(share, MAX_SCALE));
        self.rotation = tame(self.rotation, f32::MAX);
        self.innate_rotation = self.innate_rotation.map(|degrees| tame(degrees, 360.0));
        self.z = self.z.clamp(-MAX_LAYER, MAX_LAYER);
    }
}

/// A point or a velocity within the limits of a world.
#[inline]
pub(crate) fn within_world(point: Vec2) -> Vec2 {
    point.map(|value| tame(value, MAX_WORLD_COORDINATE))
}
