//! Converts objects and custom properties.

use glam::Vec2;
use tiled::{HorizontalAlignment, ObjectShape, PropertyValue, VerticalAlignment};

use super::tiles::TileReader;
use crate::color::Color;
use crate::limits::MAX_COORDINATE;
use crate::scene::Text;
use crate::text::Align;
use crate::tiled::object::rotated;
use crate::tiled::{Label, Object, Properties, Shape, Value};

pub(super) fn color(color: tiled::Color) -> Color {
    Color::rgba(color.red, color.green, color.blue, color.alpha)
}

pub(super) fn properties(source: &tiled::Properties) -> Properties {
    source
        .iter()
        .map(|(name, source)| (name.clone(), value(source)))
        .collect()
}

fn value(source: &PropertyValue) -> Value {
    match source {
        PropertyValue::BoolValue(value) => Value::Bool(*value),
        PropertyValue::FloatValue(value) => Value::Float(*value),
        PropertyValue::IntValue(value) => Value::Int(*value),
        PropertyValue::ColorValue(value) => Value::Color(color(*value)),
        PropertyValue::StringValue(value) => Value::Text(value.clone()),
        PropertyValue::FileValue(value) => Value::File(value.clone()),
        PropertyValue::ObjectValue(value) => Value::Object(*value),
        PropertyValue::ListValue(items) => Value::List(items.iter().map(value).collect()),
        PropertyValue::ClassValue {
            property_type,
            properties: members,
        } => Value::Class(property_type.clone(), properties(members)),
    }
}

/// Checks that a number is one that a scene can use.
pub(super) fn usable(what: &str, number: f32) -> Result<f32, String> {
    if number.abs() <= MAX_COORDINATE as f32 {
        Ok(number)
    } else {
        Err(format!(
            "its {what} must be within {MAX_COORDINATE} of zero, not {number}"
        ))
    }
}

pub(super) fn pair(what: &str, x: f32, y: f32) -> Result<Vec2, String> {
    Ok(Vec2::new(usable(what, x)?, usable(what, y)?))
}

/// An object of a layer that is moved by `offset`.
pub(super) fn layer_object(
    source: &tiled::ObjectData,
    offset: Vec2,
    tiles: &mut TileReader<'_>,
) -> Result<Object, String> {
    let mut object = object(source)?;
    object.position += offset;
    if let Some(data) = source.tile_data() {
        let (tile, kind, anchor) = tiles.object(&data).map_err(|cause| about(source, cause))?;
        let own_size = kind.size();
        object.size = Vec2::select(object.size.cmpeq(Vec2::ZERO), own_size, object.size);
        object.position -= rotated(anchor * object.size, object.rotation);
        object.shape = Shape::Tile(tile);
        object.properties = object.properties.inheriting(&kind.properties);
        if object.class.is_empty() {
            object.class.clone_from(&kind.class);
        }
    }
    Ok(object)
}

/// An object, leaving aside any tile that it has.
pub(super) fn object(source: &tiled::ObjectData) -> Result<Object, String> {
    let convert = || {
        let (shape, size) = shape(&source.shape)?;
        Ok(Object {
            id: source.id(),
            name: source.name.clone(),
            class: source.user_type.clone(),
            position: pair("position", source.x, source.y)?,
            size,
            rotation: usable("rotation", source.rotation)?,
            opacity: usable("opacity", source.opacity)?.clamp(0.0, 1.0),
            visible: source.visible,
            shape,
            properties: properties(&source.properties),
        })
    };
    convert().map_err(|cause| about(source, cause))
}

fn about(source: &tiled::ObjectData, cause: String) -> String {
    format!("object {}: {cause}", source.id())
}

fn shape(source: &ObjectShape) -> Result<(Shape, Vec2), String> {
    let convert = |points: &[(f32, f32)]| -> Result<Vec<Vec2>, String> {
        points.iter().map(|&(x, y)| pair("points", x, y)).collect()
    };
    let (shape, width, height) = match *source {
        ObjectShape::Rect { width, height } => (Shape::Rectangle, width, height),
        ObjectShape::Ellipse { width, height } => (Shape::Ellipse, width, height),
        ObjectShape::Capsule { width, height } => (Shape::Capsule, width, height),
        ObjectShape::Point(..) => (Shape::Point, 0.0, 0.0),
        ObjectShape::Polygon { ref points } => (Shape::Polygon(convert(points)?), 0.0, 0.0),
        ObjectShape::Polyline { ref points } => (Shape::Polyline(convert(points)?), 0.0, 0.0),
        ObjectShape::Text {
            ref font_family,
            pixel_size,
            wrap,
            color: ink,
            bold,
            italic,
            halign,
            valign,
            ref text,
            width,
            height,
            ..
        } => {
            let [across, down] = alignments(halign, valign);
            let mut sample = Text::new("")
                .family(font_family)
                .font_size(pixel_size as f32)
                .wrap(wrap)
                .align(across)
                .vertical_align(down);
            if bold {
                sample = sample.bold();
            }
            if italic {
                sample = sample.italic();
            }
            let label = Label {
                text: text.clone(),
                color: color(ink),
                style: sample.style().clone(),
            };
            (Shape::Text(label), width, height)
        }
    };
    Ok((shape, pair("size", width, height)?))
}

fn alignments(across: HorizontalAlignment, down: VerticalAlignment) -> [Align; 2] {
    let across = match across {
        HorizontalAlignment::Left | HorizontalAlignment::Justify => Align::Left,
        HorizontalAlignment::Center => Align::Center,
        HorizontalAlignment::Right => Align::Right,
    };
    let down = match down {
        VerticalAlignment::Top => Align::Start,
        VerticalAlignment::Center => Align::Center,
        VerticalAlignment::Bottom => Align::End,
    };
    [across, down]
}
