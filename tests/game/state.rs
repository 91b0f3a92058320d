//! The same inputs give the same state, whatever else differs.

use std::sync::Arc;
use std::time::Duration;

use repaint::game::prelude::*;
use repaint::{Clock, Threads, rayon};

use crate::rig::*;

/// Steers by its neighbours, in the parallel phase.
#[derive(Clone, Serialize, Deserialize)]
pub struct Boid {
    mood: f32,
}

impl Behaviour for Boid {
    const NAME: &str = "boid";

    fn tick(&mut self, cx: &mut Glance<'_>) {
        if !cx.random().chance(0.02) {
            return;
        }
        let near = cx.query().near(cx.me().position, 30.0);
        let moods: f32 = near
            .iter()
            .filter_map(|id| Some(cx.behaviour::<Self>(*id)?.mood))
            .sum();
        self.mood = (moods + cx.random().range(0.0..90.0)) % 360.0;
        cx.set_velocity(direction(self.mood) * 50.0);
        if near.len() > 6 {
            cx.defer(|cx| cx.destroy_me());
        }
    }

    fn draw(&self, sketch: &mut Sketch<'_>) {
        (0..self.mood as i32 / 120)
            .for_each(|dot| sketch.add(Color::YELLOW.at([dot, 2]).size([2, 2])));
    }
}

fn any_object(random: &mut Random) -> Object {
    let color =
        Color::hex(random.bits() as u32).with_alpha([255, 255, 128][random.below(3) as usize]);
    let object = match random.below(12) {
        0 => Object::circle(random.range(2.0..8.0), color).bouncing(),
        1 => Object::outline([14, 6], color, 1.0).spin(40.0).solid(),
        2 => Object::animated("flicker").sensor().lasting(3.0),
        3 => Object::text("Hello")
            .color(color)
            .with(Pattern::new().step([20, 0], 0.7).pause(0.2)),
        4 => Object::block([7, 5], color)
            .solid()
            .falling()
            .with(Respawn::new([90, 90], 0.4)),
        5 => Object::circle(2.0, color).launched([320, 240], Projectile::new(300.0).range(200.0)),
        6 => Object::block([20, 20], color)
            .parallax([0.5, 1.0])
            .scale(1.5),
        _ => Object::block([5, 5], color)
            .solid()
            .with(Boid { mood: 0.0 }),
    };
    let position = [random.range(10.0..950.0), random.range(10.0..710.0)];
    object
        .at(position)
        .z(random.below(3) as i32)
        .velocity(random.direction() * random.range(0.0..90.0))
}

/// Does something of every kind, at random.
fn meddle(sim: &mut Simulation, population: usize) {
    let mut random = sim.random().fork(0);
    sim.random().bits();
    while sim.len() < population {
        sim.spawn(any_object(&mut random));
    }
    let point = sim
        .lens(PlayerId::FIRST)
        .to_world([random.range(0.0..320.0), random.range(0.0..240.0)]);
    let Some(id) = sim.query().nearest(point, 200.0) else {
        return;
    };
    match random.below(40) {
        0..4 => sim.raise(Died(id)),
        4..7 => _ = sim.spawn_child(id, square(3).at([6, 0]).sensor().lasting(2.0)),
        7..10 => sim[id].visible ^= true,
        10..13 => sim[id].look = any_object(&mut random).look,
        13..16 => sim
            .own_timeline(id)
            .into_iter()
            .for_each(|own| own.scale = random.range(0.0..3.0)),
        16..19 => _ = sim.move_by(id, random.direction() * 40.0),
        19..22 => sim[id].z = random.below(5) as i32,
        22 => sim.transfer(id, WorldId::OVERLAY, [50, 50]),
        23 => sim.camera_mut().shake(5.0, 0.3),
        24 => sim.camera_mut().zoom = *random.pick(&[1.0, 1.0, 2.0, 0.75]).unwrap(),
        25..28 => sim.camera_mut().target = Some(id),
        28 => sim
            .query()
            .world(WorldId::OVERLAY)
            .near([50, 50], 1e5)
            .into_iter()
            .for_each(|id| sim.destroy(id)),
        29 if random.chance(0.3) => sim.enter_world(sim.world_named("cellar").unwrap()),
        30 => _ = sim.schedule(TimelineId::GAME, 0.3, Ping(0)),
        _ => {}
    }
}

