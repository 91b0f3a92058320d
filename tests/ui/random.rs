//! Seeded edits, after each of which the result must equal one made from nothing.

use std::collections::HashMap;

use fastrand::Rng;
use repaint::prelude::*;
use repaint::shape::{RoundedRect, Shadow};
use repaint::ui::{
    Alignment, Anchor, Easing, Item, Justify, Layout, Length, Marquee, Scroll, Track, Tween,
};
use repaint::{Action, Animation};

use crate::kiosk::{Kiosk, PRESS, RELEASE, ms, pointer};

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

fn alignment(rng: &mut Rng) -> Alignment {
    pick(
        rng,
        &[
            Alignment::Stretch,
            Alignment::Stretch,
            Alignment::Start,
            Alignment::Center,
            Alignment::End,
        ],
    )
}

fn length(rng: &mut Rng, rarity: u32) -> Length {
    match rng.u32(..rarity) {
        0 => Length::Pixels(rng.f32() * 150.0),
        1 => Length::Percent(rng.f32() * 100.0),
        _ => Length::Auto,
    }
}

fn layout(rng: &mut Rng) -> Layout {
    let tracks = [
        Track::Auto,
        Track::Pixels(40.0),
        Track::Share(1.0),
        Track::Percent(30.0),
    ];
    let grid = Layout::grid((0..rng.u32(..4)).map(|_| pick(rng, &tracks)));
    let layout = pick(
        rng,
        &[
            Layout::row(),
            Layout::row().wrap(),
            Layout::column(),
            Layout::column(),
            grid,
        ],
    );
    let justify = pick(
        rng,
        &[Justify::Start, Justify::Center, Justify::SpaceBetween],
    );
    layout
        .padding(rng.i32(0..6))
        .gap(rng.u32(..5))
        .align(alignment(rng))
        .justify(justify)
}

fn item(rng: &mut Rng) -> Item {
    let mut item = Item::new()
        .margin(rng.i32(0..3))
        .grow(pick(rng, &[0.0, 0.0, 1.0, 2.5]));
    item.size = [0; 2].map(|_| length(rng, 6));
    item.min_size = [0; 2].map(|_| length(rng, 20));
    item.max_size = [0; 2].map(|_| length(rng, 20));
    item.align = rng.bool().then(|| alignment(rng));
    item.span = [rng.u16(..3), 1];
    item.offset = Vec2::splat(pick(rng, &[0.0, 0.0, 3.0]));
    item.anchor = (rng.u32(..5) == 0).then(|| {
        pick(
            rng,
            &[
                Anchor::Fill,
                Anchor::Free,
                Anchor::Center,
                Anchor::BottomRight,
            ],
        )
    });
    item
}

fn words(rng: &mut Rng) -> String {
    let words: Vec<_> = (0..rng.u32(..6))
        .map(|_| pick(rng, &["to", "Harbour", "12:05", "via\nthe", "cancelled"]))
        .collect();
    words.join(" ")
}

fn picture(rng: &mut Rng) -> Picture {
    Picture::from_fn([rng.u32(1..40), rng.u32(1..40)], |x, y| {
        Color::rgb(6 * x as u8, 6 * y as u8, 90)
    })
}

/// A scene, and what the program asked for that cannot be read back from it.
struct Edited {
    k: Kiosk,
    nodes: Vec<NodeId>,
    sizes: HashMap<NodeId, [u32; 2]>,
    lists: HashMap<NodeId, Scroll>,
    /// Whether the root is a long row or column, whose children seldom grow.
    is_long: bool,
}

impl Edited {
    fn new(rng: &mut Rng) -> Self {
        let mut k = Kiosk::new();
        k.ui.set_layout(&mut k.scene, k.root, layout(rng));
        let mut edited = Self {
            nodes: vec![k.root.into()],
            k,
            sizes: HashMap::new(),
            lists: HashMap::new(),
            is_long: false,
        };
        (0..25).for_each(|_| edited.add(rng));
        edited
    }

    fn long(rng: &mut Rng) -> Self {
        let mut edited = Self::new(rng);
        edited.is_long = true;
        let (layout, scroll) = match rng.bool() {
            true => (Layout::row(), Scroll::horizontal()),
            false => (Layout::column(), Scroll::vertical()),
        };
        let layout = layout.padding(3).gap(2).align(alignment(rng));
        let Kiosk {
            scene, ui, root, ..
        } = &mut edited.k;
        ui.set_layout(scene, *root, layout);
        ui.set_scroll(scene, *root, scroll);
        edited.lists.insert((*root).into(), scroll);
        for &node in &edited.nodes[1..] {
            ui.set_item(scene, node, None);
        }
        (0..30).for_each(|_| edited.add(rng));
        edited
    }

    fn item(&self, rng: &mut Rng) -> Option<Item> {
        let item = rng.bool().then(|| item(rng))?;
        let may_grow = !self.is_long || rng.u32(..40) == 0;
        Some(if may_grow { item } else { item.grow(0.0) })
    }

