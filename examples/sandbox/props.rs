//! Things to play with: coins, slimes, a ball, and the bell that startles the birds.

use repaint::game::prelude::*;

use super::hud::Score;
use super::town::{SKY, Upright};

const COINS: [[i32; 2]; 7] = [
    [130, 248],
    [160, 248],
    [190, 248],
    [176, 350],
    [384, 380],
    [384, 410],
    [600, 248],
];

/// The plane of what only the hero meets.
pub const PICKUPS: u8 = 1;

const KICK_OFF: Vec2 = Vec2::new(384.0, 330.0);
const BELL_SECONDS: f32 = 20.0;

pub struct Props;

impl Plugin for Props {
    const NAME: &str = "props";

    fn build(self, game: Game) -> Game {
        game.behaviour::<Coin>()
            .behaviour::<Slime>()
            .behaviour::<Ball>()
            .on(ring)
            .setup(|sim| {
                for position in COINS {
                    let mut coin = Object::animated("coin")
                        .body(Body::overlapping(Shape::Fit).plane(PICKUPS))
                        .with(Coin);
                    // Those in the east spin the other way.
                    coin.animate("coin").rate = if position[0] > 384 { -1.0 } else { 1.0 };
                    sim.spawn(
                        coin.at(position)
                            .z(position[1])
                            .with(Respawn::new(position, 30.0)),
                    );
                }
                for (index, position) in
                    [[500, 350], [524, 384], [492, 416]].into_iter().enumerate()
                {
                    let mut slime = Object::animated("slime").named(format!("slime {}", index + 1));
                    slime.animate("slime").rate = 0.8 + index as f32 * 0.3;
                    let slime = slime
                        .at(position)
                        .z(position[1])
                        .body(Body::blocking(Shape::FitCircle).fixed());
                    sim.spawn(slime.with(Slime).with(Respawn::new(position, 4.0)));
                }
                let ball = Object::circle(4.0, Color::hex(0xff7a4a))
                    .named("ball")
                    .at(KICK_OFF);
                sim.spawn(ball.bouncing().top_speed(220.0).with(Ball).with(Upright));
                sim.set_gravity(WorldId::MAIN, [0, 130]);
                sim.raise_after(BELL_SECONDS / 4.0, Bell);
            })
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Coin;

impl Behaviour for Coin {
    const NAME: &str = "coin";

    fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
        if collision.stage == Stage::Enter {
            cx.global_mut::<Score>().coins += 1;
            vanish(cx, "coin", Particles::sparks());
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Slime;

impl Behaviour for Slime {
    const NAME: &str = "slime";

    fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
        if collision.stage == Stage::Enter && cx.has_tag(collision.other, "arrow") {
            cx.global_mut::<Score>().slimes += 1;
            vanish(
                cx,
                "pop",
                Particles::splash()
                    .colors([Color::hex(0xb07ce8)])
                    .scaled(1.3),
            );
        }
    }
}

/// Has an object die with a sound, a burst and a hopping "+1".
fn vanish(cx: &mut Context<'_>, sound: &str, burst: Particles) {
    let (id, position) = (cx.id(), cx.me().position);
    let point = Object::text(Label::new("+1", 8.0, Color::WHITE))
        .velocity([0, -70])
        .falling();
    cx.spawn(point.at(position).z(SKY).flying().lasting(0.8));
    cx.spawn(Object::particles(burst).at(position).z(SKY));
    cx.play(sound);
    cx.raise(Died(id));
}

/// Rolls away from whatever runs into it, and slows down.
#[derive(Clone, Serialize, Deserialize)]
struct Ball;

impl Behaviour for Ball {
    const NAME: &str = "ball";

    fn tick(&mut self, cx: &mut Glance<'_>) {
        let velocity = cx.me().velocity;
        if velocity != Vec2::ZERO {
            cx.set_velocity(velocity.move_towards(Vec2::ZERO, 90.0 * cx.dt()));
        }
    }

    fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
        if collision.stage == Stage::Enter && !collision.moved {
            cx.me_mut().velocity = collision.normal * 170.0;
        }
    }

    fn hit_border(&mut self, cx: &mut Context<'_>, _: Vec2) {
        let position = cx.me().position;
        cx.spawn(Object::particles(Particles::dust()).at(position).z(SKY));
    }
}

/// Scheduled on the town's timeline, so it waits while the town does.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Bell;

impl Data for Bell {
    const NAME: &str = "bell";
}

fn ring(sim: &mut Simulation, _: &Bell) {
    let timeline = sim.world_timeline(WorldId::MAIN);
    sim.schedule(timeline, BELL_SECONDS, Bell);
    sim.cue(WorldId::MAIN, "bell", CueAction::Play(0.7));
    // Wherever the ball has got to, it comes back.
    if let Some(ball) = sim
        .named("ball")
        .filter(|&ball| sim[ball].velocity == Vec2::ZERO)
    {
        sim[ball].position = KICK_OFF;
    }
    for _ in 0..6 {
        let velocity = direction(sim.random().range(40.0..140.0)) * 30.0;
        let bird = Object::sprite("bird")
            .tag("bird")
            .at([384, 76])
            .z(SKY)
            .velocity(velocity);
        let bird = bird
            .acceleration([12, 6])
            .top_speed(80.0)
            .flying()
            .border(Border::Destroy);
        sim.spawn_in(WorldId::MAIN, bird);
    }
}
