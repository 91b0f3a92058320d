//! Following the fingers on one touch screen.

use glam::{IVec2, Vec2};

use super::Seat;
use crate::display::linux::sys::MAX_SLOTS;
use crate::input::{Action, Button, Event, Pointer};

/// The range of a device's two axes.
#[derive(Clone, Copy)]
pub struct Axes {
    pub least: IVec2,
    pub most: IVec2,
}

impl Axes {
    /// The middle of a step, from 0 to 1, so that a device with a step for each pixel hits that pixel.
    pub fn fraction(self, raw: IVec2) -> Vec2 {
        let least = self.least.as_vec2();
        (raw.as_vec2() - least + 0.5) / (self.most.as_vec2() - least + 1.0).max(Vec2::ONE)
    }
}

/// The kernel's slots. A screen that follows one finger uses only the first.
#[derive(Default)]
pub struct Fingers {
    pub slots: [Slot; MAX_SLOTS],
    pub current: usize,
}

#[derive(Default)]
pub struct Slot {
    /// The kernel sends only what changed, so this outlives the touch.
    pub raw: IVec2,
    /// The kernel's number for the touch that is in it.
    pub contact: Option<i32>,
    /// That number, and the pointer, as they were last reported.
    reported: Option<(i32, Pointer)>,
}

impl Fingers {
    pub fn slot(&mut self) -> Option<&mut Slot> {
        self.slots.get_mut(self.current)
    }

    /// Reports what differs from the last report.
    pub fn report(&mut self, axes: Axes, seat: &mut Seat, events: &mut Vec<Event>) {
        for slot in &mut self.slots {
            if let Some((_, last)) = slot
                .reported
                .take_if(|(contact, _)| Some(*contact) != slot.contact)
            {
                // Where it was last seen: many screens report nonsense as a finger lifts.
                events.push(Event::Pointer(Pointer {
                    action: Action::Release(Button::Primary),
                    ..last
                }));
            }
            let Some(contact) = slot.contact else {
                continue;
            };
            let position = seat.clamp(seat.calibration.apply(axes.fraction(slot.raw)) * seat.size);
            let (id, action) = match slot.reported {
                Some((_, last)) if last.position == position => continue,
                Some((_, last)) => (last.id, Action::Move),
                None => {
                    seat.last_finger = seat.last_finger.checked_add(1).unwrap_or(1);
                    seat.mouse.in_use = false;
                    (seat.last_finger, Action::Press(Button::Primary))
                }
            };
            let pointer = Pointer {
                id,
                position,
                action,
            };
            slot.reported = Some((contact, pointer));
            events.push(Event::Pointer(pointer));
        }
    }

    pub fn cancel(&mut self, events: &mut Vec<Event>) {
        for slot in &mut self.slots {
            slot.contact = None;
            if let Some((_, last)) = slot.reported.take() {
                events.push(Event::Pointer(Pointer {
                    action: Action::Cancel,
                    ..last
                }));
            }
        }
    }
}
