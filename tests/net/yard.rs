//! A small game with a little of everything that must get across.

use repaint::game::prelude::*;

/// Pixels a tick.
pub const PACE: f32 = 2.0;

/// The comings and goings that the game has been told of.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Book(Vec<(u16, String)>);

impl Data for Book {
    const NAME: &str = "book";
}

/// An event from outside, which no client can foresee.
#[derive(Clone, Serialize, Deserialize)]
pub struct Bell;

impl Data for Bell {
    const NAME: &str = "bell";
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Walker {
    player: PlayerId,
    pub shots: u32,
}

impl Behaviour for Walker {
    const NAME: &str = "walker";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let (id, input) = (cx.id(), cx.input_of(self.player));
        let (way, shoots, restarts) = (
            input.direction(),
            input.pressed(Key::Space),
            input.pressed('r'),
        );
        cx.set_velocity(id, way * PACE * 60.0);
        if shoots {
            self.shots += 1;
            let (from, way) = (cx.me().position, cx.random().direction());
            cx.spawn(
                Object::circle(1.0, Color::RED)
                    .at(from)
                    .launched(from + way, Projectile::new(200.0))
                    .lasting(0.5),
            );
            cx.play(format!("shot {}", self.player.0));
        }
        if restarts {
            cx.restart();
        }
    }

    fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
        if cx.has_tag(collision.other, "coin") {
            cx.destroy(collision.other);
        }
    }
}

pub fn game() -> Game {
    with_coins(12)
}

pub fn with_coins(coins: u32) -> Game {
    Game::new("yard", [4000, 4000])
        .behaviour::<Walker>()
        .data::<Book>()
        .setup(move |sim| {
            for coin in 0..coins {
                let place = [1900 + coin % 100 * 20, 2000 + coin / 100 * 20];
                sim.spawn(
                    Object::block([4, 4], Color::YELLOW)
                        .at(place)
                        .sensor()
                        .tag("coin"),
                );
            }
        })
        .on(|sim, &Joined(player)| {
            let walker =
                Object::block([8, 8], Color::WHITE).at([2000, 2000 - 30 * i32::from(player.0)]);
            let avatar = sim.spawn(walker.sensor().with(Walker { player, shots: 0 }));
            sim.spawn_child(avatar, Object::block([4, 2], Color::BLUE).at([0, -5]));
            let own = sim.player_mut(player).unwrap();
            (own.avatar, own.camera) = (Some(avatar), Some(Camera::following(avatar)));
            note(sim, player, "joined");
        })
        .on(|sim, &Left(player)| {
            if let Some(avatar) = sim.player(player).and_then(|player| player.avatar) {
                sim.destroy(avatar);
            }
            note(sim, player, "left");
        })
        .on(|sim, presence: &Presence| {
            note(sim, presence.player, &format!("{:?}", presence.change))
        })
        .on(|sim, Bell| sim.play("bell"))
        .autoplay(|sim, player| wander(sim.tick(), player))
}

/// A new way every few ticks, and now and then a shot.
pub fn wander(tick: u64, player: PlayerId) -> Input {
    let mut random = Random::new(tick / 12).fork(player.0.into());
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Space];
    Input::holding(keys.into_iter().filter(|_| random.chance(0.4)))
}

pub fn avatar(sim: &Simulation, player: PlayerId) -> &Object {
    &sim[sim.player(player).unwrap().avatar.unwrap()]
}

/// What the game has been told of one player.
pub fn story(sim: &Simulation, player: PlayerId) -> Vec<&str> {
    let entries = sim.global::<Book>().into_iter().flat_map(|book| &book.0);
    entries
        .filter(|(own, _)| *own == player.0)
        .map(|(_, entry)| entry.as_str())
        .collect()
}

fn note(sim: &mut Simulation, player: PlayerId, entry: &str) {
    sim.global_mut::<Book>().0.push((player.0, entry.into()));
}
