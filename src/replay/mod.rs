//! Recordings and saved games.
