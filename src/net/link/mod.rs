//! Messages between a [`Listener`] and its [`Caller`]s: netcode's handshake and encryption under
//! renet's channels. It uses nothing else of this crate, so tests build it too, to say what no honest
//! end would.
//!
//! The sockets are our own, since some packets make those crates panic and must be kept from them.

mod caller;
mod door;
mod line;
mod listener;

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, UdpSocket};

use renetcode::NETCODE_MAX_PACKET_BYTES;
use serde::{Deserialize, Serialize};

pub use self::caller::Caller;
pub use self::line::{Channel, MAX_MESSAGE_BYTES};
pub use self::listener::{CallId, Limits, Listener};

/// What both ends must have.
pub type Key = [u8; 32];

const PROTOCOL: u64 = u64::from_be_bytes(*b"repaint1");

/// A netcode token must name its host. Hosts behind a relay or on every interface do not know what
/// they are called, so all go by this name, to which nothing is ever sent. The key tells them apart.
const NOMINAL_HOST: SocketAddr = SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::UNSPECIFIED, 0));

/// A flood of datagrams must not hold up a tick for long.
const MAX_DATAGRAMS_AT_ONCE: usize = 4096;

/// How often the last word is said, since nothing answers it.
const FAREWELLS: usize = 5;

/// Bytes that have gone each way, with the headers of UDP and IP.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Traffic {
    /// From this end.
    pub sent: u64,
    /// To this end.
    pub received: u64,
}

/// How one end of a connection can break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// A message that cannot be read, or has no place.
    #[error("a malformed message")]
    Malformed,
    /// A message past the limit.
    #[error("an oversized message")]
    Oversized,
    /// More messages than any game needs.
    #[error("too many messages")]
    TooFrequent,
}

/// What comes of a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Heard {
    /// A whole message.
    Message(Vec<u8>),
    /// The other end has ended it.
    HungUp,
    /// The listener has all the calls that it takes.
    Busy,
    /// The other end has been silent for too long.
    Silence,
    /// The other end has broken the rules.
    Violation(Violation),
}

#[derive(Debug)]
struct Socket {
    udp: UdpSocket,
    address: SocketAddr,
}

impl Socket {
    fn bind(address: SocketAddr) -> io::Result<Self> {
        let udp = UdpSocket::bind(address)?;
        udp.set_nonblocking(true)?;
        udp.local_addr().map(|address| Self { udp, address })
    }

    /// Its bytes, with the headers of UDP and IP.
    fn weigh(&self, datagram: &[u8]) -> u64 {
        datagram.len() as u64 + if self.address.is_ipv4() { 28 } else { 48 }
    }

    /// Gives the bytes that it takes. One that cannot be sent is as good as lost on the way.
    fn send(&self, datagram: &[u8], to: SocketAddr) -> u64 {
        if let Err(error) = self.udp.send_to(datagram, to) {
            log::debug!("cannot send to {to}: {error}");
        }
        self.weigh(datagram)
    }

    /// The datagrams that have come, but for those that netcode cannot safely be given.
    fn receive(&self) -> Vec<(SocketAddr, Vec<u8>)> {
        let mut buffer = [0; NETCODE_MAX_PACKET_BYTES];
        let mut datagrams = Vec::new();
        for _ in 0..MAX_DATAGRAMS_AT_ONCE {
            match self.udp.recv_from(&mut buffer) {
                Ok((length, from)) if is_framed(&buffer[..length]) => {
                    datagrams.push((from, buffer[..length].to_vec()))
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => break,
                // Some systems report here that an earlier datagram was not delivered.
                _ => {}
            }
        }
        datagrams
    }
}

/// netcode trusts the first byte for the length of the sequence number, before it checks anything.
fn is_framed(datagram: &[u8]) -> bool {
    const SEAL_BYTES: usize = 16;
    let sequence_bytes = datagram.first().map_or(0, |first| usize::from(first >> 4));
    sequence_bytes < 8 && datagram.len() > sequence_bytes + SEAL_BYTES
}
