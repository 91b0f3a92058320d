//! Reading a player's input.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use glam::Vec2;

use super::{Control, Input};
use crate::game::{InputChange, Lens, Name};
use crate::input::{Button, Key};

/// A game's named actions, each with the controls that hold it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Actions {
    pub named: BTreeMap<Name, Vec<Control>>,
    /// A misspelt name is asked for in every tick, and is reported once.
    warned: OnceLock<()>,
}

impl Actions {
    fn controls(&self, name: &str) -> &[Control] {
        let controls = self.named.get(name);
        if controls.is_none() && self.warned.set(()).is_ok() {
            let known = Vec::from_iter(self.named.keys());
            log::warn!("no action is named {name:?}, so it is never held; the game has {known:?}");
        }
        controls.map_or(&[], Vec::as_slice)
    }
}

/// A named action, or one control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding<'a> {
    /// See [`Game::action`](crate::game::Game::action). One that the game lacks is never held, and
    /// the first such is logged as a warning.
    Action(&'a str),
    /// A key or a button.
    Control(Control),
}

impl Binding<'_> {
    pub(crate) fn controls<'a>(&'a self, actions: &'a Actions) -> &'a [Control] {
        match self {
            Self::Action(name) => actions.controls(name),
            Self::Control(control) => std::slice::from_ref(control),
        }
    }
}

impl<'a> From<&'a str> for Binding<'a> {
    fn from(action: &'a str) -> Self {
        Self::Action(action)
    }
}

macro_rules! controls {
    ($($control:ty),*) => {$(
        impl From<$control> for Binding<'_> {
            fn from(control: $control) -> Self {
                Self::Control(control.into())
            }
        }
    )*};
}
controls!(Control, Key, Button, char);

/// One player's input in this tick, against the last.
#[derive(Clone, Copy, Debug)]
pub struct Controls<'a> {
    pub(crate) now: &'a Input,
    pub(crate) before: &'a Input,
    pub(crate) actions: &'a Actions,
    pub(crate) lens: Lens,
}

impl<'a> Controls<'a> {
    /// Whether it is down.
    pub fn held<'b>(&self, binding: impl Into<Binding<'b>>) -> bool {
        self.states(binding.into())[1]
    }

    /// Whether it went down in this tick.
    pub fn pressed<'b>(&self, binding: impl Into<Binding<'b>>) -> bool {
        self.states(binding.into()) == [false, true]
    }

    /// Whether it went up in this tick.
    pub fn released<'b>(&self, binding: impl Into<Binding<'b>>) -> bool {
        self.states(binding.into()) == [true, false]
    }

    /// -1, 0 or 1, from which of the two is held.
    pub fn axis<'b, B: Into<Binding<'b>>>(&self, negative: B, positive: B) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// A vector of length 1 or 0, from the actions `left`, `right`, `up` and `down`.
    pub fn direction(&self) -> Vec2 {
        Vec2::new(self.axis("left", "right"), self.axis("up", "down")).normalize_or_zero()
    }

    /// Where the first finger, or else the mouse, is in the active world.
    pub fn pointer(&self) -> Option<Vec2> {
        self.screen_pointer().map(|point| self.lens.to_world(point))
    }

    /// Where it is on the overlay.
    pub fn screen_pointer(&self) -> Option<Vec2> {
        let pointers = self.now.pointers.iter();
        pointers
            .min_by_key(|(id, _)| *id == 0)
            .map(|(_, point)| *point)
    }

    /// Each finger's number, and where it is in the active world.
    pub fn touches(&self) -> impl Iterator<Item = (u32, Vec2)> + use<'a> {
        let (fingers, lens) = (
            self.now.pointers.iter().filter(|(id, _)| *id != 0),
            self.lens,
        );
        fingers.map(move |(id, point)| (*id, lens.to_world(*point)))
    }

    /// How far the wheel turned, in notches: positive is to the right and down.
    pub fn wheel(&self) -> Vec2 {
        self.now.wheel
    }

    /// What was typed.
    pub fn typed(&self) -> &'a str {
        &self.now.typed
    }

    /// The input as it came.
    pub fn raw(&self) -> &'a Input {
        self.now
    }

    /// Everything that differs from the last tick.
    pub fn changes(&self) -> Vec<InputChange> {
        let mut changes = Vec::new();
        let place = |input: &Input, id| {
            input
                .pointers
                .iter()
                .find(|own| own.0 == id)
                .map(|own| own.1)
        };
        for &(id, point) in &self.now.pointers {
            match place(self.before, id) {
                None => changes.push(InputChange::Entered(id, self.lens.to_world(point))),
                Some(old) if old == point => {}
                Some(_) => changes.push(InputChange::Moved(id, self.lens.to_world(point))),
            }
        }
        let released = self
            .before
            .held
            .iter()
            .filter(|control| self.released(**control));
        changes.extend(released.copied().map(InputChange::Released));
        let pressed = self
            .now
            .held
            .iter()
            .filter(|control| self.pressed(**control));
        changes.extend(pressed.copied().map(InputChange::Pressed));
        for action in self.actions.named.keys() {
            match self.states(Binding::Action(action)) {
                [false, true] => changes.push(InputChange::Began(action.clone())),
                [true, false] => changes.push(InputChange::Ended(action.clone())),
                _ => {}
            }
        }
        changes.extend(self.now.typed.chars().map(InputChange::Typed));
        changes
            .extend((self.now.wheel != Vec2::ZERO).then_some(InputChange::Wheel(self.now.wheel)));
        let gone = self
            .before
            .pointers
            .iter()
            .filter(|(id, _)| place(self.now, *id).is_none());
        changes
            .extend(gone.map(|(id, point)| InputChange::Exited(*id, self.lens.to_world(*point))));
        changes
    }

    /// Whether it was down, and whether it is.
    fn states(&self, binding: Binding<'_>) -> [bool; 2] {
        let controls = binding.controls(self.actions);
        [self.before, self.now]
            .map(|input| controls.iter().any(|control| input.held.contains(control)))
    }
}
