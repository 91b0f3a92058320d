//! The logic that is attached to objects.

use std::any::Any;
use std::fmt;

use glam::Vec2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::data::Packed;
use super::{Collision, Context, GameError, Glance, Ground, Message, Name, ObjectId, Sketch};

/// Logic and state for an object. Every hook is optional, and one that is left out costs nothing.
///
/// ```
/// use repaint::game::prelude::*;
///
/// #[derive(Clone, Serialize, Deserialize)]
/// struct Coin(u32);
///
/// impl Behaviour for Coin {
///     const NAME: &str = "coin";
///
///     fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
///         if cx.has_tag(collision.other, "hero") {
///             cx.destroy_me();
///         }
///     }
/// }
/// ```
///
/// It is part of the state, so it must hold no `HashMap` or `HashSet`, and read no clock.
#[allow(unused_variables)]
pub trait Behaviour: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What it is called in saved games and scripts. No two behaviours of a game may share a name.
    const NAME: &str;

    /// It was attached to an object, or its object was spawned.
    fn attached(&mut self, cx: &mut Context<'_>) {}

    /// It was detached, or its object destroyed. The object can still be read.
    fn detached(&mut self, cx: &mut Context<'_>) {}

    /// Its object entered a world, by being spawned or transferred.
    fn entered_world(&mut self, cx: &mut Context<'_>) {}

    /// The start of each tick, for one object after another. It may change anything.
    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        cx.left_out = Some(Self::NAME);
    }

    /// Each tick, for all objects at once, before anything moves. What it changes, `self` included,
    /// no other object sees until all have had their turn.
    fn tick(&mut self, cx: &mut Glance<'_>) {
        cx.left_out = Some(Self::NAME);
    }

    /// The end of each tick, after movement and collisions. It may change anything.
    fn post_tick(&mut self, cx: &mut Context<'_>) {
        cx.left_out = Some(Self::NAME);
    }

    /// Its object met another, is still with it, or has parted from it.
    fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
        cx.left_out = Some(Self::NAME);
    }

    /// Its object was stopped by the world's bounds, or crossed them. `normal` points inwards.
    fn hit_border(&mut self, cx: &mut Context<'_>, normal: Vec2) {}

    /// Its object moved onto another kind of ground, or was stopped by one that it cannot enter.
    fn terrain_changed(&mut self, cx: &mut Context<'_>, ground: &Ground) {}

    /// Its object's animation came to its end. One that loops does so each time round.
    fn animation_ended(&mut self, cx: &mut Context<'_>, animation: &str) {}

    /// Its world stopped (`true`) or went on, with the game's pause or a change of active world.
    fn paused(&mut self, cx: &mut Context<'_>, paused: bool) {}

    /// An event was [sent](super::Simulation::send) to its object. [`Clicked`](super::Clicked),
    /// [`Died`](super::Died), [`Respawned`](super::Respawned) and [`Expired`](super::Expired) come
    /// this way too.
    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {}

    /// Draws over its object's look, about the object's position. It is called when the object
    /// or its behaviours have changed, and only what comes out differently is repainted.
    fn draw(&self, sketch: &mut Sketch<'_>) {}

    /// What its object stands on or hangs from, and moves along with. Over a network, another
    /// player's avatar is then shown in its place on that.
    fn carrier(&self) -> Option<ObjectId> {
        None
    }
}

/// One of the hooks that may change anything.
#[derive(Clone, Copy)]
pub(crate) enum Hook<'a> {
    Attached,
    Detached,
    EnteredWorld,
    PreTick,
    PostTick,
    Collided(&'a Collision),
    HitBorder(Vec2),
    TerrainChanged(&'a Ground),
    AnimationEnded(&'a str),
    Paused(bool),
    Received(&'a Message),
}

/// What is done for an object in every tick, unless it turns out to be needless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Duty {
    PreTick,
    Tick,
    PostTick,
    Collided,
}

impl Hook<'_> {
    pub fn duty(self) -> Option<Duty> {
        match self {
            Self::PreTick => Some(Duty::PreTick),
            Self::PostTick => Some(Duty::PostTick),
            Self::Collided(_) => Some(Duty::Collided),
            _ => None,
        }
    }
}

pub(crate) trait AnyBehaviour: Any + Send + Sync {
    fn pack(&self) -> Result<Packed, GameError>;
    fn duplicate(&self) -> Box<dyn AnyBehaviour>;
    fn call(&mut self, _cx: &mut Context<'_>, _hook: Hook<'_>) {}
    fn tick(&mut self, _cx: &mut Glance<'_>) {}
    fn draw(&self, _sketch: &mut Sketch<'_>) {}
    fn carrier(&self) -> Option<ObjectId> {
        None
    }
}

impl<B: Behaviour> AnyBehaviour for B {
    fn pack(&self) -> Result<Packed, GameError> {
        Packed::of(B::NAME, self)
    }

    fn duplicate(&self) -> Box<dyn AnyBehaviour> {
        Box::new(self.clone())
    }

    fn call(&mut self, cx: &mut Context<'_>, hook: Hook<'_>) {
        match hook {
            Hook::Attached => self.attached(cx),
            Hook::Detached => self.detached(cx),
            Hook::EnteredWorld => self.entered_world(cx),
            Hook::PreTick => self.pre_tick(cx),
            Hook::PostTick => self.post_tick(cx),
            Hook::Collided(collision) => self.collided(cx, collision),
            Hook::HitBorder(normal) => self.hit_border(cx, normal),
            Hook::TerrainChanged(ground) => self.terrain_changed(cx, ground),
            Hook::AnimationEnded(animation) => self.animation_ended(cx, animation),
            Hook::Paused(paused) => self.paused(cx, paused),
            Hook::Received(event) => self.received(cx, event),
        }
    }

    fn tick(&mut self, cx: &mut Glance<'_>) {
        Behaviour::tick(self, cx);
    }

    fn draw(&self, sketch: &mut Sketch<'_>) {
        Behaviour::draw(self, sketch);
    }

    fn carrier(&self) -> Option<ObjectId> {
        Behaviour::carrier(self)
    }
}

impl AnyBehaviour for Packed {
    fn pack(&self) -> Result<Packed, GameError> {
        Ok(self.clone())
    }

    fn duplicate(&self) -> Box<dyn AnyBehaviour> {
        Box::new(self.clone())
    }
}

/// A behaviour of any type, on an object.
pub(crate) struct Attached {
    pub name: Name,
    /// It is taken out while one of its hooks runs.
    pub value: Option<Box<dyn AnyBehaviour>>,
    /// A bit for each [`Duty`] whose hook has been found to be left out.
    left_out: u8,
    /// Whether it is about to be detached.
    pub leaving: bool,
}

impl Attached {
    pub fn new<B: Behaviour>(behaviour: B) -> Self {
        Self {
            name: Name::new_static(B::NAME),
            value: Some(Box::new(behaviour)),
            left_out: 0,
            leaving: false,
        }
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        (self.value.as_deref()? as &dyn Any).downcast_ref()
    }

    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        (self.value.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    pub fn has(&self, duty: Duty) -> bool {
        self.left_out & 1 << duty as u8 == 0
    }

    pub fn relieve_of(&mut self, duty: Duty) {
        self.left_out |= 1 << duty as u8;
    }

    pub fn pack(&self) -> Result<Packed, GameError> {
        let running =
            || GameError::Failed(format!("{:?} cannot be stored while it runs", self.name));
        self.value.as_ref().ok_or_else(running)?.pack()
    }
}

impl From<Packed> for Attached {
    fn from(packed: Packed) -> Self {
        Self {
            name: packed.0.clone(),
            value: Some(Box::new(packed)),
            left_out: 0,
            leaving: false,
        }
    }
}

impl Clone for Attached {
    fn clone(&self) -> Self {
        Self {
            name: self.name.clone(),
            value: self.value.as_ref().map(|value| value.duplicate()),
            ..*self
        }
    }
}

impl Serialize for Attached {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.pack()
            .map_err(serde::ser::Error::custom)?
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Attached {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Packed::deserialize(deserializer).map(Self::from)
    }
}

impl fmt::Debug for Attached {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
