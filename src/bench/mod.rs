//! Scenes to time, shared by `repaint bench`, `cargo bench` and the comparison with peers.

pub mod workload;
