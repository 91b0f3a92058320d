//! The transformers, and the components that go with them.

use fastrand::Rng;
use repaint::prelude::*;
use repaint::transform::Chain;

use super::Kind;

struct Stripes;

impl Transformer for Stripes {
    fn transform(&self, row: &mut [u32], x: i32, y: i32) {
        for (pixel, x) in row.iter_mut().zip(x..) {
            *pixel &= if (x + y) % 3 == 0 { 0xff00_ff00 } else { !0 };
        }
    }
}

/// The same seed gives the same transformer, with cold caches.
pub fn random_transformer(rng: &mut Rng) -> Chain {
    let swap = |color: Color| Color::rgba(color.g, color.b, !color.r, color.a);
    match rng.u32(..4) {
        0 => Chain::new().with(Palette::minecraft()),
        1 => Chain::new().with(swap),
        2 => Chain::new().with(Stripes),
        _ => swap.then(Palette::minecraft()),
    }
}

pub fn kinds() -> Vec<Kind> {
    Vec::new()
}
