//! Pieces for platform games.
