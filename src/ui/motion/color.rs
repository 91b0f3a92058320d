//! The one colour of a node, whatever it shows.

use crate::color::Color;
use crate::scene::{Edit, Image, NodeId, Scene, Showable, Text};
use crate::shape::{Arc, Chart, Ellipse, Paint, Polygon, Polyline, RoundedRect};

/// Writes `get` and `set` from each component's way to read its colour, and its setter.
macro_rules! colors {
    ($($component:ty: $read:expr, $setter:ident;)*) => {
        /// `None` if the node has no colour, or a gradient.
        pub(super) fn get(scene: &Scene, node: NodeId) -> Option<Color> {
            None$(.or_else(|| read::<$component>(scene, node, $read)))*
        }

        /// Tells whether the node is of a type that has a colour.
        pub(crate) fn set(scene: &mut Scene, node: NodeId, color: Color) -> bool {
            $(if let Some(id) = scene.typed::<$component>(node) {
                scene.edit(id).$setter(color);
                return true;
            })*
            false
        }
    };
}

colors! {
    Color: |color| Some(*color), set_color;
    Text: |text| Some(text.text_color()), set_color;
    Image: |image| Some(image.sampling().tint), set_tint;
    RoundedRect: |shape| solid(shape.fill_paint()), set_fill;
    Ellipse: |shape| solid(shape.fill_paint()), set_fill;
    Polygon: |shape| solid(shape.fill_paint()), set_fill;
    Polyline: |shape| solid(shape.stroke_style().1), set_line_color;
    Chart: |shape| solid(shape.stroke_style().1), set_line_color;
    Arc: |shape| solid(shape.fill_paint()), set_fill;
}

macro_rules! lines {
    ($($line:ty),*) => {$(
        impl Edit<'_, $line> {
            fn set_line_color(&mut self, color: Color) {
                if let Some(width) = self.component().map(|line| line.stroke_style().0) {
                    self.set_stroke(width, color);
                }
            }
        }
    )*};
}

lines!(Polyline, Chart);

fn read<T: Showable>(scene: &Scene, node: NodeId, color: fn(&T) -> Option<Color>) -> Option<Color> {
    color(scene.get(scene.typed(node)?)?)
}

fn solid(paint: &Paint) -> Option<Color> {
    match paint {
        Paint::Solid(color) => Some(*color),
        _ => None,
    }
}
