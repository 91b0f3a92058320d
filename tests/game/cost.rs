//! A tick and a frame cost what moves.

use repaint::game::prelude::*;

use crate::rig::*;
use crate::view::Screen;

/// A few movers, and `resting` objects of several kinds that stand elsewhere.
fn among(resting: i32) -> Simulation {
    let mut sim = unbounded();
    sim.set_gravity(WorldId::MAIN, [0, 600]);
    (0..5).for_each(|place| {
        _ = sim.spawn(
            square(8)
                .at([20, 20 + place * 30])
                .solid()
                .velocity([60, 0]),
        )
    });
    for place in 0..resting / 2 {
        let position = Vec2::new((place % 100 * 30) as f32, (300 + place / 100 * 40) as f32);
        sim.spawn(
            square(10)
                .at(position)
                .solid()
                .falling()
                .with(Lifetime(99.0)),
        );
        sim.spawn(square(10).at(position + Vec2::Y * 11.0).wall().with(Once));
    }
    run(&mut sim, 12);
    sim
}

#[test]
fn objects_at_rest_add_no_work_to_a_tick_or_a_frame() {
    let work = |resting| {
        let mut sim = among(resting);
        let mut screen = Screen::of(&sim);
        run(&mut sim, 1);
        screen.show(&sim, 1.0);
        (
            sim.work(),
            screen.view.redrawn(),
            screen.frame.stats().painted,
        )
    };
    let (alone, crowded) = (work(0), work(20_000));
    assert_eq!(alone, crowded);
    assert_eq!((alone.0.moved, alone.0.indexed, alone.1), (5, 0, 5));
    assert!(
        alone.2 <= 5 * 9 * 8 * 2,
        "only what moved is repainted, not {}",
        alone.2
    );
}

#[test]
fn the_pairs_tested_for_each_mover_do_not_grow_with_the_crowd() {
    let pairs = |side: i32| {
        let mut sim = unbounded();
        for place in 0..side * side {
            let velocity = sim.random().direction() * 60.0;
            sim.spawn(
                square(10)
                    .at([place % side * 18, place / side * 18])
                    .velocity(velocity)
                    .bouncing(),
            );
        }
        run(&mut sim, 20);
        sim.work().pairs as f32 / sim.len() as f32
    };
    let (few, many) = (pairs(30), pairs(100));
    assert!(few > 0.1 && many < few * 1.3, "{few} {many}");
}

#[test]
fn a_pan_copies_the_picture_and_touches_no_object() {
    let mut sim = unbounded();
    for place in 0..2000 {
        sim.spawn(
            Object::circle(7.0, Color::hex(place * 7919)).at([place % 100 * 16, place / 100 * 16]),
        );
    }
    sim.camera_mut().velocity.x = 120.0;
    run(&mut sim, 2);
    let mut screen = Screen::of(&sim);
    run(&mut sim, 1);
    screen.show(&sim, 1.0);
    assert_eq!(screen.view.redrawn(), 0);
    assert!(
        screen.frame.stats().painted < 320 * 240 / 10,
        "{:?}",
        screen.frame.stats()
    );
}
