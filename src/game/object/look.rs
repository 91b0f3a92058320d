//! What an object shows.

use std::time::Duration;

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use crate::color::Color;
use crate::game::time::SLACK;
use crate::game::{AssetError, Assets, Name, Scenery};
use crate::geometry::Rect;
use crate::image::{Animation, Picture};

/// What an object shows. For anything else, give it a behaviour that
/// [draws](crate::game::Behaviour::draw).
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Look {
    /// Nothing.
    #[default]
    None,
    /// A rectangle.
    Block {
        /// Its width and height.
        size: Vec2,
        /// Its colour.
        color: Color,
        /// The width of its outline, or 0 to fill it.
        outline: f32,
    },
    /// A filled circle.
    Circle {
        /// Its radius.
        radius: f32,
        /// Its colour.
        color: Color,
    },
    /// A picture or an animation.
    Sprite(Sprite),
    /// Text, which has no size for collisions or clicks.
    Text(Label),
    /// Text on a plate.
    Button {
        /// The text.
        label: Label,
        /// The plate's width and height.
        size: Vec2,
        /// The plate's colour.
        color: Color,
    },
    /// The [`Scenery`] of this name.
    Scenery(Name),
}

/// A [`Picture`] or an [`Animation`] among the assets.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Sprite {
    /// Its name.
    pub asset: Name,
    /// The part of a picture that shows, as `[x, y, width, height]`.
    pub region: Option<[i32; 4]>,
    /// Whether it is mirrored left to right, and top to bottom.
    pub flip: [bool; 2],
    /// What its colours are multiplied by.
    pub tint: Color,
    /// How far it has played, if it is an animation.
    pub playback: Option<Playback>,
}

/// How an animation plays.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Playback {
    /// Seconds from its start.
    pub time: f32,
    /// How fast it plays. A negative rate plays it backwards.
    pub rate: f32,
    /// Whether it starts again at its end. If not, it pauses there.
    pub looped: bool,
    /// Whether it stands still.
    pub paused: bool,
}

/// A piece of text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Label {
    /// What it says.
    pub text: Name,
    /// The font's size in pixels.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// Whether it is bold.
    pub bold: bool,
    /// The family of a [font](crate::game::Game::font) of the game's, or empty for the built-in one.
    pub family: Name,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            asset: Name::default(),
            region: None,
            flip: [false; 2],
            tint: Color::WHITE,
            playback: None,
        }
    }
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            time: 0.0,
            rate: 1.0,
            looped: true,
            paused: false,
        }
    }
}

impl Default for Label {
    fn default() -> Self {
        Self {
            text: Name::default(),
            size: 16.0,
            color: Color::WHITE,
            bold: false,
            family: Name::default(),
        }
    }
}

impl Label {
    /// Text in the built-in font.
    pub fn new(text: impl Into<Name>, size: f32, color: Color) -> Self {
        Self {
            text: text.into(),
            size,
            color,
            ..Self::default()
        }
    }

    /// Sets the family of its font.
    #[must_use]
    pub fn family(self, family: impl Into<Name>) -> Self {
        Self {
            family: family.into(),
            ..self
        }
    }
}

/// White, at 16 pixels.
impl<T: Into<Name>> From<T> for Label {
    fn from(text: T) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }
}

impl Sprite {
    /// The whole of a picture.
    pub fn new(picture: impl Into<Name>) -> Self {
        Self {
            asset: picture.into(),
            ..Self::default()
        }
    }

    /// The picture that shows now, and the part of it.
    ///
    /// # Errors
    /// If the asset is missing or damaged.
    pub fn frame(&self, assets: &Assets) -> Result<(Picture, Rect), AssetError> {
        let Some(playback) = self.playback else {
            let picture: Picture = assets.get(&self.asset)?;
            let region = self.region.map_or(picture.bounds(), |region| {
                Rect::from(region).intersection(picture.bounds())
            });
            return Ok((picture, region));
        };
        let animation: Animation = assets.get(&self.asset)?;
        let last = animation.duration().saturating_sub(Duration::from_nanos(1));
        let time = Duration::try_from_secs_f32(playback.time + SLACK).unwrap_or_default();
        let frame = animation.frame_at(time.min(last));
        Ok((frame.picture.clone(), frame.region))
    }
}

impl Playback {
    /// Lets `seconds` of an animation of this `length` pass, and tells whether it came to its end.
    pub(crate) fn advance(&mut self, seconds: f32, length: f32) -> bool {
        let backwards = self.rate < 0.0;
        if backwards && self.time <= 0.0 {
            self.time = length;
        }
        self.time += crate::geometry::tame(self.rate * seconds, length);
        let end = if backwards { 0.0 } else { length };
        let beyond = if backwards {
            end - self.time
        } else {
            self.time - end
        };
        if beyond < -SLACK {
            return false;
        }
        let beyond = if beyond > SLACK {
            beyond.min(length)
        } else {
            0.0
        };
        self.paused = !self.looped;
        self.time = match (self.looped, backwards) {
            (false, _) => end,
            (true, false) => beyond,
            (true, true) => length - beyond,
        };
        true
    }
}

impl Look {
    /// Its width and height, before any scale. Text and scenery have none.
    ///
    /// # Errors
    /// If it names an asset that is missing or damaged.
    pub fn size(&self, assets: &Assets) -> Result<Vec2, AssetError> {
        Ok(match self {
            Self::None | Self::Text(_) => Vec2::ZERO,
            Self::Block { size, .. } | Self::Button { size, .. } => *size,
            Self::Circle { radius, .. } => Vec2::splat(radius * 2.0),
            // Every frame of an animation has the same box, so that its body does not jitter.
            Self::Sprite(sprite) if sprite.playback.is_some() => {
                UVec2::from(assets.get::<Animation>(&sprite.asset)?.size()).as_vec2()
            }
            Self::Sprite(sprite) => UVec2::from(sprite.frame(assets)?.1.size()).as_vec2(),
            Self::Scenery(name) => assets.get::<Scenery>(name).map(|_| Vec2::ZERO)?,
        })
    }
}
