//! tiny-skia agrees on rotated and scaled scenes.
//!
//! The tolerance: within shapes no channel differs by more than 6 of 255. On their edges, where
//! tiny-skia takes four samples down each pixel, none differs by more than 64. Over a whole picture
//! the mean difference is under 0.5.

use fastrand::Rng;
use repaint::prelude::*;
use tiny_skia::{
    FillRule, FilterQuality, Paint, PathBuilder, Pattern, Pixmap, SpreadMode, Transform,
};

use crate::catalog::{color, pick};
use crate::screen::{picture_of, points};

const SIDE: u32 = 160;

struct Pose {
    position: [f32; 2],
    size: [u32; 2],
    rotation: f32,
    scale: [f32; 2],
}

impl Pose {
    fn random(rng: &mut Rng, size: [u32; 2]) -> Self {
        let rotation = if rng.u8(..) < 60 {
            0.0
        } else {
            rng.f32() * 360.0
        };
        let scale = [(); 2].map(|()| (0.8 + rng.f32()) * pick(rng, &[1.0, 1.0, -1.0]));
        Self {
            position: [rng.f32() * 60.0, rng.f32() * 60.0],
            size,
            rotation,
            scale,
        }
    }

    fn apply<P: Place>(&self, node: P) -> repaint::Placed<P::Component> {
        node.at(self.position)
            .size(self.size)
            .rotation(self.rotation)
            .scale_xy(self.scale)
    }

    fn transform(&self) -> Transform {
        let [x, y] = self.size.map(|side| side as f32 / 2.0);
        let to_centre = Transform::from_translate(self.position[0] + x, self.position[1] + y);
        to_centre
            .pre_rotate(self.rotation)
            .pre_scale(self.scale[0], self.scale[1])
            .pre_translate(-x, -y)
    }

    fn outline(&self) -> tiny_skia::Path {
        PathBuilder::from_rect(
            tiny_skia::Rect::from_xywh(0.0, 0.0, self.size[0] as f32, self.size[1] as f32).unwrap(),
        )
    }

    /// Whether a pixel's centre is within a pixel and a half of one of the lines that bound it.
    fn is_near_edge(&self, transform: Transform, [x, y]: [i32; 2]) -> bool {
        let inverse = transform.invert().unwrap();
        let mut point = tiny_skia::Point::from_xy(x as f32 + 0.5, y as f32 + 0.5);
        inverse.map_point(&mut point);
        let near = |value: f32, side: u32, unit: f32| {
            value.abs().min((value - side as f32).abs()) < 1.5 * unit
        };
        near(point.x, self.size[0], inverse.sx.hypot(inverse.kx))
            || near(point.y, self.size[1], inverse.ky.hypot(inverse.sy))
    }
}

#[test]
fn tiny_skia_agrees_within_the_tolerance() {
    let picture = Picture::from_fn([40, 30], |x, y| {
        Color::rgba(
            x as u8 * 6,
            y as u8 * 8,
            (x + y) as u8 % 2 * 90,
            255 - x as u8 * 2,
        )
    });
    let bytes = picture
        .pixels()
        .iter()
        .flat_map(|pixel| [16, 8, 0, 24].map(|shift| (pixel >> shift) as u8));
    let texture = Pixmap::from_vec(
        bytes.collect(),
        tiny_skia::IntSize::from_wh(40, 30).unwrap(),
    )
    .unwrap();
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let mut scene = Scene::new([SIDE; 2], Color::BLACK);
        let mut expected = Pixmap::new(SIDE, SIDE).unwrap();
        expected.fill(tiny_skia::Color::BLACK);

        let outer = Pose::random(&mut rng, [90, 80]);
        let compound = scene.add(scene.root(), outer.apply(Compound::new()));
        let mut clip = tiny_skia::Mask::new(SIDE, SIDE).unwrap();
        clip.fill_path(&outer.outline(), FillRule::Winding, true, outer.transform());
        let mut edges = Vec::new();
        for is_image in [false, true] {
            let (pose, fill) = (Pose::random(&mut rng, [40, 30]), color(&mut rng));
            let mut paint = Paint {
                force_hq_pipeline: true,
                ..Paint::default()
            };
            if is_image {
                scene.add(compound, pose.apply(Image::new(&picture)));
                paint.shader = Pattern::new(
                    texture.as_ref(),
                    SpreadMode::Pad,
                    FilterQuality::Bilinear,
                    1.0,
                    Transform::identity(),
                );
            } else {
                scene.add(compound, pose.apply(fill));
                paint.set_color_rgba8(fill.r, fill.g, fill.b, fill.a);
            }
            let transform = outer.transform().pre_concat(pose.transform());
            expected.fill_path(
                &pose.outline(),
                &paint,
                FillRule::Winding,
                transform,
                Some(&clip),
            );
            edges.push((transform, pose));
        }
        edges.push((outer.transform(), outer));

        let (actual, mut total) = (picture_of(&mut scene), 0);
        for (point, theirs) in points(scene.bounds()).zip(expected.pixels()) {
            let ours = actual.color_at(point).unwrap();
            let difference = [
                ours.r.abs_diff(theirs.red()),
                ours.g.abs_diff(theirs.green()),
                ours.b.abs_diff(theirs.blue()),
            ];
            let worst = difference.into_iter().max().unwrap();
            let on_edge = edges
                .iter()
                .any(|(transform, pose)| pose.is_near_edge(*transform, point));
            assert!(
                worst <= if on_edge { 64 } else { 6 },
                "seed {seed}: {point:?} differs by {worst}"
            );
            total += u32::from(worst);
        }
        assert!(
            total < SIDE * SIDE / 2,
            "seed {seed}: the differences add up to {total}"
        );
    }
}