    fn compound(&self, rng: &mut Rng) -> Id<Compound> {
        let compounds: Vec<_> = self
            .nodes
            .iter()
            .filter_map(|&node| self.k.scene.typed(node))
            .collect();
        pick(rng, &compounds)
    }

    fn add(&mut self, rng: &mut Rng) {
        let parent = match self.is_long && rng.u32(..4) > 0 {
            true => self.k.root,
            false => self.compound(rng),
        };
        let item = self.item(rng);
        let Kiosk { scene, ui, .. } = &mut self.k;
        let node = match rng.u32(..8) {
            0..3 => ui
                .add_layout(scene, parent, layout(rng), Item::new())
                .into(),
            3..6 => scene.add(parent, Text::new(words(rng))).into(),
            6 => scene
                .add(parent, Image::new(&picture(rng)).fit(Fit::Fill))
                .into(),
            _ => scene
                .add(parent, Color::rgba(rng.u8(..), 90, 200, 150))
                .into(),
        };
        ui.set_item(scene, node, item);
        self.nodes.push(node);
    }

    fn edit(&mut self, rng: &mut Rng) {
        let (node, compound) = (pick(rng, &self.nodes), self.compound(rng));
        let item = self.item(rng);
        let Kiosk {
            scene, ui, root, ..
        } = &mut self.k;
        match rng.u32(..16) {
            0 | 1 => self.add(rng),
            2 => ui.set_layout(scene, compound, (rng.u32(..4) > 0).then(|| layout(rng))),
            3 => scene
                .resize([rng.u32(200..500), rng.u32(200..400)])
                .unwrap(),
            4 => {
                let scroll = pick(
                    rng,
                    &[None, Some(Scroll::vertical()), Some(Scroll::horizontal())],
                );
                ui.set_scroll(scene, compound, scroll);
                self.lists.remove(&compound.into());
                self.lists
                    .extend(scroll.map(|scroll| (compound.into(), scroll)));
            }
            _ if node == (*root).into() => {}
            5 if scene.descendants(node).count() < 6 => scene.remove(node).unwrap(),
            // Some of these are refused, as cycles.
            6 => drop(scene.move_to(node, compound)),
            7 => drop(scene.move_before(node, pick(rng, &self.nodes))),
            8 => scene.edit(node).set_visible(rng.u32(..3) > 0),
            9 => ui.set_item(scene, node, item),
            10 => {
                let size = [0; 2].map(|_| pick(rng, &[0, 30, 90]));
                if scene.properties(node).unwrap().size() != Some(size) {
                    scene.edit(node).set_size(size);
                    self.sizes.insert(node, size);
                    // A second set could go back to the size that layout gave, which is no change.
                    ui.settle(scene);
                }
            }
            _ => match (scene.typed::<Text>(node), scene.typed::<Image>(node)) {
                (Some(text), _) => scene.edit(text).set_text(words(rng)),
                (_, Some(image)) => scene.edit(image).set_picture(&picture(rng)),
                _ => {}
            },
        }
        self.nodes.retain(|&node| self.k.scene.contains(node));
    }

    /// Builds what shows of `parent` again in `fresh`, and lists each node with its copy.
    fn copy(
        &self,
        parent: Id<Compound>,
        fresh: &mut Kiosk,
        into: Id<Compound>,
        pairs: &mut Vec<[NodeId; 2]>,
    ) {
        let Kiosk { scene, ui, .. } = &self.k;
        fresh
            .ui
            .set_layout(&mut fresh.scene, into, ui.layout(parent).cloned());
        fresh.ui.set_scroll(
            &mut fresh.scene,
            into,
            self.lists.get(&parent.into()).copied(),
        );
        for node in scene
            .children(parent)
            .filter(|&node| self.k.properties(node).is_visible())
        {
            let copy: NodeId = match (
                scene.typed::<Text>(node),
                scene.typed::<Image>(node),
                scene.typed::<Color>(node),
            ) {
                (Some(id), ..) => fresh.scene.add(into, scene.get(id).unwrap().clone()).into(),
                (_, Some(id), _) => fresh.scene.add(into, scene.get(id).unwrap().clone()).into(),
                (.., Some(id)) => fresh.scene.add(into, *scene.get(id).unwrap()).into(),
                _ => fresh.scene.add(into, Compound::new()).into(),
            };
            if let Some(&size) = self.sizes.get(&node) {
                fresh.scene.edit(copy).set_size(size);
            }
            let anchor = ui.item(node).and_then(|item| item.anchor);
            if anchor.map_or(ui.layout(parent).is_none(), |anchor| anchor == Anchor::Free) {
                fresh
                    .scene
                    .edit(copy)
                    .set_position(self.k.properties(node).position());
            }
            fresh
                .ui
                .set_item(&mut fresh.scene, copy, ui.item(node).copied());
            pairs.push([node, copy]);
            if let Some((from, to)) = scene.typed(node).zip(fresh.scene.typed(copy)) {
                self.copy(from, fresh, to, pairs);
            }
        }
    }
}

