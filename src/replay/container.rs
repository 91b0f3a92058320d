//! The outer layer of a file: a signature, a version, and one deflate stream in checked blocks.
//!
//! Each block ends where the stream was flushed, so a file that stops anywhere can be read up to its
//! last whole block. The length has a check of its own, which tells damage from a missing end.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Fault;
use crate::limits::MAX_RECORDING_BYTES;

const VERSION: u8 = 1;

/// An empty last block, which ends a flushed deflate stream.
const END_OF_STREAM: [u8; 5] = [1, 0, 0, 0xff, 0xff];

/// What a file holds.
#[derive(Clone, Copy)]
pub(super) struct Kind {
    signature: &'static [u8; 8],
    name: &'static str,
}

impl Kind {
    pub const RECORDING: Self = Self {
        signature: b"\x89REPLAY\n",
        name: "recording",
    };
    pub const SAVE: Self = Self {
        signature: b"\x89RESAVE\n",
        name: "saved game",
    };

    /// The bytes after the version.
    fn body(self, bytes: &[u8]) -> Result<&[u8], Fault> {
        match bytes.strip_prefix(self.signature) {
            Some([VERSION, body @ ..]) => Ok(body),
            Some([version @ 1..=u8::MAX, ..]) => Err(Fault::TooNew(*version)),
            _ => Err(Fault::WrongKind(self.name)),
        }
    }

    /// The bytes of a file. One of another kind is refused before it has all been read.
    pub fn read(self, path: &Path) -> Result<Vec<u8>, Fault> {
        let unreadable = |error: std::io::Error| Fault::Read(error.kind());
        let file = File::open(path).map_err(unreadable)?;
        let mut bytes = Vec::new();
        (&file)
            .take(self.signature.len() as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        self.body(&bytes)?;
        if file.metadata().map_err(unreadable)?.len() > MAX_RECORDING_BYTES as u64 {
            return Err(Fault::TooLarge);
        }
        file.take(MAX_RECORDING_BYTES as u64)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        Ok(bytes)
    }
}

/// Makes the bytes of a file, which only ever grow.
pub(super) struct Packer {
    bytes: Vec<u8>,
    stream: DeflateEncoder<Vec<u8>>,
    unpacked: usize,
    /// The last block's checksum seeds the next one's, so that none can go missing or move.
    chain: u32,
}

impl Packer {
    pub fn new(kind: Kind) -> Self {
        Self {
            bytes: [&kind.signature[..], &[VERSION]].concat(),
            stream: DeflateEncoder::new(Vec::new(), Compression::default()),
            unpacked: 0,
            chain: 0,
        }
    }

    /// Appends one block, unless a reader would refuse the file for its size.
    pub fn add(&mut self, content: &[u8]) -> Result<(), Fault> {
        // The margin is for content that deflate enlarges.
        if self.unpacked.max(self.bytes.len()) + content.len() > MAX_RECORDING_BYTES / 64 * 63 {
            return Err(Fault::TooLarge);
        }
        self.unpacked += content.len();
        let written = self
            .stream
            .write_all(content)
            .and_then(|()| self.stream.flush());
        written.map_err(|error| Fault::Write(error.kind()))?;
        let block = std::mem::take(self.stream.get_mut());
        let length = (block.len() as u32).to_le_bytes();
        self.chain = checksum(&block, self.chain);
        self.bytes.extend(length);
        self.bytes.extend(length_check(length));
        self.bytes.extend(block);
        self.bytes.extend(self.chain.to_le_bytes());
        Ok(())
    }

    /// The size of its content.
    pub fn unpacked(&self) -> usize {
        self.unpacked
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

/// The content of a file's whole blocks.
pub(super) struct Unpacked {
    pub content: Vec<u8>,
    /// What is wrong with the next block, unless it is only missing or cut off.
    pub damage: Option<&'static str>,
}

pub(super) fn unpack(kind: Kind, bytes: &[u8]) -> Result<Unpacked, Fault> {
    let mut stream = Vec::new();
    let mut damage = join_blocks(kind.body(bytes)?, &mut stream).err();
    stream.extend(END_OF_STREAM);
    let mut content = Vec::new();
    let mut reader = DeflateDecoder::new(&stream[..]).take(MAX_RECORDING_BYTES as u64);
    if reader.read_to_end(&mut content).is_err() {
        damage = Some("a block cannot be unpacked");
    }
    if content.len() == MAX_RECORDING_BYTES {
        return Err(Fault::TooLarge);
    }
    Ok(Unpacked { content, damage })
}

fn join_blocks(mut rest: &[u8], stream: &mut Vec<u8>) -> Result<(), &'static str> {
    // After a power cut, a file may end in zeros where its last writes should be.
    let zeros = rest.iter().rev().take_while(|byte| **byte == 0).count();
    let unless_unwritten = |after: &[u8], cause| {
        if zeros >= after.len() + 4 {
            Ok(())
        } else {
            Err(cause)
        }
    };
    let mut chain = 0;
    while let Some((&[a, b, c, d, e, f], body)) = rest.split_first_chunk() {
        if length_check([a, b, c, d]) != [e, f] {
            return unless_unwritten(body, "a block's length is wrong");
        }
        let block = body.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize);
        let Some((block, (stored, after))) =
            block.and_then(|(block, after)| Some((block, after.split_first_chunk()?)))
        else {
            break;
        };
        chain = checksum(block, chain);
        if chain.to_le_bytes() != *stored {
            return unless_unwritten(after, "a block's checksum is wrong");
        }
        stream.extend(block);
        rest = after;
    }
    Ok(())
}

fn checksum(bytes: &[u8], seed: u32) -> u32 {
    xxh3_64_with_seed(bytes, seed.into()) as u32
}

fn length_check(length: [u8; 4]) -> [u8; 2] {
    (checksum(&length, 0) as u16).to_le_bytes()
}
