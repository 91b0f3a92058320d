//! The few controls that a kiosk needs, composed from components.

mod button;
mod editing;
mod field;
mod keyboard;
mod line;
mod pages;
mod theme;

use std::time::Duration;

use glam::Vec2;
use rustc_hash::FxHashMap;

pub use self::button::Button;
pub use self::field::Field;
pub use self::keyboard::Keyboard;
pub use self::pages::Pages;
pub use self::theme::Theme;
use super::Ui;
use crate::input::Key;
use crate::scene::{NodeId, Scene};

#[derive(Default)]
pub(super) struct Controls {
    pub theme: Theme,
    pub buttons: FxHashMap<NodeId, button::State>,
    pub books: FxHashMap<NodeId, pages::Book>,
    pub fields: FxHashMap<NodeId, field::State>,
    keyboard: Option<keyboard::Shown>,
    /// An editing key that is down, and when it next repeats.
    pub held_key: Option<(Key, Duration)>,
}

impl Controls {
    pub fn takes_taps(&self, node: NodeId) -> bool {
        self.buttons.contains_key(&node)
            || self.fields.contains_key(&node)
            || self.is_keyboard(node)
    }

    pub fn is_keyboard(&self, node: NodeId) -> bool {
        self.keyboard
            .as_ref()
            .is_some_and(|keyboard| node == keyboard.panel.into())
    }

    /// Whether the presses that it takes go unreported.
    pub fn is_silent(&self, node: NodeId) -> bool {
        let disabled = self
            .buttons
            .get(&node)
            .is_some_and(|button| !button.settings.enabled);
        disabled || self.is_keyboard(node) || self.key_of(node).is_some()
    }

    fn key_of(&self, node: NodeId) -> Option<keyboard::Cap> {
        self.keyboard.as_ref()?.cap_of(node)
    }

    pub fn forget(&mut self, node: NodeId) {
        self.buttons.remove(&node);
        self.books.remove(&node);
        self.fields.remove(&node);
    }

    /// How many records of nodes there are.
    pub fn records(&self) -> usize {
        self.buttons.len() + self.books.len() + self.fields.len()
    }
}

impl Ui {
    /// Does what a tap on a control is for.
    pub(super) fn activate(&mut self, scene: &mut Scene, node: NodeId, position: Vec2) {
        let button = self
            .controls
            .buttons
            .get(&node)
            .map(|button| button.settings);
        if let Some(cap) = self.controls.key_of(node) {
            self.strike(scene, cap);
        } else if let Some(page) = button
            .filter(|button| button.enabled)
            .and_then(|button| button.page)
        {
            self.show_page(scene, page);
        } else {
            self.move_caret_to(scene, node, position);
        }
    }
}
