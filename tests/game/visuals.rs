//! Particles, placeholder art and the debug view.

use std::collections::BTreeSet;

use repaint::game::prelude::*;
use repaint::{Renderer, Scene};

use crate::rig::{game, run, square, start};

fn scene_of(sim: &Simulation) -> Scene {
    let (mut view, mut scene) = View::with_scene(sim.game());
    view.show(sim, &mut scene);
    scene
}

fn picture(sim: &Simulation) -> Picture {
    Renderer::new().render_picture(&mut scene_of(sim)).unwrap()
}

/// Where the picture is not black.
fn lit(sim: &Simulation) -> Vec<[usize; 2]> {
    let picture = picture(sim);
    let pixels = picture.pixels().iter().enumerate();
    let lit = pixels.filter(|(_, pixel)| **pixel != Color::BLACK.to_pixel());
    lit.map(|(index, _)| [index % 320, index / 320]).collect()
}

#[test]
fn every_preset_shows_and_then_expires() {
    use Particles as P;
    for preset in [
        P::confetti,
        P::sparks,
        P::splash,
        P::dust,
        P::smoke,
        P::fire,
    ] {
        let mut sim = start();
        let emitter = sim.spawn(Object::particles(preset().during(0.5)).at([160, 120]));
        run(&mut sim, 8);
        assert!(lit(&sim).len() > 8);
        run(&mut sim, 200);
        assert!(!sim.is_alive(emitter) && lit(&sim).is_empty());
    }
}

#[test]
fn a_particle_flies_by_its_speed_gravity_and_drag() {
    let one = || {
        Particles::burst(1)
            .aim(0.0, 0.0)
            .speed(100.0..100.0)
            .life(9.0..9.0)
            .size(1.0, 1.0)
    };
    // With a drag of 2, it covers (1 - 1/e²) / 2 of what it would in the first second.
    for (particles, expected) in [
        (one().gravity([0, 80]), [110, 50]),
        (one().drag(2.0), [53, 10]),
    ] {
        let mut sim = start();
        sim.spawn(Object::particles(particles).at([10.5, 10.5]).rotation(90.0));
        run(&mut sim, 60);
        assert_eq!(lit(&sim), [expected]);
    }
}

#[test]
fn a_stream_keeps_its_rate_and_leaves_its_host_when_stopped() {
    let mut sim = start();
    let host = sim.spawn(
        Object::new()
            .at([160, 120])
            .with(Particles::stream(100.0).life(0.5..0.5)),
    );
    let empty = scene_of(&sim).len();
    run(&mut sim, 300);
    assert!((49..=51).contains(&(scene_of(&sim).len() - empty)));
    sim.behaviour_mut::<Particles>(host).unwrap().stop();
    run(&mut sim, 32);
    assert!(sim.is_alive(host) && sim.behaviour::<Particles>(host).is_none());
}

#[test]
fn particles_take_no_room_in_the_state_and_look_the_same_when_restored() {
    let with = |rate, seed| {
        let mut sim = game().start(seed).unwrap();
        sim.spawn(Object::particles(Particles::stream(rate).seed(seed)).at([160, 120]));
        run(&mut sim, 30);
        sim
    };
    let (few, many) = (with(20.0, 1), with(1e9, 1));
    assert_eq!(
        few.to_bytes().unwrap().len(),
        many.to_bytes().unwrap().len()
    );
    assert!(scene_of(&many).len() < repaint::limits::MAX_PARTICLES + 10);
    let restored = game().resume(Snapshot::from_bytes(&few.to_bytes().unwrap()).unwrap());
    assert_eq!(lit(&restored.unwrap()), lit(&few));
    assert_ne!(lit(&with(20.0, 2)), lit(&few));
}

#[test]
fn particles_are_drawn_only_where_they_can_be_seen() {
    let mut sim = start();
    let cave = sim.add_world(World::new("cave", [320, 240]).keeps_running());
    sim.camera_mut().bounded = false;
    let empty = scene_of(&sim).len();
    sim.spawn(Object::particles(Particles::fire()).at([1000, 120]));
    sim.spawn_in(cave, Object::particles(Particles::fire()).at([160, 120]));
    run(&mut sim, 30);
    let (mut view, mut scene) = View::with_scene(sim.game());
    let mut nodes = |sim: &Simulation| {
        view.show(sim, &mut scene);
        scene.len() - empty
    };
    assert_eq!(nodes(&sim), 0);
    // No tick passes, so only the view's change can bring them up.
    sim.enter_world(cave);
    assert!(nodes(&sim) > 10);
    sim.enter_world(WorldId::MAIN);
    assert_eq!(nodes(&sim), 0);
    sim.camera_mut().position.x = 1000.0;
    assert!(nodes(&sim) > 10);
}

