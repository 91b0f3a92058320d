//! A painter that knows nothing of damage, indexes or kernels agrees on upright scenes.
//!
//! It works out one pixel at a time in floating point, and rounds where the renderer's manual says
//! that it rounds, so the two must be equal.

use fastrand::Rng;
use repaint::prelude::*;

use crate::catalog::{color, pick};
use crate::screen::{picture_of, points};

type Premultiplied = [f64; 4];

/// A tree of its own, so that the scene's order and coordinates are under test too.
struct Node {
    position: [f32; 2],
    size: Option<[i32; 2]>,
    z: i32,
    visible: bool,
    alpha: u8,
    shows: Shows,
}

enum Shows {
    Color(Color),
    Image {
        picture: Picture,
        region: Rect,
        flip: [bool; 2],
    },
    Compound {
        scroll: [i32; 2],
        children: Vec<Node>,
    },
}

fn times(pixel: Premultiplied, factor: f64) -> Premultiplied {
    pixel.map(|channel| (channel * factor / 255.0).round())
}

fn over(source: Premultiplied, under: Premultiplied) -> Premultiplied {
    let rest = times(under, 255.0 - source[0]);
    [0, 1, 2, 3].map(|channel| source[channel] + rest[channel])
}

fn solid(color: Color, alpha: u8) -> Premultiplied {
    times(
        [255, color.r, color.g, color.b].map(f64::from),
        (f64::from(color.a) * f64::from(alpha) / 255.0).round(),
    )
}

impl Node {
    fn random(rng: &mut Rng, depth: u32, picture: &Picture) -> Self {
        let shows = match rng.u32(..if depth < 3 { 4 } else { 3 }) {
            0 | 1 => Shows::Color(color(rng)),
            2 => {
                let region = Rect::new(
                    rng.i32(0..10),
                    rng.i32(0..10),
                    rng.i32(1..30),
                    rng.i32(1..30),
                );
                Shows::Image {
                    picture: picture.clone(),
                    region,
                    flip: [rng.bool(), rng.bool()],
                }
            }
            _ => {
                let children = (0..pick(rng, &[2, 5, 30 >> depth]))
                    .map(|_| Self::random(rng, depth + 1, picture))
                    .collect();
                Shows::Compound {
                    scroll: [rng.i32(-9..9), rng.i32(-9..9)],
                    children,
                }
            }
        };
        Self {
            position: [(); 2].map(|()| rng.i32(-30..120) as f32 / 2.0),
            size: (rng.u8(..) < 200).then(|| [rng.i32(0..70), rng.i32(0..70)]),
            z: rng.i32(-1..2),
            visible: rng.u8(..) > 20,
            alpha: if rng.bool() { 255 } else { rng.u8(..) },
            shows,
        }
    }

    fn add_to(&self, scene: &mut Scene, parent: Id<Compound>) {
        let id: NodeId = match &self.shows {
            Shows::Color(color) => scene.add(parent, *color).into(),
            Shows::Image {
                picture,
                region,
                flip,
            } => scene
                .add(parent, Image::new(picture).region(*region).flip(*flip))
                .into(),
            Shows::Compound { scroll, children } => {
                let compound = scene.add(parent, Compound::new().scroll(*scroll));
                children
                    .iter()
                    .for_each(|child| child.add_to(scene, compound));
                compound.into()
            }
        };
        let mut edit = scene.edit(id);
        edit.set_position(self.position);
        edit.set_z(self.z);
        edit.set_visible(self.visible);
        edit.set_opacity(f32::from(self.alpha) / 255.0);
        if let Some(size) = self.size {
            edit.set_size(size);
        }
    }

    fn paint(&self, point: [i32; 2], under: Premultiplied) -> Premultiplied {
        let [x, y] = [0, 1].map(|axis| point[axis] - (self.position[axis] + 0.5).floor() as i32);
        let inside =
            |[width, height]: [i32; 2]| (0..width).contains(&x) && (0..height).contains(&y);
        if !self.visible || !self.size.is_none_or(inside) {
            return under;
        }
        match &self.shows {
            Shows::Color(color) if self.size.is_some() => over(solid(*color, self.alpha), under),
            Shows::Image {
                picture,
                region,
                flip,
            } if inside([region.width(), region.height()]) => {
                let x = if flip[0] {
                    region.right - 1 - x
                } else {
                    region.left + x
                };
                let y = if flip[1] {
                    region.bottom - 1 - y
                } else {
                    region.top + y
                };
                let pixel = picture.pixels()[(y * picture.bounds().width() + x) as usize];
                over(
                    times(pixel.to_be_bytes().map(f64::from), self.alpha.into()),
                    under,
                )
            }
            Shows::Compound { scroll, children } => {
                let point = [x + scroll[0], y + scroll[1]];
                match self.alpha {
                    255 => paint_all(children, point, under),
                    alpha => over(
                        times(paint_all(children, point, [0.0; 4]), alpha.into()),
                        under,
                    ),
                }
            }
            _ => under,
        }
    }
}

fn paint_all(nodes: &[Node], point: [i32; 2], under: Premultiplied) -> Premultiplied {
    let in_order = (-1..2).flat_map(|z| nodes.iter().filter(move |node| node.z == z));
    in_order.fold(under, |under, node| node.paint(point, under))
}

#[test]
fn a_naive_painter_gives_the_same_bits() {
    for seed in 0..30 {
        let mut rng = Rng::with_seed(seed);
        let picture = Picture::from_fn([40, 40], |_, y| {
            if y < 20 {
                color(&mut rng).with_alpha(255)
            } else {
                color(&mut rng)
            }
        });
        let nodes: Vec<Node> = (0..rng.u32(1..40))
            .map(|_| Node::random(&mut rng, 0, &picture))
            .collect();
        let background = color(&mut rng);
        let mut scene = Scene::new([90, 70], background);
        let root = scene.root();
        nodes.iter().for_each(|node| node.add_to(&mut scene, root));
        for (point, pixel) in points(scene.bounds()).zip(picture_of(&mut scene).pixels()) {
            assert_eq!(
                pixel.to_be_bytes().map(f64::from),
                paint_all(&nodes, point, solid(background, 255)),
                "seed {seed}, {point:?}"
            );
        }
    }
}
