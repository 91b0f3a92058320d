//! Levels that are Tiled maps.

use repaint::Frame;
use repaint::game::prelude::*;
use repaint::platformer::{FileError, Kind, Level, Sides, TILE, Tiles, Turn};

use crate::rig::{Play, game};

/// A map of 80 by 6 tiles of 8 pixels: a red floor with one green ledge, and a far blue tile.
fn load(objects: &str) -> Result<Level, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let sheet = Picture::from_fn([24, 8], |x, _| {
        [Color::RED, Color::GREEN, Color::BLUE][x as usize / 8]
    });
    sheet.save_png(folder.path().join("tiles.png")).unwrap();
    let layer = |tile: fn(u32, u32) -> u32| {
        let cells: Vec<_> = (0..480)
            .map(|index| tile(index % 80, index / 80).to_string())
            .collect();
        format!(
            r#"width="80" height="6"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    };
    let ground = layer(|x, y| {
        if y == 5 {
            1
        } else {
            2 * u32::from([x, y] == [2, 3])
        }
    });
    let far = layer(|x, y| 3 * u32::from([x, y] == [10, 0]));
    let text = format!(
        r##"<map version="1.10" orientation="orthogonal" width="80" height="6" tilewidth="8" tileheight="8" backgroundcolor="#102030">
        <properties><property name="title" value="Mapped"/></properties>
        <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="3" columns="3">
          <image source="tiles.png" width="24" height="8"/><tile id="1" type="ledge"/></tileset>
        <layer id="1" name="far" parallaxx="0.5" {far}
        <group id="2" name="near"><layer id="3" name="Solid" {ground}</group>
        <objectgroup id="4" name="things"><object id="1" type="start" x="20" y="36"><point/></object>{objects}</objectgroup></map>"##
    );
    let path = folder.path().join("map.TMX");
    std::fs::write(&path, text).unwrap();
    Level::load(path)
}

#[test]
fn a_maps_tiles_are_terrain_and_its_objects_elements() {
    let level = load(r#"
        <object id="2" name="it" type="moving_platform" x="80" y="8" width="16" height="8"><properties>
          <property name="to" type="object" value="3"/><property name="ids" value="a, b"/>
          <property name="speed" type="float" value="2"/><property name="grapple_sides" type="int" value="5"/></properties></object>
        <object id="3" x="120" y="8"><point/></object>
        <object id="4" type="spikes" gid="3" x="200" y="8" width="8" height="8" rotation="90"/>
        <object id="5" type="scripted" x="240" y="8" width="8" height="8"><properties>
          <property name="script" value="fan"/><property name="power" type="int" value="3"/></properties></object>
        <object id="6" type="Goal" x="80" y="32" width="8" height="8"/>"#).unwrap();
    let [lift, spikes, fan, _] = &level.elements[..] else {
        panic!("{:?}", level.elements)
    };
    let ids = vec!["a".into(), "b".into()];
    assert_eq!(
        lift.kind,
        Kind::MovingPlatform {
            to: Vec2::new(15.0, 1.0),
            speed: 2.0,
            wait: 0.5,
            offset: 0.0,
            ids,
            active: true
        }
    );
    assert_eq!(
        (lift.at, lift.size, lift.grapple_sides),
        (
            Vec2::new(10.0, 1.0),
            Vec2::new(2.0, 1.0),
            Sides::TOP | Sides::BOTTOM
        )
    );
    assert_eq!(
        (spikes.at, &spikes.kind),
        (
            Vec2::new(25.0, 1.0),
            &Kind::Spikes {
                rotation: Turn::LeftWall,
            }
        )
    );
    assert!(
        matches!(&fan.kind, Kind::Scripted { properties, .. } if properties["power"] == 3)
            && level.title == "Mapped"
    );

    let mut play = Play::new(level);
    assert_eq!(play.feet(), Vec2::new(2.5, 5.0) * TILE);
    play.hold(&["jump"], 60);
    assert_eq!(play.feet().y, 3.0 * TILE);
    play.until(&["right"], |play| play.sim.outcome() == Outcome::Won);
}

#[test]
fn a_map_is_drawn_at_the_kits_scale_with_its_parallax() {
    let game = game(load("").unwrap());
    let (mut play, (mut view, scene)) = (Play::of(&game), View::with_scene(&game));
    let mut frame = Frame::new(scene);
    for column in [2.0, 25.0] {
        play.put([column, 4.0]);
        play.wait(200);
        view.show(&play.sim, frame.scene_mut());
        frame.render().unwrap();
        let (picture, lens) = (
            frame.viewport().to_picture(),
            play.sim.lens(PlayerId::FIRST),
        );
        let color = |point: Vec2| {
            picture
                .color_at(lens.to_screen(point).as_ivec2().into())
                .unwrap()
        };
        let far = Vec2::new(10.0 * TILE + lens.field_of_view().centre().x / 2.0, 0.0);
        assert_eq!(
            [-2.0, 1.0, 14.0, 17.0].map(|x| color(far + Vec2::new(x, 8.0)) == Color::BLUE),
            [false, true, true, false]
        );
        assert_eq!(
            [4.9, 5.0].map(|row| color(Vec2::new(20.0, row) * TILE)),
            [Color::hex(0x102030), Color::RED]
        );
    }
}

#[test]
fn a_bad_object_is_named_with_the_file_and_the_cause() {
    for (object, expected) in [
        (
            r#"<object id="9" type="spike" x="8" y="8"/>"#,
            r#"map.TMX: object 9 (spike).type: unknown type "spike"; did you mean "spikes"?"#,
        ),
        (
            r#"<object id="9" type="button" x="8" y="8"><properties><property name="ids" value="x"/></properties></object>"#,
            r#"map.TMX: object 9 (button).ids[0]: nothing answers the id "x""#,
        ),
        (
            r#"<object id="9" type="start" x="8" y="8"/>"#,
            r#"map.TMX: a level needs exactly one object of the class "start""#,
        ),
        (
            r#"<object id="9" type="floor" x="8" y="8" width="8" height="8" rotation="30"/>"#,
            "object 9 (floor): an element can be turned only by quarters",
        ),
        (
            r#"<object id="9" type="moving_platform" x="8" y="8"><properties><property name="to" type="object" value="77"/></properties></object>"#,
            "object 9 (moving_platform).to: there is no object 77",
        ),
        ("<object", "map.TMX"),
    ] {
        let error = load(object).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn terrain_follows_groups_exceptions_and_turned_spikes() {
    // Spikes upright, flipped, and turned each way; a wall; and a wall that is only painted on.
    let cells = [1, 1 | 1 << 30, 1 | 3 << 29, 1 | 5 << 29, 2, 3u32].map(|gid| gid.to_string());
    let text = format!(
        r#"<map version="1.10" orientation="orthogonal" width="6" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="tiles.png"/><tile id="0" type="spikes"/>
          <tile id="2"><properties><property name="solid" type="bool" value="false"/></properties></tile></tileset>
        <group class="solid"><layer width="6" height="1"><data encoding="csv">{}</data></layer></group>
        <objectgroup><object type="start" x="44" y="4"/></objectgroup></map>"#,
        cells.join(",")
    );
    let map = repaint::tiled::Map::load_with("map.tmx", |path| {
        Ok(match path.ends_with("map.tmx") {
            true => text.clone().into_bytes(),
            false => Picture::from_fn([24, 8], |_, _| Color::RED).to_png(),
        })
    });
    let level = Level::from_map(&map.unwrap()).unwrap();
    assert_eq!(level.terrain, Tiles::from_rows(&["^v<># "]).unwrap());
}
