//! Telling one version of the state to someone who has an earlier one.
//!
//! Both ends keep a [`Ledger`] of the state's parts as bytes. A delta lists the parts that differ
//! between two of its versions, each as edits of its bytes.

mod edits;
mod ledger;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub(super) use self::ledger::{Bytes, Ledger, Version};
use super::Fault;
use crate::game::Part;

/// The most bytes that a state's parts may come to.
pub(super) const MAX_STATE_BYTES: usize = 1 << 28;

/// The shape of the edits is kept apart from their bytes, since it repeats from one object to the
/// next and so compresses well.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Delta {
    /// For each part: how far its number is past the last one's, and how many edits it has. None
    /// means that it is gone. Then for each edit: the bytes kept, dropped and added.
    shape: Vec<u32>,
    #[serde(with = "serde_bytes")]
    added: Vec<u8>,
}

impl Delta {
    /// From a version that the ledger has to its newest.
    pub fn since(ledger: &Ledger, base: Version) -> Self {
        let mut delta = Self::default();
        let mut last = 0;
        for (part, old) in ledger.as_of(base) {
            let new = ledger.get(part);
            if *old == *new {
                continue;
            }
            let edits = match new {
                [] => Vec::new(),
                _ => edits::between(or_blank(part, &old), new),
            };
            delta
                .shape
                .extend([part.number() - last, edits.len() as u32]);
            last = part.number();
            for edit in edits {
                delta
                    .shape
                    .extend([edit.kept, edit.dropped, edit.added.len()].map(|count| count as u32));
                delta.added.extend(edit.added);
            }
        }
        delta
    }

    /// What must be written to the ledger to make it as the sender's was.
    pub fn apply(&self, ledger: &Ledger, base: Version) -> Result<BTreeMap<Part, Bytes>, Fault> {
        if !ledger.has(base) {
            return Err(Fault::Malformed);
        }
        let mut parts = ledger.as_of(base);
        let (mut shape, mut added) = (&self.shape[..], &self.added[..]);
        let (mut number, mut total) = (0u32, 0);
        while !shape.is_empty() {
            let [gap, edits] = take(&mut shape)?;
            number = number.checked_add(gap).ok_or(Fault::Malformed)?;
            let part = Part::numbered(number);
            let mut old = or_blank(part, parts.get(&part).map_or(ledger.get(part), |old| old));
            let mut new = Vec::new();
            for _ in 0..edits {
                let [kept, dropped, fresh] = take(&mut shape)?.map(|count| count as usize);
                new.extend(old.split_off(..kept).ok_or(Fault::Malformed)?);
                old.split_off(..dropped).ok_or(Fault::Malformed)?;
                new.extend(added.split_off(..fresh).ok_or(Fault::Malformed)?);
            }
            new.extend(if edits == 0 { &[] } else { old });
            // A part that is gone takes room too.
            total += new.len().max(64);
            if total > MAX_STATE_BYTES {
                return Err(Fault::Oversized);
            }
            parts.insert(part, new.into());
        }
        parts.retain(|part, bytes| **bytes != *ledger.get(*part));
        Ok(parts)
    }
}

fn or_blank(part: Part, bytes: &[u8]) -> &[u8] {
    if bytes.is_empty() {
        part.blank()
    } else {
        bytes
    }
}

fn take<const N: usize>(numbers: &mut &[u32]) -> Result<[u32; N], Fault> {
    let (first, rest) = numbers.split_first_chunk().ok_or(Fault::Malformed)?;
    *numbers = rest;
    Ok(*first)
}
