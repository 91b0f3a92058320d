//! The measurements and the verdicts, as Markdown or as JSON.

use serde_json::{Value, json};

use crate::contestant::Role;
use crate::measurement::{Measurement, Metric};
use crate::targets::{Goal, TARGETS, Target, Verdict};

const TIMES_HEADER: &str = "\
| Contest | Contestant | Median µs | p99 µs | Damaged pixels | Also |
|---|---|--:|--:|--:|---|";

const TARGETS_HEADER: &str = "\
| Contest | Median µs | p99 µs | Damaged pixels | Against | Its median µs | Ratio or figure | Target | Result |
|---|--:|--:|--:|---|--:|--:|---|---|";

pub fn markdown(measurements: &[Measurement]) -> String {
    let mut lines = vec!["## Times\n".to_owned(), TIMES_HEADER.to_owned()];
    lines.extend(measurements.iter().map(time_row));
    lines.extend(["\n## Targets\n".to_owned(), TARGETS_HEADER.to_owned()]);
    lines.extend(verdicts(measurements).map(|verdict| target_row(&verdict)));
    lines.join("\n")
}

pub fn json(measurements: &[Measurement]) -> String {
    let times: Vec<_> = measurements.iter().map(measurement_json).collect();
    let targets = verdicts(measurements).map(|verdict| {
        json!({
            "contest": verdict.target.contest,
            "target": describe(verdict.target),
            "subject": verdict.subject.map(measurement_json),
            "against": verdict.rival.map(measurement_json),
            "value": verdict.value,
            "met": verdict.met,
        })
    });
    let report = json!({ "times": times, "targets": targets.collect::<Vec<_>>() });
    format!("{report:#}")
}

/// Judges the targets of the contests that were run.
fn verdicts(measurements: &[Measurement]) -> impl Iterator<Item = Verdict<'_>> {
    TARGETS
        .iter()
        .filter(|target| {
            measurements
                .iter()
                .any(|entry| entry.contest == target.contest)
        })
        .map(|target| target.judge(measurements))
}

fn measurement_json(entry: &Measurement) -> Value {
    let mut object = json!({
        "contest": entry.contest,
        "contestant": entry.entrant,
        "median_us": entry.timing.median,
        "p99_us": entry.timing.p99,
        "samples": entry.timing.samples,
        "batch": entry.timing.batch,
    });
    for (metric, value) in &entry.figures {
        object[metric.name().to_lowercase().replace(' ', "_")] = json!(value);
    }
    object
}

fn time_row(entry: &Measurement) -> String {
    let others: Vec<_> = entry
        .figures
        .iter()
        .filter(|&&(metric, value)| match metric {
            Metric::DamagedPixels => false,
            // A zero would mislead for a C library, whose allocations go uncounted.
            Metric::RustAllocations => value > 0.0,
            _ => true,
        })
        .map(|&(metric, value)| format!("{} {}", metric.name(), number(value)))
        .collect();
    row(&[
        entry.contest,
        entry.entrant,
        &number(entry.timing.median),
        &number(entry.timing.p99),
        &optional(entry.figure(Metric::DamagedPixels)),
        &others.join(", "),
    ])
}

fn target_row(verdict: &Verdict) -> String {
    let Verdict { subject, rival, .. } = verdict;
    row(&[
        verdict.target.contest,
        &optional(subject.map(|ours| ours.timing.median)),
        &optional(subject.map(|ours| ours.timing.p99)),
        &optional(subject.and_then(|ours| ours.figure(Metric::DamagedPixels))),
        rival.map_or("", |theirs| theirs.entrant),
        &optional(rival.map(|theirs| theirs.timing.median)),
        &optional(verdict.value),
        &describe(verdict.target),
        match verdict.met {
            Some(true) => "met",
            Some(false) => "**missed**",
            None => "not measured",
        },
    ])
}

fn describe(target: &Target) -> String {
    let goal = match target.goal {
        Goal::Faster { times, than } => {
            let ratio = (times * 100.0).round() / 100.0;
            match than {
                [Role::RepaintFullRedraw] => format!("{ratio}x a full redraw"),
                _ => format!("{ratio}x"),
            }
        }
        Goal::AtMost { limit, metric } => format!("{} ≤ {limit}", metric.name()),
    };
    match target.subject {
        Role::RepaintTwoThreads => format!("{goal} on two threads"),
        _ => goal,
    }
}

fn row(cells: &[&str]) -> String {
    format!("| {} |", cells.join(" | "))
}

fn optional(value: Option<f64>) -> String {
    value.map(number).unwrap_or_default()
}

/// About three significant digits, and every digit before the point.
fn number(value: f64) -> String {
    let decimals = match value {
        0.0 | 100.0.. => 0,
        10.0.. => 1,
        1.0.. => 2,
        _ => 3,
    };
    format!("{value:.decimals$}")
}
