//! Why a script's value is not one of Rust's types, in the script's own terms.
//!
//! The game reads its types from MessagePack, whose errors speak of markers and name no place. But
//! the shortest part of the bytes that gives the same error ends inside the value that is at fault.

use std::collections::BTreeMap;

use super::value::{Value, cause_of};
use crate::game::GameError;
use crate::game::data::encode;
use crate::wording::{nearest, reworded, unknown};

/// MessagePack's `false`.
const FALSE: u8 = 0xc2;

/// Says what is wrong with `value`, whose `bytes` make `read` fail.
pub fn explain(value: &Value, bytes: &[u8], read: &dyn Fn(&[u8]) -> Option<GameError>) -> String {
    let cause_for = |bytes: &[u8]| read(bytes).map(cause_of).unwrap_or_default();
    let cause = cause_for(bytes);
    let offsets = Vec::from_iter(0..bytes.len());
    let offset = offsets.partition_point(|last| cause_for(&bytes[..=*last]) != cause);
    let (path, culprit) = locate(value, offset);
    let from = |words| cause.find(words).map(|start| &cause[start..]);

    let fault = if from("wrong msgpack marker").is_some() {
        // Only a number or a boolean is read so. Given a boolean, a number says what kind it is.
        let other = cause_for(&[&bytes[..offset], &[FALSE]].concat());
        let number = other.contains("boolean `false`").then(|| expected(&other));
        culprit.instead_of(number.unwrap_or("true or false"))
    } else if from("invalid type").or(from("invalid value")).is_some() {
        culprit.instead_of(expected(&cause))
    } else if let Some(cause) = from("unknown variant") {
        let mut names = cause.split('`').skip(1).step_by(2);
        unknown("name", names.next().unwrap_or_default(), names)
    } else if let Some(cause) = from("unknown field") {
        reworded(cause)
    } else {
        // The rest are found at the end of an array or an object, which is in its last item.
        return match from("missing field") {
            Some(cause) => reworded(cause),
            None if cause.contains(" length") => "an array has the wrong number of items".into(),
            None => cause,
        };
    };
    match path.trim_start_matches('.') {
        "" => fault,
        path => format!("{path}: {fault}"),
    }
}

/// A key that was `given`, is not among those that a type has `kept`, and is like one that is.
pub fn misspelt_key(given: &Value, kept: &Value) -> Option<String> {
    let (given, kept) = (given.entries().ok()?, kept.entries().ok()?);
    let mut left = kept
        .iter()
        .map(|(key, value)| (key.as_str(), value))
        .collect::<BTreeMap<_, _>>();
    let pairs = Vec::from_iter(
        given
            .iter()
            .map(|(key, value)| (key, value, left.remove(key.as_str()))),
    );
    pairs.into_iter().find_map(|(key, value, kept)| match kept {
        Some(kept) => misspelt_key(value, kept),
        None => nearest(key, left.keys().copied()).map(|meant| unknown("key", key, [meant])),
    })
}

/// The innermost value that has the byte at `offset`, and the way to it.
fn locate(value: &Value, offset: usize) -> (String, &Value) {
    let size = |value: &Value| encode(value).map_or(0, |bytes| bytes.len());
    let parts: Vec<_> = match value {
        Value::List(items) => (items.iter().enumerate())
            .map(|(index, item)| (format!("[{index}]"), 0, item))
            .collect(),
        Value::Map(entries) => (entries.iter())
            .map(|(key, item)| (format!(".{key}"), size(&key.clone().into()), item))
            .collect(),
        _ => Vec::new(),
    };
    let mut end = size(value);
    for (step, key_size, part) in parts.into_iter().rev() {
        let start = end - size(part);
        if (start..end).contains(&offset) {
            let (path, culprit) = locate(part, offset - start);
            return (step + &path, culprit);
        }
        end = start - key_size;
    }
    (String::new(), value)
}

/// What one of serde's messages says that it expected.
fn expected(cause: &str) -> &str {
    match cause.rsplit(", expected ").next().unwrap_or_default() {
        "f32" | "f64" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" => "a whole number from 0 to 65535",
        "u32" | "u64" | "usize" => "a whole number that is not negative",
        "i8" | "i16" | "i32" | "i64" | "isize" => "a whole number",
        "a boolean" => "true or false",
        "a map" => "{...}",
        "a sequence" => "an array",
        "variant identifier" => "a name",
        kind if kind.starts_with("a sequence of 2 ") => "[x, y]",
        kind if kind.starts_with("struct ") => "{...}",
        kind if kind.starts_with("variant index") => "a name",
        kind if kind.starts_with("unit") => "nothing",
        kind if kind.contains("tuple") => "an array",
        kind => kind,
    }
}
