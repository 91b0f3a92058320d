//! The readers of objects and of lists of them.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Context, Field, Name, Object, Role, Styles, VERSION};
use crate::json::shortened;
use crate::limits::MAX_DEPTH;
use crate::ui::file::keys::{Key, Setting, Value};
use crate::ui::file::nodes::picture::load;
use crate::ui::file::values::{Str, Whole, Word};

/// Makes a visitor its own seed.
macro_rules! seed {
    ($visitor:ident, $deserialize:ident) => {
        impl<'de> DeserializeSeed<'de> for $visitor<'_, '_> {
            type Value = <Self as Visitor<'de>>::Value;

            fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Self::Value, D::Error> {
                input.$deserialize(self)
            }
        }
    };
}

pub(super) struct ReadObject<'a, 'b> {
    context: &'a mut Context<'b>,
    role: Role,
}
seed!(ReadObject, deserialize_map);

impl<'a, 'b> ReadObject<'a, 'b> {
    pub fn new(context: &'a mut Context<'b>, role: Role) -> Self {
        Self { context, role }
    }

    /// Reads the value of a field that holds no nodes.
    #[inline(never)]
    fn read_field<'de, A: MapAccess<'de>>(
        &mut self,
        field: Field,
        object: &mut Object,
        map: &mut A,
    ) -> Result<(), A::Error> {
        let offset = self.context.offset;
        let name = |Str(text)| Some(Name { offset, text });
        self.context.within = Some(String::new());
        match field {
            Field::Schema => drop(map.next_value::<Word<'_>>()?),
            Field::Version => {
                let version = map.next_value::<Whole<1, { i32::MAX }>>()?.0;
                if version > VERSION.into() {
                    return Err(de::Error::custom(format!(
                        "this file is of version {version}, and this repaint reads up to {VERSION}"
                    )));
                }
            }
            Field::Fonts => object.header.get_or_insert_default().fonts = map.next_value()?,
            Field::Styles => {
                let styles = map.next_value_seed(ReadStyles(self.context))?;
                object.header.get_or_insert_default().styles = styles;
            }
            Field::Type => object.kind = Some(map.next_value()?),
            Field::Style => object.style = name(map.next_value()?),
            Field::To | Field::Before => object.place = name(map.next_value()?),
            _ => object.name = name(map.next_value()?),
        }
        self.context.within = None;
        Ok(())
    }
}

impl<'de> Visitor<'de> for ReadObject<'_, '_> {
    type Value = Object;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.role {
            Role::Scene => r#"a scene, such as {"size": [320, 240], "children": []}"#,
            Role::Node => r#"a node, such as {"type": "text", "text": "Hello"}"#,
            Role::Style => r#"a style, such as {"font_size": 20}"#,
            Role::Change => r#"a change, such as {"set": "score", "text": "10"}"#,
        })
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Object, A::Error> {
        const TWICE: &str = "this key is given twice";
        let mut object = Object {
            offset: self.context.offset,
            ..Object::default()
        };
        while let Some(Word(name)) = map.next_key()? {
            self.context.visit_key(&name);
            let offset = self.context.offset;
            if object.fields.is_empty() && object.settings.is_empty() {
                let before = &self.context.json.as_bytes()[..offset];
                object.offset = before.iter().rposition(|&byte| byte == b'{').unwrap_or(0);
            }
            if let Some(&(_, field)) = self.role.fields().iter().find(|(own, _)| *own == name) {
                if object.offset_of(field).is_some() {
                    return Err(self.context.refuse(TWICE));
                }
                object.fields.push((field, offset));
                match field {
                    Field::Children => {
                        object.children = map.next_value_seed(ReadChildren(self.context))?;
                    }
                    Field::Add => {
                        let node = ReadObject::new(self.context, Role::Node);
                        object.children = vec![map.next_value_seed(node)?];
                    }
                    _ => self.read_field(field, &mut object, &mut map)?,
                }
            } else if let Some(key) = Key::named(&name) {
                if object.settings.iter().any(|own| own.value.key() == key) {
                    return Err(self.context.refuse(TWICE));
                }
                let value = map.next_value_seed(ReadValue(self.context, key))?;
                object.settings.push(Setting { offset, value });
            } else {
                return Err(self.context.refuse(self.role.unknown_key(&name)));
            }
        }
        Ok(object)
    }
}

struct ReadValue<'a, 'b>(&'a mut Context<'b>, Key);

impl<'de> DeserializeSeed<'de> for ReadValue<'_, '_> {
    type Value = Value;

    #[inline(never)]
    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<Value, D::Error> {
        let Self(context, key) = self;
        match key.read(input) {
            Ok(value) => load(value, context.assets).map_err(|cause| context.refuse(cause)),
            Err(error) => {
                context.within = Some(match error.path().to_string() {
                    path if path == "." => String::new(),
                    path if path.starts_with('[') => path,
                    path => format!(".{}", shortened(&path)),
                });
                Err(error.into_inner())
            }
        }
    }
}

struct ReadChildren<'a, 'b>(&'a mut Context<'b>);
seed!(ReadChildren, deserialize_seq);

impl<'de> Visitor<'de> for ReadChildren<'_, '_> {
    type Value = Vec<Object>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array of nodes")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        if self.0.depth > MAX_DEPTH {
            return Err(self.0.refuse(crate::SceneError::TooDeep));
        }
        self.0.depth += 1;
        let children = read_all(self.0, Role::Node, items)?;
        self.0.depth -= 1;
        Ok(children)
    }
}

fn read_all<'de, A: SeqAccess<'de>>(
    context: &mut Context<'_>,
    role: Role,
    mut items: A,
) -> Result<Vec<Object>, A::Error> {
    let mut objects = Vec::new();
    while let Some(object) = items.next_element_seed(ReadObject::new(context, role))? {
        objects.push(object);
    }
    Ok(objects)
}

pub(super) struct ReadChanges<'a, 'b>(pub &'a mut Context<'b>);
seed!(ReadChanges, deserialize_any);

impl<'de> Visitor<'de> for ReadChanges<'_, '_> {
    type Value = Vec<Object>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a change such as {"set": "score", "text": "10"}, or an array of them"#)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        read_all(self.0, Role::Change, items)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Self::Value, A::Error> {
        Ok(vec![ReadObject::new(self.0, Role::Change).visit_map(map)?])
    }
}

struct ReadStyles<'a, 'b>(&'a mut Context<'b>);
seed!(ReadStyles, deserialize_map);

impl<'de> Visitor<'de> for ReadStyles<'_, '_> {
    type Value = Styles;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"named styles, such as {"title": {"font_size": 32}}"#)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Styles, A::Error> {
        let mut styles = Styles::default();
        while let Some(Word(name)) = map.next_key()? {
            self.0.visit_key(&name);
            if styles.contains_key(&*name) {
                return Err(self.0.refuse("this style is given twice"));
            }
            let style = map.next_value_seed(ReadObject::new(self.0, Role::Style))?;
            styles.insert(name.into(), style.settings);
        }
        Ok(styles)
    }
}
