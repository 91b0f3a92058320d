//! Scenes to time, and the timing of them: shared by `repaint bench`, `cargo bench` and the
//! comparison with other renderers.

mod measure;
mod stage;
mod varied;
pub mod workload;

pub use self::measure::{Audit, Budget, Driver, Outcome, Run, Times};
pub use self::stage::Stage;
use self::workload::Scenario;

/// A built-in scene, with the way in which it changes.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    /// Its name in reports and on the command line.
    pub name: &'static str,
    kind: Kind,
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Standard(Scenario),
    Varied(fn(u32) -> Run),
}

impl Case {
    /// The scenes that are also timed in other renderers.
    pub fn standard() -> impl Iterator<Item = Self> {
        let can_draw = |scenario: &Scenario| cfg!(feature = "shapes") || !scenario.has_shapes();
        Scenario::ALL
            .into_iter()
            .filter(can_draw)
            .map(|scenario| Self {
                name: scenario.name(),
                kind: Kind::Standard(scenario),
            })
    }

    /// Scenes of unusual shapes, which show whether cost follows what changes.
    pub fn varied() -> impl Iterator<Item = Self> {
        varied::ALL.into_iter().map(|(name, build)| Self {
            name,
            kind: Kind::Varied(build),
        })
    }

    /// Builds it. A varied scene has `times` as much in it; the standard ones have one size.
    pub fn start(&self, times: u32) -> Run {
        match self.kind {
            Kind::Standard(scenario) => stage::run(&scenario.workload()),
            Kind::Varied(build) => build(times.max(1)),
        }
    }
}
