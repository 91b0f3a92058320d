//! Spawners, and traps, which are spawners of spiky balls.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::enemy::{self, Breed};
use super::fixture;
use super::parts::{is_present, position_of};
use super::switch::answer;
use crate::game::{Behaviour, Context, Message, Name, ObjectId, Simulation};
use crate::platformer::kit::Kit;
use crate::platformer::sounds::play_from;
use crate::platformer::time::{Time, tick_length};
use crate::platformer::{Kind, Mode, Spawned, TILE, Turn, stage};

/// What a spawner can make, besides items.
pub(in crate::platformer) const CREATURES: [&str; 3] = ["ball", "crawler", "bat"];

/// The script of an entry such as `scripted/boulder`, by which a spawner makes a game's own things.
pub(in crate::platformer) fn script_of(thing: &str) -> Option<&str> {
    thing
        .strip_prefix("scripted/")
        .filter(|script| !script.is_empty())
}

/// While this many of the things that it made are about, a spawner makes no more.
const MOST_AT_ONCE: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Spawner {
    things: Vec<Name>,
    interval: Option<f32>,
    /// What it waits besides, after it has become active.
    offset: f32,
    /// How many more it may make.
    left: Option<u32>,
    pub turn: Turn,
    /// Of a ball, in pixels a second.
    speed: f32,
    mode: Mode,
    /// When it next makes something, while it is active.
    due: Option<Time>,
    made: Vec<ObjectId>,
}

impl Spawner {
    /// Of a trap or a spawner.
    pub fn of(kind: &Kind, now: Time) -> Option<Self> {
        let (&Kind::Trap {
            rotation,
            mode,
            active,
            ..
        }
        | &Kind::Spawner {
            rotation,
            mode,
            active,
            ..
        }) = kind
        else {
            return None;
        };
        let mut spawner = Self {
            things: vec!["ball".into()],
            interval: None,
            offset: 0.0,
            left: None,
            turn: rotation,
            speed: 6.0 * TILE,
            mode,
            due: None,
            made: Vec::new(),
        };
        if let Kind::Trap {
            interval,
            offset,
            speed,
            ..
        } = *kind
        {
            spawner.interval = Some(interval);
            (spawner.offset, spawner.speed) = (offset, speed * TILE);
        } else if let Kind::Spawner {
            spawn,
            interval,
            max,
            ..
        } = kind
        {
            spawner.things = spawn.iter().map(Name::from).collect();
            (spawner.interval, spawner.left) = (*interval, *max);
        }
        spawner.set_active(active, now);
        Some(spawner)
    }

    pub fn is_active(&self) -> bool {
        self.due.is_some()
    }

    fn set_active(&mut self, active: bool, now: Time) {
        let first = now.after(self.offset).after(self.interval.unwrap_or(0.0));
        self.due = active.then(|| self.due.unwrap_or(first));
    }

    fn make(&mut self, sim: &mut Simulation, spawner: ObjectId) {
        self.made.retain(|&id| sim.is_alive(id));
        if self.left == Some(0)
            || self.made.len() >= MOST_AT_ONCE
            || !is_present(sim, &sim[spawner])
        {
            return;
        }
        let what = match &self.things[..] {
            [only] => only,
            things => match sim.random().pick(things) {
                Some(what) => what,
                None => return,
            },
        };
        let (kit, position) = (Kit::of(sim), position_of(sim, spawner));
        let sheet = kit.sheet(sim, what);
        let object = match what.as_str() {
            "ball" => enemy::ball(sim, &sheet, position, self.turn.direction() * self.speed),
            "crawler" => enemy::object(Breed::Crawler, sheet, position),
            "bat" => enemy::object(Breed::Bat, sheet, position),
            other => match script_of(other) {
                Some(script) => {
                    let has_own = kit.art.sheets.contains_key(&sheet);
                    let sheet = if has_own {
                        sheet
                    } else {
                        kit.sheet(sim, "scripted")
                    };
                    let sensor = fixture::sensor(sim, &sheet, Vec2::splat(TILE));
                    fixture::scripted(sensor.at(position), script, BTreeMap::new())
                }
                None => {
                    fixture::item(kit.sheet(sim, &format!("item/{other}")), other, 1).at(position)
                }
            },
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
