//! Random scenes, and random edits of every kind.

use fastrand::Rng;
use repaint::prelude::*;

use crate::catalog::{Kind, color, pick};

pub struct Playground {
    pub scene: Scene,
    pub rng: Rng,
    kinds: Vec<Kind>,
    pictures: Vec<Picture>,
    /// Some are stale or detached.
    nodes: Vec<NodeId>,
    /// How often, out of 256, a node is rotated or scaled.
    warps: u8,
}

impl Playground {
    pub fn new(seed: u64, size: [u32; 2], kinds: Vec<Kind>) -> Self {
        let mut rng = Rng::with_seed(seed);
        let pictures = [
            ([40, 30], true),
            ([37, 41], false),
            ([300, 260], true),
            ([1, 1], false),
        ]
        .map(|(size, opaque)| {
            Picture::from_fn(size, |_, _| {
                if opaque {
                    color(&mut rng).with_alpha(255)
                } else {
                    color(&mut rng)
                }
            })
        });
        let scene = Scene::new(size, color(&mut rng));
        let warps = pick(&mut rng, &[0, 20, 90]);
        let mut playground = Self {
            nodes: vec![scene.root().into()],
            scene,
            rng,
            kinds,
            pictures: pictures.into(),
            warps,
        };
        if playground.rng.bool() {
            playground.add_list();
        }
        if playground.rng.u8(..) < 60 {
            playground.add_crowd();
        }
        for _ in 0..pick(&mut playground.rng, &[3, 12, 40, 90]) {
            playground.add();
        }
        playground
    }

    /// Makes one frame's edits.
    pub fn edit(&mut self) {
        for _ in 0..pick(&mut self.rng, &[0, 1, 1, 1, 2, 3, 8]) {
            self.edit_once();
        }
    }

    /// The same scene, built from nothing.
    pub fn rebuild(&self) -> Scene {
        let scene = &self.scene;
        let mut copy = Scene::new(scene.size(), scene.background());
        let mut pending = vec![(NodeId::from(scene.root()), copy.root())];
        while let Some((id, parent)) = pending.pop() {
            let twin = self
                .kinds
                .iter()
                .find_map(|kind| (kind.copy)(scene, id, &mut copy, parent))
                .unwrap();
            if let Some(twin) = copy.typed(twin) {
                let first = pending.len();
                pending.extend(scene.children(id).map(|child| (child, twin)));
                pending[first..].reverse();
            }
        }
        copy
    }

    /// A large scrolling view, whose pixels can often be copied.
    fn add_list(&mut self) {
        let (scene, rng) = (&mut self.scene, &mut self.rng);
        let view = scene.add(scene.root(), Compound::new().at([8, 8]));
        if rng.bool() {
            scene.edit(view).set_size([224, 176]);
        }
        for row in -1..9 {
            let (at, size) = ([rng.i32(-9..9), row * 25], [230, 24]);
            self.nodes.push(match rng.bool() {
                true => scene.add(view, color(rng).at(at).size(size)).into(),
                false => scene
                    .add(view, Image::new(&self.pictures[2]).at(at).size(size))
                    .into(),
            });
        }
        self.nodes.extend([NodeId::from(view); 12]);
    }

    /// Enough siblings for a grid, and deep enough to hide one another.
    fn add_crowd(&mut self) {
        let (scene, rng) = (&mut self.scene, &mut self.rng);
        for index in 0..300 {
            let node = scene.add(
                scene.root(),
                color(rng)
                    .at([rng.i32(40..150), rng.i32(-10..70)])
                    .size([rng.u32(..70), 24]),
            );
            self.nodes
                .extend((index % 10 == 0).then(|| NodeId::from(node)));
        }
    }

    fn node(&mut self) -> NodeId {
        pick(&mut self.rng, &self.nodes)
    }

    fn compound(&mut self) -> Id<Compound> {
        let id = self.node();
        self.scene
            .typed(id)
            .or(self.scene.parent(id))
            .unwrap_or(self.scene.root())
    }

