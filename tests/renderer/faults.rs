//! The smallest scenes in which partial redraws are known to go wrong.
//!
//! Every step of a [`Screen`] is checked against a full render and against its sections alone.

use repaint::prelude::*;

use crate::screen::{Screen, area_of, points};

const HALF_WHITE: Color = Color::WHITE.with_alpha(128);

fn scene() -> (Scene, Id<Compound>) {
    let scene = Scene::new([200, 160], Color::BLACK);
    let root = scene.root();
    (scene, root)
}

fn is_blank(screen: &Screen) -> bool {
    points(screen.frame.viewport().area()).all(|point| screen.color_at(point) == Color::BLACK)
}

#[test]
fn a_removed_node_is_gone() {
    let (mut scene, root) = scene();
    let outer = scene.add(root, Compound::new().at([10, 10]));
    let inner = scene.add(outer, Compound::new().at([10, 10]));
    let node = scene.add(inner, Color::RED.size([8, 8]));
    let mut screen = Screen::new(scene);
    assert_eq!(
        screen.step(|scene| scene.remove(node).unwrap()).0,
        [Rect::new(20, 20, 8, 8)]
    );
    assert!(is_blank(&screen));
}

#[test]
fn order_is_damage() {
    let (mut scene, root) = scene();
    let red = scene.add(root, Color::RED.size([20, 20]));
    let blue = scene.add(root, Color::BLUE.at([10, 10]).size([20, 20]));
    let mut screen = Screen::new(scene);
    screen.step(|scene| scene.move_after(red, blue).unwrap());
    assert_eq!(screen.color_at([15, 15]), Color::RED);
    screen.step(|scene| scene.edit(blue).set_z(1));
    assert_eq!(screen.color_at([15, 15]), Color::BLUE);
}

#[test]
fn a_parents_change_reaches_a_child_that_overhangs_it() {
    let (mut scene, root) = scene();
    let parent = scene.add(root, Compound::new().at([50, 50]));
    scene.add(parent, Color::WHITE.at([-20, -20]).size([60, 60]));
    let mut screen = Screen::new(scene);
    screen.step(|scene| scene.edit(parent).move_by([30, 0]));
    assert_eq!(
        [screen.color_at([35, 35]), screen.color_at([65, 35])],
        [Color::BLACK, Color::WHITE]
    );
    screen.step(|scene| scene.edit(parent).set_size([10, 10]));
    assert_eq!(screen.color_at([65, 35]), Color::BLACK);
    screen.step(|scene| scene.edit(parent).set_opacity(0.5));
    assert_eq!(screen.color_at([85, 55]), Color::hex(0x808080));
}

#[test]
fn the_background_is_tracked() {
    let (mut scene, root) = scene();
    let cover = scene.add(root, Color::RED.size([100, 160]));
    let mut screen = Screen::new(scene);
    screen.step(|scene| scene.set_background(Color::BLUE));
    assert_eq!(
        [screen.color_at([0, 0]), screen.color_at([150, 0])],
        [Color::RED, Color::BLUE]
    );
    screen.step(|scene| scene.edit(cover).set_size([200, 160]));
    assert_eq!(
        screen.step(|scene| scene.set_background(Color::GREEN)).0,
        []
    );
}

#[test]
fn translucency_does_not_pile_up() {
    let mut screen = Screen::new(Scene::new([20, 20], HALF_WHITE));
    for _ in 0..2 {
        screen.step(|scene| scene.mark_dirty([0, 0, 10, 10]));
        assert_eq!(screen.color_at([5, 5]), HALF_WHITE);
    }
}

#[test]
fn the_old_rotated_area_is_remembered() {
    let (mut scene, root) = scene();
    let bar = scene.add(root, Color::RED.at([50, 75]).size([100, 10]));
    let mut screen = Screen::new(scene);
    screen.step(|scene| scene.edit(bar).set_rotation(45.0));
    assert_eq!(screen.color_at([125, 105]), Color::RED);
    screen.step(|scene| scene.edit(bar).set_rotation(0.0));
    assert_eq!(screen.color_at([125, 105]), Color::BLACK);
}

