//! One train on the board.

use repaint::prelude::*;

use super::theme::{AMBER, BRIGHT, CARD, DIM, GROUND, MINT, WIDTH, label, plate};
use super::timetable::{Status, Train, clock_time};

/// The distance from one row to the next.
pub const PITCH: i32 = 62;
const HEIGHT: i32 = PITCH - 6;

/// Each column's heading and left edge.
pub const COLUMNS: [(&str, i32); 5] = [
    ("TIME", 20),
    ("LINE", 128),
    ("DESTINATION", 200),
    ("PLATFORM", 610),
    ("STATUS", 740),
];

pub struct Row {
    pub train: Train,
    pub card: Id<Compound>,
    pill: Id<Color>,
    status: Id<Text>,
}

impl Row {
    pub fn add(scene: &mut Scene, list: Id<Compound>, train: Train) -> Self {
        let [time, line, destination, platform, status] = COLUMNS.map(|(_, left)| left);
        let route = train.route();
        let (card, _) = plate(scene, list, [0, 0, WIDTH, HEIGHT], 10, CARD);
        let departs = label(&clock_time(train.minute(), ':'), 24.0, BRIGHT).bold();
        scene.add(card, departs.at([time, 0]).size([0, HEIGHT]));

        let (chip, _) = plate(scene, card, [line, 14, 48, 28], 7, route.color);
        let name = label(route.line, 15.0, Color::WHITE).bold();
        scene.add(chip, name.align(Align::Center).size([48, 28]));

        let place = label(route.destination, 21.0, BRIGHT).bold();
        scene.add(card, place.at([destination, 6]));
        scene.add(card, label(route.via, 13.0, DIM).at([destination, 33]));

        let (sign, _) = plate(scene, card, [platform + 12, 10, 44, 36], 8, GROUND);
        let number = label(&train.platform().to_string(), 20.0, BRIGHT).bold();
        scene.add(sign, number.align(Align::Center).size([44, 36]));

        let (holder, pill) = plate(scene, card, [status, 13, 148, 30], 15, CARD);
        let words = label("", 15.0, BRIGHT).bold().align(Align::Center);
        Self {
            train,
            card,
            pill,
            status: scene.add(holder, words.size([148, 30])),
        }
    }

    pub fn show_status(&self, scene: &mut Scene, minute: u64) {
        let (words, ink, fill) = match self.train.status(minute) {
            Status::OnTime => ("On time".into(), MINT, MINT.with_alpha(28)),
            Status::Delayed(late) => (format!("{late} min late"), AMBER, AMBER.with_alpha(36)),
            Status::Boarding => ("Boarding".into(), GROUND, MINT),
        };
        scene.edit(self.status).set_text(words);
        scene.edit(self.status).set_color(ink);
        scene.edit(self.pill).set_color(fill);
    }
}
