//! The sounds and the music, all synthesised.

use repaint::audio::{Synth, Wave};
use repaint::game::prelude::*;

const TOWN: &str =
    "C4 E4 G4 E4 A4 - G4 - | F4 A4 C5 A4 G4 - E4 - | D4 F4 A4 F4 E4 G4 C5 - | B4 G4 D4 E4 C4 - - .";
const HOME: &str = "A3+E4 - C4 E4 | F3+C4 - A3 C4 | G3+D4 - B3 D4 | C3+E4 - - .";

pub struct Sounds;

impl Plugin for Sounds {
    const NAME: &str = "sounds";

    fn build(self, game: Game) -> Game {
        let voice = |wave, volume| Synth::new(wave).volume(volume).fade(0.8);
        let tune = |wave, volume, score, step| {
            voice(wave, volume)
                .tune(score, step)
                .expect("the score is valid")
        };
        game.asset("town music", tune(Wave::Triangle, 0.12, TOWN, 0.28))
            .asset("home music", tune(Wave::Sine, 0.12, HOME, 0.45))
            .asset("bell", tune(Wave::Sine, 0.3, "E5 - C5 - G4+G5 - - -", 0.2))
            .asset("coin", tune(Wave::Square, 0.12, "B5 E6 -", 0.06))
            .asset("cheer", tune(Wave::Pulse, 0.15, "C5 E5 G5 C6 -", 0.07))
            .asset("door", tune(Wave::Triangle, 0.3, "G3 C4", 0.08))
            .asset("shot", voice(Wave::Saw, 0.12).sweep(900.0, 300.0, 0.1))
            .asset("pop", voice(Wave::Square, 0.15).sweep(200.0, 700.0, 0.1))
            .asset("hurt", voice(Wave::Saw, 0.25).sweep(300.0, 70.0, 0.25))
            .asset("dash", voice(Wave::Noise, 0.15).sweep(2000.0, 6000.0, 0.15))
            .asset("splash", voice(Wave::Noise, 0.2).sweep(3000.0, 800.0, 0.3))
    }
}
