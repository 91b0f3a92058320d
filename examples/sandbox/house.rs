//! A second world, inside the red house. The town stands still while it is shown.

use repaint::game::prelude::*;

use super::art::blocks;
use super::folk::person;
use super::ground::{self, DOORS};
use super::town::{FLAT, standing};

const ROOM: [u32; 2] = [192, 128];

/// How many typed characters fit on the slate.
const SLATE: usize = 10;

pub struct House;

impl Plugin for House {
    const NAME: &str = "house";

    fn build(self, game: Game) -> Game {
        let (picture, terrain) = ground::room(ROOM);
        let [wood, dark, linen, cloth] = [0x8c6038, 0x4a3328, 0xf4f0e4, 0x4a78b8].map(Color::hex);
        let stone = Color::hex(0xa8a49c);
        let bed = [
            ([0, 0, 24, 38], dark),
            ([2, 4, 20, 31], linen),
            ([2, 14, 20, 21], cloth),
            ([6, 6, 12, 6], Color::WHITE),
        ];
        let table = [
            ([2, 12, 3, 10], dark),
            ([27, 12, 3, 10], dark),
            ([0, 0, 32, 16], dark),
            ([1, 1, 30, 13], wood),
            ([7, 4, 7, 6], linen),
            ([19, 5, 4, 4], cloth),
        ];
        let hearth = [
            ([2, 3, 32, 27], stone),
            ([0, 0, 36, 4], dark),
            ([8, 10, 20, 18], Color::hex(0x1c1618)),
        ];
        let rug = [
            ([0, 0, 56, 34], Color::hex(0x9c3a44)),
            ([3, 3, 50, 28], Color::hex(0xe0b060)),
            ([5, 5, 46, 24], Color::hex(0xb84a50)),
        ];
        game.asset("room", picture)
            .asset("room", terrain)
            .asset("bed", blocks([24, 38], bed))
            .asset("table", blocks([32, 22], table))
            .asset("hearth", blocks([36, 30], hearth))
            .asset("rug", blocks([56, 34], rug))
            .setup(furnish)
            .on(|sim, _: &WorldEntered| sim.play("door"))
            .on(write_on_slate)
    }
}

fn furnish(sim: &mut Simulation) {
    let mut world = World::new("house", ROOM).background(Color::hex(0x1c1618));
    (world.camera.zoom, world.music) = (3.0, Some("home music".into()));
    let room = sim.add_world(world);
    sim.set_terrain(room, Some("room"));
    let pacing = Pattern::new()
        .step([0, 14], 1.5)
        .pause(2.0)
        .step([0, -14], 1.5)
        .pause(2.0);
    let objects = [
        Object::sprite("room").anchor([0, 0]),
        Object::sprite("rug").at([96, 76]).z(FLAT),
        standing(Object::sprite("bed"), [24, 48], Shape::Fit),
        standing(Object::sprite("table"), [156, 88], Shape::Fit),
        standing(Object::sprite("hearth"), [96, 23], Shape::Fit),
        Object::particles(Particles::fire()).at([96, 33]).z(24),
        Object::block([52, 16], Color::hex(0x26342e))
            .at([152, 17])
            .z(FLAT),
        Object::outline([54, 18], Color::hex(0xc8a068), 1.0)
            .at([152, 17])
            .z(FLAT),
        Object::text(Label::new("type here", 7.0, Color::WHITE))
            .named("slate")
            .at([152, 17])
            .z(2),
        person("folk 3", Vec2::new(52.0, 70.0))
            .named("Gran")
            .with(pacing),
    ];
    for object in objects {
        sim.spawn_in(room, object);
    }
    let [x, y] = DOORS[0];
    let door = |name: &str, to: Portal| {
        Object::new()
            .named(name)
            .body(Body::overlapping(Shape::rect([12, 4])))
            .with(to.only("hero"))
    };
    sim.spawn(door("way in", Portal::to(room, [96, 110])).at([x, y]));
    sim.spawn_in(
        room,
        door("way out", Portal::to(WorldId::MAIN, [x, y + 12])).at([96, 126]),
    );
}

fn write_on_slate(sim: &mut Simulation, event: &InputEvent) {
    let (InputChange::Typed(letter), Some(slate)) = (&event.change, sim.named("slate")) else {
        return;
    };
    if sim[slate].world() == sim.active_world()
        && !letter.is_control()
        && let Some(label) = sim[slate].label_mut()
    {
        let letters: Vec<char> = label.text.chars().chain([*letter]).collect();
        label.text = letters[letters.len().saturating_sub(SLATE)..]
            .iter()
            .copied()
            .collect();
    }
}
