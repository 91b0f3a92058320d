//! Making the node of each type, and giving it its settings.

pub(super) mod picture;
pub(super) mod text;

use std::sync::Arc;

use super::error::{Fault, unknown};
use super::keys::{Key, Setting, Value};
use super::kind::Kind;
use super::values::{Array, Length};
use crate::limits::check_size;
use crate::{Color, Compound, Empty, NodeId, Scene, SceneError, Text};

/// What is remembered of a node that has a name, or whose component is rebuilt when it changes.
#[derive(Debug)]
pub(super) struct Record {
    /// `None` for the root.
    pub kind: Option<Kind>,
    pub name: Option<Arc<str>>,
    /// The latest value of each key that a rebuild needs. These also keep its pictures loaded.
    pub kept: Vec<Setting>,
}

impl Kind {
    /// Whether its component is made anew from the kept settings, instead of having setters.
    pub fn is_rebuilt(self) -> bool {
        matches!(self, Self::Image | Self::TileMap)
    }

    /// The keys that it cannot do without.
    pub fn required(self) -> &'static [Key] {
        match self {
            Self::Color => &[Key::Color],
            Self::Image => &[Key::Source],
            Self::TileMap => &[Key::Source, Key::TileSize, Key::Tiles],
            _ => &[],
        }
    }

    /// Adds a node that has yet to be given its settings.
    pub fn create(self, scene: &mut Scene, parent: NodeId) -> Result<NodeId, SceneError> {
        Ok(match self {
            Self::Compound => scene.try_add(parent, Compound::new())?.into(),
            Self::Color => scene.try_add(parent, Color::TRANSPARENT)?.into(),
            Self::Image => scene.try_add(parent, picture::blank_image())?.into(),
            Self::Text => scene.try_add(parent, Text::new(""))?.into(),
            Self::Empty => scene.try_add(parent, Empty)?.into(),
            Self::TileMap => scene.try_add(parent, picture::blank_map())?.into(),
        })
    }
}

/// Finds whatever would keep `settings` from being given to a node of `kind`, or to the root.
pub(super) fn check(scene: &Scene, kind: Option<Kind>, settings: &[Setting]) -> Result<(), Fault> {
    for Setting { offset, value } in settings {
        let key = value.key();
        let cause = match value {
            _ if !key.kinds().contains(kind) => {
                let own = kind.map_or("the scene".into(), |kind| format!("type {}", kind.name()));
                let others: Vec<_> = key.kinds().names().collect();
                let (key, others) = (key.name(), others.join(", "));
                format!("{key:?} is not a key of {own}, but of: {others}")
            }
            Value::Size(size) if kind.is_none() => match scene_size(*size) {
                Ok(_) => continue,
                Err(cause) => cause,
            },
            Value::FontFamily(family) => {
                let families = scene.fonts().families();
                if (families.iter()).any(|known| known.eq_ignore_ascii_case(&family.0)) {
                    continue;
                }
                unknown("font family", &family.0, families)
            }
            _ => continue,
        };
        return Err(Fault::new(*offset, cause));
    }
    Ok(())
}

fn scene_size(size: Option<Array<Length, 2>>) -> Result<[u32; 2], String> {
    let whole = size.filter(|size| size.0.iter().all(|side| side.0.fract() == 0.0));
    let size = whole.ok_or("the scene's size must be two whole numbers")?;
    let size = size.0.map(|side| side.0 as u32);
    check_size(size).map_err(|error| error.to_string())?;
    Ok(size)
}

/// Gives a node settings that have passed [`check`].
pub(super) fn apply(scene: &mut Scene, id: NodeId, record: &mut Record, settings: &[Setting]) {
    let mut rebuild = false;
    for setting in settings {
        let value = &setting.value;
        if (record.kind.is_none() && set_on_scene(scene, value)) || set_property(scene, id, value) {
            continue;
        }
        match record.kind {
            Some(kind) if kind.is_rebuilt() => rebuild |= record.keep(setting),
            Some(Kind::Text) => text::set(scene, id, value),
            _ => set_plain(scene, id, value),
        }
    }
    if rebuild {
        record.rebuild(scene, id, settings);
    }
    if record.kind == Some(Kind::TileMap) {
        picture::set_cells(scene, id, settings);
    }
}

impl Record {
    /// Tells whether the component must be rebuilt for it.
    fn keep(&mut self, setting: &Setting) -> bool {
        // The map itself holds its tiles.
        match setting.value.key() {
            Key::Cells => return false,
            Key::Tiles => {}
            key => match self.kept.iter_mut().find(|kept| kept.value.key() == key) {
                Some(kept) => *kept = setting.clone(),
                None => self.kept.push(setting.clone()),
            },
        }
        true
    }

    /// Makes the component anew. `changed` are the settings that call for it.
    pub fn rebuild(&self, scene: &mut Scene, id: NodeId, changed: &[Setting]) {
        match self.kind {
            Some(Kind::Image) => picture::rebuild_image(scene, id, &self.kept),
            Some(Kind::TileMap) => picture::rebuild_map(scene, id, &self.kept, changed),
            _ => None,
        };
    }
}

/// Tells whether `value` is one that the scene takes, and not its root.
fn set_on_scene(scene: &mut Scene, value: &Value) -> bool {
    match value {
        Value::Background(color) => scene.set_background(color.0),
        Value::FontFamily(family) => scene.fonts_mut().set_default_family(&*family.0),
        Value::Size(size) => {
            let size = scene_size(*size).expect("the size has been checked");
            scene.resize(size).expect("the size has been checked");
        }
        _ => return false,
    }
    true
}

/// Tells whether `value` is one that every node has.
fn set_property(scene: &mut Scene, id: NodeId, value: &Value) -> bool {
    let mut node = scene.edit(id);
    match value {
        Value::Position(position) => node.set_position(position.get()),
        Value::Size(Some(size)) => node.set_size(size.get()),
        Value::Size(None) => node.clear_size(),
        Value::Z(z) => node.set_z(z.0 as i32),
        Value::Visible(visible) => node.set_visible(*visible),
        Value::Opacity(opacity) => node.set_opacity(opacity.get()),
        Value::Rotation(degrees) => node.set_rotation(degrees.get()),
        Value::Scale(factors) => node.set_scale_xy(factors.get()),
        _ => return false,
    }
    true
}

fn set_plain(scene: &mut Scene, id: NodeId, value: &Value) {
    match (value, scene.typed::<Compound>(id), scene.typed::<Color>(id)) {
        (Value::Scroll(offset), Some(id), _) => scene.edit(id).set_scroll(offset.get()),
        (Value::CornerRadius(radius), Some(id), _) => {
            scene.edit(id).set_corner_radius(radius.0.round() as u32);
        }
        (Value::Color(color), _, Some(id)) => scene.edit(id).set_color(color.0),
        _ => {}
    }
}