    fn add(&mut self) {
        let (parent, kind) = (self.compound(), pick(&mut self.rng, &self.kinds));
        let id = (kind.add)(&mut self.scene, parent, &mut self.rng, &self.pictures);
        self.nodes.push(id);
        self.place(id);
        if self.rng.u8(..) < 200 {
            self.resize(id);
        }
        if self.rng.u8(..) < self.warps {
            self.warp(id);
        }
    }

    fn place(&mut self, id: NodeId) {
        let reach = pick(&mut self.rng, &[0.0, 40.0, 40.0, 220.0, 220.0]);
        let position = [(); 2].map(|()| (self.rng.f32() - 0.15) * reach);
        self.scene.edit(id).set_position(position);
    }

    fn resize(&mut self, id: NodeId) {
        let size = [(); 2].map(|()| {
            let most = pick(&mut self.rng, &[4, 30, 70, 70, 400]);
            self.rng.u32(..most)
        });
        self.scene.edit(id).set_size(size);
    }

    fn warp(&mut self, id: NodeId) {
        let (rng, mut edit) = (&mut self.rng, self.scene.edit(id));
        match rng.u32(..5) {
            0 => edit.set_rotation(pick(rng, &[0.0, 90.0, 180.0, -90.0, 45.0])),
            1 => edit.set_rotation(rng.f32() * 360.0),
            2 => edit.set_scale(pick(rng, &[1.0, 1.0, 2.0, 0.5, 1.25, 0.1, 0.0])),
            3 => edit.set_scale(0.3 + rng.f32() * 2.5),
            _ => edit.set_scale_xy([(); 2].map(|()| rng.f32() * 6.0 - 2.0)),
        }
    }

    fn edit_once(&mut self) {
        let (id, other, parent) = (self.node(), self.node(), self.compound());
        let (scene, rng) = (&mut self.scene, &mut self.rng);
        // Edits that the scene refuses must leave it as it was, so they are part of the test.
        match rng.u32(..32) {
            0..3 => self.add(),
            3 => self.place(id),
            4..9 => scene
                .edit(id)
                .move_by([rng.f32() * 8.0 - 4.0, rng.f32() * 8.0 - 4.0]),
            9 => self.resize(id),
            10 => scene.edit(id).clear_size(),
            11 => scene.edit(id).set_z(rng.i32(-1..2)),
            12 if scene.parent(id).is_some() => scene.edit(id).set_visible(rng.u8(..) > 70),
            13 => scene
                .edit(id)
                .set_opacity(pick(rng, &[1.0, 1.0, 0.5, 0.9, 0.02])),
            14 | 15 if self.warps > 0 => self.warp(id),
            16 => _ = scene.remove(id),
            17 => _ = scene.move_to(id, parent),
            18 => {
                _ = if rng.bool() {
                    scene.move_before(id, other)
                } else {
                    scene.move_after(id, other)
                }
            }
            19 if rng.u8(..) < 60 => _ = scene.detach(id),
            19 => scene
                .edit(id)
                .mark_part_dirty([rng.i32(-5..20), rng.i32(-5..20), 9, 9]),
            20 if rng.u8(..) < 40 => scene.set_background(color(rng)),
            // This commits between frames.
            20 | 21 => _ = scene.hit_test([rng.i32(0..200), rng.i32(0..200)]),
            22 | 23 => {
                let picture = &mut self.pictures[rng.u32(..4) as usize];
                let area = [
                    rng.i32(-2..30),
                    rng.i32(-2..30),
                    rng.i32(1..12),
                    rng.i32(1..12),
                ];
                scene.update_picture(picture, area, |_, row| row.fill(color(rng).to_pixel()));
            }
            _ => {
                for kind in &self.kinds {
                    if rng.bool() {
                        (kind.change)(scene, id, rng, &self.pictures);
                    }
                }
            }
        }
    }
}
