//! A small game that uses most of what a state can hold, and ways to play it.

use std::time::Duration;

use fastrand::Rng;
use repaint::Frame;
use repaint::game::prelude::*;
use repaint::replay::{PlaybackEnded, Recorder, Recording, Replay};

pub const SIZE: [u32; 2] = [240, 160];
pub const BACKGROUND: Color = Color::rgb(20, 40, 70);
/// The background, under the repaint overlay.
pub const TINTED: Color = Color::rgb(72, 31, 92);
pub const HERO: Color = Color::rgb(255, 0, 255);
pub const CURSOR: Color = Color::rgb(0, 255, 255);

/// The tick at which it is won.
pub const WON_AT: u64 = 400;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    pub hits: u32,
    pub playbacks: u32,
    pub typed: String,
}

impl Data for Tally {
    const NAME: &str = "tally";
}

/// Throws a ball at this speed.
#[derive(Clone, Serialize, Deserialize)]
pub struct Throw(pub f32);

impl Data for Throw {
    const NAME: &str = "throw";
}

#[derive(Clone, Serialize, Deserialize)]
struct Steered(PlayerId);

impl Behaviour for Steered {
    const NAME: &str = "steered";

    fn pre_tick(&mut self, cx: &mut Context<'_>) {
        cx.me_mut().velocity = cx.input_of(self.0).direction() * 60.0;
    }

    fn collided(&mut self, cx: &mut Context<'_>, collision: &Collision) {
        let hits = &mut cx.global_mut::<Tally>().hits;
        *hits = hits.wrapping_add((collision.stage == Stage::Enter).into());
    }
}

pub fn game() -> Game {
    named("arena")
}

pub fn named(name: &str) -> Game {
    let sheet = Picture::from_fn([16, 8], |x, _| Color::rgb(x as u8 * 15, 200, 0));
    let blink = Animation::from_sheet(&sheet, [8, 8], 0..2, Duration::from_millis(200)).unwrap();
    Game::new(name, SIZE)
        .level("one")
        .asset("blink", blink)
        .asset(
            "ground",
            Terrain::new(&Picture::from_fn([30, 20], |x, _| {
                [Color::GREEN, Color::BLUE][x as usize / 25]
            }))
            .cell(8.0),
        )
        .data::<Tally>()
        .behaviour::<Steered>()
        .setup(furnish)
        .each_tick(follow_input)
        .on(|sim, &Joined(player)| {
            let hero = Object::block([10, 10], HERO)
                .at([60, 60])
                .z(5)
                .solid()
                .named("hero");
            let hero = sim.spawn(hero.with(Steered(player)));
            sim.spawn_child(hero, Object::animated("blink").at([0, -12]).spin(90.0));
            sim.player_mut(player).unwrap().avatar = Some(hero);
        })
        .on(|sim, &Throw(speed)| {
            let heading = sim.random().range(0.0..360.0);
            let ball = Object::circle(3.0, Color::WHITE)
                .at([120, 40])
                .rotation(heading);
            sim.spawn(
                ball.bouncing()
                    .tag("ball")
                    .with(Projectile::new(speed).piercing())
                    .lasting(3.0),
            );
        })
        .on(|sim, _: &PlaybackEnded| sim.global_mut::<Tally>().playbacks += 1)
        .autoplay(|sim, _| {
            sim.game()
                .input([["right", "down", "left", "up"][sim.tick() as usize / 45 % 4]])
        })
}

fn furnish(sim: &mut Simulation) {
    sim.world_mut(WorldId::MAIN).background = BACKGROUND;
    sim.set_gravity(WorldId::MAIN, [0, 200]);
    sim.set_terrain(WorldId::MAIN, Some("ground"));
    let cellar = sim.add_world(World::new("cellar", [64, 64]));
    let ramp = Shape::polygon([[-12, 8], [12, -8], [12, 8]]);
    for object in [
        Object::block([200, 6], Color::hex(0x607080))
            .at([120, 140])
            .wall(),
        Object::outline([24, 16], Color::WHITE, 1.0)
            .at([180, 129])
            .body(Body::blocking(ramp).fixed()),
        Object::block([8, 8], Color::hex(0xc08040))
            .at([140, 90])
            .solid()
            .falling()
            .probing_corners(),
        Object::block([30, 4], Color::hex(0x40c080))
            .at([130, 110])
            .wall()
            .with(Pattern::new().step([20, 0], 1.0).step([-20, 0], 1.0)),
        Object::circle(4.0, Color::RED)
            .at([230, 10])
            .sensor()
            .with(Portal::to(cellar, [8, 8]).only("key")),
        Object::circle(2.0, Color::RED)
            .at([200, 60])
            .velocity([25, 0])
            .border(Border::Wrap)
            .with(Respawn::new([200, 60], 1.0)),
    ] {
        sim.spawn(object);
    }
    sim.spawn_in(
        WorldId::OVERLAY,
        Object::text("0").at([20, 12]).named("score"),
    );
    sim.spawn_in(
        WorldId::OVERLAY,
        Object::block([4, 4], CURSOR)
            .at([-999, -999])
            .named("cursor"),
    );
    sim.raise_after(0.2, Throw(70.0));
    sim.raise_after(30.0, Throw(10.0));
}

