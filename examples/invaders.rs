//! Invaders: shoot down three waves before they land.
//!
//! It shows scheduled events, sensors, stickers and respawning. Everything is bright on black, so
//! it suits a 1-bit screen: try `--format mono1`.

use repaint::audio::{Sound, Synth, Wave};
use repaint::game::prelude::*;

const WIDTH: f32 = 192.0;
const SHIP_Y: f32 = 148.0;
const SHIP_SPEED: f32 = 80.0;
const SHOT_SPEED: f32 = 220.0;
const WAVES: u32 = 3;
/// How far the fleet moves at each beat.
const STRIDE: f32 = 3.0;

/// Each kind of invader: its colour, and its two poses side by side.
const KINDS: [(u32, &str); 3] = [
    (
        0xffa8e6,
        "
        ...####......####...
        .########..########.
        ###.##.######.##.###
        ####################
        .#.#..#.#..#.#..#.#.
        .#.#..#.#.#..#..#..#
        #.#....#.#...#..#...",
    ),
    (
        0x8cf0ff,
        "
        #........#..#....#..
        .########..########.
        .##....##..##....##.
        ###.##.######..#####
        .##....##..##....##.
        .########..########.
        ..#....#..##......##",
    ),
    (
        0xffe066,
        "
        ##..##..##....##....
        #..####..#...####...
        #.#.##.#.#..#.##.#..
        ####################
        ..######..#.######.#
        ..#.##.#..#.#.##.#.#
        .#......#....#..#...",
    ),
];
const SHIP: &str = "
    .....#.....
    ....###....
    ....#.#....
    #..#####..#
    #.#######.#
    ###########
    ##..#.#..##";
const SAUCER: &str = "
    .....####.....
    ....#....#....
    .############.
    ##.##.##.##.##
    ..##########..";
const BLAST: &str = "#...#...# .#..#..#. ......... ##.....## ......... .#..#..#. #...#...#";
const SHIELD: &str = ".#####. ####### ####### ##...##";
const MINT: Color = Color::hex(0x8cffa0);

#[derive(Clone, Default, Serialize, Deserialize)]
struct Fleet {
    wave: u32,
    /// 1 to the right, or -1 to the left.
    heading: f32,
    beats: u32,
}

impl Data for Fleet {
    const NAME: &str = "fleet";
}

/// The event at which the fleet takes a step.
#[derive(Clone, Serialize, Deserialize)]
struct Beat;

impl Data for Beat {
    const NAME: &str = "beat";
}

fn main() -> std::process::ExitCode {
    repaint::runner::run(game())
}

/// The rules, art and sounds.
pub fn game() -> Game {
    let art = |rows, color| Picture::from_art(rows, &[('#', color)]);
    let noise = Synth::new(Wave::Noise).fade(1.0);
    let bass = Synth::new(Wave::Triangle).volume(0.4);
    let mut game = Game::new("invaders", [WIDTH as u32, 160])
        .plugin(Screens::new("Invaders").help("← → move\nSpace: fire"))
        .action("fire", [Control::from(Key::Space), Button::Primary.into()])
        .asset("ship", art(SHIP, MINT))
        .asset("saucer", art(SAUCER, Color::hex(0xffb48c)))
        .asset("blast", art(BLAST, Color::WHITE))
        .asset("bomb", art(".#. #.. .#. ..# .#. #..", Color::WHITE))
        .asset("beat 0", bass.tone(110.0, 0.1))
        .asset("beat 1", bass.tone(82.0, 0.1))
        .asset(
            "fire",
            Synth::new(Wave::Saw)
                .volume(0.12)
                .sweep(1600.0, 300.0, 0.12),
        )
        .asset("hit", noise.sweep(4000.0, 500.0, 0.18))
        .asset(
            "crash",
            Sound::layered(&[noise.sweep(1500.0, 60.0, 0.7), bass.sweep(150.0, 30.0, 0.7)]),
        )
        .asset(
            "siren",
            Synth::new(Wave::Sine)
                .volume(0.12)
                .vibrato(4.0, 7.0)
                .tone(800.0, 1.2),
        )
        .data::<Fleet>()
        .behaviour::<Ship>()
        .behaviour::<Shot>()
        .setup(set_up)
        .on(march)
        .autoplay(autoplay);
    for (kind, (color, rows)) in KINDS.into_iter().enumerate() {
        game = game.asset(format!("invader {kind}"), art(rows, Color::hex(color)));
    }
    game
}

