//! What is wrong with a file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

/// A scene file or an update that cannot be used, or a frame that cannot be written. It prints as
/// `board.json:12:7: children[2].color: the cause`, with as much of that as is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileError {
    /// The file.
    pub file: Option<PathBuf>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// The column, in characters counted from 1.
    pub column: Option<usize>,
    /// The keys that lead to the place, such as `children[2].color`. It may be empty.
    pub key_path: String,
    /// What is wrong.
    pub cause: String,
}

impl FileError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self {
            cause: cause.to_string(),
            ..Self::default()
        }
    }

    /// Names the file that it is about.
    #[must_use]
    pub fn in_file(self, file: impl AsRef<Path>) -> Self {
        Self {
            file: Some(file.as_ref().into()),
            ..self
        }
    }

    /// Says which line of its file an update was.
    #[must_use]
    pub fn on_line(self, line: usize) -> Self {
        Self {
            line: Some(line),
            ..self
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = self.file.as_ref().map(|file| file.display().to_string());
        let numbers = [self.line, self.column].map(|number| Some(number?.to_string()));
        let place: Vec<_> = [file].into_iter().chain(numbers).flatten().collect();
        for part in [&place.join(":"), &self.key_path] {
            if !part.is_empty() {
                write!(f, "{part}: ")?;
            }
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for FileError {}

/// An error at a byte of some text. Its line, column and key path are worked out only if needed.
#[derive(Debug)]
pub(super) struct Fault {
    pub offset: usize,
    /// The rest of the key path, for a fault inside the value whose key is at `offset`.
    pub within: String,
    pub cause: String,
}

impl Fault {
    pub fn new(offset: usize, cause: impl fmt::Display) -> Self {
        Self {
            offset,
            within: String::new(),
            cause: cause.to_string(),
        }
    }

    /// `json` is `text` with its comments blanked, so both have the same offsets.
    pub fn locate(self, text: &str, json: &str) -> FileError {
        let before = &text[..text.floor_char_boundary(self.offset)];
        let last_line = before.rsplit('\n').next().unwrap_or_default();
        FileError {
            file: None,
            line: Some(before.matches('\n').count() + 1),
            column: Some(last_line.chars().count() + 1),
            key_path: key_path(json, self.offset) + &self.within,
            cause: self.cause,
        }
    }
}

enum Level<'a> {
    Index(usize),
    /// `None` until the key has been seen.
    Key(Option<&'a str>),
}

/// The path to the key or value that starts at `offset` of well-formed JSON.
fn key_path(json: &str, offset: usize) -> String {
    let mut levels = Vec::new();
    let mut bytes = json.bytes().enumerate();
    while let Some((start, byte)) = bytes.next().filter(|&(start, _)| start <= offset) {
        match (byte, levels.last_mut()) {
            (b'"', level) => {
                let mut escaped = false;
                let end = bytes.find(|&(_, byte)| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                });
                if let (Some(Level::Key(key @ None)), Some((end, _))) = (level, end) {
                    *key = Some(&json[start + 1..end]);
                }
            }
            _ if start == offset => {}
            (b'[', _) => levels.push(Level::Index(0)),
            (b'{', _) => levels.push(Level::Key(None)),
            (b']' | b'}', _) => drop(levels.pop()),
            (b',', Some(Level::Index(index))) => *index += 1,
            (b',', Some(Level::Key(key))) => *key = None,
            _ => {}
        }
    }
    let spell = |levels: &[Level<'_>]| {
        let steps = levels.iter().map(|level| match level {
            Level::Index(index) => format!("[{index}]"),
            Level::Key(Some(key)) => format!(".{}", shortened(key)),
            Level::Key(None) => String::new(),
        });
        steps.collect::<String>().trim_start_matches('.').to_owned()
    };
    match levels.len() {
        ..=16 => spell(&levels),
        count => format!("{}...{}", spell(&levels[..6]), spell(&levels[count - 7..])),
    }
}

/// Keeps a message short whatever the input was.
pub(super) fn shortened(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// Says that `wrong` is no known `thing`, and which of the `known` ones was probably meant.
pub(super) fn unknown<'a>(
    thing: &str,
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    const MOST_LISTED: usize = 16;
    const MOST_COMPARED: usize = 2000;
    let wrong = shortened(wrong);
    let known: Vec<_> = known.into_iter().take(MOST_COMPARED).collect();
    let lowercase = wrong.to_lowercase();
    let likeness = |name: &str| {
        let name = shortened(name).to_lowercase();
        let is_part = lowercase.len() > 3 && name.split('_').any(|part| part == lowercase);
        strsim::normalized_damerau_levenshtein(&lowercase, &name).max(0.6 * f64::from(is_part))
    };
    let nearest = (known.iter().rev())
        .map(|name| (likeness(name), name))
        .max_by(|a, b| a.0.total_cmp(&b.0));
    match nearest {
        Some((0.6.., name)) => format!("unknown {thing} {wrong:?}; did you mean {name:?}?"),
        Some(_) if thing != "id" && known.len() <= MOST_LISTED => {
            format!("unknown {thing} {wrong:?}; use one of {}", known.join(", "))
        }
        _ => format!("unknown {thing} {wrong:?}"),
    }
}
