//! Objects that end, and objects that come back.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::game::{Behaviour, Body, Context, Died, Expired, Message, Object, Respawned};
use crate::geometry::Pair;

/// Has its object [expire](Expired) after this many seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lifetime(pub f32);

impl Behaviour for Lifetime {
    const NAME: &str = "lifetime";

    fn attached(&mut self, cx: &mut Context<'_>) {
        cx.remind(self.0, Expired(cx.id()));
    }

    fn detached(&mut self, cx: &mut Context<'_>) {
        let id = cx.id();
        if cx.is_alive(id) {
            cx.cancel_all::<Expired>(id);
        }
    }
}

/// Has its object [expire](Expired) when its animation has played once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Once;

impl Behaviour for Once {
    const NAME: &str = "once";

    fn animation_ended(&mut self, cx: &mut Context<'_>, _: &str) {
        let id = cx.id();
        cx.raise(Expired(id));
    }
}

/// A sticker is an object with no body and a short life. As a
/// [child](crate::game::Simulation::spawn_child), it follows its host.
impl Object {
    /// Has it expire after `seconds`.
    #[must_use]
    pub fn lasting(self, seconds: f32) -> Self {
        self.with(Lifetime(seconds))
    }

    /// Has it expire when its animation has played once.
    #[must_use]
    pub fn once(self) -> Self {
        self.with(Once)
    }
}

/// When its object has [`Died`], hides it and takes its body away, and later brings it back.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Respawn {
    /// Where it comes back.
    pub position: Vec2,
    /// After how many seconds.
    pub delay: f32,
    dead: bool,
    body: Option<Body>,
}

impl Respawn {
    /// At `position`, after `delay` seconds.
    pub fn new(position: impl Pair, delay: f32) -> Self {
        Self {
            position: position.to_vec2(),
            delay,
            dead: false,
            body: None,
        }
    }

    /// Whether it is waiting to come back.
    pub fn is_dead(&self) -> bool {
        self.dead
    }
}

impl Behaviour for Respawn {
    const NAME: &str = "respawn";

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        if event.get::<Died>().is_some() && !self.dead {
            self.body = cx.me_mut().body.take();
            cx.remind(self.delay, Respawned(cx.id()));
        } else if event.get::<Respawned>().is_some() && self.dead {
            (cx.me_mut().body, cx.me_mut().position) = (self.body.take(), self.position);
        } else {
            return;
        }
        self.dead = !self.dead;
        let me = cx.me_mut();
        (me.visible, me.paused, me.velocity) = (!self.dead, self.dead, Vec2::ZERO);
    }
}
