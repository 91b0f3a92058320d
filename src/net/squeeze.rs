//! Compressing a state, or news of one.
//!
//! A *primer* is bytes that both ends have. It is not sent, but what is sent may repeat from it.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;

use super::Violation;
use super::link::MAX_MESSAGE_BYTES;
use crate::game::GameError;

/// The most bytes that a state may come to.
pub(super) const MAX_STATE_BYTES: usize = 1 << 28;

/// A primer must be shorter than 64 KiB.
pub(super) fn squeeze(primer: &[u8], bytes: &[u8]) -> Result<Vec<u8>, GameError> {
    if bytes.len() > MAX_STATE_BYTES {
        return Err(too_large());
    }
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::default());
    let write = || {
        // flate2's own backend takes no dictionary, but after a flush it still refers back.
        encoder.write_all(primer)?;
        encoder.flush()?;
        encoder.get_mut().clear();
        encoder.write_all(bytes)?;
        encoder.finish()
    };
    sendable(write().map_err(GameError::damaged)?)
}

pub(super) fn expand(primer: &[u8], squeezed: &[u8]) -> Result<Vec<u8>, Violation> {
    // The primer goes first, as a block that is stored as it is.
    let [low, high] = (primer.len() as u16).to_le_bytes();
    let header = [0, low, high, !low, !high];
    let mut decoder = DeflateDecoder::new(header.chain(primer).chain(squeezed));
    let mut expanded = Vec::new();
    let read = decoder
        .read_exact(&mut vec![0; primer.len()])
        .and_then(|()| {
            decoder
                .take(MAX_STATE_BYTES as u64 + 1)
                .read_to_end(&mut expanded)
        });
    match read {
        Ok(..=MAX_STATE_BYTES) => Ok(expanded),
        Ok(_) => Err(Violation::Oversized),
        Err(_) => Err(Violation::Malformed),
    }
}

/// Checks that these bytes fit a message, with room for the packet around them.
pub(super) fn sendable(bytes: Vec<u8>) -> Result<Vec<u8>, GameError> {
    (bytes.len() + 64 <= MAX_MESSAGE_BYTES)
        .then_some(bytes)
        .ok_or_else(too_large)
}

pub(super) fn too_large() -> GameError {
    let [whole, squeezed] = [MAX_STATE_BYTES, MAX_MESSAGE_BYTES].map(|bytes| bytes >> 20);
    GameError::Limit(format!(
        "a state that is sent may take at most {whole} MiB, and {squeezed} MiB compressed"
    ))
}
