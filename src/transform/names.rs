//! Transformers by name, for the command line and for C.

use std::ops::RangeInclusive;

use super::{Chain, ColorBlindness, Curves, Deficiency, Dither, Grayscale, Ink, Invert, Quantizer};
use crate::color::{Distance, Palette};

/// What [`from_names`] takes, each with a line about it. Capitals stand for an argument, and
/// brackets mark one that can be left out.
#[rustfmt::skip]
pub const NAMES: &[(&str, &str)] = &[
    ("identity", "change nothing"),
    ("grayscale", "256 greys"),
    ("invert", "the negative"),
    ("brightness:FACTOR", "multiply by 0 to 16"),
    ("gamma:VALUE", "0.1 to 10; above 1 lightens the middle tones"),
    ("night[:KELVIN]", "tint like a lamp of 1000 to 15000 K (default 3400)"),
    ("protanopia", "as seen without red cones"),
    ("deuteranopia", "as seen without green cones"),
    ("tritanopia", "as seen without blue cones"),
    ("mono", "black and white"),
    ("gray2", "the 4 greys of 2 bits; dithered by default"),
    ("gray4", "the 16 greys of 4 bits; dithered by default"),
    ("rgb565", "the colours of 16 bits; dithered by default"),
    ("minecraft[:VERSION]", "Minecraft's map colours, such as minecraft:1.12 (default: the newest)"),
    ("minecraft-oklab[:VERSION]", "the same, matched in Oklab"),
    #[cfg(feature = "image-files")]
    ("palette:FILE", "the colours of a .gpl file, a .hex file or a picture"),
    #[cfg(feature = "image-files")]
    ("palette-oklab:FILE", "the same, matched in Oklab"),
    ("epaper-red", "e-paper with black, white and red"),
    ("epaper-yellow", "e-paper with black, white and yellow"),
    ("epaper-red-yellow", "e-paper with black, white, yellow and red"),
    ("epaper-spectra6", "Spectra 6 e-paper"),
    ("epaper-acep7", "seven-colour ACeP e-paper"),
];

/// Names that make no chain.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NameError {
    /// No transformer has this name.
    #[error(
        "{0:?} is not a transformer; the transformers are {names}",
        names = NAMES.iter().map(|entry| entry.0).collect::<Vec<_>>().join(", ")
    )]
    Unknown(String),
    /// What follows the colon is missing, wrong or needless.
    #[error("{name:?} is not a transformer: {needs}")]
    Argument {
        /// The name as it was given.
        name: String,
        /// What it takes.
        needs: String,
    },
    /// A dither was asked for, but no transformer reduces colours.
    #[error("there is nothing to dither to: add a transformer such as mono, rgb565 or a palette")]
    NothingToDither,
    /// The name is right, but its file is not.
    #[cfg(feature = "image-files")]
    #[error(transparent)]
    File(#[from] super::PaletteFileError),
}

impl NameError {
    /// Whether the names themselves are wrong, and not a file that one of them names.
    pub fn is_usage(&self) -> bool {
        matches!(
            self,
            Self::Unknown(_) | Self::Argument { .. } | Self::NothingToDither
        )
    }
}

/// Chains the transformers with these [`NAMES`], in any letter case.
///
/// `dither` applies to each one that reduces colours. Without it `gray2`, `gray4` and `rgb565` get
/// [`Dither::Ordered`]; `mono` and palettes get none, which keeps the edges of text clean.
///
/// ```
/// use repaint::transform::{Dither, from_names};
///
/// let chain = from_names(&["gamma:1.2", "epaper-spectra6"], Some(Dither::BlueNoise))?;
/// repaint::Renderer::new().set_transformer(chain);
/// # Ok::<(), repaint::transform::NameError>(())
/// ```
///
/// # Errors
/// At the first bad name or palette file, which [`NameError::is_usage`] tells apart.
pub fn from_names(names: &[impl AsRef<str>], dither: Option<Dither>) -> Result<Chain, NameError> {
    let mut chain = Chain::new();
    let mut dither_unused = dither.is_some_and(|dither| dither != Dither::None);
    for name in names.iter().map(|name| Name::new(name.as_ref())) {
        chain = match name.quantizer()? {
            Some((quantizer, usual)) => {
                dither_unused = false;
                chain.with(quantizer.dither(dither.unwrap_or(usual)))
            }
            None => name.adjust(chain)?,
        };
    }
    if dither_unused {
        return Err(NameError::NothingToDither);
    }
    Ok(chain)
}

struct Name<'a> {
    whole: &'a str,
    /// What precedes the colon, in its usual spelling.
    kind: String,
    argument: Option<&'a str>,
}

