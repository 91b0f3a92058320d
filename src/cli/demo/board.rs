//! The departure board: a scene, and what changes in it with time.

use std::collections::VecDeque;
use std::time::Duration;

use repaint::prelude::*;

use super::row::{COLUMNS, PITCH, Row};
use super::theme::{AMBER, BRIGHT, DIM, GROUND, MARGIN, SIZE, WIDTH, label, plate};
use super::timetable::{FIRST_MINUTE, Train, clock_time};

const ROWS: usize = 7;
/// The board's clock runs fast, so that there is something to see. Its colon blinks on each beat.
const BEAT: Duration = Duration::from_secs(1);
const BEATS_IN_A_MINUTE: u64 = 2;
/// How long the rows take to move up after a train has left.
const SLIDE: Duration = Duration::from_millis(450);

pub struct Board {
    clock: Id<Text>,
    colon: Id<Text>,
    list: Id<Compound>,
    rows: VecDeque<Row>,
    note: Id<Text>,
    /// When the rows began to move up, while they do.
    sliding_since: Option<Duration>,
}

impl Board {
    pub fn new() -> (Self, Scene) {
        let mut scene = Scene::new(SIZE, GROUND);
        let page = scene.add(scene.root(), Compound::new().at([MARGIN, 0]));

        let (badge, _) = plate(&mut scene, page, [0, 26, 56, 56], 14, AMBER);
        let arrow = label("➜", 32.0, GROUND).bold().align(Align::Center);
        scene.add(badge, arrow.size([56, 56]));
        scene.add(page, label("Departures", 32.0, BRIGHT).bold().at([72, 23]));
        scene.add(page, label("Central Station", 16.0, DIM).at([73, 62]));
        let digits = |text| label(text, 46.0, AMBER).bold().tabular_digits();
        let clock = digits("").align(Align::Center).wrap(false);
        let clock = scene.add(page, clock.at([WIDTH - 148, 26]).size([148, 56]));
        let colon = digits(":").align(Align::Center);
        let colon = scene.add(page, colon.at([WIDTH - 148, 22]).size([148, 56]));

        for (heading, left) in COLUMNS {
            scene.add(page, label(heading, 12.0, DIM).bold().at([left, 110]));
        }
        let list = Compound::new().at([0, 134]);
        let list = scene.add(page, list.size([WIDTH, ROWS as i32 * PITCH]));

        let note = scene.add(page, label("", 14.0, DIM).at([2, 578]).size([0, 26]));
        let hint = label("O  shows what is repainted     Esc  quits", 14.0, DIM);
        let hint = hint.align(Align::Right).at([0, 578]);
        scene.add(page, hint.size([WIDTH - 2, 26]));
        let board = Self {
            clock,
            colon,
            list,
            rows: VecDeque::new(),
            note,
            sliding_since: None,
        };
        (board, scene)
    }

    /// Says how much of the screen a frame repainted.
    pub fn report(&self, scene: &mut Scene, painted: u64) {
        let percent = 100.0 * painted as f64 / scene.bounds().area() as f64;
        let words = format!("The last frame repainted {percent:.2}% of the screen");
        scene.edit(self.note).set_text(words);
    }

    /// Brings the board to the time `now`, and says when it next changes.
    pub fn update(&mut self, scene: &mut Scene, now: Duration) -> Flow {
        let beat = now.div_duration_f64(BEAT) as u64;
        let minute = FIRST_MINUTE + beat / BEATS_IN_A_MINUTE;
        scene.edit(self.clock).set_text(clock_time(minute, ' '));
        scene.edit(self.colon).set_visible(beat.is_multiple_of(2));

        let next = Train::next(minute);
        if self.rows.front().is_some_and(|row| row.train.0 < next.0) {
            self.sliding_since.get_or_insert(now);
        }
        let elapsed = (self.sliding_since).map_or(SLIDE, |start| now - start);
        if elapsed >= SLIDE {
            self.sliding_since = None;
            self.settle(scene, next);
        } else {
            let progress = elapsed.div_duration_f32(SLIDE);
            let eased = progress * progress * (3.0 - 2.0 * progress);
            scene
                .edit(self.list)
                .set_scroll([0.0, eased * PITCH as f32]);
            scene.edit(self.rows[0].card).set_opacity(1.0 - eased);
        }
        for row in &self.rows {
            row.show_status(scene, minute);
        }
        match self.sliding_since {
            Some(_) => Flow::Render,
            None => Flow::RestUntil(BEAT * (beat as u32 + 1)),
        }
    }

    /// Puts the rows from `first` on in their places, with one more waiting below.
    fn settle(&mut self, scene: &mut Scene, first: Train) {
        while let Some(row) = self.rows.pop_front_if(|row| row.train.0 < first.0) {
            scene.remove(row.card).expect("a row is removed once");
        }
        for place in self.rows.len()..=ROWS {
            let train = Train(first.0 + place as u64);
            self.rows.push_back(Row::add(scene, self.list, train));
        }
        scene.edit(self.list).set_scroll([0, 0]);
        for (row, place) in self.rows.iter().zip(0..) {
            scene.edit(row.card).set_position([0, place * PITCH]);
        }
    }
}
