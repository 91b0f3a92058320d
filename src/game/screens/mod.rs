//! Title, pause, score, win and lose screens.
//!
//! The state holds only which screen shows. `panel` draws that, for each frame.

mod lettering;
mod panel;

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Control, CueAction, Data, Game, Input, Name, Outcome, Phase, Plugin, Simulation, WorldId,
};
use crate::audio::{Sound, Synth, Wave};
use crate::input::{Button, Key};

/// For how many seconds the game runs on once it is decided, so that the last blow is seen and heard.
const LINGER: f32 = 0.75;
/// For how long the last screen ignores input, which is likely to be meant for the game.
const DEAF: f32 = 0.5;
/// For how long a kiosk shows the title or the result.
const ATTRACT: f32 = 4.0;

/// A global: the points so far. If it is set, [`Screens`] shows it, and keeps the best.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score(pub u32);

/// A global: the lives that are left. If it is set, [`Screens`] shows it as hearts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lives(pub u32);

/// The best score of any round so far.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Best(u32);

/// What [`Screens`] shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Screen {
    /// The game's name and how to play, before the first round.
    Title,
    /// The game itself.
    #[default]
    Playing,
    /// The player has paused.
    Paused,
    /// The game has just been decided, and runs on for a moment.
    Ending(Outcome),
    /// The result.
    Ended(Outcome),
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
#[serde(default)]
struct Showing {
    screen: Screen,
    /// The tick in which it came up.
    since: u64,
}

impl Data for Score {
    const NAME: &str = "screens.score";
}

impl Data for Lives {
    const NAME: &str = "screens.lives";
}

impl Data for Best {
    const NAME: &str = "screens.best";
}

impl Data for Showing {
    const NAME: &str = "screens.showing";
}

type Summary = Arc<dyn Fn(&Simulation) -> String + Send + Sync>;

/// A plugin that puts a title before a game, a pause within it, and its result after it. The game
/// only has to [set its outcome](Simulation::set_outcome).
///
/// ```
/// use repaint::game::prelude::*;
///
/// let game = Game::new("patience", [128, 128])
///     .plugin(Screens::new("Patience").help("Wait for it"))
///     .each_tick(|sim| {
///         sim.global_mut::<Score>().0 += 1;
///         if sim.now() >= 10.0 {
///             sim.set_outcome(Outcome::Won);
///         }
///     });
/// assert_eq!(Screens::showing(&game.start(0)?), Screen::Title);
/// # Ok::<(), GameError>(())
/// ```
///
/// It adds the actions `start` (Enter, Space, a click or a tap), `pause` (P, Escape) and `restart`
/// (R, while paused), which the first player controls. Its sounds are the assets `screens/start`,
/// `screens/pause`, `screens/won` and `screens/lost`. Add your own after it, to replace any of them.
#[derive(Clone)]
#[must_use]
pub struct Screens {
    title: Name,
    help: Name,
    summary: Option<Summary>,
    status_line: bool,
    lowest_is_best: bool,
}

impl Screens {
    /// The family of the pixel font that it adds to the game: capitals, digits and punctuation, for
    /// sizes that are multiples of 8.
    pub const FONT: &str = "Repaint Arcade";

    /// Screens for the game of this name.
    pub fn new(title: impl Into<Name>) -> Self {
        Self {
            title: title.into(),
            help: Name::default(),
            summary: None,
            status_line: true,
            lowest_is_best: false,
        }
    }

    /// Sets the lines that say how to play, on the title and pause screens.
    pub fn help(mut self, lines: impl Into<Name>) -> Self {
        self.help = lines.into();
        self
    }

    /// Adds lines to the result, such as the time taken.
    pub fn summary(
        mut self,
        lines: impl Fn(&Simulation) -> String + Send + Sync + 'static,
    ) -> Self {
        self.summary = Some(Arc::new(lines));
        self
    }

    /// Leaves [`Score`] and [`Lives`] off the top of the screen, for a game that draws its own.
    pub fn without_status_line(mut self) -> Self {
        self.status_line = false;
        self
    }

    /// Makes the best [`Score`] the lowest, as in golf. Only rounds that are won then count.
    pub fn lowest_is_best(mut self) -> Self {
        self.lowest_is_best = true;
        self
    }

    /// Pauses or goes on as the `pause` action does, so not on the title or the result. In a game
    /// with no screens, it is [`Simulation::set_paused`].
    pub fn set_paused(sim: &mut Simulation, paused: bool) {
        match sim.global::<Showing>().map(|showing| showing.screen) {
            None => sim.set_paused(paused),
            Some(Screen::Playing) if paused => show(sim, Screen::Paused),
            Some(Screen::Paused) if !paused => show(sim, Screen::Playing),
            Some(_) => {}
        }
    }

    /// Which screen is up. In a game with no screens, it is always [`Screen::Playing`].
    pub fn showing(sim: &Simulation) -> Screen {
        Showing::of(sim).screen
    }

    /// The best [`Score`] of the rounds that have been decided since the game was started,
    /// once there is one.
    pub fn best(sim: &Simulation) -> Option<u32> {
        sim.global::<Best>().map(|best| best.0)
    }

    /// The input that gets past the screen which is up, if one is, when nobody is at the controls.
    /// With `attract` it leaves time to read each, and plays again after the result. Without, it
    /// starts at once and stays on the result, as the game's [pilot](Game::pilot) does.
    pub fn unattended(sim: &Simulation, attract: bool) -> Option<Input> {
        let showing = Showing::of(sim);
        let is_due = match showing.screen {
            Screen::Playing | Screen::Ending(_) => return None,
            Screen::Paused => true,
            Screen::Title => !attract || showing.age(sim) >= ATTRACT,
            Screen::Ended(_) => attract && showing.age(sim) >= ATTRACT,
        };
        // What is held already has to be let go before it can be pressed.
        let presses = is_due && !sim.input().held("start");
        Some(sim.game().input(presses.then_some("start")))
    }
}

