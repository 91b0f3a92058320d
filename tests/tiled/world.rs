//! Maps in a game's world.

use fastrand::Rng;
use repaint::game::prelude::*;
use repaint::{Frame, Rect, Renderer, Scene, Tile};

use crate::drawing::animated;
use crate::folder::{Folder, TILESET, layer, showcase, texel};

const SOLID: &str = r#"<properties><property name="solid" type="bool" value="true"/></properties>"#;

fn game(folder: &Folder) -> Game {
    let game = Game::new("map", [12, 8]).map("map", folder.load());
    game.setup(|sim| sim.spawn_map(WorldId::MAIN, "map", |_, object| Some(object)))
}

fn picture(sim: &Simulation) -> Picture {
    let (mut view, mut scene) = View::with_scene(sim.game());
    view.show(sim, &mut scene);
    Renderer::new().render_picture(&mut scene).unwrap()
}

fn blocks(sim: &Simulation, point: [f32; 2]) -> bool {
    !sim.query().blocking().at(point).is_empty()
}

#[test]
fn a_world_shows_the_map_as_a_scene_does_with_parallax_and_animation() {
    let folder = animated(showcase())
        .replacing(r#"name="sky""#, r#"repeatx="1" parallaxx="0.5""#)
        .replacing("<map ", r#"<map parallaxoriginx="2" "#)
        .replacing(r#"gid="3""#, r#"gid="1""#);
    let (map, game) = (folder.load(), game(&folder));
    let mut sim = game.start(0).unwrap();
    sim.camera_mut().bounded = false;
    let (mut view, scene) = View::with_scene(&game);
    let mut frame = Frame::new(scene);
    for tick in 0..30 {
        let corner = Vec2::new((tick / 10 * 2) as f32, 0.0);
        sim.camera_mut().position = corner + Vec2::new(6.0, 4.0);
        sim.step(&Inputs::default()).unwrap();
        view.show(&sim, frame.scene_mut());
        frame.render().unwrap();

        let mut scene = Scene::new([12, 8], Color::BLACK);
        let root = scene.root();
        let plain = map.add_to(&mut scene, root);
        plain.scroll_to(&mut scene, corner, [12, 8]);
        plain.set_time(&mut scene, std::time::Duration::from_secs_f64(sim.now()));
        let expected = Renderer::new().render_picture(&mut scene).unwrap();
        assert!(
            frame.viewport().to_picture().pixels() == expected.pixels(),
            "tick {tick}"
        );
    }
}

#[test]
fn rectangles_cover_each_chosen_cell_once() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..50 {
        let cells: Vec<_> = (0..100)
            .map(|_| ["0", "1", "1", "1", "2"][rng.usize(..5)])
            .collect();
        let body = format!("{TILESET}{}", layer("", &cells.join(",")));
        let map = Folder::new("", &body)
            .replacing(r#"width="3" height="2""#, r#"width="5" height="20""#)
            .load();
        let tiles = map.layers[0].tiles().unwrap();
        let chosen = |tile: Tile| map.kind(tile).is_some_and(|kind| kind.id == 0);
        let rectangles = tiles.rectangles(chosen);
        for cell in (0..100).map(|index| [index % 5, index / 5]) {
            let over = rectangles.iter().filter(|rect| rect.contains_point(cell));
            assert_eq!(over.count(), usize::from(chosen(tiles.tile(cell))));
        }
    }
}

#[test]
fn a_solid_layer_becomes_few_walls_that_can_be_stood_on() {
    let body = format!(
        "{TILESET}<group>{SOLID}{}</group>",
        layer(r#"offsety="1""#, "0,2,3,0,4,5")
    );
    let mut sim = game(&Folder::new("", &body)).start(0).unwrap();
    let [wall] = sim.tagged("solid")[..] else {
        panic!("one wall")
    };
    assert_eq!(sim.bounds(wall), Some(Rect::new(4, 1, 8, 8).into()));

    sim.world_mut(WorldId::MAIN).bounds = None;
    let stone = sim.spawn(
        Object::block([2, 2], Color::RED)
            .at([8, -20])
            .solid()
            .velocity([0, 90]),
    );
    (0..60).for_each(|_| sim.step(&Inputs::default()).unwrap());
    assert!(sim[stone].position.y.abs() < 0.1, "{}", sim[stone].position);
}

#[test]
fn collision_shapes_flip_with_their_tiles_and_may_be_concave() {
    // An L along the left and the bottom, and a tile that is whole.
    let shapes = r#"<tile id="0"><objectgroup><object x="0" y="0"><polygon points="0,0 1,0 1,3 4,3 4,4 0,4"/></object></objectgroup></tile>
        <tile id="1"><objectgroup><object x="0" y="0" width="4" height="4"/></objectgroup></tile></tileset>"#;
    let cells = layer("", &format!("1,{},3,2,2,2", 1u32 << 31 | 1));
    let folder = Folder::new("", &format!("{TILESET}{cells}")).replacing("</tileset>", shapes);
    let sim = game(&folder).start(0).unwrap();
    assert_eq!(sim.tagged("solid").len(), 3);
    let row = [0.5, 1.8, 4.5, 6.2, 7.5, 10.0].map(|x| blocks(&sim, [x, 2.4]));
    assert_eq!(row, [true, false, false, false, true, false]);
    assert!(blocks(&sim, [3.5, 3.5]) && blocks(&sim, [10.0, 6.0]));
}

#[test]
fn objects_with_a_class_are_handed_over_and_leave_the_scenery() {
    let body = format!(
        r#"{TILESET}<objectgroup><object name="gold" type="coin" gid="2" x="0" y="4" width="8" height="4"/>
        <object gid="3" x="8" y="4"/><object type="start" x="3" y="7"><point/></object>
        <object x="0" y="5" width="8" height="2">{SOLID}<ellipse/></object></objectgroup>"#
    );
    let mut sim = game(&Folder::new("", &body)).start(0).unwrap();
    let coin = sim.named("gold").unwrap();
    assert_eq!(sim.tagged("coin"), [coin]);
    assert_eq!(sim.bounds(coin), Some(Rect::new(0, 0, 8, 4).into()));
    assert_eq!(sim[sim.tagged("start")[0]].position, Vec2::new(3.0, 7.0));
    assert_eq!(
        [[4.0, 6.0], [0.2, 5.1], [1.0, 1.0]].map(|point| blocks(&sim, point)),
        [true, false, false]
    );

    let colors =
        |sim: &Simulation| [[7, 0], [8, 0]].map(|point| picture(sim).color_at(point).unwrap());
    assert_eq!(colors(&sim), [texel(7, 0), texel(8, 0)]);
    sim.destroy(coin);
    sim.step(&Inputs::default()).unwrap();
    assert_eq!(colors(&sim), [Color::BLACK, texel(8, 0)]);
}

#[test]
fn a_map_that_was_not_stored_is_named() {
    let game = Game::new("", [8, 8]).setup(|sim| sim.spawn_map(WorldId::MAIN, "cave", |_, _| None));
    assert!(game.start(0).unwrap_err().to_string().contains("cave"));
}

#[test]
fn a_tile_object_has_its_tiles_collision_shapes() {
    let shape = r#"<tile id="0"><objectgroup><object x="0" y="0" width="1" height="4"/></objectgroup></tile></tileset>"#;
    let body = format!(
        r#"{TILESET}<objectgroup><object gid="{0}" x="0" y="4" width="8" height="4"/>
        <object type="tree" gid="{0}" x="0" y="8" width="8" height="4">{SOLID}</object></objectgroup>"#,
        1u32 << 31 | 1
    );
    let sim = game(&Folder::new("", &body).replacing("</tileset>", shape))
        .start(0)
        .unwrap();
    for y in [2.0, 6.0] {
        assert_eq!(
            [1.0, 5.5, 6.5].map(|x| blocks(&sim, [x, y])),
            [false, false, true],
            "{y}"
        );
    }
}

#[test]
fn a_map_that_is_larger_than_a_world_is_refused() {
    let folder = Folder::new("", "").replacing(r#"width="3""#, r#"width="70000""#);
    let message = game(&folder).start(0).unwrap_err().to_string();
    assert!(message.contains("reaches more than 262144"), "{message}");
}
