//! How the scene lies in the output: rotated, mirrored, enlarged and centred.

use glam::{IVec2, UVec2, Vec2};

use super::TargetError;
use crate::geometry::Rect;
use crate::scene::Shift;

/// Quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// Upright.
    #[default]
    None,
    /// The scene's top is at the output's right.
    Deg90,
    /// Upside down.
    Deg180,
    /// The scene's top is at the output's left.
    Deg270,
}

impl Rotation {
    /// From a multiple of 90.
    pub fn from_degrees(degrees: i32) -> Option<Self> {
        let turns = [Self::None, Self::Deg90, Self::Deg180, Self::Deg270];
        (degrees % 90 == 0).then(|| turns[degrees.rem_euclid(360) as usize / 90])
    }
}

/// How the scene is turned in the output. The picture, the sections and the input all follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Orientation {
    /// The turn.
    pub rotation: Rotation,
    /// Whether the turned picture is then mirrored left to right.
    pub mirrored: bool,
}

impl From<Rotation> for Orientation {
    fn from(rotation: Rotation) -> Self {
        Self {
            rotation,
            mirrored: false,
        }
    }
}

impl Orientation {
    /// A scene's size as the output has it, or the other way round.
    #[inline]
    pub fn turn(self, [width, height]: [u32; 2]) -> [u32; 2] {
        if self.transposes() {
            [height, width]
        } else {
            [width, height]
        }
    }

    #[inline]
    pub(super) fn transposes(self) -> bool {
        matches!(self.rotation, Rotation::Deg90 | Rotation::Deg270)
    }

    /// Which of the output's axes run backwards, once the scene's are swapped.
    pub(super) fn flips(self) -> [bool; 2] {
        use Rotation::*;
        [
            matches!(self.rotation, Deg90 | Deg180) != self.mirrored,
            matches!(self.rotation, Deg180 | Deg270),
        ]
    }
}

/// How many output pixels one of the scene's becomes. For other factors, see
/// [`Scene::fit`](crate::Scene::fit).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Upscale {
    /// This many along each axis. The target must have exactly the resulting size.
    Times(u32),
    /// As many as fit a target of any size. The scene is centred on black, and cropped if even
    /// one is too many.
    Fit,
}

impl Default for Upscale {
    fn default() -> Self {
        Self::Times(1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct View {
    pub orientation: Orientation,
    pub factor: i32,
    /// The scene's size once turned.
    turned: IVec2,
    /// Where the scene is in the output.
    pub picture: Rect,
    pub output: Rect,
}

impl View {
    #[inline]
    pub fn new(
        scene: [u32; 2],
        output: [u32; 2],
        orientation: Orientation,
        upscale: Upscale,
    ) -> Result<Self, TargetError> {
        let turned = UVec2::from(orientation.turn(scene));
        let factor = match upscale {
            Upscale::Times(factor) => factor.max(1),
            Upscale::Fit => (UVec2::from(output) / turned).min_element().max(1),
        };
        let size = turned.saturating_mul(UVec2::splat(factor));
        if upscale != Upscale::Fit && size.to_array() != output {
            return Err(TargetError::Mismatch {
                target: output,
                output: size.into(),
            });
        }
        let picture = Rect::from_size(size.into())
            .translated((UVec2::from(output).as_ivec2() - size.as_ivec2()) / 2);
        Ok(Self {
            orientation,
            factor: factor as i32,
            turned: turned.as_ivec2(),
            picture,
            output: Rect::from_size(output),
        })
    }

    /// Whether the scene fills the output with one pixel for each of its own.
    #[inline]
    pub fn is_one_to_one(&self) -> bool {
        self.factor == 1 && self.picture == self.output
    }

    #[inline]
    pub fn is_identity(&self) -> bool {
        self.is_one_to_one() && self.orientation == Orientation::default()
    }

    fn transposed(&self, rect: Rect) -> Rect {
        if self.orientation.transposes() {
            Rect::from_edges(rect.top, rect.left, rect.bottom, rect.right)
        } else {
            rect
        }
    }

    fn flipped(&self, mut rect: Rect) -> Rect {
        let [across, down] = self.orientation.flips();
        if across {
            (rect.left, rect.right) = (self.turned.x - rect.right, self.turned.x - rect.left);
        }
        if down {
            (rect.top, rect.bottom) = (self.turned.y - rect.bottom, self.turned.y - rect.top);
        }
        rect
    }

    /// The output pixels of a rectangle of the scene, which may reach outside the output.
    pub fn to_output(self, rect: Rect) -> Rect {
        let Rect {
            left,
            top,
            right,
            bottom,
        } = self.flipped(self.transposed(rect));
        let [left, top, right, bottom] = [left, top, right, bottom].map(|edge| edge * self.factor);
        Rect::from_edges(left, top, right, bottom).translated(self.picture.origin())
    }

    /// The pixels of the turned scene that show in `area` of the output.
    pub fn to_turned(self, area: Rect) -> Rect {
        let inside = area
            .intersection(self.picture)
            .translated(-self.picture.origin());
        if self.factor == 1 || inside.is_empty() {
            return inside;
        }
        let Rect {
            left,
            top,
            right,
            bottom,
        } = inside.aligned([self.factor; 2]);
        Rect::from_edges(
            left / self.factor,
            top / self.factor,
            right / self.factor,
            bottom / self.factor,
        )
    }

    pub fn turned_to_scene(&self, rect: Rect) -> Rect {
        self.transposed(self.flipped(rect))
    }

    pub fn shift_to_output(&self, shift: &Shift) -> Shift {
        let by = self.to_output(Rect::EMPTY.translated(shift.by)).origin()
            - self.to_output(Rect::EMPTY).origin();
        Shift {
            area: self.to_output(shift.area),
            by,
            ..*shift
        }
    }

    pub fn point_to_scene(&self, point: Vec2) -> Vec2 {
        let point = (point - self.picture.origin().as_vec2()) / self.factor.max(1) as f32;
        // Pixels include their near edge, so a mirrored point on an edge must not cross it.
        let mirrored = (self.turned.as_vec2() - point).map(f32::next_down);
        let point = Vec2::select(self.orientation.flips().into(), mirrored, point);
        if self.orientation.transposes() {
            Vec2::new(point.y, point.x)
        } else {
            point
        }
    }
}
