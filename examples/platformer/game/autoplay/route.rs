//! The way through a level, as goals and not as key presses.

use std::error::Error;
use std::path::Path;

use repaint::Vec2;
use repaint::game::Simulation;
use repaint::platformer::{Hero, TILE};
use serde::Deserialize;

/// Legs, each a few goals that are done in one go. Between legs a hero can wait in safety.
/// With none, the hero just heads for the exit.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Route(pub Vec<Vec<Goal>>);

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Run there, jumping whatever is in the way.
    Go(Place),
    /// Likewise, with a dash at the top of each jump.
    Dash(Place),
    /// Hang from this point of a platform, and leap off on passing this column.
    Swing(Vec2, f32),
    /// Shoot this button until that element is active, or is not.
    Shoot(String, String, bool),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged)]
pub enum Place {
    /// The tile that a hero stands in.
    Tile(Vec2),
    /// On top of the platform of this name, wherever it is.
    On(String),
}

impl Place {
    /// Where a hero who stands there is.
    pub fn position(&self, sim: &Simulation) -> Option<Vec2> {
        match self {
            Self::Tile(tile) => Some((*tile + Vec2::new(0.5, 1.0)) * TILE),
            Self::On(name) => sim
                .bounds(sim.named(name)?)
                .map(|area| area.centre().with_y(area.min.y)),
        }
        .map(|feet| feet - Vec2::Y * Hero::SIZE.y / 2.0)
    }
}

impl Route {
    /// For `cave.json`, what `cave.route.json` says, if there is such a file.
    pub fn beside(level: &Path) -> Result<Self, Box<dyn Error>> {
        let path = level.with_extension("route.json");
        if !path.is_file() {
            return Ok(Self::default());
        }
        let read = || -> Result<_, Box<dyn Error>> {
            Ok(serde_json::from_str(
                &encoding_rs::UTF_8.decode(&std::fs::read(&path)?).0,
            )?)
        };
        read().map_err(|cause| format!("{}: {cause}", path.display()).into())
    }

    /// The leg that begins nearest to a hero who has lost their way.
    pub fn rejoin(&self, sim: &Simulation, position: Vec2) -> usize {
        let distance = |leg: usize| {
            let start = match self.0[leg.saturating_sub(1)]
                .first()
                .filter(|_| leg == 0)
                .or(self.0[leg.saturating_sub(1)].last())?
            {
                Goal::Go(place) | Goal::Dash(place) => place.position(sim)?,
                _ => return None,
            };
            // Another floor is further than it looks.
            Some(((start - position) * Vec2::new(1.0, 6.0)).length() as u32)
        };
        let legs = (0..self.0.len()).filter_map(|leg| Some((distance(leg)?, leg)));
        legs.min().map_or(0, |(_, leg)| leg)
    }
}
