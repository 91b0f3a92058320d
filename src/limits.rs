//! The stated limits. Files that pass one are refused; `docs/limits.md` says what the Rust API
//! does at each.

/// The longest side of a scene, target or picture, in pixels.
pub const MAX_SIDE: u32 = 16_384;

/// The most pixels in a scene, target or picture.
pub const MAX_PIXELS: u64 = 1 << 27;

/// The largest position, size or scroll offset. Beyond it an `f32` no longer holds whole pixels.
pub const MAX_COORDINATE: i32 = 1 << 24;

/// The largest scale factor of one node.
pub const MAX_SCALE: f32 = 4096.0;

/// How many compounds may nest below the root.
pub const MAX_DEPTH: usize = 256;

/// The longest text of one node, in bytes.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// The largest font size, in pixels.
pub const MAX_FONT_SIZE: f32 = 2048.0;

/// The most objects in a game, and the most timelines.
pub const MAX_OBJECTS: usize = 1 << 20;

/// The most worlds in a game.
pub const MAX_WORLDS: usize = 1024;

/// The largest position or speed of a game's object. Beyond it an `f32` is too coarse to collide.
pub const MAX_WORLD_COORDINATE: f32 = (1 << 18) as f32;

/// The highest `z` of a game's object, and its negative the lowest.
pub const MAX_LAYER: i32 = 2047;

/// How deep a game's objects may nest, and its timelines be anchored.
pub const MAX_ANCESTORS: usize = 64;

/// The most ticks that a game runs in a second.
pub const MAX_TICK_RATE: u32 = 10_000;

/// The most particles that one emitter shows at a time. Beyond it, the oldest are left out.
pub const MAX_PARTICLES: usize = 2048;

/// The most lines that a game's debug view is given in one tick.
pub const MAX_DEBUG_LINES: usize = 4096;

/// The largest file that a game reads as an asset.
pub const MAX_ASSET_BYTES: u64 = 1 << 28;

/// About the most memory that a game's state may take, if it is read from a file or a network.
pub const MAX_STATE_MEMORY: usize = 1 << 29;

/// The most that a recording or a saved game may take, as a file and once it is unpacked.
pub const MAX_RECORDING_BYTES: usize = 1 << 28;

/// A width and height that no scene, target or picture can have.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error(
    "{}x{} is not a usable size: each side must be 1 to {MAX_SIDE} pixels, with at most {MAX_PIXELS} in all",
    .0[0], .0[1]
)]
pub struct SizeError(pub [u32; 2]);

/// Checks the size of a scene, target or picture.
pub(crate) fn check_size(size: [u32; 2]) -> Result<(), SizeError> {
    let sides_fit = size.iter().all(|side| (1..=MAX_SIDE).contains(side));
    if sides_fit && u64::from(size[0]) * u64::from(size[1]) <= MAX_PIXELS {
        Ok(())
    } else {
        Err(SizeError(size))
    }
}

/// The nearest size that passes [`check_size`].
pub(crate) fn clamp_size(size: [u32; 2]) -> [u32; 2] {
    let width = size[0].clamp(1, MAX_SIDE);
    let most_rows = (MAX_PIXELS / u64::from(width)).min(MAX_SIDE.into()) as u32;
    let clamped = [width, size[1].clamp(1, most_rows)];
    if clamped != size {
        log::warn!("{}", SizeError(size));
    }
    clamped
}
