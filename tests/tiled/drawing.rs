//! How maps look in a scene, and what that costs.

use std::time::Duration;

use fastrand::Rng;
use repaint::prelude::*;

use crate::folder::{Folder, TILESET, draw, layer, showcase, texel};

#[test]
fn all_eight_flips_show_the_right_pixels_in_maps_and_tile_maps() {
    for flags in 0..8u32 {
        let [horizontal, vertical, diagonal] = [4, 2, 1].map(|bit| flags & bit != 0);
        let expected = Picture::from_fn([4, 4], |x, y| {
            let (x, y) = (
                if horizontal { 3 - x } else { x },
                if vertical { 3 - y } else { y },
            );
            if diagonal {
                texel(8 + y, 4 + x)
            } else {
                texel(8 + x, 4 + y)
            }
        });
        let cells = layer("", &format!("{},0,0,0,0,0", flags << 29 | 7));
        let map = Folder::new("", &format!("{TILESET}{cells}")).load();
        assert_eq!(
            draw(&map, Rect::new(0, 0, 4, 4)).pixels(),
            expected.pixels()
        );

        let tile = Tile::new(6)
            .transpose(diagonal)
            .flip([horizontal, vertical]);
        let tiles = TileMap::new(&Picture::from_fn([16, 8], texel), [4, 4], [1, 1]);
        let mut scene = Scene::new([4, 4], Color::BLACK);
        scene.add(scene.root(), tiles.tiles(|_, _| tile));
        let drawn = Renderer::new().render_picture(&mut scene).unwrap();
        assert_eq!(drawn.pixels(), expected.pixels());
    }
}

#[test]
fn a_tile_map_shows_what_is_written_to_its_sheet() {
    let mut sheet = Picture::from_fn([4, 4], texel);
    let mut scene = Scene::new([4, 4], Color::BLUE);
    let tiles = TileMap::new(&sheet, [4, 4], [1, 1]);
    scene.add(
        scene.root(),
        tiles.tiles(|_, _| Tile::new(0).transpose(true)),
    );
    let mut frame = Frame::new(scene);
    frame.render().unwrap();
    frame
        .scene_mut()
        .update_picture(&mut sheet, [3, 1, 1, 1], |_, row| row.fill(0));
    frame.render().unwrap();
    assert_eq!(frame.viewport().color_at([1, 3]), Some(Color::BLUE));
}

