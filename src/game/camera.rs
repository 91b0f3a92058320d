//! Which part of a world is shown.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Area, ObjectId, Random};
use crate::geometry::{Pair, snap, tame, tame_point};

const ZOOMS: [f32; 2] = [1.0 / 4096.0, 64.0];

/// Where a world is seen from. Every world has one, and a player may have their own.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Camera {
    /// The point of the world at the middle of the screen.
    pub position: Vec2,
    /// Pixels a second, while it has no target.
    pub velocity: Vec2,
    /// The object that it follows.
    pub target: Option<ObjectId>,
    /// What is added to the target's position.
    pub offset: Vec2,
    /// About how many seconds it trails its target by. At 0 it keeps up.
    pub lag: f32,
    /// How many screen pixels a pixel of the world takes.
    pub zoom: f32,
    /// Whether it shows the whole world instead.
    pub overview: bool,
    /// Whether it keeps within the world's bounds. It does by default.
    pub bounded: bool,
    /// The reach of the shake now, and how much it loses in a second.
    shaking: [f32; 2],
    jolt: Vec2,
    /// The fraction of a pixel from its target's position to the corner of its target's look.
    /// Snapping as that corner does keeps the target from trembling.
    phase: Vec2,
    /// How far it glided in the last tick.
    #[serde(skip)]
    pub(crate) travel: Vec2,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            position: Vec2::ZERO,
            velocity: Vec2::ZERO,
            target: None,
            offset: Vec2::ZERO,
            lag: 0.0,
            zoom: 1.0,
            overview: false,
            bounded: true,
            shaking: [0.0; 2],
            jolt: Vec2::ZERO,
            phase: Vec2::ZERO,
            travel: Vec2::ZERO,
        }
    }
}

impl Camera {
    /// A camera that follows an object.
    pub fn following(target: ObjectId) -> Self {
        Self {
            target: Some(target),
            ..Self::default()
        }
    }

    /// Shakes it by up to `pixels`, less and less for `seconds`.
    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        if pixels >= self.shaking[0] && seconds > 0.0 {
            self.shaking = [pixels, pixels / seconds];
        }
    }

    pub(crate) fn lens(&self, bounds: Option<Area>, screen: Vec2) -> Lens {
        let (centre, zoom) = match bounds {
            Some(bounds) if self.overview => {
                (bounds.centre(), (screen / bounds.size()).min_element())
            }
            _ => {
                let half = screen / usable(self.zoom) / 2.0;
                let position =
                    snap(tame_point(self.position + self.phase)).as_vec2() - half.fract();
                (
                    self.confined(position, bounds, screen) + self.jolt,
                    self.zoom,
                )
            }
        };
        let zoom = usable(zoom);
        let corner = snap(tame_point(centre - screen / zoom / 2.0)).as_vec2();
        Lens {
            corner,
            zoom,
            screen,
            origin: Vec2::ZERO,
        }
    }

    /// `target` is its position, and the offset from there to the corner of its look.
    pub(crate) fn advance(
        &mut self,
        target: Option<(Vec2, Vec2)>,
        seconds: f32,
        bounds: Option<Area>,
        screen: Vec2,
        mut noise: Random,
    ) {
        let before = self.confined(self.position, bounds, screen);
        let corner = target.map_or(Vec2::ZERO, |(_, corner)| corner);
        self.phase = corner - snap(tame_point(corner)).as_vec2();
        self.position = tame_point(match target {
            Some((target, _)) if self.lag > 0.0 => {
                before.lerp(target + self.offset, seconds / (seconds + self.lag))
            }
            Some((target, _)) => target + self.offset,
            None => self.position + self.velocity * seconds,
        });
        self.position = self.confined(self.position, bounds, screen);
        let travel = self.position - before;
        // A jump is not glided over.
        self.travel = if travel.abs().cmplt(screen / 4.0).all() {
            travel
        } else {
            Vec2::ZERO
        };
        if seconds > 0.0 {
            let reach = tame(
                self.shaking[0] - self.shaking[1] * seconds,
                screen.max_element(),
            );
            (self.shaking[0], self.jolt) = if reach > 0.0 {
                (reach, noise.direction() * reach)
            } else {
                (0.0, Vec2::ZERO)
            };
        }
    }

    /// A world smaller than the view is centred in it.
    fn confined(&self, position: Vec2, bounds: Option<Area>, screen: Vec2) -> Vec2 {
        let bounds = bounds.filter(|_| self.bounded);
        bounds.map_or(position, |bounds| {
            bounds.confine(position, screen / usable(self.zoom))
        })
    }
}

fn usable(zoom: f32) -> f32 {
    if zoom > 0.0 {
        zoom.clamp(ZOOMS[0], ZOOMS[1])
    } else {
        1.0
    }
}

/// How a camera maps a world onto the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    /// The point of the world, in whole pixels, at the top left of the screen.
    pub(crate) corner: Vec2,
    pub(crate) zoom: f32,
    pub(crate) screen: Vec2,
    /// Where the overlay's origin is on the screen.
    pub(crate) origin: Vec2,
}

impl Lens {
    /// The part of the world that is on the screen.
    pub fn field_of_view(&self) -> Area {
        Area::new(self.corner, self.screen / self.zoom)
    }

    /// How many screen pixels a pixel of the world takes.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Where a point of the screen, in the overlay's coordinates, is in the world.
    pub fn to_world(&self, point: impl Pair) -> Vec2 {
        self.corner + (point.to_vec2() + self.origin) / self.zoom
    }

    /// Where a point of the world is on the screen, in the overlay's coordinates.
    pub fn to_screen(&self, point: impl Pair) -> Vec2 {
        (point.to_vec2() - self.corner) * self.zoom - self.origin
    }
}
