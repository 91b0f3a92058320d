//! The setters of nodes.

use super::node::RepaintNode;
use super::picture::RepaintPicture;
use super::scene::Stage;
use super::status::{Outcome, RepaintStatus, guard};
use super::values::{RepaintColor, RepaintRect, RepaintString};
use crate::shape::{Arc, Chart};
use crate::{Compound, Edit, Image, NodeId, Scene, Showable, Text};

/// The whole body of a setter that every node has.
#[inline]
fn set(node: RepaintNode, change: impl FnOnce(&mut Edit<'_, ()>)) -> RepaintStatus {
    guard(|| {
        node.with(|stage, id| {
            change(&mut stage.scene.edit(id));
            Ok(())
        })
    })
}

/// Changes a node that must be `kind`, which is how a message names a `T`.
#[inline]
fn set_as<T: Showable>(
    node: RepaintNode,
    kind: &str,
    change: impl FnOnce(&mut Edit<'_, T>),
) -> Outcome {
    node.with(|stage, id| change_as(&mut stage.scene, id, kind, change))
}

fn change_as<T: Showable>(
    scene: &mut Scene,
    id: NodeId,
    kind: &str,
    change: impl FnOnce(&mut Edit<'_, T>),
) -> Outcome {
    let refusal = || RepaintStatus::Invalid.because(format_args!("the node is not {kind}"));
    let id = scene.typed(id).ok_or_else(refusal)?;
    change(&mut scene.edit(id));
    Ok(())
}

/// The face and the label of a card or button. Other nodes are spared the look-up.
#[inline]
fn parts(stage: &Stage, id: NodeId) -> [Option<NodeId>; 2] {
    let compound = stage.scene.typed::<Compound>(id);
    compound.map_or([None; 2], |_| stage.document.parts(id))
}

/// A percentage in its place would otherwise show as full.
fn check_fraction(value: f32) -> Outcome {
    let refusal = || RepaintStatus::Invalid.because(format_args!("{value} is not from 0 to 1"));
    (0.0..=1.0)
        .contains(&value)
        .then_some(())
        .ok_or_else(refusal)
}

/// Sets the top left corner, in pixels from the parent's. Like every setter, it does nothing when
/// given the value that is there.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_position(node: RepaintNode, x: f32, y: f32) -> RepaintStatus {
    set(node, |edit| edit.set_position([x, y]))
}

/// Sets the size.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_size(
    node: RepaintNode,
    width: u32,
    height: u32,
) -> RepaintStatus {
    set(node, |edit| edit.set_size([width, height]))
}

/// Sets the order among siblings: higher is in front.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_z(node: RepaintNode, z: i32) -> RepaintStatus {
    set(node, |edit| edit.set_z(z))
}

/// Shows or hides a node and its descendants.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_visible(node: RepaintNode, visible: bool) -> RepaintStatus {
    set(node, |edit| edit.set_visible(visible))
}

/// Sets the opacity, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_opacity(node: RepaintNode, opacity: f32) -> RepaintStatus {
    guard(|| {
        check_fraction(opacity)?;
        node.with(|stage, id| {
            stage.scene.edit(id).set_opacity(opacity);
            Ok(())
        })
    })
}

/// Sets the rotation, in degrees clockwise about the centre.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_rotation(node: RepaintNode, degrees: f32) -> RepaintStatus {
    set(node, |edit| edit.set_rotation(degrees))
}

/// Sets the scale, about the centre.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_scale(node: RepaintNode, factor: f32) -> RepaintStatus {
    set(node, |edit| edit.set_scale(factor))
}

/// Sets what is subtracted from the positions of a compound's children.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_scroll(node: RepaintNode, x: f32, y: f32) -> RepaintStatus {
    guard(|| set_as::<Compound>(node, "a compound", |edit| edit.set_scroll([x, y])))
}

/// Sets the colour of a rectangle, text, shape, card or button, or the tint of an image.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_color(node: RepaintNode, color: RepaintColor) -> RepaintStatus {
    guard(|| {
        node.with(|stage, id| {
            let [face, _] = parts(stage, id);
            match crate::ui::set_color(&mut stage.scene, face.unwrap_or(id), color.into()) {
                true => Ok(()),
                false => Err(RepaintStatus::Invalid.because("the node has no colour")),
            }
        })
    })
}

/// Sets the text of a text node, a button or a field. Only the glyphs that differ are repainted.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_text(node: RepaintNode, text: RepaintString) -> RepaintStatus {
    guard(|| {
        let text = text.text("the text")?;
        node.with(|stage, id| {
            let (ui, compound) = (stage.document.ui_mut(), stage.scene.typed(id));
            if let Some(field) = compound.filter(|&id| ui.field_text(id).is_some()) {
                ui.set_field_text(&mut stage.scene, field, text);
                return Ok(());
            }
            let [_, label] = parts(stage, id);
            change_as::<Text>(&mut stage.scene, label.unwrap_or(id), "text", |edit| {
                edit.set_text(text);
                // An empty label would still take room.
                if label.is_some() {
                    edit.set_visible(!text.is_empty());
                }
            })
        })
    })
}

/// Sets how much of an arc is filled, from 0 to 1.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_value(node: RepaintNode, value: f32) -> RepaintStatus {
    guard(|| {
        check_fraction(value)?;
        set_as::<Arc>(node, "an arc", |edit| edit.set_value(value))
    })
}

/// Adds a value after a chart's last.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_push(node: RepaintNode, value: f32) -> RepaintStatus {
    guard(|| {
        if !value.is_finite() {
            return Err(RepaintStatus::Invalid.because(format_args!("{value} cannot be charted")));
        }
        set_as::<Chart>(node, "a chart", |edit| edit.push(value))
    })
}

/// Sets the size of text, in pixels.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_font_size(node: RepaintNode, pixels: f32) -> RepaintStatus {
    guard(|| set_as::<Text>(node, "text", |edit| edit.set_font_size(pixels)))
}

/// Has an image show another picture.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_picture(
    node: RepaintNode,
    picture: RepaintPicture,
) -> RepaintStatus {
    guard(|| {
        let picture = picture.get()?;
        set_as::<Image>(node, "an image", |edit| edit.set_picture(&picture))
    })
}

/// Has an image show only this part of its picture.
#[unsafe(no_mangle)]
pub extern "C" fn repaint_node_set_region(node: RepaintNode, region: RepaintRect) -> RepaintStatus {
    guard(|| set_as::<Image>(node, "an image", |edit| edit.set_region(region)))
}