#[test]
fn a_large_tile_stands_on_its_cell_and_overlaps_in_the_render_order() {
    let tileset = r#"<tileset firstgid="1" tilewidth="6" tileheight="7" margin="1" spacing="2"><image source="large.png"/></tileset>"#;
    let body = format!("{tileset}{}", layer("", "0,0,0,5,1,0"));
    let color = |order: &str, point| {
        let map = Folder::new(&format!(r#"renderorder="{order}""#), &body).load();
        draw(&map, map.bounds()).color_at(point).unwrap()
    };
    assert_eq!(color("right-down", [0, 0]), Color::TRANSPARENT);
    assert_eq!(color("right-down", [0, 1]), texel(9, 10));
    assert_eq!(color("right-down", [4, 1]), texel(1, 1));
    assert_eq!(color("left-down", [4, 1]), texel(13, 10));
}

#[test]
fn a_tile_can_be_drawn_at_the_size_of_the_grid() {
    let tileset = r#"<tileset firstgid="1" tilewidth="8" tileheight="4" tilerendersize="grid" fillmode="preserve-aspect-fit"><image source="sheet.png"/></tileset>"#;
    let map = Folder::new("", &format!("{tileset}{}", layer("", "1,0,0,0,0,0"))).load();
    let drawn = draw(&map, map.bounds());
    let covered = drawn.pixels().iter().filter(|&&pixel| pixel != 0).count();
    assert_eq!(covered, 8);
    assert_eq!(drawn.color_at([3, 2]), Some(texel(7, 3)));
}

#[test]
fn parallax_is_measured_from_its_origin_and_pictures_repeat() {
    let body =
        r#"<imagelayer parallaxx="0.5" repeatx="1"><image source="sheet.png"/></imagelayer>"#;
    let map = Folder::new(r#"parallaxoriginx="6""#, body).load();
    let mut scene = Scene::new([12, 8], Color::BLACK);
    let root = scene.root();
    let view = map.add_to(&mut scene, root);
    for (corner, column) in [(0, 0), (6, 3), (-2, 15), (3202, 1)] {
        view.scroll_to(&mut scene, [corner, 2], [12, 8]);
        let drawn = Renderer::new().render_picture(&mut scene).unwrap();
        assert_eq!(drawn.color_at([0, 0]), Some(texel(column, 2)), "{corner}");
        assert_eq!(drawn.color_at([0, 6]), Some(Color::BLACK));
    }
}

#[test]
fn text_is_drawn_and_shapes_are_not() {
    let body = r##"<objectgroup><object x="0" y="0" width="30" height="30"/>
        <object x="40" y="0" width="40" height="30"><text color="#ff0000">Hi</text></object></objectgroup>"##;
    let drawn = draw(&Folder::new("", body).load(), Rect::new(0, 0, 80, 30));
    assert!(!drawn.has_color_within([0, 0, 38, 30]));
    assert!(drawn.pixels().contains(&Color::RED.to_pixel()));
}

/// Tile 0 shows for 100 ms, and then tile 5 for 50.
pub fn animated(folder: Folder) -> Folder {
    let frames = r#"<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="5" duration="50"/></animation></tile>"#;
    folder.replacing(
        r#"height="8"/></tileset>"#,
        &format!(r#"height="8"/>{frames}</tileset>"#),
    )
}

#[test]
fn an_animation_repaints_only_its_tiles_and_only_when_they_change() {
    let map = animated(Folder::new(
        "",
        &format!("{TILESET}{}", layer("", "2,2,2,2,1,2")),
    ))
    .load();
    let mut scene = Scene::new([12, 8], Color::BLACK);
    let root = scene.root();
    let view = map.add_to(&mut scene, root);
    let mut frame = Frame::new(scene);
    let first = texel(0, 0);
    for (millis, painted, color) in [
        (0, 96, first),
        (99, 0, first),
        (100, 16, texel(4, 4)),
        (150, 16, first),
    ] {
        view.set_time(frame.scene_mut(), Duration::from_millis(millis));
        frame.render().unwrap();
        assert_eq!(frame.stats().painted, painted, "{millis}");
        assert_eq!(frame.viewport().color_at([4, 4]), Some(color));
    }
}

#[test]
fn a_scrolled_and_animated_map_equals_a_fresh_one() {
    let folder = animated(showcase()).replacing(
        r#"name="sky""#,
        r#"repeatx="1" repeaty="1" parallaxx="0.4""#,
    );
    let map = folder.load();
    let new_scene = || {
        let mut scene = Scene::new([50, 40], Color::BLACK);
        let root = scene.root();
        let view = map.add_to(&mut scene, root);
        (scene, view)
    };
    let (scene, view) = new_scene();
    let (mut frame, mut rng) = (Frame::new(scene), Rng::with_seed(1));
    let (mut corner, mut zoom) = ([0, 0], 1.0);
    for step in 0..400 {
        match rng.u8(..6) {
            0 => zoom = [1.0, 1.0, 3.0, 1.7][rng.usize(..4)],
            1..4 => corner = [rng.i32(-20..10), rng.i32(-20..10)],
            _ => {}
        }
        let (mut fresh, fresh_view) = new_scene();
        for (scene, view) in [(frame.scene_mut(), &view), (&mut fresh, &fresh_view)] {
            scene.edit(view.root()).set_scale(zoom);
            view.scroll_to(scene, corner, [50, 40]);
            view.set_time(scene, Duration::from_millis(step * 40));
        }
        frame.render().unwrap();
        let expected = Renderer::new().render_picture(&mut fresh).unwrap();
        assert!(
            frame.viewport().to_picture().pixels() == expected.pixels(),
            "step {step}"
        );
    }
}

#[test]
fn an_animation_stops_at_a_frame_of_no_length() {
    let folder = Folder::new("", &format!("{TILESET}{}", layer("", "1,0,0,0,0,0")));
    let map = animated(folder)
        .replacing(r#"duration="50""#, r#"duration="0""#)
        .load();
    let mut scene = Scene::new([4, 4], Color::BLACK);
    let root = scene.root();
    let view = map.add_to(&mut scene, root);
    for (millis, color) in [(50, texel(0, 0)), (101, texel(4, 4)), (9050, texel(4, 4))] {
        view.set_time(&mut scene, Duration::from_millis(millis));
        let drawn = Renderer::new().render_picture(&mut scene).unwrap();
        assert_eq!(drawn.color_at([0, 0]), Some(color), "{millis}");
    }
}

#[test]
fn a_large_animated_map_repaints_only_what_changes_and_equals_a_fresh_one() {
    // One animated cell in each block, and animated objects among still ones.
    let is_animated = |index: usize| index % 8 == 3 && index / 200 % 8 == 3;
    let cells: Vec<_> = (0..40_000)
        .map(|index| if is_animated(index) { "1" } else { "2" })
        .collect();
    let objects: String = (0..40)
        .map(|n| {
            format!(
                r#"<object gid="{}" x="{}" y="{}"/>"#,
                1 + n % 3,
                380 + n * 2,
                380 + n
            )
        })
        .collect();
    let body = format!(
        "{TILESET}{}<objectgroup>{objects}</objectgroup>",
        layer("", &cells.join(","))
    );
    let folder =
        Folder::new("", &body).replacing(r#"width="3" height="2""#, r#"width="200" height="200""#);
    let map = animated(folder).load();
    let new_scene = || {
        let mut scene = Scene::new([64, 64], Color::BLACK);
        let root = scene.root();
        let view = map.add_to(&mut scene, root);
        (scene, view)
    };
    let (scene, view) = new_scene();
    let (mut frame, mut rng) = (Frame::new(scene), Rng::with_seed(2));
    frame.render().unwrap();
    view.set_time(frame.scene_mut(), Duration::from_millis(100));
    frame.render().unwrap();
    assert_eq!(frame.stats().painted, 4 * 16);

    let (mut fresh, fresh_view) = new_scene();
    for step in 0..60 {
        let (corner, time) = (
            [rng.i32(340..400), rng.i32(340..400)],
            Duration::from_millis(step * 70),
        );
        for (scene, view) in [(frame.scene_mut(), &view), (&mut fresh, &fresh_view)] {
            if step % 2 == 0 {
                view.set_time(scene, time);
            }
            view.scroll_to(scene, corner, [64, 64]);
            view.set_time(scene, time);
        }
        frame.render().unwrap();
        let expected = Renderer::new().render_picture(&mut fresh).unwrap();
        assert!(
            frame.viewport().to_picture().pixels() == expected.pixels(),
            "step {step}"
        );
    }
}
