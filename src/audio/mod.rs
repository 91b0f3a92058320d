//! Sounds, and a mixer for them.
