//! Velocities, forces, bounds and terrain.

use repaint::game::prelude::*;

use crate::rig::*;

#[test]
fn a_velocity_is_raw_a_direction_or_relative_to_facing() {
    let mut sim = unbounded();
    let raw = sim.spawn(Object::new().velocity([30, 40]));
    let steady = sim.spawn(
        Object::new()
            .velocity([30, 40])
            .steering(Steering::Speed(5.0)),
    );
    let driven = sim.spawn(
        Object::new()
            .velocity([100, 0])
            .rotation(90.0)
            .steering(Steering::Facing(5.0)),
    );
    let spinner = sim.spawn(Object::new().spin(45.0));
    run(&mut sim, 60);
    assert_at(&sim, raw, [30.0, 40.0]);
    assert_at(&sim, steady, [3.0, 4.0]);
    assert_at(&sim, driven, [0.0, 5.0]);
    assert_eq!(sim[spinner].rotation.round(), 45.0);
}

#[test]
fn forces_add_up_to_the_top_speed() {
    let mut sim = unbounded();
    let stone = sim.spawn(Object::new().falling());
    let car = sim.spawn(Object::new().acceleration([120, 0]).top_speed(50.0));
    let thrown = sim.spawn(Object::new().velocity([0, -4]).acceleration([0, 60]));
    run(&mut sim, 5);
    sim.set_gravity(WorldId::MAIN, [0, 60]);
    run(&mut sim, 60);
    assert_at(&sim, stone, [0.0, 30.5]);
    assert_eq!(sim[car].velocity, Vec2::new(50.0, 0.0));
    assert!(
        sim[thrown].velocity.y > 60.0,
        "it does not fall asleep at the top of its arc"
    );
}

#[test]
fn drag_brings_an_object_to_rest() {
    let mut sim = unbounded();
    let ball = sim.spawn(Object::new().velocity([200, 0]).drag(2.0));
    run(&mut sim, 240);
    assert_eq!((sim[ball].position.x.round(), sim.work().moved), (100.0, 0));
}

#[test]
fn the_bounds_block_bounce_wrap_destroy_or_let_pass() {
    let mut sim = start();
    let mover = |y| square(10).at([300, y]).velocity([600, 0]);
    let blocked = watch(&mut sim, "blocked", mover(20));
    let bounced = sim.spawn(mover(40).bouncing());
    let wrapped = sim.spawn(mover(60).border(Border::Wrap));
    let doomed = sim.spawn(mover(80).border(Border::Destroy));
    let free = watch(&mut sim, "free", mover(100).border(Border::Pass));
    let arriving = sim.spawn(mover(120).at([-25, 120]).border(Border::Destroy));
    run(&mut sim, 5);
    assert_at(&sim, blocked, [315.0, 20.0]);
    assert_at(&sim, bounced, [280.0, 40.0]);
    assert_at(&sim, wrapped, [30.0, 60.0]);
    assert_at(&sim, free, [350.0, 100.0]);
    assert!(!sim.is_alive(doomed) && sim.is_alive(arriving));
    assert_eq!(
        heard(&mut sim),
        ["blocked border [-1, 0]", "free border [-1, 0]"]
    );
}

#[test]
fn a_confined_object_is_brought_back_however_it_got_out() {
    let mut sim = start();
    let placed = watch(&mut sim, "placed", square(10).at([-50, 900]).confined(0.0));
    let ball = sim.spawn(
        square(10)
            .at([290, 50])
            .velocity([600, 0])
            .bouncing()
            .confined(20.0),
    );
    let huge = sim.spawn(
        Object::block([400, 10], Color::RED)
            .at([0, 99])
            .confined(0.0),
    );
    run(&mut sim, 3);
    assert_at(&sim, placed, [5.0, 235.0]);
    assert_at(&sim, ball, [275.0, 50.0]);
    assert_at(&sim, huge, [160.0, 99.0]);
    assert_eq!(
        heard(&mut sim),
        ["placed border [1, 0]", "placed border [0, -1]"]
    );
    assert_eq!(sim.work().moved, 1, "what is back may rest");
    sim[placed].scale = Vec2::splat(3.0);
    run(&mut sim, 1);
    assert_at(&sim, placed, [15.0, 225.0]);
}

