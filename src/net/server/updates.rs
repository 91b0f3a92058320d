//! What a server tells its clients of the state.

use std::collections::{BTreeMap, VecDeque};

use serde_bytes::ByteBuf;

use crate::game::{Bookmark, Cue, GameError, Simulation};
use crate::net::delta::{self, Ledger, Version};
use crate::net::link::Channel;
use crate::net::protocol::{self, Sounds, Update};
use crate::net::squeeze::{MAX_STATE_BYTES, too_large};

/// A longer update would too often lose a piece, so it is sent for sure.
const MAX_QUICK_BYTES: usize = 6000;

/// A client that is further behind is sent one update for sure, and nothing until it has that.
const MAX_LAG: Version = 40;

/// How many updates in a row a client may go without, to save bytes.
const MAX_SKIPPED: Version = 3;

/// For how many versions a sound is worth sending, and how many sounds are kept.
const CUE_LIFE: Version = 20;
const MAX_CUES: usize = 256;

/// How far one client has got.
#[derive(Debug, Default)]
pub(super) struct Progress {
    /// The newest version that it has said it has.
    pub acknowledged: Version,
    /// The newest that it was sent for sure, and the newest that it was sent at all.
    promised: Version,
    sent: Version,
    /// The bytes that it may be sent in all by now.
    budget: u64,
}

impl Progress {
    /// The version that its next update can build on.
    pub fn base(&self) -> Version {
        self.acknowledged.max(self.promised)
    }

    /// Whether it should be sent this version, which adds `share` to its budget.
    pub fn is_due(&mut self, version: Version, bytes_sent: u64, share: u64) -> bool {
        // Neither thrift nor the cost of joining is carried far.
        let (least, most) = (bytes_sent.saturating_sub(share * 4), bytes_sent + share * 4);
        self.budget = (self.budget + share).clamp(least, most);
        let can_pay = self.budget > bytes_sent || version - self.sent > MAX_SKIPPED;
        can_pay && self.acknowledged >= self.promised
    }
}

#[derive(Debug, Default)]
pub(super) struct Updates {
    ledger: Ledger,
    bookmark: Bookmark,
    /// Each with the first version that came after it.
    cues: VecDeque<(Version, Cue)>,
    /// What has been worked out for the newest version, by base.
    deltas: BTreeMap<Version, ByteBuf>,
}

impl Updates {
    pub fn version(&self) -> Version {
        self.ledger.version()
    }

    /// Notes the sounds of a tick.
    pub fn hear(&mut self, sim: &Simulation) {
        let version = self.version() + 1;
        self.cues
            .extend(sim.cues().iter().map(|cue| (version, cue.clone())));
        let stale = self
            .cues
            .partition_point(|(own, _)| own + CUE_LIFE < version);
        self.cues
            .drain(..stale.max(self.cues.len().saturating_sub(MAX_CUES)));
    }

    /// Makes a new version. Those before `oldest_base` are needed no more.
    pub fn record(
        &mut self,
        sim: &Simulation,
        oldest_base: Option<Version>,
    ) -> Result<(), GameError> {
        self.deltas.clear();
        self.ledger.record(sim, &mut self.bookmark)?;
        self.ledger
            .forget_before(oldest_base.unwrap_or(self.version()));
        if self.ledger.bytes() > MAX_STATE_BYTES {
            return Err(too_large());
        }
        Ok(())
    }

    /// The newest version for one client, and how to send it.
    pub fn make(
        &mut self,
        progress: &mut Progress,
        applied: u32,
        is_last: bool,
    ) -> Result<(Channel, Update), GameError> {
        let version = self.version();
        let base = Some(progress.base())
            .filter(|base| self.ledger.has(*base))
            .unwrap_or(0);
        if !self.deltas.contains_key(&base) {
            self.deltas.insert(base, self.delta_since(base)?);
        }
        let delta = self.deltas[&base].clone();
        let for_sure =
            is_last || base == 0 || version - base > MAX_LAG || delta.len() > MAX_QUICK_BYTES;
        progress.sent = version;
        if for_sure {
            progress.promised = version;
        }
        let channel = if for_sure {
            Channel::Sure
        } else {
            Channel::Quick
        };
        Ok((
            channel,
            Update {
                version,
                base,
                applied,
                delta,
            },
        ))
    }

    fn delta_since(&self, base: Version) -> Result<ByteBuf, GameError> {
        let cues = self
            .cues
            .iter()
            .filter(|(version, _)| base > 0 && *version > base);
        let cues = cues.map(|(version, cue)| ((self.version() - version) as u8, cue.clone()));
        let sounds = Some(cues.collect::<Sounds>()).filter(|sounds| !sounds.is_empty());
        let aside = sounds.map_or(Vec::new(), |sounds| protocol::write(&sounds));
        delta::write(&self.ledger, base, &aside).map(ByteBuf::from)
    }
}
