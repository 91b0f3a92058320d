//! Edits in few bits.
//!
//! Objects of a kind change alike. So both ends remember, for each field, which edits have lately
//! followed it and what they have put there, and most are told by their rank in such a list. A field
//! is known by the old bytes after it, which begin the name of the next.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::bits::{BitReader, BitWriter};
use super::edits::{Edit, FLOAT};

/// How many are remembered for each field, and the longest that is.
const REMEMBERED: usize = 24;
const LONGEST: usize = 32;

/// The ranks that stand for something new. Low ones take fewer bits.
const NEW_SPAN: usize = 2;
const NEW_FILL: usize = 0;

/// The bits that are usual for the bytes that an edit keeps, drops and adds.
const USUAL_BITS: [u32; 3] = [4, 2, 2];

/// The bytes that an edit keeps, drops and adds. `None` ends a part.
type Span = Option<[usize; 3]>;

/// What an edit adds.
#[derive(Clone, PartialEq)]
enum Fill {
    Bytes(SmallVec<[u8; 16]>),
    /// What is added to the bytes that it drops, as a number.
    Step(u64),
}

impl Fill {
    /// The ways in which this change might come again.
    fn all(dropped: &[u8], added: &[u8]) -> SmallVec<[Self; 2]> {
        let bytes = (added.len() <= LONGEST).then(|| Self::Bytes(added.into()));
        let step = (added.len() == dropped.len() && added.len() <= 8)
            .then(|| Self::Step(number_in(added).wrapping_sub(number_in(dropped))));
        bytes.into_iter().chain(step).collect()
    }
}

/// For each field, from the latest.
struct Recent<T>(FxHashMap<u16, Vec<T>>);

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Clone> Recent<T> {
    /// Those of the field that these old bytes follow.
    fn before(&mut self, rest: &[u8], kind: usize) -> Ranking<'_, T> {
        // The first of a pair is followed by the second, which is no name.
        let (rest, is_first) = match rest {
            [FLOAT, _, _, _, _, rest @ ..] => (rest, true),
            _ => (rest, false),
        };
        let seed = kind as u64 * 2 + u64::from(is_first);
        let field = xxh3_64_with_seed(&rest[..rest.len().min(4)], seed) as u16;
        Ranking(self.0.entry(field).or_default())
    }
}

struct Ranking<'a, T>(&'a mut Vec<T>);

impl<T: Clone> Ranking<'_, T> {
    /// Writes the rank of the first that fits, or else `new`. Tells whether one did.
    fn write(&mut self, fits: impl Fn(&T) -> bool, new: usize, bits: &mut BitWriter) -> bool {
        let rank = self.0.iter().position(fits);
        if !self.0.is_empty() {
            let code = rank.map_or(new, |rank| rank + usize::from(rank >= new));
            bits.number(code as u64, 0);
        }
        rank.and_then(|rank| self.promote(rank)).is_some()
    }

    /// The inner `None` is for something new.
    fn read(&mut self, new: usize, bits: &mut BitReader<'_>) -> Option<Option<T>> {
        let code = if self.0.is_empty() {
            new
        } else {
            bits.count(0)?
        };
        if code == new {
            return Some(None);
        }
        self.promote(code - usize::from(code > new))
            .cloned()
            .map(Some)
    }

    fn promote(&mut self, rank: usize) -> Option<&T> {
        self.0.get_mut(..=rank)?.rotate_right(1);
        self.0.first()
    }

    fn learn(&mut self, new: impl IntoIterator<Item = T>) {
        self.0.splice(..0, new);
        self.0.truncate(REMEMBERED);
    }
}

#[derive(Default)]
pub(super) struct Encoder {
    pub bits: BitWriter,
    /// Bytes that are new, and are better left to deflate.
    pub literals: Vec<u8>,
    spans: Recent<Span>,
    fills: Recent<Fill>,
}

