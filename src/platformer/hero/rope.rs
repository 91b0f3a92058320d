//! The grapple.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::intent::Aim;
use super::{Feel, Hero, Intent};
use crate::game::{Context, Hit, Object, ObjectId, Simulation, direction};
use crate::platformer::Sides;
use crate::platformer::elements::{Surface, tread_on};
use crate::platformer::planes::SOLID;
use crate::platformer::sounds::play;
use crate::platformer::sweep::{is_ledge, is_solid};
use crate::platformer::time::Time;

const SHORTEST: f32 = 20.0;
const REEL_SPEED: f32 = 90.0;
/// What leaning left or right adds to a swing in a second.
const LEAN: f32 = 240.0;
/// The most that a rope pulls by in a tick, so that a snagged hero is not flung.
const STRONGEST_PULL: f32 = 12.0;
/// Without a pointer, these angles from straight up towards the front are tried in turn.
const FAN: [f32; 11] = [
    45.0, 38.0, 52.0, 30.0, 60.0, 22.0, 68.0, 15.0, 75.0, 8.0, 0.0,
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Rope {
    pub hold: Option<Hold>,
    /// Where a throw that found no hold ended, and until when it shows.
    miss: Option<(Vec2, Time)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Hold {
    platform: ObjectId,
    /// From the platform's position.
    offset: Vec2,
    length: f32,
    slips_at: Option<Time>,
}

/// A rope that holds, as it is in this tick.
#[derive(Clone, Copy)]
pub(super) struct Tether {
    anchor: Vec2,
    length: f32,
}

impl Tether {
    /// What becomes of a velocity that must keep a hero within the rope's length.
    pub fn swing(self, position: Vec2, velocity: Vec2, steer: f32, seconds: f32) -> Vec2 {
        let velocity = velocity + Vec2::X * (steer * LEAN * seconds);
        let outward = position + velocity * seconds - self.anchor;
        let excess = (outward.length() - self.length).clamp(0.0, STRONGEST_PULL);
        velocity - outward.normalize_or_zero() * (excess / seconds)
    }
}

/// The first platform along a ray, and the surface there if it holds.
fn throw(sim: &Simulation, from: Vec2, to: Vec2) -> Option<(Hit, Option<Surface>)> {
    let holds = |surface: &Surface| surface.grapple_sides != Sides::NONE;
    let stops = |object: &Object| !is_ledge(object) || object.behaviour().is_some_and(holds);
    let hit = sim
        .query()
        .blocking()
        .planes(SOLID)
        .filter(&stops)
        .ray(from, to)?;
    let surface = sim.behaviour::<Surface>(hit.object).copied();
    Some((
        hit,
        surface
            .filter(|surface| hit.normal != Vec2::ZERO && surface.grapple_sides.faces(hit.normal)),
    ))
}

impl Hero {
    /// Where their grapple is fixed, while it holds.
    pub fn anchor(&self, sim: &Simulation) -> Option<Vec2> {
        self.tether(sim).map(|tether| tether.anchor)
    }

    /// The far end of the rope, whether it holds or has just missed.
    pub(in crate::platformer) fn rope_end(&self, sim: &Simulation) -> Option<Vec2> {
        self.anchor(sim).or(self.rope.miss.map(|(end, _)| end))
    }

    pub(super) fn tether(&self, sim: &Simulation) -> Option<Tether> {
        let hold = self.rope.hold?;
        let platform = sim
            .get(hold.platform)
            .filter(|platform| is_solid(platform))?;
        Some(Tether {
            anchor: platform.position + hold.offset,
            length: hold.length,
        })
    }

    pub(super) fn use_rope(&mut self, cx: &mut Context<'_>, feel: &Feel, intent: &Intent) {
        let (now, position) = (Time::now(cx), cx.me().position);
        self.rope.miss.take_if(|(_, until)| now >= *until);
        if let Some(aim) = intent.grapples {
            return self.cast(cx, feel, aim);
        }
        let (tether, Some(hold)) = (self.tether(cx), &mut self.rope.hold) else {
            return;
        };
        let has_slipped = hold.slips_at.is_some_and(|time| now >= time);
        let holds = |tether: &Tether| {
            tether.anchor.distance(position) <= tether.length + STRONGEST_PULL * 2.0
        };
        if !intent.holds_grapple || has_slipped || !tether.is_some_and(|tether| holds(&tether)) {
            self.rope.hold = None;
        } else if intent.steer.y != 0.0 {
            let length = hold.length + intent.steer.y * REEL_SPEED * cx.dt();
            hold.length = length.min(feel.rope_length).max(SHORTEST);
        }
    }

    fn cast(&mut self, cx: &mut Context<'_>, feel: &Feel, aim: Aim) {
        let (now, from) = (Time::now(cx), cx.me().position);
        let fan = FAN.map(|degrees| direction(degrees * self.stride.facing() - 90.0));
        let ways = match &aim {
            Aim::Along(way) => std::slice::from_ref(way),
            Aim::Keys => &fan,
        };
        let end = |way: Vec2| from + way * feel.rope_length;
        self.rope.hold = ways.iter().find_map(|&way| {
            let (hit, surface) = throw(cx, from, end(way))?;
            Some(Hold {
                platform: hit.object,
                offset: hit.point - cx[hit.object].position,
                length: hit.distance.max(SHORTEST),
                slips_at: surface?.max_grapple_time.map(|seconds| now.after(seconds)),
            })
        });
        if let Some(hold) = self.rope.hold {
            tread_on(cx, hold.platform);
            return play(cx, "grapple");
        }
        let stop = throw(cx, from, end(ways[0])).map_or(end(ways[0]), |(hit, _)| hit.point);
        self.rope.miss = Some((stop, now.after(0.12)));
        play(cx, "miss");
    }
}
