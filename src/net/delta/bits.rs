//! Numbers in as few bits as they need.

/// Bits go in from the low end of each byte.
#[derive(Default)]
pub(super) struct BitWriter {
    pub bytes: Vec<u8>,
    count: usize,
}

impl BitWriter {
    pub fn flag(&mut self, flag: bool) {
        if self.count.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.count / 8] |= u8::from(flag) << (self.count % 8);
        self.count += 1;
    }

    pub fn fixed(&mut self, value: u64, width: u32) {
        (0..width).for_each(|bit| self.flag(value >> bit & 1 == 1));
    }

    /// An exponential Golomb code: `usual` bits and one more, and two for each doubling beyond.
    pub fn number(&mut self, value: u64, usual: u32) {
        let raised = value + (1 << usual);
        (usual..raised.ilog2()).for_each(|_| self.flag(false));
        self.flag(true);
        self.fixed(raised, raised.ilog2());
    }

    /// The bits that [`Self::number`] takes.
    pub fn width(value: u64, usual: u32) -> u32 {
        2 * (value + (1 << usual)).ilog2() + 1 - usual
    }
}

/// Each call gives `None` if the bits have run out, or make no sense.
pub(super) struct BitReader<'a> {
    bytes: &'a [u8],
    count: usize,
}

impl<'a> BitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, count: 0 }
    }

    pub fn flag(&mut self) -> Option<bool> {
        let flag = self.bytes.get(self.count / 8)? >> (self.count % 8) & 1 == 1;
        self.count += 1;
        Some(flag)
    }

    pub fn fixed(&mut self, width: u32) -> Option<u64> {
        (0..width).try_fold(0, |value, bit| Some(value | u64::from(self.flag()?) << bit))
    }

    pub fn number(&mut self, usual: u32) -> Option<u64> {
        for width in usual..u32::BITS + 2 {
            if self.flag()? {
                return Some((1 << width | self.fixed(width)?) - (1 << usual));
            }
        }
        None
    }

    /// A number that counts something in memory.
    pub fn count(&mut self, usual: u32) -> Option<usize> {
        self.number(usual)?.try_into().ok()
    }
}
