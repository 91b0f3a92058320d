//! Colour transformers: the last step before pixels are packed into a target.
//!
//! A transformer sees each painted pixel once, and only within the sections being updated.
//!
//! - To adjust colours: [`Grayscale`], [`Invert`], [`Curves`], [`ColorBlindness`] or a closure.
//! - To reduce them to what a panel has: a [`Palette`] (see [`Ink`] for e-paper), or a
//!   [`Quantizer`], which can also [`Dither`]. [`Diffused`] dithers a single image.
//! - To combine them: [`Transformer::then`], or [`from_names`] as the command does.

mod adjust;
mod chain;
mod curves;
mod diffused;
mod diffusion;
mod dither;
mod ink;
mod levels;
mod mixer;
mod names;
#[cfg(feature = "image-files")]
mod palette_file;
mod quantizer;
mod vision;

pub use self::adjust::{Grayscale, Invert};
pub use self::chain::Chain;
pub use self::curves::Curves;
pub use self::diffused::Diffused;
pub use self::dither::{Dither, ParseDitherError};
pub use self::ink::Ink;
pub use self::names::{NAMES, NameError, from_names};
#[cfg(feature = "image-files")]
pub use self::palette_file::{PaletteFileError, PaletteTextError};
pub use self::quantizer::Quantizer;
pub use self::vision::{ColorBlindness, Deficiency};
use crate::color::{Color, Palette, Pixel};

/// Maps each painted pixel to the one that is shown.
///
/// The result may depend on the pixel and on its position, and on nothing else: not on its
/// neighbours, nor on earlier calls. That is what keeps partial updates exact.
///
/// A closure from [`Color`] to [`Color`] is a transformer, and so is a [`Palette`].
///
/// ```
/// use repaint::{Pixel, Transformer};
///
/// struct Scanlines;
///
/// impl Transformer for Scanlines {
///     fn transform(&self, row: &mut [Pixel], _x: i32, y: i32) {
///         if y % 2 == 1 {
///             row.fill(0xff00_0000);
///         }
///     }
/// }
/// ```
pub trait Transformer: Send + Sync + 'static {
    /// Transforms part of a row in place. Its first pixel is at `x, y` of the scene.
    fn transform(&self, row: &mut [Pixel], x: i32, y: i32);

    /// Whether the result depends on the position. If not, scrolling can reuse pixels.
    fn depends_on_position(&self) -> bool {
        true
    }

    /// The palette that every result belongs to, if there is one. Indexed formats need it.
    fn palette(&self) -> Option<&Palette> {
        None
    }

    /// Whether it changes nothing, so that it need not be called.
    fn is_identity(&self) -> bool {
        false
    }

    /// This, followed by `next`.
    fn then(self, next: impl Transformer) -> Chain
    where
        Self: Sized,
    {
        Chain::new().with(self).with(next)
    }
}

/// Leaves every pixel as it is. This is the default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Identity;

impl Transformer for Identity {
    fn transform(&self, _row: &mut [Pixel], _x: i32, _y: i32) {}

    fn depends_on_position(&self) -> bool {
        false
    }

    fn is_identity(&self) -> bool {
        true
    }
}

impl Transformer for Palette {
    fn transform(&self, row: &mut [Pixel], _x: i32, _y: i32) {
        self.snap_row(row);
    }

    fn depends_on_position(&self) -> bool {
        false
    }

    fn palette(&self) -> Option<&Palette> {
        Some(self)
    }
}

impl<F: Fn(Color) -> Color + Send + Sync + 'static> Transformer for F {
    fn transform(&self, row: &mut [Pixel], _x: i32, _y: i32) {
        for run in row.chunk_by_mut(|a, b| a == b) {
            run.fill(self(Color::from_pixel(run[0])).to_pixel());
        }
    }

    fn depends_on_position(&self) -> bool {
        false
    }
}
