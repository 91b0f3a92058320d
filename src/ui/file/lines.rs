//! Cutting a stream of bytes into lines of updates.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};

use encoding_rs::{Decoder, DecoderResult, UTF_8};

use super::FileError;
use crate::json::NOT_UNICODE;

/// The longest line of updates, in bytes.
pub const MAX_LINE_BYTES: usize = 16 << 20;

/// One line that is not blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its place in the stream, counted from 1.
    pub number: usize,
    /// Its text, without the line ending.
    pub text: String,
}

/// The lines of a file, pipe or socket, as they arrive. The text is UTF-8, or UTF-16 with a byte
/// order mark. Blank lines, and those that hold only a `//` comment, are skipped.
///
/// A line that is too long or not Unicode is an error, and the next one follows. A failure to read
/// is an error too, and the last item.
pub struct Lines<R> {
    /// `None` once it has ended.
    reader: Option<R>,
    decoder: Decoder,
    splitter: Splitter,
}

#[derive(Default)]
struct Splitter {
    ready: VecDeque<Result<Line, FileError>>,
    ended: usize,
    partial: String,
    /// The rest of the current line is dropped.
    refused: bool,
    after_carriage_return: bool,
}

impl<R: Read> Lines<R> {
    /// Reads from `reader`, which needs no buffer of its own.
    pub fn new(reader: R) -> Self {
        Self {
            reader: Some(reader),
            decoder: UTF_8.new_decoder(),
            splitter: Splitter::default(),
        }
    }

    fn decode(&mut self, mut bytes: &[u8]) {
        let last = bytes.is_empty();
        let mut text = String::with_capacity(2 * bytes.len() + 16);
        loop {
            let decoder = &mut self.decoder;
            let (result, read) =
                decoder.decode_to_string_without_replacement(bytes, &mut text, last);
            bytes = &bytes[read..];
            self.splitter.push(&text);
            text.clear();
            match result {
                DecoderResult::InputEmpty => break,
                DecoderResult::OutputFull => {}
                DecoderResult::Malformed(..) => self.splitter.refuse(NOT_UNICODE),
            }
        }
        if last {
            self.splitter.end_line();
            self.reader = None;
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.splitter.ready.is_empty() {
            let mut bytes = [0; 16 << 10];
            match self.reader.as_mut()?.read(&mut bytes) {
                Ok(count) => self.decode(&bytes[..count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                // A client that leaves without reading its replies has still ended its last line.
                Err(error) if error.kind() == ErrorKind::ConnectionReset => self.decode(&[]),
                Err(error) => {
                    self.reader = None;
                    return Some(Err(FileError::new(error)));
                }
            }
        }
        self.splitter.ready.pop_front()
    }
}

impl Splitter {
    fn push(&mut self, text: &str) {
        for piece in text.split_inclusive(['\n', '\r']) {
            let after_return =
                std::mem::replace(&mut self.after_carriage_return, piece.ends_with('\r'));
            if after_return && piece == "\n" {
                continue;
            }
            let content = piece.trim_end_matches(['\n', '\r']);
            if self.partial.len() + content.len() > MAX_LINE_BYTES {
                let megabytes = MAX_LINE_BYTES >> 20;
                self.refuse(&format!("the line is longer than {megabytes} MiB"));
            }
            if !self.refused {
                self.partial.push_str(content);
            }
            if content.len() < piece.len() {
                self.end_line();
            }
        }
    }

    fn refuse(&mut self, cause: &str) {
        if !std::mem::replace(&mut self.refused, true) {
            let error = FileError::new(cause).on_line(self.ended + 1);
            self.ready.push_back(Err(error));
            self.partial = String::new();
        }
    }

    fn end_line(&mut self) {
        self.ended += 1;
        self.refused = false;
        let mut text = std::mem::take(&mut self.partial);
        // Joining files leaves a byte order mark at the start of each.
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        if !(text.trim().is_empty() || text.trim_start().starts_with("//")) {
            let number = self.ended;
            self.ready.push_back(Ok(Line { number, text }));
        }
    }
}
