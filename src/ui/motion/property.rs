//! What tweens can change, and how each is read and written.

use glam::{UVec2, Vec2, Vec4};

use super::color;
use crate::color::Color;
use crate::scene::{Compound, NodeId, Scene, Text};
use crate::shape::Arc;
use crate::ui::layout::Layouts;

/// What a [`Tween`](super::Tween) changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Property {
    /// The position. For a node that layout places, this sets its offset to match.
    Position,
    /// The [offset](crate::ui::Item#structfield.offset) of a node that layout places.
    Offset,
    /// Both sides. For a node that layout sizes, they become fixed, and its neighbours make room.
    Size,
    /// One side, likewise.
    Width,
    /// One side, likewise.
    Height,
    /// The colour of a colour, text or shape, or the tint of an image.
    Color,
    /// From 0 to 1.
    Opacity,
    /// In degrees clockwise.
    Rotation,
    /// One factor, or one for each axis.
    Scale,
    /// A compound's scroll offset. A list goes no further than its content.
    Scroll,
    /// Any other number.
    Number(Number),
}

/// A number in a node of any type, with the functions that read and write it.
///
/// ```
/// use repaint::Text;
/// use repaint::ui::{Number, Tween};
///
/// const FONT_SIZE: Number = Number {
///     name: "font size",
///     get: |scene, node| Some(scene.get(scene.typed::<Text>(node)?)?.style().size),
///     set: |scene, node, size| {
///         if let Some(text) = scene.typed::<Text>(node) {
///             scene.edit(text).set_font_size(size);
///         }
///     },
/// };
/// let swell = Tween::number(FONT_SIZE, 48.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Number {
    /// Numbers of one name are the same property.
    pub name: &'static str,
    /// Reads it; `None` if the node has no such number.
    pub get: fn(&Scene, NodeId) -> Option<f32>,
    /// Writes it.
    pub set: fn(&mut Scene, NodeId, f32),
}

impl Number {
    /// The [value](Arc::value) of an arc, from 0 to 1.
    pub const GAUGE: Self = Self {
        name: "value",
        get: |scene, node| Some(scene.get(scene.typed::<Arc>(node)?)?.filled()),
        set: |scene, node, value| {
            if let Some(arc) = scene.typed::<Arc>(node) {
                scene.edit(arc).set_value(value);
            }
        },
    };
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Number {}

/// A property's value: convert a number, a pair or a colour. A number stands for a pair of itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value(Vec4);

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Vec2::splat(number).into()
    }
}

impl From<Vec2> for Value {
    fn from(pair: Vec2) -> Self {
        // NaN would never equal itself, and infinities give NaN on the way.
        let pair = pair.map(|number| crate::geometry::tame(number, 1e30));
        Self(pair.extend(0.0).extend(0.0))
    }
}

impl From<[f32; 2]> for Value {
    fn from(pair: [f32; 2]) -> Self {
        Vec2::from(pair).into()
    }
}

impl From<[i32; 2]> for Value {
    fn from(pair: [i32; 2]) -> Self {
        pair.map(|number| number as f32).into()
    }
}

impl From<Color> for Value {
    fn from(color: Color) -> Self {
        Self([color.r, color.g, color.b, color.a].map(f32::from).into())
    }
}

impl Value {
    pub(in crate::ui) fn number(self) -> f32 {
        self.0.x
    }

    pub(in crate::ui) fn pair(self) -> Vec2 {
        self.0.truncate().truncate()
    }

    pub(in crate::ui) fn color(self) -> Color {
        let [r, g, b, a] = self.0.to_array().map(|channel| (channel + 0.5) as u8);
        Color::rgba(r, g, b, a)
    }
}

impl Property {
    /// Whether the two cannot be tweened at once.
    pub(super) fn clashes_with(self, other: Self) -> bool {
        let part_of = |part, whole| {
            matches!(
                (part, whole),
                (Self::Offset, Self::Position) | (Self::Width | Self::Height, Self::Size)
            )
        };
        self == other || part_of(self, other) || part_of(other, self)
    }

