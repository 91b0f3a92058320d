//! The shape of the tree, what is refused, and what is where.

use fastrand::Rng;
use repaint::SceneError;
use repaint::limits::{MAX_COORDINATE, MAX_DEPTH};
use repaint::prelude::*;

use crate::catalog::{all_kinds, pick};
use crate::random::Playground;
use crate::screen::{Screen, picture_of};

#[test]
fn scenes_renderers_and_frames_can_move_between_threads() {
    let frame = Frame::new(Scene::new([4, 4], Color::RED));
    let render = |mut frame: Frame| frame.render().map(|_| frame.viewport().color_at([0, 0]));
    assert_eq!(
        std::thread::spawn(move || render(frame)).join().unwrap(),
        Ok(Some(Color::RED))
    );
}

#[test]
fn a_stale_handle_reaches_nothing() {
    let mut scene = Scene::new([10, 10], Color::BLACK);
    let parent = scene.add(scene.root(), Compound::new());
    let child = scene.add(parent, Color::RED.size([10, 10]));
    scene.remove(parent).unwrap();
    picture_of(&mut scene);
    let heirs = [(); 2].map(|()| scene.add(scene.root(), Color::BLUE.size([10, 10])));

    scene.edit(child).set_color(Color::GREEN);
    let orphan = scene.add(parent, Color::GREEN.size([10, 10]));
    assert!(
        heirs
            .iter()
            .all(|&heir| scene.get(heir) == Some(&Color::BLUE))
    );
    assert_eq!(
        (scene.len(), scene.contains(orphan), scene.get(child)),
        (2, false, None)
    );
    assert_eq!(scene.try_edit(child).err(), Some(SceneError::Stale));
    assert_eq!(scene.remove(child), Err(SceneError::Stale));
    assert!(!scene.contains(NodeId::from_bits(0)) && !scene.contains(NodeId::from_bits(1 << 32)));
}

#[test]
fn impossible_moves_are_refused() {
    let mut scene = Scene::new([10, 10], Color::BLACK);
    let outer = scene.add(scene.root(), Compound::new());
    let inner = scene.add(outer, Compound::new());
    let leaf = scene.add(inner, Color::RED);
    assert_eq!(scene.move_to(outer, inner), Err(SceneError::Cycle));
    assert_eq!(scene.move_to(outer, outer), Err(SceneError::Cycle));
    assert_eq!(scene.move_before(outer, leaf), Err(SceneError::Cycle));
    assert_eq!(scene.move_to(inner, leaf), Err(SceneError::NotACompound));
    assert_eq!(scene.remove(scene.root()), Err(SceneError::Root));
    assert_eq!(
        scene.descendants(outer).collect::<Vec<_>>(),
        [outer.into(), inner.into(), leaf.into()]
    );
}

#[test]
fn nesting_works_to_the_limit_and_is_refused_past_it() {
    let mut scene = Scene::new([300, 10], Color::BLACK);
    let mut chain = vec![scene.root()];
    for _ in 0..MAX_DEPTH {
        chain.push(scene.add(chain[chain.len() - 1], Compound::new().at([1, 0])));
    }
    let leaf = scene.add(chain[MAX_DEPTH], Color::RED.size([1, 1]));
    assert_eq!(
        scene.try_add(chain[MAX_DEPTH], Compound::new()),
        Err(SceneError::TooDeep)
    );
    let other = scene.add(scene.root(), Compound::new());
    assert_eq!(scene.move_to(chain[1], other), Err(SceneError::TooDeep));

    let mut screen = Screen::new(scene);
    assert_eq!(
        screen
            .step(|scene| scene.edit(leaf).set_color(Color::BLUE))
            .0,
        [Rect::new(MAX_DEPTH as i32, 0, 1, 1)]
    );
    screen.step(|scene| scene.remove(chain[MAX_DEPTH]).unwrap());
    assert_eq!(screen.scene().move_to(chain[1], other), Ok(()));
}

#[test]
fn inserting_again_and_again_at_one_place_keeps_the_order_and_damages_no_sibling() {
    let mut scene = Scene::new([40, 4], Color::BLACK);
    let root = scene.root();
    let mut order: Vec<NodeId> = (0..30)
        .map(|_| scene.add(root, Color::RED.size([4, 4])).into())
        .collect();
    let (mut screen, mut rng) = (Screen::new(scene), Rng::with_seed(1));
    for round in 0..600 {
        let place = pick(&mut rng, &[0, 15, 15, order.len() - 1]);
        let (sections, _) = screen.step(|scene| {
            let node = scene.add(
                root,
                Color::hex(round).with_alpha(200).at([36, 0]).size([4, 4]),
            );
            scene.move_before(node, order[place]).unwrap();
            order.insert(place, node.into());
        });
        assert_eq!(sections, [Rect::new(36, 0, 4, 4)]);
    }
    assert_eq!(screen.scene().children(root).collect::<Vec<_>>(), order);
    let mut front_to_back = Vec::new();
    screen.scene().hit_test_where([37, 1], |_, id| {
        front_to_back.push(id);
        false
    });
    order.retain(|id| front_to_back.contains(id));
    assert!(order.len() == 600 && front_to_back.into_iter().rev().eq(order));
}

