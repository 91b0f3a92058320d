//! Bodies, contacts and searches.

use repaint::game::prelude::*;

use crate::rig::*;

fn shapes(radius: f32) -> [Shape; 4] {
    let diamond = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|corner| corner * radius);
    let cross = vec![
        (Vec2::ZERO, Shape::rect([radius * 2.0, radius])),
        (Vec2::ZERO, Shape::Circle(radius * 0.9)),
        (Vec2::ZERO, Shape::rect([radius, radius * 2.0])),
    ];
    [
        Shape::rect([radius * 2.0; 2]),
        Shape::Circle(radius),
        Shape::polygon(diamond),
        Shape::Compound(cross),
    ]
}

fn shaped(shape: &Shape) -> Object {
    Object::new().body(Body::blocking(shape.clone()))
}

#[test]
fn every_shape_stops_at_every_other_at_any_speed() {
    for (mover, wall) in shapes(5.0)
        .iter()
        .flat_map(|mover| shapes(5.0).map(|wall| (mover.clone(), wall)))
    {
        for speed in [30, 600, 200_000] {
            let mut sim = unbounded();
            let id = sim.spawn(
                Object::new()
                    .body(Body::blocking(mover.clone()).response(Response::Stop))
                    .velocity([speed, 0]),
            );
            let other = sim.spawn(shaped(&wall).at([40, 0]));
            run(&mut sim, 90);
            assert!(
                sim[id].position.distance([30.0, 0.0].into()) < 0.2,
                "{mover:?} {wall:?} {speed}: {}",
                sim[id].position
            );
            assert_eq!(sim[id].contacts()[0].other, other);
        }
    }
}

#[test]
fn nothing_catches_on_the_seams_of_a_tiled_floor_or_wall() {
    let mut random = Random::new(5);
    for round in 0..48 {
        let shape = &shapes(random.range(3.0..12.0))[round % 4];
        // Along the floor, the ceiling and each wall, near the origin and far from it.
        let along = direction((round / 4) as f32 * 90.0);
        let (down, start) = (along.perp(), Vec2::splat([0.0, 0.3, 100_000.7][round / 16]));
        let mut sim = unbounded();
        (0..60).for_each(|tile| {
            _ = sim.spawn(
                square(16)
                    .at(start + along * (tile * 16) as f32 + down * 30.0)
                    .wall(),
            )
        });
        let speed = random.range(20.0..400.0);
        let id = sim.spawn(
            shaped(shape)
                .at(start)
                .velocity(along * speed)
                .acceleration(down * 2000.0),
        );
        run(&mut sim, 120);
        let gone = sim[id].position - start;
        assert!(
            (gone.dot(along) - speed * 2.0).abs() < 1.0,
            "round {round}: {gone} at {speed}"
        );
        assert!(
            gone.dot(down) < 22.0 && !sim[id].contacts().is_empty(),
            "round {round}: {gone}"
        );
    }
}

#[test]
fn a_body_slides_along_a_slope_and_never_sinks_in() {
    for shape in shapes(5.0) {
        let mut sim = unbounded();
        sim.spawn(
            Object::block([40_000, 20], Color::WHITE)
                .rotation(10.0)
                .wall(),
        );
        let id = sim.spawn(
            shaped(&shape)
                .at([0, -30])
                .acceleration([0, 300])
                .top_speed(100.0),
        );
        run(&mut sim, 2000);
        let height = -sim[id].position.dot(direction(100.0));
        assert!(
            sim[id].position.x > 1000.0 && (14.0..16.5).contains(&height),
            "{shape:?}: {} {height}",
            sim[id].position
        );
    }
}

#[test]
fn a_crowd_never_overlaps_or_escapes() {
    let mut random = Random::new(9);
    let mut sim = unbounded();
    for side in 0..4 {
        let degrees = side as f32 * 90.0;
        sim.spawn(
            Object::block([2, 400], Color::WHITE)
                .at(direction(degrees) * 100.0)
                .rotation(degrees + 7.0)
                .wall(),
        );
    }
    let ids: Vec<_> = (0..64)
        .map(|place| {
            let body = Body::blocking(shapes(6.0)[place % 4].clone())
                .response([Response::Bounce, Response::Slide, Response::Bounce][place % 3]);
            let position = Vec2::new((place % 8) as f32, (place / 8) as f32) * 18.0 - 63.0;
            sim.spawn(
                Object::new()
                    .body(body)
                    .at(position)
                    .velocity(random.direction() * random.range(10.0..3000.0))
                    .acceleration([0, 200]),
            )
        })
        .collect();
    for tick in 0..400 {
        run(&mut sim, 1);
        for (place, id) in ids.iter().enumerate() {
            let inside = sim
                .query()
                .except(*id)
                .in_shape(&shapes(5.6)[place % 4], sim[*id].position);
            assert!(
                inside.is_empty() && sim[*id].position.length() < 150.0,
                "tick {tick}: {id:?} is in {inside:?}"
            );
        }
    }
}

