//! Players, and taking in their input.

use std::sync::LazyLock;

use super::Simulation;
use crate::game::{
    Binding, Clicked, Controls, Data, Input, InputEvent, Inputs, Joined, Left, PlayerId,
    PlayerState,
};
use crate::input::Button;

static NO_INPUT: LazyLock<Input> = LazyLock::new(Input::default);

impl Simulation {
    /// Everyone who takes part.
    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.state.shared.players.keys().copied()
    }

    /// A player, if they take part.
    pub fn player(&self, id: PlayerId) -> Option<&PlayerState> {
        self.state.shared.players.get(&id)
    }

    /// For giving a player an avatar or a camera.
    pub fn player_mut(&mut self, id: PlayerId) -> Option<&mut PlayerState> {
        self.state.shared.players.get_mut(&id)
    }

    /// The input of the first player who takes part.
    pub fn input(&self) -> Controls<'_> {
        self.input_of(self.players().next().unwrap_or_default())
    }

    /// A player's input. One who does not take part holds nothing.
    pub fn input_of(&self, id: PlayerId) -> Controls<'_> {
        let [now, before] = self
            .player(id)
            .map_or([&*NO_INPUT; 2], |player| [&player.input, &player.previous]);
        Controls {
            now,
            before,
            actions: &self.game.actions,
            lens: self.lens(id),
        }
    }

    /// Has an action, key or button that a player holds count as up until they let go of it, so
    /// that a press which a menu has used does nothing else.
    pub fn consume<'a>(&mut self, id: PlayerId, binding: impl Into<Binding<'a>>) {
        let Some(player) = self.state.shared.players.get_mut(&id) else {
            return;
        };
        for control in binding.into().controls(&self.game.actions) {
            player
                .consumed
                .extend(player.input.held.contains(control).then_some(*control));
            for input in [&mut player.input, &mut player.previous] {
                input.held.retain(|held| held != control);
            }
            player
                .pressing
                .take_if(|_| *control == Button::Primary.into());
        }
    }

    pub(super) fn take_in(&mut self, inputs: &Inputs) {
        let gone: Vec<_> = self
            .players()
            .filter(|id| !inputs.players.contains_key(id))
            .collect();
        for id in gone {
            self.raise(Left(id));
            self.deliver();
            self.state.shared.players.remove(&id);
        }
        for (&id, input) in &inputs.players {
            if self.player(id).is_none() {
                self.raise(Joined(id));
            }
            let player = self.state.shared.players.entry(id).or_default();
            let mut input = input.tamed();
            player
                .consumed
                .retain(|control| input.held.contains(control));
            input
                .held
                .retain(|control| !player.consumed.contains(control));
            player.previous = std::mem::replace(&mut player.input, input);
            if player.previous != player.input || player.input != player.input.continued() {
                self.tell_of_input(id);
            }
        }
        inputs
            .events
            .iter()
            .for_each(|event| self.raise(event.clone()));
    }

    fn tell_of_input(&mut self, id: PlayerId) {
        if self.game.handles(InputEvent::NAME) {
            self.input_of(id)
                .changes()
                .into_iter()
                .for_each(|change| self.raise(InputEvent { player: id, change }));
        }
        let input = self.input_of(id);
        let pressed = input.pressed(Button::Primary);
        if !pressed && !input.released(Button::Primary) {
            return;
        }
        let under = self.clickable_under(id);
        let Some(player) = self.player_mut(id) else {
            return;
        };
        let began_on = std::mem::replace(&mut player.pressing, under.filter(|_| pressed));
        if let Some(object) = under.filter(|_| !pressed && began_on == under) {
            self.raise(Clicked { object, player: id });
        }
    }
}
