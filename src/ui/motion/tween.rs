//! The description of a change over time.

use std::num::NonZeroU32;
use std::time::Duration;

use super::{Easing, Number, Property, Value};
use crate::color::Color;
use crate::geometry::Pair;

/// A property on its way to a value. [`Ui::tween`](crate::ui::Ui::tween) starts one.
///
/// ```
/// use repaint::ui::{Easing, Tween};
///
/// let pulse = Tween::opacity(0.3).millis(600).back_and_forth().forever();
/// let slide = Tween::offset([0, 0]).from([200, 0]).easing(Easing::Back);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tween {
    /// What changes.
    pub property: Property,
    /// Where it starts. With `None`, from where it is.
    pub from: Option<Value>,
    /// Where it goes.
    pub to: Value,
    /// How long one way takes.
    pub duration: Duration,
    /// How long it waits before it first moves.
    pub delay: Duration,
    /// How its speed varies.
    pub easing: Easing,
    /// How many times it plays; `None` is for ever.
    pub plays: Option<NonZeroU32>,
    /// Whether each play goes there and back.
    pub back_and_forth: bool,
}

impl Tween {
    /// Takes `property` to a value once, in 300 ms, easing in and out.
    pub fn new(property: Property, to: impl Into<Value>) -> Self {
        Self {
            property,
            from: None,
            to: to.into(),
            duration: Duration::from_millis(300),
            delay: Duration::ZERO,
            easing: Easing::default(),
            plays: Some(NonZeroU32::MIN),
            back_and_forth: false,
        }
    }

    /// See [`Property::Position`].
    pub fn position(to: impl Pair) -> Self {
        Self::new(Property::Position, to.to_vec2())
    }

    /// See [`Property::Offset`].
    pub fn offset(to: impl Pair) -> Self {
        Self::new(Property::Offset, to.to_vec2())
    }

    /// See [`Property::Size`].
    pub fn size(to: impl Pair) -> Self {
        Self::new(Property::Size, to.to_vec2())
    }

    /// See [`Property::Color`].
    pub fn color(to: Color) -> Self {
        Self::new(Property::Color, to)
    }

    /// See [`Property::Opacity`].
    pub fn opacity(to: f32) -> Self {
        Self::new(Property::Opacity, to)
    }

    /// See [`Property::Rotation`].
    pub fn rotation(degrees: f32) -> Self {
        Self::new(Property::Rotation, degrees)
    }

    /// See [`Property::Scale`].
    pub fn scale(to: f32) -> Self {
        Self::new(Property::Scale, to)
    }

    /// See [`Property::Scroll`].
    pub fn scroll(to: impl Pair) -> Self {
        Self::new(Property::Scroll, to.to_vec2())
    }

    /// See [`Number`].
    pub fn number(number: Number, to: f32) -> Self {
        Self::new(Property::Number(number), to)
    }

    /// Starts from this value, which shows at once, even during a delay.
    #[must_use]
    pub fn from(self, from: impl Into<Value>) -> Self {
        Self {
            from: Some(from.into()),
            ..self
        }
    }

    /// Sets how long one way takes.
    #[must_use]
    pub fn duration(self, duration: Duration) -> Self {
        Self { duration, ..self }
    }

    /// Sets how long one way takes, in milliseconds.
    #[must_use]
    pub fn millis(self, millis: u64) -> Self {
        self.duration(Duration::from_millis(millis))
    }

    /// Sets how long it waits before it first moves.
    #[must_use]
    pub fn delay(self, delay: Duration) -> Self {
        Self { delay, ..self }
    }

    /// Sets how its speed varies.
    #[must_use]
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Plays it this many times in all, and at least once.
    #[must_use]
    pub fn repeat(self, plays: u32) -> Self {
        Self {
            plays: NonZeroU32::new(plays.max(1)),
            ..self
        }
    }

    /// Plays it until something takes over.
    #[must_use]
    pub fn forever(self) -> Self {
        Self {
            plays: None,
            ..self
        }
    }

    /// Has each play go there and back, so that it ends where it began.
    #[must_use]
    pub fn back_and_forth(self) -> Self {
        Self {
            back_and_forth: true,
            ..self
        }
    }

    /// How far along it is, `elapsed` after its delay, and how long that holds unless it is over.
    pub(super) fn progress(&self, elapsed: Duration) -> (f32, Option<Duration>) {
        let (elapsed, leg) = (elapsed.as_nanos(), self.duration.as_nanos());
        let legs = |plays: NonZeroU32| u128::from(plays.get()) << u8::from(self.back_and_forth);
        if leg == 0 || self.plays.is_some_and(|plays| elapsed / leg >= legs(plays)) {
            return (if self.back_and_forth { 0.0 } else { 1.0 }, None);
        }
        let (within, returning) = (elapsed % leg, self.back_and_forth && elapsed / leg % 2 == 1);
        if self.easing == Easing::Step {
            let late = within >= leg / 2;
            let holds = if late { leg } else { leg / 2 } - within;
            return (
                f32::from(u8::from(late != returning)),
                Some(Duration::from_nanos_u128(holds)),
            );
        }
        let time = (within as f64 / leg as f64) as f32;
        (
            self.easing.at(if returning { 1.0 - time } else { time }),
            Some(Duration::ZERO),
        )
    }
}