impl Plugin for Screens {
    const NAME: &str = "screens";

    fn build(self, game: Game) -> Game {
        let start: [Control; 3] = [Key::Enter.into(), Key::Space.into(), Button::Primary.into()];
        let lowest = self.lowest_is_best;
        let keep_best = move |sim: &mut Simulation| keep_best(sim, lowest);
        let mut game = game
            .data::<Score>()
            .data::<Lives>()
            .data::<Showing>()
            .persistent::<Best>()
            .font(lettering::font())
            .action("start", start)
            .action("pause", [Key::Char('p'), Key::Escape])
            .action("restart", ['r'])
            .setup(|sim| match sim.tick() {
                0 => show(sim, Screen::Title),
                _ => show(sim, Screen::Playing),
            })
            .system(Phase::Always, i32::MAX, follow_input)
            .system(Phase::Always, i32::MAX, keep_best)
            .system(Phase::PostTick, i32::MIN, follow_outcome)
            .system(Phase::PostTick, i32::MIN, keep_best)
            .each_frame(move |moment| panel::draw(&self, moment));
        for (name, sound) in jingles() {
            game = game.asset(name, sound);
        }
        game.usher = Some(|sim| Self::unattended(sim, false));
        game
    }
}

impl fmt::Debug for Screens {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Screens")
            .field("title", &self.title)
            .finish_non_exhaustive()
    }
}

impl Showing {
    fn of(sim: &Simulation) -> Self {
        sim.global().copied().unwrap_or_default()
    }

    fn age(self, sim: &Simulation) -> f32 {
        sim.tick().saturating_sub(self.since) as f32 * sim.dt()
    }
}

fn show(sim: &mut Simulation, screen: Screen) {
    let since = sim.tick();
    sim.set_global(Showing { screen, since });
    let jingle = match screen {
        Screen::Title | Screen::Ending(_) => None,
        Screen::Playing => Some("screens/start"),
        Screen::Paused => Some("screens/pause"),
        Screen::Ended(Outcome::Won) => Some("screens/won"),
        Screen::Ended(_) => Some("screens/lost"),
    };
    // A game that has paused itself at its end stays so.
    if !matches!(screen, Screen::Ending(_)) {
        sim.set_paused(screen != Screen::Playing);
    }
    if let Some(jingle) = jingle {
        sim.cue(WorldId::OVERLAY, jingle, CueAction::Play(1.0));
    }
}

fn follow_input(sim: &mut Simulation) {
    let showing = Showing::of(sim);
    let [start, pause, restart] =
        ["start", "pause", "restart"].map(|action| sim.input().pressed(action));
    let is_up = !matches!(showing.screen, Screen::Playing | Screen::Ending(_));
    // The game goes on in this very tick, and must not take the same press for a jump or a shot.
    let first = sim.players().next().unwrap_or_default();
    for (action, pressed) in [("start", start), ("pause", pause)] {
        if pressed && is_up {
            sim.consume(first, action);
        }
    }
    match showing.screen {
        Screen::Title if start => show(sim, Screen::Playing),
        // Whatever called `set_paused` in this tick may have answered the same key.
        Screen::Playing | Screen::Paused if sim.tick() == showing.since => {}
        Screen::Playing if pause => show(sim, Screen::Paused),
        Screen::Paused if start || pause => show(sim, Screen::Playing),
        Screen::Paused if restart => sim.restart(),
        Screen::Ending(outcome) if showing.age(sim) >= LINGER => show(sim, Screen::Ended(outcome)),
        Screen::Ended(_) if (start || restart) && showing.age(sim) >= DEAF => sim.restart(),
        _ => {}
    }
    // The game may have paused itself, and the later phases with it.
    follow_outcome(sim);
}

fn follow_outcome(sim: &mut Simulation) {
    match (Screens::showing(sim), sim.outcome()) {
        // What happens in the last moment does not change the result.
        (Screen::Ending(outcome) | Screen::Ended(outcome), _) => sim.set_outcome(outcome),
        (_, Outcome::Playing) => {}
        (_, outcome) => show(sim, Screen::Ending(outcome)),
    }
}

fn keep_best(sim: &mut Simulation, lowest: bool) {
    let (Screen::Ending(outcome) | Screen::Ended(outcome)) = Screens::showing(sim) else {
        return;
    };
    let Some(&Score(score)) = sim.global() else {
        return;
    };
    let best = Screens::best(sim).unwrap_or(score);
    match lowest {
        false => sim.set_global(Best(best.max(score))),
        // Giving up early is no record.
        true if outcome == Outcome::Won => sim.set_global(Best(best.min(score))),
        true => {}
    }
}

fn jingles() -> [(&'static str, Sound); 4] {
    let tune = |score, step| {
        let sound = Synth::new(Wave::Pulse).tune(score, step);
        sound.expect("the jingles are well formed")
    };
    [
        ("screens/start", tune("G5 C6 -", 0.05)),
        ("screens/pause", tune("C6 G5 -", 0.05)),
        (
            "screens/won",
            tune("G4 C5 E5 G5 - E5 C5+G5 - E5+C6 - - -", 0.09),
        ),
        ("screens/lost", tune("Eb4 D4 Db4 C4+C3 - - -", 0.18)),
    ]
}
