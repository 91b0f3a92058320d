//! Which pixels of a piece are hidden by the opaque rectangles in front, a bit for each.
//!
//! Keeping it costs a third of what painting does, so it is used only where nodes lie deep.

use crate::geometry::Rect;

#[derive(Default)]
pub(super) struct Coverage {
    area: Rect,
    /// Columns of 64 pixels one after another, each with a word for each row.
    words: Vec<u64>,
    /// Every word before this one is full.
    first_open: usize,
}

impl Coverage {
    pub fn reset(&mut self, area: Rect) {
        let [width, height] = area.size().map(|side| side as usize);
        self.words.clear();
        self.words.resize(width / 64 * height, 0);
        if !width.is_multiple_of(64) {
            self.words
                .resize(width.div_ceil(64) * height, !0 << (width % 64));
        }
        (self.area, self.first_open) = (area, 0);
    }

    /// Whether any of `rect`, which lies within the piece, still shows. If it is `opaque`, none of
    /// it does afterwards.
    #[inline]
    pub fn shows(&mut self, rect: Rect, opaque: bool) -> bool {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = rect.translated(-self.area.origin());
        let mut open = 0;
        for column in left / 64..(right + 63) / 64 {
            let bits =
                !0u64 << (left - column * 64).max(0) & !0 >> (column * 64 + 64 - right).max(0);
            let claimed = if opaque { bits } else { 0 };
            let start = (column * self.area.height()) as usize;
            for word in &mut self.words[start + top as usize..start + bottom as usize] {
                open |= bits & !*word;
                *word |= claimed;
            }
        }
        open != 0
    }

    #[inline]
    pub fn is_full(&mut self) -> bool {
        self.first_open += self.words[self.first_open..]
            .iter()
            .take_while(|&&word| word == !0)
            .count();
        self.first_open == self.words.len()
    }
}
