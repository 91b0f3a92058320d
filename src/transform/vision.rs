//! Simulating colour blindness.

use std::fmt;

use palette::{LinSrgb, Srgb};

use super::Transformer;
use super::adjust::{channels, map_straight, opaque};
use crate::color::Pixel;

/// Linear light has this many steps, which tells the darkest sRGB values apart.
const LIGHT_STEPS: usize = 1 << 13;
/// The extra bits that light has until the channels' shares are summed.
const FRACTION: u32 = 6;
/// Each channel's light takes this many bits of a sum, so that one addition serves all three.
const FIELD: u32 = 21;
/// Added to each field, so that it is never negative.
const BIAS: i64 = (LIGHT_STEPS as i64) << FRACTION;

/// Which kind of cone is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deficiency {
    /// The long-wave ones: red looks dark, and like green.
    Protanopia,
    /// The middle-wave ones: red and green look alike.
    Deuteranopia,
    /// The short-wave ones: blue looks like green, and yellow like pink.
    Tritanopia,
}

impl Deficiency {
    /// For linear sRGB, from Machado, Oliveira and Fernandes (2009), at full severity.
    fn matrix(self) -> [[f64; 3]; 3] {
        match self {
            Self::Protanopia => [
                [0.152286, 1.052583, -0.204868],
                [0.114503, 0.786281, 0.099216],
                [-0.003882, -0.048116, 1.051998],
            ],
            Self::Deuteranopia => [
                [0.367322, 0.860646, -0.227968],
                [0.280085, 0.672501, 0.047413],
                [-0.011820, 0.042940, 0.968881],
            ],
            Self::Tritanopia => [
                [1.255528, -0.076749, -0.178779],
                [-0.078411, 0.930809, 0.147602],
                [0.004733, 0.691367, 0.303900],
            ],
        }
    }
}

/// Shows colours as someone with a [`Deficiency`] sees them, to check a design. Greys and alpha
/// are kept.
#[derive(Clone)]
pub struct ColorBlindness {
    deficiency: Deficiency,
    /// What each value of each channel adds to the three fields.
    shares: Box<[[i64; 256]; 3]>,
    /// From linear light to sRGB.
    encoded: Box<[u8; LIGHT_STEPS]>,
}

impl ColorBlindness {
    /// Builds its tables, which take 14 KiB.
    pub fn new(deficiency: Deficiency) -> Self {
        let white = (LIGHT_STEPS - 1) as f64;
        let share = |channel: usize, value: u8| {
            let light = Srgb::new(value, 0, 0).into_linear::<f64>().red;
            let steps = light * white * f64::from(1 << FRACTION);
            let fields = deficiency.matrix().map(|row| row[channel] * steps);
            let pack = |sum: i64, field| (sum << FIELD) + libm::round(field) as i64;
            fields.into_iter().fold(0, pack)
        };
        let encode =
            |step: usize| Srgb::<u8>::from_linear(LinSrgb::new(step as f64 / white, 0.0, 0.0)).red;
        let shares = |channel| std::array::from_fn(|value| share(channel, value as u8));
        Self {
            deficiency,
            shares: Box::new([0, 1, 2].map(shares)),
            encoded: Box::new(std::array::from_fn(encode)),
        }
    }
}

impl Transformer for ColorBlindness {
    fn transform(&self, row: &mut [Pixel], _x: i32, _y: i32) {
        const START: i64 = (BIAS + (1 << FRACTION) / 2) * (1 | 1 << FIELD | 1 << (2 * FIELD));
        let [red, green, blue] = &*self.shares;
        map_straight(row, |pixel| {
            let [r, g, b] = channels(pixel);
            let sum = START + red[r as usize] + green[g as usize] + blue[b as usize];
            let encode = |field: u32| {
                let light = ((sum >> (field * FIELD) & ((1 << FIELD) - 1)) - BIAS) >> FRACTION;
                u32::from(self.encoded[light.clamp(0, LIGHT_STEPS as i64 - 1) as usize])
            };
            opaque([encode(2), encode(1), encode(0)])
        });
    }

    fn depends_on_position(&self) -> bool {
        false
    }
}

impl fmt::Debug for ColorBlindness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ColorBlindness({:?})", self.deficiency)
    }
}
