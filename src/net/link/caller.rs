//! The end that calls.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use renetcode::{
    ClientAuthentication, ConnectToken, DisconnectReason, NetcodeClient, generate_random_bytes,
};

use super::line::Line;
use super::{
    Channel, FAREWELLS, Heard, Key, MAX_MESSAGE_BYTES, NOMINAL_HOST, PROTOCOL, Socket, Traffic,
};

/// A call to a [`Listener`](super::Listener).
pub struct Caller {
    socket: Socket,
    host: SocketAddr,
    netcode: Box<NetcodeClient>,
    line: Line,
    /// How long it waits for the first word, and for each later one.
    patience: [Duration; 2],
    now: Option<Duration>,
    is_over: bool,
}

impl Caller {
    /// `patience` is for the first word, and for each later one.
    pub fn dial(host: SocketAddr, key: &Key, patience: [Duration; 2]) -> io::Result<Self> {
        let (loopback, anywhere): (IpAddr, IpAddr) = match host {
            SocketAddr::V4(_) => (Ipv4Addr::LOCALHOST.into(), Ipv4Addr::UNSPECIFIED.into()),
            SocketAddr::V6(_) => (Ipv6Addr::LOCALHOST.into(), Ipv6Addr::UNSPECIFIED.into()),
        };
        // The address that a host on every interface prints means this machine.
        let host = if host.ip() == anywhere {
            (loopback, host.port()).into()
        } else {
            host
        };
        let own = if host.ip().is_loopback() {
            loopback
        } else {
            anywhere
        };
        Ok(Self {
            socket: Socket::bind((own, 0).into())?,
            host,
            netcode: Box::new(handshake(key)),
            line: Line::new(MAX_MESSAGE_BYTES),
            patience,
            now: None,
            is_over: false,
        })
    }

    /// Whom it calls.
    pub fn host(&self) -> SocketAddr {
        self.host
    }

    /// Whether the handshake is done, and the call not over.
    pub fn is_connected(&self) -> bool {
        self.netcode.is_connected()
    }

    /// Whether all that was sent for sure has arrived, or never will.
    pub fn is_delivered(&self) -> bool {
        self.is_over || self.line.is_delivered()
    }

    /// Its bytes.
    pub fn traffic(&self) -> Traffic {
        self.line.traffic
    }

    /// What has been heard. Anything but a message is the last.
    pub fn poll(&mut self, now: Duration) -> Vec<Heard> {
        let mut heard = Vec::new();
        if self.is_over {
            return heard;
        }
        let passed = now.saturating_sub(self.now.replace(now).unwrap_or(now));
        let was_connected = self.is_connected();
        self.line.pass(passed);
        if let Some(end) = self.listen(&mut heard) {
            heard.push(end);
            self.hang_up();
        } else if !self.is_connected() {
            if let Some((datagram, _)) = self.netcode.update(passed) {
                self.socket.send(datagram, self.host);
            }
        } else if self.line.is_due() || !was_connected {
            self.flush();
        }
        heard
    }

    /// Queues a message.
    pub fn send(&mut self, channel: Channel, message: &[u8]) {
        self.line.send(channel, message);
    }

    /// Sends what is queued, once the handshake is done.
    pub fn flush(&mut self) {
        if self.is_connected() {
            self.line
                .payloads()
                .iter()
                .for_each(|payload| self.send_payload(payload));
        }
    }

    /// Seals and sends one datagram.
    pub fn send_payload(&mut self, payload: &[u8]) {
        if let Ok((_, datagram)) = self.netcode.generate_payload_packet(payload) {
            self.line.traffic.sent += self.socket.send(datagram, self.host);
        }
    }

    /// Ends the call now.
    pub fn hang_up(&mut self) {
        self.is_over = true;
        if !self.netcode.is_disconnected()
            && let Ok((_, datagram)) = self.netcode.disconnect()
        {
            (0..FAREWELLS).for_each(|_| _ = self.socket.send(datagram, self.host));
        }
    }

    /// Appends the messages that have come, and tells how the call has ended if it has.
    fn listen(&mut self, heard: &mut Vec<Heard>) -> Option<Heard> {
        // Only the host can seal a datagram, so it may answer from any of its addresses.
        for (_, mut datagram) in self.socket.receive() {
            let bytes = self.socket.weigh(&datagram);
            if let Some(payload) = self.netcode.process_packet(&mut datagram) {
                self.line.traffic.received += bytes;
                match self.line.receive(payload) {
                    Ok(messages) => heard.extend(messages.into_iter().map(Heard::Message)),
                    Err(violation) => return Some(Heard::Violation(violation)),
                }
            }
        }
        match self.netcode.disconnect_reason() {
            Some(DisconnectReason::ConnectionDenied) => return Some(Heard::Busy),
            Some(_) => return Some(Heard::HungUp),
            None => {}
        }
        let patience = self.patience[usize::from(self.line.traffic.received > 0)];
        (self.line.silence > patience).then_some(Heard::Silence)
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        self.hang_up();
    }
}

/// Whoever has the key writes their own token. It never expires, since the two ends share no clock,
/// and sets no timeout, since each end keeps its own.
fn handshake(key: &Key) -> NetcodeClient {
    let id = u64::from_le_bytes(generate_random_bytes());
    let (forever, no_timeout) = (u64::from(u32::MAX), -1);
    let connect_token = ConnectToken::generate(
        Duration::ZERO,
        PROTOCOL,
        forever,
        id,
        no_timeout,
        vec![NOMINAL_HOST],
        None,
        key,
    )
    .expect("one address fits a token");
    NetcodeClient::new(
        Duration::ZERO,
        ClientAuthentication::Secure { connect_token },
    )
    .expect("the token is ready made")
}
