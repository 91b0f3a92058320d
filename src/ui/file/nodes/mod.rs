//! Making the node of each type, and giving it its settings.

mod check;
pub(super) mod control;
pub(super) mod layout;
pub(super) mod motion;
pub(super) mod picture;
pub(super) mod shape;
pub(super) mod text;
pub(super) mod tiles;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(super) use self::check::check;
use self::picture::blank;
use super::keys::{Key, Setting, Value, find};
use super::kind::Kind;
use crate::shape::{Chart, Ellipse, NineSlice, Paint, Polygon, Polyline, RoundedRect};
use crate::transform::{Diffused, Quantizer};
use crate::ui::Ui;
use crate::{
    Color, Compound, Edit, Empty, Image, NodeId, Place, Scene, SceneError, Showable, Text, TileMap,
    Vec2,
};

pub(super) type Names = FxHashMap<Arc<str>, NodeId>;

/// What is remembered of a node that has a name, parts or kept settings.
#[derive(Debug)]
pub(super) struct Record {
    /// `None` for the root.
    pub kind: Option<Kind>,
    pub name: Option<Arc<str>>,
    /// The latest value of each key that has no setter of its own, and so takes effect only along
    /// with the others. These also keep its pictures loaded.
    pub kept: Vec<Setting>,
    /// The rectangle behind the children of a card or button.
    face: Option<NodeId>,
    label: Option<NodeId>,
}

impl Record {
    pub fn new(kind: Option<Kind>) -> Self {
        Self {
            kind,
            name: None,
            kept: Vec::new(),
            face: None,
            label: None,
        }
    }

    /// The children that belong to the node itself, and not to the file.
    pub fn parts(&self) -> [Option<NodeId>; 2] {
        [self.face, self.label]
    }

    fn keep(&mut self, setting: &Setting) {
        let key = setting.value.key();
        match self.kept.iter_mut().find(|kept| kept.value.key() == key) {
            Some(kept) => *kept = setting.clone(),
            None => self.kept.push(setting.clone()),
        }
    }
}

impl Kind {
    /// Whether it has a [`Record`] even without a name.
    pub fn needs_record(self) -> bool {
        use Kind::*;
        !matches!(
            self,
            Compound | Color | Text | Empty | Rect | Ellipse | Arc | Polygon
        )
    }

    /// Whether a key that only some types have is one of its [kept](Record::kept) settings.
    fn keeps(self, key: Key) -> bool {
        match self {
            Self::Image => matches!(key, Key::Source | Key::Region | Key::Sprite | Key::Playing),
            Self::Line | Self::Chart => matches!(key, Key::Color | Key::Thickness),
            Self::Button => matches!(key, Key::PressedColor | Key::Enabled | Key::Page),
            Self::TileMap => !matches!(key, Key::Tiles | Key::Cells),
            Self::Pages => key != Key::Page,
            Self::Field => !matches!(key, Key::Text | Key::Focus),
            Self::NineSlice | Self::Diffused | Self::Svg | Self::List | Self::Marquee => true,
            _ => false,
        }
    }

    /// The keys that it cannot do without.
    pub fn required(self) -> &'static [Key] {
        match self {
            Self::Color => &[Key::Color],
            Self::Image | Self::Svg => &[Key::Source],
            Self::TileMap => &[Key::Source, Key::TileSize, Key::Tiles],
            Self::NineSlice => &[Key::Source, Key::Insets],
            Self::Diffused => &[Key::Source, Key::Colors],
            _ => &[],
        }
    }

    /// Adds a node, with its parts, that has yet to be given its settings.
    pub fn create(self, scene: &mut Scene, parent: NodeId) -> Result<(NodeId, Record), SceneError> {
        fn add(scene: &mut Scene, parent: NodeId, node: impl Place) -> Result<NodeId, SceneError> {
            scene.try_add(parent, node).map(Into::into)
        }
        let (white, no_points) = (Color::WHITE, [Vec2::ZERO; 0]);
        let id = match self {
            Self::Color => add(scene, parent, Color::TRANSPARENT),
            Self::Image => add(scene, parent, Image::new(&blank())),
            Self::Text => add(scene, parent, Text::new("")),
            Self::Empty => add(scene, parent, Empty),
            Self::TileMap => add(scene, parent, TileMap::new(&blank(), [1, 1], [1, 1])),
            Self::NineSlice => add(scene, parent, NineSlice::new(&blank(), [0; 4])),
            Self::Diffused => add(
                scene,
                parent,
                Diffused::new(Image::new(&blank()), Quantizer::mono()),
            ),
            #[cfg(feature = "svg")]
            Self::Svg => add(scene, parent, picture::blank_svg()),
            // Its source is then refused.
            #[cfg(not(feature = "svg"))]
            Self::Svg => add(scene, parent, Empty),
            Self::Rect => add(scene, parent, RoundedRect::new(white)),
            Self::Ellipse => add(scene, parent, Ellipse::new(white)),
            Self::Arc => add(scene, parent, crate::shape::Arc::new(8.0, white)),
            Self::Line => add(scene, parent, Polyline::new(no_points, 1.0, white)),
            Self::Chart => add(scene, parent, Chart::new(1.0, white)),
            Self::Polygon => add(scene, parent, Polygon::new(no_points, white)),
            Self::Card | Self::Button => add(scene, parent, Compound::new().overflow(true)),
            Self::Compound | Self::List | Self::Pages | Self::Marquee | Self::Field => {
                add(scene, parent, Compound::new())
            }
        }?;
        let mut record = Record::new(Some(self));
        if matches!(self, Self::Card | Self::Button) {
            record.face = Some(add(scene, id, RoundedRect::new(Paint::NONE).z(i32::MIN))?);
        }
        if self == Self::Button {
            record.label = Some(add(scene, id, Text::new("").bold().visible(false))?);
        }
        Ok((id, record))
    }
}

