//! What can be set about one end of a game, and how it stands.

use std::time::Duration;

use super::Secret;

/// How a [`Server`](super::Server), a [`Client`](super::Client) or a [`Peer`](super::Peer) behaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// How long the other end may be silent. A client then tries as long again to get back in,
    /// and twice as long to join at first. By default 5 seconds.
    pub timeout: Duration,
    /// How long a peer waits for the game with the other to begin. By default 5 minutes.
    pub wait: Duration,
    /// How many clients a server takes at once: by default 64, and at most 512.
    pub max_clients: usize,
    /// How many updates a server sends in a second, at most. By default 20.
    pub updates_per_second: u32,
    /// The bytes a second, headers included, above which a server sends a client fewer updates,
    /// down to a quarter of them. By default 19,000.
    pub bytes_per_second: u32,
    /// What a server knows a client by. Whoever joins with the same is the same player. By default
    /// it is random.
    pub identity: Secret,
    /// The ticks by which both peers' inputs are put off, so that less is guessed. The one who
    /// hosts decides. By default 0, and at most 8.
    pub input_delay: u8,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(5),
            wait: Duration::from_secs(300),
            max_clients: 64,
            updates_per_second: 20,
            bytes_per_second: 19_000,
            identity: Secret::random(),
            input_delay: 0,
        }
    }
}

/// How one end of a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// It waits for the other end, for the first time or again.
    Connecting,
    /// Ticks are run.
    Playing,
    /// It is over, and the others are being told.
    Ending,
    /// It is over.
    Ended,
}
