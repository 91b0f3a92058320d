//! What was found out about one entrant in one contest.

use crate::contestant::Role;
use crate::timing::Timing;

/// A figure other than time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    /// Pixels reported as changed, as a mean over frames.
    DamagedPixels,
    /// Pixels painted, over the union of the changed items' old and new bounds.
    Overdraw,
    /// Allocations by Rust code, as a mean over frames.
    RustAllocations,
    BytesPerNode,
    MegapixelsPerSecond,
    /// Pixels for which the palette has a nearer colour than the one chosen.
    WrongPixels,
    CacheBytes,
}

impl Metric {
    pub fn name(self) -> &'static str {
        match self {
            Self::DamagedPixels => "damaged pixels",
            Self::Overdraw => "overdraw",
            Self::RustAllocations => "Rust allocations",
            Self::BytesPerNode => "bytes per node",
            Self::MegapixelsPerSecond => "megapixels per second",
            Self::WrongPixels => "wrong pixels",
            Self::CacheBytes => "cache bytes",
        }
    }
}

pub type Figures = Vec<(Metric, f64)>;

#[derive(Clone, Debug)]
pub struct Measurement {
    pub contest: &'static str,
    pub entrant: &'static str,
    pub role: Role,
    pub timing: Timing,
    pub figures: Figures,
}

impl Measurement {
    pub fn figure(&self, wanted: Metric) -> Option<f64> {
        let found = self.figures.iter().find(|(metric, _)| *metric == wanted);
        found.map(|&(_, value)| value)
    }
}
