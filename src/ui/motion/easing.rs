//! How a tween's speed varies.

/// How a tween's speed varies on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Easing {
    /// Not at all.
    Linear,
    /// It gathers speed.
    In,
    /// It slows to a stop.
    Out,
    /// It gathers speed, and then slows to a stop.
    #[default]
    InOut,
    /// It goes a little too far, and comes back.
    Back,
    /// It bounces off the end.
    Bounce,
    /// It swings about the end, like a spring.
    Elastic,
    /// It stays at the start for the first half, and at the end for the second: a blink.
    Step,
}

impl Easing {
    /// How far along it is after this part of its time. 0 gives exactly 0, and 1 exactly 1.
    pub fn at(self, time: f32) -> f32 {
        if time.is_nan() || time <= 0.0 {
            return 0.0;
        }
        if time >= 1.0 {
            return 1.0;
        }
        let (left, cube) = (1.0 - time, |value: f32| value * value * value);
        match self {
            Self::Linear => time,
            Self::In => cube(time),
            Self::Out => 1.0 - cube(left),
            Self::InOut if time < 0.5 => 4.0 * cube(time),
            Self::InOut => 1.0 - 4.0 * cube(left),
            Self::Back => 1.0 - left * left * (1.0 - 2.7 * time),
            Self::Bounce => 1.0 - ball_height(time),
            Self::Elastic => {
                1.0 - cube(left) * left * libm::cosf(6.5 * std::f32::consts::PI * time)
            }
            Self::Step => f32::from(u8::from(time >= 0.5)),
        }
    }
}

/// A ball is dropped from a height of 1, and keeps half its speed at each of three bounces.
fn ball_height(time: f32) -> f32 {
    // In units of its first fall, counted from a launch that would peak at the drop.
    let (mut since_launch, mut speed) = (1.0 + 2.75 * time, 1.0);
    while since_launch > 2.0 * speed && speed > 0.125 {
        since_launch -= 2.0 * speed;
        speed /= 2.0;
    }
    (since_launch * (2.0 * speed - since_launch)).max(0.0)
}
