//! Looking around: while I, J, K or L is held, the camera leaves the hero and glides.

use repaint::game::prelude::*;

pub struct Scout;

impl Plugin for Scout {
    const NAME: &str = "scout";

    fn build(self, game: Game) -> Game {
        game.each_tick(|sim| {
            let input = sim.input();
            let way = Vec2::new(input.axis('j', 'l'), input.axis('i', 'k'));
            let hero = sim.named("hero").filter(|_| way == Vec2::ZERO);
            let camera = sim.camera_mut();
            (camera.target, camera.velocity) = (hero, way * 240.0);
        })
    }
}