fn set_up(sim: &mut Simulation) {
    sim.set_global(Score(0));
    sim.set_global(Lives(3));
    for _ in 0..40 {
        let place = [
            sim.random().range(0.0..WIDTH),
            sim.random().range(12.0..150.0),
        ];
        sim.spawn(Object::block([1, 1], Color::hex(0x3c4668)).at(place).z(-1));
    }
    sim.spawn(
        Object::block([WIDTH, 1.0], MINT)
            .at([0, 156])
            .anchor([0, 0]),
    );
    let start = [WIDTH / 2.0, SHIP_Y];
    let ship = Object::sprite("ship").named("ship").at(start).sensor();
    let ship = ship.confined(1.5).with(Ship::default());
    sim.spawn(ship.with(Respawn::new(start, 1.2)));
    send_wave(sim);
}

fn send_wave(sim: &mut Simulation) {
    let fleet = sim.global_mut::<Fleet>();
    (fleet.wave, fleet.heading) = (fleet.wave + 1, 1.0);
    let top = 22 + 6 * fleet.wave;
    for (row, kind) in (0..).zip([0, 1, 2, 2]) {
        for column in 0..8 {
            let invader = Object::sprite(format!("invader {kind}")).region([0, 0, 10, 7]);
            sim.spawn(
                invader
                    .at([40 + 16 * column, top + 12 * row])
                    .sensor()
                    .tag("invader"),
            );
        }
    }
    sim.tagged("shield")
        .into_iter()
        .for_each(|id| sim.destroy(id));
    for left in [20, 64, 108, 152] {
        for (y, row) in (124..).step_by(3).zip(SHIELD.split(' ')) {
            for (column, _) in row.match_indices('#') {
                let piece = Object::block([3, 3], MINT).anchor([0, 0]).sensor();
                sim.spawn(piece.at([left + 3 * column as i32, y]).tag("shield"));
            }
        }
    }
    sim.raise_after(1.0, Beat);
}

/// The seconds between beats. The fewer are left, the faster they come.
fn tempo(sim: &Simulation) -> f32 {
    let wave = sim.global::<Fleet>().map_or(1, |fleet| fleet.wave);
    (0.07 + 0.012 * sim.tagged("invader").len() as f32) / (0.8 + 0.2 * wave as f32)
}

fn march(sim: &mut Simulation, _: &Beat) {
    let invaders = sim.tagged("invader");
    let Fleet {
        wave,
        heading,
        beats,
    } = *sim.global_mut();
    if invaders.is_empty() {
        return if wave == WAVES {
            sim.set_outcome(Outcome::Won)
        } else {
            send_wave(sim)
        };
    }
    let is_at_edge =
        |id: &ObjectId| (sim[*id].position.x - WIDTH / 2.0) * heading > WIDTH / 2.0 - 10.0;
    let (step, heading) = match invaders.iter().any(is_at_edge) {
        true => (Vec2::new(0.0, 6.0), -heading),
        false => (Vec2::new(STRIDE * heading, 0.0), heading),
    };
    sim.set_global(Fleet {
        wave,
        heading,
        beats: beats + 1,
    });
    sim.play(format!("beat {}", beats % 2));
    for &id in &invaders {
        sim[id].position += step;
        if let Some(sprite) = sim[id].sprite_mut() {
            sprite.region = Some([10 * (1 - beats as i32 % 2), 0, 10, 7]);
        }
        let trampled = sim.query().tagged("shield").near(sim[id].position, 5.0);
        trampled.into_iter().for_each(|piece| sim.destroy(piece));
        if sim[id].position.y > SHIP_Y - 7.0 {
            sim.set_outcome(Outcome::Lost);
        }
    }
    let seconds = tempo(sim);
    if sim.random().chance(seconds * (0.8 + 0.4 * wave as f32)) {
        drop_bomb(sim, &invaders, 50.0 + 10.0 * wave as f32);
    }
    if beats % 80 == 40 && sim.tagged("saucer").is_empty() {
        sim.play("siren");
        let saucer = Object::sprite("saucer")
            .tag("saucer")
            .sensor()
            .border(Border::Destroy);
        sim.spawn(saucer.at([0, 17]).velocity([40, 0]));
    }
    sim.raise_after(seconds, Beat);
}

/// Drops one from the foot of some column.
fn drop_bomb(sim: &mut Simulation, invaders: &[ObjectId], speed: f32) {
    let Some(&chosen) = sim.random().pick(invaders) else {
        return;
    };
    let places = invaders.iter().map(|id| sim[*id].position);
    let column = places.filter(|place| place.x == sim[chosen].position.x);
    let foot = column.fold(Vec2::ZERO, Vec2::max);
    let bomb = Object::sprite("bomb")
        .tag("bomb")
        .sensor()
        .border(Border::Destroy);
    sim.spawn(
        bomb.at(foot + Vec2::Y * 6.0)
            .velocity([0.0, speed])
            .with(Shot),
    );
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Ship {
    loaded_at: f64,
}

impl Behaviour for Ship {
    const NAME: &str = "ship";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        let (input, place) = (cx.input(), cx.me().position);
        // A finger both steers and fires.
        let steering = match input.pointer().filter(|_| input.held(Button::Primary)) {
            Some(finger) => ((finger.x - place.x) / 2.0).clamp(-1.0, 1.0),
            None => input.axis("left", "right"),
        };
        if input.held("fire") && cx.now() >= self.loaded_at {
            self.loaded_at = cx.now() + 0.45;
            cx.play("fire");
            let shot = Object::block([1, 5], Color::WHITE)
                .sensor()
                .border(Border::Destroy);
            cx.spawn(
                shot.at(place - Vec2::Y * 6.0)
                    .velocity([0.0, -SHOT_SPEED])
                    .with(Shot),
            );
        }
        cx.me_mut().position.x += steering * SHIP_SPEED * cx.dt();
    }
}

