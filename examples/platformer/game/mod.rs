//! The game: its levels, art, sounds and autoplay.

mod art;
mod autoplay;
mod sounds;

use std::error::Error;
use std::path::Path;

use repaint::game::{Game, Phase, Score, Screens, Simulation};
use repaint::platformer::{Hero, Level, Platformer};

use self::autoplay::{Autoplay, Route};

pub const SCREEN: [u32; 2] = [480, 270];

const HELP: &str = "Arrows: run    Space: jump\nShift: dash    X: shoot\nC: grapple    Q: quiver";

macro_rules! levels {
    ($($name:literal),*) => {
        [$((
            $name,
            include_str!(concat!("../levels/", $name, ".json")),
            include_str!(concat!("../levels/", $name, ".route.json")),
        )),*]
    };
}

/// Each level's name, file and route.
pub const LEVELS: [(&str, &str, &str); 4] = levels!("tutorial", "1", "2", "3");

/// The whole game; or only one `level`, which is the name of one of its own or the path of a file.
pub fn game(level: Option<&str>) -> Result<Game, Box<dyn Error>> {
    let mut levels = Vec::new();
    for (name, text, route) in LEVELS {
        if level.is_none_or(|level| level.eq_ignore_ascii_case(name)) {
            let own = Level::parse(text).map_err(|error| error.in_file(name))?;
            levels.push((name.to_owned(), own, serde_json::from_str(route)?));
        }
    }
    if let Some(path) = level.filter(|_| levels.is_empty()).map(Path::new) {
        if !path.exists() {
            let names = LEVELS.map(|(name, ..)| name).join(", ");
            return Err(format!(
                "{}: there is no such file, and the levels are {names}",
                path.display()
            )
            .into());
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        levels.push((name.into(), Level::load(path)?, Route::beside(path)?));
    }
    assemble(levels)
}

/// The game with these levels, each with its name and its route for autoplay.
pub fn assemble(levels: Vec<(String, Level, Route)>) -> Result<Game, Box<dyn Error>> {
    let (levels, routes): (Vec<_>, _) = (levels.into_iter())
        .map(|(name, level, route)| ((name.clone(), level), (name, route)))
        .unzip();
    let mut autoplay = Autoplay::new(routes);
    let screens = Screens::new("Hook & Arrow")
        .help(HELP)
        .without_status_line()
        .summary(|sim| {
            let seconds = sim.now() as u32;
            format!("Time {}:{:02}", seconds / 60, seconds % 60)
        });
    let game = Game::new("platformer", SCREEN)
        .plugin(Platformer::new(levels, art::art())?)
        .plugin(screens)
        .system(Phase::PostTick, 0, add_up_scores);
    #[cfg(feature = "script")]
    let game = game.plugin(repaint::script::Script::new(
        "spring.js",
        include_str!("spring.js"),
    ));
    Ok(sounds::add(game)?.autoplay(move |sim, player| autoplay.input(sim, player)))
}

/// The result screen shows what all the heroes have scored together.
fn add_up_scores(sim: &mut Simulation) {
    let heroes = sim.players().filter_map(|player| Hero::of(sim, player));
    let score = Score(heroes.fold(0, |sum, (_, hero)| hero.score().saturating_add(sum)));
    if sim.global() != Some(&score) {
        sim.set_global(score);
    }
}