pub fn bustle(population: usize) -> Game {
    let land = Picture::from_fn([24, 18], |x, y| {
        [Color::BLUE, Color::BLACK]
            .get(((x * 7 + y * 5) % 19) as usize)
            .copied()
            .unwrap_or(Color::GREEN)
    });
    game()
        .behaviour::<Boid>()
        .asset("flicker", flicker())
        .asset("land", Terrain::new(&land).cell(40.0))
        .setup(|sim| {
            sim.world_mut(WorldId::MAIN).bounds = Some(Area::new([0, 0], [960, 720]));
            sim.set_gravity(WorldId::MAIN, [0, 200]);
            sim.set_terrain(WorldId::MAIN, Some("land"));
            sim.add_world(World::new("cellar", [960, 720]).background(Color::hex(0x203040)));
        })
        .on(|sim, _: &Ping| sim.enter_world(WorldId::MAIN))
        .each_tick(move |sim| meddle(sim, population))
}

/// `tests/qemu/aarch64` compares the printed hash with those of other builds.
#[test]
fn ten_thousand_ticks_have_one_hash_on_any_threads_and_at_any_pace() {
    let game = bustle(400);
    let mut steady = game.start(7).unwrap();
    steady.set_threads(Threads::None);
    run(&mut steady, 10_000);
    println!("state hash: {:016x}", steady.hash());

    let mut uneven = game.start(7).unwrap();
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    uneven.set_threads(Threads::Pool(Arc::new(pool)));
    let (mut clock, mut now, mut random) = (Clock::per_second(60), Duration::ZERO, Random::new(1));
    while uneven.tick() < 10_000 {
        now += Duration::from_millis(random.below(150).into());
        let due = clock
            .advance(now)
            .updates
            .min(10_000 - uneven.tick() as u32);
        run(&mut uneven, due);
    }
    assert!(uneven.having::<Boid>().len() > 100);
    assert_eq!(steady.hash(), uneven.hash());
}

#[test]
fn many_objects_tick_alike_on_one_thread_and_on_two() {
    let hash = |threads| {
        let mut sim = bustle(2000).start(3).unwrap();
        sim.set_threads(threads);
        run(&mut sim, 20);
        assert!(
            sim.having::<Boid>().len() > 600,
            "there are enough to share"
        );
        sim.hash()
    };
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    assert_eq!(hash(Threads::None), hash(Threads::Pool(Arc::new(pool))));
}

#[test]
fn a_snapshot_continues_identically_from_memory_or_from_bytes() {
    let game = bustle(300);
    let mut live = game.start(11).unwrap();
    let mut rewound = game.start(12).unwrap();
    for round in 0..30 {
        let mut loaded = game
            .resume(Snapshot::from_bytes(&live.to_bytes().unwrap()).unwrap())
            .unwrap();
        rewound.restore(live.snapshot()).unwrap();
        let mut cloned = live.clone();
        let before = live.hash();
        assert_eq!(
            [loaded.hash(), rewound.hash()],
            [before; 2],
            "round {round}"
        );
        [&mut live, &mut loaded, &mut rewound, &mut cloned]
            .into_iter()
            .for_each(|sim| run(sim, 23));
        assert_eq!(
            [loaded.hash(), rewound.hash(), cloned.hash()],
            [live.hash(); 3],
            "round {round}"
        );
        assert_ne!(live.hash(), before);
    }
}

#[test]
fn a_type_that_was_not_declared_is_named_when_saving_and_when_loading() {
    let mut sim = start();
    sim.spawn(Object::new().with(Boid { mood: 0.0 }));
    assert_eq!(sim.to_bytes(), Err(GameError::Unknown("boid".into())));

    let mut full = bustle(50).start(0).unwrap();
    run(&mut full, 1);
    let before = sim.hash();
    let stored = Snapshot::from_bytes(&full.to_bytes().unwrap()).unwrap();
    assert_eq!(
        (sim.restore(stored), sim.hash()),
        (Err(GameError::Unknown("boid".into())), before)
    );
}

#[test]
#[should_panic(expected = "cannot be named \"ping\"")]
fn two_types_cannot_share_a_name() {
    #[derive(Clone, Serialize, Deserialize)]
    struct Impostor;

    impl Data for Impostor {
        const NAME: &str = "ping";
    }
    _ = game().data::<Impostor>();
}
