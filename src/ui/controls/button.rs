//! Nodes that look pressed while they are.

use std::time::Duration;

use crate::color::Color;
use crate::scene::{Compound, Id, NodeId, Scene, Text};
use crate::ui::{Easing, Item, Property, Tween, Ui, Value};

/// The pressed look outlasts a tap by this much before it fades, so that the shortest is seen.
const LINGER: Duration = Duration::from_millis(60);
const FADE: Duration = Duration::from_millis(140);
const DISABLED_OPACITY: f32 = 0.4;

/// Makes a node report taps, and look pressed while it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Button {
    /// The node whose colour changes. With `None`, the button itself or its first child. If that
    /// has no single colour, the button dims instead.
    pub face: Option<NodeId>,
    /// The colour while pressed. With `None`, a lighter or darker one.
    pub pressed: Option<Color>,
    /// A page that a tap shows.
    pub page: Option<NodeId>,
    /// If not, it is dimmed, and swallows taps without reporting them.
    pub enabled: bool,
}

impl Default for Button {
    fn default() -> Self {
        Self {
            face: None,
            pressed: None,
            page: None,
            enabled: true,
        }
    }
}

impl Button {
    /// Enabled, with the default look.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the node whose colour changes.
    #[must_use]
    pub fn face(self, face: impl Into<NodeId>) -> Self {
        Self {
            face: Some(face.into()),
            ..self
        }
    }

    /// Sets the colour while pressed.
    #[must_use]
    pub fn pressed(self, color: Color) -> Self {
        Self {
            pressed: Some(color),
            ..self
        }
    }

    /// Has a tap show a page.
    #[must_use]
    pub fn page(self, page: impl Into<NodeId>) -> Self {
        Self {
            page: Some(page.into()),
            ..self
        }
    }

    /// Sets whether it works.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }
}

#[derive(Default)]
pub(in crate::ui) struct State {
    pub settings: Button,
    look: Option<Pressed>,
}

/// What was changed to make a button look pressed.
#[derive(Clone, Copy)]
struct Pressed {
    node: NodeId,
    property: Property,
    rest: Value,
    shown: Option<Value>,
}

impl Ui {
    /// Makes any node a button, or with `None` takes that off.
    pub fn set_button(
        &mut self,
        scene: &mut Scene,
        node: impl Into<NodeId>,
        button: impl Into<Option<Button>>,
    ) {
        let (node, button) = (node.into(), button.into());
        let before = self.controls.buttons.get(&node).map(|state| state.settings);
        if before == button || !scene.contains(node) {
            return;
        }
        if button.is_some_and(|button| !button.enabled) {
            self.cancel_presses(scene, node);
        }
        if let Some(look) = self
            .controls
            .buttons
            .remove(&node)
            .and_then(|state| state.look)
        {
            self.restore(scene, look, false);
        }
        let enabled = button.is_none_or(|button| button.enabled);
        if enabled != before.is_none_or(|button| button.enabled) {
            scene
                .edit(node)
                .set_opacity(if enabled { 1.0 } else { DISABLED_OPACITY });
        }
        if let Some(settings) = button {
            scene.watch(node);
            self.controls.buttons.insert(
                node,
                State {
                    settings,
                    look: None,
                },
            );
        }
    }

    /// Adds a button in the [theme](Self::set_theme): a compound that holds its face and its label.
    pub fn add_button(
        &mut self,
        scene: &mut Scene,
        parent: Id<Compound>,
        label: &str,
        item: Item,
    ) -> Id<Compound> {
        let theme = self.controls.theme;
        let button = self.add_layout(scene, parent, theme.button_layout(), item);
        self.dress_button(
            scene,
            button,
            theme.accent,
            theme.label(label, theme.on_accent).bold(),
        );
        button
    }

    /// Gives a compound a face and a label, and makes it a button.
    pub(super) fn dress_button(
        &mut self,
        scene: &mut Scene,
        button: Id<Compound>,
        color: Color,
        label: Text,
    ) -> Id<Text> {
        self.add(scene, button, self.controls.theme.face(color), Item::fill());
        self.set_button(scene, button, Button::new());
        scene.add(button, label)
    }

    /// Makes a button look as its pointers have it. After a tap, the look lingers.
    pub(in crate::ui) fn show_press(&mut self, scene: &mut Scene, node: NodeId, tapped: bool) {
        let held = self.is_held(node);
        let Some(&State { settings, look }) = self.controls.buttons.get(&node) else {
            return;
        };
        if (held && settings.enabled) == look.is_some() {
            return;
        }
        let look = match look {
            Some(look) => {
                self.restore(scene, look, tapped);
                None
            }
            None => self.depress(scene, node, settings),
        };
        self.controls.buttons.insert(node, State { settings, look });
        self.hold_cap(scene, node, held);
    }

    fn depress(&mut self, scene: &mut Scene, button: NodeId, settings: Button) -> Option<Pressed> {
        let face = settings
            .face
            .or_else(|| scene.children(button).next())
            .unwrap_or(button);
        // A tween of the program's is left to run, and the press shows some other way.
        let is_free = |&(node, property): &(NodeId, Property)| {
            property.observe(scene, node).is_some()
                && self
                    .motions
                    .running(node, property)
                    .is_none_or(|(_, quiet)| quiet)
        };
        let choices = [
            (face, Property::Color),
            (button, Property::Opacity),
            (button, Property::Scale),
        ];
        let (node, property) = choices.into_iter().find(is_free)?;
        let fading_to = self
            .motions
            .running(node, property)
            .map(|(tween, _)| tween.to);
        let rest = fading_to.or(property.observe(scene, node))?;
        let pressed = match property {
            Property::Color => settings
                .pressed
                .unwrap_or_else(|| contrasting(rest.color()))
                .into(),
            Property::Opacity => (rest.number() * 0.6).into(),
            _ => (rest.pair() * 0.95).into(),
        };
        self.motions.stop(node, property);
        property.write(scene, &mut self.layouts, node, pressed);
        Some(Pressed {
            node,
            property,
            rest,
            shown: property.observe(scene, node),
        })
    }

    /// Undoes a pressed look, unless the program has since set or tweened the same thing.
    fn restore(&mut self, scene: &mut Scene, look: Pressed, slowly: bool) {
        let Pressed {
            node,
            property,
            rest,
            shown,
        } = look;
        if property.observe(scene, node) != shown || self.motions.running(node, property).is_some()
        {
            return;
        }
        if slowly {
            let fade = Tween::new(property, rest)
                .delay(LINGER)
                .duration(FADE)
                .easing(Easing::Out);
            self.motions.tween(scene, node, fade, true);
        } else {
            property.write(scene, &mut self.layouts, node, rest);
        }
    }
}

/// A darker colour for a light one, a lighter for a dark one, and a grey veil for a clear one.
fn contrasting(color: Color) -> Color {
    let brightness = (3 * u32::from(color.r) + 6 * u32::from(color.g) + u32::from(color.b)) / 10;
    let towards = match (color.a, brightness) {
        (..32, _) => Color::hex(0x808080),
        (_, 150..) => Color::BLACK,
        _ => Color::WHITE,
    };
    Property::Color
        .mix(color.into(), towards.into(), 0.17)
        .color()
}
