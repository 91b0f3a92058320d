//! What the last few frames changed, for buffers that missed them.

use std::collections::VecDeque;

use crate::geometry::Region;

/// The oldest buffer that is brought up to date in part.
const DEPTH: usize = 8;

/// How many frames ago a buffer was last rendered into, as EGL and softbuffer count it.
///
/// 0 means that its contents are unknown, 1 that it holds the previous frame, and 2 that it is the
/// other buffer of a pair. A frame with no sections may be presented and counted; if it is not,
/// the next frame must go to the same buffer. A buffer older than 8 is repainted whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BufferAge(pub u32);

#[derive(Default)]
pub(crate) struct History {
    /// The frames that changed anything, the latest first.
    frames: VecDeque<Region>,
    /// Frames since the latest of them that went to another buffer than the one before.
    idle: usize,
    /// With a single buffer, nothing is recorded.
    wanted: bool,
}

impl History {
    pub fn clear(&mut self) {
        self.frames.clear();
    }

    /// Adds to `stale` what a buffer of `age` lacks from before this frame, which made `changes`.
    pub fn advance(&mut self, changes: &Region, BufferAge(age): BufferAge, stale: &mut Region) {
        self.wanted |= age != 1;
        // A host that counts idle frames gives ages that include them. One that does not stays on
        // one buffer until the next change, and the first of them brought that up to date. Later
        // frames leave them out, which can only repaint more.
        let missed = (age as usize).saturating_sub(1).saturating_sub(self.idle);
        if age == 0 || age as usize > DEPTH || missed > self.frames.len() {
            stale.fill();
        }
        self.frames
            .iter()
            .take(missed)
            .for_each(|frame| stale.merge(frame));

        if changes.is_empty() {
            self.idle = self.idle.saturating_add(usize::from(age != 1));
            return;
        }
        self.idle = 0;
        if self.wanted {
            let oldest = if self.frames.len() + 1 < DEPTH {
                None
            } else {
                self.frames.pop_back()
            };
            let mut frame = oldest.unwrap_or_else(|| Region::new(changes.bounds().size()));
            frame.clear();
            frame.merge(changes);
            self.frames.push_front(frame);
        }
    }
}
