//! The keys of text.

use super::shape::Paint;
use crate::ui::file::choice::{NumberOr, written_as};
use crate::ui::file::keys::Value;
use crate::ui::file::values::{Whole, words};
use crate::{Edit, Text, TextStyle, shape};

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

words! {
    enum WeightName("weight") {
        Normal = "normal",
        Bold = "bold",
    }
}

written_as!(Weight, NumberOr<Whole<1, 1000>, WeightName>, |weight| {
    Ok(Self(match weight {
        NumberOr::Number(weight) => weight.0 as u16,
        NumberOr::Word(WeightName::Normal) => 400,
        NumberOr::Word(WeightName::Bold) => 700,
    }))
});

pub(super) fn set(mut text: Edit<'_, Text>, value: &Value) {
    match value {
        Value::Text(content) => text.set_text(&content.0),
        Value::TextColor(color) => text.set_color(color.0),
        Value::Color(Paint(shape::Paint::Solid(color))) => text.set_color(*color),
        _ => text.restyle(|style| restyle(style, value)),
    }
}

fn restyle(style: &mut TextStyle, value: &Value) {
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
