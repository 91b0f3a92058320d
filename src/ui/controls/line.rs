//! One line of text with a caret, edited by whole graphemes.

use unicode_segmentation::UnicodeSegmentation;

use crate::input::Key;

#[derive(Default)]
pub(super) struct Line {
    pub text: String,
    /// In bytes.
    pub caret: usize,
}

impl Line {
    /// Inserts as much of `text` as keeps it within `limit` characters, less control characters.
    pub fn insert(&mut self, text: &str, limit: usize) {
        let room = limit.saturating_sub(self.text.chars().count());
        let text: String = text
            .chars()
            .filter(|each| !each.is_control())
            .take(room)
            .collect();
        self.text.insert_str(self.caret, &text);
        self.caret += text.len();
    }

    /// Whether [`Self::edit`] does anything with this key.
    pub fn takes(key: Key) -> bool {
        matches!(
            key,
            Key::Backspace | Key::Delete | Key::Left | Key::Right | Key::Home | Key::End
        )
    }

    pub fn edit(&mut self, key: Key) {
        let (before, after) = self.text.split_at(self.caret);
        let previous = self.caret - before.graphemes(true).next_back().map_or(0, str::len);
        let next = self.caret + after.graphemes(true).next().map_or(0, str::len);
        match key {
            Key::Backspace => {
                self.text.replace_range(previous..self.caret, "");
                self.caret = previous;
            }
            Key::Delete => self.text.replace_range(self.caret..next, ""),
            Key::Left => self.caret = previous,
            Key::Right => self.caret = next,
            Key::Home => self.caret = 0,
            Key::End => self.caret = self.text.len(),
            _ => {}
        }
    }

    /// Every place where the caret can be.
    pub fn stops(&self) -> Vec<usize> {
        let starts = self.text.grapheme_indices(true).map(|(start, _)| start);
        starts.chain([self.text.len()]).collect()
    }

    /// How the text up to `end` shows.
    pub fn shown(&self, end: usize, secret: bool) -> String {
        match secret {
            true => "•".repeat(self.text[..end].graphemes(true).count()),
            false => self.text[..end].to_owned(),
        }
    }
}
