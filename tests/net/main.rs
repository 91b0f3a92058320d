//! Multiplayer, on loopback only.
#![cfg(all(feature = "net", feature = "runner", feature = "platformer"))]

#[expect(dead_code, reason = "its `main`")]
#[path = "../../examples/duel.rs"]
mod duel;
#[path = "../../examples/platformer/game/mod.rs"]
mod platformer;

mod relay;
mod table;
mod yard;

mod fuzz;
mod guards;
mod keys;
mod peers;
mod players;
mod processes;
mod replication;