#[test]
fn extreme_numbers_have_defined_results() {
    let numbers = [
        f32::NAN,
        f32::INFINITY,
        f32::NEG_INFINITY,
        f32::MAX,
        f32::MIN,
        1e-30,
        1e-4,
        3e7,
        -3e7,
        4000.0,
        0.0,
        -1.0,
        1.0,
        50.0,
    ];
    for seed in 0..40 {
        let playground = Playground::new(seed, [64, 48], all_kinds());
        let nodes: Vec<NodeId> = playground
            .scene
            .descendants(playground.scene.root())
            .collect();
        let (mut screen, mut rng) = (Screen::new(playground.scene), playground.rng);
        for _ in 0..30 {
            screen.step(|scene| {
                let pair = [(); 2].map(|()| pick(&mut rng, &numbers));
                let (id, setter) = (pick(&mut rng, &nodes), rng.u32(..6));
                let mut edit = scene.edit(id);
                match setter {
                    0 => edit.set_position(pair),
                    1 => edit.set_size(pair),
                    2 => edit.set_scale_xy(pair),
                    3 => edit.set_rotation(pair[0]),
                    4 => edit.set_opacity(pair[0]),
                    _ => edit.mark_part_dirty([i32::MIN, 0, i32::MAX, i32::MAX]),
                }
                scene.hit_test(pair);
                scene.bounds_of(id);
            });
        }
    }
    let mut scene = Scene::new([0, u32::MAX], Color::BLACK);
    let node = scene.add(scene.root(), Empty.at([f32::NAN, f32::INFINITY]));
    assert_eq!(
        scene.properties(node).unwrap().position(),
        Vec2::new(0.0, MAX_COORDINATE as f32)
    );
    assert_eq!(scene.size(), [1, 16_384]);
    assert!(scene.resize([16_384, 16_384]).is_err());
}

#[test]
fn far_coordinates_that_cancel_out_are_exact() {
    let mut scene = Scene::new([10, 10], Color::BLACK);
    let list = scene.add(
        scene.root(),
        Compound::new().scroll([0, 16_000_000]).size([10, 10]),
    );
    scene.add(list, Color::RED.at([0, 16_000_003]).size([1, 1]));
    assert_eq!(picture_of(&mut scene).color_at([0, 3]), Some(Color::RED));
}

#[test]
fn hit_testing_follows_order_clips_scrolling_and_rotation() {
    let mut scene = Scene::new([200, 200], Color::BLACK);
    let root = scene.root();
    let back = scene.add(root, Color::RED.size([100, 100]));
    let view = scene.add(
        root,
        Compound::new()
            .scroll([0, 30])
            .corner_radius(10)
            .at([20, 20])
            .size([40, 40]),
    );
    let row = scene.add(view, Empty.at([0, 30]).size([80, 20]));
    let bar = scene.add(
        root,
        Color::BLUE.at([100, 145]).size([100, 10]).rotation(90.0),
    );
    scene.add(root, Color::GREEN.size([200, 200]).visible(false));
    let hits = [
        [30, 30],
        [70, 30],
        [20, 20],
        [30, 50],
        [150, 110],
        [110, 150],
        [-1, 0],
    ]
    .map(|point| scene.hit_test(point));
    let back = Some(back.into());
    assert_eq!(
        hits,
        [
            Some(row.into()),
            back,
            back,
            back,
            Some(bar.into()),
            None,
            None
        ]
    );
    assert_eq!(
        scene.hit_test_where([30, 50], |_, _| true),
        Some(view.into())
    );
    assert_eq!(scene.to_local(bar, [150, 110]), Some(Vec2::new(10.0, 5.0)));
    assert_eq!(scene.bounds_of(row), Some(Rect::new(20, 20, 80, 20)));
}

#[test]
fn an_image_knows_where_it_has_colour() {
    let dot = Picture::from_fn([8, 8], |x, y| {
        if [x, y] == [5, 2] {
            Color::RED.with_alpha(1)
        } else {
            Color::TRANSPARENT
        }
    });
    let mut scene = Scene::new([20, 20], Color::BLACK);
    let image = scene.add(
        scene.root(),
        Image::new(&dot).region([4, 0, 4, 4]).at([9, 9]),
    );
    assert!(
        scene.has_color_within(image, [1, 2, 1, 1])
            && !scene.has_color_within(image, [2, -9, 99, 99])
    );
    let mut edit = scene.edit(image);
    edit.set_flip([true, false]);
    edit.set_fit(Fit::Fill);
    edit.set_size([8, 8]);
    assert!(
        scene.has_color_within(image, [5, 5, 1, 1]) && !scene.has_color_within(image, [0, 0, 4, 8])
    );
}

#[test]
fn a_design_fits_a_screen_of_another_shape() {
    let mut scene = Scene::new([40, 20], Color::BLACK);
    let panel = scene.add(scene.root(), Color::RED.at([-5, -5]).size([99, 99]));
    scene.fit([40, 20], [100, 100]).unwrap();
    let picture = picture_of(&mut scene);
    let colors =
        [[0, 24], [0, 25], [99, 74], [99, 75]].map(|point| picture.color_at(point).unwrap());
    assert_eq!(colors, [Color::BLACK, Color::RED, Color::RED, Color::BLACK]);
    assert_eq!(
        [[50, 20], [50, 30]].map(|point| scene.hit_test(point)),
        [None, Some(panel.into())]
    );
}
