//! Between places in well-formed JSON and key paths such as `children[2].color`.

use super::shortened;

enum Level<'a> {
    Index(usize),
    /// `None` until the key has been seen.
    Key(Option<&'a str>),
}

/// Keeps track of the keys and indices that lead to a place.
struct Walk<'a> {
    json: &'a str,
    offset: usize,
    levels: Vec<Level<'a>>,
}

impl<'a> Walk<'a> {
    fn new(json: &'a str) -> Self {
        Self {
            json,
            offset: 0,
            levels: Vec::new(),
        }
    }

    fn peek(&self) -> Option<u8> {
        self.json.as_bytes().get(self.offset).copied()
    }

    /// Passes one string, or one byte of anything else.
    fn step(&mut self) {
        let (byte, start) = (self.peek(), self.offset + 1);
        self.offset = start;
        match (byte, self.levels.last_mut()) {
            (Some(b'"'), level) => {
                let mut escaped = false;
                let length = self.json[start..].bytes().position(|byte| {
                    let closes = byte == b'"' && !escaped;
                    escaped = byte == b'\\' && !escaped;
                    closes
                });
                self.offset = length.map_or(self.json.len(), |length| start + length + 1);
                if let (Some(Level::Key(key @ None)), Some(length)) = (level, length) {
                    *key = Some(&self.json[start..start + length]);
                }
            }
            (Some(b'['), _) => self.levels.push(Level::Index(0)),
            (Some(b'{'), _) => self.levels.push(Level::Key(None)),
            (Some(b']' | b'}'), _) => drop(self.levels.pop()),
            (Some(b','), Some(Level::Index(index))) => *index += 1,
            (Some(b','), Some(Level::Key(key))) => *key = None,
            _ => {}
        }
    }

    /// Goes to the key or value that starts at `offset`.
    fn go_to(&mut self, offset: usize) {
        while self.offset < offset.min(self.json.len()) {
            self.step();
        }
        if self.offset == offset && self.peek() == Some(b'"') {
            self.step();
        }
    }
}

fn spell(levels: &[Level<'_>]) -> String {
    let steps = levels.iter().map(|level| match level {
        Level::Index(index) => format!("[{index}]"),
        Level::Key(Some(key)) => format!(".{}", shortened(key)),
        Level::Key(None) => String::new(),
    });
    steps.collect::<String>().trim_start_matches('.').to_owned()
}

/// The path to the key or value that starts at `offset`.
pub(super) fn key_path(json: &str, offset: usize) -> String {
    let mut walk = Walk::new(json);
    walk.go_to(offset);
    let levels = walk.levels;
    match levels.len() {
        ..=16 => spell(&levels),
        count => format!("{}...{}", spell(&levels[..6]), spell(&levels[count - 7..])),
    }
}

/// Where the key or item at `path` starts; failing that, the nearest of its ancestors.
#[cfg(feature = "platformer")]
pub(super) fn offset_of(json: &str, path: &str) -> usize {
    let steps: Vec<_> = (path.split(['.', '[', ']']).filter(|step| !step.is_empty())).collect();
    let (mut walk, mut found, mut depth) = (Walk::new(json), 0, 0);
    while let Some(byte) = walk.peek().filter(|_| depth < steps.len()) {
        let start = walk.offset;
        if byte == b',' && walk.levels.len() <= depth {
            break;
        }
        if byte.is_ascii_whitespace() || byte == b',' {
            walk.step();
            continue;
        }
        walk.go_to(start);
        match walk.levels.get(depth) {
            Some(Level::Index(index)) if steps[depth].parse() == Ok(*index) => {
                (found, depth) = (start, depth + 1);
            }
            Some(Level::Key(Some(key))) if *key == steps[depth] => {
                (found, depth) = (start, depth + 1);
            }
            _ => {}
        }
        if walk.offset == start {
            walk.step();
        }
    }
    found
}
