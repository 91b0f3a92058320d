//! JavaScript in games.
