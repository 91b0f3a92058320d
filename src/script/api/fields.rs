//! The fields of an object, which `spawn` and `draw` take too.

use glam::Vec2;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::color::Color;
use crate::game::{Assets, Label, Look, Name, Object, ObjectId, Sprite};
use crate::script::draft::Call;
use crate::script::limits;
use crate::script::value::{Answer, Value};
use crate::wording::unknown;

pub struct Field {
    pub name: &'static str,
    pub get: fn(&Object, &Assets) -> Answer,
    set: fn(&mut Object, &Value) -> Answer<()>,
}

macro_rules! fields {
    (|$it:ident, $assets:ident, $new:ident| $($name:literal: $get:expr => $set:expr;)*) => {&[$(
        Field {
            name: $name,
            #[allow(unused_variables)]
            get: |$it, $assets| Ok($get.into()),
            set: |$it, $new| {
                $set;
                Ok(())
            },
        },
    )*]};
}

/// Those that say what it shows. `spawn` sets them in this order, and before the others.
pub const LOOKS: &[Field] = fields! { |it, assets, new|
    "look": Value::of(&it.look)? => it.look = new.typed()?;
    "sprite": sprite(it, false) => it.look = Look::Sprite(Sprite::new(new.text()?.clone()));
    "animation": sprite(it, true) => it.animate(new.text()?);
    "text": label(it).map(|label| label.text.clone()) => it.set_text(words(new)?);
    "size": it.look.size(assets).map_err(|error| error.to_string())? => set_size(it, new.pair()?);
    "radius": radius(it) => it.look = Look::Circle { radius: new.number()?, color: tint(it) };
    "fontSize": label(it).map(|label| label.size) => label_mut(it)?.size = new.number()?;
    "bold": label(it).map(|label| label.bold) => label_mut(it)?.bold = new.boolean()?;
    "color": tint(it) => it.set_color(new.color()?);
    "anchor": it.anchor => it.anchor = new.pair()?;
};

pub const PLACES: &[Field] = fields! { |it, assets, new|
    "position": it.position => it.position = new.pair()?;
    "x": it.position.x => it.position.x = new.number()?;
    "y": it.position.y => it.position.y = new.number()?;
};

/// Only for `spawn`: an object's own accessors take a shorter way.
pub const VELOCITIES: &[Field] = fields! { |it, assets, new|
    "velocity": it.velocity => it.velocity = new.pair()?;
    "vx": it.velocity.x => it.velocity.x = new.number()?;
    "vy": it.velocity.y => it.velocity.y = new.number()?;
};

pub const OTHERS: &[Field] = fields! { |it, assets, new|
    "rotation": it.rotation => it.rotation = new.number()?;
    "scale": it.scale => it.scale = new.number().map(Vec2::splat).or_else(|_| new.pair())?;
    "z": it.z => it.z = new.number()? as i32;
    "visible": it.visible => it.visible = new.boolean()?;
    "opacity": it.opacity => it.opacity = new.number()?.clamp(0.0, 1.0);
    "parallax": it.parallax => it.parallax = new.pair()?;
    "clickable": it.clickable => it.clickable = new.boolean()?;
    "paused": it.paused => it.paused = new.boolean()?;
    "name": it.name.clone() => it.name = new.text()?.clone();
    "tags": it.tags.iter().cloned().collect::<Value>() => it.tags = names(new)?;
    "body": Value::of(&it.body)? => set_body(it, new)?;
    "motion": Value::of(&it.motion)? => it.motion = merged(&it.motion, new)?;
    "gravity": it.motion.gravity => it.motion.gravity = new.number()?;
    "spin": it.motion.spin => it.motion.spin = new.number()?;
    "border": Value::of(&it.motion.border)? => it.motion.border = new.typed()?;
};

impl Field {
    /// Sets it on one of the game's objects.
    pub fn change(&self, cx: &mut Call<'_>, id: ObjectId, new: &Value) -> Answer {
        let assets = cx.sim.assets();
        self.set(cx.object_mut(id)?, new, assets)?;
        if matches!(self.name, "name" | "tags") {
            cx.note_labels(id);
        }
        Ok(Value::Null)
    }

