//! What the state holds about scripts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_128;

use super::Script;
use super::value::{Answer, Value};
use crate::game::data::encode;
use crate::game::{Data, Name, Simulation};

/// The hooks that a script's behaviour can have.
pub const BEHAVIOUR_HOOKS: [&str; 10] = [
    "attached",
    "detached",
    "tick",
    "afterTick",
    "collided",
    "parted",
    "hitBorder",
    "terrainChanged",
    "animationEnded",
    "received",
];

/// Something that a script has functions for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Hook {
    /// An event, or a moment such as `start` or `tick`.
    On(Name),
    /// A key, a button or an action.
    Key(Name),
    /// A behaviour, and one of its hooks. With an empty hook, only that it is defined.
    Behaviour(Name, Name),
}

impl Hook {
    pub const fn on(name: &'static str) -> Self {
        Self::On(Name::new_static(name))
    }
}

/// A script whose top level has run.
#[derive(Debug, Serialize, Deserialize)]
pub struct Program {
    pub script: Script,
    /// What the game answered to each call from the top level. Given the same answers, the top
    /// level makes the same heap again, and touches no game.
    pub answers: Vec<Answer>,
    pub hooks: BTreeSet<Hook>,
    #[serde(skip)]
    key: OnceLock<u128>,
}

impl Program {
    pub fn new(script: Script, answers: Vec<Answer>, hooks: BTreeSet<Hook>) -> Self {
        Self {
            script,
            answers,
            hooks,
            key: OnceLock::new(),
        }
    }

    pub fn name(&self) -> &str {
        self.script.name()
    }

    /// The names of the behaviours that it defines.
    pub fn behaviours(&self) -> impl Iterator<Item = &str> {
        self.hooks.iter().filter_map(|hook| match hook {
            Hook::Behaviour(name, hook) if hook.is_empty() => Some(name.as_str()),
            _ => None,
        })
    }

    pub fn defines(&self, behaviour: &Name) -> bool {
        let definition = Hook::Behaviour(behaviour.clone(), Name::default());
        self.hooks.contains(&definition)
    }

    /// Programs with the same key have the same heap.
    pub fn key(&self) -> u128 {
        let hash = || xxh3_128(&encode(self).expect("it is plain data"));
        *self.key.get_or_init(hash)
    }
}

/// The latest good version of each script, in the order in which they run. It outlasts a restart.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Programs(pub Arc<[Arc<Program>]>);

impl Data for Programs {
    const NAME: &str = "script.programs";
}

impl Programs {
    pub fn of(sim: &Simulation) -> &[Arc<Program>] {
        sim.global::<Self>().map_or(&[], |programs| &programs.0)
    }

    pub fn named<'a>(sim: &'a Simulation, name: &str) -> Option<&'a Arc<Program>> {
        Self::of(sim).iter().find(|program| program.name() == name)
    }

    /// Those that have not stopped, and have this hook.
    pub fn with(sim: &Simulation, hook: &Hook) -> Vec<Arc<Program>> {
        let wanted = |program: &&Arc<Program>| {
            program.hooks.contains(hook) && Run::is_going(sim, program.name())
        };
        Self::of(sim).iter().filter(wanted).cloned().collect()
    }

    pub fn put(sim: &mut Simulation, program: Arc<Program>) {
        let mut programs = Self::of(sim).to_vec();
        match programs.iter_mut().find(|own| own.name() == program.name()) {
            Some(own) => *own = program,
            None => programs.push(program),
        }
        sim.set_global(Self(programs.into()));
    }
}

/// How one script stands since the game last started.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Run {
    pub state: Value,
    pub started: bool,
    pub ended: bool,
    /// The reason is not kept, since where a script runs out of memory may vary.
    pub stopped: bool,
    /// The tick whose budget it is using.
    #[serde(skip)]
    pub turn: Option<u64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Runs(BTreeMap<Name, Run>);

impl Data for Runs {
    const NAME: &str = "script.runs";
}

impl Run {
    pub fn of<'a>(sim: &'a Simulation, script: &str) -> Option<&'a Self> {
        sim.global::<Runs>()?.0.get(script)
    }

    pub fn of_mut<'a>(sim: &'a mut Simulation, script: &str) -> &'a mut Self {
        sim.global_mut::<Runs>().0.entry(script.into()).or_default()
    }

    pub fn is_going(sim: &Simulation, script: &str) -> bool {
        Self::of(sim, script).is_some_and(|run| !run.stopped)
    }
}
