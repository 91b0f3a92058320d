//! The end that is called.

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::time::Duration;

use renetcode::{NetcodeServer, ServerAuthentication, ServerConfig, ServerResult};

use super::line::Line;
use super::{Channel, FAREWELLS, HEADER_BYTES, Heard, NOMINAL_HOST, PROTOCOL, Socket, Traffic};
use crate::net::{Fault, NetError, Secret};

/// How long a call that has been dismissed is kept up, so that it can be told why.
const GRACE: Duration = Duration::from_secs(1);

/// How many seconds' worth of messages may come at once.
const BURST_SECONDS: f32 = 2.0;

/// How many ended calls are remembered, so that a recording of one cannot be played back.
const REMEMBERED: usize = 4096;

/// Tells a listener's calls apart.
pub type CallId = u64;

/// What a listener puts up with.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How many calls at once, up to 1,024.
    pub calls: usize,
    /// How long a message.
    pub message_bytes: usize,
    /// How many datagrams and messages together in a second, from one caller.
    pub per_second: u32,
    /// How long a silence.
    pub timeout: Duration,
}

#[derive(Debug)]
struct Call {
    line: Line,
    from: SocketAddr,
    /// How many more datagrams and messages it may send just now.
    allowance: f32,
    /// Until it has spoken, it may lack the end of the handshake, which netcode repeats only to
    /// those who are sent nothing else.
    has_spoken: bool,
    /// How much longer it is kept, once it has been dismissed.
    grace: Option<Duration>,
}

/// Takes calls from those who have its key.
#[derive(Debug)]
pub struct Listener {
    socket: Socket,
    netcode: Box<NetcodeServer>,
    limits: Limits,
    calls: BTreeMap<CallId, Call>,
    past: VecDeque<CallId>,
    now: Option<Duration>,
}