#[test]
fn a_pattern_comes_back_to_where_it_began() {
    let mut sim = unbounded();
    let pattern = Pattern::new()
        .step([100, 0], 0.51)
        .pause(0.5)
        .step([-51, 0], 1.0);
    let guard = sim.spawn(Object::new().with(pattern.clone()));
    let visitor = sim.spawn(Object::new().with(pattern.once()));
    run(&mut sim, 45);
    assert_at(&sim, guard, [51.0, 0.0]);
    run(&mut sim, 76 + 121 * 9 + 6);
    assert_at(&sim, guard, [10.0, 0.0]);
    assert_at(&sim, visitor, [0.0, 0.0]);
    assert!(sim.behaviour::<Pattern>(visitor).is_none());
}

#[test]
fn a_patrol_that_was_held_up_or_turned_aside_keeps_to_its_beat() {
    let beat = || Pattern::new().step([60, 0], 1.0).step([-60, 0], 1.0);
    for (obstacle, place) in [
        (square(10), [30, 0]),
        (Object::circle(5.0, Color::RED), [30, 4]),
    ] {
        let mut sim = unbounded();
        let guard = sim.spawn(Object::circle(5.0, Color::RED).solid().with(beat()));
        let obstacle = sim.spawn(obstacle.at(place).wall());
        for _ in 0..360 {
            run(&mut sim, 1);
            assert!(sim[guard].position.x > -0.1 && sim[guard].velocity.length() < 60.1);
        }
        sim.destroy(obstacle);
        run(&mut sim, 300);
        assert_at(&sim, guard, [60.0, 0.0]);
        sim[guard].position.y = 50.0;
        run(&mut sim, 60);
        assert_at(&sim, guard, [0.0, 50.0]);
    }
}

#[test]
fn a_dash_goes_its_distance_stops_at_walls_and_cools_down() {
    let mut sim = unbounded();
    let id = sim.spawn(square(10).solid().with(Dash::new(500.0, 0.1, 0.5)));
    sim.spawn(square(10).at([70, 80]).wall());
    let dash =
        |sim: &mut Simulation, way: [i32; 2]| sim.behaviour_mut::<Dash>(id).unwrap().start(way);
    assert!(dash(&mut sim, [3, 4]));
    run(&mut sim, 35);
    assert_at(&sim, id, [30.0, 40.0]);
    assert!(!dash(&mut sim, [1, 0]));
    run(&mut sim, 1);
    sim[id].position.y = 80.0;
    assert!(dash(&mut sim, [1, 0]));
    run(&mut sim, 10);
    assert_at(&sim, id, [60.0, 80.0]);
}

#[test]
fn a_projectile_ends_at_its_range_its_lifetime_a_wall_or_the_border() {
    let game = game().on(|sim, &Expired(id)| {
        log(
            sim,
            format!("{} at {}", sim[id].name, sim[id].position.x.round()),
        )
    });
    let mut sim = game.start(0).unwrap();
    let gun = sim.spawn(square(10).at([10, 60]).solid());
    sim.spawn(square(10).at([100, 60]).wall());
    let behind = watch(&mut sim, "behind", square(10).at([130, 60]).solid());
    for (name, y, projectile) in [
        ("near", 20, Projectile::new(600.0).range(50.0)),
        ("brief", 40, Projectile::new(600.0)),
        ("fast", 60, Projectile::new(12_000.0).shooter(gun)),
        ("lost", 80, Projectile::new(600.0)),
    ] {
        sim.spawn(
            Object::circle(1.0, Color::RED)
                .named(name)
                .at([10, y])
                .launched([11, y], projectile),
        );
    }
    sim.attach(sim.named("brief").unwrap(), Lifetime(0.2));
    run(&mut sim, 40);
    assert_eq!(heard(&mut sim), ["near at 60", "brief at 120"]);
    assert!(sim.len() == 3 && sim.is_alive(behind));
}

