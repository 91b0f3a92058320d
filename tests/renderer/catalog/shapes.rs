//! The components of `repaint::shape`.

use fastrand::Rng;
use repaint::Edit;
use repaint::prelude::*;
use repaint::shape::{Arc, Chart, Ellipse, Gradient, NineSlice, Paint, Polygon, Polyline};
use repaint::shape::{RoundedRect, Shadow};

use super::{Kind, Specimen, color, pick};

pub fn kinds() -> Vec<Kind> {
    vec![
        Kind::of::<RoundedRect>(),
        Kind::of::<Ellipse>(),
        Kind::of::<Arc>(),
        Kind::of::<Polyline>(),
        Kind::of::<Polygon>(),
        Kind::of::<Chart>(),
        Kind::of::<NineSlice>(),
        #[cfg(feature = "svg")]
        Kind::of::<repaint::shape::Icon>(),
    ]
}

/// Whole half of the time.
fn number(rng: &mut Rng, most: f32) -> f32 {
    let number = rng.f32() * most;
    if rng.bool() { number.round() } else { number }
}

fn paint(rng: &mut Rng) -> Paint {
    let stops = [0.0, rng.f32(), 1.0].map(|place| (place, color(rng)));
    match rng.u8(..8) {
        0 => Gradient::linear(pick(rng, &[0.0, 90.0, 33.0, 270.0]), stops).into(),
        1 => Gradient::radial([rng.f32(), rng.f32()], rng.f32(), stops).into(),
        2 => Paint::NONE,
        _ => color(rng).into(),
    }
}

fn shadow(rng: &mut Rng) -> Option<Shadow> {
    let shadow = Shadow::new(color(rng), number(rng, 8.0))
        .offset([rng.i32(-6..6), rng.i32(-6..6)])
        .spread(number(rng, 8.0) - 4.0);
    rng.bool().then_some(shadow)
}

fn point(rng: &mut Rng) -> Vec2 {
    Vec2::new(number(rng, 70.0), number(rng, 70.0)) - 10.0
}

fn points(rng: &mut Rng) -> Vec<Vec2> {
    let count = pick(rng, &[0, 1, 2, 3, 5, 8, 20]);
    (0..count).map(|_| point(rng)).collect()
}

/// With a few neighbouring points moved, added or taken away.
fn spliced(points: &[Vec2], rng: &mut Rng) -> Vec<Vec2> {
    let mut points = points.to_vec();
    let start = rng.u32(..=points.len() as u32) as usize;
    let end = points.len().min(start + rng.u8(..3) as usize);
    points.splice(start..end, (0..rng.u8(..3)).map(|_| point(rng)));
    points
}

fn mostly(rng: &mut Rng) -> bool {
    rng.u8(..5) > 0
}

