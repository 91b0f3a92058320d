//! Running, jumping, dashing and riding.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Feel, Hero, Intent};
use crate::game::{Context, ObjectId, Simulation};
use crate::geometry::tame;
use crate::platformer::elements::{self, Surface};
use crate::platformer::sounds::play;
use crate::platformer::sweep::{Sweep, is_ledge, is_solid, walls};
use crate::platformer::time::Time;

/// A jump that clips a corner by no more than this goes round it.
const CORNER: f32 = 4.0;
/// How much of the usual braking acts in the air on speed beyond a run, so that a swing carries.
const GLIDE: f32 = 0.15;
const FASTEST_LAUNCH: f32 = 2000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Stride {
    pub velocity: Vec2,
    pub faces_left: bool,
    /// What they stand on, and where that was then.
    pub ground: Option<(ObjectId, Vec2)>,
    pub dash_until: Option<Time>,
    next_dash: Time,
    has_dashed: bool,
    /// Whether letting go would cut a jump short.
    is_jumping: bool,
    coyote_until: Time,
    wants_jump_until: Time,
}

impl Stride {
    pub fn facing(&self) -> f32 {
        if self.faces_left { -1.0 } else { 1.0 }
    }

    /// Goes along with what they stand on.
    fn ride(&self, sim: &Simulation, body: &mut Sweep<'_>) {
        let Some((id, was_at)) = self.ground else {
            return;
        };
        if let Some(platform) = sim.get(id).filter(|platform| is_solid(platform)) {
            for axis in [1, 0] {
                body.go_among(
                    walls(sim).except(id),
                    axis,
                    (platform.position - was_at)[axis],
                );
            }
        }
    }

    fn run(&mut self, sim: &Simulation, feel: &Feel, steer: f32, seconds: f32) {
        let (speed, wanted) = (self.velocity.x, steer * feel.run_speed);
        let rate = match self.ground {
            Some((platform, _)) => {
                let slip = sim
                    .behaviour::<Surface>(platform)
                    .map_or(0.0, |surface| surface.slipperiness);
                // Even on sheer ice, a hero can get going.
                feel.acceleration * (1.0 - slip * if steer == 0.0 { 1.0 } else { 0.8 })
            }
            None if speed * steer > feel.run_speed => feel.air_acceleration * GLIDE,
            None => feel.air_acceleration,
        };
        let most = (rate * seconds).abs();
        self.velocity.x += (wanted - speed).max(-most).min(most);
    }

    /// Tells whether a dash begins.
    fn dash(&mut self, feel: &Feel, intent: &Intent, now: Time) -> bool {
        if self.dash_until.take_if(|until| now >= *until).is_some() {
            self.velocity.x = self.velocity.x.max(-feel.run_speed).min(feel.run_speed);
        }
        let begins = intent.dashes && !self.has_dashed && now >= self.next_dash;
        if begins {
            self.velocity = Vec2::new(self.facing() * feel.dash_speed, 0.0);
            self.dash_until = Some(now.after(feel.dash_time));
            self.next_dash = now.after(feel.dash_interval);
            (self.has_dashed, self.is_jumping) = (true, false);
        }
        begins
    }

    /// Tells whether a jump begins.
    fn jump(&mut self, feel: &Feel, intent: &Intent, is_hanging: bool, now: Time) -> bool {
        let can = self.ground.is_some() || is_hanging || now < self.coyote_until;
        let begins = can && (intent.jumps || now < self.wants_jump_until);
        if begins {
            self.velocity.y = self.velocity.y.min(-feel.jump_speed);
            (self.ground, self.dash_until, self.is_jumping) = (None, None, true);
            (self.coyote_until, self.wants_jump_until) = Default::default();
        } else if intent.jumps {
            self.wants_jump_until = now.after(feel.jump_buffer + JUST_OVER);
        }
        if self.is_jumping && (self.velocity.y >= 0.0 || !intent.holds_jump) {
            self.velocity.y = self.velocity.y.max(self.velocity.y * feel.jump_cut);
            self.is_jumping = false;
        }
        begins
    }