impl Listener {
    /// # Errors
    /// If the address cannot be listened on.
    pub fn bind(address: SocketAddr, key: &Secret, limits: Limits) -> Result<Self, NetError> {
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: limits.calls.min(1024),
            protocol_id: PROTOCOL,
            public_addresses: vec![NOMINAL_HOST],
            authentication: ServerAuthentication::Secure { private_key: key.0 },
        });
        Ok(Self {
            socket: Socket::bind(address)?,
            netcode: Box::new(netcode),
            limits,
            calls: BTreeMap::new(),
            past: VecDeque::new(),
            now: None,
        })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.socket.address
    }

    /// Changes [`Limits::per_second`].
    pub fn set_rate(&mut self, per_second: u32) {
        self.limits.per_second = per_second;
    }

    /// Where a call comes from.
    pub fn caller(&self, id: CallId) -> Option<SocketAddr> {
        Some(self.calls.get(&id)?.from)
    }

    /// The bytes of one call.
    pub fn traffic(&self, id: CallId) -> Traffic {
        self.calls
            .get(&id)
            .map(|call| call.line.traffic)
            .unwrap_or_default()
    }

    /// Whether all that a caller was sent for sure has arrived, or never will.
    pub fn is_delivered(&self, id: CallId) -> bool {
        self.calls
            .get(&id)
            .is_none_or(|call| call.line.is_delivered())
    }

    /// What has been heard. Anything but a message is the last of its call, which after a fault
    /// has been [dismissed](Self::dismiss).
    pub fn poll(&mut self, now: Duration) -> Vec<(CallId, Heard)> {
        let passed = now.saturating_sub(self.now.replace(now).unwrap_or(now));
        let rate = self.limits.per_second as f32;
        self.netcode.update(passed);
        for call in self.calls.values_mut() {
            call.line.pass(passed);
            // What piled up while this end was held up is not the caller's doing.
            call.allowance = call.allowance.min(rate * BURST_SECONDS) + rate * passed.as_secs_f32();
            call.grace = call.grace.map(|grace| grace.saturating_sub(passed));
        }
        let mut heard = Vec::new();
        for (from, mut datagram) in self.socket.receive() {
            self.take_in(from, &mut datagram, &mut heard);
        }
        for id in self.calls.keys().copied().collect::<Vec<_>>() {
            let call = &self.calls[&id];
            if call.grace == Some(Duration::ZERO) {
                self.hang_up(id);
            } else if call.grace.is_none() && call.line.silence > self.limits.timeout {
                self.hang_up(id);
                heard.push((id, Heard::Silence));
            } else if !call.has_spoken {
                if let ServerResult::PacketToSend { addr, payload } = self.netcode.update_client(id)
                {
                    self.socket.send(payload, addr);
                }
            } else if call.line.is_due() {
                self.flush(id);
            }
        }
        heard
    }

    /// Queues a message.
    pub fn send(&mut self, id: CallId, channel: Channel, message: &[u8]) {
        if let Some(call) = self.calls.get_mut(&id) {
            call.line.send(channel, message);
        }
    }

    /// Sends what is queued.
    pub fn flush(&mut self, id: CallId) {
        let Some(call) = self.calls.get_mut(&id) else {
            return;
        };
        for payload in call.line.payloads() {
            if let Ok((to, datagram)) = self.netcode.generate_payload_packet(id, &payload) {
                call.line.traffic.sent += self.socket.send(datagram, to);
            }
        }
    }

    /// Hears no more of a call, and ends it once there has been time for what is queued to arrive.
    pub fn dismiss(&mut self, id: CallId) {
        if let Some(call) = self.calls.get_mut(&id) {
            call.grace.get_or_insert(GRACE);
        }
    }

    /// Ends a call now.
    pub fn hang_up(&mut self, id: CallId) {
        self.calls.remove(&id);
        if let ServerResult::ClientDisconnected {
            addr,
            payload: Some(payload),
            ..
        } = self.netcode.disconnect(id)
        {
            (0..FAREWELLS).for_each(|_| _ = self.socket.send(payload, addr));
        }
    }

    fn take_in(&mut self, from: SocketAddr, datagram: &mut [u8], heard: &mut Vec<(CallId, Heard)>) {
        let bytes = datagram.len() as u64 + HEADER_BYTES;
        match self.netcode.process_packet(from, datagram) {
            ServerResult::None => {}
            ServerResult::PacketToSend { addr, payload } => _ = self.socket.send(payload, addr),
            ServerResult::ClientConnected { client_id, .. } if self.past.contains(&client_id) => {
                self.hang_up(client_id)
            }
            ServerResult::ClientConnected {
                client_id, payload, ..
            } => {
                self.socket.send(payload, from);
                self.accept(client_id, from);
            }
            ServerResult::ClientDisconnected { client_id, .. } => {
                let call = self
                    .calls
                    .remove(&client_id)
                    .filter(|call| call.grace.is_none());
                heard.extend(call.map(|_| (client_id, Heard::HungUp)));
            }
            ServerResult::Payload { client_id, payload } => {
                let Some(call) = self
                    .calls
                    .get_mut(&client_id)
                    .filter(|call| call.grace.is_none())
                else {
                    return;
                };
                call.line.traffic.received += bytes;
                match call.receive(payload) {
                    Ok(messages) => heard.extend(
                        messages
                            .into_iter()
                            .map(|message| (client_id, Heard::Message(message))),
                    ),
                    Err(fault) => {
                        self.dismiss(client_id);
                        heard.push((client_id, Heard::Fault(fault)));
                    }
                }
            }
        }
    }

    fn accept(&mut self, id: CallId, from: SocketAddr) {
        if self.past.len() == REMEMBERED {
            self.past.pop_front();
        }
        self.past.push_back(id);
        let call = Call {
            line: Line::new(self.limits.message_bytes),
            from,
            allowance: self.limits.per_second as f32 * BURST_SECONDS,
            has_spoken: false,
            grace: None,
        };
        self.calls.insert(id, call);
    }
}

impl Call {
    fn receive(&mut self, payload: &[u8]) -> Result<Vec<Vec<u8>>, Fault> {
        self.has_spoken = true;
        let messages = self.line.receive(payload)?;
        self.allowance -= 1.0 + messages.len() as f32;
        if self.allowance < 0.0 {
            return Err(Fault::TooFrequent);
        }
        Ok(messages)
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        while let Some(&id) = self.calls.keys().next() {
            self.hang_up(id);
        }
    }
}
