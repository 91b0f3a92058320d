//! Platforms that do more than stand there.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::switch::{Reminder, answer};
use crate::game::{
    Behaviour, Context, Look, Message, Name, ObjectId, Scenery, Simulation, Sketch, Solidity,
};
use crate::platformer::art::Frames;
use crate::platformer::scenery::Slab;
use crate::platformer::sounds::play;
use crate::platformer::time::{Time, tick_length};
use crate::platformer::{Mode, SetGrappleSides, Sides, TILE};
use crate::scene::Place;

/// How a platform takes feet and grapples. One without this is firm, and holds no grapple.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::platformer) struct Surface {
    pub grapple_sides: Sides,
    pub slipperiness: f32,
    pub max_grapple_time: Option<f32>,
}

impl Behaviour for Surface {
    const NAME: &str = "surface";
}

/// The sides of a platform that hold a grapple.
pub fn grapple_sides(sim: &Simulation, platform: ObjectId) -> Sides {
    let surface = sim.behaviour::<Surface>(platform);
    surface.map_or(Sides::NONE, |surface| surface.grapple_sides)
}

pub(super) fn set_grapple_sides(
    sim: &mut Simulation,
    &SetGrappleSides { platform, sides }: &SetGrappleSides,
) {
    let Some(object) = sim.get(platform) else {
        return;
    };
    let mut surface: Surface = object.behaviour().copied().unwrap_or_default();
    surface.grapple_sides = sides;
    if let Look::Scenery(name) = &object.look {
        let marked = Slab::with_sides(name, sides);
        // A game's own platform has its own look.
        if sim.assets().get::<Scenery>(&marked).is_ok() {
            sim[platform].look = Look::Scenery(marked);
        }
    }
    sim.attach(platform, surface);
}

/// Its place follows from how long it has been active, so it need not be moved while nobody is near.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Moving {
    pub ends: [Vec2; 2],
    /// In pixels a second.
    pub speed: f32,
    pub wait: f32,
    pub watch: Stopwatch,
}

/// Counts the seconds for which something has been active.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Stopwatch {
    counted: f64,
    running_since: Option<Time>,
}

impl Stopwatch {
    pub fn new(is_running: bool, now: Time) -> Self {
        Self {
            counted: 0.0,
            running_since: is_running.then_some(now),
        }
    }

    pub fn ahead(mut self, seconds: f32) -> Self {
        self.counted += f64::from(seconds);
        self
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    pub fn seconds(&self, now: Time) -> f64 {
        self.counted + self.running_since.map_or(0.0, |since| now.since(since))
    }

    /// Starts or stops it, if `event` is a signal.
    pub fn answer(&mut self, event: &Message, now: Time) {
        if let Some(runs) = answer(event, self.is_running(), Mode::Normal) {
            *self = Self {
                counted: self.seconds(now),
                ..Self::new(runs, now)
            };
        }
    }
}

impl Moving {
    pub fn is_active(&self) -> bool {
        self.watch.is_running()
    }

    /// How far along its present leg it is, which is negative while it waits, and whether that leg
    /// leads back.
    fn leg(&self, now: Time) -> (f32, bool) {
        let travel = f64::from(self.ends[0].distance(self.ends[1]) / self.speed);
        let leg = travel + f64::from(self.wait);
        let time = self.watch.seconds(now) % (2.0 * leg);
        let share = (time % leg - f64::from(self.wait)) / travel;
        (share as f32, time >= leg)
    }

    /// On whole pixels, so that a rider does not tremble against it.
    fn position(&self, now: Time) -> Vec2 {
        let ([first, second], (share, is_back)) = (self.ends, self.leg(now));
        let share = share.max(0.0);
        first + ((second - first) * if is_back { 1.0 - share } else { share }).round()
    }
}

/// The way that a moving platform is going. It has length 1, or is zero while the platform stands.
pub fn heading(sim: &Simulation, platform: ObjectId) -> Option<Vec2> {
    let moving = sim.behaviour::<Moving>(platform)?;
    let out = (moving.ends[1] - moving.ends[0]).normalize_or_zero();
    Some(match moving.leg(Time::now(sim)) {
        (share, _) if share < 0.0 || !moving.is_active() => Vec2::ZERO,
        (_, true) => -out,
        (_, false) => out,
    })
}

impl Behaviour for Moving {
    const NAME: &str = "moving_platform";

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        self.watch.answer(event, Time::now(cx));
    }
}

