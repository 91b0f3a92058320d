//! What shapes are filled with.

use std::fmt;
use std::sync::Arc;

use glam::{DVec2, Vec2};

use super::field::norm;
use crate::color::{Color, Pixel};
use crate::geometry::{Pair, tame, tame_point};

/// How many colours a gradient is worked out at.
const STEPS: usize = 1024;

/// A colour or a gradient. Either converts into it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Solid(Color),
    /// A gradient across the node's size.
    Gradient(Gradient),
}

impl Paint {
    /// Draws nothing.
    pub const NONE: Self = Self::Solid(Color::TRANSPARENT);

    pub(super) fn is_opaque(&self) -> bool {
        match self {
            Self::Solid(color) => color.a == 255,
            Self::Gradient(gradient) => gradient.ramp.opaque,
        }
    }

    pub(super) fn is_gradient(&self) -> bool {
        matches!(self, Self::Gradient(_))
    }

    pub(super) fn is_clear(&self) -> bool {
        matches!(self, Self::Solid(color) if color.a == 0)
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

/// Colours that blend into each other across a node, as in CSS. Clones share their colours.
///
/// Each stop is a place from 0 to 1 and a colour. A place before an earlier stop's counts as that
/// one's, so two stops at one place make a hard edge. With no stops it is clear.
///
/// ```
/// use repaint::Color;
/// use repaint::shape::Gradient;
///
/// let dusk = Gradient::linear(180.0, [(0.0, Color::BLUE), (1.0, Color::RED)]);
/// let glow = Gradient::radial([0.5, 0.5], 0.5, [(0.0, Color::WHITE), (1.0, Color::TRANSPARENT)]);
/// ```
#[derive(Clone)]
pub struct Gradient {
    form: Form,
    ramp: Arc<Ramp>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Linear { degrees: f32 },
    Radial { center: Vec2, radius: f32 },
}

struct Ramp {
    stops: Vec<(f32, Color)>,
    pixels: [Pixel; STEPS],
    opaque: bool,
}

impl Gradient {
    /// Runs towards `degrees` clockwise from up: 90 is rightwards and 180 downwards. It starts and
    /// ends at corners of the node.
    pub fn linear(degrees: f32, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let degrees = super::angle(degrees);
        Self::new(Form::Linear { degrees }, stops)
    }

    /// Runs from `center` out to `radius`. Both are fractions of the node's width and height, so
    /// `[0.5, 0.5]` and `0.5` give the ellipse that fits it.
    pub fn radial(
        center: impl Pair,
        radius: f32,
        stops: impl IntoIterator<Item = (f32, Color)>,
    ) -> Self {
        let (center, radius) = (tame_point(center), super::length(radius).max(1e-6));
        Self::new(Form::Radial { center, radius }, stops)
    }

    fn new(form: Form, stops: impl IntoIterator<Item = (f32, Color)>) -> Self {
        let mut reached = 0.0;
        let in_order = |(place, color)| {
            reached = tame(place, 1.0).max(reached);
            (reached, color)
        };
        let stops: Vec<_> = stops.into_iter().map(in_order).collect();
        let pixels = std::array::from_fn(|step| blend(&stops, step as f32 / (STEPS - 1) as f32));
        let opaque = pixels.iter().all(|pixel| pixel >> 24 == 255);
        let ramp = Arc::new(Ramp {
            stops,
            pixels,
            opaque,
        });
        Self { form, ramp }
    }

    /// Laid over a node of `size`.
    pub(super) fn over(&self, size: DVec2) -> Shader<'_> {
        let size = size.max(DVec2::ONE);
        let (origin, scale, radial) = match self.form {
            Form::Linear { degrees } => {
                let direction = super::direction(degrees.into());
                let along = direction / direction.abs().dot(size);
                let corner = DVec2::select(direction.cmplt(DVec2::ZERO), size, DVec2::ZERO);
                (corner, along, false)
            }
            Form::Radial { center, radius } => {
                let scale = (size * f64::from(radius)).recip();
                (center.as_dvec2() * size, scale, true)
            }
        };
        Shader {
            pixels: &self.ramp.pixels,
            origin,
            scale: scale * (STEPS - 1) as f64,
            radial,
        }
    }
}

/// The colour at `place`. Blending premultiplied keeps a fade to clear from going grey.
fn blend(stops: &[(f32, Color)], place: f32) -> Pixel {
    let Some(last) = stops.last() else { return 0 };
    let next = stops.partition_point(|stop| stop.0 <= place);
    let (from, to) = (
        &stops[next.saturating_sub(1)],
        stops.get(next).unwrap_or(last),
    );
    if from.0 == to.0 {
        return from.1.to_pixel();
    }
    let share = (place - from.0) / (to.0 - from.0);
    let [from, to] = [from, to].map(|stop| stop.1.to_pixel().to_le_bytes().map(f32::from));
    let mixed: [u8; 4] =
        std::array::from_fn(|at| (from[at] * (1.0 - share) + to[at] * share + 0.5) as u8);
    u32::from_le_bytes(mixed)
}

impl PartialEq for Gradient {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form && self.ramp.stops == other.ramp.stops
    }
}

impl fmt::Debug for Gradient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Gradient({:?}, {:?})", self.form, self.ramp.stops)
    }
}

/// A gradient's colour at each point of one node.
#[derive(Clone, Copy)]
pub(super) struct Shader<'a> {
    pixels: &'a [Pixel; STEPS],
    origin: DVec2,
    scale: DVec2,
    radial: bool,
}

impl Shader<'_> {
    #[inline(always)]
    pub fn at(&self, point: DVec2) -> Pixel {
        let away = (point - self.origin) * self.scale;
        let step = if self.radial {
            norm(away)
        } else {
            away.x + away.y
        };
        self.pixels[((step + 0.5) as i32).clamp(0, STEPS as i32 - 1) as usize]
    }

    /// Whether moving by `step` never changes a bit of the colour.
    pub fn is_constant_along(&self, step: DVec2) -> bool {
        step * self.scale == DVec2::ZERO
    }
}
