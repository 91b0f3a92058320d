//! Maps made with Tiled.
