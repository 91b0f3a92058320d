//! Ways from one world to another.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use crate::game::collision::SKIN;
use crate::game::{Behaviour, Collision, Context, Name, ObjectId, Simulation, Stage, WorldId};
use crate::geometry::Pair;

/// Takes what enters its object's body to a place in a world. What arrives on another portal must
/// leave that one before it is taken again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Portal {
    /// The world that it leads to.
    pub world: WorldId,
    /// Where in that world.
    pub position: Vec2,
    /// If it has one, only objects with this tag are taken.
    pub only: Option<Name>,
    /// What has arrived on it, and has yet to leave.
    arrivals: Vec<ObjectId>,
}

impl Portal {
    /// To `position` in `world`.
    pub fn to(world: WorldId, position: impl Pair) -> Self {
        Self {
            world,
            position: position.to_vec2(),
            only: None,
            arrivals: Vec::new(),
        }
    }

    /// Has it take only objects with this tag.
    #[must_use]
    pub fn only(self, tag: &str) -> Self {
        Self {
            only: Some(tag.into()),
            ..self
        }
    }

    /// Takes an object now. If the camera follows it, or it is a player's avatar, the other world
    /// becomes the active one.
    pub fn carry(&self, sim: &mut Simulation, id: ObjectId) {
        if !sim.has_world(self.world) {
            return;
        }
        let followed = sim.camera().target == Some(id);
        let steered = sim.players().any(|player| {
            sim.player(player)
                .is_some_and(|player| player.avatar == Some(id))
        });
        sim.transfer(id, self.world, self.position);
        if !sim.is_alive(id) {
            return;
        }
        for there in under(sim, id) {
            if let Some(portal) = sim.behaviour_mut::<Self>(there) {
                portal.arrivals.push(id);
            }
        }
        if followed {
            sim.world_mut(self.world).camera.target = Some(id);
        }
        if followed || steered {
            sim.enter_world(self.world);
        }
    }
}

impl Behaviour for Portal {
    const NAME: &str = "portal";

    // What arrives at the edge can be gone before it has made any contact, so no `Exit` would come.
    fn post_tick(&mut self, cx: &mut Context<'_>) {
        self.arrivals.retain(|id| under(cx, *id).contains(&cx.id()));
    }

    fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
        let Some(other) = cx
            .get(collision.other)
            .filter(|_| collision.stage == Stage::Enter)
        else {
            return;
        };
        let loose = other.parent().is_none() && other.body.as_ref().is_some_and(|body| !body.fixed);
        if loose
            && !self.arrivals.contains(&collision.other)
            && other.world() == cx.me().world()
            && self.only.as_ref().is_none_or(|tag| other.has_tag(tag))
        {
            self.carry(cx, collision.other);
        }
    }
}

/// The bodies that an object's bounds more than touch.
fn under(sim: &Simulation, id: ObjectId) -> Vec<ObjectId> {
    let Some(bounds) = sim.bounds(id) else {
        return Vec::new();
    };
    sim.query()
        .world(sim[id].world())
        .in_area(bounds.inflated(-SKIN))
}