#[test]
fn particles_that_fly_or_fall_into_view_are_drawn() {
    let still = || {
        Particles::burst(1)
            .aim(90.0, 0.0)
            .speed(0.0..0.0)
            .life(1.0..1.0)
    };
    for particles in [still().speed(300.0..300.0), still().gravity([0, 700])] {
        let mut sim = start();
        sim.spawn(Object::particles(particles).at([160, -250]));
        run(&mut sim, 54);
        assert_eq!(lit(&sim).len(), 4);
    }
}

#[test]
fn an_emitter_leaves_the_games_random_numbers_alone() {
    let (mut plain, mut showered) = (start(), start());
    showered.spawn(Object::particles(Particles::sparks()));
    run(&mut plain, 2);
    run(&mut showered, 2);
    assert_eq!(plain.random().bits(), showered.random().bits());
}

#[test]
fn textures_are_opaque_patterned_and_all_different() {
    use Texture::*;
    let all = [
        Grass, Dirt, Sand, Cobbles, Water, Lava, Planks, Bricks, Checks,
    ];
    let pictures = all.map(|texture| texture.picture([70, 9]));
    for picture in &pictures {
        assert!(picture.is_opaque());
        assert!(picture.pixels().iter().collect::<BTreeSet<_>>().len() > 1);
        assert_eq!(picture.pixels()[..6], picture.pixels()[64..70]);
    }
    assert_eq!(
        pictures
            .iter()
            .map(Picture::pixels)
            .collect::<BTreeSet<_>>()
            .len(),
        all.len()
    );
}

#[test]
fn a_character_walks_the_way_that_it_moves_and_stands_when_it_stops() {
    let mut sim = game()
        .character("ann", Character::random(1))
        .start(0)
        .unwrap();
    let ann = sim.spawn(Object::character("ann"));
    let mut looks = BTreeSet::new();
    for (velocity, way) in [
        ([9, 0], "right"),
        ([0, 9], "down"),
        ([-9, 9], "left"),
        ([0, -9], "up"),
    ] {
        for (velocity, gait) in [(velocity, "walk"), ([0, 0], "stand")] {
            sim.set_velocity(ann, velocity);
            for _ in 0..4 {
                run(&mut sim, 8);
                sim[ann].position = Vec2::splat(50.0);
                looks.insert(picture(&sim).pixels().to_vec());
            }
            assert_eq!(
                sim[ann].sprite_mut().unwrap().asset,
                format!("ann/{gait}/{way}")
            );
        }
    }
    assert_eq!(looks.len(), 4 * 3);
}

fn debugged(sim: &Simulation, debug: DebugView) -> Scene {
    let (mut view, mut scene) = View::with_scene(sim.game());
    view.set_debug(Some(debug));
    view.show(sim, &mut scene);
    scene
}

fn specimens() -> Simulation {
    let terrain = Terrain::new(&Picture::from_fn([1, 1], |_, _| Color::BLUE)).cell(8.0);
    let mut sim = game().asset("pond", terrain).start(0).unwrap();
    sim.set_terrain(WorldId::MAIN, Some("pond"));
    let shape = || Shape::rect([10, 10]);
    let bodies = [
        Body::blocking(shape()),
        Body::overlapping(shape()),
        Body::ghost(shape()),
    ];
    for (body, x) in bodies.into_iter().zip([50, 100, 150]) {
        sim.spawn(Object::new().at([x, 50]).body(body));
    }
    sim.spawn(Object::new().at([200, 100]).named("lamp"));
    sim
}

#[test]
fn the_debug_view_shows_each_of_its_parts_and_changes_no_state() {
    let mut sim = specimens();
    let hash = sim.hash();
    sim.debug_line([0, 200], [99, 200], Color::GREEN);
    assert!(sim.hash() == hash && lit(&sim).is_empty());

    let shown = Renderer::new()
        .render_picture(&mut debugged(&sim, DebugView::default()))
        .unwrap();
    let colors = [[45, 50], [95, 50], [145, 50], [60, 50], [40, 200]]
        .map(|point| shown.color_at(point).unwrap());
    assert_eq!(
        colors,
        [
            Color::RED,
            Color::YELLOW,
            Color::hex(0x00ffff),
            Color::WHITE,
            Color::GREEN
        ]
    );
    assert!(shown.color_at([4, 4]).unwrap().b > 60);
    assert!((185..215).any(|x| shown.color_at([x, 108]).unwrap().r > 100));

    run(&mut sim, 1);
    let nothing = DebugView {
        hitboxes: false,
        names: false,
        facing: false,
        terrain: false,
    };
    assert_eq!(debugged(&sim, nothing).len(), scene_of(&sim).len());
}

#[test]
fn the_debug_view_draws_nothing_for_what_is_off_the_screen() {
    let mut sim = specimens();
    let nodes = debugged(&sim, DebugView::default()).len();
    for index in 0..500 {
        sim.spawn(
            square(4)
                .solid()
                .visible(false)
                .named("far")
                .at([340 + index * 8, 100]),
        );
        sim.debug_line([400, index], [500, index], Color::RED);
    }
    assert_eq!(debugged(&sim, DebugView::default()).len(), nodes);
}
