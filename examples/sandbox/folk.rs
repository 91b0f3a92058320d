//! Guards on fixed rounds, and townsfolk and ducks who make up their minds in the parallel phase.

use repaint::game::prelude::*;

use super::ground::{POND, ROAD, SQUARE};
use super::town::{SKY, Upright};

const NAMES: [&str; 12] = [
    "Ada", "Bo", "Cy", "Dot", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou",
];

/// How far from home anyone strays.
const RANGE: f32 = 90.0;

pub struct Folk;

impl Plugin for Folk {
    const NAME: &str = "folk";

    fn build(self, game: Game) -> Game {
        game.behaviour::<Stroll>()
            .behaviour::<Moth>()
            .data::<Follow>()
            .setup(|sim| {
                for (index, name) in NAMES.into_iter().enumerate() {
                    let place = direction(index as f32 * 30.0 + 15.0)
                        * Vec2::new(60.0 + (index % 3 * 50) as f32, 36.0);
                    let one = person(&format!("folk {}", index % 8), SQUARE + place)
                        .named(name)
                        .tag("folk");
                    let one = one
                        .speed_on(Ground::WATER, 0.0)
                        .speed_on(Ground::HOSTILE, 0.0);
                    sim.spawn(one.with(Stroll::new(SQUARE + place, 22.0)));
                }
                let rounds = [
                    (
                        [24.0, 226.0],
                        Pattern::new()
                            .step([30, 0], 4.0)
                            .pause(1.0)
                            .step([-30, 0], 4.0)
                            .pause(1.0),
                    ),
                    (
                        [620.0, 274.0],
                        Pattern::new()
                            .step([30, 0], 4.0)
                            .pause(2.0)
                            .step([-30, 0], 4.0),
                    ),
                ];
                for (position, round) in rounds {
                    sim.spawn(person("guard", position.into()).named("guard").with(round));
                }
                for offset in [[-50.0, 0.0], [30.0, 20.0], [55.0, -10.0]] {
                    let duck = Object::sprite("duck")
                        .tag("duck")
                        .at(POND + Vec2::from(offset))
                        .probing_corners();
                    let duck = duck
                        .speed_on(Ground::WATER, 1.0)
                        .speed_on(Ground::OPEN, 0.0)
                        .speed_on(ROAD, 0.0);
                    sim.spawn(duck.with(Stroll::new(POND, 10.0)).with(Upright));
                }
            })
    }
}

pub fn person(look: &str, position: Vec2) -> Object {
    Object::character(look)
        .at(position)
        .body(Body::blocking(Shape::Circle(4.0)))
        .with(Upright)
}

/// Sent to someone to have them follow an object for a while.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Follow(pub ObjectId);

impl Follow {
    pub const SECONDS: f32 = 7.0;
}

impl Data for Follow {
    const NAME: &str = "follow";
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
enum Mood {
    Resting,
    Walking(Vec2),
    Chatting,
    Following(ObjectId),
}

#[derive(Clone, Serialize, Deserialize)]
struct Stroll {
    home: Vec2,
    speed: f32,
    mood: Mood,
    /// The seconds until the next change of mind.
    left: f32,
}

impl Stroll {
    fn new(home: Vec2, speed: f32) -> Self {
        Self {
            home,
            speed,
            mood: Mood::Resting,
            left: 0.0,
        }
    }

    fn choose(&self, cx: &mut Glance<'_>) -> Mood {
        let position = cx.me().position;
        // Others' behaviours are read as they were before this phase, on whichever thread.
        let is_idle = |other: &Object| {
            other
                .behaviour::<Self>()
                .is_some_and(|other| matches!(other.mood, Mood::Resting | Mood::Chatting))
        };
        let company = cx
            .query()
            .tagged("folk")
            .filter(&is_idle)
            .nearest(position, 28.0);
        if let Some(other) = company.filter(|_| self.mood != Mood::Chatting) {
            cx.defer(move |cx| greet(cx, other));
            Mood::Chatting
        } else if position.distance(self.home) > RANGE {
            Mood::Walking((self.home - position).normalize())
        } else if cx.random().chance(0.3) {
            Mood::Resting
        } else {
            Mood::Walking(cx.random().direction())
        }
    }
}

fn greet(cx: &mut Context<'_>, other: ObjectId) {
    let (id, there) = (cx.id(), cx[other].position);
    cx.me_mut().look_at(there);
    cx.spawn_child(
        id,
        Object::sprite("heart")
            .tag("greeting")
            .at([0, -21])
            .lasting(1.0),
    );
}

impl Behaviour for Stroll {
    const NAME: &str = "stroll";

    fn tick(&mut self, cx: &mut Glance<'_>) {
        self.left -= cx.dt();
        if self.left <= 0.0 {
            (self.mood, self.left) = (self.choose(cx), cx.random().range(1.0..3.0));
        }
        let me = cx.me();
        let velocity = match self.mood {
            Mood::Walking(way) => way * self.speed,
            Mood::Following(leader) => {
                let leader = cx.get(leader).filter(|leader| leader.world() == me.world());
                let gap = leader.map_or(Vec2::ZERO, |leader| leader.position - me.position);
                if gap.length() > 24.0 {
                    gap.normalize() * self.speed * 2.0
                } else {
                    Vec2::ZERO
                }
            }
            Mood::Resting | Mood::Chatting => Vec2::ZERO,
        };
        if velocity != me.velocity {
            cx.set_velocity(velocity);
        }
        if me.has_tag("duck") && velocity.x * me.scale.x < 0.0 {
            cx.defer(|cx| cx.me_mut().scale.x *= -1.0);
        }
    }

    fn collided(&mut self, _: &mut Context<'_>, collision: &Collision) {
        if let (Mood::Walking(_), Stage::Enter) = (self.mood, collision.stage) {
            self.mood = Mood::Walking(collision.normal);
        }
    }

    fn received(&mut self, _: &mut Context<'_>, event: &Message) {
        if let Some(&Follow(leader)) = event.get() {
            (self.mood, self.left) = (Mood::Following(leader), Follow::SECONDS);
        }
    }
}

/// Lets loose so many moths that the parallel phase spreads them over its threads.
pub fn release_moths(sim: &mut Simulation, around: ObjectId) {
    let (mut leaders, position) = (vec![around], sim[around].position);
    for index in 0..300 {
        let (velocity, seconds) = (
            sim.random().direction() * 110.0,
            sim.random().range(2.0..4.0),
        );
        let moth = Object::block([1, 1], Color::hex(0xfff8d8))
            .tag("moth")
            .z(SKY)
            .flying();
        let moth = moth
            .at(position)
            .velocity(velocity)
            .top_speed(110.0)
            .lasting(seconds);
        leaders.push(sim.spawn(moth.with(Moth(leaders[index / 3]))));
    }
}

/// Flutters after another object.
#[derive(Clone, Serialize, Deserialize)]
struct Moth(ObjectId);

impl Behaviour for Moth {
    const NAME: &str = "moth";

    fn tick(&mut self, cx: &mut Glance<'_>) {
        let me = cx.me();
        let pull = cx
            .get(self.0)
            .map_or(Vec2::ZERO, |leader| leader.position - me.position);
        let push = pull * 3.0 + cx.random().direction() * 700.0;
        cx.set_velocity(me.velocity + push * cx.dt());
    }
}
