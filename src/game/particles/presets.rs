//! Ready-made showers.

use super::Particles;
use crate::color::Color;

/// These suit characters of about 16 pixels. See [`Self::scaled`] for others.
impl Particles {
    /// A burst of coloured paper, thrown upwards.
    pub fn confetti() -> Self {
        let colors = [0xff5a5f, 0xffd23f, 0x3bceac, 0x4d9de0, 0xe86af0].map(Color::hex);
        let thrown = Self::burst(60).aim(-90.0, 140.0).speed(60.0..200.0);
        thrown
            .colors(colors)
            .life(0.9..1.6)
            .gravity([0, 150])
            .drag(2.5)
            .size(3.0, 2.0)
    }

    /// A short, bright burst, as from a hit.
    pub fn sparks() -> Self {
        let bright = Self::burst(14).colors([0xffffff, 0xfff2a0].map(Color::hex));
        bright
            .turning(Color::hex(0xff7a1a))
            .speed(50.0..150.0)
            .life(0.15..0.4)
            .drag(4.0)
            .size(2.0, 1.0)
    }

    /// A short burst of drops.
    pub fn splash() -> Self {
        let drops = Self::burst(16).colors([0xffffff, 0xbfe6ff].map(Color::hex));
        drops
            .aim(-90.0, 100.0)
            .speed(40.0..85.0)
            .life(0.3..0.55)
            .gravity([0, 300])
    }

    /// A puff, as from a landing or a dash.
    pub fn dust() -> Self {
        let puffs = Self::burst(8).colors([Color::hex(0xe8dcc4)]).round();
        puffs
            .speed(10.0..40.0)
            .life(0.25..0.5)
            .drag(4.0)
            .size(3.0, 6.0)
    }

    /// A stream of grey puffs that rise and grow.
    pub fn smoke() -> Self {
        let greys = [0x8c9098, 0xb4b8c0].map(|grey| Color::hex(grey).with_alpha(150));
        let puffs = Self::stream(7.0).colors(greys).round().size(3.0, 11.0);
        puffs
            .aim(-90.0, 30.0)
            .speed(10.0..18.0)
            .life(1.6..2.6)
            .gravity([3, 0])
    }

    /// A stream of flames.
    pub fn fire() -> Self {
        let hot = Self::stream(45.0).colors([0xfff2a0, 0xffc83c].map(Color::hex));
        let flames = hot
            .turning(Color::hex(0xe0301a))
            .area([8, 3])
            .size(5.0, 1.0);
        flames
            .aim(-90.0, 30.0)
            .speed(10.0..26.0)
            .life(0.35..0.7)
            .gravity([0, -30])
    }
}
