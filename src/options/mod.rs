//! Command-line options for rendering.
