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
use super::keys::Setting;
use crate::json::{Fault, Json};

/// The settings that each of a scene's `styles` stands for.
pub(super) type Styles = FxHashMap<Arc<str>, Vec<Setting>>;

impl Json {
    pub(in crate::ui::file) fn scene(&self, assets: &mut Assets) -> Result<Object, Fault> {
        let mut context = Context::new(self.plain(), assets);
        let result = read(self.plain(), ReadObject::new(&mut context, Role::Scene));
        result.map_err(|error| context.fault(self, &error))
    }

    pub(in crate::ui::file) fn changes(&self, assets: &mut Assets) -> Result<Vec<Object>, Fault> {
        let mut context = Context::new(self.plain(), assets);
        let result = read(self.plain(), ReadChanges(&mut context));
        result.map_err(|error| context.fault(self, &error))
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

    fn fault(self, json: &Json, error: &serde_json::Error) -> Fault {
        let fault = json.fault(error);
        match (error.classify(), self.within) {
            (Category::Data, Some(within)) => Fault {
                offset: self.offset,
                within,
                ..fault
            },
            _ => fault,
        }
    }
}
