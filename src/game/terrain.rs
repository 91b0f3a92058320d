//! What the ground of a world is made of.

use std::error::Error;
use std::fmt;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::{Asset, Name};
use crate::color::Color;
use crate::image::Picture;

/// A factor of speed below this cannot be entered.
pub(crate) const IMPASSABLE_BELOW: f32 = 0.01;

/// A kind of ground.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Ground(pub Name);

impl Ground {
    /// Green, with a speed of 1. It is also what lies beyond the picture.
    pub const OPEN: Self = Self::named("open");
    /// Red, with a speed of 1. What it does is up to the game.
    pub const HOSTILE: Self = Self::named("hostile");
    /// Blue, with a speed of a third.
    pub const WATER: Self = Self::named("water");
    /// Black, with a speed of 0.
    pub const IMPASSABLE: Self = Self::named("impassable");

    /// A kind of your own.
    pub const fn named(name: &'static str) -> Self {
        Self(Name::new_static(name))
    }
}

/// A picture whose colours stand for kinds of [`Ground`]. Each pixel is of the kind whose colour is
/// nearest, and a mostly transparent one is open ground.
///
/// ```
/// use repaint::game::{Ground, Terrain};
/// use repaint::{Color, Picture};
///
/// const ROAD: Ground = Ground::named("road");
/// let map = Picture::from_fn([2, 1], |x, _| [Color::BLUE, Color::WHITE][x as usize]);
/// let terrain = Terrain::new(&map).cell(16.0).kind(Color::WHITE, ROAD, 1.5);
/// assert_eq!(*terrain.ground_at([20.0, 8.0].into()), ROAD);
/// ```
#[derive(Clone)]
pub struct Terrain {
    picture: Picture,
    cell: f32,
    /// The first is open ground.
    kinds: Arc<[(Color, Ground, f32)]>,
}

impl Terrain {
    /// With the four built-in kinds, and one pixel of the picture for each of the world's.
    pub fn new(picture: &Picture) -> Self {
        let kinds = [
            (Color::GREEN, Ground::OPEN, 1.0),
            (Color::RED, Ground::HOSTILE, 1.0),
            (Color::BLUE, Ground::WATER, 1.0 / 3.0),
            (Color::BLACK, Ground::IMPASSABLE, 0.0),
        ];
        Self {
            picture: picture.clone(),
            cell: 1.0,
            kinds: kinds.into(),
        }
    }

    /// Makes each pixel of the picture a square of this side in the world, which is at least 1.
    #[must_use]
    pub fn cell(self, side: f32) -> Self {
        Self {
            cell: side.max(1.0),
            ..self
        }
    }

    /// Has `color` stand for `ground`, on which objects go at `speed` times their own unless they
    /// have a [factor](super::Footing::speeds) for it.
    #[must_use]
    pub fn kind(self, color: Color, ground: Ground, speed: f32) -> Self {
        let kinds = self.kinds.iter().cloned().chain([(color, ground, speed)]);
        Self {
            kinds: kinds.collect(),
            ..self
        }
    }

    pub(crate) fn picture(&self) -> &Picture {
        &self.picture
    }

    /// How much of the world the picture covers.
    pub(crate) fn size(&self) -> Vec2 {
        UVec2::from(self.picture.size()).as_vec2() * self.cell
    }

    /// The ground at a point of the world.
    pub fn ground_at(&self, point: Vec2) -> &Ground {
        self.kind_at(point).0
    }

    /// The ground at a point, and the usual speed on it.
    pub(crate) fn kind_at(&self, point: Vec2) -> (&Ground, f32) {
        let pixel = self
            .picture
            .color_at((point / self.cell).floor().as_ivec2().into());
        let nearest = pixel.filter(|color| color.a >= 128).and_then(|color| {
            // From the last, so that a later kind takes a colour over.
            self.kinds.iter().rev().min_by_key(|(own, ..)| {
                let channels = [(own.r, color.r), (own.g, color.g), (own.b, color.b)];
                channels
                    .iter()
                    .map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2))
                    .sum::<u32>()
            })
        });
        let (_, ground, speed) = nearest.unwrap_or(&self.kinds[0]);
        (ground, *speed)
    }
}

impl Asset for Terrain {
    fn decode(bytes: &[u8]) -> Result<Self, Box<dyn Error>> {
        Ok(Self::new(&Picture::decode(bytes)?))
    }
}

impl fmt::Debug for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Terrain")
            .field("kinds", &self.kinds)
            .finish_non_exhaustive()
    }
}