#[test]
fn quarter_turns_and_whole_scales_keep_every_pixel() {
    let mut rng = Rng::with_seed(1);
    let picture = Picture::from_fn([6, 6], |_, _| color(&mut rng).with_alpha(255));
    let mut scene = Scene::new([18, 18], Color::BLACK);
    let image = scene.add(scene.root(), Image::new(&picture).rotation(90.0));
    let turned = picture_of(&mut scene);
    assert!(
        points(picture.bounds())
            .all(|[x, y]| turned.color_at([5 - y, x]) == picture.color_at([x, y]))
    );

    scene.remove(image).unwrap();
    scene.add(
        scene.root(),
        Image::new(&picture)
            .filter(Filter::Nearest)
            .at([6, 6])
            .scale(3.0),
    );
    let enlarged = picture_of(&mut scene);
    assert!(
        points(scene.bounds())
            .all(|[x, y]| enlarged.color_at([x, y]) == picture.color_at([x / 3, y / 3]))
    );
}

#[test]
fn shrinking_averages_every_pixel() {
    let lines = Picture::from_fn([400, 400], |x, _| {
        if x % 4 == 0 {
            Color::WHITE
        } else {
            Color::BLACK
        }
    });
    let mut scene = Scene::new([25, 25], Color::BLACK);
    scene.add(
        scene.root(),
        Image::new(&lines).fit(Fit::Fill).size([25, 25]),
    );
    assert!(
        picture_of(&mut scene)
            .pixels()
            .iter()
            .all(|&pixel| pixel == 0xff40_4040)
    );
}

#[test]
fn neighbours_in_a_sheet_never_bleed_in() {
    let region = Rect::new(8, 8, 32, 32);
    let sheet = Picture::from_fn([48, 48], |x, y| {
        if region.contains_point([x as i32, y as i32]) {
            Color::BLUE
        } else {
            Color::RED
        }
    });
    for scale in [0.2, 0.7, 2.3] {
        let mut scene = Scene::new([100, 100], Color::BLACK);
        scene.add(
            scene.root(),
            Image::new(&sheet)
                .region(region)
                .at([34, 34])
                .rotation(17.0)
                .scale(scale),
        );
        let picture = picture_of(&mut scene);
        assert!(
            picture.pixels().contains(&Color::BLUE.to_pixel())
                && picture.pixels().iter().all(|pixel| pixel & 0xff_0000 == 0)
        );
    }
}

#[test]
fn fits_place_the_picture_as_named() {
    let halves = Picture::from_fn(
        [20, 10],
        |x, _| if x < 10 { Color::RED } else { Color::BLUE },
    );
    let sample = |fit, points: [[i32; 2]; 3]| {
        let mut scene = Scene::new([40, 40], Color::BLACK);
        scene.add(
            scene.root(),
            Image::new(&halves)
                .fit(fit)
                .filter(Filter::Nearest)
                .size([40, 40]),
        );
        let picture = picture_of(&mut scene);
        points.map(|point| picture.color_at(point).unwrap())
    };
    let expected = [Color::RED, Color::BLUE, Color::BLACK];
    assert_eq!(sample(Fit::Crop, [[9, 9], [10, 9], [20, 9]]), expected);
    assert_eq!(
        sample(Fit::Contain, [[19, 10], [20, 29], [20, 9]]),
        expected
    );
    for fit in [Fit::Fill, Fit::Cover] {
        assert_eq!(
            sample(fit, [[19, 0], [20, 39], [0, 39]]),
            [Color::RED, Color::BLUE, Color::RED]
        );
    }
}
