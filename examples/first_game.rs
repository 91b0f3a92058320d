//! Steer with the arrow keys, and pick up every coin.

use repaint::game::prelude::*;

fn setup(sim: &mut Simulation) {
    let hero = Object::block([12, 12], Color::WHITE).named("hero");
    sim.spawn(hero.at([20, 120]).solid());
    sim.spawn(Object::block([8, 140], Color::BLUE).at([160, 120]).wall());
    for _ in 0..10 {
        let place = [180.0..300.0, 30.0..220.0].map(|range| sim.random().range(range));
        let coin = Object::circle(4.0, Color::YELLOW).tag("coin");
        sim.spawn(coin.at(place).sensor());
    }
}

fn steer(sim: &mut Simulation) {
    if let Some(hero) = sim.named("hero") {
        sim.set_velocity(hero, sim.input().direction() * 120.0);
    }
}

fn pick_up(sim: &mut Simulation, hit: &Collision) {
    if let Some(hit) = hit.with_tag(sim, "coin") {
        sim.destroy(hit.object);
        if sim.tagged("coin").is_empty() {
            sim.set_outcome(Outcome::Won);
            sim.spawn_in(WorldId::OVERLAY, Object::text("You win").at([160, 20]));
        }
    }
}

fn main() -> std::process::ExitCode {
    let game = Game::new("coins", [320, 240]);
    repaint::runner::run(game.setup(setup).each_tick(steer).on(pick_up))
}
