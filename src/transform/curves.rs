//! Brightness, gamma and warmth: a table for each channel.

use std::fmt;

use palette::convert::FromColorUnclamped;
use palette::{LinSrgb, Srgb, Yxy};

use super::Transformer;
use super::adjust::{channels, map_straight, opaque};
use crate::color::Pixel;

/// The temperature that leaves colours as they are.
const DAYLIGHT: f32 = 6500.0;

/// Maps red, green and blue each through a table. Alpha is kept.
///
/// ```
/// use repaint::transform::Curves;
/// use repaint::{Renderer, Transformer};
///
/// Renderer::new().set_transformer(Curves::warmth(3400.0).then(Curves::brightness(0.6)));
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Curves([[u8; 256]; 3]);

impl Curves {
    /// Asks `curve` what each value of each channel (0 is red, 1 green, 2 blue) becomes.
    pub fn from_fn(mut curve: impl FnMut(usize, u8) -> u8) -> Self {
        Self([0, 1, 2].map(|channel| std::array::from_fn(|value| curve(channel, value as u8))))
    }

    /// Multiplies sRGB values by `factor`, as CSS's `brightness()` does. NaN counts as zero.
    pub fn brightness(factor: f32) -> Self {
        Self::from_fn(|_, value| libm::roundf(f32::from(value) * factor) as u8)
    }

    /// Raises sRGB values to the power of `1 / gamma`: above 1 lightens the middle tones, below 1
    /// darkens them. Black and white stay. It is kept between 0.01 and 100.
    pub fn gamma(gamma: f32) -> Self {
        let power = 1.0 / f64::from(within(gamma, 0.01, 100.0));
        Self::from_fn(|_, value| {
            libm::round(libm::pow(f64::from(value) / 255.0, power) * 255.0) as u8
        })
    }

    /// Tints white like a lamp of this temperature, for the night: 6500 changes nothing, 3400 is a
    /// halogen lamp and 1900 a candle. It is kept between 1000 and 15000.
    pub fn warmth(kelvin: f32) -> Self {
        let [lamp, day] = [within(kelvin, 1000.0, 15_000.0), DAYLIGHT].map(black_body);
        let gains = [0, 1, 2].map(|channel| lamp[channel] / day[channel]);
        let largest = gains.into_iter().fold(0.0, f64::max);
        Self::from_fn(|channel, value| {
            let light = Srgb::new(value, value, value).into_linear::<f64>();
            Srgb::<u8>::from_linear(light * (gains[channel].max(0.0) / largest)).red
        })
    }
}

/// Clamps, with NaN going to `least`.
fn within(value: f32, least: f32, most: f32) -> f32 {
    if value >= least {
        value.min(most)
    } else {
        least
    }
}

/// The chromaticity `x, y` of a black body, by Krystek's fit (1985).
fn planckian_locus(kelvin: f32) -> [f64; 2] {
    let t = f64::from(kelvin);
    let quadratic = |a: f64, b: f64, c: f64| a + (b + c * t) * t;
    let u = quadratic(0.860117757, 1.54118254e-4, 1.28641212e-7)
        / quadratic(1.0, 8.42420235e-4, 7.08145163e-7);
    let v = quadratic(0.317398726, 4.22806245e-5, 4.20481691e-8)
        / quadratic(1.0, -2.89741816e-5, 1.61456053e-7);
    [3.0 * u, 2.0 * v].map(|value| value / (2.0 * u - 8.0 * v + 4.0))
}

/// Its light in linear sRGB.
fn black_body(kelvin: f32) -> [f64; 3] {
    let [x, y] = planckian_locus(kelvin);
    LinSrgb::from_color_unclamped(Yxy::new(x, y, 1.0)).into()
}

impl Transformer for Curves {
    fn transform(&self, row: &mut [Pixel], _x: i32, _y: i32) {
        let [red, green, blue] = &self.0;
        map_straight(row, |pixel| {
            let [r, g, b] = channels(pixel);
            opaque([red[r as usize], green[g as usize], blue[b as usize]].map(u32::from))
        });
    }

    fn depends_on_position(&self) -> bool {
        false
    }

    fn is_identity(&self) -> bool {
        *self == Self::from_fn(|_, value| value)
    }
}

impl fmt::Debug for Curves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Curves").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_locus_passes_through_standard_illuminant_a() {
        let [x, y] = planckian_locus(2856.0);
        assert!((x - 0.44757).abs() < 5e-4 && (y - 0.40745).abs() < 5e-4);
    }
}
