//! The effects and tunes, all synthesised. The kit plays each by its name.

use repaint::audio::{Sound, SoundError, Synth, Wave};
use repaint::game::Game;

/// A theme, the seconds of a step, its melody and its bass.
const TUNES: [(&str, f32, &str, &str); 3] = [
    (
        "meadow",
        0.16,
        "G4 . B4 D5 E5 - D5 B4 | C5 . E5 G5 E5 - C5 . | A4 . C5 E5 D5 - C5 A4 | B4 - D5 - A4 - - . |
         G4 . B4 D5 G5 - F#5 D5 | E5 . C5 E5 A5 - G5 E5 | D5 . B4 G4 A4 - C5 F#4 | G4 - - - . . . .",
        "G2 . D3 . G2 . D3 . | C3 . G3 . C3 . G3 . | A2 . E3 . A2 . E3 . | D3 . A3 . D3 . F#3 . |
         G2 . D3 . B2 . D3 . | C3 . G3 . A2 . E3 . | D3 . G3 . D3 . A2 . | G2 . D3 . G2 . . .",
    ),
    (
        "cave",
        0.22,
        "D5 - . A4 F5 - E5 . | D5 - . . A4 - - . | Bb4 - . F4 D5 - C5 . | A4 - - - . . . . |
         G4 - . D5 G5 - F5 . | F5 - E5 . D5 - A4 . | Bb4 - D5 . C#5 - E5 . | D5 - - - . . . .",
        "D2 - - . A2 - - . | D2 - - . F2 - - . | Bb2 - - . F2 - - . | A2 - - . E2 - - . |
         G2 - - . D3 - - . | D2 - - . A2 - - . | G2 - - . A2 - - . | D2 - - - . . . .",
    ),
    (
        "tower",
        0.13,
        "E5 . E5 G5 F#5 . B4 . | E5 . E5 G5 A5 G5 F#5 . | C5 . E5 A5 G5 . E5 . | D#5 . F#5 B5 A5 F#5 D#5 . |
         G5 . G5 B5 A5 . D5 . | E5 . G5 C6 B5 A5 G5 . | A5 . F#5 C5 B4 D#5 F#5 . | E5 - B4 - E5 - . .",
        "E2 E2 E3 E2 E2 E2 E3 E2 | E2 E2 E3 E2 D2 D2 D3 D2 | A2 A2 A3 A2 C3 C3 C3 C3 | B2 B2 B3 B2 B2 B2 B3 B2 |
         G2 G2 G3 G2 D2 D2 D3 D2 | C3 C3 C3 C3 C3 C3 C3 C3 | A2 A2 A3 A2 B2 B2 B3 B2 | E2 E2 E3 E2 E2 . . .",
    ),
];

pub fn add(game: Game) -> Result<Game, SoundError> {
    let soft = |wave, volume| Synth::new(wave).volume(volume).fade(0.7);
    let (square, pulse) = (|| soft(Wave::Square, 0.12), || soft(Wave::Pulse, 0.14));
    let (noise, triangle) = (|| soft(Wave::Noise, 0.14), || soft(Wave::Triangle, 0.3));
    let effects = [
        ("jump", square().sweep(260.0, 620.0, 0.12)),
        ("dash", noise().sweep(900.0, 5000.0, 0.14)),
        ("shoot", triangle().sweep(1100.0, 280.0, 0.09)),
        ("choose", pulse().tone(880.0, 0.04)),
        ("grapple", pulse().tune("E5 B5", 0.04)?),
        ("miss", triangle().sweep(300.0, 140.0, 0.08)),
        ("hit", square().sweep(420.0, 220.0, 0.06)),
        ("kill", noise().sweep(2600.0, 300.0, 0.18)),
        ("hurt", soft(Wave::Saw, 0.2).sweep(380.0, 90.0, 0.25)),
        ("die", square().tune("G4 Eb4 C4 G3 Eb3 -", 0.09)?),
        ("coin", pulse().tune("A5 E6 -", 0.05)?),
        ("item", pulse().tune("D5 F#5 A5 D6 -", 0.055)?),
        ("checkpoint", triangle().tune("G4 D5 G5 B5 - -", 0.08)?),
        ("finish", square().tune("D5 G5 B5 D6 . B5 D6 - -", 0.08)?),
        ("button", square().tune("C4 G4", 0.05)?),
        ("crumble", noise().sweep(700.0, 120.0, 0.3)),
        ("spawn", triangle().sweep(170.0, 60.0, 0.1)),
    ];
    let mut game = (effects.into_iter()).fold(game, |game, (name, sound)| game.asset(name, sound));
    for (theme, step, melody, bass) in TUNES {
        let melody = soft(Wave::Pulse, 0.05).tune(melody, step)?;
        let bass = soft(Wave::Triangle, 0.13).tune(bass, step)?;
        game = game.asset(format!("{theme}/music"), Sound::layered(&[melody, bass]));
    }
    Ok(game)
}
