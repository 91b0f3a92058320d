//! Drawing the screens: light letters on black, on whole pixels, so that they survive any palette.

use glam::{IVec2, UVec2};

use super::lettering::SIZE;
use super::{Lives, Score, Screen, Screens};
use crate::color::Color;
use crate::game::{Moment, Outcome, Simulation};
use crate::scene::{Place, Text};
use crate::text::Align;

const GOLD: Color = Color::hex(0xffe066);
const MINT: Color = Color::hex(0x8cffa0);
const ROSE: Color = Color::hex(0xffa8a8);

/// Letters are enlarged once for each time that the screen holds this.
const SMALL_SCREEN: IVec2 = IVec2::new(160, 112);
/// Lengths, in pixels of a letter.
const PADDING: i32 = 6;
const GAP: i32 = 5;
/// More lives than this are shown as a number.
const MAX_HEARTS: u32 = 5;

struct Card {
    heading: String,
    accent: Color,
    body: String,
    prompt: &'static str,
}

/// A card's pieces of text, each with its height, and the size of the whole.
struct Layout {
    lines: Vec<(Text, i32)>,
    size: IVec2,
    scale: i32,
}

pub(super) fn draw(screens: &Screens, moment: &mut Moment<'_>) {
    let sim = moment.sim();
    let room = UVec2::from(sim.game().size()).as_ivec2();
    let scale = (room / SMALL_SCREEN).min_element().max(1);
    if screens.status_line {
        draw_status_line(moment, room, scale);
    }
    let Some(card) = Card::of(screens, sim) else {
        return;
    };
    // First the letters shrink, then the heading, and last the body is left out.
    let choices = (1..=scale).rev().map(|scale| (scale, 2, true));
    let choices = choices.chain([(1, 1, true), (1, 2, false)]);
    let layout = choices
        .map(|choice| card.lay_out(moment, room.x, choice))
        .find(|layout| layout.size.cmple(room).all());
    let layout = layout.unwrap_or_else(|| card.lay_out(moment, room.x, (1, 1, false)));
    let Layout { lines, size, scale } = layout;

    let corner = (room - size) / 2;
    let mut sketch = moment.on_screen();
    for (ring, color) in (0..).zip([Color::BLACK, card.accent, Color::BLACK]) {
        sketch.add(
            color
                .at(corner + ring * scale)
                .size(size - 2 * ring * scale),
        );
    }
    let mut place = corner + PADDING * scale;
    for (text, height) in lines {
        sketch.add(text.at(place).size([size.x - 2 * PADDING * scale, height]));
        place.y += height + GAP * scale;
    }
}

fn draw_status_line(moment: &mut Moment<'_>, room: IVec2, scale: i32) {
    let sim = moment.sim();
    let mut sketch = moment.on_screen();
    let margin = 2 * scale;
    if let Some(Score(score)) = sim.global() {
        sketch.add(letters(&format!("{score:04}"), scale).at([margin, margin]));
    }
    if let Some(&Lives(lives)) = sim.global() {
        let hearts = match lives {
            0..=MAX_HEARTS => "♥".repeat(lives as usize),
            _ => format!("{lives} ♥"),
        };
        let hearts = letters(&hearts, scale).color(ROSE);
        sketch.add_anchored(hearts.at([room.x - margin + scale, margin]), [1, 0]);
    }
}

fn letters(text: &str, scale: i32) -> Text {
    Text::new(text)
        .family(Screens::FONT)
        .font_size((SIZE * scale) as f32)
}

impl Card {
    fn of(screens: &Screens, sim: &Simulation) -> Option<Self> {
        let (help, again) = (|| screens.help.to_string(), "Enter: play again");
        let (heading, accent, body, prompt) = match Screens::showing(sim) {
            Screen::Playing | Screen::Ending(_) => return None,
            Screen::Title => (&*screens.title, GOLD, help(), "Enter or tap"),
            Screen::Paused => ("Paused", GOLD, help(), "P: go on\nR: restart"),
            Screen::Ended(Outcome::Won) => ("You win!", MINT, result(screens, sim), again),
            Screen::Ended(_) => ("Game over", ROSE, result(screens, sim), again),
        };
        Some(Self {
            heading: heading.into(),
            accent,
            body,
            prompt,
        })
    }

    fn lay_out(
        &self,
        moment: &mut Moment<'_>,
        room: i32,
        (scale, emphasis, has_body): (i32, i32, bool),
    ) -> Layout {
        let wrapped = Some((room - 2 * PADDING * scale).max(1) as u32);
        let body = if has_body { &self.body } else { "" };
        let pieces = [
            (
                letters(&self.heading, scale * emphasis).color(self.accent),
                wrapped.filter(|_| emphasis == 1),
            ),
            (letters(body, scale), wrapped),
            (letters(self.prompt, scale).color(self.accent), wrapped),
        ];
        let (mut lines, mut size) = (Vec::new(), IVec2::new(0, -GAP * scale));
        for (text, width) in pieces
            .into_iter()
            .filter(|(text, _)| !text.text().is_empty())
        {
            let own = moment
                .scene()
                .fonts_mut()
                .measure(text.text(), text.style(), width);
            let own = UVec2::from(own).as_ivec2();
            size = IVec2::new(size.x.max(own.x), size.y + GAP * scale + own.y);
            lines.push((text.align(Align::Center), own.y));
        }
        size += IVec2::new(2 * PADDING, 2 * PADDING - 2) * scale;
        Layout { lines, size, scale }
    }
}

fn result(screens: &Screens, sim: &Simulation) -> String {
    let score = sim.global().map(|Score(score)| match Screens::best(sim) {
        Some(best) => format!("Score {score}\nBest {best}"),
        None => format!("Score {score}"),
    });
    let summary = screens.summary.as_ref().map(|summary| summary(sim));
    Vec::from_iter(score.into_iter().chain(summary)).join("\n")
}