#[cfg(feature = "text")]
#[test]
fn ink_outside_the_box_is_neither_cut_nor_left() {
    let (mut scene, root) = scene();
    let letter = scene.add(root, Text::new("f").font_size(80.0).italic().at([20, 20]));
    let right = 20 + scene.size_of(letter).unwrap()[0] as i32;
    let mut screen = Screen::new(scene);
    assert!(
        points(Rect::new(right, 0, 40, 160)).any(|point| screen.color_at(point) == Color::WHITE)
    );
    screen.step(|scene| scene.remove(letter).unwrap());
    assert!(is_blank(&screen));

    let number = screen
        .scene()
        .add(root, Text::new("1000").align(Align::Center).size([200, 20]));
    screen.step(|_| {});
    screen.step(|scene| scene.edit(number).set_text("9"));
    assert!(points(Rect::new(0, 0, 93, 30)).all(|point| screen.color_at(point) == Color::BLACK));
    screen.step(|scene| scene.edit(number).set_text(""));
    assert!(is_blank(&screen));
}

#[test]
fn a_neighbour_does_not_erase_ink_beyond_a_nodes_size() {
    struct Shadowed;

    impl Component for Shadowed {
        fn paint(&self, canvas: &mut Canvas<'_>) {
            canvas.fill(self.ink(canvas.size()), HALF_WHITE);
        }

        fn ink(&self, size: [u32; 2]) -> Rect {
            Rect::from_size(size).inflated(10)
        }
    }

    let (mut scene, root) = scene();
    let dot = scene.add(root, Color::RED.at([42, 42]).size([4, 4]));
    scene.add(root, Shadowed.at([50, 50]).size([20, 20]));
    let mut screen = Screen::new(scene);
    screen.step(|scene| scene.edit(dot).set_visible(false));
    assert_eq!(screen.color_at([43, 43]), Color::hex(0x808080));
}

#[test]
fn rounded_damage_stays_on_the_screen() {
    let (mut scene, root) = scene();
    scene.edit(root).set_scale(1.25);
    let last = scene.add(root, Color::RED.at([159, 127]).size([1, 1]));
    let mut screen = Screen::new(scene);
    screen.step(|scene| scene.edit(last).set_color(Color::BLUE));
    assert_eq!(screen.color_at([199, 159]), Color::BLUE);
    assert!(
        !screen
            .step(|scene| scene.edit(last).mark_part_dirty([0, 0, 1, 1]))
            .0
            .is_empty()
    );
}

#[test]
fn the_same_value_is_no_damage() {
    let (mut scene, root) = scene();
    let node = scene.add(root, Color::RED.at([5, 5]).size([8, 8]));
    let mut screen = Screen::new(scene);
    let (sections, stats) = screen.step(|scene| {
        scene.set_background(Color::BLACK);
        scene.move_to(node, root).unwrap();
        scene.edit(root).set_scroll([0.2, 0.0]);
        let mut edit = scene.edit(node);
        edit.set_visible(true);
        edit.set_position([5.25, 5.0]);
        edit.set_size([8, 8]);
        edit.set_color(Color::RED);
        edit.set_opacity(1.0);
    });
    assert_eq!((sections, stats.painted), (vec![], 0));
}

#[test]
fn there_is_no_count_of_changes_that_repaints_everything() {
    let mut scene = Scene::new([1920, 1080], Color::BLACK);
    let dots: Vec<_> = (0..1000)
        .map(|index| {
            scene.add(
                scene.root(),
                Color::RED
                    .at([index % 40 * 47, index / 40 * 43])
                    .size([2, 2]),
            )
        })
        .collect();
    let mut screen = Screen::new(scene);
    for (count, color) in [(33, Color::BLUE), (1000, Color::GREEN)] {
        let (sections, stats) = screen.step(|scene| {
            dots[..count]
                .iter()
                .for_each(|&dot| scene.edit(dot).set_color(color))
        });
        assert_eq!(
            (sections.len(), area_of(&sections)),
            (count, 4 * count as u64)
        );
        assert!(
            stats.painted <= 5 * count as u64,
            "{} pixels were painted",
            stats.painted
        );
    }
}

