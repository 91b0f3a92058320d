//! Items, puffs, water and ropes.

use glam::Vec2;

use crate::color::Color;
use crate::game::{Area, Simulation, Sketch};
use crate::platformer::art::Frames;
use crate::platformer::elements::{Flourish, is_present, position_of, waters_near};
use crate::platformer::planes::SHOWN;
use crate::platformer::time::Time;
use crate::platformer::{Hero, TILE};
use crate::scene::Place;
use crate::shape::Polyline;

const FRAMES_A_SECOND: f64 = 8.0;

pub(super) fn flourishes(sketch: &mut Sketch<'_>, sim: &Simulation, view: Area) {
    let mut shown = sim.query().planes(SHOWN).in_area(view.inflated(TILE));
    // Brief ones go last, so that their coming and going does not shift the others' nodes.
    shown.sort_by_key(|&id| sim.behaviour::<Flourish>(id).map(|own| own.since));
    for id in shown {
        let Some(own) = sim
            .behaviour::<Flourish>(id)
            .filter(|_| sim[id].visible && is_present(sim, &sim[id]))
        else {
            continue;
        };
        let Some(frames) = Frames::named(sketch.assets(), &own.sheet) else {
            continue;
        };
        let frame = match own.since {
            Some(since) => {
                let share = Time::now(sim).since(since) as f32 / Flourish::LENGTH;
                ((share * frames.count() as f32) as u32).min(frames.count() - 1)
            }
            None => (sim.now() * FRAMES_A_SECOND) as u32,
        };
        sketch.add_anchored(frames.image(frame).at(position_of(sim, id)), [0.5; 2]);
    }
}

/// A row of the sheet's frames along the surface, and below it the colour of their bottom edge.
pub(super) fn water(sketch: &mut Sketch<'_>, sim: &Simulation, view: Area) {
    for water in waters_near(sim, view) {
        let area = water.area(Time::now(sim));
        let frames = Frames::named(sketch.assets(), &water.sheet);
        let Some(frames) = frames.filter(|_| area.intersects(view)) else {
            continue;
        };
        let side = frames.0.size()[1] as f32;
        let (surface, end) = (area.min.y.round(), area.max.min(view.max).round());
        let skipped = ((view.min.x - area.min.x).max(0.0) / side).floor();
        let corner = Vec2::new(
            area.min.x + skipped * side,
            (surface + side).max(view.min.y),
        );
        let deep = frames
            .0
            .color_at([0, side as i32 - 1])
            .unwrap_or(Color::TRANSPARENT);
        sketch.add(deep.at(corner).size((end - corner).max(Vec2::ZERO)));
        let image = frames.image((sim.now() * FRAMES_A_SECOND) as u32);
        let width = (end.x - corner.x).min(view.size().x + side);
        for column in 0..(width / side).ceil() as u32 {
            let place = Vec2::new(corner.x + column as f32 * side, surface);
            sketch.add(
                image
                    .clone()
                    .at(place)
                    .size((end - place).clamp(Vec2::ZERO, Vec2::splat(side))),
            );
        }
    }
}

pub(super) fn ropes(sketch: &mut Sketch<'_>, sim: &Simulation, view: Area) {
    for (id, hero) in sim.players().filter_map(|player| Hero::of(sim, player)) {
        let hand = sim[id].position - Vec2::Y * 8.0;
        if let Some(end) = hero
            .rope_end(sim)
            .filter(|&end| Area::between(hand, end).intersects(view))
        {
            // Dark under light shows on any ground.
            for (width, color) in [(2.5, 0x40281c), (1.0, 0xf0dcb0)] {
                sketch.add(Polyline::line(hand, end, width, Color::hex(color)));
            }
            sketch.add_anchored(Color::WHITE.at(end).size([3, 3]), [0.5; 2]);
        }
    }
}
