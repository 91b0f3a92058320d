//! The pixel kernels, and the inputs that every library gets for them.

use crate::picture::{Picture, opaque, premultiplied};
use crate::workload::{Random, Rgb, SCREEN};

/// The colour of [`Kernel::Fill`], [`Kernel::TranslucentFill`] and [`Kernel::GlyphMask`].
pub const COLOR: Rgb = [200, 120, 40];

/// The alpha of [`Kernel::TranslucentFill`].
pub const ALPHA: u8 = 128;

/// What the destination holds before the first run.
pub const PAPER: Rgb = [30, 60, 90];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernel {
    /// Fills with [`COLOR`].
    Fill,
    /// Copies an opaque source.
    Copy,
    /// Converts an opaque source to RGB565.
    To565,
    /// Blends a source with random alpha.
    ImageOver,
    /// Blends [`COLOR`] at [`ALPHA`].
    TranslucentFill,
    /// Blends [`COLOR`] through a mask, which is the source's alpha channel.
    GlyphMask,
    /// Blends a source with random alpha, turned 30° clockwise about the centre.
    BilinearRotated,
    /// Blends a source with random alpha, enlarged 1.5 times about the centre.
    BilinearScaled,
    /// Finds the nearest palette colour for each pixel of the dashboard, with warm caches.
    PaletteInterface,
    /// The same for a photograph.
    PalettePhoto,
    /// Sets up from nothing, and does the same for 320x240 pixels of the photograph.
    PaletteCold,
}

impl Kernel {
    pub const ALL: [Self; 11] = [
        Self::Fill,
        Self::Copy,
        Self::To565,
        Self::ImageOver,
        Self::TranslucentFill,
        Self::GlyphMask,
        Self::BilinearRotated,
        Self::BilinearScaled,
        Self::PaletteInterface,
        Self::PalettePhoto,
        Self::PaletteCold,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Fill => "fill",
            Self::Copy => "copy",
            Self::To565 => "to-565",
            Self::ImageOver => "image-over",
            Self::TranslucentFill => "translucent-fill",
            Self::GlyphMask => "glyph-mask",
            Self::BilinearRotated => "bilinear-rotated",
            Self::BilinearScaled => "bilinear-scaled",
            Self::PaletteInterface => "palette-interface",
            Self::PalettePhoto => "palette-photo",
            Self::PaletteCold => "palette-cold",
        }
    }

    pub fn needs_palette(self) -> bool {
        matches!(
            self,
            Self::PaletteInterface | Self::PalettePhoto | Self::PaletteCold
        )
    }

    /// The clockwise angle in radians and the scale of a bilinear kernel.
    pub fn angle_and_scale(self) -> Option<(f64, f64)> {
        match self {
            Self::BilinearRotated => Some((30_f64.to_radians(), 1.0)),
            Self::BilinearScaled => Some((0.0, 1.5)),
            _ => None,
        }
    }
}

pub struct KernelInput {
    pub kernel: Kernel,
    /// The destination has the same size.
    pub source: Picture,
    /// Empty unless the kernel needs one.
    pub palette: Vec<Rgb>,
}

impl KernelInput {
    /// Seeded noise, for a kernel that needs no palette.
    pub fn noise(kernel: Kernel) -> Self {
        let mut random = Random::new(1);
        let source = Picture::from_fn(SCREEN, |_, _| match kernel {
            Kernel::Copy | Kernel::To565 => opaque(random.color()),
            _ => premultiplied(random.color(), random.below(256) as u8),
        });
        Self {
            kernel,
            source,
            palette: Vec::new(),
        }
    }
}