#[test]
fn a_shot_that_leaves_the_world_in_one_tick_still_hits_what_is_on_its_way() {
    let mut sim = start();
    watch(&mut sim, "bird", square(10).at([300, 60]).sensor());
    let shot = Object::circle(1.0, Color::RED).named("shot").at([10, 60]);
    sim.spawn(shot.launched([11, 60], Projectile::new(60_000.0)));
    run(&mut sim, 1);
    assert_eq!(heard(&mut sim), ["bird Enter shot", "bird Exit gone"]);
}

const ROAD: Ground = Ground::named("road");

/// Strips 40 wide: open, water, hostile, road, impassable and open again.
fn strips() -> Simulation {
    let colors = [
        Color::GREEN,
        Color::rgb(10, 20, 240),
        Color::RED,
        Color::WHITE,
        Color::BLACK,
        Color::GREEN,
    ];
    let map = Picture::from_fn([6, 6], |x, _| colors[x as usize]);
    let terrain = Terrain::new(&map).cell(40.0).kind(Color::WHITE, ROAD, 2.0);
    let mut sim = game().asset("land", terrain).start(0).unwrap();
    sim.set_terrain(WorldId::MAIN, Some("land"));
    sim
}

#[test]
fn terrain_sets_each_objects_speed() {
    let mut sim = strips();
    let walker = |x| square(4).at([x, 20]).velocity([0, 60]);
    let ids = [
        walker(20),
        walker(60),
        walker(60).speed_on(Ground::WATER, 1.5),
        walker(140),
        walker(60).flying(),
    ]
    .map(|object| sim.spawn(object));
    run(&mut sim, 60);
    assert_eq!(
        ids.map(|id| sim[id].position.y.round()),
        [80.0, 40.0, 110.0, 140.0, 80.0]
    );
    assert_eq!(sim.ground_under(ids[3]), Some(&ROAD));
}

#[test]
fn impassable_ground_stops_even_the_fastest_and_lets_them_slide() {
    let mut sim = strips();
    let walker = watch(&mut sim, "w", square(4).at([20, 20]).velocity([120, 0]));
    let bullet = sim.spawn(square(4).at([20, 20]).velocity([60_000, 600]));
    let wide = sim.spawn(square(20).at([130, 20]).velocity([60, 6]).probing_corners());
    let nosy = sim.spawn(square(2).at([130, 20]).velocity([60, 0]).probe([15, 0]));
    let stranded = sim.spawn(square(4).at([180, 20]).velocity([15, 0]));
    run(&mut sim, 150);
    assert_eq!(
        heard(&mut sim),
        ["w on water", "w on hostile", "w on road", "w on impassable"]
    );
    for (id, edge) in [
        (walker, 160.0),
        (bullet, 160.0),
        (wide, 150.0),
        (nosy, 145.0),
    ] {
        assert!(
            (edge - 0.51..edge).contains(&sim[id].position.x),
            "{}",
            sim[id].position
        );
    }
    assert!(sim[wide].position.y > 49.0 && sim[stranded].position.x > 200.0);
}

#[test]
fn wild_numbers_have_defined_results() {
    let mut sim = strips();
    let wild = [f32::NAN, f32::INFINITY, -1e30, 0.0, 1e-30, 5.0];
    let mut random = Random::new(3);
    for turn in 0..60 {
        let mut any = || *random.pick(&wild).unwrap();
        let shapes = [
            Shape::Fit,
            Shape::Circle(any()),
            Shape::polygon([[any(), any()]; 3]),
            Shape::polygon([[0.0, 0.0], [any(), 1.0], [2.0, any()]]),
            Shape::Compound(Vec::new()),
        ];
        let object = Object::block([any(), any()], Color::RED)
            .at([any(), any()])
            .velocity([any(), any()])
            .acceleration([any(), 0.0]);
        let object = object
            .rotation(any())
            .scale(any())
            .spin(any())
            .top_speed(any())
            .border([Border::Block, Border::Wrap][turn % 2]);
        sim.spawn(object.body(Body::blocking(shapes[turn % 5].clone())));
        sim.query().near([any(), any()], any());
        sim.query().ray([any(), any()], [any(), any()]);
    }
    run(&mut sim, 3);
    assert!(
        sim.objects()
            .all(|(_, object)| object.position.is_finite() && object.velocity.is_finite())
    );
}
