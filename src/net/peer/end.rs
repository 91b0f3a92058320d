//! A peer's end of the call, whichever of the two made it.

use std::net::SocketAddr;
use std::time::Duration;

use crate::net::link::{CallId, Caller, Channel, Heard, Listener};
use crate::net::protocol::{self, Hello, Packet};
use crate::net::{Refusal, Traffic, Violation};

pub(super) enum End {
    Host {
        listener: Box<Listener>,
        hello: Hello,
        /// The first fit caller. Nobody else is listened to.
        partner: Option<(CallId, SocketAddr)>,
    },
    Guest(Box<Caller>),
}

impl End {
    /// What the other peer has said, from its hello on.
    pub fn poll(&mut self, now: Duration) -> Vec<Heard> {
        let (listener, hello, partner) = match self {
            Self::Guest(caller) => return caller.poll(now),
            Self::Host {
                listener,
                hello,
                partner,
            } => (listener, hello, partner),
        };
        let mut from_partner = Vec::new();
        for (id, heard) in listener.poll(now) {
            if partner.is_none_or(|(own, _)| own != id) {
                let verdict = match &heard {
                    Heard::HungUp | Heard::Silence | Heard::Busy => continue,
                    Heard::Violation(violation) => Err(Refusal::Violation(*violation)),
                    Heard::Message(message) => match protocol::read(message) {
                        Ok(Packet::Hello(_)) if partner.is_some() => Err(Refusal::Full),
                        Ok(Packet::Hello(theirs)) => hello.admit(&theirs),
                        _ => Err(Refusal::Violation(Violation::Malformed)),
                    },
                };
                if let Err(refusal) = verdict {
                    protocol::refuse(listener, id, refusal);
                    continue;
                }
                *partner = listener.caller(id).map(|address| (id, address));
            }
            from_partner.extend(partner.map(|_| heard));
        }
        from_partner
    }

    /// Where the host listens.
    pub fn address(&self) -> SocketAddr {
        match self {
            Self::Host { listener, .. } => listener.address(),
            Self::Guest(caller) => caller.host(),
        }
    }

    /// Where the other peer is, or is awaited.
    pub fn other(&self) -> SocketAddr {
        match self {
            Self::Host {
                partner: Some((_, address)),
                ..
            } => *address,
            _ => self.address(),
        }
    }

    pub fn send(&mut self, channel: Channel, packet: &Packet) {
        let message = packet.to_bytes();
        match self {
            Self::Host {
                listener, partner, ..
            } => partner
                .iter()
                .for_each(|(id, _)| listener.send(*id, channel, &message)),
            Self::Guest(caller) => caller.send(channel, &message),
        }
    }

    pub fn flush(&mut self) {
        match self {
            Self::Host {
                listener, partner, ..
            } => partner.iter().for_each(|(id, _)| listener.flush(*id)),
            Self::Guest(caller) => caller.flush(),
        }
    }

    pub fn hang_up(&mut self) {
        match self {
            Self::Host {
                listener, partner, ..
            } => partner.iter().for_each(|(id, _)| listener.hang_up(*id)),
            Self::Guest(caller) => caller.hang_up(),
        }
    }

    pub fn is_delivered(&self) -> bool {
        match self {
            Self::Host {
                listener, partner, ..
            } => partner.is_none_or(|(id, _)| listener.is_delivered(id)),
            Self::Guest(caller) => caller.is_delivered(),
        }
    }

    pub fn traffic(&self) -> Traffic {
        match self {
            Self::Host {
                listener, partner, ..
            } => partner
                .map(|(id, _)| listener.traffic(id))
                .unwrap_or_default(),
            Self::Guest(caller) => caller.traffic(),
        }
    }
}