impl Specimen for RoundedRect {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        Self::new(paint(rng))
            .radius(number(rng, 20.0))
            .border(number(rng, 5.0), paint(rng))
            .shadow(shadow(rng))
            .antialias(mostly(rng))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        match rng.u8(..5) {
            0 => edit.set_fill(paint(rng)),
            1 => edit.set_radius(number(rng, 20.0)),
            2 => edit.set_border(number(rng, 5.0), paint(rng)),
            3 => edit.set_shadow(shadow(rng)),
            _ => edit.set_antialias(mostly(rng)),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

impl Specimen for Ellipse {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        Self::new(paint(rng)).border(number(rng, 5.0), paint(rng))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        match rng.u8(..3) {
            0 => edit.set_fill(paint(rng)),
            1 => edit.set_border(number(rng, 5.0), paint(rng)),
            _ => edit.set_antialias(rng.bool()),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

impl Specimen for Arc {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        Self::new(number(rng, 20.0), paint(rng))
            .angles(number(rng, 360.0), number(rng, 800.0) - 400.0)
            .track(paint(rng))
            .round_caps(rng.bool())
            .antialias(mostly(rng))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        match rng.u8(..12) {
            0 => edit.set_fill(paint(rng)),
            1 => edit.set_track(paint(rng)),
            2 => edit.set_thickness(number(rng, 20.0)),
            3 => edit.set_round_caps(rng.bool()),
            4..7 => edit.set_angles(number(rng, 8.0) * 45.0, (number(rng, 16.0) - 8.0) * 45.0),
            _ => edit.set_value(number(rng, 1.0)),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

impl Specimen for Polyline {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        Self::new(points(rng), number(rng, 6.0), paint(rng))
            .area(number(rng, 50.0), paint(rng))
            .antialias(mostly(rng))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        let old = edit.component().unwrap().points();
        match rng.u8(..8) {
            0 => edit.set_stroke(number(rng, 6.0), paint(rng)),
            1 => edit.set_area(number(rng, 50.0), paint(rng)),
            2 | 3 => edit.push_point(point(rng)),
            _ => edit.set_points(&spliced(old, rng)),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

impl Specimen for Polygon {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        Self::new(points(rng), paint(rng))
            .stroke(number(rng, 3.0), paint(rng))
            .antialias(mostly(rng))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        let old = edit.component().unwrap().points();
        match rng.u8(..8) {
            0 => edit.set_stroke(number(rng, 3.0), paint(rng)),
            1 => edit.set_fill(paint(rng)),
            2 | 3 => edit.push_point(point(rng)),
            _ => edit.set_points(&spliced(old, rng)),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

impl Specimen for Chart {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        let chart = Self::new(number(rng, 6.0), paint(rng)).area_color(paint(rng));
        chart.values(points(rng).iter().map(|point| point.y))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        match rng.u8(..9) {
            0 => edit.set_values(points(rng).iter().map(|point| point.y)),
            1 => edit.set_capacity(rng.bool().then(|| rng.u8(..24).into())),
            2 => edit.set_range(rng.bool().then(|| number(rng, 30.0)..=number(rng, 70.0))),
            3 => edit.set_stroke(number(rng, 6.0), paint(rng)),
            4 => edit.set_area_color(paint(rng)),
            5 => edit.set_antialias(rng.bool()),
            _ => edit.push(number(rng, 70.0)),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

fn any_picture<'a>(rng: &mut Rng, pictures: &'a [Picture]) -> &'a Picture {
    &pictures[rng.u32(..pictures.len() as u32) as usize]
}

impl Specimen for NineSlice {
    fn random(rng: &mut Rng, pictures: &[Picture]) -> Self {
        Self::new(any_picture(rng, pictures), [0; 4].map(|_| rng.u32(..10)))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, pictures: &[Picture]) {
        match rng.u8(..5) {
            0 => edit.set_picture(any_picture(rng, pictures)),
            1 => edit.set_insets([0; 4].map(|_| rng.u32(..10))),
            2 => edit.set_region([0; 4].map(|_| rng.i32(-2..20))),
            3 => edit.set_tint(color(rng)),
            _ => edit.set_filter(pick(rng, &[Filter::Nearest, Filter::Bilinear])),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

#[cfg(feature = "svg")]
mod icon {
    use repaint::shape::{Icon, Svg};

    use super::*;

    fn svg(rng: &mut Rng) -> Svg {
        let (width, fill, stroke) = (rng.u8(10..40), color(rng), color(rng));
        let text = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} 24">
                 <path d="M1 20Q12-12 23 20z" fill="{fill}" stroke="{stroke}" opacity=".9"/>
               </svg>"#
        );
        Svg::decode(text).unwrap()
    }

    impl Specimen for Icon {
        fn random(rng: &mut Rng, _: &[Picture]) -> Self {
            Self::new(&svg(rng))
        }

        fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
            match rng.u8(..3) {
                0 => edit.set_svg(&svg(rng)),
                1 => edit.set_color(rng.bool().then(|| color(rng))),
                _ => edit.set_antialias(rng.bool()),
            }
        }

        fn cold_copy(&self) -> Self {
            self.clone()
        }
    }
}
