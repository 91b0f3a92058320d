//! What can go wrong over a network.

use std::io;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Violation;
use crate::game::GameError;

/// A game over a network that cannot start or go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NetError {
    /// An address cannot be read or looked up.
    #[error("{address:?} is not a usable address: {cause}")]
    Address {
        /// As it was written.
        address: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A socket cannot be opened.
    #[error("cannot open a socket for {address}: {cause}")]
    Socket {
        /// Where it was to listen, or whom it was to call.
        address: SocketAddr,
        /// Why not.
        cause: io::Error,
    },
    /// A key file cannot be read or created. The cause of one that is missing or empty is
    /// [`NotFound`](io::ErrorKind::NotFound).
    #[error("{}: {cause}", path.display())]
    KeyFile {
        /// Which.
        path: PathBuf,
        /// Why not.
        cause: io::Error,
    },
    /// The host never answered. It does not answer those with another key.
    #[error("no answer from {0}: no host is there, or it has another key")]
    NoAnswer(SocketAddr),
    /// The other peer did not come within [`Settings::wait`](super::Settings::wait).
    #[error("the other player did not come within {} seconds", .0.as_secs_f32())]
    Alone(Duration),
    /// The other end answered once, and does no longer.
    #[error("lost the connection to {0}")]
    Lost(SocketAddr),
    /// The host will not have this player.
    #[error("turned away: {0}")]
    Refused(Refusal),
    /// The other end broke the rules.
    #[error("the other end sent {0}")]
    Violation(#[from] Violation),
    /// The two ends should have had the same state at this tick, and did not.
    #[error(
        "out of step with the other end at tick {0}: the games differ, or a tick depends on more than the state and the inputs"
    )]
    Desync(u64),
    /// The state cannot be sent or taken in, or a tick failed.
    #[error(transparent)]
    Game(#[from] GameError),
}

/// Why a host will not have a player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// It runs this other version of the library.
    #[error("the host runs another version of repaint, {0:?}")]
    Version(String),
    /// It plays this other game.
    #[error("the host plays another game, {0:?}")]
    Game(String),
    /// It plays this other level.
    #[error("the host plays another level, {0:?}")]
    Level(String),
    /// It is a peer, and was called by a client.
    #[error("the host is a peer, and takes no clients")]
    NotServer,
    /// It is a server, and was called by a peer.
    #[error("the host is a server, and takes no peers")]
    NotPeer,
    /// It has all the players that it takes.
    #[error("the game is full")]
    Full,
    /// The same player has joined again.
    #[error("this player has joined from elsewhere")]
    Replaced,
    /// See [`Server::kick`](super::Server::kick).
    #[error("the host has removed this player")]
    Kicked,
    /// The player broke the rules.
    #[error("the host got {0}")]
    Violation(Violation),
}
