//! A few words to the player, over the game.

use std::time::Duration;

use glam::Vec2;

use crate::color::Color;
use crate::scene::{Compound, Id, Place, Scene, Text};

const MARGIN: f32 = 4.0;

pub(super) struct Notice {
    panel: Id<Compound>,
    plate: Id<Color>,
    label: Id<Text>,
    /// What was last said, and until when it shows.
    said: Option<(String, Duration)>,
}

impl Notice {
    pub fn new(scene: &mut Scene) -> Self {
        let panel = scene.add(scene.root(), Compound::new().z(i32::MAX).visible(false));
        Self {
            panel,
            plate: scene.add(panel, Color::hex(0x101820).size([0, 0])),
            label: scene.add(
                panel,
                Text::new("").tabular_digits().at([MARGIN, MARGIN / 2.0]),
            ),
            said: None,
        }
    }

    /// Shows `text` for about as long as it takes to read.
    pub fn say(&mut self, text: String, now: Duration) {
        let until = now + Duration::from_millis(1500 + 25 * text.len() as u64);
        self.said = (!text.is_empty()).then_some((text, until));
    }

    /// When what was said is to go.
    pub fn deadline(&self) -> Option<Duration> {
        self.said.as_ref().map(|(_, until)| *until)
    }

    /// Shows what was last said, or else `status`, at the bottom left of a root of size `room`.
    pub fn show(&mut self, scene: &mut Scene, room: [u32; 2], status: &str, now: Duration) {
        self.said.take_if(|(_, until)| *until <= now);
        let text = self.said.as_ref().map_or(status, |(text, _)| text);
        scene.edit(self.panel).set_visible(!text.is_empty());
        if text.is_empty() {
            return;
        }
        let mut label = scene.edit(self.label);
        label.clear_size();
        label.set_text(text);
        label.set_font_size((room[0] / 40).clamp(8, 14) as f32);
        let widest = room[0].saturating_sub(4 * MARGIN as u32).max(1);
        if scene
            .size_of(self.label)
            .is_some_and(|[width, _]| width > widest)
        {
            scene.edit(self.label).set_size([widest, 0]);
        }
        let [width, height] = scene.size_of(self.label).unwrap_or_default();
        let size = Vec2::new(width as f32 + 2.0 * MARGIN, height as f32 + MARGIN);
        scene.edit(self.plate).set_size(size);
        scene
            .edit(self.panel)
            .set_position([MARGIN, room[1] as f32 - size.y - MARGIN]);
    }

    pub fn hide(&mut self, scene: &mut Scene) {
        scene.edit(self.panel).set_visible(false);
    }
}
