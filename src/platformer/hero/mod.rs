//! What a player steers.

mod bow;
mod feel;
mod health;
mod intent;
mod rope;
mod stride;

use std::collections::BTreeMap;

use glam::Vec2;
use serde::{Deserialize, Serialize};

pub use self::bow::Arrow;
use self::bow::Bow;
pub use self::feel::Feel;
use self::intent::Intent;
use self::rope::Rope;
use self::stride::Stride;
use super::art::Frames;
use super::kit::Kit;
use super::planes::{HERO, SENSOR};
use super::scenery::depth;
use super::time::Time;
use super::{Give, Harm, Launch, elements};
use crate::game::{
    Behaviour, Body, Border, Context, Game, Name, Object, ObjectId, Outcome, PlayerId, Shape,
    Simulation, Sketch,
};
use crate::scene::Place;

/// The behaviour of a player's [avatar](crate::game::PlayerState::avatar), which has the tag `hero`.
/// Read it here, and change it with [`Harm`], [`Give`] and [`Launch`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hero {
    player: PlayerId,
    sheet: Name,
    hearts: u8,
    lives: u8,
    score: u32,
    items: BTreeMap<Name, u32>,
    safe_until: Time,
    /// When they come back, while they are gone.
    gone_until: Option<Time>,
    stride: Stride,
    bow: Bow,
    rope: Rope,
}

impl Hero {
    /// The width and height of a hero's body.
    pub const SIZE: Vec2 = Vec2::new(10.0, 18.0);

    /// A player's hero, and its object.
    pub fn of(sim: &Simulation, player: PlayerId) -> Option<(ObjectId, &Self)> {
        let id = sim.player(player)?.avatar?;
        Some((id, sim.behaviour(id)?))
    }

    /// Who steers them.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The hearts that are left.
    pub fn hearts(&self) -> u8 {
        self.hearts
    }

    /// The lives that are left, counting this one.
    pub fn lives(&self) -> u8 {
        self.lives
    }

    /// 10 for each coin, 100 for each gem, and 50 for each enemy.
    pub fn score(&self) -> u32 {
        self.score
    }

    /// How many of an item they carry.
    pub fn count(&self, item: &str) -> u32 {
        self.items.get(item).copied().unwrap_or(0)
    }

    /// Pixels a second, apart from the movement of what they stand on.
    pub fn velocity(&self) -> Vec2 {
        self.stride.velocity
    }

    /// The platform that they stand on.
    pub fn ground(&self) -> Option<ObjectId> {
        self.stride.ground.map(|(platform, _)| platform)
    }

    /// Whether they have fallen or died, and have yet to come back.
    pub fn is_gone(&self) -> bool {
        self.gone_until.is_some()
    }

    pub(super) fn object(kit: &Kit, player: PlayerId) -> Object {
        let outfit = |number: usize| Name::from(format!("hero/{number}"));
        let outfits = 1
            + (1..)
                .take_while(|&number| kit.art.sheets.contains_key(&outfit(number)))
                .count();
        let hero = Self {
            player,
            sheet: match usize::from(player.0) % outfits {
                0 => "hero".into(),
                number => outfit(number),
            },
            hearts: kit.feel.hearts.max(1),
            lives: kit.feel.lives,
            score: 0,
            items: BTreeMap::new(),
            safe_until: Time::default(),
            gone_until: None,
            stride: Stride::default(),
            bow: Bow::default(),
            rope: Rope::default(),
        };
        let body = Body::overlapping(Shape::Box(Self::SIZE)).planes(HERO, SENSOR);
        Object::new()
            .tag("hero")
            .z(depth::HERO)
            .body(body)
            .border(Border::Pass)
            .with(hero)
    }

    /// Standing, four of running, rising, falling, dashing and hanging.
    fn frame(&self, x: f32) -> u32 {
        let Stride {
            velocity,
            ground,
            dash_until,
            ..
        } = self.stride;
        match ground {
            _ if dash_until.is_some() => 7,
            // Going by distance, the run needs no clock in the state.
            Some(_) if velocity.x.abs() > 10.0 => 1 + (x / 11.0) as u32 % 4,
            Some(_) => 0,
            None if self.rope.hold.is_some() => 8,
            None => 5 + u32::from(velocity.y > 0.0),
        }
    }
}

impl Behaviour for Hero {
    const NAME: &str = "hero";

    fn carrier(&self) -> Option<ObjectId> {
        self.ground()
    }

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let (kit, now) = (Kit::of(cx), Time::now(cx));
        let is_playing = cx.outcome() == Outcome::Playing;
        if let Some(until) = self.gone_until {
            if now >= until && is_playing {
                self.come_back(cx);
            }
            return;
        }
        let mut intent = match is_playing {
            true => Intent::read(&cx.input_of(self.player), cx.me().position),
            false => Intent::default(),
        };
        self.use_bow(cx, &kit, &mut intent);
        self.use_rope(cx, &kit.feel, &intent);
        let is_whole = self.travel(cx, &kit.feel, &intent);
        if !is_whole || elements::is_lost_at(cx, cx.me().position) {
            return self.go_missing(cx);
        }
        if is_playing {
            elements::touch(cx, self);
        }
        self.blink(cx);
    }

    fn draw(&self, sketch: &mut Sketch<'_>) {
        if let Some(frames) = Frames::named(sketch.assets(), &self.sheet) {
            let image = frames.image(self.frame(sketch.pose().position.x));
            let image = image.flip([self.stride.faces_left, false]);
            sketch.add_anchored(image.at([0.0, Self::SIZE.y / 2.0]), [0.5, 1.0]);
        }
    }
}

/// Does something to a hero from outside their own turn.
pub(super) fn change(
    sim: &mut Simulation,
    id: ObjectId,
    act: impl FnOnce(&mut Hero, &mut Context<'_>),
) {
    if let Some(mut hero) = sim.behaviour::<Hero>(id).cloned() {
        act(&mut hero, &mut Context::new(sim, id));
        if let Some(own) = sim.behaviour_mut(id) {
            *own = hero;
        }
    }
}

pub(super) fn declare(game: Game) -> Game {
    intent::bind(game)
        .behaviour::<Hero>()
        .behaviour::<bow::Flight>()
        .on(|sim, harm: &Harm| change(sim, harm.hero, |hero, cx| hero.harm(cx, harm.hearts)))
        .on(|sim, gift: &Give| {
            change(sim, gift.hero, |hero, cx| {
                hero.take(cx, &gift.item, gift.quantity)
            })
        })
        .on(|sim, launch: &Launch| change(sim, launch.hero, |hero, _| hero.launch(launch.velocity)))
}
