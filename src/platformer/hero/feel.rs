//! The numbers behind a hero.

use serde::{Deserialize, Serialize};

/// How heroes move, and how much they can take. Distances are in pixels, and times in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Feel {
    /// The speed of a run.
    pub run_speed: f32,
    /// How quickly that is reached and lost on the ground.
    pub acceleration: f32,
    /// Likewise in the air.
    pub air_acceleration: f32,
    /// What is added in a second to the speed of a fall.
    pub gravity: f32,
    /// The fastest fall.
    pub fall_speed: f32,
    /// The upward speed at the start of a jump.
    pub jump_speed: f32,
    /// The share of it that is kept when the jump is let go early.
    pub jump_cut: f32,
    /// How long after running off an edge a jump still works.
    pub coyote_time: f32,
    /// How long before landing a jump may be pressed.
    pub jump_buffer: f32,
    /// The speed of a dash.
    pub dash_speed: f32,
    /// How long it lasts.
    pub dash_time: f32,
    /// From the start of one dash to the next.
    pub dash_interval: f32,
    /// The reach of the grapple.
    pub rope_length: f32,
    /// From one arrow to the next.
    pub shot_interval: f32,
    /// The hearts of a whole hero.
    pub hearts: u8,
    /// The lives that a hero starts with.
    pub lives: u8,
    /// How long nothing hurts a hero after something has.
    pub invulnerable_time: f32,
    /// How long a hero is gone after a fall or a death.
    pub respawn_time: f32,
}

impl Default for Feel {
    fn default() -> Self {
        Self {
            run_speed: 126.0,
            acceleration: 1260.0,
            air_acceleration: 960.0,
            gravity: 1080.0,
            fall_speed: 420.0,
            jump_speed: 360.0,
            jump_cut: 0.45,
            coyote_time: 0.1,
            jump_buffer: 0.1,
            dash_speed: 330.0,
            dash_time: 0.15,
            dash_interval: 0.5,
            rope_length: 144.0,
            shot_interval: 0.25,
            hearts: 5,
            lives: 3,
            invulnerable_time: 1.2,
            respawn_time: 0.7,
        }
    }
}
