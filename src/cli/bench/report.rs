//! What was measured of one scene, as a table and as JSON.

use repaint::Stats;
use repaint::bench::{Audit, Times};
use serde_json::json;

pub struct Report {
    pub name: String,
    pub incremental: Times,
    pub full: Times,
    pub audit: Audit,
}

impl Report {
    pub fn pixels(&self) -> f64 {
        f64::from(self.audit.size[0]) * f64::from(self.audit.size[1])
    }

    /// The mean, over the frames, of sections and of pixels changed, painted and reported.
    pub fn means(&self) -> [f64; 4] {
        let counts = |(stats, changed): &(Stats, u64)| {
            [
                stats.sections as u64,
                *changed,
                stats.painted,
                stats.reported,
            ]
        };
        let frames = &self.audit.frames;
        [0, 1, 2, 3].map(|index| {
            frames.iter().map(|frame| counts(frame)[index]).sum::<u64>() as f64
                / frames.len().max(1) as f64
        })
    }

    fn speed_up(&self) -> f64 {
        self.full.percentile(50) / self.incremental.percentile(50).max(0.001)
    }
}

pub fn table(reports: &[Report]) -> String {
    let heading = [
        "scene", "p50 µs", "p99 µs", "full p50", "full p99", "faster", "sections", "changed",
        "painted", "reported",
    ];
    let rows = reports.iter().map(|report| {
        let times = [&report.incremental, &report.full]
            .map(|times| [50, 99].map(|percent| format!("{:.1}", times.percentile(percent))));
        let cells = std::iter::once(report.name.clone()).chain(times.into_iter().flatten());
        cells
            .chain([format!("{:.1}x", report.speed_up())])
            .chain(report.means().map(|mean| format!("{mean:.0}")))
            .collect()
    });
    let rows: Vec<Vec<String>> = std::iter::once(heading.map(String::from).into())
        .chain(rows)
        .collect();
    let name_width = rows
        .iter()
        .map(|row| row[0].chars().count())
        .max()
        .unwrap_or(0);
    let line = |row: &Vec<String>| {
        row[1..]
            .iter()
            .fold(format!("{:<name_width$}", row[0]), |line, cell| {
                format!("{line} {cell:>9}")
            })
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn json(reports: &[Report]) -> String {
    let times = |times: &Times| json!({"frames": times.0.len(), "p50_micros": times.percentile(50), "p99_micros": times.percentile(99)});
    let scenes = reports.iter().map(|report| {
        let [sections, changed, painted, reported] = report.means();
        json!({
            "scene": report.name,
            "size": report.audit.size,
            "incremental": times(&report.incremental),
            "full": times(&report.full),
            "speed_up": report.speed_up(),
            "sections": sections,
            "pixels": {"changed": changed, "painted": painted, "reported": reported},
        })
    });
    format!("{:#}", json!({"scenes": scenes.collect::<Vec<_>>()}))
}
