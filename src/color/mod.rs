//! Colours as people write them, and pixels as they are blended.

mod nearest;
mod palette;

use std::fmt;
use std::str::FromStr;

pub(crate) use self::palette::StandIn;
pub use self::palette::{Distance, Palette, PaletteError};

/// A premultiplied `0xAARRGGBB` value: what pictures hold and what kernels blend.
pub type Pixel = u32;

/// An sRGB colour with straight alpha. It is also the component that fills its node.
///
/// ```
/// use repaint::Color;
///
/// assert_eq!("Gold".parse(), Ok(Color::rgb(255, 215, 0)));
/// assert_eq!("#ff000080".parse(), Ok(Color::RED.with_alpha(128)));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is clear, 255 is opaque.
    pub a: u8,
}

impl Color {
    /// `#00000000`
    pub const TRANSPARENT: Self = Self::rgba(0, 0, 0, 0);
    /// `#000000`
    pub const BLACK: Self = Self::hex(0x000000);
    /// `#ffffff`
    pub const WHITE: Self = Self::hex(0xffffff);
    /// `#ff0000`
    pub const RED: Self = Self::hex(0xff0000);
    /// `#00ff00`, which CSS calls `lime`.
    pub const GREEN: Self = Self::hex(0x00ff00);
    /// `#0000ff`
    pub const BLUE: Self = Self::hex(0x0000ff);
    /// `#ffff00`
    pub const YELLOW: Self = Self::hex(0xffff00);

    /// An opaque colour.
    #[inline]
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self::rgba(r, g, b, 255)
    }

    /// A colour with straight alpha.
    #[inline]
    pub const fn rgba(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// An opaque colour from `0xRRGGBB`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The same colour with another alpha.
    #[inline]
    #[must_use]
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Premultiplies.
    #[inline]
    pub const fn to_pixel(self) -> Pixel {
        scale(u32::from_be_bytes([255, self.r, self.g, self.b]), self.a)
    }

    /// Undoes the premultiplication, as nearly as 8 bits allow.
    #[inline]
    pub fn from_pixel(pixel: Pixel) -> Self {
        let [a, r, g, b] = pixel.to_be_bytes();
        if a == 255 {
            return Self::rgb(r, g, b);
        }
        let straight = |value: u8| {
            let scaled = u32::from(value) * 255 + u32::from(a) / 2;
            scaled.checked_div(a.into()).unwrap_or(0).min(255) as u8
        };
        Self::rgba(straight(r), straight(g), straight(b), a)
    }

    /// With its alpha multiplied by `alpha / 255`.
    #[inline]
    pub(crate) const fn faded(self, alpha: u8) -> Self {
        if alpha == 255 {
            self
        } else {
            self.with_alpha(scale(self.a as u32, alpha) as u8)
        }
    }
}

/// Multiplies every channel by `factor / 255`, correctly rounded.
#[inline]
pub(crate) const fn scale(pixel: Pixel, factor: u8) -> Pixel {
    const EVEN: u64 = 0x00ff_00ff_00ff_00ff;
    let spread = (pixel as u64 | (pixel as u64) << 24) & EVEN;
    let product = spread * factor as u64 + 0x0080_0080_0080_0080;
    let quotient = (product + (product >> 8 & EVEN)) >> 8 & EVEN;
    (quotient | quotient >> 24) as u32
}

/// Rec. 709's shares of red, green and blue in grey, out of 256. They are applied to sRGB values,
/// as CSS's `grayscale()` does.
pub(crate) const LUMA_WEIGHTS: [u16; 3] = [54, 183, 19];

/// Text that names no colour.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: use #rgb, #rrggbb, #rrggbbaa or a CSS name")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        use ::palette::{Srgb, Srgba, named};
        let name = text.trim().to_ascii_lowercase();
        let color = match name.strip_prefix('#') {
            Some(digits) if !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) => None,
            Some(digits) if digits.len() % 4 == 0 => digits.parse::<Srgba<u8>>().ok(),
            Some(digits) => digits.parse::<Srgb<u8>>().ok().map(Srgba::from),
            None if name == "transparent" => return Ok(Self::TRANSPARENT),
            None => named::from_str(&name).map(Srgba::from),
        };
        let color = color.ok_or_else(|| ParseColorError(text.chars().take(40).collect()))?;
        Ok(Self::rgba(color.red, color.green, color.blue, color.alpha))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.r, self.g, self.b)?;
        if self.a < 255 {
            write!(f, "{:02x}", self.a)?;
        }
        Ok(())
    }
}

/// As text, in any form that [`FromStr`] takes.
#[cfg(feature = "game")]
impl<'de> serde::Deserialize<'de> for Color {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = smol_str::SmolStr::deserialize(deserializer)?;
        text.parse().map_err(serde::de::Error::custom)
    }
}

#[cfg(feature = "game")]
impl serde::Serialize for Color {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&smol_str::format_smolstr!("{self}"))
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scaling_is_correctly_rounded_in_every_channel() {
        for value in 0..=255u8 {
            for factor in 0..=255u8 {
                let channels = [value, !value, value / 2, value ^ 0x55];
                let exact =
                    channels.map(|c| (f64::from(c) * f64::from(factor) / 255.0).round() as u8);
                assert_eq!(
                    scale(u32::from_le_bytes(channels), factor).to_le_bytes(),
                    exact
                );
            }
        }
    }

    #[test]
    fn colours_parse_in_every_form_and_case() {
        assert_eq!("#F0a".parse(), Ok(Color::hex(0xff00aa)));
        assert_eq!(" NAVY ".parse(), Ok(Color::hex(0x000080)));
        assert_eq!("#f008".parse(), Ok(Color::RED.with_alpha(0x88)));
        for bad in ["", "#", "#12345", "ff0000", "#ééé", "#+1+1+1", "blurple"] {
            assert!(bad.parse::<Color>().is_err(), "{bad}");
        }
    }
}