    /// The value this far from one to another.
    pub(in crate::ui) fn mix(self, from: Value, to: Value, progress: f32) -> Value {
        if progress == 0.0 || progress == 1.0 {
            return if progress == 0.0 { from } else { to };
        }
        let mut mixed = from.0 + (to.0 - from.0) * progress;
        // Weighted by alpha, so that a fade from clear takes on none of the clear colour's hue.
        if self == Self::Color && mixed.w > 0.0 {
            let weight = to.0.w * progress / mixed.w;
            mixed = (from.0 + (to.0 - from.0) * weight).with_w(mixed.w);
        }
        Value(mixed)
    }

    /// What the scene holds for it, by which a direct set is noticed. `None` if the node lacks it.
    pub(in crate::ui) fn observe(self, scene: &Scene, node: NodeId) -> Option<Value> {
        let properties = scene.properties(node)?;
        let size = UVec2::from(properties.size().unwrap_or_default()).as_vec2();
        Some(match self {
            Self::Position | Self::Offset => properties.position().into(),
            Self::Size => size.into(),
            Self::Width => size.x.into(),
            Self::Height => size.y.into(),
            Self::Color => color::get(scene, node)?.into(),
            Self::Opacity => properties.opacity().into(),
            Self::Rotation => properties.rotation().into(),
            Self::Scale => properties.scale().into(),
            Self::Scroll => scene
                .get(scene.typed::<Compound>(node)?)?
                .scroll_offset()
                .into(),
            Self::Number(number) => (number.get)(scene, node)?.into(),
        })
    }

    /// The value that a tween starts from, unless it says otherwise.
    pub(super) fn read(self, scene: &mut Scene, layouts: &Layouts, node: NodeId) -> Option<Value> {
        let mut size = || Some(UVec2::from(scene.size_of(node)?).as_vec2());
        match self {
            Self::Offset => Some(
                layouts
                    .item(node)
                    .map_or(Vec2::ZERO, |item| item.offset)
                    .into(),
            ),
            Self::Size => Some(size()?.into()),
            Self::Width => Some(size()?.x.into()),
            Self::Height => Some(size()?.y.into()),
            _ => self.observe(scene, node),
        }
    }

    pub(in crate::ui) fn write(
        self,
        scene: &mut Scene,
        layouts: &mut Layouts,
        node: NodeId,
        value: Value,
    ) {
        match self {
            Self::Position => match layouts.place(node) {
                Some(place) => layouts.set_offset(scene, node, value.pair() - place),
                None => scene.edit(node).set_position(value.pair()),
            },
            Self::Offset => layouts.set_offset(scene, node, value.pair()),
            Self::Size => {
                (0..2).for_each(|axis| set_side(scene, layouts, node, axis, value.pair()[axis]))
            }
            Self::Width => set_side(scene, layouts, node, 0, value.number()),
            Self::Height => set_side(scene, layouts, node, 1, value.number()),
            Self::Color => drop(color::set(scene, node, value.color())),
            Self::Opacity => scene.edit(node).set_opacity(value.number()),
            Self::Rotation => scene.edit(node).set_rotation(value.number()),
            Self::Scale => scene.edit(node).set_scale_xy(value.pair()),
            Self::Scroll => {
                if let Some(compound) = scene.typed::<Compound>(node) {
                    scene.edit(compound).set_scroll(value.pair());
                }
            }
            Self::Number(number) => (number.set)(scene, node, value.number()),
        }
    }
}

fn set_side(scene: &mut Scene, layouts: &mut Layouts, node: NodeId, axis: usize, pixels: f32) {
    if layouts.request_side(scene, node, axis, pixels) {
        return;
    }
    let given = scene
        .properties(node)
        .and_then(|properties| properties.size());
    // A text's other side is left to the text.
    let natural = || {
        scene
            .natural_size(node)
            .filter(|_| scene.typed::<Text>(node).is_none())
    };
    let mut size = UVec2::from(given.or_else(natural).unwrap_or_default()).as_vec2();
    size[axis] = pixels;
    scene.edit(node).set_size(size);
}
