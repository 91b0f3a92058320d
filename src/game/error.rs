//! What can go wrong in a game.

use super::{AssetError, Name};

/// A game that cannot start or go on, or a state that cannot be stored or restored.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GameError {
    /// An asset is missing or damaged.
    #[error(transparent)]
    Asset(#[from] AssetError),
    /// The state holds a behaviour, a global or an event whose type the game has not declared.
    #[error(
        "the game does not know the type named {0:?}; declare it with `Game::behaviour` or `Game::data`"
    )]
    Unknown(Name),
    /// The bytes or values are not a state of this game.
    #[error("not a usable game state: {0}")]
    Damaged(String),
    /// The game went past one of its [limits](crate::limits).
    #[error("{0}")]
    Limit(String),
    /// The game's own code called [`Simulation::fail`](super::Simulation::fail).
    #[error("{0}")]
    Failed(String),
}

impl GameError {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}
