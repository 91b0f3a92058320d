//! A small town that uses the whole game layer.
//!
//! ```sh
//! cargo run --release --example sandbox
//! cargo run --release --example sandbox -- --autoplay
//! ```
//!
//! `docs/sandbox.md` lists its controls, and says which file shows what.

mod art;
mod folk;
mod ground;
mod hero;
mod house;
mod hud;
mod props;
mod scout;
mod selection;
mod sounds;
mod tour;
mod town;

use repaint::game::prelude::*;

/// The size of the screen, and of the town: the camera starts at twice that scale.
const SIZE: [u32; 2] = [768, 480];

/// The rules of the sandbox.
pub fn game() -> Game {
    Game::new("sandbox", SIZE)
        .plugin(art::Art)
        .plugin(sounds::Sounds)
        .plugin(town::Town)
        .plugin(props::Props)
        .plugin(folk::Folk)
        .plugin(house::House)
        .plugin(hero::Heroes)
        .plugin(scout::Scout)
        .plugin(selection::Selection)
        .plugin(hud::Hud)
        .autoplay(tour::pilot())
}

fn main() -> std::process::ExitCode {
    repaint::runner::run(game())
}