#[test]
fn what_starts_inside_another_can_leave_and_not_return() {
    for shape in shapes(10.0) {
        let mut sim = unbounded();
        sim.spawn(shaped(&shape));
        let id = sim.spawn(shaped(&shape).at([-3, 0]).velocity([60, 0]));
        run(&mut sim, 40);
        assert_at(&sim, id, [37.0, 0.0]);
        sim[id].body.as_mut().unwrap().response = Response::Stop;
        sim.move_by(id, [-40, 0]);
        assert_at(&sim, id, [20.0, 0.0]);
    }
}

#[test]
fn contacts_enter_stay_and_exit_and_say_who_moved() {
    let mut sim = unbounded();
    let mover = watch(&mut sim, "a", square(10).solid().velocity([600, 0]));
    let wall = watch(&mut sim, "b", square(10).at([15, 0]).solid());
    run(&mut sim, 1);
    assert_eq!(heard(&mut sim), ["a Enter b (moved)", "b Enter a"]);
    assert_eq!(sim[mover].contacts()[0].normal, Vec2::NEG_X);
    run(&mut sim, 9);
    assert_eq!(heard(&mut sim), ["a Stay b (moved)", "b Stay a"].repeat(9));
    sim[wall].position.x = 50.0;
    run(&mut sim, 5);
    assert_eq!(heard(&mut sim), ["b Exit a", "a Exit b (moved)"]);
    sim.move_by(mover, [100, 0]);
    sim.destroy(wall);
    assert_eq!(heard(&mut sim)[2..], ["b detached", "a Exit gone (moved)"]);
}

#[test]
fn a_handler_gets_each_pair_once() {
    let game = game().on(|sim, hit: &Collision| log(sim, format!("{:?}", hit.stage)));
    let mut sim = game.start(0).unwrap();
    sim.spawn(square(10).at([50, 50]).sensor().velocity([300, 0]));
    sim.spawn(square(10).at([70, 50]).sensor().velocity([-60, 0]));
    run(&mut sim, 10);
    assert_eq!(heard(&mut sim), ["Enter", "Stay", "Stay", "Stay", "Exit"]);
}

#[test]
fn a_sensor_notices_what_crosses_it_in_one_tick_but_not_what_only_touches() {
    let mut sim = unbounded();
    watch(
        &mut sim,
        "beam",
        Object::block([1, 100], Color::RED).at([500, 0]).sensor(),
    );
    sim.spawn(square(2).named("shot").solid().velocity([60_000, 0]));
    sim.spawn(
        square(10)
            .named("beside")
            .at([494.5, 30.0])
            .solid()
            .velocity([0, 60]),
    );
    sim.spawn(
        square(2)
            .named("ghost")
            .at([0, 10])
            .body(Body::ghost(Shape::Fit))
            .velocity([60_000, 0]),
    );
    run(&mut sim, 3);
    assert_eq!(heard(&mut sim), ["beam Enter shot", "beam Exit shot"]);
}

#[test]
fn planes_ledges_and_fixed_bodies_choose_what_they_meet() {
    let mut sim = unbounded();
    let floor = |y, body: Body| {
        Object::block([100, 4], Color::WHITE)
            .at([0, y])
            .body(body.fixed())
    };
    sim.spawn(floor(20, Body::default().plane(1)));
    sim.spawn(floor(-20, Body::default().one_way()));
    sim.spawn(floor(60, Body::default()));
    let upper = sim.spawn(
        square(4)
            .at([10, 0])
            .body(Body::default().plane(1))
            .velocity([0, 600]),
    );
    let lower = sim.spawn(square(4).at([20, 0]).solid().velocity([0, 600]));
    let jumper = sim.spawn(
        square(4)
            .at([30, 0])
            .solid()
            .velocity([0, -400])
            .acceleration([0, 2000]),
    );
    let lift = sim.spawn(square(4).at([40, 0]).wall().velocity([0, 100]));
    run(&mut sim, 60);
    assert_eq!(
        [upper, lower, jumper, lift].map(|id| sim[id].position.y.round()),
        [16.0, 56.0, -24.0, 100.0]
    );
}

#[test]
fn a_bounce_mirrors_the_velocity() {
    let mut sim = unbounded();
    sim.spawn(
        Object::block([100, 2], Color::WHITE)
            .at([50, 0])
            .rotation(45.0)
            .wall(),
    );
    let ball = sim.spawn(
        Object::circle(3.0, Color::RED)
            .bouncing()
            .velocity([120, 0]),
    );
    run(&mut sim, 60);
    assert!(
        sim[ball].velocity.distance([0.0, 120.0].into()) < 0.01,
        "{}",
        sim[ball].velocity
    );
}

