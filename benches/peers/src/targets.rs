//! Every target, as data, and how one is judged.

use crate::contestant::Role::{self, *};
use crate::contests::NODES;
use crate::kernel::Kernel;
use crate::measurement::Measurement;
use crate::measurement::Metric::{self, *};
use crate::workload::Scenario;

const PEERS: &[Role] = &[Lvgl, Slint];
const MEBIBYTE: f64 = 1024.0 * 1024.0;

/// Two threads do a small frame with the same code as one, so "no slower" has to allow for noise.
const WITHIN_NOISE: f64 = 0.95;

pub const TARGETS: &[Target] = &[
    faster(Scenario::Idle.name(), 1.0, &[Lvgl]),
    at_most(Scenario::Idle.name(), 0.0, DamagedPixels),
    at_most(Scenario::Idle.name(), 0.0, RustAllocations),
    faster(Scenario::Cursor1k.name(), 25.0, PEERS),
    faster(Scenario::Cursor10k.name(), 150.0, PEERS),
    faster(Scenario::Cursor100k.name(), 500.0, PEERS),
    faster(Scenario::Cursor1k.name(), 5.0, &[LvglGrouped]),
    faster(Scenario::Cursor10k.name(), 5.0, &[LvglGrouped]),
    faster(Scenario::Cursor100k.name(), 5.0, &[LvglGrouped]),
    faster(Scenario::Dashboard.name(), 5.0, PEERS),
    faster(Scenario::Sprites100.name(), 7.0, PEERS),
    faster(Scenario::Sprites2000.name(), 5.0, PEERS),
    faster(Scenario::Scroll.name(), 5.0, PEERS),
    faster(Scenario::Stack.name(), 100.0, PEERS),
    at_most(Scenario::Stack.name(), 0.0, DamagedPixels),
    faster(Scenario::Full.name(), 3.0, PEERS),
    faster(Scenario::Cards.name(), 2.0, &[Lvgl]),
    faster(Scenario::CardsFull.name(), 2.0, &[Lvgl]),
    faster(Scenario::Gauges.name(), 2.0, &[Lvgl]),
    faster(Scenario::GaugesFull.name(), 2.0, &[Lvgl]),
    // Tracking never loses by much, even with everything moving.
    faster(
        Scenario::Sprites2000.name(),
        1.0 / 1.15,
        &[RepaintFullRedraw],
    ),
    // A second thread helps large frames and does not hurt small ones.
    with_two_threads(Scenario::Full.name(), 1.5),
    with_two_threads(Scenario::Sprites2000.name(), 1.5),
    with_two_threads(Scenario::Cursor1k.name(), WITHIN_NOISE),
    with_two_threads(Scenario::Dashboard.name(), WITHIN_NOISE),
    // Little is painted beyond what changed.
    at_most(Scenario::Cursor1k.name(), 1.25, Overdraw),
    at_most(Scenario::Cursor10k.name(), 1.25, Overdraw),
    at_most(Scenario::Cursor100k.name(), 1.25, Overdraw),
    at_most(Scenario::Dashboard.name(), 1.25, Overdraw),
    at_most(Scenario::Sprites100.name(), 1.25, Overdraw),
    // Nodes are cheap.
    at_most(NODES, 200.0, BytesPerNode),
    faster(NODES, 10.0, &[Lvgl]),
    // These three kernels are bound by memory.
    faster(Kernel::Fill.name(), 0.95, &[Pixman]),
    faster(Kernel::Copy.name(), 0.95, &[Pixman]),
    faster(Kernel::To565.name(), 0.95, &[Pixman]),
    // These are bound by arithmetic.
    faster(Kernel::ImageOver.name(), 2.0, &[Pixman]),
    faster(Kernel::TranslucentFill.name(), 1.5, &[Pixman]),
    faster(Kernel::GlyphMask.name(), 2.0, &[Pixman]),
    faster(Kernel::BilinearRotated.name(), 3.0, &[Pixman]),
    faster(Kernel::BilinearScaled.name(), 1.5, &[Pixman]),
    // The palette search is quick, exact and small.
    faster(Kernel::PaletteInterface.name(), 2.0, &[Pillow]),
    at_most(Kernel::PaletteInterface.name(), 0.0, WrongPixels),
    at_most(Kernel::PaletteInterface.name(), 4.0 * MEBIBYTE, CacheBytes),
    faster(Kernel::PalettePhoto.name(), 1.0, &[Pillow]),
    at_most(Kernel::PalettePhoto.name(), 0.0, WrongPixels),
    at_most(Kernel::PalettePhoto.name(), 4.0 * MEBIBYTE, CacheBytes),
    faster(Kernel::PaletteCold.name(), 1.0, &[LinearSearch]),
    at_most(Kernel::PaletteCold.name(), 0.0, WrongPixels),
];