#[cfg(feature = "text")]
#[test]
fn untouched_text_is_not_redone() {
    let (mut scene, root) = scene();
    for y in [0, 50] {
        scene.add(
            root,
            Text::new("Huge label ".repeat(200))
                .font_size(40.0)
                .at([0, y]),
        );
    }
    let node = scene.add(root, Color::RED.at([0, 140]).size([8, 8]));
    let mut screen = Screen::new(scene);
    let (_, stats) = screen.step(|scene| scene.edit(node).move_by([3, 0]));
    assert_eq!(
        (stats.runs_shaped, stats.glyphs_rasterised, stats.painted),
        (0, 0, 11 * 8)
    );
}

#[test]
fn a_hidden_change_reports_nothing() {
    let (mut scene, root) = scene();
    let behind = scene.add(root, Compound::new());
    let node = scene.add(behind, Color::RED.at([20, 20]).size([8, 8]));
    let page = scene.add(root, Compound::new().at([10, 10]).size([100, 100]));
    scene.add(page, Color::BLUE.size([100, 100]));
    let mut screen = Screen::new(scene);
    assert_eq!(screen.step(|scene| scene.edit(node).move_by([5, 5])).0, []);
    screen.step(|scene| scene.edit(page).set_opacity(0.9));
    assert_eq!(
        screen
            .step(|scene| scene.edit(node).set_color(Color::GREEN))
            .0,
        [Rect::new(25, 25, 8, 8)]
    );
}

#[test]
fn an_empty_node_repaints_what_it_overlaps() {
    let (mut scene, root) = scene();
    let empty = scene.add(root, Empty.at([4, 4]).size([10, 10]));
    let mut screen = Screen::new(scene);
    assert_eq!(
        screen.step(|scene| scene.edit(empty).mark_dirty()).0,
        [Rect::new(4, 4, 10, 10)]
    );
    assert_eq!(
        screen
            .step(|scene| scene.edit(empty).mark_part_dirty([1, 2, 3, 4]))
            .0,
        [Rect::new(5, 6, 3, 4)]
    );
    assert!(is_blank(&screen));
}

#[test]
fn part_of_a_picture_repaints_that_part_of_each_image() {
    let (mut scene, root) = scene();
    let mut picture = Picture::from_fn([40, 40], |_, _| Color::BLUE);
    scene.add(root, Image::new(&picture));
    scene.add(root, Image::new(&picture).flip([true, false]).at([100, 0]));
    scene.add(
        root,
        Image::new(&picture).region([20, 20, 20, 20]).at([0, 100]),
    );
    let address = picture.pixels().as_ptr();
    let mut screen = Screen::new(scene);
    let (sections, _) = screen.step(|scene| {
        scene.update_picture(&mut picture, [2, 3, 4, 5], |_, row| {
            row.fill(Color::RED.to_pixel())
        })
    });
    assert_eq!(sections, [Rect::new(2, 3, 4, 5), Rect::new(134, 3, 4, 5)]);
    assert_eq!(
        (screen.color_at([134, 3]), picture.pixels().as_ptr()),
        (Color::RED, address)
    );
}

#[test]
fn the_overlay_marks_changes_and_leaves_nothing_behind() {
    let (mut scene, root) = scene();
    let dots = [10, 100].map(|x| scene.add(root, Color::BLUE.at([x, 10]).size([8, 8])));
    let mut frame = Frame::new(scene);
    frame.render().unwrap();
    frame.renderer_mut().set_overlay(true);
    let marked = |frame: &mut Frame| {
        frame.render().unwrap();
        [14, 104].map(|x| frame.viewport().color_at([x, 14]) != Some(Color::BLUE))
    };
    for (dot, expected) in dots.into_iter().zip([[true, false], [false, true]]) {
        frame.scene_mut().edit(dot).mark_dirty();
        assert_eq!(marked(&mut frame), expected);
    }
    assert_eq!(frame.render(), Ok(false));
    frame.renderer_mut().set_overlay(false);
    assert_eq!(marked(&mut frame), [false, false]);
}
