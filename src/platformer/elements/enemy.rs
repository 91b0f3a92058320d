//! What moves and hurts: crawlers, bats and spiky balls.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::flash;
use super::parts::{ghost, sprite};
use crate::color::Color;
use crate::game::{
    Area, Behaviour, Border, Context, Message, Name, Object, ObjectId, Simulation, Sketch,
    direction,
};
use crate::platformer::art::Frames;
use crate::platformer::planes::{LIVELY, TARGET, TOUCHY};
use crate::platformer::scenery::depth;
use crate::platformer::sounds::{play, play_from};
use crate::platformer::sweep::{Sweep, walls};
use crate::platformer::time::{Time, tick_length};
use crate::platformer::{Arrow, Hero, Shot, TILE};
use crate::scene::Place;

const SIZE: Vec2 = Vec2::new(12.0, 10.0);
const WALK_SPEED: f32 = 30.0;
const FALL_SPEED: f32 = 150.0;
/// How far a bat strays from its place, and how many degrees of its round it flies in a second.
const ROUND: (Vec2, f32) = (Vec2::new(2.5 * TILE, 0.6 * TILE), 75.0);
const FROZEN_TIME: f32 = 4.0;
const POINTS: u32 = 50;
const STOMP_BOUNCE: f32 = -260.0;
const BALL_SIZE: Vec2 = Vec2::splat(9.0);
const BALL_RANGE: f32 = 30.0 * TILE;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Breed {
    Crawler,
    Bat,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Enemy {
    breed: Breed,
    sheet: Name,
    health: u8,
    faces_left: bool,
    frozen_until: Option<Time>,
    home: Vec2,
    /// How far round a bat is, in degrees.
    round: f32,
}

pub(super) fn object(breed: Breed, sheet: Name, home: Vec2) -> Object {
    let (health, faces_left) = match breed {
        Breed::Crawler => (2, true),
        Breed::Bat => (1, false),
    };
    let enemy = Enemy {
        breed,
        sheet,
        health,
        faces_left,
        frozen_until: None,
        home,
        round: 0.0,
    };
    let object = Object::new()
        .at(home)
        .z(depth::ENEMY)
        .tag("enemy")
        .border(Border::Pass);
    object
        .body(ghost(SIZE, LIVELY | TOUCHY | TARGET))
        .with(enemy)
}

impl Enemy {
    fn walk(&mut self, sim: &Simulation, from: Vec2, seconds: f32) -> Vec2 {
        let mut body = Sweep::new(sim, from, SIZE);
        body.escape();
        if body.go(1, FALL_SPEED * seconds).is_some() {
            let way = if self.faces_left { -1.0 } else { 1.0 };
            let mut ahead = Sweep::new(
                sim,
                body.position + Vec2::X * (way * SIZE.x / 2.0),
                SIZE.with_x(1.0),
            );
            self.faces_left ^=
                ahead.go(1, 2.0).is_none() || body.go(0, way * WALK_SPEED * seconds).is_some();
        }
        body.position
    }

    fn fly(&mut self, seconds: f32) -> Vec2 {
        self.round = (self.round + ROUND.1 * seconds) % 360.0;
        self.faces_left = direction(self.round).x < 0.0;
        self.home + ROUND.0 * Vec2::new(direction(self.round).y, direction(self.round * 2.0).y)
    }
}

fn kill(sim: &mut Simulation, id: ObjectId) {
    flash(sim, "puff", sim[id].position);
    play_from(sim, id, "kill");
    sim.destroy(id);
}

impl Behaviour for Enemy {
    const NAME: &str = "enemy";

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        let (id, Some(shot)) = (cx.id(), event.get::<Shot>()) else {
            return;
        };
        match shot.arrow {
            Arrow::Ice => self.frozen_until = Some(Time::now(cx).after(FROZEN_TIME)),
            Arrow::Fire => self.health = 0,
            Arrow::Plain | Arrow::Triple => self.health = self.health.saturating_sub(1),
        }
        if self.health > 0 {
            let position = cx.me().position;
            flash(cx, "sparkle", position);
            return play(cx, "hit");
        }
        kill(cx, id);
        if let Some(hero) = cx.behaviour_mut::<Hero>(shot.hero) {
            hero.earn(POINTS);
        }
    }

    fn draw(&self, sketch: &mut Sketch<'_>) {
        let Some(frames) = Frames::named(sketch.assets(), &self.sheet) else {
            return;
        };
        let (beat, foot) = match self.breed {
            Breed::Crawler => (sketch.pose().position.x / 4.0, SIZE.y / 2.0),
            Breed::Bat => (self.round / 10.0, TILE / 2.0),
        };
        let tint = self
            .frozen_until
            .map_or(Color::WHITE, |_| Color::hex(0x70c8ff));
        let image = frames
            .image(beat as u32)
            .flip([self.faces_left, false])
            .tint(tint);
        sketch.add_anchored(image.at([0.0, foot]), [0.5, 1.0]);
    }
}

pub(super) fn run(sim: &mut Simulation, id: ObjectId) {
    let (now, seconds) = (Time::now(sim), tick_length(sim));
    let is_thawed = |enemy: &&Enemy| enemy.frozen_until.is_none_or(|until| now >= until);
    let Some(mut enemy) = sim.behaviour::<Enemy>(id).filter(is_thawed).cloned() else {
        return;
    };
    enemy.frozen_until = None;
    let from = sim[id].position;
    let to = match enemy.breed {
        Breed::Crawler => enemy.walk(sim, from, seconds),
        Breed::Bat => enemy.fly(seconds),
    };
    if let Some(own) = sim.behaviour_mut(id) {
        *own = enemy;
    }
    sim.move_by(id, to - from);
    if super::is_below_world(sim, to) {
        sim.destroy(id);
    }
}

pub(super) fn touch(cx: &mut Context<'_>, id: ObjectId, hero: &mut Hero) {
    if cx.behaviour::<Ball>(id).is_some() {
        hero.harm(cx, 2);
        burst(cx, id);
    } else if let Some(enemy) = cx.behaviour::<Enemy>(id) {
        let feet = cx.me().position.y + Hero::SIZE.y / 2.0 - hero.velocity().y * cx.dt();
        if hero.velocity().y > 0.0 && feet <= cx[id].position.y {
            hero.launch(hero.velocity().with_y(STOMP_BOUNCE));
            hero.earn(POINTS);
            kill(cx, id);
        } else if enemy.frozen_until.is_none() {
            hero.harm(cx, 1);
        }
    }
}

/// Flies straight until it hits something.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Ball {
    from: Vec2,
}

pub(super) fn ball(sim: &Simulation, sheet: &str, from: Vec2, velocity: Vec2) -> Object {
    let object = sprite(sim, sheet, 0)
        .at(from)
        .velocity(velocity)
        .border(Border::Pass);
    let object = object.z(depth::FIXTURE - 1).tag("ball");
    object
        .body(ghost(BALL_SIZE, TOUCHY | TARGET))
        .with(Ball { from })
}

fn burst(sim: &mut Simulation, id: ObjectId) {
    flash(sim, "puff", sim[id].position);
    sim.destroy(id);
}

impl Behaviour for Ball {
    const NAME: &str = "spiky_ball";

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let (id, position) = (cx.id(), cx.me().position);
        if !walls(cx)
            .in_area(Area::around(position, BALL_SIZE))
            .is_empty()
        {
            burst(cx, id);
        } else if position.distance(self.from) > BALL_RANGE {
            cx.destroy_me();
        }
    }

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        let id = cx.id();
        if event.get::<Shot>().is_some() {
            burst(cx, id);
        }
    }
}
