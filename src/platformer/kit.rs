//! The plugin, and what it keeps that is not state.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{UVec2, Vec2};

use super::scenery::{self, Slab};
use super::{Art, Feel, FileError, Kind, Level, elements, events, hero, show, stage};
use crate::game::{Game, Name, Object, Plugin, Simulation};
use crate::json::unknown;

/// The plugin that makes a game a platform game. It adds the actions `jump`, `dash`, `shoot`,
/// `shoot_at`, `grapple`, `grapple_at` and `wheel`, which can be bound anew after it.
#[derive(Clone, Debug)]
pub struct Platformer {
    levels: Vec<(Name, Level)>,
    art: Art,
    feel: Feel,
}

impl Platformer {
    /// From levels and their names. Play begins with the first. If it is the only one, any exit
    /// from it wins.
    ///
    /// # Errors
    /// If there is no level, or one fails its [check](Level::check) or names a level, look or item
    /// that there is not.
    pub fn new(
        levels: impl IntoIterator<Item = (impl Into<Name>, Level)>,
        art: Art,
    ) -> Result<Self, FileError> {
        let levels: Vec<_> = (levels.into_iter())
            .map(|(name, level)| (name.into(), level))
            .collect();
        if levels.is_empty() {
            return Err(FileError::new("a platformer needs at least one level"));
        }
        let kit = Self {
            levels,
            art,
            feel: Feel::default(),
        };
        for (index, (name, level)) in kit.levels.iter().enumerate() {
            if kit.levels[..index].iter().any(|(other, _)| other == name) {
                return Err(FileError::new(format!("two levels are called {name:?}")));
            }
            let checked = level.check().and_then(|()| kit.check_names(level));
            checked.map_err(|error| {
                error.in_file(level.file.as_deref().unwrap_or(name.as_str().as_ref()))
            })?;
        }
        Ok(kit)
    }

    /// Sets how heroes move.
    #[must_use]
    pub fn feel(self, feel: Feel) -> Self {
        Self { feel, ..self }
    }

    fn check_names(&self, level: &Level) -> Result<(), FileError> {
        let sheets = || self.art.sheets.keys().map(Name::as_str);
        let items = || sheets().filter_map(|name| name.strip_prefix("item/"));
        for (index, element) in level.elements.iter().enumerate() {
            let find = |key: &str, thing, name: &str, known: Vec<&str>| match known.contains(&name)
            {
                true => Ok(()),
                false => Err(level.blame(index, key, unknown(thing, name, known))),
            };
            if let Some(look) = &element.look {
                find(
                    "look",
                    "look",
                    &self.art.resolve(&level.theme, look),
                    sheets().collect(),
                )?;
            }
            match &element.kind {
                Kind::Item { item, .. } => find("item", "item", item, items().collect())?,
                Kind::Spawner { spawn, .. } => {
                    let known = || elements::CREATURES.into_iter().chain(items()).collect();
                    let mut own = spawn
                        .iter()
                        .filter(|name| elements::script_of(name).is_none());
                    own.try_for_each(|name| find("spawn", "thing", name, known()))?;
                }
                Kind::Exit { next } if self.levels.len() > 1 => {
                    find(
                        "next",
                        "level",
                        next,
                        self.levels.iter().map(|(name, _)| &**name).collect(),
                    )?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Tells recordings and other players whether they have these very levels and rules.
    fn identity(&self) -> String {
        let bytes = rmp_serde::to_vec(&(&self.levels, &self.feel)).unwrap_or_default();
        let hash = xxhash_rust::xxh3::xxh3_64(&bytes) as u32;
        match &self.levels[..] {
            [(name, _)] => format!("{name}#{hash:08x}"),
            _ => format!("#{hash:08x}"),
        }
    }
}

impl Plugin for Platformer {
    const NAME: &str = "platformer";

    fn build(self, game: Game) -> Game {
        let identity = self.identity();
        let Self { levels, art, feel } = self;
        let assets = game.assets();
        (art.sheets.iter()).for_each(|(name, sheet)| assets.insert(name.clone(), sheet.clone()));
        let mut stored = BTreeSet::new();
        let plans = levels.into_iter().map(|(name, level)| {
            for element in level
                .terrain
                .elements()
                .chain(level.elements.iter().cloned())
            {
                if let Some(slab) = Slab::of(&element, &level.theme, &art)
                    && stored.insert(slab.name())
                {
                    slab.store(&art, assets);
                }
            }
            let landscape = scenery::landscape(&name, &level, &art, assets);
            Plan {
                name,
                level,
                landscape,
            }
        });
        let plans = plans.collect();

        let game = game
            .level(identity)
            .asset(Self::NAME, Arc::new(Kit { plans, art, feel }));
        let parts = [
            events::declare,
            stage::declare,
            elements::declare,
            hero::declare,
            show::declare,
        ];
        parts.into_iter().fold(game, |game, declare| declare(game))
    }
}

/// What the plugin was made from. It is among the game's assets.
pub(super) struct Kit {
    pub plans: Vec<Plan>,
    pub art: Art,
    pub feel: Feel,
}

/// A level that is ready to be built.
pub(super) struct Plan {
    pub name: Name,
    pub level: Level,
    pub landscape: Vec<Object>,
}

impl Plan {
    /// In pixels.
    pub fn size(&self) -> Vec2 {
        UVec2::from(self.level.terrain.size()).as_vec2() * super::TILE
    }
}

impl Kit {
    pub fn of(sim: &Simulation) -> Arc<Self> {
        let kit = sim.assets().get(Platformer::NAME);
        kit.expect("only the plugin declares the parts that ask for this")
    }

    /// The level that is being played.
    pub fn plan(&self, sim: &Simulation) -> &Plan {
        let current = sim
            .global::<stage::Progress>()
            .map(|progress| &progress.level);
        let found = self.plans.iter().find(|plan| Some(&plan.name) == current);
        found.unwrap_or(&self.plans[0])
    }

    /// What the sheet for `name` is called in that level.
    pub fn sheet(&self, sim: &Simulation, name: &str) -> Name {
        self.art.resolve(&self.plan(sim).level.theme, name)
    }
}
