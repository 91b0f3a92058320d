//! The chart of frame time against the share of the screen that changed, on logarithmic axes.

use std::ops::RangeInclusive;

use repaint::prelude::*;
use repaint::shape::Ellipse;

use super::Report;
use crate::cli::Result;

const SIZE: [u32; 2] = [960, 560];
const PLOT: Rect = Rect::from_edges(80, 64, 860, 500);
/// The powers of ten across. A frame in which nothing changed is drawn at the first.
const SHARES: RangeInclusive<i32> = -5..=0;
/// The most frames of one scene that are drawn.
const MOST_DOTS: usize = 2000;

const INK: Color = Color::hex(0x20242c);
const FAINT: Color = Color::hex(0x68707c);
const GRID: Color = Color::hex(0xe4e7ec);
const INCREMENTAL: Color = Color::hex(0x0b6bcb);
const FULL: Color = Color::hex(0xe07818);

struct Chart {
    scene: Scene,
    /// The powers of ten of microseconds, upwards.
    times: RangeInclusive<i32>,
    labels: Vec<Rect>,
}

/// A dot for each scene's median; or, for one scene, for each of its frames.
pub fn draw(reports: &[Report]) -> Result<Picture> {
    let times = || {
        reports
            .iter()
            .flat_map(|report| [report.incremental.percentile(1), report.full.percentile(99)])
            .map(f64::log10)
    };
    let (low, high) = (
        times().fold(f64::MAX, f64::min).max(-2.0),
        times().fold(0.0, f64::max),
    );
    let mut chart = Chart {
        scene: Scene::new(SIZE, Color::WHITE),
        times: low.floor() as i32..=high.floor() as i32 + 1,
        labels: Vec::new(),
    };
    chart.axes();
    if let [report] = reports {
        for (times, color) in [(&report.full, FULL), (&report.incremental, INCREMENTAL)] {
            for ((_, changed), time) in report
                .audit
                .frames
                .iter()
                .zip(&times.0)
                .step_by(times.0.len().div_ceil(MOST_DOTS).max(1))
            {
                let point =
                    chart.place(*changed as f64 / report.pixels(), time.as_secs_f64() * 1e6);
                chart.dot(point, 6, color.with_alpha(130));
            }
        }
    } else {
        // Labels give way downwards, so going from the top keeps them in the order of their dots.
        let mut from_top: Vec<_> = reports
            .iter()
            .map(|report| (report.incremental.percentile(50), report))
            .collect();
        from_top.sort_by(|a, b| b.0.total_cmp(&a.0));
        from_top
            .into_iter()
            .for_each(|(_, report)| chart.medians(report));
    }
    Ok(Renderer::new().render_picture(&mut chart.scene)?)
}

impl Chart {
    fn add(&mut self, node: impl Place) {
        self.scene.add(self.scene.root(), node);
    }

    fn place(&self, share: f64, micros: f64) -> [i32; 2] {
        let along = |value: f64, range: &RangeInclusive<i32>, length: i32| {
            let share = (value.log10() - f64::from(*range.start()))
                / f64::from(range.end() - range.start());
            (share.clamp(0.0, 1.0) * f64::from(length)).round() as i32
        };
        [
            PLOT.left + along(share, &SHARES, PLOT.width()),
            PLOT.bottom - along(micros, &self.times, PLOT.height()),
        ]
    }

    fn dot(&mut self, [x, y]: [i32; 2], size: i32, color: Color) {
        self.add(
            Ellipse::new(color)
                .at([x - size / 2, y - size / 2])
                .size([size; 2])
                .z(1),
        );
    }

    fn axes(&mut self) {
        let small = |text: &str| Text::new(text).font_size(13.0).color(FAINT);
        self.add(
            Text::new("Time for a frame")
                .font_size(20.0)
                .bold()
                .color(INK)
                .at([PLOT.left, 18]),
        );
        for (name, color, x) in [
            ("incremental", INCREMENTAL, 620),
            ("full redraw", FULL, 760),
        ] {
            self.dot([x, 32], 10, color);
            self.add(Text::new(name).font_size(15.0).color(INK).at([x + 12, 23]));
        }
        for (power, name) in SHARES.zip(["none", "0.01%", "0.1%", "1%", "10%", "100%"]) {
            let [x, _] = self.place(10f64.powi(power), 1.0);
            self.add(GRID.at([x, PLOT.top]).size([1, PLOT.height()]));
            self.add(
                small(name)
                    .align(Align::Center)
                    .at([x - 40, PLOT.bottom + 8])
                    .size([80, 0]),
            );
        }
        for power in self.times.clone() {
            let [_, y] = self.place(1.0, 10f64.powi(power));
            let unit = ["ns", "µs", "ms", "s"][(power + 3).min(9) as usize / 3];
            let name = format!(
                "{} {unit}",
                10u64.pow((power + 3 - (power + 3).min(9) / 3 * 3) as u32)
            );
            self.add(GRID.at([PLOT.left, y]).size([PLOT.width(), 1]));
            self.add(
                small(&name)
                    .align(Align::End)
                    .at([0, y - 8])
                    .size([PLOT.left - 10, 0]),
            );
        }
        let caption = small("share of the screen that changed").align(Align::Center);
        self.add(
            caption
                .at([PLOT.left, PLOT.bottom + 32])
                .size([PLOT.width(), 0]),
        );
    }

    fn medians(&mut self, report: &Report) {
        let share = report.means()[1] / report.pixels();
        let [own, full] = [&report.incremental, &report.full]
            .map(|times| self.place(share, times.percentile(50)));
        self.add(
            FAINT
                .with_alpha(90)
                .at([own[0], own[1].min(full[1])])
                .size([1, (own[1] - full[1]).abs()]),
        );
        self.dot(full, 10, FULL);
        self.dot(own, 10, INCREMENTAL);

        let text = Text::new(&report.name).font_size(13.0).color(INK);
        let [width, height] = self
            .scene
            .fonts_mut()
            .measure(text.text(), text.style(), None)
            .map(|side| side as i32);
        let mut label = Rect::new(
            (own[0] + 9).min(SIZE[0] as i32 - width),
            own[1] - height / 2,
            width,
            height,
        );
        while self.labels.iter().any(|other| other.intersects(label)) {
            label = label.translated([0, 1]);
        }
        self.labels.push(label);
        self.add(text.at(label.origin()).z(2));
    }
}
