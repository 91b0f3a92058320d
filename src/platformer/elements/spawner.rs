//! Spawners, and traps, which are spawners of spiky balls.

use serde::{Deserialize, Serialize};

use super::enemy::{self, Breed};
use super::fixture;
use super::switch::answer;
use crate::game::{Behaviour, Context, Message, Name, ObjectId, Simulation};
use crate::platformer::kit::Kit;
use crate::platformer::sounds::play_from;
use crate::platformer::time::{Time, tick_length};
use crate::platformer::{Mode, Spawned, Turn, stage};

/// What a spawner can make, besides items.
pub(in crate::platformer) const CREATURES: [&str; 3] = ["ball", "crawler", "bat"];

/// While this many of the things that it made are about, a spawner makes no more.
const MOST_AT_ONCE: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Spawner {
    pub things: Vec<Name>,
    pub interval: Option<f32>,
    /// What it waits besides, after it has become active.
    pub offset: f32,
    /// How many more it may make.
    pub left: Option<u32>,
    pub turn: Turn,
    /// Of a ball, in pixels a second.
    pub speed: f32,
    pub mode: Mode,
    /// When it next makes something, while it is active.
    pub due: Option<Time>,
    pub made: Vec<ObjectId>,
}

impl Spawner {
    pub fn is_active(&self) -> bool {
        self.due.is_some()
    }

    pub fn set_active(&mut self, active: bool, now: Time) {
        let first = now.after(self.offset).after(self.interval.unwrap_or(0.0));
        self.due = active.then(|| self.due.unwrap_or(first));
    }

    fn make(&mut self, sim: &mut Simulation, spawner: ObjectId) {
        self.made.retain(|&id| sim.is_alive(id));
        if self.left == Some(0) || self.made.len() >= MOST_AT_ONCE {
            return;
        }
        let what = match &self.things[..] {
            [only] => only,
            things => match sim.random().pick(things) {
                Some(what) => what,
                None => return,
            },
        };
        let (kit, position) = (Kit::of(sim), sim[spawner].position);
        let sheet = kit.sheet(sim, what);
        let object = match what.as_str() {
            "ball" => enemy::ball(sim, &sheet, position, self.turn.direction() * self.speed),
            "crawler" => enemy::object(Breed::Crawler, sheet, position),
            "bat" => enemy::object(Breed::Bat, sheet, position),
            item => fixture::item(kit.sheet(sim, &format!("item/{item}")), item, 1).at(position),
        };
        let object = stage::add(sim, object);
        self.made.push(object);
        self.left = self.left.map(|left| left - 1);
        sim.raise(Spawned {
            spawner,
            object,
            what: what.clone(),
        });
        play_from(sim, spawner, "spawn");
    }
}

impl Behaviour for Spawner {
    const NAME: &str = "spawner";

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        let id = cx.id();
        if self.interval.is_none() {
            if answer(event, false, self.mode) == Some(true) {
                self.make(cx, id);
            }
        } else if let Some(active) = answer(event, self.is_active(), self.mode) {
            self.set_active(active, Time::now(cx));
        }
    }
}

pub(super) fn run(sim: &mut Simulation, id: ObjectId) {
    let now = Time::now(sim);
    let Some(spawner) = sim
        .behaviour::<Spawner>(id)
        .filter(|spawner| spawner.left != Some(0))
    else {
        return;
    };
    let Some((due, interval)) = spawner.due.filter(|&due| now >= due).zip(spawner.interval) else {
        return;
    };
    // The turns that came while nobody was near are skipped, and the rhythm is kept.
    let interval = due.after(interval).since(due);
    let latest = due.after((now.since(due) / interval).floor() * interval);
    let mut spawner = spawner.clone();
    spawner.due = Some(latest.after(interval));
    if now <= latest.after(tick_length(sim)) {
        spawner.make(sim, id);
    }
    if let Some(own) = sim.behaviour_mut(id) {
        *own = spawner;
    }
}
