//! The built-in components, and one of a user's own.

use fastrand::Rng;
use repaint::prelude::*;
use repaint::{Edit, Mask};

use super::{Kind, Specimen, cold_picture, color, pick};

pub fn kinds() -> Vec<Kind> {
    let common = [
        Kind::of::<Compound>(),
        Kind::of::<Color>(),
        Kind::of::<Image>(),
    ];
    let rare = [
        Kind::of::<Empty>(),
        Kind::of::<TileMap>(),
        Kind::of::<Badge>(),
    ];
    [common, common, common, rare].concat()
}

const FITS: [Fit; 4] = [Fit::Crop, Fit::Fill, Fit::Contain, Fit::Cover];
const FILTERS: [Filter; 2] = [Filter::Nearest, Filter::Bilinear];

fn picture<'a>(rng: &mut Rng, pictures: &'a [Picture]) -> &'a Picture {
    &pictures[rng.u32(..pictures.len() as u32) as usize]
}

fn region(rng: &mut Rng) -> Rect {
    Rect::new(
        rng.i32(-2..20),
        rng.i32(-2..20),
        rng.i32(0..90),
        rng.i32(0..90),
    )
}

impl Specimen for Compound {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        Self::new().corner_radius(pick(rng, &[0, 0, 0, 0, 0, 7, 40]))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        match rng.u32(..9) {
            8 => edit.set_overflow(rng.bool()),
            0 => edit.set_corner_radius(pick(rng, &[0, 0, 12])),
            1..4 => edit.set_scroll([0, rng.i32(-2..3) * 8]),
            _ => edit.set_scroll([rng.f32() * 20.0, rng.f32() * 20.0]),
        }
    }

    fn cold_copy(&self) -> Self {
        *self
    }
}

impl Specimen for Color {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        color(rng)
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        edit.set_color(color(rng));
    }

    fn cold_copy(&self) -> Self {
        *self
    }
}

impl Specimen for Empty {
    fn random(_: &mut Rng, _: &[Picture]) -> Self {
        Self
    }

    fn change(edit: &mut Edit<'_, Self>, _: &mut Rng, _: &[Picture]) {
        edit.mark_dirty();
    }

    fn cold_copy(&self) -> Self {
        Self
    }
}

impl Specimen for Image {
    fn random(rng: &mut Rng, pictures: &[Picture]) -> Self {
        let image = Self::new(picture(rng, pictures))
            .fit(pick(rng, &FITS))
            .filter(pick(rng, &FILTERS));
        if rng.bool() {
            image
        } else {
            image.region(region(rng))
        }
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, pictures: &[Picture]) {
        match rng.u32(..7) {
            0 => edit.set_picture(picture(rng, pictures)),
            1 => edit.set_region(region(rng)),
            2 => edit.set_fit(pick(rng, &FITS)),
            3 => edit.set_flip([rng.bool(), rng.bool()]),
            4 => edit.set_tint(if rng.bool() { color(rng) } else { Color::WHITE }),
            5 => edit.set_filter(pick(rng, &FILTERS)),
            _ => edit.replace(Self::random(rng, pictures)),
        }
    }

    fn cold_copy(&self) -> Self {
        let sampling = self.sampling();
        let copy = Self::new(&cold_picture(self.picture()))
            .region(self.source())
            .fit(self.fitting());
        copy.filter(sampling.filter)
            .flip(sampling.flip)
            .tint(sampling.tint)
    }
}

fn tile(rng: &mut Rng) -> Tile {
    Tile::new(rng.u32(..6)).flip([rng.u8(..) < 40, rng.u8(..) < 40])
}

impl Specimen for TileMap {
    fn random(rng: &mut Rng, pictures: &[Picture]) -> Self {
        let map = Self::new(
            picture(rng, pictures),
            [12, 10],
            [rng.u32(1..30), rng.u32(1..30)],
        );
        map.filter(pick(rng, &FILTERS)).tiles(|_, _| tile(rng))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        let cell = [rng.u32(..8), rng.u32(..8)];
        let tile = if rng.bool() { tile(rng) } else { Tile::NONE };
        edit.set_tile(cell, tile.transpose((cell[0] + cell[1]).is_multiple_of(2)));
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

/// Overlaps itself, reaches outside its size, and tries to draw outside its ink.
#[derive(Clone)]
struct Badge {
    body: Color,
    lamp: Color,
}

const LAMP: [i32; 4] = [3, 2, 6, 5];

impl Component for Badge {
    fn paint(&self, canvas: &mut Canvas<'_>) {
        canvas.fill([-50, -2, 500, 6], self.body.with_alpha(100));
        canvas.fill(Rect::from_size(canvas.size()), self.body.with_alpha(255));
        canvas.shade([0, 9, 30, 4], |x, y, row| {
            row.iter_mut().zip(x..).for_each(|(pixel, x)| {
                *pixel = Color::rgba(x as u8 * 8, y as u8 * 9, 0, 200).to_pixel()
            });
        });
        canvas.mask(
            &Mask::new([2, 2], vec![255, 40, 0, 180]),
            Rect::new(12, 1, 9, 7),
            Color::WHITE,
        );
        canvas.fill(LAMP, self.lamp);
    }

    fn ink(&self, size: [u32; 2]) -> Rect {
        Rect::from_size(size).inflated(4)
    }

    fn opaque(&self, size: [u32; 2]) -> Rect {
        Rect::from_size(size)
    }
}

impl Specimen for Badge {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        Self {
            body: color(rng),
            lamp: color(rng),
        }
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        match rng.bool() {
            true => edit.update(|badge| badge.body = color(rng)),
            false => edit.update_part(LAMP, |badge| badge.lamp = color(rng)),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}

#[cfg(feature = "text")]
fn words(rng: &mut Rng) -> String {
    let words = [
        "1000 ",
        "9",
        "fjord ",
        "AVATAR ",
        "\n",
        "\n",
        "שלום ",
        "مرحبا ",
        "e\u{301}",
        " ",
        "4821.7",
        "☺",
    ];
    (0..rng.u32(..7)).map(|_| pick(rng, &words)).collect()
}

#[cfg(feature = "text")]
impl Specimen for Text {
    fn random(rng: &mut Rng, _: &[Picture]) -> Self {
        Self::new(words(rng))
            .color(color(rng))
            .font_size(pick(rng, &[9.0, 16.0, 16.0, 27.5, 150.0]))
    }

    fn change(edit: &mut Edit<'_, Self>, rng: &mut Rng, _: &[Picture]) {
        let aligns = [Align::Start, Align::Center, Align::End];
        match rng.u32(..8) {
            0 => edit.set_color(color(rng)),
            1 | 2 => edit.restyle(|style| {
                (style.align, style.vertical_align) = (pick(rng, &aligns), pick(rng, &aligns));
                (style.italic, style.wrap, style.ellipsis) = (rng.bool(), rng.bool(), rng.bool());
                style.weight = pick(rng, &[400, 700]);
                style.max_lines = pick(rng, &[None, None, Some(2)]);
                style.antialias = rng.u8(..) > 40;
            }),
            3 | 4 => edit.set_text(format!("first\n{}\nlast line", words(rng))),
            _ => edit.set_text(words(rng)),
        }
    }

    fn cold_copy(&self) -> Self {
        self.clone()
    }
}
