//! Masks that the shapes painted by one thread share.

use std::sync::Arc;

use crate::image::Mask;
use crate::raster::Canvas;

/// About what a kept mask takes besides its values.
const ENTRY_BYTES: u64 = 128;

/// All that a mask's values depend on. Lengths are the bits of floats.
pub(super) enum MaskKey {
    Corners {
        size: [u32; 2],
        profile: u32,
        lengths: [u64; 2],
        antialias: bool,
    },
    Ring {
        size: [u32; 2],
        thickness: u32,
        round_caps: bool,
        antialias: bool,
    },
}

impl MaskKey {
    fn to_words(&self) -> [u32; 7] {
        match *self {
            Self::Corners {
                size,
                profile,
                lengths,
                antialias,
            } => {
                let [a, b, c, d] = bytemuck::cast(lengths);
                [
                    profile << 2 | u32::from(antialias),
                    size[0],
                    size[1],
                    a,
                    b,
                    c,
                    d,
                ]
            }
            Self::Ring {
                size,
                thickness,
                round_caps,
                antialias,
            } => [
                2 | u32::from(antialias),
                size[0],
                size[1],
                thickness,
                round_caps.into(),
                0,
                0,
            ],
        }
    }
}

/// The mask for `key`, from `make` unless it was used lately.
#[inline]
pub(super) fn shared_mask(
    canvas: &mut Canvas<'_>,
    key: MaskKey,
    make: impl FnOnce() -> Mask,
) -> Arc<Mask> {
    canvas.scratch.masks.get(key.to_words(), || {
        let mask = make();
        let bytes = mask.bounds().area() + ENTRY_BYTES;
        (Arc::new(mask), bytes)
    })
}
