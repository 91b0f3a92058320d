//! Correcting where a touch screen says that it was touched.

use std::fmt;
use std::str::FromStr;

use glam::{DMat3, DVec3, Vec2};

/// Turns a touch device's positions into the screen's, both from 0 to 1 on each axis.
///
/// The six numbers `a b c d e f` give `x' = a x + b y + c` and `y' = d x + e y + f`. They are the
/// ones of libinput's calibration matrix, so a matrix found with its tools works here.
///
/// ```
/// use repaint::{Vec2, display::Calibration};
///
/// let swapped: Calibration = "0 1 0  1 0 0".parse()?;
/// assert_eq!(swapped.apply(Vec2::new(0.25, 1.0)), Vec2::new(1.0, 0.25));
/// # Ok::<(), repaint::display::ParseCalibrationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration(pub [f32; 6]);

impl Default for Calibration {
    /// Changes nothing.
    fn default() -> Self {
        Self([1.0, 0.0, 0.0, 0.0, 1.0, 0.0])
    }
}

impl Calibration {
    /// The best fit to pairs of where an uncalibrated touch was reported and where it was aimed,
    /// in pixels of a screen of `size`. `None` unless there are three that are not in a line.
    pub fn fit(size: [u32; 2], samples: &[(Vec2, Vec2)]) -> Option<Self> {
        let size = glam::UVec2::from(size).as_dvec2();
        let (mut squares, mut sums) = (DMat3::ZERO, [DVec3::ZERO; 2]);
        for (reported, aimed) in samples {
            let from = (reported.as_dvec2() / size).extend(1.0);
            let to = aimed.as_dvec2() / size;
            squares += DMat3::from_cols(from * from.x, from * from.y, from);
            sums = [sums[0] + from * to.x, sums[1] + from * to.y];
        }
        if squares.determinant().abs() < 1e-9 {
            return None;
        }
        let [x, y] = sums.map(|sum| (squares.inverse() * sum).as_vec3());
        Some(Self([x.x, x.y, x.z, y.x, y.y, y.z])).filter(|fitted| fitted.is_usable())
    }

    /// Where on the screen a position of the device is.
    pub fn apply(self, Vec2 { x, y }: Vec2) -> Vec2 {
        let [a, b, c, d, e, f] = self.0;
        Vec2::new(a * x + b * y + c, d * x + e * y + f)
    }

    fn is_usable(self) -> bool {
        let [a, b, _, d, e, _] = self.0;
        self.0.iter().all(|number| number.is_finite()) && a * e != b * d
    }
}

/// The six numbers, as [`FromStr`] takes them.
impl fmt::Display for Calibration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.map(|number| number.to_string()).join(" "))
    }
}

/// Text that is no calibration.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a calibration: it takes six numbers that do not flatten the screen to a line, \
     such as \"1 0 0 0 1 0\""
)]
pub struct ParseCalibrationError(String);

/// Takes six numbers between spaces or commas, or X11's nine, which end in `0 0 1`.
impl FromStr for Calibration {
    type Err = ParseCalibrationError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let words = text.split(',').flat_map(str::split_whitespace);
        let numbers: Result<Vec<f32>, _> = words.map(str::parse).collect();
        match numbers.unwrap_or_default().split_first_chunk() {
            Some((&six, [] | [0.0, 0.0, 1.0])) if Self(six).is_usable() => Ok(Self(six)),
            _ => Err(ParseCalibrationError(text.into())),
        }
    }
}
