//! Handshakes that are under way.
//!
//! Each call has a netcode server of its own. One for all would search its clients for every
//! datagram, and would keep an abandoned handshake until its token expired, which ours never do. It
//! would then ignore later callers from that address, and after 4,096 of them everyone.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};
use xxhash_rust::xxh3::xxh3_64;

use super::{Key, NOMINAL_HOST, PROTOCOL, Socket};

/// The length of the datagram that starts a handshake. Its first byte is 0.
const REQUEST_BYTES: usize = 1078;

/// How many requests that led to a call are remembered, so that a copy of one gets no answer.
const REMEMBERED: usize = 4096;

/// The sealing of one call.
pub(super) struct Seal {
    pub netcode: Box<NetcodeServer>,
    /// What netcode knows its only client by.
    pub client: u64,
}

struct Handshake {
    netcode: Box<NetcodeServer>,
    /// The hash of the request, which a caller repeats until it is answered.
    request: u64,
    age: Duration,
}

pub(super) struct Door {
    key: Key,
    /// It is given each new request, and stays with the first that it accepts.
    spare: Box<NetcodeServer>,
    handshakes: BTreeMap<SocketAddr, Handshake>,
    past: VecDeque<u64>,
}

impl Door {
    pub fn new(key: &Key) -> Self {
        Self {
            key: *key,
            spare: netcode(key),
            handshakes: BTreeMap::new(),
            past: VecDeque::new(),
        }
    }

    /// Gives up on the handshakes that are then older than `patience`.
    pub fn pass(&mut self, time: Duration, patience: Duration) {
        self.handshakes.retain(|_, handshake| {
            handshake.age += time;
            handshake.age <= patience
        });
    }

    /// Takes a datagram from someone who has no call, while there is `room` for so many more calls.
    pub fn take_in(
        &mut self,
        socket: &Socket,
        from: SocketAddr,
        datagram: &mut [u8],
        room: usize,
    ) -> Option<Seal> {
        if datagram[0] & 0x0f == 0 {
            self.answer(socket, from, datagram, room);
            return None;
        }
        let netcode = &mut self.handshakes.get_mut(&from)?.netcode;
        let ServerResult::ClientConnected {
            client_id: client,
            payload,
            ..
        } = netcode.process_packet(from, datagram)
        else {
            return None;
        };
        socket.send(payload, from);
        let Handshake {
            netcode, request, ..
        } = self.handshakes.remove(&from)?;
        if self.past.len() == REMEMBERED {
            self.past.pop_front();
        }
        self.past.push_back(request);
        Some(Seal { netcode, client })
    }

    fn answer(&mut self, socket: &Socket, from: SocketAddr, datagram: &mut [u8], room: usize) {
        let request = xxh3_64(datagram);
        if datagram.len() != REQUEST_BYTES || datagram[0] != 0 || self.past.contains(&request) {
            return;
        }
        let has_room =
            self.handshakes.len() < room + usize::from(self.handshakes.contains_key(&from));
        // With no room, netcode tells a caller who has the key so.
        self.spare.set_max_clients(has_room.into());
        let repeated = self
            .handshakes
            .values_mut()
            .find(|handshake| handshake.request == request);
        let is_new = repeated.is_none();
        let server = repeated.map_or(&mut self.spare, |handshake| &mut handshake.netcode);
        let ServerResult::PacketToSend { payload, .. } = server.process_packet(from, datagram)
        else {
            return;
        };
        socket.send(payload, from);
        if is_new && has_room {
            let handshake = Handshake {
                netcode: std::mem::replace(&mut self.spare, netcode(&self.key)),
                request,
                age: Duration::ZERO,
            };
            self.handshakes.insert(from, handshake);
        }
    }
}

fn netcode(key: &Key) -> Box<NetcodeServer> {
    Box::new(NetcodeServer::new(ServerConfig {
        current_time: Duration::ZERO,
        max_clients: 1,
        protocol_id: PROTOCOL,
        public_addresses: vec![NOMINAL_HOST],
        authentication: ServerAuthentication::Secure { private_key: *key },
    }))
}