impl<'a> Name<'a> {
    fn new(whole: &'a str) -> Self {
        let parts = whole.split_once(':');
        let kind = parts.map_or(whole, |parts| parts.0);
        Self {
            whole,
            kind: kind.trim().to_ascii_lowercase().replace("grey", "gray"),
            argument: parts.map(|parts| parts.1),
        }
    }

    /// The quantizer that it names, if any, with its usual dither.
    fn quantizer(&self) -> Result<Option<(Quantizer, Dither)>, NameError> {
        let levels = |quantizer| self.bare(Some((quantizer, Dither::Ordered)));
        let inks = |inks| self.bare(Palette::from_inks(inks).expect("presets are valid"));
        let palette = match self.kind.as_str() {
            "mono" => return self.bare(Some((Quantizer::mono(), Dither::None))),
            "gray2" => return levels(Quantizer::gray2()),
            "gray4" => return levels(Quantizer::gray4()),
            "rgb565" => return levels(Quantizer::rgb565()),
            "minecraft" => self.minecraft()?,
            "minecraft-oklab" => self.minecraft()?.with_distance(Distance::Oklab),
            #[cfg(feature = "image-files")]
            "palette" => self.file()?,
            #[cfg(feature = "image-files")]
            "palette-oklab" => self.file()?.with_distance(Distance::Oklab),
            "epaper-red" => inks(Ink::RED)?,
            "epaper-yellow" => inks(Ink::YELLOW)?,
            "epaper-red-yellow" => inks(Ink::RED_YELLOW)?,
            "epaper-spectra6" => inks(Ink::SPECTRA6)?,
            "epaper-acep7" => inks(Ink::ACEP7)?,
            _ => return Ok(None),
        };
        Ok(Some((palette.into(), Dither::None)))
    }

    /// Adds the adjustment that it names.
    fn adjust(&self, chain: Chain) -> Result<Chain, NameError> {
        let without = |cones| self.bare(ColorBlindness::new(cones));
        Ok(match self.kind.as_str() {
            "identity" | "none" => self.bare(chain)?,
            "grayscale" => chain.with(self.bare(Grayscale)?),
            "invert" => chain.with(self.bare(Invert)?),
            "brightness" => chain.with(Curves::brightness(self.number(0.0..=16.0)?)),
            "gamma" => chain.with(Curves::gamma(self.number(0.1..=10.0)?)),
            "night" if self.argument.is_none() => chain.with(Curves::warmth(3400.0)),
            "night" => chain.with(Curves::warmth(self.number(1000.0..=15_000.0)?)),
            "protanopia" => chain.with(without(Deficiency::Protanopia)?),
            "deuteranopia" => chain.with(without(Deficiency::Deuteranopia)?),
            "tritanopia" => chain.with(without(Deficiency::Tritanopia)?),
            _ => return Err(NameError::Unknown(self.whole.into())),
        })
    }

    fn needs(&self, what: &str) -> NameError {
        NameError::Argument {
            name: self.whole.into(),
            needs: format!("{} takes {what} after a colon", self.kind),
        }
    }

    /// `value`, if there is no argument.
    fn bare<T>(&self, value: T) -> Result<T, NameError> {
        match self.argument {
            None => Ok(value),
            Some(_) => Err(self.needs("nothing")),
        }
    }

    fn number(&self, range: RangeInclusive<f32>) -> Result<f32, NameError> {
        let number = self.argument.and_then(|text| text.trim().parse().ok());
        (number.filter(|number| range.contains(number))).ok_or_else(|| {
            self.needs(&format!(
                "a number from {} to {}",
                range.start(),
                range.end()
            ))
        })
    }

    fn minecraft(&self) -> Result<Palette, NameError> {
        let Some(version) = self.argument else {
            return Ok(Palette::minecraft());
        };
        let numbers: Result<Vec<usize>, _> = version.trim().split('.').map(str::parse).collect();
        let bases = match numbers.unwrap_or_default()[..] {
            [bases] => bases,
            [1, 8..=11, ..] => 36,
            [1, 12..=15, ..] => 52,
            [1, 16, ..] => 59,
            [1, 17..=21, ..] => 62,
            _ => 0,
        };
        Palette::minecraft_with_bases(bases).map_err(|_| {
            self.needs("a version from 1.8 to 1.21, or 36, 52, 59 or 62 for its base colours,")
        })
    }

    #[cfg(feature = "image-files")]
    fn file(&self) -> Result<Palette, NameError> {
        let path = self.argument.filter(|path| !path.is_empty());
        Ok(Palette::load(path.ok_or_else(|| self.needs("a file"))?)?)
    }
}
