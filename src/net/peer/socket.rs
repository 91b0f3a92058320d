//! What ggrs sends and receives through.
//!
//! ggrs trusts the other peer: false frame numbers make it panic, and a false length makes it
//! allocate without limit. So each message is looked over before ggrs gets it.

use std::sync::mpsc::{Receiver, Sender};
use std::time::SystemTime;

use ggrs::{Frame, Message, NonBlockingSocket};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::net::Violation;
use crate::net::protocol::read;

/// How far apart two honest peers' frames can be, with room to spare. ggrs keeps 128.
const MAX_APART: Frame = 80;

/// The most bytes that the inputs in one message may expand to.
const MAX_INPUT_BYTES: usize = 1 << 17;

/// There is only one other peer, so it needs no address.
pub(super) struct Socket {
    pub outgoing: Sender<Message>,
    pub incoming: Receiver<Message>,
}

impl NonBlockingSocket<()> for Socket {
    fn send_to(&mut self, message: &Message, (): &()) {
        _ = self.outgoing.send(message.clone());
    }

    fn receive_all_messages(&mut self) -> Vec<((), Message)> {
        self.incoming
            .try_iter()
            .map(|message| ((), message))
            .collect()
    }
}

/// The form of a [`Message`]'s body, which ggrs keeps to itself.
#[derive(Deserialize)]
pub(super) enum Body {
    SyncRequest(IgnoredAny),
    SyncReply(IgnoredAny),
    Input {
        /// For each player: whether they are gone, and their last frame.
        players: [(bool, Frame); 2],
        is_leaving: bool,
        start: Frame,
        acknowledged: Frame,
        packed: Vec<u8>,
    },
    InputAck(IgnoredAny),
    QualityReport(IgnoredAny),
    QualityReply {
        sent_millis: u128,
    },
    ChecksumReport {
        _checksum: u128,
        frame: Frame,
    },
    KeepAlive,
}

impl Body {
    pub fn of(message: &[u8]) -> Result<Self, Violation> {
        read(message).map(|(_, body): (IgnoredAny, Self)| body)
    }
}

/// Reads a message for a session that is at this frame. Gives `None` for one to pass over.
pub(super) fn screen(message: &[u8], current: Frame) -> Result<Option<Message>, Violation> {
    let is_near = |frame: Frame| (0..=current.saturating_add(MAX_APART)).contains(&frame);
    let is_sound = match Body::of(message)? {
        Body::Input {
            players,
            is_leaving,
            start,
            acknowledged,
            packed,
        } => {
            let end = start.saturating_add(count_inputs(&packed).ok_or(Violation::Malformed)?);
            // Peers part through the link, and never through ggrs.
            let stays = !is_leaving && players.iter().all(|(is_gone, _)| !is_gone);
            stays && is_near(start) && is_near(end) && acknowledged >= end - MAX_APART
        }
        Body::ChecksumReport { frame, .. } => is_near(frame),
        Body::QualityReply { sent_millis } => {
            // ggrs times the round trip by the wall clock, which may have been set meanwhile.
            let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
            if now.as_millis().abs_diff(sent_millis) > 60_000 {
                return Ok(None);
            }
            true
        }
        _ => true,
    };
    if is_sound {
        read(message).map(Some)
    } else {
        Err(Violation::Malformed)
    }
}

/// Inputs come each after its length, and all run-length coded.
fn count_inputs(mut packed: &[u8]) -> Option<Frame> {
    let mut bytes = Vec::new();
    while !packed.is_empty() {
        let digits = packed.iter().take(4).position(|byte| byte & 0x80 == 0)? + 1;
        let digits = packed.split_off(..digits)?.iter().rev();
        let header = digits.fold(0, |number, byte| number << 7 | usize::from(byte & 0x7f));
        if header & 1 == 0 {
            bytes.extend(packed.split_off(..header >> 1)?);
        } else if bytes.len() + (header >> 2) <= MAX_INPUT_BYTES {
            bytes.resize(
                bytes.len() + (header >> 2),
                if header & 2 == 0 { 0 } else { u8::MAX },
            );
        } else {
            return None;
        }
    }
    let (mut rest, mut count) = (&bytes[..], 0);
    while let Some((length, after)) = rest.split_first_chunk() {
        rest = after.get(usize::from(u16::from_le_bytes(*length))..)?;
        count += 1;
    }
    Some(count)
}
