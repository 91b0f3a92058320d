//! What object layers hold.

use glam::Vec2;

use super::Properties;
use crate::color::Color;
use crate::scene::Tile;
use crate::text::TextStyle;

/// An object of an object layer, or a collision shape of a tile. Its template is already applied.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Unique in the map; what [`Value::Object`](super::Value::Object) refers to.
    pub id: u32,
    /// Its name.
    pub name: String,
    /// Its class, or else that of its tile.
    pub class: String,
    /// Its top left corner in map pixels, with its layer's offset added. This holds for tile objects
    /// too, whatever their alignment. A collision shape's is from the top left of its tile.
    pub position: Vec2,
    /// Zero for points, polygons and polylines.
    pub size: Vec2,
    /// In degrees clockwise, about [`position`](Self::position).
    pub rotation: f32,
    /// From 0 to 1.
    pub opacity: f32,
    /// Whether it is shown.
    pub visible: bool,
    /// What it is.
    pub shape: Shape,
    /// Its custom properties.
    pub properties: Properties,
}

/// The kinds of [`Object`]. Only tiles and text are drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// Fills the size.
    Rectangle,
    /// Fills the size.
    Ellipse,
    /// Fills the size.
    Capsule,
    /// Only a position.
    Point,
    /// Its corners, from the position and before the rotation.
    Polygon(Vec<Vec2>),
    /// Its points, from the position and before the rotation.
    Polyline(Vec<Vec2>),
    /// A tile, stretched to the size. [`Map::kind`](super::Map::kind) describes it.
    Tile(Tile),
    /// Text within the size.
    Text(Label),
}

/// The text of a text object.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// What it says.
    pub text: String,
    /// Its colour.
    pub color: Color,
    /// Its font, alignment and wrapping.
    pub style: TextStyle,
}

impl Object {
    /// Where a point of the object, given from its position and before its rotation, lies.
    pub fn to_map(&self, point: Vec2) -> Vec2 {
        self.position + rotated(point, self.rotation)
    }

    /// Where the middle of its size lies.
    pub fn center(&self) -> Vec2 {
        self.to_map(self.size / 2.0)
    }
}

/// Quarter turns keep whole pixels whole.
pub(super) fn rotated(point: Vec2, degrees: f32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(degrees).to_radians());
    let turn = Vec2::new(cos as f32, sin as f32);
    let turn = if degrees % 90.0 == 0.0 {
        turn.round()
    } else {
        turn
    };
    turn.rotate(point)
}
