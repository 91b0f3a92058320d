//! What a script may use. Passing one of these stops it. `docs/limits.md` lists them.

/// The bytes of one script.
pub const SOURCE_BYTES: usize = 1 << 20;

/// The scripts of one game.
pub const SCRIPTS: usize = 16;

/// The calls and branches of one script in one tick.
pub const STEPS: usize = 5_000_000;

/// Those of sealing its heap, which goes through all of its text and all that its top level made.
pub const SEAL_STEPS: usize = 20 * STEPS;

/// The milliseconds that it runs for in one tick.
pub const MILLIS: usize = 5000;

/// The calls into the game of one script in one tick, plus the weight of what they carry.
pub const WORK: usize = 2_000_000;

/// The bytes that one script holds at once.
pub const MEMORY: usize = 32 << 20;

/// The bytes that one script allocates in large blocks in one tick, even if it frees them again.
pub const TURNOVER: usize = 1 << 30;

/// The bytes of the thread's stack that a script uses.
pub const STACK: usize = 512 << 10;

/// The weight of a script's `state`, or of anything that it hands over. A value weighs 1, and
/// text 1 more for each 16 bytes.
pub const WEIGHT: usize = 65_536;

/// The weight of an object's `state` or of one of its fields, and of an event.
pub const SMALL_WEIGHT: usize = 256;

/// How deep those may nest.
pub const NESTING: usize = 24;

/// The objects, and the waiting events, beyond which a script may add none.
pub const POPULATION: usize = 1 << 17;

/// How many events in a row may cause one another. The simulation itself gives up at 1,024.
pub const CHAIN: usize = 256;

/// The lines that are kept of one tick's printing, and the bytes of each. The rest is dropped.
pub const LINES: usize = 1000;
pub const LINE_BYTES: usize = 4096;

/// The warnings that are given for one version of a script.
pub const WARNINGS: usize = 20;
