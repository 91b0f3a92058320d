//! Two tanks, and shots that bounce. The first to five wins. Drive with the arrow keys or WASD, and
//! shoot with Space. Alone, you play the machine.
//!
//! ```text
//! cargo run --release --example duel -- --peer --host
//! cargo run --release --example duel -- --peer --join
//! ```
//!
//! Nothing here knows of the network: any game whose types are declared can be played this way.

use repaint::audio::{Synth, Wave};
use repaint::game::prelude::*;

const SCREEN: [u32; 2] = [480, 300];
const COLORS: [Color; 2] = [Color::hex(0x4cc9f0), Color::hex(0xff8c42)];
const NAMES: [&str; 2] = ["Blue", "Orange"];
const STARTS: [Vec2; 2] = [Vec2::new(50.0, 150.0), Vec2::new(430.0, 150.0)];
const GOAL: u32 = 5;

/// The centre and size of each wall in the left half. The right half is the same, turned round.
const WALLS: [[i32; 4]; 3] = [[120, 150, 12, 80], [190, 64, 70, 12], [214, 214, 12, 56]];

#[derive(Clone, Default, Serialize, Deserialize)]
struct Points([u32; 2]);

impl Data for Points {
    const NAME: &str = "points";
}

#[derive(Clone, Serialize, Deserialize)]
struct Rematch;

impl Data for Rematch {
    const NAME: &str = "rematch";
}

#[derive(Clone, Serialize, Deserialize)]
struct Tank {
    side: usize,
    /// The tick from which it can shoot again, and the one from which it can be hit.
    loaded_at: u64,
    exposed_at: u64,
}

impl Behaviour for Tank {
    const NAME: &str = "tank";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let player = PlayerId(self.side as u16);
        let (way, shoots) = match cx.player(player) {
            Some(_) => (
                cx.input_of(player).direction(),
                cx.input_of(player).held("shoot"),
            ),
            None => think(cx, self.side),
        };
        let tick = cx.tick();
        let me = cx.me_mut();
        // It takes a moment to gather speed and to turn, which also hides a rollback well.
        me.velocity = me.velocity.lerp(way * 130.0, 0.18);
        if way != Vec2::ZERO {
            let turn = (angle(way) - me.rotation + 180.0).rem_euclid(360.0) - 180.0;
            me.rotation = (me.rotation + turn.clamp(-9.0, 9.0)) % 360.0;
        }
        me.opacity = if tick < self.exposed_at { 0.5 } else { 1.0 };
        if shoots && tick >= self.loaded_at {
            self.loaded_at = tick + 30;
            let (muzzle, facing) = (me.position + me.facing() * 6.0, me.facing());
            me.velocity -= facing * 70.0;
            // It meets only walls, which are on the third plane as well as the first.
            let body = Body::blocking(Shape::FitCircle)
                .response(Response::Bounce)
                .planes(0b10, 0b100);
            let shot = Object::circle(3.0, COLORS[self.side])
                .at(muzzle)
                .velocity(facing * 260.0);
            cx.spawn(shot.body(body).lasting(1.8).with(Shot(self.side)));
            cx.play("shot");
        }
    }

    fn received(&mut self, cx: &mut Context<'_>, event: &Message) {
        if event.get::<Respawned>().is_some() {
            self.exposed_at = cx.tick() + 75;
        }
    }
}

/// It holds the side that shot it.
#[derive(Clone, Serialize, Deserialize)]
struct Shot(usize);

impl Behaviour for Shot {
    const NAME: &str = "shot";

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let target = tank_of(cx, 1 - self.0);
        let is_exposed = cx
            .behaviour::<Tank>(target)
            .is_some_and(|tank| cx.tick() >= tank.exposed_at);
        let is_near = cx[target].position.distance(cx.me().position) < 13.0;
        if is_near && is_exposed && cx[target].visible && cx.outcome() == Outcome::Playing {
            cx.destroy_me();
            blow_up(cx, target, self.0);
        }
    }
}

fn tank_of(sim: &Simulation, side: usize) -> ObjectId {
    sim.named(NAMES[side]).expect("tanks are never destroyed")
}

