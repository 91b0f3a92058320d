//! From a display's events to each tick's input.

use std::collections::VecDeque;

use super::{Control, Input};
use crate::input::{Action, Button, Event, Pointer};

/// Events beyond this many are taken in at once, and short presses among them may be missed.
const MAX_WAITING: usize = 1024;

/// Turns [`Event`]s into one [`Input`] for each tick. A press that is shorter than a tick is held
/// for one, so that none is lost.
///
/// ```
/// use repaint::game::{Input, InputQueue};
/// use repaint::{Event, Key};
///
/// let mut queue = InputQueue::default();
/// queue.extend([true, false].map(|pressed| Event::Key { key: Key::Space, pressed }));
/// assert_eq!(queue.take(), Input::holding([Key::Space]));
/// assert_eq!(queue.take(), Input::default());
/// ```
#[derive(Clone, Debug, Default)]
pub struct InputQueue {
    waiting: VecDeque<Event>,
    input: Input,
    /// Fingers that have let go. They stay for the tick that sees them do so.
    lifted: Vec<u32>,
}

impl InputQueue {
    /// Adds an event, whose position is in the overlay's coordinates.
    pub fn push(&mut self, event: Event) {
        let is_move = |event: &Event| match event {
            Event::Pointer(pointer) if pointer.action == Action::Move => Some(pointer.id),
            _ => None,
        };
        if is_move(&event).is_some() && self.waiting.back().and_then(is_move) == is_move(&event) {
            self.waiting.pop_back();
        }
        self.waiting.push_back(event);
        if self.waiting.len() > MAX_WAITING {
            self.take();
        }
    }

    /// The input for the next tick.
    pub fn take(&mut self) -> Input {
        self.input = self.input.continued();
        self.input
            .pointers
            .retain(|(id, _)| !self.lifted.contains(id));
        self.lifted.clear();
        let mut changed = Vec::new();
        let mut typed = String::new();
        while let Some(event) = self.waiting.front().copied() {
            let change = change_of(event);
            // A click is seen where it happened, and not where the pointer went next.
            let clicked = changed
                .iter()
                .any(|control| matches!(control, Control::Button(_)));
            if change.is_some_and(|(control, _)| changed.contains(&control))
                || clicked && matches!(event, Event::Pointer(_))
                || typed.chars().count() == Input::MAX_EACH
            {
                break;
            }
            self.waiting.pop_front();
            match event {
                Event::Pointer(pointer) => self.point(pointer),
                Event::Wheel { delta, .. } => self.input.wheel += delta,
                Event::Text(character) => typed.push(character),
                _ => {}
            }
            if let Some((control, down)) = change {
                changed.push(control);
                self.input.held.retain(|held| *held != control);
                // One finger's lifting does not let go for another.
                let touching = |(id, _): &(u32, _)| *id != 0 && !self.lifted.contains(id);
                let kept =
                    control == Button::Primary.into() && self.input.pointers.iter().any(touching);
                self.input.held.extend((down || kept).then_some(control));
            }
        }
        self.input.typed = typed.into();
        self.input.clone()
    }

    fn point(&mut self, pointer: Pointer) {
        let pointers = &mut self.input.pointers;
        // Whole pixels keep recordings small.
        let entry = (pointer.id, pointer.position.floor());
        match pointers.iter_mut().find(|(id, _)| *id == pointer.id) {
            Some(known) => *known = entry,
            None => pointers.push(entry),
        }
        match pointer.action {
            Action::Cancel => pointers.retain(|(id, _)| *id != pointer.id),
            Action::Release(_) if pointer.id != 0 => self.lifted.push(pointer.id),
            _ => {}
        }
    }
}

/// The control that an event is about, and whether it goes down.
fn change_of(event: Event) -> Option<(Control, bool)> {
    match event {
        Event::Key { key, pressed } => Some((key.into(), pressed)),
        Event::Pointer(pointer) => match pointer.action {
            Action::Press(button) => Some((button.into(), true)),
            Action::Release(button) => Some((button.into(), false)),
            Action::Cancel => Some((Button::Primary.into(), false)),
            Action::Move => None,
        },
        _ => None,
    }
}

impl Extend<Event> for InputQueue {
    fn extend<I: IntoIterator<Item = Event>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.push(event));
    }
}
