//! What the two ends of a call say to each other, as MessagePack.

use std::net::SocketAddr;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use xxhash_rust::xxh3::xxh3_64;

use super::delta::Version;
use super::link::{CallId, Caller, Channel, Limits, Listener};
use super::{NetError, Refusal, Secret, Settings, Violation};
use crate::game::{Cue, Game, Input, PlayerId, decode};

/// A longer name of a game or a level is told by its start and its hash, so that a hello is short.
const MAX_NAME_CHARS: usize = 200;

/// How many of its newest inputs a client repeats in each message, against loss.
pub(super) const REPEATED_INPUTS: usize = 12;

/// The first two must keep their form, so that other versions can be told what is wrong.
#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Packet {
    /// A caller's first word.
    Hello(Hello),
    /// The last word to a caller who is not wanted.
    Refused(Refusal),

    /// A server's first word: who the client is.
    Welcome(PlayerId),
    #[serde(rename = "c")]
    Controls(Controls),
    #[serde(rename = "u")]
    Update(Update),
    /// A server's last word: the hash of the state that its last update gave.
    End(u64),

    /// A peer's first word to its caller: the input delay, and the state, squeezed.
    Start(u8, ByteBuf),
    /// One of ggrs's messages.
    #[serde(rename = "r")]
    Rollback(ByteBuf),
    /// A peer's last word: the state that it ends with, squeezed.
    Finish(ByteBuf),
    /// A peer's last word: the tick at which the states differed.
    Desync(u64),
}

impl Packet {
    pub fn to_bytes(&self) -> Vec<u8> {
        write(self)
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Hello {
    version: String,
    game: String,
    level: String,
    is_peer: bool,
    #[serde(with = "serde_bytes")]
    pub identity: [u8; 32],
}

impl Hello {
    pub fn new(game: &Game, is_peer: bool, identity: &Secret) -> Self {
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
            game: shortened(game.name()),
            level: shortened(game.level_name()),
            is_peer,
            identity: identity.0,
        }
    }

    /// Whether a host that would say this can play with a caller who has said that.
    pub fn admit(&self, caller: &Self) -> Result<(), Refusal> {
        Err(if self.version != caller.version {
            Refusal::Version(self.version.clone())
        } else if self.game != caller.game {
            Refusal::Game(self.game.clone())
        } else if self.level != caller.level {
            Refusal::Level(self.level.clone())
        } else if self.is_peer == caller.is_peer {
            return Ok(());
        } else if self.is_peer {
            Refusal::NotServer
        } else {
            Refusal::NotPeer
        })
    }
}

fn shortened(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_CHARS) {
        Some((end, _)) => format!("{}... ({:016x})", &name[..end], xxh3_64(name.as_bytes())),
        None => name.into(),
    }
}

/// A client's newest inputs. They name no player: the call does.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Controls {
    /// The newest version that it has.
    pub version: Version,
    /// The number of the first input. A call's inputs are numbered from 1.
    pub first: u32,
    /// Each input, and how many times in a row it comes.
    pub runs: Vec<(Input, u8)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Update {
    pub version: Version,
    /// The version that it builds on.
    pub base: Version,
    /// The number of this client's last input that has had its tick.
    pub applied: u32,
    /// It has [`Sounds`] aside, if there are any, and is the same for every client with this base.
    pub delta: ByteBuf,
}

/// Those since an update's base, each with the number of versions that have followed its own.
pub(super) type Sounds = Vec<(u8, Cue)>;

/// How many datagrams and messages a caller may send in a second: several times what it needs.
pub(super) fn allowance(tick_rate: u32) -> u32 {
    16 * tick_rate.max(60)
}

pub(super) fn listen(
    address: SocketAddr,
    key: &Secret,
    limits: Limits,
) -> Result<Listener, NetError> {
    Listener::bind(address, &key.0, limits).map_err(|cause| NetError::Socket { address, cause })
}

/// All that it takes to call a host, once or again.
pub(super) struct Dialler {
    host: SocketAddr,
    key: Secret,
    hello: Vec<u8>,
    timeout: Duration,
}

impl Dialler {
    pub fn new(
        host: SocketAddr,
        key: &Secret,
        game: &Game,
        is_peer: bool,
        settings: &Settings,
    ) -> Self {
        Self {
            host,
            key: key.clone(),
            hello: Packet::Hello(Hello::new(game, is_peer, &settings.identity)).to_bytes(),
            timeout: settings.timeout,
        }
    }

    /// The host may only just have been started, so it gets two timeouts to answer.
    pub fn call(&self) -> Result<Caller, NetError> {
        self.dial(self.timeout.saturating_mul(2))
    }

    pub fn call_again(&self) -> Result<Caller, NetError> {
        self.dial(self.timeout)
    }

    fn dial(&self, patience: Duration) -> Result<Caller, NetError> {
        let address = self.host;
        let mut caller = Caller::dial(address, &self.key.0, [patience, self.timeout])
            .map_err(|cause| NetError::Socket { address, cause })?;
        caller.send(Channel::Sure, &self.hello);
        Ok(caller)
    }
}

/// Tells a caller why they are not wanted, and hears no more of them.
pub(super) fn refuse(listener: &mut Listener, id: CallId, refusal: Refusal) {
    if let Some(caller) = listener.caller(id) {
        log::info!("{caller} is turned away: {refusal}");
    }
    listener.send(id, Channel::Sure, &Packet::Refused(refusal).to_bytes());
    listener.flush(id);
    listener.dismiss(id);
}

pub(super) fn write(value: &impl Serialize) -> Vec<u8> {
    rmp_serde::to_vec(value).expect("messages are plain data")
}

pub(super) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Violation> {
    decode(bytes).map_err(|_| Violation::Malformed)
}