/// The ship's shots and the invaders' bombs.
#[derive(Clone, Serialize, Deserialize)]
struct Shot;

impl Behaviour for Shot {
    const NAME: &str = "shot";

    fn collided(&mut self, cx: &mut Context<'_>, hit: &Collision) {
        if hit.stage != Stage::Enter || !cx.is_alive(cx.id()) || !cx.is_alive(hit.other) {
            return;
        }
        let (is_bomb, other) = (cx.me().has_tag("bomb"), &cx[hit.other]);
        let place = other.position;
        if other.has_tag("shield") {
            cx.destroy(hit.other);
        } else if is_bomb && other.name == "ship" {
            wreck(cx, hit.other);
        } else if !is_bomb && other.name != "ship" {
            let bounties = [("saucer", 200), ("invader", 20), ("bomb", 5)];
            let bounty = bounties.into_iter().find(|(tag, _)| other.has_tag(tag));
            cx.global_mut::<Score>().0 += bounty.map_or(0, |(_, points)| points);
            cx.play("hit");
            cx.spawn(Object::sprite("blast").at(place).lasting(0.15));
            cx.destroy(hit.other);
        } else {
            return;
        }
        cx.destroy_me();
    }
}

fn wreck(sim: &mut Simulation, ship: ObjectId) {
    sim.play("crash");
    let debris = Particles::burst(24)
        .colors([MINT, Color::WHITE])
        .aim(-90.0, 170.0);
    sim.spawn(Object::particles(debris).at(sim[ship].position));
    sim.tagged("bomb")
        .into_iter()
        .for_each(|bomb| sim.destroy(bomb));
    sim.raise(Died(ship));
    let lives = sim.global_mut::<Lives>();
    lives.0 = lives.0.saturating_sub(1);
    if lives.0 == 0 {
        sim.set_outcome(Outcome::Lost);
    }
}

/// Heads for the safest place that is nearest to a good shot, and fires when a shot would hit.
fn autoplay(sim: &Simulation, _: PlayerId) -> Input {
    let (Some(ship), Some(fleet)) = (sim.named("ship"), sim.global::<Fleet>()) else {
        return Input::default();
    };
    let x = sim[ship].position.x;
    let drift = fleet.heading * STRIDE / tempo(sim);
    let leads = Vec::from_iter(sim.tagged("invader").into_iter().map(|id| {
        let place = sim[id].position;
        place + Vec2::X * drift * (SHIP_Y - place.y) / SHOT_SPEED
    }));
    let effort = |lead: &&Vec2| ((lead.x - x).abs() - 3.0 * lead.y) as i32;
    let aim = leads
        .iter()
        .min_by_key(effort)
        .map_or(WIDTH / 2.0, |lead| lead.x);

    let bombs = sim.tagged("bomb");
    let risk = |goal: f32| {
        let risks = bombs.iter().map(|id| &sim[*id]).map(|bomb| {
            // Where the ship would be as the bomb reaches its top, and as it leaves its foot.
            let times = [-8.0, 8.0].map(|edge| (SHIP_Y + edge - bomb.position.y) / bomb.velocity.y);
            let reach = times.map(|seconds| seconds.max(0.0) * SHIP_SPEED);
            let [a, b] = reach.map(|reach| x + (goal - x).clamp(-reach, reach));
            let passing = bomb.position.x.clamp(a.min(b), a.max(b));
            let clearance = (bomb.position.x - passing).abs();
            (11.0 - clearance) as u32 * u32::from(times[1] > 0.0)
        });
        risks.max()
    };
    let places = (7..=WIDTH as i32 - 7).map(|place| place as f32);
    let goal = places.min_by_key(|&place| (risk(place), (place - aim).abs() as i32));
    let gap = goal.map_or(0.0, |goal| goal - x);
    let is_lined_up = leads.iter().any(|lead| (lead.x - x).abs() < 4.0);
    let wishes = [
        ("left", gap < -1.0),
        ("right", gap > 1.0),
        ("fire", is_lined_up),
    ];
    sim.game().input(
        wishes
            .into_iter()
            .filter_map(|(action, wanted)| wanted.then_some(action)),
    )
}
