//! When to blank the screen, and which input only wakes it.

use std::time::Duration;

use crate::input::{Action, Event, Key, Pointer};

pub struct Idle {
    timeout: Option<Duration>,
    last_input: Duration,
    blanked: bool,
    /// What went down on a dark screen. Nothing that it does counts, until it is up again.
    muted: Vec<Held>,
}

#[derive(Clone, Copy, PartialEq)]
enum Held {
    Pointer(u32),
    Key(Key),
}

impl Idle {
    pub fn new(timeout: Option<Duration>) -> Self {
        Self {
            timeout,
            last_input: Duration::ZERO,
            blanked: false,
            muted: Vec::new(),
        }
    }

    pub fn is_blanked(&self) -> bool {
        self.blanked
    }

    pub fn set_blanked(&mut self, now: Duration, blanked: bool) {
        (self.blanked, self.last_input) = (blanked, now);
    }

    /// When the screen is to go dark.
    pub fn deadline(&self) -> Option<Duration> {
        self.last_input
            .checked_add(self.timeout.filter(|_| !self.blanked)?)
    }

    /// Takes out what was done to a dark screen, and tells whether that should wake it.
    pub fn filter(&mut self, now: Duration, events: &mut Vec<Event>) -> bool {
        let mut wakes = false;
        events.retain(|event| {
            self.last_input = now;
            let (held, down) = match *event {
                Event::Key { key, pressed } => (Some(Held::Key(key)), Some(pressed)),
                Event::Pointer(Pointer { id, action, .. }) => {
                    let down =
                        (action != Action::Move).then_some(matches!(action, Action::Press(_)));
                    (Some(Held::Pointer(id)), down)
                }
                _ => (None, None),
            };
            let is_muted = held.is_some_and(|held| self.muted.contains(&held));
            if down == Some(false) {
                // Letting go of the button that blanked the screen must not wake it.
                self.muted.retain(|&muted| Some(muted) != held);
                return !is_muted;
            }
            wakes |= self.blanked;
            if self.blanked && down == Some(true) {
                self.muted.extend(held);
            }
            !self.blanked && !is_muted
        });
        wakes
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Button;

    fn finger(action: Action) -> Event {
        Event::Pointer(Pointer {
            id: 1,
            position: glam::Vec2::ZERO,
            action,
        })
    }

    #[test]
    fn the_touch_that_wakes_the_screen_presses_nothing() {
        let second = Duration::from_secs(1);
        let [press, release] =
            [Action::Press, Action::Release].map(|action| finger(action(Button::Primary)));
        let mut idle = Idle::new(Some(second));
        idle.set_blanked(second, true);
        assert_eq!(idle.deadline(), None);

        let mut events = vec![press];
        assert!(idle.filter(second * 5, &mut events));
        idle.set_blanked(second * 5, false);
        events.extend([finger(Action::Move), release, press, release]);
        idle.filter(second * 6, &mut events);
        assert_eq!(events, [press, release]);
        assert_eq!(idle.deadline(), Some(second * 7));
    }

    #[test]
    fn letting_go_is_delivered_and_does_not_wake() {
        let mut idle = Idle::new(None);
        idle.set_blanked(Duration::ZERO, true);
        let mut events = vec![finger(Action::Release(Button::Primary))];
        assert!(!idle.filter(Duration::ZERO, &mut events));
        assert_eq!(events.len(), 1);
    }
}
