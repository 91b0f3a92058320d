//! What a player sees of their own hero: hearts, score, arrows, the wheel and signs.

use glam::{UVec2, Vec2};

use crate::color::Color;
use crate::game::{Area, Simulation, Sketch};
use crate::platformer::art::Frames;
use crate::platformer::elements::{Sign, is_present};
use crate::platformer::kit::Kit;
use crate::platformer::planes::SHOWN;
use crate::platformer::time::Time;
use crate::platformer::{Arrow, Hero, Progress, TILE};
use crate::scene::Place;
use crate::shape::{Ellipse, RoundedRect};
use crate::text::Align;

const SHADE: Color = Color::rgba(16, 14, 32, 200);
const GOLD: Color = Color::hex(0xffd24a);
/// How many seconds a level's title shows for.
const TITLE_TIME: f64 = 2.5;

pub(super) struct Hud<'a> {
    pub sim: &'a Simulation,
    pub kit: &'a Kit,
    pub hero: &'a Hero,
    pub position: Vec2,
}

impl Hud<'_> {
    pub fn draw(&self, sketch: &mut Sketch<'_>) {
        let (hero, screen) = (self.hero, UVec2::from(self.sim.game().size()).as_vec2());
        for heart in 0..self.kit.feel.hearts {
            let (place, is_lost) = (
                Vec2::new(12.0 + 12.0 * f32::from(heart), 11.0),
                heart >= hero.hearts(),
            );
            self.icon(
                sketch,
                "hearts",
                0,
                place,
                if is_lost { SHADE } else { Color::WHITE },
            );
        }
        let arrows = hero
            .arrow()
            .item()
            .map_or(String::new(), |item| hero.count(item).to_string());
        let counters = [
            ("item/life", 0, hero.lives().to_string()),
            ("item/coin", 0, hero.count("coin").to_string()),
            ("arrow", hero.arrow() as u32, arrows),
        ];
        for (column, (sheet, frame, count)) in counters.into_iter().enumerate() {
            let place = Vec2::new(12.0 + 36.0 * column as f32, 26.0);
            self.icon(sketch, sheet, frame, place, Color::WHITE);
            self.words(sketch, &count, 1.0, place + Vec2::X * 9.0, [0.0, 0.5]);
        }
        let score = format!("{:06}", hero.score());
        self.words(
            sketch,
            &score,
            1.0,
            Vec2::new(screen.x - 8.0, 11.0),
            [1.0, 0.5],
        );

        let began = self.sim.global::<Progress>().map(|progress| progress.began);
        if began.is_some_and(|began| Time::now(self.sim).since(began) < TITLE_TIME) {
            let title = &self.kit.plan(self.sim).level.title;
            self.words(sketch, title, 2.0, screen * Vec2::new(0.5, 0.1), [0.5; 2]);
        }
        self.sign(sketch, screen);
    }

    fn sign(&self, sketch: &mut Sketch<'_>, screen: Vec2) {
        let near = Area::around(self.position, [4.0 * TILE, 5.0 * TILE]);
        let near = self.sim.query().planes(SHOWN).in_area(near);
        if let Some(sign) = near
            .into_iter()
            .filter(|&id| is_present(self.sim, &self.sim[id]))
            .find_map(|id| self.sim.behaviour::<Sign>(id))
        {
            let (place, size) = (
                Vec2::new(screen.x / 2.0, 66.0),
                Vec2::new((screen.x - 16.0).min(360.0), 44.0),
            );
            let plate = RoundedRect::new(SHADE).radius(4.0).border(1.0, GOLD);
            sketch.add_anchored(plate.at(place).size(size), [0.5; 2]);
            let text = self
                .kit
                .art
                .text(&sign.text, 1.0)
                .color(Color::WHITE)
                .wrap(true);
            let text = text
                .line_height(1.375)
                .align(Align::Center)
                .vertical_align(Align::Center);
            sketch.add(text.at(place - size / 2.0 + 4.0).size(size - 8.0));
        }
    }

    /// Draws the wheel around the hero, if it is open.
    pub fn wheel(&self, sketch: &mut Sketch<'_>) {
        for arrow in Arrow::ALL.into_iter().filter(|_| self.hero.is_choosing()) {
            let place = self.position.round() + arrow.place() * 30.0;
            let rim = if arrow == self.hero.arrow() {
                GOLD
            } else {
                Color::hex(0x606880)
            };
            sketch.add_anchored(
                Ellipse::new(SHADE)
                    .border(2.0, rim)
                    .at(place)
                    .size([28, 28]),
                [0.5; 2],
            );
            let tint = Color::WHITE.with_alpha(if self.hero.has(arrow) { 255 } else { 90 });
            self.icon(sketch, "arrow", arrow as u32, place - Vec2::Y * 2.0, tint);
            if let Some(item) = arrow.item() {
                self.words(
                    sketch,
                    &self.hero.count(item).to_string(),
                    1.0,
                    place + Vec2::Y * 7.0,
                    [0.5; 2],
                );
            }
        }
    }

    fn icon(&self, sketch: &mut Sketch<'_>, sheet: &str, frame: u32, place: Vec2, tint: Color) {
        if let Some(frames) = Frames::named(sketch.assets(), sheet) {
            sketch.add_anchored(frames.image(frame).tint(tint).at(place), [0.5; 2]);
        }
    }

    /// With a shadow, so that they can be read on any ground.
    fn words(
        &self,
        sketch: &mut Sketch<'_>,
        words: &str,
        scale: f32,
        place: Vec2,
        anchor: [f32; 2],
    ) {
        for (color, offset) in [(SHADE, scale), (Color::WHITE, 0.0)] {
            sketch.add_anchored(
                self.kit
                    .art
                    .text(words, scale)
                    .color(color)
                    .at(place + offset),
                anchor,
            );
        }
    }
}
