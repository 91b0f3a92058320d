//! How two runs of bytes differ.
//!
//! Nearly every change is to a few bytes of a number, and moves nothing. Now and then a name or a
//! list changes length, and the two must be lined up again.

/// How many bytes must agree for the two to count as lined up again.
const ANCHOR: usize = 8;

/// How many may be dropped and added together before the search for that is given up.
const REACH: usize = 384;

/// What comes before the four bytes of an `f32` in MessagePack.
pub(super) const FLOAT: u8 = 0xca;

/// Keep some of the old bytes, drop some, and add new ones. After the last edit, the rest is kept.
pub(super) struct Edit<'a> {
    pub kept: usize,
    pub dropped: usize,
    pub added: &'a [u8],
}

pub(super) fn between<'a>(mut old: &[u8], mut new: &'a [u8]) -> Vec<Edit<'a>> {
    let mut edits = Vec::new();
    loop {
        let same = old.iter().zip(new).take_while(|(a, b)| a == b).count();
        if same == old.len().max(new.len()) {
            return edits;
        }
        // A float is edited whole, so that its edit is the same however many of its bytes change.
        let float = (same.saturating_sub(3).max(1)..=same)
            .rfind(|start| old[start - 1] == FLOAT && start + 4 <= old.len().min(new.len()));
        let kept = float.unwrap_or(same);
        (old, new) = (&old[kept..], &new[kept..]);
        let (dropped, added) = float
            .map(|_| (4, 4))
            .or_else(|| in_place(old, new))
            .or_else(|| lined_up(old, new))
            .unwrap_or_else(|| up_to_tail(old, new));
        edits.push(Edit {
            kept,
            dropped,
            added: &new[..added],
        });
        (old, new) = (&old[dropped..], &new[added..]);
    }
}

/// A number, or two side by side, that has changed where it stands.
fn in_place(old: &[u8], new: &[u8]) -> Option<(usize, usize)> {
    let agrees = |at: &usize| {
        old.get(*at..at + 2)
            .is_some_and(|pair| new.get(*at..at + 2) == Some(pair))
    };
    let soon_again = (1..=16).any(|at| anchored(old, at, new, at));
    (1..=16)
        .find(agrees)
        .filter(|_| soon_again)
        .map(|at| (at, at))
}

/// The fewest bytes to drop and to add after which the two agree again.
fn lined_up(old: &[u8], new: &[u8]) -> Option<(usize, usize)> {
    (1..=REACH.min(old.len() + new.len()))
        .flat_map(|both| {
            (both.saturating_sub(new.len())..=both.min(old.len()))
                .map(move |dropped| (dropped, both - dropped))
        })
        .find(|(dropped, added)| anchored(old, *dropped, new, *added))
}

/// All but what the two end in.
fn up_to_tail(old: &[u8], new: &[u8]) -> (usize, usize) {
    let tail = old
        .iter()
        .rev()
        .zip(new.iter().rev())
        .take_while(|(a, b)| a == b)
        .count();
    (old.len() - tail, new.len() - tail)
}

fn anchored(old: &[u8], in_old: usize, new: &[u8], in_new: usize) -> bool {
    let anchor = |bytes: &[u8], at: usize| bytes.get(at..)?.first_chunk::<ANCHOR>().copied();
    anchor(old, in_old).is_some_and(|own| anchor(new, in_new) == Some(own))
}
