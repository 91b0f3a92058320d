//! Plays the game through ordinary input, as an attract mode and as a test of the levels.
//!
//! It follows a level's [`Route`] leg by leg. Before each, it tries the leg out on a copy of the
//! simulation, and waits while that ends badly. This is all the timing that it knows.

mod route;
mod steer;

use std::collections::BTreeMap;
use std::sync::Arc;

use repaint::game::{Input, Inputs, Outcome, PlayerId, Simulation};
use repaint::platformer::{Hero, Progress};

pub use self::route::Route;
use self::route::{Goal, Place};
use self::steer::{Attempt, Status};

/// The ticks between tries of a leg.
const RETRY: u64 = 10;
/// The ticks after which a hero who finds no safe moment goes anyway.
const PATIENCE: u64 = 15 * 60;

#[derive(Clone)]
pub struct Autoplay {
    routes: Arc<BTreeMap<String, Route>>,
    /// The level, the tick and the hero's position when it last played.
    seen: Option<(String, u64, repaint::Vec2)>,
    leg: usize,
    attempt: Option<Attempt>,
    waited: u64,
}

impl Autoplay {
    pub fn new(routes: BTreeMap<String, Route>) -> Self {
        Self {
            routes: Arc::new(routes),
            seen: None,
            leg: 0,
            attempt: None,
            waited: 0,
        }
    }

    pub fn input(&mut self, sim: &Simulation, player: PlayerId) -> Input {
        let (Some((id, hero)), Some(progress)) = (Hero::of(sim, player), sim.global::<Progress>())
        else {
            return Input::default();
        };
        if hero.is_gone() || sim.is_paused() || sim.outcome() != Outcome::Playing {
            return Input::default();
        }
        let (routes, position) = (self.routes.clone(), sim[id].position);
        let Some(route) = routes.get(progress.level.as_str()) else {
            return Input::default();
        };
        // A respawn, a new level or a person at the keys has taken the hero elsewhere.
        let seen = self
            .seen
            .replace((progress.level.to_string(), sim.tick(), position));
        if seen.is_none_or(|(level, tick, was_at)| {
            level != progress.level
                || sim.tick().abs_diff(tick) > 30
                || was_at.distance(position) > 48.0
        }) {
            self.begin(route.rejoin(sim, position));
        }
        if self.attempt.is_none() && hero.ground().is_some() {
            let attempt = Attempt::new(
                route
                    .0
                    .get(self.leg)
                    .cloned()
                    .unwrap_or_else(|| to_exit(sim)),
            );
            let is_safe =
                || self.waited.is_multiple_of(RETRY) && succeeds(attempt.clone(), sim, player);
            self.attempt =
                (self.waited > PATIENCE || route.0.is_empty() || is_safe()).then_some(attempt);
            self.waited += 1;
        }
        match self
            .attempt
            .as_mut()
            .map(|attempt| attempt.play(sim, player))
        {
            Some(Status::Playing(input)) => return input,
            Some(Status::Done) => self.begin(self.leg + 1),
            Some(Status::Failed) => self.begin(route.rejoin(sim, position)),
            None => {}
        }
        steer::stand(sim, player)
    }

    fn begin(&mut self, leg: usize) {
        (self.leg, self.attempt, self.waited) = (leg, None, 0);
    }
}

fn to_exit(sim: &Simulation) -> Vec<Goal> {
    let exits = sim.tagged("exit").into_iter().take(1);
    let tiles = exits
        .map(|exit| sim[exit].position / repaint::platformer::TILE - repaint::Vec2::new(0.5, 1.0));
    tiles.map(|tile| Goal::Go(Place::Tile(tile))).collect()
}

/// Whether an attempt that began now would end well, and leave the hero unhurt a moment later.
fn succeeds(mut attempt: Attempt, sim: &Simulation, player: PlayerId) -> bool {
    let (mut copy, mut ticks_to_spare) = (sim.clone(), 12);
    let level = |sim: &Simulation| {
        sim.global::<Progress>()
            .map(|progress| progress.level.clone())
    };
    let hearts = |sim: &Simulation| Hero::of(sim, player).map(|(_, hero)| hero.hearts());
    while ticks_to_spare > 0 && copy.outcome() == Outcome::Playing && level(&copy) == level(sim) {
        let input = match attempt.play(&copy, player) {
            Status::Playing(input) => input,
            Status::Failed => return false,
            Status::Done => {
                ticks_to_spare -= 1;
                steer::stand(&copy, player)
            }
        };
        let before = hearts(&copy);
        if copy.step(&Inputs::from_iter([(player, input)])).is_err() || hearts(&copy) < before {
            return false;
        }
    }
    true
}
