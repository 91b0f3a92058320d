//! The one colour of a node, whatever it shows.

use crate::color::Color;
use crate::scene::{Image, NodeId, Scene, Showable, Text};
use crate::shape::{Arc, Ellipse, Paint, RoundedRect};

/// Writes `get` and `set` from each component's way to read its colour, and its setter.
macro_rules! colors {
    ($($component:ty: $read:expr, $setter:ident;)*) => {
        /// `None` if the node has no colour, or a gradient.
        pub(super) fn get(scene: &Scene, node: NodeId) -> Option<Color> {
            None$(.or_else(|| read::<$component>(scene, node, $read)))*
        }

        pub(super) fn set(scene: &mut Scene, node: NodeId, color: Color) {
            $(if let Some(id) = scene.typed::<$component>(node) {
                return scene.edit(id).$setter(color);
            })*
        }
    };
}

colors! {
    Color: |color| Some(*color), set_color;
    Text: |text| Some(text.text_color()), set_color;
    Image: |image| Some(image.sampling().tint), set_tint;
    RoundedRect: |shape| solid(shape.fill_paint()), set_fill;
    Ellipse: |shape| solid(shape.fill_paint()), set_fill;
    Arc: |shape| solid(shape.fill_paint()), set_fill;
}

fn read<T: Showable>(scene: &Scene, node: NodeId, color: fn(&T) -> Option<Color>) -> Option<Color> {
    color(scene.get(scene.typed(node)?)?)
}

fn solid(paint: &Paint) -> Option<Color> {
    match paint {
        Paint::Solid(color) => Some(*color),
        _ => None,
    }
}