#[test]
fn what_rests_on_something_falls_when_that_goes() {
    let mut sim = unbounded();
    sim.set_gravity(WorldId::MAIN, [0, 600]);
    let shelves = [0, 1, 2].map(|place| sim.spawn(square(10).at([place * 50, 20]).wall()));
    let crates = [0, 1, 2].map(|place| sim.spawn(square(10).at([place * 50, 0]).solid().falling()));
    run(&mut sim, 60);
    assert_eq!(sim.work().moved, 0);
    sim.destroy(shelves[0]);
    sim[shelves[1]].body.as_mut().unwrap().solidity = Solidity::Overlapping;
    sim.set_velocity(shelves[2], [60, 0]);
    run(&mut sim, 60);
    assert!(crates.iter().all(|id| sim[*id].position.y > 100.0));
}

#[test]
fn a_child_hits_others_and_not_its_own_family() {
    let mut sim = unbounded();
    let knight = sim.spawn(square(10).solid().velocity([6000, 0]));
    sim.spawn_child(
        knight,
        Object::block([2, 30], Color::WHITE)
            .at([0, 15])
            .named("sword")
            .sensor()
            .with(Witness),
    );
    sim.spawn(square(2).named("fly").at([150, 25]).solid());
    heard(&mut sim);
    run(&mut sim, 4);
    assert_eq!(
        heard(&mut sim),
        ["sword Enter fly (moved)", "sword Exit fly (moved)"]
    );
}

#[test]
fn searches_agree_with_looking_at_everything() {
    let mut random = Random::new(2);
    let mut sim = unbounded();
    let point =
        |random: &mut Random| Vec2::new(random.range(-900.0..900.0), random.range(-900.0..900.0));
    let mut ids = Vec::new();
    let mut found = 0;
    for round in 0..600 {
        let size = [0, 1].map(|_| random.range(1.0..6.0).powi(3));
        ids.push(
            sim.spawn(
                Object::block(size, Color::RED)
                    .at(point(&mut random))
                    .velocity(point(&mut random) / 9.0)
                    .sensor(),
            ),
        );
        let chosen = *random.pick(&ids).unwrap();
        match round % 4 {
            0 => sim.destroy(chosen),
            1 => run(&mut sim, 1),
            _ => sim
                .get_mut(chosen)
                .into_iter()
                .for_each(|object| object.position = point(&mut random)),
        }
        let (from, to) = (point(&mut random), point(&mut random));
        let all = |test: &dyn Fn(Area) -> bool| -> Vec<_> {
            sim.objects()
                .map(|(id, _)| id)
                .filter(|id| test(sim.bounds(*id).unwrap()))
                .collect()
        };
        let area = Area::around(from, to / 4.0);
        assert_eq!(
            sim.query().in_area(area),
            all(&|bounds| bounds.intersects(area))
        );
        assert_eq!(
            sim.query().near(from, 150.0),
            all(&|bounds| bounds.centre().distance(from) <= 150.0)
        );
        let hit = sim.query().ray(from, to);
        let clear = hit.map_or(from.distance(to), |hit| hit.distance);
        for step in (0..clear as u32).step_by(37) {
            assert_eq!(
                all(&|bounds| bounds.contains(from.move_towards(to, step as f32))),
                []
            );
        }
        assert!(hit.is_none_or(|hit| {
            sim.bounds(hit.object)
                .unwrap()
                .inflated(0.01)
                .contains(hit.point)
        }));
        found += u32::from(hit.is_some());
    }
    assert!(found > 300);
}

#[test]
fn searches_are_narrowed_by_shape_tag_plane_and_solidity() {
    let mut sim = unbounded();
    let ball = sim.spawn(
        Object::circle(10.0, Color::RED)
            .at([50, 0])
            .sensor()
            .tag("ball"),
    );
    let wall = sim.spawn(square(20).at([100, 0]).body(Body::default().plane(2)));
    let mark = sim.spawn(square(4).at([20, 0]));
    let first = |query: Query<'_>| {
        query
            .ray([0, 0], [200, 0])
            .map(|hit| (hit.object, hit.distance, hit.normal))
    };
    assert_eq!(first(sim.query()), Some((ball, 40.0, Vec2::NEG_X)));
    for query in [
        sim.query().blocking(),
        sim.query().planes(4),
        sim.query().except(ball),
        sim.query().filter(&|it| it.tags.is_empty()),
    ] {
        assert_eq!(first(query), Some((wall, 90.0, Vec2::NEG_X)));
    }
    assert_eq!(first(sim.query().world(WorldId::OVERLAY)), None);
    assert_eq!(sim.query().in_area(Area::new([58, 8], [5, 5])), []);
    assert_eq!(
        sim.query().in_shape(&Shape::Circle(16.0), [75, 0]),
        [ball, wall]
    );
    assert_eq!(
        (
            sim.query().nearest([0, 0], 500.0),
            sim.query().tagged("ball").nearest([0, 0], 500.0)
        ),
        (Some(mark), Some(ball))
    );
    let cast = sim
        .query()
        .cast(&Shape::rect([10, 10]), [0, 14], [200, 14])
        .unwrap();
    assert!(
        cast.object == ball && (cast.distance - 40.6).abs() < 0.1,
        "{cast:?}"
    );
}
