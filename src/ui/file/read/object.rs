//! One JSON object of a scene file or an update, and the keys that give it its structure.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use super::Styles;
use crate::json::{Fault, unknown};
use crate::ui::file::keys::{Key, Setting};
use crate::ui::file::kind::Kind;

/// The newest `version` of the format.
pub(in crate::ui::file) const VERSION: u32 = 1;

/// What an object stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui::file) enum Role {
    Scene,
    Node,
    Style,
    Change,
}

/// A key that is not a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::ui::file) enum Field {
    Schema,
    Version,
    Fonts,
    Styles,
    Id,
    Type,
    Style,
    Children,
    Set,
    Add,
    Move,
    Remove,
    To,
    Before,
}

impl Role {
    pub fn fields(self) -> &'static [(&'static str, Field)] {
        match self {
            Self::Scene => &[
                ("children", Field::Children),
                ("$schema", Field::Schema),
                ("version", Field::Version),
                ("fonts", Field::Fonts),
                ("styles", Field::Styles),
            ],
            Self::Node => &[
                ("type", Field::Type),
                ("id", Field::Id),
                ("children", Field::Children),
                ("style", Field::Style),
            ],
            Self::Style => &[],
            Self::Change => &[
                ("set", Field::Set),
                ("add", Field::Add),
                ("move", Field::Move),
                ("remove", Field::Remove),
                ("to", Field::To),
                ("before", Field::Before),
                ("children", Field::Children),
                ("style", Field::Style),
            ],
        }
    }

    /// Says that it has no key of this name.
    pub fn unknown_key(self, name: &str) -> String {
        let fields = self.fields().iter().map(|&(name, _)| name);
        let keys = Key::ALL.iter().map(|key| key.name());
        unknown("key", name, fields.chain(keys))
    }
}

/// An id or the name of a style, and where its key is.
#[derive(Clone, Debug)]
pub(in crate::ui::file) struct Name {
    pub offset: usize,
    pub text: Arc<str>,
}

/// An entry of `fonts`.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub(in crate::ui::file) struct FontEntry(pub String);

/// The keys that only the scene has.
#[derive(Clone, Debug, Default)]
pub(in crate::ui::file) struct Header {
    pub fonts: Vec<FontEntry>,
    pub styles: Styles,
}

#[derive(Clone, Debug, Default)]
pub(in crate::ui::file) struct Object {
    /// Where its first key is.
    pub offset: usize,
    /// Each field that it has, and where.
    pub fields: Vec<(Field, usize)>,
    pub kind: Option<Kind>,
    /// Its `id`; or, in a change, the node to set, move or remove.
    pub name: Option<Name>,
    pub style: Option<Name>,
    pub settings: Vec<Setting>,
    /// Its `children`; or the node to `add`.
    pub children: Vec<Object>,
    /// A change's `to` or `before`.
    pub place: Option<Name>,
    pub header: Option<Box<Header>>,
}

impl Object {
    /// Where it has `field`, if it does.
    pub fn offset_of(&self, field: Field) -> Option<usize> {
        let found = self.fields.iter().find(|(own, _)| *own == field);
        found.map(|&(_, offset)| offset)
    }

    /// Puts the settings of each style before those of the object that names it, here and below.
    pub fn expand_styles(&mut self, styles: &Styles) -> Result<(), Fault> {
        if let Some(Name { offset, text }) = self.style.take() {
            let Some(style) = styles.get(&text) else {
                let known = styles.keys().map(|name| &**name);
                return Err(Fault::new(offset, unknown("style", &text, known)));
            };
            let is_own = |key| self.settings.iter().any(|own| own.value.key() == key);
            let values = style.iter().map(|setting| &setting.value);
            let inherited: Vec<_> = (values.filter(|value| !is_own(value.key())).cloned())
                .map(|value| Setting { offset, value })
                .collect();
            self.settings.splice(..0, inherited);
        }
        (self.children.iter_mut()).try_for_each(|child| child.expand_styles(styles))
    }

    /// What a change does: it must be one thing, with only the keys that go with that.
    pub fn verb(&self) -> Result<Field, Fault> {
        use Field::*;
        let mut verbs =
            (self.fields.iter()).filter(|(f, _)| matches!(f, Set | Add | Move | Remove));
        let (Some(&(verb, _)), None) = (verbs.next(), verbs.next()) else {
            let cause = r#"a change needs exactly one of "set", "add", "move" and "remove""#;
            return Err(Fault::new(self.offset, cause));
        };
        let stray_setting = self.settings.first().filter(|_| verb != Set);
        if let Some(setting) = stray_setting {
            let cause = format!(r#"{:?} goes only with "set""#, setting.value.key().name());
            return Err(Fault::new(setting.offset, cause));
        }
        for &(field, offset) in &self.fields {
            let cause = match (field, verb) {
                (Children | Style, Add | Move | Remove) => r#"this key goes only with "set""#,
                (To | Before, Set | Remove) => r#"this key goes only with "add" and "move""#,
                (Before, _) if self.offset_of(To).is_some() => r#"give "to" or "before", not both"#,
                _ => continue,
            };
            return Err(Fault::new(offset, cause));
        }
        Ok(verb)
    }
}