/// Stands for all the places where a moving platform can be, so that it is found from any of them.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Track(pub ObjectId);

impl Behaviour for Track {
    const NAME: &str = "track";
}

pub(super) fn follow_track(sim: &mut Simulation, track: ObjectId) {
    let Some(&Track(id)) = sim.behaviour(track) else {
        return;
    };
    let Some(moving) = sim.behaviour::<Moving>(id) else {
        return;
    };
    let position = moving.position(Time::now(sim));
    let step = position - sim[id].position;
    if step.length() > moving.speed * tick_length(sim) + 2.0 {
        sim[id].position = position;
    } else if step != Vec2::ZERO {
        sim.move_by(id, step);
    }
}

fn set_solid(cx: &mut Context<'_>, solid: bool, faded: f32) {
    let me = cx.me_mut();
    me.opacity = if solid { 1.0 } else { faded };
    if let Some(body) = &mut me.body {
        body.solidity = if solid {
            Solidity::Blocking
        } else {
            Solidity::Ghost
        };
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Switchable {
    pub active: bool,
}

impl Behaviour for Switchable {
    const NAME: &str = "switchable_platform";

    fn attached(&mut self, cx: &mut Context<'_>) {
        set_solid(cx, self.active, 0.22);
    }

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        if let Some(active) = answer(event, self.active, Mode::Normal) {
            self.active = active;
            self.attached(cx);
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Decay {
    Whole,
    Trodden,
    Crumbling,
    Gone,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Crumbling {
    pub decay: Decay,
    /// Counts signals, each of which makes the reminders before it void.
    pub round: u32,
    pub delay: f32,
    pub crumble_time: f32,
    pub respawn_time: f32,
    pub cracks: Name,
    pub size: Vec2,
}

/// A hero stands on a platform, or hangs from it.
pub(in crate::platformer) fn tread_on(sim: &mut Simulation, id: ObjectId) {
    if sim
        .behaviour::<Crumbling>(id)
        .is_some_and(|own| own.decay == Decay::Whole)
        && let Some(own) = sim.behaviour_mut::<Crumbling>(id)
    {
        own.decay = Decay::Trodden;
        let (delay, round) = (own.delay, own.round);
        sim.send_after(id, delay, Reminder(round));
    }
}

impl Behaviour for Crumbling {
    const NAME: &str = "crumbling_platform";

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        let is_there = self.decay != Decay::Gone;
        if let Some(stays) = answer(event, is_there, Mode::Normal) {
            self.round = self.round.wrapping_add(1);
            self.decay = if stays { Decay::Whole } else { Decay::Gone };
        } else if event
            .get::<Reminder>()
            .is_some_and(|due| due.0 == self.round)
        {
            self.decay = match self.decay {
                Decay::Trodden => Decay::Crumbling,
                Decay::Crumbling => Decay::Gone,
                Decay::Gone | Decay::Whole => Decay::Whole,
            };
        } else {
            return;
        }
        if self.decay == Decay::Crumbling {
            cx.remind(self.crumble_time, Reminder(self.round));
            play(cx, "crumble");
        } else if self.decay == Decay::Gone {
            cx.remind(self.respawn_time, Reminder(self.round));
            if is_there {
                let position = cx.me().position;
                super::flash(cx, "puff", position);
            }
        }
        set_solid(cx, self.decay != Decay::Gone, 0.0);
    }

    fn draw(&self, sketch: &mut Sketch<'_>) {
        let frames = Frames::named(sketch.assets(), &self.cracks);
        if let (Some(frames), Decay::Trodden | Decay::Crumbling) = (frames, self.decay) {
            let image = frames.image(u32::from(self.decay == Decay::Crumbling));
            for column in 0..((self.size.x / TILE) as u32).min(64) {
                sketch.add(
                    image
                        .clone()
                        .at(Vec2::X * (column as f32 * TILE) - self.size / 2.0),
                );
            }
        }
    }
}
