//! One end of a call: messages in, and the payloads of datagrams out.

use std::collections::BTreeMap;
use std::time::Duration;

use renet::{Bytes, ChannelConfig, ConnectionConfig, RenetClient, SendType};

use super::{Traffic, Violation};

/// The longest message.
pub const MAX_MESSAGE_BYTES: usize = 1 << 26;

/// Long messages are cut up here. renet would do it, but panics on a slice with a false number.
const PIECE_BYTES: usize = 1100;

/// Packets share a payload up to this size. Sealed, it fits the 1,280 bytes that IPv6 always carries.
const PAYLOAD_BYTES: usize = 1200;

/// The first bytes of renet's packets, other than those with slices.
const SURE_PACKET: u8 = 0;
const UNSLICED: [u8; 3] = [SURE_PACKET, 1, 4];

/// The most that may come for sure while an earlier piece is missing. renet has a limit of its own,
/// but counts nothing for an empty message, and so would keep any number of those.
const MAX_EARLY_BYTES: usize = 1 << 24;

/// A line with nothing to say still speaks this often.
const HEARTBEAT: Duration = Duration::from_millis(100);

/// How a message travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    /// It arrives, and in order.
    Sure,
    /// It is sent once.
    Quick,
}

/// A long message of which some pieces have come.
#[derive(Debug, Default)]
struct Partial {
    /// Its number, and how many pieces it has.
    label: (u8, u16),
    pieces: BTreeMap<u16, Bytes>,
}

#[derive(Debug)]
pub(super) struct Line {
    renet: RenetClient,
    /// The longest message that it takes.
    limit: usize,
    /// Counts the long messages that it has sent.
    number: u8,
    /// What has come for sure since a piece was last in its turn.
    early: usize,
    /// By channel.
    partial: [Partial; 2],
    /// The time since it last heard, and since it last spoke.
    pub silence: Duration,
    quiet: Duration,
    pub traffic: Traffic,
}

impl Line {
    pub fn new(limit: usize) -> Self {
        let channels = |longest: usize| {
            let resend_time = Duration::from_millis(300);
            let kinds = [
                (Channel::Sure, SendType::ReliableOrdered { resend_time }),
                (Channel::Quick, SendType::Unreliable),
            ];
            let configure = |(channel, send_type)| ChannelConfig {
                channel_id: channel as u8,
                max_memory_usage_bytes: room_for(longest),
                send_type,
            };
            kinds.map(configure).to_vec()
        };
        let mut renet = RenetClient::new(ConnectionConfig {
            // Well within a socket's buffer.
            available_bytes_per_tick: 48_000,
            client_channels_config: channels(MAX_MESSAGE_BYTES),
            server_channels_config: channels(limit),
        });
        renet.set_connected();
        Self {
            renet,
            limit,
            number: 0,
            early: 0,
            partial: Default::default(),
            silence: Duration::ZERO,
            quiet: Duration::ZERO,
            traffic: Traffic::default(),
        }
    }

    pub fn pass(&mut self, time: Duration) {
        self.renet.update(time);
        self.silence += time;
        self.quiet += time;
    }

    pub fn is_due(&self) -> bool {
        self.quiet >= HEARTBEAT
    }

    /// Whether all that was sent for sure has arrived.
    pub fn is_delivered(&self) -> bool {
        self.renet.channel_available_memory(Channel::Sure as u8) == room_for(MAX_MESSAGE_BYTES)
    }

    /// A piece starts with 0 if it is the whole, or else with 1, the label and its own place.
    pub fn send(&mut self, channel: Channel, message: &[u8]) {
        if message.len() <= PIECE_BYTES {
            return self
                .renet
                .send_message(channel as u8, [&[0], message].concat());
        }
        self.number = self.number.wrapping_add(1);
        let count = message.len().div_ceil(PIECE_BYTES) as u16;
        for (place, piece) in (0..count).zip(message.chunks(PIECE_BYTES)) {
            let parts: [&[u8]; 4] = [
                &[1, self.number],
                &count.to_le_bytes(),
                &place.to_le_bytes(),
                piece,
            ];
            self.renet.send_message(channel as u8, parts.concat());
        }
    }

    /// What is to go out now: at least one payload. renet's packets share them, each after its
    /// length, which spares its acknowledgements a datagram of their own.
    pub fn payloads(&mut self) -> Vec<Vec<u8>> {
        self.quiet = Duration::ZERO;
        let mut payloads = Vec::new();
        let mut payload = Vec::new();
        for packet in self.renet.get_packets_to_send() {
            if !payload.is_empty() && payload.len() + 2 + packet.len() > PAYLOAD_BYTES {
                payloads.push(std::mem::take(&mut payload));
            }
            payload.extend((packet.len() as u16).to_le_bytes());
            payload.extend(packet);
        }
        payloads.push(payload);
        payloads
    }

    /// Takes in a payload, and gives the messages that it completes.
    pub fn receive(&mut self, mut payload: &[u8]) -> Result<Vec<Vec<u8>>, Violation> {
        self.silence = Duration::ZERO;
        while let Some((length, rest)) = payload.split_first_chunk() {
            let packet;
            (packet, payload) = rest
                .split_at_checked(u16::from_le_bytes(*length).into())
                .ok_or(Violation::Malformed)?;
            if !packet.first().is_some_and(|kind| UNSLICED.contains(kind)) {
                return Err(Violation::Malformed);
            }
            if packet[0] == SURE_PACKET {
                self.early += packet.len();
            }
            self.renet.process_packet(packet);
        }
        if !payload.is_empty() || self.renet.is_disconnected() {
            return Err(Violation::Malformed);
        }
        let mut messages = Vec::new();
        for channel in [Channel::Sure, Channel::Quick] {
            while let Some(piece) = self.renet.receive_message(channel as u8) {
                if channel == Channel::Sure {
                    self.early = 0;
                }
                messages.extend(self.assemble(channel, &piece)?);
            }
        }
        if self.early > room_for(self.limit).min(MAX_EARLY_BYTES) {
            return Err(Violation::Oversized);
        }
        Ok(messages)
    }

    fn assemble(&mut self, channel: Channel, piece: &Bytes) -> Result<Option<Vec<u8>>, Violation> {
        let (label, place) = match **piece {
            [0, ref whole @ ..] => return Ok(Some(whole.to_vec())),
            [1, number, a, b, c, d, ref body @ ..] if body.len() <= PIECE_BYTES => (
                (number, u16::from_le_bytes([a, b])),
                u16::from_le_bytes([c, d]),
            ),
            _ => return Err(Violation::Malformed),
        };
        if place >= label.1 {
            return Err(Violation::Malformed);
        }
        if usize::from(label.1) > self.limit.div_ceil(PIECE_BYTES) {
            return Err(Violation::Oversized);
        }
        let partial = &mut self.partial[channel as usize];
        if std::mem::replace(&mut partial.label, label) != label {
            partial.pieces.clear();
        }
        partial.pieces.insert(place, piece.slice(6..));
        let is_whole = partial.pieces.len() == usize::from(label.1);
        Ok(is_whole.then(|| {
            std::mem::take(partial)
                .pieces
                .into_values()
                .flatten()
                .collect()
        }))
    }
}

/// The memory of a channel whose messages may be this long. renet ends a call that passes it, and a
/// client's first and last updates may both be waiting, with the labels of their pieces.
fn room_for(longest: usize) -> usize {
    longest * 3 + (1 << 16)
}
