//! The fill and border that closed shapes have in common.

use super::field::Profile;
use super::{Paint, length};

/// A line along a shape's edge.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Border {
    pub width: f32,
    pub paint: Paint,
}

impl Border {
    pub const NONE: Self = Self {
        width: 0.0,
        paint: Paint::NONE,
    };

    pub fn new(width: f32, paint: impl Into<Paint>) -> Self {
        let (width, paint) = (length(width), paint.into());
        if width == 0.0 || paint.is_clear() {
            return Self::NONE;
        }
        Self { width, paint }
    }

    /// How far from its middle it can touch a pixel.
    pub fn reach(&self) -> f64 {
        f64::from(self.width) / 2.0 + 0.5
    }

    /// What to draw for `fill` with this inside its edge, from back to front.
    pub fn around<'a>(&'a self, fill: &'a Paint) -> impl Iterator<Item = (&'a Paint, Profile)> {
        let width = self.width.into();
        let inside = if self.paint.is_opaque() {
            Profile::Within(width)
        } else {
            Profile::WHOLE
        };
        [(fill, inside), (&self.paint, Profile::Band(width))]
            .into_iter()
            .filter(|(paint, _)| !paint.is_clear())
    }
}