    /// Moves by the velocity, and gives what they land or stand on.
    fn advance(&mut self, body: &mut Sweep<'_>, seconds: f32) -> Option<ObjectId> {
        if body.go(0, self.velocity.x * seconds).is_some() {
            self.velocity.x = 0.0;
        }
        if self.velocity.y == 0.0 {
            let mut probe = *body;
            return probe.go(1, 0.25);
        }
        let obstacle = body.go(1, self.velocity.y * seconds)?;
        let is_falling = self.velocity.y > 0.0;
        if is_falling || !body.round_corner(obstacle, CORNER) {
            self.velocity.y = 0.0;
        }
        is_falling.then_some(obstacle)
    }
}

/// Makes a window include the tick on which it ends.
const JUST_OVER: f32 = 0.001;

impl Hero {
    /// Moves them for one tick. Tells whether they are still whole, and not crushed.
    pub(super) fn travel(&mut self, cx: &mut Context<'_>, feel: &Feel, intent: &Intent) -> bool {
        let (id, from, now, seconds) = (cx.id(), cx.me().position, Time::now(cx), cx.dt());
        let mut body = Sweep::new(cx, from, Self::SIZE);
        self.stride.ride(cx, &mut body);
        if !body.escape() {
            return false;
        }
        let tether = self.tether(cx);
        let stride = &mut self.stride;
        let ground = stride.ground.and_then(|(platform, _)| cx.get(platform));
        if intent.drops
            && ground.is_some_and(is_ledge)
            && body.go_among(walls(cx), 1, 1.0).is_none()
        {
            stride.ground = None;
        }
        if intent.steer.x != 0.0 && stride.dash_until.is_none() {
            stride.faces_left = intent.steer.x < 0.0;
        }
        let is_hanging = tether.is_some() && stride.ground.is_none();
        let dashes = stride.dash(feel, intent, now);
        let jumps = stride.jump(feel, intent, is_hanging, now);
        let lets_go = dashes || jumps && is_hanging;
        if stride.dash_until.is_none() {
            if !is_hanging {
                stride.run(cx, feel, intent.steer.x, seconds);
            }
            stride.velocity.y = (stride.velocity.y + feel.gravity * seconds).min(feel.fall_speed);
        }
        if let Some(tether) = tether.filter(|_| !lets_go) {
            let steer = if is_hanging { intent.steer.x } else { 0.0 };
            stride.velocity = tether.swing(body.position, stride.velocity, steer, seconds);
        }
        let landed_on = stride.advance(&mut body, seconds);
        let mut to = body.position;
        if let Some(bounds) = cx.world(cx.me().world()).bounds {
            let margin = Self::SIZE.x / 2.0;
            to.x = to.x.max(bounds.min.x + margin).min(bounds.max.x - margin);
            stride.velocity.x = if to.x == body.position.x {
                stride.velocity.x
            } else {
                0.0
            };
        }
        if stride.ground.is_some() && landed_on.is_none() {
            stride.coyote_until = now.after(feel.coyote_time + JUST_OVER);
        }
        stride.ground = landed_on.map(|platform| (platform, cx[platform].position));
        stride.has_dashed &= landed_on.is_none() && !is_hanging;

        if to != from {
            cx.move_by(id, to - from);
        }
        if let Some(platform) = landed_on {
            elements::tread_on(cx, platform);
        }
        if lets_go {
            self.rope.hold = None;
        }
        if dashes {
            elements::flash(cx, "puff", from);
            play(cx, "dash");
        } else if jumps {
            play(cx, "jump");
        }
        true
    }

    /// Throws them off whatever they stand on or hang from.
    pub(in crate::platformer) fn launch(&mut self, velocity: Vec2) {
        self.stride = Stride {
            velocity: velocity.map(|speed| tame(speed, FASTEST_LAUNCH)),
            faces_left: self.stride.faces_left,
            next_dash: self.stride.next_dash,
            ..Stride::default()
        };
        self.rope.hold = None;
    }
}
