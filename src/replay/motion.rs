//! How pointers move, in about a byte for each one and tick.
//!
//! A hand changes speed slowly, so what is stored is how a step differs from the one before.

/// The largest difference, along either axis, of which two fit in one byte.
const REACH: i16 = 7;
const SPAN: i16 = 2 * REACH + 1;

/// A byte for each axis follows.
const SHORT: u8 = 254;
/// Two bytes for each axis follow.
const LONG: u8 = 255;

/// The last step of each pointer, by its place among all of a tick's pointers.
#[derive(Default)]
pub(super) struct Motion(Vec<[i16; 2]>);

impl Motion {
    pub fn write(&mut self, pointer: usize, step: [i16; 2], bytes: &mut Vec<u8>) {
        let last = std::mem::replace(self.last(pointer), step);
        let [x, y] = [0, 1].map(|axis| step[axis].wrapping_sub(last[axis]));
        if [x, y].iter().all(|part| (-REACH..=REACH).contains(part)) {
            bytes.push(((x + REACH) * SPAN + y + REACH) as u8);
        } else if let (Ok(x), Ok(y)) = (i8::try_from(x), i8::try_from(y)) {
            bytes.extend([SHORT, x as u8, y as u8]);
        } else {
            bytes.push(LONG);
            bytes.extend([x, y].map(i16::to_le_bytes).as_flattened());
        }
    }

    /// Gives `None` if the bytes have run out.
    pub fn read(
        &mut self,
        pointer: usize,
        bytes: &mut impl Iterator<Item = u8>,
    ) -> Option<[i16; 2]> {
        let mut next = || bytes.next();
        let change = match next()? {
            SHORT => [next()?, next()?].map(|byte| i16::from(byte as i8)),
            LONG => [[next()?, next()?], [next()?, next()?]].map(i16::from_le_bytes),
            both => [
                i16::from(both) / SPAN - REACH,
                i16::from(both) % SPAN - REACH,
            ],
        };
        let last = self.last(pointer);
        *last = [0, 1].map(|axis| last[axis].wrapping_add(change[axis]));
        Some(*last)
    }

    fn last(&mut self, pointer: usize) -> &mut [i16; 2] {
        if pointer >= self.0.len() {
            self.0.resize(pointer + 1, [0; 2]);
        }
        &mut self.0[pointer]
    }
}
