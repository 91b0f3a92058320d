//! Floyd-Steinberg error diffusion.

use glam::IVec4;

use super::adjust::{channels, opaque, straight};
use crate::color::Pixel;

/// Reduces rows of `width` pixels in place, to colours that are opaque or clear.
///
/// The closures take opaque pixels: `aim` gives the colour to come near, `exact` what a colour that
/// needs no dithering is shown as, and `nearest` the best that there is for any other.
pub(super) fn diffuse(
    pixels: &mut [Pixel],
    width: usize,
    aim: impl Fn(Pixel) -> Pixel,
    exact: impl Fn(Pixel) -> Option<Pixel>,
    nearest: impl Fn(Pixel) -> Pixel,
) {
    // Gives what is shown and the error that it leaves, in red, green, blue and alpha.
    let reduce = |pixel: Pixel, owed: IVec4| {
        let alpha = match (pixel >> 24) as i32 {
            alpha @ (0 | 255) => alpha,
            alpha => alpha + owed.w,
        };
        if alpha < 128 {
            return (0, IVec4::W * alpha);
        }
        let color = straight(pixel);
        if let Some(shown) = exact(color) {
            return (shown, IVec4::W * (alpha - 255));
        }
        let goal = vector(aim(color));
        // A grey takes only the grey of what is owed, or it would get specks of its neighbours' ink.
        let owed = match goal.x == goal.y && goal.y == goal.z {
            true => IVec4::splat(owed.truncate().element_sum() / 3),
            false => owed,
        };
        // Clamped, or what no mix can reach would pile up and smear over its neighbours.
        let wanted = (goal + owed).clamp(IVec4::splat(-OVERSHOOT), IVec4::splat(255 + OVERSHOOT));
        let possible = wanted.truncate().to_array();
        let shown = nearest(opaque(possible.map(|value| value.clamp(0, 255) as u32)));
        (shown, (wanted - vector(shown)).with_w(alpha - 255))
    };

    // In sixteenths, with a spare column on each side.
    let [mut here, mut below] = [(); 2].map(|()| vec![IVec4::ZERO; width + 2]);
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        for step in 0..width {
            // Every other row goes leftwards, which breaks up diagonal streaks.
            let (x, ahead, behind) = match y % 2 {
                0 => (step, step + 2, step),
                _ => (width - 1 - step, width - 1 - step, width + 1 - step),
            };
            let (shown, error) = reduce(row[x], (here[x + 1] + 8) >> 4);
            row[x] = shown;
            here[ahead] += error * 7;
            below[behind] += error * 3;
            below[x + 1] += error * 5;
            below[ahead] += error;
        }
        std::mem::swap(&mut here, &mut below);
        below.fill(IVec4::ZERO);
    }
}

/// How far beyond black and white an error may carry a channel. Half the range is what mixing two
/// colours needs to keep its mean.
const OVERSHOOT: i32 = 128;

fn vector(pixel: Pixel) -> IVec4 {
    glam::UVec3::from(channels(pixel)).as_ivec3().extend(0)
}
