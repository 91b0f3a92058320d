//! What one map may hold, with all the files that it names. A map past a limit is refused.

/// The most bytes in its TMX, TSX and template files together. A template counts once for each
/// object that uses it. Each of its picture files may have as many again.
pub const MAX_TEXT_BYTES: u64 = 1 << 27;

/// The most cells in its tile layers together. A layer of an infinite map counts as the rectangle
/// around its chunks.
pub const MAX_CELLS: u64 = 1 << 25;

/// The most different tiles that it may use.
pub const MAX_TILES: usize = 1 << 18;

/// The most pixels in its pictures together.
pub const MAX_PICTURE_PIXELS: u64 = 1 << 28;

/// How many cells a large or offset tile may reach beyond its own.
pub const MAX_OVERHANG: i32 = 256;

/// How deeply XML elements, and so groups and class properties, may nest.
pub const MAX_NESTING: usize = 48;

/// The longest name or class, in bytes.
pub const MAX_NAME_BYTES: usize = 1024;
