//! What a file's framing tells, where the decoder would lose part of the sound and say nothing.

use super::SoundError;
use super::sound::{cut_short, undecodable};

/// A program that writes a WAV file to a pipe cannot know its length, and gives this or more.
const UNKNOWN_WAV_LENGTH: u32 = 0x7fff_0000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Container {
    Au,
    Flac,
    /// Or anything else behind an ID3 tag.
    Mp3,
    Ogg,
    Wav,
    /// A WAV file whose header does not tell its length.
    PipedWav,
}

impl Container {
    /// The decoder would search any data at all for something like an MP3 frame.
    pub fn of(bytes: &[u8]) -> Result<Self, SoundError> {
        match *bytes {
            [b'.', b's', b'n', b'd', ..] => Ok(Self::Au),
            [b'f', b'L', b'a', b'C', ..] => Ok(Self::Flac),
            [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xfd, ..] => Ok(Self::Mp3),
            [b'O', b'g', b'g', b'S', ..] => Ok(Self::Ogg),
            [b'R', b'I', b'F', b'F', a, b, c, d, ..] if bytes[8..].starts_with(b"WAVE") => {
                let piped = u32::from_le_bytes([a, b, c, d]) >= UNKNOWN_WAV_LENGTH;
                Ok(if piped { Self::PipedWav } else { Self::Wav })
            }
            [] => Err(undecodable("it is empty")),
            _ => Err(undecodable("it starts like none of them")),
        }
    }
}

/// The length on the last page of an Ogg file's one stream. The decoder would stop at a second.
pub(super) fn ogg_frames(mut bytes: &[u8]) -> Result<u64, SoundError> {
    const LAST: u8 = 0x04;
    let mut last_page = || {
        while bytes.starts_with(b"OggS") {
            let header = bytes.split_off(..27)?;
            let lengths = bytes.split_off(..usize::from(header[26]))?;
            let body: usize = lengths.iter().map(|&length| usize::from(length)).sum();
            bytes.split_off(..body)?;
            if header[5] & LAST != 0 {
                return header[6..].first_chunk().copied().map(u64::from_le_bytes);
            }
        }
        None
    };
    let frames = last_page().ok_or_else(cut_short)?;
    if bytes.starts_with(b"OggS") {
        return Err(undecodable("it holds more than one stream"));
    }
    Ok(frames)
}

/// Checks that an MP3 file keeps one format. The decoder would skip the frames of any other.
pub(super) fn check_mp3(mut bytes: &[u8]) -> Result<(), SoundError> {
    let mut first = None;
    while let Some((length, format)) = mp3_piece(bytes)
        && bytes.split_off(..length).is_some()
    {
        if format.is_some_and(|format| *first.get_or_insert(format) != format) {
            return Err(undecodable("its rate or its channels change part way"));
        }
    }
    Ok(())
}

/// The length of the tag or layer III frame that `bytes` start with, and a frame's rate and whether
/// it is mono.
fn mp3_piece(bytes: &[u8]) -> Option<(usize, Option<(usize, bool)>)> {
    const KILOBITS: [[usize; 14]; 2] = [
        [
            32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320,
        ],
        [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
    ];
    match *bytes {
        [b'T', b'A', b'G', ..] => Some((128, None)),
        [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] => {
            let digits = [a, b, c, d].map(|digit| usize::from(digit & 0x7f));
            Some((
                10 + digits.iter().fold(0, |size, digit| size << 7 | digit),
                None,
            ))
        }
        [0xff, kind, rates, mode, ..] if kind & 0xe6 == 0xe2 => {
            // MPEG 2.5, a reserved version, MPEG 2 and MPEG 1.
            let halvings = [Some(2), None, Some(1), Some(0)][usize::from(kind >> 3 & 3)]?;
            let rate =
                *[44_100_usize, 48_000, 32_000].get(usize::from(rates >> 2 & 3))? >> halvings;
            let is_later = usize::from(halvings > 0);
            let kilobits = KILOBITS[is_later].get(usize::from(rates >> 4).checked_sub(1)?)?;
            let length = (144_000 >> is_later) * kilobits / rate + usize::from(rates >> 1 & 1);
            Some((length, Some((rate, mode >> 6 == 3))))
        }
        _ => None,
    }
}