fn blow_up(sim: &mut Simulation, tank: ObjectId, winner: usize) {
    let centre = sim[tank].position;
    for _ in 0..14 {
        let velocity = sim.random().direction() * sim.random().range(30.0..150.0);
        let spark = Object::block([3, 3], COLORS[1 - winner])
            .at(centre)
            .velocity(velocity);
        sim.spawn(spark.border(Border::Destroy).lasting(0.5));
    }
    sim.raise(Died(tank));
    sim.play("blast");
    sim.global_mut::<Points>().0[winner] += 1;
    let points = sim.global_mut::<Points>().0[winner];
    if let Some(label) = sim.tagged("points").get(winner) {
        sim[*label].set_text(points.to_string());
    }
    if points == GOAL {
        let banner = Label::new(format!("{} wins", NAMES[winner]), 36.0, COLORS[winner]);
        sim.spawn_in(WorldId::OVERLAY, Object::text(banner).at([240, 140]));
        sim.set_outcome([Outcome::Won, Outcome::Lost][winner]);
        sim.raise_after(3.0, Rematch);
    }
}

/// Which way to drive, and whether to shoot: at the other tank if it is in sight, else round a wall.
fn think(sim: &Simulation, side: usize) -> (Vec2, bool) {
    let [Some(me), Some(foe)] = [side, 1 - side].map(|side| sim.named(NAMES[side])) else {
        return (Vec2::ZERO, false);
    };
    let (here, toward) = (sim[me].position, sim[foe].position - sim[me].position);
    let is_clear = |way: Vec2| {
        sim.query()
            .tagged("wall")
            .cast(&Shape::Circle(7.0), here, here + way)
            .is_none()
    };
    let mut whim = Random::new(sim.tick() / 25).fork(side as u64);
    let turn = if whim.chance(0.5) { 45.0 } else { -45.0 };
    let stray = if toward.length() < 90.0 || whim.chance(0.3) {
        turn * 2.0
    } else {
        0.0
    };
    let aim = (angle(toward) / 45.0).round() * 45.0 + stray;
    let mut ways = (0..8).map(|step| direction(aim + turn * step as f32));
    let way = ways.find(|way| is_clear(*way * 30.0)).unwrap_or_default();
    (
        way,
        is_clear(toward) && sim[me].facing().dot(toward.normalize_or_zero()) > 0.85,
    )
}

fn set_up(sim: &mut Simulation) {
    sim.world_mut(WorldId::MAIN).background = Color::hex(0x151a26);
    for side in 0..2 {
        for [x, y, width, height] in WALLS {
            let centre = [[x, y], [480 - x, 300 - y]][side];
            let wall = Object::block([width, height], Color::hex(0x46536e))
                .at(centre)
                .tag("wall");
            sim.spawn(wall.body(Body::blocking(Shape::Fit).fixed().planes(0b101, 0b11)));
        }
        let hull = Object::circle(10.0, COLORS[side])
            .at(STARTS[side])
            .rotation(180.0 * side as f32);
        let tank = Tank {
            side,
            loaded_at: 0,
            exposed_at: 0,
        };
        let tank = sim.spawn(
            hull.named(NAMES[side])
                .solid()
                .with(tank)
                .with(Respawn::new(STARTS[side], 1.0)),
        );
        sim.spawn_child(tank, Object::block([14, 4], Color::WHITE).at([8, 0]).z(1));
        let points =
            Object::text(Label::new("0", 24.0, COLORS[side])).at([210 + 60 * side as i32, 20]);
        sim.spawn_in(WorldId::OVERLAY, points.tag("points"));
    }
}

/// The whole game.
pub fn game() -> Game {
    Game::new("duel", SCREEN)
        .action("shoot", [Key::Space])
        .asset(
            "shot",
            Synth::new(Wave::Square)
                .volume(0.15)
                .sweep(700.0, 200.0, 0.08),
        )
        .asset("blast", Synth::new(Wave::Noise).sweep(900.0, 80.0, 0.4))
        .behaviour::<Tank>()
        .behaviour::<Shot>()
        .data::<Points>()
        .setup(set_up)
        .on(|sim, &Joined(id)| {
            let tank = NAMES
                .get(usize::from(id.0))
                .and_then(|name| sim.named(name));
            if let Some(player) = sim.player_mut(id) {
                player.avatar = tank;
            }
        })
        .on(|sim, Rematch| sim.restart())
        .autoplay(|sim, player| {
            let (way, shoots) = think(sim, usize::from(player.0).min(1));
            let actions = [
                ("left", way.x < -0.5),
                ("right", way.x > 0.5),
                ("up", way.y < -0.5),
                ("down", way.y > 0.5),
                ("shoot", shoots),
            ];
            sim.game().input(
                actions
                    .into_iter()
                    .filter_map(|(name, held)| held.then_some(name)),
            )
        })
}

fn main() -> std::process::ExitCode {
    repaint::runner::run(game())
}
