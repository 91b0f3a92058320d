//! A deterministic 2D simulation.
