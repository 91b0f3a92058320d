//! The keys of cards, buttons, lists, pages, marquees and fields.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Record, Target, text};
use crate::shape::RoundedRect;
use crate::ui::file::choice::{Choice, written_as};
use crate::ui::file::keys::{Setting, Value, find};
use crate::ui::file::kind::Kind;
use crate::ui::file::values::{Color, FontSize, Length, Seconds, Str, words};
use crate::ui::{self, Item, Listen};
use crate::{Compound, NodeId, Text};

words! {
    pub(in crate::ui::file) enum Input("input") {
        Tap = "tap",
        Press = "press",
        Drag = "drag",
        Hover = "hover",
        Wheel = "wheel",
        Scroll = "scroll",
    }
}

words! {
    pub(in crate::ui::file) enum Way("direction") {
        Vertical = "vertical",
        Horizontal = "horizontal",
        Both = "both",
    }
}

words! {
    enum KeyboardName("keyboard") for ui::Keyboard {
        Letters = "letters",
        Digits = "digits",
        None = "none",
    }
}

#[derive(Clone, Debug)]
pub(in crate::ui::file) struct Keyboard(ui::Keyboard);

written_as!(Keyboard, Choice<KeyboardName, Vec<String>>, |keyboard| match keyboard {
    Choice::Plain(name) => Ok(Self(name.into())),
    Choice::Rich(rows) if rows.len() <= 6 && rows.iter().all(|row| row.chars().count() <= 20) => {
        Ok(Self(ui::Keyboard::Rows(rows)))
    }
    Choice::Rich(_) => Err("a keyboard has up to 6 rows, of up to 20 letters each".into()),
});

/// What differs from the dark theme, or from the light one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"an object such as {"accent": "gold"}"#
)]
pub(in crate::ui::file) struct Theme {
    /// Whether to start from the theme for light backgrounds.
    light: Option<bool>,
    /// Buttons, carets and the edge of the focused field.
    accent: Option<Color>,
    /// Text on the accent.
    on_accent: Option<Color>,
    /// Fields, and the keyboard behind its keys.
    surface: Option<Color>,
    /// Keys, and the edges of other fields.
    raised: Option<Color>,
    /// Text on fields and keys.
    text: Option<Color>,
    /// Placeholders.
    muted: Option<Color>,
    corner_radius: Option<Length>,
    font_size: Option<FontSize>,
}

impl Theme {
    pub fn resolve(&self) -> ui::Theme {
        let base = match self.light {
            Some(true) => ui::Theme::LIGHT,
            _ => ui::Theme::DARK,
        };
        let or = |own: Option<Color>, base| own.map_or(base, |own| own.0);
        ui::Theme {
            accent: or(self.accent, base.accent),
            on_accent: or(self.on_accent, base.on_accent),
            surface: or(self.surface, base.surface),
            raised: or(self.raised, base.raised),
            text: or(self.text, base.text),
            muted: or(self.muted, base.muted),
            radius: self.corner_radius.map_or(base.radius, Length::get),
            font_size: self.font_size.map_or(base.font_size, FontSize::get),
        }
    }
}

