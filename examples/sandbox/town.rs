//! The main world: its ground, and all that stands still on it.

use repaint::game::prelude::*;
use repaint::shape::Polygon;

use super::ground::{self, DOORS, PIT, SQUARE};

/// What lies flat on the ground is drawn here. What stands has its `y` as its `z`.
pub const FLAT: i32 = 1;
pub const SKY: i32 = 1000;

/// Where trees grow, as `[x, y, width, height]`, and how many.
const GROVES: [([i32; 4], u32); 7] = [
    ([8, 52, 310, 60], 20),
    ([450, 52, 170, 60], 10),
    ([8, 290, 44, 170], 6),
    ([60, 462, 280, 16], 8),
    ([560, 456, 200, 22], 6),
    ([730, 60, 32, 150], 5),
    ([590, 296, 170, 24], 5),
];

pub struct Town;

impl Plugin for Town {
    const NAME: &str = "town";

    fn build(self, game: Game) -> Game {
        let (picture, terrain) = ground::town();
        game.asset("town", picture)
            .asset("town", terrain)
            .behaviour::<Upright>()
            .behaviour::<Sails>()
            .setup(|sim| {
                sim.set_terrain(WorldId::MAIN, Some("town"));
                let world = sim.world_mut(WorldId::MAIN);
                (world.name, world.music) = ("town".into(), Some("town music".into()));
                (world.camera.zoom, world.camera.lag) = (2.0, 0.12);
                sim.spawn(Object::sprite("town").anchor([0, 0]));
                build_houses(sim);
                plant(sim);
                add_sights(sim);
            })
    }
}

/// Keeps a moving object in front of what is farther up the screen.
#[derive(Clone, Serialize, Deserialize)]
pub struct Upright;

impl Behaviour for Upright {
    const NAME: &str = "upright";

    fn post_tick(&mut self, cx: &mut Context<'_>) {
        let z = cx.me().position.y as i32;
        if z != cx.me().z {
            cx.me_mut().z = z;
        }
    }
}

/// Stands an object at `position`, where it blocks with `footprint`.
pub fn standing(object: Object, position: impl repaint::Pair, footprint: Shape) -> Object {
    let object = object.at(position).body(Body::blocking(footprint).fixed());
    let z = object.position.y as i32;
    object.z(z)
}

fn build_houses(sim: &mut Simulation) {
    for (index, door) in DOORS.into_iter().enumerate() {
        let house = Object::sprite(format!("house {index}")).anchor([0.5, 0.97]);
        let house = sim.spawn(standing(
            house,
            door,
            Shape::rect([62, 40]).offset([0, -20]),
        ));
        if index % 2 == 0 {
            sim.spawn_child(
                house,
                Object::particles(Particles::smoke()).at([19, -66]).z(SKY),
            );
        }
    }
}

fn plant(sim: &mut Simulation) {
    // The town is the same whatever the game's seed.
    let mut random = Random::new(5);
    for ([left, top, width, height], count) in GROVES {
        for index in 0..count {
            // Evenly along its longer side, so that no two trees coincide.
            let (along, across) = (
                (index as f32 + random.range(0.2..0.8)) / count as f32,
                random.unit(),
            );
            let [x, y] = if width > height {
                [along, across]
            } else {
                [across, along]
            };
            let position = [
                left + (x * width as f32) as i32,
                top + (y * height as f32) as i32,
            ];
            let tree = Object::sprite(if random.chance(0.18) {
                "blossom"
            } else {
                "tree"
            });
            sim.spawn(standing(
                tree.anchor([0.5, 0.9]),
                position,
                Shape::Circle(4.0),
            ));
        }
    }
    for _ in 0..70 {
        let spot = Vec2::new(random.range(8.0..760.0), random.range(120.0..470.0)).round();
        let terrain = sim.terrain(WorldId::MAIN);
        let on_grass = Area::around(spot, [36, 28])
            .corners()
            .into_iter()
            .chain([spot])
            .all(|point| terrain.is_some_and(|terrain| *terrain.ground_at(point) == Ground::OPEN));
        if on_grass && spot.distance(PIT) > 80.0 {
            sim.spawn(Object::sprite("flowers").at(spot).z(FLAT));
        }
    }
}

fn add_sights(sim: &mut Simulation) {
    let fountain = standing(
        Object::sprite("fountain").named("fountain"),
        SQUARE,
        Shape::Circle(17.0),
    );
    let fountain = sim.spawn(fountain);
    let spray = Particles::stream(40.0)
        .colors([0xffffff, 0xbfe6ff].map(Color::hex))
        .size(1.0, 2.0);
    let spray = spray
        .aim(-90.0, 50.0)
        .speed(35.0..48.0)
        .life(0.6..0.75)
        .gravity([0, 150]);
    sim.spawn_child(fountain, Object::particles(spray).at([0, -11]).z(1));

    let camp = Object::sprite("logs").named("campfire");
    let camp = sim.spawn(standing(camp, [324, 400], Shape::Circle(6.0)));
    sim.spawn_child(camp, Object::particles(Particles::fire()).z(1));

    let embers = Particles::stream(14.0)
        .colors([Color::hex(0xffe066)])
        .turning(Color::RED);
    let embers = embers
        .area([70, 30])
        .aim(-90.0, 40.0)
        .speed(8.0..24.0)
        .life(0.8..1.6)
        .size(2.0, 1.0);
    sim.spawn(Object::particles(embers).at(PIT).z(SKY));

    let base = Shape::polygon([[-18, 0], [18, 0], [12, -20], [-12, -20]]);
    let mill = sim.spawn(standing(
        Object::sprite("mill").anchor([0.5, 1.0]).named("mill"),
        [680, 190],
        base,
    ));
    sim.spawn_child(
        mill,
        Object::circle(3.0, Color::hex(0x5c3e26))
            .at([0, -50])
            .z(1)
            .spin(30.0)
            .with(Sails),
    );
}

/// Draws itself, and turns with its object.
#[derive(Clone, Serialize, Deserialize)]
struct Sails;

impl Behaviour for Sails {
    const NAME: &str = "sails";

    fn draw(&self, sketch: &mut Sketch<'_>) {
        let parts = [
            (Area::new([9, 0], [25, 9]), 0xfaf4e4),
            (Area::new([0, -1], [35, 2]), 0x5c3e26),
        ];
        for way in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            for (area, color) in parts {
                let corners = area.corners().map(|corner| way.rotate(corner));
                sketch.add(Polygon::new(corners, Color::hex(color)));
            }
        }
    }
}