pub struct Target {
    pub contest: &'static str,
    /// Who has to meet it.
    pub subject: Role,
    pub goal: Goal,
}

#[derive(Clone, Copy)]
pub enum Goal {
    /// The best median among these roles, over the subject's, is at least `times`.
    Faster { times: f64, than: &'static [Role] },
    /// The subject's figure does not exceed `limit`.
    AtMost { limit: f64, metric: Metric },
}

const fn faster(contest: &'static str, times: f64, than: &'static [Role]) -> Target {
    Target {
        contest,
        subject: Repaint,
        goal: Goal::Faster { times, than },
    }
}

const fn with_two_threads(contest: &'static str, times: f64) -> Target {
    Target {
        subject: RepaintTwoThreads,
        ..faster(contest, times, &[Repaint])
    }
}

const fn at_most(contest: &'static str, limit: f64, metric: Metric) -> Target {
    Target {
        contest,
        subject: Repaint,
        goal: Goal::AtMost { limit, metric },
    }
}

/// How a target fared. Whatever was not measured is `None`.
pub struct Verdict<'a> {
    pub target: &'a Target,
    pub subject: Option<&'a Measurement>,
    pub rival: Option<&'a Measurement>,
    /// The ratio or the figure that the goal is about.
    pub value: Option<f64>,
    pub met: Option<bool>,
}

impl Target {
    pub fn judge<'a>(&'a self, measurements: &'a [Measurement]) -> Verdict<'a> {
        let fastest = |roles: &[Role]| {
            measurements
                .iter()
                .filter(|entry| entry.contest == self.contest && roles.contains(&entry.role))
                .min_by(|a, b| a.timing.median.total_cmp(&b.timing.median))
        };
        let subject = fastest(&[self.subject]);
        let (rival, value, met) = match self.goal {
            Goal::Faster { times, than } => {
                let rival = fastest(than);
                let pair = rival.zip(subject);
                let ratio = pair.map(|(theirs, ours)| theirs.timing.median / ours.timing.median);
                (rival, ratio, ratio.map(|ratio| ratio >= times))
            }
            Goal::AtMost { limit, metric } => {
                let figure = subject.and_then(|ours| ours.figure(metric));
                (None, figure, figure.map(|figure| figure <= limit))
            }
        };
        Verdict {
            target: self,
            subject,
            rival,
            value,
            met,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::timing::Timing;

    fn measured(role: Role, median: f64) -> Measurement {
        Measurement {
            contest: "scene",
            entrant: "entrant",
            role,
            timing: Timing {
                median,
                p99: median,
                samples: 1,
                batch: 1,
            },
            figures: vec![(DamagedPixels, 8.0)],
        }
    }

    #[test]
    fn the_ratio_is_against_the_fastest_of_the_named_peers() {
        let field = [
            (Lvgl, 60.0),
            (Slint, 40.0),
            (LvglGrouped, 1.0),
            (Repaint, 10.0),
        ];
        let field = field.map(|(role, median)| measured(role, median));
        assert_eq!(faster("scene", 4.0, PEERS).judge(&field).met, Some(true));
        assert_eq!(faster("scene", 5.0, PEERS).judge(&field).met, Some(false));
    }

    #[test]
    fn what_was_not_measured_is_neither_met_nor_missed() {
        let field = [measured(Repaint, 10.0)];
        let met = |target: Target| target.judge(&field).met;
        assert_eq!(met(faster("scene", 1.0, PEERS)), None);
        assert_eq!(met(at_most("scene", 0.0, CacheBytes)), None);
        assert_eq!(met(at_most("scene", 0.0, DamagedPixels)), Some(false));
    }
}