impl Target<'_> {
    /// Gives a new node the look and behaviour of its type.
    pub fn begin(&mut self, record: &Record) {
        if let Some(face) = record.face {
            self.ui.set_item(self.scene, face, Item::fill());
        }
        match record.kind {
            None => self.listen(&[]),
            Some(Kind::Button) => self.dress_button(record).unwrap_or_default(),
            _ => {}
        }
        self.rebuild_control(record);
    }

    fn dress_button(&mut self, record: &Record) -> Option<()> {
        let theme = *self.ui.theme();
        let mut face = self.edit::<RoundedRect>(record.face?)?;
        face.set_fill(theme.accent);
        face.set_radius(theme.radius);
        let mut label = self.edit::<Text>(record.label?)?;
        label.set_color(theme.on_accent);
        label.set_font_size(theme.font_size);
        let id = self.scene.typed(self.id)?;
        self.ui.set_layout(self.scene, id, theme.button_layout());
        Some(())
    }

    /// The root always listens, so that taps on named nodes and keys are reported.
    pub(super) fn listen(&mut self, inputs: &[Input]) {
        let is_root = self.id == self.scene.root().into();
        let listen = Listen {
            taps: is_root || inputs.contains(&Input::Tap) || inputs.contains(&Input::Press),
            drags: inputs.contains(&Input::Drag),
            hover: inputs.contains(&Input::Hover),
            wheel: inputs.contains(&Input::Wheel),
            keys: is_root,
            bubble: false,
        };
        self.ui.set_listen(self.scene, self.id, listen);
    }

    pub(super) fn set_on_parts(&mut self, record: &Record, value: &Value) -> Option<()> {
        let on_face = self.set_on_rect(record.face?, value).is_some();
        let label = record.label?;
        if let Value::Text(text) = value {
            // An empty label would still take room.
            self.scene.edit(label).set_visible(!text.0.is_empty());
        }
        if !on_face || matches!(value, Value::Antialias(_)) {
            text::set(self.edit(label)?, value);
        }
        Some(())
    }

    fn named(&self, name: Option<&Str>) -> Option<NodeId> {
        self.names.get(&name?.0).copied()
    }

    pub(super) fn rebuild_control(&mut self, record: &Record) -> Option<()> {
        let (id, kept) = (self.scene.typed::<Compound>(self.id)?, &record.kept);
        match record.kind? {
            Kind::Button => {
                let button = ui::Button {
                    face: record.face,
                    pressed: find!(kept, PressedColor).and_then(|color| Some((*color)?.0)),
                    // The document looks it up at each tap, since the page may be replaced.
                    page: None,
                    enabled: *find!(kept, Enabled).unwrap_or(&true),
                };
                self.ui.set_button(self.scene, id, button);
            }
            Kind::List => {
                let way = *find!(kept, Direction).unwrap_or(&Way::Vertical);
                let scroll = ui::Scroll {
                    axes: [way != Way::Vertical, way != Way::Horizontal],
                    momentum: *find!(kept, Momentum).unwrap_or(&true),
                    thumb: self.named(find!(kept, Thumb)),
                };
                self.ui.set_scroll(self.scene, id, scroll);
            }
            Kind::Pages => {
                let mut pages = ui::Pages::new();
                pages.home = self.named(find!(kept, Home));
                pages.fade = find!(kept, Fade).map_or(pages.fade, |fade| fade.duration());
                if let Some(timeout) = find!(kept, Timeout) {
                    pages.timeout = timeout.map(Seconds::duration);
                }
                self.ui.set_pages(self.scene, id, pages);
            }
            Kind::Marquee => self.ui.set_marquee(self.scene, id, marquee(kept)),
            Kind::Field => self.ui.set_field(self.scene, id, field(kept)),
            _ => {}
        }
        Some(())
    }

    /// The keys that do something once, as a person might.
    pub(super) fn operate(&mut self, settings: &[Setting]) {
        if let Some(page) = self.named(find!(settings, Page)) {
            self.ui.show_page(self.scene, page);
        }
        if let (Some(text), Some(id)) = (find!(settings, Text), self.scene.typed(self.id)) {
            self.ui.set_field_text(self.scene, id, &text.0);
        }
        match find!(settings, Focus) {
            Some(true) => self.ui.set_focus(self.scene, Some(self.id)),
            Some(false) if self.ui.focus() == Some(self.id) => self.ui.set_focus(self.scene, None),
            _ => {}
        }
    }
}

fn marquee(kept: &[Setting]) -> ui::Marquee {
    let mut marquee = ui::Marquee::new();
    for setting in kept {
        match &setting.value {
            Value::Speed(speed) => marquee.speed = speed.get(),
            Value::Pause(pause) => marquee.pause = pause.duration(),
            Value::BackAndForth(turns) => marquee.back_and_forth = *turns,
            Value::Direction(way) => marquee.vertical = *way == Way::Vertical,
            _ => {}
        }
    }
    marquee
}

fn field(kept: &[Setting]) -> ui::Field {
    let mut field = ui::Field::default();
    for setting in kept {
        match &setting.value {
            Value::Placeholder(text) => field.placeholder = text.0.to_string(),
            Value::Secret(secret) => field.secret = *secret,
            Value::MaxLength(length) => field.max_length = length.0 as u16,
            Value::Keyboard(keyboard) => field.keyboard = keyboard.0.clone(),
            _ => {}
        }
    }
    field
}
