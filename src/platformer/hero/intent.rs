//! What a player's input asks of their hero.

use glam::Vec2;

use crate::game::{Controls, Game};
use crate::input::{Button, Key};

/// Where a shot or the grapple is meant to go.
#[derive(Clone, Copy, Debug)]
pub(super) enum Aim {
    /// Along the direction keys.
    Keys,
    /// Towards the pointer. It has length 1.
    Along(Vec2),
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Intent {
    /// -1, 0 or 1 on each axis.
    pub steer: Vec2,
    pub jumps: bool,
    pub holds_jump: bool,
    pub drops: bool,
    pub dashes: bool,
    pub shoots: Option<Aim>,
    pub grapples: Option<Aim>,
    pub holds_grapple: bool,
    pub holds_wheel: bool,
    /// Where the pointer is on the screen, and the way to it from the hero.
    pub pointer: Option<(Vec2, Vec2)>,
}

pub(super) fn bind(game: Game) -> Game {
    game.action("jump", [Key::Space, Key::Char('z')])
        .action("dash", [Key::Shift])
        .action("shoot", ['x'])
        .action("shoot_at", [Button::Primary])
        .action("grapple", ['c'])
        .action("grapple_at", [Button::Secondary])
        .action("wheel", [Key::Char('q'), Key::Tab])
}

impl Intent {
    pub fn read(input: &Controls<'_>, position: Vec2) -> Self {
        let toward = input
            .pointer()
            .and_then(|point| (point - position).try_normalize());
        let aim = |by_keys: bool, by_pointer: bool| match toward {
            Some(toward) if by_pointer => Some(Aim::Along(toward)),
            _ => (by_keys || by_pointer).then_some(Aim::Keys),
        };
        Self {
            steer: Vec2::new(input.axis("left", "right"), input.axis("up", "down")),
            jumps: input.pressed("jump"),
            holds_jump: input.held("jump"),
            drops: input.pressed("down"),
            dashes: input.pressed("dash"),
            shoots: aim(input.held("shoot"), input.held("shoot_at")),
            grapples: aim(input.pressed("grapple"), input.pressed("grapple_at")),
            holds_grapple: input.held("grapple") || input.held("grapple_at"),
            holds_wheel: input.held("wheel"),
            pointer: input.screen_pointer().zip(toward),
        }
    }
}