    fn set(&self, object: &mut Object, new: &Value, assets: &Assets) -> Answer<()> {
        let names_asset = matches!(self.name, "look" | "sprite" | "animation");
        let old = names_asset.then(|| object.look.clone());
        (self.set)(object, new.within(limits::SMALL_WEIGHT)?)?;
        // A missing asset would end the game, and must only stop the script.
        if let Some(old) = old
            && let Err(error) = object.look.size(assets)
        {
            object.look = old;
            return Err(error.to_string());
        }
        Ok(())
    }
}

/// An object with the fields in `spec`, which may have no keys but those and `more`.
pub fn build(spec: &Value, fields: &[&[Field]], more: &[&str], assets: &Assets) -> Answer<Object> {
    let fields = || fields.iter().copied().flatten();
    let known = |key: &Name| more.contains(&key.as_str()) || fields().any(|own| own.name == key);
    if let Some((key, _)) = spec.entries()?.iter().find(|(key, _)| !known(key)) {
        let names = fields().map(|own| own.name).chain(more.iter().copied());
        return Err(unknown("field", key, names));
    }
    let mut object = Object::new();
    for field in fields() {
        let new = spec.get(field.name);
        if *new != Value::Null {
            let named = |cause| format!("{}: {cause}", field.name);
            field.set(&mut object, new, assets).map_err(named)?;
        }
    }
    Ok(object)
}

/// One name, or an array of them.
pub fn names(value: &Value) -> Answer<Vec<Name>> {
    match value {
        Value::Null => Ok(Vec::new()),
        Value::Text(name) => Ok(vec![name.clone()]),
        _ => value
            .list()?
            .iter()
            .map(|name| name.text().cloned())
            .collect(),
    }
}

/// Text, or a number as text.
pub fn words(value: &Value) -> Answer<Name> {
    match value {
        Value::Number(number) => Ok(smol_str::format_smolstr!("{}", number + 0.0)),
        _ => value.text().cloned(),
    }
}

/// A struct with the fields in `changes` changed.
fn merged<T: Serialize + DeserializeOwned>(old: &T, changes: &Value) -> Answer<T> {
    let mut entries = Value::of(old)?.entries()?.to_vec();
    let keys: Vec<_> = entries.iter().map(|(key, _)| key.as_str()).collect();
    for (key, new) in changes.with_only(&keys)?.entries()? {
        let own = entries.iter_mut().filter(|(own, _)| own == key);
        own.for_each(|(_, value)| *value = new.clone());
    }
    Value::Map(entries.into()).typed()
}

fn set_body(it: &mut Object, new: &Value) -> Answer<()> {
    let fitting = Object::showing(it.look.clone());
    it.body = match new {
        Value::Null => None,
        Value::Text(kind) => match kind.as_str() {
            "solid" => fitting.solid().body,
            "wall" => fitting.wall().body,
            "bouncing" => fitting.bouncing().body,
            "sensor" => fitting.sensor().body,
            _ => {
                return Err(unknown(
                    "kind",
                    kind,
                    ["solid", "wall", "bouncing", "sensor"],
                ));
            }
        },
        _ => Some(merged(
            &it.body.clone().or(fitting.solid().body).unwrap_or_default(),
            new,
        )?),
    };
    Ok(())
}

fn set_size(it: &mut Object, new: Vec2) {
    match &mut it.look {
        Look::Block { size, .. } | Look::Button { size, .. } => *size = new,
        Look::Text(label) => it.look = Object::button(label.clone(), new).look,
        _ => it.look = Object::block(new, tint(it)).look,
    }
}

fn sprite(it: &Object, animated: bool) -> Option<Name> {
    match &it.look {
        Look::Sprite(own) if own.playback.is_some() == animated => Some(own.asset.clone()),
        _ => None,
    }
}

fn radius(it: &Object) -> Option<f32> {
    match it.look {
        Look::Circle { radius, .. } => Some(radius),
        _ => None,
    }
}

fn label(it: &Object) -> Option<&Label> {
    match &it.look {
        Look::Text(label) | Look::Button { label, .. } => Some(label),
        _ => None,
    }
}

fn label_mut(it: &mut Object) -> Answer<&mut Label> {
    it.label_mut()
        .ok_or_else(|| "the object has no text".into())
}

fn tint(it: &Object) -> Color {
    match &it.look {
        Look::Block { color, .. } | Look::Circle { color, .. } | Look::Button { color, .. } => {
            *color
        }
        Look::Text(label) => label.color,
        Look::Sprite(sprite) => sprite.tint,
        Look::None | Look::Scenery(_) => Color::WHITE,
    }
}