impl Encoder {
    pub fn write(&mut self, mut old: &[u8], edits: &[Edit<'_>]) {
        for edit in edits {
            self.span(old, Some([edit.kept, edit.dropped, edit.added.len()]));
            let dropped;
            (dropped, old) = old[edit.kept..].split_at(edit.dropped);
            if !edit.added.is_empty() {
                self.fill(dropped, edit.added, old);
            }
        }
        self.span(old, None);
    }

    fn span(&mut self, rest: &[u8], span: Span) {
        let mut ranking = self.spans.before(rest, 0);
        if !ranking.write(|known| *known == span, NEW_SPAN, &mut self.bits) {
            ranking.learn([span]);
            self.bits.flag(span.is_some());
            for (count, usual) in span.into_iter().flatten().zip(USUAL_BITS) {
                self.bits.number(count as u64, usual);
            }
        }
    }

    fn fill(&mut self, dropped: &[u8], added: &[u8], rest: &[u8]) {
        let fills = Fill::all(dropped, added);
        let mut ranking = self.fills.before(rest, added.len());
        if ranking.write(|known| fills.contains(known), NEW_FILL, &mut self.bits) {
            return;
        }
        ranking.learn(fills);
        match (dropped.len(), added.len()) {
            (4, 4) => write_float(number_in(dropped), number_in(added), &mut self.bits),
            _ => self.literals.extend(added),
        }
    }
}

pub(super) struct Decoder<'a> {
    bits: BitReader<'a>,
    literals: &'a [u8],
    spans: Recent<Span>,
    fills: Recent<Fill>,
}

impl<'a> Decoder<'a> {
    pub fn new(bits: BitReader<'a>, literals: &'a [u8]) -> Self {
        Self {
            bits,
            literals,
            spans: Recent::default(),
            fills: Recent::default(),
        }
    }

    /// What the next part's edits make of `old`, unless they make no sense or more than `most` bytes.
    pub fn read(&mut self, mut old: &[u8], most: usize) -> Option<Vec<u8>> {
        let mut new = Vec::with_capacity(old.len());
        while let Some([kept, dropped, added]) = self.span(old)? {
            new.extend(old.split_off(..kept)?);
            let dropped = old.split_off(..dropped)?;
            if added > 0 {
                self.fill(dropped, added, old, &mut new)?;
            }
            if new.len() > most || dropped.len() + added == 0 {
                return None;
            }
        }
        new.extend(old);
        (new.len() <= most).then_some(new)
    }

    fn span(&mut self, rest: &[u8]) -> Option<Span> {
        let mut ranking = self.spans.before(rest, 0);
        if let Some(span) = ranking.read(NEW_SPAN, &mut self.bits)? {
            return Some(span);
        }
        let span = if self.bits.flag()? {
            let [kept, dropped, added] = USUAL_BITS.map(|usual| self.bits.count(usual));
            Some([kept?, dropped?, added?])
        } else {
            None
        };
        ranking.learn([span]);
        Some(span)
    }

    fn fill(
        &mut self,
        dropped: &[u8],
        length: usize,
        rest: &[u8],
        new: &mut Vec<u8>,
    ) -> Option<()> {
        let mut ranking = self.fills.before(rest, length);
        match ranking.read(NEW_FILL, &mut self.bits)? {
            Some(Fill::Bytes(bytes)) => new.extend(bytes),
            Some(Fill::Step(step)) => {
                let bytes = number_in(dropped).wrapping_add(step).to_be_bytes();
                new.extend(&bytes[bytes.len().checked_sub(length)?..]);
            }
            None => {
                let start = new.len();
                match (dropped.len(), length) {
                    (4, 4) => new.extend(read_float(number_in(dropped), &mut self.bits)?),
                    _ => new.extend(self.literals.split_off(..length)?),
                }
                ranking.learn(Fill::all(dropped, &new[start..]));
            }
        }
        Some(())
    }
}

fn number_in(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(0, |number, byte| number << 8 | u64::from(*byte))
}

/// The bits that a float's difference usually takes, once `shift` of its lowest are left out.
fn usual_difference(shift: u32) -> u32 {
    20u32.saturating_sub(shift)
}

/// Round numbers end in zeros, which are left out. The rest goes as it is, or as a difference.
fn write_float(old: u64, new: u64, bits: &mut BitWriter) {
    let shift = (new.trailing_zeros() / 8).min(3) * 8;
    let (old, new, usual) = (old >> shift, new >> shift, usual_difference(shift));
    let is_near = BitWriter::width(new.abs_diff(old), usual) + 1 < u32::BITS - shift;
    bits.fixed((shift / 8).into(), 2);
    bits.flag(is_near);
    if is_near {
        bits.flag(new < old);
        bits.number(new.abs_diff(old), usual);
    } else {
        bits.fixed(new, u32::BITS - shift);
    }
}

fn read_float(old: u64, bits: &mut BitReader<'_>) -> Option<[u8; 4]> {
    let shift = bits.fixed(2)? as u32 * 8;
    let new = if bits.flag()? {
        match (bits.flag()?, bits.number(usual_difference(shift))?) {
            (true, less) => (old >> shift).checked_sub(less)?,
            (false, more) => (old >> shift) + more,
        }
    } else {
        bits.fixed(u32::BITS - shift)?
    };
    Some(((new << shift) as u32).to_be_bytes())
}
