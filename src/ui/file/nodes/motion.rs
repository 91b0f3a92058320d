//! The keys of tweens and sprites.

use std::num::NonZeroU32;
use std::time::Duration;

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Record, Target};
use crate::ui::file::choice::{NumberOr, written_as};
use crate::ui::file::keys::Key;
use crate::ui::file::values::{
    Array, Color, Coordinate, Factor, Fraction, Length, Number, Pixels, Point, Seconds, Side,
    Whole, words,
};
use crate::ui::{self, Property, Value};
use crate::{Animation, Picture};

words! {
    enum Easing("easing") for ui::Easing {
        Linear = "linear",
        In = "in",
        Out = "out",
        InOut = "in_out",
        Back = "back",
        Bounce = "bounce",
        Elastic = "elastic",
        Step = "step",
    }
}

words! {
    enum Endless("count") {
        Forever = "forever",
    }
}

/// How many times something plays; `None` is for ever.
#[derive(Clone, Copy, Debug)]
struct Plays(Option<NonZeroU32>);

written_as!(
    Plays,
    NumberOr<Whole<1, { i32::MAX }>, Endless>,
    |plays| match plays {
        NumberOr::Number(count) => Ok(Self(NonZeroU32::new(count.0 as u32))),
        NumberOr::Word(Endless::Forever) => Ok(Self(None)),
    }
);

/// The keys that can be tweened, each with a value.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "an object of keys and their values")]
struct Pose {
    position: Option<Point>,
    offset: Option<Point>,
    size: Option<Array<Length, 2>>,
    width: Option<Length>,
    height: Option<Length>,
    color: Option<Color>,
    tint: Option<Color>,
    opacity: Option<Fraction>,
    rotation: Option<Coordinate>,
    scale: Option<Array<Factor, 2, true>>,
    scroll: Option<Point>,
    value: Option<Fraction>,
}

const TWEENABLE: [(Key, Property); 12] = [
    (Key::Position, Property::Position),
    (Key::Offset, Property::Offset),
    (Key::Size, Property::Size),
    (Key::Width, Property::Width),
    (Key::Height, Property::Height),
    (Key::Color, Property::Color),
    (Key::Tint, Property::Color),
    (Key::Opacity, Property::Opacity),
    (Key::Rotation, Property::Rotation),
    (Key::Scale, Property::Scale),
    (Key::Scroll, Property::Scroll),
    (Key::Filled, Property::Number(ui::Number::GAUGE)),
];

impl Pose {
    fn get(&self, key: Key) -> Option<Value> {
        Some(match key {
            Key::Position => self.position?.get().into(),
            Key::Offset => self.offset?.get().into(),
            Key::Size => self.size?.get().into(),
            Key::Width => self.width?.get().into(),
            Key::Height => self.height?.get().into(),
            Key::Color => self.color?.0.into(),
            Key::Tint => self.tint?.0.into(),
            Key::Opacity => self.opacity?.get().into(),
            Key::Rotation => self.rotation?.get().into(),
            Key::Scale => self.scale?.get().into(),
            Key::Scroll => self.scroll?.get().into(),
            Key::Filled => self.value?.get().into(),
            _ => return None,
        })
    }
}

/// A change over time.
#[derive(Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"an object such as {"to": {"opacity": 0}}"#
)]
struct Transition {
    /// The keys to change, with the values that they go to.
    to: Pose,
    /// The values that they start from. By default, those that they have.
    from: Option<Pose>,
    /// The seconds that one way takes. The default is 0.3.
    duration: Option<Seconds>,
    /// The seconds before it first moves.
    delay: Option<Seconds>,
    /// How its speed varies. The default is in_out.
    easing: Option<Easing>,
    /// How many times it plays, or "forever". The default is 1.
    repeat: Option<Plays>,
    /// Whether each play goes there and back.
    back_and_forth: Option<bool>,
}

/// The tweens of one [`Transition`], one for each key.
#[derive(Clone, Debug)]
pub(in crate::ui::file) struct Tween(Vec<(Key, ui::Tween)>);

written_as!(Tween, Transition, Transition::build);

impl Tween {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.0.iter().map(|&(key, _)| key)
    }
}

impl Transition {
    fn build(self) -> Result<Tween, String> {
        let mut tweens = Vec::new();
        for (key, property) in TWEENABLE {
            let from = self.from.as_ref().and_then(|from| from.get(key));
            let mut tween = match (self.to.get(key), from) {
                (Some(to), _) => ui::Tween::new(property, to),
                (None, Some(_)) => return Err(format!(r#"{:?} has no "to""#, key.name())),
                (None, None) => continue,
            };
            tween.from = from;
            tween.duration = self.duration.map_or(tween.duration, Seconds::duration);
            tween.delay = self.delay.map_or(tween.delay, Seconds::duration);
            tween.easing = self.easing.map_or(tween.easing, Into::into);
            tween.plays = self.repeat.map_or(tween.plays, |plays| plays.0);
            tween.back_and_forth = self.back_and_forth.unwrap_or(false);
            tweens.push((key, tween));
        }
        Ok(Tween(tweens))
    }
}

/// The name of the key that stands for a property.
pub(in crate::ui::file) fn key_of(property: Property) -> Option<&'static str> {
    let found = TWEENABLE.iter().find(|(_, own)| *own == property);
    found.map(|(key, _)| key.name())
}

/// An animation whose frames are cells of the picture.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"an object such as {"size": [16, 16]}"#
)]
pub(in crate::ui::file) struct Sprite {
    /// The width and height of a cell.
    size: Array<Side, 2, true>,
    /// The cells to play, counted row by row from 0. By default, all.
    cells: Option<Vec<Pixels>>,
    /// Frames in a second. The default is 10.
    fps: Option<Number<0, 1000>>,
    /// How many times it plays, or "forever", which is the default.
    repeat: Option<Plays>,
}

impl Sprite {
    pub fn cut(&self, sheet: &Picture) -> Result<Animation, String> {
        let size = self.size.0.map(|side| side.0 as u32);
        let fps = self.fps.map_or(10.0, |fps| fps.0);
        if fps < 0.001 {
            return Err(r#"a sprite's "fps" is at least 0.001"#.into());
        }
        let delay = Duration::from_secs_f64(1.0 / fps);
        let animation = match &self.cells {
            Some(cells) => {
                Animation::from_sheet(sheet, size, cells.iter().map(|cell| cell.0 as u32), delay)
            }
            None => {
                let count = (sheet.size()[0] / size[0]) * (sheet.size()[1] / size[1]);
                Animation::from_sheet(sheet, size, 0..count.max(1), delay)
            }
        };
        let animation = animation.map_err(|error| error.to_string())?;
        Ok(animation.with_plays(self.repeat.and_then(|plays| plays.0)))
    }
}

impl Target<'_> {
    /// Starts tweens, or with `None` stops them all.
    pub(super) fn set_tweens(&mut self, record: &Record, tweens: Option<&[Tween]>) {
        let node_for = |key| record.face.filter(|_| key == Key::Color).unwrap_or(self.id);
        let Some(tweens) = tweens else {
            for (key, property) in TWEENABLE {
                self.ui.stop(node_for(key), property);
            }
            return;
        };
        for &(key, tween) in tweens.iter().flat_map(|tween| &tween.0) {
            if !self.ui.tween(self.scene, node_for(key), tween) {
                log::warn!(
                    "a tween did not start: its node has no single {:?}",
                    key.name()
                );
            }
        }
    }
}
