//! A recording that has been read and checked.

use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::container::{Kind, Unpacked, unpack};
use super::recorder::MAX_STRETCH_BYTES;
use super::records::{END, KEYFRAME, Keyframe, Records, STRETCH, TITLE, Title, parse};
use super::stretch::Stretch;
use super::{Fault, ReplayError};

/// Every record that a recorder writes is longer. Shorter ones would make the index outgrow the file.
const MIN_RECORD_BYTES: usize = 24;

/// A state and the inputs that followed it, for a [`Replay`](super::Replay). Clones share it.
#[derive(Clone)]
pub struct Recording(Arc<Contents>);

struct Contents {
    file: Option<PathBuf>,
    bytes: Vec<u8>,
    title: Title,
    /// The records, which are parsed again when they are needed.
    content: Vec<u8>,
    index: Index,
}

/// Positions count the ticks from the start of the recording.
#[derive(Default)]
struct Index {
    /// By position. There is one at 0.
    keyframes: Vec<KeyframeEntry>,
    /// The position at which each starts, and where its record is.
    stretches: Vec<(u64, Range<usize>)>,
    ticks: u64,
    /// The game's own count at the last position, once there is a state.
    last_tick: Option<u64>,
    complete: bool,
}

pub(super) struct KeyframeEntry {
    pub position: u64,
    pub jump: bool,
    place: Range<usize>,
}

impl Recording {
    /// Reads a file. One that was cut off gives all of its whole seconds.
    ///
    /// # Errors
    /// If it cannot be read, is no recording, is too new or too large, or is damaged.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReplayError> {
        let path = path.as_ref();
        let bytes = Kind::RECORDING
            .read(path)
            .map_err(|fault| fault.in_file(Some(path)))?;
        Self::parse(&bytes, Some(path))
    }

    /// Reads the bytes of a file.
    ///
    /// # Errors
    /// As for [`Self::open`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::parse(bytes, None)
    }

    /// The bytes of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.0.title.game
    }

    /// The name of its level.
    pub fn level(&self) -> &str {
        &self.0.title.level
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.0.index.ticks
    }

    /// Whether it was finished, and not cut off.
    pub fn is_complete(&self) -> bool {
        self.0.index.complete
    }

    pub(super) fn parse(bytes: &[u8], file: Option<&Path>) -> Result<Self, ReplayError> {
        let Unpacked { content, damage } =
            unpack(Kind::RECORDING, bytes).map_err(|fault| fault.in_file(file))?;
        let mut index = Index::default();
        let title = index.read(&content);
        let title = damage.map_or(title, |cause| Err(cause.into()));
        Ok(Self(Arc::new(Contents {
            title: title.map_err(|cause| Fault::damaged(index.last_tick, cause).in_file(file))?,
            file: file.map(Path::to_owned),
            bytes: bytes.to_vec(),
            content,
            index,
        })))
    }

    pub(super) fn title(&self) -> &Title {
        &self.0.title
    }

    pub(super) fn blame(&self, fault: Fault) -> ReplayError {
        fault.in_file(self.0.file.as_deref())
    }

    /// Those at or before a position. The first is always among them.
    pub(super) fn keyframes_until(&self, position: u64) -> &[KeyframeEntry] {
        let all = &self.0.index.keyframes;
        &all[..all.partition_point(|entry| entry.position <= position)]
    }

    pub(super) fn keyframe(&self, entry: &KeyframeEntry) -> Keyframe {
        parse(&self.0.content[entry.place.clone()]).expect("it was parsed when it was indexed")
    }

    /// The stretch that starts at a position, if one does.
    pub(super) fn stretch(&self, position: u64) -> Option<Stretch> {
        let all = &self.0.index.stretches;
        let found = all
            .binary_search_by_key(&position, |(start, _)| *start)
            .ok()?;
        parse(&self.0.content[all[found].1.clone()]).ok()
    }
}

impl Index {
    fn read(&mut self, content: &[u8]) -> Result<Title, String> {
        let mut records = Records(content);
        let title = records.expect(TITLE)?;
        while let Some((tag, body)) = records.take() {
            let end = content.len() - records.0.len();
            let place = end - body.len()..end;
            match (tag, self.last_tick) {
                _ if self.complete => return Err("it goes on after its end".into()),
                (KEYFRAME | STRETCH, _) if body.len() < MIN_RECORD_BYTES => {
                    return Err("a record is too short".into());
                }
                (KEYFRAME, _) => {
                    let Keyframe { tick, jump, .. } = parse(body)?;
                    let (position, jump) = (self.ticks, jump && self.last_tick.is_some());
                    self.keyframes.push(KeyframeEntry {
                        position,
                        jump,
                        place,
                    });
                    self.last_tick = Some(tick);
                }
                (STRETCH, Some(tick)) if body.len() <= MAX_STRETCH_BYTES => {
                    let ticks = parse::<Stretch>(body)?.outlines.len() as u64;
                    self.stretches
                        .extend((ticks > 0).then_some((self.ticks, place)));
                    self.ticks += ticks;
                    self.last_tick = Some(tick.wrapping_add(ticks));
                }
                (END, Some(_)) => self.complete = true,
                _ => return Err("a record is out of place".into()),
            }
        }
        match (self.last_tick, records.0) {
            (None, _) => Err("it is cut off before its first state".into()),
            (_, []) => Ok(title),
            _ => Err("a record is not whole".into()),
        }
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recording")
            .field("title", &self.0.title)
            .field("ticks", &self.ticks())
            .finish_non_exhaustive()
    }
}
