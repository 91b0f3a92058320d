//! The state's parts as bytes, now and in recent versions.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use crate::game::{Bookmark, GameError, Part, Simulation};

/// The most bytes of earlier versions that are kept.
const MAX_HISTORY_BYTES: usize = 1 << 26;

/// Counts a host's updates. At 0 there are no parts.
pub(in crate::net) type Version = u64;

/// Those of a part that does not exist are empty.
pub(in crate::net) type Bytes = Arc<[u8]>;

/// How to go back one version.
#[derive(Debug)]
struct Undo {
    to: Version,
    parts: Vec<(Part, Bytes)>,
}

impl Undo {
    fn bytes(&self) -> usize {
        let parts = self
            .parts
            .iter()
            .map(|part| size_of_val(part) + part.1.len());
        size_of::<Self>() + parts.sum::<usize>()
    }
}

#[derive(Debug, Default)]
pub(in crate::net) struct Ledger {
    version: Version,
    parts: BTreeMap<Part, Bytes>,
    bytes: usize,
    history: VecDeque<Undo>,
    history_bytes: usize,
}

impl Ledger {
    pub fn version(&self) -> Version {
        self.version
    }

    /// What the newest version's parts come to.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn get(&self, part: Part) -> &[u8] {
        self.parts.get(&part).map_or(&[], |bytes| bytes)
    }

    /// A part that exists.
    pub fn shared(&self, part: Part) -> Option<&Bytes> {
        self.parts.get(&part)
    }

    pub fn has(&self, version: Version) -> bool {
        version == 0
            || version == self.version
            || self.history.iter().any(|undo| undo.to == version)
    }

    /// The parts that have changed since a version that it has, as they were then.
    pub fn as_of(&self, version: Version) -> BTreeMap<Part, Bytes> {
        if version == 0 {
            return self
                .parts
                .keys()
                .map(|part| (*part, Bytes::default()))
                .collect();
        }
        let mut parts = BTreeMap::new();
        for undo in self.history.iter().filter(|undo| undo.to >= version) {
            for (part, bytes) in &undo.parts {
                parts.entry(*part).or_insert_with(|| bytes.clone());
            }
        }
        parts
    }

    /// Makes the next version of what has changed in a simulation.
    pub fn record(&mut self, sim: &Simulation, bookmark: &mut Bookmark) -> Result<(), GameError> {
        let players = self
            .parts
            .range(..Part::Slot(0))
            .filter(|(part, _)| matches!(part, Part::Player(id) if sim.player(*id).is_none()));
        let slots = self.parts.range(Part::Slot(sim.slot_count())..);
        let mut changes: Vec<_> = players
            .chain(slots)
            .map(|(part, _)| (*part, Bytes::default()))
            .collect();
        let packed = sim
            .pack_parts(bookmark)
            .inspect_err(|_| *bookmark = Bookmark::default())?;
        let changed = packed
            .into_iter()
            .filter(|(part, bytes)| **bytes != *self.get(*part));
        changes.extend(changed.map(|(part, bytes)| (part, bytes.into())));
        self.write(self.version + 1, changes);
        Ok(())
    }

    /// Makes a later version.
    pub fn write(&mut self, version: Version, changes: impl IntoIterator<Item = (Part, Bytes)>) {
        let mut undo = Undo {
            to: std::mem::replace(&mut self.version, version),
            parts: Vec::new(),
        };
        for (part, bytes) in changes {
            self.bytes += bytes.len();
            let old = if bytes.is_empty() {
                self.parts.remove(&part)
            } else {
                self.parts.insert(part, bytes)
            };
            let old = old.unwrap_or_default();
            self.bytes -= old.len();
            undo.parts.push((part, old));
        }
        self.history_bytes += undo.bytes();
        self.history.push_back(undo);
    }

    /// Counts versions afresh. The parts stay until an update from version 0 replaces them.
    pub fn start_over(&mut self) {
        self.forget_before(Version::MAX);
        self.version = 0;
    }

    /// Forgets the versions before this one, and more if they take too much room.
    pub fn forget_before(&mut self, version: Version) {
        while let Some(oldest) = self
            .history
            .pop_front_if(|undo| undo.to < version.max(1) || self.history_bytes > MAX_HISTORY_BYTES)
        {
            self.history_bytes -= oldest.bytes();
        }
    }
}
