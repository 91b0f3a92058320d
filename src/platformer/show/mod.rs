//! What is drawn afresh for each frame and each viewer. None of it is state.

mod hud;
mod world;

use super::Hero;
use super::kit::Kit;
use crate::game::{Game, Moment};

pub(super) fn declare(game: Game) -> Game {
    game.each_frame(|moment: &mut Moment<'_>| {
        let (sim, kit) = (moment.sim(), Kit::of(moment.sim()));
        let (view, hero) = (
            moment.lens().field_of_view(),
            Hero::of(sim, moment.viewer()),
        );
        let mut sketch = moment.on_world();
        world::flourishes(&mut sketch, sim, view);
        world::water(&mut sketch, sim, view);
        world::ropes(&mut sketch, sim, view);
        // A paused game has a title or a menu to show instead.
        if let Some((id, hero)) = hero.filter(|_| !sim.is_paused()) {
            let hud = hud::Hud {
                sim,
                kit: &kit,
                hero,
                position: sim[id].position,
            };
            hud.wheel(&mut sketch);
            hud.draw(&mut moment.on_screen());
        }
    })
}