#[test]
fn incremental_layout_equals_layout_from_scratch() {
    let mut compared = 0;
    for seed in 0..140 {
        let rng = &mut Rng::with_seed(seed);
        let mut edited = match seed {
            ..100 => Edited::new(rng),
            _ => Edited::long(rng),
        };
        for step in 0..60 {
            (0..rng.u32(1..4)).for_each(|_| edited.edit(rng));
            edited.k.settle();
            let (mut fresh, mut pairs) = (Kiosk::new(), Vec::new());
            fresh.scene.resize(edited.k.scene.size()).unwrap();
            let root = fresh.root;
            edited.copy(edited.k.root, &mut fresh, root, &mut pairs);
            fresh.settle();
            pairs.push([edited.k.root.into(), root.into()]);
            let state = |k: &mut Kiosk, node: NodeId| {
                let clips = k
                    .scene
                    .typed::<Compound>(node)
                    .map(|id| k.scene.get(id).unwrap().clips());
                (
                    k.properties(node).position(),
                    k.scene.size_of(node),
                    clips,
                    k.ui.scroll_range(&mut k.scene, node),
                )
            };
            for &[node, copy] in &pairs {
                assert_eq!(
                    state(&mut edited.k, node),
                    state(&mut fresh, copy),
                    "seed {seed}, step {step}, {node:?}"
                );
            }
            compared += pairs.len();
        }
    }
    assert!(compared > 50_000, "{compared}");
}

fn set_moving(edited: &mut Edited, rng: &mut Rng) {
    let (node, compound) = (pick(rng, &edited.nodes), edited.compound(rng));
    let Kiosk { scene, ui, .. } = &mut edited.k;
    let pair = [rng.i32(0..90), rng.i32(0..90)];
    let tweens = [
        Tween::position(pair),
        Tween::size(pair),
        Tween::scroll(pair),
        Tween::color(Color::rgba(rng.u8(..), rng.u8(..), 40, rng.u8(100..))),
        Tween::opacity(0.3 + rng.f32()),
        Tween::rotation(rng.f32() * 40.0),
        Tween::scale(0.7 + rng.f32()),
    ];
    let tween = pick(rng, &tweens)
        .millis(rng.u64(50..400))
        .easing(pick(rng, &[Easing::Out, Easing::Elastic]));
    ui.tween(
        scene,
        node,
        if rng.bool() {
            tween.back_and_forth()
        } else {
            tween
        },
    );
    if let Some(image) = scene.typed(node) {
        let sheet = Picture::from_fn([60, 20], |x, y| Color::rgb(4 * x as u8, 12 * y as u8, 0));
        ui.set_animation(
            scene,
            image,
            Animation::from_sheet(&sheet, [20, 20], 0..3, ms(40)).unwrap(),
        );
    }
    match rng.u32(..8) {
        0 => ui.set_marquee(scene, compound, Marquee::new().pause(ms(0)).speed(200.0)),
        1 => drop(ui.add_button(scene, compound, "Go", Item::new())),
        2 => {
            let card = RoundedRect::new(Color::hex(0x334455))
                .radius(6.0)
                .shadow(Shadow::new(Color::WHITE, 6.0));
            ui.add(scene, compound, card.z(-1), Item::fill());
        }
        _ => {}
    }
}

#[test]
fn frames_under_animation_equal_fresh_renders() {
    let mut changed = 0;
    for seed in 0..12 {
        let rng = &mut Rng::with_seed(seed);
        let mut edited = Edited::new(rng);
        let mut frame = Frame::new(Scene::new([1, 1], Color::BLACK));
        let mut shown = Vec::new();
        for step in 0..60 {
            if step % 3 == 0 {
                edited.edit(rng);
                set_moving(&mut edited, rng);
            }
            let action = pick(rng, &[PRESS, Action::Move, Action::Move, RELEASE]);
            edited.k.now += ms(rng.u64(5..40));
            edited.k.send(&[pointer(
                rng.u32(..3),
                action,
                [rng.i32(0..300), rng.i32(0..200)],
            )]);

            std::mem::swap(frame.scene_mut(), &mut edited.k.scene);
            changed += usize::from(frame.render().unwrap());
            let (sections, now) = (frame.pull_updated_sections(), frame.viewport().to_picture());
            std::mem::swap(frame.scene_mut(), &mut edited.k.scene);

            // The screen gets only the sections.
            let width = now.size()[0] as i32;
            shown.resize(now.pixels().len(), 0);
            for section in sections.iter() {
                for y in section.top..section.bottom {
                    let row =
                        (y * width + section.left) as usize..(y * width + section.right) as usize;
                    shown[row.clone()].copy_from_slice(&now.pixels()[row]);
                }
            }
            assert!(
                shown == edited.k.picture().pixels(),
                "seed {seed}, step {step}"
            );
        }
    }
    assert!(changed > 400, "{changed}");
}
