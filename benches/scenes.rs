//! `cargo bench [-- FILTER...]` times the standard scenes on one thread.
//!
//! Other tables are asked for by name: `varied` (unusual scenes, ten times larger, and under a
//! palette), `outputs` (each format and rotation) and `transformers` (cost against area).

use std::time::Duration;

use repaint::Orientation;
use repaint::bench::{Budget, Case, Run};
use repaint::prelude::*;
use repaint::transform::{Chain, Dither, from_names};

const BUDGET: Budget = Budget {
    frames: 20_000,
    time: Duration::from_millis(150),
};

/// Prints the rows whose names are wanted.
type Table = fn(&dyn Fn(&str) -> bool);

fn main() {
    let mut filters: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let tables: [(&str, Table); 3] = [
        ("varied", varied),
        ("outputs", outputs),
        ("transformers", transformers),
    ];
    let chosen: Vec<_> = tables
        .into_iter()
        .filter(|(name, _)| filters.iter().any(|filter| filter == name))
        .collect();
    filters.retain(|filter| chosen.iter().all(|(name, _)| filter != name));
    let wanted =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    if chosen.is_empty() {
        standard(&wanted);
    }
    for (_, table) in chosen {
        table(&wanted);
    }
}

fn median(run: &mut Run, full: bool) -> f64 {
    run.time(full, BUDGET).unwrap().percentile(50)
}

fn heading(columns: &[&str]) {
    println!(
        "\n| {} |\n|---{}|",
        columns.join(" | "),
        "|--:".repeat(columns.len() - 1)
    );
}

fn standard(wanted: &dyn Fn(&str) -> bool) {
    heading(&["Scene", "Median µs", "p99 µs", "Full redraw µs"]);
    for case in Case::standard().filter(|case| wanted(case.name)) {
        let mut run = case.start(1);
        let times = run.time(false, BUDGET).unwrap();
        println!(
            "| {} | {:.2} | {:.2} | {:.0} |",
            case.name,
            times.percentile(50),
            times.percentile(99),
            median(&mut run, true)
        );
    }
}

fn varied(wanted: &dyn Fn(&str) -> bool) {
    heading(&[
        "Scene",
        "Median µs",
        "Full redraw µs",
        "Under a palette µs",
        "Ten times as much µs",
    ]);
    for case in Case::varied().filter(|case| wanted(case.name)) {
        let mut run = case.start(1);
        let [plain, full] = [false, true].map(|full| median(&mut run, full));
        run.frame
            .renderer_mut()
            .set_transformer(Palette::minecraft());
        let [palette, larger] = [run, case.start(10)].map(|mut run| median(&mut run, false));
        println!(
            "| {} | {plain:.1} | {full:.0} | {palette:.1} | {larger:.1} |",
            case.name
        );
    }
}

/// Each output's time over the plain one's, with turns taken so that noise hits both alike.
fn outputs(wanted: &dyn Fn(&str) -> bool) {
    heading(&["Output", "dashboard", "sprites-100"]);
    let mut runs: Vec<Run> = Case::standard()
        .filter(|case| ["dashboard", "sprites-100"].contains(&case.name))
        .map(|case| case.start(1))
        .collect();
    let formats = Format::all().map(|format| (format.to_string(), format, Orientation::default()));
    let turned = [Format::NATIVE, Format::Rgb565Be, Format::MONO1]
        .into_iter()
        .flat_map(|format| {
            [(90, false), (180, false), (270, false), (0, true)].map(|(degrees, mirrored)| {
                let name = format!(
                    "{format}, {}",
                    if mirrored {
                        "mirrored".into()
                    } else {
                        format!("{degrees}°")
                    }
                );
                (
                    name,
                    format,
                    Orientation {
                        rotation: Rotation::from_degrees(degrees).unwrap(),
                        mirrored,
                    },
                )
            })
        });
    for (name, format, orientation) in formats.chain(turned).filter(|(name, ..)| wanted(name)) {
        let ratios = runs.iter_mut().map(|run| {
            // The transformer that an indexed format needs is on both sides.
            let top = u32::from(format.max_code().unwrap_or(15).min(15));
            let grays = (0..=top).map(|level| Color::hex(level * (255 / top) * 0x01_0101));
            let grays = Palette::new(grays).unwrap();
            let chain = Chain::new();
            run.frame
                .renderer_mut()
                .set_transformer(if format.is_indexed() {
                    chain.with(grays)
                } else {
                    chain
                });
            let mut time = |format, orientation: Orientation| {
                run.frame.set_format(format).unwrap();
                run.frame.renderer_mut().set_orientation(orientation);
                run.time(
                    false,
                    Budget {
                        time: BUDGET.time / 10,
                        ..BUDGET
                    },
                )
                .unwrap()
                .percentile(50)
            };
            let mut ratios = [(); 3]
                .map(|()| time(format, orientation) / time(Format::NATIVE, Orientation::default()));
            ratios.sort_by(f64::total_cmp);
            format!("{:.2}x", ratios[1])
        });
        println!("| {name} | {} |", ratios.collect::<Vec<_>>().join(" | "));
    }
}

/// The time for each pixel of one section of a picture, at three sizes.
fn transformers(wanted: &dyn Fn(&str) -> bool) {
    heading(&[
        "Transformer",
        "32x32 ns/pixel",
        "256x256 ns/pixel",
        "1024x1024 ns/pixel",
    ]);
    let picture = Picture::from_fn([1920, 1080], |x, y| {
        Color::rgb((x / 8) as u8, (y / 5) as u8, 96 + (x ^ y) as u8 % 64)
    });
    let plain = TRANSFORMERS
        .into_iter()
        .chain(DITHERED)
        .map(|name| (name, Dither::None));
    for (name, dither) in plain
        .chain(DITHERED.map(|name| (name, Dither::BlueNoise)))
        .filter(|(name, _)| wanted(name))
    {
        let costs = [32, 256, 1024].map(|side| {
            let mut scene = Scene::new(picture.size(), Color::BLACK);
            scene.add(scene.root(), Image::new(&picture));
            let mut run = Run::new(scene, move |scene: &mut Scene| {
                scene.mark_dirty([32, 32, side, side])
            });
            run.frame
                .renderer_mut()
                .set_transformer(from_names(&[name], Some(dither)).unwrap());
            let micros = run
                .time(
                    false,
                    Budget {
                        time: BUDGET.time / 4,
                        ..BUDGET
                    },
                )
                .unwrap()
                .percentile(50);
            format!("{:.2}", micros * 1000.0 / f64::from(side * side))
        });
        println!("| {name}, {dither:?} | {} |", costs.join(" | "));
    }
}

const TRANSFORMERS: [&str; 6] = [
    "identity",
    "grayscale",
    "invert",
    "gamma:2",
    "night",
    "protanopia",
];
const DITHERED: [&str; 6] = [
    "mono",
    "gray4",
    "rgb565",
    "minecraft",
    "minecraft-oklab",
    "epaper-spectra6",
];