/// The node that is being given settings.
pub(super) struct Target<'a> {
    pub scene: &'a mut Scene,
    pub ui: &'a mut Ui,
    pub names: &'a Names,
    pub id: NodeId,
}

impl Target<'_> {
    fn edit<T: Showable>(&mut self, id: NodeId) -> Option<Edit<'_, T>> {
        Some(self.scene.edit(self.scene.typed(id)?))
    }

    /// Gives it settings that have passed [`check`].
    pub fn apply(&mut self, record: &mut Record, settings: &[Setting]) {
        let mut rebuild = false;
        for setting in settings {
            let value = &setting.value;
            if let Value::Listen(inputs) = value {
                self.listen(inputs);
                record.keep(setting);
            } else if self.set_general(record, setting) {
            } else if record.kind.is_some_and(|kind| kind.keeps(value.key())) {
                record.keep(setting);
                rebuild = true;
            } else {
                self.set_particular(record, value);
            }
        }
        if rebuild {
            self.rebuild(record, settings);
        }
        // These act on the node as all the others have left it, wherever they stand in the text.
        match record.kind {
            Some(Kind::TileMap) => {
                if !rebuild && find!(settings, Tiles).is_some() {
                    self.rebuild(record, settings);
                }
                tiles::set_cells(self.scene, self.id, settings);
            }
            Some(Kind::Chart) => self.feed_chart(settings),
            Some(Kind::Field | Kind::Pages) => self.operate(settings),
            _ => {}
        }
        if let Some(tweens) = find!(settings, Tween) {
            self.set_tweens(record, tweens.as_ref().map(|tweens| &tweens.0[..]));
        }
    }

    /// Puts the kept settings into effect. `changed` are the settings that call for it.
    pub fn rebuild(&mut self, record: &Record, changed: &[Setting]) {
        let kept = &record.kept;
        match record.kind {
            Some(Kind::Image) => self.rebuild_image(kept, changed),
            Some(Kind::NineSlice) => self.rebuild_nine_slice(kept),
            Some(Kind::Diffused) => self.rebuild_diffused(kept),
            #[cfg(feature = "svg")]
            Some(Kind::Svg) => self.rebuild_svg(kept),
            Some(Kind::TileMap) => tiles::rebuild(self.scene, self.id, kept, changed),
            Some(Kind::Line | Kind::Chart) => self.rebuild_line(kept, changed),
            _ => self.rebuild_control(record),
        };
    }

    /// Tells whether the key is one that means the same whatever the type.
    fn set_general(&mut self, record: &mut Record, setting: &Setting) -> bool {
        let value = &setting.value;
        if record.kind.is_none() && self.set_on_scene(value) {
            return true;
        }
        let mut node = self.scene.edit(self.id);
        match value {
            Value::Position(position) => node.set_position(position.get()),
            Value::Size(Some(size)) => node.set_size(size.get()),
            Value::Size(None) => node.clear_size(),
            Value::Z(z) => node.set_z(z.0 as i32),
            Value::Visible(visible) => node.set_visible(*visible),
            Value::Opacity(opacity) => node.set_opacity(opacity.get()),
            Value::Rotation(degrees) => node.set_rotation(degrees.get()),
            Value::Scale(factors) => node.set_scale_xy(factors.get()),
            Value::Tween(_) => {}
            _ => return self.set_layout(value) || self.set_on_parent(record, setting).is_some(),
        }
        true
    }

    /// Tells whether `value` is one that the scene takes, and not its root.
    fn set_on_scene(&mut self, value: &Value) -> bool {
        match value {
            Value::Background(color) => self.scene.set_background(color.0),
            Value::FontFamily(family) => self.scene.fonts_mut().set_default_family(&*family.0),
            Value::Theme(theme) => self.ui.set_theme(theme.resolve()),
            Value::Size(size) => {
                let size = check::scene_size(*size).expect("the size has been checked");
                self.scene.resize(size).expect("the size has been checked");
            }
            _ => return false,
        }
        true
    }

    /// `None` unless the key is one of a compound's, and this is one.
    fn set_on_parent(&mut self, record: &mut Record, setting: &Setting) -> Option<()> {
        let mut compound = self.edit::<Compound>(self.id)?;
        match (&setting.value, record.face) {
            (Value::Scroll(offset), _) => compound.set_scroll(offset.get()),
            (Value::CornerRadius(radius), None) => {
                compound.set_corner_radius(radius.0.round() as u32)
            }
            (Value::Clip(clip), None) => self.set_clip(*clip),
            (Value::CornerRadius(_) | Value::Clip(_), Some(face)) => {
                // A compound with round corners always clips, which would cut off the shadow.
                record.keep(setting);
                let clip = *find!(record.kept, Clip).unwrap_or(&false);
                let radius = find!(record.kept, CornerRadius).filter(|_| clip);
                compound.set_corner_radius(radius.map_or(0, |radius| radius.0.round() as u32));
                if self.set_on_rect(face, &setting.value).is_none() {
                    self.set_clip(clip);
                }
            }
            _ => return None,
        }
        Some(())
    }

    fn set_particular(&mut self, record: &Record, value: &Value) -> Option<()> {
        match (record.kind?, value) {
            (Kind::Color, Value::Color(shape::Paint(Paint::Solid(color)))) => {
                self.edit::<Color>(self.id)?.set_color(*color);
            }
            (Kind::Text, _) => text::set(self.edit(self.id)?, value),
            (Kind::Image, _) => self.set_on_image(value)?,
            (Kind::Card | Kind::Button, _) => self.set_on_parts(record, value)?,
            (kind, _) => self.set_on_shape(kind, value)?,
        }
        Some(())
    }
}
