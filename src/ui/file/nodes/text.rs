//! The keys of text.

use std::fmt;

use schemars::json_schema;
use serde::de::{self, Deserialize, Deserializer, Visitor};

use crate::ui::file::keys::Value;
use crate::ui::file::values::{Whole, either, schema, words};
use crate::{NodeId, Scene, Text, TextStyle};

words! {
    pub(in crate::ui::file) enum Align("alignment") {
        Start = "start",
        Center = "center",
        End = "end",
        Left = "left",
        Right = "right",
        Top = "top",
        Bottom = "bottom",
    }
}

impl From<Align> for crate::Align {
    fn from(align: Align) -> Self {
        match align {
            Align::Start | Align::Top => Self::Start,
            Align::Center => Self::Center,
            Align::End | Align::Bottom => Self::End,
            Align::Left => Self::Left,
            Align::Right => Self::Right,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(in crate::ui::file) struct Weight(u16);

impl<'de> Deserialize<'de> for Weight {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self(0))
    }
}

impl Visitor<'_> for Weight {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#""normal", "bold" or a whole number from 1 to 1000"#)
    }

    fn visit_u64<E: de::Error>(self, weight: u64) -> Result<Self, E> {
        let weight = Whole::<1, 1000>::default().visit_u64::<E>(weight)?;
        Ok(Self(weight.0 as u16))
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Self, E> {
        match word.to_ascii_lowercase().as_str() {
            "normal" => Ok(Self(400)),
            "bold" => Ok(Self(700)),
            _ => Err(E::invalid_value(de::Unexpected::Str(word), &self)),
        }
    }
}

schema!([] Weight, |generator| {
    either::<Whole<1, 1000>>(generator, json_schema!({"enum": ["normal", "bold"]}))
});

pub(super) fn set(scene: &mut Scene, id: NodeId, value: &Value) {
    let Some(id) = scene.typed::<Text>(id) else {
        return;
    };
    let mut text = scene.edit(id);
    match value {
        Value::Text(content) => text.set_text(&content.0),
        Value::Color(color) => text.set_color(color.0),
        _ => text.restyle(|style| restyle(style, value)),
    }
}

pub(super) fn restyle(style: &mut TextStyle, value: &Value) {
    match value {
        Value::FontSize(size) => style.size = size.get(),
        Value::FontFamily(family) => style.family = Some(family.0.clone()),
        Value::FontWeight(weight) => style.weight = weight.0,
        Value::Italic(italic) => style.italic = *italic,
        Value::TabularDigits(tabular) => style.tabular_digits = *tabular,
        Value::LineHeight(factor) => style.line_height = factor.map(|factor| factor.get()),
        Value::Align(align) => style.align = (*align).into(),
        Value::VerticalAlign(align) => style.vertical_align = (*align).into(),
        Value::Wrap(wrap) => style.wrap = *wrap,
        Value::Ellipsis(ellipsis) => style.ellipsis = *ellipsis,
        Value::MaxLines(lines) => style.max_lines = lines.map(|lines| lines.0 as u32),
        Value::Antialias(antialias) => style.antialias = *antialias,
        _ => {}
    }
}
