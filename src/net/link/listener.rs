//! The end that is called.

use std::collections::BTreeMap;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use renetcode::ServerResult;

use super::door::{Door, Seal};
use super::line::Line;
use super::{Channel, FAREWELLS, Heard, Key, Socket, Traffic, Violation};

/// How long a call that has been dismissed is kept up, so that it can be told why.
const GRACE: Duration = Duration::from_secs(1);

/// How many seconds' worth of messages may come at once.
const BURST_SECONDS: f32 = 2.0;

/// Tells a listener's calls apart.
pub type CallId = u64;

/// What a listener puts up with.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// How many calls at once, counting those that are being set up.
    pub calls: usize,
    /// How long a message.
    pub message_bytes: usize,
    /// How many datagrams and messages together in a second, from one caller.
    pub per_second: u32,
    /// How long a silence.
    pub timeout: Duration,
}

struct Call {
    seal: Seal,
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
pub struct Listener {
    socket: Socket,
    door: Door,
    limits: Limits,
    calls: BTreeMap<CallId, Call>,
    callers: BTreeMap<SocketAddr, CallId>,
    next_id: CallId,
    now: Option<Duration>,
}

impl Listener {
    pub fn bind(address: SocketAddr, key: &Key, limits: Limits) -> io::Result<Self> {
        Ok(Self {
            socket: Socket::bind(address)?,
            door: Door::new(key),
            limits,
            calls: BTreeMap::new(),
            callers: BTreeMap::new(),
            next_id: 0,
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

    /// What has been heard. Anything but a message is the last of its call, which after a violation
    /// has been [dismissed](Self::dismiss).
    pub fn poll(&mut self, now: Duration) -> Vec<(CallId, Heard)> {
        let passed = now.saturating_sub(self.now.replace(now).unwrap_or(now));
        let rate = self.limits.per_second as f32;
        // As long as a caller tries for.
        self.door
            .pass(passed, self.limits.timeout.saturating_mul(2));
        for call in self.calls.values_mut() {
            call.seal.netcode.update(passed);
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
            let Some(call) = self.calls.get_mut(&id) else {
                continue;
            };
            if call.grace == Some(Duration::ZERO) {
                self.hang_up(id);
            } else if call.grace.is_none() && call.line.silence > self.limits.timeout {
                self.hang_up(id);
                heard.push((id, Heard::Silence));
            } else if !call.has_spoken {
                if let ServerResult::PacketToSend { addr, payload } =
                    call.seal.netcode.update_client(call.seal.client)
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
            if let Ok((to, datagram)) = call
                .seal
                .netcode
                .generate_payload_packet(call.seal.client, &payload)
            {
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
        let Some(Call { mut seal, from, .. }) = self.calls.remove(&id) else {
            return;
        };
        self.callers.remove(&from);
        if let ServerResult::ClientDisconnected {
            payload: Some(payload),
            ..
        } = seal.netcode.disconnect(seal.client)
        {
            (0..FAREWELLS).for_each(|_| _ = self.socket.send(payload, from));
        }
    }

    fn take_in(&mut self, from: SocketAddr, datagram: &mut [u8], heard: &mut Vec<(CallId, Heard)>) {
        let known = self.callers.get(&from);
        let Some((id, call)) = known.and_then(|id| Some((*id, self.calls.get_mut(id)?))) else {
            let room = self.limits.calls.saturating_sub(self.calls.len());
            if let Some(seal) = self.door.take_in(&self.socket, from, datagram, room) {
                self.accept(seal, from);
            }
            return;
        };
        let (bytes, is_wanted) = (self.socket.weigh(datagram), call.grace.is_none());
        match call.seal.netcode.process_packet(from, datagram) {
            ServerResult::ClientDisconnected { .. } => {
                self.hang_up(id);
                heard.extend(is_wanted.then_some((id, Heard::HungUp)));
            }
            ServerResult::Payload { payload, .. } if is_wanted => {
                call.line.traffic.received += bytes;
                match call.receive(payload) {
                    Ok(messages) => heard.extend(
                        messages
                            .into_iter()
                            .map(|message| (id, Heard::Message(message))),
                    ),
                    Err(violation) => {
                        self.dismiss(id);
                        heard.push((id, Heard::Violation(violation)));
                    }
                }
            }
            _ => {}
        }
    }

    fn accept(&mut self, seal: Seal, from: SocketAddr) {
        let call = Call {
            seal,
            line: Line::new(self.limits.message_bytes),
            from,
            allowance: self.limits.per_second as f32 * BURST_SECONDS,
            has_spoken: false,
            grace: None,
        };
        self.calls.insert(self.next_id, call);
        self.callers.insert(from, self.next_id);
        self.next_id += 1;
    }
}

impl Call {
    fn receive(&mut self, payload: &[u8]) -> Result<Vec<Vec<u8>>, Violation> {
        self.has_spoken = true;
        let messages = self.line.receive(payload)?;
        self.allowance -= 1.0 + messages.len() as f32;
        if self.allowance < 0.0 {
            return Err(Violation::TooFrequent);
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
