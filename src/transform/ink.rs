//! The palettes of colour e-paper.

use crate::color::{Color, Palette, PaletteError, StandIn};

/// One colour of an e-paper panel.
///
/// The presets' codes are the panels' own. Their looks are approximate, and relative to the panel's
/// black and white; for the best photographs, measure your panel and list its inks yourself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ink {
    /// What a design calls it. This colour always gets this ink, undithered.
    pub pure: Color,
    /// How it appears. Dithering mixes by this, and a preview shows it.
    pub look: Color,
    /// What an indexed format stores for it.
    pub code: u8,
}

const BLACK: Ink = Ink::new(Color::BLACK, Color::BLACK, 0);
const WHITE: Ink = Ink::new(Color::WHITE, Color::WHITE, 1);
const RED_LOOK: Color = Color::hex(0xb01c1c);
const YELLOW_LOOK: Color = Color::hex(0xf0dc40);

impl Ink {
    /// Black, white and red, for [`Format::Tricolor`](crate::Format::Tricolor).
    pub const RED: &[Self] = &[BLACK, WHITE, Self::new(Color::RED, RED_LOOK, 2)];

    /// Black, white and yellow, for [`Format::Tricolor`](crate::Format::Tricolor).
    pub const YELLOW: &[Self] = &[BLACK, WHITE, Self::new(Color::YELLOW, YELLOW_LOOK, 2)];

    /// Black, white, yellow and red, as on Waveshare's (G) panels.
    pub const RED_YELLOW: &[Self] = &[
        BLACK,
        WHITE,
        Self::new(Color::YELLOW, YELLOW_LOOK, 2),
        Self::new(Color::RED, RED_LOOK, 3),
    ];

    /// The six of E Ink Spectra 6, as on Waveshare's (E) panels. No ink has the code 4.
    pub const SPECTRA6: &[Self] = &[
        BLACK,
        WHITE,
        Self::new(Color::YELLOW, YELLOW_LOOK, 2),
        Self::new(Color::RED, RED_LOOK, 3),
        Self::new(Color::BLUE, Color::hex(0x2050b8), 5),
        Self::new(Color::GREEN, Color::hex(0x207038), 6),
    ];

    /// The seven of E Ink ACeP, as on Waveshare's (F) panels.
    pub const ACEP7: &[Self] = &[
        BLACK,
        WHITE,
        Self::new(Color::GREEN, Color::hex(0x387048), 2),
        Self::new(Color::BLUE, Color::hex(0x383c88), 3),
        Self::new(Color::RED, Color::hex(0xa8383c), 4),
        Self::new(Color::YELLOW, Color::hex(0xe4d048), 5),
        Self::new(Color::hex(0xff8000), Color::hex(0xd07038), 6),
    ];

    /// An ink from its three parts.
    pub const fn new(pure: Color, look: Color, code: u8) -> Self {
        Self { pure, look, code }
    }
}

impl Palette {
    /// The palette of an e-paper panel: its colours are the inks' looks, and its codes theirs.
    ///
    /// An ink's pure colour is matched as well as its look. Greys go to black and white alone, or
    /// the soft edges of text would take whichever dull ink is nearest.
    ///
    /// ```
    /// use repaint::transform::Ink;
    /// use repaint::{Color, Palette};
    ///
    /// let palette = Palette::from_inks(Ink::SPECTRA6)?;
    /// assert_eq!(palette.codes()[usize::from(palette.nearest(Color::BLUE))], 5);
    /// # Ok::<(), repaint::PaletteError>(())
    /// ```
    ///
    /// # Errors
    /// If there is no ink, or there are more than 120.
    pub fn from_inks(inks: &[Ink]) -> Result<Self, PaletteError> {
        let codes: Vec<u8> = inks.iter().map(|ink| ink.code).collect();
        let palette = Self::new(inks.iter().map(|ink| ink.look))?.with_codes(&codes)?;
        let pure = inks.iter().zip(0..=255).map(|(ink, index)| StandIn {
            color: ink.pure.with_alpha(255),
            index,
            exact: true,
        });
        let grays = (0..16).map(|step| step * 17);
        let neutral = grays.filter_map(|gray| {
            let color = Color::rgb(gray, gray, gray);
            let is_gray = |ink: &&Ink| ink.pure.r == ink.pure.g && ink.pure.g == ink.pure.b;
            let candidates = inks.iter().zip(0..=255).filter(|(ink, _)| is_gray(ink));
            let (_, index) = candidates.min_by_key(|(ink, _)| ink.pure.r.abs_diff(gray))?;
            Some(StandIn {
                color,
                index,
                exact: false,
            })
        });
        palette.with_stand_ins(&pure.chain(neutral).collect::<Vec<_>>())
    }
}
