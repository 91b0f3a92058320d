//! What the two ends of a call say to each other, as MessagePack.

use std::io::{Read, Write};
use std::net::SocketAddr;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::delta::{Delta, MAX_STATE_BYTES, Version};
use super::link::{CallId, Caller, Channel, Listener, MAX_MESSAGE_BYTES};
use super::{Fault, NetError, Refusal, Secret, Settings};
use crate::game::{Cue, Game, GameError, Input, PlayerId, decode};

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
            game: game.name().into(),
            level: game.level_name().into(),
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
    /// [`News`], squeezed. It is the same for every client with this base.
    pub news: ByteBuf,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct News {
    /// The sounds since the base, each with the number of versions that have followed its own.
    pub cues: Vec<(u8, Cue)>,
    pub delta: Delta,
}

/// How many datagrams and messages a caller may send in a second: several times what it needs.
pub(super) fn allowance(tick_rate: u32) -> u32 {
    16 * tick_rate.max(60)
}

/// Calls a host, and waits for its answer for this many timeouts.
pub(super) fn call(
    host: SocketAddr,
    key: &Secret,
    settings: &Settings,
    hello: Hello,
    timeouts: u32,
) -> Result<Caller, NetError> {
    let patience = [settings.timeout.saturating_mul(timeouts), settings.timeout];
    let mut caller = Caller::dial(host, key, patience)?;
    caller.send(Channel::Sure, &Packet::Hello(hello).to_bytes());
    Ok(caller)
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

pub(super) fn read<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Fault> {
    decode(bytes).map_err(|_| Fault::Malformed)
}

/// Compresses a state, or news of one.
pub(super) fn squeeze(bytes: &[u8]) -> Result<ByteBuf, GameError> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    let squeezed = encoder.write_all(bytes).and_then(|()| encoder.finish());
    let squeezed = squeezed.map_err(GameError::damaged)?;
    // With room for the packet around it.
    if bytes.len() > MAX_STATE_BYTES || squeezed.len() + 64 > MAX_MESSAGE_BYTES {
        return Err(too_large());
    }
    Ok(squeezed.into())
}

pub(super) fn expand(bytes: &[u8]) -> Result<Vec<u8>, Fault> {
    let mut expanded = Vec::new();
    let mut decoder = DeflateDecoder::new(bytes).take(MAX_STATE_BYTES as u64 + 1);
    match decoder.read_to_end(&mut expanded) {
        Ok(..=MAX_STATE_BYTES) => Ok(expanded),
        Ok(_) => Err(Fault::Oversized),
        Err(_) => Err(Fault::Malformed),
    }
}

pub(super) fn too_large() -> GameError {
    let [whole, squeezed] = [MAX_STATE_BYTES, MAX_MESSAGE_BYTES].map(|bytes| bytes >> 20);
    GameError::Limit(format!(
        "a state that is sent may take at most {whole} MiB, and {squeezed} MiB compressed"
    ))
}
