//! Each engine, with a crowd in it. Bodies bounce, lose no speed, and do not turn.

use rapier2d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder};
use repaint::game::prelude::*;

use crate::crowd::{Crowd, Kind};

pub trait Engine {
    fn tick(&mut self);
    /// Pairs of bodies that are in contact.
    fn contacts(&self) -> usize;
    /// In pixels a second, to show that the bodies still move.
    fn mean_speed(&self) -> f32;
}

pub struct Ours(Simulation, usize);

impl Ours {
    /// `resting` more bodies stand in a field around the crowd, up against its bounds.
    pub fn new(crowd: &Crowd, resting: usize) -> Self {
        let mut sim = Game::new("crowd", [320, 240])
            .start(0)
            .expect("it has no setup");
        sim.set_threads(repaint::Threads::None);
        sim.world_mut(WorldId::MAIN).bounds = Some(Area::new([0, 0], [crowd.extent; 2]));
        for mover in &crowd.movers {
            let object = match crowd.kind {
                Kind::Boxes => Object::block([mover.side; 2], Color::WHITE),
                Kind::Circles => Object::circle(mover.side / 2.0, Color::WHITE),
            };
            sim.spawn(
                object
                    .at(mover.position)
                    .velocity(mover.velocity)
                    .bouncing(),
            );
        }
        let columns = (resting as f32 + (crowd.extent / 18.0).powi(2)).sqrt() as i32 + 8;
        let field = (0..columns * columns).map(|place| {
            let cell = Vec2::new(
                (place % columns - columns / 2) as f32,
                (place / columns - columns / 2) as f32,
            );
            cell * 18.0 + crowd.extent / 2.0
        });
        let arena = Area::new([0, 0], [crowd.extent; 2]).inflated(6.0);
        for position in field
            .filter(|position| !arena.contains(*position))
            .take(resting)
        {
            sim.spawn(Object::block([10, 10], Color::RED).at(position).solid());
        }
        assert_eq!(sim.len(), crowd.movers.len() + resting);
        Self(sim, crowd.movers.len())
    }
}

impl Engine for Ours {
    fn tick(&mut self) {
        self.0
            .step(&Inputs::default())
            .expect("nothing in it can fail");
    }

    fn contacts(&self) -> usize {
        self.0
            .objects()
            .map(|(_, object)| object.contacts().len())
            .sum::<usize>()
            / 2
    }

    fn mean_speed(&self) -> f32 {
        self.0
            .objects()
            .map(|(_, object)| object.velocity.length())
            .sum::<f32>()
            / self.1 as f32
    }
}

/// Rapier is tuned for bodies about 1 across.
const METRE: f32 = 10.0;

pub struct Rapier(PhysicsWorld);

impl Rapier {
    pub fn new(crowd: &Crowd, solver_iterations: usize) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vec2::ZERO;
        world.integration_parameters.num_solver_iterations = solver_iterations;
        let elastic = |collider: ColliderBuilder| collider.restitution(1.0).friction(0.0);
        for mover in &crowd.movers {
            let half = mover.side / METRE / 2.0;
            let collider = match crowd.kind {
                Kind::Boxes => ColliderBuilder::cuboid(half, half),
                Kind::Circles => ColliderBuilder::ball(half),
            };
            let body = RigidBodyBuilder::dynamic()
                .translation(mover.position / METRE)
                .linvel(mover.velocity / METRE);
            world.insert(body.lock_rotations(), elastic(collider));
        }
        let half = crowd.extent / METRE / 2.0;
        for side in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let body = RigidBodyBuilder::fixed().translation(side * half * 2.0 + half);
            world.insert(body, elastic(ColliderBuilder::cuboid(half, half)));
        }
        Self(world)
    }
}

impl Engine for Rapier {
    fn tick(&mut self) {
        self.0.step();
    }

    fn contacts(&self) -> usize {
        self.0
            .contact_pairs()
            .filter(|pair| pair.has_any_active_contact())
            .count()
    }

    fn mean_speed(&self) -> f32 {
        let moving = self.0.bodies.iter().filter(|(_, body)| body.is_dynamic());
        moving.map(|(_, body)| body.linvel().length()).sum::<f32>() * METRE
            / (self.0.bodies.len() - 4) as f32
    }
}
