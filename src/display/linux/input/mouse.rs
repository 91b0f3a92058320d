//! The one pointer that all mice, tablets and touchpads move.

use glam::Vec2;

use crate::input::{Action, Event};

pub struct Mouse {
    pub position: Vec2,
    /// Whether it was used more lately than a touch screen.
    pub in_use: bool,
}

impl Mouse {
    pub fn at(position: Vec2) -> Self {
        Self {
            position,
            in_use: false,
        }
    }

    pub fn move_to(&mut self, position: Vec2, events: &mut Vec<Event>) {
        if std::mem::replace(&mut self.position, position) != position {
            self.in_use = true;
            events.push(self.event(Action::Move));
        }
    }

    pub fn event(&self, action: Action) -> Event {
        Event::pointer(0, self.position, action)
    }
}
