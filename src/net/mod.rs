//! Multiplayer for any [`Game`](crate::game::Game), over UDP.
//!
//! - A [`Server`] runs beside the one simulation that counts. Each [`Client`] sends it inputs, gets
//!   back what changed, and predicts its own player meanwhile.
//! - Two [`Peer`]s exchange only inputs, and roll back when they have guessed wrong.
//!
//! Everything is encrypted, and only those with the host's [`Secret`] are answered. Nothing here
//! starts a thread or blocks: time is passed in, as the time since any moment that stays the same.

// Values.
mod address;
mod error;
mod secret;
mod settings;

// Carrying messages.
mod link;

// What they say.
mod delta;
mod hearing;
mod protocol;
mod squeeze;

// Who says it.
mod client;
mod peer;
mod server;

pub use self::address::{DEFAULT_PORT, resolve};
pub use self::client::{Client, ClientStats};
pub use self::error::{NetError, Refusal};
pub use self::link::{Traffic, Violation};
pub use self::peer::{Peer, PeerStats};
pub use self::secret::Secret;
pub use self::server::Server;
pub use self::settings::{Settings, Status};
