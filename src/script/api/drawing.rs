//! What a `"frame"` handler can do to the scene. None of it reaches the state.

use glam::{UVec2, Vec2};

use super::Member::{self, Function};
use super::objects::{place, world_of};
use super::{Arguments, fields};
use crate::color::Color;
use crate::game::{Moment, Sketch, WorldId};
use crate::scene::{NodeId, Scene, Text};
use crate::script::draft::Call;
use crate::script::value::{Answer, Value};
use crate::shape::Polyline;

/// The most that one script draws in a frame.
const MAX_STROKES: usize = 16_384;

const NODE_FIELDS: [&str; 8] = [
    "position", "size", "visible", "opacity", "rotation", "scale", "text", "color",
];

pub const MEMBERS: &[Member] = &[
    Function("scene.draw", |cx, [spec, ..]| {
        let fields = [fields::LOOKS, fields::PLACES];
        let it = fields::build(spec, &fields, &["overlay"], cx.sim.assets())?;
        // Its asset was checked when it was built.
        sketch(cx, spec, move |sketch| {
            _ = sketch.look(&it.look, it.position, it.anchor)
        })
    }),
    Function("scene.line", |cx, [from, to, style, _]| {
        style.with_only(&["width", "color", "overlay"])?;
        let width = style.get("width").optional(Value::number)?.unwrap_or(1.0);
        let color = style
            .get("color")
            .optional(Value::color)?
            .unwrap_or(Color::WHITE);
        let line = Polyline::line(place(cx, from)?, place(cx, to)?, width, color);
        sketch(cx, style, |sketch| sketch.add(line))
    }),
    Function("scene.get", read_node),
    Function("scene.set", change_node),
];

fn scene<'a>(cx: &Call<'a>) -> Answer<&'a Scene> {
    cx.scene
        .ok_or_else(|| "only a \"frame\" handler has the scene".into())
}

fn add_stroke(cx: &mut Call<'_>, stroke: impl FnOnce(&mut Moment<'_>) + 'static) -> Answer {
    scene(cx)?;
    if cx.strokes.len() >= MAX_STROKES {
        return Err(format!(
            "a script may draw at most {MAX_STROKES} things in a frame"
        ));
    }
    cx.strokes.push(Box::new(stroke));
    Ok(Value::Null)
}

fn sketch(cx: &mut Call<'_>, spec: &Value, draw: impl FnOnce(&mut Sketch<'_>) + 'static) -> Answer {
    let on_screen = world_of(cx, spec)? == WorldId::OVERLAY;
    add_stroke(cx, move |moment| match on_screen {
        true => draw(&mut moment.on_screen()),
        false => draw(&mut moment.on_world()),
    })
}

/// The node that the host has given this name, if it is in the scene.
fn node_named(cx: &Call<'_>, name: &Value) -> Answer<Option<NodeId>> {
    let (scene, node) = (scene(cx)?, cx.sim.assets().get::<NodeId>(name.text()?));
    Ok(node.ok().filter(|node| scene.contains(*node)))
}

fn read_node(cx: &mut Call<'_>, [name, ..]: &Arguments) -> Answer {
    let (scene, node) = (scene(cx)?, node_named(cx, name)?);
    let Some((node, own)) = node.and_then(|node| Some((node, scene.properties(node)?))) else {
        return Ok(Value::Null);
    };
    let text = scene.typed::<Text>(node).and_then(|id| scene.get(id));
    let color = scene
        .typed::<Color>(node)
        .and_then(|id| scene.get(id))
        .copied();
    Ok(Value::map([
        ("position", own.position().into()),
        (
            "size",
            own.size().map(|size| UVec2::from(size).as_vec2()).into(),
        ),
        ("visible", own.is_visible().into()),
        ("opacity", own.opacity().into()),
        ("rotation", own.rotation().into()),
        ("scale", own.scale().into()),
        ("text", text.map(Text::text).into()),
        ("color", color.or(text.map(Text::text_color)).into()),
    ]))
}

fn change_node(cx: &mut Call<'_>, [name, new, ..]: &Arguments) -> Answer {
    let node = node_named(cx, name)?;
    let node = node.ok_or(format!(
        "the game has lent no node named {:?}",
        name.text()?
    ))?;
    new.with_only(&NODE_FIELDS)?;
    let position = new.get("position").optional(Value::pair)?;
    let size = new.get("size").optional(Value::pair)?;
    let visible = new.get("visible").optional(Value::boolean)?;
    let opacity = new.get("opacity").optional(Value::number)?;
    let rotation = new.get("rotation").optional(Value::number)?;
    let scale = new
        .get("scale")
        .optional(|new| new.number().map(Vec2::splat).or_else(|_| new.pair()))?;
    let text = new.get("text").optional(fields::words)?;
    let color = new.get("color").optional(Value::color)?;
    add_stroke(cx, move |moment| {
        let scene = moment.scene();
        let mut edit = scene.edit(node);
        position.into_iter().for_each(|new| edit.set_position(new));
        size.into_iter().for_each(|new| edit.set_size(new));
        visible.into_iter().for_each(|new| edit.set_visible(new));
        opacity.into_iter().for_each(|new| edit.set_opacity(new));
        rotation.into_iter().for_each(|new| edit.set_rotation(new));
        scale.into_iter().for_each(|new| edit.set_scale_xy(new));
        if let Some(label) = scene.typed::<Text>(node) {
            let mut edit = scene.edit(label);
            text.into_iter().for_each(|new| edit.set_text(new));
            color.into_iter().for_each(|new| edit.set_color(new));
        } else if let Some((plate, new)) = scene.typed::<Color>(node).zip(color) {
            scene.edit(plate).set_color(new);
        }
    })
}