fn follow_input(sim: &mut Simulation) {
    let (pointer, typed) = (sim.input().screen_pointer(), sim.input().typed().to_owned());
    let tally = sim.global_mut::<Tally>();
    tally.typed += &typed;
    let hits = tally.hits.to_string();
    if let Some(score) = sim.named("score") {
        sim[score].set_text(hits);
    }
    if let Some((cursor, pointer)) = sim.named("cursor").zip(pointer) {
        sim[cursor].position = pointer;
    }
    if sim.random().chance(0.02) {
        sim.raise(Throw(90.0));
    }
    if sim.tick() == WON_AT {
        sim.set_outcome(Outcome::Won);
    }
}

/// Every kind of input, from players who come and go.
pub fn restless(seed: u64) -> impl FnMut() -> Inputs {
    let (mut rng, mut inputs) = (Rng::with_seed(seed), Inputs::from(Input::default()));
    move || {
        inputs.events.clear();
        for input in inputs.players.values_mut() {
            *input = input.continued();
            let step = Vec2::new(rng.i8(..).into(), rng.i8(-2..3).into());
            match rng.u8(..60) {
                0..6 => input.held = Input::holding(rng.choice(['w', 'a', 's', 'd'])).held,
                6 => input.held.clear(),
                40..43 => input.held.push(rng.choice(['a', 's', 'x']).unwrap().into()),
                43 => input.held.reverse(),
                7 => input.typed = "é!".into(),
                8 => input.wheel = Vec2::new(-0.0, rng.u8(..2).into()),
                9 => input.screen = rng.bool().then_some([300, 200]),
                10 => input.pointers.clear(),
                11 => input
                    .pointers
                    .push((rng.u32(..3), Vec2::new(rng.f32() * 99.0, -0.0))),
                12 => input.pointers.push((0, Vec2::new(f32::NAN, 1e30))),
                13 => input.pointers.insert(0, (0, step)),
                14..40 => input
                    .pointers
                    .iter_mut()
                    .for_each(|(_, point)| *point += step),
                _ => {}
            }
        }
        match rng.u8(..200) {
            0 => {
                _ = inputs
                    .players
                    .insert(PlayerId(rng.u16(..3)), Input::default())
            }
            1 => _ = inputs.players.remove(&PlayerId(rng.u16(1..3))),
            2..5 => inputs.events = vec![Throw(50.0).into(), Throw(rng.f32() * 99.0).into()],
            _ => {}
        }
        inputs.clone()
    }
}

/// Plays and records. Gives the hash after each tick.
pub fn play(sim: &mut Simulation, recorder: &mut Recorder, ticks: usize) -> Vec<u64> {
    let mut next = restless(sim.tick());
    let tick = |_| {
        let inputs = next();
        sim.step(&inputs).unwrap();
        recorder.record(&inputs, sim).unwrap();
        sim.hash()
    };
    (0..ticks).map(tick).collect()
}

/// A recording from the start, and the hash at each of its positions.
pub fn recorded(game: &Game, ticks: usize) -> (Recording, Vec<u64>) {
    let mut sim = game.start(7).unwrap();
    let (mut recorder, mut hashes) = (Recorder::new(&sim).unwrap(), vec![sim.hash()]);
    hashes.extend(play(&mut sim, &mut recorder, ticks));
    (recorder.finish(&sim).unwrap(), hashes)
}

/// The hash after each tick.
pub fn replayed(recording: Recording) -> Vec<u64> {
    let mut replay = Replay::new(&game(), recording).unwrap();
    std::iter::from_fn(|| replay.step().unwrap().then(|| replay.sim().hash())).collect()
}

/// Rendered from nothing.
pub fn picture_of(sim: &Simulation) -> Picture {
    let (mut view, scene) = View::with_scene(sim.game());
    let mut frame = Frame::new(scene);
    view.show(sim, frame.scene_mut());
    frame.render().unwrap();
    frame.viewport().to_picture()
}
