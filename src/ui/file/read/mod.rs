//! From text to [`Object`]s: the scene, its nodes and styles, and the changes of an update.

mod object;
mod seeds;

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeSeed;
use serde_json::error::Category;

pub(super) use self::object::{Field, FontEntry, Name, Object, Role, VERSION};
use self::seeds::{ReadChanges, ReadObject};
use super::assets::Assets;
use super::error::{Fault, unknown};
use super::keys::Setting;

/// The settings that each of a scene's `styles` stands for.
pub(super) type Styles = FxHashMap<Arc<str>, Vec<Setting>>;

/// Text, and the same with its comments and trailing commas blanked.
#[derive(Clone, Debug)]
pub(super) struct Json {
    text: String,
    plain: String,
}

impl Json {
    pub fn new(text: &str) -> Self {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let mut plain = text.clone();
        if json_strip_comments::strip(&mut plain).is_err() {
            // It blanked a stray slash and stopped there. The parser will name that place.
            let stop = plain.bytes().zip(text.bytes()).rposition(|(a, b)| a != b);
            plain.truncate(plain.floor_char_boundary(stop.unwrap_or(0)));
            plain.push('/');
        }
        Self { text, plain }
    }

    pub fn locate(&self, fault: Fault) -> super::FileError {
        fault.locate(&self.text, &self.plain)
    }

    pub fn scene(&self, assets: &mut Assets) -> Result<Object, Fault> {
        let mut context = Context::new(&self.plain, assets);
        let result = read(&self.plain, ReadObject::new(&mut context, Role::Scene));
        result.map_err(|error| context.fault(&error))
    }

    pub fn changes(&self, assets: &mut Assets) -> Result<Vec<Object>, Fault> {
        let mut context = Context::new(&self.plain, assets);
        let result = read(&self.plain, ReadChanges(&mut context));
        result.map_err(|error| context.fault(&error))
    }
}

fn read<'de, S: DeserializeSeed<'de>>(json: &'de str, seed: S) -> serde_json::Result<S::Value> {
    let mut input = serde_json::Deserializer::from_str(json);
    // Only nodes nest, and their reader keeps its own count.
    input.disable_recursion_limit();
    let value = seed.deserialize(&mut input)?;
    input.end()?;
    Ok(value)
}

/// What the readers share.
struct Context<'a> {
    json: &'a str,
    assets: &'a mut Assets,
    /// Where the last key began.
    offset: usize,
    /// The path within that key's value, after an error there.
    within: Option<String>,
    depth: usize,
}

impl<'a> Context<'a> {
    fn new(json: &'a str, assets: &'a mut Assets) -> Self {
        Self {
            json,
            assets,
            offset: 0,
            within: None,
            depth: 0,
        }
    }

    /// Notes where a key is. One with escapes is not part of the text, and keeps the last place.
    fn visit_key(&mut self, key: &str) {
        let offset = key.as_ptr().addr().wrapping_sub(self.json.as_ptr().addr());
        if (1..self.json.len()).contains(&offset) {
            self.offset = offset - 1;
        }
    }

    /// An error about the last key.
    fn refuse<E: serde::de::Error>(&mut self, cause: impl std::fmt::Display) -> E {
        self.within = Some(String::new());
        E::custom(cause)
    }

    fn fault(self, error: &serde_json::Error) -> Fault {
        let message = error.to_string();
        let suffix = format!(" at line {} column {}", error.line(), error.column());
        let message = message.strip_suffix(&suffix).unwrap_or(&message);
        let lines = self.json.split_inclusive('\n');
        let line_start: usize = (lines.take(error.line().saturating_sub(1)).map(str::len)).sum();
        let offset = line_start + error.column().saturating_sub(1);
        match (error.classify(), self.within) {
            (Category::Data, Some(within)) => Fault {
                offset: self.offset,
                within,
                cause: reworded(message),
            },
            (Category::Data, None) => Fault::new(offset, reworded(message)),
            _ if self.json.trim().is_empty() => Fault::new(0, "there is no JSON here"),
            (Category::Eof, _) => Fault::new(offset, format!("the JSON is cut short: {message}")),
            _ => Fault::new(offset, format!("this is not valid JSON: {message}")),
        }
    }
}

/// One of serde's messages, in the words of JSON and of a readable length.
fn reworded(message: &str) -> String {
    if message.starts_with("unknown field") {
        let mut names = message.split('`').skip(1).step_by(2);
        return unknown("key", names.next().unwrap_or_default(), names);
    }
    let message = match (
        message.floor_char_boundary(200),
        message.rfind(", expected"),
    ) {
        (cut, Some(rest)) if cut < rest => format!("{}...{}", &message[..cut], &message[rest..]),
        _ => message.into(),
    };
    [
        ("invalid type: sequence", "invalid type: array"),
        ("invalid type: map", "invalid type: object"),
        ("expected a sequence", "expected an array"),
        ("missing field", "missing key"),
    ]
    .iter()
    .fold(message, |message, (from, to)| message.replacen(from, to, 1))
}
