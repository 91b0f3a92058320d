//! The kit's events. A game or script may raise the first seven, and handle any.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Arrow, Order, Sides};
use crate::game::{Data, Game, Name, ObjectId};

macro_rules! events {
    ($($(#[$doc:meta])* $event:ident = $name:literal {
        $($(#[$field_doc:meta])* $field:ident: $kind:ty,)*
    })*) => {
        $(
            $(#[$doc])*
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            pub struct $event {
                $($(#[$field_doc])* pub $field: $kind,)*
            }

            impl Data for $event {
                const NAME: &str = $name;
            }
        )*

        pub(super) fn declare(game: Game) -> Game {
            game$(.data::<$event>())*
        }
    };
}

events! {
    /// Switches every element that answers an activation id.
    Signal = "signal" {
        /// The id.
        id: Name,
        /// What is asked of them.
        #[serde(default)]
        order: Order,
    }

    /// Takes hearts from a hero, unless they were hurt a moment ago.
    Harm = "harm" {
        /// Whom.
        hero: ObjectId,
        /// How many.
        hearts: u8,
    }

    /// Gives a hero an item. Picking one up raises this too.
    Give = "give" {
        /// Whom.
        hero: ObjectId,
        /// What.
        item: Name,
        /// How many.
        quantity: u32,
    }

    /// Throws a hero, as a spring would.
    Launch = "launch" {
        /// Whom.
        hero: ObjectId,
        /// Their new velocity, in pixels a second.
        velocity: Vec2,
    }

    /// Changes which sides of a platform hold a grapple. One that holds already stays.
    SetGrappleSides = "set_grapple_sides" {
        /// The platform.
        platform: ObjectId,
        /// The sides.
        sides: Sides,
    }

    /// Moves the surface of a `water` element, no higher than its `top`. It rises on from there.
    SetWater = "set_water" {
        /// The element.
        water: ObjectId,
        /// The height in the world, in pixels.
        surface: f32,
    }

    /// Takes every hero to the start of a level, which is built afresh.
    EnterLevel = "enter_level" {
        /// Its name.
        level: Name,
    }

    /// A level has been built.
    LevelStarted = "level_started" {
        /// Its name.
        level: Name,
    }

    /// Sent to each element that answers a [`Signal`]. Send one yourself to switch a single element.
    Activated = "activated" {
        /// The element.
        object: ObjectId,
        /// The signal's id.
        id: Name,
        /// What the signal asks.
        order: Order,
    }

    /// Sent to whatever [target](super::planes::TARGET) an arrow hits.
    Shot = "shot" {
        /// What was hit.
        object: ObjectId,
        /// Who shot it.
        hero: ObjectId,
        /// With what.
        arrow: Arrow,
    }

    /// A trap or spawner has made something.
    Spawned = "spawned" {
        /// The trap or spawner.
        spawner: ObjectId,
        /// What it made.
        object: ObjectId,
        /// Which entry of its list that is.
        what: Name,
    }

    /// Heroes will come back at another place from now on.
    CheckpointReached = "checkpoint_reached" {
        /// The checkpoint.
        checkpoint: ObjectId,
        /// Who reached it.
        hero: ObjectId,
    }

    /// A hero has lost their last heart, and with it a life.
    HeroDied = "hero_died" {
        /// Who.
        hero: ObjectId,
    }
}
