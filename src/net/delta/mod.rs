//! Telling one version of the state to someone who has an earlier one.
//!
//! Both ends keep a [`Ledger`] of the state's parts as bytes. A delta lists the parts that differ
//! between two of its versions, and then gives each as edits of its bytes.

mod bits;
mod code;
mod edits;
mod ledger;

use std::collections::BTreeMap;
use std::mem::discriminant;

use serde_bytes::ByteBuf;

use self::bits::{BitReader, BitWriter};
use self::code::{Decoder, Encoder};
pub(super) use self::ledger::{Bytes, Ledger, Version};
use super::Violation;
use super::squeeze::{MAX_STATE_BYTES, expand, sendable, squeeze};
use crate::game::{GameError, Part, decode};
use crate::limits::MAX_OBJECTS;

/// A slot with no object takes fewer bytes than this, and any other part more.
const VACANT_BYTES: usize = 32;

/// How many of the parts that change prime the compression, and how many bytes of each.
const PRIMER_PARTS: usize = 8;
const PRIMER_BYTES: usize = 1024;

/// What must be written to a ledger to make it as the sender's was, and what was sent along.
pub(super) struct Delta {
    pub parts: BTreeMap<Part, Bytes>,
    pub aside: Vec<u8>,
}

/// From a version that the ledger has to its newest. `aside` is compressed along with it.
pub(super) fn write(ledger: &Ledger, base: Version, aside: &[u8]) -> Result<Vec<u8>, GameError> {
    let mut old = ledger.as_of(base);
    old.retain(|part, bytes| **bytes != *ledger.get(*part));
    let mut encoder = Encoder::default();
    encoder.bits.number(aside.len() as u64, 2);
    encoder.literals.extend(aside);
    write_list(&old, ledger, &mut encoder.bits);

    let mut newcomer = Newcomer::default();
    for (&part, old) in &old {
        if let Some(new) = ledger.shared(part) {
            let model = newcomer.model(part, old);
            encoder.write(model, &edits::between(model, new));
            newcomer.note(part, old, new);
        }
    }
    let literals = match &encoder.literals[..] {
        [] => Vec::new(),
        literals => squeeze(&primer(old.values().map(|old| &**old)), literals)?,
    };
    let both = [encoder.bits.bytes, literals].map(ByteBuf::from);
    sendable(rmp_serde::to_vec(&both).map_err(GameError::damaged)?)
}

pub(super) fn read(ledger: &Ledger, base: Version, bytes: &[u8]) -> Result<Delta, Violation> {
    use Violation::Malformed;

    let both = decode(bytes).ok().filter(|_| ledger.has(base));
    let [bits, squeezed]: [ByteBuf; 2] = both.ok_or(Malformed)?;
    let mut bits = BitReader::new(&bits);
    let aside = bits.count(2).ok_or(Malformed)?;
    let list = read_list(&mut bits).ok_or(Malformed)?;

    let mut parts = ledger.as_of(base);
    let old_of = |part: Part| parts.get(&part).map_or(ledger.get(part), |old| old);
    let literals = match &squeezed[..] {
        [] => Vec::new(),
        _ => expand(
            &primer(list.iter().map(|(part, _)| old_of(*part))),
            &squeezed,
        )?,
    };
    let (aside, literals) = literals.split_at_checked(aside).ok_or(Malformed)?;

    let (mut decoder, mut newcomer) = (Decoder::new(bits, literals), Newcomer::default());
    let (mut changed, mut room) = (Vec::new(), MAX_STATE_BYTES);
    for (part, is_there) in list {
        let (old, mut new) = (old_of(part), Bytes::default());
        if is_there {
            new = decoder
                .read(newcomer.model(part, old), room)
                .ok_or(Malformed)?
                .into();
            newcomer.note(part, old, &new);
            room -= new.len();
        }
        changed.push((part, new));
    }
    parts.extend(changed);
    parts.retain(|part, bytes| **bytes != *ledger.get(*part));
    Ok(Delta {
        parts,
        aside: aside.into(),
    })
}

/// For each part: how many numbers were skipped before it, and whether it is still there.
fn write_list(parts: &BTreeMap<Part, Bytes>, ledger: &Ledger, bits: &mut BitWriter) {
    bits.number(parts.len() as u64, 3);
    let mut next = 0;
    for part in parts.keys() {
        bits.number((part.number() - next).into(), 0);
        bits.flag(ledger.shared(*part).is_some());
        next = part.number() + 1;
    }
}

fn read_list(bits: &mut BitReader<'_>) -> Option<Vec<(Part, bool)>> {
    let (mut next, end) = (0, Part::Slot(MAX_OBJECTS).number());
    let count = bits.count(3)?;
    let entry = |_| {
        let number = u32::try_from(u64::from(next) + bits.number(0)?).ok();
        let number = number.filter(|number| *number < end)?;
        next = number + 1;
        Some((Part::numbered(number), bits.flag()?))
    };
    (0..count).map(entry).collect()
}

/// What is new in one part, such as the name of a key or of a state, is often old in another.
fn primer<'a>(old: impl ExactSizeIterator<Item = &'a [u8]>) -> Vec<u8> {
    let step = old.len().div_ceil(PRIMER_PARTS).max(1);
    let samples = old
        .step_by(step)
        .map(|old| &old[..old.len().min(PRIMER_BYTES)]);
    samples.collect::<Vec<_>>().concat()
}

/// The last part that came where there was nothing. The next such part is likely to be much like it.
#[derive(Default)]
struct Newcomer(Option<(Part, Bytes)>);

impl Newcomer {
    /// The bytes that a part's edits start from.
    fn model<'a>(&'a self, part: Part, old: &'a [u8]) -> &'a [u8] {
        match &self.0 {
            _ if old.len() >= VACANT_BYTES => old,
            Some((last, bytes)) if discriminant(last) == discriminant(&part) => bytes,
            _ => part.blank(),
        }
    }

    fn note(&mut self, part: Part, old: &[u8], new: &Bytes) {
        if old.len() < VACANT_BYTES && new.len() >= VACANT_BYTES {
            self.0 = Some((part, new.clone()));
        }
    }
}
