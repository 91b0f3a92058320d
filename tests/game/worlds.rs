//! Worlds, portals and cameras.

use repaint::game::prelude::*;

use crate::rig::*;

const ME: PlayerId = PlayerId::FIRST;

#[test]
fn an_inactive_world_stands_still() {
    let game = game().on_any(|sim, event| log(sim, event.name()));
    let mut sim = game.start(0).unwrap();
    run(&mut sim, 1);
    let cave = sim.add_world(World::new("cave", [500, 500]));
    let mill = sim.add_world(World::new("mill", [500, 500]).keeps_running());
    let walkers = [WorldId::MAIN, cave, mill]
        .map(|world| sim.spawn_in(world, Object::new().velocity([60, 0])));
    watch(&mut sim, "w", Object::new());
    sim.raise_after(0.75, Ping(0));
    run(&mut sim, 30);
    sim.enter_world(sim.world_named("cave").unwrap());
    run(&mut sim, 60);
    assert_eq!(
        walkers.map(|id| sim[id].position.x.round()),
        [30.0, 60.0, 90.0]
    );
    assert_eq!(
        heard(&mut sim),
        ["world_exited", "w paused true", "world_entered"]
    );
}

#[test]
fn a_portal_takes_the_followed_object_and_the_view_and_does_not_bounce_it_back() {
    let mut sim = start();
    let house = sim.add_world(World::new("house", [100, 100]));
    sim.spawn(
        square(10)
            .at([50, 50])
            .sensor()
            .with(Portal::to(house, [20, 20])),
    );
    sim.spawn_in(
        house,
        square(10)
            .at([20, 20])
            .sensor()
            .with(Portal::to(WorldId::MAIN, [50, 50])),
    );
    let dog = sim.spawn(square(4).at([50, 40]).sensor().velocity([0, 60]));
    let hero = sim.spawn(square(4).at([20, 50]).solid().velocity([60, 0]));
    let hat = sim.spawn_child(hero, Object::new().named("hat").with(Witness));
    sim.camera_mut().target = Some(hero);
    run(&mut sim, 10);
    assert_eq!(
        (sim[dog].world(), sim.active_world()),
        (house, WorldId::MAIN)
    );
    heard(&mut sim);
    run(&mut sim, 40);
    assert_eq!(
        [sim[hero].world(), sim[hat].world(), sim.active_world()],
        [house; 3]
    );
    assert_eq!(
        (sim.camera().target, &*heard(&mut sim)[0]),
        (Some(hero), "hat entered house")
    );
    sim.set_velocity(hero, [-60, 0]);
    run(&mut sim, 40);
    assert_eq!([sim[hero].world(), sim.active_world()], [WorldId::MAIN; 2]);
}

#[test]
fn a_portal_takes_back_what_left_it_in_the_tick_after_arriving() {
    let mut sim = start();
    let door = |to| square(10).sensor().with(Portal::to(WorldId::MAIN, to));
    sim.spawn(door([206, 50]).at([50, 50]));
    sim.spawn(door([20, 200]).at([200, 50]));
    let hero = sim.spawn(square(4).at([40, 50]).solid().velocity([300, 0]));
    run(&mut sim, 3);
    assert_at(&sim, hero, [216.0, 50.0]);
    sim.set_velocity(hero, [-300, 0]);
    run(&mut sim, 2);
    assert_at(&sim, hero, [20.0, 200.0]);
}

fn wide() -> Simulation {
    let mut sim = start();
    sim.world_mut(WorldId::MAIN).bounds = Some(Area::new([0, 0], [1280, 480]));
    sim
}

#[test]
fn the_camera_is_placed_driven_or_follows_and_keeps_within_the_world() {
    let mut sim = wide();
    let corner = |sim: &Simulation| sim.lens(ME).field_of_view().min.to_array();
    sim.camera_mut().position = Vec2::new(500.0, -99.0);
    assert_eq!(corner(&sim), [340.0, 0.0]);
    sim.camera_mut().velocity = Vec2::new(60.0, 600.0);
    run(&mut sim, 60);
    assert_eq!(corner(&sim), [400.0, 240.0]);

    let id = sim.spawn(square(4).at([900, 200]));
    assert!(!sim.is_on_screen(id, ME));
    sim.camera_mut().target = Some(id);
    run(&mut sim, 1);
    assert!(corner(&sim) == [740.0, 80.0] && sim.is_on_screen(id, ME));
    (sim.camera_mut().lag, sim[id].position.x) = (0.5, 1000.0);
    run(&mut sim, 30);
    assert!((795.0..810.0).contains(&corner(&sim)[0]));
}

#[test]
fn zoom_and_overview_change_what_a_point_of_the_screen_means() {
    let mut sim = wide();
    (sim.camera_mut().position, sim.camera_mut().zoom) = (Vec2::new(500.0, 300.0), 2.0);
    assert_eq!(sim.lens(ME).to_world([180, 120]), Vec2::new(510.0, 300.0));
    assert_eq!(sim.lens(ME).to_screen([510, 300]), Vec2::new(180.0, 120.0));
    sim.camera_mut().overview = true;
    assert_eq!(
        sim.lens(ME).field_of_view(),
        Area::new([0, -240], [1280, 960])
    );
}

#[test]
fn a_shake_fades_and_leaves_the_camera_where_it_was() {
    let mut sim = start();
    sim.camera_mut().shake(10.0, 0.5);
    let offsets = [(); 32].map(|()| {
        run(&mut sim, 1);
        sim.lens(ME).field_of_view().min.length()
    });
    assert!(
        offsets[0] > 8.0 && offsets[20] < 5.0 && offsets[31] == 0.0,
        "{offsets:?}"
    );
}

#[test]
fn each_player_can_have_a_camera_and_a_screen_of_their_own() {
    let mut sim = wide();
    let mut large = Input::default();
    large.screen = Some([640, 480]);
    let inputs = Inputs::from_iter([(ME, Input::default()), (PlayerId(1), large)]);
    sim.step(&inputs).unwrap();
    let far = sim.spawn(square(4).at([1270, 10]));
    sim.player_mut(PlayerId(1)).unwrap().camera = Some(Camera::following(far));
    sim.step(&inputs).unwrap();
    assert_eq!(sim.lens(ME).field_of_view(), Area::new([0, 0], [320, 240]));
    assert_eq!(
        sim.lens(PlayerId(1)).field_of_view(),
        Area::new([640, 0], [640, 480])
    );
    assert_eq!(
        sim.lens(PlayerId(1)).to_world([160, 120]),
        Vec2::new(960.0, 240.0)
    );
}
